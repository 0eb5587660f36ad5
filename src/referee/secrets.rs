//! Who may know what of a trainer's team. Every view of one asks here.
//!
//! The rules keep a battle's lines and its view fit for anyone. This module guards the rest: sheets,
//! choices, suggestions, history, and what staff do in public. A member of staff who is in a duel
//! is only a player to the other side.

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, PokemonId, Request, Side, Step, TrainerId};
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Rules;

use super::battle::{LoadedBattle, storage};
use super::context::{Context, Mode, Reading, Rights};
use super::error::refuse;
use super::{Result, people};
use crate::model::{LogId, TrainerKey, UserId};
use crate::store::Trainer;

/// Someone who looks at a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Staff,
    /// A player, who knows that side's teams.
    Owner(Side),
    /// An onlooker, and so also whatever is posted.
    Anyone,
}

impl Viewer {
    /// They may know the trainer's moves and choices.
    pub fn knows_team(self, battle: &Battle, trainer: TrainerId) -> bool {
        !battle.keeps_secrets() || self.is_behind(battle.roster()[trainer].side)
    }

    /// They may read the question. One that prepares a Pokémon names it and its moves.
    pub fn may_read(self, battle: &Battle, request: &Request) -> bool {
        let is_telling = request.step == Step::Prepare && request.pokemon.is_some();
        !is_telling || self.knows_team(battle, request.trainer)
    }

    /// The battle without what they do not know.
    pub fn copy_of(self, battle: &Battle) -> Battle {
        match self {
            Self::Staff => battle.clone(),
            Self::Owner(side) => battle.as_known_to(Some(side)),
            Self::Anyone => battle.as_known_to(None),
        }
    }

    /// The Pokémon that they know of. In no game does a look-up list a foe's bench.
    pub fn pokemon(self, battle: &Battle) -> impl Iterator<Item = PokemonId> {
        let roster = battle.roster();
        (roster.pokemon())
            .filter(move |&id| roster.has_been_out(id) || self.is_behind(roster[id].side))
    }

    /// As [`Battle::find_pokemon`], where not even a refusal tells of one that they do not know.
    pub fn find_pokemon(self, battle: &Battle, typed: &str) -> Result<PokemonId> {
        let is_known = |id: &PokemonId| self.pokemon(battle).contains(id);
        let found = names::find(
            "Pokémon in this battle",
            typed,
            self.pokemon(battle),
            |id| &*battle.roster()[id].name,
        );
        Ok(found.or_else(|missing| {
            battle
                .find_pokemon(typed)
                .ok()
                .filter(is_known)
                .ok_or(missing)
        })?)
    }

    fn is_behind(self, side: Side) -> bool {
        self == Self::Staff || self == Self::Owner(side)
    }
}

/// What a post outside a battle may call a trainer's Pokémon, if not by its name.
pub fn alias(rules: Rules) -> Option<&'static str> {
    rules.has_secret_teams().then_some("Pokémon")
}

pub fn viewer(cx: &Context<impl Mode>, loaded: &LoadedBattle) -> Viewer {
    let seat = loaded.seats.iter().find(|seat| cx.is_own(&seat.trainer));
    match seat.map(|seat| loaded.battle.roster()[seat.number()].side) {
        Some(side) if loaded.battle.keeps_secrets() || !cx.is_staff() => Viewer::Owner(side),
        _ if cx.is_staff() => Viewer::Staff,
        _ => Viewer::Anyone,
    }
}

/// The trainers whose teams a running duel keeps from the author, in any campaign, with their
/// players' other characters, whose history and ledger are one with theirs.
pub async fn foes(cx: &mut Context<impl Mode>) -> Result<Vec<TrainerKey>> {
    let mut foes = Vec::new();
    for loaded in storage::load_own(cx).await? {
        let viewer = viewer(cx, &loaded);
        let seats = loaded.seats.iter();
        let hidden = seats.filter(|seat| !viewer.knows_team(&loaded.battle, seat.number()));
        for seat in hidden {
            let characters = cx.tx.characters_beside(&seat.trainer).await?;
            foes.extend(characters.iter().map(|one| one.trainer.id));
        }
    }
    Ok(foes)
}

/// One of the author's present [foes](foes) has played in that battle.
pub async fn tells_of_a_foe(cx: &mut Context<Reading>, battle: LogId) -> Result<bool> {
    let (foes, seats) = (foes(cx).await?, cx.tx.seats(battle).await?);
    Ok(seats.iter().any(|seat| foes.contains(&seat.trainer.id)))
}

/// The author is staff, and is not in a duel against the trainer.
pub async fn require_charge_of(cx: &mut Context<impl Mode>, trainer: Option<TrainerKey>) -> Result {
    cx.require(Rights::Staff)?;
    let foes = foes(cx).await?;
    if trainer.is_some_and(|trainer| foes.contains(&trainer)) {
        refuse!(
            "You are in a duel against them, so their team is secret from you until it ends. Ask other staff."
        );
    }
    Ok(())
}

/// The author's trainer, or one of whom they [have charge](require_charge_of).
pub async fn trainer_in_care(
    cx: &mut Context<impl Mode>,
    player: Option<UserId>,
) -> Result<Trainer> {
    if cx.other(player).is_none() {
        return people::trainer_or_me(cx, None).await;
    }
    cx.require(Rights::Staff)?;
    let trainer = people::trainer_or_me(cx, player).await?;
    require_charge_of(cx, Some(trainer.id)).await?;
    Ok(trainer)
}

/// A team that is secret in a duel cannot be read beforehand either.
pub async fn trainer_to_view(
    cx: &mut Context<impl Mode>,
    player: Option<UserId>,
) -> Result<Trainer> {
    if cx.rules().has_secret_teams() {
        trainer_in_care(cx, player).await
    } else {
        people::trainer_or_me(cx, player).await
    }
}

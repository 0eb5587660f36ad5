//! Who may know what of a trainer's team. Every view of one asks here.
//!
//! The rules keep a battle's lines and its view fit for anyone. This module guards the rest: sheets,
//! choices, suggestions, history, and what staff do in public. A member of staff who is in a duel
//! is only a player to the other side.

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, PokemonId, Request, Side, Step, TrainerId};
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Rules;

use super::Result;
use super::battle::Bout;
use super::desk::{Desk, Rights};
use super::error::refuse;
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

impl Desk<'_> {
    pub fn viewer(&self, bout: &Bout) -> Viewer {
        let seat = (bout.seats.iter()).find(|seat| seat.trainer.user_id == self.me.user_id);
        match seat.map(|seat| bout.battle.roster()[seat.number()].side) {
            Some(side) if bout.battle.keeps_secrets() || !self.is_staff() => Viewer::Owner(side),
            _ if self.is_staff() => Viewer::Staff,
            _ => Viewer::Anyone,
        }
    }

    /// The trainers whose teams a running duel keeps from the author, in any campaign.
    pub async fn foes(&mut self) -> Result<Vec<TrainerKey>> {
        let (person, mut foes) = (self.my_person().await?, Vec::new());
        for battle in self.tx.battles_of(person, true).await? {
            let bout = self.bout(battle).await?;
            let viewer = self.viewer(&bout);
            let seats = bout.seats.iter();
            let hidden = seats.filter(|seat| !viewer.knows_team(&bout.battle, seat.number()));
            foes.extend(hidden.map(|seat| seat.trainer.id));
        }
        Ok(foes)
    }

    /// One of the author's present [foes](Self::foes) has played in that battle.
    pub async fn tells_of_a_foe(&mut self, battle: LogId) -> Result<bool> {
        let (foes, seats) = (self.foes().await?, self.tx.seats(battle).await?);
        Ok(seats.iter().any(|seat| foes.contains(&seat.trainer.id)))
    }

    /// The author is staff, and is not in a duel against the trainer.
    pub async fn require_charge_of(&mut self, trainer: Option<TrainerKey>) -> Result {
        self.require(Rights::Staff)?;
        if self
            .foes()
            .await?
            .into_iter()
            .any(|foe| Some(foe) == trainer)
        {
            refuse!(
                "You are in a duel against them, so their team is secret from you until it ends. Ask other staff."
            );
        }
        Ok(())
    }

    /// The author's trainer, or one of whom they [have charge](Self::require_charge_of).
    pub async fn trainer_in_my_care(&mut self, player: Option<UserId>) -> Result<Trainer> {
        if player.is_none() || player == self.me.user_id {
            return Ok(self.me.clone());
        }
        self.require(Rights::Staff)?;
        let trainer = self.trainer_or_me(player).await?;
        self.require_charge_of(Some(trainer.id)).await?;
        Ok(trainer)
    }

    /// A team that is secret in a duel cannot be read beforehand either.
    pub async fn trainer_to_view(&mut self, player: Option<UserId>) -> Result<Trainer> {
        if self.rules().has_secret_teams() {
            self.trainer_in_my_care(player).await
        } else {
            self.trainer_or_me(player).await
        }
    }
}

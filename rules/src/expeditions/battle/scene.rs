//! Which of a move's effects count just now, and the facts that decide it.

use super::Expeditions;
use super::support::runs;
use crate::battle::PokemonId;
use crate::effects::{Action, Effect, Fighter, Lingering, Scene};
use crate::expeditions::sheet::{Move, Rating};
use crate::types::{Type, Typing};

/// A move as one Pokémon uses it on another, or on itself.
#[derive(Debug, Clone, Copy)]
pub struct Blow<'a> {
    pub user: PokemonId,
    pub target: PokemonId,
    pub used: &'a Move,
}

impl Expeditions {
    pub(super) fn counts(&self, effect: &Effect, blow: Blow) -> bool {
        runs(effect) && effect.applies(|| self.scene(blow))
    }

    pub(super) fn effects(&self, blow: Blow) -> impl Iterator<Item = Effect> {
        blow.used
            .effects
            .iter()
            .filter(move |effect| self.counts(effect, blow))
            .copied()
    }

    pub(super) fn actions(&self, blow: Blow) -> impl Iterator<Item = Action> {
        self.effects(blow).map(|effect| effect.action)
    }

    pub(super) fn does(&self, blow: Blow, action: Action) -> bool {
        blow.used
            .effects
            .iter()
            .any(|effect| effect.action == action && self.counts(effect, blow))
    }

    pub(super) fn scene(&self, Blow { user, target, .. }: Blow) -> Scene {
        let stance = &self[user].stance;
        Scene {
            user: self.facts(user),
            target: self.facts(target),
            streak: stance.history.streak,
            stockpile: stance.lingering.layers(Lingering::Stockpile),
            previous_move: self.field.last_flags,
            ..Scene::default()
        }
    }

    pub(super) fn facts(&self, pokemon: PokemonId) -> Fighter {
        let (standing, sheet, stance) = (
            &self.roster[pokemon],
            &self[pokemon].sheet,
            &self[pokemon].stance,
        );
        let lost_one_in = self.side(pokemon).lost_one_in;
        Fighter {
            hp: standing.hp,
            max_hp: standing.max_hp,
            level: sheet.rank.number(),
            speed: self.score(pokemon, Rating::Dexterity).into(),
            weight: sheet.weight,
            typing: Some(self.typing(pokemon)),
            statuses: standing.statuses,
            lingering: stance.lingering.set()
                | self.side(pokemon).lingering.set()
                | self.field.lingering.set(),
            hiding: stance.hiding(),
            raises: stance
                .stats
                .raises
                .iter()
                .fold(0, |sum: u8, &raise| sum.saturating_add(raise)),
            holds_item: false,
            hurt_this_round: stance.now.hit_by.is_some(),
            has_acted: stance.now.has_acted,
            about_to_attack: self.coming_move(pokemon).is_some_and(Move::is_damaging),
            switching_out: self.is_switching_out(pokemon),
            first_turn: !stance.history.has_had_a_turn,
            last_move_failed: stance.history.last_failed,
            ally_fainted_last_round: lost_one_in
                .is_some_and(|round| round + 1 == self.roster.round),
        }
    }

    /// The move that it has declared and has yet to use.
    fn coming_move(&self, pokemon: PokemonId) -> Option<&Move> {
        let slot = self[pokemon]
            .stance
            .declared_slot()
            .filter(|_| self.is_yet_to_act(pokemon))?;
        Some(self.known_move(pokemon, slot))
    }

    /// Trainers swap after all moves, so only a move can take a target away from another.
    pub(super) fn is_switching_out(&self, pokemon: PokemonId) -> bool {
        let switches =
            |coming: &Move| coming.has(Action::SwitchOut) || coming.has(Action::BatonPass);
        self.coming_move(pokemon).is_some_and(switches) && self.can_be_relieved(pokemon)
    }

    pub(super) fn typing(&self, pokemon: PokemonId) -> Typing {
        let typing = self[pokemon]
            .stance
            .typing
            .unwrap_or(self[pokemon].sheet.typing);
        if self.has(pokemon, Lingering::Roosting) {
            without(typing, Type::Flying)
        } else {
            typing
        }
    }

    pub(super) fn type_of(&self, blow: Blow) -> Type {
        let changed = self.actions(blow).find_map(|action| match action {
            Action::UseType(kind) => Some(kind),
            Action::UseOwnType => Some(self.typing(blow.user).0),
            _ => None,
        });
        changed.unwrap_or(blow.used.kind)
    }
}

pub fn without(typing: Typing, lost: Type) -> Typing {
    let mut kept = typing.iter().filter(|&kind| kind != lost);
    Typing(kept.next().unwrap_or(Type::Typeless), kept.next())
}

//! Evade and Clash.

use serde::{Deserialize, Serialize};

use super::state::{Hindrance, Phase};
use super::sum::{Contest, contest};
use super::{Event, Expeditions, Table};
use crate::battle::PokemonId;
use crate::effects::{BattleState, Blow, Category, Use, cannot_miss, ignores_evasion, in_use};
use crate::expeditions::sheet::{Move, Rating};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reaction {
    Evade,
    /// With the move in this slot.
    Clash(u8),
}

/// The condition for any reaction that a Pokémon fails.
#[derive(Debug, Clone, Copy)]
pub enum Unready {
    Hindered(Hindrance),
    Flinched,
    JustArrived { ready_in: u16 },
    JustReacted,
    TrainerActed,
}

impl Expeditions {
    pub(super) fn unready(&self, pokemon: PokemonId) -> Option<Unready> {
        let (active, round) = (&self[pokemon].active, self.roster.round);
        let recently = |when: Option<u16>| when.is_some_and(|when| when + 1 >= round);
        let hindrance = self.hindrance(pokemon);
        // Its first full round is the one after that in which it came in.
        let ready_in = active.entered_in.unwrap_or(round) + 2;
        let seat = self
            .seats
            .iter()
            .find(|seat| seat.trainer == self.roster[pokemon].trainer);
        match hindrance {
            None | Some(Hindrance::Flinching | Hindrance::Recharging) => None,
            Some(hindrance) => Some(Unready::Hindered(hindrance)),
        }
        .or(active.now.flinched.then_some(Unready::Flinched))
        .or((round < ready_in).then_some(Unready::JustArrived { ready_in }))
        .or(recently(active.reacted_in).then_some(Unready::JustReacted))
        .or(recently(seat.and_then(|seat| seat.acted_in)).then_some(Unready::TrainerActed))
    }

    #[inline]
    pub(super) fn may_answer(&self, blow: Blow<&Move>) -> bool {
        self.roster.is_asked(self.roster[blow.target].trainer) && self.can_answer(blow)
    }

    fn can_answer(&self, blow: Blow<&Move>) -> bool {
        !self.roster.is_wild(blow.target)
            && self.roster.are_foes(blow.user, blow.target)
            && (blow.used.target.aims_at_foes() || blow.used.is_damaging())
            && self.unready(blow.target).is_none()
            && self.reactions(blow).next().is_some()
    }

    pub(super) fn reactions(&self, blow: Blow<&Move>) -> impl Iterator<Item = Reaction> {
        let listed = Use::new(blow.user, blow.target, Self::facts(blow.used));
        let is_pinned = cannot_miss(self, &listed) || ignores_evasion(self, &in_use(self, listed));
        let evade = (!is_pinned).then_some(Reaction::Evade);
        let clashes = self
            .clash_slots(blow.target)
            .filter(move |_| blow.used.is_damaging());
        evade.into_iter().chain(clashes.map(Reaction::Clash))
    }

    /// Its damaging moves, but for the one that it uses this round.
    pub(super) fn clash_slots(&self, pokemon: PokemonId) -> impl Iterator<Item = u8> {
        let in_use = self[pokemon].active.declared_slot();
        let can_clash =
            move |&slot: &u8| Some(slot) != in_use && self.known_move(pokemon, slot).is_damaging();
        self.slots(pokemon).filter(can_clash)
    }

    /// The blow that waits for its target's answer.
    pub(super) fn reactor(&self) -> Option<Blow<&Move>> {
        let Phase::React(attack) = &self.phase else {
            return None;
        };
        let blow = Blow::new(
            attack.user,
            attack.next_target()?,
            self.move_of(attack.used)?,
        );
        let is_on = self.roster.is_fighting(blow.user) && self.roster.is_fighting(blow.target);
        (is_on && self.may_answer(blow)).then_some(blow)
    }

    /// `None` takes the hit.
    pub(super) fn answer(&mut self, reaction: Option<Reaction>, table: &mut Table) {
        let Some(Blow { user, target, used }) = self.reactor() else {
            return;
        };
        let attacking = clash_attribute(used);
        let stopped =
            reaction.is_some_and(|reaction| self.react(reaction, target, user, attacking, table));
        self.resume(stopped, table);
    }

    fn react(
        &mut self,
        reaction: Reaction,
        defender: PokemonId,
        attacker: PokemonId,
        attacking: Rating,
        table: &mut Table,
    ) -> bool {
        table.tell(|| match reaction {
            Reaction::Evade => Event::Reacted(defender, None),
            Reaction::Clash(slot) => {
                Event::Reacted(defender, Some(self.known_move(defender, slot).name.clone()))
            }
        });
        let round = self.roster.round;
        let active = &mut self[defender].active;
        (active.reacted_in, active.off_balance) = (Some(round), true);
        let (kind, own, theirs, skill) = match reaction {
            Reaction::Evade => (
                Contest::Evade,
                Rating::Dexterity,
                Rating::Dexterity,
                Rating::Evasion,
            ),
            Reaction::Clash(slot) => (
                Contest::Clash,
                clash_attribute(self.known_move(defender, slot)),
                attacking,
                Rating::Clash,
            ),
        };
        let [defending, attacking] =
            [(defender, own), (attacker, theirs)].map(|(pokemon, attribute)| {
                (pokemon.into(), self.pool(pokemon, attribute, skill, table))
            });
        let won = contest(kind, defending, attacking, table);
        if won && kind == Contest::Clash {
            for pokemon in [defender, attacker] {
                self.roster.hurt(pokemon, 1, Some("the Clash"), table);
            }
        }
        won
    }
}

fn clash_attribute(used: &Move) -> Rating {
    if used.sort == Category::Physical {
        Rating::Strength
    } else {
        Rating::Special
    }
}

//! Coming onto the field and leaving it.

use super::Play;
use crate::battle::{PokemonId, TrainerId};
use crate::effects::{BattleState, Handover, Holder, Lingering, Occasion, Trigger};
use crate::levelled::{Event, Leaving, MAJOR, Mechanics, OnField};

impl<G: Mechanics> Play<'_, '_, G> {
    /// Sends a Pokémon out, in place of whichever its trainer has on the field. A hazard may make
    /// it faint at once.
    pub fn switch_in(&mut self, pokemon: PokemonId) {
        let before = self.arena().roster.trainer_of(pokemon).active;
        let outgoing = before.map(|before| self.arena()[before].stay);
        if let Some(before) = before.filter(|&before| self.arena().roster.is_fighting(before)) {
            self.interpret()
                .fire_gear(Trigger::Exit, &Occasion::of(before));
        }
        self.game.arena_mut().roster.send_out(pokemon, self.table);
        if let Some((before, outgoing)) = before.zip(outgoing.as_ref()) {
            if outgoing.on_field {
                self.withdraw(before);
            }
            self.hand_over(outgoing, pokemon);
        }
        self.arrive(pokemon, before);
        self.interpret().meet_side_conditions(pokemon);
        self.reconcile();
    }

    fn hand_over(&mut self, outgoing: &OnField, heir: PokemonId) {
        let handover = match outgoing.leaving {
            Some(Leaving::PassingTheBaton) => Handover::Baton,
            Some(Leaving::LeavingItsSubstitute) => Handover::Substitute,
            Some(Leaving::Plainly) | None => Handover::Nothing,
        };
        let held = self.game.lingerings_mut(Holder::Pokemon(heir));
        *held = outgoing.lingering;
        held.end(!handover.lingering());
        let stay = &mut self.combatant(heir).stay;
        stay.history.moves.decoy = outgoing.history.moves.decoy;
        if handover == Handover::Baton {
            stay.stages = outgoing.stages;
            self.tell(|| Event::TookTheBaton(heir));
        }
    }

    /// [`switch_in`](Self::switch_in), in this one of its trainer's places.
    pub(crate) fn fill(&mut self, place: TrainerId, pokemon: PokemonId) {
        self.game.arena_mut().roster.assign(pokemon, place);
        self.switch_in(pokemon);
    }

    /// Has each trainer whom the bot plays fill an empty place with the next in its team.
    pub fn replace_bots(&mut self) {
        for trainer in self.arena().roster.trainers() {
            while !self.arena().roster.is_asked(trainer)
                && self.arena().needs_replacement(trainer)
                && let Some(next) = { self.arena().roster.bench(trainer).next() }
            {
                self.fill(trainer, next);
            }
        }
    }

    /// Catches up with whoever has fainted, left or been revived, and ends the battle if a side has
    /// nobody left. Returns whether it is over.
    pub fn conclude(&mut self) -> bool {
        self.conclude_from(self.arena().is_steady())
    }

    /// [`conclude`](Self::conclude), for a game that has asked [`Arena::is_steady`] already.
    #[inline(always)]
    pub(crate) fn conclude_from(&mut self, is_steady: bool) -> bool {
        if !is_steady {
            self.catch_up();
        }
        if self.table.is_told() {
            self.refresh_lists();
        }
        let roster = &mut self.game.arena_mut().roster;
        if !is_steady
            && roster.outcome.is_none()
            && let Some(outcome) = roster.verdict()
        {
            roster.finish(outcome, self.table);
        }
        roster.outcome.is_some()
    }

    #[inline]
    pub(in crate::levelled) fn reconcile(&mut self) {
        if !self.arena().is_steady() {
            self.catch_up();
        }
    }

    #[cold]
    fn catch_up(&mut self) {
        for trainer in self.arena().roster.trainers() {
            let arena = self.arena();
            let Some(active) = arena.roster[trainer].active else {
                continue;
            };
            let stay = &arena[active].stay;
            match (stay.on_field, arena.roster.is_able(active)) {
                (true, false) => self.withdraw(active),
                (false, true) => self.arrive(active, Some(active)),
                _ if stay.leaving.is_some() && !arena.needs_replacement(trainer) => {
                    self.combatant(active).stay.leaving = None;
                }
                _ => {}
            }
        }
    }

    fn arrive(&mut self, pokemon: PokemonId, after: Option<PokemonId>) {
        self.combatant(pokemon).stay.on_field = true;
        self.forget_immunities(pokemon);
        self.game.entered(pokemon, after, self.table);
    }

    fn withdraw(&mut self, pokemon: PokemonId) {
        let arena = self.game.arena_mut();
        arena[pokemon].stay = OnField::default();
        arena[pokemon].copy_moves(None);
        arena.roster[pokemon].statuses &= MAJOR;
        if arena.roster[pokemon].hp == 0 {
            arena.last_loss[arena.roster[pokemon].side.index()] = Some(arena.roster.round);
        }
        let lapses = |kind: Lingering| kind.is_brief() || Lingering::HOLDS.contains(kind);
        self.interpret().end_those_of(pokemon, lapses);
        self.game.left(pokemon, self.table);
    }
}

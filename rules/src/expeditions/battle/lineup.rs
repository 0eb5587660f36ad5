//! Coming onto the field and leaving it.

use super::attack::PendingSwitch;
use super::state::{ActiveState, Phase};
use super::{Event, Expeditions, Table};
use crate::battle::{Gone, PokemonId, TrainerId, WildList};
use crate::effects::{BattleState, Holder, Lingering, snare};
use crate::status::Status;

impl Expeditions {
    /// Sends out the first on the trainer's bench.
    pub(super) fn send_out_first(&mut self, trainer: TrainerId, table: &mut Table) {
        let first = self.roster.bench(trainer).next();
        if let Some(pokemon) = first {
            self.send_out(trainer, pokemon, table);
        }
    }

    pub(super) fn send_out(&mut self, place: TrainerId, pokemon: PokemonId, table: &mut Table) {
        self.roster.assign(pokemon, place);
        self.roster.send_out(pokemon, table);
        self.sweep_field();
        self.interpret(table).meet_side_conditions(pokemon);
        self.notice_newcomer(table);
    }

    /// Sends out a team-mate in place of a move's user.
    pub(super) fn switch(
        &mut self,
        user: PokemonId,
        mate: PokemonId,
        how: PendingSwitch,
        table: &mut Table,
    ) {
        let ActiveState {
            stats,
            mut lingering,
            history,
            ..
        } = self[user].active;
        self.roster.assign(mate, self.roster[user].trainer);
        self.roster.send_out(mate, table);
        self.sweep_field();
        lingering.end(!how.handover().lingering());
        *self.lingerings_mut(Holder::Pokemon(mate)) = lingering;
        let active = &mut self[mate].active;
        active.history.decoy = history.decoy;
        if how.baton {
            active.stats = stats;
            table.tell(|| Event::TookTheBaton(mate));
        }
        self.interpret(table).meet_side_conditions(mate);
        self.notice_newcomer(table);
    }

    /// A player is asked for the team-mate, and the bot takes the first.
    pub(super) fn begin_switch(&mut self, user: PokemonId, how: PendingSwitch, table: &mut Table) {
        let trainer = self.roster[user].trainer;
        let first = self.roster.bench(trainer).next();
        match first.filter(|_| self.roster.is_fighting(user) && self.roster.verdict().is_none()) {
            Some(_) if self.roster.is_asked(trainer) => self.phase = Phase::Switch { user, how },
            Some(mate) => self.switch(user, mate, how, table),
            None => {}
        }
    }

    /// A wild Pokémon has no team-mate to make way for, so it flees.
    pub(super) fn force_out(&mut self, pokemon: PokemonId, table: &mut Table) {
        if self.roster.is_wild(pokemon) {
            return self.roster.remove(pokemon, Gone::Fled, table);
        }
        let bench = self.roster.bench(self.roster[pokemon].trainer);
        if let Some(mate) = WildList::pick_target(pokemon, bench, table) {
            self.send_out(self.roster[pokemon].trainer, mate, table);
        }
    }

    /// Gives a fresh state to whoever has come in, and takes it from whoever has left in any way.
    pub(super) fn sweep_field(&mut self) {
        for pokemon in self.roster.pokemon() {
            match (
                self.roster.is_fighting(pokemon),
                self[pokemon].active.entered_in,
            ) {
                (true, None) => self[pokemon].active.entered_in = Some(self.roster.round),
                (false, Some(_)) => self.vacate(pokemon),
                _ => {}
            }
        }
    }

    fn vacate(&mut self, pokemon: PokemonId) {
        self[pokemon].active = ActiveState::default();
        self[pokemon].copy_moves(None);
        self.roster[pokemon].statuses.remove(Status::Flinch);
        if self.roster[pokemon].hp == 0 {
            self.field.sides[self.roster[pokemon].side.index()].lost_one_in =
                Some(self.roster.round);
        }
        let others = self
            .combatants
            .iter_mut()
            .map(|other| &mut other.active.lingering);
        for held in others.chain([&mut self.field.lingering]) {
            held.end_linked(pokemon.0, |kind| Lingering::HOLDS.contains(kind));
        }
    }

    pub(super) fn is_trapped(&self, pokemon: PokemonId) -> bool {
        snare(self, pokemon).is_some()
    }
}

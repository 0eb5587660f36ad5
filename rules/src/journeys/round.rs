//! The course of a battle: rounds, and the turns within them.

use super::{Choice, Event, Journeys, JourneysTable, Phase};
use crate::battle::{self, Outcome, PokemonId, Side};
use crate::effects::Flags;
use crate::levelled::{Commitment, Mechanics};
use crate::status::Status;

impl Journeys {
    /// Plays on until a player must answer or the battle is over.
    pub(super) fn play_on(&mut self, table: &mut JourneysTable) {
        while !self.play(table).conclude() {
            if self.send_out_for_a_bot(table) {
                continue;
            }
            if self.is_waiting() {
                return;
            }
            match self.phase {
                Phase::MoveSets => self.open(table),
                // A trainer whom the bot plays always takes the look.
                Phase::OpeningWon(side) => self.name_first_out(side, false, table),
                Phase::SendingOut => self.begin_round(table),
                Phase::BetweenTurns => self.begin_turn(table),
                Phase::Turn(pokemon) => self.play_unasked(pokemon, table),
            }
        }
    }

    /// Nothing can happen until a player answers. One who joins a round holds nobody up in it.
    fn is_waiting(&self) -> bool {
        let roster = &self.arena.roster;
        match self.phase {
            Phase::MoveSets => roster
                .trainers()
                .any(|trainer| self.selection(trainer).is_some()),
            Phase::OpeningWon(side) => self
                .captain(side)
                .is_some_and(|captain| roster.is_asked(captain)),
            Phase::SendingOut => self.side_to_send_out().is_some(),
            Phase::BetweenTurns => roster
                .fighters()
                .any(|pokemon| self.arena[pokemon].stay.leaving.is_some()),
            Phase::Turn(pokemon) => self.awaits_orders(pokemon),
        }
    }

    /// It is this Pokémon's turn, and a player has a say in it.
    pub(super) fn awaits_orders(&self, pokemon: PokemonId) -> bool {
        self.can_have_turn(pokemon)
            && self
                .arena
                .roster
                .is_asked(self.arena.roster[pokemon].trainer)
            && self.arena[pokemon].stay.commitment.is_none()
            && !self.arena.has_status(pokemon, Status::Flinch)
    }

    fn can_have_turn(&self, pokemon: PokemonId) -> bool {
        self.phase == Phase::Turn(pokemon)
            && self.arena.roster.is_fighting(pokemon)
            && self.both_sides_are_out()
    }

    pub(super) fn both_sides_are_out(&self) -> bool {
        Side::BOTH
            .into_iter()
            .all(|side| self.arena.roster.fighters_on(side).next().is_some())
    }

    fn begin_round(&mut self, table: &mut JourneysTable) {
        let roster = &mut self.arena.roster;
        if !roster.begin_round(table) {
            return roster.finish(Outcome::Draw, table);
        }
        for seat in &mut self.seats {
            seat.awaits_turn = true;
        }
        self.phase = Phase::BetweenTurns;
    }

    /// A side with nobody out ends the round, so that its replacement meets a fresh order.
    fn begin_turn(&mut self, table: &mut JourneysTable) {
        let next = self
            .both_sides_are_out()
            .then(|| self.next_to_act(table))
            .flatten();
        let Some(pokemon) = next else {
            return self.end_round(table);
        };
        self.seats[self.arena.roster[pokemon].trainer.index()].awaits_turn = false;
        self.phase = Phase::Turn(pokemon);
        self.play(table).begin_turn(pokemon);
    }

    fn play_unasked(&mut self, pokemon: PokemonId, table: &mut JourneysTable) {
        if !self.can_have_turn(pokemon) {
            // Staff or a forfeit took it, or its last foe, off the field.
            return self.end_turn(pokemon, table);
        }
        if self.arena.roster[pokemon].statuses.remove(Status::Flinch) {
            table.tell(|| Event::Flinches(pokemon));
            self.count_status_turn(pokemon);
        } else if let Some(commitment) = self.arena[pokemon].stay.commitment {
            let tried = match commitment {
                Commitment::Move { known, .. } => {
                    self.arena.move_data(known).map(|data| data.flags)
                }
                Commitment::Recharge => None,
            };
            if self.gets_to_act(pokemon, tried, table) {
                self.play(table).carry_on(pokemon);
            }
        } else {
            let picked = self.play(table).pick_move(pokemon, |_, _| true);
            let choice = picked.map_or(Choice::Hold, |slot| Choice::Move {
                slot,
                target: self.play(table).pick_target(pokemon, slot),
            });
            return self.play_turn(pokemon, choice, table);
        }
        self.end_turn(pokemon, table);
    }

    pub(super) fn play_turn(
        &mut self,
        pokemon: PokemonId,
        choice: Choice,
        table: &mut JourneysTable,
    ) {
        let trainer = self.arena.roster[pokemon].trainer;
        let goes_ahead = match choice {
            Choice::Move { slot, .. } => {
                let tried = self.arena[pokemon].move_data(slot).map(|data| data.flags);
                self.gets_to_act(pokemon, tried, table)
            }
            Choice::Hold => self.gets_to_act(pokemon, None, table),
            // No status stops a trainer.
            _ => {
                self.count_status_turn(pokemon);
                true
            }
        };
        match choice {
            _ if !goes_ahead => {}
            Choice::Move { slot, target } => self.play(table).use_move(pokemon, slot, target),
            Choice::Swap(next) => self.play(table).fill(trainer, next),
            Choice::Item { item, on } => self.arena.roster.give_dose(item, on, table),
            Choice::Throw { ball, target } => self.play(table).throw(trainer, ball, target),
            Choice::Run => self.play(table).run(trainer),
            Choice::Hold | Choice::Pass | Choice::Special(_) => {
                table.announce(|| battle::Event::Held(pokemon))
            }
        }
        self.end_turn(pokemon, table);
    }

    fn gets_to_act(
        &mut self,
        pokemon: PokemonId,
        tried: Option<Flags>,
        table: &mut JourneysTable,
    ) -> bool {
        let passes = self.passes_checks(pokemon, tried, table);
        self.count_status_turn(pokemon);
        passes
    }

    fn end_turn(&mut self, pokemon: PokemonId, table: &mut JourneysTable) {
        self.play(table).end_turn(pokemon);
        self.phase = Phase::BetweenTurns;
    }

    fn end_round(&mut self, table: &mut JourneysTable) {
        self.play(table).weather_the_round();
        for trainer in self.arena.roster.trainers() {
            if let Some(pokemon) = self.arena.roster.fighter(trainer) {
                self.suffer_status(pokemon, table);
            }
        }
        self.play(table).end_round();
        self.phase = Phase::SendingOut;
    }
}

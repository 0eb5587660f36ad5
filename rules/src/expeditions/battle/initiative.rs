//! The turn order, which is rolled once and then only takes in those who join.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::state::Seat;
use super::sum::SIDES;
use super::{Event, Expeditions, Purpose, Roll, Table};
use crate::battle::{RollKind, Roller, TrainerId};
use crate::effects::BattleState;
use crate::expeditions::sheet::Rating;

impl Expeditions {
    #[inline(never)]
    pub(super) fn open(&mut self, table: &mut Table) {
        for trainer in self.roster.trainers() {
            self.send_out_first(trainer, table);
        }
        let trainers = self.roster.trainers();
        let mut seats: Vec<_> = trainers
            .map(|trainer| self.roll_initiative(trainer, table))
            .collect();
        seats.sort_by_key(|seat| Reverse(seat.initiative));
        for tied in seats.chunk_by_mut(|a, b| a.initiative == b.initiative) {
            self.break_ties(tied, table);
        }
        self.seats = seats;
        table.tell(|| Event::TurnOrder(self.everyone()));
    }

    /// The others keep their order, so the newcomer rolls off against each with whom it ties.
    pub(super) fn seat_newcomer(&mut self, trainer: TrainerId, table: &mut Table) {
        self.send_out_first(trainer, table);
        let newcomer = self.roll_initiative(trainer, table);
        let goes_before = |&seated: &Seat| {
            let mut pair = [seated, newcomer];
            if seated.initiative == newcomer.initiative {
                self.break_ties(&mut pair, table);
            }
            newcomer.initiative > seated.initiative || pair[0].trainer == trainer
        };
        let place = self
            .seats
            .iter()
            .position(goes_before)
            .unwrap_or(self.seats.len());
        self.seats.insert(place, newcomer);
        table.tell(|| Event::TurnOrder(self.everyone()));
    }

    fn roll_initiative(&self, trainer: TrainerId, table: &mut Table) -> Seat {
        let mut seat = Seat {
            trainer,
            initiative: 0,
            answered_in: 0,
            acted_in: None,
            chosen: None,
        };
        if let Some(pokemon) = self.roster.fighter(trainer) {
            let pool = self.pool(pokemon, Rating::Dexterity, Rating::Alert, table);
            seat.initiative = pool.roll(pokemon, RollKind::Initiative, table);
            table.tell(|| Event::Pool(pool, seat.initiative, Purpose::Initiative));
        }
        seat
    }

    /// Each rolls a die, and those who tie again roll again among themselves.
    fn break_ties(&self, tied: &mut [Seat], table: &mut Table) {
        if tied.len() < 2 {
            return;
        }
        let roll = |&seat: &Seat| {
            let active = self.roster[seat.trainer].active;
            let roller = active.map_or(Roller::Trainer(seat.trainer), Roller::Pokemon);
            let face = table.die(roller, RollKind::Initiative, SIDES);
            table.tell(|| Event::Roll(Roll::Tiebreak));
            (face, seat)
        };
        let mut rolled: SmallVec<[_; 4]> = tied.iter().map(roll).collect();
        rolled.sort_by_key(|&(face, _)| Reverse(face));
        for (place, &(_, seat)) in tied.iter_mut().zip(&rolled) {
            *place = seat;
        }
        let mut first = 0;
        for equal in rolled.chunk_by(|a, b| a.0 == b.0) {
            self.break_ties(&mut tied[first..first + equal.len()], table);
            first += equal.len();
        }
    }
}

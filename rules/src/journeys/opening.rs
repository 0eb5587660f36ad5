//! Who sends out first, and the sending out itself.

use super::info::{INFO, LUCK};
use super::{Event, Journeys, JourneysTable, Phase};
use crate::battle::{Role, RollKind, Side, TrainerId};
use crate::levelled::Mechanics;

impl Journeys {
    /// The trainer who rolls and chooses for a side. Wild Pokémon have none.
    pub(super) fn captain(&self, side: Side) -> Option<TrainerId> {
        let roster = &self.arena.roster;
        roster.trainers().find(|&id| {
            roster[id].side == side && roster[id].role != Role::Wild && roster[id].exit.is_none()
        })
    }

    /// Trainers roll for the choice. Wild Pokémon are always seen first.
    pub(super) fn open(&mut self, table: &mut JourneysTable) {
        match Side::BOTH.map(|side| self.captain(side)) {
            [Some(first), Some(second)] => {
                self.phase = Phase::OpeningWon(self.roll_opening([first, second], table))
            }
            [None, _] => self.start_sending_out(Side::First),
            [_, None] => self.start_sending_out(Side::Second),
        }
    }

    fn roll_opening(&self, captains: [TrainerId; 2], table: &mut JourneysTable) -> Side {
        loop {
            let [first, second] = captains.map(|trainer| {
                let luck = u32::from(INFO.skill(&self.arena.roster[trainer].skills, LUCK));
                let face = table.die(trainer, RollKind::Initiative, 20);
                table.tell(|| Event::OpeningRoll { face, luck });
                face + luck
            });
            if first != second {
                let side = if first > second {
                    Side::First
                } else {
                    Side::Second
                };
                table.tell(|| Event::WonOpening(captains[side.index()]));
                return side;
            }
            table.tell(|| Event::OpeningTied);
        }
    }

    /// The winner of the opening has said which side goes in blind.
    pub(super) fn name_first_out(
        &mut self,
        winner: Side,
        goes_first: bool,
        table: &mut JourneysTable,
    ) {
        if let Some(trainer) = self.captain(winner) {
            table.tell(|| Event::ChoseOrder {
                trainer,
                goes_first,
            });
        }
        self.start_sending_out(if goes_first { winner } else { winner.other() });
    }

    fn start_sending_out(&mut self, first_out: Side) {
        (self.first_out, self.phase) = (first_out, Phase::SendingOut);
    }

    /// The side that must fill a place before the next round can begin.
    pub(super) fn side_to_send_out(&self) -> Option<Side> {
        let roster = &self.arena.roster;
        let is_short = |&side: &Side| {
            roster
                .trainers()
                .any(|id| roster[id].side == side && self.arena.needs_replacement(id))
        };
        [self.first_out, self.first_out.other()]
            .into_iter()
            .find(is_short)
    }

    /// Within a round, only a newcomer and a Pokémon that is leaving of its own accord are due.
    pub(super) fn must_send_out(&self, trainer: TrainerId) -> bool {
        let roster = &self.arena.roster;
        self.arena.needs_replacement(trainer)
            && self.selection(roster.owner(trainer)).is_none()
            && match self.phase {
                Phase::MoveSets | Phase::OpeningWon(_) => false,
                Phase::SendingOut => self.side_to_send_out() == Some(roster[trainer].side),
                Phase::BetweenTurns | Phase::Turn(_) => {
                    roster[trainer].active.is_none() || roster.fighter(trainer).is_some()
                }
            }
    }

    /// Sends out the next in its team for one trainer whom the bot plays, if any is due.
    pub(super) fn send_out_for_a_bot(&mut self, table: &mut JourneysTable) -> bool {
        let roster = &self.arena.roster;
        let due = roster
            .trainers()
            .find(|&id| !roster.is_asked(id) && self.must_send_out(id));
        let next = due.and_then(|place| Some((place, roster.bench(place).next()?)));
        next.map(|(place, next)| self.play(table).fill(place, next))
            .is_some()
    }
}

//! The steps of a round, and the end of the battle.

use std::cmp::Ordering;
use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use super::state::{Declaration, Phase, Seat};
use super::{Event, Expeditions, Table};
use crate::battle::{Event as Common, Outcome, PokemonId, TrainerId};
use crate::effects::{Action, BattleState, Lingering, priority, urgency};
use crate::status::Status;

/// Above any priority that a sheet can give.
const INTERCEPTING: i16 = i16::MAX;

impl Expeditions {
    pub(super) fn play_on(&mut self, table: &mut Table) {
        if self.roster.outcome.is_none() && !matches!(self.phase, Phase::Opening | Phase::React(_))
        {
            self.take_stock();
            self.adjust_lists(table);
        }
        while self.roster.outcome.is_none() && self.step(table).is_continue() {}
    }

    /// Does the next thing, or breaks if a player must answer first.
    #[inline(always)]
    fn step(&mut self, table: &mut Table) -> ControlFlow<()> {
        match self.phase {
            Phase::Opening => {
                self.open(table);
                self.phase = Phase::Start;
            }
            Phase::Start => self.start_round(table),
            Phase::Declare => {
                self.declare(table)?;
                self.phase = Phase::Resolve;
            }
            Phase::Resolve => match self.next_to_act() {
                Some(pokemon) => self.take_turn(pokemon, table),
                None => self.phase = Phase::Status,
            },
            Phase::React(_) if self.reactor().is_some() => return Break(()),
            // Staff or a forfeit took the chance away.
            Phase::React(_) => self.resume(false, table),
            Phase::Switch { user, .. } if self.roster.can_be_relieved(user) => return Break(()),
            Phase::Switch { .. } => self.phase = Phase::Resolve,
            Phase::Status => {
                self.status_step(table);
                self.phase = Phase::Trainers;
                self.take_stock();
            }
            Phase::Trainers => {
                let Some(trainer) = self.trainers_to_act().next() else {
                    self.phase = Phase::Replace;
                    return Continue(());
                };
                self.adjust_lists(table);
                let Some(action) = self.chosen_action(trainer) else {
                    return Break(());
                };
                self.take_trainer_action(trainer, action, table);
                self.take_stock();
            }
            Phase::Replace => match self.next_to_replace() {
                Some(trainer) if self.roster.is_asked(trainer) => return Break(()),
                Some(trainer) => {
                    self.send_out_first(trainer, table);
                    self.take_stock();
                }
                None => self.phase = Phase::Start,
            },
            Phase::Claim { .. } if self.claimant().is_some() => return Break(()),
            Phase::Claim { .. } => self.next_claim(table),
        }
        Continue(())
    }

    /// Catches up with whatever just happened, and stops the fighting if a side has nobody left.
    pub(super) fn take_stock(&mut self) {
        let has_stopped = matches!(self.phase, Phase::Claim { .. });
        let is_known = |pokemon: PokemonId| self[pokemon].active.entered_in.is_some();
        if has_stopped || !self.roster.all_places(is_known) {
            self.catch_up(has_stopped);
        }
    }

    #[cold]
    fn catch_up(&mut self, has_stopped: bool) {
        self.sweep_field();
        match (self.roster.verdict(), has_stopped) {
            (None, false) | (Some(_), true) => {}
            // Staff revived the last wild Pokémon.
            (None, true) => self.phase = Phase::Replace,
            (Some(outcome), false) => {
                self.phase = Phase::Claim {
                    outcome,
                    target: PokemonId(0),
                    place: 0,
                };
            }
        }
    }

    pub(super) fn finish(&mut self, outcome: Outcome, table: &mut Table) {
        for pokemon in self.roster.pokemon() {
            if self.has_status(pokemon, Status::Frozen) {
                table.tell(|| Event::LeftFrozen(pokemon));
                self.roster.faint(pokemon, table);
            }
        }
        self.roster.finish(outcome, table);
    }

    fn start_round(&mut self, table: &mut Table) {
        if !self.roster.begin_round(table) {
            return self.finish(Outcome::Draw, table);
        }
        for place in 0..self.seats.len() {
            let Some(pokemon) = self.roster.fighter(self.seats[place].trainer) else {
                continue;
            };
            let active = &mut self[pokemon].active;
            (active.history.stats_rose, active.history.stats_fell) = (false, false);
            let shielded = mem::take(&mut active.now).guard.is_some();
            active.shields_in_a_row = if shielded {
                active.shields_in_a_row.saturating_add(1)
            } else {
                0
            };
            if self.has_status(pokemon, Status::Sleep) {
                self.roll_to_recover(pokemon, Status::Sleep, table);
            }
        }
        self.field.last_flags.clear();
        self.adjust_lists(table);
        self.phase = Phase::Declare;
    }

    /// Breaks at the first Pokémon whose player must be asked.
    #[inline(never)]
    fn declare(&mut self, table: &mut Table) -> ControlFlow<()> {
        for place in 0..self.seats.len() {
            if let Some(pokemon) = self.undeclared(&self.seats[place]) {
                let plan = self.unasked_plan(pokemon, table)?;
                self[pokemon].active.now.plan = Some(plan);
            }
        }
        Continue(())
    }

    fn undeclared(&self, seat: &Seat) -> Option<PokemonId> {
        (self.roster.fighter(seat.trainer)).filter(|&it| self[it].active.now.plan.is_none())
    }

    pub(super) fn next_to_declare(&self) -> Option<PokemonId> {
        self.seats.iter().find_map(|seat| self.undeclared(seat))
    }

    /// The plan of a Pokémon that has no choice or that the bot plays. Breaks for any other.
    fn unasked_plan(
        &mut self,
        pokemon: PokemonId,
        table: &mut Table,
    ) -> ControlFlow<(), Declaration> {
        if self.hindrance(pokemon).is_some() {
            let Some(slot) = self.dream(pokemon) else {
                return Continue(Declaration::Nothing);
            };
            table.tell(|| {
                Event::Declared(pokemon, self.known_move(pokemon, slot).name.clone(), None)
            });
            Continue(self.plan_move(slot, None))
        } else if let Some(commitment) = self[pokemon].active.commitment {
            Continue(commitment.plan)
        } else if self[pokemon].instincts.is_some() {
            Continue(self.pick_plan(pokemon, table))
        } else {
            Break(())
        }
    }

    pub(super) fn plan_move(&self, slot: u8, target: Option<PokemonId>) -> Declaration {
        Declaration::Move {
            slot,
            aim: target.map(|target| self.roster[target].trainer),
        }
    }

    pub(super) fn hold(pokemon: PokemonId, table: &mut Table) -> Declaration {
        table.announce(|| Common::Held(pokemon));
        Declaration::Hold
    }

    /// By priority, and then by initiative.
    #[inline(never)]
    fn next_to_act(&self) -> Option<PokemonId> {
        let rank = |pokemon| (urgency(self, pokemon), self.priority(pokemon));
        let waiting = self.fighters().filter(|&it| self.is_yet_to_act(it));
        waiting.reduce(|first, next| match rank(next).cmp(&rank(first)) {
            Ordering::Greater => next,
            Ordering::Equal if self.field.lingering.has(Lingering::TrickRoom) => next,
            _ => first,
        })
    }

    pub(super) fn is_yet_to_act(&self, pokemon: PokemonId) -> bool {
        let now = &self[pokemon].active.now;
        now.plan.is_some() && !now.has_acted
    }

    fn priority(&self, pokemon: PokemonId) -> i16 {
        let Some(Declaration::Move { slot, aim }) = self[pokemon].active.now.plan else {
            return 0;
        };
        let declared = self.known_move(pokemon, slot);
        let is_aimed_at = |foe: &PokemonId| aim.is_none_or(|aim| aim == self.roster[*foe].trainer);
        let intercepts = declared.has(Action::Intercept)
            && self
                .roster
                .foes_of(pokemon)
                .filter(is_aimed_at)
                .any(|foe| self.is_switching_out(foe));
        if intercepts {
            INTERCEPTING
        } else {
            priority(self, pokemon, || Self::facts(declared)).into()
        }
    }

    /// In turn order.
    pub(super) fn fighters(&self) -> impl Iterator<Item = PokemonId> {
        self.seats
            .iter()
            .filter_map(|seat| self.roster.fighter(seat.trainer))
    }

    pub(super) fn next_to_replace(&self) -> Option<TrainerId> {
        let needs_one = |&trainer: &TrainerId| {
            self.roster.fighter(trainer).is_none() && self.roster.bench(trainer).next().is_some()
        };
        self.seats.iter().map(|seat| seat.trainer).find(needs_one)
    }
}

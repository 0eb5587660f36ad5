//! Throwing a ball, in the trainers' step or at a Pokémon that has been knocked out.

use enumset::enum_set;

use super::state::Phase;
use super::sum::{SIDES, SUCCESS_FROM, Sum, Term, any_success};
use super::{Choice, Event, Expeditions, Purpose, Roll, Table};
use crate::battle::{Event as Common, Gone, ItemId, Outcome, PokemonId, RollKind, TrainerId};
use crate::dice;
use crate::expeditions::sheet::Rank;
use crate::items::Ball;
use crate::status::{Status, Statuses};

const IMMOBILE: Statuses = enum_set!(Status::Frozen | Status::Paralysis | Status::Sleep);

/// `None` for a rank that no ball holds.
fn successes_needed(rank: Rank) -> Option<i32> {
    Some(match rank {
        Rank::Starter => 3,
        Rank::Beginner => 4,
        Rank::Amateur => 6,
        Rank::Ace => 8,
        Rank::Professional => 9,
        Rank::Master | Rank::Champion => return None,
    })
}

impl Expeditions {
    pub(super) fn throws(
        &self,
        trainer: TrainerId,
        target: PokemonId,
    ) -> impl Iterator<Item = Choice> {
        let balls = self
            .roster
            .carrier(trainer)
            .balls()
            .filter(move |_| self.roster.may_catch(trainer) && self.is_catchable(target));
        balls.map(move |(ball, _)| Choice::Throw { ball, target })
    }

    fn is_catchable(&self, target: PokemonId) -> bool {
        successes_needed(self[target].sheet.rank).is_some()
    }

    /// Every foe on the field is of a rank that no ball holds.
    pub(super) fn faces_only_uncatchable(&self, trainer: TrainerId) -> bool {
        let is_foe = |&id: &PokemonId| self.roster[id].side != self.roster[trainer].side;
        let mut foes = self.roster.fighters().filter(is_foe).peekable();
        foes.peek().is_some() && foes.all(|foe| !self.is_catchable(foe))
    }

    fn catch_bonuses(&self, target: PokemonId) -> Sum {
        let standing = &self.roster[target];
        let mut bonuses = Sum::default();
        if standing.hp > 0 {
            bonuses.add_if(standing.hp <= standing.max_hp / 2, "half HP", 1);
            bonuses.add_if(standing.hp == 1, "last HP", 1);
            bonuses.add_if(!standing.statuses.is_empty(), "status", 1);
            if let Some(status) = (standing.statuses & IMMOBILE).iter().next() {
                bonuses.add(status.adjective(), 1);
            }
        }
        bonuses
    }

    fn is_caught_by(&self, target: PokemonId, successes: i32) -> bool {
        let total = successes + self.catch_bonuses(target).total();
        successes_needed(self[target].sheet.rank).is_some_and(|needed| total >= needed)
    }

    pub(super) fn chance_to_catch(&self, ball: Ball, target: PokemonId) -> f64 {
        if ball.always_catches && self.is_catchable(target) {
            return 1.0;
        }
        // Half of a die's faces succeed, so coins give the same odds with far fewer cases to try.
        const _: () = assert!(2 * (SUCCESS_FROM - 1) == SIDES);
        let heads = |faces: &[u32]| faces.iter().map(|&face| i32::from(face == 2)).sum();
        dice::chance(ball.catch_score.into(), 2, |faces| {
            self.is_caught_by(target, heads(faces))
        })
    }

    pub(super) fn throw(
        &mut self,
        trainer: TrainerId,
        item: ItemId,
        target: PokemonId,
        table: &mut Table,
    ) {
        let trainer = self.roster.owner(trainer);
        let Some(ball) = self.roster[trainer].ball(item) else {
            return;
        };
        table.announce(|| Common::Threw {
            trainer,
            ball: item,
            target,
        });
        if ball.always_catches || self.roll_to_catch(trainer, ball, target, table) {
            self.roster[trainer].spend(item);
            self.roster.remove(target, Gone::Caught(trainer), table);
        } else if self.roster[target].hp == 0 {
            self.roster[trainer].spend(item);
            table.tell(|| Event::CameTo(target));
            self.roster.remove(target, Gone::Fled, table);
        } else {
            let survives = any_success(trainer, RollKind::Capture, ball.break_score, table);
            table.tell(|| Event::Roll(Roll::BreakScore { survives }));
            if !survives {
                self.roster[trainer].spend(item);
            }
        }
    }

    fn roll_to_catch(
        &self,
        trainer: TrainerId,
        ball: Ball,
        target: PokemonId,
        table: &mut Table,
    ) -> bool {
        let mut pool = Sum::default();
        pool.push(Term::score("Catch Score", ball.catch_score));
        let successes = pool.roll(trainer, RollKind::Capture, table);
        let (rank, caught) = (
            self[target].sheet.rank,
            self.is_caught_by(target, successes),
        );
        table.tell(|| {
            Event::Pool(
                pool,
                successes,
                Purpose::Catch {
                    bonuses: self.catch_bonuses(target),
                    rank,
                    needed: successes_needed(rank).unwrap_or_default(),
                    caught,
                },
            )
        });
        caught
    }

    /// The trainer who may now throw at a knocked-out Pokémon, and that Pokémon.
    pub(super) fn claimant(&self) -> Option<(TrainerId, PokemonId)> {
        let Phase::Claim {
            outcome,
            target,
            place,
        } = self.phase
        else {
            return None;
        };
        let (trainer, lying) = (self.seats.get(place)?.trainer, &self.roster[target]);
        let may_throw = self.roster.is_asked(trainer)
            && self.roster.owner(trainer) == trainer
            && outcome == Outcome::Won(self.roster[trainer].side)
            && self.roster[trainer].exit.is_none()
            && lying.side != self.roster[trainer].side
            && lying.gone.is_none()
            && self.roster.trainer_of(target).exit.is_none()
            && self.throws(trainer, target).next().is_some();
        may_throw.then_some((trainer, target))
    }

    /// Goes on to the next trainer, or the next Pokémon, and after the last closes the battle.
    pub(super) fn next_claim(&mut self, table: &mut Table) {
        let Phase::Claim {
            outcome,
            target,
            place,
        } = self.phase
        else {
            return;
        };
        let next_wild = self
            .roster
            .pokemon()
            .find(|&other| other > target && self.roster.is_wild(other));
        let is_anyone_asked = self.roster.trainers().any(|it| self.roster.is_asked(it));
        match next_wild {
            _ if !is_anyone_asked => self.finish(outcome, table),
            _ if place + 1 < self.seats.len() => {
                self.phase = Phase::Claim {
                    outcome,
                    target,
                    place: place + 1,
                }
            }
            Some(target) => {
                self.phase = Phase::Claim {
                    outcome,
                    target,
                    place: 0,
                }
            }
            None => self.finish(outcome, table),
        }
    }
}

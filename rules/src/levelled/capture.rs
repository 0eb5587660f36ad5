//! Catching and running, which none of the three rulebooks covers. These are house rules.

use super::{Arena, Event, Mechanics, Play, Variant};
use crate::battle::{self, Exit, Gone, ItemId, PokemonId, RollKind, TrainerId};
use crate::dice;
use crate::effects::{Occasion, Trait};
use crate::items::Ball;
use crate::status::Status;

pub(super) const ESCAPE_FROM: u32 = 11;

/// The parts of the number that a d100 must not exceed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CatchSum {
    base: i32,
    wounds: i32,
    status: i32,
    species: i32,
    ball: i32,
}

impl CatchSum {
    fn sum(self) -> i32 {
        self.base + self.wounds + self.status + self.species + self.ball
    }

    fn needed(self) -> u32 {
        self.sum().clamp(1, 95).unsigned_abs()
    }

    fn catches(self, face: u32) -> bool {
        face <= self.needed()
    }
}

impl std::fmt::Display for CatchSum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "needs {} or less (base {}", self.needed(), self.base)?;
        let parts = [
            (self.wounds, "HP"),
            (self.status, "status"),
            (self.species, "species"),
            (self.ball, "ball"),
        ];
        for (value, name) in parts.into_iter().filter(|(value, _)| *value != 0) {
            write!(
                f,
                " {} {name} {}",
                if value < 0 { '−' } else { '+' },
                value.abs()
            )?;
        }
        f.write_str(if (1..=95).contains(&self.sum()) {
            ")"
        } else {
            ", held within 1 to 95)"
        })
    }
}

impl<V: Variant> Arena<V> {
    fn catch_sum(&self, ball: Ball, target: PokemonId) -> CatchSum {
        let (pokemon, sheet) = (&self.roster[target], &self[target].sheet);
        let is_helpless = !pokemon.statuses.is_disjoint(Status::Sleep | Status::Frozen);
        CatchSum {
            base: 30 - i32::from(sheet.level / 2),
            wounds: match pokemon.hp {
                1 => 50,
                hp if hp <= pokemon.max_hp / 4 => 35,
                hp if hp <= pokemon.max_hp / 2 => 20,
                _ => 0,
            },
            status: if is_helpless {
                20
            } else {
                10 * i32::from(!pokemon.statuses.is_empty())
            },
            species: 10 * i32::from(sheet.species.evolutions_ahead)
                - 30 * i32::from(sheet.species.is_legendary_or_mythical()),
            ball: ball.catch_score.into(),
        }
    }

    pub fn catch_chance(&self, ball: Ball, target: PokemonId) -> f64 {
        if !self.roster.is_able(target) {
            return 0.0;
        }
        let sum = self.catch_sum(ball, target);
        dice::chance(1, 100, |faces| {
            ball.always_catches || faces.iter().all(|&face| sum.catches(face))
        })
    }
}

impl<G: Mechanics> Play<'_, '_, G> {
    /// Spends a ball on a wild Pokémon, unless the ball or the Pokémon is gone by now.
    pub fn throw(&mut self, trainer: TrainerId, item: ItemId, target: PokemonId) {
        let roster = &mut self.game.arena_mut().roster;
        let trainer = roster.owner(trainer);
        let Some(ball) = roster[trainer]
            .ball(item)
            .filter(|_| roster.is_fighting(target))
        else {
            return self.tell(|| Event::NoThrow(trainer));
        };
        roster[trainer].spend(item);
        self.table.announce(|| battle::Event::Threw {
            trainer,
            ball: item,
            target,
        });
        let caught = ball.always_catches || {
            let sum = self.arena().catch_sum(ball, target);
            let caught = sum.catches(self.table.die(trainer, RollKind::Capture, 100));
            self.tell(|| Event::CatchRoll { sum, caught });
            caught
        };
        if caught {
            self.game
                .arena_mut()
                .roster
                .remove(target, Gone::Caught(trainer), self.table);
            self.reconcile();
        }
    }

    /// A trainer tries to get away from wild Pokémon.
    pub fn run(&mut self, trainer: TrainerId) {
        let roster = &self.arena().roster;
        let Some(runner) = roster.fighter(trainer) else {
            return;
        };
        if let Some(trap) = self.game.trap(runner) {
            return self.tell(|| Event::Held(runner, trap));
        }
        let speed = self.game.speed(runner);
        let is_faster = roster
            .foes_of(runner)
            .all(|foe| speed > self.game.speed(foe));
        let escapes = if is_faster {
            self.tell(|| Event::Outruns(runner));
            true
        } else if self
            .interpret()
            .invokes(Trait::Escapes, &Occasion::of(runner))
        {
            true
        } else {
            let escapes = self.table.die(trainer, RollKind::Escape, 20) >= ESCAPE_FROM;
            self.tell(|| Event::EscapeRoll(escapes));
            escapes
        };
        if escapes {
            self.game
                .arena_mut()
                .roster
                .leave(trainer, Exit::Ran, self.table);
            self.reconcile();
        }
    }
}

//! Rolls outside a battle, recorded as they are made.

use super::Pool;
use crate::battle::{Line, RollKind, RollLine, RollWords};
use crate::dice::Dice;

/// Dice for what happens outside a battle, which keep a line for each roll.
pub struct Journal<'a> {
    dice: &'a mut dyn Dice,
    lines: Vec<Line>,
}

impl<'a> Journal<'a> {
    /// With no lines yet.
    pub fn new(dice: &'a mut dyn Dice) -> Self {
        Self {
            dice,
            lines: Vec::new(),
        }
    }

    /// Rolls, and has `read` say what the faces decide.
    pub fn roll<T>(
        &mut self,
        who: &str,
        kind: RollKind,
        count: u32,
        sides: u32,
        read: impl FnOnce(&[u32]) -> (T, RollWords),
    ) -> T {
        let sides = sides.max(1);
        let mut faces = vec![0; count as usize];
        let number = self.dice.roll(sides, &mut faces);
        let (decided, words) = read(&faces);
        let who = who.to_owned();
        self.lines.push(Line::Roll(RollLine {
            number,
            kind,
            trainer: None,
            who,
            sides,
            faces,
            words,
        }));
        decided
    }

    /// Rolls a sheet's pool under a label, and gives its successes.
    pub fn roll_pool(&mut self, who: &str, (kind, label): (RollKind, &str), pool: Pool) -> u32 {
        self.roll(who, kind, pool.count, pool.sides, |faces| {
            let is_success = |&face: &u32| u32::from(face >= pool.success_from);
            let successes = faces.iter().map(is_success).sum();
            let plural = if successes == 1 { "" } else { "es" };
            let words = RollWords::new(label, format!("{successes} success{plural}"));
            (
                successes,
                words.pool(pool.terms).success_from(pool.success_from),
            )
        })
    }

    /// Adds a sentence.
    pub fn note(&mut self, text: impl Into<String>) {
        self.lines.push(Line::Note(text.into()));
    }

    /// All that was rolled and noted, in order.
    pub fn into_lines(self) -> Vec<Line> {
        self.lines
    }
}

//! Where faces come from. The rules never roll for themselves, so the bot can pass provable dice,
//! the simulator fast ones and a test a script.

use std::collections::VecDeque;

use itertools::Itertools;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use smallvec::SmallVec;

/// The faces of one roll, in the order in which they fell.
pub type Faces = SmallVec<[u32; 12]>;

/// A source of faces.
pub trait Dice {
    /// Fills `faces` with values from 1 to `sides`, which is never 0, and returns the roll's number.
    fn roll(&mut self, sides: u32, faces: &mut [u32]) -> u32;
}

/// Fast, repeatable dice for simulation.
#[derive(Debug, Clone)]
pub struct SeededDice {
    generator: SmallRng,
    rolled: u32,
}

impl SeededDice {
    /// The same seed gives the same faces.
    pub fn new(seed: u64) -> Self {
        Self {
            generator: SmallRng::seed_from_u64(seed),
            rolled: 0,
        }
    }
}

impl Dice for SeededDice {
    fn roll(&mut self, sides: u32, faces: &mut [u32]) -> u32 {
        faces.fill_with(|| self.generator.random_range(1..=sides));
        self.rolled = self.rolled.wrapping_add(1);
        self.rolled
    }
}

/// Dice that show given faces, one list per roll, and remember where the rules wanted others.
#[derive(Debug, Clone, Default)]
pub struct ScriptedDice {
    rolls: VecDeque<Vec<u32>>,
    rolled: u32,
    mismatch: Option<String>,
}

impl ScriptedDice {
    /// Adds the faces of one more roll.
    pub fn push(&mut self, faces: impl Into<Vec<u32>>) {
        self.rolls.push_back(faces.into());
    }

    /// Whether the rules asked for exactly the scripted rolls, and if not, the first difference.
    pub fn finish(&self) -> Result<(), String> {
        match &self.mismatch {
            Some(mismatch) => Err(mismatch.clone()),
            None if self.rolls.is_empty() => Ok(()),
            None => Err(format!("these rolls were never made: {:?}", self.rolls)),
        }
    }
}

impl Dice for ScriptedDice {
    fn roll(&mut self, sides: u32, faces: &mut [u32]) -> u32 {
        self.rolled += 1;
        let fits = |script: &[u32]| script.iter().all(|face| (1..=sides).contains(face));
        match self.rolls.pop_front() {
            Some(script) if script.len() == faces.len() && fits(&script) => {
                faces.copy_from_slice(&script);
            }
            script => {
                // The face varies, or a rule that rolls again on a tie would never stop.
                faces.fill(1 + self.rolled % sides);
                let (number, count) = (self.rolled, faces.len());
                self.mismatch.get_or_insert_with(|| {
                    format!("roll #{number} is {count}d{sides}, but the script has {script:?}")
                });
            }
        }
        self.rolled
    }
}

/// The exact chance that a roll passes `test`, which must not depend on the order of the faces.
///
/// It tries each multiset of faces once, so a rule's own check gives its odds.
pub fn chance(count: u32, sides: u32, test: impl Fn(&[u32]) -> bool) -> f64 {
    let factorial = |n: usize| (1..=n).map(|factor| factor as f64).product::<f64>();
    let orderings = |faces: Vec<u32>| {
        let repeats: f64 = faces
            .chunk_by(|a, b| a == b)
            .map(|run| factorial(run.len()))
            .product();
        factorial(faces.len()) / repeats
    };
    let passing = (1..=sides)
        .combinations_with_replacement(count as usize)
        .filter(|faces| test(faces))
        .map(orderings)
        .fold(0.0, |sum, ways| sum + ways);
    passing / f64::from(sides).powf(f64::from(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chance_agrees_with_counting() {
        let seven = chance(2, 6, |faces| faces.iter().sum::<u32>() == 7);
        assert!((seven - 6.0 / 36.0).abs() < 1e-12);
        let three_of_four = chance(4, 6, |faces| faces.iter().filter(|&&f| f >= 4).count() >= 3);
        assert!((three_of_four - 5.0 / 16.0).abs() < 1e-12);
        assert_eq!(chance(0, 6, <[u32]>::is_empty), 1.0);
    }

    #[test]
    fn a_script_reports_unused_and_misfitting_rolls() {
        let mut dice = ScriptedDice::default();
        dice.push([7]);
        assert!(dice.finish().unwrap_err().contains("never made"));
        dice.roll(6, &mut [0]);
        assert!(dice.finish().unwrap_err().contains("roll #1 is 1d6"));
    }
}

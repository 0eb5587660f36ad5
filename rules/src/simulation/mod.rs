//! Many battles with nobody at the table, to see how fair a match is.

mod first_battle;

use std::ops::{Add, Range};

use crate::battle::{Outcome, Refusal, Role, Skill, Staging};
use crate::dice::SeededDice;
use crate::games::{Battle, Rules, Setup, Sheet};

pub use first_battle::first_opponents;

/// The z-score of a 95% interval.
const Z_95: f64 = 1.96;

/// A battle's opening, to be played out any number of times.
#[derive(Debug, Clone)]
pub struct Simulation {
    opening: Battle,
    seed: u64,
}

/// How some battles ended. Tallies add up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// By [`Side::index`](crate::battle::Side::index).
    pub wins: [u64; 2],
    /// Those that nobody won.
    pub draws: u64,
    /// Of all the battles together.
    pub rounds: u64,
}

impl Simulation {
    /// Players' Pokémon pick as wild ones do, and nobody uses an item.
    pub fn new(rules: Rules, setup: &Setup<Sheet>, seed: u64) -> Result<Self, Refusal> {
        Self::staged(rules, setup, &Staging::default(), seed)
    }

    /// Players are played as rivals of their side's skill, and only those who think use their bag.
    pub fn staged(
        rules: Rules,
        setup: &Setup<Sheet>,
        staging: &Staging,
        seed: u64,
    ) -> Result<Self, Refusal> {
        let mut setup = setup.clone();
        for (side, skill) in setup.sides.iter_mut().zip(staging.skills) {
            for entrant in side {
                entrant
                    .bag
                    .retain(|it| skill != Skill::List && it.item.kind.ball().is_none());
                if entrant.role == Role::Player {
                    entrant.role = Role::Rival;
                }
            }
        }
        let staging = Staging {
            is_steered: false,
            ..staging.clone()
        };
        Ok(Self {
            opening: Battle::prepare(rules, &setup, &staging)?,
            seed,
        })
    }

    /// Each battle's dice depend on the seed and its number alone, so ranges can run anywhere.
    pub fn run(&self, battles: Range<u64>) -> Tally {
        // Spreads neighbouring seeds apart, so that their runs share no battles.
        let first_seed = self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut tally = Tally::default();
        for number in battles {
            let mut dice = SeededDice::new(first_seed.wrapping_add(number));
            let (outcome, rounds) = self.opening.play_out(&mut dice);
            tally.rounds += u64::from(rounds);
            match outcome {
                Some(Outcome::Won(side)) => tally.wins[side.index()] += 1,
                _ => tally.draws += 1,
            }
        }
        tally
    }
}

impl Tally {
    /// How many there were.
    pub fn battles(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The length of an average one.
    pub fn mean_rounds(&self) -> f64 {
        self.share(self.rounds)
    }

    /// `count` for each battle.
    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.battles().max(1) as f64
    }

    /// The win rates with their 95% margins, and the length of a battle.
    pub fn in_words(&self, sides: [&str; 2]) -> String {
        let rate = |count| {
            let (share, margin) = (self.share(count) * 100.0, self.margin(count) * 100.0);
            format!("{share:.1}% ± {margin:.1}")
        };
        let ([first, second], [won, lost]) = (sides, self.wins.map(rate));
        format!(
            "{first} wins {won}\n{second} wins {lost}\nDraws {}\n\
             {:.1} rounds on average over {} battles; the margins are for 95% confidence",
            rate(self.draws),
            self.mean_rounds(),
            self.battles()
        )
    }

    /// Half the 95% interval around a count's share, by Agresti and Coull, which is not 0 at 0%.
    pub fn margin(&self, count: u64) -> f64 {
        let trials = self.battles() as f64 + Z_95 * Z_95;
        let share = (count as f64 + Z_95 * Z_95 / 2.0) / trials;
        Z_95 * (share * (1.0 - share) / trials).sqrt()
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: [self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]],
            draws: self.draws + other.draws,
            rounds: self.rounds + other.rounds,
        }
    }
}

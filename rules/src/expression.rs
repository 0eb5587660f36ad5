//! Ordinary dice expressions: `2d6+1`, `d20`, `d%`, `4d6kh3`, `2d20kl1`, `5d6>=4`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};
use thiserror::Error;

use crate::battle::{RollKind, RollWords};
use crate::ruleset::Journal;

/// The most dice of one expression.
pub const MAX_DICE: u32 = 200;
/// The most sides of a die.
pub const MAX_SIDES: u32 = 1_000_000;
const MAX_TERMS: usize = 20;

static TERM: LazyLock<Regex> = LazyLock::new(|| {
    let dice = r"(?<count>[0-9]*)d(?<sides>[0-9]+|%)(?:(?<mode>kh|kl|>=)(?<figure>[0-9]+))?";
    Regex::new(&format!(
        r"^(?<sign>[+-]?)(?:{dice}|(?<constant>[0-9]{{1,9}}))"
    ))
    .expect("the pattern is valid")
});

/// Why a text is not a roll. Its message is for the player.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum ExpressionError {
    /// With the part that makes no sense.
    #[error(
        "That is not a dice expression from \"{0}\" on. Write dice such as 2d6+1, d20, 4d6kh3 or 5d6>=4."
    )]
    Unreadable(String),
    /// It rolls nothing.
    #[error("There are no dice in that. Write dice such as 2d6+1.")]
    NoDice,
    /// A die has too few sides, or over [`MAX_SIDES`].
    #[error("A die has from 1 to {MAX_SIDES} sides.")]
    Sides,
    /// It is over a limit, such as [`MAX_DICE`].
    #[error("One roll takes at most {MAX_DICE} dice and {MAX_TERMS} terms.")]
    TooMany,
}

/// Dice as people write them, such as `2d6+1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expression {
    dice: Vec<Term>,
    constant: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Term {
    sign: i64,
    count: u32,
    sides: u32,
    reading: Reading,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reading {
    Sum,
    Highest(u32),
    Lowest(u32),
    SuccessesFrom(u32),
}

impl Expression {
    /// The text starts as an expression does, and not as the name of a score.
    pub fn is_meant(text: &str) -> bool {
        let text = text
            .trim_start()
            .trim_start_matches(['d', 'D'])
            .trim_start();
        !text.starts_with(char::is_alphabetic)
    }

    /// Each group of dice is a roll of its own, and the last gives the total.
    pub fn roll(&self, who: &str, journal: &mut Journal) {
        self.total(who, (RollKind::Free, "Roll"), journal);
    }

    pub(crate) fn total(
        &self,
        who: &str,
        (kind, label): (RollKind, &str),
        journal: &mut Journal,
    ) -> i64 {
        let mut values = Vec::new();
        for term in &self.dice {
            journal.roll(who, kind, term.count, term.sides, |faces| {
                let (value, mut outcome) = term.reading.read(faces);
                values.push(term.sign * value);
                let sum = values
                    .iter()
                    .copied()
                    .chain((self.constant != 0).then_some(self.constant));
                if values.len() == self.dice.len() && (sum.clone().count() > 1 || term.sign < 0) {
                    let total = format!(
                        "{} = {}",
                        sum.clone().join(" + ").replace("+ -", "− "),
                        sum.sum::<i64>()
                    );
                    let is_plain = self.dice.len() == 1 && term.reading == Reading::Sum;
                    outcome = if is_plain {
                        total
                    } else {
                        format!("{outcome} · total {total}")
                    };
                }
                let success_from = match term.reading {
                    Reading::SuccessesFrom(face) => Some(face),
                    _ => None,
                };
                (
                    (),
                    RollWords {
                        success_from,
                        ..RollWords::new(label, outcome)
                    },
                )
            });
        }
        values.iter().sum::<i64>() + self.constant
    }
}

impl Reading {
    fn read(self, faces: &[u32]) -> (i64, String) {
        let sorted = faces.iter().map(|&face| i64::from(face)).sorted();
        let value = match self {
            Self::Sum => sorted.sum(),
            Self::Highest(kept) => sorted.rev().take(kept as usize).sum(),
            Self::Lowest(kept) => sorted.take(kept as usize).sum(),
            Self::SuccessesFrom(face) => {
                sorted.map(|rolled| i64::from(rolled >= face.into())).sum()
            }
        };
        let words = match self {
            Self::Sum => format!("{value}"),
            Self::Highest(kept) => format!("highest {kept}: {value}"),
            Self::Lowest(kept) => format!("lowest {kept}: {value}"),
            Self::SuccessesFrom(face) => format!("{value} at {face} or more"),
        };
        (value, words)
    }
}

impl std::str::FromStr for Expression {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        let text = text
            .split_whitespace()
            .join(" ")
            .to_lowercase()
            .replace('−', "-");
        let mut expression = Self {
            dice: Vec::new(),
            constant: 0,
        };
        // Spaces go only around signs, so that "2d6 3" is not read as 2d63.
        let text = ["+", "-", ">="].iter().fold(text, |text, sign| {
            text.split(sign).map(str::trim).join(sign)
        });
        let (mut rest, mut terms) = (text.as_str(), 0);
        while !rest.is_empty() {
            let term = TERM
                .captures(rest)
                .filter(|term| terms == 0 || !term["sign"].is_empty());
            let term = term.ok_or_else(|| {
                ExpressionError::Unreadable(rest.trim().chars().take(20).collect())
            })?;
            expression.add(&term)?;
            (rest, terms) = (&rest[term[0].len()..], terms + 1);
            let dice = expression
                .dice
                .iter()
                .map(|term| u64::from(term.count))
                .sum::<u64>();
            if terms > MAX_TERMS || dice > MAX_DICE.into() {
                return Err(ExpressionError::TooMany);
            }
        }
        if expression.dice.is_empty() {
            Err(ExpressionError::NoDice)
        } else {
            Ok(expression)
        }
    }
}

impl Expression {
    fn add(&mut self, term: &Captures) -> Result<(), ExpressionError> {
        let sign = if &term["sign"] == "-" { -1 } else { 1 };
        let number = |name| {
            let digits = term
                .name(name)
                .map(|digits| digits.as_str())
                .filter(|digits| !digits.is_empty());
            digits.map(|digits| {
                if digits == "%" {
                    100
                } else {
                    digits.parse().unwrap_or(u32::MAX)
                }
            })
        };
        let Some(sides) = number("sides") else {
            self.constant += sign * i64::from(number("constant").unwrap_or(0));
            return Ok(());
        };
        if !(1..=MAX_SIDES).contains(&sides) {
            return Err(ExpressionError::Sides);
        }
        let reading = match (
            term.name("mode").map(|mode| mode.as_str()),
            number("figure"),
        ) {
            (Some("kh"), Some(kept)) => Reading::Highest(kept),
            (Some("kl"), Some(kept)) => Reading::Lowest(kept),
            (_, Some(face)) => Reading::SuccessesFrom(face),
            (_, None) => Reading::Sum,
        };
        self.dice.push(Term {
            sign,
            count: number("count").unwrap_or(1),
            sides,
            reading,
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::ScriptedDice;

    fn rolled(text: &str, rolls: &[&[u32]]) -> String {
        let mut dice = ScriptedDice::default();
        rolls.iter().for_each(|faces| dice.push(*faces));
        let mut journal = Journal::new(&mut dice);
        text.parse::<Expression>().unwrap().roll("", &mut journal);
        let lines = journal.into_lines().iter().join("\n");
        dice.finish().unwrap();
        lines
    }

    #[test]
    fn terms_add_up() {
        assert_eq!(
            rolled("2D6 + 1", &[&[3, 4]]),
            "#1 Roll · 2d6 → 3 4 · 7 + 1 = 8"
        );
        assert!(rolled("d%-1d4-2", &[&[90], &[3]]).ends_with("total 90 − 3 − 2 = 85"));
    }

    #[test]
    fn dice_can_be_kept_or_counted() {
        assert!(rolled("4d6kh3", &[&[1, 6, 2, 5]]).ends_with("highest 3: 13"));
        assert!(rolled("2d20kl1", &[&[17, 4]]).ends_with("lowest 1: 4"));
        assert!(rolled("4d6 >= 4", &[&[1, 6, 4, 3]]).ends_with("2 at 4 or more"));
    }

    #[test]
    fn no_dice_is_an_empty_roll() {
        assert_eq!(rolled("0d6", &[&[]]), "#1 Roll · 0d6 → no dice to roll · 0");
    }

    #[test]
    fn what_cannot_be_rolled_is_refused_with_its_cause() {
        let refusal = |text: &str| text.parse::<Expression>().unwrap_err();
        assert_eq!(refusal("1d0"), ExpressionError::Sides);
        assert_eq!(refusal("100000d6"), ExpressionError::TooMany);
        assert_eq!(refusal("99999999999999999999d6"), ExpressionError::TooMany);
        assert_eq!(
            refusal("2d6 3"),
            ExpressionError::Unreadable("3".to_owned())
        );
        assert_eq!(
            refusal("2d6*3"),
            ExpressionError::Unreadable("*3".to_owned())
        );
        assert_eq!(refusal("7"), ExpressionError::NoDice);
    }
}

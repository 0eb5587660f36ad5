//! Dice as people write them for other bots: `2d6+1`, `4d6dl1`, `5d6>=4f1`, `d20+Dex adv`.
//!
//! `parse` makes a `Formula` of the text, and `roll` rolls each `Group` of dice in it. Where those
//! bots differ, the words of the roll say which reading was taken.

mod parse;
mod roll;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;
use thiserror::Error;

use crate::battle::RollKind;
use crate::ruleset::{Journal, Pool, SheetError};

/// The most dice of one expression. As many again can explode.
pub const MAX_DICE: u32 = 200;
/// The most sides of a die.
pub const MAX_SIDES: u32 = 1_000_000;
const MAX_TERMS: usize = 20;
const MAX_NESTING: usize = 8;

/// A `!` that touches a die explodes it.
static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(#)|(?:^|[^0-9%!])(!)|[+-]\s*[0-9]+(!)"));
static DICE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)(?:^|\P{L})d[0-9%(]|[0-9]d\b"));

#[expect(
    clippy::expect_used,
    reason = "the patterns are fixed, and tests use them"
)]
fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Why a text is not a roll. Its message is for the player.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum ExpressionError {
    /// With the part that makes no sense.
    #[error(
        "That is not a dice expression from \"{0}\" on. Write dice such as 2d6+1, d20, 4d6kh3 or 5d6>=4, and any comment after #."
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
    /// Its brackets go too deep.
    #[error("Brackets and signs can nest at most {MAX_NESTING} deep.")]
    TooDeep,
    /// It can be read, and asks for what cannot be done.
    #[error("{0}")]
    Impossible(&'static str),
    /// It names a score that the sheet cannot give, or there is no sheet.
    #[error(transparent)]
    Score(#[from] SheetError),
}

/// Gives the dice for a sum of a sheet's scores.
type Scores<'a> = &'a dyn Fn(&str) -> Result<Pool, SheetError>;

/// Dice as people write them, such as `2d6+1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expression(Throw);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Throw {
    Formula(Formula, Vec<Group>),
    Pool(Pool),
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Formula {
    Number(i64),
    Score(Pool),
    /// The group of dice at this place.
    Dice(usize),
    Negated(Box<Self>),
    Bracketed(Box<Self>),
    Joined(Box<Self>, Operator, Box<Self>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
enum Operator {
    #[strum(to_string = "+")]
    Add,
    #[strum(to_string = "−")]
    Subtract,
    #[strum(to_string = "×")]
    Multiply,
    /// Rounds down.
    #[strum(to_string = "÷")]
    Divide,
}

type Faces = RangeInclusive<u32>;

/// Dice that are rolled together. They explode first, then some are kept, then those are counted.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Group {
    count: u32,
    sides: u32,
    explodes: Option<Faces>,
    keep: Option<Keep>,
    successes: Option<Faces>,
    failures: Option<Faces>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Keep {
    Highest(u32),
    Lowest(u32),
    AllButLowest(u32),
    AllButHighest(u32),
}

impl Expression {
    /// The text is an expression, and not a pool that is only a sum of scores.
    pub fn is_meant(text: &str) -> bool {
        let (text, _) = Self::split_comment(text);
        DICE.is_match(text) || !text.contains(char::is_alphabetic)
    }

    /// What is to be rolled, and the comment after its `#` or `!`.
    pub fn split_comment(text: &str) -> (&str, &str) {
        let mark = (COMMENT.captures(text)).and_then(|found| found.iter().flatten().last());
        mark.map_or((text.trim(), ""), |mark| {
            (text[..mark.start()].trim(), text[mark.end()..].trim())
        })
    }

    /// Reads text that may name scores, whose pools `scores` gives. Beside dice a score is a
    /// number, as in `1d6+Dex`. Scores alone are their pool: `Dex+Athletic`.
    pub fn with_scores(
        text: &str,
        scores: impl Fn(&str) -> Result<Pool, SheetError>,
    ) -> Result<Self, ExpressionError> {
        let (text, _) = Self::split_comment(text);
        Ok(Self(if Self::is_meant(text) {
            let (formula, groups) = parse::formula(text, &scores)?;
            Throw::Formula(formula, groups)
        } else {
            Throw::Pool(scores(text)?)
        }))
    }

    /// Each group of dice is a roll of its own, and the last gives the total.
    pub fn roll(&self, who: &str, journal: &mut Journal) {
        self.total(who, (RollKind::Free, "Roll"), journal);
    }

    pub(crate) fn total(&self, who: &str, purpose: (RollKind, &str), journal: &mut Journal) -> i64 {
        match &self.0 {
            Throw::Formula(formula, groups) => roll::total(formula, groups, who, purpose, journal),
            Throw::Pool(pool) => journal.roll_pool(who, purpose, pool.clone()).into(),
        }
    }
}

impl std::str::FromStr for Expression {
    type Err = ExpressionError;

    /// With no sheet, a score's name is unreadable.
    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        let no_sheet = |name: &str| Err(SheetError::Invalid(name.to_owned()));
        Self::with_scores(text, no_sheet).map_err(|error| match error {
            ExpressionError::Score(name) => parse::unreadable(&name.to_string()),
            other => other,
        })
    }
}

impl Formula {
    /// `None` if it has dice for which `rolled` has no value.
    fn value(&self, rolled: &[i64]) -> Option<i64> {
        Some(match self {
            Self::Number(number) => *number,
            Self::Score(pool) => pool.count.into(),
            Self::Dice(place) => *rolled.get(*place)?,
            Self::Negated(inner) => inner.value(rolled)?.saturating_neg(),
            Self::Bracketed(inner) => inner.value(rolled)?,
            Self::Joined(left, operator, right) => {
                let (left, right) = (left.value(rolled)?, right.value(rolled)?);
                match operator {
                    Operator::Add => left.saturating_add(right),
                    Operator::Subtract => left.saturating_sub(right),
                    Operator::Multiply => left.saturating_mul(right),
                    Operator::Divide => left.checked_div_euclid(right)?,
                }
            }
        })
    }
}

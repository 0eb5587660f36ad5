//! A sum that says how many dice to roll, such as `Tough/Cute+Perform` or `Special+2`.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Rating, Ratings};
use crate::cold::rarely;

const MAX_TERMS: usize = 3;
const MAX_BONUS: i8 = 30;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Pool {
    /// Each counts as its highest rating. The unused ones, at the end, are empty.
    terms: [Ratings; MAX_TERMS],
    /// Plain dice on top.
    pub bonus: i8,
}

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum BadPool {
    #[error(
        "\"{0}\" is not an attribute, a skill or a number; write a sum such as Dex+Brawl or Special+2"
    )]
    Unknown(String),
    #[error(
        "a pool can add up at most {MAX_TERMS} attributes and skills, and {MAX_BONUS} plain dice"
    )]
    TooLarge,
}

impl Pool {
    /// No dice: a Support move's Damage.
    pub const NONE: Self = Self {
        terms: [Ratings::empty(); MAX_TERMS],
        bonus: 0,
    };

    /// An attribute, or the highest of several, and a skill.
    pub fn of(attribute: impl Into<Ratings>, skill: Rating) -> Self {
        Self {
            terms: [attribute.into(), skill.into(), Ratings::empty()],
            bonus: 0,
        }
    }

    pub fn plus(attribute: Rating, bonus: i8) -> Self {
        Self {
            terms: [attribute.into(), Ratings::empty(), Ratings::empty()],
            bonus,
        }
    }

    /// Every rating that it names.
    pub fn ratings(&self) -> Ratings {
        self.terms.into_iter().flatten().collect()
    }

    /// The rating that counts in each term, with its score.
    pub fn parts(&self, score: impl Fn(Rating) -> u8) -> impl Iterator<Item = (Rating, u8)> {
        (self.terms.into_iter())
            .filter_map(move |term| best(term, &score).map(|rating| (rating, score(rating))))
    }

    /// The same, without the scores.
    #[inline]
    pub(crate) fn counted(
        &self,
        score: impl Fn(Rating) -> u8 + Copy,
    ) -> impl Iterator<Item = Rating> {
        self.terms.iter().filter_map(move |&term| best(term, score))
    }

    pub fn dice(&self, score: impl Fn(Rating) -> u8) -> u8 {
        let dots = self
            .parts(score)
            .fold(0u8, |sum, (_, dots)| sum.saturating_add(dots));
        dots.saturating_add_signed(self.bonus)
    }
}

/// The first of those with the highest score. One alone needs no score.
#[inline(always)]
fn best(term: Ratings, score: impl Fn(Rating) -> u8) -> Option<Rating> {
    let mut ratings = term.iter();
    match (ratings.next(), ratings.next()) {
        (only, None) => only,
        _ => rarely(move || term.iter().min_by_key(|&rating| Reverse(score(rating)))),
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.terms.iter().filter(|term| !term.is_empty());
        let sum = terms
            .map(|term| term.iter().map(Rating::short_name).join("/"))
            .join("+");
        match (sum.is_empty(), self.bonus) {
            (true, bonus) => write!(f, "{bonus}"),
            (false, 0) => f.write_str(&sum),
            (false, bonus) => write!(f, "{sum}{bonus:+}"),
        }
    }
}

impl FromStr for Pool {
    type Err = BadPool;

    fn from_str(text: &str) -> Result<Self, BadPool> {
        let unknown = |word: &str| BadPool::Unknown(word.trim().chars().take(40).collect());
        let mut pool = Self::NONE;
        let mut free = pool.terms.iter_mut();
        let signed = text.replace(['-', '−', '–'], "+-");
        for term in signed.trim().trim_start_matches('+').split('+') {
            if let Ok(dice) = term.replace(' ', "").parse::<i64>() {
                let sum = i8::try_from(dice.saturating_add(pool.bonus.into())).ok();
                let allowed = sum.filter(|sum| (-MAX_BONUS..=MAX_BONUS).contains(sum));
                pool.bonus = allowed.ok_or(BadPool::TooLarge)?;
            } else if term.contains('-') {
                return Err(unknown(term));
            } else {
                let named = |name| Rating::named(name).ok_or_else(|| unknown(name));
                let ratings = term.split('/').map(named).try_collect()?;
                *free.next().ok_or(BadPool::TooLarge)? = ratings;
            }
        }
        Ok(pool)
    }
}

impl From<Pool> for String {
    fn from(pool: Pool) -> Self {
        pool.to_string()
    }
}

impl TryFrom<String> for Pool {
    type Error = BadPool;

    fn try_from(text: String) -> Result<Self, BadPool> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slash_picks_the_higher() {
        let pool: Pool = "tough / CUTE + Perform".parse().unwrap();
        let score = |rating| match rating {
            Rating::Cute => 3,
            _ => 1,
        };
        assert_eq!(
            (pool.dice(score), pool.to_string().as_str()),
            (4, "Tough/Cute+Perform")
        );
    }

    #[test]
    fn plain_dice_are_added_or_taken_away() {
        let dice = |text: &str| text.parse::<Pool>().map(|pool| pool.dice(|_| 2));
        assert_eq!(
            ["0", "Special+2", "Strength - 1", "Str-9"].map(dice),
            [0, 4, 1, 0].map(Ok)
        );
        assert_eq!(dice("Str+100"), Err(BadPool::TooLarge));
        assert_eq!(dice("Str+banana"), Err(BadPool::Unknown("banana".into())));
    }
}

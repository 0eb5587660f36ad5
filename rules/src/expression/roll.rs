//! Rolls a formula's dice, and words each roll so that it shows how it was read.

use itertools::Itertools;

use super::{Faces, Formula, Group, Keep, MAX_DICE};
use crate::battle::{RollKind, RollWords};
use crate::ruleset::Journal;

/// Each is a logged roll, so one expression has only so many.
const MAX_EXPLOSIONS: u32 = 20;

/// What is left of an expression's allowance for exploding dice.
struct Fuse {
    rolls: u32,
    dice: u32,
}

impl Fuse {
    fn spend(&mut self, dice: u32) -> bool {
        let has_enough = self.rolls > 0 && dice <= self.dice;
        if has_enough {
            (self.rolls, self.dice) = (self.rolls - 1, self.dice - dice);
        }
        has_enough
    }
}

pub(super) fn total(
    formula: &Formula,
    groups: &[Group],
    who: &str,
    (kind, label): (RollKind, &str),
    journal: &mut Journal,
) -> i64 {
    let mut fuse = Fuse {
        rolls: MAX_EXPLOSIONS,
        dice: MAX_DICE,
    };
    let mut values = Vec::new();
    for group in groups {
        let (mut shown, mut next) = (Vec::new(), Some(group.count));
        while let Some(count) = next {
            next = journal.roll(who, kind, count, group.sides, |faces| {
                shown.extend_from_slice(faces);
                let more = group.explodes.as_ref().map_or(0, |on| tally(faces, on));
                let goes_on = more > 0 && fuse.spend(more);
                let mut outcome = Vec::from_iter(group.explosion(more, goes_on));
                if !goes_on {
                    let (value, words) = group.read(&shown);
                    values.push(value);
                    let sum = formula
                        .sum(&values)
                        .filter(|_| values.len() == groups.len());
                    outcome.extend(match sum {
                        Some(sum) if groups.len() == 1 && group.is_plain() => vec![sum],
                        Some(sum) => vec![words, format!("total {sum}")],
                        None if group.explodes.is_some() && group.is_plain() => {
                            vec![format!("in all {words}")]
                        }
                        None => vec![words],
                    });
                }
                let words = RollWords {
                    success_from: group.success_from(),
                    ..RollWords::new(label, outcome.join(" · "))
                };
                (goes_on.then_some(more), words)
            });
        }
    }
    formula.value(&values).unwrap_or_default()
}

fn tally(faces: &[u32], among: &Faces) -> u32 {
    faces
        .iter()
        .map(|face| u32::from(among.contains(face)))
        .sum()
}

fn in_words(faces: &Faces) -> String {
    match (*faces.start(), *faces.end()) {
        (from, u32::MAX) => format!("{from} or more"),
        (0, to) => format!("{to} or less"),
        (only, _) => format!("exactly {only}"),
    }
}

impl Group {
    /// Its value is the sum of its faces.
    fn is_plain(&self) -> bool {
        self.keep.is_none() && self.successes.is_none()
    }

    fn success_from(&self) -> Option<u32> {
        let upwards = self.successes.as_ref().filter(|it| *it.end() == u32::MAX);
        upwards.map(|faces| *faces.start())
    }

    fn explosion(&self, more: u32, goes_on: bool) -> Option<String> {
        let faces = in_words(self.explodes.as_ref()?);
        Some(match more {
            0 => format!("no die is at {faces}, to explode"),
            _ if goes_on => format!("{more} at {faces}, so {more} more"),
            _ => "explosions stop here, at their limit".to_owned(),
        })
    }

    fn read(&self, faces: &[u32]) -> (i64, String) {
        let mut kept = faces.iter().copied().sorted().collect_vec();
        let all = kept.len();
        let mut choose = |is_high: bool, count: usize| {
            if is_high {
                kept.reverse();
            }
            kept.truncate(count);
            format!(
                "{} {}: ",
                if is_high { "highest" } else { "lowest" },
                kept.len()
            )
        };
        let chosen = self.keep.map(|keep| match keep {
            Keep::Highest(count) => choose(true, count as usize),
            Keep::Lowest(count) => choose(false, count as usize),
            Keep::AllButLowest(count) => choose(true, all.saturating_sub(count as usize)),
            Keep::AllButHighest(count) => choose(false, all.saturating_sub(count as usize)),
        });
        let counted = |among: &Faces| {
            let count = i64::from(tally(&kept, among));
            (count, format!("{count} at {}", in_words(among)))
        };
        let successes = self.successes.as_ref().map(counted);
        let (value, words) = match (successes, self.failures.as_ref().map(counted)) {
            (Some((won, good)), Some((lost, bad))) => {
                (won - lost, format!("{good} − {bad} = {}", won - lost))
            }
            (Some(successes), None) => successes,
            (None, _) => {
                let sum: i64 = kept.iter().copied().map(i64::from).sum();
                (sum, sum.to_string())
            }
        };
        (value, chosen.unwrap_or_default() + &words)
    }
}

impl Formula {
    /// "7 + 1 = 8", unless it is nothing but one group of dice.
    fn sum(&self, rolled: &[i64]) -> Option<String> {
        let total = self
            .value(rolled)
            .filter(|_| !matches!(self, Self::Dice(_)))?;
        Some(format!("{} = {total}", self.written(rolled)))
    }

    fn written(&self, rolled: &[i64]) -> String {
        match self {
            Self::Number(_) | Self::Dice(_) => self.value(rolled).unwrap_or_default().to_string(),
            Self::Score(pool) => pool.terms.clone(),
            Self::Negated(inner) => format!("−{}", inner.written(rolled)),
            Self::Bracketed(inner) => format!("({})", inner.written(rolled)),
            Self::Joined(left, operator, right) => {
                format!(
                    "{} {operator} {}",
                    left.written(rolled),
                    right.written(rolled)
                )
            }
        }
    }
}

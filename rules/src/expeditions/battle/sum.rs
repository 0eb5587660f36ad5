//! Numbers that remember how they were added up, so that the log can show the working of the very
//! figure that the rules used.

use std::cmp::Ordering;

use super::{Event, Purpose, Table, changed};
use crate::battle::{RollKind, Roller};
use crate::cold::rarely;
use crate::effects::Stat;
use crate::expeditions::sheet::{Rating, stat_name};

pub const SIDES: u32 = 6;
pub const SUCCESS_FROM: u32 = 4;

#[derive(Debug, Clone)]
pub struct Sum {
    /// `None` where nobody will read them.
    #[expect(clippy::box_collection, reason = "a sum then fits in two registers")]
    terms: Option<Box<Vec<Term>>>,
    total: i32,
}

#[derive(Debug, Clone, Copy)]
pub struct Term {
    label: Label,
    value: i32,
    source: Source,
}

/// Its words are looked up only when they are read.
#[derive(Debug, Clone, Copy)]
pub enum Label {
    Rating(Rating),
    Stat(Stat),
    Words(&'static str),
}

impl Label {
    fn words(self) -> &'static str {
        match self {
            Self::Rating(rating) => rating.short_name(),
            Self::Stat(stat) => stat_name(stat),
            Self::Words(words) => words,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Source {
    /// A Pokémon's or a trainer's score, with what its sheet says and the change to that.
    Score(u8, i16),
    Modifier,
    /// What it takes to reach a minimum.
    Floor,
}

impl Term {
    pub fn value(self) -> i32 {
        self.value
    }

    pub fn score(label: &'static str, score: u8) -> Self {
        Self::changed_score(Label::Words(label), score, 0)
    }

    pub fn changed_score(label: Label, on_sheet: u8, change: i32) -> Self {
        Self {
            label,
            value: changed(on_sheet, change).into(),
            source: Source::Score(on_sheet, change as i16),
        }
    }

    fn is_shown(&self) -> bool {
        self.value != 0 || matches!(self.source, Source::Score(..))
    }

    /// "Dex 3", "Dex 1 (3 − 2)" where it has changed, or "Dex 1 (2 − 2, at least 1)".
    fn label_first(self) -> String {
        let (label, value) = (self.label.words(), self.value.abs());
        match self.source {
            Source::Score(base, change) if change != 0 => {
                let limit = match value.cmp(&(i32::from(base) + i32::from(change))) {
                    Ordering::Greater => format!(", at least {value}"),
                    Ordering::Less => format!(", at most {value}"),
                    Ordering::Equal => String::new(),
                };
                format!(
                    "{label} {value} ({base} {} {}{limit})",
                    sign(change.into()),
                    change.abs()
                )
            }
            _ => format!("{label} {value}").trim_start().to_owned(),
        }
    }
}

impl Default for Sum {
    fn default() -> Self {
        Self {
            terms: Some(Box::default()),
            total: 0,
        }
    }
}

impl Sum {
    /// One that keeps its working only if this table tells it.
    #[inline(always)]
    pub fn on(table: &Table) -> Self {
        Self {
            terms: table.is_told().then(|| rarely(Box::default)),
            total: 0,
        }
    }

    fn terms(&self) -> &[Term] {
        self.terms.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub fn push(&mut self, term: Term) {
        self.total += term.value;
        if let Some(terms) = self.terms.as_deref_mut() {
            rarely(move || terms.extend(Some(term).filter(Term::is_shown)));
        }
    }

    #[inline(always)]
    pub fn subtract(&mut self, score: Term) {
        self.push(Term {
            value: -score.value,
            ..score
        });
    }

    /// Adds a bonus or a penalty, which is not shown if it is 0.
    #[inline(always)]
    pub fn add(&mut self, label: &'static str, value: impl Into<i32>) {
        let value = value.into();
        self.push(Term {
            label: Label::Words(label),
            value,
            source: Source::Modifier,
        });
    }

    #[inline(always)]
    pub fn add_if(&mut self, applies: bool, label: &'static str, value: i32) {
        self.add(label, if applies { value } else { 0 });
    }

    /// Adds what it takes for `base` and this sum to come to `least`.
    #[inline(always)]
    pub fn raise_to(&mut self, least: i32, base: i32) {
        self.push(Term {
            label: Label::Words(""),
            value: (least - base - self.total()).max(0),
            source: Source::Floor,
        });
    }

    pub fn total(&self) -> i32 {
        self.total
    }

    /// As a pool is written: "Special 3 + 2 + STAB 1".
    pub fn pool_words(&self) -> String {
        let terms = self
            .terms()
            .iter()
            .map(|term| format!("{} {}", sign(term.value), term.label_first()));
        itertools::join(terms, " ")
            .trim_start_matches("+ ")
            .to_owned()
    }

    /// What follows `base` in its working: " − SDEF 1 + 1 super effective = 2".
    pub fn applied_to(&self, base: i32) -> String {
        let (mut words, mut total) = (String::new(), base);
        for term in self.terms() {
            total += term.value;
            words += &match term.source {
                // The only scores that adjust a result are defences, which count against it.
                Source::Score(..) => format!(" − {}", term.label_first()),
                Source::Modifier => {
                    let label = term.label.words();
                    format!(" {} {} {label}", sign(term.value), term.value.abs())
                }
                Source::Floor => format!(", raised to {total},"),
            };
        }
        match self.terms().last() {
            Some(last) if last.source != Source::Floor => {
                format!("{words} = {total}").replace('-', "−")
            }
            _ => words.trim_end_matches(',').to_owned(),
        }
    }

    /// Rolls this many dice and counts the successes. An event must follow, to explain the roll.
    #[inline(always)]
    pub fn roll(&self, by: impl Into<Roller>, kind: RollKind, table: &mut Table) -> i32 {
        roll(by.into(), kind, self.total().max(0).unsigned_abs(), table)
    }
}

#[inline(never)]
fn roll(by: Roller, kind: RollKind, dice: u32, table: &mut Table) -> i32 {
    table.roll_and(by, kind, dice, SIDES, successes)
}

pub fn successes(faces: &[u32]) -> i32 {
    faces
        .iter()
        .map(|&face| i32::from(face >= SUCCESS_FROM))
        .sum()
}

/// Rolls plain dice, of which one must succeed.
pub fn any_success(by: impl Into<Roller>, kind: RollKind, dice: u8, table: &mut Table) -> bool {
    roll(by.into(), kind, dice.into(), table) > 0
}

/// Rolls two pools against each other. The challenger needs more successes.
pub fn contest(
    contest: Contest,
    (challenger, pool): (Roller, Sum),
    (opponent, opposing_pool): (Roller, Sum),
    table: &mut Table,
) -> bool {
    let kind = if contest == Contest::Run {
        RollKind::Escape
    } else {
        RollKind::Reaction
    };
    let challenge = pool.roll(challenger, kind, table);
    table.tell(|| Event::Pool(pool, challenge, Purpose::Challenge(contest)));
    let successes = opposing_pool.roll(opponent, kind, table);
    let won = challenge > successes;
    table.tell(|| {
        Event::Pool(
            opposing_pool,
            successes,
            Purpose::Opposition {
                contest,
                challenge,
                won,
            },
        )
    });
    won
}

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
pub enum Contest {
    Evade,
    Clash,
    Run,
}

pub fn sign(value: i32) -> char {
    if value < 0 { '−' } else { '+' }
}

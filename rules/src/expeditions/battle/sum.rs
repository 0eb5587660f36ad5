//! Numbers that remember how they were added up, so that the log can show the working of the very
//! figure that the rules used.

use smallvec::SmallVec;

use super::{Event, Roll, Table};
use crate::battle::{RollKind, Roller};

pub const SIDES: u32 = 6;
pub const SUCCESS_FROM: u32 = 4;

#[derive(Debug, Clone, Default)]
pub struct Sum {
    terms: SmallVec<[Term; 6]>,
}

#[derive(Debug, Clone, Copy)]
pub struct Term {
    pub label: &'static str,
    pub value: i32,
    /// For a Pokémon's or trainer's score, what its sheet says.
    pub on_sheet: Option<u8>,
}

impl Term {
    pub fn score(label: &'static str, value: u8) -> Self {
        Self {
            label,
            value: value.into(),
            on_sheet: Some(value),
        }
    }

    /// "Dex 3", or "Dex 1 (3 − 2)" where it has changed.
    fn label_first(self) -> String {
        let Self {
            label,
            value,
            on_sheet,
        } = self;
        let (value, base) = (value.abs(), on_sheet.map_or(value.abs(), i32::from));
        match value - base {
            0 => format!("{label} {value}").trim_start().to_owned(),
            change => format!("{label} {value} ({base} {} {})", sign(change), change.abs()),
        }
    }
}

impl Sum {
    pub fn push(&mut self, term: Term) {
        self.terms.push(term);
    }

    pub fn subtract(&mut self, score: Term) {
        self.push(Term {
            value: -score.value,
            ..score
        });
    }

    /// Adds a bonus or a penalty, which is not shown if it is 0.
    pub fn add(&mut self, label: &'static str, value: impl Into<i32>) {
        let value = value.into();
        if value != 0 {
            self.push(Term {
                label,
                value,
                on_sheet: None,
            });
        }
    }

    pub fn add_if(&mut self, applies: bool, label: &'static str, value: i32) {
        self.add(label, if applies { value } else { 0 });
    }

    /// Adds what it takes to reach `least`.
    pub fn raise_to(&mut self, least: i32, label: &'static str) {
        self.add(label, (least - self.total()).max(0));
    }

    pub fn total(&self) -> i32 {
        self.terms.iter().map(|term| term.value).sum()
    }

    /// As a pool is written: "Special 3 + 2 + STAB 1".
    pub fn pool_words(&self) -> String {
        let terms = self
            .terms
            .iter()
            .map(|term| format!("{} {}", sign(term.value), term.label_first()));
        itertools::join(terms, " ")
            .trim_start_matches("+ ")
            .to_owned()
    }

    /// What follows `base` in its working: " − SDEF 1 + 1 super effective = 2".
    pub fn applied_to(&self, base: i32) -> String {
        if self.terms.is_empty() {
            return String::new();
        }
        let words = |term: &Term| match term.on_sheet {
            // The only scores that adjust a result are defences, which count against it.
            Some(_) => format!(" − {}", term.label_first()),
            None => format!(" {} {} {}", sign(term.value), term.value.abs(), term.label),
        };
        let total = (base + self.total()).to_string().replace('-', "−");
        format!(
            "{} = {total}",
            self.terms.iter().map(words).collect::<String>()
        )
    }

    /// Rolls this many dice and counts the successes. An event must follow, to explain the roll.
    pub fn roll(&self, by: impl Into<Roller>, kind: RollKind, table: &mut Table) -> i32 {
        successes(&table.roll(by, kind, self.total().max(0).unsigned_abs(), SIDES))
    }
}

pub fn successes(faces: &[u32]) -> i32 {
    faces
        .iter()
        .map(|&face| i32::from(face >= SUCCESS_FROM))
        .sum()
}

/// Rolls plain dice, of which one must succeed.
pub fn any_success(by: impl Into<Roller>, kind: RollKind, dice: u8, table: &mut Table) -> bool {
    successes(&table.roll(by, kind, dice.into(), SIDES)) > 0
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
    table.tell(|| {
        Event::Roll(Roll::Challenged {
            contest,
            pool,
            successes: challenge,
        })
    });
    let successes = opposing_pool.roll(opponent, kind, table);
    let won = challenge > successes;
    table.tell(|| {
        Event::Roll(Roll::Opposed {
            contest,
            pool: opposing_pool,
            successes,
            challenge,
            won,
        })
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

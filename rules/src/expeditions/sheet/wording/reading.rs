//! Reads a whole text: its sentences one by one, and what each changes about those before it.

use std::mem::discriminant;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::sentence::{self, Meaning, Remark};
use super::tokens::{Token, tokens};
use super::{RULING, idioms};
use crate::effects::{Action, Chance, Condition, Effect, Measure, Target, Who};

const MAX_EFFECTS: usize = 12;
const MAX_RULING_CHARS: usize = 800;
/// More than the other two limits can add up to, so that long text is refused unread.
const MAX_TEXT_BYTES: usize = 8_000;
/// The most dice that a [`Measure`] of wounds comes to.
const MOST_FOR_WOUNDS: i8 = 5;

/// Brackets that only give examples.
#[expect(clippy::expect_used, reason = "the pattern is fixed, and tests use it")]
static EXAMPLES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\((?:(?:i\.?e|e\.?g)\b[^()]*|[^()]*\betc\.?)\)").expect("the pattern is valid")
});

#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub effects: Vec<Effect>,
    pub remarks: Vec<Remark>,
    /// The sentences that were not understood, as they were written.
    pub unread: Option<String>,
}

/// Whose text it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Anyones,
    /// Its [`idioms`] count too. They fit that data's sentences, and would misread other people's.
    Pokerole,
}

/// Reads the effects of a move that is aimed at `target`.
pub(crate) fn read(text: &str, target: Target, dialect: Dialect) -> Result<Reading, String> {
    let too_long = || {
        format!(
            "a move can have at most {MAX_EFFECTS} effects, and {MAX_RULING_CHARS} characters of other text."
        )
    };
    if text.len() > MAX_TEXT_BYTES {
        return Err(too_long());
    }
    let (text, set_aside) = text.split_once(RULING).unwrap_or((text, ""));
    let understand = |text: &str| {
        let text = EXAMPLES.replace_all(text, "");
        let is_empty = !text.contains(char::is_alphanumeric);
        (is_empty.then(Meaning::default))
            .or_else(|| sentence::read(&text, target))
            .or_else(|| (dialect == Dialect::Pokerole).then(|| idioms::read(&text, target))?)
    };
    let is_loose = |text| sentence::is_loose_condition(text) && understand(text).is_none();
    let mut reading = Reading::default();
    let (mut unread, mut durations) = (Vec::new(), Vec::new());
    for run in sentences(text)
        .collect_vec()
        .chunk_by(|one, _| is_loose(one))
    {
        let text = run.join(" ");
        match understand(&text) {
            Some(meaning) if meaning.effects.iter().any(is_duration) => {
                durations.push(text);
                reading.take(meaning);
            }
            Some(meaning) if reading.can_take(&meaning) => reading.take(meaning),
            _ => unread.push(text),
        }
    }
    if !reading.settle_duration() {
        unread.append(&mut durations);
    }
    reading.settle_charge(target);
    if dialect == Dialect::Pokerole {
        reading.drop_labels();
    }
    let unread = (unread.iter().map(String::as_str).chain([set_aside]))
        .flat_map(str::split_whitespace)
        .join(" ");
    if reading.effects.len() > MAX_EFFECTS || unread.chars().count() > MAX_RULING_CHARS {
        return Err(too_long());
    }
    reading.unread = Some(unread).filter(|unread| !unread.is_empty());
    Ok(reading)
}

fn is_duration(effect: &Effect) -> bool {
    matches!(effect.action, Action::Lasts(_))
}

impl Reading {
    /// A limit needs something before it to limit.
    fn can_take(&self, meaning: &Meaning) -> bool {
        use Measure::{UserHealth, UserWounds};
        (meaning.most_dice).is_none_or(|most| match self.effects.last().map(|it| it.action) {
            Some(Action::PowerFrom(UserWounds | UserHealth)) => most == MOST_FOR_WOUNDS,
            last => matches!(last, Some(Action::DicePer(..))),
        })
    }

    fn take(&mut self, meaning: Meaning) {
        if let (Some(most), Some(Action::DicePer(_, limit))) = (
            meaning.most_dice,
            self.effects.last_mut().map(|last| &mut last.action),
        ) {
            *limit = most * limit.signum();
        }
        for effect in meaning.effects {
            if meaning.replaces {
                self.make_way_for(&effect);
            }
            self.effects.push(effect);
        }
        self.remarks.extend(meaning.remarks);
    }

    /// What came before of the same kind now counts only where `later` does not.
    fn make_way_for(&mut self, later: &Effect) {
        self.effects.retain_mut(|earlier| {
            if discriminant(&earlier.action) != discriminant(&later.action)
                || earlier.when.is_some()
            {
                return true;
            }
            earlier.unless = match (earlier.unless, later.when) {
                (Some(Condition::Weather(some)), Some(Condition::Weather(more))) => {
                    Some(Condition::Weather(some | more))
                }
                (_, when) => when,
            };
            later.when.is_some()
        });
    }

    /// Leaves one duration at most, at the end. False if nothing can last as long as the text says.
    fn settle_duration(&mut self) -> bool {
        let (durations, rest): (Vec<_>, Vec<_>) = self.effects.drain(..).partition(is_duration);
        self.effects = rest;
        let can_last = self.effects.iter().any(|effect| effect.action.can_last());
        match durations.into_iter().all_equal_value() {
            Ok(duration) if can_last && !duration.is_conditional() => {
                self.effects.push(duration);
                true
            }
            // Whatever else a move does stays anyway.
            Ok(duration) => duration == Action::Lasts(None).into(),
            Err(clash) => clash.is_none(),
        }
    }

    /// A raise that is written before an attack's Charge comes as it charges.
    fn settle_charge(&mut self, target: Target) {
        let charge = (self.effects.iter()).position(|it| matches!(it.action, Action::Charge(_)));
        let before = charge.filter(|_| target.aims_at_foes()).unwrap_or(0);
        for effect in &mut self.effects[..before] {
            if let (Action::ChangeStats(_, 1..), Who::User, Chance::Certain) =
                (effect.action, effect.who, effect.chance)
            {
                effect.who = Who::Readying;
            }
        }
    }

    /// Pokérole calls a move a switcher whoever leaves, and a shield whatever it guards against.
    fn drop_labels(&mut self) {
        let has = |test: fn(Action) -> bool| self.effects.iter().any(|it| test(it.action));
        let forces = has(|action| action == Action::ForceSwitch);
        let guards = has(|action| action.is_guard() && action.can_last());
        self.effects.retain(|effect| match effect.action {
            Action::SwitchOut => !forces,
            Action::Shield(_) => !guards,
            _ => true,
        });
        self.effects.dedup_by(|later, earlier| {
            later == earlier && matches!(later.action, Action::SwitchOut | Action::Shield(_))
        });
    }
}

/// Splits at each new line, and after each mark that ends a sentence.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = (text.match_indices(['.', '!', ';', '\n']))
        .filter(|&(at, mark)| mark != "." || !runs_on(&text[..at], &text[at + 1..]))
        .map(|(at, _)| at + 1);
    let pieces = ends
        .chain([text.len()])
        .map(move |end| &text[std::mem::replace(&mut start, end)..end]);
    pieces
        .map(str::trim)
        .filter(|piece| piece.contains(char::is_alphanumeric))
}

/// Whether a full stop ends an abbreviation, stands in brackets, or is a comma in a list of stats.
fn runs_on(before: &str, after: &str) -> bool {
    let last = (before.rsplit(|c: char| !c.is_alphabetic() && !"'’".contains(c))).next();
    let next = after.split(|c: char| !c.is_alphabetic()).nth(1);
    let is = |word: Option<&str>, any: &[&str]| {
        word.is_some_and(|word| any.iter().any(|it| word.eq_ignore_ascii_case(it)))
    };
    let is_stat = |word: Option<&str>| matches!(tokens(word.unwrap_or(""))[..], [Token::Stats(_)]);
    let is_bracketed = before.rfind('(') > before.rfind(')')
        && after
            .find(['(', ')'])
            .is_some_and(|at| after[at..].starts_with(')'));
    let is_signed = || {
        after
            .split_whitespace()
            .nth(1)
            .is_some_and(|it| it.starts_with(['+', '-']))
    };
    is(last, &["sp", "s", "e", "g", "ie", "kg", "kgs"])
        || after.starts_with(|c: char| !c.is_whitespace())
        || is_bracketed
        || (is_stat(last) && (is_stat(next) || is(next, &["sp"])) && !is_signed())
}

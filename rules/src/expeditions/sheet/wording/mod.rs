//! The English under Special Effects, to typed effects and back.
//!
//! `phrases` has our own words for each action and condition. Reading boils a sentence down to
//! `tokens` and looks them up in a `phrasebook` made from those same words and from other people's,
//! so whatever is written can be read. A sentence that is not understood in full is kept whole, for
//! a ruling: a guess would be worse.

mod phrasebook;
mod phrases;
mod sentence;
mod tokens;

use itertools::Itertools;

pub(crate) use phrases::stat as stat_name;
pub(crate) use sentence::Remark;

use crate::effects::{Chance, Effect, Target};

const MAX_EFFECTS: usize = 12;
const MAX_RULING_CHARS: usize = 800;
/// More than the other two limits can add up to, so that long text is refused unread.
const MAX_TEXT_BYTES: usize = 8_000;
const NOTHING: &str = "None";
const RULING: &str = "Needs a ruling:";

#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub effects: Vec<Effect>,
    pub remarks: Vec<Remark>,
    /// The sentences that were not understood, as they were written.
    pub unread: Option<String>,
}

/// Reads the effects of a move that is aimed at `target`.
pub(crate) fn read(text: &str, target: Target) -> Result<Reading, String> {
    let too_long = || {
        format!(
            "a move can have at most {MAX_EFFECTS} effects, and {MAX_RULING_CHARS} characters of other text."
        )
    };
    if text.len() > MAX_TEXT_BYTES {
        return Err(too_long());
    }
    let (text, set_aside) = text.split_once(RULING).unwrap_or((text, ""));
    let mut reading = Reading::default();
    let mut unread = Vec::new();
    let mut after_loose_condition = false;
    for text in sentences(text) {
        match sentence::read(text, target).filter(|_| !after_loose_condition) {
            Some(meaning) => {
                reading.effects.extend(meaning.effects);
                reading.remarks.extend(meaning.remarks);
            }
            None => {
                unread.push(text);
                after_loose_condition = sentence::is_loose_condition(text);
            }
        }
    }
    let unread = unread
        .into_iter()
        .chain([set_aside])
        .flat_map(str::split_whitespace)
        .join(" ");
    if reading.effects.len() > MAX_EFFECTS || unread.chars().count() > MAX_RULING_CHARS {
        return Err(too_long());
    }
    reading.unread = Some(unread).filter(|unread| !unread.is_empty());
    Ok(reading)
}

pub(crate) fn write(effects: &[Effect], ruling: Option<&str>) -> String {
    let ruling = ruling.map(|text| format!("{RULING} {text}"));
    match effects.iter().map(write_effect).chain(ruling).join(" ") {
        text if text.is_empty() => NOTHING.to_owned(),
        text => text,
    }
}

fn write_effect(effect: &Effect) -> String {
    let mut text = match effect.chance {
        Chance::Certain => String::new(),
        Chance::Dice(dice) => format!("roll {dice} chance dice to "),
        Chance::Percent(percent) => format!("{percent}% chance to "),
    };
    text += &phrases::action(effect.action, effect.who, effect.chance != Chance::Certain);
    for (word, condition) in [(" if ", effect.when), (" unless ", effect.unless)] {
        if let Some(condition) = condition {
            text += word;
            text += &phrases::condition(condition);
        }
    }
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}

/// Splits after each full stop that does not end an abbreviation, and at each new line.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = text
        .match_indices(['.', '!', ';', '\n'])
        .filter_map(|(at, mark)| {
            let (before, after) = (&text[..at], &text[at + 1..]);
            let word = before
                .rsplit(|c: char| !c.is_alphabetic())
                .next()
                .unwrap_or_default();
            let abbreviated = ["sp", "s", "e", "g", "ie"]
                .iter()
                .any(|short| word.eq_ignore_ascii_case(short));
            let runs_on = abbreviated || after.starts_with(|c: char| !c.is_whitespace());
            (mark != "." || !runs_on).then_some(at + 1)
        });
    let pieces = ends
        .chain([text.len()])
        .map(move |end| &text[std::mem::replace(&mut start, end)..end]);
    pieces
        .map(str::trim)
        .filter(|piece| piece.contains(char::is_alphanumeric))
}

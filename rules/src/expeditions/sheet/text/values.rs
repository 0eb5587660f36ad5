//! Reads the value of each field. A problem is worded to follow "Line 7, Strength: ".

use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::Label;
use crate::effects::Target;
use crate::expeditions::sheet::{Rank, Rating, Sheet};
use crate::names;
use crate::types::{Type, Typing};

/// The first of each is the one that we write.
/// Sheets mark a dot that was bought with points as `⦿`.
pub const FILLED: &[char] = &['⬤', '●', '⚫', '•', '◉', '⦿', '■', '⬛', '★', '◆'];
pub const HOLLOW: &[char] = &['⭘', '○', '⚪', '◯', '◦', '□', '⬜', '☆', '◇', '〇'];
pub const CROSSED: &[char] = &['⮿', '⊗', '⨂', 'ⓧ', '✕', '✖', '✗', '✘', '×', '❌', 'x', 'X'];
/// It marks a value that follows its formula, and so a house rule.
pub const DERIVED: &str = "(auto)";
const EMOJI_STYLE: char = '\u{FE0F}';
pub const MAX_FIGURE: u8 = 99;
const MAX_ADDRESS_BYTES: usize = 500;

pub fn is_dot(c: char) -> bool {
    c == EMOJI_STYLE
        || [FILLED, HOLLOW, CROSSED]
            .iter()
            .any(|dots| dots.contains(&c))
}

/// A row of dots takes in any other symbol, so that one is refused and not left uncounted.
pub fn is_in_row(c: char) -> bool {
    is_dot(c) || !(c.is_ascii() || c.is_alphanumeric())
}

pub fn is_score(word: &str) -> bool {
    (word.contains(is_dot) && word.chars().all(is_in_row))
        || word
            .chars()
            .all(|c| c.is_ascii_digit() || "/()".contains(c))
}

fn is_blank(value: &str) -> bool {
    ["", "none", "na", "unknown"].contains(&names::key(value).as_str())
}

fn expected(what: impl Display, value: &str) -> String {
    match value.chars().take(40).collect::<String>() {
        found if found.is_empty() => format!("expected {what}, but it is empty."),
        found => format!("expected {what}, but found \"{found}\"."),
    }
}

pub fn whole_number<T: TryFrom<i32>>(value: &str, range: RangeInclusive<i32>) -> Result<T, String> {
    let number = value.replace(['−', '–'], "-").replace(' ', "").parse().ok();
    let number = number
        .filter(|number| range.contains(number))
        .and_then(|number| T::try_from(number).ok());
    number.ok_or_else(|| {
        expected(
            format_args!("a number from {} to {}", range.start(), range.end()),
            value,
        )
    })
}

pub fn one_of<T: IntoEnumIterator + Display + std::str::FromStr>(value: &str) -> Result<T, String> {
    names::key(value)
        .parse()
        .map_err(|_| expected(format_args!("one of {}", T::iter().join(", ")), value))
}

pub fn target(value: &str) -> Result<Target, String> {
    Ok(match names::key(value).as_str() {
        "foe" | "singlefoe" | "1foe" | "oneenemy" | "enemy" | "opponent" | "oneopponent" => {
            Target::Foe
        }
        "foes" | "allenemies" | "allopponents" => Target::AllFoes,
        "area" | "all" | "everyone" | "battlefieldandarea" => Target::AllOthers,
        "any" | "onetarget" | "friendorfoe" | "allyorfoe" => Target::Any,
        "self" => Target::User,
        "ally" | "onefriend" => Target::Ally,
        "selforally" => Target::UserOrAlly,
        "allies" | "allallies" | "selfandallies" => Target::UserAndAllies,
        "field" => Target::Field,
        key => Target::iter()
            .find(|target| names::key(&target.to_string()) == key)
            .ok_or_else(|| expected(format_args!("one of {}", Target::iter().join(", ")), value))?,
    })
}

pub fn image(value: &str) -> Result<Option<String>, String> {
    if is_blank(value) {
        return Ok(None);
    }
    let is_web = value.starts_with("https://") || value.starts_with("http://");
    if !is_web
        || value.len() > MAX_ADDRESS_BYTES
        || value.contains(|c: char| c.is_whitespace() || "[]|`".contains(c))
    {
        let what = format_args!(
            "a web address of at most {MAX_ADDRESS_BYTES} characters, with no spaces or brackets"
        );
        return Err(expected(what, value));
    }
    Ok(Some(value.to_owned()))
}

/// A score, and its cap if the value shows one: `⬤⬤⭘⭘⮿`, `2`, `2/4` or `⬤⬤⭘⭘ 2/4`.
pub fn score(value: &str, range: RangeInclusive<u8>) -> Result<(u8, Option<u8>), String> {
    let count = |dots: &[char]| value.chars().filter(|c| dots.contains(c)).count();
    let shows_cap = count(HOLLOW) + count(CROSSED) > 0;
    let dots = (
        count(FILLED),
        shows_cap.then_some(count(FILLED) + count(HOLLOW)),
    );
    let numbers = (value.split(|c| is_dot(c) || " /()".contains(c)))
        .filter(|part| !part.is_empty())
        .map(str::parse);
    let figures = match numbers.collect::<Result<Vec<usize>, _>>().as_deref() {
        Ok([]) => value.contains(is_dot).then_some(dots),
        Ok(&[score, ..]) if value.contains(is_dot) && score != dots.0 => {
            return Err(format!("the dots say {}, and the number {score}.", dots.0));
        }
        Ok(&[score]) => Some((score, dots.1)),
        Ok(&[score, cap]) if score <= cap => Some((score, Some(cap))),
        _ => None,
    };
    let checked = figures.and_then(|(score, cap)| {
        let score = u8::try_from(score)
            .ok()
            .filter(|score| range.contains(score))?;
        Some((score, cap.map(|cap| cap.min(Rating::MAX.into()) as u8)))
    });
    let what = format_args!(
        "dots such as ●●○○, or a number from {} to {}",
        range.start(),
        range.end()
    );
    checked.ok_or_else(|| expected(what, value))
}

/// A figure that the sheet states, or `None` where it leaves it to the formula. Of "3/5" it is the 5.
fn written(value: &str, least: i32) -> Result<Option<u8>, String> {
    let figure = value
        .trim_end_matches(DERIVED)
        .rsplit('/')
        .next()
        .unwrap_or_default();
    if is_blank(figure) || names::key(figure) == names::key(DERIVED) {
        return Ok(None);
    }
    whole_number(figure, least..=MAX_FIGURE.into()).map(Some)
}

/// Writes one field of the part above the moves.
pub fn assign(sheet: &mut Sheet, label: Label, value: &str) -> Result<(), String> {
    match label {
        Label::PrimaryType | Label::Type => {
            let (first, second) = value
                .split_once('/')
                .map_or((value, None), |(a, b)| (a, Some(b)));
            let second = second.map(one_of::<Type>).transpose()?.or(sheet.typing.1);
            sheet.typing = Typing(one_of(first)?, second);
        }
        Label::SecondaryType if is_blank(value) => sheet.typing.1 = None,
        Label::SecondaryType => sheet.typing.1 = Some(one_of(value)?),
        Label::Hp => sheet.written.hp = written(value, 1)?,
        Label::Defense => sheet.written.defense = written(value, 0)?,
        Label::SpecialDefense => sheet.written.special_defense = written(value, 0)?,
        Label::Rating(Rating::Will) => sheet.written.will = written(value, 0)?,
        Label::Rating(Rating::Confidence) => sheet.written.confidence = written(value, 0)?,
        Label::Rank => sheet.rank = one_of::<Rank>(value)?,
        Label::Nature if is_blank(value) => sheet.nature = None,
        // Pokérole prints the Confidence after the nature: "Impish (7)".
        Label::Nature => sheet.nature = Some(one_of(value.split('(').next().unwrap_or(value))?),
        Label::Image => sheet.image = image(value)?,
        Label::Rating(rating) => match sheet.caps.get_mut(rating as usize) {
            Some(cap) => {
                let (dots, shown) = score(value, 1..=Rating::MAX)?;
                sheet.scores[rating] = dots;
                *cap = shown.unwrap_or(dots.max(*cap));
            }
            None => sheet.scores[rating] = score(value, 0..=Rating::DOTS)?.0,
        },
        _ => return Err("that belongs to a move.".to_owned()),
    }
    if sheet.typing.1 == Some(sheet.typing.0) {
        sheet.typing.1 = None;
    }
    Ok(())
}

//! A list of things as a player types it: `Scyther, 2 Potion, 300 money`.

use std::sync::LazyLock;

use regex::Regex;
use thiserror::Error;

use super::Currency;
use crate::names::MAX_NAME_CHARS;

const MAX_PARTS: usize = 20;
const NUMBER: &str = r"[-+−]?\.?[0-9][0-9./]*";

/// A count and then a name, a name and then `x` and a count, or a number alone.
static COUNTED: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        format!(r"^(?<count>{NUMBER})(?:\s*[x×]\s+|\s*×|\s+)(?<name>.+)$"),
        format!(r"^(?<name>.+?)(?:\s+x|\s*×)\s*(?<count>{NUMBER})$"),
        format!(r"^(?<count>{NUMBER})(?<name>)$"),
    ]
    .map(|pattern| Regex::new(&pattern).expect("the pattern is valid"))
});

/// One part of a list.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// So much money.
    Money(u32),
    /// So many of what has this name.
    Counted(u32, String),
    /// A name alone: a Pokémon, or one of an item.
    Named(String),
}

/// Why a text is not a list. Its message is for the player.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ListError {
    /// With the count as it was typed.
    #[error("\"{0}\" is no count. A count is a whole number from 1 to 999999999.")]
    Count(String),
    /// With the number.
    #[error(
        "\"{0}\" of what? Write it as \"{0} money\" or \"{0} Potion\", and thousands with no comma."
    )]
    Bare(u32),
    /// It has too many parts.
    #[error("A list has at most {MAX_PARTS} parts.")]
    TooLong,
}

/// The parts between its commas. A blank list has none.
pub fn read_list(text: &str, currency: &Currency) -> Result<Vec<Part>, ListError> {
    let parts = text.split([',', ';']).map(str::trim);
    let parts = parts.filter(|part| !part.is_empty());
    if parts.clone().count() > MAX_PARTS {
        return Err(ListError::TooLong);
    }
    parts.map(|part| read_part(part, currency)).collect()
}

fn read_part(part: &str, currency: &Currency) -> Result<Part, ListError> {
    let [.., bare] = &*COUNTED;
    if let Some(amount) = currency.strip(part).filter(|rest| bare.is_match(rest)) {
        return read_count(amount).map(Part::Money);
    }
    let Some(found) = COUNTED.iter().find_map(|form| form.captures(part)) else {
        return Ok(Part::Named(part.to_owned()));
    };
    let count = read_count(&found["count"])?;
    match &found["name"] {
        "" => Err(ListError::Bare(count)),
        name if currency.is_called(name) => Ok(Part::Money(count)),
        name => Ok(Part::Counted(count, name.to_owned())),
    }
}

fn read_count(typed: &str) -> Result<u32, ListError> {
    let is_in_range = |count: &u32| (1..=super::Asset::Money.limit()).contains(count);
    let count = typed.parse().ok().filter(is_in_range);
    count.ok_or_else(|| ListError::Count(typed.chars().take(MAX_NAME_CHARS).collect()))
}

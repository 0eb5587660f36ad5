//! The video games' natures, and how an `EVs:` line can give one.

use itertools::Itertools;

use crate::names;

/// By the stat that it raises, then the one that it lowers, in the order of [`STATS`].
pub(crate) const NATURES: [[&str; 5]; 5] = [
    ["Hardy", "Lonely", "Brave", "Adamant", "Naughty"],
    ["Bold", "Docile", "Relaxed", "Impish", "Lax"],
    ["Timid", "Hasty", "Serious", "Jolly", "Naive"],
    ["Modest", "Mild", "Quiet", "Bashful", "Rash"],
    ["Calm", "Gentle", "Sassy", "Careful", "Quirky"],
];
const STATS: [&str; 5] = ["atk", "def", "spe", "spa", "spd"];

/// `252+ Atk / - SpA (Adamant)` as `252 Atk` and Adamant, which its signs alone would give too.
pub(super) fn split_from_evs(line: &str) -> Option<(String, &'static str)> {
    let (spread, bracketed) = line.split_once('(').unwrap_or((line, ""));
    let marked = |sign: char| {
        let part = spread.split('/').find(|part| part.contains(sign))?;
        (STATS.iter()).position(|stat| names::key(part).ends_with(stat))
    };
    let named = (NATURES.into_iter().flatten()).find(|name| names::same(name, bracketed));
    let nature = named.or_else(|| Some(NATURES[marked('+')?][marked('-')?]))?;
    let figures = (spread.split('/'))
        .filter(|part| part.contains(|c: char| c.is_ascii_digit()))
        .map(|part| part.trim().replace(['+', '-'], ""));
    Some(({ figures }.join(" / "), nature))
}

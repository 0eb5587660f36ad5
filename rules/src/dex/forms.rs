//! The other ways in which people name a form: `alolan vulpix`, `Charizard (Mega X Form)`.

use itertools::Itertools;

use crate::names;

/// No form's name has more words than this, so longer text is not worth rearranging.
const MAX_WORDS: usize = 8;

/// The keys that the dex might have for a form that was typed with its words in another order.
/// The last keeps its final word apart, as an alias with a short end does: `rotom-w`.
pub fn keys(typed: &str) -> Vec<String> {
    let words: Vec<String> = typed
        .split(|c: char| c.is_whitespace() || "()[]-,_".contains(c))
        .map(names::key)
        .filter_map(dex_word)
        .take(MAX_WORDS + 1)
        .collect();
    if words.len() > MAX_WORDS {
        return Vec::new();
    }
    // Up to three leading words belong after the species' name, which has one or two.
    let moved = |(leading, name): (usize, usize)| {
        let (form, rest) = words.split_at_checked(leading)?;
        let (species, tail) = rest.split_at_checked(name)?;
        Some([species, form, tail].concat().concat())
    };
    let apart = (words.split_last()).map(|(end, start)| format!("{}-{end}", start.concat()));
    let orders = (0..=3).cartesian_product(1..=2).filter_map(moved);
    orders.chain(apart).collect()
}

fn dex_word(word: String) -> Option<String> {
    let known = match word.as_str() {
        "" | "form" | "forme" | "mode" | "style" | "cloak" | "breed" | "size" | "rider"
        | "trim" | "pattern" | "plumage" => {
            return None;
        }
        "alolan" => "alola",
        "galarian" => "galar",
        "hisuian" => "hisui",
        "paldean" => "paldea",
        "gigantamax" => "gmax",
        "female" => "f",
        "male" => "m",
        _ => return Some(word),
    };
    Some(known.to_owned())
}

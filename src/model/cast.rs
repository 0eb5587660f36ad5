//! Stored text names a trainer by a token, which becomes their name only when it is shown.
//!
//! Forgetting a player therefore changes one row, and every roll and replay stays as it was.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tallgrass_rules::names;

use super::{NamesTrainers, TrainerKey};

/// A private-use character, which [`disarmed`] takes out of whatever people write.
const MARK: char = '\u{E000}';
/// It means nothing, and a name that holds it is refused as one with the mark would be.
const DUD: &str = "\u{E001}";

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!("{MARK}([0-9]{{1,18}}){MARK}")).expect("the pattern is valid")
});

/// What to call each trainer.
pub(crate) type Names = HashMap<TrainerKey, String>;

/// What stands for the trainer's name in stored text.
pub fn token(trainer: TrainerKey) -> String {
    format!("{MARK}{trainer}{MARK}")
}

/// A person's line of text, unable to pass for a token, steer a terminal or reorder its neighbours.
pub fn sanitized(text: &str) -> String {
    names::printable(text)
}

/// Input from outside, with no text anywhere in it that could pass for a token.
pub(crate) fn disarmed<T: Serialize + DeserializeOwned>(input: T) -> serde_json::Result<T> {
    let json = serde_json::to_string(&input)?;
    if json.contains(MARK) {
        serde_json::from_str(&json.replace(MARK, DUD))
    } else {
        Ok(input)
    }
}

/// Everyone who is named in the text.
pub fn named_in(text: &str) -> impl Iterator<Item = TrainerKey> {
    TOKEN
        .captures_iter(text)
        .filter_map(|token| token[1].parse().ok())
}

/// Everyone who is named anywhere in `value`, once.
pub(crate) fn everyone_in(value: &mut impl NamesTrainers) -> Vec<TrainerKey> {
    let mut named = Vec::new();
    value.each_text(&mut |text| named.extend(named_in(text)));
    named.sort();
    named.dedup();
    named
}

/// Puts names in the place of the tokens.
pub(crate) fn reveal(value: &mut impl NamesTrainers, names: &Names) {
    value.each_text(&mut |text| {
        if text.contains(MARK) {
            *text = (TOKEN.replace_all(text, |token: &Captures| name(token, names))).into_owned();
        }
    });
}

fn name<'n>(token: &Captures, names: &'n Names) -> &'n str {
    let name = token[1].parse().ok().and_then(|key| names.get(&key));
    name.map_or("Someone", String::as_str)
}

/// Puts names in the place of the tokens in a JSON text.
pub fn reveal_in_json(json: &str, names: &HashMap<TrainerKey, String>) -> String {
    let name = |token: &Captures| {
        let quoted = serde_json::Value::from(name(token, names)).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    };
    TOKEN.replace_all(json, name).into_owned()
}

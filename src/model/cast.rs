//! Stored text names a trainer by a token, which becomes their name only when it is shown.
//!
//! Forgetting a player therefore changes one row, and every roll and replay stays as it was.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::TrainerKey;

/// A private-use character, which no name or narration may contain.
const MARK: char = '\u{E000}';

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!("{MARK}([0-9]{{1,18}}){MARK}")).expect("the pattern is valid")
});

pub fn token(trainer: TrainerKey) -> String {
    format!("{MARK}{trainer}{MARK}")
}

/// A person's text, made unable to pass for a token or to steer a terminal.
pub fn sanitized(text: &str) -> String {
    let printable = |c: char| if c == MARK || c.is_control() { ' ' } else { c };
    text.chars()
        .map(printable)
        .collect::<String>()
        .trim()
        .to_owned()
}

/// Everyone who is named in the text.
pub fn named_in(text: &str) -> impl Iterator<Item = TrainerKey> {
    TOKEN
        .captures_iter(text)
        .filter_map(|token| token[1].parse().ok())
}

/// Puts names in the place of the tokens in a JSON text.
pub fn reveal_in_json(json: &str, names: &HashMap<TrainerKey, String>) -> String {
    let name = |token: &Captures| {
        let name = token[1].parse().ok().and_then(|key| names.get(&key));
        let quoted = serde_json::Value::from(name.map_or("Someone", String::as_str)).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    };
    TOKEN.replace_all(json, name).into_owned()
}

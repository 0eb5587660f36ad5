//! Finding things by the names that people type, and checking the names that they give.

use itertools::Itertools;
use thiserror::Error;

/// The longest name that a person may give to anything, in characters.
pub const MAX_NAME_CHARS: usize = 40;
/// Longer text cannot be a name, so it is not worth comparing or echoing.
const MAX_QUERY_CHARS: usize = 100;
const MAX_SUGGESTIONS: usize = 3;
const NEAR_MISS: f64 = 0.6;

#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("There is no {what} called \"{name}\".{}", did_you_mean(.suggestions))]
pub struct NotFound {
    pub what: &'static str,
    pub name: String,
    pub suggestions: Vec<String>,
}

fn did_you_mean(suggestions: &[String]) -> String {
    match suggestions {
        [] => String::new(),
        [only] => format!(" Did you mean {only}?"),
        [others @ .., last] => format!(" Did you mean {} or {last}?", others.join(", ")),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum BadName {
    #[error("A name cannot be empty.")]
    Empty,
    #[error("A name can have at most {MAX_NAME_CHARS} characters, and this one has {0}.")]
    TooLong(usize),
    #[error("A name must be one line of printable characters.")]
    Unprintable,
}

/// Trims a name that a person gave, and refuses one that could not be shown.
pub fn check(name: &str) -> Result<&str, BadName> {
    let name = name.trim();
    let private_use = '\u{E000}'..='\u{F8FF}';
    match name.chars().count() {
        0 => Err(BadName::Empty),
        length if length > MAX_NAME_CHARS => Err(BadName::TooLong(length)),
        _ if name.contains(|c: char| c.is_control() || private_use.contains(&c)) => {
            Err(BadName::Unprintable)
        }
        _ => Ok(name),
    }
}

/// What is left of a name without case, accents, spaces and punctuation.
pub fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for c in name.chars() {
        let plain = match c {
            '♀' => "f",
            '♂' => "m",
            _ => deunicode::deunicode_char(c).unwrap_or_default(),
        };
        let letters = plain.chars().filter(char::is_ascii_alphanumeric);
        key.extend(letters.map(|c| c.to_ascii_lowercase()));
    }
    key
}

/// The candidate with that very name, else with the same [`key`], else the only one that starts so.
pub fn find<T: Clone, N: AsRef<str>>(
    what: &'static str,
    typed: &str,
    candidates: impl IntoIterator<Item = T>,
    name_of: impl Fn(T) -> N,
) -> Result<T, NotFound> {
    let typed: String = typed.trim().chars().take(MAX_QUERY_CHARS).collect();
    let wanted = key(&typed);
    let named: Vec<(T, N, String)> = candidates
        .into_iter()
        .map(|candidate| {
            let name = name_of(candidate.clone());
            let key = key(name.as_ref());
            (candidate, name, key)
        })
        .collect();
    let starting = || {
        let starts = |(_, _, key): &&(T, N, String)| !wanted.is_empty() && key.starts_with(&wanted);
        named.iter().filter(starts)
    };
    let found = (named.iter().find(|(_, name, _)| name.as_ref() == typed))
        .or_else(|| starting().find(|(_, _, key)| *key == wanted))
        .or_else(|| starting().exactly_one().ok());
    if let Some((candidate, _, _)) = found {
        return Ok(candidate.clone());
    }
    let near = named
        .iter()
        .map(|entry| {
            (
                strsim::normalized_damerau_levenshtein(&wanted, &entry.2),
                entry,
            )
        })
        .filter(|(likeness, _)| *likeness >= NEAR_MISS)
        .sorted_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, entry)| entry);
    let suggestions = (starting().chain(near))
        .map(|(_, name, _)| name.as_ref().to_owned())
        .unique()
        .take(MAX_SUGGESTIONS)
        .collect();
    Err(NotFound {
        what,
        name: typed,
        suggestions,
    })
}

/// [`find`] in a short list, where a miss suggests all of it.
pub fn find_among<T: Clone, N: AsRef<str>>(
    what: &'static str,
    typed: &str,
    candidates: impl IntoIterator<Item = T>,
    name_of: impl Fn(T) -> N,
) -> Result<T, NotFound> {
    let candidates = candidates.into_iter().collect_vec();
    find(what, typed, candidates.clone(), &name_of).map_err(|missing| NotFound {
        suggestions: candidates
            .into_iter()
            .map(|one| name_of(one).as_ref().to_owned())
            .collect(),
        ..missing
    })
}

/// The names that contain what was typed so far, those that start with it first.
pub fn complete<N: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = N>) -> Vec<N> {
    let wanted = key(typed);
    names
        .into_iter()
        .filter_map(|name| Some((key(name.as_ref()).find(&wanted)? > 0, name)))
        .sorted_by_key(|(inside, _)| *inside)
        .map(|(_, name)| name)
        .collect()
}

/// `name`, or "`name` 2", "`name` 3" and so on until it is not `taken`.
pub fn distinct(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while taken(&candidate) {
        number += 1;
        candidate = format!("{name} {number}");
    }
    candidate
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_up(typed: &str) -> Result<&'static str, NotFound> {
        let names = [
            "Mewtwo",
            "Mew",
            "Flabébé",
            "Mr. Mime",
            "Thunder Shock",
            "Nidoran♀",
        ];
        find("name", typed, names, |name| name)
    }

    #[test]
    fn case_accents_and_punctuation_do_not_matter() {
        assert_eq!(look_up("flabebe"), Ok("Flabébé"));
        assert_eq!(look_up("mr mime"), Ok("Mr. Mime"));
        assert_eq!(look_up("THUNDERSHOCK"), Ok("Thunder Shock"));
        assert_eq!(look_up("nidoran-f"), Ok("Nidoran♀"));
    }

    #[test]
    fn an_exact_match_wins_over_a_prefix() {
        assert_eq!(look_up("mew"), Ok("Mew"));
        assert_eq!(look_up("mewt"), Ok("Mewtwo"));
    }

    #[test]
    fn a_near_miss_or_an_ambiguous_prefix_gets_suggestions() {
        assert_eq!(
            look_up("thundr shok").unwrap_err().suggestions,
            ["Thunder Shock"]
        );
        assert_eq!(look_up("me").unwrap_err().suggestions, ["Mewtwo", "Mew"]);
        assert!(look_up("").unwrap_err().suggestions.is_empty());
    }

    #[test]
    fn a_long_name_is_refused_with_the_limit() {
        let refusal = check(&"é🎲".repeat(150)).unwrap_err().to_string();
        assert!(
            refusal.contains("40") && refusal.contains("300"),
            "{refusal}"
        );
    }
}

//! Finding things by the names that people type, and checking the names that they give.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use thiserror::Error;

/// The longest name that a person may give to anything, in characters.
pub const MAX_NAME_CHARS: usize = 40;
/// Longer text cannot be a name, so it is not worth comparing or echoing.
const MAX_QUERY_CHARS: usize = 100;
const MAX_SUGGESTIONS: usize = 3;
/// A miss in a longer list than this does not suggest all of it.
const SHORT_LIST: usize = 50;
const NEAR_MISS: f64 = 0.6;
const LETTERS_PER_SLIP: usize = 10;
const MAX_SLIPS: usize = 2;
/// A near miss is judged on this much of a [`key`]. One emoji can make twenty letters, and the
/// cost of a comparison grows with the square of its length.
const COMPARED_LETTERS: usize = 20;

/// What breaks a line, reorders it or hides in it. The joiners that emoji and Persian need do not.
static UNPRINTABLE: LazyLock<Regex> =
    LazyLock::new(|| class(r"\p{Cc}\p{Co}\p{Zl}\p{Zp}\p{Bidi_Control}\u{200B}\u{FEFF}"));
/// U+2800 is the Braille cell with no dots.
static VISIBLE: LazyLock<Regex> =
    LazyLock::new(|| class(r"^\s\p{Cc}\p{Cf}\p{Mark}\p{Default_Ignorable_Code_Point}\u{2800}"));

#[expect(
    clippy::expect_used,
    reason = "the classes are fixed, and tests use them"
)]
fn class(members: &str) -> Regex {
    Regex::new(&format!("[{members}]")).expect("the class is valid")
}

/// A name that fits nothing. Its message is for the player.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("There is no {what} called \"{name}\".{}", did_you_mean(.suggestions))]
pub struct NotFound {
    /// What was looked for: "move".
    pub what: &'static str,
    /// As typed.
    pub name: String,
    /// The nearest names.
    pub suggestions: Vec<String>,
}

pub(crate) fn did_you_mean(suggestions: &[String]) -> String {
    match suggestions {
        [] => String::new(),
        [only] => format!(" Did you mean {only}?"),
        [others @ .., last] => format!(" Did you mean {} or {last}?", others.join(", ")),
    }
}

/// Why a name cannot be given to something.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum BadName {
    /// It has nothing to see.
    #[error("A name cannot be empty.")]
    Empty,
    /// It has too many characters.
    #[error("A name can have at most {MAX_NAME_CHARS} characters, and this one has {0}.")]
    TooLong(usize),
    /// It has a character that is hidden, or that reorders others.
    #[error("A name must be one line of printable characters.")]
    Unprintable,
}

/// Trims a name that a person gave, and refuses one that could not be shown.
pub fn check(name: &str) -> Result<&str, BadName> {
    let name = name.trim();
    match name.chars().count() {
        length if length > MAX_NAME_CHARS => Err(BadName::TooLong(length)),
        _ if UNPRINTABLE.is_match(name) => Err(BadName::Unprintable),
        _ if !VISIBLE.is_match(name) => Err(BadName::Empty),
        _ => Ok(name),
    }
}

/// Text that cannot be refused, on one line and without what [`check`] refuses in a name.
/// It is empty if nothing in it can be seen.
pub fn printable(text: &str) -> String {
    let spaced = text.replace(|c: char| c.is_whitespace() || c.is_control(), " ");
    let text = UNPRINTABLE.replace_all(&spaced, "");
    if VISIBLE.is_match(&text) {
        text.trim().to_owned()
    } else {
        String::new()
    }
}

/// What is left of a name without case, accents, spaces and punctuation.
pub fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    key.extend(letters(name));
    key
}

/// A [`key`], made only as far as it is read.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let plain = |c| match c {
        '♀' => "f",
        '♂' => "m",
        _ => deunicode::deunicode_char(c).unwrap_or_default(),
    };
    (name.chars().flat_map(move |c| plain(c).bytes()))
        .filter(u8::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase().into())
}

fn query(typed: &str) -> String {
    typed.trim().chars().take(MAX_QUERY_CHARS).collect()
}

/// How alike two keys are, from 0 to 1, if that is enough for a near miss.
fn likeness(one: &str, other: &str) -> Option<f64> {
    let longer = one.len().max(other.len()) as f64;
    let near = |edits: usize| Some(1.0 - edits as f64 / longer).filter(|&it| it >= NEAR_MISS);
    near(one.len().abs_diff(other.len()))?;
    near(strsim::osa_distance(one, other))
}

/// The first words of `name`, if `typed` is those and one letter too many. "Eevees" starts
/// Eevee-Starter only by chance.
fn overshot<'a>(typed: &str, name: &'a str) -> Option<&'a str> {
    let stem = typed.strip_suffix(char::is_alphabetic)?;
    let mut openings = name.match_indices([' ', '-']).map(|(end, _)| &name[..end]);
    openings.find(|words| stem.ends_with(char::is_alphanumeric) && same(words, stem))
}

/// The candidate with that very name, else with the same [`key`], else the only one that starts so.
pub fn find<T: Clone, N: AsRef<str>>(
    what: &'static str,
    typed: &str,
    candidates: impl IntoIterator<Item = T>,
    name_of: impl Fn(T) -> N,
) -> Result<T, NotFound> {
    let typed = query(typed);
    let named = candidates
        .into_iter()
        .map(|one| (one.clone(), name_of(one)));
    let named = named.collect_vec();
    if let Some((candidate, _)) = named.iter().find(|(_, name)| name.as_ref() == typed) {
        return Ok(candidate.clone());
    }
    let wanted = key(&typed);
    let (mut starting, mut same) = (Vec::new(), None);
    for entry in named.iter().filter(|_| !wanted.is_empty()) {
        let mut letters = letters(entry.1.as_ref());
        if wanted.chars().all(|letter| letters.next() == Some(letter)) {
            same = same.or_else(|| letters.next().is_none().then_some(entry));
            starting.push(entry);
        }
    }
    let overshot = (starting.iter()).find_map(|(_, name)| overshot(&typed, name.as_ref()));
    let overshot = overshot.filter(|meant| named.iter().any(|(_, name)| name.as_ref() == *meant));
    let only = starting.iter().copied().exactly_one().ok();
    if let Some((candidate, _)) = same.or(only.filter(|_| overshot.is_none())) {
        return Ok(candidate.clone());
    }
    if let Some(meant) = overshot {
        return Err(NotFound {
            what,
            suggestions: vec![meant.to_owned()],
            name: typed,
        });
    }
    let head = |name: &str| letters(name).take(COMPARED_LETTERS).collect::<String>();
    let wanted = head(&typed);
    let near = named
        .iter()
        .filter_map(|entry| Some((likeness(&wanted, &head(entry.1.as_ref()))?, entry)))
        .sorted_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, entry)| entry);
    let suggestions = (starting.into_iter().chain(near))
        .map(|(_, name)| name.as_ref().to_owned())
        .unique()
        .take(MAX_SUGGESTIONS)
        .collect();
    Err(NotFound {
        what,
        name: typed,
        suggestions,
    })
}

/// [`find`] for a file, where the start of a name is only a suggestion.
pub fn whole<T: Clone, N: AsRef<str>>(
    what: &'static str,
    typed: &str,
    candidates: impl IntoIterator<Item = T>,
    name_of: impl Fn(T) -> N,
) -> Result<T, NotFound> {
    let found = find(what, typed, candidates, &name_of)?;
    match name_of(found.clone()).as_ref() {
        name if same(name, typed) => Ok(found),
        name => Err(NotFound {
            what,
            name: query(typed),
            suggestions: vec![name.to_owned()],
        }),
    }
}

/// It can be looked up, and stands whole among others on a line of a sheet.
pub(crate) fn fits_a_list(name: &str) -> bool {
    letters(name).next().is_some() && !name.contains(['[', ']', ',', ';', '/'])
}

/// The one name that `typed` is a slip of the keys away from.
pub(crate) fn misspelt<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = key(typed);
    let slips = typed.len().div_ceil(LETTERS_PER_SLIP).min(MAX_SLIPS);
    let near = (names.map(|name| (strsim::osa_distance(&typed, &key(name)), name)))
        .filter(|(edits, _)| *edits <= slips)
        .min_set_by_key(|(edits, _)| *edits);
    Some(near.into_iter().exactly_one().ok()?.1)
}

/// People would take the two for one name.
pub fn same(one: &str, other: &str) -> bool {
    one.trim() == other.trim() || (letters(one).next().is_some() && letters(one).eq(letters(other)))
}

/// [`find`] in a short list, where a miss suggests all of it.
pub fn find_among<T: Clone, N: AsRef<str>>(
    what: &'static str,
    typed: &str,
    candidates: impl IntoIterator<Item = T>,
    name_of: impl Fn(T) -> N,
) -> Result<T, NotFound> {
    let candidates = candidates.into_iter().collect_vec();
    if candidates.len() > SHORT_LIST {
        return find(what, typed, candidates, name_of);
    }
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
    let wanted = key(&query(typed));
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
    fn a_letter_too_many_does_not_start_a_longer_name() {
        let look_up = |typed| find("move", typed, ["Toxic", "Toxic Spikes"], |name| name);
        assert_eq!(look_up("Toxics").unwrap_err().suggestions, ["Toxic"]);
        assert_eq!(look_up("toxic s"), Ok("Toxic Spikes"));
        assert_eq!(look_up("toxicsp"), Ok("Toxic Spikes"));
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
    fn a_near_miss_is_judged_on_the_start_of_a_long_key() {
        let start = "🐉".repeat(5);
        assert!(key(&start).len() > COMPARED_LETTERS);
        let names = [start.clone() + &"🎲".repeat(35), "🎲".repeat(40)];
        let miss = find("name", &(start + &"🔥".repeat(95)), &names, |name| name);
        assert_eq!(miss.unwrap_err().suggestions, names[..1]);
    }

    #[test]
    fn long_names_that_differ_only_at_their_ends_are_told_apart() {
        let names = ["a", "b"].map(|end| "🐉".repeat(39) + end);
        let typed = "🐉".repeat(39) + "B";
        assert_eq!(find("name", &typed, &names, |name| name), Ok(&names[1]));
    }

    #[test]
    fn swapped_letters_are_one_edit_and_length_alone_can_rule_a_name_out() {
        assert_eq!(likeness("eevee", "evee"), Some(0.8));
        assert_eq!(likeness("onix", "oinx"), Some(0.75));
        assert_eq!(likeness("mew", "mewtwo"), None);
    }

    #[test]
    fn a_miss_in_a_long_list_does_not_repeat_it() {
        let names = (0..=SHORT_LIST).map(|n| format!("Rattata {n}"));
        let miss = find_among("name", "Ratata", names, |name| name).unwrap_err();
        assert_eq!(miss.suggestions.len(), MAX_SUGGESTIONS);
    }

    #[test]
    fn a_name_cannot_reorder_or_break_its_line_or_be_invisible() {
        for mark in "\u{202E}\u{2066}\u{200F}\u{2028}\u{2029}\u{200B}\u{E000}\u{F0000}".chars() {
            assert_eq!(check(&format!("a{mark}b")), Err(BadName::Unprintable));
        }
        for blank in [
            "\u{200B}",
            "\u{200D} \u{2060}",
            "\u{3164}",
            "\u{2800}",
            "\u{301}",
        ] {
            assert!(check(blank).is_err(), "{blank:?}");
            assert_eq!(printable(blank), "");
        }
        assert_eq!(printable(" a\u{202E}b\u{2028}c\n"), "ab c");
    }

    #[test]
    fn joined_emoji_and_scripts_that_need_a_non_joiner_are_names() {
        for name in ["👩\u{200D}🚀", "❤\u{FE0F}", "می\u{200C}رود", "ピカチュウ"] {
            assert_eq!((check(name), &*printable(name)), (Ok(name), name));
        }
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

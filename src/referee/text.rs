//! Small pieces of wording, and the check on what people write.

use itertools::Itertools;

use super::Result;
use super::error::refuse;
use crate::model::{UnixTime, cast};

/// The longest narration or reason, in characters.
const MAX_WORDS_CHARS: usize = 1000;

/// "1 roll", "2 rolls".
pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "24 Dec 2026, 18:00 UTC".
pub fn date(at: UnixTime) -> String {
    utc(at, "%-d %b %Y, %R UTC")
}

pub fn utc(at: UnixTime, format: &str) -> String {
    let time = jiff::Timestamp::from_second(at).unwrap_or_default();
    time.strftime(format).to_string()
}

/// Checks a reason, which is one line. Blank text is none.
pub fn reason(text: &str) -> Result<Option<String>> {
    checked(cast::sanitized(text))
}

/// Checks narration, which keeps its line breaks and single blank lines.
pub fn narration(text: Option<&str>) -> Result<Option<String>> {
    let lines = text.unwrap_or_default().lines().map(cast::sanitized);
    let mut lines = lines.dedup_by(|one, next| one.is_empty() && next.is_empty());
    checked(lines.join("\n").trim().to_owned())
}

fn checked(text: String) -> Result<Option<String>> {
    if text.chars().count() > MAX_WORDS_CHARS {
        refuse!("That text is over the limit of {MAX_WORDS_CHARS} characters.");
    }
    Ok((!text.is_empty()).then_some(text))
}

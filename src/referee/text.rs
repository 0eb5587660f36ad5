//! Small pieces of wording, and the check on what people write.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::Result;
use super::error::refuse;
use crate::model::{UnixTime, cast};

/// The longest narration or reason, in characters.
const MAX_WORDS_CHARS: usize = 1000;
const MAX_IMAGE_ADDRESS: usize = 500;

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

/// Stands for a text in a button's id, so that the button can tell whether it has changed.
pub fn digest(text: &str) -> u32 {
    let hash = Sha256::digest(text);
    u32::from_be_bytes(std::array::from_fn(|at| hash[at]))
}

/// Checks the address of a picture.
pub fn image(address: &str) -> Result {
    let is_web =
        url::Url::parse(address).is_ok_and(|url| ["http", "https"].contains(&url.scheme()));
    if address.len() > MAX_IMAGE_ADDRESS || !is_web {
        refuse!(
            "An image is an http or https address of at most {MAX_IMAGE_ADDRESS} characters, or \"none\"."
        );
    }
    Ok(())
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

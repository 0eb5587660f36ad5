//! Small pieces of wording, and the check on what people write.

use super::Result;
use super::error::refuse;
use crate::model::cast;

/// The longest narration or reason, in characters.
const MAX_WORDS_CHARS: usize = 1000;

/// "1 roll", "2 rolls".
pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Checks a person's narration or reason. Blank text is none.
pub fn words(text: Option<&str>) -> Result<Option<String>> {
    let text = cast::sanitized(text.unwrap_or_default());
    if text.chars().count() > MAX_WORDS_CHARS {
        refuse!("That text is over the limit of {MAX_WORDS_CHARS} characters.");
    }
    Ok((!text.is_empty()).then_some(text))
}

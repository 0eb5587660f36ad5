//! Turns a file that a person brought into text.

use thiserror::Error;

#[derive(Debug, Error)]
#[error(
    "That file is not plain text in UTF-8. Save it as UTF-8 text, or a spreadsheet as CSV UTF-8, and try again."
)]
pub struct NotText;

/// A byte-order mark is honoured, so "Unicode" files from Windows work too.
pub fn text(bytes: &[u8]) -> Result<String, NotText> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(NotText),
    }
}

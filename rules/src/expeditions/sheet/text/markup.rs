//! What a forum sheet needs beyond [`pasted`]: tables and pictures.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::ruleset::pasted;

#[expect(
    clippy::expect_used,
    reason = "the pattern is fixed, and a test uses it"
)]
static LAYOUT: LazyLock<Regex> = LazyLock::new(|| {
    let picture =
        r"(?<label>image(?:[\s:]|\[/b\])*)?\[img[^\[\]]*\](?<address>[^\[\]]*)\[/img[a-z]*\]";
    let pattern =
        format!(r"(?i){picture}|(?<cell>\[/t[dh]\])|(?<rule>\[hr\])|\[/tr\]|\[br\]|\[\*\]");
    Regex::new(&pattern).expect("the pattern is valid")
});

#[derive(Debug, Clone)]
pub struct Line {
    /// From 1, in the text as it was given.
    pub number: usize,
    /// Never empty. It has single spaces between words, and none around.
    pub text: String,
}

impl Line {
    pub fn is_rule(&self) -> bool {
        self.text.len() >= 3 && self.text.chars().all(|c| "-=_~*–—─━|: ".contains(c))
    }
}

/// The lines that say anything. Each row of a table is one, even where they were typed as one.
pub fn lines(text: &str) -> Vec<Line> {
    // No line of a sheet holds this, and `pasted` leaves it be.
    const ROW_END: char = '\u{1}';
    let laid_out = LAYOUT.replace_all(text, |tag: &Captures| match tag.name("address") {
        // A picture is decoration, unless it is the Image line's.
        Some(address) if tag.name("label").is_some() => format!("Image {}", address.as_str()),
        Some(_) => String::new(),
        None if tag.name("cell").is_some() => " ".to_owned(),
        None if tag.name("rule").is_some() => format!("{ROW_END}---{ROW_END}"),
        None => ROW_END.to_string(),
    });
    let mut lines = Vec::new();
    for (number, line) in pasted::lines(&laid_out) {
        let rows = line
            .split(ROW_END)
            .map(str::trim)
            .filter(|row| !row.is_empty());
        lines.extend(rows.map(|row| Line {
            number,
            text: row.to_owned(),
        }));
    }
    lines
}

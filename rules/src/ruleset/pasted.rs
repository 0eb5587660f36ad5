//! Undoes what forums, chat and editors do to a pasted sheet, and keeps them from doing it to
//! people's own text.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

/// It shows as nothing on a forum and is dropped on reading, so it can break up what looks like markup.
const BREAK: &str = "[b][/b]";

/// Only these are tags, so `Hidden Power [Fire]` keeps its brackets.
const TAGS: &str = "b|i|u|s|code|pre|quote|spoiler|spoilers|hide|center|left|right|align|justify|\
                    indent|color|colour|size|font|url|img|list|ul|ol|li|table|tbody|tr|td|th|hr|br|\
                    div|span|p|sub|sup|h[1-6]";

#[expect(
    clippy::expect_used,
    reason = "the pattern is fixed, and a test uses it"
)]
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let invisible = r"[\u{FEFF}\u{200B}\u{00AD}]";
    let fence = r"^[\s\u{FEFF}]*```[a-z]*\s*$|```";
    let pattern = format!(r#"{fence}|{invisible}|(?i:\[/?(?:{TAGS})(?:[= ][^\[\]]*)?\])"#);
    Regex::new(&pattern).expect("the pattern is valid")
});

/// The lines that say anything, each with its number from 1. They are without BBCode tags, code
/// fences and invisible marks, and each run of white space within them is one plain space.
pub(crate) fn lines(text: &str) -> Vec<(usize, String)> {
    let clean = |line: &str| {
        let bare = MARKUP
            .replace_all(&line.replace("[*]", "- "), "")
            .into_owned();
        bare.split_whitespace().join(" ")
    };
    let text = text.replace("\r\n", "\n");
    let numbered = (1..).zip(text.split(['\n', '\r']).map(clean));
    numbered.filter(|(_, line)| !line.is_empty()).collect()
}

/// A person's text, changed only where reading it back would take it for markup.
pub(crate) fn escape_plain(text: &str) -> String {
    if MARKUP.is_match(text) || text.contains("[*]") {
        escape_bbcode(text)
    } else {
        text.to_owned()
    }
}

/// A person's text, such that no forum takes any of it for markup.
pub fn escape_bbcode(text: &str) -> String {
    text.replace('[', &format!("[{BREAK}"))
        .replace('`', &format!("`{BREAK}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_goes_and_line_numbers_stay() {
        let text = "\u{FEFF}```text\r\n[B]Level:[/b]\u{A0}\t5  \r\n\r\n[*][color=#f00]Hidden Power [Fire]```";
        let expected = [(2, "Level: 5"), (4, "- Hidden Power [Fire]")];
        assert_eq!(
            lines(text),
            expected.map(|(number, line)| (number, line.to_owned()))
        );
    }
}

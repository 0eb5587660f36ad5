//! Undoes what forums, chat and editors do to a pasted sheet, and keeps them from doing it to
//! people's own text.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

/// It shows as nothing on a forum and is dropped on reading, so it can break up what looks like markup.
const BREAK: &str = "[b][/b]";

/// Only these are tags, so `Hidden Power [Fire]` keeps its brackets.
const TAGS: &str = "b|i|u|s|code|pre|quote|spoiler|spoilers|hide|center|left|right|align|justify|\
                    indent|size|font|url|img|list|ul|ol|li|table|tbody|tr|td|th|hr|br|\
                    div|span|p|sub|sup|h[1-6]";

#[expect(
    clippy::expect_used,
    reason = "the pattern is fixed, and a test uses it"
)]
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    // Discord's `ansi` code blocks take a terminal's colour codes.
    let invisible = r"[\u{FEFF}\u{200B}\u{00AD}\x00]|\x1B\[[0-9;]*m";
    let fence = r"^[\s\u{FEFF}]*```[a-z]*\s*$|```";
    // A colour follows its sign, since `[Color Change]` is an ability.
    let tag = format!(r"(?:{TAGS})(?:[= ][^\[\]]*)?|colou?r(?: ?=[^\[\]]*)?");
    let pattern = format!(r"{fence}|{invisible}|(?i:\[/?(?:{tag})\])");
    Regex::new(&pattern).expect("the pattern is valid")
});

/// The lines that say anything, each with its number from 1. They are without BBCode tags, code
/// fences, quotation marks and invisible marks. Each run of white space within them is one plain
/// space, and each accented letter one character.
pub(crate) fn lines(text: &str) -> Vec<(usize, String)> {
    let clean = |line: &str| tidy(&MARKUP.replace_all(&line.replace("[*]", "- "), ""));
    let text = text.replace("\r\n", "\n");
    let numbered = (1..).zip(text.split(['\n', '\r']).map(clean));
    let mut lines = numbered.filter(|(_, line)| !line.is_empty()).collect_vec();
    for run in lines.chunk_by_mut(|one, next| one.1.starts_with('>') && next.1.starts_with('>')) {
        // One line alone may be a nickname such as ">:3". Discord's ">>> " quotes all that follows.
        if run.len() > 1 || run[0].1.starts_with(">>> ") {
            for (_, line) in run {
                *line = line.trim_start_matches(['>', ' ']).to_owned();
            }
        }
    }
    lines.retain(|(_, line)| !line.is_empty());
    lines
}

/// Text as [`lines`] would give it back.
pub(crate) fn tidy(text: &str) -> String {
    text.split_whitespace().join(" ").nfc().collect()
}

/// What to say of the lines above the first Pokémon. A title needs no remark.
pub(crate) fn note_on_preamble(lines: &[(usize, &str)]) -> Option<String> {
    let is_labelled = |line: &str| line.split(' ').take(2).any(|word| word.ends_with(':'));
    let has_figures = |line: &str| is_labelled(line) || line.contains(|c: char| c.is_ascii_digit());
    let which = match lines {
        [(first, _), .., (last, _)] if first != last => format!("Lines {first} to {last} are"),
        [(only, line), ..] if has_figures(line) => format!("Line {only} is"),
        _ => return None,
    };
    Some(format!(
        "{which} above the first Pokémon, and left out. A sheet holds no money or bag."
    ))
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
    fn a_quotation_loses_its_marks_and_a_lone_nickname_keeps_them() {
        let text = |text| lines(text).into_iter().map(|(_, line)| line).join("|");
        assert_eq!(
            text("Ann:\n> > Flabe\u{301}be\u{301}\n>\n>- Tackle"),
            "Ann:|Flabébé|- Tackle"
        );
        assert_eq!(text(">>> Eevee\n- Tackle"), "Eevee|- Tackle");
        assert_eq!(text(">:3 (Eevee)\n- Tackle"), ">:3 (Eevee)|- Tackle");
    }

    #[test]
    fn markup_goes_and_line_numbers_stay() {
        let text = "\u{FEFF}```text\r\n[B]Level:[/b]\u{A0}\t\x1B[1;32m5\0  \r\n\r\n[*][color=#f00]Hidden Power [Fire]```";
        let expected = [(2, "Level: 5"), (4, "- Hidden Power [Fire]")];
        assert_eq!(
            lines(text),
            expected.map(|(number, line)| (number, line.to_owned()))
        );
    }
}

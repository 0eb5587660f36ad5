//! A story's entries in each medium. People's text stays text in all of them.

use tallgrass_rules::battle::Line;
use tallgrass_rules::ruleset::escape_bbcode;

use crate::model::Entry;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    /// Discord's, and that of forums which use it.
    Markdown,
    BbCode,
    Terminal,
}

impl Markup {
    pub fn text(self, text: &str) -> String {
        match self {
            Self::Markdown => itertools::join(text.split('\n').map(markdown_line), "\n"),
            Self::BbCode => escape_bbcode(text),
            Self::Terminal => text.replace(
                |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
                "\u{FFFD}",
            ),
        }
    }

    pub fn bold(self, text: &str) -> String {
        let text = self.text(text.trim());
        match self {
            Self::Markdown => format!("**{text}**"),
            Self::BbCode => format!("[b]{text}[/b]"),
            Self::Terminal => text,
        }
    }

    pub fn entry(self, entry: &Entry) -> String {
        match entry {
            Entry::Rules(Line::Roll(roll)) => {
                roll.render(|text| self.text(text), |face| self.success(face))
            }
            Entry::Rules(Line::Round(_) | Line::Heading { .. }) => self.bold(&entry.to_string()),
            Entry::Rules(Line::NeedsRuling(_)) | Entry::Staff { .. } | Entry::SheetChange(_) => {
                let words = entry.to_string();
                let (mark, rest) = words.split_once(": ").unwrap_or((&words, ""));
                format!("{} {}", self.bold(&format!("{mark}:")), self.text(rest))
            }
            // Set off as a quotation, so that narration cannot pass for a roll or a ruling.
            Entry::Said { .. } => match (self, self.text(&entry.to_string())) {
                (Self::BbCode, words) => format!("[quote]{words}[/quote]"),
                (Self::Markdown | Self::Terminal, words) => format!("> {words}"),
            },
            Entry::Rules(Line::Note(text)) | Entry::Referee(text) => self.text(text),
        }
    }

    fn success(self, face: u32) -> String {
        match self {
            Self::Terminal => format!("[{face}]"),
            Self::Markdown | Self::BbCode => self.bold(&face.to_string()),
        }
    }
}

/// Escapes what Discord or CommonMark would act on, and no more, since length is limited.
fn markdown_line(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    // Headings, quotes and lists are only such at the start of a line.
    let mut at_start = true;
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied().unwrap_or('\n');
        let is_markup = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '[' | ']' | '<' | '@' | '&' => true,
            // Links and emoji codes.
            ':' => next == '/' || next.is_ascii_alphabetic(),
            '>' => at_start,
            '#' | '-' | '+' | '.' | ')' => at_start && matches!(next, ' ' | '#' | '-'),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
        at_start &= c == ' ' || c.is_ascii_digit();
    }
    escaped
}

/// Markdown for a plain text file, where an escape would only be in the way.
pub(crate) fn unescaped(markdown: &str) -> String {
    let mut chars = markdown.chars();
    let next = || {
        chars
            .next()
            .and_then(|c| if c == '\\' { chars.next() } else { Some(c) })
    };
    std::iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hostile_nickname_stays_text() {
        let nickname = "**@everyone** [x](https://example.com)";
        assert_eq!(
            Markup::Markdown.text(nickname),
            r"\*\*\@everyone\*\* \[x\](https\://example.com)"
        );
        assert_eq!(
            Markup::Markdown.text("# big\n> quoted\n-# small"),
            "\\# big\n\\> quoted\n\\-# small"
        );
        assert!(!Markup::BbCode.text("[url=x]y[/url]").contains("[url"));
        assert_eq!(Markup::Terminal.text("\u{1b}[2J"), "\u{FFFD}[2J");
    }

    #[test]
    fn unescaping_gives_the_text_back() {
        let text = r"# a\b **c** <@1> \";
        assert_eq!(unescaped(&Markup::Markdown.text(text)), text);
    }

    #[test]
    fn ordinary_words_are_left_alone() {
        let words = "Mr. Mime's To-Hit: 2 − SDEF 1 + 1 (resisted) → 4/5, #7";
        assert_eq!(Markup::Markdown.text(words), words);
    }
}

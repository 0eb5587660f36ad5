//! A story's entries in each medium. People's text stays text in all of them.

use itertools::Itertools;
use pulldown_cmark_escape::{FmtWriter, escape_html};
use tallgrass_rules::battle::Line;
use tallgrass_rules::ruleset::escape_bbcode;

use crate::model::Entry;
use crate::narration::{self, Style};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    /// Discord's, and that of forums which use it.
    Markdown,
    BbCode,
    Terminal,
    Html,
}

impl Markup {
    pub fn text(self, text: &str) -> String {
        match self {
            Self::Markdown => itertools::join(text.split('\n').map(markdown_line), "\n"),
            Self::BbCode => escape_bbcode(text),
            Self::Html => {
                let mut escaped = String::new();
                // Writing to a string cannot fail.
                _ = escape_html(FmtWriter(&mut escaped), text);
                escaped
            }
            Self::Terminal => text.replace(
                |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
                "\u{FFFD}",
            ),
        }
    }

    /// As [`text`](Self::text), for whole lines. One that a name makes look like a roll is set off.
    pub fn prose(self, text: &str) -> String {
        let like_a_roll = regex::regex!(r"(?mi)^[^\S\n]*(#|log roll )\d.*→");
        self.text(&like_a_roll.replace_all(text, "» $0"))
    }

    pub fn bold(self, text: &str) -> String {
        let text = self.text(text.trim());
        match self {
            Self::Markdown => format!("**{text}**"),
            Self::BbCode => format!("[b]{text}[/b]"),
            Self::Html => format!("<b>{text}</b>"),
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
            Entry::Said { who, text } => self.quote(who, text),
            Entry::Rules(Line::Note(text)) | Entry::Referee(text) => self.prose(text),
        }
    }

    /// As [`entry`](Self::entry), in a story whose roll numbers are not the battle's.
    pub fn aside(self, entry: &Entry) -> String {
        let line = self.entry(entry);
        match entry.roll().and(line.split_once(' ')) {
            Some((number, rest)) => format!("Log roll {} · {rest}", number.trim_matches('#')),
            None => line,
        }
    }

    /// Narration is set off, every line of it, so that it cannot pass for a roll or a ruling.
    fn quote(self, who: &str, text: &str) -> String {
        let line = |line| {
            let mut words = String::new();
            for (style, run) in narration::runs(line) {
                let run = self.styled(style, &run);
                // Else the stars of two runs would join.
                if self == Self::Markdown && words.ends_with('*') && run.starts_with('*') {
                    words.push('\u{200B}');
                }
                words += &run;
            }
            words
        };
        let words = format!("{}: {}", self.text(who), text.lines().map(line).join("\n"));
        match self {
            Self::BbCode => format!("[quote]{words}[/quote]"),
            Self::Html => format!("<blockquote>{}</blockquote>", words.replace('\n', "<br>")),
            Self::Markdown | Self::Terminal => format!("> {}", words.replace('\n', "\n> ")),
        }
    }

    /// Each run opens and closes its own marks, so none reaches past it.
    fn styled(self, Style { italic, bold }: Style, run: &str) -> String {
        let (core, mut words) = (run.trim(), self.text(run.trim()));
        for (is_set, tag, stars) in [(italic, "i", "*"), (bold, "b", "**")] {
            words = match self {
                _ if !is_set || core.is_empty() => words,
                Self::BbCode => format!("[{tag}]{words}[/{tag}]"),
                Self::Html => format!("<{tag}>{words}</{tag}>"),
                Self::Markdown | Self::Terminal => format!("{stars}{words}{stars}"),
            };
        }
        let (before, after) = run.split_once(core).unwrap_or_default();
        [before, &words, after].concat()
    }

    fn success(self, face: u32) -> String {
        match self {
            Self::Terminal => format!("[{face}]"),
            Self::Markdown | Self::BbCode | Self::Html => self.bold(&face.to_string()),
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
    fn only_a_roll_begins_like_one() {
        let text = "#1 Fan waves.\n#2 Ash · 1d6 → 6 waves.\nLog roll 3 · 1d6 → 6\nRex: 4 → 3 HP";
        assert_eq!(
            Markup::Terminal.entry(&Entry::Referee(text.to_owned())),
            "#1 Fan waves.\n» #2 Ash · 1d6 → 6 waves.\n» Log roll 3 · 1d6 → 6\nRex: 4 → 3 HP"
        );
    }

    fn said(text: &str) -> Entry {
        let (who, text) = ("Ash".to_owned(), text.to_owned());
        Entry::Said { who, text }
    }

    #[test]
    fn narration_keeps_its_italics_bold_and_lines() {
        let entry = said("*Go,* __Rex__, ***now***\nHe _leaps_ at snake_case_name 2 * 3");
        assert_eq!(
            Markup::Markdown.entry(&entry),
            "> Ash: *Go,* **Rex**, ***now***\n> He *leaps* at snake\\_case\\_name 2 \\* 3"
        );
        assert_eq!(
            Markup::BbCode.entry(&entry),
            "[quote]Ash: [i]Go,[/i] [b]Rex[/b], [b][i]now[/i][/b]\nHe [i]leaps[/i] at snake_case_name 2 * 3[/quote]"
        );
        let touching = Markup::Markdown.entry(&said("**Thunder***bolt*"));
        assert_eq!(touching, "> Ash: **Thunder**\u{200B}*bolt*");
    }

    #[test]
    fn narration_can_do_nothing_else() {
        let entry = said("**open *[x](https://a.b) ||s|| <@1>* <b>\n# big [/quote]\n#1 Roll");
        assert_eq!(
            Markup::Markdown.entry(&entry),
            "> Ash: \\*\\*open *\\[x\\](https\\://a.b) \\|\\|s\\|\\| \\<\\@1>* \\<b>\n> \\# big \\[/quote\\]\n> #1 Roll"
        );
        assert_eq!(Markup::BbCode.entry(&entry).matches("[/quote]").count(), 1);
        assert!(
            Markup::Html
                .entry(&entry)
                .contains("&lt;@1&gt;</i> &lt;b&gt;<br>")
        );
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

//! The italics and bold of a player's narration. All else that they typed is plain text.

use itertools::Itertools;
use pulldown_cmark::{Event, Parser, Tag};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Style {
    pub italic: bool,
    pub bold: bool,
}

/// One line as runs of one style each, without the marks that gave them that style.
pub fn runs(line: &str) -> Vec<(Style, String)> {
    // For each byte. `None` is a mark.
    let mut styles = vec![Some(Style::default()); line.len()];
    for (event, span) in Parser::new(line).into_offset_iter() {
        let (italic, bold, mark) = match event {
            Event::Start(Tag::Emphasis) => (true, false, 1),
            Event::Start(Tag::Strong) => (false, true, 2),
            _ => continue,
        };
        let inside = span.start + mark..span.end.saturating_sub(mark);
        for (at, style) in styles
            .iter_mut()
            .enumerate()
            .take(span.end)
            .skip(span.start)
        {
            *style = style.filter(|_| inside.contains(&at)).map(|outer| Style {
                italic: outer.italic || italic,
                bold: outer.bold || bold,
            });
        }
    }
    let letters = (line.char_indices()).filter_map(|(at, c)| Some((styles[at]?, c)));
    let runs = letters.chunk_by(|&(style, _)| style);
    let run = |(style, letters): (_, itertools::Group<_, _, _>)| {
        (style, letters.map(|(_, c)| c).collect())
    };
    runs.into_iter().map(run).collect()
}

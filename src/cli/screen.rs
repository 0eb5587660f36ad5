//! A message as text for a terminal.

use itertools::Itertools;
use tallgrass_rules::battle::Line;

use crate::markup::Markup::Terminal;
use crate::model::{Block, Entry, Message, Story};
use crate::standings;

pub fn text_of(message: &Message) -> String {
    let blocks = message.blocks.iter().map(|it| block(it, message));
    blocks.filter(|text| !text.is_empty()).join("\n\n")
}

fn block(block: &Block, message: &Message) -> String {
    match block {
        Block::Text(text) => text.clone(),
        Block::Story(story) => told(story, message.is_aside(story)),
        Block::State {
            view,
            prompts,
            footer,
        } => {
            let lines = standings::lines(view, Terminal)
                .join("\n")
                .lines()
                .map(|line| format!("  {line}"))
                .join("\n");
            let field = message.map_of(view).map(|map| map.text()).into_iter();
            let prompts = prompts.iter().map(|prompt| prompt.text.clone());
            field
                .chain([format!(
                    "{} · {footer}\n{lines}",
                    standings::title(view, message)
                )])
                .chain(prompts)
                .join("\n")
        }
        Block::Card(card) => {
            let section =
                |(heading, text): &(String, String)| format!("{heading}\n{text}").trim().to_owned();
            std::iter::once(card.title.clone())
                .chain(card.sections.iter().map(section))
                .join("\n\n")
        }
        Block::Places { title, places } => std::iter::once(title)
            .chain(places.iter().map(|(_, text)| text))
            .join("\n"),
        Block::Rolls { title, rows, .. } => {
            let rolls = rows
                .iter()
                .map(|row| Terminal.entry(&Entry::Rules(Line::Roll(row.roll.clone()))));
            std::iter::once(title.clone()).chain(rolls).join("\n")
        }
        Block::Chart { text, chart } => {
            format!(
                "{text}\n{}",
                chart
                    .bars
                    .iter()
                    .map(|bar| format!("{}: {}", bar.label, bar.caption))
                    .join(" · ")
            )
        }
        Block::File(file) => file.text.clone(),
        Block::Names(_) | Block::RolePing(_) | Block::Picks(_) | Block::Scenery(_) => String::new(),
        Block::Archive { name, .. } => name.clone(),
    }
}

fn told(story: &Story, is_aside: bool) -> String {
    let mut entries = &story.entries[..];
    // A round that has only just begun is announced by the state that follows.
    if let [earlier @ .., Entry::Rules(Line::Round(_))] = entries {
        entries = earlier;
    }
    let line = |entry: &Entry| match entry {
        Entry::Rules(Line::Round(_) | Line::Heading { .. }) => Terminal.entry(entry),
        _ if is_aside => format!("  {}", Terminal.aside(entry)),
        _ => format!("  {}", Terminal.entry(entry)),
    };
    let footer = (!story.footer.is_empty()).then(|| format!("  ({})", story.footer));
    entries.iter().map(line).chain(footer).join("\n")
}

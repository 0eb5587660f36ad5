//! `/battle export`: a battle as a post for the forum.

use itertools::Itertools;
use tallgrass_rules::battle::Line;

use super::{access, stories};
use crate::markup::Markup;
use crate::model::{Block, Entry, File, LogId, Message};
use crate::referee::battle::storage;
use crate::referee::context::{Context, Reading};
use crate::referee::text::counted;
use crate::referee::{Result, TranscriptFormat};

pub async fn export(
    cx: &mut Context<Reading>,
    battle: Option<LogId>,
    format: TranscriptFormat,
) -> Result {
    let log = access::readable_log(cx, battle).await?;
    let loaded = storage::load(cx, log.id).await?;
    let title = format!("Battle {} · {}", log.id, loaded.row.rules.info().name);
    let title = Entry::Rules(Line::Heading {
        text: title,
        kind: None,
        pokemon: None,
    });
    let mut proof = format!(
        "{} · commitment {}",
        counted(log.rolled, "roll"),
        log.secret.commitment()
    );
    if log.revealed {
        proof += &format!(" · secret {}", log.secret.to_hex());
    }
    let story = stories::tell(cx.tx.steps(log.id).await?).map(|(_, entry)| entry);
    let entries = std::iter::once(title)
        .chain(story)
        .chain([Entry::Referee(proof)])
        .collect_vec();
    let (markup, extension, line_end) = match format {
        TranscriptFormat::BbCode => (Markup::BbCode, "txt", "\n"),
        // Markdown joins lines that do not end in two spaces.
        TranscriptFormat::Markdown => (Markup::Markdown, "md", "  \n"),
    };
    let line = |entry: &Entry| {
        let gap = if matches!(entry, Entry::Rules(Line::Round(_))) {
            "\n"
        } else {
            ""
        };
        format!("{gap}{}{line_end}", markup.entry(entry))
    };
    let text = cx.reveal(entries).await?.iter().map(line).collect();
    let mut message = Message::text("The battle with every roll, ready to paste into a thread.");
    message.blocks.push(Block::File(File {
        name: format!("battle-{}.{extension}", log.id),
        text,
    }));
    cx.whisper(message)
}

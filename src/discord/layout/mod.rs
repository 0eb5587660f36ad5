//! Turns a [`Message`] into as many Discord messages as its limits call for. No roll is cut.

mod controls;
mod packing;
mod panels;
mod part;
mod payload;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use part::{Attachment, Embed};
pub use part::{Part, TEXT_FILE, Upload};
pub use payload::{Body, Payload};

use crate::model::{Block, Message};

/// A private reply whose text would take more messages than this is abridged.
const MOST_PRIVATE_PARTS: usize = 3;

/// The same message always gives the same parts, so posting can go on after a restart.
pub fn parts(message: &Message, sprites: &str) -> Vec<Part> {
    with_controls(packing::pack(panels::of(message, sprites)), message)
}

/// As [`parts`], but a long reply becomes its beginning and a file with the whole.
pub fn private_parts(message: &Message, sprites: &str) -> Vec<Part> {
    let parts = packing::pack(panels::of(message, sprites));
    let worded = parts.iter().filter(|part| !part.embeds.is_empty());
    let is_long = worded.count() > MOST_PRIVATE_PARTS;
    with_controls(if is_long { abridged(parts) } else { parts }, message)
}

/// The reply's own files and pictures follow, each in a message.
fn abridged(parts: Vec<Part>) -> Vec<Part> {
    let whole = parts.iter().map(Part::text).join("\n\n");
    let first = parts.iter().take(1).flat_map(|part| &part.embeds);
    let without_image = |embed: &Embed| Embed {
        image: None,
        ..embed.clone()
    };
    let beginning = Part {
        note: "This is the beginning of a long reply. The file holds all of it.",
        embeds: first.map(without_image).collect(),
        attachment: Some(Attachment::File(Upload::new("reply.txt", whole))),
        ..Part::default()
    };
    let attachments = parts.into_iter().filter_map(|part| part.attachment);
    let files = attachments.map(|attachment| Part {
        attachment: Some(attachment),
        ..Part::default()
    });
    std::iter::once(beginning).chain(files).collect()
}

/// The ping and the buttons belong with the question, which comes last.
fn with_controls(mut parts: Vec<Part>, message: &Message) -> Vec<Part> {
    if let Some(last) = parts.last_mut() {
        last.pings.clone_from(&message.pings);
        last.role_ping = message.blocks.iter().find_map(|block| match block {
            Block::RolePing(role) => Some(*role),
            _ => None,
        });
        last.rows = controls::rows(message);
    }
    parts
}

/// Discord's count is never higher than this.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Shortens text to a limit, between characters as people see them.
pub fn shortened(text: &str, limit: usize) -> String {
    if length(text) <= limit {
        return text.to_owned();
    }
    let mut room = limit.saturating_sub(1);
    let fits = |character: &&str| {
        room.checked_sub(length(character))
            .inspect(|left| room = *left)
            .is_some()
    };
    text.graphemes(true).take_while(fits).chain(["…"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Button, File, Press, ProposalId};

    #[test]
    fn abridging_keeps_a_replys_files_and_buttons() {
        let mut message = Message::text("A line of a long reply\n".repeat(2000))
            .with_buttons([Button::plain("Go", Press::Accept(ProposalId(1)))]);
        message.blocks.push(Block::File(File {
            name: "sheets.txt".to_owned(),
            text: "Rex".to_owned(),
        }));

        let [beginning, file] = &private_parts(&message, "")[..] else {
            panic!("expected the beginning and the file");
        };

        assert!(!beginning.embeds.is_empty());
        assert!(matches!(&file.attachment, Some(Attachment::File(file)) if file.bytes == "Rex"));
        assert_eq!(file.rows.len(), 1);
    }

    #[test]
    fn shortening_falls_between_characters() {
        let family = "👨‍👩‍👧";
        assert_eq!(length(family), 8);
        assert_eq!(
            shortened(&family.repeat(3), 20),
            format!("{family}{family}…")
        );
        assert_eq!(shortened("e\u{301}e\u{301}e\u{301}", 4), "e\u{301}…");
    }
}

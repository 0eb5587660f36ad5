//! Turns a [`Message`] into as many Discord messages as its limits call for. No roll is cut.

mod controls;
mod packing;
mod panels;
mod payload;

use unicode_segmentation::UnicodeSegmentation;

pub use payload::{Part, Payload};

use crate::model::Message;

/// The same message always gives the same parts, so posting can go on after a restart.
pub fn parts(message: &Message, sprites: &str) -> Vec<Part> {
    let mut parts = packing::pack(panels::of(message, sprites));
    // The ping and the buttons belong with the question, which comes last.
    if let Some(last) = parts.last_mut() {
        last.pings.clone_from(&message.pings);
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

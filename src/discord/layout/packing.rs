//! Fits panels into embeds, and embeds into messages, within Discord's limits.

use itertools::Itertools;

use super::panels::{Panel, PanelLine};
use super::part::{Attachment, Embed, Footer, Part, Picture};
use super::{length, shortened};
use crate::markup::Markup::Markdown;
use crate::store::Showing;

const TITLE: usize = 256;
const DESCRIPTION: usize = 4096;
/// Over all the embeds of a message.
const MESSAGE_TEXT: usize = 6000;
const EMBEDS: usize = 10;

pub fn pack(panels: Vec<Panel>) -> Vec<Part> {
    let mut parts = Vec::new();
    let (mut part, mut used) = (Part::default(), 0);
    for panel in panels.into_iter().flat_map(split) {
        let title = shortened(&Markdown.text(&panel.title), TITLE);
        let description = panel.lines.iter().map(|line| &line.markdown).join("\n");
        let size = length(&title) + length(&description) + length(&panel.footer);
        let has_two_files = part.attachment.is_some() && panel.attachment.is_some();
        if used + size > MESSAGE_TEXT || part.embeds.len() == EMBEDS || has_two_files {
            parts.push(std::mem::take(&mut part));
            used = 0;
        }
        used += size;
        for (log, number) in panel.lines.iter().filter_map(|line| line.roll) {
            match part.showings.iter_mut().find(|showing| showing.log == log) {
                Some(showing) => showing.last_roll = number,
                None => part.showings.push(Showing {
                    log,
                    first_roll: number,
                    last_roll: number,
                }),
            }
        }
        let picture = panel.attachment.as_ref().and_then(Attachment::picture_name);
        let embed = Embed {
            title,
            description: Some(description)
                .filter(|text| !text.trim().is_empty())
                .unwrap_or_default(),
            footer: (!panel.footer.is_empty()).then_some(Footer { text: panel.footer }),
            color: panel.colour,
            thumbnail: panel.thumbnail.map(|url| Picture { url }),
            image: picture.map(|name| Picture {
                url: format!("attachment://{name}"),
            }),
        };
        part.embeds.extend((size > 0).then_some(embed));
        part.attachment = panel.attachment.or(part.attachment.take());
    }
    parts.push(part);
    parts
}

/// A long panel goes on in further ones, each with the footer. The attachment goes with the last.
fn split(mut whole: Panel) -> Vec<Panel> {
    let (lines, attachment) = (std::mem::take(&mut whole.lines), whole.attachment.take());
    let sequel = Panel {
        colour: whole.colour,
        footer: whole.footer.clone(),
        ..Panel::default()
    };
    let (mut done, mut panel, mut used) = (Vec::new(), whole, 0);
    for line in lines.into_iter().flat_map(wrap) {
        let size = length(&line.markdown) + 1;
        if used + size > DESCRIPTION {
            done.push(std::mem::replace(&mut panel, sequel.clone()));
            used = 0;
        }
        used += size;
        panel.lines.push(line);
    }
    done.push(Panel {
        attachment,
        ..panel
    });
    done
}

/// Breaks a line that no embed could hold: after a space, and never within an escape.
fn wrap(line: PanelLine) -> Vec<PanelLine> {
    let (mut pieces, mut rest) = (Vec::new(), line.markdown.as_str());
    while length(rest) >= DESCRIPTION {
        // A byte never counts for more than one.
        let head = rest[..rest.floor_char_boundary(DESCRIPTION - 1)].trim_end_matches('\\');
        let cut = head.rfind(' ').map_or(head.len(), |space| space + 1);
        let cut = if cut == 0 { DESCRIPTION - 2 } else { cut };
        pieces.push(&rest[..cut]);
        rest = &rest[cut..];
    }
    pieces.push(rest);
    pieces
        .into_iter()
        .map(|piece| PanelLine {
            markdown: piece.to_owned(),
            roll: line.roll,
        })
        .collect()
}

//! Fits panels into embeds, and embeds into messages, within Discord's limits.

use itertools::Itertools;
use poise::serenity_prelude::{CreateEmbed, CreateEmbedFooter};

use super::panels::{Panel, PanelLine};
use super::payload::{Attachment, Part};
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
        if size > 0 {
            part.embeds.push(embed(title, description, &panel));
        }
        part.attachment = panel.attachment.or(part.attachment.take());
    }
    parts.push(part);
    parts
}

fn embed(title: String, description: String, panel: &Panel) -> CreateEmbed {
    let mut embed = CreateEmbed::new();
    if !title.is_empty() {
        embed = embed.title(title);
    }
    if !description.trim().is_empty() {
        embed = embed.description(description);
    }
    if !panel.footer.is_empty() {
        embed = embed.footer(CreateEmbedFooter::new(&panel.footer));
    }
    if let Some(colour) = panel.colour {
        embed = embed.colour(colour);
    }
    if let Some(thumbnail) = &panel.thumbnail {
        embed = embed.thumbnail(thumbnail);
    }
    if let Some(picture) = panel.attachment.as_ref().and_then(Attachment::picture_name) {
        embed = embed.attachment(picture);
    }
    embed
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

//! What goes into one Discord message.

use std::fs::File;
use std::io::{Read, Seek};
use std::sync::Arc;

use bytes::Bytes;
use itertools::Itertools;
use poise::serenity_prelude::CreateActionRow;
use serde::Serialize;

use super::shortened;
use crate::markup::unescaped;
use crate::model::{RoleId, UserId};
use crate::picture::chart::BarChart;
use crate::picture::map;
use crate::store::Showing;

/// The name of the file that stands in for embeds.
pub const TEXT_FILE: &str = "message.txt";
const ALT_TEXT: usize = 1024;
/// A larger file may not be uploaded in the time that a first answer has.
const BULKY_BYTES: usize = 512 * 1024;

#[derive(Debug, Clone, Default)]
pub struct Part {
    pub(super) pings: Vec<UserId>,
    pub(super) role_ping: Option<RoleId>,
    /// The bot's own words, outside the embeds.
    pub(super) note: &'static str,
    pub(super) embeds: Vec<Embed>,
    pub(super) rows: Vec<CreateActionRow>,
    pub(super) attachment: Option<Attachment>,
    /// The rolls that it shows.
    pub showings: Vec<Showing>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Embed {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub footer: Option<Footer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thumbnail: Option<Picture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<Picture>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Footer {
    pub text: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct Picture {
    pub url: String,
}

#[derive(Debug, Clone)]
pub enum Attachment {
    File(Upload),
    /// Read only as it is sent.
    Archive(String, Arc<File>),
    Map(map::Map),
    Chart {
        chart: BarChart,
        description: String,
    },
}

#[derive(Debug, Clone)]
pub struct Upload {
    pub name: String,
    pub alt_text: Option<String>,
    pub bytes: Bytes,
}

impl Part {
    /// What is posted in the place of a part that Discord takes in no form.
    pub fn placeholder(&self) -> Self {
        Self {
            pings: self.pings.clone(),
            note: "Discord refused a message that belongs here, so it was set aside. Staff can see why \
                   with /audit posts. Its rolls are in /audit rolls, and /battle status shows what to do next.",
            ..Self::default()
        }
    }

    /// The same for a private reply, which is not kept.
    pub fn apology() -> Self {
        Self {
            note: "Discord refused this reply for something in it. Whoever runs the bot can see why in its log.",
            ..Self::default()
        }
    }

    pub fn is_bulky(&self) -> bool {
        match &self.attachment {
            Some(Attachment::File(file)) => file.bytes.len() > BULKY_BYTES,
            Some(Attachment::Archive(..)) => true,
            Some(Attachment::Map(_) | Attachment::Chart { .. }) | None => false,
        }
    }

    /// The words of its embeds, and its map in letters.
    pub(super) fn text(&self) -> String {
        let map = match &self.attachment {
            Some(Attachment::Map(map)) => Some(map.text()),
            _ => None,
        };
        self.embeds.iter().map(Embed::text).chain(map).join("\n\n")
    }
}

impl Embed {
    fn text(&self) -> String {
        let footer = self.footer.as_ref().map(|footer| footer.text.clone());
        let pieces = [unescaped(&self.title), unescaped(&self.description)];
        let pieces = pieces.into_iter().chain(footer);
        pieces.filter(|piece| !piece.is_empty()).join("\n")
    }
}

impl Attachment {
    /// The name by which an embed shows it, if it is a picture.
    pub(super) fn picture_name(&self) -> Option<&'static str> {
        match self {
            Self::File(_) | Self::Archive(..) => None,
            Self::Map(_) => Some("field.png"),
            Self::Chart { .. } => Some("chart.png"),
        }
    }

    pub(super) fn into_upload(self) -> anyhow::Result<Upload> {
        let name = self.picture_name().unwrap_or_default();
        let (png, description) = match self {
            Self::File(file) => return Ok(file),
            Self::Archive(name, mut file) => {
                let mut bytes = Vec::new();
                file.rewind()?;
                file.read_to_end(&mut bytes)?;
                return Ok(Upload::new(&name, bytes));
            }
            Self::Map(map) => (map.png()?, map.alt_text()),
            Self::Chart { chart, description } => (chart.png()?, description),
        };
        Ok(Upload {
            alt_text: Some(shortened(&description, ALT_TEXT)),
            ..Upload::new(name, png)
        })
    }
}

impl Upload {
    pub(super) fn new(name: &str, bytes: impl Into<Bytes>) -> Self {
        Self {
            name: name.to_owned(),
            alt_text: None,
            bytes: bytes.into(),
        }
    }
}

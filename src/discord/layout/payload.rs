//! One Discord message, and its JSON.

use itertools::Itertools;
use poise::serenity_prelude::{CreateActionRow, CreateAttachment, CreateEmbed, MessageFlags};
use serde_json::{Value, json};
use tallgrass_rules::battle::Board;

use super::shortened;
use crate::model::{File, UserId};
use crate::picture::chart::BarChart;
use crate::picture::{self, map};
use crate::store::Showing;

const ALT_TEXT: usize = 1024;
/// What Discord takes on a server with no boosts.
const FILE_BYTES: usize = 10 * 1024 * 1024;

#[derive(Debug, Clone, Default)]
pub struct Part {
    pub(super) pings: Vec<UserId>,
    pub(super) embeds: Vec<CreateEmbed>,
    pub(super) rows: Vec<CreateActionRow>,
    pub(super) attachment: Option<Attachment>,
    /// The rolls that it shows.
    pub showings: Vec<Showing>,
}

#[derive(Debug, Clone)]
pub enum Attachment {
    File(File),
    Map(Board),
    Chart {
        chart: BarChart,
        description: String,
    },
}

#[derive(Debug, Clone, Default)]
pub struct Payload {
    pub json: Value,
    pub file: Option<CreateAttachment>,
}

impl Part {
    pub async fn payload(&self) -> Payload {
        let mut json = json!({
            "content": self.pings.iter().map(|user| format!("<@{user}>")).join(" "),
            // Always given, since without it a mention in anyone's text would ping.
            "allowed_mentions": { "parse": [], "users": self.pings.iter().map(UserId::to_string).collect_vec() },
            "embeds": self.embeds,
            "components": self.rows,
        });
        let Some(attachment) = self.attachment.clone() else {
            return Payload { json, file: None };
        };
        // Drawing takes milliseconds, which is too long for an async thread.
        match tokio::task::spawn_blocking(|| attachment.into_file()).await {
            Ok(Ok(file)) if file.data.len() > FILE_BYTES => {
                json["content"] =
                    "The file is over Discord's limit of 10 MiB. Ask for less at a time.".into();
            }
            Ok(Ok(file)) => {
                json["attachments"] = json!([file]);
                return Payload {
                    json,
                    file: Some(file),
                };
            }
            failed => tracing::error!(?failed, "a picture was not drawn"),
        }
        Payload { json, file: None }
    }
}

impl Attachment {
    /// The name by which an embed shows it, if it is a picture.
    pub(super) fn picture_name(&self) -> Option<&'static str> {
        match self {
            Self::File(_) => None,
            Self::Map(_) => Some("field.png"),
            Self::Chart { .. } => Some("chart.png"),
        }
    }

    fn into_file(self) -> Result<CreateAttachment, picture::Error> {
        let name = self.picture_name().unwrap_or_default();
        let (png, description) = match self {
            Self::File(file) => return Ok(CreateAttachment::bytes(file.text, file.name)),
            Self::Map(board) => (map::png(&board)?, map::alt_text(&board)),
            Self::Chart { chart, description } => (chart.png()?, description),
        };
        Ok(CreateAttachment::bytes(png, name).description(shortened(&description, ALT_TEXT)))
    }
}

impl Payload {
    pub fn of(body: &impl serde::Serialize) -> Self {
        Self {
            json: json!(body),
            file: None,
        }
    }

    pub fn in_private(mut self) -> Self {
        self.json["flags"] = MessageFlags::EPHEMERAL.bits().into();
        self
    }

    pub fn without_thumbnails(mut self) -> Self {
        for embed in self.json["embeds"]
            .as_array_mut()
            .into_iter()
            .flatten()
            .filter_map(Value::as_object_mut)
        {
            embed.remove("thumbnail");
        }
        self
    }
}

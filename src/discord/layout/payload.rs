//! A part as it is sent, and the plainer forms to try when Discord refuses it.

use std::borrow::Cow;

use itertools::Itertools;
use poise::serenity_prelude::{CreateActionRow, MessageFlags};
use serde::Serialize;

use super::part::{Attachment, Embed, Part, TEXT_FILE, Upload};

/// What Discord takes on a server with no boosts.
const FILE_BYTES: usize = 10 * 1024 * 1024;

#[derive(Debug, Clone)]
pub struct Payload<'a> {
    part: &'a Part,
    note: &'static str,
    embeds: Cow<'a, [Embed]>,
    files: Vec<Upload>,
    is_private: bool,
}

/// A message's JSON. Every list is given, since an edit keeps what it leaves out.
#[derive(Serialize)]
pub struct Body<'a> {
    content: String,
    /// Without it, a mention in anyone's text would ping.
    allowed_mentions: Mentions,
    embeds: &'a [Embed],
    components: &'a [CreateActionRow],
    attachments: Vec<Described<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<MessageFlags>,
}

#[derive(Serialize)]
struct Mentions {
    parse: [&'static str; 0],
    users: Vec<String>,
    roles: Vec<String>,
}

#[derive(Serialize)]
struct Described<'a> {
    /// The file's place among the uploads.
    id: String,
    filename: &'a str,
    description: Option<&'a str>,
}

impl Part {
    pub async fn payload(&self) -> Payload<'_> {
        let mut payload = Payload {
            part: self,
            note: self.note,
            embeds: Cow::Borrowed(&self.embeds),
            files: Vec::new(),
            is_private: false,
        };
        let Some(attachment) = self.attachment.clone() else {
            return payload;
        };
        // Drawing takes milliseconds, which is too long for an async thread.
        match tokio::task::spawn_blocking(|| attachment.into_upload()).await {
            Ok(Ok(file)) if file.bytes.len() > FILE_BYTES => {
                payload.note =
                    "The file is over Discord's limit of 10 MiB. Ask for less at a time.";
            }
            Ok(Ok(file)) => payload.files.push(file),
            failed => tracing::error!(?failed, "an attachment was not made"),
        }
        payload
    }
}

impl Payload<'_> {
    pub fn in_private(self) -> Self {
        Self {
            is_private: true,
            ..self
        }
    }

    pub fn has_embeds(&self) -> bool {
        !self.embeds.is_empty()
    }

    pub fn files(&self) -> &[Upload] {
        &self.files
    }

    pub fn body(&self) -> Body<'_> {
        let pings = self.part.pings.iter();
        let mentions = pings.clone().map(|user| format!("<@{user}>"));
        let role = self.part.role_ping;
        let mentions = mentions.chain(role.map(|role| format!("<@&{role}>")));
        let note = (!self.note.is_empty()).then(|| self.note.to_owned());
        let attachments = self.files.iter().enumerate().map(|(id, file)| Described {
            id: id.to_string(),
            filename: &file.name,
            description: file.alt_text.as_deref(),
        });
        Body {
            content: mentions.chain(note).join(" "),
            allowed_mentions: Mentions {
                parse: [],
                users: pings.map(ToString::to_string).collect(),
                roles: role.iter().map(ToString::to_string).collect(),
            },
            embeds: &self.embeds,
            components: &self.part.rows,
            attachments: attachments.collect(),
            flags: self.is_private.then_some(MessageFlags::EPHEMERAL),
        }
    }

    /// First without thumbnails, whose addresses only Discord can judge, and then as text.
    pub fn plainer(mut self) -> Option<Self> {
        if self.embeds.iter().all(|embed| embed.thumbnail.is_none()) {
            return self.has_embeds().then(|| self.as_text());
        }
        for embed in self.embeds.to_mut() {
            embed.thumbnail = None;
        }
        Some(self)
    }

    /// A text file takes the place of the embeds and their pictures. Pings and buttons stay.
    pub fn as_text(&self) -> Self {
        let mut files = vec![Upload::new(TEXT_FILE, self.part.text())];
        if matches!(
            self.part.attachment,
            Some(Attachment::File(_) | Attachment::Archive(..))
        ) {
            files.extend_from_slice(&self.files);
        }
        Self {
            note: "Discord would not show this message as it was, so here it is as a file.",
            embeds: Cow::default(),
            files,
            ..*self
        }
    }
}

impl Body<'_> {
    /// Who sees a message is settled when it is made.
    pub fn for_edit(self) -> Self {
        Self {
            flags: None,
            ..self
        }
    }
}

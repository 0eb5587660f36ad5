//! Every way to send a message, each with the same fallbacks.

use poise::serenity_prelude::{self as serenity, InteractionId, MessageFlags};
use reqwest::Method;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::transport::Request;
use super::{Failure, Rest, code};
use crate::discord::layout::{Body, Payload, TEXT_FILE, Upload};
use crate::model::{ChannelId, MessageId};

/// How an interaction is answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Callback {
    Message = 4,
    Defer = 5,
    Update = 7,
    Form = 9,
}

#[derive(Clone, Copy)]
pub enum Destination<'a> {
    /// An interaction's first answer, by its id and token.
    Callback(InteractionId, &'a str, Callback),
    /// An edit of that answer.
    Original(&'a str),
    FollowUp(&'a str),
    /// Posting the same nonce again within a few minutes gives the first message back.
    Channel(ChannelId, &'a str),
}

#[derive(Debug, Deserialize)]
pub struct Posted {
    id: serenity::MessageId,
    #[serde(default)]
    flags: MessageFlags,
    #[serde(default)]
    embeds: Vec<IgnoredAny>,
    #[serde(default)]
    attachments: Vec<Attached>,
}

#[derive(Debug, Deserialize)]
struct Attached {
    filename: String,
}

#[derive(Serialize)]
struct Answer<T> {
    #[serde(rename = "type")]
    kind: u8,
    data: T,
}

#[derive(Deserialize)]
struct Answered {
    resource: Resource,
}

#[derive(Deserialize)]
struct Resource {
    message: Posted,
}

#[derive(Serialize)]
struct Once<'a> {
    #[serde(flatten)]
    body: Body<'a>,
    nonce: &'a str,
    enforce_nonce: bool,
}

impl Rest {
    /// Sends a message in the richest form that Discord takes, and gives its id if Discord does.
    pub async fn deliver(
        &self,
        to: Destination<'_>,
        payload: &Payload<'_>,
    ) -> Result<Option<MessageId>, Failure> {
        let mut payload = payload.clone();
        loop {
            match self.send(to, &payload).await {
                Ok(Some(posted)) => return self.complete(to, &posted, &payload).await.map(Some),
                Ok(None) => return Ok(None),
                Err(failure) if failure.is_about_content() => {
                    tracing::warn!(%failure, "a message was refused for its content");
                    payload = payload.plainer().ok_or(failure)?;
                }
                Err(failure) => return Err(failure),
            }
        }
    }

    /// Where the bot may not embed, Discord can take a message and drop its embeds. Their text is
    /// then added to it as a file.
    pub async fn complete(
        &self,
        sent_to: Destination<'_>,
        posted: &Posted,
        payload: &Payload<'_>,
    ) -> Result<MessageId, Failure> {
        let id = MessageId(posted.id.into());
        if payload.has_embeds() && !posted.is_readable() {
            tracing::warn!(%id, "Discord dropped the embeds: the bot lacks Embed Links");
            let path = match sent_to {
                Destination::Callback(_, token, _) | Destination::Original(token) => {
                    self.original_path(token)
                }
                Destination::FollowUp(token) => {
                    format!("{}/messages/{id}", self.webhook_path(token))
                }
                Destination::Channel(channel, _) => format!("/channels/{channel}/messages/{id}"),
            };
            self.edit(path, &payload.as_text()).await?;
        }
        Ok(id)
    }

    /// Gives the message that the answer made, if it made one and Discord says which.
    pub async fn call_back(
        &self,
        (id, token): (InteractionId, &str),
        kind: Callback,
        data: impl Serialize,
        files: &[Upload],
    ) -> Result<Option<Posted>, Failure> {
        let path = format!("/interactions/{id}/{token}/callback?with_response=true");
        let kind = kind as u8;
        let request = Request::new(Method::POST, path, &Answer { kind, data })?;
        match self.transport.send(request.with_files(files)).await {
            Ok(answer) => {
                let answered = serde_json::from_slice::<Answered>(&answer).ok();
                Ok(answered.map(|answered| answered.resource.message))
            }
            Err(failure) if failure.code() == Some(code::ALREADY_ACKNOWLEDGED) => Ok(None),
            Err(failure) => Err(failure),
        }
    }

    /// The message with which an interaction was answered.
    pub async fn original(&self, token: &str) -> Result<Posted, Failure> {
        let request = Request::get(self.original_path(token));
        self.transport.fetch(request).await
    }

    async fn send(
        &self,
        to: Destination<'_>,
        payload: &Payload<'_>,
    ) -> Result<Option<Posted>, Failure> {
        let (body, files) = (payload.body(), payload.files());
        let request = match to {
            Destination::Callback(id, token, kind) => {
                return self.call_back((id, token), kind, body, files).await;
            }
            Destination::Original(token) => {
                return self
                    .edit(self.original_path(token), payload)
                    .await
                    .map(Some);
            }
            Destination::FollowUp(token) => {
                Request::new(Method::POST, self.webhook_path(token), &body)?
            }
            Destination::Channel(channel, nonce) => {
                let once = Once {
                    body,
                    nonce,
                    enforce_nonce: true,
                };
                Request::new(Method::POST, format!("/channels/{channel}/messages"), &once)?
            }
        };
        let request = request.with_files(files);
        self.transport.fetch(request).await.map(Some)
    }

    async fn edit(&self, path: String, payload: &Payload<'_>) -> Result<Posted, Failure> {
        let request = Request::new(Method::PATCH, path, &payload.body().for_edit())?;
        let request = request.with_files(payload.files());
        self.transport.fetch(request).await
    }

    fn webhook_path(&self, token: &str) -> String {
        format!("/webhooks/{}/{token}", self.application.id)
    }

    fn original_path(&self, token: &str) -> String {
        self.webhook_path(token) + "/messages/@original"
    }
}

impl Posted {
    pub fn is_public(&self) -> bool {
        !self.flags.contains(MessageFlags::EPHEMERAL)
    }

    fn is_readable(&self) -> bool {
        let shows_embeds =
            !self.embeds.is_empty() && !self.flags.contains(MessageFlags::SUPPRESS_EMBEDS);
        let is_text = |file: &Attached| file.filename == TEXT_FILE;
        shows_embeds || self.attachments.iter().any(is_text)
    }
}

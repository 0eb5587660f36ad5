//! Interactions that serenity cannot parse, which it would drop with nothing in the log.

use std::sync::Arc;

use poise::serenity_prelude::{
    self as serenity, Event, Interaction, InteractionId, InteractionType, MessageFlags,
};
use serde::Deserialize;
use serde_json::json;

use super::rest::{Callback, Rest};

pub const NOT_UNDERSTOOD: &str = "The bot could not read that command, and nothing was changed. If Discord shows an old form of it, restart Discord.";

pub struct Unreadable(pub Arc<Rest>);

/// All that it takes to answer.
#[derive(Deserialize)]
struct Envelope {
    id: InteractionId,
    token: String,
    #[serde(rename = "type")]
    kind: InteractionType,
}

#[serenity::async_trait]
impl serenity::RawEventHandler for Unreadable {
    async fn raw_event(&self, _: serenity::Context, event: Event) {
        let sent = match event {
            Event::Unknown(event) if event.kind == "INTERACTION_CREATE" => event.value,
            _ => return,
        };
        // Only the cause, since the interaction itself holds a token and people's text.
        let cause = Interaction::deserialize(&sent)
            .err()
            .map(|error| error.to_string());
        tracing::error!(kind = %sent["type"], cause, "an interaction cannot be parsed");
        if let Ok(Envelope { id, token, kind }) = Envelope::deserialize(&sent)
            && kind != InteractionType::Autocomplete
        {
            let answer = json!({ "content": NOT_UNDERSTOOD, "flags": MessageFlags::EPHEMERAL });
            if let Err(failure) = self
                .0
                .call_back((id, &token), Callback::Message, answer, &[])
                .await
            {
                tracing::warn!(%failure, "that interaction was not answered");
            }
        }
    }
}

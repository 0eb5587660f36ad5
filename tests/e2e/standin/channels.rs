//! The calls under `/channels`, which unlike an interaction's need permissions and an open thread.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::{
    Call, Id, Permissions, Refusal,
    limits::Check,
    posting::Draft,
    refusal::Outcome,
    rest::Request,
    state::{State, items, text},
    world::Kind,
};

/// Discord promises "a few minutes".
const NONCE_LIFETIME: Duration = Duration::from_secs(120);

impl State {
    pub fn channel_call(&mut self, call: Call, channel: Id, request: &Request) -> Outcome {
        let is_locked = self.world.visible_channel(channel)?.locked;
        let draft = Draft {
            body: &request.body,
            uploads: &request.uploads,
            answering: None,
        };
        let message = request.target.item.and_then(|id| self.messages.get(&id));
        let message = message.filter(|it| it.channel == channel && !it.ephemeral);
        let message = message.map(|it| it.id).ok_or(Refusal::UNKNOWN_MESSAGE);
        match call {
            Call::Post | Call::EditMessage if is_locked => Err(Refusal::LOCKED),
            Call::Post => self.post(channel, draft),
            Call::EditMessage => {
                if !draft.uploads.is_empty() {
                    self.require(channel, Permissions::ATTACH_FILES)?;
                }
                Ok(self.edit_message(message?, draft)?.json())
            }
            Call::DeleteMessage => self.delete_message(message?).map(|()| Value::Null),
            Call::GetChannel => Ok(self.world.channel_json(channel)),
            Call::GetMessage => {
                self.require(channel, Permissions::READ_MESSAGE_HISTORY)?;
                Ok(self.messages[&message?].json())
            }
            Call::ListMessages => Ok(self.list_messages(channel, request)),
            Call::CreateThread => {
                let starter = request.target.item.map(|_| message).transpose()?;
                self.create_thread(channel, starter, draft)
            }
            Call::AddThreadMember => Ok(Value::Null),
            _ => unreachable!("{call:?} names no channel"),
        }
    }

    fn require(&self, channel: Id, needed: Permissions) -> Result<(), Refusal> {
        let is_allowed = self.world.bot_permissions(channel).contains(needed);
        is_allowed.then_some(()).ok_or(Refusal::NO_PERMISSION)
    }

    fn post(&mut self, channel: Id, draft: Draft) -> Outcome {
        let body = draft.body;
        let mut needed = match self.world.channels[&channel].kind {
            kind if kind.is_thread() => Permissions::SEND_MESSAGES_IN_THREADS,
            kind if kind.takes_messages() => Permissions::SEND_MESSAGES,
            kind => return Err(Refusal::WRONG_CHANNEL_TYPE.because(format!("post in a {kind:?}"))),
        };
        let is_reply = !body["message_reference"].is_null();
        needed.set(Permissions::READ_MESSAGE_HISTORY, is_reply);
        let has_embeds = !items(&body["embeds"]).is_empty();
        needed.set(
            Permissions::EMBED_LINKS,
            has_embeds && !self.screening.drops_embeds,
        );
        needed.set(Permissions::ATTACH_FILES, !draft.uploads.is_empty());
        self.require(channel, needed)?;

        let nonce = (!body["nonce"].is_null()).then(|| body["nonce"].to_string());
        if body["enforce_nonce"] == true
            && let Some((at, id)) = nonce.as_ref().and_then(|nonce| self.nonces.get(nonce))
            && at.elapsed() < NONCE_LIFETIME
            && let Some(first) = self.messages.get(id)
        {
            return Ok(first.json());
        }
        let message = self.create_message(channel, draft)?;
        self.revive_thread(channel);
        let seen = nonce.map(|nonce| (nonce, (Instant::now(), message.id)));
        self.nonces.extend(seen);
        Ok(message.json())
    }

    /// Newest first, as Discord gives them.
    fn list_messages(&self, channel: Id, request: &Request) -> Value {
        if !self.world.bot_permissions(channel).read_message_history() {
            return Value::Array(Vec::new());
        }
        let number = |name| request.number(name);
        let limit = number("limit").map_or(50, |limit| limit.min(100) as usize);
        let ids = &self.world.channels[&channel].messages;
        let start = match (number("after"), number("before")) {
            (Some(after), _) => ids.partition_point(|&id| id <= after)..ids.len(),
            (_, before) => {
                let end = ids.partition_point(|&id| id < before.unwrap_or(Id::MAX));
                end.saturating_sub(limit)..end
            }
        };
        let page = ids[start].iter().take(limit).rev();
        let page = page.filter_map(|id| self.messages.get(id));
        page.map(|message| message.json()).collect()
    }

    /// A thread that starts from a message shares that message's id.
    fn create_thread(&mut self, parent: Id, starter: Option<Id>, draft: Draft) -> Outcome {
        let channel = &self.world.channels[&parent];
        let (guild, kind) = (channel.guild, channel.kind);
        let (needed, thread_kind) = match kind {
            Kind::Text => (Permissions::CREATE_PUBLIC_THREADS, Kind::Thread),
            Kind::Announcements => (Permissions::CREATE_PUBLIC_THREADS, Kind::AnnouncementThread),
            Kind::Forum | Kind::Media => (Permissions::SEND_MESSAGES, Kind::Thread),
            _ => return Err(Refusal::WRONG_CHANNEL_TYPE.because(format!("a thread in a {kind:?}"))),
        };
        self.require(parent, needed)?;
        let name = &draft.body["name"];
        Check::run(|check| {
            check.text("thread name", name, 1..=100);
            let asked = &draft.body["type"];
            check.require(asked.is_null() || *asked == thread_kind as u8, || {
                format!("a thread of type {asked} in a {kind:?}")
            });
        })?;
        let id = starter.unwrap_or_else(|| self.ids.next());
        if self.world.channels.contains_key(&id) {
            return Err(Refusal::HAS_THREAD);
        }
        self.add_channel_as(id, guild, text(name), thread_kind, Some(parent));
        if !kind.takes_messages() {
            let body = &draft.body["message"];
            self.create_message(id, Draft { body, ..draft })?;
        }
        Ok(self.world.channel_json(id))
    }
}

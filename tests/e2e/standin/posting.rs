//! Making and editing messages. Every route comes through here, so none skips a limit.

use std::sync::Arc;

use axum::body::Bytes;
use serde_json::{Value, json};

use super::{
    BOT_ID, File, Id, Message, Ping, Refusal,
    limits::{Check, check_uploads, embed_pictures},
    message::{EPHEMERAL, LOADING},
    rest::Upload,
    state::{State, id_of, items, text},
};

/// What a bot sent for a new message or an edit.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    pub body: &'a Value,
    pub uploads: &'a [Upload],
    /// The user whose interaction it answers.
    pub answering: Option<Id>,
}

impl State {
    pub fn create_message(&mut self, channel: Id, draft: Draft) -> Result<Arc<Message>, Refusal> {
        let blank = self.blank_message(channel, draft);
        let (wire, files, pings) = self.compose(blank, &[], draft)?;
        Ok(self.publish(Message::new(&wire, files, pings), draft))
    }

    /// The "thinking…" message of a deferred reply, which fixes who can see it.
    pub fn create_placeholder(&mut self, channel: Id, draft: Draft) -> Arc<Message> {
        let mut wire = self.blank_message(channel, draft);
        wire["flags"] = json!(flags(&wire) | LOADING);
        self.publish(Message::new(&wire, vec![], vec![]), draft)
    }

    pub fn edit_message(&mut self, id: Id, draft: Draft) -> Result<Arc<Message>, Refusal> {
        let old = self.messages.get(&id).cloned();
        let old = old.ok_or(Refusal::UNKNOWN_MESSAGE)?;
        let channel = &self.world.channels[&old.channel];
        if channel.archived && !old.ephemeral {
            return Err(Refusal::ARCHIVED);
        }
        let (mut wire, files, _) = self.compose(old.json(), &old.files, draft)?;
        wire["flags"] = json!(flags(&wire) & !LOADING);
        wire["edited_timestamp"] = now();
        Ok(self.store(Message::new(&wire, files, old.pings.clone())))
    }

    pub fn delete_message(&mut self, id: Id) -> Result<(), Refusal> {
        let removed = self.messages.remove(&id);
        removed.map(drop).ok_or(Refusal::UNKNOWN_MESSAGE)
    }

    /// Those of these messages that still exist and say something.
    pub fn readable(&self, ids: &[Id]) -> Vec<Arc<Message>> {
        let messages = ids.iter().filter_map(|id| self.messages.get(id));
        messages.filter(|it| !it.loading).cloned().collect()
    }

    /// Keeps a file where its URL serves it.
    pub fn host_file(&mut self, name: &str, bytes: Bytes) -> File {
        let id = self.ids.next();
        self.files.insert(id, bytes.clone());
        let in_url = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "_");
        File {
            id,
            name: name.to_owned(),
            alt_text: None,
            url: format!("http://{}/attachments/{id}/{in_url}", self.address),
            bytes,
        }
    }

    fn blank_message(&mut self, channel: Id, draft: Draft) -> Value {
        // Only an interaction's message can be private.
        let flags = draft.answering.map_or(0, |_| flags(draft.body) & EPHEMERAL);
        json!({
            "id": self.ids.next().to_string(), "channel_id": channel.to_string(), "type": 0,
            "author": self.world.user_json(BOT_ID), "timestamp": now(), "flags": flags,
            "content": "", "embeds": [], "components": [], "attachments": [], "tts": false,
            "pinned": false, "mention_everyone": false, "mentions": [], "mention_roles": [],
        })
    }

    /// Lays a draft over a message. What the draft leaves out stays as it was.
    fn compose(
        &mut self,
        mut wire: Value,
        old_files: &[File],
        draft: Draft,
    ) -> Result<(Value, Vec<File>, Vec<Ping>), Refusal> {
        let body = draft.body;
        check_uploads(draft.uploads)?;
        let files = self.files_after(old_files, draft);
        Check::run(|check| {
            check.message(body);
            check.count("files", files.len(), 0..=10);
            let pictures = items(&body["embeds"]).iter().flat_map(embed_pictures);
            for name in pictures.filter_map(|url| url.strip_prefix("attachment://")) {
                let is_attached = files.iter().any(|file| file.name == name);
                check.require(is_attached, || format!("{name} is shown but not attached"));
            }
        })?;
        self.screening.judge(draft)?;
        if let Some(content) = body.get("content") {
            wire["content"] = json!(text(content).trim());
        }
        for list in ["embeds", "components"] {
            if let Some(new) = body.get(list) {
                wire[list] = json!(items(new));
            }
        }
        let channel = id_of(&wire["channel_id"]).expect("a channel id");
        let drops_embeds =
            self.screening.drops_embeds && !self.world.bot_permissions(channel).embed_links();
        if drops_embeds {
            wire["embeds"] = json!([]);
        }
        wire["attachments"] = files.iter().map(File::json).collect();
        let content = text(&wire["content"]);
        let lists = ["embeds", "components", "attachments"];
        if content.is_empty() && lists.iter().all(|list| items(&wire[list]).is_empty()) {
            let refusal = Refusal::EMPTY_MESSAGE;
            return Err(if drops_embeds {
                refusal
            } else {
                refusal.because("empty message")
            });
        }
        let pings = Ping::all_in(
            content,
            &body["allowed_mentions"],
            draft.answering.is_some(),
        );
        Ok((wire, files, pings))
    }

    /// `attachments` lists the old files that stay, and describes new ones by their part's number.
    fn files_after(&mut self, old_files: &[File], draft: Draft) -> Vec<File> {
        let listed = &draft.body["attachments"];
        let entry = |id| items(listed).iter().find(|it| id_of(&it["id"]) == id);
        let mut files = old_files.to_vec();
        files.retain(|file| listed.is_null() || entry(Some(file.id)).is_some());
        for upload in draft.uploads {
            let alt_text = entry(upload.index).and_then(|it| it["description"].as_str());
            files.push(File {
                alt_text: alt_text.map(str::to_owned),
                ..self.host_file(&upload.name, upload.bytes.clone())
            });
        }
        files
    }

    fn publish(&mut self, message: Message, draft: Draft) -> Arc<Message> {
        let reader = draft.answering.filter(|_| message.ephemeral);
        match reader.and_then(|id| self.world.users.get_mut(&id)) {
            Some(user) => user.private_messages.push(message.id),
            None => {
                let channel = self.world.channel_mut(message.channel);
                channel.messages.push(message.id);
            }
        }
        self.store(message)
    }

    fn store(&mut self, message: Message) -> Arc<Message> {
        let message = Arc::new(message);
        self.messages.insert(message.id, Arc::clone(&message));
        if !message.ephemeral {
            let changes = &self.world.channels[&message.channel].changes;
            changes.send_modify(|ids| ids.push(message.id));
        }
        message
    }
}

fn flags(message: &Value) -> u64 {
    message["flags"].as_u64().unwrap_or(0)
}

fn now() -> Value {
    json!(jiff::Timestamp::now().to_string())
}

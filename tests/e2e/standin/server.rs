//! The handles with which a test builds a server and reads its channels.

use std::{collections::HashMap, sync::Arc, time::Duration};

use serde_json::json;

use super::{
    Call, Fault, Id, Member, Message, PATIENCE, Permissions,
    state::Shared,
    world::{ChannelData, Guild, Kind, USUAL_PERMISSIONS, User},
};

#[derive(Clone)]
pub struct Server {
    pub id: Id,
    /// The channel that the server starts with, and where its members are at first.
    pub general: Channel,
}

#[derive(Clone, Copy, Debug)]
pub struct Role {
    pub id: Id,
}

impl Server {
    pub(super) fn create(shared: &Shared, name: &str) -> Self {
        let state = &mut *shared.lock();
        let shards = state.gateway.recommended_shards;
        let shard = state.world.guilds.len() as u64 % shards;
        let id = state.ids.next_on_shard(shard, shards);
        let guild = Guild {
            name: name.to_owned(),
            channels: Vec::new(),
            roles: [(id, ("@everyone".to_owned(), USUAL_PERMISSIONS))].into(),
            members: HashMap::new(),
            bot_permissions: USUAL_PERMISSIONS,
            has_bot: true,
        };
        state.world.guilds.insert(id, guild);
        let json = state.world.guild_json(id);
        state.gateway.dispatch(id, "GUILD_CREATE", &json);
        let general = Channel {
            id: state.add_channel(id, "general", Kind::Text, None),
            server: id,
            shared: shared.clone(),
        };
        Self { id, general }
    }

    pub fn channel(&self, name: &str) -> Channel {
        self.general.create(name, Kind::Text, None)
    }

    pub fn channel_of(&self, kind: Kind) -> Channel {
        self.general.create(&format!("{kind:?}"), kind, None)
    }

    pub fn category(&self, name: &str) -> Channel {
        self.general.create(name, Kind::Category, None)
    }

    /// A forum. Its posts are made with [`Channel::thread`].
    pub fn forum(&self, name: &str) -> Channel {
        self.general.create(name, Kind::Forum, None)
    }

    pub fn role(&self, name: &str, permissions: Permissions) -> Role {
        let state = &mut *self.general.shared.lock();
        let id = state.ids.next();
        let roles = &mut state.world.guild_mut(self.id).roles;
        roles.insert(id, (name.to_owned(), permissions));
        let role = state.world.role_json(self.id, id);
        let event = json!({"guild_id": self.id.to_string(), "role": role});
        state.gateway.dispatch(self.id, "GUILD_ROLE_CREATE", &event);
        Role { id }
    }

    /// The member of this name, who joins if need be. A name is one user in every server.
    pub fn member(&self, name: &str) -> Member {
        let state = &mut *self.general.shared.lock();
        let known = state.world.user_ids.entry(name.to_owned());
        let id = *known.or_insert_with(|| state.ids.next());
        state.world.users.entry(id).or_insert_with(|| User {
            name: name.to_owned(),
            private_messages: Vec::new(),
        });
        let members = &mut state.world.guild_mut(self.id).members;
        members.entry(id).or_default();
        Member {
            id,
            channel: self.general.clone(),
        }
    }

    /// A member with the Administrator permission.
    pub fn admin(&self, name: &str) -> Member {
        let role = self.role("Admin", Permissions::ADMINISTRATOR);
        self.member(name).with_role(role)
    }

    /// Kicks the bot. The server is no longer listed, and its channels are closed to the bot.
    pub fn remove_bot(&self) {
        let state = &mut *self.general.shared.lock();
        state.world.guild_mut(self.id).has_bot = false;
        let event = json!({"id": self.id.to_string()});
        state.gateway.dispatch(self.id, "GUILD_DELETE", &event);
    }

    pub fn add_bot(&self) {
        let state = &mut *self.general.shared.lock();
        state.world.guild_mut(self.id).has_bot = true;
        let event = state.world.guild_json(self.id);
        state.gateway.dispatch(self.id, "GUILD_CREATE", &event);
    }

    /// Takes permissions from the bot in the whole server, as a trimmed invite link does.
    pub fn deny_bot(&self, permissions: Permissions) {
        let mut state = self.general.shared.lock();
        state.world.guild_mut(self.id).bot_permissions -= permissions;
    }
}

/// A text channel, category, forum or thread.
#[derive(Clone)]
pub struct Channel {
    pub id: Id,
    pub server: Id,
    pub(super) shared: Shared,
}

impl Channel {
    /// A text channel in this category.
    pub fn channel(&self, name: &str) -> Self {
        self.create(name, Kind::Text, Some(self.id))
    }

    /// A thread of this text channel, or a post of this forum.
    pub fn thread(&self, name: &str) -> Self {
        self.create(name, Kind::Thread, Some(self.id))
    }

    /// A thread that the bot is not in.
    pub fn private_thread(&self, name: &str) -> Self {
        self.create(name, Kind::PrivateThread, Some(self.id))
    }

    /// Adds the bot to this private thread, as mentioning it does.
    pub fn add_bot(&self) {
        self.change("UPDATE", |thread| thread.admits_bot = true);
    }

    /// The threads under this channel, the bot's included, oldest first.
    pub fn threads(&self) -> Vec<Self> {
        let state = self.shared.lock();
        let children = state.world.channels[&self.id].children.iter();
        children.map(|&id| Self { id, ..self.clone() }).collect()
    }

    pub fn name(&self) -> String {
        self.shared.lock().world.channels[&self.id].name.clone()
    }

    pub fn archive(&self) {
        self.change("UPDATE", |thread| thread.archived = true);
    }

    pub fn lock(&self) {
        self.change("UPDATE", |thread| thread.locked = true);
    }

    /// Deletes the channel and its threads. The test can still read their history.
    pub fn delete(&self) {
        if self.shared.lock().world.channels[&self.id].kind != Kind::Category {
            self.threads().iter().for_each(Self::delete);
        }
        self.change("DELETE", |channel| channel.deleted = true);
    }

    /// Takes permissions from the bot here and in everything below.
    pub fn deny_bot(&self, permissions: Permissions) {
        self.change("UPDATE", |channel| channel.denied_to_bot |= permissions);
    }

    /// Makes the next `times` calls of these kinds fail, for this channel alone.
    pub fn fail_next(&self, times: usize, calls: &[Call], fault: Fault) {
        let mut state = self.shared.lock();
        state.faults.script(times, calls, Some(self.id), fault);
    }

    /// What everyone can read here now, oldest first.
    pub fn history(&self) -> Vec<Arc<Message>> {
        let state = self.shared.lock();
        state.readable(&state.world.channels[&self.id].messages)
    }

    /// The text of the whole history.
    pub fn transcript(&self) -> String {
        let texts: Vec<_> = self.history().iter().map(|post| post.text()).collect();
        texts.join("\n\n")
    }

    /// The newest public message.
    pub fn latest(&self) -> Option<Arc<Message>> {
        let state = self.shared.lock();
        let mut newest_first = state.world.channels[&self.id].messages.iter().rev();
        newest_first.find_map(|&id| state.readable(&[id]).pop())
    }

    /// The last public message that matches, waiting for one if there is none yet.
    pub async fn wait_for(&self, wanted: impl Fn(&Message) -> bool) -> Arc<Message> {
        let found = self.try_wait_for(PATIENCE, wanted).await;
        found.unwrap_or_else(|| panic!("no such message came, only:\n{}", self.transcript()))
    }

    /// As [`Channel::wait_for`], but gives up quietly.
    pub async fn try_wait_for(
        &self,
        patience: Duration,
        wanted: impl Fn(&Message) -> bool,
    ) -> Option<Arc<Message>> {
        let mut changes = {
            let state = self.shared.lock();
            state.world.channels[&self.id].changes.subscribe()
        };
        let search = async {
            let mut seen = 0;
            loop {
                let total = changes.wait_for(|ids| ids.len() > seen).await.ok()?.len();
                for index in (seen..total).rev() {
                    let id = changes.borrow()[index];
                    let message = self.shared.lock().readable(&[id]).pop();
                    if let Some(message) = message.filter(|message| wanted(message)) {
                        return Some(message);
                    }
                }
                seen = total;
            }
        };
        tokio::time::timeout(patience, search).await.ok()?
    }

    fn create(&self, name: &str, kind: Kind, parent: Option<Id>) -> Self {
        let mut state = self.shared.lock();
        let id = state.add_channel(self.server, name, kind, parent);
        Self { id, ..self.clone() }
    }

    fn change(&self, event: &str, change: impl FnOnce(&mut ChannelData)) {
        let mut state = self.shared.lock();
        change(state.world.channel_mut(self.id));
        state.announce_channel(self.id, event);
    }
}

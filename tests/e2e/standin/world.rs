//! Servers, channels and people, and the JSON in which Discord describes them.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};
use tokio::sync::watch;

use super::{
    BOT_ID, Id, Permissions, Refusal, limits::Check, refusal::Outcome, rest::Request, state::State,
};

const LONG_AGO: &str = "2020-01-01T00:00:00Z";
const OWNER_ID: Id = BOT_ID + 1;

/// What the invite link asks for, and what every member of a new server may do.
pub const USUAL_PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::READ_MESSAGE_HISTORY);

#[derive(Default)]
pub struct World {
    pub guilds: BTreeMap<Id, Guild>,
    pub channels: HashMap<Id, ChannelData>,
    pub users: HashMap<Id, User>,
    pub user_ids: HashMap<String, Id>,
    pub interactions_endpoint: Option<String>,
}

pub struct Guild {
    pub name: String,
    pub channels: Vec<Id>,
    pub roles: BTreeMap<Id, (String, Permissions)>,
    /// The roles of each member.
    pub members: HashMap<Id, Vec<Id>>,
    pub bot_permissions: Permissions,
    pub has_bot: bool,
}

pub struct User {
    pub name: String,
    pub private_messages: Vec<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text = 0,
    Voice = 2,
    Category = 4,
    Announcements = 5,
    AnnouncementThread = 10,
    Thread = 11,
    PrivateThread = 12,
    Stage = 13,
    Forum = 15,
    Media = 16,
}

impl Kind {
    pub fn is_thread(self) -> bool {
        matches!(
            self,
            Self::AnnouncementThread | Self::Thread | Self::PrivateThread
        )
    }

    pub fn takes_messages(self) -> bool {
        !matches!(self, Self::Category | Self::Forum | Self::Media)
    }
}

pub struct ChannelData {
    pub guild: Id,
    pub name: String,
    pub kind: Kind,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    pub archived: bool,
    pub locked: bool,
    pub deleted: bool,
    pub denied_to_bot: Permissions,
    /// A private thread is closed to the bot until someone adds it.
    pub admits_bot: bool,
    /// Public messages, oldest first.
    pub messages: Vec<Id>,
    /// The id of a public message for each time that one was posted or edited.
    pub changes: watch::Sender<Vec<Id>>,
}

impl World {
    /// A channel as the REST API finds it.
    pub fn visible_channel(&self, id: Id) -> Result<&ChannelData, Refusal> {
        let channel = self.channels.get(&id).filter(|channel| !channel.deleted);
        let channel = channel.ok_or(Refusal::UNKNOWN_CHANNEL)?;
        let is_member = channel.admits_bot && self.guilds[&channel.guild].has_bot;
        if is_member && self.bot_permissions(id).view_channel() {
            Ok(channel)
        } else {
            Err(Refusal::NO_ACCESS)
        }
    }

    pub fn channel_mut(&mut self, id: Id) -> &mut ChannelData {
        self.channels.get_mut(&id).expect("a known channel")
    }

    pub fn guild_mut(&mut self, id: Id) -> &mut Guild {
        self.guilds.get_mut(&id).expect("a known server")
    }

    pub fn bot_permissions(&self, channel: Id) -> Permissions {
        let channel = &self.channels[&channel];
        let inherited = match channel.parent {
            Some(parent) => self.bot_permissions(parent),
            None => self.guilds[&channel.guild].bot_permissions,
        };
        inherited - channel.denied_to_bot
    }

    pub fn user_json(&self, id: Id) -> Value {
        let name = self.users.get(&id).map_or("Tallgrass", |user| &user.name);
        json!({"id": id.to_string(), "username": name, "bot": id == BOT_ID})
    }

    pub fn member_json(&self, guild: Id, user: Id) -> Value {
        let guild = &self.guilds[&guild];
        let roles = guild.members.get(&user).map_or(&[][..], Vec::as_slice);
        let granted = roles.iter().map(|role| guild.roles[role].1);
        let mut permissions = granted.fold(USUAL_PERMISSIONS, Permissions::union);
        if permissions.administrator() {
            permissions = Permissions::all();
        }
        json!({
            "user": self.user_json(user), "permissions": permissions,
            "roles": roles.iter().map(Id::to_string).collect::<Vec<_>>(),
            "joined_at": LONG_AGO, "deaf": false, "mute": false, "flags": 0,
        })
    }

    pub fn role_json(&self, guild: Id, id: Id) -> Value {
        let (name, permissions) = &self.guilds[&guild].roles[&id];
        json!({
            "id": id.to_string(), "name": name, "permissions": permissions,
            "position": u8::from(id != guild), "color": 0, "colors": {"primary_color": 0},
            "hoist": false, "managed": false, "mentionable": true,
        })
    }

    pub fn channel_json(&self, id: Id) -> Value {
        let channel = &self.channels[&id];
        let mut json = json!({
            "id": id.to_string(), "guild_id": channel.guild.to_string(), "name": channel.name,
            "type": channel.kind as u8, "parent_id": channel.parent.map(|id| id.to_string()),
        });
        if channel.kind.is_thread() {
            json["thread_metadata"] = json!({
                "archived": channel.archived, "locked": channel.locked,
                "auto_archive_duration": 1440, "archive_timestamp": LONG_AGO,
            });
        } else {
            let denied = self.guilds[&channel.guild].bot_permissions - self.bot_permissions(id);
            json["permission_overwrites"] =
                json!([{"id": BOT_ID.to_string(), "type": 1, "allow": "0", "deny": denied}]);
        }
        json
    }

    pub fn guild_json(&self, id: Id) -> Value {
        let guild = &self.guilds[&id];
        let listed = |threads: bool| -> Vec<Value> {
            let is_listed = |id: &&Id| {
                let channel = &self.channels[*id];
                !channel.deleted && !channel.archived && channel.kind.is_thread() == threads
            };
            let ids = guild.channels.iter().filter(is_listed);
            ids.map(|&id| self.channel_json(id)).collect()
        };
        let roles = guild.roles.keys().map(|&role| self.role_json(id, role));
        json!({
            "id": id.to_string(), "name": guild.name, "owner_id": OWNER_ID.to_string(),
            "roles": roles.collect::<Vec<_>>(), "members": [self.member_json(id, BOT_ID)],
            "channels": listed(false), "threads": listed(true),
            "preferred_locale": "en-US", "joined_at": LONG_AGO, "large": false,
            "member_count": guild.members.len() + 1, "premium_progress_bar_enabled": false,
            "premium_tier": 0, "verification_level": 0, "default_message_notifications": 0,
            "explicit_content_filter": 0, "mfa_level": 0, "system_channel_flags": 0,
            "nsfw_level": 0, "emojis": [], "features": [], "stickers": [], "voice_states": [],
            "presences": [], "stage_instances": [], "guild_scheduled_events": [],
        })
    }

    pub fn guilds_with_bot(&self) -> impl Iterator<Item = (&Id, &Guild)> + Clone {
        self.guilds.iter().filter(|(_, guild)| guild.has_bot)
    }

    /// A page of Get Current User Guilds.
    pub fn guild_list_json(&self, request: &Request) -> Outcome {
        let limit = request.number("limit").map_or(200, |limit| limit as usize);
        Check::run(|check| check.count("limit", limit, 1..=200))?;
        let after = request.number("after").unwrap_or(0);
        let entry = |(id, guild): (&Id, &Guild)| {
            json!({
                "id": id.to_string(), "name": guild.name, "owner": false, "features": [],
                "permissions": guild.bot_permissions,
            })
        };
        let page = self.guilds_with_bot().filter(|(id, _)| **id > after);
        Ok(page.take(limit).map(entry).collect())
    }

    pub fn application_json(&self) -> Value {
        json!({
            "id": BOT_ID.to_string(), "name": "Tallgrass", "description": "", "flags": 0,
            "bot_public": true, "bot_require_code_grant": false, "verify_key": "",
            "owner": {"id": OWNER_ID.to_string(), "username": "operator"},
            "interactions_endpoint_url": self.interactions_endpoint,
        })
    }
}

impl State {
    pub fn add_channel(&mut self, guild: Id, name: &str, kind: Kind, parent: Option<Id>) -> Id {
        let id = self.ids.next();
        self.add_channel_as(id, guild, name, kind, parent);
        id
    }

    pub fn add_channel_as(
        &mut self,
        id: Id,
        guild: Id,
        name: &str,
        kind: Kind,
        parent: Option<Id>,
    ) {
        let channel = ChannelData {
            guild,
            name: name.to_owned(),
            kind,
            parent,
            children: Vec::new(),
            archived: false,
            locked: false,
            deleted: false,
            denied_to_bot: Permissions::empty(),
            admits_bot: kind != Kind::PrivateThread,
            messages: Vec::new(),
            changes: watch::Sender::default(),
        };
        self.world.channels.insert(id, channel);
        self.world.guild_mut(guild).channels.push(id);
        if let Some(parent) = parent {
            self.world.channel_mut(parent).children.push(id);
        }
        self.announce_channel(id, "CREATE");
    }

    /// Sends the gateway event for a channel's `CREATE`, `UPDATE` or `DELETE`.
    pub fn announce_channel(&mut self, id: Id, change: &str) {
        let channel = &self.world.channels[&id];
        let noun = if channel.kind.is_thread() {
            "THREAD"
        } else {
            "CHANNEL"
        };
        let (event, data) = (format!("{noun}_{change}"), self.world.channel_json(id));
        self.gateway.dispatch(channel.guild, &event, &data);
    }

    /// Activity in an archived thread brings it back, unless it is locked.
    pub fn revive_thread(&mut self, id: Id) {
        let channel = self.world.channel_mut(id);
        if channel.archived && !channel.locked {
            channel.archived = false;
            self.announce_channel(id, "UPDATE");
        }
    }
}

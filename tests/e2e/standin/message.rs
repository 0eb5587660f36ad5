//! A message as people see it.

use std::{fmt, ops::RangeInclusive};

use axum::body::Bytes;
use serde_json::{Value, json};

use super::{
    Id,
    limits::{component, components, picks},
    state::{id_of, items, text},
};

pub const EPHEMERAL: u64 = 1 << 6;
pub const LOADING: u64 = 1 << 7;

/// A message at one moment. An edit makes a new one with the same id.
pub struct Message {
    pub id: Id,
    pub channel: Id,
    pub content: String,
    pub embeds: Vec<Embed>,
    pub buttons: Vec<Button>,
    pub menus: Vec<Menu>,
    pub files: Vec<File>,
    pub ephemeral: bool,
    /// Whether this is still the "thinking…" of a deferred reply.
    pub loading: bool,
    /// Who was notified when it was posted. An edit notifies nobody.
    pub pings: Vec<Ping>,
    /// Kept as text, which is several times smaller than a tree.
    wire: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Embed {
    pub author: String,
    pub title: String,
    pub description: String,
    pub fields: Vec<(String, String)>,
    pub footer: String,
    pub colour: Option<u64>,
    pub image: Option<String>,
    pub thumbnail: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub label: String,
    /// Empty on a link.
    pub custom_id: String,
    pub disabled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menu {
    pub custom_id: String,
    pub placeholder: String,
    /// Each entry's label and value.
    pub options: Vec<(String, String)>,
    pub picks: RangeInclusive<usize>,
    pub disabled: bool,
}

#[derive(Clone)]
pub struct File {
    pub id: Id,
    pub name: String,
    pub alt_text: Option<String>,
    pub url: String,
    pub bytes: Bytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ping {
    User(Id),
    Role(Id),
    /// `@everyone` or `@here`.
    Everyone,
}

impl Message {
    pub(super) fn new(wire: &Value, files: Vec<File>, pings: Vec<Ping>) -> Self {
        let flags = wire["flags"].as_u64().unwrap_or(0);
        let of_type = |kind| components(&wire["components"]).filter(move |it| it["type"] == kind);
        Self {
            id: id_of(&wire["id"]).expect("a message id"),
            channel: id_of(&wire["channel_id"]).expect("a channel id"),
            content: owned(&wire["content"]),
            embeds: items(&wire["embeds"]).iter().map(Embed::new).collect(),
            buttons: of_type(component::BUTTON).map(Button::new).collect(),
            menus: of_type(component::STRING_SELECT).map(Menu::new).collect(),
            files,
            ephemeral: flags & EPHEMERAL != 0,
            loading: flags & LOADING != 0,
            pings,
            wire: wire.to_string(),
        }
    }

    /// The content and the words of every embed, a line or more for each part.
    pub fn text(&self) -> String {
        let embeds = self.embeds.iter().map(Embed::text);
        lines([self.content.clone()].into_iter().chain(embeds))
    }

    pub fn labels(&self) -> Vec<&str> {
        self.buttons.iter().map(|it| it.label.as_str()).collect()
    }

    /// The button with this label, or else the only one whose label starts so.
    pub fn button(&self, label: &str) -> Option<&Button> {
        by_label(&self.buttons, |button| &button.label, label)
    }

    /// Fails the test unless the text has this in it.
    #[track_caller]
    pub fn assert_says(&self, expected: &str) -> &Self {
        assert!(
            self.text().contains(expected),
            "no {expected:?} in:\n{self:?}"
        );
        self
    }

    /// Fails the test if the text has this in it.
    #[track_caller]
    pub fn assert_lacks(&self, unwanted: &str) -> &Self {
        assert!(
            !self.text().contains(unwanted),
            "{unwanted:?} is in:\n{self:?}"
        );
        self
    }

    /// The message object of Discord's API.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.wire).expect("the stand-in's own JSON")
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let audience = if self.ephemeral { "private" } else { "public" };
        writeln!(f, "({audience}) {}", self.text())?;
        let files: Vec<_> = self.files.iter().map(|file| &file.name).collect();
        let (buttons, menus) = (self.labels(), &self.menus);
        write!(f, "buttons {buttons:?}, menus {menus:?}, files {files:?}")
    }
}

impl Embed {
    fn new(embed: &Value) -> Self {
        Self {
            author: owned(&embed["author"]["name"]),
            title: owned(&embed["title"]),
            description: owned(&embed["description"]),
            fields: pairs(&embed["fields"], "name"),
            footer: owned(&embed["footer"]["text"]),
            colour: embed["color"].as_u64(),
            image: embed["image"]["url"].as_str().map(str::to_owned),
            thumbnail: embed["thumbnail"]["url"].as_str().map(str::to_owned),
        }
    }

    pub fn text(&self) -> String {
        let head = [&self.author, &self.title, &self.description].into_iter();
        let fields = self.fields.iter().flat_map(|(name, value)| [name, value]);
        lines(head.chain(fields).chain([&self.footer]).cloned())
    }
}

impl Button {
    fn new(button: &Value) -> Self {
        Self {
            label: owned(&button["label"]),
            custom_id: owned(&button["custom_id"]),
            disabled: button["disabled"] == true,
        }
    }
}

impl Menu {
    fn new(menu: &Value) -> Self {
        Self {
            custom_id: owned(&menu["custom_id"]),
            placeholder: owned(&menu["placeholder"]),
            options: pairs(&menu["options"], "label"),
            picks: picks(menu),
            disabled: menu["disabled"] == true,
        }
    }

    /// The value of the entry with this label, or else of the only one whose label starts so.
    pub fn value_of(&self, label: &str) -> Option<&str> {
        by_label(&self.options, |option| &option.0, label).map(|option| option.1.as_str())
    }
}

impl File {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).expect("a file of UTF-8 text")
    }

    pub(super) fn json(&self) -> Value {
        json!({
            "id": self.id.to_string(), "filename": self.name, "description": self.alt_text,
            "size": self.bytes.len(), "url": self.url, "proxy_url": self.url,
        })
    }
}

impl Ping {
    /// Who is pinged by some content. Without `allowed_mentions`, an interaction's message pings
    /// users only, and a channel message everyone that it names.
    pub(super) fn all_in(content: &str, allowed: &Value, by_interaction: bool) -> Vec<Self> {
        let allows = |kind: &str, id: Option<Id>| {
            if allowed.is_null() {
                return kind == "users" || !by_interaction;
            }
            items(&allowed["parse"]).iter().any(|parsed| parsed == kind)
                || items(&allowed[kind]).iter().any(|it| id_of(it) == id)
        };
        let tags = content.split("<@").skip(1);
        let mut pings: Vec<_> = tags.filter_map(Self::at_start_of).collect();
        if content.contains("@everyone") || content.contains("@here") {
            pings.push(Self::Everyone);
        }
        pings.retain(|ping| match *ping {
            Self::User(id) => allows("users", Some(id)),
            Self::Role(id) => allows("roles", Some(id)),
            Self::Everyone => allows("everyone", None),
        });
        pings.sort_unstable();
        pings.dedup();
        pings
    }

    fn at_start_of(after_bracket: &str) -> Option<Self> {
        let (tag, _) = after_bracket.split_once('>')?;
        match tag.strip_prefix('&') {
            Some(role) => role.parse().ok().map(Self::Role),
            None => tag.trim_start_matches('!').parse().ok().map(Self::User),
        }
    }
}

pub(super) fn by_label<'a, T>(
    things: &'a [T],
    label_of: impl Fn(&T) -> &String,
    label: &str,
) -> Option<&'a T> {
    let exact = things.iter().find(|thing| label_of(thing) == label);
    let mut begun = things.iter().filter(|it| label_of(it).starts_with(label));
    exact.or_else(|| begun.next().filter(|_| begun.next().is_none()))
}

fn owned(string: &Value) -> String {
    text(string).to_owned()
}

fn pairs(list: &Value, key: &str) -> Vec<(String, String)> {
    let pair = |item: &Value| (owned(&item[key]), owned(&item["value"]));
    items(list).iter().map(pair).collect()
}

fn lines(parts: impl Iterator<Item = String>) -> String {
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    parts.join("\n")
}

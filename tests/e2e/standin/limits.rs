//! Discord's limits on what a bot sends. Lengths are counted in characters.

use std::{collections::HashSet, ops::RangeInclusive};

use serde_json::Value;

use super::{
    Refusal,
    rest::Upload,
    state::{items, text},
};

pub const FILE_BYTES: usize = 10 << 20;
const REQUEST_BYTES: usize = 25 << 20;

pub mod component {
    pub const ROW: u64 = 1;
    pub const BUTTON: u64 = 2;
    pub const STRING_SELECT: u64 = 3;
    pub const TEXT_INPUT: u64 = 4;
    pub const CHANNEL_SELECT: u64 = 8;
}

const LINK_BUTTON: u64 = 5;

/// Collects every breach, so that one run of a test names them all.
#[derive(Default)]
pub struct Check {
    breaches: Vec<String>,
}

impl Check {
    pub fn run(checks: impl FnOnce(&mut Self)) -> Result<(), Refusal> {
        let mut check = Self::default();
        checks(&mut check);
        if check.breaches.is_empty() {
            return Ok(());
        }
        let breaches = check.breaches.into_iter();
        Err(breaches.fold(Refusal::INVALID_BODY, Refusal::because))
    }

    pub fn require(&mut self, holds: bool, breach: impl FnOnce() -> String) {
        if !holds {
            self.breaches.push(breach());
        }
    }

    pub fn count(&mut self, what: &str, count: usize, allowed: RangeInclusive<usize>) {
        self.require(allowed.contains(&count), || {
            format!("{what}: {count}, outside {allowed:?}")
        });
    }

    pub fn list<'a>(
        &mut self,
        what: &str,
        list: &'a Value,
        allowed: RangeInclusive<usize>,
    ) -> &'a [Value] {
        self.count(what, items(list).len(), allowed);
        items(list)
    }

    /// Checks a string and gives its length. One of white space alone is empty to Discord.
    pub fn text(&mut self, what: &str, string: &Value, allowed: RangeInclusive<usize>) -> usize {
        let string = text(string);
        let is_blank = string.trim().is_empty();
        let length = if is_blank { 0 } else { string.chars().count() };
        self.require(allowed.contains(&length), || {
            format!("{what}: {length} characters, outside {allowed:?}: {string:.60}")
        });
        length
    }

    pub fn unique<'a>(&mut self, what: &str, values: impl IntoIterator<Item = &'a Value>) {
        let mut seen = HashSet::new();
        for value in values.into_iter().filter_map(Value::as_str) {
            self.require(seen.insert(value), || {
                format!("{what}: {value} is repeated")
            });
        }
    }

    pub fn message(&mut self, message: &Value) {
        self.text("content", &message["content"], 0..=2000);
        self.text("nonce", &message["nonce"], 0..=25);
        let embeds = self.list("embeds", &message["embeds"], 0..=10);
        let total = embeds.iter().map(|embed| self.embed(embed)).sum();
        self.count("characters in all embeds", total, 0..=6000);
        for row in self.rows(&message["components"], 0..=5) {
            let is_button = |it: &Value| it["type"] == component::BUTTON;
            if items(&row["components"]).iter().all(is_button) {
                for button in self.list("buttons in a row", &row["components"], 1..=5) {
                    self.button(button);
                }
            } else {
                for select in self.list("components in a select's row", &row["components"], 1..=1) {
                    self.select(select);
                }
            }
        }
        for file in items(&message["attachments"]) {
            self.text("alt text", &file["description"], 0..=1024);
        }
        self.allowed_mentions(&message["allowed_mentions"]);
    }

    fn embed(&mut self, embed: &Value) -> usize {
        let mut length = self.text("embed title", &embed["title"], 0..=256)
            + self.text("embed description", &embed["description"], 0..=4096)
            + self.text("embed footer", &embed["footer"]["text"], 0..=2048)
            + self.text("embed author", &embed["author"]["name"], 0..=256);
        for field in self.list("embed fields", &embed["fields"], 0..=25) {
            length += self.text("field name", &field["name"], 1..=256)
                + self.text("field value", &field["value"], 1..=1024);
        }
        // Discord takes it, but shows a bare id to whoever has not met that user.
        let has_mention = text(&embed["description"]).contains("<@");
        self.require(!has_mention, || "a mention in an embed".into());
        let pictures = embed_pictures(embed);
        self.require(length > 0 || !pictures.is_empty(), || "empty embed".into());
        for url in pictures.into_iter().chain(embed["url"].as_str()) {
            let schemes = ["https://", "http://", "attachment://"];
            let is_url = schemes.iter().any(|scheme| url.starts_with(scheme))
                && !url.contains(char::is_whitespace)
                && url.len() <= 2048;
            self.require(is_url, || format!("embed URL: {url:.60} is not one"));
        }
        length
    }

    fn rows<'a>(&mut self, rows: &'a Value, allowed: RangeInclusive<usize>) -> &'a [Value] {
        for row in self.list("rows", rows, allowed) {
            self.require(row["type"] == component::ROW, || format!("no row: {row}"));
        }
        self.unique("custom_id", components(rows).map(|it| &it["custom_id"]));
        items(rows)
    }

    fn button(&mut self, button: &Value) {
        let shortest_label = usize::from(button["emoji"].is_null());
        self.text("button label", &button["label"], shortest_label..=80);
        if button["style"] == LINK_BUTTON {
            self.text("button URL", &button["url"], 1..=512);
        } else {
            self.text("custom_id", &button["custom_id"], 1..=100);
        }
    }

    fn select(&mut self, select: &Value) {
        self.text("custom_id", &select["custom_id"], 1..=100);
        self.text("select placeholder", &select["placeholder"], 0..=150);
        let mut most = 25;
        match select["type"].as_u64() {
            Some(component::STRING_SELECT) => {
                let options = self.list("select options", &select["options"], 1..=25);
                self.unique("option value", options.iter().map(|it| &it["value"]));
                for option in options {
                    self.text("option label", &option["label"], 1..=100);
                    self.text("option value", &option["value"], 1..=100);
                    self.text("option description", &option["description"], 0..=100);
                }
                most = options.len().max(1);
            }
            Some(5..=component::CHANNEL_SELECT) => {}
            _ => self.breaches.push(format!("no select: {select}")),
        }
        let picks = picks(select);
        self.count("max_values", *picks.end(), 1..=most);
        self.count("min_values", *picks.start(), 0..=*picks.end());
    }

    fn allowed_mentions(&mut self, allowed: &Value) {
        for kind in ["users", "roles"] {
            let listed = self.list("allowed mentions", &allowed[kind], 0..=100);
            let is_parsed = items(&allowed["parse"]).iter().any(|it| it == kind);
            self.require(listed.is_empty() || !is_parsed, || {
                format!("allowed mentions: {kind} are both parsed and listed")
            });
        }
    }

    pub fn modal(&mut self, modal: &Value) {
        self.text("modal title", &modal["title"], 1..=45);
        self.text("custom_id", &modal["custom_id"], 1..=100);
        for row in self.rows(&modal["components"], 1..=5) {
            for input in self.list("inputs in a row", &row["components"], 1..=1) {
                let is_input = input["type"] == component::TEXT_INPUT;
                self.require(is_input, || format!("no text input: {input}"));
                let longest = number(&input["max_length"], 4000);
                self.count("max_length", longest, 1..=4000);
                self.text("custom_id", &input["custom_id"], 1..=100);
                self.text("input label", &input["label"], 1..=45);
                self.text("input value", &input["value"], 0..=longest);
                self.text("input placeholder", &input["placeholder"], 0..=100);
            }
        }
    }

    /// Checks the choices of an autocomplete answer or of an option, and gives their length.
    pub fn choices(&mut self, choices: &Value) -> usize {
        let choices = self.list("choices", choices, 0..=25).iter();
        let length = |choice: &Value| {
            self.text("choice name", &choice["name"], 1..=100)
                + self.text("choice value", &choice["value"], 0..=100)
        };
        choices.map(length).sum()
    }
}

pub fn check_uploads(uploads: &[Upload]) -> Result<(), Refusal> {
    let sizes = uploads.iter().map(|upload| upload.bytes.len());
    if sizes.clone().any(|size| size > FILE_BYTES) {
        Err(Refusal::TOO_LARGE.because("a file is over 10 MiB"))
    } else if sizes.sum::<usize>() > REQUEST_BYTES {
        Err(Refusal::TOO_LARGE.because("the files are over 25 MiB"))
    } else {
        Ok(())
    }
}

/// The components in a list of rows.
pub fn components(rows: &Value) -> impl Iterator<Item = &Value> {
    items(rows).iter().flat_map(|row| items(&row["components"]))
}

pub fn embed_pictures(embed: &Value) -> Vec<&str> {
    let urls = [&embed["image"]["url"], &embed["thumbnail"]["url"]];
    urls.into_iter().filter_map(Value::as_str).collect()
}

/// How many entries a select lets a person pick.
pub fn picks(select: &Value) -> RangeInclusive<usize> {
    number(&select["min_values"], 1)..=number(&select["max_values"], 1)
}

pub fn number(number: &Value, default: usize) -> usize {
    number.as_u64().map_or(default, |number| number as usize)
}

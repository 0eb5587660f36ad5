//! The command tree: what Discord lets a bot register, and what its app then lets a person send.
//!
//! `default_member_permissions` stops nobody here. A server can override it, so a bot that relies
//! on it has a hole, and a test should be able to find that.

use axum::body::Bytes;
use serde_json::{Value, json};

use super::{
    BOT_ID, Channel, Id, Member, Role,
    limits::{Check, number},
    refusal::Outcome,
    state::{State, items, text},
};

/// The types of option.
pub mod option {
    pub const SUBCOMMAND: u64 = 1;
    pub const GROUP: u64 = 2;
    pub const STRING: u64 = 3;
    pub const INTEGER: u64 = 4;
    pub const BOOLEAN: u64 = 5;
    pub const USER: u64 = 6;
    pub const CHANNEL: u64 = 7;
    pub const ROLE: u64 = 8;
    pub const MENTIONABLE: u64 = 9;
    pub const NUMBER: u64 = 10;
    pub const ATTACHMENT: u64 = 11;
}

/// What a person puts into an option.
#[derive(Clone, Debug)]
pub enum Argument {
    Plain(Value),
    /// Text that is still being typed, for autocomplete.
    Typing(String),
    User(Id),
    Channel(Id),
    Role(Id),
    File(String, Bytes),
}

macro_rules! plain_arguments {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Argument {
            fn from(value: $kind) -> Self {
                Self::Plain(json!(value))
            }
        }
    )*};
}
plain_arguments!(&str, &String, String, bool, i32, i64, u32, u64, usize, f64);

impl From<&Member> for Argument {
    fn from(member: &Member) -> Self {
        Self::User(member.id)
    }
}

impl From<&Channel> for Argument {
    fn from(channel: &Channel) -> Self {
        Self::Channel(channel.id)
    }
}

impl From<Role> for Argument {
    fn from(role: Role) -> Self {
        Self::Role(role.id)
    }
}

fn kind(node: &Value) -> u64 {
    node["type"].as_u64().unwrap_or(0)
}

fn is_branch(node: &Value) -> bool {
    matches!(kind(node), option::SUBCOMMAND | option::GROUP)
}

pub fn leaves(parent: &str, nodes: &[Value]) -> Vec<(String, Vec<Value>)> {
    let of_node = |node: &Value| {
        let path = format!("{parent}{}", text(&node["name"]));
        match items(&node["options"]) {
            options if options.iter().any(is_branch) => leaves(&format!("{path} "), options),
            options => vec![(path, options.to_vec())],
        }
    };
    nodes.iter().flat_map(of_node).collect()
}

fn named<'a>(nodes: &'a [Value], name: &str) -> Result<&'a Value, String> {
    nodes.iter().find(|it| it["name"] == name).ok_or_else(|| {
        let names: Vec<_> = nodes.iter().map(|it| text(&it["name"])).collect();
        format!("there is no {name:?}, only {names:?}")
    })
}

/// Checks a command (at depth 0) or an option with all below it, and gives their length.
fn check_node(check: &mut Check, node: &Value, parent: &str, depth: usize) -> usize {
    let name = text(&node["name"]);
    let path = format!("{parent}{name} ");
    let mut length = check.text(&format!("{path}name"), &node["name"], 1..=32)
        + check.text(&format!("{path}description"), &node["description"], 1..=100)
        + check.choices(&node["choices"]);
    let options = check.list(&format!("{path}options"), &node["options"], 0..=25);
    check.unique(
        &format!("{path}option"),
        options.iter().map(|it| &it["name"]),
    );

    let mut rule = |holds, breach| check.require(holds, || format!("{path}{breach}"));
    let is_allowed = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || "-_'".contains(c);
    rule(name.chars().all(is_allowed), "is not one lower-case word");
    let has_both = node["autocomplete"] == true && !items(&node["choices"]).is_empty();
    rule(!has_both, "has both choices and autocomplete");
    let required_first = options.is_sorted_by_key(|it| it["required"] != true);
    rule(
        required_first,
        "has a required option after an optional one",
    );
    let is_well_nested = match (depth, kind(node)) {
        (0, _) => options.iter().all(is_branch) || !options.iter().any(is_branch),
        (1, option::GROUP) => options.iter().all(|it| kind(it) == option::SUBCOMMAND),
        (_, option::SUBCOMMAND) => !options.iter().any(is_branch),
        _ => options.is_empty(),
    };
    rule(is_well_nested, "nests in a way that Discord does not allow");

    for option in options {
        length += check_node(check, option, &path, depth + 1);
    }
    length
}

impl State {
    pub fn register(&mut self, commands: &Value) -> Outcome {
        Check::run(|check| {
            let commands = check.list("commands", commands, 0..=100);
            check.unique("command", commands.iter().map(|it| &it["name"]));
            for command in commands {
                let length = check_node(check, command, "/", 0);
                let what = format!("characters in /{}", text(&command["name"]));
                check.count(&what, length, 0..=8000);
            }
        })?;
        self.commands = items(commands).to_vec();
        for command in &mut self.commands {
            command["id"] = json!(self.ids.next().to_string());
            command["version"] = command["id"].clone();
            command["application_id"] = json!(BOT_ID.to_string());
            command["type"] = json!(1);
            // A new application can be installed by servers and by users.
            if command["integration_types"].is_null() {
                command["integration_types"] = json!([0, 1]);
            }
        }
        self.readiness.send_replace(());
        Ok(json!(self.commands))
    }

    /// The `data` of a command's interaction, or why Discord's app would not send it.
    pub fn invocation(
        &mut self,
        guild: Id,
        path: &str,
        arguments: &[(String, Argument)],
    ) -> Result<Value, String> {
        let (mut level, mut trail) = (self.commands.as_slice(), Vec::new());
        for word in path.split_whitespace() {
            let node = named(level, word)?;
            trail.push(json!({"id": node["id"], "name": word, "type": kind(node)}));
            level = items(&node["options"]);
        }
        if level.iter().any(is_branch) {
            return Err("it needs a subcommand".into());
        }
        let is_typing = arguments
            .iter()
            .any(|it| matches!(it.1, Argument::Typing(_)));
        for option in level.iter().filter(|it| it["required"] == true) {
            if !is_typing && !arguments.iter().any(|(name, _)| option["name"] == *name) {
                return Err(format!("{} is required", option["name"]));
            }
        }
        let specs = arguments
            .iter()
            .map(|(name, _)| named(level, name).cloned());
        let specs = specs.collect::<Result<Vec<_>, _>>()?;

        let (mut options, mut resolved) = (Vec::new(), json!({}));
        for (spec, (name, argument)) in specs.iter().zip(arguments) {
            let value = self.resolve(guild, spec, argument, &mut resolved);
            let value = value.ok_or_else(|| format!("{argument:?} does not fit {spec}"))?;
            let mut option = json!({"name": name, "type": kind(spec), "value": value});
            if matches!(argument, Argument::Typing(_)) {
                option["focused"] = json!(true);
            }
            options.push(option);
        }
        for mut node in trail.into_iter().rev() {
            node["options"] = Value::Array(options);
            options = vec![node];
        }
        let mut data = options.pop().ok_or("it has no name")?;
        data["resolved"] = resolved;
        Ok(data)
    }

    /// The option's value on the wire. Whatever it refers to is added to `resolved`.
    fn resolve(
        &mut self,
        guild: Id,
        spec: &Value,
        argument: &Argument,
        resolved: &mut Value,
    ) -> Option<Value> {
        let (table, id, object) = match (argument, kind(spec)) {
            (Argument::Plain(value), _) => return plain_value(spec, value),
            (Argument::Typing(typed), _) if spec["autocomplete"] == true => {
                return Some(json!(typed));
            }
            (&Argument::User(id), option::USER | option::MENTIONABLE) => {
                if self.world.guilds[&guild].members.contains_key(&id) {
                    resolved["members"][id.to_string()] = self.world.member_json(guild, id);
                }
                ("users", id, self.world.user_json(id))
            }
            (&Argument::Role(id), option::ROLE | option::MENTIONABLE) => {
                ("roles", id, self.world.role_json(guild, id))
            }
            (&Argument::Channel(id), option::CHANNEL) => {
                let (channel, kinds) = (self.world.channel_json(id), items(&spec["channel_types"]));
                if !kinds.is_empty() && !kinds.contains(&channel["type"]) {
                    return None;
                }
                ("channels", id, channel)
            }
            (Argument::File(name, bytes), option::ATTACHMENT) => {
                let file = self.host_file(name, bytes.clone());
                ("attachments", file.id, file.json())
            }
            _ => return None,
        };
        resolved[table][id.to_string()] = object;
        Some(json!(id.to_string()))
    }
}

/// A choice is given by the name that people see, or by its value.
fn plain_value(spec: &Value, value: &Value) -> Option<Value> {
    let choices = items(&spec["choices"]);
    if !choices.is_empty() {
        let by = |key| choices.iter().find(|choice| choice[key] == *value);
        return by("name").or(by("value")).map(|it| it["value"].clone());
    }
    let bound = |key, default| spec[key].as_f64().unwrap_or(default);
    let range = bound("min_value", f64::MIN)..=bound("max_value", f64::MAX);
    let is_in_range = value.as_f64().is_some_and(|it| range.contains(&it));
    let lengths = number(&spec["min_length"], 1)..=number(&spec["max_length"], 6000);
    let fits = match kind(spec) {
        option::STRING => value.is_string() && lengths.contains(&text(value).chars().count()),
        option::INTEGER => value.is_i64() && is_in_range,
        option::NUMBER => is_in_range,
        option::BOOLEAN => value.is_boolean(),
        _ => false,
    };
    fits.then(|| value.clone())
}

//! What could be typed in a release can be typed in every later one.
//!
//! `released-commands.tsv` only grows. At a release, `cargo test print_commands -- --ignored
//! --nocapture` gives its new lines.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use crate::standin::{Bot, Discord};

const RELEASED: &str = include_str!("released-commands.tsv");
/// A released command keeps all that it offers, and demands nothing new.
const OFFERS: &str = "offers";
const DEMANDS: &str = "demands";
const LIMITS: [&str; 5] = [
    "required",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
];

/// A command, whether it offers or demands, and what.
type Fact = (String, String, String);

#[tokio::test]
async fn released_commands_keep_their_options_and_demand_nothing_new() {
    let parse = |line: &str| line.split('\t').map(str::to_owned).collect_tuple().unwrap();
    let (released, present): (BTreeSet<Fact>, _) =
        (RELEASED.lines().map(parse).collect(), facts().await);
    let lost = released.difference(&present);
    let lost = lost.filter(|(_, how, _)| how == OFFERS).collect_vec();
    assert!(lost.is_empty(), "no longer offered: {lost:#?}");

    // A limit on an option that is new can turn nobody away, unless it must be given.
    let binds = |(command, how, what): &&Fact| {
        let (option, limit) = what.split_once(' ').unwrap_or_default();
        let is_it = |old: &Fact| old.2.split(' ').next() == Some(option);
        let mut old = released.iter().filter(|old| old.0 == *command);
        how == DEMANDS && old.any(|old| limit.starts_with("required") || is_it(old))
    };
    let new = present.difference(&released).filter(binds).collect_vec();
    assert!(new.is_empty(), "newly demanded: {new:#?}");
}

#[tokio::test]
#[ignore = "a tool for releases"]
async fn print_commands() {
    for (command, how, what) in facts().await {
        println!("{command}\t{how}\t{what}");
    }
}

async fn facts() -> BTreeSet<Fact> {
    let discord = Discord::start().await;
    let bot = Bot::start(&discord).await;
    let mut facts = BTreeSet::new();
    let mut add = |command: &str, how: &str, what: String| {
        facts.insert((command.to_owned(), how.to_owned(), what));
    };
    for (path, options) in discord.runnable_commands() {
        let command = format!("/{path}");
        add(&command, OFFERS, "itself".to_owned());
        for (how, what) in options.iter().flat_map(option_facts) {
            add(&command, how, what);
        }
    }
    let mut paths = vec![String::new()];
    while let Some(path) = paths.pop() {
        let arguments = path.split_whitespace().chain(["--help"]).collect_vec();
        let help = bot.command(&arguments).output().await.unwrap().stdout;
        let help = String::from_utf8(help).unwrap();
        let command = format!("tallgrass{path}");
        add(&command, OFFERS, "itself".to_owned());
        for flag in regex::regex!(r"(?m)^ +(?:-\w, )?(--[\w-]+(?: <\S+>)?)").captures_iter(&help) {
            add(&command, OFFERS, flag[1].to_owned());
        }
        let usage = help.lines().find(|line| line.starts_with("Usage:"));
        for needed in regex::regex!(r"(--[\w-]+ )?<\w+>").find_iter(usage.unwrap()) {
            let name = needed.as_str().replace(' ', "=");
            add(&command, OFFERS, name.clone());
            add(&command, DEMANDS, format!("{name} required"));
        }
        let children = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let children = children.map_while(|line| line.split_whitespace().next());
        paths.extend(
            children
                .filter(|&child| child != "help")
                .map(|child| format!("{path} {child}")),
        );
    }
    facts
}

fn option_facts(option: &Value) -> Vec<(&'static str, String)> {
    let name = option["name"].as_str().unwrap();
    let listed = |list: &str| option[list].as_array().into_iter().flatten();
    let choices = listed("choices").map(|it| format!("{} = {}", it["name"], it["value"]));
    let channels = listed("channel_types").map(|kind| format!("channel of type {kind}"));
    let offers = choices
        .chain(channels)
        .chain([format!("of type {}", option["type"])]);
    let demands = LIMITS
        .iter()
        .filter(|&limit| !matches!(option[limit], Value::Null | Value::Bool(false)))
        .map(|limit| format!("{limit} {}", option[limit]));
    let offers = offers.map(|what| (OFFERS, what));
    offers
        .chain(demands.map(|what| (DEMANDS, what)))
        .map(|(how, what)| (how, format!("{name} {what}")))
        .collect()
}

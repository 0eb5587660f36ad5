//! The fixed facts of a game, from which the bot builds its options and help.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::battle::Skills;
use crate::names::{self, NotFound};
use crate::status::{Status, Statuses};

/// What commands and help need to know about a game.
#[derive(Debug)]
pub struct Info {
    /// Lower case, as typed after `--rules`.
    pub id: &'static str,
    /// As its rulebook has it.
    pub name: &'static str,
    /// The game's full title and its author.
    pub credit: &'static str,
    /// Ranks or levels.
    pub scale: Scale,
    /// The options that a campaign can set.
    pub house_rules: &'static [HouseRule],
    /// A trainer's own scores, each with a new trainer's value.
    pub trainer_skills: &'static [(&'static str, u8)],
    /// Those that it has.
    pub statuses: Statuses,
    /// The stats that can be raised or lowered. Each has its own name first, then others that
    /// people type, among them the video games' (`attack`, `defense`, `special-attack`, `speed`…).
    pub stats: &'static [&'static [&'static str]],
    /// How far staff can raise or lower a stat.
    pub max_stage: u8,
    /// The weathers and terrains, with names as for `stats`. They include ways to clear them.
    pub fields: &'static [&'static [&'static str]],
    /// Players choose at the same time, unseen by each other.
    pub secret_choices: bool,
    /// The rules in our own words. The first is how a round goes.
    pub topics: &'static [Topic],
}

/// A page of a game's help.
#[derive(Debug)]
pub struct Topic {
    /// Its title.
    pub name: &'static str,
    /// Plain words, short enough for one message.
    pub text: &'static str,
}

/// A rank, counted from 1, or a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Grade(pub u8);

/// How a game measures a Pokémon's growth.
#[derive(Debug, Clone, Copy)]
pub enum Scale {
    /// With their names, lowest first.
    Ranks(&'static [&'static str]),
    /// From 1 to [`Scale::MAX_LEVEL`].
    Levels,
}

/// An option of a game.
#[derive(Debug)]
pub struct HouseRule {
    /// What staff type.
    pub name: &'static str,
    /// What it decides.
    pub about: &'static str,
    /// The first is the default.
    pub values: &'static [&'static str],
}

/// The house rules that a campaign has set, by name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseRules(BTreeMap<String, String>);

impl Info {
    /// The place in [`stats`](Self::stats) of the one that a person means.
    pub fn find_stat(&self, typed: &str) -> Result<usize, NotFound> {
        find_aliased("stat", typed, self.stats)
    }

    /// The place in [`fields`](Self::fields) of the one that a person means.
    pub fn find_field(&self, typed: &str) -> Result<usize, NotFound> {
        find_aliased("weather or terrain in this game", typed, self.fields)
    }

    /// The status of this game that a person means.
    pub fn find_status(&self, typed: &str) -> Result<Status, NotFound> {
        names::find_among("status", typed, self.statuses, <&str>::from)
    }

    /// A trainer's score, or a new trainer's where none was set.
    pub fn skill(&self, skills: &Skills, name: &str) -> u8 {
        let default = self.trainer_skills.iter().find(|(skill, _)| *skill == name);
        skills
            .get(name)
            .or(default.map(|(_, value)| value))
            .copied()
            .unwrap_or(0)
    }
}

fn find_aliased(what: &'static str, typed: &str, list: &[&[&str]]) -> Result<usize, NotFound> {
    let aliases = list
        .iter()
        .enumerate()
        .flat_map(|(at, all)| all.iter().map(move |name| (at, name)));
    Ok(names::find(what, typed, aliases, |(_, name)| name)?.0)
}

impl Scale {
    /// The highest level.
    pub const MAX_LEVEL: u8 = 100;

    /// That of a generated Pokémon when nobody says otherwise.
    pub fn first(self) -> Grade {
        match self {
            Self::Ranks(_) => Grade(1),
            Self::Levels => Grade(5),
        }
    }

    /// The highest that there is.
    pub fn last(self) -> Grade {
        match self {
            Self::Ranks(ranks) => Grade(ranks.len() as u8),
            Self::Levels => Grade(Self::MAX_LEVEL),
        }
    }

    /// The grade that a command's `rank` or `level` asks for, or why this game has no such thing.
    pub fn read(self, rank: Option<&str>, level: Option<u8>) -> Result<Option<Grade>, String> {
        match (self, rank, level) {
            (_, None, None) => Ok(None),
            (Self::Ranks(ranks), Some(rank), None) => {
                let found = names::find_among("rank", rank, (1..).zip(ranks), |(_, name)| name);
                found
                    .map(|(place, _)| Some(Grade(place)))
                    .map_err(|missing| missing.to_string())
            }
            (Self::Ranks(ranks), _, Some(_)) => Err(format!(
                "This game has ranks, not levels: {}.",
                ranks.join(", ")
            )),
            (Self::Levels, None, Some(level @ 1..=Self::MAX_LEVEL)) => Ok(Some(Grade(level))),
            (Self::Levels, None, _) => Err(format!("A level is from 1 to {}.", Self::MAX_LEVEL)),
            (Self::Levels, Some(_), _) => Err("This game has levels, not ranks.".to_owned()),
        }
    }

    /// A rank or level in words.
    pub fn name(self, grade: Grade) -> String {
        match self {
            Self::Ranks(ranks) => {
                let rank = ranks.get(usize::from(grade.0).wrapping_sub(1));
                rank.copied().unwrap_or("Unranked").to_owned()
            }
            Self::Levels => format!("Lv {}", grade.0),
        }
    }
}

impl HouseRules {
    /// The rule's value, or its default.
    pub fn get(&self, rule: &HouseRule) -> &'static str {
        let set = rule
            .values
            .iter()
            .find(|value| self.0.get(rule.name).is_some_and(|set| set == *value));
        set.or(rule.values.first()).copied().unwrap_or_default()
    }

    /// Sets a rule of the game from what a person typed, and returns the rule.
    pub fn set(
        &mut self,
        info: &Info,
        name: &str,
        value: &str,
    ) -> Result<&'static HouseRule, NotFound> {
        let rule = names::find_among("house rule", name, info.house_rules, |rule| rule.name)?;
        let value = names::find_among("value", value, rule.values, |value| value)?;
        self.0.insert(rule.name.to_owned(), (*value).to_owned());
        Ok(rule)
    }
}

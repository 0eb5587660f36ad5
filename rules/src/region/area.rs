//! A place to explore: its table, and the rolls that are made on it.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Currency, Goods, Reward};
use crate::battle::{Layout, RollKind, RollWords};
use crate::expression::Expression;
use crate::games::Sheet;
use crate::items::Health;
use crate::ruleset::{Grade, Journal, Scale};

/// A place with a table of what is met there.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Area {
    /// Empty for a table that belongs to no place.
    pub name: String,
    /// What is read out on arrival.
    pub text: String,
    /// The most that one expedition makes.
    pub explorations: Option<u32>,
    /// For coming home, after at least one exploration.
    pub reward: Reward,
    /// What its battles are fought on, in a game with a grid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<Layout>,
    /// In the file's order.
    pub entries: Vec<Entry>,
    /// The hash of its salted text, in hex, which each roll names. Whoever stores an area with
    /// hidden entries sets it.
    pub seal: Option<String>,
}

/// A row of an area's table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// How many faces of the die pick it.
    pub weight: u16,
    /// Players do not see it until it is rolled.
    pub hidden: bool,
    /// What is read out when it is.
    pub text: String,
    /// What happens then.
    pub event: Event,
}

/// What an [`Entry`] brings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Only its text.
    Nothing,
    /// A battle with the trainer of this name.
    Rival(String),
    /// A battle with wild Pokémon.
    Pokemon {
        /// A species, or an opponent that staff stored.
        name: String,
        /// `None` matches the player's lead.
        grade: Option<Grade>,
        /// The size of a wild pack.
        count: u8,
    },
    /// These go to whoever explores.
    Find(Goods),
    /// Whoever explores rolls it.
    Check(Box<Check>),
}

/// A roll to get past something.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Check {
    /// Ordinary dice, or a pool of a sheet's scores.
    pub pool: String,
    /// The least total, or successes, that passes.
    pub needs: u32,
    /// What follows a pass.
    pub success: Consequence,
    /// What follows otherwise.
    pub failure: Consequence,
}

/// What follows a [`Check`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Consequence {
    /// What is read out.
    pub text: String,
    /// What the trainer gets.
    pub gains: Goods,
    /// What they lose, as far as they have it.
    pub losses: Goods,
    /// To the Pokémon that rolled.
    pub damage: u32,
}

impl Area {
    /// A table that belongs to no place, of events with their weights.
    pub fn unnamed(events: impl IntoIterator<Item = (u16, Event)>) -> Self {
        let entry = |(weight, event)| Entry {
            weight,
            hidden: false,
            text: String::new(),
            event,
        };
        Self {
            entries: events.into_iter().map(entry).collect(),
            ..Self::default()
        }
    }

    /// Each entry with the faces that pick it. Opponents come first, so that a roll for a battle
    /// reads from the same table with a smaller die.
    pub fn table(&self) -> impl Iterator<Item = (RangeInclusive<u32>, &Entry)> {
        let ordered = self
            .entries
            .iter()
            .sorted_by_key(|entry| !entry.is_battle());
        ordered.scan(0u32, |last, entry| {
            let first = last.saturating_add(1);
            *last = last.saturating_add(entry.weight.into());
            Some((first..=*last, entry))
        })
    }

    /// Rolls on the whole table. An empty one gives `None`, and no roll.
    pub fn explore(&self, who: &str, journal: &mut Journal) -> Option<&Entry> {
        self.roll(who, journal, |_| true)
    }

    /// Rolls on the table's opponents. With none it gives `None`, and no roll.
    pub fn seek_battle(&self, who: &str, journal: &mut Journal) -> Option<&Entry> {
        self.roll(who, journal, Entry::is_battle)
    }

    fn roll(&self, who: &str, journal: &mut Journal, counts: fn(&Entry) -> bool) -> Option<&Entry> {
        /// Enough of a hash to tell one table from any other that staff could make up.
        const SEAL_DIGITS: usize = 32;
        let (last, _) = self.table().filter(|(_, entry)| counts(entry)).last()?;
        let label = match &*self.name {
            "" => "Encounter".to_owned(),
            name => format!("Encounter in {name}"),
        };
        let seal = self
            .seal
            .as_ref()
            .map(|it| format!("table {it:.SEAL_DIGITS$}"));
        journal.roll(who, RollKind::Exploration, 1, *last.end(), |faces| {
            let face = faces.iter().sum();
            let found = self.table().find(|(faces, _)| faces.contains(&face));
            let found = found.map(|(_, entry)| entry);
            let words = RollWords::new(label, found.map_or("", Entry::headline));
            (found, words.pool(seal.unwrap_or_default()))
        })
    }
}

impl Entry {
    /// "2 × Pidgey (Beginner)", "find ₽50" or "check: Dex+Athletic, needs 2".
    pub fn in_words(&self, scale: Scale, currency: &Currency) -> String {
        match &self.event {
            Event::Nothing => "nothing".to_owned(),
            Event::Rival(name) => name.clone(),
            Event::Pokemon { name, grade, count } => {
                let pack = (*count > 1).then(|| format!("{count} ×"));
                let grade = grade.map(|grade| format!("({})", scale.name(grade)));
                [pack, Some(name.clone()), grade]
                    .into_iter()
                    .flatten()
                    .join(" ")
            }
            Event::Find(goods) => format!("find {}", goods.in_words(currency)),
            Event::Check(check) => format!("check: {}, needs {}", check.pool, check.needs),
        }
    }

    fn is_battle(&self) -> bool {
        matches!(self.event, Event::Pokemon { .. } | Event::Rival(_))
    }

    fn headline(&self) -> &str {
        match &self.event {
            Event::Nothing => "nothing appears",
            Event::Pokemon { name, .. } | Event::Rival(name) => name,
            Event::Find(_) => "a finding",
            Event::Check(_) => "a check",
        }
    }
}

impl Check {
    /// Whether a Pokémon in that condition can roll it.
    pub fn suits(&self, sheet: &Sheet, condition: Health) -> bool {
        let has_dice = self.dice(sheet, condition).is_some();
        has_dice && condition.hp(sheet.profile().max_hp) > 0
    }

    /// Says whether it is passed. A Pokémon that cannot roll its pool fails with no roll.
    pub fn roll(&self, who: &str, sheet: &Sheet, condition: Health, journal: &mut Journal) -> bool {
        let label = format!("Check, needs {}", self.needs);
        let purpose = (RollKind::Exploration, &*label);
        let dice = self.dice(sheet, condition);
        dice.is_some_and(|dice| dice.total(who, purpose, journal) >= self.needs.into())
    }

    fn dice(&self, sheet: &Sheet, condition: Health) -> Option<Expression> {
        Expression::with_scores(&self.pool, |scores| sheet.pool(scores, condition)).ok()
    }
}

impl Consequence {
    /// A Pokémon's health after its damage. One that faints is rid of its statuses.
    pub fn hurt(&self, before: Health, max_hp: u32) -> Health {
        let damage = before.damage.saturating_add(self.damage).min(max_hp);
        let lasting = if damage < max_hp {
            before
        } else {
            Health::default()
        };
        Health { damage, ..lasting }
    }
}

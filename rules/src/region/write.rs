//! A region's canonical text, which leaves out whatever is the default and reads back unchanged.

use itertools::Itertools;
use toml::{Table, Value};

use super::{
    Advance, Area, Asset, Consequence, Currency, Economy, Entry, Event, Goods, Region, Reward,
    Rival, Skill, Terms, Ware,
};
use crate::ruleset::{Grade, Scale};

/// A table's keys in the order in which they are written.
#[derive(Default)]
struct Keys(Table);

impl Region {
    /// Its canonical text, in a game of that scale.
    pub fn write(&self, scale: Scale) -> String {
        let areas = self.areas.iter().map(|area| area.write(scale));
        let rivals = self
            .rivals
            .iter()
            .map(|it| rival(it, scale).under("[[rival]]"));
        paragraphs(
            economy(&self.economy, scale)
                .into_iter()
                .chain(areas)
                .chain(rivals),
        )
    }
}

impl Area {
    /// Its part of the region's canonical text.
    pub fn write(&self, scale: Scale) -> String {
        let keys = (Keys::default()
            .put("name", &*self.name)
            .put("text", &*self.text))
        .maybe("explorations", self.explorations)
        .put("reward", reward(&self.reward))
        .maybe(
            "field",
            self.field.as_ref().map(|field| format!("{field}\n")),
        );
        let entries = self
            .entries
            .iter()
            .map(|it| entry(it, scale).under("[[area.entry]]"));
        paragraphs([keys.under("[[area]]")].into_iter().chain(entries))
    }
}

fn paragraphs(parts: impl Iterator<Item = String>) -> String {
    parts.filter(|part| !part.is_empty()).join("\n")
}

fn economy(economy: &Economy, scale: Scale) -> [String; 5] {
    let currency = Some(&economy.currency).filter(|it| **it != Currency::default());
    let top = (Keys::default().maybe("currency", currency.map(|it| &*it.0)))
        .put("starting_money", economy.starting_money);
    let shop = economy.shop.iter().map(|it| (it.item.clone(), ware(it)));
    let rewards = (Keys::default().put("wild_win", reward(&economy.wild_win)))
        .put("duel_win", reward(&economy.duel_win))
        .put("rival_win", reward(&economy.rival_win));
    let losses = (Keys::default().goods(&economy.losses.goods))
        .put("money_percent", economy.losses.money_percent)
        .put("catches", economy.losses.catches);
    let ways = |ways: &[Terms]| one_or_list(ways.iter().map(|way| terms(way, scale).into()));
    let advancement = (Keys::default().maybe("evolve", ways(&economy.evolve)))
        .maybe("rank_up", ways(&economy.rank_up));
    [
        top.lines(),
        Keys(shop.collect()).under("[shop]"),
        rewards.under("[rewards]"),
        losses.under("[losses]"),
        advancement.under("[advancement]"),
    ]
}

fn ware(ware: &Ware) -> Value {
    let sell = Some(ware.sell).filter(|&sell| sell != ware.price.unwrap_or(0) / 2);
    match (ware.price, sell, ware.weekly_limit) {
        (Some(price), None, None) => price.into(),
        (price, sell, limit) => {
            let keys = Keys::default().maybe("price", price).maybe("sell", sell);
            keys.maybe("weekly_limit", limit).into()
        }
    }
}

fn reward(reward: &Reward) -> Keys {
    (Keys::default().goods(&reward.goods)).maybe("weekly_limit", reward.weekly_limit)
}

fn terms(terms: &Terms, scale: Scale) -> Keys {
    let goal = |step: &Advance| match step {
        Advance::Evolve(species) => species.as_str().into(),
        Advance::RankUp(next) => grade(*next, scale).1,
    };
    (Keys::default().maybe("into", one_or_list(terms.steps.iter().map(goal))))
        .goods(&terms.cost)
        .put("wins", terms.deeds.wins)
        .put("expeditions", terms.deeds.expeditions)
        .grade(terms.grade, scale)
}

fn entry(entry: &Entry, scale: Scale) -> Keys {
    let keys = Keys::default().put("weight", u32::from(entry.weight));
    let keys = keys.put("text", &*entry.text);
    let keys = match &entry.event {
        Event::Nothing => keys,
        Event::Rival(name) => keys.put("rival", &**name),
        Event::Pokemon { name, grade, count } => (keys.put("pokemon", &**name))
            .grade(*grade, scale)
            .maybe("count", Some(*count).filter(|&count| count > 1)),
        Event::Find(goods) => keys.put("find", Keys::default().goods(goods)),
        Event::Check(check) => {
            let roll = Keys::default().put("pool", &*check.pool);
            let roll = (roll.put("needs", check.needs))
                .put("success", consequence(&check.success))
                .put("failure", consequence(&check.failure));
            keys.put("check", roll)
        }
    };
    keys.put("hidden", entry.hidden)
}

fn consequence(what: &Consequence) -> Keys {
    (Keys::default().put("text", &*what.text).goods(&what.gains))
        .put("damage", what.damage)
        .put("lose", Keys::default().goods(&what.losses))
}

fn rival(rival: &Rival, scale: Scale) -> Keys {
    let skill = Some(rival.skill).filter(|&skill| skill != Skill::default());
    let bag = rival
        .bag
        .iter()
        .map(|it| (it.item.name.clone(), Value::from(it.count)));
    (Keys::default().put("name", &*rival.name))
        .maybe("skill", skill.map(<&str>::from))
        .put("team", rival.team.clone())
        .grade(rival.grade, scale)
        .put("bag", Table::from_iter(bag))
        .put("reward", reward(&rival.reward))
}

fn grade(grade: Grade, scale: Scale) -> (&'static str, Value) {
    match scale {
        Scale::Ranks(_) => ("rank", scale.name(grade).into()),
        Scale::Levels => ("level", grade.0.into()),
    }
}

fn one_or_list(values: impl Iterator<Item = Value>) -> Option<Value> {
    values
        .at_most_one()
        .unwrap_or_else(|all| Some(Value::Array(all.collect())))
}

impl Keys {
    /// Adds a value, unless it is empty, 0 or false.
    fn put(self, key: &str, value: impl Into<Value>) -> Self {
        let is_blank = |value: &Value| match value {
            Value::String(text) => text.is_empty(),
            Value::Array(list) => list.is_empty(),
            Value::Table(table) => table.is_empty(),
            other => matches!(other, Value::Integer(0) | Value::Boolean(false)),
        };
        self.maybe(key, Some(value.into()).filter(|value| !is_blank(value)))
    }

    fn maybe(mut self, key: &str, value: Option<impl Into<Value>>) -> Self {
        self.0
            .extend(value.map(|value| (key.to_owned(), value.into())));
        self
    }

    fn goods(self, goods: &Goods) -> Self {
        let items = goods.iter().filter_map(|(asset, count)| match asset {
            Asset::Item(name) => Some((name.clone(), count.into())),
            Asset::Money | Asset::Badge(_) => None,
        });
        (self.put("money", goods.count(&Asset::Money)))
            .put("items", items.collect::<Table>())
            .maybe("badge", goods.badges().next())
    }

    fn grade(self, given: Option<Grade>, scale: Scale) -> Self {
        match given.map(|given| grade(given, scale)) {
            Some((key, value)) => self.put(key, value),
            None => self,
        }
    }

    /// A line for each key, with any table in it inline.
    fn lines(self) -> String {
        let line = |pair| {
            // The crate quotes a key only as part of a table, which it writes as `{ key = value }`.
            let table = Value::Table(Table::from_iter([pair])).to_string();
            format!("{}\n", &table[2..table.len() - 2])
        };
        self.0.into_iter().map(line).collect()
    }

    /// Nothing, if it has no keys.
    fn under(self, heading: &str) -> String {
        match self.0.is_empty() {
            true => String::new(),
            false => format!("{heading}\n{}", self.lines()),
        }
    }
}

impl From<Keys> for Value {
    fn from(keys: Keys) -> Self {
        Self::Table(keys.0)
    }
}

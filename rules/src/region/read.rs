//! From a region file to a [`Region`], with every name checked and properly spelt.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::fields::{self, Field, Fields, Result};
use super::{
    Advance, Area, Asset, Check, Consequence, Currency, Deeds, Economy, Entry, Event, Goods,
    Losses, MAX_REGION_BYTES, Region, RegionError, Reward, Rival, Skill, Terms, Ware,
};
use crate::battle::{MAX_TEAM, MAX_TRAINERS_PER_SIDE};
use crate::dex::Dex;
use crate::expression::Expression;
use crate::games::{Rules, Sheet};
use crate::items::{Health, Item, ItemKind, Stack};
use crate::names;
use crate::ruleset::{Grade, Scale};

const MAX_AREAS: usize = 500;
const MAX_ENTRIES: usize = 1000;
const MAX_DOSES: u32 = 20;
const MAX_RIVALS: usize = 500;
/// Of each kind of advancement.
const MAX_WAYS: usize = 200;
/// What one way can be for.
const MAX_STEPS: usize = 1000;
const MAX_POOL_CHARS: usize = 200;
/// For limits, deeds and damage.
const COUNT: RangeInclusive<u32> = 1..=9999;
/// An even chance, for a check that names no dice.
const COIN: &str = "1d6>=4";
#[rustfmt::skip]
const KEYS: [&str; 8] = [
    "currency", "starting_money", "shop", "rewards", "losses", "advancement", "area", "rival",
];

struct Reader<'c> {
    scale: Scale,
    dex: &'c Dex,
    items: &'c [Item],
    /// The names under which staff have stored opponents.
    stored: &'c [String],
    /// Any Pokémon of the game, on which to try a pool.
    sample: Option<Sheet>,
    rivals: Vec<Rival>,
}

impl Region {
    /// Reads a file for a campaign that has these `items`, and opponents `stored` under these names.
    /// It also gives notes on what staff should know.
    pub fn read(
        text: &str,
        rules: Rules,
        dex: &Dex,
        items: &[Item],
        stored: &[String],
    ) -> std::result::Result<(Self, Vec<String>), RegionError> {
        if text.len() > MAX_REGION_BYTES {
            return Err(RegionError::TooLarge);
        }
        let (source, mut notes) = without_title(text);
        let document = fields::parse(&source)?;
        let file = Field::root(&source, &document).fields(&KEYS)?;
        let scale = rules.info().scale;
        let sample = dex.all_species().next();
        let mut reader = Reader {
            scale,
            dex,
            items,
            stored,
            sample: sample.and_then(|it| rules.generate(dex, &it.name, scale.first()).ok()),
            rivals: Vec::new(),
        };
        let keys = ["name", "skill", "team", "rank", "level", "bag", "reward"];
        let rival = |name, fields: &_| reader.rival(name, fields);
        reader.rivals = named(file.get("rival"), MAX_RIVALS, &keys, rival)?;
        let keys = ["name", "text", "explorations", "reward", "field", "entry"];
        let area = |name, fields: &_| reader.area(name, fields);
        let region = Self {
            economy: reader.economy(&file)?,
            areas: named(file.get("area"), MAX_AREAS, &keys, area)?,
            rivals: reader.rivals,
        };
        if region == Self::default() {
            return Err(file.table.error(
                "The file sets nothing. Give it at least an [[area]] with a name, or a [shop].",
            ));
        }
        notes.extend(region.notes(stored));
        Ok((region, notes))
    }

    fn notes(&self, stored: &[String]) -> impl Iterator<Item = String> {
        let empty = self.areas.iter().filter(|area| area.entries.is_empty());
        let is_stored = |rival: &Rival| stored.iter().any(|it| names::same(it, &rival.name));
        let teamless = (self.rivals.iter()).filter(|it| it.team.is_empty() && !is_stored(it));
        let unskilled =
            (self.rivals.iter()).filter(|it| it.skill == Skill::List && !it.bag.is_empty());
        [
            (
                "Areas with nothing to explore",
                empty.map(|it| &it.name).join(", "),
            ),
            (
                "Rivals who need a team, from /sheet import with rival",
                teamless.map(|it| &it.name).join(", "),
            ),
            (
                "Rivals who will not use their bag without the skill sensible or expert",
                unskilled.map(|it| &it.name).join(", "),
            ),
        ]
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(what, names)| format!("{what}: {names}."))
    }
}

/// The text with plain line ends, and with a title on top blanked out, of which it gives a note.
fn without_title(text: &str) -> (String, Vec<String>) {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (blank, rest) = text.split_at(text.len() - text.trim_start().len());
    let (first, rest) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
    let starts_with_key = |key: &&str| names::key(first).starts_with(&names::key(key));
    if first.contains(['=', '[', '#']) || KEYS.iter().any(starts_with_key) {
        return (text, Vec::new());
    }
    let note = format!(
        "Line {} is taken for a title.",
        1 + blank.matches('\n').count()
    );
    ([blank, rest].concat(), vec![note])
}

/// A list of tables, each with a name of its own.
fn named<'d, T>(
    list: Option<Field<'d>>,
    most: usize,
    keys: &[&'static str],
    read: impl Fn(String, &Fields<'d>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut taken = HashSet::new();
    let one = |table: Field<'d>| {
        let fields = table.fields(keys)?;
        let field = table.blame(fields.get("name").ok_or("This needs a name."))?;
        let name = field.name()?;
        let key = Some(names::key(&name)).filter(|key| !key.is_empty());
        if !taken.insert(key.unwrap_or_else(|| name.clone())) {
            return Err(field.error(format!("Another one is called {name}.")));
        }
        read(name, &fields)
    };
    list.map_or(Ok(Vec::new()), |list| list.list(most, one))
}

fn money(field: Field) -> Result<u32> {
    field.number(0..=Asset::Money.limit())
}

fn count(field: Field) -> Result<u32> {
    field.number(COUNT)
}

impl Reader<'_> {
    fn economy(&self, file: &Fields) -> Result<Economy> {
        let mut economy = Economy {
            currency: file.or_default("currency", |it| it.name().map(Currency))?,
            starting_money: file.or_default("starting_money", money)?,
            shop: file.or_default("shop", |it| self.shop(it))?,
            losses: file.or_default("losses", |it| self.losses(it))?,
            ..Economy::default()
        };
        let keys = ["wild_win", "duel_win", "rival_win"];
        if let Some(rewards) = file.read("rewards", |it| it.fields(&keys))? {
            let [wild, duel, rival] = keys.map(|key| rewards.or_default(key, |it| self.reward(it)));
            (economy.wild_win, economy.duel_win, economy.rival_win) = (wild?, duel?, rival?);
        }
        let keys = ["evolve", "rank_up", "level_up"];
        if let Some(ways) = file.read("advancement", |it| it.fields(&keys))? {
            let species = |field: Field| self.species(field, &[]).map(Advance::Evolve);
            economy.evolve = ways.or_default("evolve", |it| self.ways(it, species))?;
            if let Some((_, field)) = ways.one_of(&keys[1..])? {
                economy.rank_up = self.ways(field, |it| self.any_grade(it).map(Advance::RankUp))?;
            }
        }
        Ok(economy)
    }

    fn shop(&self, shop: Field) -> Result<Vec<Ware>> {
        let ware = |(item, field): (String, Field)| {
            let (price, sell, weekly_limit) = if field.is_table() {
                let ware = field.fields(&["price", "sell", "weekly_limit"])?;
                let price = ware.read("price", money)?;
                // Above the price, selling back would make money without end.
                let sell = ware.read("sell", |it| {
                    it.number(0..=price.unwrap_or(Asset::Money.limit()))
                })?;
                (price, sell, ware.read("weekly_limit", count)?)
            } else {
                (Some(money(field)?), None, None)
            };
            Ok(Ware {
                item,
                price,
                sell: sell.or(price.map(|price| price / 2)).unwrap_or(0),
                weekly_limit,
            })
        };
        self.items(shop)?.into_iter().map(ware).collect()
    }

    fn losses(&self, field: Field) -> Result<Losses> {
        let fields = field.fields(&["money", "money_percent", "items", "catches"])?;
        Ok(Losses {
            goods: self.goods(&fields)?,
            money_percent: fields.or_default("money_percent", |it| it.number(0..=100))?,
            catches: fields.or_default("catches", Field::flag)?,
        })
    }

    fn ways(&self, list: Field, step: impl Fn(Field) -> Result<Advance>) -> Result<Vec<Terms>> {
        list.list(MAX_WAYS, |way| {
            let way = way.fields(&[
                "into",
                "money",
                "items",
                "wins",
                "expeditions",
                "rank",
                "level",
            ])?;
            Ok(Terms {
                steps: way.or_default("into", |it| it.list(MAX_STEPS, &step))?,
                cost: self.goods(&way)?,
                deeds: Deeds {
                    wins: way.or_default("wins", count)?,
                    expeditions: way.or_default("expeditions", count)?,
                },
                grade: self.grade(&way)?,
            })
        })
    }

    fn rival(&self, name: String, fields: &Fields) -> Result<Rival> {
        let skill = |field: Field| field.blame(field.string()?.parse());
        let stack = |(name, field): (String, Field)| {
            let mut medicine = self
                .items
                .iter()
                .filter(|it| matches!(it.kind, ItemKind::Medicine(_)));
            let item = medicine.find(|item| item.name == name);
            let item = field
                .blame(item.ok_or("A rival's bag holds only medicine."))?
                .clone();
            Ok(Stack {
                item,
                count: field.number(1..=MAX_DOSES)?,
            })
        };
        Ok(Rival {
            name,
            skill: fields.or_default("skill", skill)?,
            team: fields.or_default("team", |it| it.list(MAX_TEAM, |it| self.species(it, &[])))?,
            grade: self.grade(fields)?,
            reward: fields.or_default("reward", |it| self.reward(it))?,
            bag: fields.or_default("bag", |it| self.items(it)?.into_iter().map(stack).collect())?,
        })
    }

    fn area(&self, name: String, fields: &Fields) -> Result<Area> {
        Ok(Area {
            name,
            text: fields.or_default("text", Field::text)?,
            explorations: fields.read("explorations", count)?,
            reward: fields.or_default("reward", |it| self.reward(it))?,
            entries: fields.or_default("entry", |it| it.list(MAX_ENTRIES, |it| self.entry(it)))?,
            field: fields.read("field", |it| it.blame(it.string()?.parse()))?,
            seal: None,
        })
    }

    fn entry(&self, field: Field) -> Result<Entry> {
        let (kinds, details) = (
            ["pokemon", "rival", "find", "check"],
            ["rank", "level", "count"],
        );
        let fields =
            field.fields(&[&["weight", "hidden", "text"][..], &kinds, &details].concat())?;
        let kind = fields.one_of(&kinds)?;
        let stray = details.into_iter().find_map(|key| fields.get(key));
        let event = match (kind, stray) {
            (Some(("pokemon", field)), _) => Event::Pokemon {
                name: self.species(field, self.stored)?,
                grade: self.grade(&fields)?,
                count: (fields.read("count", |it| it.number(1..=MAX_TRAINERS_PER_SIDE as u8))?)
                    .unwrap_or(1),
            },
            (_, Some(stray)) => return Err(stray.error("This goes only with pokemon.")),
            (Some(("rival", field)), _) => Event::Rival(self.rival_name(field)?),
            (Some(("find", field)), _) => {
                match self.goods(&field.fields(&["money", "items", "badge"])?)? {
                    goods if goods.is_empty() => {
                        return Err(field.error("Say what is found: money, items or a badge."));
                    }
                    goods => Event::Find(goods),
                }
            }
            (Some((_, field)), _) => Event::Check(Box::new(self.check(field)?)),
            (None, _) => Event::Nothing,
        };
        Ok(Entry {
            weight: fields
                .read("weight", |it| it.number(1..=1000))?
                .unwrap_or(1),
            hidden: fields.or_default("hidden", Field::flag)?,
            text: fields.or_default("text", Field::text)?,
            event,
        })
    }

    fn check(&self, field: Field) -> Result<Check> {
        let fields = field.fields(&["pool", "needs", "success", "failure"])?;
        Ok(Check {
            pool: (fields.read("pool", |it| self.pool(it))?).unwrap_or(COIN.to_owned()),
            needs: fields.read("needs", count)?.unwrap_or(1),
            success: fields.or_default("success", |it| self.consequence(it))?,
            failure: fields.or_default("failure", |it| self.consequence(it))?,
        })
    }

    fn pool(&self, field: Field) -> Result<String> {
        let pool = names::printable(field.string()?);
        if pool.chars().count() > MAX_POOL_CHARS {
            return Err(field.error(format!("A pool has at most {MAX_POOL_CHARS} characters.")));
        }
        field.blame(match &self.sample {
            Some(sheet) => Expression::with_scores(&pool, |it| sheet.pool(it, Health::default())),
            None => pool.parse(),
        })?;
        Ok(pool)
    }

    fn consequence(&self, field: Field) -> Result<Consequence> {
        let fields = field.fields(&["text", "money", "items", "badge", "damage", "lose"])?;
        Ok(Consequence {
            text: fields.or_default("text", Field::text)?,
            gains: self.goods(&fields)?,
            losses: fields.or_default("lose", |it| self.goods(&it.fields(&["money", "items"])?))?,
            damage: fields.or_default("damage", count)?,
        })
    }

    fn reward(&self, field: Field) -> Result<Reward> {
        let fields = field.fields(&["money", "items", "badge", "weekly_limit"])?;
        Ok(Reward {
            goods: self.goods(&fields)?,
            weekly_limit: fields.read("weekly_limit", count)?,
        })
    }

    /// Those of `money`, `items` and `badge` that the table has.
    fn goods(&self, fields: &Fields) -> Result<Goods> {
        let mut goods = Goods::of(Asset::Money, fields.or_default("money", money)?);
        for (item, field) in fields.or_default("items", |it| self.items(it))? {
            goods.extend([(Asset::Item(item), count(field)?)]);
        }
        goods.extend(
            fields
                .read("badge", Field::name)?
                .map(|name| (Asset::Badge(name), 1)),
        );
        Ok(goods)
    }

    /// A table whose keys are items.
    fn items<'d>(&self, table: Field<'d>) -> Result<Vec<(String, Field<'d>)>> {
        table.keyed(|field| {
            let item = names::whole("item", field.key, self.items, |item| &item.name);
            Ok(field.blame(item)?.name.clone())
        })
    }

    /// A species, or one of these other names.
    fn species(&self, field: Field, others: &[String]) -> Result<String> {
        let typed = field.string()?;
        let other = others.iter().find(|name| names::same(name, typed));
        let known = other.or(self.dex.species_named(typed).map(|species| &species.name));
        let search = || {
            let species = self.dex.all_species().map(|species| &species.name);
            field.blame(names::whole(
                "species",
                typed,
                others.iter().chain(species),
                |name| name,
            ))
        };
        known.map_or_else(search, Ok).cloned()
    }

    fn rival_name(&self, field: Field) -> Result<String> {
        let known = self
            .rivals
            .iter()
            .map(|rival| &rival.name)
            .chain(self.stored);
        let found = names::whole("[[rival]]", field.string()?, known, |name| name);
        field.blame(found).cloned()
    }

    /// The table's `rank` or `level`, whichever the game has.
    fn grade(&self, fields: &Fields) -> Result<Option<Grade>> {
        let read = |(key, field): (_, Field)| match (key, self.scale) {
            ("rank", Scale::Levels) => {
                Err(field.error("This game has levels: write level in its place."))
            }
            ("level", Scale::Ranks(_)) => {
                Err(field.error("This game has ranks: write rank in its place."))
            }
            _ => self.any_grade(field),
        };
        fields.one_of(&["rank", "level"])?.map(read).transpose()
    }

    fn any_grade(&self, field: Field) -> Result<Grade> {
        match self.scale {
            Scale::Levels => field.number(1..=Scale::MAX_LEVEL).map(Grade),
            Scale::Ranks(ranks) => {
                let found = names::find_among("rank", field.string()?, (1..).zip(ranks), |it| it.1);
                Ok(Grade(field.blame(found)?.0))
            }
        }
    }
}

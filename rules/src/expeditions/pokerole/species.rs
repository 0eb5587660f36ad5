//! A file of the `Pokedex` folder.

use itertools::Itertools;
use serde::Deserialize;

use super::fields::{Score, figure};
use super::report::ADDED;
use super::{Entry, new_name};
use crate::dex::{Dex, Species};
use crate::expeditions::sheet::{Own, Profile, Rank, Rating};
use crate::names;
use crate::types::{Type, Types, Typing};

/// Pokérole's names for forms that the dex names otherwise.
const ALIASES: &[(&str, &str)] = &[
    ("Basculin (Hisuian Form)", "Basculin-White-Striped"),
    ("Eiscue (No Ice Form)", "Eiscue-Noice"),
    ("Greninja (BBF Form)", "Greninja-Ash"),
    ("Minior", "Minior-Meteor"),
    ("Minior Core", "Minior"),
    ("Necrozma (Ultra Burst Form)", "Necrozma-Ultra"),
    ("Terapagos (Normal Form)", "Terapagos"),
    ("Ursaluna (Kitakami Form)", "Ursaluna-Bloodmoon"),
    ("Wishiwashi (Swarm Form)", "Wishiwashi-School"),
    ("Wormadam (Grass Form)", "Wormadam"),
    ("Wormadam (Ground Form)", "Wormadam-Sandy"),
    ("Wormadam (Steel Form)", "Wormadam-Trash"),
    ("Zacian (Crown Form)", "Zacian-Crowned"),
    ("Zamazenta (Crown Form)", "Zamazenta-Crowned"),
    ("Zygarde 100%", "Zygarde-Complete"),
];
/// The longest real list has about a tenth of this.
const MAX_MOVES: usize = 500;
/// Only version 3.0 has these.
const NEWER_RANKS: [&str; 4] = ["rookie", "standard", "advanced", "expert"];

#[derive(Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Record {
    name: String,
    #[serde(default)]
    number: serde_json::Value,
    #[serde(default)]
    type1: String,
    #[serde(default)]
    type2: String,
    #[serde(rename = "BaseHP")]
    base_hp: Score,
    strength: Score,
    max_strength: Score,
    dexterity: Score,
    max_dexterity: Score,
    vitality: Score,
    max_vitality: Score,
    special: Score,
    max_special: Score,
    insight: Score,
    max_insight: Score,
    #[serde(default)]
    moves: Vec<Learned>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Learned {
    learned: String,
    name: String,
}

impl Record {
    pub fn has_newer_ranks(&self) -> bool {
        (self.moves.iter()).any(|it| NEWER_RANKS.contains(&&*names::key(&it.learned)))
    }
}

/// The data `is_newer` if it is of version 3.0.
pub fn profile(record: &Record, is_newer: bool, dex: &Dex) -> Entry<Own<Profile, Species>> {
    let alias = ALIASES.iter().find(|(theirs, _)| *theirs == record.name);
    let known = dex.species_named(alias.map_or(&record.name, |(_, ours)| ours));
    let mut remarks = Vec::new();
    let mut profile = figures(record, &mut remarks);
    profile.moves = moves(record, is_newer, dex, &mut remarks);
    let types = [&record.type1, &record.type2].map(|name| name.parse::<Type>().ok());
    let Some(species) = known else {
        let species = added(record, types, &profile, dex)?;
        profile.species.clone_from(&species.name);
        remarks.push(ADDED.to_owned());
        return Ok((Own::new(profile, Some(species)), remarks));
    };
    let (theirs, ours) = (types.into_iter().flatten(), species.typing.iter());
    if types[0].is_some() && theirs.collect::<Types>() != ours.collect::<Types>() {
        remarks.push("its types differ from the video games', which are kept".to_owned());
    }
    if profile.moves.is_empty() {
        remarks.push("it lists no moves, so it keeps the video games'".to_owned());
        profile.moves = Profile::convert(species).moves;
    }
    profile.species.clone_from(&species.name);
    Ok((Own::new(profile, None), remarks))
}

/// It is named as the dex names forms, and borrows the picture of its number.
fn added(
    record: &Record,
    [first, second]: [Option<Type>; 2],
    profile: &Profile,
    dex: &Dex,
) -> Result<Species, String> {
    let name = (record.name.replace(" Form)", ")").replace(" (", "-")).replace(')', "");
    let number = figure(&record.number).and_then(|number| number.try_into().ok());
    let has_sprite = |&number: &u16| dex.all_species().any(|known| known.number == number);
    Ok(Species {
        number: number.filter(has_sprite).unwrap_or(0),
        typing: Typing(
            first.unwrap_or(Type::Normal),
            second.filter(|_| second != first),
        ),
        stats: profile.base_stats(),
        learnset: profile.learnset(&[]),
        ..Species::blank(new_name(&name)?)
    })
}

/// All but its name and its moves.
fn figures(record: &Record, remarks: &mut Vec<String>) -> Profile {
    let given_start = [
        record.strength,
        record.dexterity,
        record.vitality,
        record.special,
        record.insight,
    ]
    .map(|score| score.0);
    let given_caps = [
        record.max_strength,
        record.max_dexterity,
        record.max_vitality,
        record.max_special,
        record.max_insight,
    ]
    .map(|score| score.0);
    let start = given_start.map(|score| score.clamp(1, Rating::MAX));
    let caps = std::array::from_fn(|at| given_caps[at].clamp(start[at], Rating::MAX));
    let base_hp = record.base_hp.0.min(Profile::MAX_BASE_HP);
    if (start, caps, base_hp) != (given_start, given_caps, record.base_hp.0) {
        remarks.push("a figure was brought within what a sheet can hold".to_owned());
    }
    Profile {
        species: String::new(),
        base_hp,
        start,
        caps,
        moves: Vec::new(),
    }
}

fn moves(
    record: &Record,
    is_newer: bool,
    dex: &Dex,
    remarks: &mut Vec<String>,
) -> Vec<(Rank, String)> {
    let mut moves = Vec::new();
    for Learned { learned, name } in record.moves.iter().take(MAX_MOVES) {
        let rank = rank(learned, is_newer).unwrap_or_else(|| {
            remarks.push(format!(
                "this game has no {learned} rank, so those moves are Professional"
            ));
            Rank::Professional
        });
        moves.extend(listed_move(name, dex, remarks).map(|name| (rank, name.to_owned())));
    }
    if record.moves.len() > MAX_MOVES {
        remarks.push(format!("its list is cut at {MAX_MOVES} moves"));
    }
    *remarks = remarks.drain(..).unique().collect();
    moves.sort_by_key(|(rank, _)| *rank);
    moves
        .into_iter()
        .unique_by(|(_, name)| name.clone())
        .collect()
}

fn listed_move<'a>(name: &str, dex: &'a Dex, remarks: &mut Vec<String>) -> Option<&'a str> {
    // A list can name a variant of a move: "Growl (Cute)".
    let plain = name.split('(').next().unwrap_or(name);
    if let Some(data) = dex.move_named(plain).or_else(|| dex.move_named(name)) {
        return Some(&data.name);
    }
    let meant = names::misspelt(plain, dex.all_moves().map(|data| &*data.name));
    let verdict = meant.map_or("no move of the dex".to_owned(), |it| {
        format!("read as {it}")
    });
    remarks.push(format!("its list has {name}, which is {verdict}"));
    meant
}

/// Version 3.0 has a rank more, and its lists teach sooner than its sheets' ranks would.
fn rank(learned: &str, is_newer: bool) -> Option<Rank> {
    match names::key(learned).as_str() {
        "advanced" => Some(Rank::Amateur),
        "expert" => Some(Rank::Ace),
        "ace" if is_newer => Some(Rank::Professional),
        _ => learned.trim().parse().ok(),
    }
}

//! A file of the `Pokedex` folder.

use itertools::Itertools;
use serde::Deserialize;

use super::Entry;
use super::moves::original;
use crate::dex::Dex;
use crate::expeditions::sheet::{Profile, Rank, Rating};
use crate::types::Type;

/// Pokérole's names for forms that the dex names otherwise.
const ALIASES: [(&str, &str); 16] = [
    ("Eiscue (No Ice Form)", "Eiscue-Noice"),
    ("Greninja (BBF Form)", "Greninja-Ash"),
    ("Lycanroc (Midday Form)", "Lycanroc"),
    ("Minior", "Minior-Meteor"),
    ("Minior Core", "Minior"),
    ("Necrozma (Ultra Burst Form)", "Necrozma-Ultra"),
    ("Oricorio (Baile Form)", "Oricorio"),
    ("Toxtricity (Amped Form)", "Toxtricity"),
    ("Wishiwashi (Swarm Form)", "Wishiwashi-School"),
    ("Wormadam (Grass Form)", "Wormadam"),
    ("Wormadam (Ground Form)", "Wormadam-Sandy"),
    ("Wormadam (Steel Form)", "Wormadam-Trash"),
    ("Zacian (Crown Form)", "Zacian-Crowned"),
    ("Zamazenta (Crown Form)", "Zamazenta-Crowned"),
    ("Zygarde 50%", "Zygarde"),
    ("Zygarde 100%", "Zygarde-Complete"),
];
const MAX_BASE_HP: u8 = 50;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Record {
    name: String,
    #[serde(default)]
    type1: String,
    #[serde(default)]
    type2: String,
    #[serde(rename = "BaseHP")]
    base_hp: u8,
    strength: u8,
    max_strength: u8,
    dexterity: u8,
    max_dexterity: u8,
    vitality: u8,
    max_vitality: u8,
    special: u8,
    max_special: u8,
    insight: u8,
    max_insight: u8,
    #[serde(default)]
    moves: Vec<Learned>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Learned {
    learned: String,
    name: String,
}

pub fn profile(record: &Record, dex: &Dex) -> Entry<Profile> {
    let alias = ALIASES.iter().find(|(theirs, _)| *theirs == record.name);
    let species = dex
        .species_named(alias.map_or(&record.name, |(_, ours)| ours))
        .ok_or("the video games have no such species, so add it as homebrew if you want it")?;
    let converted = Profile::convert(species);
    let mut left_out = Vec::new();

    let typed = [&record.type1, &record.type2]
        .into_iter()
        .filter_map(|name| name.parse::<Type>().ok());
    if !record.type1.is_empty()
        && typed.collect::<enumset::EnumSet<_>>()
            != species.typing.iter().collect::<enumset::EnumSet<_>>()
    {
        left_out.push("its types differ from the video games', which are kept".to_owned());
    }

    let given_start = [
        record.strength,
        record.dexterity,
        record.vitality,
        record.special,
        record.insight,
    ];
    let given_caps = [
        record.max_strength,
        record.max_dexterity,
        record.max_vitality,
        record.max_special,
        record.max_insight,
    ];
    let start = given_start.map(|score| score.clamp(1, Rating::MAX));
    let caps = std::array::from_fn(|at| given_caps[at].clamp(start[at], Rating::MAX));
    let base_hp = record.base_hp.min(MAX_BASE_HP);
    if (start, caps, base_hp) != (given_start, given_caps, record.base_hp) {
        left_out.push("a figure was brought within what a sheet can hold".to_owned());
    }

    let mut moves = Vec::new();
    for Learned { learned, name } in &record.moves {
        // A list can name a variant of a move: "Growl (Cute)".
        let Some(data) = original(name.split('(').next().unwrap_or(name), dex) else {
            left_out.push(format!(
                "its list has {name}, which is no move of the video games"
            ));
            continue;
        };
        let rank = learned.parse().unwrap_or_else(|_| {
            left_out.push(format!(
                "this game has no {learned} rank, so those moves have the rank that their level gives, or else Professional"
            ));
            let by_level = converted.moves.iter().find(|(_, name)| *name == data.name);
            by_level.map_or(Rank::Professional, |(rank, _)| *rank)
        });
        moves.push((rank, data.name.clone()));
    }
    moves.sort_by_key(|(rank, _)| *rank);
    let mut moves = moves
        .into_iter()
        .unique_by(|(_, name)| name.clone())
        .collect_vec();
    if moves.is_empty() {
        left_out.push("it lists no moves, so it keeps the video games'".to_owned());
        moves = converted.moves;
    }
    let profile = Profile {
        species: converted.species,
        base_hp,
        start,
        caps,
        moves,
    };
    Ok((profile, left_out.into_iter().unique().collect()))
}

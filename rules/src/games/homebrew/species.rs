//! A `Species:` entry.

use itertools::Itertools;

use super::{BASED_ON, Entry, Field, yes_or_no};
use crate::dex::{Dex, Layer, Species};
use crate::expeditions::sheet::text::{one_of, whole_number};
use crate::names;
use crate::ruleset::SheetError;
use crate::types::{Type, Typing};

const TYPE: &[&str] = &["type", "types"];
const STATS: &[&str] = &["stats", "basestats"];
const EVOLVES_FROM: &str = "evolvesfrom";
const MAX_MOVES: usize = 100;
const MAX_ABILITIES: usize = 4;
const MAX_STAGE: u8 = 5;

pub(super) fn read(entry: &Entry, dex: &Dex) -> Result<Species, SheetError> {
    let mut species = match (
        dex.species_entry(entry.head.value),
        entry.field(&[BASED_ON]),
    ) {
        (Some(known), None) => known.clone(),
        (known, Some(field)) => {
            let base = dex
                .species(field.value)
                .map_err(|missing| field.error(missing))?
                .clone();
            let Species {
                number,
                typing,
                stats,
                weight,
                abilities,
                female_eighths,
                learnset,
                ..
            } = base;
            let own = known.cloned().unwrap_or_else(|| blank(entry.head.value));
            Species {
                number,
                typing,
                stats,
                weight,
                abilities,
                female_eighths,
                learnset,
                ..own
            }
        }
        (None, None) => {
            entry.require("Type", TYPE, "Grass/Rock")?;
            entry.require("Stats", STATS, "50/60/70/40/50/30")?;
            entry.require("Moves", &["moves"], "Tackle 1, Vine Whip 5")?;
            blank(entry.head.value)
        }
    };
    for field in entry.fields {
        assign(&mut species, field, dex).map_err(|problem| field.error(problem))?;
    }
    Ok(species)
}

fn blank(name: &str) -> Species {
    Species {
        name: name.to_owned(),
        number: 0,
        form_of: None,
        typing: Typing(Type::Normal, None),
        stats: [1; 6].into(),
        weight: 100,
        abilities: Vec::new(),
        female_eighths: Some(4),
        stage: 1,
        evolves_from: None,
        evolves_to: Vec::new(),
        evolutions_ahead: 0,
        legendary: false,
        mythical: false,
        battle_only: false,
        learnset: Vec::new(),
    }
}

fn assign(species: &mut Species, field: &Field, dex: &Dex) -> Result<(), String> {
    let value = field.value;
    match field.key.as_str() {
        key if TYPE.contains(&key) => {
            let types: Vec<Type> = field.items().map(one_of).try_collect()?;
            species.typing = match types[..] {
                [only] => Typing(only, None),
                [first, second] if first != second => Typing(first, Some(second)),
                _ => return Err("expected one type or two, such as Grass/Rock.".to_owned()),
            };
        }
        key if STATS.contains(&key) => {
            let figures = field.items().flat_map(str::split_whitespace);
            let stats: Vec<u8> = figures
                .map(|figure| whole_number(figure, 1..=255))
                .try_collect()?;
            let six = <[u8; 6]>::try_from(stats).or(Err(
                "expected six numbers: HP/Attack/Defense/Sp. Atk/Sp. Def/Speed.",
            ))?;
            species.stats = six.into();
        }
        "weight" => {
            let kilograms = value
                .trim_end_matches("kg")
                .trim()
                .replace(',', ".")
                .parse::<f32>()
                .ok();
            let kilograms = kilograms.filter(|kilograms| (0.1..=1000.0).contains(kilograms));
            species.weight =
                (kilograms.ok_or("expected kilograms, from 0.1 to 1000.")? * 10.0).round() as u16;
        }
        "abilities" | "ability" => {
            let ability = |name| {
                names::find("ability", name, dex.ability_names(), |name| name).map(str::to_owned)
            };
            let abilities = field.items().take(MAX_ABILITIES + 1).map(ability);
            species.abilities = abilities
                .try_collect()
                .map_err(|missing| missing.to_string())?;
            if species.abilities.len() > MAX_ABILITIES {
                return Err(format!("a species can have at most {MAX_ABILITIES}."));
            }
        }
        "gender" => {
            species.female_eighths = match names::key(value).as_str() {
                "none" | "genderless" => None,
                "male" => Some(0),
                "either" => Some(4),
                "female" => Some(8),
                _ => return Err("expected either, male, female or none.".to_owned()),
            };
        }
        "legendary" => (species.legendary, species.mythical) = (yes_or_no(value)?, false),
        "sprite" => {
            let model = dex.species(value).map_err(|missing| missing.to_string())?;
            species.number = crate::dex::sprite_number(&model.name, model.number);
        }
        "moves" => {
            if !(1..=MAX_MOVES).contains(&field.items().count()) {
                return Err(format!(
                    "expected from 1 to {MAX_MOVES} moves, such as \"Tackle 1, Vine Whip 5\"."
                ));
            }
            let learnset: Vec<_> = field.items().map(|item| learned(item, dex)).try_collect()?;
            let in_order = learnset.into_iter().sorted_by_key(|(level, _)| *level);
            species.learnset = in_order.unique_by(|(_, name)| name.clone()).collect();
        }
        BASED_ON | EVOLVES_FROM => {}
        _ => {
            return Err("a species' fields are Based on, Type, Stats, Weight, Abilities, Gender, Legendary, Sprite, Evolves from and Moves.".to_owned());
        }
    }
    Ok(())
}

/// "Vine Whip 5", "Vine Whip (5)", or a name alone for level 1.
fn learned(item: &str, dex: &Dex) -> Result<(u8, String), String> {
    let with_level = item.trim_end_matches(')').rsplit_once([' ', '(']);
    let (name, level) = match with_level {
        Some((name, level))
            if level.starts_with(|c: char| c.is_ascii_digit())
                && dex.move_named(item).is_none() =>
        {
            (name, whole_number(level, 1..=100)?)
        }
        _ => (item, 1),
    };
    let data = dex
        .listed_move(name)
        .map_err(|missing| missing.to_string())?;
    Ok((level, data.name.clone()))
}

/// Ties each species to the one that it evolves from. Those of the dex join the layer for that.
pub(super) fn link_evolutions(
    entries: &[&Entry],
    layer: &mut Layer,
    dex: &Dex,
) -> Result<(), SheetError> {
    let find = |layer: &Layer, name: &str| {
        layer
            .species
            .get(&names::key(name))
            .or_else(|| dex.species_named(name))
            .cloned()
    };
    let links = entries
        .iter()
        .filter_map(|entry| Some((entry.head.value, entry.field(&[EVOLVES_FROM])?)));
    for (name, field) in links.clone() {
        let mut earlier = match find(layer, field.value) {
            Some(species) => species,
            None => dex
                .species(field.value)
                .map_err(|missing| field.error(missing))?
                .clone(),
        };
        let Some(mut later) = find(layer, name) else {
            continue;
        };
        later.evolves_from = Some(earlier.name.clone());
        if !earlier.evolves_to.contains(&later.name) {
            earlier.evolves_to.push(later.name.clone());
        }
        layer.species.insert(earlier);
        layer.species.insert(later);
    }
    for (name, field) in links {
        let earlier = |species: &Species| find(layer, species.evolves_from.as_ref()?);
        let line = std::iter::successors(find(layer, name), earlier)
            .take(usize::from(MAX_STAGE) + 1)
            .collect_vec();
        let Some(stages) = u8::try_from(line.len())
            .ok()
            .filter(|&stages| stages <= MAX_STAGE)
        else {
            return Err(field.error(format!(
                "a line of evolution can have at most {MAX_STAGE} stages, and cannot loop."
            )));
        };
        for (behind, mut species) in (0..).zip(line) {
            if behind == 0 || species.evolutions_ahead < behind {
                species.stage = stages - behind;
                species.evolutions_ahead = species.evolutions_ahead.max(behind);
                layer.species.insert(species);
            }
        }
    }
    Ok(())
}

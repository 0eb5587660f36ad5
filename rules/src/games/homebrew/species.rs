//! A `Species:` entry.

use itertools::Itertools;

use super::{BASED_ON, Entry, Field, profile, yes_or_no};
use crate::dex::{Dex, Layer, Picture, Species};
use crate::expeditions::sheet::text::{image, one_of, whole_number};
use crate::expeditions::sheet::{Own, Profile};
use crate::names;
use crate::ruleset::SheetError;
use crate::types::{Type, Typing};

const TYPE: &[&str] = &["type", "types"];
const STATS: &[&str] = &["stats", "basestats"];
const EVOLVES_FROM: &str = "evolvesfrom";
const IMAGE: &[&str] = &["image", "picture"];
pub(super) const MAX_MOVES: usize = 100;
const MAX_ABILITIES: usize = 4;
const MAX_STAGE: u8 = 5;

pub(super) fn read(entry: &Entry, dex: &Dex, layer: &mut Layer) -> Result<(), SheetError> {
    let known = dex.species_entry(entry.head.value);
    let base = entry.base(known, |name| dex.species(name))?;
    let has_figures = entry.fields.iter().any(Field::is_a_figure_in_dice);
    let has_ranks = entry.fields.iter().any(|field| field.rank().is_some());
    let (has_stats, has_levels) = (
        entry.field(STATS).is_some(),
        entry.field(&["moves"]).is_some(),
    );
    if base.is_none() {
        entry.require("Type", TYPE, "Grass/Rock")?;
        match has_figures && !has_stats {
            true => profile::require_all(entry)?,
            false => entry.require("Stats", STATS, "50/60/70/40/50/30")?,
        }
        if !has_ranks {
            entry.require("Moves", &["moves"], "Tackle 1, Vine Whip 5")?;
        }
    }
    let mut species = start(entry.head.value, known, base);
    for field in entry.fields {
        assign(&mut species, field, dex).map_err(|problem| field.error(problem))?;
    }
    let inherited = base.and_then(|base| Own::of_species(dex, base));
    let is_based_in_dice = inherited.as_ref().is_some_and(|own| own.basis.is_some());
    if has_figures || has_ranks || is_based_in_dice {
        let converted = Profile::convert(&species);
        let mut own = inherited.map_or_else(|| converted.clone(), |own| own.figures);
        if has_stats {
            (own.base_hp, own.start, own.caps) =
                (converted.base_hp, converted.start, converted.caps);
        }
        if has_levels {
            own.moves = converted.moves;
        }
        own.species.clone_from(&species.name);
        profile::assign(&mut own, entry, dex)?;
        if has_figures && !has_stats && base.is_none() {
            species.stats = own.base_stats();
        }
        if has_ranks {
            species.learnset = own.learnset(&species.learnset);
        }
        Own::new(own, Some(species.clone())).put_in(layer);
    }
    if let Some(field) = entry.field(IMAGE) {
        let picture = Picture {
            species: species.name.clone(),
            image: image(field.value).map_err(|problem| field.error(problem))?,
        };
        layer.insert_own(Picture::TABLE, &picture);
    }
    layer.species.insert(species);
    Ok(())
}

/// It has the figures of its base, and keeps its own name and place in a line of evolution.
fn start(name: &str, known: Option<&Species>, base: Option<&Species>) -> Species {
    let own = known.cloned().unwrap_or_else(|| Species::blank(name));
    let Some(base) = base else { return own };
    Species {
        number: base.number,
        typing: base.typing,
        stats: base.stats,
        weight: base.weight,
        abilities: base.abilities.clone(),
        female_eighths: base.female_eighths,
        learnset: base.learnset.clone(),
        ..own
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
        key if IMAGE.contains(&key) || field.is_a_figure_in_dice() || field.rank().is_some() => {}
        _ => {
            return Err("a species' fields are Based on, Type, Stats, Weight, Abilities, Gender, Legendary, Sprite, Image, Evolves from and Moves, and Expeditions' Base HP, attributes and ranks.".to_owned());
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

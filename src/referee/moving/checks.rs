//! A campaign's file may have been edited, so it is held to what the commands would have allowed.
//!
//! Each error is a phrase that names what is wrong.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use tallgrass_rules::battle::{Entrant, MAX_TEAM, Setup};
use tallgrass_rules::names::{self, MAX_NAME_CHARS};
use tallgrass_rules::region::Asset;
use tallgrass_rules::ruleset::{Grade, Rules, Sheet};
use tallgrass_rules::simulation::Simulation;

use super::campaign_file::{CampaignFile, CharacterPart, MAX_LEDGER_ROWS, PlayerPart, PokemonPart};
use crate::referee::campaign::{homebrew, setup};
use crate::referee::collection::{characters, trainer};
use crate::referee::text;
use crate::store::{Kind, Movement};

const MAX_CHARACTERS: usize = 5000;
const MAX_POKEMON: usize = 30_000;
/// They are read at every action.
const MAX_SETTINGS_BYTES: usize = 500_000;
const MAX_HOMEBREW_BYTES: usize = 4_000_000;
const MAX_SHEET_BYTES: usize = 100_000;
/// No game allows more.
const MAX_MOVES: usize = 20;
/// A name with a number after it, or with its species.
const MAX_LABEL_CHARS: usize = 3 * MAX_NAME_CHARS;

type Checked = Result<(), String>;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Checked {
    holds.then_some(()).ok_or_else(fault)
}

pub fn check(file: &CampaignFile) -> Checked {
    let is_sound =
        size(&file.settings) <= MAX_SETTINGS_BYTES && setup::are_within_limits(&file.settings);
    require(is_sound, || {
        "its settings are outside the limits of /setup".to_owned()
    })?;
    let entries = file.homebrew.as_ref().map_or(0, |it| it.names().len());
    let is_sound =
        size(&file.homebrew) <= MAX_HOMEBREW_BYTES && entries <= homebrew::MAX_DEX_ENTRIES;
    require(is_sound, || {
        "it has more homebrew than a campaign may".to_owned()
    })?;
    let most_rows = MAX_LEDGER_ROWS as usize + 4 * MAX_POKEMON;
    for (count, most, what) in [
        (file.characters().count(), MAX_CHARACTERS, "characters"),
        (file.pokemon.len(), MAX_POKEMON, "Pokémon"),
        (file.ledger.len(), most_rows, "ledger rows"),
    ] {
        require(count <= most, || {
            format!("it is over the limit of {most} {what}")
        })?;
    }
    let are_unique = file
        .regions
        .iter()
        .map(|it| it.rules.info().id)
        .all_unique()
        && file
            .players
            .iter()
            .map(|it| it.user.parse::<i64>().ok())
            .all_unique()
        && file.characters().map(|it| it.id).all_unique()
        && file.pokemon.iter().map(|it| it.id).all_unique();
    require(are_unique, || {
        "a region, player, character or Pokémon is in it twice".to_owned()
    })?;
    file.players.iter().try_for_each(player)?;
    file.pokemon.iter().try_for_each(pokemon)?;
    let party = file
        .pokemon
        .iter()
        .filter(|it| it.slot.is_some() || it.rival.is_some());
    let teams = party.counts_by(|it| (it.character, it.rules.info().id, &it.rival));
    require(teams.values().all(|&size| size <= MAX_TEAM), || {
        format!("a party has more than {MAX_TEAM} Pokémon")
    })?;
    ledger(file)
}

fn player(player: &PlayerPart) -> Checked {
    let is_sound = player.user.parse::<i64>().is_ok_and(|id| id > 0)
        && player.name.as_deref().is_none_or(is_label)
        && player.characters.len() <= characters::MAX_EVER;
    require(is_sound, || {
        format!(
            "player {:.40} has a bad id or name, or too many characters",
            player.user
        )
    })?;
    let is_sound = |it: &CharacterPart| {
        let mut scores = it.profile.skills.iter();
        is_label(&it.name)
            && it.image.as_deref().is_none_or(|it| text::image(it).is_ok())
            && scores.all(|(name, &score)| is_label(name) && score <= trainer::MAX_SKILL)
            && it
                .record
                .values()
                .all(|&count| count <= Asset::Money.limit())
    };
    (player.characters.iter()).try_for_each(|it| {
        require(is_sound(it), || {
            format!("character {} has a bad name, image, score or record", it.id)
        })
    })
}

/// Replayed from its first row, it never leaves a balance's limits, and ends at what is held.
fn ledger(file: &CampaignFile) -> Checked {
    let characters: HashSet<_> = file.characters().map(|it| it.id).collect();
    let mut sums = HashMap::<_, i64>::new();
    for (number, row) in (1..).zip(&file.ledger) {
        let name = if row.kind == Kind::Pokemon {
            ""
        } else {
            &*row.name
        };
        let sum = sums
            .entry((
                row.trainer_id,
                row.rules.info().id,
                row.kind,
                name,
                row.pokemon_id,
            ))
            .or_default();
        *sum = sum.saturating_add(row.change);
        // An undo can return an item to a full bag, so items are held only to the limit of money.
        let most = if matches!(row.kind, Kind::Badge | Kind::Pokemon) {
            1
        } else {
            Asset::Money.limit()
        };
        let is_sound = characters.contains(&row.trainer_id)
            && is_well_formed(row)
            && (0..=most.into()).contains(sum);
        require(is_sound, || format!("row {number} of its ledger cannot be"))?;
    }
    for character in file.characters() {
        for held in &character.holdings {
            let key = (
                character.id,
                held.rules.info().id,
                held.kind,
                &*held.name,
                None,
            );
            *sums.entry(key).or_default() -= i64::from(held.count);
        }
    }
    for pokemon in &file.pokemon {
        if let Some(owner) = pokemon.character {
            let key = (
                owner,
                pokemon.rules.info().id,
                Kind::Pokemon,
                "",
                Some(pokemon.id),
            );
            *sums.entry(key).or_default() -= 1;
        }
    }
    match sums
        .into_iter()
        .filter(|(_, sum)| *sum != 0)
        .map(|(key, _)| key.0)
        .min()
    {
        Some(character) => Err(format!(
            "what character {character} holds is not what its ledger adds up to"
        )),
        None => Ok(()),
    }
}

fn is_well_formed(row: &Movement) -> bool {
    let is_named = if row.kind == Kind::Money {
        row.name.is_empty()
    } else {
        is_label(&row.name)
    };
    is_named
        && (row.kind == Kind::Pokemon) == row.pokemon_id.is_some()
        && is_reason(&row.origin.detail)
}

fn pokemon(pokemon: &PokemonPart) -> Checked {
    let is_sound = is_label(&pokemon.name)
        && pokemon.rival.as_deref().is_none_or(is_label)
        && pokemon.rejection.as_deref().is_none_or(is_reason);
    require(is_sound, || {
        format!("Pokémon {} has a bad name", pokemon.id)
    })?;
    let mut sheets = std::iter::once(&pokemon.sheet).chain(&pokemon.proposed);
    require(sheets.all(|it| is_playable(it, pokemon.rules)), || {
        format!(
            "the sheet of {} is not one that {} can play",
            pokemon.name,
            pokemon.rules.info().name
        )
    })
}

/// A sheet holds all that it needs, and may outlive its homebrew, so the dex cannot vouch for it.
fn is_playable(sheet: &Sheet, rules: Rules) -> bool {
    let profile = sheet.profile();
    let [one, other] = [(); 2].map(|()| vec![Entrant::wild(sheet.clone())]);
    size(sheet) <= MAX_SHEET_BYTES
        && is_label(&profile.name)
        && is_label(&profile.species)
        && (Grade(1)..=rules.info().scale.last()).contains(&profile.grade)
        && profile.moves.len() <= MAX_MOVES
        && (profile.image.as_deref()).is_none_or(|it| text::image(it).is_ok())
        && Simulation::new(rules, &Setup::new(one, other), 0).is_ok()
}

fn size(value: &impl serde::Serialize) -> usize {
    serde_json::to_string(value).map_or(usize::MAX, |json| json.len())
}

fn is_label(text: &str) -> bool {
    !text.is_empty()
        && text.chars().count() <= MAX_LABEL_CHARS
        && names::printable(text) == text.trim()
}

fn is_reason(text: &str) -> bool {
    text.is_empty() || text::reason(text).is_ok_and(|it| it.as_deref() == Some(text))
}

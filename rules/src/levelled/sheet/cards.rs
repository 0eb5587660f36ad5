//! Sheets, species and moves as reference cards.

use itertools::Itertools;

use super::{Sheet, Variant};
use crate::dex::{MoveData, Species, sprite_number};
use crate::levelled::describe;
use crate::ruleset::Card;

pub(super) fn number(species: &Species) -> Option<u16> {
    Some(species.number).filter(|&number| number > 0)
}

fn about(title: String, species: &Species) -> Card {
    Card {
        kind: Some(species.typing.0),
        number: number(species).map(|number| sprite_number(&species.name, number)),
        ..Card::new(title)
    }
}

fn with_sections(card: Card, sections: Vec<(&'static str, String)>) -> Card {
    sections
        .into_iter()
        .fold(card, |card, (heading, text)| card.section(heading, text))
}

fn dotted(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .join(" · ")
}

fn figures<V: Variant>(data: &MoveData) -> String {
    dotted([
        data.kind.to_string(),
        data.category.to_string(),
        V::move_figures(data),
    ])
}

pub(super) fn of_sheet<V: Variant>(sheet: &Sheet<V>) -> Card {
    let species = &sheet.species;
    let gender = sheet.known_gender().map(|gender| gender.to_string());
    let facts = [
        format!("Lv {} {}", sheet.level, species.name),
        species.typing.to_string(),
        gender.unwrap_or_default(),
        format!("{} HP", V::max_hp(sheet)),
    ];
    let mut moves = sheet.moves.iter().map(|data| {
        let ruling = match data.facts().lacks(V::EXTRAS) {
            Some(_) => "not in this game",
            None if data.is_automated(V::runs) => "",
            None => "needs a ruling",
        };
        dotted([data.name.clone(), figures::<V>(data), ruling.to_owned()])
    });
    let card = Card {
        image: sheet.image.clone(),
        ..about(sheet.name().to_owned(), species)
    };
    with_sections(
        card.section("Pokémon", dotted(facts)),
        V::sheet_sections(sheet),
    )
    .section("Moves", moves.join("\n"))
}

pub(super) fn of_species<V: Variant>(species: &Species) -> Card {
    let mut learnset = species.learnset.iter().map(|(level, name)| match level {
        0 => format!("{name} (on evolving)"),
        _ => format!("{name} ({level})"),
    });
    let card = about(species.name.clone(), species).section("Type", species.typing.to_string());
    with_sections(card, V::species_sections(species))
        .section(
            "Evolves from",
            species.evolves_from.clone().unwrap_or_default(),
        )
        .section("Evolves into", species.evolves_to.join(", "))
        .section("Moves by level", learnset.join(", "))
}

pub(super) fn of_move<V: Variant>(data: &MoveData) -> Card {
    let mut run = data
        .effects
        .iter()
        .filter(|effect| V::runs(effect))
        .map(describe::effect_in::<V>);
    let absence = data.facts().lacks(V::EXTRAS).map(|extra| extra.absence());
    Card {
        kind: Some(data.kind),
        ..Card::new(&data.name)
    }
    .section("Move", figures::<V>(data))
    .section("Target", data.target.to_string())
    .section("Effects", run.join("\n"))
    .section("Needs a ruling", describe::unrun::<V>(data))
    .section("Not in this game", absence.unwrap_or_default())
}

//! Writes a sheet as Showdown does, with the game's own lines before the moves.

use itertools::Itertools;

use super::{Gender, Sheet, Variant};
use crate::ruleset::pasted::{escape_bbcode, escape_plain};

pub(super) fn plain<V: Variant>(sheet: &Sheet<V>) -> String {
    render(sheet, escape_plain, str::to_owned, str::to_owned)
}

pub(super) fn bbcode<V: Variant>(sheet: &Sheet<V>) -> String {
    render(
        sheet,
        escape_bbcode,
        |text| format!("[b]{text}[/b]"),
        |address| format!("[img]{address}[/img]"),
    )
}

fn render<V: Variant>(
    sheet: &Sheet<V>,
    escape: fn(&str) -> String,
    bold: fn(&str) -> String,
    picture: fn(&str) -> String,
) -> String {
    let own = V::FIELDS.iter().map(|&field| (field, sheet.own.get(field)));
    let ignored = sheet
        .ignored
        .iter()
        .map(|(field, value)| (field.as_str(), Some(value.clone())));
    let fields = [
        ("Ability", sheet.ability.clone()),
        ("Level", Some(sheet.level.to_string())),
    ]
    .into_iter()
    .chain(own)
    .chain(ignored)
    .map(|(field, value)| (field, value.as_deref().map(escape)))
    .chain([("Image", sheet.image.as_deref().map(picture))])
    .filter_map(|(field, value)| match (field, value?) {
        ("Nature", nature) if nature.chars().all(char::is_alphabetic) => {
            Some(format!("{nature} Nature"))
        }
        (field, value) => Some(format!("{} {value}", bold(&format!("{}:", escape(field))))),
    });
    let moves = sheet
        .moves
        .iter()
        .map(|data| format!("- {}", escape(&data.name)));
    [bold(&escape(&header(sheet)))]
        .into_iter()
        .chain(fields)
        .chain(moves)
        .join("\n")
        + "\n"
}

fn header<V: Variant>(sheet: &Sheet<V>) -> String {
    let species = &sheet.species.name;
    let names = sheet.nickname.as_ref().map_or(species.clone(), |nickname| {
        format!("{nickname} ({species})")
    });
    let gender = match sheet.gender {
        Some(Gender::Male) => " (M)",
        Some(Gender::Female) => " (F)",
        _ => "",
    };
    let item = sheet
        .item
        .as_ref()
        .map(|item| format!(" @ {item}"))
        .unwrap_or_default();
    format!("{names}{gender}{item}")
}

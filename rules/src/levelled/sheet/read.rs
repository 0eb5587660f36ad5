//! Finds the Pokémon in a team as people paste it.

use itertools::Itertools;

use super::draft::{Draft, at};
use super::fields::known_field;
use super::lines::{Header, Kind, classify};
use super::{Sheet, Variant, packed};
use crate::dex::Dex;
use crate::names::{self, NotFound};
use crate::ruleset::{Imported, MAX_SHEETS, SheetError, pasted};

/// No header, move or field is longer, so a longer line is not worth looking up.
const MAX_LINE_CHARS: usize = 1_000;

pub(super) fn team<V: Variant>(
    text: &str,
    dex: &Dex,
) -> Result<Vec<Imported<Sheet<V>>>, SheetError> {
    let unpacked = |(number, line): (usize, String)| {
        let lines = packed::unpack(&line, dex).unwrap_or_else(|| vec![line]);
        lines.into_iter().map(move |line| (number, line))
    };
    let cleaned = pasted::lines(text)
        .into_iter()
        .flat_map(unpacked)
        .collect_vec();
    let is_short = |line: &str| line.chars().count() <= MAX_LINE_CHARS;
    let kinds = cleaned.iter().map(|(number, line)| {
        let kind = is_short(line).then(|| classify(line, dex));
        (*number, line.as_str(), kind.unwrap_or(Kind::Other))
    });
    let mut lines = kinds
        .filter(|(.., kind)| !matches!(kind, Kind::Decoration))
        .collect_vec();
    put_species_first(&mut lines);
    let mut lines = lines.into_iter().peekable();
    let mut team: Vec<Draft<V>> = Vec::new();
    let mut preamble = Vec::new();
    while let Some((number, line, kind)) = lines.next() {
        let has_body = match lines.peek().map(|(.., kind)| kind) {
            Some(Kind::Move(name)) => !team.is_empty() || dex.move_named(name).is_some(),
            Some(Kind::Field(name, _)) => known_field::<V>(name).is_some() || is_name_field(name),
            Some(Kind::Gear { .. }) => true,
            _ => false,
        };
        let named = |text| {
            let header = Header::split(text);
            let found = || Ok((header, dex.species(header.species)?));
            (header.with_species(dex).map_or_else(found, Ok))
                .map_err(|missing: NotFound| at(number, "Species")(missing.to_string()))
        };
        // Among Showdown's own lines, a species that is none is a remark: "Species: Mouse Pokémon".
        let opens_form = |field, value: &str| {
            let is_known = || Header::split(value).with_species(dex).is_some();
            is_species_field(field)
                && match team.last() {
                    Some(last) if !last.is_form => last.has_moves() && is_known(),
                    _ => is_known() || (has_body && value.contains(char::is_alphabetic)),
                }
        };
        let is_form = matches!(kind, Kind::Field(..));
        let is_remark =
            |header: &Header| !has_body && header.nickname.is_some_and(|it| it.contains(": "));
        let (header, species) = match kind {
            Kind::Header(header, species) if !is_remark(&header) => (header, species),
            Kind::Field(field, species) if opens_form(field, species) => named(species)?,
            Kind::Other if has_body && is_short(line) => named(line)?,
            kind => {
                match team.last_mut() {
                    Some(draft) => draft.take(number, kind, dex)?,
                    None => preamble.push((number, line)),
                }
                continue;
            }
        };
        if team.len() >= MAX_SHEETS {
            return Err(SheetError::TooMany);
        }
        team.push(Draft::open(number, header, species, is_form, dex)?);
    }
    let has_title = matches!(&team[..], [first, rest @ ..] if first.is_bare() && !rest.iter().all(Draft::is_bare));
    let title = has_title.then(|| team.remove(0).header_line);
    let title =
        title.map(|line| format!("Line {line} has nothing under it, and is taken for a title."));
    let nothing = "There is no Pokémon in that text. A sheet starts with a line such as \
                   \"Sparky (Pikachu)\", followed by \"Level: 5\" and moves such as \"- Thunder Shock\". \
                   One with a rank and dots is for another game.";
    let first = team.first_mut();
    let first = first.ok_or_else(|| SheetError::Invalid(nothing.to_owned()))?;
    (first.remarks).extend(pasted::note_on_preamble(&preamble).into_iter().chain(title));
    team.into_iter().map(|draft| draft.finish(dex)).collect()
}

/// Where forms begin with a name, each one's `Species:` line moves up to open it.
fn put_species_first(lines: &mut [(usize, &str, Kind)]) {
    let field = |line: &(_, _, Kind), test: fn(&str) -> bool| matches!(line.2, Kind::Field(name, _) if test(name));
    let first = |test| lines.iter().position(|line| field(line, test));
    if first(is_species_field) < first(is_name_field) {
        return;
    }
    for form in lines.chunk_by_mut(|_, next| field(next, |name| !is_name_field(name))) {
        let species = form.iter().position(|line| field(line, is_species_field));
        if let Some(species) = species.filter(|_| field(&form[0], is_name_field)) {
            form[..=species].rotate_right(1);
        }
    }
}

fn is_species_field(field: &str) -> bool {
    ["species", "pokemon"].contains(&&*names::key(field))
}

pub(super) fn is_name_field(field: &str) -> bool {
    ["name", "nickname"].contains(&&*names::key(field))
}

//! Finds the Pokémon in a team as people paste it.

use itertools::Itertools;

use super::draft::{Draft, at};
use super::fields::known_field;
use super::lines::{Header, Kind, classify};
use super::{Sheet, Variant, packed};
use crate::dex::Dex;
use crate::names;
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
        .peekable();
    let mut team: Vec<Draft<V>> = Vec::new();
    let mut preamble = Vec::new();
    let mut name_above = None;
    while let Some((number, line, kind)) = lines.next() {
        let next = lines.peek().map(|(.., kind)| kind);
        let has_body = match next {
            Some(Kind::Move(name)) => !team.is_empty() || dex.move_named(name).is_some(),
            Some(Kind::Field(name, _)) => known_field::<V>(name).is_some(),
            Some(Kind::Gear { .. }) => true,
            _ => false,
        };
        let opens_form = |field| is_species_field(field) && team.last().is_none_or(Draft::can_end);
        let named = |text| {
            let header = Header::split(text);
            let found = dex
                .species(header.species)
                .map_err(|missing| missing.to_string());
            header.with_species(dex).map_or_else(
                || Ok((header, found.map_err(at(number, "Species"))?)),
                Ok::<_, SheetError>,
            )
        };
        let is_form = matches!(kind, Kind::Field(..));
        let (header, species) = match kind {
            Kind::Header(header, species) => (header, species),
            Kind::Field(field, species) if opens_form(field) => named(species)?,
            Kind::Field(field, name)
                if is_name_field(field)
                    && matches!(next, Some(Kind::Field(next, _)) if opens_form(next)) =>
            {
                name_above = Some(name);
                continue;
            }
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
        let nickname = name_above.take().or(header.nickname);
        team.push(Draft::open(
            number,
            Header { nickname, ..header },
            species,
            is_form,
            dex,
        )?);
    }
    if matches!(&team[..], [first, rest @ ..] if rest.iter().any(|one| first.is_title_for(one))) {
        team.remove(0);
    }
    let nothing = "There is no Pokémon in that text. A sheet starts with a line such as \
                   \"Sparky (Pikachu)\", followed by \"Level: 5\" and moves such as \"- Thunder Shock\".";
    let first = team.first_mut();
    let first = first.ok_or_else(|| SheetError::Invalid(nothing.to_owned()))?;
    first.remarks.extend(pasted::note_on_preamble(&preamble));
    team.into_iter().map(|draft| draft.finish(dex)).collect()
}

fn is_species_field(field: &str) -> bool {
    ["species", "pokemon"].contains(&&*names::key(field))
}

pub(super) fn is_name_field(field: &str) -> bool {
    ["name", "nickname"].contains(&&*names::key(field))
}

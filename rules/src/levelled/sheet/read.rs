//! Reads a team as people paste it.

use super::fields::known_field;
use super::lines::{Header, Kind, classify};
use super::{Sheet, Variant};
use crate::dex::{Dex, Species};
use crate::ruleset::{Imported, MAX_SHEETS, SheetError, pasted};

/// No header, move or field is longer, so a longer line is not worth looking up.
const MAX_LINE_CHARS: usize = 1_000;
const MAX_REMARKS: usize = 5;

/// A sheet whose lines are still coming.
struct Draft<V: Variant> {
    sheet: Sheet<V>,
    header_line: usize,
    /// The known fields so far, with their lines.
    seen: Vec<(&'static str, usize)>,
    remarks: Vec<String>,
}

fn at(line: usize, field: &str) -> impl FnOnce(String) -> SheetError {
    move |problem| SheetError::At {
        line,
        field: field.to_owned(),
        problem,
    }
}

pub(super) fn team<V: Variant>(
    text: &str,
    dex: &Dex,
) -> Result<Vec<Imported<Sheet<V>>>, SheetError> {
    let cleaned = pasted::lines(text);
    let kinds = cleaned.iter().map(|(number, line)| {
        let kind = if line.chars().count() > MAX_LINE_CHARS {
            Kind::Other
        } else {
            classify(line, dex)
        };
        (*number, line.as_str(), kind)
    });
    let mut lines = kinds
        .filter(|(.., kind)| !matches!(kind, Kind::Decoration))
        .peekable();
    let mut team = Vec::new();
    let mut draft: Option<Draft<V>> = None;
    while let Some((number, line, kind)) = lines.next() {
        let next = lines.peek().map(|(.., kind)| kind);
        let has_body = match next {
            Some(Kind::Move(name)) => draft.is_some() || dex.move_named(name).is_some(),
            Some(Kind::Field(name, _)) => known_field::<V>(name).is_some(),
            _ => false,
        };
        let is_title = draft.is_none() && matches!(next, Some(Kind::Header(..)));
        let (header, species) = match (kind, &mut draft) {
            (_, None) if is_title => continue,
            (Kind::Header(header, species), _) => (header, species),
            (Kind::Other, _) if has_body && line.chars().count() <= MAX_LINE_CHARS => {
                let header = Header::split(line);
                let found = dex
                    .species(header.species)
                    .map_err(|missing| missing.to_string());
                (header, found.map_err(at(number, "Species"))?)
            }
            (kind, Some(draft)) => {
                draft.take(number, kind, dex)?;
                continue;
            }
            (_, None) => continue,
        };
        team.extend(draft.take().map(|draft| draft.finish(dex)).transpose()?);
        if team.len() >= MAX_SHEETS {
            return Err(SheetError::TooMany);
        }
        draft = Some(Draft::open(number, header, species, dex)?);
    }
    let nothing = "There is no Pokémon in that text. A sheet starts with a line such as \
                   \"Sparky (Pikachu)\", followed by \"Level: 5\" and moves such as \"- Thunder Shock\".";
    team.push(
        draft
            .ok_or_else(|| SheetError::Invalid(nothing.to_owned()))?
            .finish(dex)?,
    );
    Ok(team)
}

impl<V: Variant> Draft<V> {
    fn open(line: usize, header: Header, species: &Species, dex: &Dex) -> Result<Self, SheetError> {
        let mut sheet = Sheet::blank(species);
        sheet
            .rename(header.nickname.unwrap_or_default())
            .map_err(at(line, "Nickname"))?;
        sheet
            .set("Item", header.item.unwrap_or_default(), dex)
            .map_err(at(line, "Item"))?;
        sheet.gender = header
            .gender
            .filter(|&gender| gender != super::Gender::Genderless);
        Ok(Self {
            sheet,
            header_line: line,
            seen: Vec::new(),
            remarks: Vec::new(),
        })
    }

    fn take(&mut self, line: usize, kind: Kind, dex: &Dex) -> Result<(), SheetError> {
        match kind {
            Kind::Move(name) => self.sheet.learn(name, dex).map_err(at(line, "Moves")),
            Kind::Field(typed, value) => {
                let Some(field) = known_field::<V>(typed) else {
                    self.remark(|| {
                        format!(
                            "Line {line}: {} has no \"{typed}\", so it is kept and ignored.",
                            V::INFO.name
                        )
                    });
                    return self.sheet.set(typed, value, dex).map_err(at(line, typed));
                };
                if let Some((_, first)) = self.seen.iter().find(|(seen, _)| *seen == field) {
                    let name = self.sheet.name();
                    return Err(at(line, field)(format!(
                        "{name} already has this on line {first}. Remove one, or start the next Pokémon with its species."
                    )));
                }
                self.seen.push((field, line));
                self.sheet.set(field, value, dex).map_err(at(line, field))
            }
            _ => {
                self.remark(|| format!("Line {line} is not part of a sheet, and was left out."));
                Ok(())
            }
        }
    }

    fn remark(&mut self, remark: impl FnOnce() -> String) {
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(remark());
        }
    }

    fn finish(mut self, dex: &Dex) -> Result<Imported<Sheet<V>>, SheetError> {
        if self.sheet.moves.is_empty() {
            let (name, most) = (self.sheet.name(), V::MAX_MOVES);
            let problem = format!("{name} has none. Add 1 to {most} lines such as \"- Tackle\".");
            return Err(at(self.header_line, "Moves")(problem));
        }
        V::settle(&mut self.sheet, dex).map_err(|(field, problem)| {
            let line = self
                .seen
                .iter()
                .find(|(seen, _)| *seen == field)
                .map(|(_, line)| *line);
            at(line.unwrap_or(self.header_line), field)(problem)
        })?;
        Ok(Imported {
            notes: [self.sheet.notes(), self.remarks].concat(),
            sheet: self.sheet,
        })
    }
}

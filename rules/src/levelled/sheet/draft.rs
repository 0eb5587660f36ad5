//! A sheet whose lines are still coming, with what its reader should be told.

use itertools::Itertools;

use super::fields::{HIDDEN_POWER, is_blank, known_field, listed};
use super::lines::{Header, Kind};
use super::read::is_name_field;
use super::{Gender, Sheet, Variant, generate, natures};
use crate::dex::{Dex, Species};
use crate::names;
use crate::ruleset::{Imported, SheetError};

const MAX_REMARKS: usize = 8;

pub(super) struct Draft<V: Variant> {
    sheet: Sheet<V>,
    pub header_line: usize,
    /// It began with a `Species:` line.
    pub is_form: bool,
    /// The known fields so far, with their lines.
    seen: Vec<(&'static str, usize)>,
    /// That of the `EVs:` line, which yields to one on a line of its own.
    implied_nature: Option<(usize, &'static str)>,
    pub remarks: Vec<String>,
}

pub(super) fn at(line: usize, field: &str) -> impl FnOnce(String) -> SheetError {
    move |problem| SheetError::At {
        line,
        field: field.to_owned(),
        problem,
    }
}

impl<V: Variant> Draft<V> {
    pub fn open(
        line: usize,
        header: Header,
        species: &Species,
        is_form: bool,
        dex: &Dex,
    ) -> Result<Self, SheetError> {
        let mut draft = Self {
            sheet: Sheet::blank(species),
            header_line: line,
            is_form,
            seen: Vec::new(),
            implied_nature: None,
            remarks: Vec::new(),
        };
        if dex.species(header.species).is_ok() && header.with_species(dex).is_none() {
            draft.remark_on_guess(line, header.species, &species.name);
        }
        draft.sheet.gender = header.gender.filter(|&it| it != Gender::Genderless);
        draft.set(line, "Nickname", header.nickname.unwrap_or_default(), dex)?;
        draft.set(line, "Item", header.item.unwrap_or_default(), dex)?;
        Ok(draft)
    }

    pub fn has_moves(&self) -> bool {
        !self.sheet.moves.is_empty()
    }

    /// It is nothing but names.
    pub fn is_bare(&self) -> bool {
        self.seen.is_empty() && self.sheet.item.is_none() && !self.has_moves()
    }

    pub fn take(&mut self, line: usize, kind: Kind, dex: &Dex) -> Result<(), SheetError> {
        match kind {
            Kind::Move("") => Ok(()),
            Kind::Move(options) => {
                let name = self.first_of(line, options);
                self.learn(line, name, dex)
            }
            Kind::Field(typed, value) => self.field(line, typed, value, dex),
            Kind::Gear { ability, item } => [("Ability", ability), ("Item", item)]
                .into_iter()
                .filter(|(_, value)| !is_blank(value))
                .try_for_each(|(field, value)| self.field(line, field, value, dex)),
            _ => {
                self.remark(format!(
                    "Line {line} is not part of a sheet, and was left out."
                ));
                Ok(())
            }
        }
    }

    fn field(
        &mut self,
        line: usize,
        typed: &str,
        value: &str,
        dex: &Dex,
    ) -> Result<(), SheetError> {
        let nickname = (self.is_form && is_name_field(typed)).then_some("Nickname");
        let Some(field) = known_field::<V>(typed).or(nickname) else {
            let game = V::INFO.name;
            self.remark(format!(
                "Line {line}: {game} has no \"{typed}\", so it is kept and ignored."
            ));
            return self.set(line, typed, value, dex);
        };
        if let Some(first) = self.line_of(field) {
            let name = self.sheet.name();
            return Err(at(line, field)(format!(
                "{name} already has this on line {first}. Remove one, or start the next Pokémon with its species."
            )));
        }
        self.seen.push((field, line));
        if field == "Moves" {
            return listed(value).try_for_each(|name| self.learn(line, name, dex));
        }
        match natures::split_from_evs(value).filter(|_| field == "EVs") {
            Some((spread, nature)) => {
                self.implied_nature = Some((line, nature));
                self.set(line, field, &spread, dex)
            }
            None => self.set(line, field, value, dex),
        }
    }

    fn set(&mut self, line: usize, field: &str, value: &str, dex: &Dex) -> Result<(), SheetError> {
        // A slash also parts the two halves of a nature: `+Offense / -Special`.
        let is_choice = ["Ability", "Item", "Nature"].contains(&field) && !value.contains('+');
        let value = if is_choice {
            self.first_of(line, value)
        } else {
            value
        };
        self.sheet.set(field, value, dex).map_err(at(line, field))?;
        let read = match field {
            "Ability" => self.sheet.ability.clone(),
            "Item" => self.sheet.item.clone(),
            _ => None,
        };
        if let Some(read) = read {
            self.remark_on_guess(line, value, &read);
        }
        Ok(())
    }

    fn learn(&mut self, line: usize, name: &str, dex: &Dex) -> Result<(), SheetError> {
        self.sheet.learn(name, dex).map_err(at(line, "Moves"))?;
        if let Some(read) = self.sheet.moves.last().map(|data| data.name.clone()) {
            self.remark_on_guess(line, name, &read);
        }
        Ok(())
    }

    /// The first of options such as `Surf / Scald`.
    fn first_of<'a>(&mut self, line: usize, options: &'a str) -> &'a str {
        let Some((first, _)) = options.split_once('/').filter(|_| !is_blank(options)) else {
            return options;
        };
        let first = first.trim();
        self.remark(format!(
            "Line {line} offers a choice, so its first is taken: {first}."
        ));
        first
    }

    fn line_of(&self, field: &str) -> Option<usize> {
        let (_, line) = self.seen.iter().find(|(seen, _)| *seen == field)?;
        Some(*line)
    }

    fn remark_on_guess(&mut self, line: usize, typed: &str, read: &str) {
        if !names::same(typed, read) {
            self.remark(format!("Line {line}: \"{typed}\" is read as {read}."));
        }
    }

    fn remark(&mut self, remark: String) {
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(remark);
        }
    }

    pub fn finish(mut self, dex: &Dex) -> Result<Imported<Sheet<V>>, SheetError> {
        if let Some((line, nature)) = self.implied_nature
            && self.line_of("Nature").is_none()
        {
            self.set(line, "Nature", nature, dex)?;
        }
        let sheet = &mut self.sheet;
        if sheet.moves.is_empty() {
            let species = dex.species(&sheet.species.name)?;
            sheet.moves = generate::moves::<V>(dex, species, sheet.level)?;
            let moves = sheet.moves.iter().map(|data| &data.name).join(", ");
            self.remarks.push(format!(
                "It lists no moves, so it gets those of its level: {moves}."
            ));
        }
        sheet.type_hidden_power(dex);
        if let Some(kind) = sheet.kept(HIDDEN_POWER)
            && sheet.moves.iter().any(|data| data.name == HIDDEN_POWER)
        {
            self.remarks.push(format!(
                "{HIDDEN_POWER} cannot be \"{kind}\", so it is a Normal move."
            ));
        }
        if let Err((field, problem)) = V::settle(sheet, dex) {
            return Err(at(self.line_of(field).unwrap_or(self.header_line), field)(
                problem,
            ));
        }
        Ok(Imported {
            notes: [self.sheet.notes(), self.remarks].concat(),
            sheet: self.sheet,
        })
    }
}

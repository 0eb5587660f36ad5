//! A campaign's own species and moves, written as `Field: value` lines.
//!
//! They are given in the video games' figures, so each of the four games converts them as it does
//! any other, or in Expeditions', from which the others' are estimated. An entry with the name of a
//! known one starts from it, and changes only what it lists.

mod moves;
mod profile;
mod species;

use std::sync::Arc;

use crate::dex::{Dex, Layer};
use crate::names::{self, NotFound};
use crate::ruleset::{MAX_SHEET_BYTES, SheetError, pasted};

const MAX_ENTRIES: usize = 500;
const BASED_ON: &str = "basedon";

struct Field<'a> {
    line: usize,
    name: &'a str,
    key: String,
    value: &'a str,
}

/// A `Species:` or `Move:` line, and the fields under it.
struct Entry<'a> {
    head: &'a Field<'a>,
    fields: &'a [Field<'a>],
}

/// Reads any number of species and moves, in any order. One error refuses them all.
pub fn parse(text: &str, dex: &Dex) -> Result<Layer, SheetError> {
    if text.len() > MAX_SHEET_BYTES {
        return Err(SheetError::TooLarge);
    }
    let lines = pasted::lines(text);
    let fields = fields(&lines)?;
    let entries = fields
        .chunk_by(|_, next| !next.is_head())
        .filter_map(<[_]>::split_first);
    let entries: Vec<_> = entries
        .map(|(head, fields)| Entry { head, fields })
        .collect();
    if entries.is_empty() {
        return Err(SheetError::Invalid(
            "There is no homebrew in that. Start each entry with a line such as \"Species: Mossling\" or \"Move: Moss Toss\".".to_owned(),
        ));
    }
    if entries.len() > MAX_ENTRIES {
        return Err(SheetError::Invalid(format!(
            "One import takes at most {MAX_ENTRIES} species and moves. Split it into several."
        )));
    }
    let (move_entries, species_entries): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| entry.head.key == "move");

    let mut layer = Layer::default();
    for entry in move_entries {
        entry.check(layer.moves.get(&names::key(entry.head.value)).is_some())?;
        moves::read(entry, dex, &mut layer)?;
    }
    let with_moves = dex.with(Arc::new(layer.clone()));
    for entry in &species_entries {
        entry.check(layer.species.get(&names::key(entry.head.value)).is_some())?;
        species::read(entry, &with_moves, &mut layer)?;
    }
    species::link_evolutions(&species_entries, &mut layer, dex)?;
    Ok(layer)
}

/// Whatever stands above the first entry is a title, and a line that starts with `#` is a comment.
fn fields(lines: &[(usize, String)]) -> Result<Vec<Field<'_>>, SheetError> {
    let mut fields = Vec::new();
    for (line, text) in lines
        .iter()
        .filter(|(_, text)| !text.starts_with('#') && text.contains(char::is_alphanumeric))
    {
        let (name, value) = text.split_once(':').unwrap_or(("", text));
        let field = Field {
            line: *line,
            name: name.trim(),
            key: names::key(name),
            value: value.trim(),
        };
        if field.key.is_empty() && !fields.is_empty() {
            let name = "Field";
            return Err(Field { name, ..field }
                .error("expected a field and its value, such as \"Type: Grass\"."));
        }
        if field.is_head() || !fields.is_empty() {
            fields.push(field);
        }
    }
    Ok(fields)
}

impl Field<'_> {
    fn is_head(&self) -> bool {
        self.key == "species" || self.key == "move"
    }

    fn error(&self, problem: impl ToString) -> SheetError {
        SheetError::At {
            line: self.line,
            field: self.name.chars().take(names::MAX_NAME_CHARS).collect(),
            problem: problem.to_string(),
        }
    }

    /// The items of a value, which commas or slashes set apart.
    fn items(&self) -> impl Iterator<Item = &str> {
        self.value
            .split([',', ';', '/'])
            .map(str::trim)
            .filter(|item| !item.is_empty())
    }
}

impl Entry<'_> {
    fn check(&self, is_repeat: bool) -> Result<(), SheetError> {
        let name = names::check(self.head.value).map_err(|bad| self.head.error(bad))?;
        if !names::fits_a_list(name) {
            return Err(self.head.error(
                "a name needs a letter, and cannot have brackets, commas, semicolons or slashes.",
            ));
        }
        if is_repeat {
            return Err(self.head.error(format!("{name} is already defined above.")));
        }
        let mut seen = std::collections::HashSet::new();
        match self.fields.iter().find(|field| !seen.insert(&field.key)) {
            Some(repeat) => Err(repeat.error(format!("{name} has this field twice."))),
            None => Ok(()),
        }
    }

    fn field(&self, keys: &[&str]) -> Option<&Field<'_>> {
        self.fields
            .iter()
            .find(|field| keys.contains(&field.key.as_str()))
    }

    /// What it starts from: the one that it is based on, or else its namesake.
    fn base<T>(
        &self,
        known: Option<T>,
        find: impl Fn(&str) -> Result<T, NotFound>,
    ) -> Result<Option<T>, SheetError> {
        let Some(field) = self.field(&[BASED_ON]) else {
            return Ok(known);
        };
        find(field.value)
            .map(Some)
            .map_err(|missing| field.error(missing))
    }

    /// Refuses an entry that starts from nothing and lacks a field.
    fn require(&self, name: &str, keys: &[&str], example: &str) -> Result<(), SheetError> {
        let lacking = || SheetError::At {
            line: self.head.line,
            field: name.to_owned(),
            problem: format!(
                "{} lacks it. Add a line such as \"{name}: {example}\", or a \"Based on:\" line.",
                self.head.value
            ),
        };
        self.field(keys).map(drop).ok_or_else(lacking)
    }
}

fn yes_or_no(value: &str) -> Result<bool, String> {
    match names::key(value).as_str() {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err("expected yes or no.".to_owned()),
    }
}

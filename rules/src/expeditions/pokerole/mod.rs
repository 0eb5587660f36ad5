//! Imports the community's Pokérole data, whose figures Expeditions is built on.
//!
//! The result only overrides Expeditions' conversion of species and moves that the dex already has,
//! since the other games need figures that Pokérole lacks. The caller reads the files.

mod moves;
mod report;
mod species;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use report::{Note, Report};

use super::sheet::{Move, Profile};
use crate::dex::{Dex, Layer};
use crate::names;

/// The real files are about a five-hundredth of this.
const MAX_FILE_BYTES: usize = 1_000_000;

/// What a file gave, and what of it was left out.
type Entry<T> = Result<(T, Vec<String>), String>;

/// Takes the files one by one, and gives a [`Layer`].
#[derive(Debug, Default)]
pub struct Importer {
    layer: Layer,
    notes: Vec<Note>,
}

impl Importer {
    /// Takes one file of the `Pokedex` folder. Whatever is wrong with it goes into the report.
    pub fn add_species(&mut self, file_name: &str, json_text: &str) {
        let entry = parse(json_text).and_then(|record| species::profile(&record, &Dex::builtin()));
        self.keep(entry, Profile::TABLE, file_name, |profile| &profile.species);
    }

    /// Takes one file of the `Moves` folder. Whatever is wrong with it goes into the report.
    pub fn add_move(&mut self, file_name: &str, json_text: &str) {
        let entry = parse(json_text).and_then(|record| moves::block(&record, &Dex::builtin()));
        self.keep(entry, Move::TABLE, file_name, |block| &block.name);
    }

    /// All that could be used, and what could not.
    pub fn finish(self) -> (Layer, Report) {
        let count = |table| {
            self.layer
                .own
                .get(table)
                .map_or(0, |table| table.rows().len())
        };
        let report = Report {
            species: count(Profile::TABLE),
            moves: count(Move::TABLE),
            notes: self.notes,
        };
        (self.layer, report)
    }

    fn keep<T: Serialize>(
        &mut self,
        entry: Entry<T>,
        table: &str,
        file: &str,
        name: fn(&T) -> &str,
    ) {
        let kept = entry.and_then(|(row, left_out)| {
            let table = self.layer.own.entry(table.to_owned()).or_default();
            if table.get(&names::key(name(&row))).is_some() {
                return Err(format!("an earlier file already gave {}", name(&row)));
            }
            table.insert(serde_json::to_value(row).map_err(|error| error.to_string())?);
            Ok(left_out)
        });
        let imported = kept.is_ok();
        for reason in kept.unwrap_or_else(|reason| vec![reason]) {
            let file = file.to_owned();
            self.notes.push(Note {
                file,
                imported,
                reason,
            });
        }
    }
}

fn parse<T: DeserializeOwned>(json_text: &str) -> Result<T, String> {
    if json_text.len() > MAX_FILE_BYTES {
        return Err("it is over the limit of 1 MB for a file".to_owned());
    }
    serde_json::from_str(json_text.trim_start_matches('\u{FEFF}'))
        .map_err(|error| format!("it could not be read: {error}"))
}

//! Imports the community's Pokérole data, whose figures Expeditions is built on.
//!
//! The result only overrides Expeditions' conversion of species and moves that the dex already has,
//! since the other games need figures that Pokérole lacks. The caller reads the files.

mod moves;
mod report;
mod species;

use serde::de::DeserializeOwned;

pub use report::{Note, Report};

use super::table::{Named, Table};
use super::{Dex, Layer};
use crate::names;

/// The real files are about a five-hundredth of this.
const MAX_FILE_BYTES: usize = 1_000_000;

/// What a file gave, and what of it was left out.
type Entry<T> = Result<(T, Vec<String>), String>;

#[derive(Debug, Default)]
pub struct Importer {
    layer: Layer,
    notes: Vec<Note>,
}

impl Importer {
    /// Takes one file of the `Pokedex` folder. Whatever is wrong with it goes into the report.
    pub fn add_species(&mut self, file_name: &str, json_text: &str) {
        let entry = parse(json_text).and_then(|record| species::profile(&record, &Dex::builtin()));
        keep(
            entry,
            &mut self.layer.expeditions_species,
            file_name,
            &mut self.notes,
        );
    }

    /// Takes one file of the `Moves` folder. Whatever is wrong with it goes into the report.
    pub fn add_move(&mut self, file_name: &str, json_text: &str) {
        let entry = parse(json_text).and_then(|record| moves::block(&record, &Dex::builtin()));
        keep(
            entry,
            &mut self.layer.expeditions_moves,
            file_name,
            &mut self.notes,
        );
    }

    pub fn finish(self) -> (Layer, Report) {
        let report = Report {
            species: self.layer.expeditions_species.rows().len(),
            moves: self.layer.expeditions_moves.rows().len(),
            notes: self.notes,
        };
        (self.layer, report)
    }
}

fn parse<T: DeserializeOwned>(json_text: &str) -> Result<T, String> {
    if json_text.len() > MAX_FILE_BYTES {
        return Err("it is over the limit of 1 MB for a file".to_owned());
    }
    serde_json::from_str(json_text.trim_start_matches('\u{FEFF}'))
        .map_err(|error| format!("it could not be read: {error}"))
}

fn keep<T: Named>(entry: Entry<T>, table: &mut Table<T>, file: &str, notes: &mut Vec<Note>) {
    let mut note = |imported, reason| {
        notes.push(Note {
            file: file.to_owned(),
            imported,
            reason,
        })
    };
    match entry {
        Ok((row, _)) if table.get(&names::key(row.name())).is_some() => {
            note(
                false,
                format!("an earlier file already gave {}", row.name()),
            );
        }
        Ok((row, left_out)) => {
            table.insert(row);
            left_out.into_iter().for_each(|reason| note(true, reason));
        }
        Err(reason) => note(false, reason),
    }
}

//! Imports the community's Pokérole data, whose figures Expeditions is built on.
//!
//! For a species or a move that the dex has, the result only overrides Expeditions' conversion. One
//! that the dex lacks is added, with estimated figures for the other games. The caller reads the files.

mod fields;
mod moves;
mod report;
mod species;

use std::collections::HashSet;
use std::sync::Arc;

use serde::de::DeserializeOwned;

pub use report::{Note, Report};

use crate::dex::{Dex, Layer};
use crate::names;

/// The real files are about a five-hundredth of this.
const MAX_FILE_BYTES: usize = 1_000_000;

/// What a file gave, and the remarks on it.
type Entry<T> = Result<(T, Vec<String>), String>;

/// Takes the files one by one, and gives a [`Layer`].
#[derive(Debug, Default)]
pub struct Importer {
    /// Each with its file's name. They wait for the moves that their lists name.
    species: Vec<(String, Result<species::Record, String>)>,
    moves: HashSet<String>,
    layer: Layer,
    notes: Vec<Note>,
}

impl Importer {
    /// Takes one file of the `Pokedex` folder. Whatever is wrong with it goes into the report.
    pub fn add_species(&mut self, file_name: &str, json_text: &str) {
        self.species.push((file_name.to_owned(), parse(json_text)));
    }

    /// Takes one file of the `Moves` folder. Whatever is wrong with it goes into the report.
    pub fn add_move(&mut self, file_name: &str, json_text: &str) {
        let entry = parse(json_text).and_then(|record| moves::block(&record));
        let kept = entry.and_then(|(own, remarks)| {
            claim(&mut self.moves, &own.figures.name)?;
            own.put_in(&mut self.layer);
            own.basis
                .into_iter()
                .for_each(|added| self.layer.moves.insert(added));
            Ok(remarks)
        });
        self.notes.extend(Note::all(file_name, kept));
    }

    /// All that could be used, and what could not.
    pub fn finish(mut self) -> (Layer, Report) {
        let added = Layer {
            moves: self.layer.moves.clone(),
            ..Layer::default()
        };
        let dex = Dex::builtin().with(Arc::new(added));
        let mut given = HashSet::new();
        // One file may not show its version: a legendary's list has no rank but Ace.
        let mut records = self.species.iter().flat_map(|(_, record)| record);
        let is_newer = records.any(species::Record::has_newer_ranks);
        for (file, record) in self.species {
            let entry = record.and_then(|record| species::profile(&record, is_newer, &dex));
            let kept = entry.and_then(|(own, remarks)| {
                claim(&mut given, &own.figures.species)?;
                own.put_in(&mut self.layer);
                own.basis
                    .into_iter()
                    .for_each(|added| self.layer.species.insert(added));
                Ok(remarks)
            });
            self.notes.extend(Note::all(&file, kept));
        }
        let report = Report {
            species: given.len(),
            moves: self.moves.len(),
            notes: self.notes,
        };
        (self.layer, report)
    }
}

fn claim(given: &mut HashSet<String>, name: &str) -> Result<(), String> {
    let is_first = given.insert(names::key(name));
    (is_first.then_some(())).ok_or_else(|| format!("an earlier file already gave {name}"))
}

/// The name of an entry that the dex lacks, as a sheet could have it.
fn new_name(name: &str) -> Result<&str, String> {
    (names::check(name)
        .ok()
        .filter(|name| names::fits_a_list(name)))
    .ok_or_else(|| "the dex lacks it, and its name would not fit on a sheet".to_owned())
}

fn parse<T: DeserializeOwned>(json_text: &str) -> Result<T, String> {
    if json_text.len() > MAX_FILE_BYTES {
        return Err("it is over the limit of 1 MB for a file".to_owned());
    }
    serde_json::from_str(json_text.trim_start_matches('\u{FEFF}'))
        .map_err(|error| format!("it could not be read: {error}"))
}

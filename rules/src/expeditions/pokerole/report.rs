//! What an import used, and what it could not.

use std::fmt;

use itertools::Itertools;

/// What an import gave. `Display` gives it in words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// How many were imported, in whole or in part.
    pub species: usize,
    /// How many moves were imported.
    pub moves: usize,
    /// What was left out.
    pub notes: Vec<Note>,
}

/// A file that was not used, or only partly.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    /// Its name.
    pub file: String,
    /// Whether the rest of the file was used.
    pub imported: bool,
    /// Why, as a clause.
    pub reason: String,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { species, moves, .. } = self;
        let plural = if *moves == 1 { "" } else { "s" };
        write!(f, "Imported {species} species and {moves} move{plural}.")?;
        for (imported, heading) in [(false, "Not used"), (true, "Partly used")] {
            let notes = self.notes.iter().filter(|note| note.imported == imported);
            let files = notes.clone().unique_by(|note| &note.file).count();
            if files > 0 {
                write!(f, "\n\n{heading}: {files}")?;
            }
            let by_reason = notes
                .map(|note| (&note.reason, &note.file))
                .into_group_map();
            for (reason, files) in by_reason.into_iter().sorted() {
                write!(f, "\n- {}: {reason}.", files.iter().sorted().join(", "))?;
            }
        }
        Ok(())
    }
}

//! What an import used, and what it could not.

use std::fmt;

use itertools::Itertools;

pub(super) const ADDED: &str = "the dex lacked it, so it is added";
pub(super) const OWN_MEANING: &str = "not all of its text can be run, so it plays by our own meaning, with the dex's effects, damage and target";
pub(super) const NEEDS_RULING: &str = "not all of its text can be run, so it needs a ruling";
const MAX_NAMED: usize = 5;

/// What an import gave. `Display` gives all of it in words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// How many were imported, in whole or in part.
    pub species: usize,
    /// How many moves were imported.
    pub moves: usize,
    /// What was left out.
    pub notes: Vec<Note>,
}

/// A file that was not used, or not quite as it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    /// Its name.
    pub file: String,
    /// Whether the rest of the file was used.
    pub imported: bool,
    /// Why, as a clause.
    pub reason: String,
}

impl Note {
    /// The remarks on a file that was used, or why it was not.
    pub(super) fn all(file: &str, kept: Result<Vec<String>, String>) -> impl Iterator<Item = Self> {
        let imported = kept.is_ok();
        let reasons = kept.unwrap_or_else(|reason| vec![reason]);
        reasons.into_iter().map(move |reason| Self {
            file: file.to_owned(),
            imported,
            reason,
        })
    }
}

impl Report {
    /// How many of the moves run as their files have them.
    pub fn as_written(&self) -> usize {
        (self.moves).saturating_sub(self.count(OWN_MEANING) + self.count(NEEDS_RULING))
    }

    /// A few lines: the counts, and the first of the files that were not used.
    pub fn summary(&self) -> String {
        let moves = (self.moves > 0).then(|| {
            format!(
                "Moves that run as written: {}. By our own meaning, as /dex says of each: {}. For a ruling: {}.",
                self.as_written(),
                self.count(OWN_MEANING),
                self.count(NEEDS_RULING)
            )
        });
        let added = Some(self.count(ADDED)).filter(|&count| count > 0);
        let unused = self.notes.iter().filter(|note| !note.imported);
        let more = unused.clone().count().checked_sub(MAX_NAMED + 1);
        let named = unused.take(MAX_NAMED);
        ([self.headline()].into_iter().chain(moves))
            .chain(added.map(|count| format!("New to the dex: {count}.")))
            .chain(named.map(|note| format!("Not used: {}: {}.", note.file, note.reason)))
            .chain(more.map(|more| format!("Not used: {} more.", more + 1)))
            .join("\n")
    }

    fn count(&self, reason: &str) -> usize {
        self.notes.iter().filter(|it| it.reason == reason).count()
    }

    fn headline(&self) -> String {
        let Self { species, moves, .. } = self;
        let plural = if *moves == 1 { "" } else { "s" };
        format!("Imported {species} species and {moves} move{plural}.")
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        for (imported, heading) in [(false, "Not used"), (true, "Used, with a remark")] {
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

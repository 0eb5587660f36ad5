//! Changes to a sheet.

use serde::{Deserialize, Serialize};

use super::Grade;

/// A change to a sheet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    /// The name has passed [`crate::names::check`].
    Rename(String),
    /// An http(s) address, or `None` for the usual sprite.
    Image(Option<String>),
    /// Spends the points of a rank on a score, within its cap. Fewer than 0 takes them back.
    Spend {
        /// Its name, as typed.
        score: String,
        /// How many.
        points: i8,
    },
    /// Writes any field of the sheet, by the name that it has there.
    Set {
        /// Its name, as typed.
        field: String,
        /// As it would be written on the sheet.
        value: String,
    },
    /// Adds the dex's move of this name.
    Learn(String),
    /// Takes away the known move of this name.
    Forget(String),
    /// A new rank or level.
    Advance(Grade),
    /// Into the named species, or the only one that there is.
    Evolve(Option<String>),
}

impl Edit {
    /// A moderated campaign holds such an edit for approval.
    pub fn changes_power(&self) -> bool {
        !matches!(self, Self::Rename(_) | Self::Image(_))
    }
}

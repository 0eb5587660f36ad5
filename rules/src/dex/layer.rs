//! One source of species and moves: the built-in tables, an import or a campaign's homebrew.

use serde::{Deserialize, Serialize};

use super::table::{Named, Table};
use super::{MoveData, Species};
use crate::expeditions::sheet::{Move, Profile};
use crate::names;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(super) species: Table<Species>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(super) moves: Table<MoveData>,
    /// Figures for Expeditions alone, which take the place of its conversion.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(super) expeditions_species: Table<Profile>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(super) expeditions_moves: Table<Move>,
}

impl Layer {
    /// Adds all of `other`, which wins where both have a name.
    pub fn merge(&mut self, other: Self) {
        self.species.merge(other.species);
        self.moves.merge(other.moves);
        self.expeditions_species.merge(other.expeditions_species);
        self.expeditions_moves.merge(other.expeditions_moves);
    }

    /// Removes whatever has that name, and says whether anything did.
    pub fn remove(&mut self, name: &str) -> bool {
        let key = names::key(name);
        self.species.remove(&key)
            | self.moves.remove(&key)
            | self.expeditions_species.remove(&key)
            | self.expeditions_moves.remove(&key)
    }

    pub fn is_empty(&self) -> bool {
        self.names().is_empty()
            && self.expeditions_species.is_empty()
            && self.expeditions_moves.is_empty()
    }

    /// The names of the species that it adds, then of the moves.
    pub fn names(&self) -> Vec<&str> {
        let species = self.species.rows().iter().map(Named::name);
        species
            .chain(self.moves.rows().iter().map(Named::name))
            .collect()
    }
}

impl Named for Species {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for MoveData {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Profile {
    fn name(&self) -> &str {
        &self.species
    }
}

impl Named for Move {
    fn name(&self) -> &str {
        &self.name
    }
}

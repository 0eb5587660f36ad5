//! One source of species and moves: the built-in tables, an import or a campaign's homebrew.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::table::{Named, Table};
use super::{MoveData, Species};
use crate::names;

/// Species and moves that a [`Dex`](super::Dex) lays over its built-in ones. It is stored as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) species: Table<Species>,
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub(crate) moves: Table<MoveData>,
    /// Pictures, and tables that one game reads in place of its conversion. A row has a `name` or `species`.
    #[serde(flatten)]
    pub(crate) own: BTreeMap<String, Table<Value>>,
}

/// A row of the table of pictures. One with no image takes back an earlier one's.
#[derive(Serialize, Deserialize)]
pub(crate) struct Picture {
    pub species: String,
    pub image: Option<String>,
}

impl Picture {
    pub const TABLE: &str = "pictures";
}

impl Layer {
    pub(crate) fn insert_own(&mut self, table: &str, row: &impl Serialize) {
        let table = self.own.entry(table.to_owned()).or_default();
        table.insert(serde_json::json!(row));
    }

    /// Adds all of `other`, which wins where both have a name.
    pub fn merge(&mut self, other: Self) {
        self.species.merge(other.species);
        self.moves.merge(other.moves);
        for (name, table) in other.own {
            self.own.entry(name).or_default().merge(table);
        }
    }

    /// Removes whatever has that name, and says whether anything did.
    pub fn remove(&mut self, name: &str) -> bool {
        let key = names::key(name);
        let shared = self.species.remove(&key) | self.moves.remove(&key);
        (self.own.values_mut()).fold(shared, |any, table| table.remove(&key) | any)
    }

    /// It has no entry of any kind.
    pub fn is_empty(&self) -> bool {
        self.names().is_empty() && self.own.values().all(Table::is_empty)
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

impl Named for Value {
    fn name(&self) -> &str {
        (self["name"].as_str().or(self["species"].as_str())).unwrap_or_default()
    }
}

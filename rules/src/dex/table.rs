//! A list of named things with an index, stored as the plain list.

use std::collections::HashMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::names;

pub(crate) trait Named {
    fn name(&self) -> &str;
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Table<T> {
    rows: Vec<T>,
    by_key: HashMap<String, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            by_key: HashMap::new(),
        }
    }
}

impl<T: Named> Table<T> {
    /// Looks up a [`names::key`].
    pub fn get(&self, key: &str) -> Option<&T> {
        self.rows.get(*self.by_key.get(key)?)
    }

    pub fn rows(&self) -> &[T] {
        &self.rows
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Adds a row, or replaces the one with its name.
    pub fn insert(&mut self, row: T) {
        let next = self.rows.len();
        let place = *self.by_key.entry(names::key(row.name())).or_insert(next);
        match self.rows.get_mut(place) {
            Some(old) => *old = row,
            None => self.rows.push(row),
        }
    }

    pub fn remove(&mut self, key: &str) -> bool {
        let Some(&place) = self.by_key.get(key) else {
            return false;
        };
        self.rows.remove(place);
        *self = std::mem::take(&mut self.rows).into_iter().collect();
        true
    }

    pub fn merge(&mut self, other: Self) {
        other.rows.into_iter().for_each(|row| self.insert(row));
    }
}

impl<T: Named> FromIterator<T> for Table<T> {
    fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
        let mut table = Self::default();
        rows.into_iter().for_each(|row| table.insert(row));
        table
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows.serialize(serializer)
    }
}

impl<'de, T: Named + Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().collect())
    }
}

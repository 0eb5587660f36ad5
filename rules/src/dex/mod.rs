//! Every species and move that the games can look up.
//!
//! A [`Dex`] is the built-in tables under any number of [`Layer`]s, such as an operator's import and
//! a campaign's homebrew. It holds the video games' figures; each game converts them itself.

mod builtin;
mod forms;
mod items;
mod layer;
mod moves;
mod species;
mod sprites;
mod table;

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

pub(crate) use items::HeldFigures;
pub use items::{MegaStone, ZCrystal, ZMove};
pub use layer::Layer;
pub(crate) use layer::Picture;
pub use moves::MoveData;
pub use species::{BaseStats, Species};
pub use sprites::sprite_number;
use table::{Named, Table};

// These are built on this module, and only callers reach them through it.
pub use crate::expeditions::pokerole;
pub use crate::games::homebrew;

use crate::names::{self, NotFound};

/// Coverage counts the moves that are learned by this level.
const LAST_EARLY_LEVEL: u8 = 39;

/// The built-in species and moves under any number of [`Layer`]s. Cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Dex {
    /// Over the built-in tables, lowest first.
    layers: Vec<Arc<Layer>>,
}

impl Dex {
    /// With no layer.
    pub fn builtin() -> Self {
        Self::default()
    }

    /// This dex under one more layer, whose entries win over those of the same name.
    pub fn with(&self, layer: Arc<Layer>) -> Self {
        let mut dex = self.clone();
        dex.layers.push(layer);
        dex
    }

    /// Finds a species or form by its name as people type it, or by a start that only it has.
    pub fn species(&self, name: &str) -> Result<&Species, NotFound> {
        match self.species_named(name) {
            Some(species) => Ok(species),
            None => names::find("species", name, self.all_species(), |species| &species.name),
        }
    }

    /// As [`species`](Self::species), but only by a whole name, and quick when there is none.
    pub fn species_named(&self, name: &str) -> Option<&Species> {
        self.species_entry(name).or_else(|| {
            let mut keys = forms::keys(name).into_iter();
            self.species_entry(keys.find_map(|key| builtin::SPECIES_ALIASES.get(&key))?)
        })
    }

    /// As [`species_named`](Self::species_named), but not by an alias, which homebrew may take.
    pub(crate) fn species_entry(&self, name: &str) -> Option<&Species> {
        let get = |key: &str| self.get(key, |layer| &layer.species);
        get(&names::key(name)).or_else(|| forms::keys(name).iter().find_map(|key| get(key)))
    }

    /// Finds a move by its name as people type it, or by a start that only it has.
    pub fn find_move(&self, name: &str) -> Result<&MoveData, NotFound> {
        match self.move_named(name) {
            Some(data) => Ok(data),
            None => names::find("move", name, self.all_moves(), |data| &data.name),
        }
    }

    /// As [`find_move`](Self::find_move), but only by a whole name, and quick when there is none.
    pub fn move_named(&self, name: &str) -> Option<&MoveData> {
        (self.move_entry(name))
            .or_else(|| self.move_entry(builtin::MOVE_ALIASES.get(&names::key(name))?))
    }

    /// As [`move_named`](Self::move_named), but not by an alias, which homebrew may take.
    pub(crate) fn move_entry(&self, name: &str) -> Option<&MoveData> {
        self.get(&names::key(name), |layer| &layer.moves)
    }

    /// A move by its whole name, for lists where searching for each by its start would be slow.
    pub(crate) fn listed_move(&self, name: &str) -> Result<&MoveData, NotFound> {
        self.move_named(name)
            .ok_or_else(|| match self.find_move(name) {
                Ok(near) => NotFound {
                    what: "move",
                    name: name.to_owned(),
                    suggestions: vec![near.name.clone()],
                },
                Err(missing) => missing,
            })
    }

    /// The built-in ones by national number, then each layer's.
    pub fn all_species(&self) -> impl Iterator<Item = &Species> {
        self.all(|layer| &layer.species)
    }

    /// The built-in ones, then each layer's.
    pub fn all_moves(&self) -> impl Iterator<Item = &MoveData> {
        self.all(|layer| &layer.moves)
    }

    /// What a species can evolve into next.
    pub fn evolutions(&self, species: &Species) -> Vec<&Species> {
        species
            .evolves_to
            .iter()
            .filter_map(|name| self.species_named(name))
            .collect()
    }

    /// A species, and then those that it evolved from.
    pub(crate) fn line_of<'a>(&'a self, species: &'a Species) -> impl Iterator<Item = &'a Species> {
        let before = |species: &&Species| self.species_named(species.evolves_from.as_ref()?);
        // Homebrew can close a circle.
        std::iter::successors(Some(species), before).take(species.stage.max(1).into())
    }

    /// The moves that a species has learned by `level`, earliest first.
    pub fn learned_by<'a>(
        &'a self,
        species: &'a Species,
        level: u8,
    ) -> impl DoubleEndedIterator<Item = &'a MoveData> {
        species
            .moves_by(level)
            .filter_map(|name| self.move_named(name))
    }

    /// Each move that is learned below level 40, with the number of species that learn it then,
    /// most first. A species and its forms count as one.
    pub fn early_moves(&self) -> Vec<(&MoveData, u32)> {
        let mut learners = BTreeSet::new();
        for species in self.all_species() {
            let family = species.form_of.as_ref().unwrap_or(&species.name);
            learners.extend(
                species
                    .moves_by(LAST_EARLY_LEVEL)
                    .map(|name| (name, family)),
            );
        }
        (learners.iter().map(|(name, _)| name).dedup_with_count())
            .filter_map(|(count, name)| Some((self.move_named(name)?, count.try_into().ok()?)))
            .sorted_by_key(|&(_, count)| std::cmp::Reverse(count))
            .collect()
    }

    /// The built-in moves alone.
    pub(crate) fn builtin_moves() -> &'static [MoveData] {
        builtin::LAYER.moves.rows()
    }

    /// Today's move of that name, if `stored` is what an earlier release's dex gave for it.
    pub(crate) fn successor(stored: &impl Serialize, name: &str) -> Option<&'static MoveData> {
        let digest = format!("{:.16x}", Sha256::digest(serde_json::to_vec(stored).ok()?));
        Self::builtin_move(name).filter(|_| builtin::SUPERSEDED.contains(&*digest))
    }

    pub(crate) fn builtin_move(name: &str) -> Option<&'static MoveData> {
        builtin::LAYER.moves.get(&names::key(name))
    }

    /// It is homebrew or an import's, and not the video games'.
    pub(crate) fn is_added_move(name: &str) -> bool {
        Self::builtin_move(name).is_none()
    }

    pub(crate) fn builtin_species(name: &str) -> Option<&'static Species> {
        builtin::LAYER.species.get(&names::key(name))
    }

    /// The figures of the item of exactly that name.
    pub(crate) fn held_figures(name: &str) -> Option<&'static HeldFigures> {
        builtin::HELD_ITEMS.get(name)
    }

    pub(crate) fn is_ability(name: &str) -> bool {
        builtin::ABILITY_KEYS.contains(&names::key(name))
    }

    pub(crate) fn is_held_item(name: &str) -> bool {
        builtin::ITEM_KEYS.contains(&names::key(name))
    }

    /// Every Z-Crystal.
    pub fn z_crystals(&self) -> &'static [ZCrystal] {
        &builtin::Z_CRYSTALS
    }

    /// Every Mega Stone.
    pub fn mega_stones(&self) -> &'static [MegaStone] {
        &builtin::MEGA_STONES
    }

    /// Every ability, automated or not.
    pub fn ability_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        builtin::ABILITIES.lines()
    }

    /// The items that a Pokémon can hold.
    pub fn item_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        builtin::HELD_ITEMS.keys().map(String::as_str)
    }

    /// What a layer has under that name in one of a game's own tables.
    pub(crate) fn own_figures<T: DeserializeOwned>(&self, table: &str, name: &str) -> Option<T> {
        let mut tables = self
            .layers
            .iter()
            .rev()
            .filter_map(|layer| layer.own.get(table));
        T::deserialize(tables.find_map(|table| table.get(&names::key(name)))?).ok()
    }

    /// The address of a homebrew species' own picture.
    pub(crate) fn picture(&self, species: &str) -> Option<String> {
        self.own_figures::<Picture>(Picture::TABLE, species)?.image
    }

    /// Lowest first.
    fn layers(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        std::iter::once(&*builtin::LAYER).chain(self.layers.iter().map(Arc::as_ref))
    }

    fn get<T: Named>(&self, key: &str, table: fn(&Layer) -> &Table<T>) -> Option<&T> {
        self.layers().rev().find_map(|layer| table(layer).get(key))
    }

    fn all<'a, T: Named + 'a>(
        &'a self,
        table: fn(&Layer) -> &Table<T>,
    ) -> impl Iterator<Item = &'a T> {
        self.layers().enumerate().flat_map(move |(depth, layer)| {
            let above = self.layers.get(depth..).unwrap_or_default();
            table(layer).rows().iter().filter(move |row| {
                let mut filled = above
                    .iter()
                    .map(|layer| table(layer))
                    .filter(|t| !t.is_empty());
                filled.all(|table| table.get(&names::key(row.name())).is_none())
            })
        })
    }
}

//! This game's own figures for an entry of the dex, which an import or homebrew gives in place of
//! the conversion. They hold until homebrew changes the video games' figures that they stand for.

use serde::{Deserialize, Serialize};

use super::{Move, Profile};
use crate::dex::{Dex, Layer, MoveData, Species};

const SPECIES: &str = "expeditions_species";
const MOVES: &str = "expeditions_moves";

/// A row of one of the two tables.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Own<T, B> {
    #[serde(flatten)]
    pub figures: T,
    /// The entry that they stand for, unless that is the built-in one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<B>,
    /// An imported text that is not run, since the dex's effects are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrun: Option<String>,
}

impl<T, B> Own<T, B> {
    pub fn new(figures: T, basis: Option<B>) -> Self {
        Self {
            figures,
            basis,
            unrun: None,
        }
    }
}

impl Own<Profile, Species> {
    pub fn of_species(dex: &Dex, species: &Species) -> Option<Self> {
        let own: Self = dex.own_figures(SPECIES, &species.name)?;
        let basis = own.basis.as_ref().or(Dex::builtin_species(&species.name))?;
        (basis.stats == species.stats && basis.learnset == species.learnset).then_some(own)
    }

    pub fn put_in(&self, layer: &mut Layer) {
        layer.insert_own(SPECIES, self);
    }
}

impl Own<Move, MoveData> {
    pub fn of_move(dex: &Dex, data: &MoveData) -> Option<Self> {
        let own: Self = dex.own_figures(MOVES, &data.name)?;
        let basis = own.basis.as_ref().or(Dex::builtin_move(&data.name))?;
        (basis == data).then_some(own)
    }

    pub fn put_in(&self, layer: &mut Layer) {
        layer.insert_own(MOVES, self);
    }
}

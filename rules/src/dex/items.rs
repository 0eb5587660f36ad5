//! The held items that come with figures of their own.

use serde::Deserialize;

use super::MoveData;
use crate::types::Type;

/// A held item that turns a move into a Z-Move.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct ZCrystal {
    /// The item's.
    pub name: String,
    /// What it turns, and into what.
    pub unlocks: ZMove,
}

/// What a [`ZCrystal`] unlocks.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub enum ZMove {
    /// Any move of this type gains its Z power or Z effects. A damaging one is renamed `z_move`.
    Type {
        /// The moves' type.
        kind: Type,
        /// The Z-Move's name.
        z_move: String,
    },
    /// For these species alone, `base_move` becomes `z_move`.
    Signature {
        /// The species that can use it.
        users: Vec<String>,
        /// The move that they must know.
        base_move: String,
        /// What that becomes.
        z_move: MoveData,
    },
}

/// A held item with which one species Mega Evolves.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct MegaStone {
    /// The item's.
    pub name: String,
    /// The species that can use it.
    pub holder: String,
    /// The form that it becomes.
    pub mega: String,
}

/// What the video games' data says of any held item.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct HeldFigures {
    /// Its power when it is thrown. 0 if it cannot be.
    pub thrown: u16,
    /// The type and the power that a berry gives Natural Gift.
    pub gift: Option<(Type, u16)>,
    /// It does nothing while it is held in a battle.
    pub inert: bool,
}

//! The held items that come with figures of their own.

use serde::Deserialize;

use super::MoveData;
use crate::types::Type;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct ZCrystal {
    pub name: String,
    pub unlocks: ZMove,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub enum ZMove {
    /// Any move of this type gains its Z power or Z effects. A damaging one is renamed `z_move`.
    Type { kind: Type, z_move: String },
    /// For these species alone, `base_move` becomes `z_move`.
    Signature {
        users: Vec<String>,
        base_move: String,
        z_move: MoveData,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct MegaStone {
    pub name: String,
    /// The species that can use it.
    pub holder: String,
    /// The form that it becomes.
    pub mega: String,
}

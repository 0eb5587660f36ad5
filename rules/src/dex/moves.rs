//! A move, with the video games' figures.

use serde::{Deserialize, Serialize};

use crate::effects::{Category, Effect, Flags, MoveFacts, Target};
use crate::stored::is_default;
use crate::types::Type;

/// A move, with the video games' figures.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveData {
    /// In English.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub kind: Type,
    /// Physical, Special or Support.
    pub category: Category,
    /// 0 for a Support move, and for one whose effects decide its power or damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub power: u16,
    /// A percentage. `None` when it cannot miss.
    #[serde(default, skip_serializing_if = "is_default")]
    pub accuracy: Option<u8>,
    /// Higher goes first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: i8,
    /// Whom it is aimed at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Target,
    /// What other rules look for in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flags: Flags,
    /// When the move is aimed at the user, its side or the field, none is for `Who::Target`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// The power of the Z-Move that a damaging move becomes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub z_power: u16,
    /// What a Support move also does, first, as a Z-Move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub z_effects: Vec<Effect>,
    /// It does something that `effects` leaves out, so it needs a ruling in every game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unbuilt: bool,
    /// What that is, in words. A sheet that was stored without them has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ruling: Option<String>,
}

impl MoveData {
    #[inline]
    pub(crate) fn facts(&self) -> MoveFacts<'_> {
        MoveFacts {
            category: self.category,
            is_damaging: self.is_damaging(),
            priority: self.priority,
            target: self.target,
            flags: self.flags,
            effects: &self.effects,
            power: self.power,
            ..MoveFacts::plain(&self.name, self.kind)
        }
    }

    /// It is not a Support move.
    pub fn is_damaging(&self) -> bool {
        self.category != Category::Support
    }

    /// Whether nothing is left for a ruling in a game that can run the effects that `can_run` accepts.
    pub fn is_automated(&self, can_run: impl FnMut(&Effect) -> bool) -> bool {
        !self.unbuilt && self.effects.iter().all(can_run)
    }
}

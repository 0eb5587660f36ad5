//! A move, with the video games' figures.

use serde::{Deserialize, Serialize};

use crate::effects::{Action, Category, Effect, Flags, MoveFacts, Target};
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
    /// A Support move that does nothing.
    pub(crate) fn blank(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            kind: Type::Normal,
            category: Category::Support,
            power: 0,
            accuracy: Some(100),
            priority: 0,
            target: Target::Foe,
            flags: Flags::empty(),
            effects: Vec::new(),
            z_power: 0,
            z_effects: Vec::new(),
            unbuilt: false,
            ruling: None,
        }
    }

    /// Its Z-Move's goes with it, by the video games' table.
    pub(crate) fn set_power(&mut self, power: u16) {
        self.power = power;
        self.z_power = match power {
            0 => 0,
            1..60 => 100,
            60..70 => 120,
            70..80 => 140,
            80..90 => 160,
            90..140 => 175 + 5 * ((power - 90) / 10),
            140.. => 200,
        };
    }

    /// Never missing is no effect here, but the lack of an accuracy.
    pub(crate) fn set_effects(
        &mut self,
        all: impl Iterator<Item = Effect>,
        ruling: Option<String>,
    ) {
        let (sure, effects): (Vec<_>, _) = all.partition(|&one| one == Action::NeverMiss.into());
        self.accuracy = self.accuracy.filter(|_| sure.is_empty());
        (self.effects, self.unbuilt, self.ruling) = (effects, ruling.is_some(), ruling);
    }

    #[inline(always)]
    pub(crate) fn facts(&self) -> MoveFacts<'_> {
        MoveFacts {
            category: self.category,
            is_damaging: self.is_damaging(),
            priority: self.priority,
            target: self.target,
            flags: self.flags,
            power: self.power,
            ..MoveFacts::new(&self.name, self.kind, &self.effects)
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

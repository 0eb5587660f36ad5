//! What every game keeps for effects, besides their [`Lingerings`](super::Lingerings).

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Scope, is_default};
use crate::battle::{MAX_TRAINERS_PER_SIDE, PokemonId, Roster, Side};

/// Some of the Pokémon on the field or of one team, which never need the heap.
pub type Group = SmallVec<[PokemonId; 2 * MAX_TRAINERS_PER_SIDE]>;

/// What a lingering condition is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    /// One Pokémon, until it leaves the field.
    Pokemon(PokemonId),
    /// A side, whoever stands there.
    Side(Side),
    /// Both sides.
    Field,
}

/// A move on anyone's sheet, since a copied move is not its user's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownMove {
    /// Whose sheet.
    pub owner: PokemonId,
    /// Its place there.
    pub slot: u8,
}

/// What moves ask about a Pokémon's earlier moves, since it came in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    pub last_slot: Option<u8>,
    /// The turns in a row on which that move has landed.
    pub streak: u8,
    #[serde(alias = "last_failed")]
    pub failed: bool,
    #[serde(alias = "has_had_a_turn")]
    pub had_a_turn: bool,
    /// A turn has passed without a move since its last one. Not every game takes note of that.
    #[serde(skip_serializing_if = "is_default")]
    pub rested: bool,
}

impl Holder {
    /// Where a condition of that scope goes when it is started on a Pokémon.
    pub(crate) fn of(scope: Scope, on: PokemonId, roster: &Roster) -> Self {
        match scope {
            Scope::Pokemon => Self::Pokemon(on),
            Scope::Side => Self::Side(roster[on].side),
            Scope::Field => Self::Field,
        }
    }

    /// `field` is the game's word for the field.
    pub(crate) fn name(self, roster: &Roster, field: &str) -> String {
        match self {
            Self::Pokemon(pokemon) => roster[pokemon].name.to_string(),
            Self::Side(side) => {
                let leader = roster.trainers().find(|&id| roster[id].side == side);
                format!("{}'s side", leader.map_or("", |id| &roster[id].name))
            }
            Self::Field => field.to_owned(),
        }
    }
}

impl History {
    pub fn note_use(&mut self, slot: u8) {
        self.rested = false;
        if self.last_slot.replace(slot) != Some(slot) {
            self.streak = 0;
        }
    }

    pub fn note_result(&mut self, landed: bool) {
        self.failed = !landed;
        self.streak = self.streak.saturating_add(1) * u8::from(landed);
    }
}

//! The statuses that any of the games knows. Each game gives them its own meaning.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

/// An ailment. A game has some of these, and gives each its own meaning.
#[allow(missing_docs, reason = "a list of names")]
#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, Display, EnumIter, IntoStaticStr)]
#[enumset(serialize_repr = "list")]
#[strum(serialize_all = "title_case")]
pub enum Status {
    Burn,
    DeadlyBurn,
    Poison,
    BadPoison,
    Paralysis,
    Sleep,
    Frozen,
    Confusion,
    Flinch,
    Infatuation,
}

/// A set of them.
pub type Statuses = EnumSet<Status>;

/// In a levelled game a Pokémon has at most one of these, and keeps it on the bench.
pub const MAJOR: Statuses = enum_set!(
    Status::Burn
        | Status::Poison
        | Status::BadPoison
        | Status::Paralysis
        | Status::Sleep
        | Status::Frozen
);

impl Status {
    /// Itself, or what stands for it in a game that has only these.
    pub(crate) fn nearest(self, known: Statuses) -> Self {
        match self {
            _ if known.contains(self) => self,
            Self::BadPoison => Self::Poison,
            Self::Infatuation => Self::Confusion,
            _ => self,
        }
    }

    /// The words that finish "Pidgey is …".
    pub fn adjective(self) -> &'static str {
        match self {
            Self::Burn => "burned",
            Self::DeadlyBurn => "badly burned",
            Self::Poison => "poisoned",
            Self::BadPoison => "badly poisoned",
            Self::Paralysis => "paralyzed",
            Self::Sleep => "asleep",
            Self::Frozen => "frozen",
            Self::Confusion => "confused",
            Self::Flinch => "flinching",
            Self::Infatuation => "infatuated",
        }
    }
}

//! The ranks, and what each allows a sheet.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

/// Each is also read by the name that a sheet of Pokérole 3.0 has for it.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[strum(ascii_case_insensitive)]
pub enum Rank {
    #[default]
    Starter,
    #[strum(to_string = "Beginner", serialize = "Rookie")]
    Beginner,
    #[strum(to_string = "Amateur", serialize = "Standard")]
    Amateur,
    #[strum(to_string = "Ace", serialize = "Advanced")]
    Ace,
    #[strum(to_string = "Professional", serialize = "Pro", serialize = "Expert")]
    Professional,
    Master,
    Champion,
}

impl Rank {
    /// 1 for Starter, up to 7.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    /// Its number in battle, where it stands in for a level and none is above Professional.
    pub(crate) fn might(self) -> u8 {
        self.min(Self::Professional).number()
    }

    pub fn next(self) -> Option<Self> {
        Self::iter().nth(self.number().into())
    }

    /// All that it has to spend on attributes by this rank, and again on social attributes.
    pub fn attribute_points(self) -> u8 {
        [0, 2, 4, 6, 7, 8, 8][self as usize]
    }

    pub fn skill_points(self) -> u8 {
        [5, 9, 12, 14, 15, 15, 15][self as usize]
    }

    pub fn skill_cap(self) -> u8 {
        [1, 2, 3, 4, 5, 5, 5][self as usize]
    }

    /// The rank of a move that the video games teach at `level`.
    pub(crate) fn of_level(level: u8) -> Self {
        match level {
            ..5 => Self::Starter,
            5..10 => Self::Beginner,
            10..40 => Self::Amateur,
            40.. => Self::Ace,
        }
    }
}

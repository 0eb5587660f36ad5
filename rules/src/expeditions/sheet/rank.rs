//! The five ranks, and what each allows a sheet.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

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
    Beginner,
    Amateur,
    Ace,
    #[strum(to_string = "Professional", serialize = "Pro")]
    Professional,
}

impl Rank {
    /// 1 for Starter, up to 5. It stands in for a level wherever a move asks for one.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::iter().nth(self.number().into())
    }

    /// All that it has to spend on attributes by this rank, and again on social attributes.
    pub fn attribute_points(self) -> u8 {
        2 * self as u8
    }

    pub fn skill_points(self) -> u8 {
        [5, 9, 12, 14, 15][self as usize]
    }

    pub fn skill_cap(self) -> u8 {
        self.number()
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

//! The 25 natures. In this game a nature sets Confidence and nothing else.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoStaticStr, VariantArray};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[derive(Display, EnumIter, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Nature {
    Adamant, Bashful, Bold, Brave, Calm, Careful, Docile, Gentle, Hardy, Hasty, Impish, Jolly, Lax,
    Lonely, Mild, Modest, Naive, Naughty, Quiet, Quirky, Rash, Relaxed, Sassy, Serious, Timid,
}

impl Nature {
    /// In the order of a d25.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Pokérole's figures.
    pub fn confidence(self) -> u8 {
        use Nature::*;
        match self {
            Adamant | Serious | Timid => 4,
            Careful | Lonely | Quiet => 5,
            Bashful | Naughty | Rash => 6,
            Docile | Hasty | Impish | Naive | Sassy => 7,
            Calm | Lax | Mild | Relaxed => 8,
            Bold | Brave | Hardy | Quirky => 9,
            Gentle | Jolly | Modest => 10,
        }
    }
}

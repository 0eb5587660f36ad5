//! A Pokémon's sheet: what is on it, how one is made from the dex, and its text on the forum.

mod advance;
mod cards;
mod convert;
mod estimate;
mod exploring;
mod game_sheet;
mod generate;
mod info;
mod items;
mod moves;
mod nature;
mod own;
mod pool;
mod profile;
mod rank;
mod rating;
mod review;
pub(crate) mod text;
pub(crate) mod wording;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

pub(crate) use convert::{
    MAX_PRIORITY, RECOIL, STATUSES, accuracy_for, chance_dice, damage_bonus, scaled_dice,
};
pub(crate) use estimate::{in_video_game_terms, percent_for, power_for};
pub use info::{RESISTED_MINIMUM, SPECIAL_DEFENSE, WILD_RECOVERY};
pub(crate) use moves::MAX_ACCURACY;
pub use moves::{Move, extra_dice};
pub use nature::Nature;
pub(crate) use own::Own;
pub use pool::{BadPool, Pool};
pub use profile::Profile;
pub use rank::Rank;
pub use rating::{Rating, Ratings, Scores};
pub(crate) use wording::stat_name;

use crate::stored::is_default;
use crate::types::Typing;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    /// Its nickname, or else its species.
    pub name: String,
    pub species: String,
    /// The national number, or 0 for a species that the dex lacks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: u16,
    /// In tenths of a kilogram.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: u16,
    pub typing: Typing,
    pub rank: Rank,
    /// Unknown until a catch is official.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nature: Option<Nature>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub image: Option<String>,
    pub base_hp: u8,
    /// Read these through [`Sheet::score`], which also knows Will and Confidence.
    pub scores: Scores,
    /// The most that each of [`Rating::ATTRIBUTES`] can reach, in their order.
    pub caps: [u8; 5],
    #[serde(default, skip_serializing_if = "is_default")]
    pub written: Written,
    /// What was filled into the `???` slots.
    #[serde(default, skip_serializing_if = "is_default")]
    pub custom_skills: Vec<(String, u8)>,
    pub moves: Vec<Move>,
}

/// Values that the sheet states for itself. Each wins over its formula; `None` is derived.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Written {
    #[serde(skip_serializing_if = "is_default")]
    pub hp: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub will: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub confidence: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub defense: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub special_defense: Option<u8>,
}

/// The `special-defense` house rule: the attribute that a derived SDEF follows.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum SpecialDefense {
    #[default]
    Special,
    Insight,
    Vitality,
}

impl Sheet {
    /// The dots in a rating, before any stat change.
    pub fn score(&self, rating: Rating) -> u8 {
        match rating {
            Rating::Will => {
                (self.written.will).unwrap_or(self.scores[Rating::Insight].saturating_add(2))
            }
            Rating::Confidence => {
                (self.written.confidence).unwrap_or(self.nature.map_or(0, Nature::confidence))
            }
            _ => self.scores[rating],
        }
    }

    /// The most dots that a rating can ever have.
    pub fn cap(&self, rating: Rating) -> u8 {
        *self.caps.get(rating as usize).unwrap_or(&Rating::DOTS)
    }

    pub fn max_hp(&self) -> u8 {
        (self.written.hp).unwrap_or(self.base_hp.saturating_add(self.scores[Rating::Vitality]))
    }

    pub fn defense(&self) -> u8 {
        (self.written.defense).unwrap_or(self.scores[Rating::Vitality])
    }

    pub fn special_defense(&self, rule: SpecialDefense) -> u8 {
        let source = match rule {
            SpecialDefense::Special => Rating::Special,
            SpecialDefense::Insight => Rating::Insight,
            SpecialDefense::Vitality => Rating::Vitality,
        };
        self.written.special_defense.unwrap_or(self.scores[source])
    }

    /// How many moves it may know.
    pub fn move_slots(&self) -> usize {
        usize::from(self.scores[Rating::Insight]) + 2
    }

    fn slot_of(&self, name: &str) -> Option<usize> {
        self.moves.iter().position(|known| known.name == name)
    }

    /// "Sparky the Pikachu", or the species alone.
    fn title(&self) -> String {
        if self.name == self.species {
            self.name.clone()
        } else {
            format!("{} the {}", self.name, self.species)
        }
    }

    /// Forgets the written values that only repeat their formula, so that they follow it from now on.
    /// SDEF stays, because a house rule can change its formula.
    fn derive_what_agrees(&mut self) {
        let written = std::mem::take(&mut self.written);
        let differing = |own: Option<u8>, formula: u8| own.filter(|&own| own != formula);
        self.written = Written {
            hp: differing(written.hp, self.max_hp()),
            will: differing(written.will, self.score(Rating::Will)),
            confidence: differing(written.confidence, self.score(Rating::Confidence)),
            defense: differing(written.defense, self.defense()),
            ..written
        };
    }
}

//! Everything on a sheet that a pool can name.

use std::ops::{Index, IndexMut};

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

use crate::effects::Stat;
use crate::names;

/// In the order of the sheet. Stored scores follow this order, so add only at the end.
#[derive(Debug, Hash, EnumSetType, Serialize, Deserialize, Display, EnumIter, IntoStaticStr)]
#[enumset(serialize_repr = "list")]
pub enum Rating {
    Strength,
    Dexterity,
    Vitality,
    Special,
    Insight,
    Tough,
    Cool,
    Beauty,
    Clever,
    Cute,
    Brawl,
    Channel,
    Clash,
    Evasion,
    Alert,
    Athletic,
    Nature,
    Stealth,
    Allure,
    Etiquette,
    Intimidate,
    Perform,
    Happiness,
    Loyalty,
    Will,
    Confidence,
}

pub type Ratings = EnumSet<Rating>;

use Rating::*;

impl Rating {
    pub const ATTRIBUTES: Ratings = enum_set!(Strength | Dexterity | Vitality | Special | Insight);
    pub const SOCIAL: Ratings = enum_set!(Tough | Cool | Beauty | Clever | Cute);
    #[rustfmt::skip]
    pub const SKILLS: Ratings = enum_set!(
        Brawl | Channel | Clash | Evasion | Alert | Athletic | Nature | Stealth
            | Allure | Etiquette | Intimidate | Perform
    );
    /// The most that any attribute can be.
    pub const MAX: u8 = 10;
    /// The length of every row of dots but an attribute's.
    pub const DOTS: u8 = 5;

    /// The stat whose changes apply to this attribute.
    pub fn stat(self) -> Option<Stat> {
        use Stat::{Attack, SpecialAttack, Speed};
        // In the attributes' order. A table is quicker than a match for what every pool asks.
        const STATS: [Stat; 5] = [Attack, Speed, Stat::Vitality, SpecialAttack, Stat::Insight];
        STATS.get(self as usize).copied()
    }

    /// The name as a move's block has it.
    pub fn short_name(self) -> &'static str {
        match self {
            Strength => "Str",
            Dexterity => "Dex",
            Vitality => "Vit",
            Insight => "Ins",
            _ => self.into(),
        }
    }

    /// Reads a name or a usual short form of it, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::keyed(&names::key(name))
    }

    pub(super) fn keyed(key: &str) -> Option<Self> {
        match key {
            "spe" | "spec" | "spc" => Some(Special),
            "athletics" => Some(Athletic),
            "evade" => Some(Evasion),
            "intimidation" => Some(Intimidate),
            "performance" => Some(Perform),
            key => Ratings::all().iter().find(|&rating| {
                key.eq_ignore_ascii_case(rating.into())
                    || key.eq_ignore_ascii_case(rating.short_name())
            }),
        }
    }
}

/// The dots in each rating. Will and Confidence are not dots, and stay 0 here.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores([u8; Ratings::variant_count() as usize]);

impl Scores {
    pub fn total(&self, ratings: Ratings) -> u32 {
        ratings.iter().map(|rating| u32::from(self[rating])).sum()
    }
}

impl Index<Rating> for Scores {
    type Output = u8;

    fn index(&self, rating: Rating) -> &u8 {
        &self.0[rating as usize]
    }
}

impl IndexMut<Rating> for Scores {
    fn index_mut(&mut self, rating: Rating) -> &mut u8 {
        &mut self.0[rating as usize]
    }
}

//! A species in this game's figures: converted from the video games', unless it has its own.

use serde::{Deserialize, Serialize};

use super::{Own, Rank};
use crate::dex::{Dex, Species};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub species: String,
    pub base_hp: u8,
    /// Strength, Dexterity, Vitality, Special and Insight, before any point is spent.
    pub start: [u8; 5],
    pub caps: [u8; 5],
    /// The moves that it can learn, lowest rank first.
    pub moves: Vec<(Rank, String)>,
}

impl Profile {
    pub(crate) const MAX_BASE_HP: u8 = 50;

    /// An import's or homebrew's own figures, or else the conversion.
    pub fn of(dex: &Dex, species: &Species) -> Self {
        Own::of_species(dex, species).map_or_else(|| Self::convert(species), |own| own.figures)
    }

    pub(crate) fn convert(species: &Species) -> Self {
        let stats = species.stats;
        let bases = [
            stats.attack,
            stats.speed,
            stats.defense,
            stats.special_attack,
            stats.special_defense,
        ];
        let caps = bases.map(|base| match base {
            ..25 => 2,
            25..45 => 3,
            45.. => (4 + (base - 45) / 25).min(10),
        });
        Self {
            species: species.name.clone(),
            base_hp: match species.stage {
                1 if species.evolutions_ahead > 0 => 3,
                3.. => 5,
                _ => 4,
            },
            start: if species.is_legendary_or_mythical() {
                caps
            } else {
                caps.map(|cap| cap / 2)
            },
            caps,
            moves: (species.learnset.iter())
                .map(|(level, name)| (Rank::of_level(*level), name.clone()))
                .collect(),
        }
    }

    /// The names of the moves that it can have learned by `rank`, lowest rank first.
    pub fn moves_by(&self, rank: Rank) -> impl DoubleEndedIterator<Item = &str> {
        let learned = self.moves.iter().filter(move |(needed, _)| *needed <= rank);
        learned.map(|(_, name)| name.as_str())
    }
}

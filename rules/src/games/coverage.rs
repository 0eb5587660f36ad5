//! How much of the dex a game runs.

use serde::Serialize;

use super::Rules;
use crate::dex::Dex;
use crate::effects::Extra;

/// Which moves a game runs in full.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Coverage {
    /// The names of the moves of which every part runs.
    pub automated: Vec<String>,
    /// The names of the others that are in the game.
    pub needs_ruling: Vec<String>,
    /// The automated share of the moves learned by level below 40, counted once per species.
    pub early_share: f64,
}

/// A game's [`Coverage`], with the moves that it leaves out, its abilities and its held items.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FullCoverage {
    /// Of its moves.
    #[serde(flatten)]
    pub moves: Coverage,
    /// The moves that work only on PP, an ability or a held item, where the game has none.
    pub not_in_game: Vec<String>,
    /// Empty in a game that has none.
    pub abilities: GearCoverage,
    /// Empty in a game that has none.
    pub items: GearCoverage,
}

/// Which abilities, or which held items, a game runs.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GearCoverage {
    /// With those that do nothing in a battle.
    pub automated: Vec<String>,
    /// The others.
    pub needs_ruling: Vec<String>,
}

impl Rules {
    /// Which of the dex's moves it runs in full.
    pub fn coverage(self, dex: &Dex) -> Coverage {
        self.full_coverage(dex).moves
    }

    /// Which of the dex's moves, abilities and held items it runs in full.
    pub fn full_coverage(self, dex: &Dex) -> FullCoverage {
        let automates = |name: &str| (self.entry().automates)(dex, name);
        let names = dex.all_moves().map(|data| data.name.clone());
        let (automated, others): (_, Vec<_>) = names.partition(|name| automates(name));
        let (not_in_game, needs_ruling) = others
            .into_iter()
            .partition(|name| (self.entry().omits)(dex, name));
        let (mut covered, mut total) = (0, 0);
        for (data, learners) in dex.early_moves() {
            total += learners;
            covered += learners * u32::from(automates(&data.name));
        }
        FullCoverage {
            moves: Coverage {
                automated,
                needs_ruling,
                early_share: f64::from(covered) / f64::from(total),
            },
            not_in_game,
            abilities: self.gear_coverage(Extra::Abilities, dex.ability_names()),
            items: self.gear_coverage(Extra::Items, dex.item_names()),
        }
    }

    fn gear_coverage(self, kind: Extra, names: impl Iterator<Item = &'static str>) -> GearCoverage {
        let mut coverage = GearCoverage::default();
        for name in names {
            match (self.entry().runs_gear)(kind, name) {
                Some(true) => coverage.automated.push(name.to_owned()),
                Some(false) => coverage.needs_ruling.push(name.to_owned()),
                None => {}
            }
        }
        coverage
    }
}

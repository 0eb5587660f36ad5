//! A Pokémon's figures in this game: from its sheet's own lines, or else from the video games'.

use super::Sheet;
use super::nature::Score;
use super::sheet::Lines;
use crate::dex::Species;
use crate::levelled::tenth;

/// The weights, in tenths of a kilogram, at which each Size above 0 begins.
const SIZE_FROM: [u16; 5] = [20, 250, 1000, 2500, 5000];

#[derive(Clone, Copy)]
pub(super) struct Figures<'a> {
    pub species: &'a Species,
    pub lines: &'a Lines,
    /// 0 for a species' base stats.
    pub level: u8,
}

impl<'a> Figures<'a> {
    pub fn of(sheet: &'a Sheet) -> Self {
        Self {
            species: &sheet.species,
            lines: &sheet.own,
            level: sheet.level,
        }
    }

    pub fn score(self, score: Score) -> u32 {
        u32::from(self.base(score)) + score.growth(self.level, self.lines.nature)
    }

    fn base(self, score: Score) -> u16 {
        if let Some(written) = self.lines.stats {
            return written[score as usize];
        }
        let stats = self.species.stats;
        match score {
            Score::Hp => tenth(stats.hp),
            Score::Attack => tenth(stats.attack),
            Score::Defense => tenth(stats.defense),
            Score::Pp => (tenth(stats.special_attack) + tenth(stats.special_defense)).div_ceil(2),
            Score::SpecialAttack => tenth(stats.special_attack),
            Score::SpecialDefense => tenth(stats.special_defense),
        }
    }

    pub fn max_pp(self) -> u32 {
        self.score(Score::Pp)
    }

    /// The PP that returns at the Start of each turn.
    pub fn regeneration(self) -> u32 {
        5 + self.max_pp() / 10
    }

    pub fn size(self) -> u8 {
        let by_weight = || SIZE_FROM.partition_point(|&from| from <= self.species.weight) as u8;
        self.lines.size.unwrap_or_else(by_weight)
    }

    /// The side of its footprint in squares, which is also its Melee reach in yards.
    pub fn span(self) -> u8 {
        self.size().max(1)
    }

    pub fn speed(self) -> u8 {
        self.lines
            .speed
            .unwrap_or(2 + self.species.stats.speed / 30)
    }

    pub fn ap(self) -> u8 {
        self.lines.ap.unwrap_or_else(|| match self.size() {
            0 | 1 => 4,
            2 => 3,
            _ => 2,
        })
    }

    pub fn evasion(self) -> u8 {
        self.lines
            .evasion
            .unwrap_or_else(|| 5 + self.speed() - self.size())
    }

    pub fn initiative(self) -> u8 {
        self.lines
            .initiative
            .unwrap_or(tenth(self.species.stats.speed) as u8)
    }
}

//! The six stats, from a species to the figure that a roll uses.

use std::cmp::Reverse;
use std::fmt;

use super::Journeys;
use super::sheet::Sheet;
use crate::battle::PokemonId;
use crate::dex::Species;
use crate::effects::{Stat, base_score, sand_stage};
use crate::levelled::describe::signed;
use crate::levelled::{MAX_STAGE, tenth};
use crate::status::Status;

/// In the order of [`NAMES`].
pub(super) type StatLine = [u16; 6];

pub(super) const NAMES: &[&[&str]; 6] = &[
    &["HP"],
    &["Atk", "Attack"],
    &["Def", "Defense", "Defence"],
    &["SpA", "Sp. Atk", "SAtk", "Special Attack"],
    &[
        "SpD",
        "Sp. Def",
        "SDef",
        "Special Defense",
        "Special Defence",
    ],
    &["Spe", "Speed"],
];

const HP: usize = 0;
const MAX_EVASION: u32 = 6;
/// What a burn takes from Defense, and poison from Sp. Def.
const SAPPED_STAGES: i8 = 2;

/// A stat as it stands in a battle, with how it came to that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Score {
    place: usize,
    on_sheet: u32,
    stage: i8,
    /// The status that is part of `stage`.
    sapped_by: Option<Status>,
}

/// Each level after the first is a point, dealt round the stats from the highest base down.
fn grown(species: &Species, level: u8, place: usize) -> u16 {
    let bases: [u8; 6] = species.stats.into();
    let rank = |place: usize| (Reverse(bases[place]), place);
    let ahead: u16 = (0..bases.len())
        .map(|other| u16::from(rank(other) < rank(place)))
        .sum();
    let points = u16::from(level.saturating_sub(1));
    tenth(bases[place]) + points.saturating_sub(ahead).div_ceil(6)
}

fn on_sheet(sheet: &Sheet, place: usize) -> u16 {
    match sheet.own.stats {
        Some(given) => given[place],
        None => grown(&sheet.species, sheet.level, place),
    }
}

pub(super) fn at_level_one(species: &Species) -> StatLine {
    <[u8; 6]>::from(species.stats).map(tenth)
}

pub(super) fn of_sheet(sheet: &Sheet) -> StatLine {
    std::array::from_fn(|place| on_sheet(sheet, place))
}

pub(super) fn max_hp(sheet: &Sheet) -> u32 {
    u32::from(sheet.level) + 3 * u32::from(on_sheet(sheet, HP))
}

pub(super) fn evasion(speed: u32) -> u32 {
    (speed / 5).min(MAX_EVASION)
}

impl Score {
    pub fn unchanged(sheet: &Sheet, stat: Stat) -> Self {
        let blank = Self::blank(stat);
        Self {
            on_sheet: on_sheet(sheet, blank.place).into(),
            ..blank
        }
    }

    fn blank(stat: Stat) -> Self {
        let place = match stat {
            Stat::Attack => 1,
            Stat::Defense | Stat::Vitality => 2,
            Stat::SpecialAttack => 3,
            Stat::SpecialDefense | Stat::Insight => 4,
            Stat::Speed | Stat::Accuracy | Stat::Evasion => 5,
        };
        Self {
            place,
            on_sheet: 0,
            stage: 0,
            sapped_by: None,
        }
    }

    fn percent(self) -> u32 {
        let stages = u32::from(self.stage.unsigned_abs());
        if self.stage < 0 {
            100_u32.saturating_sub(10 * stages)
        } else {
            100 + 25 * stages
        }
    }

    pub fn value(self) -> u32 {
        self.on_sheet * self.percent() / 100
    }
}

/// "Def 8 (10 × 80% at stage −2, burned)".
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", NAMES[self.place][0], self.value())?;
        if self.stage == 0 && self.sapped_by.is_none() {
            return Ok(());
        }
        write!(
            f,
            " ({} × {}% at stage {}",
            self.on_sheet,
            self.percent(),
            signed(self.stage)
        )?;
        match self.sapped_by {
            Some(status) => write!(f, ", {})", status.adjective()),
            None => f.write_str(")"),
        }
    }
}

impl Journeys {
    pub(super) fn score(&self, pokemon: PokemonId, stat: Stat) -> Score {
        let it = &self.arena[pokemon];
        let sapped_by = match stat {
            Stat::Defense => Some(Status::Burn),
            Stat::SpecialDefense => Some(Status::Poison),
            _ => None,
        }
        .filter(|&status| self.arena.has_status(pokemon, status));
        let stage = it.stage(stat) + sand_stage(self, pokemon, stat)
            - sapped_by.map_or(0, |_| SAPPED_STAGES);
        Score {
            stage: stage.clamp(-MAX_STAGE, MAX_STAGE),
            sapped_by,
            ..self.unstaged(pokemon, stat)
        }
    }

    pub(super) fn unstaged(&self, pokemon: PokemonId, stat: Stat) -> Score {
        let of = |one: PokemonId, stat| Score::unchanged(&self.arena[one].sheet, stat);
        Score {
            on_sheet: base_score(self, pokemon, stat, |one, stat| of(one, stat).on_sheet),
            ..Score::blank(stat)
        }
    }

    /// With stages, paralysis and a Tailwind.
    pub(super) fn current_speed(&self, pokemon: PokemonId) -> i32 {
        let staged = self.score(pokemon, Stat::Speed).value();
        let slowed = if self.arena.has_status(pokemon, Status::Paralysis) {
            staged / 2
        } else {
            staged
        };
        self.arena
            .with_tailwind(pokemon, i32::try_from(slowed).unwrap_or_default())
    }
}

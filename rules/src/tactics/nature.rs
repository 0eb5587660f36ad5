//! The six stats as a grid, and the natures that favour one of its lines over another.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::levelled::NATURES;
use crate::names;
use crate::stored::is_default;

/// Row by row, as on a sheet's `Stats:` line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub(super) enum Score {
    Hp,
    Attack,
    Defense,
    Pp,
    SpecialAttack,
    SpecialDefense,
}

/// A row or column. They are in the order of the video games' stats that stand for them in a
/// nature's name: Attack, Defense, Speed, Special Attack, Special Defense.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
pub(super) enum Line {
    Physical,
    Defense,
    Offense,
    Special,
    Stamina,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Nature {
    positive: Line,
    negative: Line,
    /// It was given by the video games' name, and is written back so.
    #[serde(default, skip_serializing_if = "is_default")]
    named: bool,
}

impl Score {
    fn is_in(self, line: Line) -> bool {
        use Score::*;
        match line {
            Line::Physical => matches!(self, Hp | Attack | Defense),
            Line::Special => matches!(self, Pp | SpecialAttack | SpecialDefense),
            Line::Stamina => matches!(self, Hp | Pp),
            Line::Offense => matches!(self, Attack | SpecialAttack),
            Line::Defense => matches!(self, Defense | SpecialDefense),
        }
    }

    /// All that it has gained by `level`, level 1 included.
    pub fn growth(self, level: u8, nature: Option<Nature>) -> u32 {
        let level = u32::from(level);
        let lines = nature.map(|nature| (self.is_in(nature.positive), self.is_in(nature.negative)));
        let grown = match lines {
            Some((true, false)) => level + level.div_ceil(2),
            Some((false, true)) => level / 2,
            _ => level,
        };
        grown + if self.is_in(Line::Stamina) { level } else { 0 }
    }
}

impl Nature {
    /// "Adamant (+Physical -Special)".
    pub fn in_full(self) -> String {
        format!(
            "{} ({})",
            self.name(),
            Self {
                named: false,
                ..self
            }
        )
    }

    fn name(self) -> &'static str {
        NATURES[self.positive as usize][self.negative as usize]
    }

    fn by_name(typed: &str) -> Option<Self> {
        let key = names::key(typed);
        (Line::VARIANTS.iter().cartesian_product(Line::VARIANTS))
            .map(|(&positive, &negative)| Self {
                positive,
                negative,
                named: true,
            })
            .find(|nature| names::key(nature.name()) == key.trim_end_matches("nature"))
    }

    fn by_lines(typed: &str) -> Option<Self> {
        let typed = typed.replace(['−', '–'], "-");
        let line = |sign: char| {
            let (_, after) = typed.split(sign).collect_tuple()?;
            let key = names::key(after.split(['+', '-']).next()?).replace("ence", "ense");
            Line::VARIANTS
                .iter()
                .copied()
                .find(|line| names::key(&line.to_string()) == key)
        };
        Some(Self {
            positive: line('+')?,
            negative: line('-')?,
            named: false,
        })
    }
}

impl FromStr for Nature {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        Self::by_name(typed).or_else(|| Self::by_lines(typed)).ok_or_else(|| {
            format!(
                "expected a name such as Adamant, or two of Physical, Special, Stamina, Offense \
                 and Defense, as in \"+Offense -Special\", not \"{typed}\"."
            )
        })
    }
}

impl Display for Nature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.named {
            f.write_str(self.name())
        } else {
            write!(f, "+{} -{}", self.positive, self.negative)
        }
    }
}

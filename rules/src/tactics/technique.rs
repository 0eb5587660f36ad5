//! A move of the video games as a technique: its power, cost and range.

use itertools::Itertools;
use strum::Display;

use crate::dex::MoveData;
use crate::effects::{Action, ActionKind, Category, Flag, Target};

/// The yards that a Melee technique may move its user, at no cost.
pub(super) const LUNGE: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
pub(super) enum Range {
    Melee,
    #[strum(to_string = "Short Range")]
    Short,
    #[strum(to_string = "Long Range")]
    Long,
    /// It needs no target. Hazards and screens count too.
    #[strum(to_string = "Self")]
    Own,
}

impl Range {
    pub fn of(data: &MoveData) -> Self {
        use Target::{Field, FoeSide, User, UserAndAllies, UserSide};
        match (data.target, data.category) {
            (User | UserAndAllies | UserSide | FoeSide | Field, _) => Self::Own,
            _ if data.flags.contains(Flag::Contact) => Self::Melee,
            (_, Category::Physical) => Self::Short,
            (_, Category::Special) if data.power < 70 => Self::Short,
            _ => Self::Long,
        }
    }

    /// For a user with this Melee reach. A Self technique that allies share gets as far as any.
    pub fn yards(self, reach: u8) -> u32 {
        match self {
            Self::Melee => reach.into(),
            Self::Short => 6,
            Self::Long | Self::Own => 12,
        }
    }
}

/// The base power for a power on the video games' scale.
pub(super) fn base_power(power: u16) -> u16 {
    (power.saturating_add(10) / 20).max(1)
}

/// What a level multiplies base powers and costs by, in tenths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Growth(u32);

impl Growth {
    pub const NONE: Self = Self(10);

    pub fn at(level: u8) -> Self {
        Self(u32::from(level).max(5) + 5)
    }

    /// Halves round up.
    pub fn of(self, figure: u32) -> u32 {
        (figure * self.0 + 5) / 10
    }

    pub fn pp_cost(self, data: &MoveData) -> u32 {
        match data.power {
            0 => self.of(4),
            power => 2 * self.of(base_power(power).into()),
        }
    }
}

impl std::fmt::Display for Growth {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "× {}", f64::from(self.0) / 10.0)
    }
}

/// The first such technique of a turn does not end it.
pub(super) fn is_quick(data: &MoveData) -> bool {
    data.is_damaging() && data.priority > 0
}

/// What the video games' accuracy adds to the number that a ranged technique needs.
pub(super) fn inaccuracy(percent: Option<u8>) -> u8 {
    percent.map_or(0, |percent| 100_u8.saturating_sub(percent) / 10)
}

/// "power 2 · 4 PP · Short Range (6 yards)".
pub(super) fn figures(data: &MoveData) -> String {
    let range = Range::of(data);
    let is_ranged = matches!(range, Range::Short | Range::Long);
    let aim = match inaccuracy(data.accuracy) {
        _ if !is_ranged || data.facts().has(ActionKind::OneHitKnockOut) => None,
        _ if data.accuracy.is_none() => Some("cannot miss".to_owned()),
        0 => None,
        harder => Some(format!("needs Evasion + {harder}")),
    };
    let idle = data.effects.iter().find_map(|effect| match effect.action {
        Action::HighCritical => Some("its high critical chance counts for nothing here"),
        Action::Item(_) => Some("this game has no held items"),
        _ => None,
    });
    let parts = [
        (data.power > 0).then(|| format!("power {}", base_power(data.power))),
        Some(format!("{} PP", Growth::NONE.pp_cost(data))),
        Some(match is_ranged {
            true => format!("{range} ({} yards)", range.yards(0)),
            false => range.to_string(),
        }),
        aim,
        is_quick(data).then(|| "once a turn, does not end it".to_owned()),
        idle.map(str::to_owned),
    ];
    parts.into_iter().flatten().join(" · ")
}

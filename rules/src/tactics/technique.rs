//! A move of the video games as a technique: its power, cost and range, and what of it is run.

use itertools::Itertools;
use strum::Display;

use super::info::INFO;
use crate::dex::MoveData;
use crate::effects::{Action, Category, Condition, Effect, Flag, ItemFate, Lingering, Target};
use crate::levelled::runs_by_default;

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

pub(super) fn pp_cost(data: &MoveData) -> u32 {
    match data.power {
        0 => 4,
        power => 2 * u32::from(base_power(power)),
    }
}

/// The first such technique of a turn does not end it.
pub(super) fn is_quick(data: &MoveData) -> bool {
    data.is_damaging() && data.priority > 0
}

/// What the video games' accuracy adds to the number that a ranged technique needs.
pub(super) fn inaccuracy(data: &MoveData) -> u8 {
    data.accuracy
        .map_or(0, |percent| 100_u8.saturating_sub(percent) / 10)
}

/// The game has no critical hits, abilities, held items, weather or terrain, and a sleeper gets no
/// turn. A move that lives by one of those is left to staff; one that merely mentions it is not.
pub(super) fn runs(effect: &Effect) -> bool {
    let is_lost = match effect.action {
        Action::Fail => effect.unless.is_some_and(Condition::never_holds),
        Action::UseType(_) => effect.when.is_some_and(Condition::never_holds),
        Action::AlwaysCritical | Action::Intercept => true,
        Action::Item(fate) => matches!(fate, ItemFate::Swap | ItemFate::Restore),
        Action::Start(kind) => matches!(
            kind,
            Lingering::FocusEnergy | Lingering::AbilitySuppressed | Lingering::TrickRoom
        ),
        _ => false,
    };
    !is_lost && runs_by_default(effect, INFO.statuses)
}

/// "power 2 · 4 PP · Short Range (6 yards)".
pub(super) fn figures(data: &MoveData) -> String {
    let range = Range::of(data);
    let is_ranged = matches!(range, Range::Short | Range::Long);
    let aim = match inaccuracy(data) {
        _ if !is_ranged => None,
        _ if data.accuracy.is_none() => Some("cannot miss".to_owned()),
        0 => None,
        harder => Some(format!("needs Evasion + {harder}")),
    };
    let idle = data.effects.iter().find_map(|effect| match effect.action {
        Action::HighCritical => Some("this game has no critical hits"),
        Action::Item(_) => Some("this game has no held items"),
        _ => None,
    });
    let parts = [
        (data.power > 0).then(|| format!("power {}", base_power(data.power))),
        Some(format!("{} PP", pp_cost(data))),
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

//! The damage roll. One list of steps gives both the figure and the words that let a player check it.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::EnumString;

use super::info::{DAMAGE_ORDER, DAMAGE_SUFFIX, STAB};
use super::stats::Score;
use super::{Event, Journeys, JourneysTable};
use crate::battle::{RollKind, RollWords};
use crate::effects::{Lingering, types};
use crate::levelled::Strike;
use crate::ruleset::HouseRules;
use crate::stored::is_default;
use crate::types::Type;

/// The questions that the author left open.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct DamageRules {
    #[serde(skip_serializing_if = "is_default")]
    stab: Stab,
    #[serde(skip_serializing_if = "is_default")]
    drops_suffix: bool,
    #[serde(skip_serializing_if = "is_default")]
    defense_first: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Stab {
    #[default]
    None,
    Levels,
    Half,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct DamageDice {
    count: u32,
    sides: u32,
    suffix: u32,
}

/// What happens to the total after the attacking stat is added.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Step {
    StabPoints(u32),
    StabHalf,
    /// As in [`Strike::steps`].
    Chart(i8),
    Defense(Score),
    Screen(Lingering),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct DamageSum {
    /// For one hit that is not critical.
    dice: DamageDice,
    hits: u8,
    is_critical: bool,
    rolled: u32,
    attack: Score,
    steps: [Option<Step>; 4],
}

impl DamageRules {
    pub fn new(house_rules: &HouseRules) -> Self {
        Self {
            stab: house_rules.get(&STAB).parse().unwrap_or_default(),
            drops_suffix: house_rules.get(&DAMAGE_SUFFIX) == "drop",
            defense_first: house_rules.get(&DAMAGE_ORDER) == "defense-first",
        }
    }
}

impl DamageDice {
    /// `power` is on the video games' scale.
    pub fn for_power(power: u16) -> Self {
        let (count, sides, suffix) = match power {
            0..=10 => (1, 6, 1),
            11..=20 => (1, 6, 3),
            21..=30 => (1, 10, 4),
            31..=45 => (1, 12, 6),
            46..=50 => (2, 8, 6),
            51..=60 => (2, 10, 8),
            61..=70 => (3, 8, 10),
            71..=80 => (3, 10, 12),
            81..=90 => (3, 12, 14),
            91..=100 => (4, 12, 16),
            101..=120 => (5, 12, 18),
            121..=140 => (6, 12, 22),
            141.. => (7, 12, 24),
        };
        Self {
            count,
            sides,
            suffix,
        }
    }
}

impl fmt::Display for DamageDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self {
                count,
                sides,
                suffix: 0,
            } => write!(f, "{count}d{sides}"),
            Self {
                count,
                sides,
                suffix,
            } => write!(f, "{count}d{sides}+{suffix}"),
        }
    }
}

impl Step {
    fn apply(self, total: u32) -> u32 {
        match self {
            Self::StabPoints(points) => total + points,
            Self::StabHalf => total + total / 2,
            Self::Chart(steps @ 0..) => total << steps,
            Self::Chart(steps) => total >> steps.unsigned_abs(),
            Self::Defense(score) => total.saturating_sub(score.value()),
            Self::Screen(_) => total / 2,
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::StabPoints(points) => write!(f, "+ STAB {points}"),
            Self::StabHalf => f.write_str("+ 50% STAB"),
            Self::Chart(steps @ 0..) => write!(f, "× {} super effective", 1 << steps),
            Self::Chart(steps) => write!(f, "÷ {} resisted", 1 << steps.unsigned_abs()),
            Self::Defense(score) => write!(f, "− {score}"),
            Self::Screen(screen) => write!(f, "÷ 2 {screen}"),
        }
    }
}

impl DamageSum {
    /// How many times the dice and their suffix count.
    fn times(&self) -> u32 {
        u32::from(self.hits) * if self.is_critical { 2 } else { 1 }
    }

    fn before_steps(&self) -> u32 {
        self.rolled + self.dice.suffix * self.times() + self.attack.value()
    }

    fn total(&self) -> u32 {
        let steps = self.steps.iter().flatten();
        steps
            .fold(self.before_steps(), |total, step| step.apply(total))
            .max(1)
    }

    pub(super) fn words(&self) -> RollWords {
        let suffix = match self.dice.suffix * self.times() {
            0 => String::new(),
            suffix => format!(" + {suffix}"),
        };
        let mut total = self.before_steps();
        let mut parts = vec![format!(
            "{}{suffix} + {} = {total}",
            self.rolled, self.attack
        )];
        for step in self.steps.iter().flatten() {
            total = step.apply(total);
            parts.push(format!("{step} = {total}"));
        }
        if total < self.total() {
            parts.push("a hit does at least 1".to_owned());
        }
        let hits = (self.hits > 1).then(|| format!("× {} hits", self.hits));
        let critical = self.is_critical.then(|| "× 2 critical".to_owned());
        let label = [Some(format!("Damage {}", self.dice)), hits, critical];
        RollWords::new(label.into_iter().flatten().join(" "), parts.join(" · "))
    }
}

impl Journeys {
    pub(super) fn roll_damage(&self, strike: &Strike, table: &mut JourneysTable) -> u32 {
        let mut dice = DamageDice::for_power(strike.power);
        if self.damage_rules.drops_suffix {
            dice.suffix = 0;
        }
        let (attacker, attack) = strike.attack;
        let mut sum = DamageSum {
            dice,
            hits: strike.hits,
            is_critical: self.is_critical(strike),
            rolled: 0,
            attack: self.score(attacker, attack),
            steps: self.steps(strike),
        };
        let faces = table.roll(
            strike.user,
            RollKind::Damage,
            dice.count * sum.times(),
            dice.sides,
        );
        sum.rolled = faces.iter().sum();
        table.tell(|| Event::DamageRoll(sum));
        sum.total()
    }

    fn steps(&self, strike: &Strike) -> [Option<Step>; 4] {
        let user = &self.arena[strike.user];
        let stab = match self.damage_rules.stab {
            Stab::None => None,
            Stab::Levels => Some(Step::StabPoints((user.level() / 5).into())),
            Stab::Half => Some(Step::StabHalf),
        }
        .filter(|_| {
            strike.kind != Type::Typeless && types(self, strike.user).contains(strike.kind)
        });
        let chart = (strike.steps != 0).then_some(Step::Chart(strike.steps));
        let defense = Some(Step::Defense(if strike.ignores_stages {
            self.unstaged(strike.target, strike.defense)
        } else {
            self.score(strike.target, strike.defense)
        }));
        let screen = strike.screen.map(Step::Screen);
        if self.damage_rules.defense_first {
            [stab, defense, chart, screen]
        } else {
            [stab, chart, defense, screen]
        }
    }
}

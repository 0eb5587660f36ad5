//! The facts of a battle that effects ask about, in a form that every engine can give.

use serde::{Deserialize, Serialize};

use super::{
    Fact, Flag, Flags, Fraction, Gauge, Hiding, Lingering, LingeringSet, Terrain, Weather,
    Weathers, Who,
};

use crate::status::Statuses;
use crate::types::{Type, Typing};

/// One use of a move on one target. A game leaves at its default whatever it does not have.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default)]
pub struct Scene {
    pub user: Fighter,
    pub target: Fighter,
    pub weather: Option<Weather>,
    pub terrain: Option<Terrain>,
    /// How many turns in a row, just before this one, the user has hit with this move.
    pub streak: u8,
    /// The user's layers of [`Lingering::Stockpile`].
    pub stockpile: u8,
    /// The flags of the move that anybody used last in this round.
    pub previous_move: Flags,
}

#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default)]
pub struct Fighter {
    pub hp: u32,
    pub max_hp: u32,
    pub level: u8,
    /// On any scale, as long as it is the same for both.
    pub speed: u32,
    /// In tenths of a kilogram.
    pub weight: u16,
    pub typing: Option<Typing>,
    pub statuses: Statuses,
    pub lingering: LingeringSet,
    pub hiding: Option<Hiding>,
    /// The sum of its raised stages.
    pub raises: u8,
    pub holds_item: bool,
    pub hurt_this_round: bool,
    pub has_acted: bool,
    /// It has chosen a damaging move for this round and has yet to use it.
    pub about_to_attack: bool,
    pub switching_out: bool,
    /// This is its first turn since it came in.
    pub first_turn: bool,
    pub last_move_failed: bool,
    pub ally_fainted_last_round: bool,
}

/// In these, [`Who::User`] is the user and any other `Who` is the target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    /// It has any of these.
    HasStatus(Who, Statuses),
    /// It has this lingering condition.
    Has(Who, Lingering),
    /// It has this type.
    IsType(Who, Type),
    /// It has at most this share of its HP.
    HpAtMost(Who, Fraction),
    /// It is unhurt.
    FullHp(Who),
    /// It holds an item.
    HoldsItem(Who),
    /// A hit has hurt it in this round.
    HurtThisRound(Who),
    /// The target has had its turn in this round.
    TargetHasActed,
    /// The target has chosen a damaging move, and has yet to use it.
    TargetAboutToAttack,
    /// The target is about to leave.
    TargetSwitchingOut,
    /// The target is out of reach there.
    TargetHiding(Hiding),
    /// The target has no HP left.
    TargetFainted,
    /// This is the user's first turn since it came in.
    FirstTurn,
    /// The user's last move missed or failed.
    LastMoveFailed,
    /// One of the user's side fainted in the round before.
    AllyFaintedLastRound,
    /// The user has exactly this many layers of [`Lingering::Stockpile`].
    Stockpiled(u8),
    /// The move used just before, in this round, had this flag.
    Follows(Flag),
    /// The weather is any of these.
    Weather(Weathers),
    /// The field has this terrain.
    Terrain(Terrain),
    /// The field has a terrain.
    AnyTerrain,
    /// This is so of it. No scene says whether it is.
    That(Who, Fact),
}

impl Scene {
    pub fn fighter(&self, who: Who) -> &Fighter {
        match who {
            Who::User => &self.user,
            _ => &self.target,
        }
    }
}

impl Condition {
    /// Whether it is so in that scene.
    pub fn holds(self, scene: &Scene) -> bool {
        let Scene { user, target, .. } = scene;
        match self {
            Self::HasStatus(who, any) => !scene.fighter(who).statuses.is_disjoint(any),
            Self::Has(who, kind) => scene.fighter(who).lingering.contains(kind),
            Self::IsType(who, kind) => scene.fighter(who).typing.is_some_and(|t| t.has(kind)),
            Self::HpAtMost(who, share) => {
                share.covers(scene.fighter(who).hp, scene.fighter(who).max_hp)
            }
            Self::FullHp(who) => scene.fighter(who).hp >= scene.fighter(who).max_hp,
            Self::HoldsItem(who) => scene.fighter(who).holds_item,
            Self::HurtThisRound(who) => scene.fighter(who).hurt_this_round,
            Self::TargetHasActed => target.has_acted,
            Self::TargetAboutToAttack => target.about_to_attack,
            Self::TargetSwitchingOut => target.switching_out,
            Self::TargetHiding(place) => target.hiding == Some(place),
            Self::TargetFainted => target.hp == 0,
            Self::FirstTurn => user.first_turn,
            Self::LastMoveFailed => user.last_move_failed,
            Self::AllyFaintedLastRound => user.ally_fainted_last_round,
            Self::Stockpiled(layers) => scene.stockpile == layers,
            Self::Follows(flag) => scene.previous_move.contains(flag),
            Self::Weather(any) => scene.weather.is_some_and(|weather| any.contains(weather)),
            Self::Terrain(terrain) => scene.terrain == Some(terrain),
            Self::AnyTerrain => scene.terrain.is_some(),
            Self::That(..) => false,
        }
    }
}

/// What a move's power depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// More as the user's HP falls, as for Flail.
    UserWounds,
    /// Less as the user's HP falls, as for Eruption.
    UserHealth,
    /// Less as the target's HP falls, as for Wring Out.
    TargetHealth,
    /// More the faster the user is than the target, as for Electro Ball.
    SpeedLead,
    /// More the slower the user is than the target, as for Gyro Ball.
    SpeedLag,
    /// More the heavier the target is, as for Low Kick.
    TargetWeight,
    /// More the heavier the user is than the target, as for Heavy Slam.
    WeightLead,
    /// More for each of the user's raised stages, as for Stored Power.
    UserRaises,
    /// Doubled for each use in a row, at most this many times, as for Fury Cutter.
    DoublingStreak(u8),
    /// Added again for each use in a row, as for Echoed Voice.
    GrowingStreak,
    /// More for each layer of Stockpile, as for Spit Up.
    Stockpile,
    /// By a figure that no scene holds.
    Of(Gauge),
}

impl Measure {
    /// The power by the video games' formulas, for a move whose listed power is `base`.
    pub fn power(self, base: u16, scene: &Scene) -> u16 {
        let Scene { user, target, .. } = scene;
        let base = u64::from(base);
        let scaled =
            |by: u64, above: u32, below: u32| by * u64::from(above) / u64::from(below.max(1));
        let step = |value: u64, steps: &[(u64, u64)], least: u64| {
            let reached = steps.iter().find(|(from, _)| value >= *from);
            reached.map_or(least, |(_, power)| *power)
        };
        let power = match self {
            Self::UserWounds => {
                let steps = [(33, 20), (17, 40), (10, 80), (5, 100), (2, 150)];
                step(scaled(48, user.hp, user.max_hp), &steps, 200)
            }
            Self::UserHealth => scaled(base, user.hp, user.max_hp),
            Self::TargetHealth => scaled(base, target.hp, target.max_hp),
            Self::SpeedLead => {
                let steps = [(4, 150), (3, 120), (2, 80), (1, 60)];
                step(scaled(1, user.speed, target.speed), &steps, 40)
            }
            Self::SpeedLag => (scaled(25, target.speed, user.speed) + 1).min(150),
            Self::TargetWeight => {
                let steps = [(2000, 120), (1000, 100), (500, 80), (250, 60), (100, 40)];
                step(target.weight.into(), &steps, 20)
            }
            Self::WeightLead => {
                let steps = [(5, 120), (4, 100), (3, 80), (2, 60)];
                step((user.weight / target.weight.max(1)).into(), &steps, 40)
            }
            Self::UserRaises => base + 20 * u64::from(user.raises),
            Self::DoublingStreak(most) => base << scene.streak.min(most).min(16),
            Self::GrowingStreak => base * (1 + u64::from(scene.streak.min(4))),
            Self::Stockpile => 100 * u64::from(scene.stockpile),
            Self::Of(_) => base,
        };
        u16::try_from(power).unwrap_or(u16::MAX).max(1)
    }
}

/// Magnitude's power for a d20, at the video games' odds.
pub fn magnitude_power(d20: u32) -> u16 {
    match d20 {
        ..=1 => 10,
        2..=3 => 30,
        4..=7 => 50,
        8..=13 => 70,
        14..=17 => 90,
        18..=19 => 110,
        20.. => 150,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effects::{Action, Effect};

    fn user_at(hp: u32) -> Scene {
        let mut scene = Scene::default();
        (scene.user.hp, scene.user.max_hp) = (hp, 48);
        scene
    }

    #[test]
    fn flail_grows_as_hp_falls() {
        let powers = [48, 33, 32, 16, 9, 4, 1].map(|hp| Measure::UserWounds.power(0, &user_at(hp)));
        assert_eq!(powers, [20, 20, 40, 80, 100, 150, 200]);
    }

    #[test]
    fn a_streak_stops_doubling_at_its_limit() {
        let power = |streak| {
            let scene = Scene {
                streak,
                ..Scene::default()
            };
            Measure::DoublingStreak(2).power(40, &scene)
        };
        assert_eq!([0, 1, 2, 200].map(power), [40, 80, 160, 160]);
    }

    #[test]
    fn an_effect_needs_its_condition_and_not_its_exception() {
        let effect = Effect::new(Action::AddDice(2))
            .when(Condition::HpAtMost(Who::User, Fraction::HALF))
            .unless(Condition::HpAtMost(Who::User, Fraction(1, 4)));
        let applies = [25, 24, 13, 12].map(|hp| effect.applies(|| user_at(hp)));
        assert_eq!(applies, [false, true, true, false]);
    }
}

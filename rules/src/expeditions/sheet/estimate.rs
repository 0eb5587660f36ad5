//! The conversion backwards: the video games' figures for an entry that has only this game's, so
//! that the other games can play it too. Each converts back to about what it came from.

use itertools::Itertools;

use super::convert::{FULL_HEAL, HEAL, POINTS_PER_HP};
use super::{Move, Pool, Profile, Rank};
use crate::dex::{BaseStats, MoveData};
use crate::effects::{Action, Amount, Category, Chance, Effect, Fraction, Lingering};

impl Profile {
    pub(crate) fn base_stats(&self) -> BaseStats {
        let [attack, speed, defense, special_attack, special_defense] =
            self.caps.map(|cap| match cap {
                ..=2 => 20,
                3 => 35,
                4.. => 55 + 25 * (cap.min(10) - 4),
            });
        BaseStats {
            hp: self.base_hp.saturating_mul(20).saturating_sub(10).max(1),
            attack,
            defense,
            special_attack,
            special_defense,
            speed,
        }
    }

    /// A move keeps its level in `earlier`, if that is one of its rank.
    pub(crate) fn learnset(&self, earlier: &[(u8, String)]) -> Vec<(u8, String)> {
        let at_level = |(rank, name): &(Rank, String)| {
            let kept = (earlier.iter())
                .find(|(level, known)| known == name && Rank::of_level(*level) == *rank);
            kept.cloned().unwrap_or((rank.first_level(), name.clone()))
        };
        self.moves
            .iter()
            .map(at_level)
            .sorted_by_key(|(level, _)| *level)
            .collect()
    }
}

impl Rank {
    /// The level from which the video games would teach a move of this rank.
    fn first_level(self) -> u8 {
        [1, 5, 10, 40, 50, 60, 70][self as usize]
    }
}

impl Move {
    pub(crate) fn estimate(&self) -> MoveData {
        let mut data = MoveData {
            kind: self.kind,
            category: self.sort,
            accuracy: Some(percent_for(self.accuracy)),
            priority: self.priority,
            target: self.target,
            flags: self.flags,
            ..MoveData::blank(&self.name)
        };
        if self.sort != Category::Support {
            data.set_power(power_for(self.damage));
        }
        let scaled = |effect: &Effect| {
            let more = |points: u16| Amount::Hp(points.saturating_mul(POINTS_PER_HP));
            let effect = in_video_game_terms(*effect);
            let action = match effect.action {
                Action::FixedDamage(Amount::Hp(points)) => Action::FixedDamage(more(points)),
                Action::Heal(Amount::Hp(points)) => Action::Heal(more(points)),
                Action::Hurt(Amount::Hp(points)) => Action::Hurt(more(points)),
                other => other,
            };
            Effect { action, ..effect }
        };
        data.set_effects(self.effects.iter().map(scaled), self.ruling.clone());
        data
    }
}

pub(crate) fn power_for(damage: Pool) -> u16 {
    match damage.bonus {
        _ if damage == Pool::NONE => 0,
        ..=1 => 25,
        bonus @ 2..=6 => [50, 80, 100, 120, 150][bonus as usize - 2],
        bonus => 25 * u16::from(bonus.min(10).unsigned_abs()),
    }
}

pub(crate) fn percent_for(accuracy: i8) -> u8 {
    match accuracy {
        0.. => 100,
        -1 => 90,
        -2 => 80,
        -4..=-3 => 55,
        _ => 30,
    }
}

/// For those who write in this game's words. A number of HP stays as it is.
pub(crate) fn in_video_game_terms(effect: Effect) -> Effect {
    let action = match effect.action {
        Action::AddDice(..0) => Action::ScalePower(50),
        Action::AddDice(dice) => Action::ScalePower(100 + 50 * u16::from(dice.unsigned_abs())),
        Action::Shield(_) => Action::Start(Lingering::Protect),
        Action::Heal(HEAL) => Action::Heal(Amount::OfMaxHp(Fraction::HALF)),
        Action::Heal(FULL_HEAL) => Action::Heal(Amount::OfMaxHp(Fraction::ALL)),
        other => other,
    };
    let chance = match effect.chance {
        Chance::Dice(dice) => Chance::Percent(10 * dice.min(9)),
        other => other,
    };
    Effect {
        action,
        chance,
        ..effect
    }
}

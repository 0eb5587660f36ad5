//! A move's block on a sheet.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Pool;
use super::convert::{MAX_PRIORITY, damage_bonus, in_own_terms};
use super::wording::{self, Dialect, Remark};
use crate::effects::{
    Action, BattleState, Category, Effect, Extra, Fighter, Flags, Measure, Scene, Target, Units,
};
use crate::expeditions::battle::Expeditions;
use crate::stored::is_default;
use crate::types::Type;

pub(crate) const MAX_ACCURACY: i8 = 10;
const NO_AMOUNT: &str = "How much damage it deals.";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Type,
    pub sort: Category,
    pub to_hit: Pool,
    /// [`Pool::NONE`] for a Support move, and for one whose effects fix its damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Pool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub accuracy: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Target,
    /// Not printed: they are those of the dex's move of this name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flags: Flags,
    /// In this game's terms: chances are dice, power is [`Action::AddDice`] or [`extra_dice`],
    /// [`Amount::Level`](crate::effects::Amount::Level) is the rank's number, and ending
    /// [`Lingering::Protect`](crate::effects::Lingering::Protect) breaks a shield.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    /// The words under Special Effects that `effects` does not cover, to be shown for a ruling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ruling: Option<String>,
}

impl AsRef<[Move]> for super::Sheet {
    fn as_ref(&self) -> &[Move] {
        &self.moves
    }
}

impl Move {
    /// A block whose Damage is 0 does none, whatever its Sort, unless an effect fixes the amount.
    pub fn is_damaging(&self) -> bool {
        let fixes = |effect: &Effect| {
            effect.action.fixes_damage() || matches!(effect.action, Action::DicePer(_, 1..))
        };
        self.sort != Category::Support
            && (self.damage != Pool::NONE || self.effects.iter().any(fixes))
    }

    /// Whether it has this action, whatever its conditions.
    #[inline]
    pub fn has(&self, action: Action) -> bool {
        self.effects.iter().any(|effect| effect.action.is(action))
    }

    #[inline]
    pub(crate) fn is_caller(&self) -> bool {
        self.effects
            .iter()
            .any(|effect| effect.action.call().is_some())
    }

    /// Whether a battle can run all of it with no ruling.
    pub fn is_automated(&self) -> bool {
        self.ruling.is_none()
            && self.effects.iter().all(Expeditions::runs)
            && self.lacks().is_none()
    }

    /// Why it is not in this game.
    pub(crate) fn lacks(&self) -> Option<Extra> {
        Expeditions::facts(self).lacks(Expeditions::EXTRAS)
    }

    /// What it says under Special Effects.
    pub fn special_effects(&self) -> String {
        wording::write(&self.effects, self.ruling.as_deref())
    }

    /// The part of it that a battle cannot run, in words.
    pub(crate) fn for_ruling(&self) -> Option<String> {
        let passed_over = self
            .effects
            .iter()
            .copied()
            .filter(|effect| !Expeditions::runs(effect))
            .collect_vec();
        let lacking = (!passed_over.is_empty()).then(|| wording::write(&passed_over, None));
        lacking
            .into_iter()
            .chain(self.ruling.clone())
            .reduce(|first, second| format!("{first} {second}"))
    }

    /// Takes its effects from English. A figure among them counts where the block leaves its own at 0.
    pub(crate) fn read_effects(&mut self, text: &str, dialect: Dialect) -> Result<(), String> {
        let reading = wording::read(text, self.target, dialect)?;
        for remark in reading.remarks {
            match remark {
                Remark::Accuracy(by) if self.accuracy == 0 => {
                    self.accuracy = by.clamp(-MAX_ACCURACY, MAX_ACCURACY)
                }
                Remark::Priority(by) if self.priority == 0 => {
                    self.priority = by.clamp(-MAX_PRIORITY, MAX_PRIORITY)
                }
                Remark::Target(target) if self.target == Target::Foe => self.target = target,
                _ => {}
            }
        }
        self.effects = reading.effects.into_iter().map(in_own_terms).collect();
        let shapes_damage = |effect: &Effect| effect.action == Action::IgnoreDefense;
        let lacks_amount = self.sort != Category::Support
            && !self.is_damaging()
            && self.effects.iter().any(shapes_damage);
        self.ruling = (reading.unread).or_else(|| lacks_amount.then(|| NO_AMOUNT.to_owned()));
        Ok(())
    }
}

/// What [`Action::PowerFrom`] adds to the damage pool. The scene's speeds are Dexterities.
pub fn extra_dice(measure: Measure, scene: &Scene) -> i8 {
    let Scene { user, target, .. } = scene;
    let at_most = |most: i8, dice: u32| i8::try_from(dice).map_or(most, |dice| dice.min(most));
    let wounds = |fighter: &Fighter| at_most(5, fighter.max_hp.saturating_sub(fighter.hp));
    match measure {
        Measure::UserWounds => wounds(user),
        Measure::UserHealth => -wounds(user),
        Measure::TargetHealth => -wounds(target),
        Measure::SpeedLead => at_most(5, user.speed.saturating_sub(target.speed)),
        Measure::SpeedLag => at_most(5, target.speed.saturating_sub(user.speed)),
        Measure::TargetWeight | Measure::WeightLead => damage_bonus(measure.power(0, scene)) - 1,
        Measure::UserRaises => at_most(5, user.raises.into()),
        Measure::DoublingStreak(most) => at_most(5, scene.streak.min(most).into()),
        Measure::GrowingStreak => at_most(4, scene.streak.into()),
        Measure::Stockpile => 2 * at_most(3, scene.stockpile.into()),
        Measure::Of(_) => 0,
    }
}

//! Turns a move of the video games into a block of d6 pools.
//!
//! This game has no abilities, held items or PP. What a move does to those on the side is left out
//! here, once, and never reaches a sheet.

use enumset::enum_set;

use super::{Move, Own, Pool, Rating};
use crate::dex::{Dex, MoveData};
use crate::effects::{
    Action, Amount, Category, Chance, Condition, Effect, Extras, Flag, Fraction, Lingering, Stat,
    Target, Timing, Who,
};
use crate::status::{Status, Statuses};
use crate::types::Type;

pub(crate) const HEAL: Amount = Amount::Hp(3);
pub(crate) const FULL_HEAL: Amount = Amount::Hp(5);
pub(crate) const RECOIL: Action = Action::Recoil(Fraction(1, 3));
pub(super) const PROTECT: Action = Action::Shield(3);
/// The eight statuses of the rulebook.
#[rustfmt::skip]
pub(crate) const STATUSES: Statuses = enum_set!(
    Status::Burn | Status::DeadlyBurn | Status::Poison | Status::Paralysis
        | Status::Sleep | Status::Frozen | Status::Confusion | Status::Flinch
);

pub(crate) const MAX_PRIORITY: i8 = 6;
/// The video games' HP for one of this game's.
pub(super) const POINTS_PER_HP: u16 = 20;
const MAX_CHANCE_DICE: u8 = 5;
const MAX_STAT_CHANGE: i8 = 3;
const UNBUILT: &str = "It does more in the video games than is written here.";

impl Move {
    /// The block for a move of the dex: an import's or homebrew's own, or else the conversion.
    pub fn of(dex: &Dex, data: &MoveData) -> Self {
        Own::of_move(dex, data).map_or_else(|| Self::convert(data), |own| own.figures)
    }

    pub(crate) fn convert(data: &MoveData) -> Self {
        let sure =
            (data.is_damaging() && data.accuracy.is_none()).then_some(Action::NeverMiss.into());
        // A move that is nothing without them keeps its words, which say why it is not in this game.
        let is_absent = data.facts().lacks(Extras::empty()).is_some();
        let kept = data.effects.iter().filter_map(|&effect| {
            if is_absent {
                Some(effect)
            } else {
                without_extras(effect)
            }
        });
        let converted = kept.filter_map(convert_effect);
        let mut block = Self {
            name: data.name.clone(),
            kind: data.kind,
            sort: data.category,
            to_hit: to_hit(data),
            damage: damage(data),
            accuracy: data.accuracy.map_or(0, accuracy_for),
            priority: data.priority.clamp(-MAX_PRIORITY, MAX_PRIORITY),
            target: data.target,
            flags: data.flags,
            effects: sure
                .into_iter()
                .chain(converted)
                .map(|effect| effect.settled(data.target))
                .collect(),
            ruling: data
                .ruling
                .clone()
                .or_else(|| data.unbuilt.then(|| UNBUILT.to_owned())),
        };

        block.follow_rulebook();
        block
    }

    /// Today's block, if this is an earlier release's conversion and nobody has changed it.
    pub(super) fn successor(&self) -> Option<Self> {
        let is_ours = |ruling: &String| {
            [UNBUILT, "Not run: ", "It depends on weather"]
                .iter()
                .any(|start| ruling.starts_with(start))
        };
        let stored = Self {
            ruling: self.ruling.clone().filter(|ruling| !is_ours(ruling)),
            ..self.clone()
        };
        Dex::successor(&stored, &self.name).map(Self::convert)
    }

    /// Where the rulebook prints a move otherwise than the table would give it.
    fn follow_rulebook(&mut self) {
        match self.name.as_str() {
            "Growl" => {
                self.target = Target::Foe;
                self.to_hit = Pool::of(Rating::Tough | Rating::Cute, Rating::Perform);
            }
            "Facade" => {
                let ailing = Condition::HasStatus(Who::User, STATUSES);
                self.effects = vec![Effect::new(Action::AddDice(3)).when(ailing)];
            }
            "Struggle" => {
                self.kind = Type::Typeless;
                self.effects
                    .retain(|effect| effect.action.timing() == Timing::Outcome);
            }
            _ => {}
        }
    }
}

pub(crate) fn damage_bonus(power: u16) -> i8 {
    match power {
        ..=30 => 1,
        31..=65 => 2,
        66..=95 => 3,
        96..=105 => 4,
        106..=125 => 5,
        126..=150 => 6,
        151.. => (power / 25).min(30) as i8,
    }
}

pub(crate) fn accuracy_for(percent: u8) -> i8 {
    match percent {
        95.. => 0,
        90.. => -1,
        70.. => -2,
        50.. => -3,
        _ => -5,
    }
}

fn damage(data: &MoveData) -> Pool {
    let mut attribute = match data.category {
        Category::Physical => Rating::Strength,
        Category::Special => Rating::Special,
        Category::Support => return Pool::NONE,
    };
    for effect in &data.effects {
        match effect.action {
            action if action.fixes_damage() => {
                return Pool::NONE;
            }
            Action::AttackWith(Stat::Defense) => attribute = Rating::Vitality,
            _ => {}
        }
    }
    Pool::plus(attribute, damage_bonus(data.power))
}

/// A Support move's pool is chosen by what kind of act it is.
fn to_hit(data: &MoveData) -> Pool {
    use Rating::*;
    let does = |wanted: fn(Action) -> bool| data.effects.iter().any(|effect| wanted(effect.action));
    let at_foe = data.target.aims_at_foes();
    let social = at_foe && matches!(data.kind, Type::Normal | Type::Dark | Type::Fairy);
    let (attribute, skill) = match data.category {
        Category::Physical => (Dexterity, Brawl),
        Category::Special => (Dexterity, Channel),
        _ if does(|a| matches!(a, Action::Start(kind) if Lingering::PROTECTIVE.contains(kind))) => {
            (Will, Channel)
        }
        _ if data.flags.contains(Flag::Sound) => (Cute, Perform),
        _ if social && data.kind == Type::Fairy => (Cute, Allure),
        _ if social => (Tough, Intimidate),
        _ if does(|action| matches!(action, Action::Heal(_))) => (Insight, Nature),
        _ => match data.kind {
            Type::Electric | Type::Grass | Type::Bug | Type::Flying | Type::Water => {
                (Insight, Nature)
            }
            Type::Normal | Type::Fighting if data.target == Target::User => (Dexterity, Athletic),
            Type::Ground | Type::Rock | Type::Steel => (Dexterity, Channel),
            _ => (Special, Channel),
        },
    };
    Pool::of(attribute, skill)
}

fn without_extras(effect: Effect) -> Option<Effect> {
    let unless = effect.unless.filter(|unless| unless.extra().is_none());
    effect
        .extra()
        .is_none()
        .then_some(Effect { unless, ..effect })
}

fn convert_effect(effect: Effect) -> Option<Effect> {
    // Drops do not cancel raises here but stay beside them, so a spent stockpile takes none back.
    let takes_back = matches!(
        (effect.action, effect.when),
        (Action::ChangeStats(..), Some(Condition::Stockpiled(_)))
    );
    (!takes_back).then(|| {
        in_own_terms(Effect {
            action: convert_action(effect.action),
            ..effect
        })
    })
}

/// The same effect with this game's chance dice, statuses, recoil and shields.
pub(super) fn in_own_terms(effect: Effect) -> Effect {
    use Action::*;
    let condition = |condition| match condition {
        Condition::HasStatus(who, any) => Condition::HasStatus(who, statuses(any)),
        other => other,
    };
    Effect {
        action: match effect.action {
            Inflict(inflicted) => Inflict(inflicted.nearest(STATUSES)),
            InflictOneOf(any) => InflictOneOf(statuses(any)),
            Cure(any) => Cure(statuses(any)),
            ScalePower(percent) => AddDice(scaled_dice(percent)),
            Recoil(_) => RECOIL,
            Start(Lingering::Protect | Lingering::Barricade) => PROTECT,
            other => other,
        },
        who: effect.who,
        chance: match effect.chance {
            Chance::Percent(percent) => chance_dice(percent),
            other => other,
        },
        when: effect.when.map(condition),
        unless: effect.unless.map(condition),
    }
}

/// The dice that stand for a change of power to this percentage.
pub(crate) fn scaled_dice(percent: u16) -> i8 {
    match percent {
        ..100 => -2,
        100..200 => 1,
        200.. => 2,
    }
}

pub(crate) fn chance_dice(percent: u8) -> Chance {
    match percent {
        100.. => Chance::Certain,
        _ => Chance::Dice((percent / 10).clamp(1, MAX_CHANCE_DICE)),
    }
}

fn convert_action(action: Action) -> Action {
    use Action::*;
    let scaled = |points: u16| Amount::Hp((points / POINTS_PER_HP).max(1));
    match action {
        // Each use here does at least 1, and ten would fell anyone.
        Hits { min: 6.., .. } => Hits { min: 2, max: 5 },
        FixedDamage(Amount::Hp(points)) => FixedDamage(scaled(points)),
        Heal(Amount::Hp(points)) => Heal(scaled(points)),
        Hurt(Amount::Hp(points)) => Hurt(scaled(points)),
        ChangeStats(stats, by) => ChangeStats(stats, by.clamp(-MAX_STAT_CHANGE, MAX_STAT_CHANGE)),
        Heal(Amount::OfMaxHp(share)) => Heal(match share.of(100) {
            ..50 => Amount::Hp(2),
            50 => HEAL,
            51.. => FULL_HEAL,
        }),
        other => other,
    }
}

fn statuses(any: Statuses) -> Statuses {
    any.iter().map(|status| status.nearest(STATUSES)).collect()
}

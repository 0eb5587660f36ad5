//! What a move's file says in its structured fields, beside its text.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::effects::{Action, Chance, Effect, Flag, Flags, Stat, Stats, Target, Who};
use crate::expeditions::sheet::{MAX_ACCURACY, MAX_PRIORITY, RECOIL};
use crate::status::Status;

/// The marks that stand for an effect.
const ACTIONS: [(&str, Action); 13] = [
    ("HighCritical", Action::HighCritical),
    ("AlwaysCrit", Action::AlwaysCritical),
    ("NeverFail", Action::NeverMiss),
    ("NeverMiss", Action::NeverMiss),
    ("MustRecharge", Action::Recharge),
    ("Charge", Action::Charge(None)),
    ("Rampage", Action::Rampage),
    ("Recoil", RECOIL),
    ("DoubleAction", Action::Hits { min: 2, max: 2 }),
    ("TripleAction", Action::Hits { min: 3, max: 3 }),
    ("SuccessiveActions", Action::Hits { min: 2, max: 5 }),
    ("IgnoreDefenses", Action::IgnoreDefense),
    ("ResistedWithDefense", Action::DefendWith(Stat::Defense)),
];
const FLAGS: [(&str, Flag); 3] = [
    ("SoundBased", Flag::Sound),
    ("SoundMove", Flag::Sound),
    ("PowderMove", Flag::Powder),
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct Fields {
    attributes: Map<String, Value>,
    added_effects: AddedEffects,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct AddedEffects {
    ailments: Vec<Outcome>,
    stat_changes: Vec<Outcome>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Outcome {
    r#type: String,
    stats: Vec<String>,
    stages: Value,
    affects: String,
    chance_dice: Value,
}

/// The data has figures both as numbers and as text.
pub fn figure(value: &Value) -> Option<i64> {
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0).then_some(number as i64)
}

/// A [`figure`] that a file cannot do without.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Score(pub u8);

impl TryFrom<Value> for Score {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let score = figure(&value).and_then(|figure| figure.try_into().ok());
        score
            .map(Self)
            .ok_or("expected a whole number from 0 to 255")
    }
}

/// Its size, whichever sign the data gave it.
fn size(value: Option<&Value>, most: i8) -> i8 {
    let size = value.and_then(figure).unwrap_or(0).unsigned_abs();
    size.try_into().map_or(most, |size: i8| size.min(most))
}

impl Fields {
    pub fn accuracy(&self) -> i8 {
        -size(self.attributes.get("AccuracyReduction"), MAX_ACCURACY)
    }

    /// Version 2.0 has one field with a sign, and 3.0 one for early and one for late.
    pub fn priority(&self) -> i8 {
        let of = |name| size(self.attributes.get(name), MAX_PRIORITY);
        match self.attributes.get("Priority").and_then(figure) {
            Some(..=-1) => -of("Priority"),
            Some(1..) => of("Priority"),
            _ if of("Reaction") > 0 => of("Reaction"),
            _ => -of("LateReaction"),
        }
    }

    pub fn flags(&self) -> Flags {
        self.marked(FLAGS).collect()
    }

    /// Those of its effects that this game has a word for.
    pub fn effects(&self, target: Target) -> impl Iterator<Item = Effect> {
        let AddedEffects {
            ailments,
            stat_changes,
        } = &self.added_effects;
        let outcomes = ailments
            .iter()
            .chain(stat_changes)
            .filter_map(Outcome::effect);
        (self.marked(ACTIONS).map(Effect::new).chain(outcomes)).map(move |it| it.settled(target))
    }

    fn marked<T, const N: usize>(&self, marks: [(&str, T); N]) -> impl Iterator<Item = T> {
        let is_set = |name| self.attributes.get(name) == Some(&Value::Bool(true));
        (marks.into_iter()).filter_map(move |(name, meaning)| is_set(name).then_some(meaning))
    }
}

impl Outcome {
    fn effect(&self) -> Option<Effect> {
        let action = match self.r#type.as_str() {
            "" => {
                let stats = self.stats.iter().map(|name| stat(name));
                let by = figure(&self.stages).filter(|by| (1..=10).contains(&by.unsigned_abs()))?;
                let stats = stats
                    .collect::<Option<Stats>>()
                    .filter(|it| !it.is_empty())?;
                Action::ChangeStats(stats, by.try_into().ok()?)
            }
            ailment => Action::Inflict(status(ailment)?),
        };
        let who = if self.affects == "User" {
            Who::User
        } else {
            Who::Target
        };
        let chance = match size(Some(&self.chance_dice), 10) {
            0 => Chance::Certain,
            dice => Chance::Dice(dice.unsigned_abs()),
        };
        Some(Effect::new(action).on(who).with_chance(chance))
    }
}

fn stat(name: &str) -> Option<Stat> {
    Some(match name {
        "Strength" => Stat::Attack,
        "Dexterity" | "Dex" => Stat::Speed,
        "Special" | "Spec" => Stat::SpecialAttack,
        "Def" | "Defense" => Stat::Defense,
        "SpDef" | "SpDefense" => Stat::SpecialDefense,
        "Accuracy" => Stat::Accuracy,
        _ => return None,
    })
}

fn status(ailment: &str) -> Option<Status> {
    Some(match ailment {
        "Burn" | "Burn1" => Status::Burn,
        "Burn2" | "Burn3" => Status::DeadlyBurn,
        "Poison" | "BadlyPoison" => Status::Poison,
        "Paralyze" => Status::Paralysis,
        "Sleep" => Status::Sleep,
        "Freeze" => Status::Frozen,
        "Confuse" => Status::Confusion,
        "Flinch" => Status::Flinch,
        _ => return None,
    })
}

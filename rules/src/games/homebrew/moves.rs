//! A `Move:` entry.

use super::{BASED_ON, Entry};
use crate::dex::{Dex, MoveData};
use crate::effects::{
    Action, Amount, Category, Chance, Effect, Flag, Flags, Fraction, Lingering, Target,
};
use crate::expeditions::sheet::text::{one_of, target, whole_number};
use crate::expeditions::sheet::wording::{self, Remark};
use crate::expeditions::sheet::{FULL_HEAL, HEAL, MAX_PRIORITY};
use crate::names;
use crate::ruleset::SheetError;
use crate::types::Type;

const CATEGORY: &[&str] = &["category", "sort"];
const EFFECTS: &[&str] = &["effects", "effect", "specialeffects"];

pub(super) fn read(entry: &Entry, dex: &Dex) -> Result<MoveData, SheetError> {
    let known = dex.move_entry(entry.head.value);
    let base = match entry.field(&[BASED_ON]) {
        Some(field) => Some(
            dex.find_move(field.value)
                .map_err(|missing| field.error(missing))?,
        ),
        None => known,
    };
    if base.is_none() {
        entry.require("Type", &["type"], "Grass")?;
        entry.require("Category", CATEGORY, "Physical")?;
    }
    let mut data = base.cloned().unwrap_or_else(blank);
    data.name = known
        .map_or(entry.head.value, |known| &known.name)
        .to_owned();
    for field in entry.fields {
        assign(&mut data, &field.key, field.value).map_err(|problem| field.error(problem))?;
    }
    if base.is_none() {
        data.flags = Flag::usual(data.category, data.target);
    }
    if let Some(field) = entry.field(&["contact"]) {
        data.flags -= Flag::Contact;
        if super::yes_or_no(field.value).map_err(|problem| field.error(problem))? {
            data.flags |= Flag::Contact;
        }
    }
    if let Some(field) = entry.field(EFFECTS) {
        read_effects(&mut data, field.value).map_err(|problem| field.error(problem))?;
    }

    let finds_its_own_power = data.effects.iter().any(|effect| {
        effect.action.fixes_damage()
            || matches!(effect.action, Action::PowerFrom(_) | Action::RandomPower)
    });
    match (data.is_damaging(), data.power) {
        (true, 0) if !finds_its_own_power => Err(entry
            .head
            .error("a damaging move needs a line such as \"Power: 50\".")),
        (false, 1..) => Err(entry
            .head
            .error("a Support move has no power. Write \"Power: 0\", or change its Category.")),
        _ => Ok(data),
    }
}

fn blank() -> MoveData {
    MoveData {
        name: String::new(),
        kind: Type::Normal,
        category: Category::Support,
        power: 0,
        accuracy: Some(100),
        priority: 0,
        target: Target::Foe,
        flags: Flags::empty(),
        effects: Vec::new(),
        z_power: 0,
        z_effects: Vec::new(),
        unbuilt: false,
        ruling: None,
    }
}

fn assign(data: &mut MoveData, key: &str, value: &str) -> Result<(), String> {
    let most = i32::from(MAX_PRIORITY);
    match key {
        "type" => data.kind = one_of(value)?,
        "power" => {
            data.power = whole_number(value, 0..=250)?;
            data.z_power = z_power(data.power);
        }
        "accuracy"
            if ["", "sure", "always", "nevermisses"].contains(&names::key(value).as_str()) =>
        {
            data.accuracy = None
        }
        "accuracy" => data.accuracy = Some(whole_number(value.trim_end_matches('%'), 1..=100)?),
        "priority" => data.priority = whole_number(value, -most..=most)?,
        "target" => data.target = target(value)?,
        _ if CATEGORY.contains(&key) => data.category = one_of(value)?,
        _ if EFFECTS.contains(&key) || [BASED_ON, "contact"].contains(&key) => {}
        _ => {
            return Err("a move's fields are Based on, Type, Category, Power, Accuracy, Priority, Target, Contact and Effects.".to_owned());
        }
    }
    Ok(())
}

/// The video games' table.
fn z_power(power: u16) -> u16 {
    let steps = [
        (140, 200),
        (130, 195),
        (120, 190),
        (110, 185),
        (100, 180),
        (90, 175),
        (80, 160),
        (70, 140),
        (60, 120),
        (1, 100),
    ];
    steps
        .iter()
        .find(|(from, _)| power >= *from)
        .map_or(0, |(_, z_power)| *z_power)
}

fn read_effects(data: &mut MoveData, text: &str) -> Result<(), String> {
    let reading = wording::read(text, data.target)?;
    for remark in reading.remarks {
        match remark {
            Remark::Priority(by) => data.priority = by.clamp(-MAX_PRIORITY, MAX_PRIORITY),
            Remark::Target(target) => data.target = target,
            Remark::Accuracy(_) => {
                return Err(
                    "give accuracy as a line of its own, such as \"Accuracy: 90\".".to_owned(),
                );
            }
        }
    }
    let (sure, effects): (Vec<_>, Vec<_>) = reading
        .effects
        .into_iter()
        .partition(|&effect| effect == Action::NeverMiss.into());
    data.accuracy = data.accuracy.filter(|_| sure.is_empty());
    data.effects = effects.into_iter().map(in_video_game_terms).collect();
    data.unbuilt = reading.unread.is_some();
    data.ruling = reading.unread;
    Ok(())
}

/// Undoes Expeditions' conversion, for those who write in that game's words.
fn in_video_game_terms(effect: Effect) -> Effect {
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

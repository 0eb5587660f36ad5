//! A `Move:` entry.

use super::{BASED_ON, Entry};
use crate::dex::{Dex, Layer, MoveData};
use crate::effects::{Action, Flag};
use crate::expeditions::sheet::text::{one_of, target, whole_number};
use crate::expeditions::sheet::wording::{self, Dialect, Remark};
use crate::expeditions::sheet::{
    BadPool, MAX_ACCURACY, MAX_PRIORITY, Move, Own, Pool, in_video_game_terms, percent_for,
    power_for,
};
use crate::names;
use crate::ruleset::SheetError;

const CATEGORY: &[&str] = &["category", "sort"];
const EFFECTS: &[&str] = &["effects", "effect", "specialeffects"];
const TO_HIT: &str = "tohit";
const DAMAGE: &str = "damage";

pub(super) fn read(entry: &Entry, dex: &Dex, layer: &mut Layer) -> Result<(), SheetError> {
    let known = dex.move_entry(entry.head.value);
    let base = entry.base(known, |name| dex.find_move(name))?;
    if base.is_none() {
        entry.require("Type", &["type"], "Grass")?;
        entry.require("Category", CATEGORY, "Physical")?;
    }
    let mut data = base.cloned().unwrap_or_else(|| MoveData::blank(""));
    data.name = known
        .map_or(entry.head.value, |known| &known.name)
        .to_owned();
    let is_signed =
        |value: &str| value.starts_with(['-', '−', '+', '0']) && accuracy_in_dice(value).is_some();
    let is_in_dice = entry.field(&[TO_HIT, DAMAGE]).is_some()
        || (entry.field(&["accuracy"])).is_some_and(|field| is_signed(field.value))
        || (base.and_then(|base| Own::of_move(dex, base))).is_some_and(|own| own.basis.is_some());
    for field in entry.fields {
        match (
            field.key.as_str(),
            accuracy_in_dice(field.value).filter(|_| is_in_dice),
        ) {
            ("accuracy", Some(by)) => data.accuracy = Some(percent_for(by)),
            (DAMAGE, _) if entry.field(&["power"]).is_some() => {}
            (key, _) => {
                assign(&mut data, key, field.value).map_err(|problem| field.error(problem))?
            }
        }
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
    if is_in_dice {
        let block = block(entry, &data, base.map(|base| Move::of(dex, base)))?;
        if entry.field(EFFECTS).is_some() {
            let estimate = block.estimate();
            (data.priority, data.target) = (estimate.priority, estimate.target);
            data.accuracy = data.accuracy.filter(|_| estimate.accuracy.is_some());
            data.set_effects(estimate.effects.into_iter(), estimate.ruling);
        }
        Own::new(block, Some(data.clone())).put_in(layer);
    } else if let Some(field) = entry.field(EFFECTS) {
        read_effects(&mut data, field.value).map_err(|problem| field.error(problem))?;
    }
    check_power(entry, &data)?;
    layer.moves.insert(data);
    Ok(())
}

/// Expeditions' block for an entry in its terms. `data` has the fields that all games share.
fn block(entry: &Entry, data: &MoveData, base: Option<Move>) -> Result<Move, SheetError> {
    let converted = Move::convert(data);
    let mut block = Move {
        name: data.name.clone(),
        flags: data.flags,
        ..base.unwrap_or_else(|| converted.clone())
    };
    let damage = entry.field(&[DAMAGE]);
    for field in entry.fields {
        match field.key.as_str() {
            "type" => block.kind = converted.kind,
            "priority" => block.priority = converted.priority,
            "target" => block.target = converted.target,
            "accuracy" => {
                block.accuracy = accuracy_in_dice(field.value).unwrap_or(converted.accuracy)
            }
            TO_HIT => block.to_hit = pool(field.value).map_err(|problem| field.error(problem))?,
            key if key == "power" || CATEGORY.contains(&key) => {
                (block.sort, block.damage) = (converted.sort, converted.damage);
            }
            _ => {}
        }
    }
    if let Some(field) = damage {
        block.damage = pool(field.value).map_err(|problem| field.error(problem))?;
    }
    if let Some(field) = entry.field(EFFECTS) {
        (block.read_effects(field.value, Dialect::Anyones))
            .map_err(|problem| field.error(problem))?;
    }
    if data.accuracy.is_none() && data.is_damaging() && !block.has(Action::NeverMiss) {
        block.effects.insert(0, Action::NeverMiss.into());
    }
    Ok(block)
}

fn pool(value: &str) -> Result<Pool, String> {
    value.parse().map_err(|bad: BadPool| format!("{bad}."))
}

/// Successes that are added or taken away. A larger number is a percentage.
fn accuracy_in_dice(value: &str) -> Option<i8> {
    let most = i32::from(MAX_ACCURACY);
    whole_number(value, -most..=most).ok()
}

fn check_power(entry: &Entry, data: &MoveData) -> Result<(), SheetError> {
    let finds_its_own_power = data.effects.iter().any(|effect| {
        effect.action.fixes_damage()
            || matches!(
                effect.action,
                Action::PowerFrom(_) | Action::RandomPower | Action::DicePer(..)
            )
    });
    match (data.is_damaging(), data.power) {
        (true, 0) if !finds_its_own_power => Err(entry
            .head
            .error("a damaging move needs a line such as \"Power: 50\" or \"Damage: Str+2\".")),
        (false, 1..) => Err(entry
            .head
            .error("a Support move has no power. Write \"Power: 0\", or change its Category.")),
        _ => Ok(()),
    }
}

fn assign(data: &mut MoveData, key: &str, value: &str) -> Result<(), String> {
    let most = i32::from(MAX_PRIORITY);
    match key {
        "type" => data.kind = one_of(value)?,
        "power" => data.set_power(whole_number(value, 0..=250)?),
        DAMAGE => data.set_power(power_for(pool(value)?)),
        "accuracy"
            if ["", "sure", "always", "nevermisses"].contains(&names::key(value).as_str()) =>
        {
            data.accuracy = None
        }
        "accuracy" => data.accuracy = Some(whole_number(value.trim_end_matches('%'), 1..=100)?),
        "priority" => data.priority = whole_number(value, -most..=most)?,
        "target" => data.target = target(value)?,
        _ if CATEGORY.contains(&key) => data.category = one_of(value)?,
        _ if EFFECTS.contains(&key) || [BASED_ON, TO_HIT, "contact"].contains(&key) => {}
        _ => {
            return Err("a move's fields are Based on, Type, Category, Power, Accuracy, Priority, Target, Contact and Effects, and Expeditions' To-Hit and Damage.".to_owned());
        }
    }
    Ok(())
}

fn read_effects(data: &mut MoveData, text: &str) -> Result<(), String> {
    let reading = wording::read(text, data.target, Dialect::Anyones)?;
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
    data.set_effects(
        reading.effects.into_iter().map(in_video_game_terms),
        reading.unread,
    );
    Ok(())
}

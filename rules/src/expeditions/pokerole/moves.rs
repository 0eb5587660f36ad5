//! A file of the `Moves` folder.
//!
//! Pokérole's own effects are used when all of their English is understood. Otherwise a move that the
//! dex can run keeps the dex's effects, with the damage and target that go with them, and takes only
//! its other figures from the file. So an import never turns an automated move into one that waits.

use serde::Deserialize;

use super::Entry;
use crate::dex::{Dex, MoveData};
use crate::effects::{Action, Category, Lingering, Target};
use crate::expeditions::sheet::text::{one_of, target};
use crate::expeditions::sheet::{MAX_ACCURACY, MAX_PRIORITY, Move, Pool};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Record {
    name: String,
    r#type: String,
    /// Older versions of the data call it `DmgType`.
    #[serde(alias = "DmgType")]
    category: String,
    power: u8,
    damage1: String,
    #[serde(default)]
    damage2: String,
    accuracy1: String,
    accuracy2: String,
    target: String,
    #[serde(default)]
    effect: String,
    #[serde(default)]
    attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Attributes {
    accuracy_reduction: i8,
    priority: i8,
}

/// The dex's move of that name, or of that name before the games changed its spelling.
pub fn original<'a>(name: &str, dex: &'a Dex) -> Option<&'a MoveData> {
    dex.move_named(&name.replace("Vice Grip", "Vise Grip"))
}

pub fn block(record: &Record, dex: &Dex) -> Entry<Move> {
    let data = original(&record.name, dex)
        .ok_or("the video games have no such move, so add it as homebrew if you want it")?;
    let converted = Move::convert(data);
    let mut left_out = Vec::new();
    let mut fall_back = |field: &str| {
        left_out.push(format!(
            "its {field} does not fit this game, so the dex's is kept"
        ))
    };

    let sort = one_of(&record.category)
        .inspect_err(|_| fall_back("category"))
        .unwrap_or(converted.sort);
    let damage = match sort {
        Category::Support => Some(Pool::NONE),
        _ if record.damage1.is_empty() => Some(Pool::NONE).filter(|_| record.power == 0),
        _ => pool(&[&record.damage1, &record.damage2, &record.power.to_string()]),
    };
    let mut usable = |pool: Option<Pool>, field, otherwise| {
        pool.unwrap_or_else(|| {
            fall_back(field);
            otherwise
        })
    };
    let Attributes {
        accuracy_reduction,
        priority,
    } = record.attributes;
    let mut imported = Move {
        sort,
        to_hit: usable(
            pool(&[&record.accuracy1, &record.accuracy2]),
            "To-Hit pool",
            converted.to_hit,
        ),
        damage: usable(damage, "damage pool", converted.damage),
        kind: one_of(&record.r#type)
            .inspect_err(|_| fall_back("type"))
            .unwrap_or(converted.kind),
        target: target(&record.target)
            .ok()
            .filter(|&target| is_plausible(target, converted.target))
            .unwrap_or_else(|| {
                fall_back("target");
                converted.target
            }),
        accuracy: -accuracy_reduction.saturating_abs().min(MAX_ACCURACY),
        priority: priority.clamp(-MAX_PRIORITY, MAX_PRIORITY),
        ..converted.clone()
    };

    let is_read = imported.read_effects(&record.effect).is_ok();
    if !is_read
        || (!imported.is_automated() && converted.is_automated())
        || loses_something(&imported, &converted)
    {
        left_out.push("its effect text does not give all that a battle needs, so the dex's effects, damage and target are kept".to_owned());
        let Move {
            kind,
            to_hit,
            accuracy,
            priority,
            ..
        } = imported;
        imported = Move {
            kind,
            to_hit,
            accuracy,
            priority,
            ..converted
        };
    } else if !imported.is_automated() {
        left_out.push("not all of its effect text is understood, so it needs a ruling".to_owned());
    }
    Ok((imported, left_out))
}

fn pool(terms: &[&str]) -> Option<Pool> {
    itertools::join(terms.iter().filter(|term| !term.is_empty()), "+")
        .parse()
        .ok()
}

/// The data has a few attacks aimed at their user, and boosts aimed at a foe.
fn is_plausible(given: Target, own: Target) -> bool {
    given == Target::Ally || given.aims_at_foes() == own.aims_at_foes()
}

/// Whether the text, though understood, leaves an attack with no damage or drops a mark that other
/// moves ask for, as Swallow asks for Stockpile.
fn loses_something(imported: &Move, converted: &Move) -> bool {
    let marks = [
        Action::Start(Lingering::Stockpile),
        Action::Start(Lingering::Curled),
        Action::Withhold,
    ];
    let sets_damage = imported.damage != Pool::NONE
        || imported
            .effects
            .iter()
            .any(|effect| effect.action.fixes_damage());
    let is_harmless = imported.sort != Category::Support && !sets_damage && imported.is_automated();
    is_harmless
        || marks
            .into_iter()
            .any(|mark| converted.has(mark) && !imported.has(mark))
}

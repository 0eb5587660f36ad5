//! The English under Special Effects, to typed effects and back.
//!
//! `phrases` has our own words for each action and condition. Reading boils a sentence down to
//! `tokens` and looks them up in a `phrasebook` made from those same words and from other people's,
//! so whatever is written can be read. An import also knows Pokérole's `idioms`. A sentence
//! that is not understood in full is kept whole, for a ruling: a guess would be worse.

mod idioms;
mod phrasebook;
mod phrases;
mod reading;
mod sentence;
mod tokens;

use itertools::Itertools;

pub(crate) use phrases::stat as stat_name;
pub(crate) use reading::{Dialect, read};
pub(crate) use sentence::Remark;

use crate::effects::{Chance, Effect};

const NOTHING: &str = "None";
const RULING: &str = "Needs a ruling:";

pub(crate) fn write(effects: &[Effect], ruling: Option<&str>) -> String {
    let ruling = ruling.map(|text| format!("{RULING} {text}"));
    match effects.iter().map(write_effect).chain(ruling).join(" ") {
        text if text.is_empty() => NOTHING.to_owned(),
        text => text,
    }
}

fn write_effect(effect: &Effect) -> String {
    let mut text = match effect.chance {
        Chance::Certain => String::new(),
        Chance::Dice(dice) => format!("roll {dice} chance dice to "),
        Chance::Percent(percent) => format!("{percent}% chance to "),
    };
    text += &phrases::action(effect.action, effect.who, effect.chance != Chance::Certain);
    for (word, condition) in [(" if ", effect.when), (" unless ", effect.unless)] {
        if let Some(condition) = condition {
            text += word;
            text += &phrases::condition(condition);
        }
    }
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}

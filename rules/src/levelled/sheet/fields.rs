//! Setting one field of a sheet, whether from its text or by an edit.

use super::lines::read_gender;
use super::{Sheet, Variant, read_number};
use crate::dex::Dex;
use crate::names;
use crate::ruleset::Scale;

pub(super) const SHARED: [&str; 7] = [
    "Nickname", "Level", "Ability", "Item", "Gender", "Image", "Moves",
];
/// Showdown's own lines, which are kept without remark.
const SHOWDOWN: [&str; 10] = [
    "EVs",
    "IVs",
    "Nature",
    "Shiny",
    "Tera Type",
    "Happiness",
    "Pokeball",
    "Hidden Power",
    "Dynamax Level",
    "Gigantamax",
];
const MAX_IGNORED: usize = 30;
const MAX_VALUE_CHARS: usize = 500;

pub(super) fn known_fields<V: Variant>() -> impl Iterator<Item = &'static str> {
    V::FIELDS.iter().copied().chain(SHARED).chain(SHOWDOWN)
}

/// A field's own name, from any that people type for it.
pub(super) fn known_field<V: Variant>(typed: &str) -> Option<&'static str> {
    match names::key(typed).as_str() {
        "trait" => Some("Ability"),
        "helditem" => Some("Item"),
        "lv" | "lvl" => Some("Level"),
        key => known_fields::<V>().find(|field| names::key(field) == key),
    }
}

/// The dex's spelling of an ability or item, or else the name as it was typed.
fn spelled<'a>(typed: &'a str, mut known: impl Iterator<Item = &'a str>) -> Result<String, String> {
    let typed = names::check(typed).map_err(|bad| bad.to_string())?;
    let key = names::key(typed);
    Ok(known
        .find(|name| names::key(name) == key)
        .unwrap_or(typed)
        .to_owned())
}

impl<V: Variant> Sheet<V> {
    /// `field` is a [`known_field`], or any other name for a line to keep. An empty value, or
    /// "none", takes the line away.
    pub(super) fn set(&mut self, field: &str, value: &str, dex: &Dex) -> Result<(), String> {
        if value.chars().count() > MAX_VALUE_CHARS {
            return Err(format!(
                "a value can have at most {MAX_VALUE_CHARS} characters."
            ));
        }
        let is_blank =
            ["", "none", "(none)", "no ability", "no item"].contains(&&*value.to_lowercase());
        let given = Some(value).filter(|_| !is_blank);
        if let Some(own) = V::FIELDS.iter().find(|own| **own == field) {
            return self.own.set(own, given);
        }
        match field {
            "Nickname" => return self.rename(value),
            "Level" => self.level = read_number(value, 1..=Scale::MAX_LEVEL)?,
            "Ability" => {
                self.ability = given
                    .map(|name| spelled(name, dex.ability_names().map(|n| n as &str)))
                    .transpose()?
            }
            "Item" => {
                self.item = given
                    .map(|name| spelled(name, dex.item_names().map(|n| n as &str)))
                    .transpose()?
            }
            "Gender" => {
                let read =
                    |text| read_gender(text).ok_or(format!("expected M or F, not \"{text}\"."));
                self.gender = given
                    .map(read)
                    .transpose()?
                    .filter(|&gender| gender != super::Gender::Genderless);
            }
            "Image" => self.image = given.map(read_image).transpose()?,
            "Moves" => {
                let mut listed = value
                    .split(['/', ','])
                    .map(str::trim)
                    .filter(|name| !name.is_empty());
                listed.try_for_each(|name| self.learn(name, dex))?;
            }
            _ => {
                self.ignored.retain(|(name, _)| name != field);
                if self.ignored.len() >= MAX_IGNORED {
                    return Err(format!(
                        "a sheet keeps at most {MAX_IGNORED} lines that the game ignores."
                    ));
                }
                self.ignored
                    .extend(given.map(|value| (field.to_owned(), value.to_owned())));
            }
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, name: &str) -> Result<(), String> {
        let name = Some(name).filter(|&name| !name.is_empty() && name != self.species.name);
        self.nickname = name
            .map(names::check)
            .transpose()
            .map_err(|bad| bad.to_string())?
            .map(str::to_owned);
        Ok(())
    }

    pub(super) fn learn(&mut self, name: &str, dex: &Dex) -> Result<(), String> {
        let data = dex.find_move(name).map_err(|missing| missing.to_string())?;
        if self.moves.iter().any(|known| known.name == data.name) {
            return Err(format!("{} already knows {}.", self.name(), data.name));
        }
        if self.moves.len() >= V::MAX_MOVES {
            let (game, most) = (V::INFO.name, V::MAX_MOVES);
            return Err(format!(
                "A Pokémon in {game} knows at most {most} moves. Drop one to make room for {}.",
                data.name
            ));
        }
        self.moves.push(data.clone());
        Ok(())
    }
}

fn read_image(address: &str) -> Result<String, String> {
    let is_web = ["https://", "http://"]
        .iter()
        .any(|scheme| address.starts_with(scheme));
    if is_web && !address.contains(char::is_whitespace) {
        Ok(address.to_owned())
    } else {
        Err("expected a web address that starts with https://.".to_owned())
    }
}

//! Setting one field of a sheet, whether from its text or by an edit.

use itertools::Itertools;

use super::lines::{bracketed, read_gender};
use super::{Sheet, Variant, read_number};
use crate::dex::Dex;
use crate::names;
use crate::ruleset::{Scale, pasted};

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
    HIDDEN_POWER,
    "Dynamax Level",
    "Gigantamax",
];
pub(super) const HIDDEN_POWER: &str = "Hidden Power";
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

pub(super) fn is_blank(value: &str) -> bool {
    let bare = value.trim_matches(['(', ')']).to_lowercase();
    ["", "none", "n/a", "no ability", "select ability", "no item"].contains(&&*bare)
}

/// The dex's spelling of an ability or item, or else the name as it was typed.
fn spelled(typed: &str, known: &[&str]) -> Result<String, String> {
    let typed = names::check(typed).map_err(|bad| bad.to_string())?;
    let mut known = known.iter().copied();
    let mistyped = known.clone();
    let name =
        (known.find(|name| names::same(name, typed))).or_else(|| names::misspelt(typed, mistyped));
    Ok(name.unwrap_or(typed).to_owned())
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
        let value = match bracketed(value) {
            Some(("", nature) | (nature, _)) if field == "Nature" => nature,
            _ => value,
        };
        let given = Some(value).filter(|value| !is_blank(value));
        if let Some(own) = V::FIELDS.iter().find(|own| **own == field) {
            return self.own.set(own, given);
        }
        match field {
            "Nickname" => return self.rename(value),
            "Level" => self.level = read_number(value, 1..=Scale::MAX_LEVEL)?,
            "Ability" => {
                let known = dex.ability_names().collect_vec();
                self.ability = given.map(|name| spelled(name, &known)).transpose()?;
            }
            "Item" if value.contains('@') => return Err("an item's name has no @.".to_owned()),
            "Item" => {
                let known = dex.item_names().collect_vec();
                self.item = given.map(|name| spelled(name, &known)).transpose()?;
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
            "Moves" => listed(value).try_for_each(|name| self.learn(name, dex))?,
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
        let name = pasted::tidy(name);
        let name = Some(&*name).filter(|&name| !name.is_empty() && name != self.species.name);
        self.nickname = name
            .map(names::check)
            .transpose()
            .map_err(|bad| bad.to_string())?
            .map(str::to_owned);
        Ok(())
    }

    /// Gives Hidden Power the type of the sheet's `Hidden Power:` line.
    pub(super) fn type_hidden_power(&mut self, dex: &Dex) {
        let typed = (self.kept(HIDDEN_POWER))
            .and_then(|kind| dex.move_named(&format!("{HIDDEN_POWER} {kind}")))
            .filter(|typed| self.moves.iter().all(|known| known.name != typed.name));
        let plain = self.moves.iter_mut().find(|it| it.name == HIDDEN_POWER);
        if let Some((plain, typed)) = plain.zip(typed) {
            plain.clone_from(typed);
        }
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

/// The names on a `Moves:` line.
pub(super) fn listed(moves: &str) -> impl Iterator<Item = &str> {
    let names = moves.split(['/', ',', ';', '|']).map(str::trim);
    names.filter(|name| !name.is_empty())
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

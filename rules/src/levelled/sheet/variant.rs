//! What a game adds to the shared sheet, and helpers for reading its lines.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Sheet;
use crate::dex::{Dex, MoveData, Species};
use crate::effects::{Action, Chance, Effect, Extra, Extras};
use crate::items::Item;
use crate::names;
use crate::ruleset::Info;
use crate::status::Statuses;

/// A game's own part of a sheet. The default is that of a sheet with none of the game's lines.
///
/// An error is the rest of a sentence that starts with the line and the field: "expected …".
pub trait Variant:
    Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    const INFO: &'static Info;
    /// At most 16. The first four of a generated sheet make a set that can fight.
    const MAX_MOVES: usize = 4;
    /// The names of the game's own `Name: value` lines. With "Nature" among them it also gets the
    /// lines `Adamant Nature` and `+Offense -Special`.
    const FIELDS: &'static [&'static str];
    /// What a Potion, a Super Potion and a Hyper Potion restore.
    const POTIONS: [u32; 3] = [20, 60, 120];
    /// As [`GameSheet::SECRET_TEAMS`](crate::ruleset::GameSheet::SECRET_TEAMS).
    const SECRET_TEAMS: bool = false;
    /// Its HP are near enough to the video games' for fixed damage to stay as it is.
    const EXACT_DAMAGE: bool = false;
    #[doc(hidden)]
    const EXTRAS: Extras = Extras::empty();

    /// Sets one of [`FIELDS`](Self::FIELDS), or with `None` takes its line away.
    fn set(&mut self, field: &'static str, value: Option<&str>) -> Result<(), String>;

    /// The value of one of [`FIELDS`](Self::FIELDS), if the sheet has that line.
    fn get(&self, field: &'static str) -> Option<String>;

    /// Checks a sheet that was read, generated or edited as a whole, and copies from the dex
    /// whatever else its battles need. An error names its field.
    fn settle(_sheet: &mut Sheet<Self>, _dex: &Dex) -> Result<(), (&'static str, String)> {
        Ok(())
    }

    /// An edit took moves away, so a line that names any but these must let go of them.
    fn keep_moves(&mut self, _known: &[MoveData]) {}

    /// Adds to a generated sheet, before it is settled.
    fn outfit(_sheet: &mut Sheet<Self>) {}

    fn max_hp(sheet: &Sheet<Self>) -> u32;

    /// Whether the game's battles run this effect.
    fn runs(effect: &Effect) -> bool {
        runs_by_default(effect, Self::INFO.statuses)
    }

    /// Whether the game runs the ability or the held item of that name.
    #[doc(hidden)]
    fn runs_gear(_: Extra, _name: &str) -> bool {
        false
    }

    /// As [`GameSheet::describe_gear`](crate::ruleset::GameSheet::describe_gear).
    #[doc(hidden)]
    fn describe_gear(kind: Extra, _name: &str) -> String {
        kind.absence()
    }

    /// A sheet that an earlier release stored gets what is automated by now.
    #[doc(hidden)]
    fn catch_up(_sheet: &mut Sheet<Self>) {}

    /// What a player should know at import, besides the moves that are not automated.
    fn notes(_sheet: &Sheet<Self>) -> Vec<String> {
        Vec::new()
    }

    /// The game's sections of a sheet's card, each a heading and its text.
    fn sheet_sections(sheet: &Sheet<Self>) -> Vec<(&'static str, String)>;

    /// The game's sections of a species' card.
    fn species_sections(species: &Species) -> Vec<(&'static str, String)>;

    /// A move's figures in this game, on one line: "AC 2 · 1d12+6". It may be empty.
    fn move_figures(data: &MoveData) -> String;

    /// Medicine beyond the shared list.
    fn more_items() -> Vec<Item> {
        Vec::new()
    }
}

/// What the shared rules run for a game with these statuses: all but what is Expeditions' own.
#[inline]
pub fn runs_by_default(effect: &Effect, statuses: Statuses) -> bool {
    let runs = match effect.action {
        Action::Inflict(status) => statuses.contains(status.nearest(statuses)),
        Action::InflictOneOf(any) => statuses.is_superset(any),
        action => !matches!(
            action,
            Action::AddDice(_) | Action::DicePer(..) | Action::IgnoreDefense | Action::Shield(_)
        ),
    };
    runs && !matches!(effect.chance, Chance::Dice(_))
}

/// One of the video games' figures ÷ 10, with halves rounded up.
pub fn tenth(figure: u8) -> u16 {
    (u16::from(figure) + 5) / 10
}

pub fn read_number<N: FromStr + PartialOrd + Display>(
    text: &str,
    range: RangeInclusive<N>,
) -> Result<N, String> {
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!(
            "expected a whole number from {} to {}, not \"{text}\".",
            range.start(),
            range.end()
        )
    })
}

/// Reads `6 HP / 7 Atk / …` in any order, or bare numbers in the order of `stats`. Each stat has
/// its own name first, then others that people type.
pub fn read_stats<const N: usize>(
    text: &str,
    stats: &[&[&str]; N],
    range: RangeInclusive<u16>,
) -> Result<[u16; N], String> {
    let expected = || {
        format!(
            "expected all {N} stats, as in \"{}\".",
            write_stats([5; N], stats)
        )
    };
    let parts = match text.contains(char::is_alphabetic) {
        true => text.split(['/', ',', ';', '|']).collect_vec(),
        false => text.split(['/', ',', ';', '|', ' ']).collect_vec(),
    };
    let mut values = [None; N];
    for (place, part) in parts
        .into_iter()
        .filter(|part| !part.trim().is_empty())
        .enumerate()
    {
        let is_name = |c: char| c.is_alphabetic() || " .:=".contains(c);
        let name: String = names::key(part)
            .chars()
            .filter(char::is_ascii_alphabetic)
            .collect();
        let is_it = |aliases: &&[&str]| aliases.iter().any(|alias| names::key(alias) == name);
        let place = if name.is_empty() {
            Some(place)
        } else {
            stats.iter().position(is_it)
        };
        let value = place
            .and_then(|place| values.get_mut(place))
            .filter(|value| value.is_none());
        *value.ok_or_else(expected)? =
            Some(read_number(part.trim_matches(is_name), range.clone())?);
    }
    values
        .into_iter()
        .flatten()
        .collect_array()
        .ok_or_else(expected)
}

pub fn write_stats<const N: usize>(values: [u16; N], stats: &[&[&str]; N]) -> String {
    let names = stats.iter().filter_map(|aliases| aliases.first());
    values
        .iter()
        .zip(names)
        .map(|(value, name)| format!("{value} {name}"))
        .join(" / ")
}

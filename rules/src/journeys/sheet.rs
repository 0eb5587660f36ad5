//! Journeys' own lines on a sheet.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::accuracy;
use super::damage::DamageDice;
use super::info::INFO;
use super::stats::{self, Score, StatLine};
use crate::dex::{Dex, MoveData, Species};
use crate::effects::Stat;
use crate::levelled::{self, Few, Variant, read_stats, write_stats};
use crate::names;
use crate::ruleset::Info;
use crate::stored::is_default;

/// How many of its moves a Pokémon brings to a battle.
pub(super) const SET_SIZE: usize = 4;
const MAX_STAT: u16 = 999;
const STATS: &str = "Stats";
const DEFAULT_MOVES: &str = "Default Moves";

pub(super) type Sheet = levelled::Sheet<Training>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Training {
    /// In place of those that the species and level give.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) stats: Option<StatLine>,
    /// Names of known moves. The first others on the sheet fill the set up.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) default_moves: Vec<String>,
}

impl Sheet {
    /// The slots of the moves that it brings unless its trainer picks others, in the sheet's order.
    pub(super) fn default_set(&self) -> Few<u8> {
        let slots = (0..).zip(&self.moves);
        let named = slots
            .clone()
            .filter(|(_, data)| self.own.default_moves.contains(&data.name));
        let others = slots.filter(|(_, data)| !self.own.default_moves.contains(&data.name));
        let mut set: Few<u8> = named
            .chain(others)
            .map(|(slot, _)| slot)
            .take(SET_SIZE)
            .collect();
        set.sort_unstable();
        set
    }

    pub(super) fn has_spare_moves(&self) -> bool {
        self.moves.len() > SET_SIZE
    }

    pub(super) fn move_names(&self, slots: &[u8]) -> impl Iterator<Item = &str> {
        slots
            .iter()
            .filter_map(|&slot| self.moves.get(usize::from(slot)))
            .map(|data| data.name.as_str())
    }
}

impl Variant for Training {
    const INFO: &'static Info = &INFO;
    const MAX_MOVES: usize = 10;
    const FIELDS: &'static [&'static str] = &[STATS, DEFAULT_MOVES];
    const SECRET_TEAMS: bool = true;

    fn set(&mut self, field: &'static str, value: Option<&str>) -> Result<(), String> {
        if field == STATS {
            self.stats = value
                .map(|text| read_stats(text, stats::NAMES, 0..=MAX_STAT))
                .transpose()?;
            return Ok(());
        }
        let listed = value
            .unwrap_or_default()
            .split(['/', ',', ';', '|'])
            .map(str::trim);
        self.default_moves = listed
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .collect();
        match self.default_moves.len() {
            ..=SET_SIZE => Ok(()),
            count => Err(format!("expected at most {SET_SIZE} moves, not {count}.")),
        }
    }

    fn get(&self, field: &'static str) -> Option<String> {
        if field == STATS {
            return self.stats.map(|given| write_stats(given, stats::NAMES));
        }
        (!self.default_moves.is_empty()).then(|| self.default_moves.join(" / "))
    }

    fn settle(sheet: &mut Sheet, _dex: &Dex) -> Result<(), (&'static str, String)> {
        let spelled = sheet.own.default_moves.iter().map(|typed| {
            let found = names::find_among("known move", typed, &sheet.moves, |data| &data.name);
            found
                .map(|data| data.name.clone())
                .map_err(|missing| (DEFAULT_MOVES, missing.to_string()))
        });
        sheet.own.default_moves = spelled.process_results(|names| names.unique().collect())?;
        Ok(())
    }

    fn keep_moves(&mut self, known: &[MoveData]) {
        self.default_moves
            .retain(|name| known.iter().any(|data| data.name == *name));
    }

    fn max_hp(sheet: &Sheet) -> u32 {
        stats::max_hp(sheet)
    }

    fn notes(sheet: &Sheet) -> Vec<String> {
        let idle = [&sheet.ability, &sheet.item].into_iter().flatten();
        idle.map(|name| {
            format!("{name} is kept and ignored: Journeys has no abilities or held items.")
        })
        .collect()
    }

    fn sheet_sections(sheet: &Sheet) -> Vec<(&'static str, String)> {
        let evasion = stats::evasion(Score::unchanged(sheet, Stat::Speed).value());
        let scores = write_stats(stats::of_sheet(sheet), stats::NAMES);
        let default_set = sheet
            .has_spare_moves()
            .then(|| sheet.move_names(&sheet.default_set()).join(", "));
        vec![
            ("Stats", format!("{scores} · Evasion {evasion}")),
            ("Default moves", default_set.unwrap_or_default()),
        ]
    }

    fn species_sections(species: &Species) -> Vec<(&'static str, String)> {
        vec![(
            "Stats at level 1",
            write_stats(stats::at_level_one(species), stats::NAMES),
        )]
    }

    fn move_figures(data: &MoveData) -> String {
        let check = accuracy::listed_check(data).map(|check| format!("AC {check}"));
        let dice = (data.power > 0).then(|| DamageDice::for_power(data.power).to_string());
        check
            .into_iter()
            .chain(dice)
            .chain(accuracy::triggers(data))
            .join(" · ")
    }
}

//! The lines that Tactics adds to a Showdown sheet, and its parts of the cards.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Sheet;
use super::figures::Figures;
use super::info::INFO;
use super::nature::{Nature, Score};
use super::technique::{self, Growth};
use crate::dex::{MoveData, Species};
use crate::effects::{Extra, Extras};
use crate::levelled::{Variant, read_number, read_stats, write_stats};
use crate::ruleset::Info;
use crate::stored::is_default;

/// In the order of [`Score`].
const STAT_NAMES: &[&[&str]; 6] = &[
    &["HP"],
    &["Atk", "Attack"],
    &["Def", "Defense", "Defence"],
    &["PP"],
    &["SpA", "Sp. Atk", "SAtk", "Special Attack"],
    &[
        "SpD",
        "Sp. Def",
        "SDef",
        "Special Defense",
        "Special Defence",
    ],
];

/// Each line that is given wins over the figure that the species would have.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Lines {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) nature: Option<Nature>,
    /// The base stats, to which growth is added.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) stats: Option<[u16; 6]>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) size: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) speed: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) ap: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) evasion: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) initiative: Option<u8>,
}

impl Variant for Lines {
    const INFO: &'static Info = &INFO;
    const FIELDS: &'static [&'static str] = &[
        "Nature",
        "Stats",
        "Size",
        "Speed",
        "AP",
        "Evasion",
        "Initiative",
    ];
    const POTIONS: [u32; 3] = [5, 15, 30];
    const EXTRAS: Extras = enumset::enum_set!(Extra::Pp);

    fn set(&mut self, field: &'static str, value: Option<&str>) -> Result<(), String> {
        let number =
            |range: RangeInclusive<u8>| value.map(|text| read_number(text, range)).transpose();
        match field {
            "Nature" => self.nature = value.map(str::parse).transpose()?,
            "Stats" => {
                self.stats = value
                    .map(|text| read_stats(text, STAT_NAMES, 0..=999))
                    .transpose()?;
            }
            "Size" => self.size = number(0..=5)?,
            "Speed" => self.speed = number(1..=30)?,
            "AP" => self.ap = number(1..=10)?,
            "Evasion" => self.evasion = number(0..=30)?,
            _ => self.initiative = number(0..=99)?,
        }
        Ok(())
    }

    fn get(&self, field: &'static str) -> Option<String> {
        let number = match field {
            "Nature" => return self.nature.map(|nature| nature.to_string()),
            "Stats" => return self.stats.map(|stats| write_stats(stats, STAT_NAMES)),
            "Size" => self.size,
            "Speed" => self.speed,
            "AP" => self.ap,
            "Evasion" => self.evasion,
            _ => self.initiative,
        };
        number.map(|number| number.to_string())
    }

    fn max_hp(sheet: &Sheet) -> u32 {
        Figures::of(sheet).score(Score::Hp)
    }

    fn notes(sheet: &Sheet) -> Vec<String> {
        let idle = [(&sheet.ability, "abilities"), (&sheet.item, "held items")];
        let note = |(name, kind): (&Option<String>, &str)| {
            Some(format!(
                "Tactics has no {kind}, so {} does nothing.",
                name.as_ref()?
            ))
        };
        idle.into_iter().filter_map(note).collect()
    }

    fn sheet_sections(sheet: &Sheet) -> Vec<(&'static str, String)> {
        let figures = Figures::of(sheet);
        let nature = sheet
            .own
            .nature
            .map_or("Neutral".to_owned(), Nature::in_full);
        let growth = Some(Growth::at(sheet.level)).filter(|&growth| growth != Growth::NONE);
        let growth = growth.map(|by| {
            format!(
                "Each power and PP cost below is {by} at its level, unless technique-growth is off"
            )
        });
        let regeneration = format!("{} PP returns each turn", figures.regeneration());
        vec![
            ("Nature", nature),
            ("Stats", format!("{}\n{regeneration}", stat_rows(figures))),
            ("On the field", field_figures(figures)),
            ("Growth", growth.unwrap_or_default()),
        ]
    }

    fn species_sections(species: &Species) -> Vec<(&'static str, String)> {
        let figures = Figures {
            species,
            lines: &Self::default(),
            level: 0,
        };
        vec![
            ("Base stats", stat_rows(figures)),
            ("On the field", field_figures(figures)),
        ]
    }

    fn move_figures(data: &MoveData) -> String {
        technique::figures(data)
    }
}

fn stat_rows(figures: Figures) -> String {
    let cell =
        |&score: &Score| format!("{} {}", STAT_NAMES[score as usize][0], figures.score(score));
    Score::VARIANTS
        .chunks(3)
        .map(|row| row.iter().map(cell).join(" · "))
        .join("\n")
}

fn field_figures(figures: Figures) -> String {
    let span = figures.span();
    format!(
        "Size {} ({span} × {span}, reach {span}) · Speed {} · AP {} · Evasion {} · Initiative {}",
        figures.size(),
        figures.speed(),
        figures.ap(),
        figures.evasion(),
        figures.initiative()
    )
}

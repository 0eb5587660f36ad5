//! Writes a sheet in the rulebook's layout.

use std::fmt::Display;

use itertools::Itertools;

use super::fields::{BLANK_SKILL, Label};
use super::values::{CROSSED, DERIVED, FILLED, HOLLOW};
use crate::expeditions::sheet::{Move, Rating, Sheet, SpecialDefense};
use crate::ruleset::pasted::{escape_bbcode, escape_plain};

const RULE: &str = "----------------------------------------";
const NO_TYPE: &str = "-------";
const UNKNOWN: &str = "Unknown";
const SKILLS_IN_A_ROW: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    BbCode,
}

impl Style {
    fn text(self, text: &str) -> String {
        match self {
            Self::Plain => escape_plain(text),
            Self::BbCode => escape_bbcode(text),
        }
    }

    fn bold(self, text: impl Display) -> String {
        match self {
            Self::Plain => text.to_string(),
            Self::BbCode => format!("[b]{text}[/b]"),
        }
    }

    fn cell(self, label: impl Display, value: impl Display) -> String {
        format!("{} {value}", self.bold(label))
    }

    /// A forum shows a tab as one space, so its cells are set apart by bars.
    fn row(self, cells: impl IntoIterator<Item = String>) -> String {
        cells
            .into_iter()
            .join(if self == Self::Plain { "\t" } else { " | " })
    }
}

/// `score` filled dots, then hollow ones up to `cap`, then crossed ones up to `length`, in fives.
pub fn dots(score: u8, cap: u8, length: u8) -> String {
    let dot = |place: u8| {
        let gap = if place > 0 && place.is_multiple_of(Rating::DOTS) {
            " "
        } else {
            ""
        };
        let kind = [(score, FILLED), (cap, HOLLOW)]
            .into_iter()
            .find(|(end, _)| place < *end);
        gap.chars()
            .chain(kind.map_or(CROSSED, |(_, dots)| dots).first().copied())
    };
    (0..length).flat_map(dot).collect()
}

pub fn write(sheet: &Sheet, style: Style) -> String {
    let five = |score: u8| dots(score, Rating::DOTS, Rating::DOTS);
    let rated = |rating: Rating| style.cell(rating, five(sheet.score(rating)));
    let or = |value: Option<String>, blank: &str| value.unwrap_or_else(|| blank.to_owned());

    let mut lines = vec![style.bold(style.text(&sheet.title())), String::new()];
    lines.extend(sheet.image.iter().map(|address| match style {
        Style::Plain => style.cell(Label::Image, address),
        Style::BbCode => style.cell(Label::Image, format_args!("[img]{address}[/img]")),
    }));
    let has_confidence = sheet.nature.is_some() || sheet.written.confidence.is_some();
    let confidence = has_confidence.then(|| sheet.score(Rating::Confidence).to_string());
    let special_defense = sheet.special_defense(SpecialDefense::default());
    let derived = || format!("{special_defense} {DERIVED}");
    lines.extend([
        style.row([
            style.cell(Label::PrimaryType, sheet.typing.0),
            style.cell(
                Label::SecondaryType,
                or(sheet.typing.1.map(|kind| kind.to_string()), NO_TYPE),
            ),
        ]),
        RULE.to_owned(),
        style.row([
            style.cell(Label::Hp, sheet.max_hp()),
            style.cell(Rating::Will, sheet.score(Rating::Will)),
            style.cell(Rating::Confidence, or(confidence, UNKNOWN)),
        ]),
        style.row([
            rated(Rating::Happiness),
            rated(Rating::Loyalty),
            style.cell(
                Label::Nature,
                or(sheet.nature.map(|nature| nature.to_string()), UNKNOWN),
            ),
        ]),
        style.row([
            style.cell(Label::Defense, sheet.defense()),
            style.cell(
                Label::SpecialDefense,
                sheet
                    .written
                    .special_defense
                    .map_or_else(derived, |own| own.to_string()),
            ),
            style.cell(Label::Rank, sheet.rank),
        ]),
        RULE.to_owned(),
    ]);
    let attribute = |rating| {
        style.cell(
            rating,
            dots(sheet.score(rating), sheet.cap(rating), Rating::MAX),
        )
    };
    lines.extend(Rating::ATTRIBUTES.iter().map(attribute));
    lines.push(String::new());
    lines.extend(Rating::SOCIAL.iter().map(rated));
    lines.push(String::new());

    let custom = sheet
        .custom_skills
        .iter()
        .map(|(name, score)| style.cell(style.text(name), five(*score)));
    let custom = custom.pad_using(SKILLS_IN_A_ROW, |_| style.cell(BLANK_SKILL, five(0)));
    let skills = Rating::SKILLS
        .iter()
        .map(rated)
        .chain(custom)
        .chunks(SKILLS_IN_A_ROW);
    lines.extend(skills.into_iter().map(|row| style.row(row)));
    for known in &sheet.moves {
        lines.push(RULE.to_owned());
        lines.extend(block(known, style));
    }
    lines.push(RULE.to_owned());
    lines.join("\n") + "\n"
}

fn block(known: &Move, style: Style) -> [String; 4] {
    let sign = if known.priority > 0 { "+" } else { "" };
    [
        style.row([
            style.cell(Label::Move, style.text(&known.name)),
            style.cell(Label::Type, known.kind),
        ]),
        style.row([
            style.cell(Label::Sort, known.sort),
            style.cell(Label::ToHit, known.to_hit),
            style.cell(Label::Damage, known.damage),
        ]),
        style.row([
            style.cell(Label::Accuracy, known.accuracy),
            style.cell(Label::Priority, format_args!("{sign}{}", known.priority)),
            style.cell(Label::Target, known.target),
        ]),
        style.cell(Label::Effects, style.text(&known.special_effects())),
    ]
}

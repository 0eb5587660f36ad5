//! What happened, in plain words. A line holds no markup: whoever shows it escapes it.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

use super::{PokemonId, TrainerId};
use crate::types::Type;

/// One line of a battle's account. `Display` gives it as plain text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    /// A round begins.
    Round(u16),
    /// Opens a passage, as the use of a move does.
    Heading {
        /// The words.
        text: String,
        /// The type of the move, for a colour.
        kind: Option<Type>,
        /// Whom it is about, for a picture.
        pokemon: Option<PokemonId>,
    },
    /// A sentence.
    Note(String),
    /// Something that the bot cannot run, for staff to settle.
    NeedsRuling(String),
    /// Dice, and what they decided.
    Roll(RollLine),
}

/// A roll, with all that a player needs to check it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RollLine {
    /// From 1, as the [`Dice`](crate::dice::Dice) counted it.
    pub number: u32,
    /// What it was for.
    #[serde(default)]
    pub kind: RollKind,
    /// Whose roll it is, or whose Pokémon's.
    pub trainer: Option<TrainerId>,
    /// The roller's name. Empty for the referee.
    #[serde(default)]
    pub who: String,
    /// Of each die.
    pub sides: u32,
    /// In the order in which they fell.
    pub faces: Vec<u32>,
    /// What they mean.
    #[serde(flatten)]
    pub words: RollWords,
}

/// Reads as "`label` · `pool` = 5d6 → faces · `outcome`".
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RollWords {
    /// What the roll is for: "To-Hit".
    pub label: String,
    /// Why that many dice: "Dex 3 + Channel 2". Empty where there is nothing to add up.
    pub pool: String,
    /// Faces from this one up are successes.
    pub success_from: Option<u32>,
    /// What it decided, with every figure that a player needs to check it.
    pub outcome: String,
}

/// What moderators filter rolls by.
#[allow(missing_docs, reason = "a list of names")]
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[derive(Default)]
pub enum RollKind {
    Initiative,
    Accuracy,
    Damage,
    Effect,
    Reaction,
    Status,
    Item,
    Escape,
    Capture,
    WildChoice,
    Exploration,
    Nature,
    #[default]
    Free,
}

/// What an event says.
#[doc(hidden)]
#[derive(Debug, Clone, PartialEq)]
pub enum Words {
    Line(Line),
    /// Explains the earliest roll that has no explanation yet.
    Roll(RollWords),
}

impl Words {
    pub fn note(text: impl Into<String>) -> Self {
        Self::Line(Line::Note(text.into()))
    }

    pub fn heading(text: String, kind: Option<Type>, pokemon: Option<PokemonId>) -> Self {
        Self::Line(Line::Heading {
            text,
            kind,
            pokemon,
        })
    }
}

impl RollWords {
    /// With no pool and no successes.
    pub fn new(label: impl Into<String>, outcome: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            outcome: outcome.into(),
            ..Self::default()
        }
    }

    /// With the sum that gave the number of dice.
    pub fn pool(self, pool: impl Into<String>) -> Self {
        Self {
            pool: pool.into(),
            ..self
        }
    }

    /// With the least face that is a success.
    pub fn success_from(self, face: u32) -> Self {
        Self {
            success_from: Some(face),
            ..self
        }
    }
}

impl From<RollWords> for Words {
    fn from(words: RollWords) -> Self {
        Self::Roll(words)
    }
}

impl RollLine {
    /// The roll on one line, with `text` applied to its words and `success` to each success.
    pub fn render(&self, text: impl Fn(&str) -> String, success: impl Fn(u32) -> String) -> String {
        let RollWords {
            label,
            pool,
            success_from,
            outcome,
        } = &self.words;
        let face = |&face: &u32| match success_from {
            Some(from) if face >= *from => success(face),
            _ => face.to_string(),
        };
        let faces = match self.faces[..] {
            [] => "no dice to roll".to_owned(),
            _ => itertools::join(self.faces.iter().map(face), " "),
        };
        let pool = if pool.is_empty() {
            String::new()
        } else {
            text(pool) + " = "
        };
        let (number, count, sides) = (self.number, self.faces.len(), self.sides);
        let who = if self.who.is_empty() {
            String::new()
        } else {
            text(&self.who) + " · "
        };
        let (label, outcome) = (text(label), text(outcome));
        format!("#{number} {who}{label} · {pool}{count}d{sides} → {faces} · {outcome}")
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Round(round) => write!(f, "Round {round}"),
            Self::Heading { text, .. } | Self::Note(text) => f.write_str(text),
            Self::NeedsRuling(text) => write!(f, "Needs a ruling: {text}"),
            Self::Roll(roll) => f.write_str(&roll.render(str::to_owned, |face| face.to_string())),
        }
    }
}

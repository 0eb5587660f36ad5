//! What a step of a battle did, for replay, and what it said, for reading.

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{Command, Entrant, Line, RollLine, Setup};
use tallgrass_rules::ruleset::Sheet;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// The commands are those that standing orders gave at once.
    Start {
        setup: Setup<Sheet>,
        commands: Vec<Command>,
    },
    Play {
        commands: Vec<Command>,
    },
    /// Takes back this many of the latest `Play` steps that still stand.
    Undo {
        steps: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Rules(Line),
    /// A player's own narration.
    Said {
        who: String,
        text: String,
    },
    Staff {
        who: String,
        did: String,
        reason: Option<String>,
    },
    SheetChange(String),
    /// What the referee did, as for a standing order or a deadline.
    Referee(String),
}

impl Deed {
    /// Those who enter the battle in this step.
    pub(crate) fn entrants(&mut self) -> impl Iterator<Item = &mut Entrant<Sheet>> {
        let (sides, commands): (&mut [_], &mut [_]) = match self {
            Self::Start { setup, commands } => (&mut setup.sides, commands),
            Self::Play { commands } => (&mut [], commands),
            Self::Undo { .. } => (&mut [], &mut []),
        };
        let joiners = commands.iter_mut().filter_map(|command| match command {
            Command::Join { entrant, .. } => Some(entrant),
            _ => None,
        });
        sides.iter_mut().flatten().chain(joiners)
    }
}

impl Entry {
    pub fn roll(&self) -> Option<&RollLine> {
        match self {
            Self::Rules(Line::Roll(roll)) => Some(roll),
            _ => None,
        }
    }
}

impl std::fmt::Display for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Rules(line) => line.fmt(f),
            Self::Said { who, text } => write!(f, "{who}: {text}"),
            Self::Staff {
                who,
                did,
                reason: None,
            } => write!(f, "Staff: {who} {did}."),
            Self::Staff {
                who,
                did,
                reason: Some(reason),
            } => {
                write!(f, "Staff: {who} {did}. Reason: {reason}")
            }
            Self::SheetChange(text) => write!(f, "Sheet change: {text}"),
            Self::Referee(text) => f.write_str(text),
        }
    }
}

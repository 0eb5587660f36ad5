//! What a step of a battle did, for replay, and what it said, for reading.

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{Command, Entrant, Line, RollLine, Setup, Staging};
use tallgrass_rules::ruleset::{Rules, Sheet};

/// What went into one step of a battle: all that a replay needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepInput {
    /// The commands are those that standing orders gave at once. On a grid it begins at the edges.
    Start {
        /// The sides and the house rules.
        setup: Setup<Sheet>,
        /// In the order in which they were applied.
        commands: Vec<Command>,
    },
    /// What was chosen or ruled.
    Play {
        /// In the order in which they were applied.
        commands: Vec<Command>,
    },
    /// Takes back this many of the latest `Play` steps that still stand.
    Undo {
        /// At least 1.
        steps: u32,
    },
    /// As `Start`, for a battle that is not a plain one. The commands may be rivals' too.
    Stage {
        /// The sides and the house rules.
        setup: Setup<Sheet>,
        /// How it is fought.
        staging: Box<Staging>,
        /// In the order in which they were applied.
        commands: Vec<Command>,
    },
}

/// One line of a story.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// What the rules rolled or said.
    Rules(Line),
    /// A player's own narration.
    Said {
        /// The trainer.
        who: String,
        /// As they typed it.
        text: String,
    },
    /// What a member of staff did.
    Staff {
        /// Their trainer.
        who: String,
        /// It follows their name.
        did: String,
        /// As they typed it.
        reason: Option<String>,
    },
    /// What became of a sheet outside the battle.
    SheetChange(String),
    /// What the referee did, as for a standing order or a deadline.
    Referee(String),
}

impl StepInput {
    /// With no commands yet.
    pub(crate) fn opening(rules: Rules, setup: Setup<Sheet>, staging: Staging) -> Self {
        let commands = Vec::new();
        // On a grid, `Start` stands for a start at the edges.
        match staging == Staging::default() && !rules.has_grid() {
            true => Self::Start { setup, commands },
            false => Self::Stage {
                setup,
                staging: Box::new(staging),
                commands,
            },
        }
    }

    /// Those who enter the battle in this step.
    pub(crate) fn entrants(&mut self) -> impl Iterator<Item = &mut Entrant<Sheet>> {
        let (sides, commands): (&mut [_], &mut [_]) = match self {
            Self::Start { setup, commands }
            | Self::Stage {
                setup, commands, ..
            } => (&mut setup.sides, commands),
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
    /// Its roll, if it is one.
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

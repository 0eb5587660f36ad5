//! A battle or dice log as it is exported. `docs/dice-proof.md` describes the format.

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{Outcome, RollLine};
use tallgrass_rules::ruleset::Rules;

use super::Secret;
use crate::model::{NamesTrainers, StepInput, Visit};

/// An exported battle or dice log.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    /// [`Record::FORMAT`], or an earlier one.
    pub format: u32,
    /// The hash of the secret.
    pub commitment: String,
    /// `None` until the battle is over.
    pub secret: Option<Secret>,
    /// By their numbers, with none left out.
    pub rolls: Vec<RecordedRoll>,
    /// `None` for a dice log, and for a running battle, whose steps may hold secret choices.
    #[serde(default)]
    pub battle: Option<RecordedBattle>,
}

/// A roll with what it takes to check it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedRoll {
    /// Its dice and working.
    #[serde(flatten)]
    pub line: RollLine,
    /// The id of the interaction that rolled it.
    pub nonce: String,
    /// In RFC 3339.
    #[serde(default)]
    pub time: String,
    /// Staff undid the step in which it was rolled.
    #[serde(default)]
    pub void: bool,
}

/// What it takes to replay a battle.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedBattle {
    /// Its game.
    pub rules: Rules,
    /// Several, with commas between them, if the battle spanned an upgrade.
    pub rules_version: String,
    /// How it ended.
    pub outcome: Option<Outcome>,
    /// All of them, with those that were undone.
    pub steps: Vec<RecordedStep>,
}

/// One action in a battle.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedStep {
    /// The id of its interaction.
    pub nonce: String,
    /// What it did.
    pub deed: StepInput,
}

impl Record {
    /// The format that this version writes.
    pub const FORMAT: u32 = 1;

    /// One row per roll. Text that a spreadsheet would take for a formula gets a leading `'`.
    pub fn to_csv(&self) -> Result<String, csv::Error> {
        // Without the mark, spreadsheets guess at the encoding.
        let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
        writer.write_record([
            "number", "time", "who", "kind", "label", "pool", "sides", "faces", "outcome", "void",
            "nonce",
        ])?;
        for RecordedRoll {
            line,
            nonce,
            time,
            void,
        } in &self.rolls
        {
            writer.write_record([
                line.number.to_string(),
                time.clone(),
                inert(&line.who),
                line.kind.to_string(),
                inert(&line.words.label),
                inert(&line.words.pool),
                line.sides.to_string(),
                // Bare, "1 2 3" would be read as a date, and the nonce would lose digits.
                format!("[{}]", itertools::join(&line.faces, " ")),
                inert(&line.words.outcome),
                void.to_string(),
                format!("'{nonce}"),
            ])?;
        }
        let bytes = writer
            .into_inner()
            .map_err(csv::IntoInnerError::into_error)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl NamesTrainers for Record {
    fn each_text(&mut self, visit: Visit) {
        for roll in &mut self.rolls {
            roll.line.each_text(visit);
        }
        for step in self.battle.iter_mut().flat_map(|battle| &mut battle.steps) {
            step.deed.each_text(visit);
        }
    }
}

fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

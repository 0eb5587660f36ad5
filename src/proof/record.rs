//! A battle or dice log as it is exported. `docs/dice-proof.md` describes the format.

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::{Outcome, RollLine};
use tallgrass_rules::ruleset::Rules;

use super::Secret;
use crate::model::{Deed, NamesTrainers, Visit};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub commitment: String,
    /// `None` until the battle is over.
    pub secret: Option<Secret>,
    pub rolls: Vec<RecordedRoll>,
    /// `None` for a dice log, and for a running battle, whose steps may hold secret choices.
    #[serde(default)]
    pub battle: Option<RecordedBattle>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedRoll {
    #[serde(flatten)]
    pub line: RollLine,
    pub nonce: String,
    /// In RFC 3339.
    #[serde(default)]
    pub time: String,
    /// Staff undid the step in which it was rolled.
    #[serde(default)]
    pub void: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedBattle {
    pub rules: Rules,
    /// Several, with commas between them, if the battle spanned an upgrade.
    pub rules_version: String,
    pub outcome: Option<Outcome>,
    pub steps: Vec<RecordedStep>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedStep {
    pub nonce: String,
    pub deed: Deed,
}

impl Record {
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

//! `/audit export` and `/audit verify`.

use super::stories::utc;
use crate::model::{Block, File, LogId, Message};
use crate::proof::{self, Record, RecordedBattle, RecordedRoll, RecordedStep};
use crate::referee::desk::{Desk, Rights, counted};
use crate::referee::error::refuse;
use crate::referee::{Error, ExportFormat, Result};
use crate::store::{Log, RollQuery, StoredRoll};

impl Desk<'_> {
    pub async fn export_record(&mut self, battle: Option<LogId>, format: ExportFormat) -> Result {
        let log = self.readable_log(battle).await?;
        self.hand_over(&log, format).await
    }

    async fn hand_over(&mut self, log: &Log, format: ExportFormat) -> Result {
        let record = self.record(log).await?;
        let text = match record.secret {
            Some(_) => {
                "Check the JSON form with /audit verify, or offline with: tallgrass verify FILE"
            }
            None => {
                "The secret stays out of the file until play is over, so it cannot be verified yet."
            }
        };
        let mut message = Message::text(format!("{}. {text}", counted(log.rolled, "roll")));
        message.blocks.push(file(log, &record, format)?);
        self.whisper(message)
    }

    pub async fn export_dice_log(&mut self, format: ExportFormat) -> Result {
        self.require(Rights::Staff)?;
        let Some(mut log) = self
            .tx
            .open_log(self.campaign.id)
            .await?
            .filter(|log| log.rolled > 0)
        else {
            refuse!("Nothing has been rolled outside a battle since the last export.");
        };
        self.tx.reveal_log(log.id).await?;
        log.revealed = true;
        let next = self
            .tx
            .create_log(self.campaign.id, self.referee.new_secret()?, false)
            .await?;
        let did = format!(
            "closed dice log {} after {}. Its secret is {}. Dice log {} opens with the commitment {}",
            log.id,
            counted(log.rolled, "roll"),
            log.secret.to_hex(),
            next.id,
            next.secret.commitment()
        );
        self.proclaim(None, did, None).await?;
        self.hand_over(&log, format).await
    }

    pub async fn verify_record(&mut self, battle: Option<LogId>) -> Result {
        let log = self.readable_log(battle).await?;
        let record = self.record(&log).await?;
        self.calculate(move || {
            let verdict = proof::verify(&record, None)
                .map_or_else(|flaw| flaw.to_string(), |verified| verified.to_string());
            Ok(Message::text(format!(
                "{} {}\n{verdict}",
                if log.is_battle { "Battle" } else { "Dice log" },
                log.id
            )))
        })
    }

    async fn record(&mut self, log: &Log) -> Result<Record> {
        let query = RollQuery {
            server: self.occasion.server,
            log: Some(log.id),
            ..RollQuery::default()
        };
        let recorded = |roll: StoredRoll| RecordedRoll {
            line: roll.line,
            nonce: roll.nonce,
            time: utc(roll.at, "%FT%TZ"),
            void: roll.undone_by.is_some(),
        };
        let rolls = self
            .tx
            .rolls(&query, 0, u32::MAX)
            .await?
            .into_iter()
            .map(recorded)
            .collect();
        let mut battle = None;
        if log.is_battle && log.revealed {
            let bout = self.bout(log.id).await?;
            let steps = self.tx.steps(log.id).await?.into_iter();
            battle = Some(RecordedBattle {
                rules: bout.row.rules,
                outcome: bout.battle.outcome(),
                rules_version: bout.row.rules_version,
                steps: steps
                    .map(|step| RecordedStep {
                        nonce: step.nonce,
                        deed: step.deed,
                    })
                    .collect(),
            });
        }
        let (commitment, secret) = (log.secret.commitment(), log.revealed.then_some(log.secret));
        self.reveal(Record {
            format: Record::FORMAT,
            commitment,
            secret,
            rolls,
            battle,
        })
        .await
    }
}

fn file(log: &Log, record: &Record, format: ExportFormat) -> Result<Block> {
    let (extension, text) = match format {
        ExportFormat::Json => ("json", serde_json::to_string(record)?),
        ExportFormat::Csv => ("csv", record.to_csv().map_err(Error::internal)?),
    };
    let name = format!(
        "{}-{}.{extension}",
        if log.is_battle { "battle" } else { "dice-log" },
        log.id
    );
    Ok(Block::File(File { name, text }))
}

//! `/audit export` and `/audit verify`. Both read a dice log a page at a time.

use super::export_files::ExportFiles;
use super::stories::utc;
use crate::model::{LogId, Message};
use crate::proof::{self, Record, RecordedBattle, RecordedRoll, RecordedStep};
use crate::referee::desk::{Desk, Rights, counted};
use crate::referee::error::refuse;
use crate::referee::job::{Task, task};
use crate::referee::{ExportFormat, Result};
use crate::store::{Log, StoredRoll};

const ROLLS_PER_PAGE: u32 = 500;

impl Desk<'_> {
    pub async fn export_record(&mut self, battle: Option<LogId>, format: ExportFormat) -> Result {
        let log = self.readable_log(battle).await?;
        let mut files = ExportFiles::new(format, self.record_page(&log, 0).await?)?;
        for before in later_pages(&log) {
            files.add(&self.record_page(&log, before).await?)?;
        }
        let kind = if log.is_battle { "battle" } else { "dice-log" };
        let files = files.finish(&format!("{kind}-{}", log.id))?;
        let advice = match (log.revealed, files.len()) {
            (false, _) => {
                "The secret stays out of the file until play is over, so it cannot be verified yet."
            }
            (true, 1) => {
                "Check the JSON form with /audit verify, or offline with: tallgrass verify FILE"
            }
            (true, _) => {
                "They come in parts. Check the JSON form with /audit verify, or offline by giving all its parts to: tallgrass verify"
            }
        };
        let mut message = Message::text(format!("{}. {advice}", counted(log.rolled, "roll")));
        message.blocks.extend(files);
        self.whisper(message)
    }

    /// Gives the export that is to follow.
    pub async fn close_dice_log(&mut self, format: ExportFormat) -> Result<Task> {
        self.require(Rights::Staff)?;
        let Some(log) = self
            .tx
            .open_log(self.campaign.id)
            .await?
            .filter(|log| log.rolled > 0)
        else {
            refuse!("Nothing has been rolled outside a battle since the last export.");
        };
        self.tx.reveal_log(log.id).await?;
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
        self.whisper(Message::text(format!(
            "The log is closed, but its file could not be written. /audit export battle:{} gives it at any time.",
            log.id
        )))?;
        Ok(task!(|desk| desk.export_record(Some(log.id), format)))
    }

    pub async fn verify_record(&mut self, battle: Option<LogId>) -> Result {
        let log = self.readable_log(battle).await?;
        let mut verdict = proof::verify(&self.record_page(&log, 0).await?, None);
        for before in later_pages(&log) {
            let Ok(so_far) = verdict else { break };
            verdict = so_far.followed_by(&self.record_page(&log, before).await?);
        }
        self.whisper(Message::text(format!(
            "{} {}\n{}",
            if log.is_battle { "Battle" } else { "Dice log" },
            log.id,
            verdict.map_or_else(|flaw| flaw.to_string(), |verified| verified.to_string())
        )))
    }

    /// The record with the rolls that follow roll number `before`. A battle is all one page, since
    /// its replay needs every roll.
    async fn record_page(&mut self, log: &Log, before: u32) -> Result<Record> {
        let recorded = |roll: StoredRoll| RecordedRoll {
            line: roll.line,
            nonce: roll.nonce,
            time: utc(roll.at, "%FT%TZ"),
            void: roll.undone_by.is_some(),
        };
        let last = match log.is_battle {
            true => log.rolled,
            false => log.rolled.min(before + ROLLS_PER_PAGE),
        };
        let rolls = self.tx.numbered_rolls(log.id, before + 1..=last).await?;
        let mut battle = None;
        if log.is_battle && log.revealed {
            let bout = self.bout(log.id).await?;
            let steps = self.tx.steps(log.id).await?.into_iter();
            battle = Some(RecordedBattle {
                rules: bout.row.rules,
                outcome: bout.battle.outcome(),
                rules_version: self.tx.rules_versions(log.id).await?.join(", "),
                steps: steps
                    .map(|step| RecordedStep {
                        nonce: step.nonce,
                        deed: step.deed,
                    })
                    .collect(),
            });
        }
        let page = Record {
            format: Record::FORMAT,
            commitment: log.secret.commitment(),
            secret: log.revealed.then_some(log.secret),
            rolls: rolls.into_iter().map(recorded).collect(),
            battle,
        };
        let page = self.reveal(page).await?;
        self.tx.let_go().await?;
        Ok(page)
    }
}

/// For each page but the first, the number of the roll before it.
fn later_pages(log: &Log) -> impl Iterator<Item = u32> + use<> {
    let paged = if log.is_battle { 0 } else { log.rolled };
    (0..paged).step_by(ROLLS_PER_PAGE as usize).skip(1)
}

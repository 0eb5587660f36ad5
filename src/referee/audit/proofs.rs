//! `/audit export` and `/audit verify`. Both read a dice log a page at a time.

use super::access;
use super::export_files::ExportFiles;
use crate::model::{LogId, Message};
use crate::proof::{self, Record, RecordedBattle, RecordedRoll, RecordedStep};
use crate::referee::battle::storage;
use crate::referee::campaign::rulings;
use crate::referee::context::{Context, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::job::{Task, task};
use crate::referee::text::{counted, utc};
use crate::referee::{ExportFormat, Result};
use crate::store::{Log, StoredRoll};

const ROLLS_PER_PAGE: u32 = 500;

pub async fn export(
    cx: &mut Context<Reading>,
    battle: Option<LogId>,
    format: ExportFormat,
) -> Result {
    let log = access::readable_log(cx, battle).await?;
    let mut files = ExportFiles::new(format, record_page(cx, &log, 0).await?)?;
    for before in later_pages(&log) {
        files.add(&record_page(cx, &log, before).await?)?;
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
    cx.whisper(message)
}

/// Gives the export that is to follow.
pub async fn close_dice_log(
    cx: &mut Context<Writing>,
    format: ExportFormat,
) -> Result<Task<Reading>> {
    let Some(log) = cx
        .tx
        .open_log(cx.campaign.id)
        .await?
        .filter(|log| log.rolled > 0)
    else {
        refuse!("Nothing has been rolled outside a battle since the last export.");
    };
    cx.tx.reveal_log(log.id).await?;
    let next = cx
        .tx
        .create_log(cx.campaign.id, cx.referee.new_secret()?, false)
        .await?;
    let did = format!(
        "closed dice log {} after {}. Its secret is {}. Dice log {} opens with the commitment {}",
        log.id,
        counted(log.rolled, "roll"),
        log.secret.to_hex(),
        next.id,
        next.secret.commitment()
    );
    rulings::proclaim(cx, None, did, None).await?;
    cx.whisper(format!(
        "The log is closed, but its file could not be written. /audit export battle:{} gives it at any time.",
        log.id
    ))?;
    Ok(task!(|cx| export(cx, Some(log.id), format).await))
}

pub async fn verify(cx: &mut Context<Reading>, battle: Option<LogId>) -> Result {
    let log = access::readable_log(cx, battle).await?;
    let mut verdict = proof::verify(&record_page(cx, &log, 0).await?, None);
    for before in later_pages(&log) {
        let Ok(so_far) = verdict else { break };
        verdict = so_far.followed_by(&record_page(cx, &log, before).await?);
    }
    cx.whisper(format!(
        "{} {}\n{}",
        if log.is_battle { "Battle" } else { "Dice log" },
        log.id,
        verdict.map_or_else(|flaw| flaw.to_string(), |verified| verified.to_string())
    ))
}

/// The record with the rolls that follow roll number `before`. A battle is all one page, since
/// its replay needs every roll.
async fn record_page(cx: &mut Context<Reading>, log: &Log, before: u32) -> Result<Record> {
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
    let rolls = cx.tx.numbered_rolls(log.id, before + 1..=last).await?;
    let mut battle = None;
    if log.is_battle && log.revealed {
        let loaded = storage::load(cx, log.id).await?;
        let steps = cx.tx.steps(log.id).await?.into_iter();
        battle = Some(RecordedBattle {
            rules: loaded.row.rules,
            outcome: loaded.battle.outcome(),
            rules_version: cx.tx.rules_versions(log.id).await?.join(", "),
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
    let page = cx.reveal(page).await?;
    cx.tx.let_go().await?;
    Ok(page)
}

/// For each page but the first, the number of the roll before it.
fn later_pages(log: &Log) -> impl Iterator<Item = u32> + use<> {
    let paged = if log.is_battle { 0 } else { log.rolled };
    (0..paged).step_by(ROLLS_PER_PAGE as usize).skip(1)
}

//! Rolls outside battles: the campaign's dice log, and `/roll`.

use itertools::Itertools;
use tallgrass_rules::battle::RollKind;
use tallgrass_rules::expression::Expression;
use tallgrass_rules::ruleset::Journal;

use crate::model::{Block, Entry, PersonId, Story};
use crate::proof::ProvableDice;
use crate::referee::Result;
use crate::referee::collection::{health, keeping};
use crate::referee::context::{Context, Writing};
use crate::referee::text::narration;
use crate::store::{Cause, Origin, RollBatch};

/// Rolls in the campaign's own dice log, and posts what was rolled.
pub async fn in_log<T>(
    cx: &mut Context<Writing>,
    whose: PersonId,
    write: impl FnOnce(&mut Journal) -> T,
) -> Result<T> {
    let campaign = cx.campaign.id;
    let log = match cx.tx.open_log(campaign).await? {
        Some(log) => log,
        None => (cx.tx.create_log(campaign, cx.referee.new_secret()?, false)).await?,
    };
    let (result, entries) = {
        let mut dice = ProvableDice::new(log.secret, cx.occasion.nonce, log.rolled);
        let mut journal = Journal::new(&mut dice);
        let result = write(&mut journal);
        let entries = journal.into_lines().into_iter().map(Entry::Rules);
        (result, entries.collect_vec())
    };
    let rolls = entries.iter().filter_map(Entry::roll);
    let batch = RollBatch {
        log: log.id,
        step: None,
        server: cx.occasion.server,
        channel: cx.occasion.channel,
        at: cx.occasion.now,
        nonce: cx.occasion.nonce,
        rolls: rolls.map(|roll| (Some(whose), roll)).collect(),
    };
    cx.tx.add_rolls(&batch).await?;
    let commitment = log.secret.commitment();
    match cx.public.blocks.last_mut() {
        Some(Block::Story(story)) if story.log == Some(log.id) => story.entries.extend(entries),
        _ if entries.is_empty() => {}
        _ => cx.public.blocks.push(Block::Story(Story {
            log: Some(log.id),
            entries,
            portraits: Vec::new(),
            footer: format!("Dice log {} · rolls outside battles, sealed in advance by the commitment {commitment}", log.id),
        })),
    }
    Ok(result)
}

/// Ordinary dice, or a pool from a sheet.
pub async fn roll(
    cx: &mut Context<Writing>,
    dice: &str,
    pokemon: Option<&str>,
    say: Option<&str>,
) -> Result {
    let me = cx.me.clone();
    if let Some(text) = narration(say)? {
        let who = me.token();
        cx.post_entry(Entry::Said { who, text });
    }
    if Expression::is_meant(dice) {
        let expression: Expression = dice.parse()?;
        return in_log(cx, me.person_id, |journal| {
            expression.roll(&me.token(), journal)
        })
        .await;
    }
    let mut pokemon = keeping::by_name(cx, &me, pokemon).await?;
    health::as_meant(cx, &me, &mut pokemon).await?;
    let pool = pokemon.sheet.pool(dice, pokemon.condition)?;
    let who = format!("{me}'s {}", pokemon.name);
    let roll = in_log(cx, me.person_id, |journal| {
        journal.roll_pool(&who, (RollKind::Free, "Roll"), pool)
    });
    roll.await.map(drop)
}

/// An origin that points to the latest roll of the campaign's dice log.
pub async fn last_roll(cx: &mut Context<Writing>, cause: Cause) -> Result<Origin> {
    Ok(match cx.tx.open_log(cx.campaign.id).await? {
        Some(log) => cx.origin(cause).in_log(log.id, Some(log.rolled)),
        None => cx.origin(cause),
    })
}

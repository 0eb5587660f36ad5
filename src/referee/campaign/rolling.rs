//! Rolls outside battles: the campaign's dice log, and `/roll`.

use itertools::Itertools;
use tallgrass_rules::expression::{Expression, ExpressionError};
use tallgrass_rules::items::Health;
use tallgrass_rules::names;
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

/// Ordinary dice, or dice with the scores of a Pokémon or of its trainer.
pub async fn roll(
    cx: &mut Context<Writing>,
    dice: &str,
    whose: Option<&str>,
    say: Option<&str>,
) -> Result {
    let me = cx.me.clone();
    let (_, comment) = Expression::split_comment(dice);
    for said in [say, Some(comment)] {
        if let Some(text) = narration(said)? {
            let who = me.token();
            cx.post_entry(Entry::Said { who, text });
        }
    }
    let (who, expression) = match dice.parse::<Expression>() {
        // What is unreadable alone may be a score.
        Err(ExpressionError::Unreadable(_)) => with_scores(cx, dice, whose).await?,
        plain => (me.token(), plain?),
    };
    in_log(cx, me.person_id, |journal| expression.roll(&who, journal)).await
}

/// The trainer rolls where they are named, or where only they have those scores.
async fn with_scores(
    cx: &mut Context<Writing>,
    dice: &str,
    whose: Option<&str>,
) -> Result<(String, Expression)> {
    let (me, rules) = (cx.me.clone(), cx.rules());
    let own = Expression::with_scores(dice, |it| rules.trainer_pool(it, &me.profile.skills));
    let collection = cx.tx.collection(cx.owner(&me)).await?;
    let is_trainer = |name| {
        ["me", "trainer", &me.name]
            .iter()
            .any(|it| names::same(it, name))
            && !collection.iter().any(|one| names::same(&one.name, name))
    };
    if whose.map_or(collection.is_empty(), is_trainer) {
        return Ok((me.token(), own?));
    }
    let mut pokemon = keeping::by_name(cx, &me, whose).await?;
    health::as_meant(cx, &me, &mut pokemon).await?;
    let read = |health| Expression::with_scores(dice, |it| pokemon.sheet.pool(it, health));
    Ok(match own {
        Ok(own) if whose.is_none() && read(Health::default()).is_err() => (me.token(), own),
        _ => (format!("{me}'s {}", pokemon.name), read(pokemon.condition)?),
    })
}

/// An origin that points to the latest roll of the campaign's dice log.
pub async fn last_roll(cx: &mut Context<Writing>, cause: Cause) -> Result<Origin> {
    Ok(match cx.tx.open_log(cx.campaign.id).await? {
        Some(log) => cx.origin(cause).in_log(log.id, Some(log.rolled)),
        None => cx.origin(cause),
    })
}

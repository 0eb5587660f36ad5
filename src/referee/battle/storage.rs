//! Takes a battle out of the store, and puts it back with all that an action did to it.

use std::collections::BTreeMap;

use itertools::Itertools;
use tallgrass_rules::battle::Battle;
use tallgrass_rules::items::Stack;

use super::status::{SEE_IT, elsewhere};
use super::{LoadedBattle, aftermath, status};
use crate::model::{Block, Entry, LogId, StepInput, Story, UnixTime};
use crate::proof::ProvableDice;
use crate::referee::context::{Context, Mode, Writing};
use crate::referee::error::{refusal, refuse};
use crate::referee::{Occasion, Result};
use crate::store::{Batch, RollBatch, Seat, StepRow, StoredBattle, Trainer, WhichBattle};

/// The reminder comes when this share of the deadline is left.
const REMINDER_DIVISOR: UnixTime = 4;

/// A battle of this server, running or not.
pub async fn load(cx: &mut Context<impl Mode>, id: LogId) -> Result<LoadedBattle> {
    let loaded = load_which(cx, WhichBattle::Numbered(id)).await?;
    loaded.ok_or_else(|| refusal(format!("Battle {id} was not found on this server.")))
}

/// The battle that runs in this channel or thread.
pub async fn load_here(cx: &mut Context<impl Mode>) -> Result<Option<LoadedBattle>> {
    load_which(cx, WhichBattle::RunningIn(cx.occasion.channel)).await
}

async fn load_which(
    cx: &mut Context<impl Mode>,
    which: WhichBattle,
) -> Result<Option<LoadedBattle>> {
    let stored = cx.tx.stored_battle(cx.occasion.server, which).await?;
    let Some(StoredBattle { row, log, seats }) = stored else {
        return Ok(None);
    };
    let battle = Battle::from_json(row.rules, &row.state)?;
    let dice = ProvableDice::new(log.secret, cx.occasion.nonce, log.rolled);
    Ok(Some(LoadedBattle::new(row, log, battle, seats, dice)))
}

pub async fn require_here(cx: &mut Context<impl Mode>) -> Result<LoadedBattle> {
    if let Some(loaded) = load_here(cx).await? {
        return Ok(loaded);
    }
    if let Some(me) = cx.own_trainer().cloned() {
        status::require_free(cx, &me).await?;
    }
    refuse!("No battle is running here. /battle start begins one.")
}

/// A running battle of this channel, as a button names it.
pub async fn load_running(cx: &mut Context<impl Mode>, battle: LogId) -> Result<LoadedBattle> {
    let loaded = load(cx, battle).await?;
    if loaded.is_over() {
        refuse!("That battle is over. /battle start begins another.");
    }
    if loaded.row.channel_id != cx.occasion.channel {
        let why = "That battle is played elsewhere";
        return Err(elsewhere(why, &loaded, SEE_IT));
    }
    Ok(loaded)
}

/// The running battle in which the trainer has a seat.
pub async fn load_of(cx: &mut Context<impl Mode>, of: &Trainer) -> Result<Option<LoadedBattle>> {
    match cx.tx.battle_of(of.id).await? {
        Some((battle, _)) => load(cx, battle).await.map(Some),
        None => Ok(None),
    }
}

/// The author's running battles, in every campaign of the server.
pub async fn load_own(cx: &mut Context<impl Mode>) -> Result<Vec<LoadedBattle>> {
    let mut battles = Vec::new();
    if let Some(person) = cx.tx.person(cx.occasion.server, cx.author.user).await? {
        for battle in cx.tx.battles_of(person, true).await? {
            battles.push(load(cx, battle).await?);
        }
    }
    Ok(battles)
}

/// Follows standing orders, stores the step and owes it to the battle's channel, wherever it was
/// asked for.
pub async fn save(cx: &mut Context<Writing>, mut loaded: LoadedBattle) -> Result {
    if loaded.row.channel_id != cx.occasion.channel {
        (cx.occasion.channel, cx.occasion.reply_token) = (loaded.row.channel_id, None);
    }
    let mut before = None;
    // An undo has put the state's own text back, on which the remaining snapshots depend.
    if !matches!(loaded.input, StepInput::Undo { .. }) {
        loaded.follow_orders()?;
        let state = loaded.battle.to_json()?;
        before = Some(std::mem::replace(&mut loaded.row.state, state));
    }
    let id = loaded.id();
    loaded.row.steps += 1;
    loaded.row.ended_at = loaded.is_over().then_some(cx.occasion.now);
    renew_prompts(cx, &mut loaded);
    let step = StepRow {
        number: loaded.row.steps,
        nonce: cx.occasion.nonce.to_string(),
        at: cx.occasion.now,
        voided_by: None,
        deed: loaded.input.clone(),
        entries: std::mem::take(&mut loaded.entries),
    };
    let rolls = rolls_of(&cx.occasion, &loaded, &step);
    let save_seats = |batch: &mut Batch, seats: &[Seat]| {
        seats.iter().for_each(|seat| batch.save_seat(id, seat));
    };
    let save = |batch: &mut Batch| {
        batch.save_battle(&loaded.row);
        batch.add_step(id, &step);
        batch.add_rolls(&rolls);
        save_seats(batch, &loaded.seats);
        if let (StepInput::Play { .. }, Some(before)) = (&loaded.input, &before) {
            batch.make_undoable(&loaded.row, before);
        }
    };
    cx.tx.batch(save).await?;
    settle_bags(cx, &loaded).await?;
    let story = Story {
        log: Some(id),
        entries: step.entries,
        portraits: loaded.portraits(),
        footer: String::new(),
    };
    cx.public
        .blocks
        .extend([Block::Story(story), loaded.state()]);
    cx.public.buttons = loaded.public_buttons();
    if loaded.is_over() {
        cx.tx.drop_snapshots(id, 0).await?;
        cx.tx.reveal_log(id).await?;
        aftermath::conclude(cx, &mut loaded).await?;
        cx.tx
            .batch(|batch| save_seats(batch, &loaded.seats))
            .await?;
    }
    Ok(())
}

/// Makes the same change to each stored bag as the action made to the battle's copy. An undo
/// thus reverses the change, and restores no old copy.
async fn settle_bags(cx: &mut Context<Writing>, loaded: &LoadedBattle) -> Result {
    let roster = loaded.battle.roster();
    for seat in loaded.seats.iter().filter(|_| !roster.practice) {
        settle_bag(cx, loaded, seat, &roster[seat.number()].bag).await?;
    }
    Ok(())
}

pub async fn settle_bag(
    cx: &mut Context<Writing>,
    loaded: &LoadedBattle,
    seat: &Seat,
    after: &[Stack],
) -> Result {
    let Some(before) = loaded.bags_before.get(seat.number().index()) else {
        return Ok(());
    };
    let (trainer, rules) = (seat.trainer.id, loaded.row.rules);
    let mut changes = BTreeMap::new();
    for (bag, sign) in [(&before[..], -1), (after, 1)] {
        for Stack { item, count } in bag {
            *changes.entry(&item.name).or_insert(0) += sign * i64::from(*count);
        }
    }
    changes.retain(|_, change| *change != 0);
    for (item, change) in changes {
        cx.tx.change_bag(trainer, rules, item, change).await?;
    }
    Ok(())
}

/// A question that still waits keeps its number and deadline, so that one player's choice
/// never spoils another's buttons.
fn renew_prompts(cx: &mut Context<Writing>, loaded: &mut LoadedBattle) {
    let awaited = loaded.battle.awaited().collect_vec();
    let allowed = time_allowed(cx);
    for seat in &mut loaded.seats {
        let is_awaited = awaited.contains(&seat.number());
        if is_awaited && seat.details.prompt.is_some() && !loaded.answered.contains(&seat.number())
        {
            continue;
        }
        let deadline = allowed.filter(|_| is_awaited);
        seat.details.prompt = is_awaited.then_some(loaded.row.steps);
        seat.details.due_at = deadline.map(|(whole, _)| cx.occasion.now + whole);
        seat.details.remind_at = deadline.map(|(whole, last)| cx.occasion.now + whole - last);
        if is_awaited {
            cx.ping(&seat.trainer);
        }
    }
}

/// The seconds that a player has for a question, and those that follow the reminder.
pub fn time_allowed(cx: &Context<Writing>) -> Option<(UnixTime, UnixTime)> {
    let whole = UnixTime::from(cx.campaign.settings.deadline_hours) * 60 * 60;
    (whole > 0).then_some((whole, whole / REMINDER_DIVISOR))
}

fn rolls_of<'s>(occasion: &Occasion, loaded: &LoadedBattle, step: &'s StepRow) -> RollBatch<'s> {
    let person = |number| loaded.seat(number).map(|seat| seat.trainer.person_id);
    let rolls = step.entries.iter().filter_map(Entry::roll);
    RollBatch {
        log: loaded.id(),
        step: Some(step.number),
        server: occasion.server,
        channel: loaded.row.channel_id,
        at: step.at,
        nonce: occasion.nonce,
        rolls: rolls
            .map(|roll| (roll.trainer.and_then(person), roll))
            .collect(),
    }
}

//! Takes a battle out of the store, and puts it back with all that an action did to it.

use tallgrass_rules::battle::Battle;

use super::status::elsewhere;
use super::{LoadedBattle, aftermath, bags, prompts, telling};
use crate::model::{Entry, LogId, StepInput};
use crate::proof::ProvableDice;
use crate::referee::context::{Context, Mode, Writing};
use crate::referee::error::{refusal, refuse};
use crate::referee::{Occasion, Result, people};
use crate::store::{Batch, RollBatch, Seat, StepRow, Trainer, WhichBattle};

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
    let Some(mut stored) = cx.tx.stored_battle(cx.occasion.server, which).await? else {
        return Ok(None);
    };
    for seat in &mut stored.seats {
        seat.away_until.take_if(|until| *until <= cx.occasion.now);
    }
    let battle = Battle::from_json(stored.row.rules, &stored.row.state)?;
    let dice = ProvableDice::new(stored.log.secret, cx.occasion.nonce, stored.log.rolled);
    let other_campaign = match stored.log.campaign_id {
        id if Some(id) == cx.campaign_id() => None,
        id => Some(cx.tx.campaign(id).await?),
    };
    let settings = (other_campaign.as_ref()).map_or(cx.settings(), |it| &it.settings);
    Ok(Some(LoadedBattle::new(stored, battle, dice, settings)))
}

pub async fn require_here(cx: &mut Context<impl Mode>) -> Result<LoadedBattle> {
    if let Some(loaded) = load_here(cx).await? {
        return Ok(loaded);
    }
    if let Some(me) = cx.own_key()
        && let battles = cx.tx.running_battles(me).await?
        && !battles.is_empty()
    {
        return Err(elsewhere(
            "No battle is running here. You are in these",
            &battles,
        ));
    }
    refuse!("No battle is running here. /battle start begins one.")
}

/// A running battle of this channel, as a button names it.
pub async fn load_running(cx: &mut Context<impl Mode>, battle: LogId) -> Result<LoadedBattle> {
    let loaded = load(cx, battle).await?;
    if loaded.is_over() {
        refuse!("That battle is over. /battle start begins another.");
    }
    match loaded.row.channel_id {
        channel if channel == cx.occasion.channel => Ok(loaded),
        channel => Err(elsewhere(
            "That battle is played elsewhere",
            &[(battle, channel)],
        )),
    }
}

/// The trainer's battle here, or else their only one.
pub async fn load_meant(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
) -> Result<Option<LoadedBattle>> {
    let battles = cx.tx.running_battles(trainer.id).await?;
    let here = battles
        .iter()
        .find(|battle| battle.1 == cx.occasion.channel);
    match (here, &battles[..]) {
        (Some(&(battle, _)), _) | (None, &[(battle, _)]) => load(cx, battle).await.map(Some),
        (None, []) => Ok(None),
        (None, _) => {
            let who_has = people::who_has(cx, trainer);
            Err(elsewhere(
                &format!("{who_has} several battles. Use the command in one"),
                &battles,
            ))
        }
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

/// Plays for rivals and what is queued or ordered, stores the step, and owes it to the battle's channel.
pub async fn save(cx: &mut Context<Writing>, loaded: &mut LoadedBattle) -> Result {
    cx.move_to(loaded.row.channel_id);
    let mut before = None;
    // An undo has put the state's own text back, on which the remaining snapshots depend.
    if !matches!(loaded.input, StepInput::Undo { .. }) {
        loaded.catch_up_with_bags();
        loaded.play_on(&cx.referee.workings)?;
        let state = loaded.battle.to_json()?;
        before = Some(std::mem::replace(&mut loaded.row.state, state));
    }
    let id = loaded.id();
    loaded.row.steps += 1;
    loaded.row.ended_at = loaded.is_over().then_some(cx.occasion.now);
    prompts::renew(cx, loaded);
    let step = StepRow {
        number: loaded.row.steps,
        nonce: cx.occasion.nonce.to_string(),
        at: cx.occasion.now,
        voided_by: None,
        deed: loaded.input.clone(),
        entries: loaded.entries.clone(),
    };
    let rolls = rolls_of(&cx.occasion, loaded, &step);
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
    for seat in &loaded.seats {
        bags::settle(cx, loaded, seat, &loaded.battle.roster()[seat.number()].bag).await?;
    }
    telling::post(cx, loaded).await?;
    if loaded.is_over() {
        cx.tx.drop_snapshots(id, 0).await?;
        cx.tx.rewind_rulings(id, 0).await?;
        cx.tx.reveal_log(id).await?;
        aftermath::conclude(cx, loaded).await?;
        let save = |batch: &mut Batch| save_seats(batch, &loaded.seats);
        cx.tx.batch(save).await?;
    } else if !loaded.new_rulings.is_empty() {
        for text in &loaded.new_rulings {
            cx.tx.open_ruling(id, step.number, text).await?;
        }
        cx.call_staff(format!("Battle {id} needs a ruling."))
            .await?;
    }
    Ok(())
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

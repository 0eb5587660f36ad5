//! Where a player's battles stand, and how many they may have.

use itertools::Itertools;

use super::storage;
use crate::model::{Block, ChannelId, LogId, Message};
use crate::referee::collection::characters;
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::{Error, Result, people, secrets};
use crate::store::{Character, Trainer};

/// Battles and expeditions. An expedition and its battle count as one.
const MAX_THREADS: usize = 10;

pub async fn show(cx: &mut Context<Reading>) -> Result {
    let loaded = storage::require_here(cx).await?;
    let mut message = Message::default().and_all(loaded.state_for(secrets::viewer(cx, &loaded)));
    if let Some(me) = loaded.number_of(cx.own_key()) {
        let controls = loaded.controls(me);
        let queued = loaded.queue_in_words(me).map(Block::Text);
        message
            .blocks
            .extend(queued.into_iter().chain(controls.blocks));
        (message.buttons, message.menu) = (controls.buttons, controls.menu);
    }
    cx.whisper(message)
}

/// The author's battles in every campaign of the server, those that wait for them first, and then
/// their expeditions in this one.
pub async fn show_waiting(cx: &mut Context<Reading>) -> Result {
    let (mut mine, mut others) = (Vec::new(), Vec::new());
    for loaded in storage::load_own(cx).await? {
        let battle = loaded.id();
        let seat = loaded.seats.iter().find(|seat| cx.is_own(&seat.trainer));
        let place = |text: &str| (loaded.row.channel_id, format!("Battle {battle} · {text}"));
        let has_queue = seat.is_some_and(|seat| !seat.pace.queue.is_empty());
        match seat.and_then(|seat| loaded.battle.request(seat.number())) {
            _ if loaded.is_held() => others.push(place("waiting for staff")),
            Some(request) => mine.push(place(&format!("your turn: {}", request.text))),
            None if has_queue => {
                others.push(place("waiting for someone else, with your choice queued"))
            }
            None => others.push(place("waiting for someone else")),
        }
    }
    let title = match mine.len() {
        0 => "No battle is waiting for you".to_owned(),
        1 => "1 battle is waiting for you".to_owned(),
        count => format!("{count} battles are waiting for you"),
    };
    let mut places = [mine, others].concat();
    if let Some(me) = &cx.me {
        for character in cx.tx.characters_beside(me).await? {
            let expeditions = cx.tx.expeditions_of(&character.trainer).await?.into_iter();
            places.extend(
                expeditions.map(|channel| (channel, "An expedition, ready to explore".to_owned())),
            );
        }
    }
    let places = places.into_iter().unique_by(|place| place.0).collect();
    cx.whisper(Block::Places { title, places })
}

/// The trainer may begin or join something here.
pub async fn require_room(cx: &mut Context<Writing>, trainer: &Trainer) -> Result {
    characters::require_active(cx, trainer).await?;
    for Character { trainer: other, .. } in cx.tx.characters_beside(trainer).await? {
        if other.id != trainer.id && threads_of(cx, &other).await?.contains(&cx.occasion.channel) {
            refuse!(
                "{trainer}'s player is here as {other}, and plays one character in a channel or thread."
            );
        }
    }
    let threads = threads_of(cx, trainer).await?.into_iter();
    if threads.chain([cx.occasion.channel]).unique().count() > MAX_THREADS {
        refuse!(
            "{} {MAX_THREADS} battles and expeditions going, which is the limit. /battle waiting lists them.",
            people::who_has(cx, trainer)
        );
    }
    Ok(())
}

/// Where a trainer has a battle or an expedition.
pub async fn threads_of(cx: &mut Context<impl Mode>, trainer: &Trainer) -> Result<Vec<ChannelId>> {
    let battles = cx.tx.running_battles(trainer.id).await?.into_iter();
    let expeditions = cx.tx.expeditions_of(trainer).await?;
    Ok(battles
        .map(|(_, channel)| channel)
        .chain(expeditions)
        .unique()
        .collect())
}

/// The trainer has no battle in that channel.
pub async fn require_no_battle(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    channel: ChannelId,
) -> Result {
    let mut battles = cx.tx.running_battles(trainer.id).await?;
    battles.retain(|battle| battle.1 == channel);
    if battles.is_empty() {
        return Ok(());
    }
    let why = match cx.is_own(trainer) {
        true => "You are in a battle that must end first".to_owned(),
        false => format!("{trainer} is in a battle that must end first"),
    };
    Err(elsewhere(&why, &battles))
}

/// A refusal that points to battles' channels.
pub fn elsewhere(why: &str, battles: &[(LogId, ChannelId)]) -> Error {
    let place = |&(battle, channel): &(LogId, _)| {
        (
            channel,
            format!("Battle {battle}. Use /battle status there to see it."),
        )
    };
    let (title, places) = (why.to_owned(), battles.iter().map(place).collect());
    Message::from(Block::Places { title, places }).into()
}

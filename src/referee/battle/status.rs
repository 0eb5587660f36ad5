//! Where a player's battles stand.

use super::{LoadedBattle, storage};
use crate::model::{Block, Message};
use crate::referee::context::{Context, Mode, Reading};
use crate::referee::{Error, Result, secrets};
use crate::store::Trainer;

pub(super) const SEE_IT: &str = "Use /battle status there to see it.";
const SEE_IT_OR_GIVE_UP: &str =
    "Use /battle status there to see it, or /battle forfeit to give up.";
const HELD: &str = "You have left it, but its outcome is settled only when the others finish.";

pub async fn show(cx: &mut Context<Reading>) -> Result {
    let loaded = storage::require_here(cx).await?;
    let me = loaded.number_of(cx.own_key());
    let buttons = me.map(|me| loaded.buttons(me)).unwrap_or_default();
    cx.whisper(Message::from(loaded.state_for(secrets::viewer(cx, &loaded))).with_buttons(buttons))
}

/// The author's running battles in every campaign of the server, those that wait for them first.
pub async fn show_waiting(cx: &mut Context<Reading>) -> Result {
    let (mut mine, mut others) = (Vec::new(), Vec::new());
    for loaded in storage::load_own(cx).await? {
        let battle = loaded.id();
        let seat = loaded.seats.iter().find(|seat| cx.is_own(&seat.trainer));
        let place = |text: &str| (loaded.row.channel_id, format!("Battle {battle} · {text}"));
        match seat.map(|seat| loaded.battle.expect_request(seat.number())) {
            Some(Ok(request)) => mine.push(place(&format!("your turn: {}", request.text))),
            _ => others.push(place("waiting for someone else")),
        }
    }
    let title = match mine.len() {
        0 => "No battle is waiting for you".to_owned(),
        1 => "1 battle is waiting for you".to_owned(),
        count => format!("{count} battles are waiting for you"),
    };
    cx.whisper(Block::Places {
        title,
        places: [mine, others].concat(),
    })
}

/// A trainer's party and bag belong to their battle until it ends.
pub async fn require_free(cx: &mut Context<impl Mode>, trainer: &Trainer) -> Result {
    let Some(loaded) = storage::load_of(cx, trainer).await? else {
        return Ok(());
    };

    let (who, advice) = match loaded.expect_number(trainer.id) {
        _ if !cx.is_own(trainer) => (format!("{trainer} is"), SEE_IT),
        Ok(_) => ("You are".to_owned(), SEE_IT_OR_GIVE_UP),
        Err(_) => ("Your party is".to_owned(), HELD),
    };
    let why = format!("{who} in a battle that must end first");
    Err(elsewhere(&why, &loaded, advice))
}

/// A refusal that points to the battle's channel.
pub(super) fn elsewhere(why: &str, loaded: &LoadedBattle, advice: &str) -> Error {
    let place = (
        loaded.row.channel_id,
        format!("Battle {}. {advice}", loaded.id()),
    );
    Message::from(Block::Places {
        title: why.to_owned(),
        places: vec![place],
    })
    .into()
}

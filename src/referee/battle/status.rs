//! Where a player's battles stand.

use super::Bout;
use crate::model::{Block, Message};
use crate::referee::desk::Desk;
use crate::referee::{Error, Result};
use crate::store::Trainer;

pub(super) const SEE_IT: &str = "Use /battle status there to see it.";
const SEE_IT_OR_GIVE_UP: &str =
    "Use /battle status there to see it, or /battle forfeit to give up.";
const HELD: &str = "You have left it, but its outcome is settled only when the others finish.";

impl Desk<'_> {
    pub async fn show_status(&mut self) -> Result {
        let bout = self.expect_bout_here().await?;
        let buttons = bout
            .number_of(self.me.id)
            .map(|me| bout.buttons(me))
            .unwrap_or_default();
        self.whisper(Message::from(bout.state_for(self.viewer(&bout))).with_buttons(buttons))
    }

    /// The author's running battles in every campaign of the server, those that wait for them first.
    pub async fn show_waiting(&mut self) -> Result {
        let (mut mine, mut others) = (Vec::new(), Vec::new());
        let person = self.my_person().await?;
        for battle in self.tx.battles_of(person, true).await? {
            let bout = self.bout(battle).await?;
            let seat = bout
                .seats
                .iter()
                .find(|seat| seat.trainer.person_id == person);
            let place = |text: &str| (bout.row.channel_id, format!("Battle {battle} · {text}"));
            match seat.map(|seat| bout.battle.expect_request(seat.number())) {
                Some(Ok(request)) => mine.push(place(&format!("your turn: {}", request.text))),
                _ => others.push(place("waiting for someone else")),
            }
        }
        let title = match mine.len() {
            0 => "No battle is waiting for you".to_owned(),
            1 => "1 battle is waiting for you".to_owned(),
            count => format!("{count} battles are waiting for you"),
        };
        self.whisper(Block::Places {
            title,
            places: [mine, others].concat(),
        })
    }

    /// A trainer's party and bag belong to their battle until it ends.
    pub async fn require_free(&mut self, trainer: &Trainer) -> Result {
        let Some((battle, _)) = self.tx.battle_of(trainer.id).await? else {
            return Ok(());
        };
        let bout = self.bout(battle).await?;
        let (who, advice) = match bout.expect_number(trainer.id) {
            _ if trainer.id != self.me.id => (format!("{} is", trainer.token()), SEE_IT),
            Ok(_) => ("You are".to_owned(), SEE_IT_OR_GIVE_UP),
            Err(_) => ("Your party is".to_owned(), HELD),
        };
        let why = format!("{who} in a battle that must end first");
        Err(elsewhere(&why, &bout, advice))
    }
}

/// A refusal that points to the battle's channel.
pub(super) fn elsewhere(why: &str, bout: &Bout, advice: &str) -> Error {
    let place = (
        bout.row.channel_id,
        format!("Battle {}. {advice}", bout.id()),
    );
    Message::from(Block::Places {
        title: why.to_owned(),
        places: vec![place],
    })
    .into()
}

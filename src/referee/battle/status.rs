//! Where a player's battles stand.

use crate::model::{Block, ChannelId, LogId, Message};
use crate::referee::desk::Desk;
use crate::referee::{Error, Result};
use crate::store::Trainer;

impl Desk<'_> {
    pub async fn show_status(&mut self) -> Result {
        let bout = self.expect_bout_here().await?;
        let buttons = bout
            .number_of(self.me.id)
            .map(|me| bout.buttons(me))
            .unwrap_or_default();
        self.whisper(Message::from(bout.state()).with_buttons(buttons))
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
        let Some((battle, channel)) = self.tx.battle_of(trainer.id).await? else {
            return Ok(());
        };
        let who = if trainer.id == self.me.id {
            "You are".to_owned()
        } else {
            format!("{} is", trainer.token())
        };
        Err(self.elsewhere(
            &format!("{who} in a battle that must end first"),
            battle,
            channel,
        ))
    }

    pub(super) fn elsewhere(&self, why: &str, battle: LogId, channel: ChannelId) -> Error {
        let place = (
            channel,
            format!(
                "Battle {battle}. Use /battle status there to see it, or /battle forfeit to give up."
            ),
        );
        Message::from(Block::Places {
            title: why.to_owned(),
            places: vec![place],
        })
        .into()
    }
}

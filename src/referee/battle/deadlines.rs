//! Reminds a player who is away, then acts for them.

use tallgrass_rules::battle::{Command, TrainerId, Verb};

use super::Bout;
use crate::model::{ChannelId, DefaultAction, UnixTime};
use crate::referee::desk::Desk;
use crate::referee::{Occasion, Referee, Result};
use crate::store::{Due, StoreError};

/// A player who misses this many deadlines in a row forfeits.
const MAX_MISSED: u8 = 3;

impl Referee {
    /// Deals with every reminder and deadline that has come, each in its own transaction, and
    /// returns how many posts that owes.
    pub async fn keep_deadlines(&self, now: UnixTime) -> Result<usize, StoreError> {
        let seats = self.store.read().await?.due_seats(now).await?;
        let mut posts = 0;
        for due in seats {
            match Box::pin(self.keep_deadline(due, now)).await {
                Ok(posted) => posts += usize::from(posted),
                Err(error) => tracing::error!(battle = %due.battle_id, %error, "a deadline failed"),
            }
        }
        Ok(posts)
    }

    async fn keep_deadline(&self, due: Due, now: UnixTime) -> Result<bool> {
        let mut tx = self.store.write().await?;
        let (campaign, trainer) = (
            tx.campaign(due.campaign_id).await?,
            tx.trainer(due.trainer_id).await?,
        );
        // The player may have answered since the list was read.
        let seat = tx
            .seats(due.battle_id)
            .await?
            .into_iter()
            .find(|seat| seat.trainer.id == trainer.id);
        let Some((seat, due_at)) = seat.and_then(|seat| seat.details.due_at.map(|at| (seat, at)))
        else {
            return Ok(false);
        };
        if seat.details.remind_at.unwrap_or(due_at) > now {
            return Ok(false);
        }
        let (server, nonce) = (due.server_id, due_at.cast_unsigned());
        let occasion = Occasion {
            server,
            channel: ChannelId::default(),
            now,
            nonce,
            reply_token: None,
        };
        let mut desk = Desk::new(self, tx, occasion, campaign, trainer);
        let bout = desk.bout(due.battle_id).await?;
        desk.move_to(&bout);
        match seat.details.remind_at {
            Some(_) => desk.remind(bout, seat.number()).await?,
            None => desk.time_out(bout, seat.number()).await?,
        }
        Ok(desk.finish().await?.post.is_some())
    }
}

impl Desk<'_> {
    async fn remind(&mut self, mut bout: Bout, trainer: TrainerId) -> Result {
        let (battle, now, allowed) = (bout.id(), self.occasion.now, self.time_allowed());
        let Some(seat) = bout.seat_mut(trainer) else {
            return Ok(());
        };
        seat.details.remind_at = None;
        // After an outage of the bot, the reminder still leaves its usual time to answer.
        seat.details.due_at =
            allowed.and_then(|(_, last)| seat.details.due_at.max(Some(now + last)));
        self.tx.save_seat(battle, seat).await?;
        if allowed.is_some() {
            self.ping(&seat.trainer);
            self.announce(format!(
                "Reminder: this battle is waiting for {}.",
                self.me.token()
            ));
            self.public.blocks.push(bout.state());
            self.public.buttons = bout.public_buttons();
        }
        Ok(())
    }

    async fn time_out(&mut self, mut bout: Bout, trainer: TrainerId) -> Result {
        let Some(seat) = bout.seat_mut(trainer) else {
            return Ok(());
        };
        seat.details.missed += 1;
        let (missed, name) = (seat.details.missed, self.me.token());
        if missed >= MAX_MISSED {
            bout.remark(format!(
                "{name} has missed {MAX_MISSED} deadlines in a row."
            ));
            bout.apply(Command::Forfeit { trainer })?;
            return self.save_bout(bout).await;
        }
        let request = bout.battle.expect_request(trainer)?;
        let attack = match self.campaign.settings.default_action {
            DefaultAction::Attack => request.with_verb(Verb::Move).next(),
            DefaultAction::Hold => None,
        };
        bout.remark(format!(
            "{name} missed the deadline ({missed} of {MAX_MISSED}), so the default action is taken."
        ));
        if let Some(offer) = attack.or(request.mildest()) {
            bout.choose(trainer, offer.key.clone(), None)?;
        }
        self.save_bout(bout).await
    }
}

//! Reminds a player who is away, then acts for them.

use tallgrass_rules::battle::{Command, Step, TrainerId, Verb};

use super::{LoadedBattle, prompts, storage, telling};
use crate::model::{DefaultAction, UnixTime};
use crate::referee::context::{Context, Rights, Writing};
use crate::referee::job::task;
use crate::referee::{Call, Occasion, Person, Referee, Result};
use crate::store::{Due, StoreError};

/// A player who misses this many deadlines in a row forfeits.
const MAX_MISSED: u8 = 3;

impl Referee {
    /// Deals with every reminder and deadline that has come, each in its own transaction, and
    /// returns how many posts that owes.
    pub async fn keep_deadlines(&self, now: UnixTime) -> Result<usize, StoreError> {
        let seats = self.store.reader().await?.due_seats(now).await?;
        let mut posts = 0;
        for due in seats {
            let referee = self.for_one_action();
            let attempt = || Box::pin(referee.keep_deadline(due, now));
            match referee.attempt(None, attempt).await {
                Ok(posted) => posts += usize::from(posted),
                Err(error) => tracing::error!(battle = %due.battle_id, %error, "a deadline failed"),
            }
        }
        Ok(posts)
    }

    /// The bot acts in the player's name, in the battle's channel.
    async fn keep_deadline(&self, due: Due, now: UnixTime) -> Result<bool> {
        let mut tx = self.store.write().await?;
        let (battle, seats) = (
            tx.battle(due.battle_id).await?,
            tx.seats(due.battle_id).await?,
        );
        let seat = (seats.into_iter()).find(|seat| seat.trainer.id == due.trainer_id);
        let Some((battle, seat)) = battle.zip(seat) else {
            return Ok(false);
        };
        // The player may have answered since the list was read.
        let has_come = |due_at: &UnixTime| seat.details.remind_at.unwrap_or(*due_at) <= now;
        let Some((user, due_at)) = (seat.trainer.user_id).zip(seat.details.due_at.filter(has_come))
        else {
            return Ok(false);
        };
        let (campaign, name) = (
            tx.campaign(due.campaign_id).await?,
            seat.trainer.name.clone(),
        );
        let call = Call {
            occasion: Occasion {
                server: due.server_id,
                channel: battle.channel_id,
                now,
                nonce: due_at.cast_unsigned(),
                reply_token: None,
            },
            home: campaign.channel_id,
            person: Person { user, name },
            roles: Vec::new(),
            manages_server: false,
        };
        let (number, is_reminder) = (seat.number(), seat.details.remind_at.is_some());
        let mut cx = Context::new(self, tx, call, Rights::Player, (campaign, seat.trainer));
        cx.is_present = false;
        let loaded = storage::load(&mut cx, battle.id).await?;
        let task = match is_reminder || loaded.is_held() {
            true => task!(|cx| remind(cx, loaded, number).await),
            false => task!(|cx| time_out(cx, loaded, number).await),
        };
        Ok(cx.change(task).await?.0.post.is_some())
    }
}

async fn remind(cx: &mut Context<Writing>, mut loaded: LoadedBattle, trainer: TrainerId) -> Result {
    let allowed = prompts::time_allowed(cx).filter(|_| !loaded.is_held());
    let (battle, now) = (loaded.id(), cx.occasion.now);
    let Some(seat) = loaded.seat_mut(trainer) else {
        return Ok(());
    };
    seat.details.remind_at = None;
    // After an outage of the bot, the reminder still leaves its usual time to answer.
    seat.details.due_at = allowed.and_then(|(_, last)| seat.details.due_at.max(Some(now + last)));
    cx.tx.save_seat(battle, seat).await?;
    if allowed.is_some() {
        telling::remind(cx, &loaded, &[trainer]);
    }
    Ok(())
}

async fn time_out(
    cx: &mut Context<Writing>,
    mut loaded: LoadedBattle,
    trainer: TrainerId,
) -> Result {
    let Some(seat) = loaded.seat_mut(trainer) else {
        return Ok(());
    };
    seat.details.missed += 1;
    let (missed, name) = (seat.details.missed, cx.me.token());
    if missed >= MAX_MISSED {
        loaded.remark(format!(
            "{name} has missed {MAX_MISSED} deadlines in a row."
        ));
        loaded.apply(Command::Forfeit { trainer })?;
        return storage::save(cx, &mut loaded).await;
    }
    loaded.remark(format!(
        "{name} missed the deadline ({missed} of {MAX_MISSED}), so the default action is taken."
    ));
    let first = loaded.battle.expect_request(trainer)?;
    let (mut next, mut served) = (Some(first.clone()), Vec::new());
    while let Some(request) = next {
        let attack = match cx.campaign.settings.default_action {
            DefaultAction::Attack => request.with_verb(Verb::Move).next(),
            DefaultAction::Hold => None,
        };
        if let Some(offer) = attack.or(request.mildest()) {
            loaded.choose(trainer, offer.key.clone(), None)?;
        }
        // In doubles, one deadline is for both Pokémon.
        served.push(request.pokemon);
        next = (loaded.battle.request(trainer)).filter(|it| {
            it.step == first.step
                && matches!(it.step, Step::Act | Step::Trainer)
                && !served.contains(&it.pokemon)
        });
    }
    storage::save(cx, &mut loaded).await
}

//! Gets a referee's reply to Discord. The channel's lock is given up before any wait for a limit.

use std::time::Duration;

use poise::serenity_prelude::{CreateModal, MessageFlags};
use serde::Serialize;
use serde_json::json;
use tokio::time::{Instant, timeout_at};

use super::exchange::Exchange;
use super::layout::Part;
use super::outbox::{ChannelLock, Delay, SendPermit};
use super::rest::{Callback, Destination, Failure, Patience};
use crate::model::{Block, ChannelId, Message};
use crate::referee::Reply;
use crate::store::OwedPost;

/// How often an interaction comes back to a channel after a limit, and the longest such limit.
/// Beyond either, the sender takes over.
const RETURNS: usize = 5;
const SHORT_LIMIT: Duration = Duration::from_secs(5);
/// How long a post waits for the global rate limit before a follow-up, which may repeat, carries it.
const SLOT_WAIT: Duration = Duration::from_secs(1);

impl Exchange<'_> {
    pub async fn deliver(&self, reply: Reply, lock: Option<ChannelLock>, is_deferred: bool) {
        let kind = if self.turns_page && !reply.is_refusal {
            Callback::Update
        } else {
            Callback::Message
        };
        let Some(post) = reply.post else {
            drop(lock);
            // With no message either, the gateway delivered it twice and the first was answered.
            if let Some(private) = reply.private {
                self.whisper(&private, kind, is_deferred, &mut None).await;
            }
            return;
        };
        let mut lock = lock.filter(|lock| lock.channel == post.channel_id);
        let is_own_reply = reply.private.is_none() && !is_deferred && !reply.is_behind;
        let outcome = match &lock {
            Some(lock) if is_own_reply => self.reply_with(&post, lock).await,
            _ => Replied::Not,
        };
        let is_answered = match outcome {
            Replied::Wholly => {
                drop(lock);
                return self.check_thread().await;
            }
            Replied::Partly => true,
            Replied::Perhaps => false,
            Replied::Not => {
                let private = reply.private.unwrap_or_else(|| pointer(post.channel_id));
                self.whisper(&private, kind, is_deferred, &mut lock).await
            }
        };
        match lock {
            Some(lock) => self.catch_up(lock, is_answered).await,
            None => self.bot.sender.wake(),
        }
    }

    /// Answers with a few private words.
    pub async fn tell(&self, words: impl Into<String>, is_deferred: bool) {
        let message = Message::text(words);
        self.whisper(&message, Callback::Message, is_deferred, &mut None)
            .await;
    }

    pub async fn show_form(&self, form: &CreateModal) {
        if let Err(failure) = self.call_back(Patience::BRIEF, Callback::Form, form).await {
            tracing::warn!(%failure, "a form was not shown");
        }
    }

    /// Says whether the interaction may now be deferred.
    pub async fn defer(&self) -> bool {
        let in_private = json!({ "flags": MessageFlags::EPHEMERAL });
        let patience = Patience::BRIEF.except_for_limits();
        let deferred = self.call_back(patience, Callback::Defer, &in_private).await;
        if let Err(failure) = &deferred {
            tracing::warn!(%failure, "an interaction could not be deferred");
        }
        !matches!(deferred, Err(Failure::Limited(_)))
    }

    /// The usual case: the post's first part is the interaction's own reply.
    async fn reply_with(&self, post: &OwedPost, _lock: &ChannelLock) -> Replied {
        let sender = &self.bot.sender;
        let parts = sender.lay_out(&post.message);
        let Some(first) = parts.first().filter(|first| !first.is_bulky()) else {
            return Replied::Not;
        };
        let payload = first.payload().await;
        let reply = Destination::Callback(self.id, self.token, Callback::Message);
        let send = || self.bot.rest.deliver(reply, &payload);
        match Patience::BRIEF.except_for_limits().retry(send).await {
            Ok(Some(message)) => match sender.mark_posted(post, &parts, 0, message).await {
                Ok(()) if parts.len() == 1 => Replied::Wholly,
                _ => Replied::Partly,
            },
            Ok(None) => Replied::Partly,
            Err(failure) => {
                tracing::warn!(%failure, "a reply failed");
                match failure {
                    Failure::Limited(_) => Replied::Not,
                    _ if failure.is_about_content() => Replied::Not,
                    _ => Replied::Perhaps,
                }
            }
        }
    }

    /// Posts what the channel is still owed, which in a closed channel only follow-ups can.
    async fn catch_up(&self, mut lock: ChannelLock, is_answered: bool) {
        let (sender, token) = (&self.bot.sender, is_answered.then_some(self.token));
        let (channel, began) = (lock.channel, Instant::now());
        let (mut slot, mut returns) = (None, 0..RETURNS);
        loop {
            let insists_on_nonce = began.elapsed() < SLOT_WAIT;
            let permit = SendPermit {
                slot: slot.take(),
                token,
                insists_on_nonce,
            };
            match sender.drain(&lock, permit).await {
                Ok(()) => return,
                Err(Delay::NoSlot) if insists_on_nonce => {
                    drop(lock);
                    let coming = timeout_at(began + SLOT_WAIT, self.bot.rest.slot());
                    slot = coming.await.ok();
                }
                Err(Delay::Discord(Failure::Limited(wait)))
                    if is_answered && wait <= SHORT_LIMIT && returns.next().is_some() =>
                {
                    drop(lock);
                    tokio::time::sleep(wait).await;
                }
                Err(delay) => {
                    tracing::warn!(%delay, "a post is left to the sender");
                    return sender.wake();
                }
            }
            lock = sender.lock(channel).await;
        }
    }

    /// Answers in private, and says whether that worked.
    async fn whisper(
        &self,
        message: &Message,
        kind: Callback,
        is_deferred: bool,
        lock: &mut Option<ChannelLock>,
    ) -> bool {
        let parts = self.bot.sender.lay_out_in_private(message);
        let is_bulky = parts.first().is_some_and(Part::is_bulky);
        let first = if is_deferred || (is_bulky && self.defer().await) {
            Destination::Original(self.token)
        } else {
            Destination::Callback(self.id, self.token, kind)
        };
        let follow_ups = std::iter::repeat(Destination::FollowUp(self.token));
        for (part, to) in parts.iter().zip(std::iter::once(first).chain(follow_ups)) {
            let mut sent = self.send_in_private(to, part, lock).await;
            if sent.as_ref().is_err_and(Failure::is_about_content) {
                sent = self.send_in_private(to, &Part::apology(), lock).await;
            }
            if let Err(failure) = sent {
                tracing::warn!(%failure, "a private reply was lost");
                return false;
            }
        }
        true
    }

    /// Before any pause, the lock goes to the sender.
    pub async fn send_in_private(
        &self,
        to: Destination<'_>,
        part: &Part,
        lock: &mut Option<ChannelLock>,
    ) -> Result<(), Failure> {
        let payload = part.payload().await;
        let (payload, patience) = match to {
            Destination::Callback(_, _, Callback::Update) => (payload, Patience::BRIEF),
            Destination::Callback(..) => (payload.in_private(), Patience::BRIEF),
            _ => (payload.in_private(), Patience::AMPLE),
        };
        let hand_over = || {
            if lock.take().is_some() {
                self.bot.sender.wake();
            }
        };
        let send = || self.bot.rest.deliver(to, &payload);
        patience.retry_after(hand_over, send).await.map(drop)
    }

    async fn call_back(
        &self,
        patience: Patience,
        kind: Callback,
        data: &(impl Serialize + Sync),
    ) -> Result<(), Failure> {
        let send = || {
            self.bot
                .rest
                .call_back((self.id, self.token), kind, data, &[])
        };
        patience.retry(send).await.map(drop)
    }
}

/// Whether an interaction's own reply carried its post.
enum Replied {
    Wholly,
    /// There is a reply, but the post is not yet marked as done.
    Partly,
    /// The sender has to look.
    Perhaps,
    /// The interaction still awaits its answer.
    Not,
}

fn pointer(channel: ChannelId) -> Message {
    Message::from(Block::Places {
        title: "Done".to_owned(),
        places: vec![(channel, "The result is posted there.".to_owned())],
    })
}

//! Posts what the outbox owes: in order within a channel, and never holding one up for another.
//!
//! Whoever posts to a channel holds its lock. An interaction takes the lock before it acts and
//! keeps it until it has replied, so the sender only ever finds what a reply could not deliver.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use thiserror::Error;
use tokio::sync::{Notify, OwnedMutexGuard};
use tokio_util::sync::CancellationToken;

use super::layout::{self, Part};
use super::now;
use super::rest::{Destination, Failure, Rest, Slot};
use crate::model::{ChannelId, Message, MessageId, UnixTime};
use crate::store::{OwedPost, Receipt, Store, StoreError};

/// The outbox is read this often even if nobody says that there is something in it.
const ROUND_INTERVAL: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// How long an interaction's token works.
const TOKEN_LIFE: UnixTime = 15 * 60;

/// The right to post to one channel.
pub struct ChannelLock {
    pub channel: ChannelId,
    _guard: OwnedMutexGuard<()>,
}

/// Why a channel is still owed something.
#[derive(Debug, Error)]
pub enum Delay {
    #[error(transparent)]
    Discord(#[from] Failure),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("the global rate limit is used up")]
    NoSlot,
}

/// What there is to post with.
#[derive(Default)]
pub struct SendPermit<'a> {
    pub slot: Option<Slot>,
    /// That of an interaction which was answered in the channel. Its follow-ups have no nonce, so
    /// they come second, but they need no permission and are exempt from the global rate limit.
    pub token: Option<&'a str>,
    /// The token is then only for a channel that is closed to the bot.
    pub insists_on_nonce: bool,
}

pub struct OutboxSender {
    store: Store,
    rest: Arc<Rest>,
    sprites: String,
    woken: Notify,
    state: Mutex<SenderState>,
}

#[derive(Default)]
struct SenderState {
    locks: HashMap<ChannelId, Weak<tokio::sync::Mutex<()>>>,
    /// The channels for which a task is at work.
    tended: HashSet<ChannelId>,
    /// What was posted but could not be marked so, as on a full disk. It must not be posted again.
    unrecorded: HashMap<ChannelId, Receipt>,
}

impl OutboxSender {
    pub fn new(store: Store, rest: Arc<Rest>, sprites: String) -> Self {
        Self {
            store,
            rest,
            sprites,
            woken: Notify::new(),
            state: Mutex::default(),
        }
    }

    pub fn wake(&self) {
        self.woken.notify_one();
    }

    pub fn lay_out(&self, message: &Message) -> Vec<Part> {
        layout::parts(message, &self.sprites)
    }

    pub fn lay_out_in_private(&self, message: &Message) -> Vec<Part> {
        layout::private_parts(message, &self.sprites)
    }

    pub async fn lock(&self, channel: ChannelId) -> ChannelLock {
        let lock = {
            let mut state = self.state();
            let lock = state
                .locks
                .get(&channel)
                .and_then(Weak::upgrade)
                .unwrap_or_default();
            state.locks.insert(channel, Arc::downgrade(&lock));
            lock
        };
        ChannelLock {
            channel,
            _guard: lock.lock_owned().await,
        }
    }

    pub async fn run(self: Arc<Self>, stopping: CancellationToken) {
        while !stopping.is_cancelled() {
            let owed = async { self.store.reader().await?.owed_channels().await };
            match owed.await {
                Ok(channels) => {
                    for channel in channels
                        .into_iter()
                        .filter(|&channel| self.state().tended.insert(channel))
                    {
                        tokio::spawn(
                            stopping
                                .clone()
                                .run_until_cancelled_owned(self.clone().tend(channel)),
                        );
                    }
                }
                Err(error) => tracing::error!(%error, "the outbox cannot be read"),
            }
            self.state().locks.retain(|_, lock| lock.strong_count() > 0);
            stopping
                .run_until_cancelled(tokio::time::timeout(ROUND_INTERVAL, self.woken.notified()))
                .await;
        }
    }

    async fn tend(self: Arc<Self>, channel: ChannelId) {
        let mut pauses = ExponentialBuilder::new()
            .with_max_delay(LONGEST_PAUSE)
            .without_max_times()
            .build();
        loop {
            // Nobody waits for the rate limit inside a lock, where it would make players late too.
            let permit = SendPermit {
                slot: Some(self.rest.slot().await),
                ..SendPermit::default()
            };
            let drained = self.drain(&self.lock(channel).await, permit).await;
            match drained {
                Ok(()) => break,
                Err(Delay::NoSlot) => {}
                Err(Delay::Discord(Failure::Limited(wait))) => tokio::time::sleep(wait).await,
                Err(delay) => {
                    tracing::warn!(%channel, %delay, "a post must wait");
                    tokio::time::sleep(pauses.next().unwrap_or(LONGEST_PAUSE)).await;
                }
            }
        }
        self.state().tended.remove(&channel);
    }

    /// Posts until nothing is owed or the channel is stuck. It never waits.
    pub async fn drain(&self, lock: &ChannelLock, mut permit: SendPermit<'_>) -> Result<(), Delay> {
        let unrecorded = self.state().unrecorded.remove(&lock.channel);
        if let Some(receipt) = unrecorded {
            self.record(receipt).await?;
        }
        loop {
            let next = self.store.reader().await?.next_post(lock.channel).await?;
            let Some(post) = next else { return Ok(()) };
            let parts = self.lay_out(&post.message);
            // At least the last part, should a newer version split the message into fewer.
            let first = (post.parts_posted as usize).min(parts.len().saturating_sub(1));
            for (index, part) in parts.iter().enumerate().skip(first) {
                match self.deliver(&post, index, part, &mut permit).await {
                    Ok(message) => self.mark_posted(&post, &parts, index, message).await?,
                    Err(Delay::Discord(failure)) if failure.is_about_content() => {
                        self.set_aside(&post, &parts, index, &failure, &mut permit)
                            .await?;
                    }
                    Err(limited @ Delay::Discord(Failure::Limited(_))) => return Err(limited),
                    Err(Delay::Discord(failure)) => return self.mark_failed(&post, failure).await,
                    Err(delay) => return Err(delay),
                }
            }
        }
    }

    async fn deliver(
        &self,
        post: &OwedPost,
        index: usize,
        part: &Part,
        permit: &mut SendPermit<'_>,
    ) -> Result<MessageId, Delay> {
        let payload = part.payload().await;
        let may_be_posted = index == 0 && now() - post.at < TOKEN_LIFE;
        if let Some(token) = post.reply_token.as_deref().filter(|_| may_be_posted) {
            let found = async {
                let reply = self.rest.original(token).await?;
                if !reply.is_public() {
                    return Ok(None);
                }
                self.rest
                    .complete(Destination::Original(token), &reply, &payload)
                    .await
                    .map(Some)
            };
            match found.await {
                Ok(Some(reply)) => return Ok(reply),
                Err(failure) if failure.is_passing() => return Err(failure.into()),
                _ => {}
            }
        }
        let obstacle = match permit.slot.take().or_else(|| self.rest.slot_now()) {
            Some(_slot) => {
                let nonce = format!("{:x}-{:x}-{index:x}", post.at, post.id.0);
                let channel = Destination::Channel(post.channel_id, &nonce);
                match self.rest.deliver(channel, &payload).await {
                    Err(failure) if failure.closes_channel() => failure.into(),
                    posted => return Ok(posted?.unwrap_or_default()),
                }
            }
            None if permit.insists_on_nonce => return Err(Delay::NoSlot),
            None => Delay::NoSlot,
        };
        let Some(token) = permit.token else {
            return Err(obstacle);
        };
        match self
            .rest
            .deliver(Destination::FollowUp(token), &payload)
            .await
        {
            Ok(posted) => Ok(posted.unwrap_or_default()),
            Err(failure) if failure.is_passing() || failure.is_about_content() => {
                Err(failure.into())
            }
            Err(_) => Err(obstacle),
        }
    }

    /// Says in the channel that a part was refused, and keeps it where it holds nothing up.
    async fn set_aside(
        &self,
        post: &OwedPost,
        parts: &[Part],
        index: usize,
        why: &Failure,
        permit: &mut SendPermit<'_>,
    ) -> Result<(), Delay> {
        match self
            .deliver(post, index, &parts[index].placeholder(), permit)
            .await
        {
            Ok(_) | Err(Delay::Discord(Failure::Refused { .. })) => {}
            Err(delay) => return Err(delay),
        }
        let mut tx = self.store.write().await?;
        tx.call_staff_about(post.id, now()).await?;
        tx.set_aside(post.id, index + 1 == parts.len(), &why.to_string())
            .await?;
        tx.commit().await?;
        tracing::warn!(channel = %post.channel_id, %why, "a post is set aside");
        Ok(())
    }

    pub async fn mark_posted(
        &self,
        post: &OwedPost,
        parts: &[Part],
        index: usize,
        message: MessageId,
    ) -> Result<(), StoreError> {
        self.record(Receipt {
            post: post.id,
            is_last_part: index + 1 >= parts.len(),
            channel: post.channel_id,
            message,
            showings: parts
                .get(index)
                .map(|part| part.showings.clone())
                .unwrap_or_default(),
        })
        .await
    }

    async fn mark_failed(&self, post: &OwedPost, failure: Failure) -> Result<(), Delay> {
        let stuck = matches!(failure, Failure::Refused { .. }).then(|| failure.to_string());
        let mut tx = self.store.write().await?;
        if stuck.is_some() {
            tx.call_staff_about(post.id, now()).await?;
        }
        tx.mark_stuck(post.id, stuck.as_deref()).await?;
        tx.commit().await?;
        let Some(why) = stuck else {
            return Err(failure.into());
        };
        tracing::warn!(channel = %post.channel_id, why, "posts are stuck until someone plays there or staff move them");
        Ok(())
    }

    async fn record(&self, receipt: Receipt) -> Result<(), StoreError> {
        let written = async { self.store.write().await?.commit_receipt(&receipt).await }.await;
        if written.is_err() {
            self.state().unrecorded.insert(receipt.channel, receipt);
        }
        written
    }

    fn state(&self) -> MutexGuard<'_, SenderState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

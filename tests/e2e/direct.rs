//! Calls the referee without Discord, for when the clock or the dice must be chosen.

use std::sync::atomic::{AtomicU64, Ordering};

use tallgrass::model::{ChannelId, Message, MessageId, Press, ServerId, UnixTime, UserId};
use tallgrass::referee::{Action, Call, Look, Occasion, Person, Referee, Reply};
use tallgrass::store::Receipt;

/// Far more presses than 200 rounds can take.
const MOST_PRESSES: usize = 5000;

static INTERACTIONS: AtomicU64 = AtomicU64::new(1);

/// A member of staff who also plays, in one channel.
#[derive(Clone, Copy)]
pub struct Direct<'a> {
    pub referee: &'a Referee,
    pub server: ServerId,
    pub channel: ChannelId,
    pub user: UserId,
    pub now: UnixTime,
}

impl<'a> Direct<'a> {
    pub fn new(referee: &'a Referee, channel: i64, user: i64, now: UnixTime) -> Self {
        Self {
            referee,
            server: ServerId(1),
            channel: ChannelId(channel),
            user: UserId(user),
            now,
        }
    }

    pub fn person(self) -> Person {
        Person {
            user: self.user,
            name: format!("Player {}", self.user),
        }
    }

    /// A new interaction.
    pub fn call(self) -> Call {
        let Self {
            server,
            channel,
            now,
            ..
        } = self;
        // Unlike any that an earlier run has stored.
        let nonce = now.cast_unsigned() * 1_000_000 + INTERACTIONS.fetch_add(1, Ordering::Relaxed);
        Call {
            occasion: Occasion {
                server,
                channel,
                now,
                nonce,
                reply_token: None,
            },
            home: channel,
            person: self.person(),
            roles: Vec::new(),
            manages_server: true,
        }
    }

    /// Leaves any post in the outbox.
    pub async fn attempt(self, action: impl Into<Action>) -> Reply {
        self.referee.perform(&self.call(), action.into()).await
    }

    /// Does something that must not be refused, and gives the post, or else the private answer.
    pub async fn act(self, action: impl Into<Action>) -> Message {
        let reply = self.attempt(action).await;
        assert!(!reply.is_refusal, "{reply:?}");
        self.take_posts()
            .await
            .pop()
            .or(reply.private)
            .expect("an answer")
    }

    pub async fn press(self, message: &Message, label: &str) -> Message {
        let button = message
            .buttons
            .iter()
            .find(|button| button.label.starts_with(label));
        self.act(Action::Press(button.expect("such a button").press.clone()))
            .await
    }

    /// Presses the first button that answers the battle's question, if it has one for this user.
    pub async fn take_turn(self) -> Option<Message> {
        let status = self.attempt(Look::Status).await.private?;
        let answer = status
            .buttons
            .into_iter()
            .find(|button| matches!(button.press, Press::Choose { .. }))?;
        Some(self.act(Action::Press(answer.press)).await)
    }

    /// Takes turns for as long as the battle asks this user.
    pub async fn play_on(self) {
        for _ in 0..MOST_PRESSES {
            if self.take_turn().await.is_none() {
                return;
            }
        }
        panic!("the battle does not end");
    }

    /// What the channel is owed, which is then marked as posted.
    pub async fn take_posts(self) -> Vec<Message> {
        let mut tx = self.referee.store().write().await.expect("a transaction");
        let mut messages = Vec::new();
        while let Some(post) = tx.next_post(self.channel).await.expect("the outbox") {
            let receipt = Receipt {
                post: post.id,
                is_last_part: true,
                channel: self.channel,
                message: MessageId(1),
                showings: Vec::new(),
            };
            tx.record_receipt(&receipt).await.expect("a receipt");
            messages.push(post.message);
        }
        tx.commit().await.expect("a commit");
        messages
    }
}

/// All the text in a message, to search in.
pub fn words(message: &Message) -> String {
    serde_json::to_string(&message.blocks).expect("JSON")
}

//! One thing that a person does, from typing it to reading the reply.

use std::{
    ops::Deref,
    pin::Pin,
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::Value;
use tokio::{
    sync::watch,
    time::{timeout, timeout_at},
};

use super::{
    Answer, Channel, Choice, Id, Message, Modal, PATIENCE,
    commands::Argument,
    interactions::{CALLBACK_DEADLINE, Origin, Progress},
    state::Shared,
};

pub(super) enum Payload {
    Command(String, Vec<(String, Argument)>),
    Ready(Value),
}

/// Await it for the reply, which fails the test if none comes; or `send` it and go on.
#[must_use = "nothing is sent until the action is awaited or `send` is called"]
pub struct Action {
    shared: Shared,
    server: Id,
    origin: Origin,
    payload: Payload,
}

impl Action {
    pub(super) fn new(channel: &Channel, origin: Origin, payload: Payload) -> Self {
        Self {
            shared: channel.shared.clone(),
            server: channel.server,
            origin,
            payload,
        }
    }

    /// Fills an option with text, a number, a `bool`, `&Member`, `&Channel` or `Role`.
    pub fn with(mut self, option: &str, value: impl Into<Argument>) -> Self {
        let Payload::Command(_, arguments) = &mut self.payload else {
            panic!("only a command has options");
        };
        arguments.push((option.to_owned(), value.into()));
        self
    }

    pub fn with_file(self, option: &str, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.with(option, Argument::File(name.to_owned(), bytes.into().into()))
    }

    /// Sends it now. Fails the test if Discord's app would not let anyone send it.
    #[track_caller]
    pub fn send(self) -> Pending {
        let mut state = self.shared.lock();
        let (what, data) = match self.payload {
            Payload::Ready(data) => (
                format!("{:?} {}", self.origin.kind, data["custom_id"]),
                data,
            ),
            Payload::Command(path, arguments) => {
                match state.invocation(self.server, &path, &arguments) {
                    Ok(data) => (format!("/{path}"), data),
                    Err(why) => panic!("/{path} cannot be sent: {why}"),
                }
            }
        };
        let (interaction, progress) = state.interact(self.origin, &data);
        Pending {
            interaction,
            what,
            deadline: Instant::now() + CALLBACK_DEADLINE,
            progress,
        }
    }

    /// Sends it, and gives up quietly as [`Pending::try_reply`] does.
    pub async fn try_reply(self, patience: Duration) -> Option<Reply> {
        self.send().try_reply(patience).await
    }
}

impl IntoFuture for Action {
    type Output = Reply;
    type IntoFuture = Pin<Box<dyn Future<Output = Reply> + Send>>;

    #[track_caller]
    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.send().reply())
    }
}

/// An action that has been sent.
pub struct Pending {
    pub interaction: Id,
    what: String,
    deadline: Instant,
    progress: watch::Receiver<Progress>,
}

impl Pending {
    /// The time to the first callback, or `None` once Discord's 3 seconds are up.
    pub async fn acknowledged(&mut self) -> Option<Duration> {
        let callback = self.progress.wait_for(|it| it.latency.is_some());
        let progress = timeout_at(self.deadline.into(), callback).await.ok()?;
        progress.ok()?.latency
    }

    /// Waits for the answer, past a deferral, and fails the test if there is none.
    pub async fn reply(mut self) -> Reply {
        let what = self.what.clone();
        let is_in_time = self.acknowledged().await.is_some();
        assert!(is_in_time, "{what}: the application did not respond");
        let reply = self.try_reply(PATIENCE).await;
        reply.unwrap_or_else(|| panic!("{what} was deferred and never answered"))
    }

    /// The reply, or `None` if the callback misses its deadline or patience runs out first.
    pub async fn try_reply(mut self, patience: Duration) -> Option<Reply> {
        let answered = async move {
            let latency = self.acknowledged().await?;
            let progress = self
                .progress
                .wait_for(|it| it.answer.is_some())
                .await
                .ok()?;
            Some(Reply {
                interaction: self.interaction,
                answer: progress.answer.clone()?,
                latency,
                deferred: progress.deferred,
            })
        };
        timeout(patience, answered).await.ok()?
    }
}

/// What an action got. It can be used as its [`Message`], and fails the test if it has none.
#[derive(Clone)]
pub struct Reply {
    pub interaction: Id,
    pub answer: Answer,
    /// From sending the event to receiving the first callback.
    #[allow(dead_code, reason = "only the load benchmark times anything")]
    pub latency: Duration,
    pub deferred: bool,
}

impl Reply {
    #[track_caller]
    pub fn message(&self) -> &Arc<Message> {
        match &self.answer {
            Answer::Message(message) | Answer::Update(message) => message,
            other => panic!("expected a message, got {other:?}"),
        }
    }

    #[track_caller]
    pub fn modal(&self) -> &Modal {
        match &self.answer {
            Answer::Modal(modal) => modal,
            other => panic!("expected a form, got {other:?}"),
        }
    }

    #[track_caller]
    pub fn choices(&self) -> &[Choice] {
        match &self.answer {
            Answer::Choices(choices) => choices,
            other => panic!("expected suggestions, got {other:?}"),
        }
    }
}

impl Deref for Reply {
    type Target = Message;

    #[track_caller]
    fn deref(&self) -> &Message {
        self.message()
    }
}

impl std::fmt::Debug for Reply {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.answer.fmt(f)
    }
}

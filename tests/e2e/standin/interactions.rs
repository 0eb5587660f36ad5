//! An interaction's life: the event, its one callback, then the calls made with its token.

use std::{
    ops::RangeInclusive,
    sync::Arc,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tokio::sync::watch;

use super::{
    BOT_ID, Call, Id, Message, Refusal,
    limits::{Check, FILE_BYTES, components, number},
    posting::Draft,
    refusal::Outcome,
    rest::Request,
    state::{State, items, text},
};

pub const CALLBACK_DEADLINE: Duration = Duration::from_secs(3);
const TOKEN_LIFETIME: Duration = Duration::from_secs(15 * 60);

mod callback {
    pub const MESSAGE: u64 = 4;
    pub const DEFER: u64 = 5;
    pub const DEFER_UPDATE: u64 = 6;
    pub const UPDATE: u64 = 7;
    pub const CHOICES: u64 = 8;
    pub const MODAL: u64 = 9;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Command = 2,
    Component = 3,
    Autocomplete = 4,
    ModalSubmit = 5,
}

/// Who did what, and where.
#[derive(Clone, Debug)]
pub struct Origin {
    pub kind: Kind,
    pub user: Id,
    pub channel: Id,
    /// The message whose component was used, directly or to open a modal.
    pub message: Option<Arc<Message>>,
}

pub struct Interaction {
    pub origin: Origin,
    pub expired: bool,
    sent: Instant,
    original: Option<Id>,
    pub follow_ups: Vec<Id>,
    progress: watch::Sender<Progress>,
}

#[derive(Clone, Default)]
pub struct Progress {
    /// From the event to the callback.
    pub latency: Option<Duration>,
    pub deferred: bool,
    pub answer: Option<Answer>,
}

/// The first thing of substance that a person gets for an action.
#[derive(Clone, Debug)]
pub enum Answer {
    Message(Arc<Message>),
    /// The message that held the component was changed.
    Update(Arc<Message>),
    Modal(Modal),
    Choices(Vec<Choice>),
    /// The bot deferred, then deleted `@original`.
    Withdrawn,
}

#[derive(Clone, Debug)]
pub struct Modal {
    pub custom_id: String,
    pub inputs: Vec<Input>,
    pub(super) origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub custom_id: String,
    pub label: String,
    /// What the bot filled in.
    pub value: String,
    pub required: bool,
    pub length: RangeInclusive<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub name: String,
    /// A number is given as its digits.
    pub value: String,
}

impl Interaction {
    fn answer(&self, answer: Answer) {
        self.progress.send_modify(|progress| {
            progress.answer.get_or_insert(answer);
        });
    }

    fn draft<'a>(&self, body: &'a Value, request: &'a Request) -> Draft<'a> {
        Draft {
            body,
            uploads: &request.uploads,
            answering: Some(self.origin.user),
        }
    }
}

impl State {
    /// Sends INTERACTION_CREATE.
    pub fn interact(&mut self, origin: Origin, data: &Value) -> (Id, watch::Receiver<Progress>) {
        let channel = &self.world.channels[&origin.channel];
        assert!(
            channel.kind.takes_messages()
                && !channel.deleted
                && self.world.guilds[&channel.guild].has_bot,
            "nobody can act in #{}",
            channel.name
        );
        let guild = channel.guild;
        self.revive_thread(origin.channel);

        let id = self.ids.next();
        let mut event = json!({
            "id": id.to_string(), "token": format!("token-{id}"), "type": origin.kind as u8,
            "application_id": BOT_ID.to_string(), "version": 1, "data": data, "context": 0,
            "guild_id": guild.to_string(), "channel_id": origin.channel.to_string(),
            "channel": self.world.channel_json(origin.channel),
            "member": self.world.member_json(guild, origin.user),
            "app_permissions": self.world.bot_permissions(origin.channel),
            "locale": "en-US", "entitlements": [], "attachment_size_limit": FILE_BYTES,
        });
        if let Some(seen) = &origin.message {
            event["message"] = self.messages.get(&seen.id).unwrap_or(seen).json();
        }
        let (progress, watcher) = watch::channel(Progress::default());
        let interaction = Interaction {
            origin,
            expired: false,
            sent: Instant::now(),
            original: None,
            follow_ups: Vec::new(),
            progress,
        };
        self.interactions.insert(id, interaction);
        self.gateway.dispatch(guild, "INTERACTION_CREATE", &event);
        (id, watcher)
    }

    pub fn interaction_call(&mut self, call: Call, id: Id, request: &Request) -> Outcome {
        // Taken out for the call, so that it and the rest of the state can both change.
        let interaction = self.interactions.remove(&id);
        let (interaction, outcome) = match (call, interaction) {
            (Call::Callback, None) => return Err(Refusal::UNKNOWN_INTERACTION),
            (_, None) => return Err(Refusal::UNKNOWN_WEBHOOK),
            (_, Some(mut interaction)) => {
                let outcome = match call {
                    Call::Callback => self.callback(id, &mut interaction, request),
                    _ => self.webhook(call, &mut interaction, request),
                };
                (interaction, outcome)
            }
        };
        self.interactions.insert(id, interaction);
        outcome
    }

    fn callback(&mut self, id: Id, interaction: &mut Interaction, request: &Request) -> Outcome {
        let latency = interaction.sent.elapsed();
        if interaction.progress.borrow().latency.is_some() {
            return Err(Refusal::ACKNOWLEDGED);
        }
        if interaction.expired || latency > CALLBACK_DEADLINE {
            return Err(Refusal::UNKNOWN_INTERACTION);
        }
        let kind = request.body["type"].as_u64().unwrap_or(0);
        let draft = interaction.draft(&request.body["data"], request);
        let (original, answer) = self.apply_callback(kind, &interaction.origin, draft)?;
        interaction.original = original;
        interaction.progress.send_replace(Progress {
            latency: Some(latency),
            deferred: answer.is_none(),
            answer,
        });
        if request
            .query
            .get("with_response")
            .is_none_or(|it| it != "true")
        {
            return Ok(Value::Null);
        }
        let message = original.and_then(|id| self.messages.get(&id));
        let shown = message.filter(|_| matches!(kind, callback::MESSAGE | callback::UPDATE));
        Ok(json!({
            "interaction": {
                "id": id.to_string(), "type": interaction.origin.kind as u8,
                "response_message_id": message.map(|it| it.id.to_string()),
                "response_message_loading": message.is_some_and(|it| it.loading),
                "response_message_ephemeral": message.is_some_and(|it| it.ephemeral),
            },
            "resource": {"type": kind, "message": shown.map(|it| it.json())},
        }))
    }

    /// Gives the id of `@original`, and the answer unless it was deferred.
    fn apply_callback(
        &mut self,
        kind: u64,
        origin: &Origin,
        draft: Draft,
    ) -> Result<(Option<Id>, Option<Answer>), Refusal> {
        let source = origin.message.as_ref().map(|message| message.id);
        let is_autocomplete = origin.kind == Kind::Autocomplete;
        Ok(match (kind, source) {
            (callback::CHOICES, _) if is_autocomplete => {
                let choices = &draft.body["choices"];
                Check::run(|check| {
                    check.choices(choices);
                })?;
                let choices = items(choices).iter().map(Choice::new).collect();
                (None, Some(Answer::Choices(choices)))
            }
            (callback::MESSAGE, _) if !is_autocomplete => {
                let message = self.create_message(origin.channel, draft)?;
                (Some(message.id), Some(Answer::Message(message)))
            }
            (callback::DEFER, _) if !is_autocomplete => (
                Some(self.create_placeholder(origin.channel, draft).id),
                None,
            ),
            (callback::DEFER_UPDATE, Some(_)) => (source, None),
            (callback::UPDATE, Some(id)) => {
                (source, Some(Answer::Update(self.edit_message(id, draft)?)))
            }
            (callback::MODAL, _) if matches!(origin.kind, Kind::Command | Kind::Component) => {
                Check::run(|check| check.modal(draft.body))?;
                (None, Some(Answer::Modal(Modal::new(draft.body, origin))))
            }
            _ => {
                let breach = format!("type {kind} cannot answer this {:?}", origin.kind);
                return Err(Refusal::INVALID_BODY.because(breach));
            }
        })
    }

    fn webhook(&mut self, call: Call, interaction: &mut Interaction, request: &Request) -> Outcome {
        if interaction.expired || interaction.sent.elapsed() > TOKEN_LIFETIME {
            return Err(Refusal::EXPIRED_TOKEN);
        }
        if interaction.progress.borrow().latency.is_none() {
            return Err(Refusal::UNKNOWN_WEBHOOK);
        }
        let channel = interaction.origin.channel;
        if self.world.channels[&channel].deleted {
            return Err(Refusal::UNKNOWN_CHANNEL);
        }
        let is_own =
            |id: &Id| interaction.original == Some(*id) || interaction.follow_ups.contains(id);
        let named = request.target.item.or(interaction.original).filter(is_own);
        let named = named.and_then(|id| self.messages.get(&id).cloned());
        let draft = interaction.draft(&request.body, request);
        let message = match (call, named) {
            (Call::FollowUp, Some(placeholder)) if placeholder.loading => {
                self.edit_message(placeholder.id, draft)?
            }
            (Call::FollowUp, _) => {
                let message = self.create_message(channel, draft)?;
                interaction.follow_ups.push(message.id);
                message
            }
            (_, None) => return Err(Refusal::UNKNOWN_MESSAGE),
            (Call::EditReply, Some(message)) => self.edit_message(message.id, draft)?,
            (Call::DeleteReply, Some(message)) => {
                self.delete_message(message.id)?;
                interaction.answer(Answer::Withdrawn);
                return Ok(Value::Null);
            }
            (_, Some(message)) => return Ok(message.json()),
        };
        let json = message.json();
        interaction.answer(match &interaction.origin.message {
            Some(source) if source.id == message.id => Answer::Update(message),
            _ => Answer::Message(message),
        });
        Ok(json)
    }
}

impl Modal {
    fn new(modal: &Value, origin: &Origin) -> Self {
        let input = |input: &Value| Input {
            custom_id: text(&input["custom_id"]).to_owned(),
            label: text(&input["label"]).to_owned(),
            value: text(&input["value"]).to_owned(),
            required: input["required"] != false,
            length: number(&input["min_length"], 0).max(1)..=number(&input["max_length"], 4000),
        };
        Self {
            custom_id: text(&modal["custom_id"]).to_owned(),
            inputs: components(&modal["components"]).map(input).collect(),
            origin: origin.clone(),
        }
    }
}

impl Choice {
    fn new(choice: &Value) -> Self {
        let value = &choice["value"];
        Self {
            name: text(&choice["name"]).to_owned(),
            value: value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned),
        }
    }
}

//! One interaction, from its arrival to its answer.

use std::time::Duration;

use poise::serenity_prelude as serenity;
use serenity::{ChannelType, InteractionId};

use super::courier::{Delay, Lane, Means};
use super::layout::Payload;
use super::rest::{Callback, Failure};
use super::{Bot, now};
use crate::model::{Block, ChannelId, Message, MessageId, RoleId, ServerId, UserId};
use crate::referee::{Action, Call, Occasion, Person, Reply, Suggest};
use crate::store::OwedPost;

/// Discord allows three seconds for the first answer.
const PATIENCE: Duration = Duration::from_secs(2);

/// Past this many at once, more would only make every one of them late.
const MOST_AT_ONCE: usize = 400;

/// What commands, buttons and forms have in common.
pub struct Exchange<'a> {
    pub bot: &'a Bot,
    pub id: InteractionId,
    pub token: &'a str,
    pub server: Option<serenity::GuildId>,
    pub channel: serenity::ChannelId,
    pub channel_details: Option<&'a serenity::PartialChannel>,
    pub user: &'a serenity::User,
    pub member: Option<&'a serenity::Member>,
    /// The answer takes the place of the private message whose button was pressed.
    pub turns_page: bool,
}

/// Builds an [`Exchange`] from any of serenity's kinds of interaction, which share no trait.
macro_rules! exchange {
    ($bot:expr, $interaction:expr) => {
        $crate::discord::exchange::Exchange {
            bot: $bot,
            id: $interaction.id,
            token: &$interaction.token,
            server: $interaction.guild_id,
            channel: $interaction.channel_id,
            channel_details: $interaction.channel.as_ref(),
            user: &$interaction.user,
            member: $interaction
                .member
                .as_ref()
                .map(std::borrow::Borrow::borrow),
            turns_page: false,
        }
    };
}
pub(super) use exchange;

/// An action with its call, or what to tell the person instead.
pub type Prepared = Result<(Call, Action), String>;

impl Exchange<'_> {
    pub async fn answer(&self, action: impl Into<Action>) {
        let action = action.into();
        self.answer_after(|call| async { Ok((call, action)) }).await;
    }

    /// `prepare` may be slow, as a download is. The interaction is deferred if the whole is.
    pub async fn answer_after<F>(&self, prepare: impl FnOnce(Call) -> F)
    where
        F: Future<Output = Prepared>,
    {
        let _answering = self.bot.answering.token();
        let mut work = std::pin::pin!(self.work(prepare));
        let (done, is_deferred) = match tokio::time::timeout(PATIENCE, &mut work).await {
            Ok(done) => (done, false),
            Err(_) => (tokio::join!(work, self.defer()).0, true),
        };
        match done {
            Ok((reply, lane)) => self.deliver(reply, lane, is_deferred).await,
            Err(why) => {
                _ = self
                    .whisper(&Message::text(why), Callback::Message, is_deferred)
                    .await
            }
        }
    }

    /// Comes back empty rather than late.
    pub async fn suggest(&self, what: Suggest, typed: &str) -> Vec<String> {
        let suggestions = async {
            Some(
                self.bot
                    .referee
                    .suggest(&self.call().await.ok()?, what, typed)
                    .await,
            )
        };
        tokio::time::timeout(PATIENCE, suggestions)
            .await
            .ok()
            .flatten()
            .unwrap_or_default()
    }

    pub async fn refuse(&self, why: &str) {
        self.whisper(&Message::text(why), Callback::Message, false)
            .await;
    }

    pub async fn show_form(&self, form: &serenity::CreateModal) {
        if let Err(failure) = self.call_back(Callback::Form, &Payload::of(form)).await {
            tracing::warn!(%failure, "a form was not shown");
        }
    }

    async fn work<F>(
        &self,
        prepare: impl FnOnce(Call) -> F,
    ) -> Result<(Reply, Option<Lane>), String>
    where
        F: Future<Output = Prepared>,
    {
        if self.bot.answering.len() > MOST_AT_ONCE {
            return Err(
                "The bot is overloaded, so nothing was done. Try again in a moment.".to_owned(),
            );
        }
        if self.bot.pace.check_key(&self.user.id).is_err() {
            let limit = self.bot.actions_per_minute;
            return Err(format!(
                "That is over the limit of {limit} actions a minute, so it was not done. Wait a moment."
            ));
        }
        let (mut call, action) = prepare(self.call().await?).await?;
        let lane = if action.is_read_only() {
            None
        } else {
            Some(self.bot.courier.lane(self.here()).await)
        };
        call.occasion.now = now();
        Ok((self.bot.referee.perform(&call, action).await, lane))
    }

    async fn deliver(&self, reply: Reply, lane: Option<Lane>, is_deferred: bool) {
        let kind = if self.turns_page && !reply.is_refusal {
            Callback::Update
        } else {
            Callback::Message
        };
        let lane = lane.filter(|lane| {
            reply
                .post
                .as_ref()
                .is_some_and(|post| post.channel_id == lane.channel)
        });
        let delivered = match (reply.private, reply.post, lane) {
            (None, Some(post), Some(lane)) if !is_deferred && !reply.is_behind => {
                self.reply_with(&post, &lane).await
            }
            (private, Some(post), lane) => {
                let pointer = || Block::Places {
                    title: "Done".to_owned(),
                    places: vec![(post.channel_id, "The result is posted there.".to_owned())],
                };
                let is_answered = self
                    .whisper(
                        &private.unwrap_or_else(|| pointer().into()),
                        kind,
                        is_deferred,
                    )
                    .await;
                match lane {
                    Some(lane) => {
                        self.bot
                            .courier
                            .drain(&lane, Means::following(is_answered.then_some(self.token)))
                            .await
                    }
                    None => return self.bot.courier.wake(),
                }
            }
            (Some(private), None, _) => {
                self.whisper(&private, kind, is_deferred).await;
                return;
            }
            // The gateway delivered it twice, and the first time was answered.
            (None, None, _) => return,
        };
        if let Err(delay) = delivered {
            tracing::warn!(%delay, "a post is left to the courier");
            self.bot.courier.wake();
        }
    }

    /// The usual case: the post's first part is the interaction's own reply.
    async fn reply_with(&self, post: &OwedPost, lane: &Lane) -> Result<(), Delay> {
        let courier = &self.bot.courier;
        let parts = courier.lay_out(&post.message);
        let Some(first) = parts.first() else {
            return Ok(());
        };
        let replied = self
            .call_back(Callback::Message, &first.payload().await)
            .await;
        if let Ok(Some(message)) = replied {
            courier.mark_posted(post, &parts, 0, message).await?;
            if parts.len() == 1 {
                return Ok(());
            }
        }
        courier
            .drain(
                lane,
                Means::following(replied.is_ok().then_some(self.token)),
            )
            .await
    }

    /// Answers in private, and says whether that worked.
    async fn whisper(&self, message: &Message, kind: Callback, is_deferred: bool) -> bool {
        for (index, part) in self.bot.courier.lay_out(message).iter().enumerate() {
            let (payload, rest) = (part.payload().await, &self.bot.rest);
            let sent = match (index, is_deferred, kind) {
                (0, true, _) => rest.edit_original(self.token, &payload).await.map(drop),
                (0, false, Callback::Update) => self.call_back(kind, &payload).await.map(drop),
                (0, false, _) => self.call_back(kind, &payload.in_private()).await.map(drop),
                _ => rest
                    .follow_up(self.token, &payload.in_private())
                    .await
                    .map(drop),
            };
            if let Err(failure) = sent {
                tracing::warn!(%failure, "a private reply was lost");
                return false;
            }
        }
        true
    }

    async fn defer(&self) {
        if let Err(failure) = self
            .call_back(Callback::Defer, &Payload::default().in_private())
            .await
        {
            tracing::warn!(%failure, "an interaction could not be deferred");
        }
    }

    async fn call_back(
        &self,
        kind: Callback,
        payload: &Payload,
    ) -> Result<Option<MessageId>, Failure> {
        self.bot
            .rest
            .call_back(self.id, self.token, kind, payload)
            .await
    }

    fn here(&self) -> ChannelId {
        ChannelId(self.channel.into())
    }

    async fn call(&self) -> Result<Call, String> {
        let (Some(server), Some(member)) = (self.server, self.member) else {
            return Err(
                "Tallgrass is played in a server's channels, not in direct messages.".to_owned(),
            );
        };
        let may = member.permissions.unwrap_or_default();
        Ok(Call {
            occasion: Occasion {
                server: ServerId(server.into()),
                channel: self.here(),
                now: now(),
                nonce: self.id.get(),
                reply_token: Some(self.token.to_owned()),
            },
            home: self.home().await.map_err(|failure| {
                format!("The bot cannot tell which channel this is. {failure}")
            })?,
            person: Person {
                user: UserId(self.user.id.into()),
                name: member.display_name().to_owned(),
            },
            roles: member
                .roles
                .iter()
                .map(|&role| RoleId(role.into()))
                .collect(),
            manages_server: may.manage_guild() || may.administrator(),
        })
    }

    /// A thread's parent is its channel, but a channel's parent is only its category.
    async fn home(&self) -> Result<ChannelId, Failure> {
        let known = self
            .channel_details
            .map(|channel| (channel.kind, channel.parent_id));
        let (kind, parent) =
            match known.filter(|&(kind, parent)| !is_thread(kind) || parent.is_some()) {
                Some(known) => known,
                None => match self
                    .bot
                    .rest
                    .limited
                    .get_channel(self.channel)
                    .await?
                    .guild()
                {
                    Some(channel) => (channel.kind, channel.parent_id),
                    None => (ChannelType::Private, None),
                },
            };
        Ok(parent
            .filter(|_| is_thread(kind))
            .map_or(self.here(), |parent| ChannelId(parent.into())))
    }
}

fn is_thread(kind: ChannelType) -> bool {
    matches!(
        kind,
        ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread
    )
}

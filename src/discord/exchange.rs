//! One interaction, from its arrival to its answer.

use std::time::Duration;

use poise::serenity_prelude as serenity;
use serenity::InteractionId;

use super::outbox::ChannelLock;
use super::rest::Failure;
use super::threads::is_thread;
use super::{Bot, now};
use crate::model::{ChannelId, RoleId, ServerId, UserId};
use crate::referee::{Call, Occasion, Person, Reply, Suggest, UserAction};

/// Discord allows three seconds for the first answer, and drawing, TLS and an upload take their share.
const PATIENCE: Duration = Duration::from_secs(1);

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
pub type Prepared = Result<(Call, UserAction), String>;

impl Exchange<'_> {
    pub async fn answer(&self, action: impl Into<UserAction>) {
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
            Err(_) => tokio::join!(work, Box::pin(self.defer())),
        };
        match done {
            Ok((reply, lock)) => {
                // Boxed, so that an action that still waits for its turn has no room kept for this.
                Box::pin(self.deliver(self.within_reach(reply), lock, is_deferred)).await
            }
            Err(why) => Box::pin(self.tell(why, is_deferred)).await,
        }
    }

    /// Comes back empty rather than late.
    pub async fn suggest(&self, what: Suggest, typed: &str) -> Vec<String> {
        let suggestions = async {
            let call = self.call().await?;
            Ok(self.bot.referee.suggest(&call, what, typed).await)
        };
        let in_time = tokio::time::timeout(PATIENCE, suggestions).await;
        let suggestions = in_time.unwrap_or_else(|_| Err("They took too long.".to_owned()));
        suggestions.unwrap_or_else(|why| {
            tracing::warn!(why, "no suggestions were made");
            Vec::new()
        })
    }

    pub async fn refuse(&self, why: &str) {
        self.tell(why, false).await;
    }

    async fn work<F>(
        &self,
        prepare: impl FnOnce(Call) -> F,
    ) -> Result<(Reply, Option<ChannelLock>), String>
    where
        F: Future<Output = Prepared>,
    {
        if self.bot.pace.check_key(&self.user.id).is_err() {
            let limit = self.bot.actions_per_minute;
            return Err(format!(
                "That is over the limit of {limit} actions a minute, so it was not done. Wait a moment."
            ));
        }
        let overloaded = "The bot is overloaded, so nothing was done. Try again in a moment.";
        let _admitted = self.bot.room.try_acquire().map_err(|_| overloaded)?;
        let (call, action) = prepare(self.call().await?).await?;
        let lock = || self.bot.sender.lock(self.here());
        Ok(self.bot.referee.perform_locked(&call, action, lock).await)
    }

    pub fn here(&self) -> ChannelId {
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
                None => {
                    let channel = self.bot.rest.channel(self.here()).await?;
                    (channel.kind, channel.parent_id)
                }
            };
        Ok(parent
            .filter(|_| is_thread(kind))
            .map_or(self.here(), |parent| ChannelId(parent.into())))
    }
}

//! What differs between kinds of channel: which have threads, and which the bot must be added to.

use poise::serenity_prelude::{ChannelType, CreateThread};

use super::exchange::{Exchange, Prepared};
use super::rest::{Destination, code};
use crate::model::{Button, ChannelId, Message, Press, ProposalId};
use crate::referee::{Call, Play, Reply, UserAction};

const NO_THREADS: &str = "Others are playing here, and this kind of channel has no threads. \
    Start your battle in another channel, or ask to join them.";
const NOT_ADDED: &str = "The bot is not in this private thread, so it can answer here but cannot post \
    reminders or time-outs. Mention it once to add it.";

pub fn is_thread(kind: ChannelType) -> bool {
    matches!(
        kind,
        ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread
    )
}

impl Exchange<'_> {
    /// The kind of public thread that this channel takes, if any.
    fn thread_kind(&self) -> Option<ChannelType> {
        match self.channel_details.map(|channel| channel.kind) {
            None | Some(ChannelType::Text) => Some(ChannelType::PublicThread),
            Some(ChannelType::News) => Some(ChannelType::NewsThread),
            Some(_) => None,
        }
    }

    /// Takes back the offer of a thread where there can be none.
    pub fn within_reach(&self, mut reply: Reply) -> Reply {
        let opens_thread = |button: &Button| matches!(button.press, Press::Thread(_));
        if let Some(offer) = &mut reply.private
            && self.thread_kind().is_none()
            && offer.buttons.iter().any(opens_thread)
        {
            *offer = Message::text(NO_THREADS);
        }
        reply
    }

    pub async fn open_thread(&self, mut call: Call, proposal: ProposalId) -> Prepared {
        let store = self.bot.referee.store();
        let is_open = async { store.reader().await?.has_proposal(proposal).await };
        if !is_open.await.unwrap_or(false) {
            // The referee says why, and no thread is left empty.
            return Ok((call, UserAction::Press(Press::Thread(proposal))));
        }
        let kind = self.thread_kind().ok_or(NO_THREADS)?;
        let thread = CreateThread::new(format!("{}'s battle", call.person.name)).kind(kind);
        let thread = self
            .bot
            .rest
            .open_thread(self.here(), &thread)
            .await
            .map_err(|failure| {
                let why = match failure.code() {
                    Some(code::NO_PERMISSION) => "It needs Create Public Threads.".to_owned(),
                    _ => failure.to_string(),
                };
                format!("The bot could not open a thread. {why} Open one yourself and start there.")
            })?;
        let proposed_in =
            std::mem::replace(&mut call.occasion.channel, ChannelId(thread.id.into()));
        call.occasion.reply_token = None;
        let start = Play::StartInThread {
            proposal,
            proposed_in,
        };
        Ok((call, start.into()))
    }

    /// After a reply in a private thread, says so if the bot is shut out of it. It cannot add itself.
    pub async fn check_thread(&self) {
        let kind = self.channel_details.map(|channel| channel.kind);
        if kind != Some(ChannelType::PrivateThread)
            || self.bot.thread_checks.check_key(&self.here()).is_err()
        {
            return;
        }
        let seen = self.bot.rest.channel(self.here()).await;
        if seen.is_err_and(|failure| failure.code() == Some(code::NO_ACCESS)) {
            for part in self.bot.sender.lay_out(&Message::text(NOT_ADDED)) {
                let to = Destination::FollowUp(self.token);
                if let Err(failure) = self.send_in_private(to, &part, &mut None).await {
                    tracing::warn!(%failure, "a hint was lost");
                }
            }
        }
    }
}

//! Calls to Discord's REST API. Only those of start-up and upkeep wait for a rate limit.

mod failure;
mod limits;
mod messages;
mod retry;
mod transport;

use std::num::NonZeroU32;

use anyhow::{Context as _, anyhow, ensure};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use poise::serenity_prelude::{self as serenity, ApplicationId, ChannelType, Permissions};
use reqwest::Method;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use failure::{Failure, code};
pub use messages::{Callback, Destination};
pub use retry::Patience;
use transport::{Request, Transport};

use super::Config;
use crate::model::ChannelId;

/// Discord allows 50 a second in all. With the burst, no second has more than 45 of these.
const POSTS_PER_SECOND: NonZeroU32 = NonZeroU32::new(40).expect("40 is not 0");
const POST_BURST: NonZeroU32 = NonZeroU32::new(5).expect("5 is not 0");
/// The most that Discord lists at once.
const SERVERS_PER_PAGE: usize = 200;

/// The right to send one channel message.
pub struct Slot(());

pub struct Rest {
    transport: Transport,
    pub application: Application,
    pace: DefaultDirectRateLimiter,
}

#[derive(Deserialize)]
pub struct Application {
    pub id: ApplicationId,
    /// Where Discord sends interactions in place of the gateway.
    pub interactions_endpoint_url: Option<String>,
}

/// A server that the bot is in.
#[derive(Deserialize)]
pub struct Server {
    pub id: serenity::GuildId,
    pub name: String,
    /// The bot's, before any channel's overrides.
    pub permissions: Permissions,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Channel {
    pub id: serenity::ChannelId,
    #[serde(rename = "type")]
    pub kind: ChannelType,
    pub parent_id: Option<serenity::ChannelId>,
}

impl Rest {
    pub async fn log_in(config: &Config) -> anyhow::Result<Self> {
        let transport = Transport::new(config).map_err(fatal)?;
        Ok(Self {
            application: look_up(&transport, "/oauth2/applications/@me").await?,
            pace: RateLimiter::direct(Quota::per_second(POSTS_PER_SECOND).allow_burst(POST_BURST)),
            transport,
        })
    }

    pub fn for_serenity(&self, config: &Config) -> serenity::Http {
        self.transport.for_serenity(&config.token)
    }

    pub async fn register(&self, commands: &[serenity::CreateCommand]) -> anyhow::Result<()> {
        let put = || async {
            let path = format!("/applications/{}/commands", self.application.id);
            let request = Request::new(Method::PUT, path, &commands)?;
            self.transport.send(request).await.map(drop)
        };
        let registered = Patience::AMPLE.retry(put).await.map_err(fatal);
        registered.context("the commands could not be registered")
    }

    pub async fn gateway(&self) -> anyhow::Result<serenity::BotGateway> {
        let gateway = look_up(&self.transport, "/gateway/bot").await;
        gateway.context("the gateway could not be found")
    }

    /// Every server that the bot is in. If any page fails, there is no list.
    pub async fn servers(&self) -> anyhow::Result<Vec<Server>> {
        let (mut servers, mut after) = (Vec::new(), 0);
        loop {
            let path = format!("/users/@me/guilds?limit={SERVERS_PER_PAGE}&after={after}");
            let page: Vec<Server> = look_up(&self.transport, &path).await?;
            let ids = || page.iter().map(|server| server.id.get());
            ensure!(ids().all(|id| id > after), "Discord listed a server twice");
            after = ids().max().unwrap_or(after);
            let is_last = page.len() < SERVERS_PER_PAGE;
            servers.extend(page);
            if is_last {
                return Ok(servers);
            }
        }
    }

    pub async fn channel(&self, id: ChannelId) -> Result<Channel, Failure> {
        let request = Request::get(format!("/channels/{id}"));
        self.transport.fetch(request).await
    }

    pub async fn open_thread(
        &self,
        parent: ChannelId,
        thread: &serenity::CreateThread<'_>,
    ) -> Result<Channel, Failure> {
        let request = Request::new(Method::POST, format!("/channels/{parent}/threads"), thread)?;
        self.transport.fetch(request).await
    }

    /// Waits for a share of the global rate limit.
    pub async fn slot(&self) -> Slot {
        self.pace.until_ready().await;
        Slot(())
    }

    pub fn slot_now(&self) -> Option<Slot> {
        self.pace.check().ok().map(Slot)
    }

    /// Gives `None` for a file over `limit` bytes, without reading the rest.
    pub async fn download(&self, address: &str, limit: usize) -> reqwest::Result<Option<Vec<u8>>> {
        let request = self.transport.web.get(address);
        let mut response = request.send().await?.error_for_status()?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > limit {
                return Ok(None);
            }
        }
        Ok(Some(bytes))
    }
}

/// A hiccup is waited out for some seconds, and anything else is explained to the operator.
async fn look_up<T: DeserializeOwned>(transport: &Transport, path: &str) -> anyhow::Result<T> {
    let get = || transport.fetch(Request::get(path));
    Patience::AMPLE.retry(get).await.map_err(fatal)
}

fn fatal(failure: Failure) -> anyhow::Error {
    match failure {
        Failure::BadToken => anyhow!(
            "Discord refused DISCORD_TOKEN. Copy the token from the Bot page of your application at \
             https://discord.com/developers/applications (Reset Token), not the client secret"
        ),
        Failure::Passing(why) => anyhow!("Discord cannot be reached: {why}"),
        failure => failure.into(),
    }
}

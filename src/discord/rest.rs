//! Calls to Discord's REST API, with each failure sorted by what can be done about it.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context as _, anyhow};
use backon::{ExponentialBuilder, Retryable};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use poise::serenity_prelude as serenity;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::http::{LightMethod, Multipart, MultipartUpload, Request, Route};
use serenity::{ApplicationId, Http, HttpBuilder, HttpError, InteractionId, MessageFlags};
use thiserror::Error;

use super::Config;
use super::layout::Payload;
use crate::model::{ChannelId, MessageId};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);
/// Discord allows 50 a second in all. With the burst, no second has more than 45 of these.
const POSTS_PER_SECOND: NonZeroU32 = NonZeroU32::new(40).expect("40 is not 0");
const POST_BURST: NonZeroU32 = NonZeroU32::new(5).expect("5 is not 0");

const ALREADY_ACKNOWLEDGED: isize = 40060;
const INVALID_BODY: isize = 50035;

#[derive(Debug, Error)]
pub enum Failure {
    /// It may work later, and may even have worked.
    #[error("{0}")]
    Passing(String),
    #[error("Discord refused the token")]
    BadToken,
    #[error("{}", explain(*.code, .message))]
    Refused { code: isize, message: String },
}

/// How an interaction is answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Callback {
    Message = 4,
    Defer = 5,
    Update = 7,
    Form = 9,
}

#[derive(Debug, Deserialize)]
pub struct Posted {
    id: serenity::MessageId,
    #[serde(default)]
    flags: Option<MessageFlags>,
}

/// The right to send one channel message.
pub struct Slot(());

pub struct Rest {
    /// Waits out the limits that Discord's headers announce, unless a proxy does that.
    pub limited: Http,
    /// Interactions are exempt from those limits, and serenity would keep a bucket for each for ever.
    unlimited: Http,
    web: reqwest::Client,
    pub application: ApplicationId,
    pace: DefaultDirectRateLimiter,
}

impl Rest {
    pub async fn log_in(config: &Config) -> anyhow::Result<Self> {
        if !config
            .token
            .bytes()
            .all(|byte| byte.is_ascii_graphic() || byte == b' ')
        {
            return Err(fatal(Failure::BadToken));
        }
        let mut web = reqwest::Client::builder()
            .timeout(REQUEST_TIMEOUT)
            .redirect(reqwest::redirect::Policy::none());
        if config.proxy.is_some() {
            web = web.no_proxy();
        }
        let web = web.build()?;
        let limited = http(config, &web, true);
        let application = patiently(|| limited.get_current_application_info())
            .await?
            .id;
        limited.set_application_id(application);
        let pace = RateLimiter::direct(Quota::per_second(POSTS_PER_SECOND).allow_burst(POST_BURST));
        Ok(Self {
            limited,
            unlimited: http(config, &web, false),
            web,
            application,
            pace,
        })
    }

    pub fn for_interactions(&self, config: &Config) -> Http {
        http(config, &self.web, false)
    }

    pub async fn register(&self, commands: &[serenity::CreateCommand]) -> anyhow::Result<()> {
        let registered = patiently(|| self.limited.create_global_commands(&commands)).await;
        registered
            .map(drop)
            .context("the commands could not be registered")
    }

    pub async fn gateway(&self) -> anyhow::Result<serenity::BotGateway> {
        patiently(|| self.limited.get_bot_gateway())
            .await
            .context("the gateway could not be found")
    }

    /// Gives the message that the answer made, if it made one and Discord says which.
    pub async fn call_back(
        &self,
        id: InteractionId,
        token: &str,
        kind: Callback,
        payload: &Payload,
    ) -> Result<Option<MessageId>, Failure> {
        let route = Route::InteractionResponse {
            interaction_id: id,
            token,
        };
        let body = json!({ "type": kind as u8, "data": payload.json });
        let attempt = || async {
            let request = request(route, LightMethod::Post, &body, payload);
            let request = request.params(Some(vec![("with_response", "true".to_owned())]));
            let answer = self
                .unlimited
                .request(request)
                .await?
                .bytes()
                .await
                .unwrap_or_default();
            let answer: Value = serde_json::from_slice(&answer).unwrap_or_default();
            Ok(Posted::deserialize(&answer["resource"]["message"])
                .ok()
                .map(|posted| posted.id()))
        };
        // All tries must fit into the three seconds that an interaction lives.
        let quickly = ExponentialBuilder::new()
            .with_min_delay(Duration::from_millis(100))
            .with_max_times(3);
        match attempt.retry(quickly).when(Failure::is_passing).await {
            Err(Failure::Refused {
                code: ALREADY_ACKNOWLEDGED,
                ..
            }) => Ok(None),
            answer => answer,
        }
    }

    /// The message with which an interaction was answered.
    pub async fn original(&self, token: &str) -> Result<Posted, Failure> {
        let route = Route::WebhookOriginalInteractionResponse {
            application_id: self.application,
            token,
        };
        Ok(self
            .unlimited
            .fire(Request::new(route, LightMethod::Get))
            .await?)
    }

    pub async fn edit_original(&self, token: &str, payload: &Payload) -> Result<Posted, Failure> {
        let route = Route::WebhookOriginalInteractionResponse {
            application_id: self.application,
            token,
        };
        let attempt = || async {
            Ok(self
                .unlimited
                .fire(request(route, LightMethod::Patch, &payload.json, payload))
                .await?)
        };
        attempt
            .retry(ExponentialBuilder::new())
            .when(Failure::is_passing)
            .await
    }

    pub async fn follow_up(&self, token: &str, payload: &Payload) -> Result<Posted, Failure> {
        let route = Route::WebhookFollowupMessages {
            application_id: self.application,
            token,
        };
        let attempt = || async {
            Ok(self
                .unlimited
                .fire(request(route, LightMethod::Post, &payload.json, payload))
                .await?)
        };
        attempt
            .retry(ExponentialBuilder::new())
            .when(Failure::is_passing)
            .await
    }

    /// Waits for a share of the global rate limit.
    pub async fn slot(&self) -> Slot {
        self.pace.until_ready().await;
        Slot(())
    }

    pub fn slot_now(&self) -> Option<Slot> {
        self.pace.check().ok().map(Slot)
    }

    /// Posting the same `nonce` again within a few minutes gives the first message back.
    pub async fn post(
        &self,
        _slot: &Slot,
        channel: ChannelId,
        nonce: &str,
        payload: &Payload,
    ) -> Result<Posted, Failure> {
        let mut body = payload.json.clone();
        body["nonce"] = nonce.into();
        body["enforce_nonce"] = true.into();
        let route = Route::ChannelMessages {
            channel_id: channel_id(channel),
        };
        Ok(self
            .limited
            .fire(request(route, LightMethod::Post, &body, payload))
            .await?)
    }

    /// Gives `None` for a file over `limit` bytes, without reading the rest.
    pub async fn download(&self, address: &str, limit: usize) -> reqwest::Result<Option<Vec<u8>>> {
        let mut response = self.web.get(address).send().await?.error_for_status()?;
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

impl Posted {
    pub fn id(&self) -> MessageId {
        MessageId(self.id.into())
    }

    pub fn is_public(&self) -> bool {
        !self
            .flags
            .is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
    }
}

impl Failure {
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Passing(_))
    }

    pub fn is_invalid_body(&self) -> bool {
        matches!(
            self,
            Self::Refused {
                code: INVALID_BODY,
                ..
            }
        )
    }
}

impl From<serenity::Error> for Failure {
    fn from(error: serenity::Error) -> Self {
        let response = match error {
            serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => response,
            // The address may hold an interaction's token, which does not belong in a log.
            serenity::Error::Http(HttpError::Request(error)) => {
                return Self::Passing(format!("{:#}", anyhow::Error::from(error.without_url())));
            }
            other => return Self::Passing(other.to_string()),
        };
        match (response.status_code.as_u16(), response.error.code) {
            (401, ..=0) => Self::BadToken,
            (status @ (408 | 429 | 500..), _) => {
                Self::Passing(format!("Discord answered {status}"))
            }
            (_, code) => Self::Refused {
                code,
                message: response.error.message,
            },
        }
    }
}

pub fn channel_id(channel: ChannelId) -> serenity::ChannelId {
    serenity::ChannelId::new(channel.0.cast_unsigned().max(1))
}

fn explain(code: isize, message: &str) -> String {
    match code {
        10003 => "The channel or thread was deleted.".to_owned(),
        50001 => "The bot cannot see the channel: it needs View Channel.".to_owned(),
        50013 => "The bot lacks a permission there: Send Messages, Send Messages in Threads, Embed Links or Attach Files.".to_owned(),
        50083 => "The thread is archived.".to_owned(),
        160005 => "The thread is locked.".to_owned(),
        _ => format!("Discord refused it: {message} (code {code})."),
    }
}

fn http(config: &Config, web: &reqwest::Client, is_limited: bool) -> Http {
    let builder = HttpBuilder::new(&config.token).client(web.clone());
    match &config.proxy {
        // serenity's limiter ignores the proxy, and would send every call to Discord itself.
        Some(proxy) => builder.proxy(proxy.as_str()).ratelimiter_disabled(true),
        None => builder.ratelimiter_disabled(!is_limited),
    }
    .build()
}

fn request<'a>(
    route: Route<'a>,
    method: LightMethod,
    body: &Value,
    payload: &Payload,
) -> Request<'a> {
    let request = Request::new(route, method);
    match &payload.file {
        None => request.body(Some(body.to_string().into_bytes())),
        Some(file) => request.multipart(Some(Multipart {
            upload: MultipartUpload::Attachments(vec![file.clone()]),
            payload_json: Some(body.to_string()),
            fields: Vec::new(),
        })),
    }
}

/// For start-up: a hiccup is waited out for some seconds, and anything else is explained.
pub async fn patiently<T, F>(call: impl Fn() -> F) -> anyhow::Result<T>
where
    F: Future<Output = serenity::Result<T>>,
{
    let backoff = ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(200))
        .with_max_times(5);
    (|| async { Ok(call().await?) })
        .retry(backoff)
        .when(Failure::is_passing)
        .await
        .map_err(fatal)
}

fn fatal(failure: Failure) -> anyhow::Error {
    match failure {
        Failure::BadToken => anyhow!(
            "Discord refused DISCORD_TOKEN. Copy the token from the Bot page of your application at \
             https://discord.com/developers/applications (Reset Token), not the client secret"
        ),
        Failure::Passing(why) => anyhow!("Discord cannot be reached: {why}"),
        refused @ Failure::Refused { .. } => refused.into(),
    }
}

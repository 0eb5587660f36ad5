//! One request and its answer, within the rate limits. serenity's own limiter would ignore the
//! proxy, and sleep for as long as Discord says with whatever lock its caller holds.

use std::time::Duration;

use bytes::Bytes;
use poise::serenity_prelude as serenity;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Failure;
use super::limits::{Bucket, Limits};
use crate::discord::Config;
use crate::discord::layout::Upload;

const DISCORD: &str = "https://discord.com";
const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);
/// In the form that Discord demands.
const USER_AGENT: &str = concat!("DiscordBot (tallgrass, ", env!("CARGO_PKG_VERSION"), ")");

pub struct Transport {
    pub web: Client,
    /// The proxy's address, or else Discord's.
    base: String,
    authorization: HeaderValue,
    limits: Limits,
}

pub struct Request<'a> {
    method: Method,
    /// With its query, if it has one.
    path: String,
    json: Option<String>,
    files: &'a [Upload],
}

impl<'a> Request<'a> {
    pub fn get(path: impl Into<String>) -> Self {
        Self {
            method: Method::GET,
            path: path.into(),
            json: None,
            files: &[],
        }
    }

    pub fn new(method: Method, path: String, body: &impl Serialize) -> Result<Self, Failure> {
        Ok(Self {
            method,
            json: Some(serde_json::to_string(body)?),
            ..Self::get(path)
        })
    }

    pub fn with_files(self, files: &'a [Upload]) -> Self {
        Self { files, ..self }
    }
}

impl Transport {
    pub fn new(config: &Config) -> Result<Self, Failure> {
        let token = config.token.trim().trim_start_matches("Bot ");
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Failure::BadToken);
        }
        let mut authorization =
            HeaderValue::try_from(format!("Bot {token}")).map_err(|_| Failure::BadToken)?;
        authorization.set_sensitive(true);
        let mut web = Client::builder()
            .user_agent(USER_AGENT)
            .timeout(REQUEST_TIMEOUT)
            .redirect(reqwest::redirect::Policy::none());
        if config.proxy.is_some() {
            web = web.no_proxy();
        }
        let base = config.proxy.as_ref().map_or(DISCORD, url::Url::as_str);
        Ok(Self {
            web: web.build()?,
            base: base.trim_end_matches('/').to_owned(),
            authorization,
            limits: Limits::default(),
        })
    }

    /// For the two calls that the libraries make themselves: the gateway's address and suggestions.
    pub fn for_serenity(&self, token: &str) -> serenity::Http {
        serenity::HttpBuilder::new(token)
            .client(self.web.clone())
            .proxy(&self.base)
            .ratelimiter_disabled(true)
            .build()
    }

    pub async fn fetch<T: DeserializeOwned>(&self, request: Request<'_>) -> Result<T, Failure> {
        Ok(serde_json::from_slice(&self.send(request).await?)?)
    }

    /// Tries once. A call whose bucket is used up is not sent.
    pub async fn send(&self, request: Request<'_>) -> Result<Bytes, Failure> {
        let path = request.path.as_str();
        let has_own_token = path.starts_with("/interactions/") || path.starts_with("/webhooks/");
        let without_query = path.split_once('?').map_or(path, |(path, _)| path);
        let bucket = Bucket {
            route: &[request.method.as_str(), without_query].concat(),
            is_global_too: !has_own_token,
        };
        if let Some(wait) = self.limits.wait_for(bucket) {
            return Err(Failure::Limited(wait));
        }
        let address = format!("{}/api/v10{path}", self.base);
        let mut call = self.web.request(request.method, address);
        if !has_own_token {
            call = call.header(AUTHORIZATION, self.authorization.clone());
        }
        let call = match (request.json, request.files) {
            (None, _) => call,
            (Some(json), []) => call
                .header(CONTENT_TYPE, HeaderValue::from_static("application/json"))
                .body(json),
            (Some(json), files) => call.multipart(form(json, files)),
        };
        let mut response = call.send().await?;
        let (status, headers) = (response.status(), std::mem::take(response.headers_mut()));
        let body = response.bytes().await?;
        match self.limits.learn(bucket, status, &headers, &body) {
            Some(wait) => Err(Failure::Limited(wait)),
            None if status.is_success() => Ok(body),
            None => Err(Failure::of(status, &body)),
        }
    }
}

fn form(json: String, files: &[Upload]) -> Form {
    let attach = |form: Form, (index, file): (usize, &Upload)| {
        let part = Part::stream(file.bytes.clone()).file_name(file.name.clone());
        form.part(format!("files[{index}]"), part)
    };
    // Discord reads a part's name as it stands.
    let form = Form::new().percent_encode_noop().text("payload_json", json);
    files.iter().enumerate().fold(form, attach)
}

//! Why a call failed, sorted by what can be done about it.

use std::time::Duration;

use itertools::Itertools;
use reqwest::StatusCode;
use serde::Deserialize;
use serde_json::Value;
use thiserror::Error;

/// Discord's error codes.
pub mod code {
    pub const UNKNOWN_CHANNEL: i64 = 10003;
    pub const REQUEST_TOO_LARGE: i64 = 40005;
    pub const ALREADY_ACKNOWLEDGED: i64 = 40060;
    pub const NO_ACCESS: i64 = 50001;
    pub const EMPTY_MESSAGE: i64 = 50006;
    pub const NO_PERMISSION: i64 = 50013;
    pub const INVALID_BODY: i64 = 50035;
    pub const FILE_TOO_LARGE: i64 = 50045;
    pub const ARCHIVED: i64 = 50083;
    pub const LOCKED: i64 = 160_005;
    pub const BLOCKED_BY_AUTOMOD: i64 = 200_000;
    pub const HARMFUL_LINK: i64 = 240_000;
}

#[derive(Debug, Error)]
pub enum Failure {
    /// It may work later, and may even have worked.
    #[error("{0}")]
    Passing(String),
    /// Nothing was done, and nothing will be for this long.
    #[error("Discord's rate limit is used up for {0:.0?}.")]
    Limited(Duration),
    #[error("Discord refused the token")]
    BadToken,
    #[error("{}", explain(*.code, .message))]
    Refused { code: i64, message: String },
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ErrorBody {
    code: i64,
    message: String,
    errors: Value,
}

impl Failure {
    /// Reads any answer but a success or a 429. Its body need not be Discord's own.
    pub(super) fn of(status: StatusCode, body: &[u8]) -> Self {
        let error: ErrorBody = serde_json::from_slice(body).unwrap_or_default();
        let refused = |code| {
            let headline = Some(error.message).filter(|message| !message.is_empty());
            let headline = headline.unwrap_or_else(|| status.to_string());
            let mut findings = std::iter::once(headline).chain(field_errors("", &error.errors));
            let message = findings.join("; ");
            Self::Refused { code, message }
        };
        match (status.as_u16(), error.code) {
            (401, 0) => Self::BadToken,
            (408 | 500.., _) => Self::Passing(format!("Discord answered {status}")),
            (413, _) => refused(code::REQUEST_TOO_LARGE),
            (_, code) => refused(code),
        }
    }

    pub fn code(&self) -> Option<i64> {
        match self {
            Self::Refused { code, .. } => Some(*code),
            _ => None,
        }
    }

    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Passing(_) | Self::Limited(_))
    }

    /// Whether the message is surely not posted, for a reason that an interaction's token gets past.
    pub fn closes_channel(&self) -> bool {
        matches!(self, Self::Limited(_) | Self::Refused { .. }) && !self.is_about_content()
    }

    /// Whether the message is at fault, so that the same channel would take another.
    pub fn is_about_content(&self) -> bool {
        matches!(
            self.code(),
            Some(
                code::REQUEST_TOO_LARGE
                    | code::EMPTY_MESSAGE
                    | code::INVALID_BODY
                    | code::FILE_TOO_LARGE
                    | code::BLOCKED_BY_AUTOMOD
                    | code::HARMFUL_LINK
            )
        )
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        // The address may hold an interaction's token, which does not belong in a log.
        Self::Passing(format!("{:#}", anyhow::Error::from(error.without_url())))
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Passing(format!("a call's JSON is not as expected: {error}"))
    }
}

/// Flattens Discord's tree of errors into lines such as `embeds.0.title: Too long.`
fn field_errors(path: &str, errors: &Value) -> Vec<String> {
    let under = |(key, errors): (&String, &Value)| match errors.as_array() {
        Some(found) => {
            let path = path.trim_start_matches('.');
            let messages = found.iter().filter_map(|error| error["message"].as_str());
            messages.map(|text| format!("{path}: {text}")).collect()
        }
        None => field_errors(&format!("{path}.{key}"), errors),
    };
    let fields = errors.as_object().into_iter().flatten();
    fields.flat_map(under).collect()
}

fn explain(code: i64, message: &str) -> String {
    let cause = match code {
        code::UNKNOWN_CHANNEL => "The channel or thread was deleted.",
        code::NO_ACCESS => {
            "The bot cannot see the channel: it needs View Channel, and to be added to a private thread, which mentioning it there does."
        }
        code::NO_PERMISSION => {
            "The bot lacks a permission there: Send Messages, Send Messages in Threads, Embed Links or Attach Files."
        }
        code::ARCHIVED => "The thread is archived.",
        code::LOCKED => "The thread is locked.",
        _ => return format!("Discord refused it: {message} (code {code})."),
    };
    cause.to_owned()
}

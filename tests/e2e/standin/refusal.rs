//! The errors with which Discord answers.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

/// Discord's no, with the error code that a bot should match on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub status: u16,
    pub code: u32,
    pub message: &'static str,
    /// The rules that the request broke. These fail the test; other refusals are a bot's lot.
    pub breaches: Vec<String>,
    /// The path of the field that is at fault, as `embeds.0.title`, and what is wrong with it.
    field: Option<(String, &'static str)>,
}

impl Refusal {
    pub const UNAUTHORIZED: Self = Self::new(401, 0, "401: Unauthorized");
    pub const UNKNOWN_ROUTE: Self = Self::new(404, 0, "404: Not Found");
    pub const RATE_LIMITED: Self = Self::new(429, 0, "You are being rate limited.");
    pub const SERVER_ERROR: Self = Self::new(500, 0, "500: Internal Server Error");
    pub const UNKNOWN_CHANNEL: Self = Self::new(404, 10003, "Unknown Channel");
    pub const UNKNOWN_MESSAGE: Self = Self::new(404, 10008, "Unknown Message");
    pub const UNKNOWN_WEBHOOK: Self = Self::new(404, 10015, "Unknown Webhook");
    pub const UNKNOWN_INTERACTION: Self = Self::new(404, 10062, "Unknown interaction");
    pub const TOO_LARGE: Self = Self::new(413, 40005, "Request entity too large");
    pub const ACKNOWLEDGED: Self = Self::new(400, 40060, "Interaction already acknowledged");
    pub const NO_ACCESS: Self = Self::new(403, 50001, "Missing Access");
    pub const EMPTY_MESSAGE: Self = Self::new(400, 50006, "Cannot send an empty message");
    pub const NO_PERMISSION: Self = Self::new(403, 50013, "Missing Permissions");
    pub const WRONG_CHANNEL_TYPE: Self = Self::new(400, 50024, "Wrong type of channel");
    pub const EXPIRED_TOKEN: Self = Self::new(401, 50027, "Invalid Webhook Token");
    pub const INVALID_BODY: Self = Self::new(400, 50035, "Invalid Form Body");
    pub const ARCHIVED: Self = Self::new(400, 50083, "Thread is archived");
    pub const HAS_THREAD: Self = Self::new(400, 160_004, "The message already has a thread");
    pub const LOCKED: Self = Self::new(403, 160_005, "Thread is locked");
    pub const HARMFUL_LINK: Self =
        Self::new(400, 240_000, "Message blocked by harmful links filter");

    const fn new(status: u16, code: u32, message: &'static str) -> Self {
        Self {
            status,
            code,
            message,
            breaches: Vec::new(),
            field: None,
        }
    }

    pub fn at(mut self, field: String, why: &'static str) -> Self {
        self.field = Some((field, why));
        self
    }

    pub fn because(mut self, breach: impl Into<String>) -> Self {
        self.breaches.push(breach.into());
        self
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).expect("an HTTP status");
        let mut body = json!({"code": self.code, "message": self.message});
        if let Some((path, why)) = self.field {
            let field = path
                .split('.')
                .fold(&mut body["errors"], |node, key| &mut node[key]);
            field["_errors"] = json!([{"code": "INVALID", "message": why}]);
        }
        (status, Json(body)).into_response()
    }
}

/// A JSON answer, or `Null` for 204.
pub type Outcome = Result<Value, Refusal>;

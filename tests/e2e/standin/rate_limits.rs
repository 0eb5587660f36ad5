//! The global rate limit, and that of each route with its headers.

use std::{
    collections::{HashMap, VecDeque},
    time::{Duration, Instant},
};

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, IntoResponseParts, Response},
};
use serde_json::json;

use super::{Call, Id, Refusal, rest::Target};

const REQUESTS_PER_SECOND: usize = 50;
const SECOND: Duration = Duration::from_secs(1);

pub struct RateLimits {
    /// How many calls of one kind a channel or token may make, and in what time.
    pub per_route: (u32, Duration),
    /// When each bucket's window ends, and how many calls it has had.
    buckets: HashMap<(Call, Id), (Instant, u32)>,
    last_second: VecDeque<Instant>,
}

/// A bucket, as an answer's headers tell of it.
pub struct Allowance {
    call: Call,
    limit: u32,
    used: u32,
    reset_after: Duration,
}

impl Default for RateLimits {
    fn default() -> Self {
        Self {
            per_route: (5, SECOND),
            buckets: HashMap::new(),
            last_second: VecDeque::new(),
        }
    }
}

impl RateLimits {
    /// Counts a call against the global limit, or says how long it must wait.
    pub fn throttle(&mut self, call: Call, target: Target) -> Option<Duration> {
        if target.interaction.is_some() || call == Call::Download {
            return None;
        }
        self.last_second.retain(|at| at.elapsed() < SECOND);
        if self.last_second.len() < REQUESTS_PER_SECOND {
            self.last_second.push_back(Instant::now());
            return None;
        }
        Some(SECOND.saturating_sub(self.last_second[0].elapsed()))
    }

    /// Counts a call against its route's bucket, if it has one.
    pub fn spend(&mut self, call: Call, target: Target) -> Option<Allowance> {
        let resource = target.channel.or(target.interaction);
        let resource = resource.filter(|_| call != Call::Callback)?;
        let ((limit, window), now) = (self.per_route, Instant::now());
        let (resets, used) = self.buckets.entry((call, resource)).or_insert((now, 0));
        if *resets <= now {
            (*resets, *used) = (now + window, 0);
        }
        *used += 1;
        Some(Allowance {
            call,
            limit,
            used: *used,
            reset_after: *resets - now,
        })
    }
}

impl Allowance {
    pub fn overdrawn_for(&self) -> Option<Duration> {
        (self.used > self.limit).then_some(self.reset_after)
    }

    pub fn headers(self) -> impl IntoResponseParts {
        let remaining = self.limit.saturating_sub(self.used);
        let reset_after = self.reset_after.as_secs_f64();
        [
            ("x-ratelimit-bucket", format!("{:?}", self.call)),
            ("x-ratelimit-limit", self.limit.to_string()),
            ("x-ratelimit-remaining", remaining.to_string()),
            ("x-ratelimit-reset-after", reset_after.to_string()),
        ]
    }
}

pub fn too_many_requests(wait: Duration, is_global: bool) -> Response {
    let (seconds, message) = (wait.as_secs_f64(), Refusal::RATE_LIMITED.message);
    let headers = [(header::RETRY_AFTER, seconds.ceil().to_string())];
    let body = json!({"message": message, "retry_after": seconds, "global": is_global});
    (StatusCode::TOO_MANY_REQUESTS, headers, Json(body)).into_response()
}

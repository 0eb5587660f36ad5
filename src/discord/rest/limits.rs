//! The rate limits that Discord's answers announce. Nothing here waits: a caller is told how long
//! to, and can let go of what it holds first.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use serde::Deserialize;

/// For a 429 that does not say how long.
const USUAL_WAIT: Duration = Duration::from_secs(1);
/// A wrong figure must not silence the bot for longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(60 * 60);
/// The key of the global limit, which no route can be.
const GLOBAL: &str = "";

/// What a call counts against.
#[derive(Debug, Clone, Copy)]
pub struct Bucket<'a> {
    /// The method and the path, which names the channel or token as Discord's buckets do.
    pub route: &'a str,
    /// An interaction's calls are exempt from the global limit.
    pub is_global_too: bool,
}

/// When each bucket that is used up opens again. No others are kept.
#[derive(Default)]
pub struct Limits(Mutex<HashMap<String, Instant>>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct TooManyRequests {
    retry_after: Option<f64>,
    global: bool,
}

impl Limits {
    /// How long a call would have to wait, if at all.
    pub fn wait_for(&self, bucket: Bucket) -> Option<Duration> {
        let closed = self.closed();
        let global = closed.get(GLOBAL).filter(|_| bucket.is_global_too);
        let opens = closed.get(bucket.route).max(global)?;
        opens.checked_duration_since(Instant::now())
    }

    /// Notes what an answer says. Gives the wait if it is a 429.
    pub fn learn(
        &self,
        bucket: Bucket,
        status: StatusCode,
        headers: &HeaderMap,
        body: &[u8],
    ) -> Option<Duration> {
        let number = |name| headers.get(name)?.to_str().ok()?.parse::<f64>().ok();
        if status == StatusCode::TOO_MANY_REQUESTS {
            let said: TooManyRequests = serde_json::from_slice(body).unwrap_or_default();
            let seconds = said.retry_after.or_else(|| number("retry-after"));
            let is_global = said.global && bucket.is_global_too;
            return Some(self.close(if is_global { GLOBAL } else { bucket.route }, seconds));
        }
        if number("x-ratelimit-remaining") == Some(0.0) {
            self.close(bucket.route, number("x-ratelimit-reset-after"));
        }
        None
    }

    fn close(&self, key: &str, seconds: Option<f64>) -> Duration {
        let wait = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let wait = wait.unwrap_or(USUAL_WAIT).min(LONGEST_WAIT);
        let (mut closed, now) = (self.closed(), Instant::now());
        closed.retain(|_, opens| *opens > now);
        closed.insert(key.to_owned(), now + wait);
        wait
    }

    fn closed(&self) -> MutexGuard<'_, HashMap<String, Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bucket(route: &str, is_global_too: bool) -> Bucket<'_> {
        Bucket {
            route,
            is_global_too,
        }
    }

    fn refuse(limits: &Limits, route: &str, body: &str) -> Option<Duration> {
        let (status, headers) = (StatusCode::TOO_MANY_REQUESTS, HeaderMap::new());
        limits.learn(bucket(route, true), status, &headers, body.as_bytes())
    }

    #[test]
    fn the_global_limit_closes_every_route_but_an_interactions() {
        let limits = Limits::default();
        refuse(&limits, "/a", r#"{"retry_after": 600, "global": true}"#);
        assert!(limits.wait_for(bucket("/b", true)).is_some());
        assert_eq!(limits.wait_for(bucket("/c", false)), None);
    }

    #[test]
    fn a_senseless_wait_is_bounded() {
        let wait = |body| refuse(&Limits::default(), "/a", body);
        assert_eq!(wait(r#"{"retry_after": 1e18}"#), Some(LONGEST_WAIT));
        assert_eq!(wait(r#"{"retry_after": -1}"#), Some(USUAL_WAIT));
        assert_eq!(wait("<html>"), Some(USUAL_WAIT));
    }

    #[test]
    fn buckets_that_have_opened_are_forgotten() {
        let limits = Limits::default();
        for number in 0..100 {
            refuse(&limits, &format!("/{number}"), r#"{"retry_after": 0}"#);
        }
        assert_eq!(limits.closed().len(), 1);
    }
}

//! How long a call that failed in passing is tried again.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};

use super::Failure;

#[derive(Debug, Clone, Copy)]
pub struct Patience {
    first_pause: Duration,
    retries: usize,
    /// A rate limit that lasts longer is not waited out.
    longest_limit: Duration,
}

impl Patience {
    /// Fits into the three seconds that an interaction waits for its first answer.
    pub const BRIEF: Self = Self {
        first_pause: Duration::from_millis(100),
        retries: 3,
        longest_limit: Duration::from_secs(2),
    };

    pub const AMPLE: Self = Self {
        first_pause: Duration::from_millis(200),
        retries: 5,
        longest_limit: Duration::from_secs(60),
    };

    /// For a caller that holds a lock.
    pub fn except_for_limits(self) -> Self {
        Self {
            longest_limit: Duration::ZERO,
            ..self
        }
    }

    pub async fn retry<T, F>(self, call: impl FnMut() -> F) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        self.retry_after(|| (), call).await
    }

    /// Runs `before_pause` each time that it is about to wait.
    pub async fn retry_after<T, F>(
        self,
        mut before_pause: impl FnMut(),
        call: impl FnMut() -> F,
    ) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let pauses = ExponentialBuilder::new()
            .with_min_delay(self.first_pause)
            .with_max_times(self.retries);
        call.retry(pauses)
            .when(Failure::is_passing)
            .adjust(|failure, pause| match *failure {
                Failure::Limited(wait) => pause.and((wait < self.longest_limit).then_some(wait)),
                _ => pause,
            })
            .notify(|_, _| before_pause())
            .await
    }
}

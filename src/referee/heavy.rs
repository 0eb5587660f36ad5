//! The one door for work that takes more than a moment: odds, audits, exports and imports.
//!
//! It runs off the async threads and outside the write transaction, on threads that yield to the
//! players' turns. A user has one job running and a few waiting, and users are served in turn.

use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};

use super::queues::{Place, Queues};
use super::{Error, Result};
use crate::model::UserId;

/// More than one, so that somebody's long export does not hold up everyone's odds.
const THREADS: usize = 3;
const JOBS_PER_USER: usize = 4;

pub struct HeavyWork {
    queues: Queues,
    threads: Semaphore,
}

/// A user's place at the door.
pub struct Ticket<'d> {
    place: Place<'d>,
    threads: &'d Semaphore,
}

impl HeavyWork {
    pub fn new() -> Self {
        Self {
            queues: Queues::new(JOBS_PER_USER),
            threads: Semaphore::new(THREADS),
        }
    }

    /// Refuses at once if the user has enough waiting.
    pub fn ticket(&self, user: Option<UserId>) -> Result<Ticket<'_>> {
        Ok(Ticket {
            place: self.queues.join(user, "long jobs")?,
            threads: &self.threads,
        })
    }
}

impl Ticket<'_> {
    /// `job` may compute for as long as it likes between its awaits.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let _turn = self.place.turn().await;
        let _thread = self.threads.acquire().await.map_err(Error::internal)?;
        let (runtime, (sender, outcome)) = (Handle::current(), oneshot::channel());
        // Not tokio's blocking pool, whose threads would keep the low priority for other work.
        let thread = std::thread::Builder::new().name("heavy-work".to_owned());
        let started = thread.spawn(move || {
            lower_priority();
            _ = sender.send(runtime.block_on(job));
        });
        started.map_err(Error::internal)?;
        outcome.await.map_err(Error::internal)?
    }
}

/// Only on Linux is a priority the thread's own, and not the whole process's.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(10) {
        tracing::debug!(%error, "heavy work keeps the usual priority");
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn users_are_served_in_turn_and_one_with_too_much_waiting_is_refused() {
        let door = HeavyWork {
            threads: Semaphore::new(1),
            ..HeavyWork::new()
        };
        let served = Arc::new(Mutex::new(Vec::new()));
        let ask = async |user| {
            let served = served.clone();
            let job = async move {
                served.lock().unwrap().push(user);
                Ok(())
            };
            door.ticket(Some(UserId(user)))?.run(job).await
        };
        let busy = door.threads.acquire().await;
        let asking = join_all([1, 1, 1, 1, 1, 2, 2, 3].map(ask));

        let (answers, ()) = tokio::join!(biased; asking, async { drop(busy) });

        let refused: Vec<_> = answers.iter().map(Result::is_err).collect();
        assert_eq!(refused, [0, 0, 0, 0, 1, 0, 0, 0].map(|it| it == 1));
        assert_eq!(*served.lock().unwrap(), [1, 2, 3, 1, 2, 1, 1]);
        assert!(ask(1).await.is_ok());
    }
}

//! Heavy work that a change turns out to need, done outside its transaction.
//!
//! The change gives up, which takes back all that it did and shows nothing. The work goes through
//! the door for heavy work, and the change is attempted again, with the same nonce and the same new
//! secrets. It therefore rolls the same dice, comes to the same point, and finds the result there.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use super::error::refuse;
use super::{Error, Referee, Result};
use crate::model::UserId;
use crate::proof::Secret;

/// Two are the rule. It takes more only if others change what the work was about in between.
const MAX_ATTEMPTS: usize = 8;

type Answer = Box<dyn Any + Send>;
type Work = Box<dyn FnOnce() -> Answer + Send>;

/// What one action keeps from an attempt to the next.
#[derive(Clone, Default)]
pub struct Workings(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    secrets: Vec<Secret>,
    /// How many of them this attempt has had.
    drawn: usize,
    answers: HashMap<String, Answer>,
    wanted: Option<(String, Work)>,
}

impl Workings {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The secret that an earlier attempt drew at this point, or else a new one.
    pub fn secret(&self, draw: impl FnOnce() -> Result<Secret>) -> Result<Secret> {
        let mut kept = self.kept();
        if kept.drawn == kept.secrets.len() {
            kept.secrets.push(draw()?);
        }
        kept.drawn += 1;
        Ok(kept.secrets[kept.drawn - 1])
    }

    /// What `work` gives, which depends on `inputs` alone. The first time, the attempt ends here.
    pub fn answer<T: Clone + Send + 'static>(
        &self,
        inputs: &impl Serialize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let (question, mut kept) = (serde_json::to_string(inputs)?, self.kept());
        if let Some(answer) = kept.answers.get(&question).and_then(|it| it.downcast_ref()) {
            return Ok(T::clone(answer));
        }
        kept.wanted = Some((question, Box::new(|| Box::new(work()))));
        Err(Error::Unready)
    }
}

impl Referee {
    /// A handle with workings of its own, which each action must be given.
    pub(super) fn for_one_action(&self) -> Self {
        Self {
            workings: Workings::default(),
            ..self.clone()
        }
    }

    /// Repeats `attempt` until it needs no more heavy work, which waits in the queue of `user`.
    pub(super) async fn attempt<T, F: Future<Output = Result<T>>>(
        &self,
        user: Option<UserId>,
        mut attempt: impl FnMut() -> F,
    ) -> Result<T> {
        for _ in 0..MAX_ATTEMPTS {
            let outcome = attempt().await;
            let wanted = self.workings.kept().wanted.take();
            let (Err(Error::Unready), Some((question, work))) = (&outcome, wanted) else {
                return outcome;
            };
            let ticket = self.heavy_work.ticket(user)?;
            let answer = ticket.run(async { Ok(work()) }).await?;
            let mut kept = self.workings.kept();
            kept.answers.insert(question, answer);
            kept.drawn = 0;
        }
        refuse!("Too much is happening here at once, so nothing was done. Try again.")
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::store::Store;

    #[tokio::test]
    async fn the_second_attempt_has_the_first_ones_secret_and_the_work_of_another_thread() {
        let referee = Referee::new(Store::in_memory().await.unwrap());
        let secrets = Mutex::new(Vec::new());
        let act = async |referee: Referee| {
            let attempt = || {
                secrets.lock().unwrap().push(referee.new_secret().unwrap());
                let name = || std::thread::current().name().map(str::to_owned);
                std::future::ready(referee.workings.answer(&"thread", name))
            };
            referee.attempt(None, attempt).await.unwrap()
        };

        let thread = act(referee.for_one_action()).await;
        act(referee.for_one_action()).await;

        assert_eq!(thread.as_deref(), Some("heavy-work"));
        let [first, again, other, _] = secrets.into_inner().unwrap()[..] else {
            panic!("each action takes two attempts");
        };
        assert!(first == again && first != other);
    }

    #[tokio::test]
    async fn an_action_whose_inputs_keep_changing_is_refused() {
        let referee = Referee::new(Store::in_memory().await.unwrap());
        let count = AtomicUsize::new(0);
        let attempt = || {
            let inputs = count.fetch_add(1, Ordering::Relaxed);
            std::future::ready(referee.workings.answer(&inputs, || ()))
        };

        let outcome = referee.attempt(None, attempt).await;

        assert!(matches!(outcome, Err(Error::Refused(_))));
        assert_eq!(count.into_inner(), MAX_ATTEMPTS);
    }
}

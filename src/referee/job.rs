//! How an action is run: which queue it waits in, on which thread, and in which transaction.

use std::pin::Pin;

use super::context::{Context, Mode, Reading, Writing};
use super::{Call, Error, Referee, Reply, Result, UserAction, dispatch};

type Work<'c, T> = Pin<Box<dyn Future<Output = Result<T>> + Send + 'c>>;

/// One transaction's work.
pub type Task<M, T = ()> = Box<dyn for<'c> FnOnce(&'c mut Context<M>) -> Work<'c, T> + Send>;

/// Makes a [`Task`] of what an async closure would say. Such a closure cannot yet promise `Send`.
macro_rules! task {
    (|$cx:ident| $work:expr) => {
        $crate::referee::job::boxed(move |$cx| Box::pin(async move { $work }))
    };
}
pub(super) use task;

pub fn boxed<M: Mode, T>(
    task: impl for<'c> FnOnce(&'c mut Context<M>) -> Work<'c, T> + Send + 'static,
) -> Task<M, T> {
    Box::new(task)
}

/// Heavy work is whatever can grow with what its author has stored or brought.
pub enum Job {
    Look(Task<Reading>),
    HeavyLook(Task<Reading>),
    Change(Task<Writing>),
    /// A heavy look that works out a change.
    LookThenChange(Task<Reading, Task<Writing>>),
    /// A change, and a heavy look whose answer takes the place of the change's own.
    ChangeThenLook(Task<Writing, Task<Reading>>),
    /// A change that marks data to be erased, which is heavy.
    Erase(Task<Writing>),
}

impl Job {
    /// The same job, for one character of the player whom it is about.
    pub fn about(self, character: String) -> Self {
        fn named<M: Mode, T: 'static>(task: Task<M, T>, character: String) -> Task<M, T> {
            boxed(|cx| {
                cx.character = Some(character);
                task(cx)
            })
        }
        match self {
            Self::Look(task) => Self::Look(named(task, character)),
            Self::HeavyLook(task) => Self::HeavyLook(named(task, character)),
            Self::Change(task) => Self::Change(named(task, character)),
            Self::LookThenChange(look) => {
                Self::LookThenChange(task!(|cx| Ok(named(look(cx).await?, character))))
            }
            Self::ChangeThenLook(_) | Self::Erase(_) => self,
        }
    }
}

impl Referee {
    /// A change is made under `lock`, which comes back if it is still held. Heavy work never is.
    pub(super) async fn run<L: Future>(
        &self,
        call: &Call,
        action: UserAction,
        lock: impl Fn() -> L,
    ) -> Result<(Reply, Option<L::Output>)> {
        // A setting needs no second attempt, and its file may be too large to copy lightly.
        let spare = (!matches!(action, UserAction::Configure(_))).then(|| action.clone());
        // A ticket is taken first, so that a full queue refuses before anything has changed.
        let ticket = || self.heavy_work.ticket(Some(call.person.user));
        let heavy_look = |task| self.clone().look(call.clone(), task);
        match dispatch::job(action) {
            Job::Look(task) => Ok((self.quick_look(call, task).await?.0, None)),
            Job::HeavyLook(task) => Ok((ticket()?.run(heavy_look(task)).await?.0, None)),
            Job::Change(task) => {
                let again = || match spare.clone().map(dispatch::job) {
                    Some(Job::Change(task)) => Some(task),
                    _ => None,
                };
                let mut tasks = std::iter::once(task).chain(std::iter::from_fn(again));
                let attempt = || {
                    let (task, lock) = (tasks.next().ok_or(Error::Unready), lock());
                    async move { self.transact(call, task?, lock.await).await }
                };
                // The turn is kept between attempts, so a user's actions stay in their order.
                let place = self.queues.join(Some(call.person.user), "actions")?;
                let _turn = place.turn().await;
                let (reply, _, lock) = self.attempt(Some(call.person.user), attempt).await?;
                Ok((reply, Some(lock)))
            }
            Job::LookThenChange(task) => {
                let ticket = ticket()?;
                let (_, task) = ticket.run(self.clone().look(call.clone(), task)).await?;
                let (reply, _, lock) = self.change(call, task, lock()).await?;
                Ok((reply, Some(lock)))
            }
            Job::ChangeThenLook(task) => {
                let ticket = ticket()?;
                let (mut reply, then, lock) = self.change(call, task, lock()).await?;
                drop(lock);
                if let Some(task) = then {
                    match ticket.run(heavy_look(task)).await {
                        Ok((answer, ())) => reply.private = answer.private,
                        Err(error) => tracing::error!(%error, "a change's answer failed"),
                    }
                }
                Ok((reply, None))
            }
            Job::Erase(task) => {
                let ticket = ticket()?;
                let (reply, _, lock) = self.change(call, task, lock()).await?;
                drop(lock);
                if let Err(error) = ticket.run(self.clone().erase()).await {
                    tracing::error!(%error, "an erasure is left for later");
                }
                Ok((reply, None))
            }
        }
    }

    pub(super) async fn quick_look<T>(
        &self,
        call: &Call,
        task: Task<Reading, T>,
    ) -> Result<(Reply, T)> {
        let place = self.queues.join(Some(call.person.user), "actions")?;
        let _turn = place.turn().await;
        let context = Context::for_look(self, self.store.reader().await?, call.clone());
        context.await?.look(task).await
    }

    async fn look<T>(self, call: Call, task: Task<Reading, T>) -> Result<(Reply, T)> {
        let tx = self.store.heavy_reader().await?;
        Context::for_look(&self, tx, call).await?.look(task).await
    }

    async fn change<T, L>(
        &self,
        call: &Call,
        task: Task<Writing, T>,
        lock: impl Future<Output = L>,
    ) -> Result<(Reply, Option<T>, L)> {
        let place = self.queues.join(Some(call.person.user), "actions")?;
        let _turn = place.turn().await;
        self.transact(call, task, lock.await).await
    }

    /// An interaction that was handled before gives no reply and no result.
    async fn transact<T, L>(
        &self,
        call: &Call,
        task: Task<Writing, T>,
        lock: L,
    ) -> Result<(Reply, Option<T>, L)> {
        let Some(context) = Context::for_change(self, call).await? else {
            return Ok((Reply::default(), None, lock));
        };
        let (reply, result) = context.change(task).await?;
        Ok((reply, Some(result), lock))
    }
}

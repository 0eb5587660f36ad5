//! A short queue for each user, so that whatever they ask for, they wait behind themselves.
//!
//! Only the first of a user's queue goes on to whatever is shared. Since those locks are fair,
//! users are served in turn, however much one of them has sent.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Result;
use super::error::refuse;
use crate::model::UserId;

pub struct Queues {
    longest: usize,
    by_user: Mutex<HashMap<Option<UserId>, Queue>>,
}

#[derive(Default)]
struct Queue {
    length: usize,
    head: Arc<tokio::sync::Mutex<()>>,
}

/// A place in one user's queue.
pub struct Place<'q> {
    queues: &'q Queues,
    user: Option<UserId>,
    head: Arc<tokio::sync::Mutex<()>>,
}

impl Queues {
    pub fn new(longest: usize) -> Self {
        Self {
            longest,
            by_user: Mutex::default(),
        }
    }

    /// `what` is what the queue holds, for the refusal when it is full. The bot's own work has no user.
    pub fn join(&self, user: Option<UserId>, what: &str) -> Result<Place<'_>> {
        let mut by_user = self.by_user();
        let queue = by_user.entry(user).or_default();
        if queue.length >= self.longest {
            refuse!(
                "You already have {} {what} under way, so this was not done. Try again once they are answered.",
                self.longest
            );
        }
        queue.length += 1;
        Ok(Place {
            queues: self,
            user,
            head: queue.head.clone(),
        })
    }

    fn by_user(&self) -> MutexGuard<'_, HashMap<Option<UserId>, Queue>> {
        self.by_user.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Place<'_> {
    /// Waits for those ahead, and keeps those behind waiting.
    pub async fn turn(&self) -> tokio::sync::MutexGuard<'_, ()> {
        self.head.lock().await
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut by_user = self.queues.by_user();
        match by_user.get_mut(&self.user) {
            Some(queue) if queue.length > 1 => queue.length -= 1,
            _ => drop(by_user.remove(&self.user)),
        }
    }
}

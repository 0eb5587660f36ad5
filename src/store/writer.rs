//! The one connection that writes, and the commit that waiting writers share.
//!
//! A sync can take a disk 10 ms, which would allow a hundred commits a second. So all who are
//! waiting when a transaction begins form a group. Each works inside a savepoint, which keeps it
//! all-or-nothing, and nobody is answered before the group's one commit is on disk.

use std::sync::Arc;
use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::sqlite::SqliteRow;
use sqlx::{Sqlite, SqliteConnection, SqlitePool};
use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard, oneshot};

use super::{Batch, Result, StoreError};

/// Longer than another program may keep the first in line waiting.
const PATIENCE: Duration = Duration::from_secs(30);

const NEXT_MEMBER: &str = "RELEASE member; SAVEPOINT member";

type Outcome = Result<(), Arc<StoreError>>;

#[derive(Debug, Clone)]
pub struct Writer {
    pub pool: SqlitePool,
    /// The lock is fair, so it is also the queue.
    group: Arc<Mutex<Option<Group>>>,
}

#[derive(Debug)]
struct Group {
    connection: PoolConnection<Sqlite>,
    state: State,
    has_changes: bool,
    members: Vec<oneshot::Sender<Outcome>>,
}

#[derive(Debug)]
enum State {
    New,
    /// The latest member's work stands.
    Kept,
    /// The same, and the next member's savepoint is open already.
    Ready,
    /// The latest member's work is to be taken back.
    Dropped,
    Failed(Arc<StoreError>),
}

/// The right to write now. Dropping it takes back what was written.
pub struct Member(OwnedMappedMutexGuard<Option<Group>, Group>);

impl Writer {
    pub fn new(pool: SqlitePool) -> Self {
        Self {
            pool,
            group: Arc::default(),
        }
    }

    pub async fn join(&self) -> Result<Member> {
        let turn = tokio::time::timeout(PATIENCE, self.group.clone().lock_owned()).await;
        let mut slot = turn.map_err(|_| sqlx::Error::PoolTimedOut)?;
        let group = match slot.take() {
            Some(group) => group,
            None => self.new_group().await?,
        };
        let mut group = OwnedMutexGuard::map(slot, |slot| slot.insert(group));
        let opened = match group.state {
            State::New => group.run("BEGIN IMMEDIATE; SAVEPOINT member").await,
            State::Kept => group.run(NEXT_MEMBER).await,
            State::Ready | State::Dropped | State::Failed(_) => group.take_back().await,
        };
        group.state = opened
            .clone()
            .map_or_else(State::Failed, |()| State::Dropped);
        opened.map_err(StoreError::Shared)?;
        Ok(Member(group))
    }

    async fn new_group(&self) -> Result<Group> {
        let connection = self.pool.acquire().await?;
        // The commit queues up like a member, behind all who are waiting now.
        let slot = self.group.clone();
        tokio::spawn(async move {
            let mut slot = slot.lock().await;
            if let Some(group) = slot.take() {
                group.end().await;
            }
        });
        Ok(Group {
            connection,
            state: State::New,
            has_changes: false,
            members: Vec::new(),
        })
    }
}

impl Group {
    async fn run(&mut self, sql: &'static str) -> Outcome {
        let done = sqlx::query(sql).execute(&mut *self.connection).await;
        done.map(drop).map_err(|error| Arc::new(error.into()))
    }

    /// Undoes the latest member's work, unless it stands.
    async fn take_back(&mut self) -> Outcome {
        match &self.state {
            State::New | State::Kept | State::Ready => Ok(()),
            State::Failed(cause) => Err(cause.clone()),
            // The savepoint is gone only where SQLite has given the whole transaction up.
            State::Dropped => {
                (self.run("ROLLBACK TO member").await).map_err(|_| StoreError::GivenUp.into())
            }
        }
    }

    async fn end(mut self) {
        let mut outcome = self.take_back().await;
        if outcome.is_ok() && self.has_changes {
            outcome = self.run("COMMIT").await;
        }
        if outcome.is_err() || !self.has_changes {
            // It fails where there is no transaction left to end.
            _ = self.run("ROLLBACK").await;
        }
        for member in self.members {
            _ = member.send(outcome.clone());
        }
    }
}

impl Member {
    pub fn connection(&self) -> &SqliteConnection {
        &self.0.connection
    }

    pub fn connection_mut(&mut self) -> &mut SqliteConnection {
        &mut self.0.connection
    }

    pub async fn keep(mut self) -> Result<()> {
        (self.0.state, self.0.has_changes) = (State::Kept, true);
        self.finish().await
    }

    /// The trip that takes the last statements also opens the next member's savepoint.
    pub async fn keep_after(mut self, mut last: Batch) -> Result<Vec<SqliteRow>> {
        last.statement(NEXT_MEMBER);
        // Were this member dropped during the trip, nobody could tell which savepoint is open.
        self.0.state = State::Failed(StoreError::GivenUp.into());
        let rows = last.run(self.connection_mut()).await;
        let rows = rows.inspect_err(|_| self.0.state = State::Dropped)?;
        (self.0.state, self.0.has_changes) = (State::Ready, true);
        self.finish().await.map(|()| rows)
    }

    /// Lets the next member in, and waits until the group's work is on disk.
    pub async fn finish(mut self) -> Result<()> {
        let (sender, outcome) = oneshot::channel();
        self.0.members.push(sender);
        drop(self);
        let outcome = outcome.await.map_err(|_| sqlx::Error::WorkerCrashed)?;
        outcome.map_err(StoreError::Shared)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use crate::store::{Store, Trouble};

    async fn claimed(store: &Store) -> Vec<i64> {
        let query = sqlx::query_scalar("SELECT id FROM handled ORDER BY id");
        let mut tx = store.read().await.unwrap();
        query.fetch_all(&mut *tx.0).await.unwrap()
    }

    #[tokio::test]
    async fn those_who_wait_share_one_commit_and_each_is_all_or_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}/test.db", folder.path().display());
        let store = Store::open(&url).await.unwrap();
        let log_size = || {
            std::fs::metadata(folder.path().join("test.db-wal"))
                .unwrap()
                .len()
        };
        let write = async |id: u64| {
            let mut tx = store.write().await.unwrap();
            tx.claim_interaction(id, 0).await.unwrap();
            match id % 3 {
                0 => drop(tx),
                1 => tx.roll_back().await.unwrap(),
                _ => {
                    tx.commit().await.unwrap();
                    assert!(claimed(&store).await.contains(&id.cast_signed()));
                }
            }
        };
        write(2).await;
        let before = log_size();
        write(5).await;
        let one_commit = log_size() - before;

        join_all((6..16).map(write)).await;

        assert_eq!(claimed(&store).await, [2, 5, 8, 11, 14]);
        assert_eq!(log_size(), before + 2 * one_commit);
    }

    #[tokio::test]
    async fn a_transaction_that_sqlite_gives_up_fails_its_whole_group_and_no_later_one() {
        let store = Store::in_memory().await.unwrap();
        let write = async |id: u64| {
            let mut tx = store.write().await?;
            tx.claim_interaction(id, 0).await?;
            if id == 2 {
                // As SQLite does by itself when the disk fills up in mid-statement.
                sqlx::query("ROLLBACK").execute(&mut *tx.0).await?;
                return tx.roll_back().await;
            }
            tx.commit().await
        };

        for outcome in join_all([1, 2, 3].map(write)).await {
            assert_eq!(outcome.unwrap_err().trouble(), Trouble::DiskFull);
        }
        write(4).await.unwrap();

        assert_eq!(claimed(&store).await, [4]);
    }
}

//! SQLite, through sqlx. All SQL is in this folder.
//!
//! Work is done on a [`Tx`]. Writers queue for one connection, so they never contend inside
//! SQLite, and readers have their own, so an audit never delays a turn.

mod batch;
mod battles;
mod campaigns;
mod erasure;
mod history;
mod open;
mod outbox;
mod patch;
mod pokemon;
mod rolls;
mod snapshots;
mod trainers;
mod writer;

use std::io::ErrorKind;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use sqlx::sqlite::SqliteRow;
use sqlx::{Sqlite, SqliteConnection, SqlitePool, Transaction};
use thiserror::Error;

pub(crate) use batch::Batch;
pub use battles::{BattleRow, Due, Plan, Seat, SeatDetails, SeatResult, StepRow};
pub(crate) use battles::{StoredBattle, WhichBattle};
pub use campaigns::Campaign;
pub(crate) use campaigns::Surroundings;
pub use history::Note;
pub use open::ServeLock;
pub(crate) use outbox::NamedPost;
pub use outbox::{OwedPost, Receipt, Showing};
pub(crate) use pokemon::Waiting;
pub use pokemon::{Listed, Owner, Standing, StoredPokemon};
pub(crate) use rolls::Throw;
pub use rolls::{Log, RollBatch, RollQuery, StoredRoll};
pub(crate) use trainers::FORGOTTEN;
pub(crate) use trainers::Grant;
pub use trainers::Trainer;
use writer::{Member, Writer};

use crate::model::LogId;

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, Error)]
pub enum StoreError {
    #[error(
        "the database was written by a newer Tallgrass, and is left untouched: upgrade this one"
    )]
    Newer,
    #[error("another Tallgrass bot is running on this database: stop it first")]
    InUse,
    #[error(transparent)]
    Sql(#[from] sqlx::Error),
    #[error(transparent)]
    Migration(sqlx::migrate::MigrateError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("stored data cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("battle {0} was last played by a newer Tallgrass: upgrade this one")]
    NewerBattle(LogId),
    #[error("a stored snapshot of battle {0} does not fit its state")]
    BadSnapshot(LogId),
    #[error("SQLite gave up the transaction, as it does when the disk is full or failing")]
    GivenUp,
    /// The failure of a commit that several actions shared.
    #[error(transparent)]
    Shared(Arc<StoreError>),
}

/// What a player can be told about a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    DiskFull,
    ReadOnly,
    Busy,
    Other,
}

#[derive(Debug, Clone)]
pub struct Store {
    writer: Writer,
    readers: SqlitePool,
    heavy_readers: SqlitePool,
}

/// One transaction. Dropping it takes back all that it did.
pub struct Tx(Link);

enum Link {
    Reading(Transaction<'static, Sqlite>),
    Writing(Member),
}

impl Store {
    pub async fn write(&self) -> Result<Tx> {
        Ok(Tx(Link::Writing(self.writer.join().await?)))
    }

    pub async fn read(&self) -> Result<Tx> {
        Ok(Tx(Link::Reading(self.readers.begin().await?)))
    }

    /// For heavy work, on connections of its own. Each has a thread, which inherits the low priority
    /// of the job that first needs it.
    pub(crate) async fn read_at_length(&self) -> Result<Tx> {
        Ok(Tx(Link::Reading(self.heavy_readers.begin().await?)))
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.heavy_readers.close().await;
        self.writer.pool.close().await;
    }
}

impl Tx {
    /// Returns once all that it did is on disk.
    pub async fn commit(self) -> Result<()> {
        match self.0 {
            Link::Reading(_) => Ok(()),
            Link::Writing(member) => member.keep().await,
        }
    }

    /// As [`commit`](Self::commit), after some last statements, whose rows it gives.
    async fn commit_after(mut self, last: Batch) -> Result<Vec<SqliteRow>> {
        match self.0 {
            Link::Reading(_) => last.run(&mut self.0).await,
            Link::Writing(member) => member.keep_after(last).await,
        }
    }

    /// Takes back all that it did, and returns once all that it saw is on disk. A writer sees the
    /// work of those ahead of it in its group, which must not be told of before then.
    pub(crate) async fn roll_back(self) -> Result<()> {
        match self.0 {
            Link::Reading(_) => Ok(()),
            Link::Writing(member) => member.finish().await,
        }
    }

    /// A reader lets go of the moment that it sees, and its next statement sees the present. Long
    /// work must, since the write-ahead log grows for as long as anyone reads an old moment.
    pub(crate) async fn let_go(&mut self) -> Result<()> {
        if let Link::Reading(reader) = &mut self.0 {
            sqlx::query("COMMIT; BEGIN").execute(&mut **reader).await?;
        }
        Ok(())
    }
}

impl Deref for Link {
    type Target = SqliteConnection;

    fn deref(&self) -> &SqliteConnection {
        match self {
            Self::Reading(reader) => reader,
            Self::Writing(member) => member.connection(),
        }
    }
}

impl DerefMut for Link {
    fn deref_mut(&mut self) -> &mut SqliteConnection {
        match self {
            Self::Reading(reader) => reader,
            Self::Writing(member) => member.connection_mut(),
        }
    }
}

impl StoreError {
    pub fn trouble(&self) -> Trouble {
        const BUSY: u8 = 5;
        const READ_ONLY: u8 = 8;
        /// A write that the system refuses, as past a quota.
        const IO_ERROR: u8 = 10;
        const FULL: u8 = 13;
        let code = match self {
            Self::Sql(sqlx::Error::PoolTimedOut) => return Trouble::Busy,
            Self::Sql(sqlx::Error::Database(error)) => error.code(),
            Self::Io(error) if error.kind() == ErrorKind::StorageFull => return Trouble::DiskFull,
            Self::GivenUp => return Trouble::DiskFull,
            Self::Shared(cause) => return cause.trouble(),
            _ => None,
        };
        // The low byte of an extended result code is the primary one.
        match code
            .and_then(|code| code.parse::<u32>().ok())
            .map(|code| code as u8)
        {
            Some(BUSY) => Trouble::Busy,
            Some(READ_ONLY) => Trouble::ReadOnly,
            Some(FULL | IO_ERROR) => Trouble::DiskFull,
            _ => Trouble::Other,
        }
    }
}

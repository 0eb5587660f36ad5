//! SQLite, through sqlx. All SQL is in this folder.
//!
//! Work is done on a [`Tx`]. Writers queue for one connection, so they never contend inside
//! SQLite, and readers have their own, so an audit never delays a turn.

mod batch;
mod battles;
mod campaigns;
mod characters;
mod erasure;
mod expeditions;
mod history;
mod inbox;
mod ledger;
mod moving;
mod open;
mod outbox;
mod patch;
mod pokemon;
mod regions;
mod reviews;
mod rolls;
mod snapshots;
mod trades;
mod trainers;
mod writer;

use std::io::ErrorKind;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use sqlx::query::Query;
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{Sqlite, SqliteConnection, SqlitePool, Transaction};
use thiserror::Error;

pub(crate) use batch::Batch;
#[doc(hidden)]
pub use battles::PlannedChoice as Plan;
pub use battles::{BattleRow, Due, PlannedChoice, Seat, SeatDetails, SeatResult, StepRow};
pub(crate) use battles::{Pace, StoredBattle, WhichBattle};
pub use campaigns::Campaign;
pub(crate) use campaigns::Surroundings;
pub(crate) use characters::Character;
pub(crate) use expeditions::Journey;
pub use history::Note;
pub(crate) use inbox::OpenRuling;
pub(crate) use ledger::{Cause, Kind, LedgerQuery, Movement, Origin};
pub(crate) use moving::MovingPokemon;
pub use open::ServeLock;
pub(crate) use outbox::NamedPost;
pub use outbox::{OwedPost, Receipt, Showing};
pub use pokemon::{Listed, Owner, Standing, StoredPokemon};
pub(crate) use regions::{RegionKey, RegionRow, SealedArea};
pub(crate) use reviews::Waiting;
pub(crate) use rolls::Throw;
pub use rolls::{Log, RollBatch, RollQuery, StoredRoll};
pub(crate) use trades::{Lot, Offered, TRADE_DAYS, Trade, TradeTerms};
pub(crate) use trainers::FORGOTTEN;
pub(crate) use trainers::Grant;
pub use trainers::Trainer;
use writer::{Member, Writer};

use crate::model::LogId;

/// With a [`StoreError`].
pub type Result<T, E = StoreError> = std::result::Result<T, E>;

/// Why the database could not be opened, read or written.
#[derive(Debug, Error)]
pub enum StoreError {
    #[error(
        "the database was written by a newer Tallgrass, and is left untouched: upgrade this one"
    )]
    /// It is of a later format.
    Newer,
    /// Another bot holds its lock.
    #[error("another Tallgrass bot is running on this database: stop it first")]
    InUse,
    /// SQLite refused a statement.
    #[error(transparent)]
    Sql(#[from] sqlx::Error),
    /// It could not be brought up to this version.
    #[error(transparent)]
    Migration(sqlx::migrate::MigrateError),
    /// A file beside it failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A stored value is damaged.
    #[error("stored data cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    /// This battle's state is of a later format.
    #[error("battle {0} was last played by a newer Tallgrass: upgrade this one")]
    NewerBattle(LogId),
    /// This battle cannot be undone.
    #[error("a stored snapshot of battle {0} does not fit its state")]
    BadSnapshot(LogId),
    /// SQLite rolled back by itself.
    #[error("SQLite gave up the transaction, as it does when the disk is full or failing")]
    GivenUp,
    /// The failure of a commit that several actions shared.
    #[error(transparent)]
    Shared(Arc<StoreError>),
}

/// What a player can be told about a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    /// Or the disk is failing.
    DiskFull,
    /// The file may not be written.
    ReadOnly,
    /// Another program has held it for too long.
    Busy,
    /// Only the log can say more.
    Other,
}

/// A handle on one database. Its clones share the connections.
#[derive(Debug, Clone)]
pub struct Store {
    writer: Writer,
    readers: SqlitePool,
    heavy_readers: SqlitePool,
}

/// One transaction. Dropping it takes back all that it did.
#[doc(hidden)]
pub struct Tx<M = Writing>(Link, PhantomData<fn() -> M>);

/// Marks a transaction that has every method.
#[non_exhaustive]
#[doc(hidden)]
pub enum Writing {}

/// Marks a transaction that has only the methods which read.
///
/// ```
/// # use tallgrass::{model::LogId, store::{Reading, Tx}};
/// async fn look(tx: &mut Tx<Reading>) { _ = tx.steps(LogId(1)).await }
/// ```
///
/// ```compile_fail,E0599
/// # use tallgrass::{model::LogId, store::{Reading, Tx}};
/// async fn look(tx: &mut Tx<Reading>) { _ = tx.reveal_log(LogId(1)).await }
/// ```
#[non_exhaustive]
#[doc(hidden)]
pub enum Reading {}

enum Link {
    Reading(Transaction<'static, Sqlite>),
    Writing(Member),
}

impl Store {
    /// Waits for the one connection that writes.
    pub async fn write(&self) -> Result<Tx> {
        Ok(Tx(Link::Writing(self.writer.join().await?), PhantomData))
    }

    /// Sees one moment, and holds up no writer. A write on it fails.
    pub async fn read(&self) -> Result<Tx> {
        Ok(Tx(self.reader().await?.0, PhantomData))
    }

    /// The same, where a write does not compile.
    pub(crate) async fn reader(&self) -> Result<Tx<Reading>> {
        Ok(Tx(Link::Reading(self.readers.begin().await?), PhantomData))
    }

    /// For heavy work, on connections of its own. Each has a thread, which inherits the low priority
    /// of the job that first needs it.
    pub(crate) async fn heavy_reader(&self) -> Result<Tx<Reading>> {
        let reader = self.heavy_readers.begin().await?;
        Ok(Tx(Link::Reading(reader), PhantomData))
    }

    /// Waits for the transactions that are open.
    pub async fn close(&self) {
        self.readers.close().await;
        self.heavy_readers.close().await;
        self.writer.pool.close().await;
    }
}

impl<M> Tx<M> {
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

impl Tx<Writing> {
    /// Returns once all that it did is on disk.
    pub async fn commit(self) -> Result<()> {
        match self.0 {
            Link::Reading(_) => Ok(()),
            Link::Writing(member) => member.keep().await,
        }
    }

    /// What is done from here on is only to see what it would do, until [`end_trial`](Self::end_trial).
    pub(crate) async fn begin_trial(&mut self) -> Result<()> {
        self.run(sqlx::query("SAVEPOINT trial")).await
    }

    pub(crate) async fn end_trial(&mut self) -> Result<()> {
        self.run(sqlx::query("ROLLBACK TO trial; RELEASE trial"))
            .await
    }

    async fn run(&mut self, statement: Query<'_, Sqlite, SqliteArguments>) -> Result<()> {
        statement.execute(&mut *self.0).await?;
        Ok(())
    }

    /// As [`commit`](Self::commit), after some last statements, whose rows it gives.
    async fn commit_after(mut self, last: Batch) -> Result<Vec<SqliteRow>> {
        match self.0 {
            Link::Reading(_) => last.run(&mut self.0).await,
            Link::Writing(member) => member.keep_after(last).await,
        }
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
    /// What a player can be told of it.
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

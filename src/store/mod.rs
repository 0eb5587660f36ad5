//! SQLite, through sqlx. All SQL is in this folder.
//!
//! Work is done on a [`Tx`]. Writers queue for one connection, so they never contend inside
//! SQLite, and readers have their own, so an audit never delays a turn.

mod battles;
mod campaigns;
mod history;
mod open;
mod outbox;
mod pokemon;
mod rolls;
mod trainers;

use sqlx::{Sqlite, SqlitePool, Transaction};
use thiserror::Error;

pub use battles::{BattleRow, Due, Plan, Seat, SeatDetails, SeatResult, StepRow};
pub use campaigns::Campaign;
pub use history::Note;
pub use open::ServeLock;
pub use outbox::{OwedPost, Receipt, Showing};
pub(crate) use pokemon::Waiting;
pub use pokemon::{Listed, Owner, Standing, StoredPokemon};
pub use rolls::{Log, RollBatch, RollQuery, StoredRoll};
pub(crate) use trainers::Grant;
pub use trainers::Trainer;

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
    writer: SqlitePool,
    readers: SqlitePool,
}

/// One transaction. Dropping it takes back all that it did.
pub struct Tx(Transaction<'static, Sqlite>);

impl Store {
    pub async fn write(&self) -> Result<Tx> {
        Ok(Tx(self.writer.begin_with("BEGIN IMMEDIATE").await?))
    }

    pub async fn read(&self) -> Result<Tx> {
        Ok(Tx(self.readers.begin().await?))
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

impl Tx {
    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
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

//! Opening, migrating, locking and copying the database.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, SqlitePool};

use super::{Result, Store, StoreError, Writer};

static MIGRATOR: Migrator = sqlx::migrate!();

/// In each pool of readers.
const READERS: u32 = 3;
/// In KiB. The system has the file cached anyway, and each reader would keep 2 MB of it again.
const READER_CACHE: &str = "-256";
/// How long to wait for another program's write. The interaction is deferred meanwhile.
const BUSY_TIMEOUT: Duration = Duration::from_secs(20);

/// Held for as long as a bot runs. The system releases it however the process ends.
#[derive(Debug)]
#[doc(hidden)]
pub struct ServeLock {
    _file: File,
}

impl ServeLock {
    pub fn take(url: &str) -> Result<Self> {
        let database = Store::path_of(url)?;
        // Two names for one file must lead to one lock.
        let mut path = database.canonicalize().unwrap_or(database).into_os_string();
        path.push(".lock");
        let file = File::create(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

impl Store {
    /// The file that a `sqlite://` address names.
    pub fn path_of(url: &str) -> Result<PathBuf> {
        Ok(options(url)?.get_filename().to_owned())
    }

    /// Creates the database if there is none, and brings it up to this version.
    pub async fn open(url: &str) -> Result<Self> {
        let writer = migrated(options(url)?.create_if_missing(true)).await?;
        // A savepoint keeps the pages that it changes, which is not worth a file.
        sqlx::query("PRAGMA temp_store = MEMORY")
            .execute(&writer)
            .await?;
        // A checkpoint stops every writer for two syncs, so it comes after 16 MB and not after 4.
        sqlx::query("PRAGMA wal_autocheckpoint = 4000")
            .execute(&writer)
            .await?;
        // Only now: the mode is written into the file, and a newer one must stay as it is.
        sqlx::query("PRAGMA journal_mode = WAL")
            .execute(&writer)
            .await?;
        Ok(Self {
            writer: Writer::new(writer),
            readers: readers(url)?,
            heavy_readers: readers(url)?,
        })
    }

    /// Opens a database that exists, for a look that must change nothing.
    pub fn open_read_only(url: &str) -> Result<Self> {
        let readers = readers(url)?;
        Ok(Self {
            writer: Writer::new(readers.clone()),
            heavy_readers: readers.clone(),
            readers,
        })
    }

    /// A database that ends with the process.
    pub async fn in_memory() -> Result<Self> {
        let only = migrated(options("sqlite::memory:")?).await?;
        Ok(Self {
            writer: Writer::new(only.clone()),
            heavy_readers: only.clone(),
            readers: only,
        })
    }

    /// Writes a consistent copy to a new file, while others go on writing.
    pub async fn back_up(&self, to: &Path) -> Result<()> {
        let copy = sqlx::query("VACUUM INTO ?").bind(std::path::absolute(to)?.to_string_lossy());
        copy.execute(&self.readers).await?;
        // SQLite does not sync the copy itself.
        Ok(File::options().write(true).open(to)?.sync_all()?)
    }

    /// What SQLite's own check finds wrong with the file.
    pub async fn faults(&self) -> Result<Vec<String>> {
        let findings: Vec<String> = sqlx::query_scalar("PRAGMA quick_check")
            .fetch_all(&self.readers)
            .await?;
        Ok(findings
            .into_iter()
            .filter(|finding| finding != "ok")
            .collect())
    }
}

fn options(url: &str) -> Result<SqliteConnectOptions> {
    Ok(url
        .parse::<SqliteConnectOptions>()?
        .synchronous(SqliteSynchronous::Full)
        .busy_timeout(BUSY_TIMEOUT)
        .disable_statement_logging())
}

fn pool(connections: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(connections)
        .idle_timeout(None)
        .max_lifetime(None)
        .test_before_acquire(false)
}

fn readers(url: &str) -> Result<SqlitePool> {
    let options = options(url)?.read_only(true);
    Ok(pool(READERS).connect_lazy_with(options.pragma("cache_size", READER_CACHE)))
}

async fn migrated(options: SqliteConnectOptions) -> Result<SqlitePool> {
    let writer = pool(1).connect_with(options).await?;
    // SQLite can only make a table anew with foreign keys off, which a migration cannot set itself.
    sqlx::query("PRAGMA foreign_keys = OFF")
        .execute(&writer)
        .await?;
    MIGRATOR.run(&writer).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => StoreError::Newer,
        error => StoreError::Migration(error),
    })?;
    sqlx::query("PRAGMA foreign_keys = ON")
        .execute(&writer)
        .await?;
    Ok(writer)
}

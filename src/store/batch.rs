//! Several statements in one trip to SQLite's thread, since the trip costs more than most of them.

use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{Arguments, AssertSqlSafe, Encode, Sqlite, SqliteConnection, Type};

use super::{Result, Tx, Writing};

/// Statements that are not yet sent, and so not yet seen by the transaction.
#[derive(Default)]
#[must_use]
pub struct Batch {
    sql: String,
    arguments: SqliteArguments,
    failure: Option<BoxDynError>,
}

impl Batch {
    pub(super) fn of(write: impl FnOnce(&mut Self)) -> Self {
        let mut batch = Self::default();
        write(&mut batch);
        batch
    }

    /// Its parameters are a bare `?` each, since numbers would count from the batch's start.
    pub(super) fn statement(&mut self, sql: &'static str) -> &mut Self {
        self.sql.extend([sql, ";"]);
        self
    }

    pub(super) fn bind<'v>(&mut self, value: impl Encode<'v, Sqlite> + Type<Sqlite>) -> &mut Self {
        if let Err(failure) = Arguments::add(&mut self.arguments, value) {
            self.failure = Some(failure);
        }
        self
    }

    /// Gives the rows of all its statements.
    pub(super) async fn run(self, connection: &mut SqliteConnection) -> Result<Vec<SqliteRow>> {
        if let Some(failure) = self.failure {
            return Err(sqlx::Error::Encode(failure).into());
        }
        // It is made of string literals alone.
        let query = sqlx::query_with(AssertSqlSafe(self.sql), self.arguments);
        Ok(query.fetch_all(connection).await?)
    }
}

impl Tx<Writing> {
    /// Runs the statements that `write` gives.
    pub(crate) async fn batch(&mut self, write: impl FnOnce(&mut Batch)) -> Result<()> {
        Batch::of(write).run(&mut self.0).await.map(drop)
    }
}

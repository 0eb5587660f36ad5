//! Several statements in one trip to SQLite's thread, since the trip costs more than most of them.

use sqlx::error::BoxDynError;
use sqlx::sqlite::SqliteArguments;
use sqlx::{Arguments, AssertSqlSafe, Encode, Sqlite, Type};

use super::{Result, Tx};

/// Writes that are not yet sent, and so not yet seen by the transaction.
#[derive(Default)]
#[must_use]
pub struct Batch {
    sql: String,
    arguments: SqliteArguments,
    failure: Option<BoxDynError>,
}

impl Batch {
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
}

impl Tx {
    /// Runs the statements that `write` gives.
    pub(crate) async fn batch(&mut self, write: impl FnOnce(&mut Batch)) -> Result<()> {
        let mut batch = Batch::default();
        write(&mut batch);
        if let Some(failure) = batch.failure {
            return Err(sqlx::Error::Encode(failure).into());
        }
        if !batch.sql.is_empty() {
            // It is made of string literals alone.
            let query = sqlx::query_with(AssertSqlSafe(batch.sql), batch.arguments);
            query.execute(&mut *self.0).await?;
        }
        Ok(())
    }
}

//! Copies of the database: one when asked, and one a day while the bot runs.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::{environment, say};
use crate::store::Store;

const CHECK: Duration = Duration::from_secs(60 * 60);
/// Only files named like this are ever deleted.
const NAME: &str = "tallgrass-%F.db";
/// Half a backup must not pass for a whole one.
const UNFINISHED: &str = "tallgrass-unfinished.tmp";

pub struct DailyBackups {
    pub folder: PathBuf,
    pub kept: NonZeroUsize,
}

pub async fn back_up(file: &Path) -> Result<()> {
    let store = environment::expect_store()?;
    ensure!(
        !file.exists(),
        "{} exists already, and a backup never overwrites",
        file.display()
    );
    let copied = copy(&store, file).await;
    store.close().await;
    copied?;
    say(format_args!("Wrote {}", file.display()))
}

impl DailyBackups {
    pub async fn run(self, store: Store) {
        loop {
            if let Err(error) = self.make_todays(&store).await {
                tracing::error!(error = format!("{error:#}"), "today's backup failed");
            }
            tokio::time::sleep(CHECK).await;
        }
    }

    /// An old backup goes only once a new one is whole.
    async fn make_todays(&self, store: &Store) -> Result<()> {
        let todays = jiff::Timestamp::now().strftime(NAME).to_string();
        let (todays, unfinished) = (self.folder.join(todays), self.folder.join(UNFINISHED));
        if todays.exists() {
            return Ok(());
        }
        _ = fs::remove_file(&unfinished);
        copy(store, &unfinished).await?;
        fs::rename(unfinished, &todays)?;
        let names = fs::read_dir(&self.folder)?.map_ok(|entry| entry.file_name());
        let mut names: Vec<_> = names.try_collect()?;
        names.retain(|name| jiff::civil::Date::strptime(NAME, name.as_encoded_bytes()).is_ok());
        for old in names.into_iter().sorted().rev().skip(self.kept.get()) {
            fs::remove_file(self.folder.join(old))?;
        }
        tracing::info!(file = %todays.display(), "backed up");
        Ok(())
    }
}

async fn copy(store: &Store, file: &Path) -> Result<()> {
    let copied = store.back_up(file).await;
    if copied.is_err() {
        _ = fs::remove_file(file);
    }
    copied.with_context(|| format!("cannot write {}", file.display()))
}

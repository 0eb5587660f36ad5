//! What an operator runs: the bot, its check-up, purges and proofs.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tracing_subscriber::EnvFilter;

use super::{environment, say};
use crate::discord;
use crate::model::ServerId;
use crate::proof::{self, Record};
use crate::referee::Referee;
use crate::store::{ServeLock, Store, StoreError};

/// Ten times what Discord would attach.
const MAX_RECORD_BYTES: usize = 100_000_000;

pub async fn serve() -> Result<()> {
    let stop = stop_signal()?;
    let (config, url) = (environment::discord()?, environment::database_url()?);
    let backups = environment::daily_backups()?;
    let filter =
        EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("warn,tallgrass=info"));
    let log = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr);
    // On a full disk the log fails too, and must not take the bot with it.
    log.with_ansi(std::io::stderr().is_terminal())
        .log_internal_errors(false)
        .init();
    let _lock = ServeLock::take(&url).map_err(|error| explain(error, &url))?;
    let store = open_store(&url).await?;
    if let Some(backups) = backups {
        tokio::spawn(backups.run(store.clone()));
    }
    discord::serve(config, Referee::new(store), stop).await
}

pub async fn open_store(url: &str) -> Result<Store> {
    let open = async {
        let store = Store::open(url).await?;
        // SQLite opens a read-only file without a word, and would fail only at the first action.
        store.write().await?.forget_interactions(0).await?;
        Ok(store)
    };
    open.await.map_err(|error| explain(error, url))
}

fn explain(error: StoreError, url: &str) -> anyhow::Error {
    match error {
        StoreError::Newer | StoreError::InUse => anyhow::anyhow!("{url}: {error}"),
        _ => anyhow::anyhow!(
            "cannot use the database {url}: {error}. Check DATABASE_URL, and that the file and its folder can be written to"
        ),
    }
}

/// Listens from the moment that it is called, so that no signal is missed during start-up.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

pub async fn purge(server: ServerId) -> Result<()> {
    environment::expect_store()?.close().await;
    let store = open_store(&environment::database_url()?).await?;
    let mut tx = store.write().await?;
    ensure!(
        tx.mark_for_purge(server).await?,
        "nothing is stored about server {server}"
    );
    tx.commit().await?;
    store.finish_purge(server).await?;
    store.close().await;
    say(format_args!(
        "Everything that was stored about server {server} is deleted."
    ))
}

pub fn verify(file: &Path, more: &[PathBuf], commitment: Option<&str>) -> Result<()> {
    let read = |file: &Path| -> Result<Record> {
        let json = environment::read_text(file, MAX_RECORD_BYTES)?;
        let not_it = || {
            format!(
                "{} is not the JSON that /audit export gives",
                file.display()
            )
        };
        serde_json::from_str(&json).with_context(not_it)
    };
    let mut verified = proof::verify(&read(file)?, commitment)?;
    for part in more {
        verified = verified.followed_by(&read(part)?)?;
    }
    say(verified)
}

/// Goes through every check, even after one has failed.
pub async fn doctor() -> Result<()> {
    let checks = [
        ("Database", check_database().await),
        ("Discord", check_discord().await.map(Finding::Sound)),
    ];
    let mut is_well = true;
    for (subject, finding) in checks {
        is_well &= finding.is_ok();
        match finding {
            Ok(Finding::Sound(report)) => say(format_args!("ok    {subject}: {report}"))?,
            Ok(Finding::Absent(report)) => say(format_args!("none  {subject}: {report}"))?,
            Err(error) => say(format_args!("FAIL  {subject}: {error:#}"))?,
        }
    }
    ensure!(is_well, "the bot is not ready: see above");
    Ok(())
}

enum Finding {
    Sound(String),
    /// Right before the first start, and a mistake after it.
    Absent(String),
}

async fn check_database() -> Result<Finding> {
    let url = environment::database_url()?;
    let (store, state, _lock) = match ServeLock::take(&url) {
        // Migrating under a running bot would pull the floor from under it.
        Err(StoreError::InUse) => (Store::open_read_only(&url)?, "a bot is running on it", None),
        lock => {
            let lock = lock.map_err(|error| explain(error, &url))?;
            let path = std::path::absolute(Store::path_of(&url)?)?;
            if !path.exists() {
                return Ok(Finding::Absent(format!(
                    "there is no {}, so the bot would start with an empty one. If it has run before, check DATABASE_URL and the working folder",
                    path.display()
                )));
            }
            (open_store(&url).await?, "can be written to", Some(lock))
        }
    };
    let faults = store.faults().await?;
    store.close().await;
    ensure!(
        faults.is_empty(),
        "{url} is damaged, so restore a backup: {}",
        faults.join("; ")
    );
    Ok(Finding::Sound(format!("{url} is sound, and {state}")))
}

async fn check_discord() -> Result<String> {
    let discord::Inspection {
        invite_link,
        servers,
    } = discord::inspect(&environment::discord()?).await?;
    let lacking = servers.iter().filter(|(_, missing)| !missing.is_empty());
    let lacking: String = lacking
        .map(|(name, missing)| format!("\n      {name} lacks: {}", missing.join(", ")))
        .collect();
    let report = format!(
        "the token works, and the bot is in {} server(s){lacking}\n      Invite link: {invite_link}",
        servers.len()
    );
    ensure!(lacking.is_empty(), report);
    Ok(report)
}

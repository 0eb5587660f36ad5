//! Settings from the environment, and the files and database that they lead to.

use std::fs::File;
use std::io::Read;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::GzDecoder;
use tallgrass_rules::dex::{Dex, Layer};

use super::backups::DailyBackups;
use crate::discord::Config;
use crate::store::Store;
use crate::upload;

const DATABASE_URL: &str = "sqlite://tallgrass.db";
const SPRITE_URL: &str =
    "https://raw.githubusercontent.com/PokeAPI/sprites/master/sprites/pokemon/{number}.png";
const ACTIONS_PER_MINUTE: NonZeroU32 = NonZeroU32::new(300).expect("300 is not 0");
const BACKUPS_KEPT: NonZeroUsize = NonZeroUsize::new(7).expect("7 is not 0");

const NO_TOKEN: &str = "DISCORD_TOKEN is not set. To get one:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=the-token into a file named .env in this folder.
To try a battle right now, with no Discord, run: tallgrass play";

/// Reads `.env` in this folder, if there is one. The environment itself wins.
pub fn load() -> Result<()> {
    match dotenvy::from_path(".env") {
        // The error would quote the line, which may hold the token.
        Err(dotenvy::Error::LineParse(..)) => {
            bail!(".env has a line that is not NAME=value. Put quotes around a value with spaces")
        }
        Err(error) if !error.not_found() => Err(error).context("cannot read .env"),
        _ => Ok(()),
    }
}

/// A blank setting is as good as none.
fn setting(name: &str) -> Option<String> {
    std::env::var(name)
        .ok()
        .map(|value| value.trim().to_owned())
        .filter(|value| !value.is_empty())
}

pub fn database_url() -> Result<String> {
    let url = setting("DATABASE_URL").unwrap_or_else(|| DATABASE_URL.to_owned());
    ensure!(
        url.starts_with("sqlite:") || !url.contains("://"),
        "DATABASE_URL must name an SQLite file, as {DATABASE_URL} does"
    );
    Ok(url)
}

pub fn discord() -> Result<Config> {
    let proxy = setting("DISCORD_PROXY")
        .map(|proxy| url::Url::parse(&proxy).ok().filter(url::Url::has_host));
    let pace = setting("ACTIONS_PER_MINUTE")
        .map(|limit| limit.parse())
        .transpose();
    Ok(Config {
        token: setting("DISCORD_TOKEN").context(NO_TOKEN)?,
        proxy: proxy
            .map(|proxy| {
                proxy.context("DISCORD_PROXY must be an address such as http://127.0.0.1:8080")
            })
            .transpose()?,
        sprites: setting("SPRITE_URL").unwrap_or_else(|| SPRITE_URL.to_owned()),
        actions_per_minute: pace
            .context("ACTIONS_PER_MINUTE must be a whole number above 0")?
            .unwrap_or(ACTIONS_PER_MINUTE),
    })
}

/// Makes the folder, so that a setting which cannot work is found at the start.
pub fn daily_backups() -> Result<Option<DailyBackups>> {
    let kept = setting("BACKUPS_KEPT").map_or(Ok(BACKUPS_KEPT), |count| count.parse());
    let kept = kept.context("BACKUPS_KEPT must be a whole number above 0")?;
    let Some(folder) = setting("BACKUP_DIR") else {
        return Ok(None);
    };
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make BACKUP_DIR, {folder}"))?;
    let folder = folder.into();
    Ok(Some(DailyBackups { folder, kept }))
}

/// The database, if there is one yet, to read only.
pub fn existing_store() -> Result<Option<Store>> {
    let url = database_url()?;
    Ok(Store::path_of(&url)?
        .is_file()
        .then(|| Store::open_read_only(&url))
        .transpose()?)
}

pub fn expect_store() -> Result<Store> {
    let url = database_url()?;
    existing_store()?.with_context(|| format!("there is no database at {url}"))
}

pub async fn imported_layer() -> Result<Option<Layer>> {
    let Some(store) = existing_store()? else {
        return Ok(None);
    };
    let imported = async { store.reader().await?.imported_dex(0).await }.await;
    store.close().await;
    Ok(imported
        .context("cannot read the imported dex from the database")?
        .map(|(_, layer)| layer))
}

pub async fn dex() -> Result<Dex> {
    Ok(imported_layer()
        .await?
        .map_or_else(Dex::builtin, |layer| Dex::builtin().with(layer.into())))
}

/// Reads no more than it takes to see that a file is over `limit` bytes. One named `.gz` is unpacked.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        let file: Box<dyn Read> = match File::open(path)? {
            packed if path.extension() == Some("gz".as_ref()) => Box::new(GzDecoder::new(packed)),
            plain => Box::new(plain),
        };
        file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() <= limit,
            "it is over the limit of {} MB",
            limit / 1_000_000
        );
        Ok(upload::text(&bytes)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

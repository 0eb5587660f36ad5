//! `tallgrass dex`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;
use itertools::Itertools;
use tallgrass_rules::dex::pokerole::Importer;
use tallgrass_rules::ruleset::Rules;

use super::{environment, operations, say};
use crate::model::cast;

/// A real entry has a few thousand bytes.
const MAX_ENTRY_BYTES: usize = 1_000_000;
const MAX_ENTRIES: usize = 20_000;

pub async fn import(folder: &Path, details: &Path) -> Result<()> {
    let (species, moves) = (entries(folder, "Pokedex")?, entries(folder, "Moves")?);
    ensure!(
        !species.is_empty() || !moves.is_empty(),
        "{} has no Pokedex or Moves folder with .json files. Name the folder of one version of the data",
        folder.display()
    );
    ensure!(
        species.len() + moves.len() <= MAX_ENTRIES,
        "that is over the limit of {MAX_ENTRIES} files"
    );
    let mut importer = Importer::default();
    let mut unread = Vec::new();
    let files = moves
        .iter()
        .map(|path| (path, false))
        .chain(species.iter().map(|path| (path, true)));
    for (path, is_species) in files.progress_count((species.len() + moves.len()) as u64) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match environment::read_text(path, MAX_ENTRY_BYTES) {
            Ok(json) if is_species => importer.add_species(&name, &json),
            Ok(json) => importer.add_move(&name, &json),
            Err(error) => unread.push(format!("Not imported: {error:#}")),
        }
    }
    let (layer, report) = importer.finish();
    let layer = cast::disarmed(layer)?;
    if !layer.is_empty() {
        let store = operations::open_store(&environment::database_url()?).await?;
        let mut tx = store.write().await?;
        tx.replace_imported_dex(&layer).await?;
        tx.commit().await?;
        store.close().await;
    }
    unread.iter().try_for_each(say)?;
    say(report.summary())?;
    match std::fs::write(details, format!("{report}\n")) {
        Ok(()) => say(format_args!("The details are in {}.", details.display())),
        Err(error) => say(format_args!(
            "The details cannot be written to {}: {error}. Name another file with --report.",
            details.display()
        )),
    }?;
    ensure!(
        !layer.is_empty(),
        "nothing could be used, so the dex stays as it was"
    );
    Ok(())
}

/// The JSON files in the subfolder of that name, in whichever letter case.
fn entries(folder: &Path, subfolder: &str) -> Result<Vec<PathBuf>> {
    let list = |folder: &Path| -> Result<Vec<PathBuf>> {
        let paths = std::fs::read_dir(folder)
            .and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
        paths.with_context(|| format!("cannot read the folder {}", folder.display()))
    };
    let is_it = |path: &PathBuf| {
        path.file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case(subfolder))
    };
    let Some(subfolder) = list(folder)?.into_iter().find(is_it) else {
        return Ok(Vec::new());
    };
    let is_json = |path: &PathBuf| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    };
    Ok(list(&subfolder)?
        .into_iter()
        .filter(is_json)
        .sorted()
        .collect())
}

pub async fn coverage(rules: Rules, json: bool) -> Result<()> {
    let coverage = rules.full_coverage(&environment::dex().await?);
    if json {
        return say(serde_json::to_string(&coverage)?);
    }
    let (moves, absent) = (&coverage.moves, &coverage.not_in_game);
    let (automated, needs_ruling) = (moves.automated.len(), moves.needs_ruling.len());
    say(format_args!(
        "{}: {:.1}% of the moves that species learn by level below 40 are automated, counted once per species.\n\
         Of all {} moves, {automated} are automated and {needs_ruling} need a ruling:\n\n{}\n\n\
         {} are not in this game:\n\n{}",
        rules.info().name,
        moves.early_share * 100.0,
        automated + needs_ruling + absent.len(),
        moves.needs_ruling.join(", "),
        absent.len(),
        absent.join(", ")
    ))?;
    for (kind, gear) in [
        ("abilities", coverage.abilities),
        ("held items", coverage.items),
    ] {
        let (automated, needs_ruling) = (gear.automated.len(), gear.needs_ruling.len());
        if automated > 0 {
            say(format_args!(
                "\nOf all {} {kind}, {automated} are automated and {needs_ruling} need a ruling:\n\n{}",
                automated + needs_ruling,
                gear.needs_ruling.join(", ")
            ))?;
        }
    }
    Ok(())
}

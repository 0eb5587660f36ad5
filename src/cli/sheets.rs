//! `tallgrass sheet`, and sheets as the other tools take them.

use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;
use tallgrass_rules::dex::Dex;
use tallgrass_rules::ruleset::{MAX_SHEET_BYTES, Rules, Sheet};

use super::arguments::Generation;
use super::{environment, say, warn};

pub async fn check(file: &Path, rules: Rules) -> Result<()> {
    let sheets = read(file, rules, &environment::dex().await?)?;
    say(sheets
        .iter()
        .map(|sheet| sheet.write().trim_end().to_owned())
        .join("\n\n"))
}

pub async fn new(species: &str, generation: &Generation) -> Result<()> {
    let sheet =
        generation
            .rules()
            .generate(&environment::dex().await?, species, generation.grade()?)?;
    say(sheet.write().trim_end())
}

/// The sheets in the file of that name, or else one generated for the species of that name.
pub fn file_or_species(name: &str, generation: &Generation, dex: &Dex) -> Result<Vec<Sheet>> {
    let (path, rules) = (Path::new(name), generation.rules());
    if path.exists() && !path.is_dir() {
        return read(path, rules, dex);
    }
    let sheet = rules.generate(dex, name, generation.grade()?);
    Ok(vec![sheet.with_context(|| {
        format!("{name} is neither a file nor a species")
    })?])
}

fn read(file: &Path, rules: Rules, dex: &Dex) -> Result<Vec<Sheet>> {
    let text = environment::read_text(file, MAX_SHEET_BYTES)?;
    let imported = rules
        .read(&text, dex)
        .with_context(|| format!("{}, as a sheet for {}", file.display(), rules.info().name))?;
    for one in &imported {
        for note in &one.notes {
            warn(format_args!("note: {}: {note}", one.sheet.profile().name));
        }
    }
    Ok(imported.into_iter().map(|one| one.sheet).collect())
}

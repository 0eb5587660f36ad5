//! `tallgrass region`.

use std::path::Path;

use anyhow::{Context, Result};
use tallgrass_rules::region::{MAX_REGION_BYTES, Region};
use tallgrass_rules::ruleset::Rules;

use super::{environment, say, warn};

/// As for a campaign with no homebrew and no stored opponents.
pub async fn check(file: &Path, rules: Rules) -> Result<()> {
    let (text, dex) = (
        environment::read_text(file, MAX_REGION_BYTES)?,
        environment::dex().await?,
    );
    let (region, notes) = Region::read(&text, rules, &dex, &rules.supplies(), &[])
        .with_context(|| format!("{}, as a region for {}", file.display(), rules.info().name))?;
    for note in notes {
        warn(format_args!("note: {note}"));
    }
    say(region.write(rules.info().scale).trim_end())
}

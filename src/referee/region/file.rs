//! `/region import` and `/region export`.

use itertools::Itertools;
use sha2::{Digest, Sha256};
use tallgrass_rules::region::{Area, Region};
use tallgrass_rules::ruleset::{Card, Rules};

use crate::model::{Block, Button, File, Message, Press, Tone};
use crate::proof::Secret;
use crate::referee::Result;
use crate::referee::battle::opponents;
use crate::referee::campaign::rulings;
use crate::referee::collection::bag;
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::{refusal, refuse};
use crate::referee::job::{Task, task};
use crate::referee::text::counted;
use crate::store::{RegionRow, SealedArea};

pub const NO_REGION: &str = "This campaign has no region. Staff bring one with /region import.";

pub async fn offer_sample(cx: &mut Context<Reading>) -> Result {
    require_none(cx).await?;
    let text = "Attach your region's TOML file, or begin with Larkspur Vale: two areas, a shop, rewards and a badge. Here is its file, to change as you like.";
    let import = Button::new(Tone::Main, "Import Larkspur Vale", Press::SampleRegion);
    cx.whisper(with_file(text, super::SAMPLE_REGION.to_owned()).with_buttons([import]))
}

/// As [`read`], where an old button must not replace what staff have written since.
pub async fn read_first(cx: &mut Context<Reading>, text: &str) -> Result<Task<Writing>> {
    let store = read(cx, text).await?;
    Ok(task!(|cx| {
        require_none(cx).await?;
        store(cx).await
    }))
}

async fn require_none(cx: &mut Context<impl Mode>) -> Result {
    if cx.tx.economy(cx.region()).await?.is_some() {
        refuse!(
            "This campaign has a region. To change it, edit the file that /region export gives, and attach that to /region import."
        );
    }
    Ok(())
}

pub async fn read(cx: &mut Context<Reading>, text: &str) -> Result<Task<Writing>> {
    let (rules, dex, stored) = (
        cx.rules(),
        cx.dex().await?,
        opponents::stored_names(cx).await?,
    );
    let secret = match cx.tx.region_secret(cx.region()).await? {
        Some(secret) => secret,
        None => cx.referee.new_secret()?,
    };
    cx.tx.let_go().await?;
    let read = Region::read(text, rules, &dex, &bag::catalogue(cx), &stored);
    let (region, notes) =
        read.map_err(|error| refusal(format!("{error}\nNothing was changed.")))?;
    let row = sealed(region, text, rules, secret);
    Ok(task!(|cx| store(cx, rules, &row, &notes).await))
}

/// A table that does not change keeps its seal, and one salt tells nothing of another.
pub fn sealed(region: Region, source: &str, rules: Rules, secret: Secret) -> RegionRow {
    let seal = |mut area: Area| {
        let sealed = area.entries.iter().any(|entry| entry.hidden).then(|| {
            let text = area.write(rules.info().scale);
            let salt = Sha256::new_with_prefix(secret.0).chain_update(Sha256::digest(&text));
            format!("# salt {}\n{text}", hex::encode(salt.finalize()))
        });
        area.seal = sealed
            .as_ref()
            .map(|text| hex::encode(Sha256::digest(text)));
        SealedArea { area, sealed }
    };
    RegionRow {
        source: source.to_owned(),
        secret,
        economy: region.economy,
        rivals: region.rivals,
        areas: region.areas.into_iter().map(seal).collect(),
    }
}

async fn store(
    cx: &mut Context<Writing>,
    rules: Rules,
    region: &RegionRow,
    notes: &[String],
) -> Result {
    if rules != cx.rules() {
        refuse!("The campaign has just changed games, so nothing was imported.");
    }
    let unplaced = cx.tx.save_region(cx.region(), region).await?;
    cx.tx
        .pay_starting_money(cx.campaign.id, None, cx.occasion.now)
        .await?;
    let parts = [
        (region.areas.len(), "area"),
        (region.rivals.len(), "rival"),
        (region.economy.shop.len(), "shop item"),
    ];
    let parts = parts
        .map(|(count, noun)| counted(count as u32, noun))
        .join(", ");
    rulings::proclaim(
        cx,
        None,
        format!("imported a region: {parts}. /region show describes it"),
        None,
    )
    .await?;
    let next =
        "Players name an area in /expedition start, and /region place gives a channel its own.";
    let card = Card::new("The region is imported")
        .section("", format!("{parts}. {next}"))
        .section("Notes", notes.iter().join("\n"));
    let mut message = Message::from(card);
    if !unplaced.is_empty() {
        let title = "These channels have lost their area".to_owned();
        message.blocks.push(Block::Places {
            title,
            places: unplaced,
        });
    }
    cx.whisper(message)
}

/// As staff wrote it, so that their comments and their order are kept.
pub async fn export(cx: &mut Context<Reading>) -> Result {
    let source = cx.tx.region_source(cx.region()).await?;
    let text = "The region, with its hidden entries. /region import reads it back.";
    cx.whisper(with_file(text, source.ok_or_else(|| refusal(NO_REGION))?))
}

fn with_file(words: &str, text: String) -> Message {
    let name = "region.toml".to_owned();
    Message::text(words).and(Block::File(File { name, text }))
}

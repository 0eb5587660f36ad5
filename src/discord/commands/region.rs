//! `/region` and `/campaign`.

use poise::serenity_prelude as serenity;
use tallgrass_rules::region::{MAX_REGION_BYTES, RegionError};

use super::{Command, Done, answer, answer_file, answer_text_file, refuse, suggest};
use crate::discord::Context;
use crate::referee::{Configure, Look, MAX_CAMPAIGN_UPLOAD};

pub fn all() -> Vec<Command> {
    vec![region(), campaign()]
}

/// The campaign's areas, shop and rewards
#[poise::command(slash_command, subcommands("show", "import", "export", "place"))]
async fn region(_: Context<'_>) -> Done {
    Ok(())
}

/// Describe the region, or one area and its table
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "Which. Staff can also give the seal that a roll names"]
    #[autocomplete = "suggest::area"]
    area: Option<String>,
) -> Done {
    answer(ctx, Look::Region { area }).await
}

/// Staff only: set the region from a file, in place of the old one
#[poise::command(slash_command)]
async fn import(
    ctx: Context<'_>,
    #[description = "A TOML file of up to 1 MB. Leave it out to be offered a small region"]
    file: Option<serenity::Attachment>,
) -> Done {
    let Some(file) = file else {
        return answer(ctx, Look::SampleRegion).await;
    };
    let limit = (MAX_REGION_BYTES, &*RegionError::TooLarge.to_string());
    answer_text_file(ctx, &file, limit, |text| Configure::Region(text).into()).await
}

/// Staff only: get the region's file
#[poise::command(slash_command)]
async fn export(ctx: Context<'_>) -> Done {
    answer(ctx, Look::ExportRegion).await
}

/// Staff only: set the area of this channel or thread
#[poise::command(slash_command)]
async fn place(
    ctx: Context<'_>,
    #[description = "Which. Leave it out to take the area away"]
    #[autocomplete = "suggest::area"]
    area: Option<String>,
) -> Done {
    answer(ctx, Configure::Place { area }).await
}

/// Staff only: move the whole campaign
#[poise::command(slash_command, subcommands("export_campaign", "import_campaign"))]
async fn campaign(_: Context<'_>) -> Done {
    Ok(())
}

/// Get one file with the settings, region, homebrew, characters, sheets, bags and ledger
#[poise::command(slash_command, rename = "export")]
async fn export_campaign(ctx: Context<'_>) -> Done {
    answer(ctx, Look::ExportCampaign).await
}

/// Restore a campaign here, where nobody has played yet
#[poise::command(slash_command, rename = "import")]
async fn import_campaign(
    ctx: Context<'_>,
    #[description = "The file that /campaign export gave"] file: Option<serenity::Attachment>,
) -> Done {
    let Some(file) = file else {
        return refuse(ctx, "Attach the file that /campaign export gave.").await;
    };
    let limit = (
        MAX_CAMPAIGN_UPLOAD,
        "That is over the limit of 10 MB. Compress it with gzip, as /campaign export does.",
    );
    answer_file(ctx, &file, limit, |bytes| {
        Ok(Configure::Campaign(bytes).into())
    })
    .await
}

//! `/audit`.

use std::borrow::Cow;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use poise::serenity_prelude as serenity;
use strum::IntoEnumIterator;
use tallgrass_rules::battle::RollKind;

use super::{Done, answer, log_id, refuse, suggest, user_id};
use crate::discord::{Context, now};
use crate::model::{ChannelId, DAY, Maybe, RollFilter};
use crate::referee::{ExportFormat, Look, Play};

/// Read and check the record of rolls
#[poise::command(
    slash_command,
    subcommands(
        "rolls", "story", "dice", "export", "verify", "history", "ledger", "posts"
    )
)]
pub async fn audit(_: Context<'_>) -> Done {
    Ok(())
}

/// List rolls. By default, those of this channel's latest battle
#[poise::command(slash_command)]
async fn rolls(
    ctx: Context<'_>,
    #[description = "Only this player"] player: Option<serenity::UserId>,
    #[description = "Only this battle or dice log, by its number"]
    #[min = 1]
    battle: Option<i64>,
    #[description = "Only this channel or thread"] channel: Option<serenity::ChannelId>,
    #[description = "Only this kind of roll"] kind: Option<Kind>,
    #[description = "From this day on, as 2026-12-25 (UTC), or 7d for the last 7 days"]
    since: Option<String>,
    #[description = "Up to and including this day"] until: Option<String>,
) -> Done {
    match filter(player, battle, channel, kind, [since, until]) {
        Ok(filter) => answer(ctx, Look::Rolls(filter)).await,
        Err(why) => refuse(ctx, &why).await,
    }
}

/// Tell a battle's whole story, with staff actions and sheet changes marked
#[poise::command(slash_command, rename = "battle")]
async fn story(
    ctx: Context<'_>,
    #[description = "Its number. By default, this channel's latest"]
    #[min = 1]
    battle: Option<i64>,
) -> Done {
    answer(
        ctx,
        Look::Story {
            battle: log_id(battle),
        },
    )
    .await
}

/// Compare a player's or the server's faces with fair dice
#[poise::command(slash_command)]
async fn dice(
    ctx: Context<'_>,
    #[description = "Only this player"] player: Option<serenity::UserId>,
    #[description = "Only this battle or dice log, by its number"]
    #[min = 1]
    battle: Option<i64>,
    #[description = "Only this channel or thread"] channel: Option<serenity::ChannelId>,
    #[description = "Only this kind of roll"] kind: Option<Kind>,
    #[description = "From this day on, as 2026-12-25 (UTC), or 7d for the last 7 days"]
    since: Option<String>,
    #[description = "Up to and including this day"] until: Option<String>,
    #[description = "Which die. By default, the one rolled most"]
    #[min = 2]
    sides: Option<u32>,
) -> Done {
    match filter(player, battle, channel, kind, [since, until]) {
        Ok(filter) => answer(ctx, Look::Fairness { filter, sides }).await,
        Err(why) => refuse(ctx, &why).await,
    }
}

#[derive(Clone, Copy, PartialEq, poise::ChoiceParameter)]
enum Format {
    #[name = "json"]
    Json,
    #[name = "csv"]
    Csv,
}

/// Get a battle's rolls as a file
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "Its number. By default, this channel's latest"]
    #[min = 1]
    battle: Option<i64>,
    #[description = "JSON, which can be verified, or CSV for a spreadsheet"] format: Option<Format>,
    #[description = "Staff only: close the campaign's log of rolls outside battles, and export that"]
    dice_log: Option<bool>,
) -> Done {
    let format = if format == Some(Format::Csv) {
        ExportFormat::Csv
    } else {
        ExportFormat::Json
    };
    match dice_log {
        Some(true) => answer(ctx, Play::ExportDiceLog(format)).await,
        _ => {
            answer(
                ctx,
                Look::Export {
                    battle: log_id(battle),
                    format,
                },
            )
            .await
        }
    }
}

/// Recompute every die of a finished battle from its secret, and replay it
#[poise::command(slash_command)]
async fn verify(
    ctx: Context<'_>,
    #[description = "Its number. By default, this channel's latest"]
    #[min = 1]
    battle: Option<i64>,
    #[description = "Check instead that every balance equals its ledger"] ledger: Option<bool>,
) -> Done {
    if ledger == Some(true) {
        return answer(ctx, Look::VerifyLedger).await;
    }
    answer(
        ctx,
        Look::Verify {
            battle: log_id(battle),
        },
    )
    .await
}

/// List sheet changes, settings and rulings made outside battles
#[poise::command(slash_command)]
async fn history(
    ctx: Context<'_>,
    #[description = "Only those about this player"] player: Option<serenity::UserId>,
) -> Done {
    answer(
        ctx,
        Look::History {
            player: user_id(player),
        },
    )
    .await
}

/// Show where each coin, item, badge and Pokémon came from
#[poise::command(slash_command)]
async fn ledger(
    ctx: Context<'_>,
    #[description = "Only this player's characters"] player: Option<serenity::UserId>,
    #[description = "Only this Pokémon, through all its owners"]
    #[autocomplete = "suggest::ledger_pokemon"]
    pokemon: Option<String>,
    #[description = "Only this item or badge, or money"]
    #[autocomplete = "suggest::ledger_item"]
    item: Option<String>,
) -> Done {
    answer(
        ctx,
        Look::Ledger {
            player: user_id(player),
            pokemon,
            item,
        },
    )
    .await
}

/// Staff only: list messages that are still owed to a channel, and why
#[poise::command(slash_command)]
async fn posts(ctx: Context<'_>) -> Done {
    answer(ctx, Look::Backlog).await
}

struct Kind(RollKind);

impl poise::ChoiceParameter for Kind {
    fn list() -> Cow<'static, [poise::CommandParameterChoice]> {
        let choice = |kind: RollKind| poise::CommandParameterChoice {
            name: <&str>::from(kind).into(),
            localizations: Cow::default(),
            __non_exhaustive: (),
        };
        RollKind::iter().map(choice).collect()
    }

    fn from_index(index: usize) -> Option<Self> {
        RollKind::iter().nth(index).map(Self)
    }

    fn from_name(name: &str) -> Option<Self> {
        name.parse().ok().map(Self)
    }

    fn name(&self) -> &'static str {
        self.0.into()
    }

    fn localized_name(&self, _locale: &str) -> Option<&'static str> {
        None
    }
}

fn filter(
    player: Option<serenity::UserId>,
    battle: Option<i64>,
    channel: Option<serenity::ChannelId>,
    kind: Option<Kind>,
    dates: [Option<String>; 2],
) -> Result<RollFilter, String> {
    let [since, until] = dates.map(|date| date.as_deref().map(day).transpose());
    Ok(RollFilter {
        player: Maybe(user_id(player)),
        battle: Maybe(log_id(battle)),
        channel: Maybe(channel.map(|channel| ChannelId(channel.into()))),
        kind: Maybe(kind.map(|kind| kind.0)),
        since: Maybe(since?),
        until: Maybe(until?),
    })
}

/// Days since 1970. Only the year-first form is taken, since 01/02 means two things.
fn day(typed: &str) -> Result<i32, String> {
    let typed = typed.trim();
    let days_ago = typed
        .strip_suffix('d')
        .and_then(|days| days.parse::<u16>().ok());
    let midnight = || typed.parse::<Date>().ok()?.to_zoned(TimeZone::UTC).ok();
    let seconds = days_ago
        .map(|days| now() - i64::from(days) * DAY)
        .or_else(|| Some(midnight()?.timestamp().as_second()));
    let day = seconds.and_then(|seconds| i32::try_from(seconds.div_euclid(DAY)).ok());
    day.ok_or_else(|| {
        "Write a date with the year first, as 2026-12-25, or as days ago, as 7d.".to_owned()
    })
}

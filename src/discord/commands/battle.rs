//! `/battle`.

use poise::serenity_prelude as serenity;

use super::{Done, answer, grade, log_id, person, refuse, suggest};
use crate::discord::Context;
use crate::referee::{Look, Opposition, Play, TranscriptFormat};

/// Start, join and follow battles
#[poise::command(
    slash_command,
    subcommands("start", "status", "join", "forfeit", "unqueue", "waiting", "export")
)]
pub async fn battle(_: Context<'_>) -> Done {
    Ok(())
}

/// Meet a wild Pokémon, or challenge a trainer
#[poise::command(slash_command)]
async fn start(
    ctx: Context<'_>,
    #[description = "A species or a stored opponent. Leave it out to roll on the encounter table"]
    #[autocomplete = "suggest::opponent"]
    opponent: Option<String>,
    #[description = "Its rank, in a game with ranks"]
    #[autocomplete = "suggest::rank"]
    rank: Option<String>,
    #[description = "Its level, in a game with levels"]
    #[min = 1]
    #[max = 100]
    level: Option<u8>,
    #[description = "How many, for a pack"]
    #[min = 1]
    #[max = 6]
    count: Option<u8>,
    #[description = "A player to challenge"] trainer: Option<serenity::User>,
    #[description = "Whose table to roll on. By default, this channel's area"]
    #[autocomplete = "suggest::area"]
    area: Option<String>,
) -> Done {
    let opposition = Opposition {
        opponent,
        grade: grade(rank, level),
        count,
    };
    match (trainer, area) {
        (None, None) => answer(ctx, Play::StartBattle(opposition)).await,
        (None, Some(area)) => answer(ctx, Play::StartBattleIn { area, opposition }).await,
        (Some(user), _) if user.bot => {
            refuse(
                ctx,
                "A bot cannot be challenged. Leave out trainer to fight a wild Pokémon.",
            )
            .await
        }
        (Some(user), None) if opposition == Opposition::default() => {
            answer(ctx, Play::Challenge(person(ctx, &user))).await
        }
        (Some(_), _) => {
            refuse(
                ctx,
                "A trainer brings their own party. Give trainer alone, or leave it out.",
            )
            .await
        }
    }
}

/// Show how the battle here stands, with your buttons
#[poise::command(slash_command)]
async fn status(ctx: Context<'_>) -> Done {
    answer(ctx, Look::Status).await
}

/// Ask to join the battle here
#[poise::command(slash_command)]
async fn join(ctx: Context<'_>) -> Done {
    answer(ctx, Play::Join).await
}

/// Give up your battle. It counts as a loss, and ends your expedition
#[poise::command(slash_command)]
async fn forfeit(ctx: Context<'_>) -> Done {
    answer(ctx, Play::Forfeit).await
}

/// Take back the choices that you have queued in the battle here
#[poise::command(slash_command)]
async fn unqueue(ctx: Context<'_>) -> Done {
    answer(ctx, Play::Unqueue).await
}

/// List your battles on this server, and those that wait for you
#[poise::command(slash_command)]
async fn waiting(ctx: Context<'_>) -> Done {
    answer(ctx, Look::Waiting).await
}

#[derive(Clone, Copy, PartialEq, poise::ChoiceParameter)]
enum Format {
    #[name = "bbcode"]
    BbCode,
    #[name = "markdown"]
    Markdown,
    #[name = "html"]
    Html,
}

/// Get a battle with all its rolls, for a forum thread or a browser
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "BBCode by default. HTML is a page that checks the dice"] format: Option<
        Format,
    >,
    #[description = "Its number. By default, this channel's latest"]
    #[min = 1]
    battle: Option<i64>,
) -> Done {
    let format = match format {
        None | Some(Format::BbCode) => TranscriptFormat::BbCode,
        Some(Format::Markdown) => TranscriptFormat::Markdown,
        Some(Format::Html) => TranscriptFormat::Html,
    };
    answer(
        ctx,
        Look::Transcript {
            battle: log_id(battle),
            format,
        },
    )
    .await
}

//! `/battle`.

use poise::serenity_prelude as serenity;

use super::{Done, answer, grade, log_id, person, refuse, suggest};
use crate::discord::Context;
use crate::referee::{DuelTerms, Look, Opposition, Play, TranscriptFormat};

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
#[allow(clippy::too_many_arguments, reason = "they are the command's options")]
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
    #[description = "In a duel, the most Pokémon that each trainer brings, picked in secret"]
    #[min = 1]
    #[max = 6]
    size: Option<u8>,
    #[description = "In a duel, the highest rank or level that may fight"]
    #[autocomplete = "suggest::rank"]
    cap: Option<String>,
    #[description = "In a duel, each trainer has two Pokémon out"] doubles: Option<bool>,
    #[description = "For a tag battle, who fights beside you"] ally: Option<serenity::User>,
    #[description = "For a tag battle, who fights beside the other trainer"] their_ally: Option<
        serenity::User,
    >,
) -> Done {
    let has_bot = [&trainer, &ally, &their_ally]
        .into_iter()
        .flatten()
        .any(|user| user.bot);
    let [ally, foes_ally] = [ally, their_ally].map(|user| user.map(|user| person(ctx, &user)));
    let has_terms = size.is_some()
        || cap.is_some()
        || doubles == Some(true)
        || ally.is_some()
        || foes_ally.is_some();
    let terms = DuelTerms {
        size,
        cap,
        doubles: doubles == Some(true),
        ally,
        foes_ally,
    };
    let opposition = Opposition {
        opponent,
        grade: grade(rank, level),
        count,
    };
    match (trainer, area) {
        (None, _) if has_terms => refuse(ctx, "Size, cap, doubles and allies are for a duel. Give a trainer to challenge.").await,
        (None, None) => answer(ctx, Play::StartBattle(opposition)).await,
        (None, Some(area)) => answer(ctx, Play::StartBattleIn { area, opposition }).await,
        (Some(_), _) if has_bot => {
            refuse(
                ctx,
                "A bot cannot be challenged. Leave out trainer to fight a wild Pokémon.",
            )
            .await
        }
        (Some(user), None) if opposition == Opposition::default() => {
            let trainer = person(ctx, &user);
            match has_terms {
                true => answer(ctx, Play::ChallengeOn { trainer, terms }).await,
                false => answer(ctx, Play::Challenge(trainer)).await,
            }
        }
        (Some(_), _) => {
            refuse(
                ctx,
                "A trainer brings their own party. Leave out opponent, rank, level, count and area, or else trainer.",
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

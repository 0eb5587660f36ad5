//! Commands that only answer a question.

use super::{Command, Done, answer, grade, suggest};
use crate::discord::Context;
use crate::referee::{Look, OddsQuestion};

pub fn all() -> Vec<Command> {
    vec![dex(), odds(), help()]
}

/// Look up a species or its number, a move, ability, item, status, type or rule
#[poise::command(slash_command)]
async fn dex(
    ctx: Context<'_>,
    #[description = "What to look up"]
    #[autocomplete = "suggest::dex_entry"]
    name: Option<String>,
) -> Done {
    answer(ctx, name.map_or(Look::Help, |name| Look::Dex { name })).await
}

/// Your chances with a move or a ball. It rolls none of a battle's dice
#[poise::command(slash_command)]
async fn odds(
    ctx: Context<'_>,
    #[description = "The move. Leave it out for the odds of a catch"]
    #[autocomplete = "suggest::own_move"]
    #[rename = "move"]
    move_name: Option<String>,
    #[description = "The ball. By default, every kind"]
    #[autocomplete = "suggest::ball"]
    ball: Option<String>,
    #[description = "A Pokémon in the battle or, outside one, a species"]
    #[autocomplete = "suggest::pokemon_or_species"]
    target: Option<String>,
    #[description = "By default, your Pokémon"]
    #[autocomplete = "suggest::pokemon_or_species"]
    attacker: Option<String>,
    #[description = "The rank of a species named here"]
    #[autocomplete = "suggest::rank"]
    rank: Option<String>,
    #[description = "The level of a species named here"]
    #[min = 1]
    #[max = 100]
    level: Option<u8>,
) -> Done {
    answer(
        ctx,
        Look::Odds(OddsQuestion {
            move_name,
            ball,
            attacker,
            target,
            grade: grade(rank, level),
        }),
    )
    .await
}

/// How to play
#[poise::command(slash_command)]
async fn help(ctx: Context<'_>) -> Done {
    answer(ctx, Look::Help).await
}

//! `/shop`, `/trade` and `/progress`.

use poise::serenity_prelude as serenity;

use super::{Command, Done, about, answer, person, refuse, suggest};
use crate::discord::Context;
use crate::referee::{Look, Play};

pub fn all() -> Vec<Command> {
    vec![shop(), trade(), progress()]
}

/// Buy and sell items
#[poise::command(slash_command, subcommands("list", "buy", "sell"))]
async fn shop(_: Context<'_>) -> Done {
    Ok(())
}

/// Show what the shop sells and buys, and your money
#[poise::command(slash_command)]
async fn list(ctx: Context<'_>) -> Done {
    answer(ctx, Look::Shop).await
}

/// Buy an item
#[poise::command(slash_command)]
async fn buy(
    ctx: Context<'_>,
    #[description = "Which"]
    #[autocomplete = "suggest::for_sale"]
    item: String,
    #[description = "How many. By default, 1"]
    #[min = 1]
    count: Option<i64>,
) -> Done {
    answer(
        ctx,
        Play::Buy {
            item,
            count: count.unwrap_or(1),
        },
    )
    .await
}

/// Sell an item
#[poise::command(slash_command)]
async fn sell(
    ctx: Context<'_>,
    #[description = "Which"]
    #[autocomplete = "suggest::sellable"]
    item: String,
    #[description = "How many. By default, 1"]
    #[min = 1]
    count: Option<i64>,
) -> Done {
    answer(
        ctx,
        Play::Sell {
            item,
            count: count.unwrap_or(1),
        },
    )
    .await
}

/// Offer a trade of Pokémon, items and money
#[poise::command(slash_command)]
async fn trade(
    ctx: Context<'_>,
    #[description = "With whom"] player: serenity::User,
    #[description = "What you give, such as: Scyther, 2 Potion, 300 money"]
    #[max_length = 1000]
    give: Option<String>,
    #[description = "What you ask for in return"]
    #[max_length = 1000]
    take: Option<String>,
    #[description = "Which character of theirs. By default, the one played here"]
    #[autocomplete = "suggest::character"]
    character: Option<String>,
) -> Done {
    if player.bot {
        return refuse(ctx, "A bot does not trade. /shop buys and sells.").await;
    }
    let (player, give, take) = (
        person(ctx, &player),
        give.unwrap_or_default(),
        take.unwrap_or_default(),
    );
    answer(ctx, about(character, Play::Trade { player, give, take })).await
}

/// See what your Pokémon have done, and evolve or rank up those that are ready
#[poise::command(slash_command)]
async fn progress(
    ctx: Context<'_>,
    #[description = "Which. By default, your party"]
    #[autocomplete = "suggest::own_pokemon"]
    pokemon: Option<String>,
) -> Done {
    answer(ctx, Look::Progress { pokemon }).await
}

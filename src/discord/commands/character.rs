//! `/character`.

use poise::serenity_prelude as serenity;

use super::{Done, about, answer, suggest, unless, user_id};
use crate::discord::Context;
use crate::referee::{Look, Play};

/// Keep several trainers, each with a party, a bag and a record
#[poise::command(
    slash_command,
    subcommands("new", "switch", "list", "retire", "picture")
)]
pub async fn character(_: Context<'_>) -> Done {
    Ok(())
}

/// Make a character, and play them from now on
#[poise::command(slash_command)]
async fn new(
    ctx: Context<'_>,
    #[description = "Their name"] name: String,
    #[description = "The address of their picture"] image: Option<String>,
) -> Done {
    let image = image.and_then(|address| unless("none", address));
    answer(ctx, Play::NewCharacter { name, image }).await
}

/// Play another of your characters. A battle or expedition keeps the one who entered it
#[poise::command(slash_command)]
async fn switch(
    ctx: Context<'_>,
    #[description = "Which. A retired one comes back"]
    #[autocomplete = "suggest::own_character"]
    name: String,
) -> Done {
    answer(ctx, Play::SwitchCharacter { name }).await
}

/// List your characters
#[poise::command(slash_command)]
async fn list(
    ctx: Context<'_>,
    #[description = "Whose. By default, yours"] player: Option<serenity::UserId>,
) -> Done {
    answer(
        ctx,
        Look::Characters {
            player: user_id(player),
        },
    )
    .await
}

/// Put a character aside to make room. They keep all that they have
#[poise::command(slash_command)]
async fn retire(
    ctx: Context<'_>,
    #[description = "Which"]
    #[autocomplete = "suggest::own_character"]
    name: String,
) -> Done {
    answer(ctx, Play::RetireCharacter { name }).await
}

/// Set a character's picture
#[poise::command(slash_command)]
async fn picture(
    ctx: Context<'_>,
    #[description = "Its address, or \"none\""] image: String,
    #[description = "Whose. By default, the one whom you play here"]
    #[autocomplete = "suggest::own_character"]
    name: Option<String>,
) -> Done {
    let image = unless("none", image);
    answer(ctx, about(name, Play::PictureCharacter { image })).await
}

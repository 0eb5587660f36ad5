//! Parties, bags, trainers, expeditions and free rolls.

use poise::serenity_prelude as serenity;

use super::{Command, Done, UNCONFIRMED, about, answer, refuse, suggest, user_id};
use crate::discord::Context;
use crate::referee::{Look, PartyChange, Play};

const SWITCH_FIRST: &str =
    "That is for the character whom you play. /character switch changes who that is.";

pub fn all() -> Vec<Command> {
    vec![
        party(),
        bag(),
        trainer(),
        expedition(),
        roll(),
        away(),
        forget_me(),
    ]
}

/// Pause your deadlines for some days, and tell those who wait for you
#[poise::command(slash_command)]
async fn away(
    ctx: Context<'_>,
    #[description = "How many. 0 when you are back"]
    #[min = 0]
    #[max = 365]
    days: Option<u16>,
) -> Done {
    answer(ctx, Play::Away { days }).await
}

/// Show your party and box, or change them
#[poise::command(slash_command)]
async fn party(
    ctx: Context<'_>,
    #[description = "The Pokémon to change"]
    #[autocomplete = "suggest::own_pokemon"]
    pokemon: Option<String>,
    #[description = "Its new place in the party. 1 leads"]
    #[min = 1]
    #[max = 6]
    position: Option<u8>,
    #[description = "True puts it in the box, False brings it into the party"]
    #[rename = "box"]
    boxed: Option<bool>,
    #[description = "Its new nickname"] nickname: Option<String>,
    #[description = "Release it. You are asked to confirm"] release: Option<bool>,
    #[description = "Show another player's party"] player: Option<serenity::UserId>,
    #[description = "Which character of theirs. By default, the one played here"]
    #[autocomplete = "suggest::character"]
    character: Option<String>,
) -> Done {
    let player = user_id(player);
    let changes = position.is_some() || boxed.is_some() || nickname.is_some();
    match (pokemon, changes, release == Some(true)) {
        (None, false, false) => answer(ctx, about(character, Look::Party { player })).await,
        (None, ..) => refuse(ctx, "Say which Pokémon, with the pokemon option.").await,
        (Some(pokemon), _, true) => {
            answer(ctx, about(character, Look::Release { player, pokemon })).await
        }
        (pokemon, false, false) => {
            answer(ctx, about(character, Look::Sheet { player, pokemon })).await
        }
        (Some(_), true, _) if player.is_some() => {
            refuse(ctx, "A party is arranged by its own trainer.").await
        }
        (Some(_), true, _) if character.is_some() => refuse(ctx, SWITCH_FIRST).await,
        (Some(pokemon), true, _) => {
            answer(
                ctx,
                Play::ArrangeParty {
                    pokemon,
                    change: PartyChange {
                        position,
                        boxed,
                        nickname,
                    },
                },
            )
            .await
        }
    }
}

/// Show your bag and money, or use an item
#[poise::command(slash_command)]
async fn bag(
    ctx: Context<'_>,
    #[description = "The item to use"]
    #[autocomplete = "suggest::bag_item"]
    #[rename = "use"]
    item: Option<String>,
    #[description = "Which Pokémon gets it. By default, the lead"]
    #[autocomplete = "suggest::own_pokemon"]
    on: Option<String>,
    #[description = "Show another player's bag"] player: Option<serenity::UserId>,
    #[description = "Which character of theirs. By default, the one played here"]
    #[autocomplete = "suggest::character"]
    character: Option<String>,
) -> Done {
    match item {
        Some(_) if character.is_some() => refuse(ctx, SWITCH_FIRST).await,
        Some(item) => answer(ctx, Play::UseItem { item, on }).await,
        None => {
            answer(
                ctx,
                about(
                    character,
                    Look::Bag {
                        player: user_id(player),
                    },
                ),
            )
            .await
        }
    }
}

/// Show your trainer, or set their name and scores
#[poise::command(slash_command)]
async fn trainer(
    ctx: Context<'_>,
    #[description = "Your trainer's name in this campaign"] name: Option<String>,
    #[description = "A score to set"]
    #[autocomplete = "suggest::trainer_skill"]
    score: Option<String>,
    #[description = "That score's new value"]
    #[min = 0]
    #[max = 10]
    value: Option<u8>,
    #[description = "Whose. By default, yours"] player: Option<serenity::UserId>,
    #[description = "Which character of theirs. By default, the one played here"]
    #[autocomplete = "suggest::character"]
    character: Option<String>,
) -> Done {
    let player = user_id(player);
    match (name, score, value) {
        (None, None, None) => answer(ctx, about(character, Look::Trainer { player })).await,
        (_, Some(_), None) | (_, None, Some(_)) => {
            refuse(ctx, "Give score together with value.").await
        }
        (name, score, value) => {
            answer(
                ctx,
                about(
                    character,
                    Play::EditTrainer {
                        player,
                        name,
                        skill: score.zip(value),
                    },
                ),
            )
            .await
        }
    }
}

/// Explore, with wounds that last and catches to bring home
#[poise::command(slash_command, subcommands("start", "explore", "leave", "end"))]
async fn expedition(_: Context<'_>) -> Done {
    Ok(())
}

/// Set out from this channel or thread, or ask to join those who have
#[poise::command(slash_command)]
async fn start(
    ctx: Context<'_>,
    #[description = "Where to. By default, this channel's area"]
    #[autocomplete = "suggest::area"]
    area: Option<String>,
) -> Done {
    answer(
        ctx,
        area.map_or(Play::StartExpedition, |area| Play::StartExpeditionTo {
            area,
        }),
    )
    .await
}

/// Roll on the area's table
#[poise::command(slash_command)]
async fn explore(ctx: Context<'_>) -> Done {
    answer(ctx, Play::Explore).await
}

/// Go home alone: your Pokémon are healed and your catches become official
#[poise::command(slash_command)]
async fn leave(ctx: Context<'_>) -> Done {
    answer(ctx, Play::LeaveExpedition).await
}

/// As its leader, bring everyone home: Pokémon are healed and catches become official
#[poise::command(slash_command)]
async fn end(ctx: Context<'_>) -> Done {
    answer(ctx, Play::EndExpedition).await
}

/// Roll dice, or a pool from a Pokémon's sheet. It is logged like any roll
#[poise::command(slash_command)]
async fn roll(
    ctx: Context<'_>,
    #[description = "Such as 2d6+1, 4d6k3, 5d6>=4, d20 adv, 1d6+Dex or Dex+Athletic # a comment"]
    #[max_length = 200]
    dice: String,
    #[description = "Whose scores. By default your lead's. Type me for your trainer's"]
    #[autocomplete = "suggest::own_pokemon"]
    pokemon: Option<String>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    answer(ctx, Play::Roll { dice, pokemon, say }).await
}

/// Have the bot forget you on this server, and delete your Pokémon. It cannot be undone
#[poise::command(slash_command, rename = "forget-me")]
async fn forget_me(
    ctx: Context<'_>,
    #[description = "True, if you are sure. /sheet export saves your sheets first"] confirm: bool,
) -> Done {
    if !confirm {
        return refuse(ctx, UNCONFIRMED).await;
    }
    answer(ctx, Play::ForgetMe).await
}

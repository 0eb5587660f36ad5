//! `/gm`. The referee checks that the caller is staff: Discord cannot, for a role of ours.

use poise::serenity_prelude as serenity;
use tallgrass_rules::battle::Skill;

use super::{
    Done, about, answer, answer_text_file, grade, log_id, person, refuse, suggest, user_id,
};
use crate::discord::Context;
use crate::referee::{
    Adjustment, Configure, Gift, Look, Opposition, Ruling, Stagecraft, UserAction,
};

const MAX_SPREADSHEET_BYTES: usize = 1_000_000;

async fn rule(ctx: Context<'_>, ruling: Ruling, reason: String) -> Done {
    answer(ctx, UserAction::Rule { ruling, reason }).await
}

/// Staff only: steer and mend play
#[poise::command(
    slash_command,
    subcommands(
        "inbox", "undo", "set", "act", "give", "pay", "import", "approve", "battle", "check",
        "end", "repost"
    )
)]
pub async fn gm(_: Context<'_>) -> Done {
    Ok(())
}

/// Take back steps of the battle here. Their rolls stay, marked void
#[poise::command(slash_command)]
async fn undo(
    ctx: Context<'_>,
    #[description = "Why. It is posted in public and kept. Leave it out for a preview"]
    #[max_length = 1000]
    reason: Option<String>,
    #[description = "How many. By default, 1"]
    #[min = 1]
    steps: Option<u32>,
    #[description = "Only show what would be taken back"] preview: Option<bool>,
) -> Done {
    let steps = steps.unwrap_or(1);
    match reason.filter(|_| preview != Some(true)) {
        Some(reason) => rule(ctx, Ruling::Undo { steps }, reason).await,
        None => answer(ctx, Look::UndoPreview { steps }).await,
    }
}

/// List what waits for staff: rulings, approvals, stuck posts and idle battles
#[poise::command(slash_command)]
async fn inbox(ctx: Context<'_>) -> Done {
    answer(ctx, Look::Inbox).await
}

/// Set a Pokémon's HP, status or stat change, or the weather or terrain
#[poise::command(slash_command)]
async fn set(
    ctx: Context<'_>,
    #[description = "Why. It is posted in public and kept"]
    #[max_length = 1000]
    reason: String,
    #[description = "Which Pokémon"]
    #[autocomplete = "suggest::pokemon_here"]
    pokemon: Option<String>,
    #[description = "Its HP"]
    #[min = 0]
    hp: Option<u32>,
    #[description = "A status to give"]
    #[autocomplete = "suggest::status"]
    status: Option<String>,
    #[description = "A status to lift"]
    #[autocomplete = "suggest::status"]
    cure: Option<String>,
    #[description = "A stat to change"]
    #[autocomplete = "suggest::stat"]
    stat: Option<String>,
    #[description = "That stat's change, such as -1. 0 clears it"]
    #[min = -10]
    #[max = 10]
    stage: Option<i8>,
    #[description = "A weather or terrain, in a game that has them"]
    #[autocomplete = "suggest::field"]
    field: Option<String>,
    #[description = "Whose Pokémon, if it is not in the battle here"] player: Option<
        serenity::UserId,
    >,
) -> Done {
    let ruling = match (pokemon, field) {
        _ if stat.is_some() != stage.is_some() => {
            return refuse(ctx, "Give stat together with stage.").await;
        }
        (Some(pokemon), None) => Ruling::Set {
            player: user_id(player),
            pokemon,
            adjustment: Adjustment {
                hp,
                status,
                cure,
                stage: stat.zip(stage),
            },
        },
        (None, Some(field)) => Ruling::SetField(field),
        _ => return refuse(ctx, "Name either a pokemon or a field.").await,
    };
    rule(ctx, ruling, reason).await
}

/// Choose for an absent player, or pick a wild Pokémon's next move
#[poise::command(slash_command)]
async fn act(
    ctx: Context<'_>,
    #[description = "The label of the player's button, or the wild Pokémon's move"]
    #[autocomplete = "suggest::any_choice"]
    choice: String,
    #[description = "Why. It is posted in public and kept"]
    #[max_length = 1000]
    reason: String,
    #[description = "For whom, if several are awaited"] player: Option<serenity::UserId>,
    #[description = "The wild or rival Pokémon to pick for"]
    #[autocomplete = "suggest::pokemon_here"]
    wild: Option<String>,
) -> Done {
    let ruling = match wild {
        Some(pokemon) => Ruling::ActForWild {
            pokemon,
            move_name: choice,
        },
        None => Ruling::ActForPlayer {
            player: user_id(player),
            choice,
        },
    };
    rule(ctx, ruling, reason).await
}

/// Give a player items, a badge or a Pokémon, or take items or a badge away
#[poise::command(slash_command)]
async fn give(
    ctx: Context<'_>,
    #[description = "To whom"] player: serenity::User,
    #[description = "Why. It is posted in public and kept"]
    #[max_length = 1000]
    reason: String,
    #[description = "An item"]
    #[autocomplete = "suggest::item"]
    item: Option<String>,
    #[description = "How many: 1 by default, below 0 to take away"]
    #[min = -9999]
    #[max = 9999]
    count: Option<i32>,
    #[description = "A Pokémon"]
    #[autocomplete = "suggest::species"]
    species: Option<String>,
    #[description = "Its rank, in a game with ranks"]
    #[autocomplete = "suggest::rank"]
    rank: Option<String>,
    #[description = "Its level, in a game with levels"]
    #[min = 1]
    #[max = 100]
    level: Option<u8>,
    #[description = "A badge"]
    #[autocomplete = "suggest::badge"]
    badge: Option<String>,
    #[description = "Which character of theirs. By default, the one played here"]
    #[autocomplete = "suggest::character"]
    character: Option<String>,
) -> Done {
    let count = count.unwrap_or(1);
    let gift = match (item, species, badge) {
        (Some(name), None, None) => Gift::Item { name, count },
        (None, Some(species), None) => Gift::Pokemon {
            species,
            grade: grade(rank, level),
        },
        (None, None, Some(name)) => Gift::Badge { name, count },
        _ => return refuse(ctx, "Name either an item or a species, or else a badge.").await,
    };
    hand_over(ctx, (&player, character), gift, reason).await
}

/// Pay a player, or take money away
#[poise::command(slash_command)]
async fn pay(
    ctx: Context<'_>,
    #[description = "Whom"] player: serenity::User,
    #[description = "How much. Below 0 takes it away"] amount: i64,
    #[description = "Why. It is posted in public and kept"]
    #[max_length = 1000]
    reason: String,
    #[description = "Which character of theirs. By default, the one played here"]
    #[autocomplete = "suggest::character"]
    character: Option<String>,
) -> Done {
    hand_over(ctx, (&player, character), Gift::Money(amount), reason).await
}

async fn hand_over(
    ctx: Context<'_>,
    (player, character): (&serenity::User, Option<String>),
    gift: Gift,
    reason: String,
) -> Done {
    let ruling = Ruling::Give {
        player: person(ctx, player),
        gift,
    };
    answer(ctx, about(character, UserAction::Rule { ruling, reason })).await
}

/// Bring in money and items from a spreadsheet. You see what it will do first
#[poise::command(slash_command)]
async fn import(
    ctx: Context<'_>,
    #[description = "A CSV with the columns player, character, item, count. The item money is money"]
    file: serenity::Attachment,
    #[description = "Its counts take the place of what is held, and are not added to it"]
    replace: Option<bool>,
    #[description = "Why. It is posted in public and kept"]
    #[max_length = 1000]
    reason: Option<String>,
) -> Done {
    let limit = (
        MAX_SPREADSHEET_BYTES,
        "That is over the limit of 1 MB for a spreadsheet. Import it in parts.",
    );
    let replace = replace == Some(true);
    answer_text_file(ctx, &file, limit, |text| {
        Configure::Spreadsheet {
            text,
            replace,
            reason,
        }
        .into()
    })
    .await
}

/// Show the queue of sheets and catches, or settle one
#[poise::command(slash_command)]
async fn approve(
    ctx: Context<'_>,
    #[description = "Which one. With no reason it is only shown. Leave it out to see the queue"]
    #[autocomplete = "suggest::approval"]
    pokemon: Option<String>,
    #[description = "Why. It is posted in public and kept"]
    #[max_length = 1000]
    reason: Option<String>,
    #[description = "Turn it down instead"] reject: Option<bool>,
    #[description = "Approve all that waits in this campaign"] all: Option<bool>,
) -> Done {
    match pokemon {
        None if all == Some(true) && reject != Some(true) => {
            rule(ctx, Ruling::ApproveAll, reason.unwrap_or_default()).await
        }
        _ if all == Some(true) => refuse(ctx, "Give all with a reason alone.").await,
        Some(pokemon) if reason.is_none() && reject.is_none() => {
            answer(ctx, Look::Approval { pokemon }).await
        }
        Some(pokemon) => {
            rule(
                ctx,
                Ruling::Judge {
                    pokemon,
                    approve: reject != Some(true),
                },
                reason.unwrap_or_default(),
            )
            .await
        }
        None => answer(ctx, Look::ApprovalQueue).await,
    }
}

#[derive(Clone, Copy, poise::ChoiceParameter)]
enum SkillChoice {
    #[name = "list"]
    List,
    #[name = "sensible"]
    Sensible,
    #[name = "expert"]
    Expert,
}

/// Set a battle up here: for one player, a raid or a match. It is never practice
#[poise::command(slash_command)]
#[allow(clippy::too_many_arguments, reason = "they are the command's options")]
async fn battle(
    ctx: Context<'_>,
    #[description = "Who fights"] player: serenity::User,
    #[description = "Why. It is posted in public and kept"]
    #[max_length = 1000]
    reason: String,
    #[description = "A species or a stored opponent"]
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
    #[description = "More players for the same side: mention each"] with: Option<String>,
    #[description = "Players to fight in place of an opponent: mention each"] against: Option<
        String,
    >,
    #[description = "Whether wild Pokémon can be caught. By default they can"] catchable: Option<
        bool,
    >,
    #[description = "You play the opponent, with buttons as a player's"] control: Option<bool>,
    #[description = "How well the opponent plays. By default, as the region says"] skill: Option<
        SkillChoice,
    >,
    #[description = "Each trainer has two Pokémon out"] doubles: Option<bool>,
    #[description = "For a grid: rows with / between them, of . open, # wall, ~ rough, 1 and 2 starts"]
    field: Option<String>,
) -> Done {
    let opposition = Opposition {
        opponent,
        grade: grade(rank, level),
        count,
    };
    let how = Stagecraft {
        with,
        against,
        uncatchable: catchable == Some(false),
        control: control == Some(true),
        skill: skill.map(|skill| match skill {
            SkillChoice::List => Skill::List,
            SkillChoice::Sensible => Skill::Sensible,
            SkillChoice::Expert => Skill::Expert,
        }),
        doubles: doubles == Some(true),
        field,
    };
    let player = person(ctx, &player);
    rule(
        ctx,
        Ruling::StageBattle {
            player,
            opposition,
            how,
        },
        reason,
    )
    .await
}

/// See how fair an encounter is for a player's party, by simulating it
#[poise::command(slash_command)]
async fn check(
    ctx: Context<'_>,
    #[description = "A species or a stored opponent"]
    #[autocomplete = "suggest::opponent"]
    opponent: String,
    #[description = "Whose party. By default, yours"] player: Option<serenity::UserId>,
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
) -> Done {
    let opposition = Opposition {
        opponent: Some(opponent),
        grade: grade(rank, level),
        count,
    };
    answer(
        ctx,
        Look::CheckEncounter {
            player: user_id(player),
            opposition,
        },
    )
    .await
}

/// Stop a battle, with no winner
#[poise::command(slash_command)]
async fn end(
    ctx: Context<'_>,
    #[description = "Why. It is posted in public and kept"]
    #[max_length = 1000]
    reason: String,
    #[description = "Its number. By default, the one here"]
    #[min = 1]
    battle: Option<i64>,
) -> Done {
    rule(
        ctx,
        Ruling::End {
            battle: log_id(battle),
        },
        reason,
    )
    .await
}

/// Post here what is owed to deleted, locked or closed-off channels
#[poise::command(slash_command)]
async fn repost(
    ctx: Context<'_>,
    #[description = "Why. It is posted in public and kept"]
    #[max_length = 1000]
    reason: String,
) -> Done {
    rule(ctx, Ruling::Repost, reason).await
}

//! `/sheet`.

use poise::serenity_prelude as serenity;
use tallgrass_rules::ruleset::Edit;

use super::{Done, about, answer, answer_text, grade, person, refuse, suggest, unless, user_id};
use crate::discord::Context;
use crate::discord::components::Form;
use crate::referee::{ImportOptions, Look, Play};

/// Bring, make and change your Pokémon's sheets
#[poise::command(
    slash_command,
    subcommands("import", "new", "show", "edit", "export", "delete")
)]
pub async fn sheet(_: Context<'_>) -> Done {
    Ok(())
}

/// Import one or more sheets from a file, or paste them into a form
#[poise::command(slash_command)]
async fn import(
    ctx: Context<'_>,
    #[description = "A text file of up to 1 MB. Leave it out to paste"] file: Option<
        serenity::Attachment,
    >,
    #[description = "Overwrite Pokémon of the same name, rather than add more"] replace: Option<
        bool,
    >,
    #[description = "Staff only: store them as wild opponents"] opponent: Option<bool>,
    #[description = "Staff only: store them as the team of a trainer with this name"]
    #[max_length = 32]
    rival: Option<String>,
    #[description = "Staff only: import them for this player"] player: Option<serenity::User>,
) -> Done {
    let options = ImportOptions {
        replace: replace.unwrap_or(false),
        as_opponents: opponent.unwrap_or(false),
        rival: rival.unwrap_or_default(),
    };
    let Some(player) = player else {
        let form = (Form::Sheets(options.clone()), "Import sheets");
        return answer_text(ctx, file, form, |text| {
            Play::ImportSheets { text, options }.into()
        })
        .await;
    };
    if options.is_for_staff() || player.bot {
        return refuse(
            ctx,
            "Sheets go to a person, or are opponents. Give player alone, or leave it out.",
        )
        .await;
    }
    let (player, replace) = (person(ctx, &player), options.replace);
    let form = Form::SheetsFor {
        user: player.user,
        replace,
    };
    answer_text(ctx, file, (form, "Import sheets for a player"), |text| {
        Play::ImportSheetsFor {
            player,
            text,
            replace,
        }
        .into()
    })
    .await
}

/// Make a sheet for any species
#[poise::command(slash_command)]
async fn new(
    ctx: Context<'_>,
    #[description = "The species"]
    #[autocomplete = "suggest::species"]
    species: String,
    #[description = "Its rank, in a game with ranks"]
    #[autocomplete = "suggest::rank"]
    rank: Option<String>,
    #[description = "Its level, in a game with levels"]
    #[min = 1]
    #[max = 100]
    level: Option<u8>,
    #[description = "Its nickname"] nickname: Option<String>,
) -> Done {
    answer(
        ctx,
        Play::NewSheet {
            species,
            grade: grade(rank, level),
            nickname,
        },
    )
    .await
}

/// Show a sheet
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "Which Pokémon. By default, the lead"]
    #[autocomplete = "suggest::own_pokemon"]
    pokemon: Option<String>,
    #[description = "Whose. By default, yours"] player: Option<serenity::UserId>,
    #[description = "Which character of theirs. By default, the one played here"]
    #[autocomplete = "suggest::character"]
    character: Option<String>,
) -> Done {
    answer(
        ctx,
        about(
            character,
            Look::Sheet {
                player: user_id(player),
                pokemon,
            },
        ),
    )
    .await
}

/// Spend points, learn moves, rank up, evolve or change a field
#[poise::command(slash_command)]
async fn edit(
    ctx: Context<'_>,
    #[description = "Which Pokémon"]
    #[autocomplete = "suggest::own_pokemon"]
    pokemon: String,
    #[description = "A score to spend points on, such as Dexterity or Brawl"] spend: Option<String>,
    #[description = "How many points: 1 by default, below 0 to take them back"]
    #[min = -10]
    #[max = 10]
    points: Option<i8>,
    #[description = "A move to learn"]
    #[autocomplete = "suggest::learnable"]
    learn: Option<String>,
    #[description = "A move to forget"]
    #[autocomplete = "suggest::own_move"]
    forget: Option<String>,
    #[description = "Its new rank"]
    #[autocomplete = "suggest::rank"]
    rank: Option<String>,
    #[description = "Its new level"]
    #[min = 1]
    #[max = 100]
    level: Option<u8>,
    #[description = "The species to evolve into, or \"next\""]
    #[autocomplete = "suggest::species"]
    evolve: Option<String>,
    #[description = "Its new nickname"] nickname: Option<String>,
    #[description = "The address of its picture, or \"none\""] image: Option<String>,
    #[description = "Any other field, as it is named on the sheet"] field: Option<String>,
    #[description = "That field's new value"]
    #[max_length = 200]
    value: Option<String>,
    #[description = "Staff only: whose it is"] player: Option<serenity::UserId>,
    #[description = "Which character of theirs. By default, the one played here"]
    #[autocomplete = "suggest::character"]
    character: Option<String>,
) -> Done {
    if field.is_some() != value.is_some() || (points.is_some() && spend.is_none()) {
        return refuse(
            ctx,
            "Give field together with value, and points together with spend.",
        )
        .await;
    }
    // In the order in which one may make room for the next.
    let edits = [
        evolve.map(|into| Edit::Evolve(unless("next", into))),
        spend.map(|score| Edit::Spend {
            score,
            points: points.unwrap_or(1),
        }),
        field
            .zip(value)
            .map(|(field, value)| Edit::Set { field, value }),
        forget.map(Edit::Forget),
        learn.map(Edit::Learn),
        nickname.map(Edit::Rename),
        image.map(|address| Edit::Image(unless("none", address))),
    ];
    let (player, edits) = (user_id(player), edits.into_iter().flatten().collect());
    answer(
        ctx,
        about(
            character,
            Play::EditSheet {
                player,
                pokemon,
                edits,
                grade: grade(rank, level),
            },
        ),
    )
    .await
}

#[derive(Clone, Copy, PartialEq, poise::ChoiceParameter)]
enum Format {
    #[name = "bbcode"]
    BbCode,
    #[name = "text"]
    Text,
}

/// Get sheets as a file for the forum, which imports again unchanged
#[poise::command(slash_command)]
async fn export(
    ctx: Context<'_>,
    #[description = "Which Pokémon. By default, all"]
    #[autocomplete = "suggest::own_pokemon"]
    pokemon: Option<String>,
    #[description = "BBCode by default"] format: Option<Format>,
    #[description = "Whose. By default, yours"] player: Option<serenity::UserId>,
) -> Done {
    answer(
        ctx,
        Look::ExportSheets {
            player: user_id(player),
            pokemon,
            bbcode: format != Some(Format::Text),
        },
    )
    .await
}

/// Release a Pokémon and delete its sheet. You are asked to confirm
#[poise::command(slash_command)]
async fn delete(
    ctx: Context<'_>,
    #[description = "Which Pokémon"]
    #[autocomplete = "suggest::own_pokemon"]
    pokemon: String,
    #[description = "Staff only: whose it is"] player: Option<serenity::UserId>,
) -> Done {
    answer(
        ctx,
        Look::Release {
            player: user_id(player),
            pokemon,
        },
    )
    .await
}

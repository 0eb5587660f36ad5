//! `/setup`.

use poise::serenity_prelude as serenity;
use tallgrass_rules::items::{Ball, Item, ItemKind};

use super::{Command, Done, UNCONFIRMED, answer, answer_text, grade, list, refuse, suggest};
use crate::discord::Context;
use crate::discord::components::Form;
use crate::model::{ChannelId, DefaultAction, RoleId, UserId};
use crate::referee::{Configure, Look, Opposition};

/// Shape this channel's campaign. Only staff can change it
#[poise::command(
    slash_command,
    subcommands(
        "show",
        "rules",
        "house_rule",
        "play",
        "deadline",
        "away",
        "characters",
        "rulings",
        "staff",
        "inbox",
        "link",
        "unlink",
        "starters",
        "kit",
        "encounter",
        "ball",
        "item",
        "homebrew",
        "remove",
        "forget",
        "purge"
    )
)]
pub async fn setup(_: Context<'_>) -> Done {
    Ok(())
}

/// Show the campaign's settings
#[poise::command(slash_command)]
async fn show(ctx: Context<'_>) -> Done {
    answer(ctx, Look::Settings).await
}

/// Choose the game. Sheets of the old one are kept for its return
#[poise::command(slash_command)]
async fn rules(
    ctx: Context<'_>,
    #[description = "The game"]
    #[autocomplete = "suggest::game"]
    rules: String,
) -> Done {
    answer(ctx, Configure::Rules(rules)).await
}

/// Set how many characters a player may have
#[poise::command(slash_command)]
async fn characters(
    ctx: Context<'_>,
    #[description = "The most, not counting the retired"]
    #[min = 1]
    #[max = 25]
    limit: u8,
) -> Done {
    answer(ctx, Configure::Characters(limit)).await
}

/// Set a house rule of the game
#[poise::command(slash_command, rename = "house-rule")]
async fn house_rule(
    ctx: Context<'_>,
    #[description = "The rule"]
    #[autocomplete = "suggest::house_rule"]
    name: String,
    #[description = "Its value"]
    #[autocomplete = "suggest::house_rule_value"]
    value: String,
) -> Done {
    answer(ctx, Configure::HouseRule { name, value }).await
}

#[derive(Clone, Copy, PartialEq, poise::ChoiceParameter)]
enum Mode {
    #[name = "open"]
    Open,
    #[name = "moderated"]
    Moderated,
}

/// Choose open or moderated play, and who makes catches official
#[poise::command(slash_command)]
async fn play(
    ctx: Context<'_>,
    #[description = "Moderated: sheets wait for approval, and a chosen opponent is practice"]
    mode: Option<Mode>,
    #[description = "Catches wait for staff to make them official"] approval: Option<bool>,
) -> Done {
    answer(
        ctx,
        Configure::Play {
            moderated: mode.map(|mode| mode == Mode::Moderated),
            approve_catches: approval,
        },
    )
    .await
}

#[derive(Clone, Copy, PartialEq, poise::ChoiceParameter)]
enum Fallback {
    #[name = "hold"]
    Hold,
    #[name = "attack"]
    Attack,
}

/// Set how long a player has to answer, and what happens then
#[poise::command(slash_command)]
async fn deadline(
    ctx: Context<'_>,
    #[description = "0 for no deadline"]
    #[min = 0]
    #[max = 720]
    hours: u16,
    #[description = "Do as little as possible, or use the first usable move"] action: Option<
        Fallback,
    >,
) -> Done {
    let default_action = action.map(|action| {
        if action == Fallback::Attack {
            DefaultAction::Attack
        } else {
            DefaultAction::Hold
        }
    });
    answer(
        ctx,
        Configure::Deadline {
            hours,
            default_action,
        },
    )
    .await
}

/// Set the role that is staff on this whole server. It takes Manage Server
#[poise::command(slash_command)]
async fn staff(
    ctx: Context<'_>,
    #[description = "Leave it out for none"] role: Option<serenity::RoleId>,
) -> Done {
    answer(
        ctx,
        Configure::StaffRole(role.map(|role| RoleId(role.into()))),
    )
    .await
}

/// Set the channel where the whole server's staff are pinged when something waits for them
#[poise::command(slash_command)]
async fn inbox(
    ctx: Context<'_>,
    #[description = "Leave it out for none"]
    #[channel_types("Text", "News", "PublicThread", "PrivateThread")]
    channel: Option<serenity::ChannelId>,
) -> Done {
    let channel = channel.map(|channel| ChannelId(channel.into()));
    answer(ctx, Configure::InboxChannel(channel)).await
}

/// Choose whether a battle waits for staff when a move needs a ruling
#[poise::command(slash_command)]
async fn rulings(
    ctx: Context<'_>,
    #[description = "True waits, False plays on"] wait: bool,
) -> Done {
    answer(ctx, Configure::WaitForRulings(wait)).await
}

/// Set how long a player of this server may pause their deadlines
#[poise::command(slash_command)]
async fn away(
    ctx: Context<'_>,
    #[description = "At a stretch. 0 for not at all"]
    #[min = 0]
    #[max = 365]
    days: u16,
) -> Done {
    answer(ctx, Configure::AwayLimit(days)).await
}

/// poise's attribute cannot name media channels, which serenity does not know.
fn link() -> Command {
    use serenity::ChannelType::{Forum, News, Stage, Text, Unknown, Voice};
    const MEDIA: serenity::ChannelType = Unknown(16);
    let mut command = link_channel();
    for channel in &mut command.parameters {
        channel.channel_types = Some(vec![Text, News, Forum, MEDIA, Voice, Stage].into());
    }
    command
}

/// Make another channel or forum play this channel's campaign
#[poise::command(slash_command, rename = "link")]
async fn link_channel(
    ctx: Context<'_>,
    #[description = "The other channel"] channel: serenity::ChannelId,
) -> Done {
    answer(ctx, Configure::Link(ChannelId(channel.into()))).await
}

/// Give this channel its own campaign back
#[poise::command(slash_command)]
async fn unlink(ctx: Context<'_>) -> Done {
    answer(ctx, Configure::Unlink).await
}

/// Set the Pokémon from which new players choose
#[poise::command(slash_command)]
async fn starters(
    ctx: Context<'_>,
    #[description = "With commas between them"]
    #[max_length = 1000]
    species: String,
) -> Done {
    answer(ctx, Configure::Starters(list(&species))).await
}

/// Set how many of an item the starting kit holds
#[poise::command(slash_command)]
async fn kit(
    ctx: Context<'_>,
    #[description = "The item"]
    #[autocomplete = "suggest::item"]
    item: String,
    #[description = "0 takes it out"]
    #[min = 0]
    #[max = 99]
    count: u32,
) -> Done {
    answer(ctx, Configure::Kit { item, count }).await
}

/// Put an entry on the encounter table, or take it off
#[poise::command(slash_command)]
async fn encounter(
    ctx: Context<'_>,
    #[description = "A species or a stored opponent. Leave it out for a roll on which nothing appears"]
    #[autocomplete = "suggest::opponent"]
    species: Option<String>,
    #[description = "Its share of the rolls: 1 by default, 0 to take it off"]
    #[min = 0]
    #[max = 1000]
    weight: Option<u16>,
    #[description = "By default, that of the player's lead"]
    #[autocomplete = "suggest::rank"]
    rank: Option<String>,
    #[description = "By default, that of the player's lead"]
    #[min = 1]
    #[max = 100]
    level: Option<u8>,
    #[description = "How many, for a pack"]
    #[min = 1]
    #[max = 6]
    count: Option<u8>,
) -> Done {
    let opposition = Opposition {
        opponent: species,
        grade: grade(rank, level),
        count,
    };
    answer(
        ctx,
        Configure::Encounter {
            opposition,
            weight: weight.unwrap_or(1),
        },
    )
    .await
}

/// Add a ball, or change one of the game's
#[poise::command(slash_command)]
async fn ball(
    ctx: Context<'_>,
    #[description = "Its name"]
    #[autocomplete = "suggest::item"]
    name: String,
    #[description = "Its dice or its bonus, as the game has it"]
    #[min = 0]
    #[max = 100]
    catch_score: u8,
    #[description = "Its dice against breaking, in a game that rolls them. By default, 2"]
    #[min = 0]
    #[max = 100]
    break_score: Option<u8>,
    #[description = "As a Master Ball does"] always_catches: Option<bool>,
) -> Done {
    let ball = Ball {
        catch_score,
        break_score: break_score.unwrap_or(2),
        always_catches: always_catches == Some(true),
    };
    answer(
        ctx,
        Configure::Item(Item {
            name,
            kind: ItemKind::Ball(ball),
        }),
    )
    .await
}

/// Add a medicine or a keepsake, or change one of the game's
#[poise::command(slash_command)]
async fn item(
    ctx: Context<'_>,
    #[description = "Its name"]
    #[autocomplete = "suggest::item"]
    name: String,
    #[description = "The HP that it restores"]
    #[min = 0]
    #[max = 9999]
    hp: Option<u32>,
    #[description = "The statuses that it cures, with commas between them, or \"all\""]
    #[max_length = 200]
    cures: Option<String>,
    #[description = "It works on a fainted Pokémon, and on no other"] revives: Option<bool>,
) -> Done {
    answer(
        ctx,
        Configure::Medicine {
            name,
            hp,
            cures: list(&cures.unwrap_or_default()),
            revives: revives == Some(true),
        },
    )
    .await
}

/// Add your own species and moves from a file, or paste them into a form
#[poise::command(slash_command)]
async fn homebrew(
    ctx: Context<'_>,
    #[description = "A text file of up to 1 MB. Leave it out to paste"] file: Option<
        serenity::Attachment,
    >,
) -> Done {
    answer_text(
        ctx,
        file,
        (Form::Homebrew, "Homebrew species and moves"),
        |text| Configure::Homebrew(text).into(),
    )
    .await
}

/// Remove a homebrew species, move or item, or a stored opponent
#[poise::command(slash_command)]
async fn remove(
    ctx: Context<'_>,
    #[description = "Its name"]
    #[autocomplete = "suggest::homebrew"]
    name: String,
) -> Done {
    answer(ctx, Configure::Remove(name)).await
}

/// Anonymise a player on this server, and delete their Pokémon. It cannot be undone
#[poise::command(slash_command)]
async fn forget(
    ctx: Context<'_>,
    #[description = "Who"] player: serenity::UserId,
    #[description = "True, if you are sure"] confirm: bool,
) -> Done {
    if !confirm {
        return refuse(ctx, UNCONFIRMED).await;
    }
    answer(ctx, Configure::Forget(UserId(player.into()))).await
}

/// Delete all that is stored about this server. It takes Manage Server
#[poise::command(slash_command)]
async fn purge(
    ctx: Context<'_>,
    #[description = "Type: delete everything"] confirm: String,
) -> Done {
    if !confirm.trim().eq_ignore_ascii_case("delete everything") {
        return refuse(ctx, "Nothing was deleted. To delete every campaign, sheet and roll of this server, give confirm as: delete everything").await;
    }
    answer(ctx, Configure::Purge).await
}

//! The slash commands. Each turns its options into a [`UserAction`], and its doc comment is its
//! description in Discord.

#![expect(
    clippy::too_many_arguments,
    reason = "poise takes each option as an argument"
)]

mod audit;
mod battle;
mod campaign;
mod character;
mod economy;
mod gm;
mod lookup;
mod manual;
mod region;
mod setup;
mod sheet;
mod suggest;
mod turn;

use std::sync::Arc;

use poise::serenity_prelude as serenity;
use tallgrass_rules::ruleset::{MAX_SHEET_BYTES, SheetError};

pub use manual::reference;

use super::components::{Form, paste_form};
use super::exchange::exchange;
use super::unreadable::NOT_UNDERSTOOD;
use super::{Bot, Context};
use crate::model::{LogId, UserId};
use crate::referee::{GradeChoice, Person, UserAction};
use crate::upload;

const UNCONFIRMED: &str = "Nothing was changed, since confirm was False.";

type Command = poise::Command<Arc<Bot>, serenity::Error>;
/// A command answers for itself, even where it fails, so this is always `Ok`.
type Done = serenity::Result<()>;

pub(super) fn all() -> Vec<Command> {
    let groups = [
        vec![battle::battle()],
        turn::all(),
        vec![sheet::sheet()],
        campaign::all(),
        vec![character::character()],
        economy::all(),
        region::all(),
        lookup::all(),
        vec![audit::audit(), gm::gm(), setup::setup()],
    ];
    let in_servers = |command| Command {
        interaction_context: Some(vec![serenity::InteractionContext::Guild]),
        // Installed by a user, it would be run in servers where the bot cannot post.
        install_context: Some(vec![serenity::InstallationContext::Guild]),
        ..command
    };
    groups.into_iter().flatten().map(in_servers).collect()
}

/// poise's own handler would show raw error text, and answer a second time.
pub(super) async fn on_error(error: poise::FrameworkError<'_, Arc<Bot>, serenity::Error>) {
    tracing::error!(%error, "a command failed");
    let (bot, interaction) = match (&error, error.ctx()) {
        (_, Some(poise::Context::Application(ctx))) => (ctx.data(), ctx.interaction),
        (
            poise::FrameworkError::UnknownInteraction {
                framework,
                interaction,
                ..
            },
            _,
        ) => (framework.user_data, *interaction),
        _ => return,
    };
    // Suggestions cannot be answered with a message.
    if interaction.data.autocomplete().is_none() {
        exchange!(bot, interaction).refuse(NOT_UNDERSTOOD).await;
    }
}

async fn answer(ctx: Context<'_>, action: impl Into<UserAction>) -> Done {
    exchange!(ctx.data(), ctx.interaction).answer(action).await;
    Ok(())
}

/// For a command with a `character` option.
fn about(character: Option<String>, action: impl Into<UserAction>) -> UserAction {
    match character {
        Some(character) => UserAction::About {
            character,
            action: Box::new(action.into()),
        },
        None => action.into(),
    }
}

async fn refuse(ctx: Context<'_>, why: &str) -> Done {
    exchange!(ctx.data(), ctx.interaction).refuse(why).await;
    Ok(())
}

/// Acts on a file's text or, with no file, opens the form of that id and title to paste into.
async fn answer_text(
    ctx: Context<'_>,
    file: Option<serenity::Attachment>,
    (form_id, form_title): (Form, &str),
    action: impl FnOnce(String) -> UserAction + Send,
) -> Done {
    match file {
        Some(file) => {
            answer_text_file(
                ctx,
                &file,
                (MAX_SHEET_BYTES, &SheetError::TooLarge.to_string()),
                action,
            )
            .await
        }
        None => {
            let exchange = exchange!(ctx.data(), ctx.interaction);
            exchange.show_form(&paste_form(&form_id, form_title)).await;
            Ok(())
        }
    }
}

/// The most bytes that a file may have, and what to say of one with more.
type Limit<'a> = (usize, &'a str);

async fn answer_text_file(
    ctx: Context<'_>,
    file: &serenity::Attachment,
    limit: Limit<'_>,
    action: impl FnOnce(String) -> UserAction + Send,
) -> Done {
    let read = |bytes: Vec<u8>| {
        upload::text(&bytes)
            .map(action)
            .map_err(|error| error.to_string())
    };
    answer_file(ctx, file, limit, read).await
}

async fn answer_file(
    ctx: Context<'_>,
    file: &serenity::Attachment,
    (most, too_large): Limit<'_>,
    action: impl FnOnce(Vec<u8>) -> Result<UserAction, String> + Send,
) -> Done {
    let prepare = |call| async move {
        let mut bytes = None;
        if file.size as usize <= most {
            let download = ctx.data().rest.download(&file.url, most).await;
            bytes = download
                .map_err(|_| "The file could not be fetched from Discord. Attach it again.")?;
        }
        Ok((call, action(bytes.ok_or(too_large)?)?))
    };
    exchange!(ctx.data(), ctx.interaction)
        .answer_after(prepare)
        .await;
    Ok(())
}

/// `None` for that word, as for "none" in the place of a picture.
fn unless(word: &str, text: String) -> Option<String> {
    Some(text).filter(|text| !text.trim().eq_ignore_ascii_case(word))
}

fn grade(rank: Option<String>, level: Option<u8>) -> GradeChoice {
    GradeChoice { rank, level }
}

fn user_id(user: Option<serenity::UserId>) -> Option<UserId> {
    user.map(|user| UserId(user.into()))
}

fn log_id(battle: Option<i64>) -> Option<LogId> {
    battle.map(LogId)
}

/// A user whom an option names, under their name on this server.
fn person(ctx: Context<'_>, user: &serenity::User) -> Person {
    let nickname = ctx
        .interaction
        .data
        .resolved
        .members
        .get(&user.id)
        .and_then(|member| member.nick.as_deref());
    Person {
        user: UserId(user.id.into()),
        name: nickname.unwrap_or(user.display_name()).to_owned(),
    }
}

/// The parts of a list that a person typed.
fn list(text: &str) -> Vec<String> {
    text.split([',', ';'])
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .map(str::to_owned)
        .collect()
}

//! Buttons, menus and forms. Each is routed by its id alone, so none dies with the process.

use parse_display::{Display, FromStr};
use poise::serenity_prelude as serenity;
use serenity::{
    ActionRowComponent, ComponentInteraction, ComponentInteractionDataKind, CreateActionRow,
    CreateInputText, CreateModal, FullEvent, InputTextStyle, Interaction, MessageFlags,
    ModalInteraction,
};

use super::Bot;
use super::exchange::{Exchange, exchange};
use crate::model::{Press, UserId};
use crate::referee::{Configure, ImportOptions, Person, Play, Ruling, UserAction};

/// A form's id, which says what to do with its text.
#[derive(Display, FromStr)]
pub enum Form {
    #[display("homebrew")]
    Homebrew,
    #[display("reason:{0}")]
    Reason(Press),
    #[display("for:{user}:{replace}")]
    SheetsFor { user: UserId, replace: bool },
    #[display("{0}")]
    Sheets(ImportOptions),
}

const REASON_CHARS: u16 = 1000;
/// Discord's limits on a form.
const FORM_FIELDS: u8 = 5;
const FIELD_CHARS: u16 = 4000;
const UNKNOWN: &str = "That is not something this version of the bot knows. Use the command again.";

pub async fn on_event(bot: &Bot, event: &FullEvent) -> serenity::Result<()> {
    match event {
        FullEvent::InteractionCreate {
            interaction: Interaction::Component(pressed),
        } => on_press(bot, pressed).await,
        FullEvent::InteractionCreate {
            interaction: Interaction::Modal(form),
        } => on_form(bot, form).await,
        _ => {}
    }
    Ok(())
}

async fn on_press(bot: &Bot, pressed: &ComponentInteraction) {
    let ids = match &pressed.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => &values[..],
        _ => std::slice::from_ref(&pressed.data.custom_id),
    };
    let exchange = exchange!(bot, pressed);
    let is_private = pressed
        .message
        .flags
        .is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
    let presses: Result<Vec<Press>, _> = ids.iter().map(|id| id.parse()).collect();
    match presses.as_deref() {
        Ok(&[Press::Thread(proposal)]) => {
            exchange
                .answer_after(|call| exchange.open_thread(call, proposal))
                .await
        }
        Ok([press]) if Ruling::for_button(press).is_some() => {
            exchange.show_form(&reason_form(press)).await
        }
        Ok([press]) => {
            let turns_page = is_private && press.turns_page();
            let exchange = Exchange {
                turns_page,
                ..exchange
            };
            exchange.answer(UserAction::Press(press.clone())).await
        }
        Ok(several) => exchange.answer(Play::ChooseSeveral(several.to_vec())).await,
        Err(_) => exchange.refuse(UNKNOWN).await,
    }
}

fn reason_form(press: &Press) -> CreateModal {
    let label = "Reason. It is posted in public and kept";
    let input = CreateInputText::new(InputTextStyle::Short, label, "reason");
    let field = CreateActionRow::InputText(input.max_length(REASON_CHARS));
    CreateModal::new(Form::Reason(press.clone()).to_string(), "Say why").components(vec![field])
}

/// A form with as many fields as Discord allows, since a sheet is longer than one.
pub fn paste_form(id: &Form, title: &str) -> CreateModal {
    let field = |part: u8| {
        let label = if part == 1 {
            format!("Paste here (up to {FIELD_CHARS} characters)")
        } else {
            format!("Part {part}, if it did not all fit")
        };
        let input = CreateInputText::new(InputTextStyle::Paragraph, label, format!("part{part}"));
        CreateActionRow::InputText(input.required(part == 1).max_length(FIELD_CHARS))
    };
    CreateModal::new(id.to_string(), title).components((1..=FORM_FIELDS).map(field).collect())
}

async fn on_form(bot: &Bot, form: &ModalInteraction) {
    let mut text = String::new();
    for component in form.data.components.iter().flat_map(|row| &row.components) {
        if let ActionRowComponent::InputText(input) = component {
            let part = input.value.as_deref().unwrap_or_default();
            text += part;
            // A full field was cut off by Discord, most likely within a line.
            if part.encode_utf16().count() < FIELD_CHARS.into() {
                text.push('\n');
            }
        }
    }
    let exchange = exchange!(bot, form);
    let action = match form.data.custom_id.parse() {
        Ok(Form::Sheets(options)) => Some(Play::ImportSheets { text, options }.into()),
        Ok(Form::SheetsFor { user, replace }) => {
            // A form names nobody. A player who is new takes their name with their first action.
            let player = Person {
                user,
                name: String::new(),
            };
            Some(
                Play::ImportSheetsFor {
                    player,
                    text,
                    replace,
                }
                .into(),
            )
        }
        Ok(Form::Homebrew) => Some(Configure::Homebrew(text).into()),
        Ok(Form::Reason(press)) => Ruling::for_button(&press).map(|ruling| UserAction::Rule {
            ruling,
            reason: text,
        }),
        Err(_) => None,
    };
    match action {
        Some(action) => exchange.answer(action).await,
        None => exchange.refuse(UNKNOWN).await,
    }
}

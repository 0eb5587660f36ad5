//! Buttons, menus and forms. Each is routed by its id alone, so none dies with the process.

use poise::serenity_prelude as serenity;
use serenity::{
    ActionRowComponent, ComponentInteraction, ComponentInteractionDataKind, CreateActionRow,
    CreateInputText, CreateModal, FullEvent, InputTextStyle, Interaction, MessageFlags,
    ModalInteraction,
};

use super::Bot;
use super::exchange::{Exchange, exchange};
use crate::model::Press;
use crate::referee::{Configure, Play, UserAction};

/// The id of the form for homebrew. That of the form for sheets is its options.
pub const HOMEBREW_FORM: &str = "homebrew";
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
    let id = match &pressed.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first(),
        _ => Some(&pressed.data.custom_id),
    };
    let exchange = exchange!(bot, pressed);
    let is_private = pressed
        .message
        .flags
        .is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
    match id.and_then(|id| id.parse::<Press>().ok()) {
        Some(Press::Thread(proposal)) => {
            exchange
                .answer_after(|call| exchange.open_thread(call, proposal))
                .await
        }
        Some(press) => {
            Exchange {
                turns_page: is_private && press.turns_page(),
                ..exchange
            }
            .answer(UserAction::Press(press))
            .await
        }
        None => exchange.refuse(UNKNOWN).await,
    }
}

/// A form with as many fields as Discord allows, since a sheet is longer than one.
pub fn paste_form(id: String, title: &str) -> CreateModal {
    let field = |part: u8| {
        let label = if part == 1 {
            format!("Paste here (up to {FIELD_CHARS} characters)")
        } else {
            format!("Part {part}, if it did not all fit")
        };
        let input = CreateInputText::new(InputTextStyle::Paragraph, label, format!("part{part}"));
        CreateActionRow::InputText(input.required(part == 1).max_length(FIELD_CHARS))
    };
    CreateModal::new(id, title).components((1..=FORM_FIELDS).map(field).collect())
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
    match form.data.custom_id.parse() {
        Ok(options) => exchange.answer(Play::ImportSheets { text, options }).await,
        Err(_) if form.data.custom_id == HOMEBREW_FORM => {
            exchange.answer(Configure::Homebrew(text)).await
        }
        Err(_) => exchange.refuse(UNKNOWN).await,
    }
}

//! Buttons and menus as rows of components.

use poise::serenity_prelude::{
    ButtonStyle, CreateActionRow, CreateButton, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption,
};

use super::shortened;
use crate::model::{Block, Button, Menu, Message, Tone};

const ROWS: usize = 5;
const BUTTONS_PER_ROW: usize = 5;
const BUTTON_LABEL: usize = 80;
const OPTION_LABEL: usize = 100;

pub fn rows(message: &Message) -> Vec<CreateActionRow> {
    let buttons = message
        .buttons
        .chunks(BUTTONS_PER_ROW)
        .map(|row| CreateActionRow::Buttons(row.iter().map(button).collect()));
    let picks = message.blocks.iter().find_map(|block| match block {
        Block::Picks(count) => Some(*count),
        _ => None,
    });
    message
        .menu
        .iter()
        .map(|it| menu(it, picks.unwrap_or(1)))
        .chain(buttons)
        .take(ROWS)
        .collect()
}

fn button(button: &Button) -> CreateButton {
    let style = match button.tone {
        Tone::Main => ButtonStyle::Primary,
        Tone::Plain => ButtonStyle::Secondary,
        Tone::Good => ButtonStyle::Success,
        Tone::Danger => ButtonStyle::Danger,
    };
    CreateButton::new(button.press.to_string())
        .label(shortened(&button.label, BUTTON_LABEL))
        .style(style)
}

/// An option's value is what a button's id would be.
fn menu(menu: &Menu, picks: u8) -> CreateActionRow {
    let option = |option: &Button| {
        CreateSelectMenuOption::new(
            shortened(&option.label, OPTION_LABEL),
            option.press.to_string(),
        )
    };
    let options = menu.options.iter().map(option).collect();
    CreateActionRow::SelectMenu(
        CreateSelectMenu::new("menu", CreateSelectMenuKind::String { options })
            .placeholder(&menu.hint)
            .min_values(picks)
            .max_values(picks),
    )
}

//! Which picture shows a form.

use std::sync::LazyLock;

use serde::Deserialize;

use super::builtin::records;

#[derive(Deserialize)]
struct FormSprite {
    name: String,
    number: u16,
    sprite: u16,
}

static FORM_SPRITES: LazyLock<Vec<FormSprite>> =
    LazyLock::new(|| records(include_str!("../../data/form-sprites.jsonl")));

/// The number of PokeAPI's sprite for a species of this name and national number. A form can have
/// its own, from 10001 up. Homebrew that borrows another species' number keeps that.
pub fn sprite_number(species: &str, number: u16) -> u16 {
    let is_it = |form: &&FormSprite| form.number == number && form.name == species;
    let form = FORM_SPRITES.iter().find(is_it);
    form.map_or(number, |form| form.sprite)
}

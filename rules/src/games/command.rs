//! Everything that can be done to a running battle.

use serde::{Deserialize, Serialize};

use super::Sheet;
use crate::battle::{Entrant, PokemonId, Side, TrainerId};
use crate::items::Item;
use crate::status::Status;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// `key` is an [`Offer::key`].
    Choose {
        trainer: TrainerId,
        key: String,
    },
    Join {
        side: Side,
        entrant: Entrant<Sheet>,
    },
    Forfeit {
        trainer: TrainerId,
    },
    Correct(Correction),
    Stop,
}

/// A change that staff make by hand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    Hp {
        pokemon: PokemonId,
        hp: u32,
    },
    Status {
        pokemon: PokemonId,
        status: Status,
        present: bool,
    },
    /// `stat` is one of the game's [`Info::stats`](crate::ruleset::Info::stats).
    Stage {
        pokemon: PokemonId,
        stat: String,
        stage: i8,
    },
    /// One of the game's [`Info::fields`](crate::ruleset::Info::fields).
    Field {
        name: String,
    },
    /// The next move of a Pokémon that the bot plays, in place of its roll.
    Order {
        pokemon: PokemonId,
        slot: u8,
    },
    /// Adds to a bag, or takes from it.
    Give {
        trainer: TrainerId,
        item: Item,
        count: i32,
    },
}

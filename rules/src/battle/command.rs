//! Everything that can be done to a running battle, and why it may be refused.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::setup::MAX_STACKS;
use super::{Entrant, MAX_TEAM, MAX_TRAINERS_PER_SIDE, Offer, PokemonId, Side, TrainerId};
use crate::items::Item;
use crate::names::NotFound;
use crate::ruleset::Sheet;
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

#[derive(Debug, Clone, PartialEq, Error)]
pub enum Refusal {
    #[error("This battle is over.")]
    Over,
    #[error("It is not your turn: the battle is waiting for {0}.")]
    NotYourTurn(String),
    #[error("That is not one of the choices now.")]
    NotOffered,
    /// The game's own reason, with what to do instead.
    #[error("{0}")]
    NotNow(String),
    #[error("Which one?")]
    WhichOne(Vec<Offer>),
    #[error(transparent)]
    Unknown(#[from] NotFound),
    #[error("They are not in this battle.")]
    NotHere,
    #[error("A side holds 1 to {MAX_TRAINERS_PER_SIDE} trainers or wild Pokémon.")]
    SideSize,
    #[error("A team holds 1 to {MAX_TEAM} Pokémon.")]
    TeamSize,
    #[error("A bag holds at most {MAX_STACKS} kinds of item.")]
    BagFull,
    #[error("{0} has no Pokémon that can fight. Heal or revive one first.")]
    NobodyAble(String),
    #[error("That sheet is for another game.")]
    WrongGame,
}

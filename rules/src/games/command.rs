//! Everything that can be done to a running battle.

use serde::{Deserialize, Serialize};

use super::Sheet;
use crate::battle::{Entrant, PokemonId, Side, TrainerId};
use crate::items::Item;
use crate::status::Status;

/// Everything that can be done to a running battle. It is stored, so a battle can be replayed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// `key` is an [`Offer::key`].
    Choose {
        /// Who answers.
        trainer: TrainerId,
        /// Which answer.
        key: String,
    },
    /// Another trainer or wild Pokémon enters.
    Join {
        /// Whom they fight for.
        side: Side,
        /// Who they are.
        entrant: Entrant<Sheet>,
    },
    /// A trainer gives up.
    Forfeit {
        /// Who does.
        trainer: TrainerId,
    },
    /// Staff change something by hand.
    Correct(Correction),
    /// Ends the battle with no winner.
    Stop,
}

/// A change from outside the rules: by staff, or to a bag that was used elsewhere.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    /// Sets a Pokémon's HP, which can revive it or make it faint.
    Hp {
        /// Whose.
        pokemon: PokemonId,
        /// What it has afterwards.
        hp: u32,
    },
    /// Gives or lifts a status, whatever the immunities.
    Status {
        /// Whose.
        pokemon: PokemonId,
        /// Which.
        status: Status,
        /// Whether it has it afterwards.
        present: bool,
    },
    /// `stat` is one of the game's [`Info::stats`](crate::ruleset::Info::stats).
    Stage {
        /// Whose stat changes.
        pokemon: PokemonId,
        /// As typed.
        stat: String,
        /// What it is afterwards.
        stage: i8,
    },
    /// One of the game's [`Info::fields`](crate::ruleset::Info::fields).
    Field {
        /// As typed.
        name: String,
    },
    /// The next move of a Pokémon that the bot plays, in place of its roll.
    Order {
        /// Whose move.
        pokemon: PokemonId,
        /// The move's place on its sheet.
        slot: u8,
    },
    /// Adds to a bag, or takes from it.
    Give {
        /// Whose bag.
        trainer: TrainerId,
        /// What.
        item: Item,
        /// Below 0 takes.
        count: i32,
    },
    /// As `Give`, for what was gained or spent outside this battle, which its undo leaves alone.
    Restock {
        /// Whose bag.
        trainer: TrainerId,
        /// What.
        item: Item,
        /// Below 0 takes.
        count: i32,
    },
}

//! What a game asks of a player, and what the player can answer.

use serde::{Deserialize, Serialize};

use super::{ItemId, PokemonId};

/// An answer. `X` holds those that only one game has.
///
/// Its JSON is the key in a button's id and in a battle's record, so it stays short and stable.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice<X> {
    /// `slot` is the move's place on the sheet. `target` is `None` where the move leaves no choice.
    Move {
        slot: u8,
        target: Option<PokemonId>,
    },
    /// The Pokémon uses no move.
    Hold,
    /// Sends a Pokémon out: the first, a replacement or a swap.
    Swap(PokemonId),
    Item {
        item: ItemId,
        on: PokemonId,
    },
    Throw {
        ball: ItemId,
        target: PokemonId,
    },
    Run,
    /// Declines: no trainer action, no reaction, no throw, nothing more this turn.
    Pass,
    Special(X),
}

#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Question {
    pub step: Step,
    /// The Pokémon that it is about.
    pub pokemon: Option<PokemonId>,
}

/// A question that is still to come, with what could be answered as things stand.
#[doc(hidden)]
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Foreseen<X> {
    pub round: u16,
    pub question: Question,
    pub choices: Vec<Choice<X>>,
}

impl<X> Foreseen<X> {
    pub fn new(
        round: u16,
        step: Step,
        pokemon: Option<PokemonId>,
        choices: Vec<Choice<X>>,
    ) -> Self {
        Self {
            round,
            question: Question { step, pokemon },
            choices,
        }
    }
}

/// The kinds of question, as far as standing orders and shortcuts need to tell them apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Anything before the first round.
    Prepare,
    /// What the Pokémon does.
    Act,
    /// Whether to answer a foe's move.
    React,
    /// What the trainer does, where that is a step of its own.
    Trainer,
    /// Whom to send out.
    SendOut,
    /// Whether to throw at a Pokémon that has fainted.
    Claim,
}

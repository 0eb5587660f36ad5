//! Why a battle does not do what it was asked.

use thiserror::Error;

use super::{MAX_STACKS, MAX_TEAM, MAX_TRAINERS_PER_SIDE, Offer};
use crate::names::NotFound;

/// Why a command was not applied. Its message is for the player, and says what to do instead.
#[derive(Debug, Clone, PartialEq, Error)]
pub enum Refusal {
    /// The battle has ended.
    #[error("This battle is over.")]
    Over,
    /// With the names of those who are asked.
    #[error("It is not your turn: the battle is waiting for {0}.")]
    NotYourTurn(String),
    /// The key is stale, or was never offered.
    #[error("That is not one of the choices now.")]
    NotOffered,
    /// The game's own reason, with what to do instead.
    #[error("{0}")]
    NotNow(String),
    /// What was typed fits all of these.
    #[error("Which one?")]
    WhichOne(Vec<Offer>),
    /// A name fits nothing.
    #[error(transparent)]
    Unknown(#[from] NotFound),
    /// The trainer or Pokémon is not in the battle, or has left it.
    #[error("They are not in this battle.")]
    NotHere,
    /// A side would be empty, or over [`MAX_TRAINERS_PER_SIDE`].
    #[error(
        "A side holds 1 to {MAX_TRAINERS_PER_SIDE} trainers or wild Pokémon, and in doubles a trainer counts twice."
    )]
    SideSize,
    /// A team is empty, or over [`MAX_TEAM`].
    #[error("A team holds 1 to {MAX_TEAM} Pokémon.")]
    TeamSize,
    /// A bag has too many kinds of item.
    #[error("A bag holds at most {MAX_STACKS} kinds of item.")]
    BagFull,
    /// The whole team of the trainer of this name has fainted.
    #[error("{0} has no Pokémon that can fight. Heal or revive one first.")]
    NobodyAble(String),
    /// A sheet is not of the battle's game.
    #[error("That sheet is for another game.")]
    WrongGame,
}

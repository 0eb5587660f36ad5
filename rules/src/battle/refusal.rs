//! Why a battle does not do what it was asked.

use thiserror::Error;

use super::{MAX_STACKS, MAX_TEAM, MAX_TRAINERS_PER_SIDE, Offer};
use crate::names::NotFound;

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

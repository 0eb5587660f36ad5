//! What a battle is in every game.
//!
//! A game implements [`Game`] on its state and is played through [`Battle`], which checks each
//! [`Command`] against the game's own list of legal choices. The game therefore never sees an
//! illegal one, and a [`Refusal`] changes nothing.

mod board;
mod choice;
mod command;
mod driver;
mod event;
mod game;
mod handle;
mod line;
mod offer;
mod roster;
mod setup;
mod table;
mod view;
mod wild;

pub use board::{Board, Piece, Square};
pub use choice::{Choice, Question, Step};
pub use command::{Command, Correction, Refusal};
pub(crate) use driver::{AnyBattle, Driver};
pub use event::Event;
pub use game::{Game, GameTable, Trial};
pub use handle::Battle;
pub use line::{Line, RollKind, RollLine, RollWords, Words};
pub use offer::{Intent, Offer, Request, Verb};
pub use roster::{
    Exit, Gone, ItemId, Outcome, Pokemon, PokemonId, Roster, Side, Trainer, TrainerId,
};
pub use setup::{Entrant, MAX_TEAM, MAX_TRAINERS_PER_SIDE, Member, Role, Setup, Skills};
pub use table::{Roller, Table};
pub use view::{PokemonView, TeamView, View};
pub use wild::{WildList, WildOption};

/// A battle that has not ended after this many rounds is a draw.
pub const MAX_ROUNDS: u16 = 200;

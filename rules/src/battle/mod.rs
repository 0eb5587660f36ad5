//! What a battle is in every game: who is in it, what they can choose, and what is said and rolled.
//!
//! Start at [`Battle`], which checks each [`Command`] against the game's own list of legal choices.
//! The game therefore never sees an illegal one, and a [`Refusal`] changes nothing.

mod board;
mod choice;
mod entrant;
mod event;
mod layout;
mod line;
mod offer;
mod refusal;
mod roster;
mod staging;
mod table;
mod view;
mod wild;

pub use board::{Board, Piece, Scenery, Square};
pub use choice::{Choice, Foreseen, Question, Step};
pub(crate) use entrant::MAX_STACKS;
pub use entrant::{Entrant, MAX_TEAM, MAX_TRAINERS_PER_SIDE, Member, Role, Skills};
pub use event::Event;
pub(crate) use event::{ending, numbered};
pub(crate) use layout::Rows;
pub use layout::{Layout, LayoutError};
pub use line::{Line, RollKind, RollLine, RollWords, Words};
pub use offer::{Intent, Offer, Request, Verb};
pub use refusal::Refusal;
pub use roster::{
    Exit, Gone, ItemId, Outcome, Pokemon, PokemonId, Roster, Side, Trainer, TrainerId,
};
pub use staging::{Skill, Staging};
pub use table::{Roller, Table};
pub use view::{PokemonView, TeamView, View};
pub use wild::{WildList, WildOption};

// These are built on this module, and only callers reach them through it.
pub use crate::games::{Answer, Battle, Command, Correction, Queue, Setup, Upcoming};
pub use crate::ruleset::{Game, GameTable, Trial};

/// A battle that has not ended after this many rounds is a draw.
pub const MAX_ROUNDS: u16 = 200;

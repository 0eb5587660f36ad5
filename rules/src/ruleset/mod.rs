//! The games, and everything about one that is not its battle.
//!
//! Start at [`Rules`], which is one of the games, and [`Sheet`], which is a Pokémon in any of them.
//! Each game implements [`GameSheet`] and [`Game`].

mod card;
mod edit;
mod game;
mod game_sheet;
mod info;
mod journal;
pub(crate) mod pasted;

pub use card::Card;
pub use edit::Edit;
pub use game::{Game, GameTable, Trial};
pub use game_sheet::{GameSheet, Imported, MAX_SHEET_BYTES, MAX_SHEETS, Pool, Profile, SheetError};
pub use info::{Grade, HouseRule, HouseRules, Info, Scale, Topic};
pub use journal::Journal;
pub use pasted::escape_bbcode;

// These are built on this module, and only callers reach them through it.
pub use crate::games::{Coverage, FullCoverage, GearCoverage, Rules, Sheet};

//! Runs effects, for every game.
//!
//! A game decides whose turn it is, whether a move hits and how much it hurts. All else is decided
//! here, in the game's [`Units`]. Questions are functions that borrow the game: [`obstacles`] says
//! why something would do nothing, and [`standing`] what holds for a Pokémon just now. Changes are
//! methods of the [`Interpreter`]: [`outcomes`] for a move that has landed, and [`triggers`] for
//! what acts by itself.

mod obstacles;
mod outcomes;
mod quirks;
mod standing;
mod triggers;
mod units;
mod usage;

pub use obstacles::{Obstacle, futility, obstacle};
pub use outcomes::{Blow, Hit};
pub use quirks::{Quirk, Quirks};
pub use standing::*;
pub use triggers::Firing;
pub use units::{BattleState, Change, Units};
pub use usage::{Lock, is_live, locks, type_in_use};

use crate::battle::{PokemonId, Table};

/// A game and its table, borrowed for one step.
pub struct Interpreter<'a, 'd, G: Units> {
    game: &'a mut G,
    table: &'a mut Table<'d, G::Event>,
}

impl<'a, 'd, G: Units> Interpreter<'a, 'd, G> {
    pub fn new(game: &'a mut G, table: &'a mut Table<'d, G::Event>) -> Self {
        Self { game, table }
    }

    fn change(&mut self, change: Change) {
        self.game.change(change, self.table);
    }

    /// Returns the HP really lost. `cause` follows "from".
    pub fn hurt(&mut self, on: PokemonId, amount: u32, cause: Option<&'static str>) -> u32 {
        self.game.roster_mut().hurt(on, amount, cause, self.table)
    }

    /// Does nothing for a Pokémon that has fainted.
    pub fn heal(&mut self, on: PokemonId, amount: u32, cause: Option<&'static str>) {
        if self.game.roster().is_able(on) {
            self.game.roster_mut().heal(on, amount, cause, self.table);
        }
    }
}

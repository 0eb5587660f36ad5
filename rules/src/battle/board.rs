//! A picture of the field as data, for a game that has one.

use serde::{Deserialize, Serialize};

use super::Side;
use crate::status::Statuses;

/// A square of the field, counted from the top left and named like a spreadsheet's cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Square {
    /// From 0, left to right.
    pub column: u8,
    /// From 0.
    pub row: u8,
}

/// The grid of a game with distances, to be drawn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// At most 26, so that one letter names a column.
    pub columns: u8,
    /// The number of rows.
    pub rows: u8,
    /// The Pokémon on it.
    pub pieces: Vec<Piece>,
    /// Where the top-left square of the piece whose turn it is can go in one move.
    pub reachable: Vec<Square>,
}

/// A Pokémon on a [`Board`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    /// Its name in the battle.
    pub name: String,
    /// Whom it fights for.
    pub side: Side,
    /// The top-left square of the footprint.
    pub at: Square,
    /// The side of the footprint, in squares.
    pub span: u8,
    /// The HP that it has left.
    pub hp: u32,
    /// Its HP when unhurt.
    pub max_hp: u32,
    /// The PP that it has left.
    pub pp: u32,
    /// Its PP when rested.
    pub max_pp: u32,
    /// The battle is at its turn.
    pub has_turn: bool,
}

/// What else a map shows besides its [`Board`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scenery {
    /// They block movement and aim.
    pub walls: Vec<Square>,
    /// It slows whoever walks on it.
    pub rough: Vec<Square>,
    /// The latest walk's start, turning points and end, for the walker's top-left square.
    pub trail: Vec<Square>,
    /// For each of the board's pieces.
    pub statuses: Vec<Statuses>,
    /// The places in the board's pieces of those whom the one whose turn it is could attack in it.
    pub in_range: Vec<usize>,
}

impl Square {
    /// `A` for column 0.
    pub fn column_letter(column: u8) -> char {
        char::from(b'A'.saturating_add(column))
    }
}

impl std::fmt::Display for Square {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{}{}",
            Self::column_letter(self.column),
            u16::from(self.row) + 1
        )
    }
}

//! A picture of the field as data, for a game that has one.

use serde::{Deserialize, Serialize};

use super::Side;

/// A square of the field, counted from the top left and named like a spreadsheet's cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Square {
    pub column: u8,
    pub row: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// At most 26, so that one letter names a column.
    pub columns: u8,
    pub rows: u8,
    pub pieces: Vec<Piece>,
    /// Where the top-left square of the piece whose turn it is can go in one move.
    pub reachable: Vec<Square>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub name: String,
    pub side: Side,
    /// The top-left square of the footprint.
    pub at: Square,
    /// The side of the footprint, in squares.
    pub span: u8,
    pub hp: u32,
    pub max_hp: u32,
    pub pp: u32,
    pub max_pp: u32,
    pub has_turn: bool,
}

impl Square {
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

//! A field of squares, as a picture and in words.
//!
//! A square is too small for a name, so each Pokémon is a numbered token, with a key below. The
//! sides differ in shape as well as in colour.

mod drawing;
#[cfg(test)]
mod tests;
mod words;

use tallgrass_rules::battle::{Board, Piece};

pub use self::{
    drawing::png,
    words::{alt_text, text},
};

/// One letter names a column.
pub const LONGEST_SIDE: u8 = 26;
/// Two digits fit on a token.
pub const MOST_PIECES: usize = 99;

/// Each piece with the number on its token.
fn numbered(board: &Board) -> impl Iterator<Item = (usize, &Piece)> {
    (1..).zip(&board.pieces)
}

fn active(board: &Board) -> Option<(usize, &Piece)> {
    numbered(board).find(|(_, piece)| piece.has_turn)
}

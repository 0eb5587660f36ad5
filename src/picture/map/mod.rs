//! A field of squares, as a picture and in words.
//!
//! A square is too small for a name, so each Pokémon is a token with its name's number or initial, and
//! a key below. The sides differ in shape as well as in colour.

mod drawing;
mod key;
#[cfg(test)]
mod tests;
mod words;

use itertools::Itertools;
use tallgrass_rules::battle::{Board, Piece, Scenery};
use tallgrass_rules::status::Statuses;

use super::Error;

/// One letter names a column.
pub const LONGEST_SIDE: u8 = 26;
/// Far more than a battle has.
pub const MOST_PIECES: usize = 99;

/// A board with its scenery.
#[derive(Debug, Clone)]
pub struct Map {
    board: Board,
    scenery: Scenery,
}

/// A piece, with all that the map says of it.
struct Figure<'m> {
    piece: &'m Piece,
    /// One or two letters or digits.
    mark: String,
    statuses: Statuses,
    is_in_range: bool,
}

/// That of a board without scenery, here and below.
pub fn png(board: &Board) -> Result<Vec<u8>, Error> {
    Map::new(board.clone(), Scenery::default()).png()
}

pub fn text(board: &Board) -> String {
    Map::new(board.clone(), Scenery::default()).text()
}

pub fn alt_text(board: &Board) -> String {
    Map::new(board.clone(), Scenery::default()).alt_text()
}

impl Map {
    pub fn new(board: Board, scenery: Scenery) -> Self {
        Self { board, scenery }
    }

    /// A piece has its short mark, unless another of its side would have the same.
    fn figures(&self) -> Vec<Figure<'_>> {
        let pieces = &self.board.pieces;
        let counts = pieces
            .iter()
            .counts_by(|it| (it.side.index(), marks(&it.name).0));
        let figure = |(place, piece)| {
            let &Piece { ref name, side, .. }: &Piece = piece;
            let (short, long) = marks(name);
            Figure {
                piece,
                mark: if counts[&(side.index(), short.clone())] == 1 {
                    short
                } else {
                    long
                },
                statuses: self
                    .scenery
                    .statuses
                    .get(place)
                    .copied()
                    .unwrap_or_default(),
                is_in_range: self.scenery.in_range.contains(&place),
            }
        };
        pieces.iter().enumerate().map(figure).collect()
    }

    fn active(&self) -> Option<&Piece> {
        self.board.pieces.iter().find(|piece| piece.has_turn)
    }
}

impl Figure<'_> {
    /// "Burn, in range", or nothing.
    fn remarks(&self) -> String {
        let statuses = self.statuses.iter().map(|status| status.to_string());
        statuses
            .chain(self.is_in_range.then(|| "in range".to_owned()))
            .join(", ")
    }
}

/// "2" and "Z2" for Wild Zubat 2, and "O" and "On" for Onix.
fn marks(name: &str) -> (String, String) {
    let plain = deunicode::deunicode(name.strip_prefix("Wild ").unwrap_or(name));
    let mut letters = plain.chars().filter(char::is_ascii_alphanumeric);
    let initial = letters.next().unwrap_or('?').to_ascii_uppercase();
    match plain
        .rsplit_once(' ')
        .and_then(|(_, last)| last.parse::<u8>().ok())
    {
        Some(number @ ..10) => (number.to_string(), format!("{initial}{number}")),
        Some(number @ ..100) => (number.to_string(), number.to_string()),
        _ => (
            initial.into(),
            [initial].into_iter().chain(letters.next()).collect(),
        ),
    }
}

//! A field with walls and rough ground, as staff draw it in rows of characters.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Side, Square};

const LEAST_SIDE: usize = 4;
/// Several times the largest field, with spaces between its squares.
const MAX_BYTES: usize = 4_000;
const KEY: &str =
    "Use . for open ground, # for a wall, ~ for rough ground, and 1 and 2 where the sides start";

/// A bit for each column of each row.
pub(crate) type Rows = [u32; Layout::MAX_ROWS as usize];

/// The ground of a game with a grid. It is typed, shown and stored as its rows.
///
/// ```
/// use tallgrass_rules::battle::Layout;
///
/// let ford: Layout = "1.~~../..~~#./..~~#./..~~.2".parse()?;
/// assert_eq!(ford.to_string().lines().nth(1), Some("..~~#."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Layout {
    pub(crate) columns: u8,
    pub(crate) rows: u8,
    pub(crate) walls: Rows,
    pub(crate) rough: Rows,
    /// By [`Side::index`].
    pub(crate) starts: [Option<Square>; 2],
}

/// Why a text is not a [`Layout`]. Its message is for staff.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// It has too few or too many rows or columns.
    #[error(
        "A field has {LEAST_SIDE} to {} rows of {LEAST_SIDE} to {} squares. Put each row on its own line, or a / between rows.",
        Layout::MAX_ROWS,
        Layout::MAX_COLUMNS
    )]
    Size,
    /// The row of this number has this many squares, and the first has that many.
    #[error("Row {0} of the field has {1} squares, and the first has {2}.")]
    Ragged(usize, usize, usize),
    /// A character stands for nothing.
    #[error("The field has {1:?} at {0}. {KEY}.")]
    Unknown(Square, char),
    /// A side's mark is there twice.
    #[error("The field has a second {1} at {0}. Mark where a side starts only once.")]
    SecondStart(Square, char),
    /// No way leads from the one square to the other.
    #[error("Walls cut {1} off from {0}. Open a way between them, or fill one in with #.")]
    CutOff(Square, Square),
    /// Too little is left between the walls.
    #[error("The field is all but filled with walls.")]
    NoRoom,
}

impl Layout {
    /// Those of a field that nobody drew, too.
    pub const MAX_COLUMNS: u8 = 24;
    /// Those of a field that nobody drew, too.
    pub const MAX_ROWS: u8 = 16;

    fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        iproduct!(0..self.rows, 0..self.columns).map(|(row, column)| Square { column, row })
    }

    fn mark(&mut self, at: Square, symbol: char) -> Result<(), LayoutError> {
        let (row, bit) = (usize::from(at.row), 1 << at.column);
        match symbol {
            '.' | '·' | '_' | '-' => {}
            '#' | 'x' | 'X' | '█' => self.walls[row] |= bit,
            '~' | '^' | ',' => self.rough[row] |= bit,
            '1' | '2' => {
                let side = if symbol == '1' {
                    Side::First
                } else {
                    Side::Second
                };
                if self.starts[side.index()].replace(at).is_some() {
                    return Err(LayoutError::SecondStart(at, symbol));
                }
            }
            _ => return Err(LayoutError::Unknown(at, symbol)),
        }
        Ok(())
    }

    fn symbol(&self, at: Square) -> char {
        let is_in = |rows: &Rows| rows[usize::from(at.row)] >> at.column & 1 == 1;
        match self.starts.iter().position(|&start| start == Some(at)) {
            Some(0) => '1',
            Some(_) => '2',
            None if is_in(&self.walls) => '#',
            None if is_in(&self.rough) => '~',
            None => '.',
        }
    }

    /// Else two Pokémon might never meet.
    fn check_ways(&self) -> Result<(), LayoutError> {
        let mut unreached = self
            .squares()
            .filter(|&at| self.symbol(at) != '#')
            .collect_vec();
        if unreached.len() < 2 * LEAST_SIDE {
            return Err(LayoutError::NoRoom);
        }
        let first = unreached.remove(0);
        let mut edge = vec![first];
        while let Some(from) = edge.pop() {
            let is_beside =
                |to: &mut Square| from.column.abs_diff(to.column) + from.row.abs_diff(to.row) == 1;
            edge.extend(unreached.extract_if(.., is_beside));
        }
        (unreached.first()).map_or(Ok(()), |&lost| Err(LayoutError::CutOff(first, lost)))
    }
}

impl FromStr for Layout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        if text.len() > MAX_BYTES {
            return Err(LayoutError::Size);
        }
        // Editors make one character of three dots.
        let text = text.replace('…', "...").replace('`', "");
        // Discord puts a space for each line break that is pasted into an option.
        let breaks: &[char] = match text.trim().contains(['\n', '\r', '/', '|']) {
            true => &['\n', '\r', '/', '|'],
            false => &[' '],
        };
        let squares = |row: &str| row.chars().filter(|it| !it.is_whitespace()).collect_vec();
        let rows = text
            .split(breaks)
            .map(squares)
            .filter(|row| !row.is_empty())
            .collect_vec();
        let columns = rows.first().map_or(0, Vec::len);
        if !(LEAST_SIDE..=Self::MAX_ROWS.into()).contains(&rows.len())
            || !(LEAST_SIDE..=Self::MAX_COLUMNS.into()).contains(&columns)
        {
            return Err(LayoutError::Size);
        }
        if let Some((place, row)) = rows.iter().find_position(|row| row.len() != columns) {
            return Err(LayoutError::Ragged(place + 1, row.len(), columns));
        }
        let mut layout = Self {
            columns: columns as u8,
            rows: rows.len() as u8,
            walls: Rows::default(),
            rough: Rows::default(),
            starts: [None; 2],
        };
        for (at, symbol) in layout.squares().zip(rows.concat()) {
            layout.mark(at, symbol)?;
        }
        layout.check_ways()?;
        Ok(layout)
    }
}

impl Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self
            .squares()
            .map(|at| self.symbol(at))
            .chunks(self.columns.into());
        rows.into_iter().map(String::from_iter).format("\n").fmt(f)
    }
}

impl TryFrom<String> for Layout {
    type Error = LayoutError;

    fn try_from(text: String) -> Result<Self, LayoutError> {
        text.parse()
    }
}

impl From<Layout> for String {
    fn from(layout: Layout) -> Self {
        layout.to_string()
    }
}

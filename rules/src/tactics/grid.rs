//! The field's geometry, in whole numbers so that no rounding depends on the machine.

use std::ops::{BitAnd, Sub};

use crate::battle::{Layout, Rows, Square};

pub(super) const COLUMNS: u8 = Layout::MAX_COLUMNS;
pub(super) const ROWS: u8 = Layout::MAX_ROWS;

/// The squares that a Pokémon covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Footprint {
    /// The top-left one.
    pub at: Square,
    pub span: u8,
}

/// A straight line's length, kept as its square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance(pub u32);

/// A set of squares, as one bit each. A search of the whole field then takes microseconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Squares(pub Rows);

impl Distance {
    pub fn between(one: Square, other: Square) -> Self {
        Footprint::single(one).distance(Footprint::single(other))
    }

    /// To the nearest yard.
    pub fn yards(self) -> u32 {
        let below = self.0.isqrt();
        below + u32::from(self > Self::longest(below))
    }

    /// The longest that rounds to `yards`: (yards + ½)², less the quarter.
    fn longest(yards: u32) -> Self {
        Self(yards * yards + yards)
    }
}

/// How far apart the nearest squares of two stretches of a row or column are.
fn gap((one, one_span): (u8, u8), (other, other_span): (u8, u8)) -> u32 {
    let (before, after) = (
        other.saturating_sub(one + one_span - 1),
        one.saturating_sub(other + other_span - 1),
    );
    before.max(after).into()
}

impl Footprint {
    pub fn single(at: Square) -> Self {
        Self { at, span: 1 }
    }

    pub fn corners(self) -> impl Iterator<Item = Square> + Clone {
        let offsets = (0..self.span).step_by((self.span - 1).max(1).into());
        itertools::iproduct!(offsets.clone(), offsets).map(move |(across, down)| Square {
            column: self.at.column + across,
            row: self.at.row + down,
        })
    }

    /// Between their nearest squares.
    pub fn distance(self, other: Self) -> Distance {
        let across = gap((self.at.column, self.span), (other.at.column, other.span));
        let down = gap((self.at.row, self.span), (other.at.row, other.span));
        Distance(across * across + down * down)
    }

    /// Whether the centre of any of its squares would pass inside `other` on the way to `to`.
    /// Grazing a corner is not crossing.
    pub fn crosses(self, to: Square, other: Self) -> bool {
        // In half squares from the start, the top-left centre must stay out of this open box.
        let axis = |from: u8, to: u8, at: u8| {
            let offset = i32::from(at) - i32::from(from);
            let low = 2 * (offset - i32::from(self.span)) + 1;
            let high = 2 * (offset + i32::from(other.span)) - 1;
            (2 * (i32::from(to) - i32::from(from)), low, high)
        };
        let (across, left, right) = axis(self.at.column, to.column, other.at.column);
        let (down, top, bottom) = axis(self.at.row, to.row, other.at.row);
        if across.max(0) <= left
            || across.min(0) >= right
            || down.max(0) <= top
            || down.min(0) >= bottom
        {
            return false;
        }
        // The line runs through the box if it has corners on both sides.
        let (at_top, at_bottom) = (across * top, across * bottom);
        let (at_left, at_right) = (down * left, down * right);
        at_top.min(at_bottom) < at_left.max(at_right)
            && at_top.max(at_bottom) > at_left.min(at_right)
    }
}

/// The bits of the columns from `first` to `last`, either of which may be off the field.
fn columns(first: i32, last: i32) -> u32 {
    let below = |column: i32| (1_u32 << column.clamp(0, COLUMNS.into())) - 1;
    below(last + 1) & !below(first)
}

impl Squares {
    pub fn only(square: Square) -> Self {
        let mut squares = Self::default();
        squares.0[usize::from(square.row)] = 1 << square.column;
        squares
    }

    /// Where a footprint of this span is wholly on a field of that many columns and rows.
    pub fn on_field(span: u8, (width, height): (u8, u8)) -> Self {
        let mut squares = Self::default();
        let rows = (height + 1).saturating_sub(span);
        squares.0[..usize::from(rows)].fill(columns(0, i32::from(width) - i32::from(span)));
        squares
    }

    /// Where a footprint of this span covers any of these.
    pub fn under(self, span: u8) -> Self {
        let widened = self
            .0
            .map(|row| (0..span).fold(0, |bits, by| bits | row >> by));
        Self(std::array::from_fn(|row| {
            widened[row..]
                .iter()
                .take(span.into())
                .fold(0, |all, bits| all | bits)
        }))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn contains(&self, square: Square) -> bool {
        self.0[usize::from(square.row)] >> square.column & 1 == 1
    }

    /// Whether the line between two squares' centres touches any of these, if only at a corner.
    /// The square that it starts on does not count.
    pub fn meet(&self, from: Square, to: Square) -> bool {
        let (top, bottom) = if from.row <= to.row {
            (from, to)
        } else {
            (to, from)
        };
        let (start, across) = (
            i32::from(top.column),
            i32::from(bottom.column) - i32::from(top.column),
        );
        let down = i32::from(bottom.row - top.row);
        (top.row..=bottom.row).any(|row| {
            let touched = match down {
                0 => columns(start.min(start + across), start.max(start + across)),
                _ => {
                    // Where the line enters and leaves the row, in units of 1 / (2 × down) of a column.
                    let halves = 2 * i32::from(row - top.row);
                    let [one, other] = [(halves - 1).max(0), (halves + 1).min(2 * down)]
                        .map(|halves| 2 * down * start + across * halves);
                    let (least, most) = (one.min(other), one.max(other));
                    columns((least + down - 1) / (2 * down), (most + down) / (2 * down))
                }
            };
            let own = u32::from(row == from.row) << from.column;
            self.0[usize::from(row)] & touched & !own != 0
        })
    }

    /// Where a footprint of this span is within `yards` of `other`. At 0 yards it overlaps it.
    pub fn near(other: Footprint, span: u8, yards: u32) -> Self {
        let left = i32::from(other.at.column) - i32::from(span - 1);
        let right = i32::from(other.at.column + other.span - 1);
        let mut squares = Self::default();
        for row in 0..ROWS {
            let down = gap((row, span), (other.at.row, other.span));
            if down <= yards {
                let across = half_width(yards, down);
                squares.0[usize::from(row)] = columns(left - across, right + across);
            }
        }
        squares
    }

    /// Those of `wanted` that are within `yards` of one of these, by a line that `is_clear`.
    pub fn spread(
        self,
        yards: u32,
        wanted: Self,
        is_clear: impl Fn(Square, Square) -> bool,
    ) -> Self {
        let depth = yards.min(u32::from(ROWS - 1)) as u8;
        let mut widths = [0; ROWS as usize];
        for down in 0..=depth {
            widths[usize::from(down)] = half_width(yards, down.into());
        }
        let mut missing = wanted;
        for from in self {
            let middle = i32::from(from.column);
            for row in from.row.saturating_sub(depth)..ROWS.min(from.row + depth + 1) {
                let across = widths[usize::from(row.abs_diff(from.row))];
                let mut untried =
                    missing.0[usize::from(row)] & columns(middle - across, middle + across);
                while let Some(column) = take_lowest(&mut untried) {
                    if is_clear(from, Square { column, row }) {
                        missing.0[usize::from(row)] ^= 1 << column;
                    }
                }
            }
        }
        wanted - missing
    }

    /// Among equals, the first in reading order.
    pub fn nearest_to(self, square: Square) -> Option<Square> {
        self.into_iter()
            .min_by_key(|&other| Distance::between(square, other))
    }
}

/// How far across a line can go that goes `down` rows, which is no more than `yards`.
fn half_width(yards: u32, down: u32) -> i32 {
    (Distance::longest(yards).0 - down * down).isqrt() as i32
}

fn take_lowest(bits: &mut u32) -> Option<u8> {
    let lowest = (*bits != 0).then_some(bits.trailing_zeros() as u8)?;
    *bits &= *bits - 1;
    Some(lowest)
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(all: I) -> Self {
        let mut squares = Self::default();
        for square in all {
            squares.0[usize::from(square.row)] |= 1 << square.column;
        }
        squares
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for Squares {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}

/// The squares of a set in reading order.
pub(super) struct Reading {
    left: Squares,
    row: u8,
}

impl IntoIterator for Squares {
    type Item = Square;
    type IntoIter = Reading;

    fn into_iter(self) -> Reading {
        Reading { left: self, row: 0 }
    }
}

impl Iterator for Reading {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        loop {
            if let Some(column) = take_lowest(self.left.0.get_mut(usize::from(self.row))?) {
                return Some(Square {
                    column,
                    row: self.row,
                });
            }
            self.row += 1;
        }
    }
}

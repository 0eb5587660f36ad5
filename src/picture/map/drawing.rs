//! The field as a PNG.

use itertools::{Itertools, iproduct};
use tallgrass_rules::battle::{Board, Side, Square};

use super::key::Key;
use super::{Figure, LONGEST_SIDE, MOST_PIECES, Map};
use crate::picture::Error;
use crate::picture::canvas::{Canvas, Ink, Rect};
use crate::picture::lettering::{Align, Pen};

pub(super) const WIDTH: f32 = 1020.0;
pub(super) const MARGIN: f32 = 14.0;
/// Room for the letters and numbers round the field.
const GUTTER: f32 = 46.0;
const MOST_HEIGHT: f32 = 800.0;
const LARGEST_CELL: f32 = 96.0;

/// Where the squares are. A smaller field has larger ones, so that it fills a phone's width too.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    cell: f32,
}

impl Grid {
    pub fn of(board: &Board) -> Self {
        let across = (WIDTH - GUTTER - MARGIN) / f32::from(board.columns);
        Self {
            cell: across
                .min(MOST_HEIGHT / f32::from(board.rows))
                .min(LARGEST_CELL)
                .floor(),
        }
    }

    /// The pixels of `span` by `span` squares.
    pub fn area(self, at: Square, span: u8) -> Rect {
        let offset = |squares: u8| GUTTER + f32::from(squares) * self.cell;
        let side = f32::from(span.max(1)) * self.cell;
        Rect::new(offset(at.column), offset(at.row), side, side)
    }
}

impl Map {
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let (board, sides) = (&self.board, 1..=LONGEST_SIDE);
        if !sides.contains(&board.columns) || !sides.contains(&board.rows) {
            return Err(Error::BoardSize(board.columns, board.rows));
        }
        if board.pieces.len() > MOST_PIECES {
            return Err(Error::PieceCount(board.pieces.len()));
        }
        let (grid, figures) = (Grid::of(board), self.figures());
        let (key, field_bottom) = (
            Key::new(self, &figures),
            2.0 * GUTTER + f32::from(board.rows) * grid.cell,
        );
        let mut canvas = Canvas::new(WIDTH, field_bottom + key.height());

        self.draw_squares(&mut canvas, grid)?;
        self.draw_headings(&mut canvas, grid)?;
        self.draw_trail(&mut canvas, grid);
        for figure in &figures {
            draw_figure(&mut canvas, grid, figure)?;
        }
        key.draw(&mut canvas, field_bottom)?;
        canvas.png()
    }

    /// Squares that can be reached carry their own names, so that nobody has to count.
    fn draw_squares(&self, canvas: &mut Canvas, grid: Grid) -> Result<(), Error> {
        let Self { board, scenery } = self;
        let [width, height] = [board.columns, board.rows].map(|count| f32::from(count) * grid.cell);
        canvas.fill(
            Rect::new(GUTTER, GUTTER, width, height).inset(-1.0),
            Ink::Line,
        );
        let pen = Pen::new(grid.cell / 2.0, Ink::Text, Align::Centre)?;
        for (column, row) in iproduct!(0..board.columns, 0..board.rows) {
            let square = Square { column, row };
            let (inside, is_rough) = (
                grid.area(square, 1).inset(1.0),
                scenery.rough.contains(&square),
            );
            let ground = if is_rough { Ink::Brown } else { Ink::Panel };
            if scenery.walls.contains(&square) {
                canvas.fill(inside.inset(-1.0), Ink::Muted);
            } else if board.reachable.contains(&square) {
                canvas.fill(
                    inside.inset(-1.0),
                    if is_rough { ground } else { Ink::Background },
                );
                canvas.fill(
                    inside.inset(if is_rough { grid.cell / 7.0 } else { 0.0 }),
                    Ink::DarkGreen,
                );
                let name = square.to_string();
                let pen = pen.shrunk_to_fit(&name, inside.width * 0.9, 0.0);
                pen.write(canvas, inside.centre(), &name);
            } else {
                canvas.fill(inside, ground);
            }
        }
        Ok(())
    }

    fn draw_headings(&self, canvas: &mut Canvas, grid: Grid) -> Result<(), Error> {
        let pen = Pen::new(32.0, Ink::Muted, Align::Centre)?;
        let marked = pen.with_ink(Ink::Yellow);
        let pen_for = |is_marked| if is_marked { &marked } else { &pen };
        let turn = self.active().map(|piece| piece.at);
        let below = GUTTER * 1.5 + f32::from(self.board.rows) * grid.cell;
        for column in 0..self.board.columns {
            let (x, _) = grid.area(Square { column, row: 0 }, 1).centre();
            let pen = pen_for(turn.is_some_and(|at| at.column == column));
            for y in [GUTTER / 2.0, below] {
                pen.write(canvas, (x, y), &Square::column_letter(column).to_string());
            }
        }
        for row in 0..self.board.rows {
            let (_, y) = grid.area(Square { column: 0, row }, 1).centre();
            let pen = pen_for(turn.is_some_and(|at| at.row == row));
            pen.write(canvas, (GUTTER / 2.0, y), &(row + 1).to_string());
        }
        Ok(())
    }

    /// A line of dots, with a larger one where it began.
    fn draw_trail(&self, canvas: &mut Canvas, grid: Grid) {
        let mut dot = |(x, y): (f32, f32), radius: f32| {
            let disc = Rect::new(x, y, 0.0, 0.0).inset(-radius * grid.cell);
            canvas.fill_rounded(disc.inset(-2.0), disc.width, Ink::Background);
            canvas.fill_rounded(disc, disc.width, Ink::Text);
        };
        let mut points = self
            .scenery
            .trail
            .iter()
            .map(|&at| grid.area(at, 1).centre());
        for (from, to) in points.clone().tuple_windows() {
            let (across, down) = (to.0 - from.0, to.1 - from.1);
            let count = (2.0 * across.hypot(down) / grid.cell).round();
            for share in (1..=count as u16).map(|it| f32::from(it) / count) {
                dot((from.0 + across * share, from.1 + down * share), 0.12);
            }
        }
        points.next().inspect(|&start| dot(start, 0.25));
    }
}

/// A yellow frame has the turn, a red one is in its range, and a violet spot is a status.
fn draw_figure(canvas: &mut Canvas, grid: Grid, figure: &Figure) -> Result<(), Error> {
    let piece = figure.piece;
    let footprint = grid.area(piece.at, piece.span);
    if piece.has_turn || figure.is_in_range {
        canvas.fill(
            footprint.inset(-6.0),
            if piece.has_turn {
                Ink::Yellow
            } else {
                Ink::Red
            },
        );
        canvas.fill(footprint, Ink::Background);
    } else if piece.span > 1 && piece.side == Side::First {
        // A disc leaves its corner squares looking free.
        canvas.fill(footprint, side_ink(piece.side));
        canvas.fill(footprint.inset(2.0), Ink::Background);
    }
    draw_token(canvas, footprint.inset(2.0), figure)?;
    if !figure.statuses.is_empty() {
        let spot =
            Rect::new(footprint.x + footprint.width, footprint.y, 0.0, 0.0).inset(-grid.cell / 4.0);
        canvas.fill_rounded(spot.inset(-3.0), spot.width, Ink::Background);
        canvas.fill_rounded(spot, spot.width, Ink::Violet);
    }
    Ok(())
}

fn side_ink(side: Side) -> Ink {
    match side {
        Side::First => Ink::Blue,
        Side::Second => Ink::Orange,
    }
}

pub(super) fn draw_token(canvas: &mut Canvas, area: Rect, figure: &Figure) -> Result<(), Error> {
    let radius = match figure.piece.side {
        Side::First => area.width,
        Side::Second => 5.0,
    };
    canvas.fill_rounded(area, radius, side_ink(figure.piece.side));
    let pen = Pen::new(area.width.min(LARGEST_CELL), Ink::Background, Align::Centre)?;
    let pen = pen.shrunk_to_fit(&figure.mark, area.width * 0.8, 0.0);
    pen.write(canvas, area.centre(), &figure.mark);
    Ok(())
}

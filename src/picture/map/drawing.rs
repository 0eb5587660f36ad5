//! The field as a PNG.

use tallgrass_rules::battle::{Board, Piece, Side, Square};

use super::{LONGEST_SIDE, MOST_PIECES, active, numbered};
use crate::picture::{
    Error,
    canvas::{Canvas, Ink, Rect},
    lettering::{Align, Pen},
};

const CELL: f32 = 40.0;
/// Room for the letters and numbers round the field.
const GUTTER: f32 = 46.0;
const MARGIN: f32 = 14.0;
const LEAST_WIDTH: f32 = GUTTER + 24.0 * CELL + MARGIN;
const HINT_HEIGHT: f32 = 46.0;
const CARD_HEIGHT: f32 = 108.0;

pub fn png(board: &Board) -> Result<Vec<u8>, Error> {
    let sides = 1..=LONGEST_SIDE;
    if !sides.contains(&board.columns) || !sides.contains(&board.rows) {
        return Err(Error::BoardSize(board.columns, board.rows));
    }
    if board.pieces.len() > MOST_PIECES {
        return Err(Error::PieceCount(board.pieces.len()));
    }
    let width = (GUTTER + f32::from(board.columns) * CELL + MARGIN).max(LEAST_WIDTH);
    let field_bottom = 2.0 * GUTTER + f32::from(board.rows) * CELL;
    let key_top = field_bottom + HINT_HEIGHT;
    let of_side = |side| numbered(board).filter(move |(_, piece)| piece.side == side);
    let cards = of_side(Side::First)
        .count()
        .max(of_side(Side::Second).count());
    let mut canvas = Canvas::new(width, key_top + cards as f32 * (CARD_HEIGHT + MARGIN));

    draw_squares(&mut canvas, board)?;
    draw_headings(&mut canvas, board)?;
    for (number, piece) in numbered(board) {
        draw_piece(&mut canvas, number, piece)?;
    }
    draw_hint(&mut canvas, board, field_bottom, width)?;
    let card_width = (width - 3.0 * MARGIN) / 2.0;
    for (side, x) in [
        (Side::First, MARGIN),
        (Side::Second, card_width + 2.0 * MARGIN),
    ] {
        for (place, (number, piece)) in of_side(side).enumerate() {
            let y = key_top + place as f32 * (CARD_HEIGHT + MARGIN);
            draw_card(
                &mut canvas,
                Rect::new(x, y, card_width, CARD_HEIGHT),
                number,
                piece,
            )?;
        }
    }
    canvas.png()
}

/// The pixels of `span` by `span` squares.
pub(super) fn area(at: Square, span: u8) -> Rect {
    let offset = |squares: u8| GUTTER + f32::from(squares) * CELL;
    let side = f32::from(span.max(1)) * CELL;
    Rect::new(offset(at.column), offset(at.row), side, side)
}

/// Squares that can be reached carry their own names, so that nobody has to count.
fn draw_squares(canvas: &mut Canvas, board: &Board) -> Result<(), Error> {
    let (width, height) = (
        f32::from(board.columns) * CELL,
        f32::from(board.rows) * CELL,
    );
    canvas.fill(
        Rect::new(GUTTER, GUTTER, width, height).inset(-1.0),
        Ink::Line,
    );
    let pen = Pen::new(20.0, Ink::Text, Align::Centre)?;
    for (column, row) in itertools::iproduct!(0..board.columns, 0..board.rows) {
        let square = Square { column, row };
        let inside = area(square, 1).inset(1.0);
        if board.reachable.contains(&square) {
            canvas.fill(inside.inset(-1.0), Ink::Background);
            canvas.fill(inside, Ink::DarkGreen);
            let name = square.to_string();
            let pen = pen.shrunk_to_fit(&name, inside.width - 4.0, 0.0);
            pen.write(canvas, inside.centre(), &name);
        } else {
            canvas.fill(inside, Ink::Panel);
        }
    }
    Ok(())
}

fn draw_headings(canvas: &mut Canvas, board: &Board) -> Result<(), Error> {
    let pen = Pen::new(32.0, Ink::Muted, Align::Centre)?;
    let marked = pen.with_ink(Ink::Yellow);
    let pen_for = |is_marked| if is_marked { &marked } else { &pen };
    let turn = active(board).map(|(_, piece)| piece.at);
    let below = GUTTER * 1.5 + f32::from(board.rows) * CELL;
    for column in 0..board.columns {
        let (x, _) = area(Square { column, row: 0 }, 1).centre();
        let pen = pen_for(turn.is_some_and(|at| at.column == column));
        for y in [GUTTER / 2.0, below] {
            pen.write(canvas, (x, y), &Square::column_letter(column).to_string());
        }
    }
    for row in 0..board.rows {
        let (_, y) = area(Square { column: 0, row }, 1).centre();
        let pen = pen_for(turn.is_some_and(|at| at.row == row));
        pen.write(canvas, (GUTTER / 2.0, y), &(row + 1).to_string());
    }
    Ok(())
}

fn draw_piece(canvas: &mut Canvas, number: usize, piece: &Piece) -> Result<(), Error> {
    let footprint = area(piece.at, piece.span);
    if piece.has_turn {
        canvas.fill(footprint.inset(-3.0), Ink::Yellow);
        canvas.fill(footprint.inset(1.0), Ink::Background);
    } else if piece.span > 1 && piece.side == Side::First {
        // A disc leaves its corner squares looking free.
        canvas.fill(footprint, side_ink(piece.side));
        canvas.fill(footprint.inset(2.0), Ink::Background);
    }
    draw_token(canvas, footprint.inset(2.0), number, piece.side)
}

fn side_ink(side: Side) -> Ink {
    match side {
        Side::First => Ink::Blue,
        Side::Second => Ink::Orange,
    }
}

fn draw_token(canvas: &mut Canvas, area: Rect, number: usize, side: Side) -> Result<(), Error> {
    let radius = match side {
        Side::First => area.width,
        Side::Second => 5.0,
    };
    canvas.fill_rounded(area, radius, side_ink(side));
    let (number, size) = (number.to_string(), area.width.min(2.0 * CELL));
    let pen = Pen::new(size, Ink::Background, Align::Centre)?;
    let pen = pen.shrunk_to_fit(&number, area.width * 0.8, 0.0);
    pen.write(canvas, area.centre(), &number);
    Ok(())
}

fn draw_hint(canvas: &mut Canvas, board: &Board, top: f32, width: f32) -> Result<(), Error> {
    let Some((_, piece)) = active(board) else {
        return Ok(());
    };
    let y = top + 18.0;
    let mut name_room = width - 2.0 * MARGIN;
    if !board.reachable.is_empty() {
        let hint = match piece.span {
            0 | 1 => "can move here",
            _ => "top-left corner can move here",
        };
        let pen = Pen::new(30.0, Ink::Muted, Align::Right)?;
        pen.write(canvas, (width - MARGIN, y), hint);
        name_room -= pen.width(hint) + 40.0;
        canvas.fill(
            Rect::new(MARGIN + name_room, y - 15.0, 30.0, 30.0),
            Ink::DarkGreen,
        );
    }
    let pen = Pen::new(32.0, Ink::Yellow, Align::Left)?;
    let turn = format!("Turn: {}", piece.name);
    pen.write_within(canvas, (MARGIN, y), &turn, name_room - MARGIN);
    Ok(())
}

/// A piece's entry in the key: its token, name and square, over its HP and PP.
fn draw_card(canvas: &mut Canvas, card: Rect, number: usize, piece: &Piece) -> Result<(), Error> {
    if piece.has_turn {
        canvas.fill_rounded(card.inset(-3.0), 13.0, Ink::Yellow);
    }
    canvas.fill_rounded(card, 10.0, Ink::Panel);
    let inside = card.inset(10.0);
    let token = Rect::new(inside.x, inside.y, CELL, CELL);
    draw_token(canvas, token, number, piece.side)?;

    let (_, y) = token.centre();
    let (square, pen) = (
        piece.at.to_string(),
        Pen::new(32.0, Ink::Muted, Align::Right)?,
    );
    pen.write(canvas, (inside.x + inside.width, y), &square);
    let room = inside.width - CELL - pen.width(&square) - 24.0;
    let pen = Pen::new(36.0, Ink::Text, Align::Left)?.shrunk_to_fit(&piece.name, room, 28.0);
    pen.write_within(canvas, (inside.x + CELL + 12.0, y), &piece.name, room);

    let width = (inside.width - 16.0) / 2.0;
    let hp = Rect::new(inside.x, inside.y + 46.0, width, 42.0);
    let is_low = piece.hp <= piece.max_hp / 4;
    let ink = if is_low { Ink::Red } else { Ink::Green };
    draw_gauge(canvas, hp, "HP", (piece.hp, piece.max_hp), ink)?;
    let pp = Rect {
        x: hp.x + width + 16.0,
        ..hp
    };
    draw_gauge(canvas, pp, "PP", (piece.pp, piece.max_pp), Ink::Violet)
}

fn draw_gauge(
    canvas: &mut Canvas,
    area: Rect,
    name: &str,
    (left, most): (u32, u32),
    ink: Ink,
) -> Result<(), Error> {
    let text = format!("{name} {left}/{most}");
    let pen = Pen::new(31.0, Ink::Text, Align::Left)?.shrunk_to_fit(&text, area.width, 0.0);
    pen.write(canvas, (area.x, area.y + 14.0), &text);
    let track = Rect::new(area.x, area.y + area.height - 10.0, area.width, 10.0);
    canvas.fill(track, Ink::Line);
    let width = (track.width * left.min(most) as f32 / most.max(1) as f32).ceil();
    canvas.fill(Rect { width, ..track }, ink);
    Ok(())
}

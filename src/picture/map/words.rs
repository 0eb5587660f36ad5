//! The field for a terminal or a screen reader.

use itertools::Itertools;
use tallgrass_rules::battle::{Board, Piece, Side, Square};
use unicode_segmentation::UnicodeSegmentation;

use super::{active, numbered};

/// Discord's limit on an attachment's description.
const LONGEST_ALT_TEXT: usize = 1024;
const LONGEST_NAME: usize = 32;

/// What the picture shows, in at most 1024 characters.
pub fn alt_text(board: &Board) -> String {
    let mut text = format!("A field of {} by {} squares.", board.columns, board.rows);
    if let Some((_, piece)) = active(board) {
        text += &format!(" It is the turn of {}", short_name(piece));
        if let Some((from, to)) = bounds(&board.reachable) {
            text += &format!(", which can move to squares between {from} and {to}");
        }
        text.push('.');
    }
    let others = |count| format!(" And {count} more.");
    let room = LONGEST_ALT_TEXT - others(board.pieces.len()).len();
    for (number, piece) in numbered(board) {
        let side = match piece.side {
            Side::First => "blue",
            Side::Second => "orange",
        };
        let sentence = format!(" {number}, {side} side: {}.", summary(piece));
        if text.chars().count() + sentence.chars().count() > room {
            return text + &others(board.pieces.len() + 1 - number);
        }
        text += &sentence;
    }
    text
}

/// The field in characters of fixed width, then its key. It is 75 wide for 24 columns.
pub fn text(board: &Board) -> String {
    let letters = (0..board.columns).map(|it| format!(" {} ", Square::column_letter(it)));
    let mut lines = vec![format!("   {}", letters.format(""))];
    for row in 0..board.rows {
        let mut cells = (0..board.columns).map(|column| cell(board, Square { column, row }));
        lines.push(format!("{:>2} {}", u16::from(row) + 1, cells.join("")));
    }
    lines.push(String::new());
    for (number, piece) in numbered(board) {
        let turn = if piece.has_turn { "  <- its turn" } else { "" };
        lines.push(format!("{} {}{turn}", token(number, piece), summary(piece)));
    }
    if let Some((_, piece)) = active(board).filter(|_| !board.reachable.is_empty()) {
        let corner = if piece.span > 1 {
            " its top-left corner"
        } else {
            ""
        };
        lines.push(format!(" +  where {} can move{corner}", short_name(piece)));
    }
    lines.iter().map(|line| line.trim_end()).join("\n")
}

fn cell(board: &Board, square: Square) -> String {
    let covers = |piece: &Piece| {
        let within = |at: u8, start| {
            at.checked_sub(start)
                .is_some_and(|it| it < piece.span.max(1))
        };
        within(square.column, piece.at.column) && within(square.row, piece.at.row)
    };
    match numbered(board).find(|(_, piece)| covers(piece)) {
        Some((number, piece)) => token(number, piece),
        None if board.reachable.contains(&square) => " + ".into(),
        None => " . ".into(),
    }
}

/// Round and square, as in the picture. A second digit takes the closing bracket's place.
fn token(number: usize, piece: &Piece) -> String {
    let token = match piece.side {
        Side::First => format!("({number})"),
        Side::Second => format!("[{number}]"),
    };
    format!("{token:.3}")
}

fn summary(piece: &Piece) -> String {
    let Piece {
        at,
        span,
        hp,
        max_hp,
        pp,
        max_pp,
        ..
    } = piece;
    let size = match span {
        0 | 1 => String::new(),
        _ => format!(" ({span} by {span})"),
    };
    let name = short_name(piece);
    format!("{name} at {at}{size}, HP {hp}/{max_hp}, PP {pp}/{max_pp}")
}

/// Cut between characters as people see them, and with nothing that a terminal would obey.
fn short_name(piece: &Piece) -> String {
    let name = piece.name.replace(char::is_control, " ");
    let mut length = 0;
    let fits = |grapheme: &&str| {
        length += grapheme.chars().count();
        length <= LONGEST_NAME
    };
    let start: String = name.graphemes(true).take_while(fits).collect();
    if start == name { name } else { start + "…" }
}

/// Opposite corners of the smallest rectangle that holds these squares.
fn bounds(squares: &[Square]) -> Option<(Square, Square)> {
    let (left, right) = squares.iter().map(|it| it.column).minmax().into_option()?;
    let (top, bottom) = squares.iter().map(|it| it.row).minmax().into_option()?;
    let square = |column, row| Square { column, row };
    Some((square(left, top), square(right, bottom)))
}

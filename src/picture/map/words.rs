//! The field for a terminal or a screen reader.

use itertools::Itertools;
use tallgrass_rules::battle::{Piece, Side, Square};
use unicode_segmentation::UnicodeSegmentation;

use super::{Figure, Map};

/// Discord's limit on an attachment's description.
const LONGEST_ALT_TEXT: usize = 1024;
const LONGEST_NAME: usize = 32;

impl Map {
    /// What the picture shows, in at most 1024 characters.
    pub fn alt_text(&self) -> String {
        let Self { board, scenery } = self;
        let mut text = format!("A field of {} by {} squares.", board.columns, board.rows);
        for (squares, what) in [
            (&scenery.walls, "Walls stand"),
            (&scenery.rough, "Rough ground lies"),
        ] {
            text.extend(
                bounds(squares).map(|(from, to)| format!(" {what} between {from} and {to}.")),
            );
        }
        text.extend(
            self.last_move()
                .map(|way| format!(" The last move was {way}.")),
        );
        if let Some(piece) = self.active() {
            text += &format!(" It is the turn of {}", short_name(piece));
            if let Some((from, to)) = bounds(&board.reachable) {
                text += &format!(", which can move to squares between {from} and {to}");
            }
            text.push('.');
        }
        let others = |count| format!(" And {count} more.");
        let room = LONGEST_ALT_TEXT - others(board.pieces.len()).len();
        for (told, figure) in self.figures().iter().enumerate() {
            let side = match figure.piece.side {
                Side::First => "blue",
                Side::Second => "orange",
            };
            let sentence = format!(" {}, {side} side: {}.", figure.mark, summary(figure));
            if text.chars().count() + sentence.chars().count() > room {
                return text + &others(board.pieces.len() - told);
            }
            text += &sentence;
        }
        text
    }

    /// The field in characters of fixed width, then its key. It is 75 wide for 24 columns.
    pub fn text(&self) -> String {
        let (Self { board, scenery }, figures) = (self, self.figures());
        let letters = (0..board.columns).map(|it| format!(" {} ", Square::column_letter(it)));
        let mut lines = vec![format!("   {}", letters.format(""))];
        for row in 0..board.rows {
            let mut cells =
                (0..board.columns).map(|column| self.cell(&figures, Square { column, row }));
            lines.push(format!("{:>2} {}", u16::from(row) + 1, cells.join("")));
        }
        lines.push(String::new());
        for figure in &figures {
            let turn = if figure.piece.has_turn {
                "  <- its turn"
            } else {
                ""
            };
            lines.push(format!("{} {}{turn}", token(figure), summary(figure)));
        }
        if let Some(piece) = self.active().filter(|_| !board.reachable.is_empty()) {
            let corner = if piece.span > 1 {
                " its top-left corner"
            } else {
                ""
            };
            lines.push(format!(" +  where {} can move{corner}", short_name(piece)));
        }
        for (squares, entry) in [
            (&scenery.walls, "### a wall"),
            (&scenery.rough, " ~  rough ground"),
        ] {
            lines.extend(squares.first().map(|_| entry.to_owned()));
        }
        lines.extend(self.last_move().map(|way| format!("Last move: {way}")));
        lines.iter().map(|line| line.trim_end()).join("\n")
    }

    fn last_move(&self) -> Option<String> {
        let trail = &self.scenery.trail;
        Some(format!("from {} to {}", trail.first()?, trail.last()?))
    }

    fn cell(&self, figures: &[Figure], square: Square) -> String {
        let covers = |Figure { piece, .. }: &&Figure| {
            let within = |at: u8, start| {
                at.checked_sub(start)
                    .is_some_and(|it| it < piece.span.max(1))
            };
            within(square.column, piece.at.column) && within(square.row, piece.at.row)
        };
        let ground = match (
            self.board.reachable.contains(&square),
            self.scenery.rough.contains(&square),
        ) {
            _ if self.scenery.walls.contains(&square) => "###",
            (true, true) => "~+~",
            (true, false) => " + ",
            (false, true) => " ~ ",
            (false, false) => " . ",
        };
        figures.iter().find(covers).map_or(ground.to_owned(), token)
    }
}

/// Round and square, as in the picture. A second character takes the closing bracket's place.
fn token(Figure { piece, mark, .. }: &Figure) -> String {
    let token = match piece.side {
        Side::First => format!("({mark})"),
        Side::Second => format!("[{mark}]"),
    };
    format!("{token:.3}")
}

fn summary(figure: &Figure) -> String {
    let Piece {
        at,
        span,
        hp,
        max_hp,
        pp,
        max_pp,
        ..
    } = figure.piece;
    let size = match span {
        0 | 1 => String::new(),
        _ => format!(" ({span} by {span})"),
    };
    let (name, remarks) = (short_name(figure.piece), figure.remarks());
    let comma = if remarks.is_empty() { "" } else { ", " };
    format!("{name} at {at}{size}, HP {hp}/{max_hp}, PP {pp}/{max_pp}{comma}{remarks}")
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

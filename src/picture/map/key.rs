//! What stands below the field: whose turn it is, what the colours mean, and a card for each Pokémon.

use tallgrass_rules::battle::Side;

use super::drawing::{MARGIN, WIDTH, draw_token};
use super::{Figure, Map};
use crate::picture::Error;
use crate::picture::canvas::{Canvas, Ink, Rect};
use crate::picture::lettering::{Align, Pen};

const LINE: f32 = 46.0;
const TOKEN: f32 = 44.0;
const CARD_HEIGHT: f32 = 112.0;
const CARD_WIDTH: f32 = (WIDTH - 3.0 * MARGIN) / 2.0;

pub(super) struct Key<'m> {
    map: &'m Map,
    figures: &'m [Figure<'m>],
}

impl<'m> Key<'m> {
    pub fn new(map: &'m Map, figures: &'m [Figure<'m>]) -> Self {
        Self { map, figures }
    }

    pub fn height(&self) -> f32 {
        let cards = Side::BOTH.map(|side| self.of_side(side).count());
        2.0 * LINE + cards[0].max(cards[1]) as f32 * (self.card_height() + MARGIN)
    }

    pub fn draw(&self, canvas: &mut Canvas, top: f32) -> Result<(), Error> {
        if let Some(piece) = self.map.active() {
            let pen = Pen::new(36.0, Ink::Yellow, Align::Left)?;
            pen.write_within(
                canvas,
                (MARGIN, top + 18.0),
                &format!("Turn: {}", piece.name),
                WIDTH - 2.0 * MARGIN,
            );
        }
        self.draw_legend(canvas, top + LINE + 18.0)?;
        for (side, x) in [
            (Side::First, MARGIN),
            (Side::Second, CARD_WIDTH + 2.0 * MARGIN),
        ] {
            for (place, figure) in self.of_side(side).enumerate() {
                let y = top + 2.0 * LINE + place as f32 * (self.card_height() + MARGIN);
                draw_card(
                    canvas,
                    Rect::new(x, y, CARD_WIDTH, self.card_height()),
                    figure,
                )?;
            }
        }
        Ok(())
    }

    fn of_side(&self, side: Side) -> impl Iterator<Item = &Figure<'m>> {
        self.figures.iter().filter(move |it| it.piece.side == side)
    }

    fn card_height(&self) -> f32 {
        let has_remarks = self.figures.iter().any(|it| !it.remarks().is_empty());
        CARD_HEIGHT + if has_remarks { LINE } else { 0.0 }
    }

    fn draw_legend(&self, canvas: &mut Canvas, y: f32) -> Result<(), Error> {
        let (scenery, is_large) = (
            &self.map.scenery,
            self.map.active().is_some_and(|it| it.span > 1),
        );
        let entries = [
            (
                &self.map.board.reachable,
                Ink::DarkGreen,
                if is_large {
                    "top-left can go"
                } else {
                    "can go"
                },
            ),
            (&scenery.walls, Ink::Muted, "wall"),
            (&scenery.rough, Ink::Brown, "rough"),
            (&scenery.trail, Ink::Text, "last move"),
        ];
        let (pen, mut x) = (Pen::new(34.0, Ink::Muted, Align::Left)?, MARGIN);
        for (_, ink, words) in entries
            .into_iter()
            .filter(|(squares, ..)| !squares.is_empty())
        {
            let swatch = Rect::new(x, y - 15.0, 30.0, 30.0);
            match ink {
                Ink::Text => canvas.fill_rounded(swatch.inset(7.0), swatch.width, ink),
                _ => canvas.fill(swatch, ink),
            }
            pen.write(canvas, (x + 38.0, y), words);
            x += pen.width(words) + 66.0;
        }
        Ok(())
    }
}

/// Its token, name and square, over its HP and PP, over its statuses.
fn draw_card(canvas: &mut Canvas, card: Rect, figure: &Figure) -> Result<(), Error> {
    let piece = figure.piece;
    if piece.has_turn {
        canvas.fill_rounded(card.inset(-3.0), 13.0, Ink::Yellow);
    }
    canvas.fill_rounded(card, 10.0, Ink::Panel);
    let inside = card.inset(10.0);
    let token = Rect::new(inside.x, inside.y, TOKEN, TOKEN);
    draw_token(canvas, token, figure)?;

    let (_, y) = token.centre();
    let (square, pen) = (
        piece.at.to_string(),
        Pen::new(32.0, Ink::Muted, Align::Right)?,
    );
    pen.write(canvas, (inside.x + inside.width, y), &square);
    let room = inside.width - TOKEN - pen.width(&square) - 24.0;
    let pen = Pen::new(36.0, Ink::Text, Align::Left)?.shrunk_to_fit(&piece.name, room, 28.0);
    pen.write_within(canvas, (inside.x + TOKEN + 12.0, y), &piece.name, room);

    let width = (inside.width - 16.0) / 2.0;
    let hp = Rect::new(inside.x, inside.y + 50.0, width, 42.0);
    let is_low = piece.hp <= piece.max_hp / 4;
    let ink = if is_low { Ink::Red } else { Ink::Green };
    draw_gauge(canvas, hp, "HP", (piece.hp, piece.max_hp), ink)?;
    let pp = Rect {
        x: hp.x + width + 16.0,
        ..hp
    };
    draw_gauge(canvas, pp, "PP", (piece.pp, piece.max_pp), Ink::Violet)?;

    let pen = Pen::new(34.0, Ink::Text, Align::Left)?;
    pen.write_within(
        canvas,
        (inside.x, hp.y + hp.height + 26.0),
        &figure.remarks(),
        inside.width,
    );
    Ok(())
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

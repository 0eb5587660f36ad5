//! Single lines of text on a canvas.

use ab_glyph::{Font, FontRef, PxScale, ScaleFont, point};
use itertools::Itertools;

use super::{
    Error,
    canvas::{Canvas, Ink},
};

/// More than any picture has room for.
const LONGEST_LINE: usize = 120;
/// The height of a capital, as a share of the font's size.
const CAP_HEIGHT: f32 = 0.63;

#[derive(Debug, Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone)]
pub struct Pen {
    font: FontRef<'static>,
    size: f32,
    ink: Ink,
    align: Align,
}

impl Pen {
    pub fn new(size: f32, ink: Ink, align: Align) -> Result<Self, Error> {
        let font = FontRef::try_from_slice(dejavu::sans_condensed::bold())?;
        Ok(Self {
            font,
            size,
            ink,
            align,
        })
    }

    pub fn with_ink(&self, ink: Ink) -> Self {
        Self {
            ink,
            ..self.clone()
        }
    }

    /// A pen that is small enough to write the text in this width, but no smaller than `least`.
    pub fn shrunk_to_fit(&self, text: &str, width: f32, least: f32) -> Self {
        let fitting = (self.size * width / self.width(text)).floor();
        let size = fitting.max(least).min(self.size);
        Self {
            size,
            ..self.clone()
        }
    }

    pub fn width(&self, text: &str) -> f32 {
        self.drawable(text).chars().map(|c| self.advance(c)).sum()
    }

    /// Writes with the middle of the capitals at `y`.
    pub fn write(&self, canvas: &mut Canvas, (x, y): (f32, f32), text: &str) {
        let mut x = match self.align {
            Align::Left => x,
            Align::Centre => x - self.width(text) / 2.0,
            Align::Right => x - self.width(text),
        };
        let baseline = (y + self.size * CAP_HEIGHT / 2.0).round();
        for character in self.drawable(text).chars() {
            let id = self.font.glyph_id(character);
            let glyph = id.with_scale_and_position(self.size, point(x, baseline));
            x += self.advance(character);
            let Some(outline) = self.font.outline_glyph(glyph) else {
                continue;
            };
            let corner = outline.px_bounds().min;
            let (left, top) = (corner.x as usize, corner.y as usize);
            outline.draw(|x, y, share| {
                canvas.cover(left + x as usize, top + y as usize, self.ink, share);
            });
        }
    }

    /// As [`Pen::write`], ending in an ellipsis if the text is wider than `width`.
    pub fn write_within(&self, canvas: &mut Canvas, at: (f32, f32), text: &str, width: f32) {
        if self.width(text) <= width {
            return self.write(canvas, at, text);
        }
        let mut room = width - self.advance('…');
        let fits = |&character: &char| {
            room -= self.advance(character);
            room >= 0.0
        };
        let start: String = self.drawable(text).chars().take_while(fits).collect();
        self.write(canvas, at, &format!("{}…", start.trim_end()));
    }

    fn advance(&self, character: char) -> f32 {
        let scaled = self.font.as_scaled(PxScale::from(self.size));
        scaled.h_advance(self.font.glyph_id(character))
    }

    /// The text, with Latin letters for whatever the font lacks or would set in the wrong order.
    fn drawable(&self, text: &str) -> String {
        let mut drawable = String::new();
        for character in text.chars().take(LONGEST_LINE) {
            let is_right_to_left = ('\u{590}'..='\u{8ff}').contains(&character);
            if character.is_whitespace() {
                drawable.push(' ');
            } else if self.font.glyph_id(character).0 != 0 && !is_right_to_left {
                drawable.push(character);
            } else {
                drawable.push_str(deunicode::deunicode_char(character).unwrap_or("?"));
            }
        }
        drawable.split_whitespace().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::canvas::Decoded;

    fn pen() -> Pen {
        Pen::new(30.0, Ink::Text, Align::Left).unwrap()
    }

    #[test]
    fn only_what_the_font_lacks_is_spelled_in_latin() {
        assert_eq!(pen().drawable("Flabébé ♀\nПикачу"), "Flabébé ♀ Пикачу");
        assert_eq!(pen().drawable("ピカ 🔥"), "pika fire");
    }

    #[test]
    fn a_long_line_stops_within_its_width() {
        let mut canvas = Canvas::new(400.0, 60.0);
        pen().write_within(&mut canvas, (10.0, 30.0), &"Wé".repeat(150), 200.0);
        let inked = Decoded::new(&canvas.png().unwrap()).find(Ink::Text);
        let right_edge = inked.iter().map(|&(x, _)| x).max().unwrap();
        assert!((170..=210).contains(&right_edge), "{right_edge}");
    }
}

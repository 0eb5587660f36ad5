//! A surface of flat colours with smooth edges.
//!
//! Pixels are palette indices. Compressing a picture costs far more than drawing it, and one byte
//! a pixel is a quarter of what a general graphics library would give the compressor.

use std::ops::Range;

use strum::{EnumCount, VariantArray};

use super::Error;

/// How many steps of partial cover an edge can show.
const SHADES: usize = 6;
const PALETTE_SIZE: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Ink {
    Background,
    Panel,
    Line,
    Muted,
    Text,
    Blue,
    Orange,
    Yellow,
    Green,
    DarkGreen,
    Red,
    Violet,
    Brown,
}

impl Ink {
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Background => [0x1b, 0x1d, 0x22],
            Self::Panel => [0x2c, 0x30, 0x38],
            Self::Line => [0x4a, 0x50, 0x5c],
            Self::Muted => [0xb4, 0xbb, 0xc7],
            Self::Text => [0xf7, 0xf8, 0xfa],
            Self::Blue => [0x5a, 0xb0, 0xff],
            Self::Orange => [0xff, 0x93, 0x45],
            Self::Yellow => [0xff, 0xe1, 0x5a],
            Self::Green => [0x62, 0xd6, 0x85],
            Self::DarkGreen => [0x25, 0x66, 0x42],
            Self::Red => [0xff, 0x6b, 0x6b],
            Self::Violet => [0xb7, 0x9c, 0xff],
            Self::Brown => [0x7a, 0x55, 0x2c],
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// Smaller by `margin` on every side, or larger if that is negative.
    pub fn inset(self, margin: f32) -> Self {
        let (width, height) = (self.width - 2.0 * margin, self.height - 2.0 * margin);
        Self::new(self.x + margin, self.y + margin, width, height)
    }

    pub fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }
}

/// Whatever is drawn beyond its edges is cut off.
pub struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
    /// The inks, then each blend as it is first needed.
    palette: Vec<[u8; 3]>,
    /// For each palette entry, the entry that results when an ink partly covers it.
    blends: Vec<[[Option<u8>; SHADES]; Ink::COUNT]>,
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        let (width, height) = (width as usize, height as usize);
        Self {
            width,
            height,
            pixels: vec![Ink::Background as u8; width * height],
            palette: Ink::VARIANTS.iter().map(|ink| ink.rgb()).collect(),
            blends: vec![Default::default(); PALETTE_SIZE],
        }
    }

    pub fn fill(&mut self, area: Rect, ink: Ink) {
        let columns = span(area.x, area.width, self.width);
        let row = vec![ink as u8; columns.len()];
        for y in span(area.y, area.height, self.height) {
            self.pixels[y * self.width..][columns.clone()].copy_from_slice(&row);
        }
    }

    /// A radius of half the side, or more, makes a disc of a square.
    pub fn fill_rounded(&mut self, area: Rect, radius: f32, ink: Ink) {
        let radius = radius.min(area.width / 2.0).min(area.height / 2.0);
        let core = area.inset(radius);
        self.fill(
            Rect {
                x: core.x,
                width: core.width,
                ..area
            },
            ink,
        );
        self.fill(
            Rect {
                y: core.y,
                height: core.height,
                ..area
            },
            ink,
        );
        let (right, bottom) = (core.x + core.width, core.y + core.height);
        for (left, centre_x) in [(area.x, core.x), (right, right)] {
            for (top, centre_y) in [(area.y, core.y), (bottom, bottom)] {
                for y in span(top, radius, self.height) {
                    for x in span(left, radius, self.width) {
                        let distance = (x as f32 + 0.5 - centre_x).hypot(y as f32 + 0.5 - centre_y);
                        self.cover(x, y, ink, radius + 0.5 - distance);
                    }
                }
            }
        }
    }

    /// Lays ink over a share of one pixel.
    pub fn cover(&mut self, x: usize, y: usize, ink: Ink, share: f32) {
        let shade = (share * SHADES as f32 + 0.5) as usize;
        if shade == 0 || x >= self.width || y >= self.height {
            return;
        }
        let pixel = &mut self.pixels[y * self.width + x];
        let under = usize::from(*pixel);
        let Some(blend) = self.blends[under][ink as usize].get_mut(shade) else {
            *pixel = ink as u8;
            return;
        };
        *pixel = *blend.get_or_insert_with(|| {
            // With the palette full, an edge is merely harder.
            let Ok(entry) = u8::try_from(self.palette.len()) else {
                return ink as u8;
            };
            self.palette
                .push(mix(self.palette[under], ink.rgb(), shade));
            entry
        });
    }

    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.as_flattened());
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(file)
    }
}

/// The pixels from `start` for `length`, as far as they lie below `limit`.
fn span(start: f32, length: f32, limit: usize) -> Range<usize> {
    let end = ((start + length).round() as usize).min(limit);
    (start.round() as usize).min(end)..end
}

fn mix(under: [u8; 3], over: [u8; 3], shade: usize) -> [u8; 3] {
    std::array::from_fn(|channel| {
        let (under, over) = (usize::from(under[channel]), usize::from(over[channel]));
        ((under * (SHADES - shade) + over * shade) / SHADES) as u8
    })
}

/// A PNG read back, so that tests look at what a player would get.
#[cfg(test)]
pub struct Decoded {
    pub width: usize,
    pixels: Vec<u8>,
}

#[cfg(test)]
impl Decoded {
    pub fn new(file: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut pixels).unwrap().width as usize;
        Self { width, pixels }
    }

    /// Every pixel of exactly this ink, as `(x, y)`.
    pub fn find(&self, ink: Ink) -> Vec<(usize, usize)> {
        let rgb = ink.rgb();
        let pixels = self.pixels.as_chunks().0.iter().enumerate();
        let found = pixels.filter(|(_, pixel)| **pixel == rgb);
        found
            .map(|(at, _)| (at % self.width, at / self.width))
            .collect()
    }

    pub fn count(&self, area: Rect, ink: Ink) -> usize {
        let rows = span(area.y, area.height, usize::MAX);
        let pixels = self.pixels.as_chunks::<3>().0;
        let row = |y| &pixels[y * self.width..][span(area.x, area.width, self.width)];
        rows.flat_map(row).filter(|it| **it == ink.rgb()).count()
    }
}

//! Charts and maps as PNG files.
//!
//! The font is built in, so a picture is the same on every machine. Each has its own dark
//! background, and so reads alike in Discord's light and dark themes. Sizes are chosen for a phone,
//! which shows a picture about 400 pixels wide. Drawing takes milliseconds of CPU: call it off the
//! async threads.

mod canvas;
pub mod chart;
mod lettering;
#[doc(hidden)]
pub mod map;

#[derive(Debug, thiserror::Error)]
#[doc(hidden)]
pub enum Error {
    #[error("a chart takes 1 to {most} bars, not {0}", most = chart::MOST_BARS)]
    BarCount(usize),
    #[error("a chart cannot show {0}: its values must be finite and not negative")]
    BarValue(f64),
    #[error("a map takes 1 to {most} squares a side, not {0} by {1}", most = map::LONGEST_SIDE)]
    BoardSize(u8, u8),
    #[error("a map takes up to {most} Pokémon, not {0}", most = map::MOST_PIECES)]
    PieceCount(usize),
    #[error("the built-in font cannot be read")]
    Font(#[from] ab_glyph::InvalidFont),
    #[error("the picture could not be encoded")]
    Encoding(#[from] png::EncodingError),
}

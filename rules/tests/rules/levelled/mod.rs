//! What the levelled games share, tested through Guild.

mod capture;
mod editing;
mod exports;
mod lingering;
mod moves;
mod reading;
mod wild;

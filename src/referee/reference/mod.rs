//! Answers that change nothing: the dex, help, odds and suggestions.

mod dex;
mod help;
mod odds;
mod suggestions;

pub use odds::odds_in_words;
pub use suggestions::Suggest;

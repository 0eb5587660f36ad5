//! Answers that change nothing: the dex, help, odds and suggestions.

pub mod dex;
pub mod help;
pub mod odds;
pub mod suggestions;

pub use odds::odds_in_words;
pub use suggestions::Suggest;

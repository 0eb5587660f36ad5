mod builtin;
mod homebrew;
pub mod pokerole;

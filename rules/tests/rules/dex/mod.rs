mod builtin;
mod homebrew;
mod pokerole;

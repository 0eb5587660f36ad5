//! Tallgrass: a Discord bot that referees Pokémon battles and shows every roll.
//!
//! An action travels one way: [`discord`] or [`cli`] → [`referee`] → the rules → [`store`], and
//! back out as a [`model::Message`]. `docs/architecture.md` has the whole picture.

pub mod cli;
pub mod discord;
mod markup;
pub mod model;
pub mod picture;
pub mod proof;
pub mod referee;
mod standings;
pub mod store;
mod upload;

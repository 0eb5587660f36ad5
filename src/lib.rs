//! Tallgrass: a Discord bot that referees Pokémon battles and shows every roll.

pub mod picture;

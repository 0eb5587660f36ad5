//! Pokémon Expeditions: pools of d6, played in public, one step of a round at a time.

pub(crate) mod battle;
pub mod pokerole;
pub mod sheet;

//! How a battle stands, as anyone may see it.

use serde::{Deserialize, Serialize};

use super::{Board, Gone, PokemonId, Role, Side};
use crate::status::Statuses;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub round: u16,
    pub teams: Vec<TeamView>,
    /// Weather, screens, turn order and the like.
    pub notes: Vec<String>,
    pub board: Option<Board>,
    /// Set once the battle is over.
    pub ending: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TeamView {
    pub trainer: String,
    pub role: Role,
    pub side: Side,
    pub has_left: bool,
    pub active: Option<PokemonView>,
    /// How many others could still be sent out.
    pub in_reserve: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PokemonView {
    pub id: PokemonId,
    pub name: String,
    /// Its rank or level, in words.
    pub grade: String,
    pub hp: u32,
    pub max_hp: u32,
    pub statuses: Statuses,
    pub gone: Option<Gone>,
    /// Stat changes, lingering effects and, last, a wild Pokémon's list.
    pub notes: Vec<String>,
}

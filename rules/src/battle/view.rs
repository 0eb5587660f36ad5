//! How a battle stands, as anyone may see it.

use serde::{Deserialize, Serialize};

use super::{Board, Gone, PokemonId, Role, Side};
use crate::status::Statuses;

/// How a battle stands, as anyone may see it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// 0 until the first begins.
    pub round: u16,
    /// One for each trainer, the first side's first.
    pub teams: Vec<TeamView>,
    /// Weather, screens, turn order and the like.
    pub notes: Vec<String>,
    /// Set in a game with a grid.
    pub board: Option<Board>,
    /// Set once the battle is over.
    pub ending: Option<String>,
}

/// A trainer's part of a [`View`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TeamView {
    /// Their name.
    pub trainer: String,
    /// Who makes their choices.
    pub role: Role,
    /// Whom they fight for.
    pub side: Side,
    /// They ran or forfeited.
    pub has_left: bool,
    /// Their Pokémon on the field, which may have fainted.
    pub active: Option<PokemonView>,
    /// How many others could still be sent out.
    pub in_reserve: usize,
}

/// A Pokémon's part of a [`View`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PokemonView {
    /// Its number in the battle.
    pub id: PokemonId,
    /// Its name in the battle.
    pub name: String,
    /// Its rank or level, in words.
    pub grade: String,
    /// The HP that it has left.
    pub hp: u32,
    /// Its HP when unhurt.
    pub max_hp: u32,
    /// All that it has.
    pub statuses: Statuses,
    /// Set once it has been caught or has fled.
    pub gone: Option<Gone>,
    /// Stat changes, lingering effects and, last, a wild Pokémon's list.
    pub notes: Vec<String>,
}

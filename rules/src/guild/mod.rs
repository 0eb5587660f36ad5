//! The Eternal Revolution guild's game: flat damage by level, with the video games' moves.
//!
//! Moves, sheets and wild Pokémon are those of [`levelled`](crate::levelled). What is Guild's own is
//! here: secret simultaneous choices, the damage sum, statuses, weather, abilities and held items.

mod abilities;
mod climate;
mod damage;
mod event;
mod game;
mod held;
mod hooks;
mod info;
mod order;
mod round;
mod secrets;
mod sheet;
mod statuses;
mod triggers;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::battle::{Choice, PokemonId, Table};
use crate::effects::is_default;
use crate::levelled::{Arena, Gender};
use climate::Climate;
use damage::LevelDefense;
use event::Event;
use order::Tie;
use sheet::Gear;

type GuildTable<'a> = Table<'a, Event>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Guild {
    arena: Arena<Gear>,
    /// By [`PokemonId::index`].
    members: Vec<PokemonState>,
    /// By [`TrainerId::index`](crate::battle::TrainerId::index).
    seats: Vec<Seat>,
    phase: Phase,
    #[serde(default, skip_serializing_if = "is_default")]
    climate: Climate,
    #[serde(default, skip_serializing_if = "is_default")]
    ties: SmallVec<[Tie; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    level_defense: LevelDefense,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Opening,
    Choosing,
    /// A round stops in this phase only to ask who replaces a Pokémon that is leaving.
    Resolving,
}

/// What Guild keeps about a Pokémon.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct PokemonState {
    /// Items change hands, so one is named by the Pokémon that brought it.
    #[serde(skip_serializing_if = "is_default")]
    holds: Option<PokemonId>,
    #[serde(skip_serializing_if = "is_default")]
    used_up: Option<PokemonId>,
    #[serde(skip_serializing_if = "is_default")]
    is_mega: bool,
    /// Rolled when it first matters, for a sheet that gives none.
    #[serde(skip_serializing_if = "is_default")]
    rolled_gender: Option<Gender>,
    #[serde(skip_serializing_if = "is_default")]
    confused_turns: u8,
    #[serde(skip_serializing_if = "is_default")]
    poisoned_rounds: u8,
    #[serde(skip_serializing_if = "is_default")]
    admires: Option<PokemonId>,
    /// It has come in, and its ability has yet to greet the field.
    #[serde(skip_serializing_if = "is_default")]
    is_new: bool,
    #[serde(skip_serializing_if = "is_default")]
    below_half: bool,
    #[serde(skip_serializing_if = "is_default")]
    ability_is_known: bool,
    /// Of the item that it brought, whoever holds that now.
    #[serde(skip_serializing_if = "is_default")]
    item_is_known: bool,
}

/// What Guild keeps about a trainer.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Seat {
    #[serde(skip_serializing_if = "is_default")]
    order: Option<Order>,
    #[serde(skip_serializing_if = "is_default")]
    replacement: Option<PokemonId>,
    #[serde(skip_serializing_if = "is_default")]
    used_z_move: bool,
    #[serde(skip_serializing_if = "is_default")]
    used_mega: bool,
}

/// A turn that has yet to be played. It lapses if its Pokémon leaves the field first.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Order {
    pokemon: PokemonId,
    /// `Pass` for a Pokémon that is committed to what it began last round.
    choice: Choice<Boosted>,
}

/// A move with something that each trainer has once in a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Boosted {
    with: Boost,
    slot: u8,
    target: Option<PokemonId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Boost {
    ZMove,
    Mega,
}

impl Guild {
    fn member(&self, pokemon: PokemonId) -> &PokemonState {
        &self.members[pokemon.index()]
    }

    fn member_mut(&mut self, pokemon: PokemonId) -> &mut PokemonState {
        &mut self.members[pokemon.index()]
    }

    fn seat_of(&self, pokemon: PokemonId) -> &Seat {
        &self.seats[self.arena.roster[pokemon].trainer.index()]
    }

    fn seat_of_mut(&mut self, pokemon: PokemonId) -> &mut Seat {
        &mut self.seats[self.arena.roster[pokemon].trainer.index()]
    }

    fn gear(&self, pokemon: PokemonId) -> &Gear {
        &self.arena[pokemon].sheet.own
    }

    /// Calls `visit` for each Pokémon that is still fighting when its turn in the list comes.
    fn each_fighter(&mut self, mut visit: impl FnMut(&mut Self, PokemonId)) {
        for trainer in self.arena.roster.trainers() {
            if let Some(pokemon) = self.arena.roster.fighter(trainer) {
                visit(self, pokemon);
            }
        }
    }
}

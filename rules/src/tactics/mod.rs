//! Tactics: a game on a grid of one-yard squares, with action points and a PP meter.
//!
//! The shared [`levelled`](crate::levelled) rules resolve a technique once it is used. This folder
//! adds the sheet's figures, the field, and the turn in which a Pokémon gets in range and pays.
//! Players never count squares: every choice that needs a position finds its own way there.

mod act;
mod event;
mod figures;
mod game;
mod grid;
mod ground;
mod info;
mod instinct;
mod map;
mod movement;
mod nature;
mod placement;
mod routes;
mod sheet;
mod strike;
mod technique;
mod turn;
mod words;

use serde::{Deserialize, Serialize};

use self::event::Event;
use self::figures::Figures;
use self::sheet::Lines;
use self::technique::Growth;
use crate::battle::{PokemonId, Square, Table, TrainerId};
use crate::levelled::{self, Arena};
use crate::stored::is_default;

type Sheet = levelled::Sheet<Lines>;
type TacticsTable<'a> = Table<'a, Event>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Tactics {
    arena: Arena<Lines>,
    /// By [`PokemonId::index`].
    units: Vec<Unit>,
    /// The initiative step that the round has counted down to. `None` between rounds.
    #[serde(default, skip_serializing_if = "is_default")]
    step: Option<u8>,
    /// Those whose Pokémon has had its turn in this round, or is having it.
    #[serde(default, skip_serializing_if = "is_default")]
    served: Vec<TrainerId>,
    #[serde(default, skip_serializing_if = "is_default")]
    turn: Option<Turn>,
    /// This round counts its steps up, since it began in a Trick Room.
    #[serde(default, skip_serializing_if = "is_default")]
    is_reversed: bool,
    /// The house rule. A battle that was stored without it keeps its figures.
    #[serde(default, skip_serializing_if = "is_default")]
    techniques_grow: bool,
    /// The latest walk, for the map.
    #[serde(default, skip_serializing_if = "is_default")]
    trail: Vec<Square>,
}

/// What the game keeps on a Pokémon, on the field or off it.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Unit {
    /// The top-left square of its footprint, where it stands or last stood.
    at: Square,
    pp: u32,
    /// How many turns its confusion has cost it AP.
    #[serde(default, skip_serializing_if = "is_default")]
    confused_turns: u8,
    /// Since its last turn.
    #[serde(default, skip_serializing_if = "is_default")]
    was_attacked: bool,
    /// How many turns a wild Pokémon has spent under attack with no foe in reach.
    #[serde(default, skip_serializing_if = "is_default")]
    harried_turns: u8,
}

/// The Act phase of a turn. The End phase follows once no AP is left.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Turn {
    pokemon: PokemonId,
    ap: u8,
    /// It has spent AP, so the whole turn is no longer its trainer's to spend.
    #[serde(default, skip_serializing_if = "is_default")]
    has_acted: bool,
    /// It has used the one technique that does not end its turn.
    #[serde(default, skip_serializing_if = "is_default")]
    was_quick: bool,
}

/// The choices that only Tactics has.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Manoeuvre {
    /// One straight move, to this column and row.
    Step(u8, u8),
    CloseIn,
    BackOff,
}

impl Tactics {
    fn unit(&self, pokemon: PokemonId) -> &Unit {
        &self.units[pokemon.index()]
    }

    fn unit_mut(&mut self, pokemon: PokemonId) -> &mut Unit {
        &mut self.units[pokemon.index()]
    }

    fn figures(&self, pokemon: PokemonId) -> Figures<'_> {
        Figures::of(&self.arena[pokemon].sheet)
    }

    fn growth(&self, pokemon: PokemonId) -> Growth {
        Growth::at(if self.techniques_grow {
            self.arena[pokemon].level()
        } else {
            0
        })
    }

    fn name(&self, pokemon: PokemonId) -> &str {
        &self.arena.roster[pokemon].name
    }
}

impl Unit {
    fn fresh(sheet: &Sheet) -> Self {
        Self {
            at: Square { column: 0, row: 0 },
            pp: Figures::of(sheet).max_pp(),
            confused_turns: 0,
            was_attacked: false,
            harried_turns: 0,
        }
    }
}

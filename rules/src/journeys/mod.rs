//! Pokémon Journeys: a d20 to hit, dice for damage, and turns in order of Speed.
//!
//! Moves, sheets and wild Pokémon are those of [`levelled`](crate::levelled). What is Journeys' own
//! is here: move sets, the opening, the order of turns, the two rolls of an attack, and statuses.
//! No choice in a round is secret, since each trainer chooses only when their turn has come.

mod accuracy;
mod damage;
mod event;
mod game;
mod info;
mod mechanics;
mod move_sets;
mod opening;
mod order;
mod round;
mod sheet;
mod stats;
mod statuses;

use serde::{Deserialize, Serialize};

use crate::battle::{PokemonId, Side, Table};
use crate::levelled::Arena;
use crate::stored::is_default;
use damage::DamageRules;
use event::Event;
use move_sets::Selection;
use order::Tie;
use sheet::Training;

type JourneysTable<'a> = Table<'a, Event>;
type Choice = crate::battle::Choice<Preparation>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Journeys {
    arena: Arena<Training>,
    /// By [`TrainerId::index`](crate::battle::TrainerId::index).
    seats: Vec<Seat>,
    phase: Phase,
    /// The side that sends out blind, at the start and whenever both have a place to fill.
    first_out: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    ties: Vec<Tie>,
    #[serde(default, skip_serializing_if = "is_default")]
    damage_rules: DamageRules,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    MoveSets,
    /// This side won the opening roll, and says who sends out first.
    OpeningWon(Side),
    /// Before each round, empty places are filled.
    SendingOut,
    BetweenTurns,
    Turn(PokemonId),
}

/// What Journeys keeps about a trainer.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Seat {
    /// Set until the trainer has settled their move sets.
    #[serde(skip_serializing_if = "is_default")]
    selection: Option<Selection>,
    /// A turn is the trainer's, so a Pokémon that is swapped in does not get another.
    #[serde(skip_serializing_if = "is_default")]
    awaits_turn: bool,
}

/// The choices that come before a trainer's first Pokémon is out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Preparation {
    ChangeSets,
    ChangeSet(PokemonId),
    /// Adds the move in this slot to the set that is being picked.
    Bring(u8),
    SendOutFirst,
    SendOutSecond,
}

//! What the three games with levels share: Guild, Journeys and Tactics.
//!
//! All three take their species and moves from the video games, write sheets in Pokémon Showdown's
//! export text, and borrow one set of house rules for wild Pokémon. A game adds only its turn
//! structure and its own sums.
//!
//! # Building a game
//!
//! 1. Implement [`Variant`] on a struct that holds the game's extra sheet lines. [`Sheet`] of that
//!    is then a whole [`GameSheet`](crate::ruleset::GameSheet). In the game's `Info`, use [`STATS`],
//!    [`MAX_STAGE`] and [`WILD_TOPIC`].
//! 2. Keep an [`Arena`] in the battle's state, and give the game's event type a variant that holds
//!    an [`Event`], with `From`. [`Event::words`] narrates it.
//! 3. Implement [`Mechanics`]: speed, the accuracy check and the damage sum. Stages are kept in the
//!    arena and mean whatever those three make of them. Override a hook where the game has more to
//!    say: Journeys its `chance`, Tactics `in_range` and `entered`.
//! 4. Implement [`Game`](crate::ruleset::Game), starting with `shared_game_methods!();`. Build its
//!    choices from [`move_choices`], [`trainer_choices`] and [`send_out_choices`], always with
//!    `Hold` among them, and answer with [`why_not`], [`Arena::notes_on`] and [`Arena::notes`].
//!
//! `advance` then drives [`Play`], which `self.play(table)` gives:
//!
//! ```text
//! until conclude():                 also catches up with staff's corrections and forfeits
//!     replace_bots(), and ask each player for whom Arena::needs_replacement → fill()
//!     a turn:   begin_turn()
//!               the game's status checks (a move with Flag::Defrost thaws its user)
//!               carry_on()                            if it has an OnField::commitment
//!               pick_move(), pick_target()            if the bot plays it
//!               use_move(), fill(), throw(), run() or Roster::give_dose()
//!               end_turn()                            also after a lost turn
//!     a round's end:   weather_the_round(), the game's status damage by hurt_share(), end_round()
//! ```
//!
//! A move such as U-turn leaves its user waiting for a replacement, so look for those after every
//! turn. The shared rules give and cure statuses, with the video games' immunities; what a status
//! does is the game's, and so is ending Flinch. A game also gives meaning to what only its sums can
//! see: [`Strike::screen`], [`Strike::critical`], layers of `FocusEnergy`, [`Arena::with_tailwind`]
//! and `TrickRoom` on [`Arena::field`]. What it has no meaning for, it refuses in [`Variant::runs`].

mod arena;
mod capture;
mod choices;
pub(crate) mod describe;
mod event;
mod guesses;
mod items;
mod mechanics;
mod play;
mod questions;
mod sheet;
mod units;
mod wild;

pub use arena::{Arena, Combatant, Commitment, Leaving, MAX_STAGE, OnField, Plan};
pub use choices::{
    addressable, aimable, aims, move_choices, send_out_choices, trainer_choices, why_not,
};
pub use event::{Event, percent_words};
pub(crate) use mechanics::shared_game_methods;
pub use mechanics::{Critical, Mechanics, Strike};
pub use play::Play;
pub use questions::{barred, has_action, is_grounded, matchup, obstacle, scene};
pub(crate) use sheet::NATURES;
pub use sheet::{
    Gender, Sheet, Variant, read_number, read_stats, runs_by_default, tenth, write_stats,
};

pub use crate::effects::interpreter::Obstacle;
pub use crate::effects::state::{Holder, KnownMove};
pub use crate::status::MAJOR;

use crate::ruleset::{HouseRule, Topic};

/// Another name for [`OnField`].
pub type Stay = OnField;

/// A list that needs no allocation in a battle of a usual size.
pub type Few<T> = smallvec::SmallVec<[T; 4]>;

/// The stats that have stages, in the order of [`Stat`](crate::effects::Stat).
pub const STATS: &[&[&str]] = &[
    &["attack", "atk"],
    &["defense", "defence", "def"],
    &["special-attack", "sp-atk", "spa"],
    &["special-defense", "special-defence", "sp-def", "spd"],
    &["speed", "spe"],
    &["accuracy"],
    &["evasion", "evasiveness"],
];

pub(crate) const ONE_HIT_KNOCKOUTS: HouseRule = HouseRule {
    name: "one-hit-knockouts",
    about: "Fissure and its kin: rolled, to hit 3 times in 10 and never a higher level, or banned",
    values: &["rolled", "banned"],
};

pub(crate) const CLIMATE_TOPIC: Topic = Topic {
    name: "Weather and terrain",
    text: "These are house rules. Each lasts 5 rounds. Sun gives Fire moves half as much power again \
           and Water moves half, and rain does the reverse. Sandstorm and hail cost 1/16 of the HP \
           each round. For Pokémon on the ground, Electric, Grassy and Psychic Terrain add half to \
           moves of their type, and Misty Terrain halves Dragon moves and prevents statuses.",
};

pub const WILD_TOPIC: Topic = Topic {
    name: "Wild Pokémon",
    text: "These are house rules, since the rulebook has none. A wild Pokémon rolls for its move on \
           a numbered list. A ball takes your turn and catches on a d100 at or under 30, less half \
           the level, plus bonuses for low HP, a status, evolutions still ahead and a better ball. \
           A fainted Pokémon cannot be caught. Running takes your turn and works on a d20 of 11 or \
           more, or always if you are faster, unless you are trapped.",
};

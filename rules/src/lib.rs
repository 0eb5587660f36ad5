//! The rules of Tallgrass, a referee for four Pokémon tabletop games: Expeditions, Guild, Journeys
//! and Tactics.
//!
//! Nothing here does I/O, reads a clock or owns a source of randomness. A battle takes commands and
//! dice, and gives back what happened as lines, with every roll in them.
//!
//! ```
//! use tallgrass_rules::battle::{Battle, Command, Entrant, Member, Role, Setup, TrainerId};
//! use tallgrass_rules::{dex::Dex, dice::ScriptedDice, ruleset::Rules};
//!
//! let guild: Rules = "guild".parse()?;
//! let sheet = |text| guild.read(text, &Dex::builtin()).map(|mut all| all.remove(0).sheet);
//! let pikachu = Member::fresh(sheet("Pikachu\nLevel: 12\n- Thunder Shock")?);
//! let pidgey = Entrant::wild(sheet("Pidgey\nLevel: 10\n- Tackle")?);
//! let setup = Setup::new(vec![Entrant::new("Ash", Role::Player, vec![pikachu])], vec![pidgey]);
//! let (trainer, mut dice) = (TrainerId(0), ScriptedDice::default());
//! let (mut battle, _opening) = Battle::start(guild, &setup, &mut dice)?;
//!
//! dice.push([7]); // Thunder Shock paralyzes on a d100 of 10 or less.
//! dice.push([1]); // On a d4 of 1, paralysis then costs Pidgey its turn.
//! let key = battle.expect_request(trainer)?.offers[0].key.clone();
//! let lines = battle.apply(&Command::Choose { trainer, key }, &mut dice)?;
//! assert!(lines.iter().any(|line| line.to_string() == "Wild Pidgey is paralyzed."));
//! dice.finish()?; // The rules asked for exactly those rolls.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Pick a game, and read, make or edit a sheet | [`ruleset::Rules`], [`ruleset::Sheet`] |
//! | Play a battle, store it and load it | [`battle::Battle`] |
//! | Look up a species or a move, or add your own | [`dex::Dex`], [`dex::homebrew`] |
//! | See what a move does, as data | [`effects::Effect`] |
//! | Read a region file, and roll on its areas | [`region::Region`] |
//! | Supply the dice | [`dice::Dice`] |
//! | Find the chances of a move or a match | [`odds::Odds`], [`simulation::Simulation`] |
//!
//! What the games are built from is public too, but left out of these pages.

#![deny(missing_docs)]

pub mod battle;
mod cold;
pub mod dex;
pub mod dice;
pub mod effects;
#[doc(hidden)]
pub mod expeditions;
pub mod expression;
mod games;
mod guild;
pub mod items;
mod journeys;
#[doc(hidden)]
pub mod levelled;
pub mod names;
pub mod odds;
pub mod region;
pub mod ruleset;
pub mod simulation;
pub mod status;
mod stored;
mod tactics;
pub mod types;

/// Changes whenever the rules' code does. A battle records it, so that a replay which differs after
/// a fix is not taken for tampering.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("RULES_DIGEST"));

//! The rules of Tallgrass. Nothing here does I/O, reads a clock or owns a source of randomness.

pub mod battle;
pub mod dex;
pub mod dice;
pub mod effects;
pub mod expeditions;
pub mod expression;
mod games;
mod guild;
pub mod items;
mod journeys;
pub mod levelled;
pub mod names;
pub mod odds;
pub mod ruleset;
pub mod simulation;
pub mod status;
mod tactics;
pub mod types;

/// Changes whenever the rules' code does. A battle records it, so that a replay which differs after
/// a fix is not taken for tampering.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("RULES_DIGEST"));

//! The rules crate's integration tests, in one binary so that they link once.
#![allow(
    clippy::unwrap_used,
    reason = "a test's helpers may panic as the test may"
)]

mod coverage;
mod dex;
mod doubles;
mod edited_sheets;
mod every_game;
mod expeditions;
mod expeditions_sheets;
mod expressions;
mod fair_battles;
mod guild;
mod journeys;
mod judge;
pub mod kit;
mod layers;
mod levelled;
mod moves;
mod queueing;
mod recordings;
mod region;
mod released;
mod rivals;
mod secrets;
mod soak;
mod tactics;

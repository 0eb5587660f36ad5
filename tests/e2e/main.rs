//! End-to-end tests: the real binary against a stand-in Discord on loopback.
//!
//! They are one test binary because each further one would link the whole bot again.
#![allow(
    clippy::unwrap_used,
    reason = "a test's helpers may panic as the test may"
)]

mod audit;
mod by_post;
mod campaign;
mod direct;
mod duels;
mod every_command;
mod fair_play;
mod first_battle;
mod formats;
mod games;
mod heavy_work;
mod monkey;
mod odds;
mod opponents;
mod peoples_data;
mod region;
mod reliability;
mod secrets;
mod setup;
mod sheets;
mod sprites;
mod staff;
mod standin;
// Declared here so that benchmarks can include `standin` without its tests.
#[path = "standin/tests.rs"]
mod standin_tests;
mod table;
mod terminal;
mod turns;

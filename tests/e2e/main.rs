//! End-to-end tests: the real binary against a stand-in Discord on loopback.
//!
//! They are one test binary because each further one would link the whole bot again.

mod direct;
mod reliability;
mod standin;
// Declared here so that benchmarks can include `standin` without its tests.
#[path = "standin/tests.rs"]
mod standin_tests;
mod terminal;

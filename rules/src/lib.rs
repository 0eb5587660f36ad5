//! The rules of Tallgrass. Nothing here does I/O, reads a clock or owns a source of randomness.

pub mod dex;
pub mod effects;
pub mod expeditions;
pub mod names;
pub mod status;
pub mod types;

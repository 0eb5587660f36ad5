//! Dice that anyone can check: how they are rolled, exported, verified and tested for fairness.

mod dice;
mod fairness;
mod record;
mod verify;

pub use dice::{ProvableDice, Secret};
pub use fairness::FaceCounts;
pub use record::{Record, RecordedBattle, RecordedRoll, RecordedStep};
pub use verify::{Flaw, Replay, Verified, verify};

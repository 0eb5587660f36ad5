//! Dice that anyone can check: how they are rolled, exported, verified and tested for fairness.

mod dice;
mod fairness;
mod page;
mod record;
mod verify;

pub use dice::{ProvableDice, Secret};
pub use fairness::FaceCounts;
pub(crate) use page::Page;
pub use record::{Record, RecordedBattle, RecordedRoll, RecordedStep};
pub use verify::{Flaw, Replay, Verified, verify};

//! What a player has: characters, and their sheets, party, box, bag and scores.

pub mod approvals;
pub mod bag;
pub mod characters;
pub mod health;
pub mod importing;
pub mod keeping;
pub mod party;
pub mod progress;
pub mod sheets;
pub mod submitting;
pub mod trainer;

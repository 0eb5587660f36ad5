//! What a trainer has: sheets, party, box, bag and scores.

pub mod approvals;
pub mod bag;
pub mod health;
pub mod importing;
pub mod keeping;
pub mod party;
pub mod sheets;
pub mod submitting;
pub mod trainer;

//! What a trainer has: sheets, party, box, bag and scores.

mod approvals;
mod bag;
mod importing;
mod keeping;
mod party;
mod sheets;
mod trainer;

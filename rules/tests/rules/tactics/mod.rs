//! Tactics, one file for each rule.

mod action_points;
mod buttons;
mod cast;
mod commitments;
mod damage;
mod figures;
mod ground;
mod growth;
mod hitting;
mod initiative;
mod movement;
mod odds;
mod placement;
mod pp;
mod random;
mod ranges;
mod sheets;
mod statuses;
mod trainers;
mod wild;

//! Starting, playing and ending battles.

mod aftermath;
pub mod away;
pub mod bags;
mod controls;
mod deadlines;
pub mod invitations;
mod loaded;
pub mod matches;
pub mod opponents;
pub mod orders;
mod prompts;
pub mod queueing;
mod rivals;
pub mod starting;
pub mod status;
pub mod storage;
pub mod telling;
pub mod turns;

pub(super) use invitations::Proposal;
pub(super) use loaded::LoadedBattle;
pub(super) use opponents::check_pack;

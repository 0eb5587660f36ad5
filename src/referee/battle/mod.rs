//! Starting, playing and ending battles.

mod aftermath;
mod bout;
mod controls;
mod deadlines;
mod invitations;
mod opponents;
mod saving;
mod starting;
mod status;
mod turns;

pub(super) use bout::Bout;
pub(super) use invitations::Proposal;
pub(super) use opponents::check_pack;

//! Money, items and badges as they change hands: the shop, rewards, gifts and trades.

pub mod gifts;
pub mod offers;
mod purse;
pub mod rewards;
pub mod shop;
pub mod trades;

pub(super) use purse::Purse;

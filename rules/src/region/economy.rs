//! What things cost in a region, and what they bring.

use serde::{Deserialize, Serialize};

use super::{Asset, Currency, Goods, Terms};

/// A region without its places and people. The default is that of a campaign with no region.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Economy {
    /// What money is called.
    pub currency: Currency,
    /// For each character, once.
    pub starting_money: u32,
    /// In the file's order.
    pub shop: Vec<Ware>,
    /// For beating or catching wild Pokémon.
    pub wild_win: Reward,
    /// For beating another player.
    pub duel_win: Reward,
    /// For beating a rival who has no reward of their own left to give.
    pub rival_win: Reward,
    /// For an expedition that ends in defeat.
    pub losses: Losses,
    /// The ways to evolve without approval.
    pub evolve: Vec<Terms>,
    /// The ways to the next rank or level without approval.
    pub rank_up: Vec<Terms>,
}

/// An item that the shop deals in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ware {
    /// Its name.
    pub item: String,
    /// `None` if the shop only buys it.
    pub price: Option<u32>,
    /// What the shop pays for one, which is never above the price. With 0 it buys none.
    pub sell: u32,
    /// How many one character may buy in a week.
    pub weekly_limit: Option<u32>,
}

/// What a deed brings.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reward {
    /// Each time.
    pub goods: Goods,
    /// How often one character is paid it in a week.
    pub weekly_limit: Option<u32>,
}

/// What a party loses that has all fainted, or forfeits.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Losses {
    /// As far as it has them.
    pub goods: Goods,
    /// A share of its money besides, rounded down.
    pub money_percent: u32,
    /// The expedition's catches.
    pub catches: bool,
}

impl Economy {
    /// Something is for sale, so the kit is given only once.
    pub fn has_shop(&self) -> bool {
        self.shop.iter().any(|ware| ware.price.is_some())
    }
}

impl Losses {
    /// What someone loses who holds these.
    pub fn of(&self, held: &Goods) -> Goods {
        let share = u64::from(held.count(&Asset::Money)) * u64::from(self.money_percent) / 100;
        let mut lost = self.goods.clone();
        lost.extend([(Asset::Money, share.try_into().unwrap_or(u32::MAX))]);
        lost.within(held)
    }
}

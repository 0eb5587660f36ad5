//! Money, items and badges, and sums of them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Something that a trainer holds a count of.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Asset {
    /// In the region's [`Currency`].
    Money,
    /// By its name.
    Item(String),
    /// By its name.
    Badge(String),
}

/// What a trainer holds, pays or is given. No count in it is 0.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(Asset, u32)>", into = "Vec<(Asset, u32)>")]
pub struct Goods(BTreeMap<Asset, u32>);

/// What money is called: a sign such as `₽`, or a word such as `coins`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Currency(pub(super) String);

impl Asset {
    /// The most that one trainer can hold.
    pub fn limit(&self) -> u32 {
        match self {
            Self::Money => 999_999_999,
            Self::Item(_) => 9999,
            Self::Badge(_) => 1,
        }
    }

    /// "₽300", "2 × Potion" or "the Boulder Badge".
    pub fn in_words(&self, count: u32, currency: &Currency) -> String {
        match self {
            Self::Money => currency.amount(count),
            Self::Badge(name) if count == 1 => format!("the {name}"),
            Self::Item(name) | Self::Badge(name) => format!("{count} × {name}"),
        }
    }
}

impl Goods {
    /// So many of one thing.
    pub fn of(asset: Asset, count: u32) -> Self {
        Self::from_iter([(asset, count)])
    }

    /// How many of it there are.
    pub fn count(&self, asset: &Asset) -> u32 {
        self.0.get(asset).copied().unwrap_or(0)
    }

    /// Money, then items, then badges.
    pub fn iter(&self) -> impl Iterator<Item = (&Asset, u32)> {
        self.0.iter().map(|(asset, &count)| (asset, count))
    }

    /// The names of its badges.
    pub fn badges(&self) -> impl Iterator<Item = &str> {
        self.0.keys().filter_map(|asset| match asset {
            Asset::Badge(name) => Some(name.as_str()),
            Asset::Money | Asset::Item(_) => None,
        })
    }

    /// It has nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What is left of these without `other`. Of a price without a purse, that is what is lacking.
    pub fn without(&self, other: &Self) -> Self {
        self.map(|asset, count| count.saturating_sub(other.count(asset)))
    }

    /// As much of these as is there to take from `held`.
    pub fn within(&self, held: &Self) -> Self {
        self.map(|asset, count| count.min(held.count(asset)))
    }

    /// As much of these as there is [room](Asset::limit) for beside `held`.
    pub fn fitting(&self, held: &Self) -> Self {
        self.map(|asset, count| count.min(asset.limit().saturating_sub(held.count(asset))))
    }

    /// "₽300, 2 × Potion", or nothing at all.
    pub fn in_words(&self, currency: &Currency) -> String {
        let words = |(asset, count): (&Asset, _)| asset.in_words(count, currency);
        self.iter().map(words).join(", ")
    }

    fn map(&self, change: impl Fn(&Asset, u32) -> u32) -> Self {
        let changed = |(asset, count): (&Asset, _)| (asset.clone(), change(asset, count));
        self.iter().map(changed).collect()
    }
}

/// Counts of the same thing add up, to at most `u32::MAX`, which is over every limit.
impl Extend<(Asset, u32)> for Goods {
    fn extend<I: IntoIterator<Item = (Asset, u32)>>(&mut self, more: I) {
        for (asset, count) in more.into_iter().filter(|(_, count)| *count > 0) {
            let sum = self.0.entry(asset).or_default();
            *sum = sum.saturating_add(count);
        }
    }
}

impl FromIterator<(Asset, u32)> for Goods {
    fn from_iter<I: IntoIterator<Item = (Asset, u32)>>(counts: I) -> Self {
        let mut goods = Self::default();
        goods.extend(counts);
        goods
    }
}

impl From<Vec<(Asset, u32)>> for Goods {
    fn from(counts: Vec<(Asset, u32)>) -> Self {
        counts.into_iter().collect()
    }
}

impl From<Goods> for Vec<(Asset, u32)> {
    fn from(goods: Goods) -> Self {
        goods.0.into_iter().collect()
    }
}

impl Currency {
    /// "₽300", or "300 coins".
    pub fn amount(&self, count: u32) -> String {
        match self.0.chars().filter(|c| c.is_alphabetic()).count() {
            0 | 1 => format!("{}{count}", self.0),
            _ => format!("{count} {}", self.0),
        }
    }

    /// The word is its name, or "money".
    pub fn is_called(&self, word: &str) -> bool {
        let word = word.trim().to_lowercase();
        word == "money" || word == self.0.to_lowercase()
    }

    /// The text without this currency before or after it, if it has it.
    pub fn strip<'t>(&self, text: &'t str) -> Option<&'t str> {
        let bare = text.strip_prefix(&self.0).or(text.strip_suffix(&self.0));
        bare.map(str::trim)
    }
}

impl Default for Currency {
    fn default() -> Self {
        Self("₽".to_owned())
    }
}

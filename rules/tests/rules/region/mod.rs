//! Regions: their file, their tables and checks, their goods and their terms of advancement.

mod advancement;
mod exploring;
mod file;
mod goods;

use tallgrass_rules::dex::Dex;
use tallgrass_rules::region::{Asset, Goods, Region, RegionError};
use tallgrass_rules::ruleset::Rules;

fn read_in(rules: Rules, text: &str) -> Result<(Region, Vec<String>), RegionError> {
    Region::read(text, rules, &Dex::builtin(), &rules.supplies(), &[])
}

/// In Expeditions.
#[track_caller]
fn region(text: &str) -> Region {
    read_in(Rules::default(), text).unwrap().0
}

fn item(name: &str) -> Asset {
    Asset::Item(name.to_owned())
}

fn purse(money: u32, items: &[(&str, u32)]) -> Goods {
    let items = items.iter().map(|&(name, count)| (item(name), count));
    items.chain([(Asset::Money, money)]).collect()
}

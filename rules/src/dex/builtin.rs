//! The tables that `tools/dex` generates, each parsed on first use.

use std::sync::LazyLock;

use serde::de::DeserializeOwned;

use super::{Layer, MegaStone, ZCrystal};

pub static LAYER: LazyLock<Layer> = LazyLock::new(|| Layer {
    species: records(include_str!("../../data/species.jsonl")),
    moves: records(include_str!("../../data/moves.jsonl")),
    ..Layer::default()
});
pub static Z_CRYSTALS: LazyLock<Vec<ZCrystal>> =
    LazyLock::new(|| records(include_str!("../../data/z-crystals.jsonl")));
pub static MEGA_STONES: LazyLock<Vec<MegaStone>> =
    LazyLock::new(|| records(include_str!("../../data/mega-stones.jsonl")));
pub const ABILITIES: &str = include_str!("../../data/abilities.txt");
pub const ITEMS: &str = include_str!("../../data/items.txt");

#[expect(
    clippy::expect_used,
    reason = "the tables are compiled in, and a test reads each"
)]
pub fn records<T: DeserializeOwned, C: FromIterator<T>>(table: &str) -> C {
    let records: Result<C, _> = table.lines().map(serde_json::from_str).collect();
    records.expect("a built-in table matches its type")
}

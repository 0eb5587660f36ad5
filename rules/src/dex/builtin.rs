//! The tables that `tools/dex` generates, each parsed on first use.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use serde::de::DeserializeOwned;

use super::{HeldFigures, Layer, MegaStone, ZCrystal};
use crate::names;

pub static LAYER: LazyLock<Layer> = LazyLock::new(|| Layer {
    species: records(include_str!("../../data/species.jsonl")),
    moves: records(include_str!("../../data/moves.jsonl")),
    ..Layer::default()
});
/// From one of [`forms::keys`](super::forms::keys) to the dex's name.
pub static SPECIES_ALIASES: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| records(include_str!("../../data/species-aliases.jsonl")));
pub static MOVE_ALIASES: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| records(include_str!("../../data/move-aliases.jsonl")));
pub static ABILITY_KEYS: LazyLock<HashSet<String>> =
    LazyLock::new(|| ABILITIES.lines().map(names::key).collect());
pub static ITEM_KEYS: LazyLock<HashSet<String>> =
    LazyLock::new(|| HELD_ITEMS.keys().map(|name| names::key(name)).collect());
pub static Z_CRYSTALS: LazyLock<Vec<ZCrystal>> =
    LazyLock::new(|| records(include_str!("../../data/z-crystals.jsonl")));
pub static MEGA_STONES: LazyLock<Vec<MegaStone>> =
    LazyLock::new(|| records(include_str!("../../data/mega-stones.jsonl")));
/// A digest of each move that an earlier release had otherwise, as its sheets stored it.
pub static SUPERSEDED: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../../data/superseded.txt").lines().collect());

pub const ABILITIES: &str = include_str!("../../data/abilities.txt");
pub static HELD_ITEMS: LazyLock<BTreeMap<String, HeldFigures>> =
    LazyLock::new(|| records(include_str!("../../data/items.jsonl")));

#[expect(
    clippy::expect_used,
    reason = "the tables are compiled in, and a test reads each"
)]
pub fn records<T: DeserializeOwned, C: FromIterator<T>>(table: &str) -> C {
    let records: Result<C, _> = table.lines().map(serde_json::from_str).collect();
    records.expect("a built-in table matches its type")
}

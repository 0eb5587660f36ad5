//! Seeded battles with any moves, abilities and held items, which must end with no panic and HP in range.

use std::ops::Range;

use tallgrass_rules::ruleset::Rules;

use crate::kit::contract::Random;
use crate::kit::recorder::Recorder;

/// Each has three moves of a walk through the dex, so 288 bring them all.
const POOLS: u64 = 1_000;

fn soak(seeds: Range<u64>) {
    std::thread::scope(|scope| {
        for rules in Rules::all() {
            let seeds = seeds.clone();
            scope.spawn(move || {
                Recorder::new(rules)
                    .anything_goes(POOLS)
                    .play(seeds, Random::any_setup, |_| {})
            });
        }
    });
}

#[test]
fn two_thousand_random_battles_of_each_game_end() {
    soak(0..2_000);
}

#[test]
#[ignore = "takes many minutes"]
fn a_million_of_each_do() {
    soak(0..1_000_000);
}

//! Seeded battles with any moves, abilities and held items, which must end with no panic and HP in range.

use tallgrass_rules::ruleset::Rules;

use crate::kit::contract::Random;
use crate::kit::recorder::Recorder;

/// Each has three moves of a walk through the dex, so 288 bring them all.
const POOLS: u64 = 1_000;

const BATCH: usize = 25_000;

fn soak(battles: u64) {
    std::thread::scope(|scope| {
        for rules in Rules::all() {
            scope.spawn(move || {
                let random = Recorder::new(rules).anything_goes(POOLS);
                for from in (0..battles).step_by(BATCH) {
                    let to = battles.min(from + BATCH as u64);
                    random.play(from..to, Random::any_setup, |_| {});
                    println!("{rules}: {to} have ended");
                }
            });
        }
    });
}

#[test]
fn two_thousand_random_battles_of_each_game_end() {
    soak(2_000);
}

#[test]
#[ignore = "takes hours"]
fn a_million_of_each_do() {
    soak(1_000_000);
}

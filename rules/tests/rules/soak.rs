//! Seeded battles with any moves, abilities and held items, which must end with no panic and HP in range.

use rand::Rng;
use rand::rngs::SmallRng;
use tallgrass_rules::battle::{Role, Setup};
use tallgrass_rules::ruleset::{Rules, Sheet};

use crate::kit::contract::Random;
use crate::kit::recorder::Recorder;

/// Each has three moves of a walk through the dex, so 288 bring them all.
const POOLS: u64 = 1_000;

const BATCH: usize = 25_000;

/// On a grid, wording a hundred squares for each question takes most of the time. There, nine battles
/// in ten have rivals in the players' seats.
fn any_setup(random: &Random, has_grid: bool, rng: &mut SmallRng) -> Setup<Sheet> {
    let mut setup = random.any_setup(rng);
    if has_grid && rng.random_bool(0.9) {
        let players = setup
            .sides
            .iter_mut()
            .flatten()
            .filter(|it| it.role == Role::Player);
        players.for_each(|it| it.role = Role::Rival);
    }
    setup
}

fn soak(game: &str, battles: u64) {
    let rules: Rules = game.parse().unwrap();
    let random = Recorder::new(rules).anything_goes(POOLS);
    for from in (0..battles).step_by(BATCH) {
        let to = battles.min(from + BATCH as u64);
        random.play(
            from..to,
            |random, rng| any_setup(random, rules.has_grid(), rng),
            |_| {},
        );
        println!("{rules}: {to} have ended");
    }
}

macro_rules! soaks {
    ($($game:ident),*) => {$(
        mod $game {
            #[test]
            fn two_thousand_random_battles_end() {
                super::soak(stringify!($game), 2_000);
            }

            #[test]
            #[ignore = "takes up to half an hour"]
            fn a_million_do() {
                super::soak(stringify!($game), 1_000_000);
            }
        }
    )*};
}

soaks!(expeditions, guild, journeys, tactics);

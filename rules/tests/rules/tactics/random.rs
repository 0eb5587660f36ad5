use std::ops::Range;

use itertools::{Itertools, iproduct};
use rand::rngs::SmallRng;
use tallgrass_rules::battle::{Battle, Setup};
use tallgrass_rules::ruleset::Sheet;

use super::cast::*;
use crate::kit::contract::Random;

pub fn assert_everyone_has_room(battle: &Battle) {
    let board = battle.view().board.unwrap();
    assert_eq!(board.pieces.len(), battle.roster().fighters().count());
    let mut taken = vec![vec![false; board.columns.into()]; board.rows.into()];
    for wall in battle.scenery().walls {
        taken[usize::from(wall.row)][usize::from(wall.column)] = true;
    }
    for piece in &board.pieces {
        for (down, across) in iproduct!(0..piece.span, 0..piece.span) {
            let row = taken.get_mut(usize::from(piece.at.row + down));
            let square = row.and_then(|row| row.get_mut(usize::from(piece.at.column + across)));
            assert_eq!(
                square.map(|square| std::mem::replace(square, true)),
                Some(false),
                "{board:?}"
            );
        }
    }
}

fn play(seeds: Range<u64>, setup: fn(&Random, &mut SmallRng) -> Setup<Sheet>) {
    Random::new(tactics()).play(seeds, setup, assert_everyone_has_room);
}

/// Six trainers a side, from the entrants of several battles.
fn crowd(random: &Random, rng: &mut SmallRng) -> Setup<Sheet> {
    let setups = (0..6).map(|_| random.any_setup(rng)).collect_vec();
    let side = |at: usize| {
        setups
            .iter()
            .map(|setup| setup.sides[at][0].clone())
            .collect()
    };
    Setup::new(side(0), side(1))
}

#[test]
fn the_first_5000_random_battles_end_with_nobody_overlapping() {
    play(0..5000, Random::any_setup);
}

#[test]
fn the_next_5000_do_too() {
    play(5000..10_000, Random::any_setup);
}

#[test]
fn so_do_full_duels_and_crowds() {
    play(0..20, Random::full_duel);
    play(0..30, crowd);
}

#[test]
fn so_do_doubles_and_battles_among_walls() {
    Random::new(tactics())
        .staged()
        .play(0..300, Random::any_setup, assert_everyone_has_room);
}

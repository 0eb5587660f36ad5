use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Step, Verb};

use super::*;
use crate::kit::contract::Random;

/// Whoever is asked for a turn may hold, and nobody has more than four moves to choose from.
fn check_turns(battle: &Battle) {
    let requests = battle
        .awaited()
        .filter_map(|trainer| battle.request(trainer));
    let turns = requests
        .filter(|request| request.step == Step::Act)
        .collect_vec();
    assert!(turns.len() <= 1, "{turns:?}");
    for turn in turns {
        assert_eq!(turn.mildest().unwrap().verb, Verb::Hold);
        assert!(
            turn.with_verb(Verb::Move)
                .map(|offer| &offer.name)
                .unique()
                .count()
                <= 4
        );
    }
}

#[test]
fn ten_thousand_battles_end() {
    Random::new(rules()).play(0..10_000, Random::any_setup, |_| {});
}

#[test]
fn full_teams_and_extreme_sheets_keep_the_rules() {
    let extremes = ["0/0/0/0/0/0", "999/999/999/999/999/999"].map(|stats| {
        read(&format!(
            "Mew\nStats: {stats}\nMoves: Explosion, Swords Dance, Tailwind, Rock Blast, Agility"
        ))
    });
    let random = Random::new(rules()).with(std::iter::repeat_n(extremes, 200).flatten());
    random.play(0..100, Random::full_duel, check_turns);
    random.play(100..400, Random::any_setup, check_turns);
}

//! A level 10 Pidgey starts from 30 − 5, and 20 for its two evolutions.

use tallgrass_rules::battle::{Gone, TrainerId, Verb};

use super::*;
use crate::kit::wild;

fn encounter() -> Scenario {
    let ash = with_bag(
        player("Ash", [fast("Tackle")]),
        &[("Poké Ball", 2), ("Ultra Ball", 1), ("Potion", 1)],
    );
    Scenario::start(
        rules(),
        &Setup::new(
            vec![ash],
            vec![wild(pokemon("Bird", "Pidgey", 2, "Harden"))],
        ),
        &[],
    )
}

fn percents(battle: &Scenario) -> Vec<f64> {
    let request = battle.battle.request(battle.trainer("Ash")).unwrap();
    request
        .with_verb(Verb::Catch)
        .map(|offer| (offer.chance.unwrap() * 1e6).round() / 1e4)
        .collect()
}

#[test]
fn a_throw_takes_the_turn_and_the_ball() {
    let mut battle = encounter();
    battle
        .choose("Ash", "Throw Poké Ball", &[&[46]])
        .assert_says("uses Harden");
    battle.choose("Ash", "Throw Poké Ball", &[&[45]]);
    assert_eq!(
        battle.pokemon("Bird").gone,
        Some(Gone::Caught(TrainerId(0)))
    );
    assert_eq!(battle.battle.roster()[TrainerId(0)].bag[0].count, 0);
}

#[test]
fn the_chance_on_the_button_is_the_sum() {
    let mut battle = encounter();
    assert_eq!(percents(&battle), [45.0, 65.0]);
    battle.set_hp("Bird", 50);
    assert_eq!(percents(&battle), [65.0, 85.0]);
    battle.afflict("Bird", Status::Sleep);
    assert_eq!(percents(&battle), [85.0, 95.0]);
}

#[test]
fn a_potion_restores_twenty_and_takes_the_turn() {
    let mut battle = encounter();
    battle.set_hp("Fast", 50);
    battle
        .choose("Ash", "Potion", &[])
        .assert_says("50 → 70 HP")
        .assert_says("uses Harden");
}

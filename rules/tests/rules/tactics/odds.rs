use tallgrass_rules::battle::Setup;
use tallgrass_rules::items::{Ball, ItemKind};
use tallgrass_rules::odds::{ATTACKER, DEFENDER, Odds, face_off};
use tallgrass_rules::ruleset::HouseRules;
use tallgrass_rules::simulation::Simulation;
use tallgrass_rules::status::Status;

use super::cast::*;
use crate::kit::{Scenario, generated, player, wild};

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 0.005,
        "{found} is not {expected}"
    );
}

#[test]
fn odds_agree_with_the_closed_form_at_any_distance() {
    // Rock Blast needs 8 + 1 on a d20, and has power 1 for each of 2, 3, 4 or 5 hits.
    let sheets = [
        ace("Rock Blast"),
        with(foe("Tackle"), "Stats", "2 9 9 18 9 9"),
    ];
    let battle = face_off(tactics(), &HouseRules::default(), sheets, []).unwrap();
    let odds = Odds::of(&battle, ATTACKER, "Rock Blast", DEFENDER).unwrap();
    let hit = 12.0 / 20.0;
    assert_near(odds.hit, hit);
    assert_near(odds.knockout, hit * 2.0 / 8.0);
    for (damage, eighths) in [(2, 3.0), (3, 3.0), (4, 1.0), (5, 1.0)] {
        assert_near(odds.damage[&damage], hit * eighths / 8.0);
    }
}

#[test]
fn the_catch_chance_is_the_sum_over_100() {
    let ball = |name| -> Ball {
        match Scenario::bag(tactics(), &[(name, 1)])[0].item.kind {
            ItemKind::Ball(ball) => ball,
            other => panic!("{other:?}"),
        }
    };
    let mut game = encounter(ace("Tackle"), with(foe("Tackle"), "Level", "10"), "X8");
    let target = game.battle.find_pokemon("Foe").unwrap();
    // 30 − 5 for the level + 10 for an evolution; then + 35 for HP, 10 for a status and 10 for the ball.
    assert_near(game.battle.catch_chance(ball("Poké Ball"), target), 0.35);
    game.set_hp("Foe", 2).afflict("Foe", Status::Poison);
    assert_near(game.battle.catch_chance(ball("Great Ball"), target), 0.90);
}

#[test]
fn a_mirror_match_between_bots_is_even() {
    let sheet = generated(tactics(), "Pikachu", 20);
    let setup = Setup::new(
        vec![player("Ash", [sheet.clone()])],
        vec![player("Gary", [sheet])],
    );
    let tally = Simulation::new(tactics(), &setup, 1).unwrap().run(0..2000);
    assert!((tally.share(tally.wins[0]) - 0.5).abs() < 0.04, "{tally:?}");
    assert!(tally.share(tally.draws) < 0.02, "{tally:?}");
}

#[test]
fn packs_of_every_size_fight_it_out_unattended() {
    let pack = |species: [&str; 6]| {
        species
            .map(|name| wild(generated(tactics(), name, 30)))
            .into()
    };
    let setup = Setup::new(
        pack(["Pidgey", "Onix", "Groudon", "Snorlax", "Arcanine", "Machop"]),
        pack([
            "Steelix",
            "Metagross",
            "Rattata",
            "Charizard",
            "Golem",
            "Lapras",
        ]),
    );
    let tally = Simulation::new(tactics(), &setup, 1).unwrap().run(0..50);
    assert!(tally.draws < 5, "{tally:?}");
}

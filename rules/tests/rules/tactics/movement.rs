use tallgrass_rules::battle::{Square, Verb};

use super::cast::*;
use crate::kit::{Scenario, player};

fn can_step(game: &Scenario, square: &str) -> bool {
    game.offers("Ash", &format!("{square} ·"))
}

#[test]
fn a_move_goes_at_any_angle_up_to_speed_to_the_nearest_yard() {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "X8");
    let mut expected = Vec::new();
    for (row, column) in itertools::iproduct!(0..16, 0..24) {
        let yards = f64::hypot(f64::from(column) - 9.0, f64::from(row) - 7.0).round();
        if (1.0..=4.0).contains(&yards) {
            expected.push(Square { column, row });
        }
    }
    assert_eq!(
        game.put("Ace", "J8").battle.view().board.unwrap().reachable,
        expected
    );
    assert!(
        expected
            .iter()
            .all(|square| can_step(&game, &square.to_string()))
    );
}

#[test]
fn a_move_may_not_cross_a_foe_but_may_graze_its_corner() {
    let game = duel(ace("Tackle"), foe("Tackle"), "B8");
    assert!(can_step(&game, "B7") && can_step(&game, "C6"));
    assert!(!can_step(&game, "C8") && !can_step(&game, "D7"));
    assert!(
        game.refusal("Ash", Verb::Step, Some("c8"))
            .starts_with("A foe stands in the line from A8 to C8.")
    );
}

#[test]
fn a_move_may_cross_an_ally_but_not_end_on_it() {
    let pal = player("May", [pokemon("Pal", "Eevee", 1, "Tackle")]);
    let mut game = start(
        vec![player("Ash", [ace("Tackle")]), pal],
        vec![player("Gary", [foe("Tackle")])],
    );
    assert!(can_step(game.put("Pal", "B8"), "C8"));
    assert!(
        game.refusal("Ash", Verb::Step, Some("B8"))
            .contains("has no room on B8")
    );
}

#[test]
fn a_whole_footprint_must_pass_and_fit() {
    // On A7 it covers rows 7 to 9, so its lowest row would run into D9.
    let mut game = duel(
        with(with(ace("Tackle"), "Size", "3"), "Speed", "9"),
        foe("Tackle"),
        "D9",
    );
    assert!(!can_step(game.put("Ace", "A7"), "F7"));
    assert!(can_step(game.put("Foe", "D10"), "F7"));
    assert!(can_step(&game, "A14") && !can_step(&game, "A15"));
}

#[test]
fn a_square_out_of_reach_never_passes_for_a_longer_name() {
    let mut game = duel(with(ace("Tackle"), "Speed", "2"), foe("Tackle"), "X8");
    assert_eq!(
        game.refusal("Ash", Verb::Step, Some("A1")),
        "A1 is 7 yards from A8, and one move of Ace's is at most 2. Pick a square from the list."
    );
    assert!(
        game.refusal("Ash", Verb::Step, Some("Z99"))
            .contains("from A1 to X16")
    );
    assert_eq!(game.step("Ash", "a10").square("Ace"), "A10");
    assert_eq!(
        game.step("Ash", "C10 · 21 yd from Foe").square("Ace"),
        "C10"
    );
}

#[test]
fn a_stage_of_speed_is_1_yard_and_leaves_at_least_1() {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "X8");
    assert!(can_step(game.set_stage("Ace", "speed", 2), "G8") && !can_step(&game, "H8"));
    assert!(can_step(game.set_stage("Ace", "speed", -6), "B8") && !can_step(&game, "C8"));
}

#[test]
fn tailwind_doubles_speed() {
    let mut game = duel(ace("Tailwind"), foe("Tackle"), "X8");
    game.choose("Ash", "Tailwind", &[]).end_turn("Gary");
    assert!(can_step(&game, "I8") && !can_step(&game, "J8"));
}

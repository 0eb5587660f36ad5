//! Nobody has to count squares.

use itertools::Itertools;
use tallgrass_rules::battle::Verb;

use super::cast::*;
use crate::kit::{player, wild};

#[test]
fn a_technique_gets_in_range_by_itself() {
    // Three moves of 4, a lunge of 2 and a reach of 1.
    let mut game = duel(ace("Tackle"), foe("Tackle"), "P8");
    game.choose("Ash", "Tackle · 4 PP · moves first", &[])
        .assert_says("Ace moves A8 → E8 → I8 → M8 (4 + 4 + 4 yards, 3 AP).\nAce lunges M8 → O8")
        .assert_says("Foe takes 2");
    assert!(!duel(ace("Tackle"), foe("Tackle"), "Q8").offers("Ash", "Tackle"));
}

#[test]
fn a_ranged_technique_goes_no_nearer_than_it_must() {
    let mut game = duel(ace("Water Gun"), foe("Tackle"), "M8");
    assert_eq!(game.choose("Ash", "Water Gun", &[&[8]]).square("Ace"), "G8");
}

#[test]
fn it_finds_its_way_round_a_foe() {
    let wall = with(pokemon("Wall", "Eevee", 1, "Tackle"), "Size", "3");
    let mut game = start(
        vec![player("Ash", [ace("Tackle")])],
        vec![player("Gary", [foe("Tackle")]), player("Brock", [wall])],
    );
    game.put("Wall", "B7")
        .put("Foe", "F8")
        .choose("Ash", "Tackle → Foe", &[]);
    // With a clear line, one move would have done.
    game.assert_says("2 AP)").assert_says("Foe takes 2");
}

#[test]
fn closing_in_keeps_the_last_ap_until_it_is_pressed_again() {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "X8");
    assert_eq!(
        game.choose("Ash", "Close in · 3 AP", &[]).square("Ace"),
        "M8"
    );
    assert_eq!(
        game.choose("Ash", "Close in · 1 AP", &[]).square("Ace"),
        "Q8"
    );
}

#[test]
fn closing_in_stops_at_melee_reach() {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "G8");
    assert_eq!(
        game.choose("Ash", "Close in · 2 AP", &[]).square("Ace"),
        "F8"
    );
    assert!(!game.offers("Ash", "Close in"));
}

#[test]
fn backing_off_is_one_move_and_needs_somewhere_to_go() {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "K8");
    game.put("Ace", "J8").choose("Ash", "Back off · 1 AP", &[]);
    let request = game.battle.request(game.trainer("Ash")).unwrap();
    assert!(
        request
            .text
            .ends_with("3 AP and 20 PP, and moves 4 yards per AP. Foe is 5 yards away.")
    );
    assert!(!game.put("Ace", "A16").offers("Ash", "Back off"));
}

#[test]
fn the_first_squares_offered_cover_every_distance() {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "P8");
    game.put("Ace", "J8");
    let request = game.battle.request(game.trainer("Ash")).unwrap();
    let first = request
        .with_verb(Verb::Step)
        .take(4)
        .map(|offer| &offer.label)
        .collect_vec();
    assert_eq!(
        first,
        [
            "N8 · 2 yd from Foe",
            "M8 · 3 yd from Foe",
            "L8 · 4 yd from Foe",
            "K8 · 5 yd from Foe"
        ]
    );
    assert!(
        request
            .with_verb(Verb::Step)
            .nth(8)
            .unwrap()
            .label
            .contains("10 yd")
    );
}

#[test]
fn each_foe_in_reach_has_its_own_button() {
    let pack = [4, 3, 2].map(|initiative| wild(pokemon("Rat", "Rattata", initiative, "Tackle")));
    let mut game = start(vec![player("Ash", [ace("Tackle")])], pack.into());
    game.put("Wild Rat", "B8").put("Wild Rat 2", "H8");
    assert_eq!(
        game.labels("Ash")[..2],
        [
            "Tackle → Wild Rat · 4 PP",
            "Tackle → Wild Rat 2 · 4 PP · moves first"
        ]
    );
    assert!(!game.offers("Ash", "Tackle → Wild Rat 3"));
}

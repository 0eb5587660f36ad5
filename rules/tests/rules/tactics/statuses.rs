use tallgrass_rules::status::Status;

use super::cast::*;
use crate::kit::Scenario;

fn foe_with(status: Status) -> Scenario {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "X8");
    game.afflict("Foe", status);
    game
}

#[test]
fn sleep_and_frost_end_on_11_and_the_turn_goes_ahead() {
    for status in [Status::Sleep, Status::Frozen] {
        let mut game = foe_with(status);
        game.choose("Ash", "End turn", &[&[10]])
            .assert_says("loses its turn")
            .assert_says("Round 2");
        game.choose("Ash", "End turn", &[&[11]]);
        assert!(game.pokemon("Foe").statuses.is_empty() && game.offers("Gary", "Close in"));
    }
}

#[test]
fn pp_returns_in_a_lost_turn() {
    let mut game = duel(ace("Aqua Tail"), foe("Tackle"), "B8");
    game.choose("Ash", "Aqua Tail", &[])
        .afflict("Ace", Status::Sleep);
    assert_eq!(game.choose("Gary", "End turn", &[&[1]]).piece("Ace").pp, 17);
}

#[test]
fn burn_and_poison_take_a_sixteenth_as_the_turn_ends() {
    for status in [Status::Burn, Status::Poison] {
        let mut game = foe_with(status);
        assert_eq!(game.end_turn("Ash").pokemon("Foe").hp, 40);
        assert_eq!(game.end_turn("Gary").pokemon("Foe").hp, 38);
    }
    let mut game = duel(
        with(ace("Tackle"), "Stats", "8 9 9 18 9 9"),
        foe("Tackle"),
        "X8",
    );
    assert_eq!(
        game.afflict("Ace", Status::Burn)
            .end_turn("Ash")
            .pokemon("Ace")
            .hp,
        9
    );
}

#[test]
fn the_winning_blow_comes_before_the_burn() {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "B8");
    game.set_hp("Spare", 0)
        .set_hp("Ace", 1)
        .set_hp("Foe", 1)
        .afflict("Ace", Status::Burn);
    game.choose("Ash", "Tackle", &[]).assert_says("Ash wins");
}

#[test]
fn paralysis_halves_speed() {
    let mut game = foe_with(Status::Paralysis);
    game.set_stage("Foe", "speed", 1).end_turn("Ash");
    assert!(game.offers("Gary", "V8 ·") && !game.offers("Gary", "U8 ·"));
}

#[test]
fn a_flinch_costs_1_ap_of_one_turn() {
    let mut game = foe_with(Status::Flinch);
    game.end_turn("Ash")
        .assert_says("Foe's turn · 3 AP (4 − 1 Flinch)");
    game.end_turn("Gary")
        .end_turn("Ash")
        .assert_says("Foe's turn · 4 AP");
}

#[test]
fn confusion_costs_1_ap_for_three_turns() {
    let mut game = foe_with(Status::Confusion);
    for ap in [3, 3, 3, 4] {
        game.end_turn("Ash")
            .assert_says(&format!("Foe's turn · {ap} AP"));
        game.end_turn("Gary");
    }
}

#[test]
fn ap_never_falls_below_1() {
    duel(ace("Tackle"), with(foe("Tackle"), "AP", "2"), "X8")
        .afflict("Foe", Status::Flinch)
        .afflict("Foe", Status::Confusion)
        .end_turn("Ash")
        .assert_says("Foe's turn · 1 AP (2 − 1 Confusion − 1 Flinch, at least 1)");
}

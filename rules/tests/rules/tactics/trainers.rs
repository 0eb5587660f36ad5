use tallgrass_rules::battle::{Gone, Outcome, Verb};

use super::cast::*;
use crate::kit::rival;

#[test]
fn a_potion_restores_5_and_takes_the_turn() {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "X8");
    game.set_hp("Ace", 10)
        .choose("Ash", "Potion", &[])
        .assert_says("10 → 15 HP.\nFoe's turn");
}

#[test]
fn a_trainer_cannot_act_once_ap_is_spent() {
    let mut game = encounter(ace("Tackle"), foe("Tackle"), "X8");
    game.set_hp("Ace", 10).step("Ash", "B8");
    for verb in [Verb::Item, Verb::Swap, Verb::Catch, Verb::Run] {
        assert!(
            game.refusal("Ash", verb, None)
                .starts_with("That takes a whole turn")
        );
    }
}

#[test]
fn a_swap_takes_the_turn_and_the_newcomer_waits_for_the_next_round() {
    let mut game = duel(ace("Tackle"), foe("Tackle"), "X8");
    game.put("Ace", "F3")
        .choose("Ash", "Swap to Spare", &[])
        .assert_says("Spare stands on F3.\nFoe's turn");
    game.end_turn("Gary").assert_says("Round 2\nSpare's turn");
}

#[test]
fn pp_does_not_return_on_the_bench() {
    // 20 − 16, and 7 back in the turn in which it is swapped out.
    let mut game = duel(ace("Head Smash"), foe("Tackle"), "B8");
    game.choose("Ash", "Head Smash", &[])
        .end_turn("Gary")
        .choose("Ash", "Swap", &[]);
    assert_eq!(
        game.end_turn("Gary")
            .choose("Ash", "Swap", &[])
            .piece("Ace")
            .pp,
        11
    );
}

#[test]
fn u_turn_brings_a_team_mate_to_where_it_ended() {
    let mut game = duel(ace("U-turn"), foe("Tackle"), "D8");
    game.choose("Ash", "U-turn", &[])
        .assert_says("Spare stands on C8.\nFoe's turn");
}

#[test]
fn a_rival_sends_out_its_next_pokemon() {
    let team = [foe("Tackle"), pokemon("Next", "Eevee", 5, "Tackle")];
    let mut game = face(ace("Tackle"), rival("Gary", team), "B8");
    game.set_hp("Foe", 1)
        .choose("Ash", "Tackle", &[])
        .assert_says("Next uses Tackle on Ace");
}

#[test]
fn a_ball_takes_the_turn_at_any_distance() {
    // 30, and 10 for an evolution ahead.
    let mut game = encounter(ace("Tackle"), foe("Tackle"), "X8");
    game.choose("Ash", "Throw", &[&[41]])
        .assert_says("breaks free\nWild Foe's turn");
    game.choose("Ash", "Throw", &[&[40]]);
    assert_eq!(
        game.pokemon("Foe").gone,
        Some(Gone::Caught(game.trainer("Ash")))
    );
}

#[test]
fn running_needs_no_roll_with_the_higher_initiative() {
    let mut game = encounter(ace("Tackle"), with(foe("Tackle"), "Speed", "20"), "X8");
    assert_eq!(
        game.choose("Ash", "Run", &[]).battle.outcome(),
        Some(Outcome::Escaped)
    );
    let mut game = encounter(with(ace("Tackle"), "Initiative", "4"), foe("Tackle"), "X8");
    assert_eq!(game.choose("Ash", "Run", &[&[10]]).battle.outcome(), None);
    assert_eq!(
        game.choose("Ash", "Run", &[&[11]]).battle.outcome(),
        Some(Outcome::Escaped)
    );
}

use tallgrass_rules::battle::{Outcome, Side};

use super::*;

/// Ash's Fast is out against Gary's Slow. Gary has Quick and Slower in reserve, and Ash has Spare.
fn teams(moves: &str) -> Scenario {
    let plain = |name, speed| pokemon(name, "Eevee", speed, "Tackle");
    let ash = [fast(moves), plain("Spare", 3), plain("Last", 3)];
    let mut battle = open(&ash_and_gary(
        ash,
        [slow("Tackle"), plain("Quick", 9), plain("Slower", 1)],
    ));
    battle
        .choose("Gary", "Send out Slow", &[])
        .choose("Ash", "Send out Fast", &[]);
    battle
}

#[test]
fn a_swap_takes_the_whole_turn() {
    let mut battle = teams("Tackle");
    assert_eq!(
        waiting_for(battle.choose("Ash", "Swap to Spare", &[])),
        ["Gary"]
    );
    assert_eq!(
        battle
            .choose("Gary", "Tackle", &[&[10], &[1]])
            .lost("Spare"),
        12
    );
}

#[test]
fn a_replacement_is_free_and_the_order_is_set_anew() {
    for (replacement, first) in [("Send out Quick", "Gary"), ("Send out Slower", "Ash")] {
        let mut battle = teams("Tackle");
        battle.set_hp("Slow", 1);
        battle
            .choose("Ash", "Tackle", &[&[10], &[1]])
            .choose("Gary", replacement, &[]);
        assert_eq!(
            (battle.battle.roster().round, waiting_for(&battle)),
            (2, vec![first])
        );
    }
}

#[test]
fn nobody_takes_a_turn_against_an_empty_field() {
    let mut battle = teams("Take Down");
    battle.set_hp("Fast", 1);
    battle.choose("Ash", "Take Down", &[&[10], &[1; 3]]);
    assert_eq!(waiting_for(&battle), ["Ash"]);
}

#[test]
fn after_a_double_knock_out_the_sides_send_out_as_at_the_start() {
    let mut battle = teams("Explosion");
    battle.set_hp("Slow", 1);
    assert_eq!(
        waiting_for(battle.choose("Ash", "Explosion", &[&[10], &[1; 7]])),
        ["Gary"]
    );
    assert_eq!(
        waiting_for(battle.choose("Gary", "Send out Quick", &[])),
        ["Ash"]
    );
}

#[test]
fn a_move_that_switches_its_user_out_is_followed_by_the_foes_turn() {
    let mut battle = teams("U-turn");
    assert_eq!(
        waiting_for(battle.choose("Ash", "U-turn", &[&[10], &[1; 3]])),
        ["Ash"]
    );
    assert_eq!(
        waiting_for(battle.choose("Ash", "Send out Spare", &[])),
        ["Gary"]
    );
}

#[test]
fn the_bench_clears_stages_and_confusion_but_not_a_burn() {
    let mut battle = teams("Tackle");
    battle.set_stage("Fast", "attack", 6);
    battle.afflict("Fast", Status::Confusion);
    battle.afflict("Fast", Status::Burn);
    battle
        .choose("Ash", "Swap to Spare", &[])
        .choose("Gary", "Hold", &[]);
    assert_eq!(battle.lost("Fast"), 0);
    battle
        .choose("Ash", "Swap to Fast", &[])
        .choose("Gary", "Hold", &[])
        .choose("Ash", "Tackle", &[&[10], &[1]]);
    assert_eq!((battle.lost("Fast"), battle.lost("Slow")), (10, 12));
}

#[test]
fn the_last_knock_out_wins_before_any_burn_and_both_together_draw() {
    let mut battle = duel(fast("Tackle"), slow("Tackle"));
    battle.afflict("Fast", Status::Burn);
    battle.set_hp("Fast", 1);
    battle.set_hp("Slow", 1);
    assert_eq!(
        battle
            .choose("Ash", "Tackle", &[&[10], &[1]])
            .battle
            .outcome(),
        Some(Outcome::Won(Side::First))
    );

    let mut battle = duel(fast("Explosion"), slow("Tackle"));
    assert_eq!(
        battle
            .choose("Ash", "Explosion", &[&[10], &[12; 7]])
            .battle
            .outcome(),
        Some(Outcome::Draw)
    );
}

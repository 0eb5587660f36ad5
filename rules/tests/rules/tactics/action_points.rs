use super::cast::*;

#[test]
fn each_move_costs_1_ap_and_the_last_ends_the_turn() {
    let mut game = duel(with(ace("Tackle"), "AP", "2"), foe("Tackle"), "X8");
    assert!(game.step("Ash", "B8").offers("Ash", "End turn"));
    game.step("Ash", "F8")
        .assert_says("Ace moves B8 → F8 (4 yards, 1 AP).\nFoe's turn");
    game.end_turn("Gary").assert_says("Ace's turn · 2 AP");
}

#[test]
fn a_technique_ends_the_turn() {
    duel(ace("Tackle"), foe("Tackle"), "B8")
        .choose("Ash", "Tackle", &[])
        .assert_says("Foe's turn");
}

#[test]
fn only_the_first_quick_attack_leaves_the_turn_open() {
    let mut game = duel(ace("Quick Attack"), foe("Tackle"), "B8");
    game.choose("Ash", "Quick Attack", &[]);
    let request = game.battle.request(game.trainer("Ash")).unwrap();
    assert!(request.text.contains("3 AP and 16 PP"), "{}", request.text);
    game.choose("Ash", "Quick Attack", &[])
        .assert_says("Foe's turn");
}

#[test]
fn priority_without_damage_ends_the_turn() {
    duel(ace("Protect"), foe("Tackle"), "B8")
        .choose("Ash", "Protect", &[])
        .assert_says("Foe's turn");
}

#[test]
fn a_quick_knock_out_waits_for_the_replacement_and_then_goes_on() {
    let mut game = duel(ace("Tackle"), foe("Quick Attack"), "B8");
    game.set_hp("Ace", 1)
        .end_turn("Ash")
        .choose("Gary", "Quick Attack", &[]);
    game.assert_says("Ash sends out Spare");
    game.choose("Gary", "Quick Attack", &[])
        .assert_says("Spare takes 2");
}

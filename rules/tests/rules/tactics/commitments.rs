use super::cast::*;

#[test]
fn a_charged_technique_is_paid_once_and_follows_its_target() {
    let mut game = duel(ace("Dig"), foe("Tackle"), "B8");
    game.choose("Ash", "Dig · 8 PP", &[])
        .step("Gary", "F8")
        .end_turn("Gary");
    game.assert_says("Ace moves").assert_says("Foe takes 4");
    assert_eq!(game.piece("Ace").pp, 20 - 8 + 7);
}

#[test]
fn it_is_wasted_on_a_target_that_has_got_away() {
    let mut game = duel(ace("Dig"), foe("Tackle"), "B8");
    game.choose("Ash", "Dig", &[])
        .put("Foe", "X8")
        .end_turn("Gary")
        .assert_says("There is nobody for it to reach.");
    assert_eq!(game.square("Ace"), "M8");
}

#[test]
fn recharging_takes_the_whole_turn() {
    duel(ace("Giga Impact"), foe("Tackle"), "B8")
        .choose("Ash", "Giga Impact", &[])
        .end_turn("Gary")
        .assert_says("Ace must recharge.\nFoe's turn");
}

use tallgrass_rules::battle::Verb;

use super::cast::*;
use crate::kit::Scenario;

fn with_pp(moves: &str, pp: u32) -> Scenario {
    let attacker = with(ace(moves), "Stats", &format!("38 9 9 {} 9 9", pp - 2));
    duel(attacker, foe("Tackle"), "B8")
}

#[test]
fn the_rulebooks_10_pp_regains_6_and_23_regains_7() {
    // Aqua Tail costs 10.
    for (max, regained) in [(10, 6), (23, 7)] {
        let mut game = with_pp("Aqua Tail", max);
        assert_eq!(
            game.choose("Ash", "Aqua Tail", &[]).piece("Ace").pp,
            max - 10
        );
        assert_eq!(game.end_turn("Gary").piece("Ace").pp, max - 10 + regained);
    }
}

#[test]
fn pp_returns_up_to_the_maximum() {
    with_pp("Tackle", 20)
        .choose("Ash", "Tackle", &[])
        .end_turn("Gary")
        .assert_says("20/20 PP (16 + 7)");
}

#[test]
fn the_rulebooks_overdraw_pays_6_pp_and_4_hp() {
    let mut game = with_pp("Aqua Tail", 6);
    let ace = game
        .choose("Ash", "Aqua Tail · 6 PP + 4 HP Overdraw", &[])
        .piece("Ace");
    assert_eq!((ace.pp, ace.hp), (0, 36));
    assert_eq!(game.pokemon("Foe").hp, 35);
}

#[test]
fn overdraw_needs_full_pp() {
    let mut game = with_pp("Aqua Tail, Tackle", 6);
    game.choose("Ash", "Aqua Tail", &[]).end_turn("Gary");
    assert_eq!(
        game.refusal("Ash", Verb::Move, Some("aqua tail")),
        "Aqua Tail costs 10 PP: Ace has 5, and it can Overdraw only at its full 6 PP. Move, or end the turn."
    );
}

#[test]
fn overdraw_must_leave_1_hp() {
    let mut game = with_pp("Aqua Tail", 6);
    assert!(game.set_hp("Ace", 5).offers("Ash", "Aqua Tail"));
    let reason = game.set_hp("Ace", 4).refusal("Ash", Verb::Move, None);
    assert!(
        reason.contains("an Overdraw of 4 HP would make it faint"),
        "{reason}"
    );
}

#[test]
fn a_miss_is_paid_for() {
    let mut game = with_pp("Water Gun", 20);
    assert_eq!(game.choose("Ash", "Water Gun", &[&[1]]).piece("Ace").pp, 16);
}

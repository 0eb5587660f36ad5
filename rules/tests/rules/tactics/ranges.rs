use tallgrass_rules::battle::Verb;

use super::cast::*;
use crate::kit::player;

/// The label of the only technique, for a Pokémon that has no AP to move with.
fn from_the_spot(used: &str, size: &str, square: &str) -> Option<String> {
    let attacker = with(with(ace(used), "AP", "1"), "Size", size);
    let mut game = duel(attacker, foe("Tackle"), square);
    game.put("Ace", "A8")
        .labels("Ash")
        .into_iter()
        .find(|label| label.starts_with(used))
}

#[test]
fn short_range_is_6_yards_and_long_range_12() {
    assert!(from_the_spot("Water Gun", "1", "G8").is_some());
    assert!(from_the_spot("Water Gun", "1", "H8").is_none());
    assert!(from_the_spot("Power Gem", "1", "M8").is_some());
    assert!(from_the_spot("Power Gem", "1", "N8").is_none());
    assert!(from_the_spot("Harden", "1", "X8").is_some());
}

#[test]
fn distance_is_to_the_nearest_yard() {
    // 5 across and 4 up is 6.4 yards; 6 and 3 is 6.7.
    assert!(from_the_spot("Water Gun", "1", "F4").is_some());
    assert!(from_the_spot("Water Gun", "1", "G5").is_none());
}

#[test]
fn melee_lunges_2_yards_only_where_it_must() {
    assert_eq!(from_the_spot("Tackle", "0", "B7").unwrap(), "Tackle · 4 PP");
    assert_eq!(
        from_the_spot("Tackle", "0", "D8").unwrap(),
        "Tackle · 4 PP · lunges"
    );
    assert_eq!(from_the_spot("Tackle", "0", "E8"), None);
    let mut game = duel(ace("Tackle"), foe("Tackle"), "D8");
    game.choose("Ash", "Tackle", &[])
        .assert_says("Ace lunges A8 → C8 (2 yards).");
    assert_eq!(game.square("Ace"), "C8");
}

#[test]
fn reach_is_size_from_the_nearest_square_of_the_footprint() {
    // It covers columns A to C.
    assert_eq!(from_the_spot("Tackle", "3", "F8").unwrap(), "Tackle · 4 PP");
    assert_eq!(
        from_the_spot("Tackle", "3", "H8").unwrap(),
        "Tackle · 4 PP · lunges"
    );
    assert_eq!(from_the_spot("Tackle", "3", "I8"), None);
}

#[test]
fn a_technique_out_of_reach_says_how_far() {
    assert_eq!(
        duel(ace("Tackle, Harden"), foe("Tackle"), "X8").refusal("Ash", Verb::Move, Some("tackle")),
        "Tackle reaches 1 yard after a lunge of 2: Foe is 23 yards away, and 3 AP at Speed 4 \
         cannot get in range. Move, or end the turn."
    );
}

#[test]
fn a_spread_technique_hits_all_those_in_range() {
    let other = |name| player(name, [pokemon(name, "Eevee", name.len() as u8, "Tackle")]);
    let mut game = start(
        vec![player("Ash", [ace("Earthquake")]), other("Al")],
        vec![other("Near"), other("Distant")],
    );
    game.put("Near", "G8")
        .put("Distant", "H8")
        .choose("Ash", "Earthquake", &[&[8], &[8]]);
    assert_eq!(
        ["Near", "Al", "Distant"].map(|name| game.pokemon(name).hp),
        [35, 35, 40]
    );
}

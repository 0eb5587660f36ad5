//! Techniques grow with their user's level.

use tallgrass_rules::battle::Setup;
use tallgrass_rules::ruleset::Sheet;

use super::cast::*;
use crate::kit::{Scenario, player};

fn at_level(sheet: Sheet, level: u8) -> Sheet {
    with(sheet, "Level", &level.to_string())
}

#[test]
fn power_and_cost_grow_by_level_plus_5_tenths_unless_that_is_off() {
    // Tackle's 2 is × 1.3 = 2.6 at level 8, × 2.5 at 20 and × 10.5 at 100.
    for (level, growth, power) in [
        (5, "on", 2),
        (8, "on", 3),
        (20, "on", 5),
        (100, "on", 21),
        (100, "off", 2),
    ] {
        let [ash, gary] = [ace("Tackle"), foe("Tackle")].map(|sheet| at_level(sheet, level));
        let mut setup = Setup::new(vec![player("Ash", [ash])], vec![player("Gary", [gary])]);
        setup
            .house_rules
            .set(tactics().info(), "technique-growth", growth)
            .unwrap();
        let mut game = Scenario::start(tactics(), &setup, &[]);
        let beside = format!("{}8", char::from(game.square("Ace").as_bytes()[0] + 1));
        game.put("Foe", &beside)
            .choose("Ash", "Tackle", &[])
            .assert_says(&format!("pays {} PP", 2 * power));
        assert_eq!(game.lost("Foe"), power);
    }
}

#[test]
fn a_grown_wild_pokemon_keeps_the_pp_for_an_attack() {
    // At level 45 it has 90 PP and regains 14. Swords Dance costs 20 and Double-Edge 60.
    let wild = with(
        at_level(foe("Double-Edge, Swords Dance"), 45),
        "Stats",
        "38 9 9 0 9 9",
    );
    let mut game = encounter(at_level(ace("Tackle"), 45), wild, "B8");
    game.choose("Ash", "End turn", &[&[2]])
        .assert_says("90 → 70 PP");
    game.choose("Ash", "End turn", &[&[2]])
        .assert_says("84 → 64 PP");
    game.end_turn("Ash").assert_says("Double-Edge: 78 → 18 PP");
    game.end_turn("Ash").assert_says("holds");
}

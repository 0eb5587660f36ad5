use tallgrass_rules::odds::{ATTACKER, DEFENDER, Odds, face_off};
use tallgrass_rules::ruleset::HouseRules;

use super::*;

#[track_caller]
fn assert_near(found: f64, exact: f64) {
    assert!((found - exact).abs() < 0.005, "{found} is not {exact}");
}

/// Ember hits on 2 to 20. It does (d12 + 13) ÷ 2 − 3, or on a 20 (2d12 + 19) ÷ 2 − 3, to 13 HP.
#[test]
fn the_rulebooks_ember() {
    let sheets = ["Growlithe", "Geodude"].map(|species| kit::generated(rules(), species, 1));
    let battle = face_off(rules(), &HouseRules::default(), sheets, []).unwrap();
    let odds = Odds::of(&battle, ATTACKER, "Ember", DEFENDER).unwrap();
    assert_near(odds.hit, 19.0 / 20.0);
    assert_near(odds.damage[&0], 1.0 / 20.0);
    for damage in 4..=6 {
        assert_near(odds.damage[&damage], 18.0 / 20.0 * 2.0 / 12.0);
    }
    // Only a critical hit whose dice come to 13 or more does 13.
    assert_near(odds.knockout, 1.0 / 20.0 * 78.0 / 144.0);
    assert_eq!(odds.damage.keys().max(), Some(&18));
}

/// Rock Throw needs 4 + 1 + 2, and does 2 × (2d8 + 14) − 5, which is always enough.
#[test]
fn rock_throw_against_raised_evasion() {
    let sheets = [
        read("Geodude\nLevel: 1\n- Rock Throw"),
        kit::generated(rules(), "Growlithe", 1),
    ];
    let stage = Correction::Stage {
        pokemon: DEFENDER,
        stat: "evasion".to_owned(),
        stage: 2,
    };
    let battle = face_off(rules(), &HouseRules::default(), sheets, [stage]).unwrap();
    let odds = Odds::of(&battle, ATTACKER, "Rock Throw", DEFENDER).unwrap();
    assert_near(odds.knockout, 14.0 / 20.0);
    assert_near(odds.damage[&41], 13.0 / 20.0 * 8.0 / 64.0);
}

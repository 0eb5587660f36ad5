use tallgrass_rules::battle::Correction;
use tallgrass_rules::odds::{ATTACKER, DEFENDER, Odds, face_off};
use tallgrass_rules::ruleset::HouseRules;

use super::{guild, team};

fn odds(attacker: &str, used: &str, conditions: impl IntoIterator<Item = Correction>) -> Odds {
    let sheets = [&format!("{attacker}; {used}"), "Eevee; HP: 125; Tackle"]
        .map(|text| team(text, 10).remove(0));
    let battle = face_off(guild(), &HouseRules::default(), sheets, conditions).unwrap();
    Odds::of(&battle, ATTACKER, used, DEFENDER).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 0.005,
        "{found} is not {expected}"
    );
}

#[test]
fn misses_and_critical_hits_multiply() {
    let odds = odds(
        "Scyther",
        "Slash",
        [Correction::Stage {
            pokemon: DEFENDER,
            stat: "evasion".into(),
            stage: 3,
        }],
    );
    assert_near(odds.hit, 0.7);
    assert_near(odds.knockout, 0.07);
    assert_eq!(odds.damage.keys().collect::<Vec<_>>(), [&0, &70, &140]);
    assert_near(odds.damage[&70], 0.63);
}

#[test]
fn a_multi_hit_move_spreads_as_its_dice_do() {
    let odds = odds("Oddish", "Bullet Seed", []);
    assert_near(odds.damage[&50], 3.0 / 8.0 * 0.81);
    assert_near(odds.damage[&75], 3.0 / 8.0 * (0.18 + 0.729));
    assert_near(odds.mean_damage() / 100.0, 3.0 * 1.1 * 25.0 / 100.0);
}

#[test]
fn the_field_counts_and_a_charging_turn_does_not() {
    let odds = odds(
        "Squirtle",
        "Dive",
        [Correction::Field {
            name: "rain".into(),
        }],
    );
    assert_eq!((odds.hit, odds.damage[&120]), (1.0, 1.0));
}

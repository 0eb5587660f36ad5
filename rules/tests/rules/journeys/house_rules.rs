//! The author's open questions. Every roll is a 7, so Ember starts from 7 + 6 + 10 = 23.

use super::*;

fn ember(user: &str, target: &str, house_rules: &[(&str, &str)]) -> u32 {
    let mut setup = ash_and_gary(
        [pokemon("Fast", user, 4, "Ember")],
        [pokemon("Slow", target, 2, "Tackle")],
    );
    for (name, value) in house_rules {
        setup.house_rules.set(rules().info(), name, value).unwrap();
    }
    open(&setup)
        .choose("Ash", "Ember", &[&[7], &[7]])
        .lost("Slow")
}

#[test]
fn the_same_type_bonus_comes_before_type_and_defence() {
    assert_eq!(ember("Vulpix", "Oddish", &[]), 23 * 2 - 5);
    assert_eq!(
        ember("Vulpix", "Oddish", &[("stab", "levels")]),
        (23 + 2) * 2 - 5
    );
    assert_eq!(ember("Vulpix", "Oddish", &[("stab", "half")]), 34 * 2 - 5);
    assert_eq!(ember("Eevee", "Oddish", &[("stab", "half")]), 23 * 2 - 5);
}

#[test]
fn the_suffix_can_be_dropped() {
    assert_eq!(
        ember("Eevee", "Eevee", &[("damage-suffix", "drop")]),
        17 - 5
    );
}

#[test]
fn defence_can_come_before_type() {
    let order = ("damage-order", "defense-first");
    assert_eq!(ember("Eevee", "Oddish", &[order]), (23 - 5) * 2);
    assert_eq!(ember("Eevee", "Kingdra", &[order]), (23 - 5) / 4);
    assert_eq!(
        ember("Vulpix", "Oddish", &[order, ("stab", "half")]),
        (34 - 5) * 2
    );
}

//! Where one move meets another, a type or a status.

use tallgrass_rules::status::Status;

use super::{bout, bouts};
use crate::kit::sparring::Sparring;

#[test]
fn decorate_raises_the_allys_stats() {
    for mut it in bouts(&["Eevee: Decorate", "Eevee: Tackle", "Eevee: Tackle"]) {
        let costs = |it: &mut Sparring| {
            [
                it.cost_to("Foe", &["", "", "Tackle"]),
                it.cost_to("Ace", &["", "Tackle"]),
            ]
        };
        let [allys, foes] = costs(&mut it);
        let after = costs(it.round(&["Decorate"]));
        assert!(after[0] > allys && after[1] == foes, "{}", it.log);
    }
}

#[test]
fn no_retreat_works_for_a_pokemon_that_is_trapped() {
    for mut it in bouts(&["Eevee: No Retreat", "Eevee: Mean Look"]) {
        it.round(&["", "Mean Look"])
            .round(&["No Retreat"])
            .says("+1");
    }
}

#[test]
fn a_type_is_immune_to_powder_sheer_cold_and_traps() {
    for (used, foe) in [
        ("Spore", "Oddish"),
        ("Sheer Cold", "Glalie"),
        ("Mean Look", "Gengar"),
    ] {
        for mut it in bouts(&[&format!("Eevee: {used}"), &format!("{foe}: Tackle")]) {
            assert_eq!(it.cost_to("Foe", &[used]), 0);
            assert!(!it.lacks("trapped").has("Foe", Status::Sleep));
        }
        for mut it in bouts(&[&format!("Eevee: {used}"), "Eevee: Tackle"]) {
            it.round(&[used]).lacks("immune").lacks("No effect");
        }
    }
}

#[test]
fn hyper_drill_goes_through_protect() {
    for (used, gets_through) in [("Hyper Drill", true), ("Tackle", false)] {
        for mut it in bouts(&["Eevee: Protect", "Eevee: Hyper Drill, Tackle"]) {
            let plain = it.cost_to("Ace", &["", used]);
            assert_eq!(
                it.cost_to("Ace", &["Protect", used]) == plain,
                gets_through,
                "{}",
                it.log
            );
        }
    }
}

#[test]
fn lock_on_reaches_a_flier() {
    for (first, reaches) in [("Lock-On", true), ("", false)] {
        for mut it in bouts(&["Eevee: Lock-On, Tackle", "Eevee: Fly"]) {
            let cost = it.round(&[first, "Fly"]).cost_to("Foe", &["Tackle"]);
            assert_eq!(cost > 0, reaches, "{}", it.log);
        }
    }
}

#[test]
fn body_press_is_stronger_after_iron_defense() {
    for mut it in bouts(&["Eevee: Body Press, Iron Defense", "Eevee: Tackle"]) {
        let plain = it.cost_to("Foe", &["Body Press"]);
        assert!(
            it.round(&["Iron Defense"]).cost_to("Foe", &["Body Press"]) > plain,
            "{}",
            it.log
        );
    }
}

#[test]
fn rest_fails_after_worry_seed() {
    for mut it in bouts(&["Eevee: Rest", "Eevee: Tackle, Worry Seed"]) {
        it.round(&["", "Tackle"]).round(&["", "Worry Seed"]);
        assert_eq!(it.cost_to("Ace", &["Rest"]), 0, "{}", it.log);
        assert!(!it.has("Ace", Status::Sleep));
    }
}

#[test]
fn a_ghost_does_not_pay_for_a_second_curse() {
    for mut it in bouts(&["Gengar: Curse", "Eevee: Tackle"]) {
        assert_eq!(it.hp("Ace") / 2, it.cost_to("Ace", &["Curse"]));
        assert_eq!(it.cost_to("Ace", &["Curse"]), 0, "{}", it.log);
    }
}

#[test]
fn a_second_trick_room_ends_the_first() {
    for mut it in bouts(&["Eevee: Trick Room", "Eevee: Tackle"]) {
        it.round(&["Trick Room"])
            .lacks("Trick Room ends")
            .round(&["Trick Room"])
            .says("Trick Room ends");
    }
}

#[test]
fn scald_thaws_its_target() {
    for mut it in bouts(&["Eevee: Scald", "Eevee: Tackle"]) {
        let log = it
            .afflict("Foe", Status::Frozen)
            .round(&["Scald"])
            .log
            .clone();
        let after_the_hit = log
            .split_once("Foe takes")
            .unwrap()
            .1
            .lines()
            .nth(1)
            .unwrap();
        assert!(after_the_hit.contains("no longer frozen"), "{log}");
    }
}

#[test]
fn a_slower_taunt_lasts_three_of_the_foes_turns() {
    for game in ["guild", "journeys"] {
        let mut it = bout(game, &["Eevee: Tackle, Growl", "Eevee: Taunt"]);
        it.round(&["Tackle", "Taunt"]);
        for _ in 0..2 {
            it.round(&["Tackle"]).lacks("Taunt ends");
        }
        it.round(&["Tackle"])
            .says("Taunt ends")
            .round(&["Growl"])
            .says("Attack falls");
    }
}

#[test]
fn a_slower_encore_does_too() {
    for game in ["guild", "journeys"] {
        let mut it = bout(game, &["Eevee: Tackle, Growl", "Eevee: Encore"]);
        it.round(&["Tackle", "Encore"]);
        for _ in 0..2 {
            it.round(&["Tackle"]).lacks("Encore ends");
        }
        it.round(&["Tackle"]).says("Encore ends");
    }
}

#[test]
fn stomping_tantrum_is_doubled_after_a_failure_but_not_after_protect() {
    for game in ["guild", "journeys"] {
        let mut it = bout(game, &["Eevee: Protect", "Eevee: Stomping Tantrum, Snore"]);
        let plain = it.cost_to("Ace", &["", "Stomping Tantrum"]);
        it.round(&["Protect", "Stomping Tantrum"]);
        assert_eq!(it.cost_to("Ace", &["", "Stomping Tantrum"]), plain);
        assert!(
            it.round(&["", "Snore"])
                .cost_to("Ace", &["", "Stomping Tantrum"])
                > plain
        );
    }
}

#[test]
fn thunder_is_more_accurate_under_gravity() {
    let needed = |log: &str| -> u8 {
        let after = log.split_once("needs ").unwrap().1;
        after
            .split(|c: char| !c.is_numeric())
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    for game in ["journeys", "tactics"] {
        let mut it = bout(game, &["Eevee: Thunder, Gravity", "Eevee: Tackle"]);
        let plain = needed(&it.round(&["Thunder"]).log);
        assert!(
            needed(&it.round(&["Gravity"]).round(&["Thunder"]).log) < plain,
            "{}",
            it.log
        );
    }
}

#[test]
fn an_uproar_is_over_when_its_user_faints() {
    let mut it = bout(
        "guild",
        &["Eevee: Uproar", "Eevee: Fissure, Spore", "Eevee: Tackle"],
    );
    it.round(&["Uproar"]).set_hp("Ace", 0);
    assert!(
        it.round(&["", "Spore"]).has("Pal", Status::Sleep),
        "{}",
        it.log
    );
}

#[test]
fn psych_up_copies_focus_energy() {
    let mut it = bout("guild", &["Eevee: Psych Up, Tackle", "Eevee: Focus Energy"]);
    it.round(&["Tackle", "Focus Energy"]).lacks("Critical hit");
    it.round(&["Psych Up"])
        .round(&["Tackle"])
        .says("Critical hit · 1d10 → 7 · needs 9");
}

#[test]
fn roost_at_full_hp_fails_and_leaves_its_user_flying() {
    for mut it in bouts(&["Pidgey: Roost", "Eevee: Earthquake"]) {
        assert_eq!(it.cost_to("Ace", &["Roost", "Earthquake"]), 0, "{}", it.log);
    }
}

#[test]
fn a_second_fake_out_in_the_first_turn_of_tactics_fails() {
    let mut it = bout("tactics", &["Eevee: Fake Out", "Eevee: Tackle"]);
    // Power 2, and nothing for equal stats.
    assert_eq!(it.cost_to("Foe", &["Fake Out, Fake Out"]), 2, "{}", it.log);
    assert_eq!(it.log.matches("Ace uses Fake Out").count(), 2, "{}", it.log);
}

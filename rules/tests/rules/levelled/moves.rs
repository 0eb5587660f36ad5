use tallgrass_rules::status::Status;

use crate::guild::{HP, duel};

#[test]
fn protect_lasts_a_round_and_fails_twice_in_a_row() {
    let mut s = duel("Rattata; Tackle", "Eevee; Protect; Detect");
    let lost = ["Protect", "Detect", "Protect", "Hold", "Detect"]
        .map(|guard| s.round("Tackle", guard, &[]).lost("Eevee"));
    assert_eq!(lost, [0, 40, 40, 80, 80]);
}

#[test]
fn a_spiky_shield_hurts_only_those_who_touch_it_and_feint_gets_through() {
    for (used, lost) in [
        ("Tackle", [HP / 8, 0]),
        ("Swift", [0, 0]),
        ("Feint", [0, 30]),
    ] {
        let mut s = duel(&format!("Rattata; {used}"), "Eevee; Spiky Shield");
        assert_eq!(
            [
                s.round(used, "Spiky Shield", &[]).lost("Rattata"),
                s.lost("Eevee")
            ],
            lost,
            "{used}"
        );
    }
}

#[test]
fn a_hidden_pokemon_is_reached_only_by_certain_moves() {
    for (hiding, reaching, damage) in [
        ("Fly", "Gust", 80),
        ("Dig", "Earthquake", 200),
        ("Dive", "Surf", 180),
    ] {
        for (used, damage) in [("Swift", 0), (reaching, damage)] {
            let mut s = duel(&format!("Rattata; {hiding}"), &format!("Eevee; {used}"));
            assert_eq!(
                [s.round(hiding, used, &[]).lost("Rattata"), s.lost("Eevee")],
                [damage, 0]
            );
            assert!(s.labels("Ash").is_empty() && s.pick("Gary", "Hold", &[]).lost("Eevee") > 0);
        }
    }
}

#[test]
fn a_lost_turn_breaks_a_charge() {
    let mut s = duel("Rattata; Fly", "Eevee; Tackle");
    s.give("Rattata", Status::Paralysis, &[])
        .round("Fly", "Hold", &[4])
        .pick("Gary", "Tackle", &[1]);
    assert_eq!([s.lost("Rattata"), s.lost("Eevee")], [40, 0]);
}

#[test]
fn hyper_beam_costs_the_next_turn() {
    let mut s = duel("Rattata; Hyper Beam", "Eevee; Tackle");
    s.round("Hyper Beam", "Hold", &[])
        .pick("Gary", "Hold", &[])
        .assert_says("Rattata must recharge.");
    assert!(s.lost("Eevee") == 150 && s.offers("Ash", "Hyper Beam"));
}

#[test]
fn thrash_runs_three_turns_and_confuses() {
    let mut s = duel("Rattata; Thrash", "Eevee; Tackle");
    s.round("Thrash", "Hold", &[])
        .pick("Gary", "Hold", &[])
        .pick("Gary", "Hold", &[1]);
    assert!(s.lost("Eevee") == 360 && s.has("Rattata", Status::Confusion));
}

#[test]
fn rollout_doubles_for_five_turns_and_starts_over() {
    let mut s = duel("Geodude; Rollout", "Eevee; Tackle");
    s.pick("Ash", "Rollout", &[]);
    assert_eq!(
        [(); 5].map(|()| s.pick("Gary", "Hold", &[]).lost("Eevee")),
        [30, 90, 210, 450, 930]
    );
    assert_eq!(s.round("Rollout", "Hold", &[]).lost("Eevee"), 960);
}

#[test]
fn drain_and_recoil_follow_the_hp_really_taken() {
    let mut s = duel(
        "Oddish; Giga Drain; Double-Edge",
        "Eevee; HP: 105; Tackle | Pidgey; Tackle",
    );
    assert_eq!(
        s.set_hp("Oddish", 100)
            .round("Giga Drain", "Hold", &[])
            .pokemon("Oddish")
            .hp,
        137
    );
    assert_eq!(
        s.round("Double-Edge", "Hold", &[]).pokemon("Oddish").hp,
        137 - 30 / 3
    );
}

#[test]
fn fixed_damage_ignores_bonuses_and_stages() {
    for (used, damage) in [
        ("Seismic Toss", 50),
        ("Dragon Rage", 40),
        ("Super Fang", HP / 2),
    ] {
        let mut s = duel(&format!("Rattata; Level: 50; {used}"), "Eevee; Tackle");
        assert_eq!(
            s.stage("Rattata", "attack", 6)
                .round(used, "Hold", &[])
                .lost("Eevee"),
            damage
        );
    }
}

#[test]
fn counter_returns_this_rounds_physical_hit_twice() {
    let mut s = duel("Machop; Counter", "Eevee; Tackle; Swift");
    assert_eq!(
        ["Tackle", "Hold", "Swift"].map(|used| s.round("Counter", used, &[]).lost("Eevee")),
        [80; 3]
    );
}

#[test]
fn false_swipe_and_endure_leave_one_hp() {
    for (used, answer) in [("False Swipe", "Hold"), ("Tackle", "Endure")] {
        let mut s = duel(&format!("Scyther; {used}"), "Eevee; HP: 10; Endure");
        assert_eq!(s.round(used, answer, &[]).pokemon("Eevee").hp, 1);
    }
}

#[test]
fn conditional_moves_fail_outside_their_moment() {
    let mut s = duel(
        "Meowth; Fake Out; Sucker Punch; Dream Eater",
        "Eevee; Tackle; Growl",
    );
    assert_eq!(
        s.round("Fake Out", "Tackle", &[])
            .round("Fake Out", "Hold", &[])
            .lost("Eevee"),
        40
    );
    assert_eq!(
        s.round("Dream Eater", "Hold", &[])
            .round("Sucker Punch", "Hold", &[])
            .lost("Eevee"),
        40
    );
    assert_eq!(
        s.round("Sucker Punch", "Tackle", &[])
            .round("Sucker Punch", "Growl", &[])
            .lost("Eevee"),
        110
    );
}

#[test]
fn rest_heals_only_if_it_can_bring_sleep() {
    let mut s = duel("Snorlax; Rest", "Eevee; Tackle");
    s.set_hp("Snorlax", 500)
        .give("Snorlax", Status::Paralysis, &[])
        .field("electric");
    assert_eq!(s.round("Rest", "Hold", &[4]).pokemon("Snorlax").hp, 500);
    assert_eq!(
        s.field("no-terrain")
            .round("Rest", "Hold", &[4])
            .lost("Snorlax"),
        0
    );
    assert_eq!(s.pokemon("Snorlax").statuses, Status::Sleep);
}

#[test]
fn curse_depends_on_its_users_type() {
    let mut s = duel("Gastly; Curse", "Snorlax; Curse");
    s.round("Curse", "Curse", &[]).round("Curse", "Hold", &[]);
    assert_eq!([s.lost("Gastly"), s.lost("Snorlax")], [HP / 2, 2 * HP / 4]);
    assert!(
        s.notes().starts_with("Attack +1 · Defense +1 · Speed −1"),
        "{}",
        s.notes()
    );
}

#[test]
fn copycat_repeats_the_last_move() {
    let mut s = duel("Rattata; Swift", "Eevee; Copycat");
    assert_eq!(
        s.round("Hold", "Copycat", &[])
            .round("Swift", "Copycat", &[])
            .lost("Rattata"),
        60
    );
}

#[test]
fn some_moves_change_types_or_the_chart() {
    let mut s = duel(
        "Mew; Soak; Freeze-Dry; Smack Down; Earthquake",
        "Pidgey; Tackle",
    );
    assert_eq!(
        s.round("Smack Down", "Hold", &[])
            .round("Earthquake", "Hold", &[])
            .lost("Pidgey"),
        100 + 100
    );
    assert_eq!(
        s.round("Soak", "Hold", &[])
            .round("Freeze-Dry", "Hold", &[99])
            .lost("Pidgey"),
        200 + 140
    );
}

#[test]
fn some_moves_read_other_stages() {
    for (used, damage) in [
        ("Foul Play", 95 * 15 * 8 / 100),
        ("Body Press", 80 * 13 * 8 / 100),
        ("Sacred Sword", 90),
    ] {
        let mut s = duel(&format!("Mew; {used}"), "Squirtle; Tackle");
        s.stage("Mew", "defense", 3)
            .stage("Squirtle", "attack", 5)
            .stage("Squirtle", "defense", 2);
        assert_eq!(
            s.round(used, "Hold", &[]).lost("Squirtle"),
            damage,
            "{used}"
        );
    }
}

#[test]
fn a_move_that_is_not_wholly_built_plays_only_what_is_right_by_itself() {
    let mut s = duel("Rattata; Fire Pledge; Sky Drop", "Eevee; Tackle");
    s.round("Fire Pledge", "Hold", &[])
        .assert_says("Needs a ruling: Fire Pledge: Not run: combining with an ally's Pledge");
    s.round("Sky Drop", "Hold", &[])
        .assert_says("Needs a ruling: Sky Drop: Not run: carrying its target");
    assert_eq!(s.lost("Eevee"), 80);
}

#[test]
fn a_changed_power_and_a_failure_give_their_reasons() {
    let mut s = duel("Gastly; Hex; Dream Eater; Flail", "Squirtle; Tackle");
    s.round("Dream Eater", "Hold", &[])
        .assert_says("It fails, unless the target is asleep.");
    s.round("Flail", "Hold", &[])
        .assert_says("Its power is 20 (it grows as the user's HP falls).");
    s.give("Squirtle", Status::Paralysis, &[])
        .round("Hex", "Hold", &[]);
    s.assert_says("Its power is 130, not 65 (200% as the target is burned or");
}

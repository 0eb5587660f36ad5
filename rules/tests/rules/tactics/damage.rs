use tallgrass_rules::ruleset::Sheet;

use super::cast::*;

fn dealt(attacker: Sheet, used: &str, target: Sheet) -> u32 {
    let mut game = duel(attacker, target, "B8");
    40 - game.choose("Ash", used, &[]).pokemon("Foe").hp
}

#[test]
fn the_rulebooks_base_3_with_12_against_7_is_power_5() {
    let target = with(foe("Tackle"), "Stats", "38 9 9 18 9 6");
    duel(with(ace("Swift"), "Stats", "38 9 9 18 11 9"), target, "D8")
        .choose("Ash", "Swift", &[])
        .assert_says(
            "Damage: power 3 + 2 for Special Attack 12 against Special Defense 7 = 5\nFoe takes 5",
        );
}

#[test]
fn the_bonus_is_1_for_a_lead_and_1_per_full_5() {
    let against_10 = |attack: u32| {
        let attacker = with(
            ace("Tackle"),
            "Stats",
            &format!("38 {} 9 18 9 9", attack - 1),
        );
        dealt(attacker, "Tackle", foe("Tackle"))
    };
    assert_eq!(
        [1, 10, 11, 14, 15, 19, 20].map(against_10),
        [2, 2, 3, 3, 4, 4, 5]
    );
}

#[test]
fn each_type_step_doubles_or_halves_down_to_1() {
    let on = |used, species| dealt(ace(used), used, pokemon("Foe", species, 5, "Tackle"));
    // Aqua Tail and Slam have power 5 and 4, and Tackle 2.
    assert_eq!(on("Aqua Tail", "Charmander"), 10);
    assert_eq!(on("Aqua Tail", "Geodude"), 20);
    assert_eq!(on("Aqua Tail", "Squirtle"), 2);
    assert_eq!(on("Slam", "Aron"), 1);
    assert_eq!(on("Tackle", "Aron"), 1);
    assert_eq!(on("Tackle", "Gastly"), 0);
}

#[test]
fn a_stage_is_5_points_of_the_stat() {
    duel(ace("Tackle"), foe("Tackle"), "B8")
        .set_stage("Ace", "attack", 2)
        .set_stage("Foe", "defense", -1)
        .choose("Ash", "Tackle", &[])
        .assert_says(
            "power 2 + 4 for Attack 20 (10 at stage +2) against Defense 5 (10 at stage −1) = 6",
        );
}

#[test]
fn hits_are_summed_and_stats_count_once() {
    duel(ace("Double Hit"), foe("Tackle"), "B8")
        .set_stage("Ace", "attack", 1)
        .choose("Ash", "Double Hit", &[])
        .assert_says("power 2 × 2 hits + 2 for")
        .assert_says("Foe takes 6");
}

#[test]
fn a_power_that_varies_is_converted_as_it_comes() {
    // Flail has 200 at 1 HP, and with no listed power it costs 4.
    duel(ace("Flail"), foe("Tackle"), "B8")
        .set_hp("Ace", 1)
        .choose("Ash", "Flail · 4 PP", &[])
        .assert_says("Its power is 10 (")
        .assert_says("Foe takes 10");
}

#[test]
fn a_screen_halves_the_damage() {
    duel(ace("Reflect"), foe("Slam"), "B8")
        .choose("Ash", "Reflect", &[])
        .choose("Gary", "Slam", &[])
        .assert_says("= 4 · ÷ 2 Reflect = 2");
}

#[test]
fn protect_lasts_until_its_users_next_turn_and_fails_twice_in_a_row() {
    let mut game = duel(ace("Protect"), foe("Tackle"), "B8");
    game.choose("Ash", "Protect", &[])
        .choose("Gary", "Tackle", &[]);
    assert_eq!(game.pokemon("Ace").hp, 40);
    game.choose("Ash", "Protect", &[])
        .choose("Gary", "Tackle", &[]);
    assert_eq!(game.pokemon("Ace").hp, 38);
}

#[test]
fn a_quick_technique_in_between_does_not_allow_protect_every_turn() {
    let mut game = duel(ace("Protect / Quick Attack"), foe("Tackle"), "B8");
    game.choose("Ash", "Protect", &[])
        .end_turn("Gary")
        .choose("Ash", "Quick Attack", &[])
        .choose("Ash", "Protect", &[])
        .assert_says("twice in a row");
    assert_eq!(game.choose("Gary", "Tackle", &[]).lost("Ace"), 2);
}

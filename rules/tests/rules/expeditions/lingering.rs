use super::*;

fn using(name: &str) -> Scenario {
    duel(pip().learning(name), rex().learning("Growl"))
}

#[test]
fn focus_energy_makes_a_critical_one_success_easier() {
    let mut s = duel(pip().with(Brawl, 2).learning("Focus Energy"), rex());
    s.round("Focus Energy, Hold", "611")
        .round("Jab, Hold", "666 1111")
        .assert_says("3 successes · critical hit");
}

#[test]
fn endure_leaves_one_hp_for_that_round() {
    let mut s = using("Endure");
    assert_eq!(
        s.set_hp("Pip", 2).round("Endure, Jab", "6  6 66").hp("Pip"),
        1
    );
    assert_eq!(s.round("Hold, Jab", "6 11").hp("Pip"), 0);
}

#[test]
fn charge_adds_two_dice_to_one_electric_move() {
    let mut s = duel(
        pip().learning("Charge").knowing(elemental(Type::Electric)),
        rex(),
    );
    s.round("Charge, Hold", "6")
        .round("Jab, Hold", "6 11")
        .round("Strike, Hold", "6 1111")
        .round("Strike, Hold", "6 11");
}

#[test]
fn defense_curl_adds_two_dice_to_rollout() {
    let mut s = duel(pip().learning("Defense Curl").learning("Rollout"), rex());
    s.round("Defense Curl, Hold", "6")
        .round("Rollout, Hold", "6 1111");
}

#[test]
fn a_stockpile_is_spent_for_two_dice_a_layer() {
    let mut s = duel(pip().learning("Stockpile").learning("Spit Up"), rex());
    s.round("Stockpile, Hold, Stockpile, Hold", "6 6")
        .round("Spit Up, Hold", "6 111111")
        .assert_says("effect 4");
    s.round("Spit Up, Hold", "").assert_says("It fails");
}

#[test]
fn lock_on_gives_the_next_rounds_move_high_accuracy() {
    using("Lock-On")
        .round("Lock-On, Hold", "6")
        .round("Jab, Hold", "11")
        .round("Jab, Hold", "1");
}

#[test]
fn stomp_cannot_miss_a_minimized_target_and_gains_two_dice() {
    let mut s = duel(pip().learning("Minimize"), rex().learning("Stomp"));
    s.round("Minimize, Stomp", "6  11111 111")
        .assert_says("minimized target 2");
}

#[test]
fn taunt_bars_support_moves_for_three_rounds_even_one_already_declared() {
    let mut s = using("Taunt");
    s.round("Taunt, Growl", "6")
        .assert_says("Taunt keeps Rex from using Growl.");
    assert_eq!(
        s.press("Hold, Hold, Hold", "").labels("Gary"),
        ["Jab", "Hold"]
    );
    assert_eq!(
        s.press("Hold, Hold", "").labels("Gary"),
        ["Jab", "Growl", "Hold"]
    );
}

#[test]
fn disable_encore_torment_and_imprison_narrow_the_choice() {
    for (name, left) in [
        ("Disable", "Growl"),
        ("Encore", "Jab"),
        ("Torment", "Growl"),
        ("Imprison", "Growl"),
    ] {
        let mut s = duel(pip().learning("Growl"), rex().learning(name));
        s.round(&format!("Jab, {name}"), "1 6");
        assert_eq!(s.labels("Ash"), [left, "Hold"], "{name}");
    }
}

#[test]
fn throat_chop_bars_sound_moves() {
    using("Throat Chop")
        .round("Throat Chop, Growl", "6 1111")
        .assert_says("keeps Rex from using Growl");
}

#[test]
fn a_wild_pokemon_rolls_only_among_the_moves_left_to_it() {
    let mut s = encounter([pip().learning("Taunt")], rex().learning("Growl"));
    s.round("Taunt", "1  6 1")
        .round("Hold", "1")
        .assert_says("Wild Rex declares Jab.");
}

#[test]
fn leech_seed_moves_one_hp_a_round_but_not_from_a_grass_type() {
    let mut s = using("Leech Seed");
    s.set_hp("Pip", 5)
        .round("Leech Seed, Hold, Hold, Hold", "6");
    assert_eq!((s.hp("Pip"), s.hp("Rex")), (7, 8));
    assert_eq!(
        duel(pip().learning("Leech Seed"), rex().typed(Type::Grass, None))
            .round("Leech Seed, Hold", "6")
            .hp("Rex"),
        10
    );
}

#[test]
fn a_ghosts_curse_costs_half_its_hp_and_takes_one_a_round() {
    let mut s = duel(pip().typed(Type::Ghost, None).learning("Curse"), rex());
    s.round("Curse, Hold, Hold, Hold", "6");
    assert_eq!((s.hp("Pip"), s.hp("Rex")), (5, 8));
}

#[test]
fn wrap_rolls_a_chance_die_for_one_hp_in_each_of_four_rounds() {
    let mut s = using("Wrap");
    s.round("Wrap, Hold", "6 11 4")
        .round(&"Hold, ".repeat(8), "3 5 6");
    assert_eq!(s.hp("Rex"), 6);
}

#[test]
fn aqua_ring_rolls_a_chance_die_while_its_user_is_hurt() {
    let mut s = using("Aqua Ring");
    s.round("Aqua Ring, Hold", "6").set_hp("Pip", 5);
    assert_eq!(
        s.round("Hold, Hold", "3")
            .round("Hold, Hold", "4")
            .hp("Pip"),
        6
    );
}

#[test]
fn ingrain_holds_its_user_against_roar() {
    let mut s = teams(
        [pip().learning("Ingrain"), mon("Sub")],
        [rex().learning("Roar")],
    );
    s.press("Ingrain, Roar", "6 6")
        .assert_says("Ingrain protects Pip.");
    assert_eq!(s.waits_for(), (2, "Ash", Step::Act));
}

#[test]
fn yawn_brings_sleep_at_the_end_of_the_next_round() {
    let mut s = using("Yawn");
    assert!(!s.round("Yawn, Hold", "6").has("Rex", Sleep));
    assert!(s.round("Hold, Hold", "1").has("Rex", Sleep));
}

#[test]
fn worry_seed_and_uproar_keep_sleep_away() {
    let mut s = duel(pip().learning("Worry Seed").knowing(hex(Sleep)), rex());
    s.round("Worry Seed, Hold", "6")
        .round("Hex, Hold", "6")
        .assert_says("Insomnia protects Rex.");
    assert!(
        !using("Uproar")
            .afflict("Rex", Sleep)
            .round("Uproar", "6 1111")
            .has("Rex", Sleep)
    );
}

#[test]
fn wish_heals_three_at_the_end_of_the_next_round() {
    let mut s = using("Wish");
    assert_eq!(s.set_hp("Pip", 1).round("Wish, Hold", "6").hp("Pip"), 1);
    assert_eq!(s.round("Hold, Hold", "").hp("Pip"), 4);
}

#[test]
fn healing_wish_restores_the_next_to_come_in() {
    let mut s = teams([pip().learning("Healing Wish"), mon("Sub")], [rex()]);
    s.set_hp("Sub", 1)
        .afflict("Sub", Poison)
        .round("Healing Wish, Hold", "6");
    assert_eq!(
        (s.hp("Pip"), s.hp("Sub"), s.has("Sub", Poison)),
        (0, 10, false)
    );
}

#[test]
fn reflect_takes_one_off_physical_hits_until_it_is_broken() {
    let mut s = duel(pip().learning("Reflect"), rex().learning("Brick Break"));
    s.round("Reflect, Jab", "6  6 66")
        .assert_says("− 1 Reflect = 1");
    s.round("Hold, Brick Break", "6 6611")
        .assert_says("2 − DEF 0 = 2")
        .assert_says("Reflect ends on Ash's side.");
}

#[test]
fn safeguard_stops_statuses_and_mist_stops_drops() {
    let mut s = duel(
        pip().learning("Safeguard").learning("Mist"),
        rex().knowing(hex(Poison)).learning("Growl"),
    );
    s.round("Safeguard, Hex", "6 6")
        .assert_says("Safeguard protects Pip.");
    s.round("Mist, Growl", "6 6")
        .assert_says("Mist protects Pip.");
    assert!(s.notes("Pip").is_empty() && !s.has("Pip", Poison));
}

#[test]
fn tailwind_adds_two_dexterity() {
    using("Tailwind")
        .round("Tailwind, Hold", "6")
        .round("Jab, Hold", "111")
        .assert_says("Dex 3 (1 + 2)");
}

#[test]
fn trick_room_reverses_the_order_of_moves() {
    let mut s = using("Trick Room");
    s.round("Trick Room, Hold", "6")
        .round("Jab, Jab", "1 1")
        .assert_in_order("Rex uses", "Pip uses");
}

#[test]
fn hazards_meet_whoever_comes_in_but_only_rocks_reach_a_flier() {
    for (name, words) in [
        ("Stealth Rock", "takes 1 from"),
        ("Spikes", "takes 1 from"),
        ("Toxic Spikes", "is poisoned"),
        ("Sticky Web", "gets Dex −1"),
    ] {
        for kind in [Type::Normal, Type::Flying] {
            let mut s = teams(
                [pip().learning(name)],
                [rex(), mon("Tom").typed(kind, None)],
            );
            s.press(&format!("{name}, Hold, Swap to Tom"), "6");
            assert_eq!(
                s.log().contains(&format!("Tom {words}")),
                kind == Type::Normal || name == "Stealth Rock",
                "{name}"
            );
        }
    }
}

#[test]
fn rapid_spin_clears_hazards() {
    let mut s = duel(pip().learning("Spikes"), rex().learning("Rapid Spin"));
    s.round("Spikes, Rapid Spin", "6  6 111")
        .assert_says("Spikes ends on Gary's side.");
}

#[test]
fn magnet_rise_escapes_ground_moves() {
    let mut s = duel(
        pip().learning("Magnet Rise"),
        rex().knowing(elemental(Type::Ground)),
    );
    s.round("Magnet Rise, Strike", "6 6")
        .assert_says("Magnet Rise protects Pip.");
}

#[test]
fn roost_smack_down_and_gravity_let_ground_moves_hit_a_flier() {
    let flier = || pip().typed(Type::Flying, None).learning("Roost");
    let digger = || {
        rex()
            .knowing(elemental(Type::Ground))
            .learning("Smack Down")
            .learning("Gravity")
    };
    assert_eq!(
        duel(flier(), digger())
            .set_hp("Pip", 9)
            .round("Roost, Strike", "6  6 66")
            .hp("Pip"),
        8
    );
    assert_eq!(
        duel(flier(), digger())
            .round("Hold, Smack Down, Hold, Strike", "6 111  6 66")
            .hp("Pip"),
        7
    );
    assert_eq!(
        duel(flier(), digger())
            .round("Hold, Gravity, Hold, Strike", "6  1 66")
            .hp("Pip"),
        8
    );
}

#[test]
fn smack_down_brings_a_flying_charger_down() {
    let mut s = duel(pip().learning("Fly"), rex().learning("Smack Down"));
    assert_eq!(
        s.round("Fly, Smack Down", "6 111").waits_for(),
        (2, "Ash", Step::Act)
    );
}

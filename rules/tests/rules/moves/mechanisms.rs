//! One or two moves of each family. The judge stages them all, in Guild.

use tallgrass_rules::status::Status;

use super::{bout, bouts};

#[test]
fn rain_strengthens_water_and_weakens_fire_for_five_rounds() {
    for mut it in bouts(&["Eevee: Rain Dance, Water Gun, Incinerate", "Eevee: Tackle"]) {
        let [water, fire] = ["Water Gun", "Incinerate"].map(|used| it.cost_to("Foe", &[used]));
        it.round(&["Rain Dance"]);
        assert!(it.cost_to("Foe", &["Water Gun"]) > water, "{}", it.log);
        assert!(it.cost_to("Foe", &["Incinerate"]) < fire, "{}", it.log);
        it.round(&[]);
        assert!(it.cost_to("Foe", &["Water Gun"]) > water, "{}", it.log);
        assert_eq!(it.cost_to("Foe", &["Water Gun"]), water, "{}", it.log);
    }
}

#[test]
fn a_sandstorm_costs_a_sixteenth_but_spares_rock() {
    for game in ["guild", "journeys", "tactics"] {
        let mut it = bout(game, &["Geodude: Sandstorm", "Eevee: Tackle"]);
        let full = it.hp("Ace");
        assert_eq!(it.hp("Foe") / 16, it.cost_to("Foe", &["Sandstorm"]));
        assert_eq!(it.hp("Ace"), full);
    }
}

#[test]
fn electric_terrain_keeps_the_grounded_awake() {
    for (foe, sleeps) in [("Eevee: Tackle", false), ("Pidgey: Tackle", true)] {
        for mut it in bouts(&["Eevee: Electric Terrain, Spore", foe]) {
            it.round(&["Electric Terrain"]).round(&["Spore"]);
            assert_eq!(it.log.contains("Foe is asleep"), sleeps, "{}", it.log);
        }
    }
}

#[test]
fn future_sight_strikes_two_rounds_later() {
    for mut it in bouts(&["Eevee: Future Sight", "Eevee: Tackle"]) {
        let costs =
            [&["Future Sight"][..], &[], &[], &[]].map(|moves| it.cost_to("Foe", moves) > 0);
        assert_eq!(costs, [false, false, true, false], "{}", it.battle.rules());
    }
}

#[test]
fn destiny_bond_takes_the_attacker_along() {
    for mut it in bouts(&["Eevee: Destiny Bond", "Eevee: Tackle"]) {
        it.set_hp("Ace", 1).round(&["Destiny Bond", "Tackle"]);
        assert_eq!([it.hp("Ace"), it.hp("Foe")], [0, 0], "{}", it.log);
    }
}

#[test]
fn perish_song_fells_everyone_at_the_end_of_its_fourth_round() {
    for mut it in bouts(&["Eevee: Perish Song", "Eevee: Tackle"]) {
        assert!(it.round(&["Perish Song"]).round(&[]).round(&[]).hp("Foe") > 0);
        assert_eq!(
            [it.round(&[]).hp("Ace"), it.hp("Foe")],
            [0, 0],
            "{}",
            it.log
        );
    }
}

#[test]
fn a_substitute_costs_a_quarter_and_takes_hits_and_statuses() {
    for mut it in bouts(&["Eevee: Substitute", "Eevee: Tackle, Toxic"]) {
        assert_eq!(
            it.hp("Ace") / 4,
            it.cost_to("Ace", &["Substitute", "Toxic"])
        );
        assert_eq!(it.cost_to("Ace", &["", "Tackle"]), 0, "{}", it.log);
    }
}

#[test]
fn pain_split_shares_out_both_pokemons_hp() {
    for mut it in bouts(&["Eevee: Pain Split", "Eevee: Tackle"]) {
        it.set_hp("Ace", 10)
            .set_hp("Foe", 50)
            .round(&["Pain Split"]);
        assert_eq!([it.hp("Ace"), it.hp("Foe")], [30, 30], "{}", it.log);
    }
}

#[test]
fn heart_swap_takes_the_foes_raises() {
    for mut it in bouts(&["Eevee: Heart Swap, Tackle", "Eevee: Swords Dance"]) {
        let plain = it.cost_to("Foe", &["Tackle", "Swords Dance"]);
        assert!(
            it.round(&["Heart Swap"]).cost_to("Foe", &["Tackle"]) > plain,
            "{}",
            it.log
        );
    }
}

#[test]
fn copycat_transform_and_metronome_use_other_moves() {
    for mut it in bouts(&[
        "Ditto: Copycat, Metronome, Transform",
        "Squirtle: Water Gun",
    ]) {
        it.round(&["", "Water Gun"]);
        assert!(it.cost_to("Foe", &["Copycat"]) > 0, "{}", it.log);
        assert!(
            it.round(&["Transform"]).cost_to("Foe", &["Water Gun"]) > 0,
            "{}",
            it.log
        );
    }
    for mut it in bouts(&["Eevee: Metronome", "Eevee: Tackle"]) {
        it.round(&["Metronome"]).says("Move (one of");
    }
}

#[test]
fn sleep_talk_uses_another_of_the_sleepers_moves() {
    let mut it = bout("guild", &["Eevee: Sleep Talk, Tackle", "Eevee: Tackle"]);
    assert_eq!(it.cost_to("Foe", &["Sleep Talk"]), 0);
    assert_eq!(
        it.afflict("Ace", Status::Sleep)
            .cost_to("Foe", &["Sleep Talk"]),
        40
    );
}

#[test]
fn follow_me_draws_an_attack_from_an_ally() {
    for mut it in bouts(&["Eevee: Follow Me", "Eevee: Tackle", "Eevee: Tackle"]) {
        assert!(it.cost_to("Pal", &["", "Tackle on Pal"]) > 0, "{}", it.log);
        assert_eq!(
            it.cost_to("Pal", &["Follow Me", "Tackle on Pal"]),
            0,
            "{}",
            it.log
        );
        it.says("Ace takes");
    }
}

#[test]
fn soak_makes_a_ghost_a_water_type() {
    for mut it in bouts(&["Eevee: Soak, Tackle", "Gengar: Tackle"]) {
        assert_eq!(it.cost_to("Foe", &["Tackle"]), 0);
        assert!(
            it.round(&["Soak"]).cost_to("Foe", &["Tackle"]) > 0,
            "{}",
            it.log
        );
    }
}

#[test]
fn high_jump_kick_at_a_ghost_costs_half_the_hp() {
    for mut it in bouts(&["Eevee: High Jump Kick", "Gengar: Tackle"]) {
        assert_eq!(
            it.hp("Ace") / 2,
            it.cost_to("Ace", &["High Jump Kick"]),
            "{}",
            it.log
        );
    }
}

#[test]
fn return_has_a_power_of_102_where_no_sheet_gives_happiness() {
    assert_eq!(
        bout("guild", &["Eevee: Return", "Eevee: Tackle"]).cost_to("Foe", &["Return"]),
        102
    );
    for (game, power) in [("journeys", "power is 102"), ("tactics", "power is 5")] {
        bout(game, &["Eevee: Return", "Eevee: Tackle"])
            .round(&["Return"])
            .says(power);
    }
}

#[test]
fn a_move_that_is_withheld_says_what_is_missing_and_does_nothing() {
    for mut it in bouts(&["Eevee: Sky Drop", "Eevee: Tackle"]) {
        assert_eq!(it.cost_to("Foe", &["Sky Drop"]), 0);
        it.says("ruling");
    }
}

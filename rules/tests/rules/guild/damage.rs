use super::{duel, duel_with, guild};
use crate::kit;

/// Cut has the power of 50 that the rulebook gives Tackle.
#[test]
fn the_rulebooks_level_bonuses() {
    for (level, damage) in [(19, 50), (20, 60), (29, 60), (30, 70), (100, 140)] {
        let mut s = duel(&format!("Rattata; Level: {level}; Cut"), "Eevee; Tackle");
        assert_eq!(
            s.round("Cut", "Hold", &[]).lost("Eevee"),
            damage,
            "level {level}"
        );
    }
}

#[test]
fn the_rulebooks_earthquakes() {
    let cases = [
        (19, 1, "Eevee", 0, 110),
        (19, 2, "Eevee", 0, 120),
        (20, 1, "Eevee", 0, 121),
        (19, 1, "Pikachu", 0, 220),
        (19, 0, "Pikachu", -1, 220),
        (20, 0, "Pikachu", -1, 242),
    ];
    for (level, attack, target, defense, damage) in cases {
        let mut s = duel(
            &format!("Geodude; Level: {level}; Earthquake"),
            &format!("{target}; Tackle"),
        );
        s.stage("Geodude", "attack", attack)
            .stage(target, "defense", defense);
        assert_eq!(s.round("Earthquake", "Hold", &[]).lost(target), damage);
    }
}

#[test]
fn the_rulebooks_three_hits_with_a_critical_in_the_middle() {
    let mut s = duel("Oddish; Bullet Seed", "Eevee; Tackle");
    s.pick("Ash", "Bullet Seed", &[])
        .choose("Gary", "Hold", &[&[4], &[9, 10, 1]]);
    assert_eq!(s.lost("Eevee"), 100);
}

#[test]
fn a_multi_hit_move_gets_its_level_bonus_once() {
    for (face, hits) in [(1, 2), (3, 2), (4, 3), (6, 3), (7, 4), (8, 5)] {
        let mut s = duel("Oddish; Level: 30; Bullet Seed", "Eevee; Tackle");
        s.pick("Ash", "Bullet Seed", &[])
            .choose("Gary", "Hold", &[&[face], &vec![1; hits]]);
        assert_eq!(s.lost("Eevee"), 25 * hits as u32 + 20);
    }
}

#[test]
fn the_sum_is_rounded_once_and_shown_step_by_step() {
    let mut s = duel(
        "Rattata; Level: 30; Vine Whip",
        "Charmander; Level: 20; Tackle",
    );
    s.stage("Rattata", "attack", 1)
        .stage("Charmander", "defense", -3)
        .round("Vine Whip", "Hold", &[]);
    s.assert_says(
        "Damage: power 45 + 20 level bonus = 65 · × 1.1 (Attack +1) = 71.5 \
         · × 0.5 (not very effective) = 35.75 · × 1.3 (target's Defense −3) = 46.475 \
         · rounded down = 46 · − 10 target's level bonus = 36",
    );
    assert_eq!(s.lost("Charmander"), 36);
}

#[test]
fn a_hit_that_the_level_bonus_cancels_does_five_and_an_immune_one_nothing() {
    let mut s = duel(
        "Squirtle; Level: 15; Water Gun; Mud Slap",
        "Charizard; Level: 100; Tackle",
    );
    assert_eq!(s.round("Water Gun", "Hold", &[]).lost("Charizard"), 5);
    assert_eq!(s.round("Mud-Slap", "Hold", &[]).lost("Charizard"), 5);
}

#[test]
fn level_defense_can_be_taken_off_early() {
    for (when, damage) in [("last", (40 + 40) * 2 - 40), ("early", 40 * 2)] {
        let mut s = duel_with(
            ("level-defense", when),
            "Squirtle; Level: 51; Water Gun",
            "Vulpix; Level: 50; Tackle",
        );
        assert_eq!(s.round("Water Gun", "Hold", &[]).lost("Vulpix"), damage);
    }
}

#[test]
fn stages_count_for_their_own_category_only() {
    let mut s = duel("Rattata; Water Gun", "Eevee; Tackle");
    s.stage("Rattata", "attack", 6).stage("Eevee", "defense", 6);
    s.stage("Rattata", "special-attack", -5)
        .stage("Eevee", "special-defense", 2);
    assert_eq!(s.round("Water Gun", "Hold", &[]).lost("Eevee"), 16);
}

#[test]
fn stages_stop_at_six_and_end_with_a_switch() {
    let mut s = duel(
        "Scyther; Swords Dance; Tackle | Pidgey; Tackle",
        "Eevee; Tackle",
    );
    for _ in 0..4 {
        s.round("Swords Dance", "Hold", &[]);
    }
    s.assert_says("Attack cannot go any higher");
    assert_eq!(s.round("Tackle", "Hold", &[]).lost("Eevee"), 64);
    s.round("Swap to Pidgey", "Hold", &[])
        .round("Swap to Scyther", "Hold", &[]);
    assert_eq!(s.round("Tackle", "Hold", &[]).lost("Eevee"), 64 + 40);
}

#[test]
fn only_a_high_critical_move_rolls_for_double_damage() {
    let mut s = duel("Scyther; Slash; Tackle", "Eevee; Tackle");
    assert_eq!(s.round("Slash", "Hold", &[9]).lost("Eevee"), 70);
    assert_eq!(s.round("Slash", "Hold", &[10]).lost("Eevee"), 70 + 140);
    assert_eq!(s.round("Tackle", "Hold", &[]).lost("Eevee"), 70 + 140 + 40);
}

#[test]
fn focus_energy_gives_two_in_ten_and_stops_at_five() {
    let mut s = duel("Scyther; Focus Energy; Tackle", "Eevee; Tackle");
    for least in [9, 8, 7, 6, 6] {
        s.set_hp("Eevee", super::HP)
            .round("Focus Energy", "Hold", &[]);
        s.round("Tackle", "Hold", &[least - 1])
            .round("Tackle", "Hold", &[least]);
        assert_eq!(s.lost("Eevee"), 40 + 80);
    }
}

#[test]
fn sand_attack_makes_one_move_in_ten_miss() {
    let mut s = duel("Pidgey; Sand Attack", "Eevee; Tackle; Swift");
    assert_eq!(s.round("Sand Attack", "Tackle", &[1]).lost("Pidgey"), 0);
    assert_eq!(s.round("Hold", "Tackle", &[2]).lost("Pidgey"), 40);
    assert_eq!(s.round("Hold", "Swift", &[]).lost("Pidgey"), 100);
}

#[test]
fn accuracy_and_evasion_add_up_to_nine_and_never_offset() {
    for (accuracy, evasion, misses) in [(6, 2, 2), (-3, -6, 3), (-2, 3, 5), (-6, 6, 9)] {
        let mut s = duel("Rattata; Tackle", "Eevee; Tackle");
        s.stage("Rattata", "accuracy", accuracy)
            .stage("Eevee", "evasion", evasion);
        assert_eq!(s.round("Tackle", "Hold", &[misses]).lost("Eevee"), 0);
        assert_eq!(s.round("Tackle", "Hold", &[misses + 1]).lost("Eevee"), 40);
    }
}

#[test]
fn the_video_games_accuracy_is_ignored() {
    let mut s = duel("Squirtle; Hydro Pump", "Eevee; Tackle");
    assert_eq!(s.round("Hydro Pump", "Hold", &[]).lost("Eevee"), 110);
}

#[test]
fn a_one_hit_knock_out_hits_three_times_in_ten_and_never_a_higher_level() {
    let mut s = duel("Diglett; Fissure", "Eevee; Horn Drill");
    assert_eq!(s.round("Fissure", "Horn Drill", &[7]).lost("Eevee"), 0);
    s.assert_says("No effect: the target's level is higher.");
    assert_eq!(s.round("Fissure", "Hold", &[8]).hp("Eevee"), 0);

    let banned = duel_with(
        ("one-hit-knockouts", "banned"),
        "Diglett; Fissure; Scratch",
        "Eevee; Tackle",
    );
    assert!(banned.offers("Ash", "Scratch") && !banned.offers("Ash", "Fissure"));
}

#[test]
fn no_hit_does_less_than_five() {
    // 95 + 90 = 185, halved to 92, less the level bonus of 90, would be 2.
    let mut s = duel(
        "Clefable; Level: 100; Moonblast; Fairy Wind",
        "Charizard; Level: 100; Tackle",
    );
    assert_eq!(s.round("Moonblast", "Hold", &[100]).lost("Charizard"), 5);
}

#[test]
fn hp_is_ten_per_level_unless_the_sheet_says() {
    let hp = |lines: &str| {
        kit::read(guild(), &format!("Eevee\n{lines}- Tackle"))
            .profile()
            .max_hp
    };
    assert_eq!(
        [hp(""), hp("Level: 12\n"), hp("Level: 12\nHP: 77\n")],
        [1000, 120, 77]
    );
}

#[test]
fn a_pokemon_in_the_air_underground_or_underwater_is_out_of_reach() {
    for (used, power) in [("Fly", 90), ("Dig", 80), ("Dive", 80)] {
        let mut s = duel(&format!("Mew; {used}"), "Eevee; Tackle");
        assert_eq!(s.round(used, "Tackle", &[]).lost("Mew"), 0, "{used}");
        assert_eq!(s.pick("Gary", "Hold", &[]).lost("Eevee"), power, "{used}");
    }
}

#[test]
fn smack_down_brings_down_a_flier_of_any_type() {
    let mut s = duel("Mew; Fly", "Eevee; Smack Down");
    s.round("Fly", "Smack Down", &[]).idle(1);
    assert_eq!([s.lost("Mew"), s.lost("Eevee")], [50, 0]);
}

#[test]
fn boomburst_goes_by_the_special_stages_alone() {
    let mut s = duel("Exploud; Boomburst", "Eevee; Tackle");
    s.stage("Exploud", "attack", 6).stage("Eevee", "defense", 6);
    s.stage("Exploud", "special-attack", 1);
    // 140 × 1.1.
    assert_eq!(s.round("Boomburst", "Hold", &[]).lost("Eevee"), 154);
}

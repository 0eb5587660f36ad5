use tallgrass_rules::status::Status;

use super::{HP, duel};

#[test]
fn a_move_or_ability_lays_a_terrain_for_five_rounds() {
    for kind in ["Electric", "Grassy", "Misty", "Psychic"] {
        let name = format!("{kind} Terrain");
        let mut by_move = duel(&format!("Mew; {name}"), "Eevee; Tackle");
        by_move.round(&name, "Hold", &[]);
        let mut by_ability = duel(
            &format!("Mew; Ability: {kind} Surge; Tackle"),
            "Eevee; Tackle",
        );
        by_ability.idle(1);
        for mut s in [by_move, by_ability] {
            assert_eq!(s.idle(3).notes(), format!("{name} (1 round)"));
            assert_eq!(s.idle(1).notes(), "");
        }
    }
}

#[test]
fn three_terrains_add_three_tenths_for_a_user_on_the_ground() {
    for (terrain, used, power) in [
        ("electric", "Shock Wave", 60),
        ("grassy", "Magical Leaf", 60),
        ("psychic", "Psyshock", 80),
    ] {
        for (user, tenths) in [("Rattata", 13), ("Pidgey", 10)] {
            let mut s = duel(
                &format!("{user}; Level: 20; {used}"),
                "Eevee; Ability: Levitate; Tackle",
            );
            assert_eq!(
                s.field(terrain).round(used, "Hold", &[]).lost("Eevee"),
                (power + 10) * tenths / 10
            );
        }
    }
}

#[test]
fn electric_terrain_keeps_the_grounded_awake_and_free_of_yawns() {
    for (target, sleeps) in [("Eevee", false), ("Pidgey", true)] {
        for used in ["Spore", "Yawn"] {
            let mut s = duel(&format!("Paras; {used}"), &format!("{target}; Tackle"));
            s.field("electric")
                .round(used, "Hold", &[])
                .idle(u32::from(used == "Yawn"));
            assert_eq!(s.has(target, Status::Sleep), sleeps, "{used} {target}");
        }
    }
}

#[test]
fn grassy_terrain_heals_those_on_the_ground_and_not_underground() {
    let mut s = duel("Diglett; Dig", "Pidgey; Tackle");
    s.field("grassy")
        .set_hp("Diglett", HP - 500)
        .set_hp("Pidgey", HP - 500)
        .idle(1);
    assert_eq!([s.lost("Diglett"), s.lost("Pidgey")], [400, 500]);
    assert_eq!(s.round("Dig", "Hold", &[]).lost("Diglett"), 400);
}

#[test]
fn grassy_terrain_halves_three_moves_with_their_level_bonus() {
    let cases: [(&str, &[u32], u32); 3] = [
        ("Earthquake", &[], 100),
        ("Bulldoze", &[], 60),
        ("Magnitude", &[10], 70),
    ];
    for (used, dice, power) in cases {
        let mut s = duel(&format!("Geodude; Level: 30; {used}"), "Eevee; Tackle");
        s.field("grassy")
            .round(used, "Hold", dice)
            .assert_says(&format!("Eevee takes {}:", (power + 20) / 2));
    }
}

#[test]
fn misty_terrain_halves_dragon_moves_and_wards_the_grounded() {
    for (target, damage, statuses) in [("Eevee", 42, 0), ("Pidgey", 85, 2)] {
        let mut s = duel(
            "Mew; Dragon Pulse; Glare; Confuse Ray",
            &format!("{target}; Tackle"),
        );
        assert_eq!(
            s.field("misty")
                .round("Dragon Pulse", "Hold", &[])
                .lost(target),
            damage
        );
        s.round("Glare", "Hold", &[]).round(
            "Confuse Ray",
            "Hold",
            if statuses > 0 { &[4] } else { &[] },
        );
        assert_eq!(s.pokemon(target).statuses.len(), statuses);
    }
}

#[test]
fn psychic_terrain_stops_raised_priority_against_the_grounded() {
    let hastened = [
        ("Levitate", "Quick Attack"),
        ("Prankster", "Growl"),
        ("Gale Wings", "Gust"),
        ("Triage", "Absorb"),
    ];
    for (ability, used) in hastened {
        for (target, is_stopped) in [("Eevee", true), ("Pidgey", false)] {
            let mut s = duel(
                &format!("Mew; Ability: {ability}; {used}"),
                &format!("{target}; Tackle"),
            );
            s.field("psychic").round(used, "Hold", &[]);
            assert_eq!(
                s.log().contains("shielded by Psychic Terrain"),
                is_stopped,
                "{used} {target}"
            );
        }
    }
}

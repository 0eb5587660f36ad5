use tallgrass_rules::status::Status;

use super::{HP, duel, duel_with};

const SETTERS: [(&str, &str, &str); 4] = [
    ("Sunny Day", "Drought", "Sun"),
    ("Rain Dance", "Drizzle", "Rain"),
    ("Sandstorm", "Sand Stream", "Sandstorm"),
    ("Snowscape", "Snow Warning", "Snow"),
];
const STRONG: [(&str, &str); 3] = [
    ("Desolate Land", "Harsh Sun"),
    ("Primordial Sea", "Heavy Rain"),
    ("Delta Stream", "Strong Winds"),
];

#[test]
fn sun_and_rain_change_fire_and_water() {
    let cases = [
        ("sun", 100, 30),
        ("rain", 30, 100),
        ("harsh-sun", 100, 0),
        ("heavy-rain", 0, 100),
    ];
    for (weather, fire, water) in cases {
        let mut s = duel_with(
            ("weather", weather),
            "Rattata; Incinerate",
            "Eevee; Flip Turn",
        );
        s.round("Incinerate", "Flip Turn", &[]);
        assert_eq!(
            [s.lost("Eevee"), s.lost("Rattata")],
            [fire, water],
            "{weather}"
        );
    }
}

#[test]
fn a_move_or_ability_brings_weather_for_five_rounds() {
    for (used, ability, weather) in SETTERS {
        let mut by_move = duel(&format!("Rattata; {used}"), "Eevee; Tackle");
        by_move.round(used, "Hold", &[]);
        let mut by_ability = duel(
            &format!("Rattata; Ability: {ability}; Tackle"),
            "Eevee; Tackle",
        );
        by_ability.idle(1);
        for mut s in [by_move, by_ability] {
            assert_eq!(s.idle(3).notes(), format!("{weather} (1 round)"));
            assert_eq!(s.idle(1).notes(), "");
        }
    }
}

#[test]
fn the_slower_setter_has_the_last_word() {
    let s = duel(
        "Rattata; Level: 5; Ability: Drought; Tackle",
        "Eevee; Ability: Drizzle; Tackle",
    );
    assert_eq!(s.notes(), "Sun (5 rounds)");
}

#[test]
fn standing_weather_stays_and_returns() {
    let mut s = duel_with(("weather", "rain"), "Rattata; Sunny Day", "Eevee; Tackle");
    assert_eq!(s.idle(6).notes(), "Rain");
    assert_eq!(s.round("Sunny Day", "Hold", &[]).notes(), "Sun (4 rounds)");
    assert_eq!(s.idle(4).notes(), "Rain");
}

#[test]
fn solar_beam_is_instant_in_sun_and_halved_in_rain() {
    let mut s = duel_with(("weather", "sun"), "Oddish; Solar Beam", "Eevee; Tackle");
    assert_eq!(s.round("Solar Beam", "Hold", &[]).lost("Eevee"), 120);
    assert_eq!(
        s.field("rain")
            .round("Solar Beam", "Hold", &[])
            .lost("Eevee"),
        120
    );
    assert_eq!(s.pick("Gary", "Hold", &[]).lost("Eevee"), 120 + 60);
}

#[test]
fn rain_halves_synthesis() {
    for (weather, healed) in [("none", HP / 2), ("rain", HP / 4)] {
        let mut s = duel_with(("weather", weather), "Oddish; Synthesis", "Eevee; Tackle");
        assert_eq!(
            s.set_hp("Oddish", 1)
                .round("Synthesis", "Hold", &[])
                .pokemon("Oddish")
                .hp,
            1 + healed
        );
    }
}

#[test]
fn nobody_freezes_in_the_sun() {
    let mut s = duel_with(("weather", "sun"), "Snorunt; Ice Beam", "Eevee; Tackle");
    assert!(
        !s.round("Ice Beam", "Hold", &[])
            .has("Eevee", Status::Frozen)
    );
    assert!(
        s.field("none")
            .round("Ice Beam", "Hold", &[1, 1])
            .has("Eevee", Status::Frozen)
    );
}

#[test]
fn sand_spares_three_types_and_raises_their_special_defense() {
    for (species, neutral, power) in [
        ("Diglett", "Dragon Pulse", 85),
        ("Nosepass", "Dragon Pulse", 85),
        ("Klink", "Shock Wave", 60),
    ] {
        let mut s = duel_with(
            ("weather", "sandstorm"),
            &format!("Rattata; {neutral}"),
            &format!("{species}; Tackle"),
        );
        s.round(neutral, "Hold", &[]);
        assert_eq!([s.lost("Rattata"), s.lost(species)], [100, power * 9 / 10]);
    }
}

#[test]
fn hail_spares_ice_types() {
    let mut s = duel_with(("weather", "hail"), "Snorunt; Tackle", "Eevee; Tackle");
    assert_eq!([s.idle(1).lost("Snorunt"), s.lost("Eevee")], [0, 100]);
}

#[test]
fn strong_winds_take_away_flying_weaknesses_but_not_stealth_rock() {
    let mut s = duel(
        "Mew; Ability: Delta Stream; Shock Wave; Ice Shard; Stealth Rock",
        "Pidgey; Tackle | Dragonite; Tackle",
    );
    assert_eq!(s.round("Shock Wave", "Hold", &[]).lost("Pidgey"), 60);
    s.round("Stealth Rock", "Hold", &[])
        .round("Ice Shard", "Swap to Dragonite", &[]);
    assert_eq!(s.lost("Dragonite"), HP / 4 + 40);
}

#[test]
fn by_the_games_rule_strong_winds_leave_the_other_types_weakness() {
    let mut s = duel_with(
        ("strong-winds", "games"),
        "Mew; Ability: Delta Stream; Ice Shard",
        "Rayquaza; Tackle",
    );
    assert_eq!(s.round("Ice Shard", "Hold", &[]).lost("Rayquaza"), 80);
}

#[test]
fn a_strong_weather_stops_the_ordinary_moves_and_abilities() {
    for (source, strong) in STRONG {
        for (used, ability, _) in SETTERS {
            let foes = format!("Eevee; {used} | Pidgey; Ability: {ability}; Tackle");
            let mut s = duel(&format!("Mew; Ability: {source}; Tackle"), &foes);
            assert_eq!(
                s.round("Hold", used, &[])
                    .round("Hold", "Swap to Pidgey", &[])
                    .notes(),
                strong
            );
        }
    }
}

#[test]
fn a_strong_weather_lasts_while_a_source_is_out_with_its_ability() {
    for (source, strong) in STRONG {
        let holder = format!("Mew; Ability: {source}; Tackle | Pidgey; Tackle");
        for (ash, gary) in [
            ("Swap to Pidgey", "Hold"),
            ("Hold", "Gastro Acid"),
            ("Hold", "Worry Seed"),
        ] {
            let mut s = duel(&holder, "Eevee; Gastro Acid; Worry Seed");
            assert_eq!(s.idle(6).notes(), strong);
            assert!(
                !s.round(ash, gary, &[]).notes().contains(strong),
                "{source} {gary}"
            );
        }
        assert_eq!(
            duel(&holder, &holder.replace("Mew", "Abra"))
                .round("Swap to Pidgey", "Hold", &[])
                .notes(),
            strong
        );
    }
}

#[test]
fn one_strong_weather_replaces_another_for_good() {
    let mut s = duel(
        "Mew; Ability: Desolate Land; Tackle",
        "Eevee; Tackle | Abra; Ability: Primordial Sea; Tackle",
    );
    assert_eq!(s.round("Hold", "Swap to Abra", &[]).notes(), "Heavy Rain");
    assert_eq!(s.round("Hold", "Swap to Eevee", &[]).notes(), "");
}

#[test]
fn air_lock_and_cloud_nine_suppress_any_weather() {
    for ability in ["Air Lock", "Cloud Nine"] {
        let cases = [
            ("harsh-sun", "Water Gun", 40),
            ("heavy-rain", "Incinerate", 60),
            ("strong-winds", "Shock Wave", 120),
            ("hail", "Tackle", 40),
        ];
        for (weather, used, damage) in cases {
            let mut s = duel_with(
                ("weather", weather),
                &format!("Mew; Ability: {ability}; {used}"),
                "Pidgey; Tackle",
            );
            assert_eq!(
                s.round(used, "Hold", &[]).lost("Pidgey"),
                damage,
                "{weather}"
            );
        }
    }
}

use tallgrass_rules::dex::Dex;

use super::cast::*;
use crate::kit::{generated, read, section};

/// What a Pokémon with base stats of 0 has gained.
fn growth(level: u8, nature: &str) -> String {
    let text = format!("Eevee\nLevel: {level}\nNature: {nature}\nStats: 0 0 0 0 0 0\n- Tackle");
    section(&read(tactics(), &text).card(), "Stats")
        .lines()
        .take(2)
        .collect::<Vec<_>>()
        .join(" / ")
}

fn on_the_field(species: &str) -> String {
    section(&generated(tactics(), species, 5).card(), "On the field")
}

#[test]
fn base_stats_are_a_tenth_of_the_games_with_halves_up() {
    // Eevee is 55 / 55 / 50 / 45 / 65, and PP is the mean of 5 and 7.
    let base = |species| {
        section(
            &tactics().species_card(&Dex::builtin(), species).unwrap(),
            "Base stats",
        )
    };
    assert_eq!(base("Eevee"), "HP 6 · Atk 6 · Def 5\nPP 6 · SpA 5 · SpD 7");
    // Charmander's 60 and 50 give a mean of 5½.
    assert_eq!(
        base("Charmander"),
        "HP 4 · Atk 5 · Def 4\nPP 6 · SpA 6 · SpD 5"
    );
}

#[test]
fn a_neutral_stat_gains_one_a_level_and_stamina_one_more() {
    assert_eq!(
        growth(1, "none"),
        "HP 2 · Atk 1 · Def 1 / PP 2 · SpA 1 · SpD 1"
    );
    assert_eq!(
        growth(10, "Hardy"),
        "HP 20 · Atk 10 · Def 10 / PP 20 · SpA 10 · SpD 10"
    );
}

#[test]
fn a_nature_acts_on_odd_levels_only() {
    let at = |level| growth(level, "+Physical -Special");
    assert_eq!(at(1), "HP 3 · Atk 2 · Def 2 / PP 1 · SpA 0 · SpD 0");
    assert_eq!(at(2), "HP 5 · Atk 3 · Def 3 / PP 3 · SpA 1 · SpD 1");
    assert_eq!(at(3), "HP 8 · Atk 5 · Def 5 / PP 4 · SpA 1 · SpD 1");
}

#[test]
fn the_stat_where_a_row_and_a_column_cross_is_neutral() {
    assert_eq!(
        growth(5, "+Offense -Special"),
        "HP 10 · Atk 8 · Def 5 / PP 7 · SpA 5 · SpD 2"
    );
    assert_eq!(
        growth(5, "+Defense -Stamina"),
        "HP 7 · Atk 5 · Def 8 / PP 7 · SpA 5 · SpD 8"
    );
}

#[test]
fn the_games_natures_stand_for_lines() {
    for (name, lines) in [
        ("Adamant", "+Physical -Special"),
        ("Timid", "+Offense -Physical"),
        ("Relaxed", "+Defense -Offense"),
        ("Rash", "+Special -Stamina"),
        ("Gentle", "+Stamina -Defense"),
    ] {
        assert_eq!(growth(9, name), growth(9, lines), "{name}");
    }
}

#[test]
fn size_goes_by_weight_and_sets_ap_and_evasion() {
    // 1.8, 2, 90.5, 100, 460 and 950 kg; Speed 56, 60, 100, 80, 30 and 90.
    for (species, figures) in [
        (
            "Pidgey",
            "Size 0 (1 × 1, reach 1) · Speed 3 · AP 4 · Evasion 8 · Initiative 6",
        ),
        (
            "Pichu",
            "Size 1 (1 × 1, reach 1) · Speed 4 · AP 4 · Evasion 8 · Initiative 6",
        ),
        (
            "Charizard",
            "Size 2 (2 × 2, reach 2) · Speed 5 · AP 3 · Evasion 8 · Initiative 10",
        ),
        (
            "Venusaur",
            "Size 3 (3 × 3, reach 3) · Speed 4 · AP 2 · Evasion 6 · Initiative 8",
        ),
        (
            "Snorlax",
            "Size 4 (4 × 4, reach 4) · Speed 3 · AP 2 · Evasion 4 · Initiative 3",
        ),
        (
            "Groudon",
            "Size 5 (5 × 5, reach 5) · Speed 5 · AP 2 · Evasion 5 · Initiative 9",
        ),
    ] {
        assert_eq!(on_the_field(species), figures, "{species}");
    }
}

#[test]
fn a_sheets_own_lines_win_and_what_follows_from_them_follows() {
    let figures = |lines| {
        section(
            &read(tactics(), &format!("Pidgey\n{lines}\n- Gust")).card(),
            "On the field",
        )
    };
    assert_eq!(
        figures("Size: 3\nSpeed: 9"),
        "Size 3 (3 × 3, reach 3) · Speed 9 · AP 2 · Evasion 11 · Initiative 6"
    );
    assert!(
        figures("AP: 6\nEvasion: 2\nInitiative: 0").ends_with("AP 6 · Evasion 2 · Initiative 0")
    );
}

#[test]
fn techniques_take_power_cost_and_range_from_the_games() {
    for (name, figures) in [
        ("Tackle", "power 2 · 4 PP · Melee"),
        ("Poison Sting", "power 1 · 2 PP · Short Range (6 yards)"),
        (
            "Rock Throw",
            "power 3 · 6 PP · Short Range (6 yards) · needs Evasion + 1",
        ),
        ("Earthquake", "power 5 · 10 PP · Short Range (6 yards)"),
        ("Psybeam", "power 3 · 6 PP · Short Range (6 yards)"),
        ("Luster Purge", "power 5 · 10 PP · Long Range (12 yards)"),
        ("Burning Jealousy", "power 4 · 8 PP · Long Range (12 yards)"),
        ("Growl", "Support · 4 PP · Long Range (12 yards)"),
        ("Harden", "Support · 4 PP · Self"),
    ] {
        let card = section(&tactics().move_card(&Dex::builtin(), name).unwrap(), "Move");
        assert!(card.ends_with(figures), "{name}: {card}");
    }
}

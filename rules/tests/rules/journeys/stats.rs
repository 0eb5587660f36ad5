use super::*;

fn stats(species: &str, level: u8) -> (String, u32) {
    let sheet = kit::generated(rules(), species, level);
    (section(&sheet.card(), "Stats"), sheet.profile().max_hp)
}

#[test]
fn level_one_is_a_tenth_of_the_base_with_halves_up() {
    let growlithe = "6 HP / 7 Atk / 5 Def / 7 SpA / 5 SpD / 6 Spe · Evasion 1";
    assert_eq!(stats("Growlithe", 1), (growlithe.to_owned(), 1 + 18));
    let geodude = "4 HP / 8 Atk / 10 Def / 3 SpA / 3 SpD / 2 Spe · Evasion 0";
    assert_eq!(stats("Geodude", 1), (geodude.to_owned(), 1 + 12));
}

/// Growlithe's bases are Atk 70, SpA 70, Spe 60, HP 55, SpD 50 and Def 45.
#[test]
fn later_levels_deal_points_from_the_highest_base_down() {
    let expected = [
        (
            2,
            "6 HP / 8 Atk / 5 Def / 7 SpA / 5 SpD / 6 Spe · Evasion 1",
            20,
        ),
        (
            4,
            "6 HP / 8 Atk / 5 Def / 8 SpA / 5 SpD / 7 Spe · Evasion 1",
            22,
        ),
        (
            8,
            "7 HP / 9 Atk / 6 Def / 8 SpA / 6 SpD / 7 Spe · Evasion 1",
            29,
        ),
        (
            100,
            "22 HP / 24 Atk / 21 Def / 24 SpA / 21 SpD / 23 Spe · Evasion 4",
            166,
        ),
    ];
    for (level, line, hp) in expected {
        assert_eq!(stats("Growlithe", level), (line.to_owned(), hp));
    }
}

#[test]
fn a_stats_line_wins() {
    let sheet = read(
        "Growlithe\nLevel: 7\nStats: Speed 40, HP 11, Attack 1, Defence 2, Sp. Atk 3, Sp. Def 4\n- Ember",
    );
    assert_eq!(
        section(&sheet.card(), "Stats"),
        "11 HP / 1 Atk / 2 Def / 3 SpA / 4 SpD / 40 Spe · Evasion 6"
    );
    assert_eq!(sheet.profile().max_hp, 7 + 33);
}

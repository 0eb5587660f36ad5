use tallgrass_rules::ruleset::Edit;

use super::*;

const TEAM: &str = include_str!("../../../../sheets/journeys/team.txt");
const TEN: &str = "Moves: Tackle, Leer, Ember, Bite, Gust, Harden, Howl, Roar, Dig, Surf";

fn error(text: &str) -> String {
    rules().read(text, &Dex::builtin()).unwrap_err().to_string()
}

#[test]
fn every_species_generates_with_automated_moves_and_reads_back() {
    let dex = Dex::builtin();
    for (species, level) in dex.all_species().zip([1, 5, 37, 100].into_iter().cycle()) {
        let sheet = kit::generated(rules(), &species.name, level);
        assert!(
            (1..=10).contains(&sheet.profile().moves.len()),
            "{}",
            species.name
        );
        for text in [sheet.write(), sheet.write_bbcode()] {
            let again = rules().read(&text, &dex).unwrap().remove(0);
            assert_eq!((&again.sheet, again.notes), (&sheet, Vec::new()));
        }
    }
}

#[test]
fn the_sample_team_is_canonical() {
    let team = rules().read(TEAM, &Dex::builtin()).unwrap();
    assert_eq!(
        itertools::join(team.iter().map(|one| one.sheet.write()), "\n"),
        TEAM
    );
}

#[test]
fn a_pokemon_knows_at_most_ten_moves() {
    assert_eq!(read(&format!("Eevee\n{TEN}")).profile().moves.len(), 10);
    assert!(error(&format!("Eevee\n{TEN}\n- Swift")).contains("at most 10 moves"));
}

#[test]
fn default_moves_are_read_as_people_type_them() {
    let sheet = read(&format!("Eevee\ndefault moves: SURF, dig ,surf\n{TEN}"));
    assert!(sheet.write().contains("Default Moves: Surf / Dig\n"));
    assert_eq!(
        section(&sheet.card(), "Default moves"),
        "Tackle, Leer, Dig, Surf"
    );
}

#[test]
fn a_bad_line_is_named() {
    let cases = [
        ("Default Moves: Swift", "Line 2, Default Moves:", "Swift"),
        (
            "Default Moves: Tackle / Leer / Ember / Bite / Gust",
            "Line 2, Default Moves:",
            "at most 4",
        ),
        ("Stats: 1 / 2 / 3", "Line 2, Stats:", "all 6 stats"),
        (
            "Stats: 1 / 2 / 3 / 4 / 5 / 1000",
            "Line 2, Stats:",
            "0 to 999",
        ),
    ];
    for (line, place, cause) in cases {
        let error = error(&format!("Eevee\n{line}\n{TEN}"));
        assert!(error.starts_with(place) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_move_that_is_dropped_leaves_the_default_too() {
    let sheet = read(&format!("Eevee\nDefault Moves: Surf / Dig\n{TEN}"));
    let replace = Edit::Set {
        field: "Moves".to_owned(),
        value: "Swift, Dig".to_owned(),
    };
    for edit in [Edit::Forget("Surf".to_owned()), replace] {
        assert!(
            sheet
                .edited(&edit, &Dex::builtin())
                .unwrap()
                .write()
                .contains("Default Moves: Dig\n")
        );
    }
}

#[test]
fn an_ability_and_an_item_are_kept_with_a_note() {
    let text = "Eevee @ Leftovers\nAbility: Run Away\nLevel: 5\n- Tackle\n";
    let imported = rules().read(text, &Dex::builtin()).unwrap().remove(0);
    assert_eq!(
        (imported.sheet.write().as_str(), imported.notes.len()),
        (text, 2)
    );
}

use itertools::Itertools;
use tallgrass_rules::dex::Dex;

use super::cast::*;
use crate::kit::{generated, read};

fn error(lines: &str) -> String {
    tactics()
        .read(&format!("Eevee\n{lines}\n- Tackle"), &Dex::builtin())
        .unwrap_err()
        .to_string()
}

#[test]
fn every_species_generates_and_reads_back() {
    let dex = Dex::builtin();
    for (species, level) in dex.all_species().zip([1, 5, 37, 100].into_iter().cycle()) {
        let sheet = generated(tactics(), &species.name, level);
        assert_eq!(read(tactics(), &sheet.write()), sheet, "{}", species.name);
        assert_eq!(
            read(tactics(), &sheet.write_bbcode()),
            sheet,
            "{}",
            species.name
        );
    }
}

#[test]
fn the_samples_are_canonical_and_fully_automated() {
    for text in [
        include_str!("../../../../sheets/tactics/pikachu.txt"),
        include_str!("../../../../sheets/tactics/onix.txt"),
        include_str!("../../../../sheets/tactics/team.txt"),
    ] {
        let imported = tactics().read(text, &Dex::builtin()).unwrap();
        assert_eq!(
            imported.iter().map(|one| one.sheet.write()).join("\n"),
            text
        );
        assert!(
            imported.iter().all(|one| one.notes.is_empty()),
            "{imported:?}"
        );
    }
}

#[test]
fn a_nature_reads_as_people_type_it() {
    let sheet = |line| read(tactics(), &format!("Eevee\n{line}\n- Tackle"));
    for line in [
        "+Offense -Special",
        "-special +offence",
        "Nature: + Offense / − Special",
        "+Offense -Special Nature",
    ] {
        assert_eq!(sheet(line), sheet("Nature: +Offense -Special"), "{line}");
    }
    assert_eq!(sheet("nature: JOLLY"), sheet("Jolly Nature"));
}

#[test]
fn stats_read_by_name_in_any_order() {
    let sheet = |stats| read(tactics(), &format!("Eevee\nStats: {stats}\n- Tackle"));
    assert_eq!(
        sheet("PP 4, HP 1, Sp. Def 6, Attack 2, Defence 3, Sp. Atk 5"),
        sheet("1/2/3/4/5/6")
    );
}

#[test]
fn a_bad_line_is_named_with_what_it_expects() {
    assert_eq!(
        error("Size: 6"),
        "Line 2, Size: expected a whole number from 0 to 5, not \"6\"."
    );
    assert!(error("Speed: 0").contains("from 1 to 30"));
    assert!(error("Nature: +Offense -Luck").contains("two of Physical, Special, Stamina"));
    assert!(error("Stats: 5 HP / 5 Atk").contains("expected all 6 stats"));
}

#[test]
fn an_ability_and_an_item_are_kept_with_a_note() {
    let text = "Eevee @ Leftovers\nAbility: Run Away\nLevel: 5\n- Tackle\n";
    let imported = tactics().read(text, &Dex::builtin()).unwrap().remove(0);
    assert_eq!(imported.sheet.write(), text);
    assert_eq!(
        imported.notes,
        [
            "Tactics has no abilities, so Run Away does nothing.",
            "Tactics has no held items, so Leftovers does nothing."
        ]
    );
}

//! `tallgrass sheet` and `tallgrass dex`.

use tallgrass_rules::ruleset::Rules;

use super::{Shell, sample};

#[test]
fn every_sample_is_accepted_and_its_canonical_form_is_stable() {
    let shell = Shell::new();
    for rules in Rules::all().map(|rules| rules.info().id) {
        for file in std::fs::read_dir(sample(rules)).unwrap() {
            let canonical = shell
                .run(&[
                    "sheet",
                    "check",
                    file.unwrap().path().to_str().unwrap(),
                    "--rules",
                    rules,
                ])
                .succeeds();
            shell.write("again.txt", &canonical);
            assert_eq!(
                shell
                    .run(&["sheet", "check", "again.txt", "--rules", rules])
                    .succeeds(),
                canonical
            );
        }
    }
}

#[test]
fn a_generated_sheet_passes_the_check_also_as_windows_saves_it() {
    let shell = Shell::new();
    let sheet = shell
        .run(&["sheet", "new", "alolan vulpix", "--rank", "pro"])
        .succeeds();
    let utf16 = format!("\u{FEFF}{}", sheet.replace('\n', "\r\n"));
    shell.write(
        "vulpix.txt",
        utf16
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );

    assert!(
        sheet.contains("Rank Professional") && sheet.contains("Type Ice"),
        "{sheet}"
    );
    assert_eq!(
        shell.run(&["sheet", "check", "vulpix.txt"]).succeeds(),
        sheet
    );
}

#[test]
fn a_file_that_cannot_be_used_exits_1_with_the_cause() {
    let shell = Shell::new();
    let sheet = std::fs::read_to_string(sample("expeditions/pikachu.txt")).unwrap();
    shell.write(
        "banana.txt",
        sheet.replace("Strength ⬤⬤⭘⭘⮿ ⮿⮿⮿⮿⮿", "Strength banana"),
    );
    shell.write("huge.txt", "x".repeat(1_000_001));
    shell.write("picture.png", b"\x89PNG\r\n\x1a\n\xff");

    shell
        .run(&["sheet", "check", "banana.txt"])
        .fails_with("Line 9, Strength");
    shell
        .run(&["sheet", "check", "huge.txt"])
        .fails_with("limit of 1 MB");
    shell
        .run(&["sheet", "check", "picture.png"])
        .fails_with("not plain text");
    shell
        .run(&["sheet", "check", "missing.txt"])
        .fails_with("cannot read missing.txt");
}

#[test]
fn coverage_names_each_move_on_one_side() {
    let coverage = Shell::new().run(&["dex", "coverage", "--json"]).json();
    let has = |side: &str, name: &str| coverage[side].as_array().unwrap().contains(&name.into());

    assert!(has("automated", "Protect") && !has("needs_ruling", "Protect"));
    assert!(has("needs_ruling", "Bide") && !has("automated", "Bide"));
}

#[test]
fn an_imported_species_overrides_the_conversion_and_a_broken_file_is_named() {
    let shell = Shell::new();
    let rattata = serde_json::json!({
        "Name": "Rattata", "Number": 19, "Type1": "Normal", "Type2": "", "BaseHP": 9, "Unheard": [1],
        "Strength": 1, "MaxStrength": 3, "Dexterity": 1, "MaxDexterity": 3, "Vitality": 1, "MaxVitality": 1,
        "Special": 1, "MaxSpecial": 3, "Insight": 1, "MaxInsight": 3,
        "Moves": [{ "Learned": "Starter", "Name": "Tackle" }],
    });
    shell.write("data/pokedex/Rattata.json", rattata.to_string());
    shell.write("data/pokedex/Broken.json", "{");

    assert!(
        shell
            .run(&["dex", "import", "data"])
            .succeeds()
            .contains("Not used: Broken.json")
    );
    assert!(
        shell
            .read("dex-import-report.txt")
            .contains("- Broken.json")
    );

    assert!(
        shell
            .run(&["sheet", "new", "Rattata"])
            .succeeds()
            .contains("HP 10")
    );
    assert!(
        shell
            .type_into(&["play", "--opponent", "Rattata"], "1\n")
            .succeeds()
            .contains("10/10")
    );
    shell
        .run(&["dex", "import", "."])
        .fails_with("no Pokedex or Moves folder");
}

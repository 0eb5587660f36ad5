//! `tallgrass region`, and exploring one with `tallgrass play`.

use tallgrass_rules::ruleset::Rules;

use super::{Shell, sample};

#[test]
fn the_canonical_form_of_the_sample_checks_as_itself_in_every_game() {
    for rules in Rules::all() {
        let shell = Shell::new();
        let check = |file: &str| {
            shell
                .run(&["region", "check", file, "--rules", rules.info().id])
                .succeeds()
        };
        let canonical = check(&sample("region.toml"));
        shell.write("again.toml", &canonical);

        assert!(canonical.contains("name = \"Heron Marsh\""));
        assert_eq!(check("again.toml"), canonical);
    }
}

#[test]
fn the_manuals_example_is_a_region() {
    let page = include_str!("../../../docs/region.md");
    let (_, rest) = page.split_once("```toml").unwrap();
    let shell = Shell::new();
    shell.write("example.toml", rest.split_once("```").unwrap().0);
    let canonical = shell.run(&["region", "check", "example.toml"]).succeeds();
    assert!(canonical.contains("Reed Badge"));
}

#[test]
fn a_fault_names_its_line_and_its_key() {
    let shell = Shell::new();
    shell.write("mine.toml", "[shop]\nPotion = 300\nPotoin = 1\n");
    shell
        .run(&["region", "check", "mine.toml"])
        .fails_with("Line 3, Potoin");
    shell
        .run(&["play", "--region", "mine.toml"])
        .fails_with("Did you mean Potion?");
    shell
        .run(&["play", "--area", "Moon"])
        .fails_with("There is no area");
}

#[test]
fn the_sample_can_be_explored_in_every_game() {
    for rules in Rules::all() {
        let arguments = [
            "play",
            "--region",
            "--rules",
            rules.info().id,
            "--seed",
            "1",
        ];
        let input = "1\nbuy 2 potion\nregion marsh\n".to_owned() + &"1\n".repeat(200);
        let screen = Shell::new().type_into(&arguments, &input).succeeds();

        for expected in [
            "Encounter in Larkspur Meadow",
            "buys 2 × Potion for ₽600",
            "???",
            "home",
        ] {
            assert!(screen.contains(expected), "no {expected} in:\n{screen}");
        }
    }
}

//! `tallgrass play`.

use tallgrass_rules::ruleset::Rules;

use super::{Shell, sample};

#[test]
fn a_newcomer_can_play_each_game_to_its_end_with_numbers_alone() {
    for rules in Rules::all() {
        let shell = Shell::new();
        let screen = shell
            .type_into(
                &["play", "--rules", rules.info().id, "--seed", "1"],
                &"1\n".repeat(150),
            )
            .succeeds();

        assert!(
            screen.contains("Battle over") && screen.contains("secret"),
            "{screen}"
        );
        assert_eq!(
            shell.0.path().read_dir().unwrap().count(),
            0,
            "play left a file behind"
        );
    }
}

#[test]
fn words_work_as_well_as_numbers_and_mistakes_change_nothing() {
    let arguments = [
        "play",
        "--sheet",
        &sample("expeditions/pikachu.txt"),
        "--opponent",
        "Onix",
        "--seed",
        "1",
    ];
    let screen = Shell::new()
        .type_into(
            &arguments,
            "move flamethrower\n99\n/move growl\nparty\nforfeit\nverify\nquit\nbag\n",
        )
        .succeeds();

    for expected in [
        "no usable move called \"flamethrower\"",
        "Choose a number from 1 to",
        "Sparky uses Growl",
        "Trainer's Pokémon",
        "Verified",
    ] {
        assert!(screen.contains(expected), "no {expected:?} in {screen}");
    }
    assert!(!screen.contains("Trainer's bag"));
}

#[test]
fn a_bad_option_stops_it_before_the_battle() {
    Shell::new()
        .run(&["play", "--opponent", "Pidgy"])
        .fails_with("Did you mean Pidgey");
    Shell::new()
        .run(&["play", "--level", "5"])
        .fails_with("ranks, not levels");
}

#[test]
fn the_battle_in_the_readme_is_real_output() {
    let readme = include_str!("../../../README.md");
    let shown = readme
        .split("```text\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let (command, shown) = shown.split_once('\n').unwrap();
    let arguments: Vec<_> = command
        .strip_prefix("$ tallgrass ")
        .unwrap()
        .split(' ')
        .collect();
    let typed: String = shown
        .lines()
        .filter_map(|line| line.strip_prefix("> "))
        .map(|line| format!("{line}\n"))
        .collect();

    let screen = Shell::new().type_into(&arguments, &typed).succeeds();

    let mut rest = screen.lines();
    for line in shown.lines().filter(|line| !["", "…"].contains(line)) {
        assert!(
            rest.any(|real| real.starts_with(line.trim_end_matches('…'))),
            "no {line:?} in {screen}"
        );
    }
}

//! How much each game runs, against its limits, the manual and real teams.

use itertools::Itertools;
use tallgrass_rules::dex::Dex;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Rules;

use crate::guild::guild;

/// The names that the manual lists in the row with this label.
fn listed(label: &str) -> Vec<&'static str> {
    let manual = include_str!("../../../docs/coverage.md");
    let row = manual
        .lines()
        .find_map(|line| line.strip_prefix(&format!("| {label} | ")));
    row.unwrap()
        .trim_end_matches(" |")
        .split(", ")
        .sorted()
        .collect()
}

fn sorted(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).sorted().collect()
}

#[test]
fn few_moves_need_a_ruling_or_are_left_out_and_the_manual_lists_them() {
    for rules in Rules::all() {
        let coverage = rules.full_coverage(&Dex::builtin());
        assert!(coverage.moves.needs_ruling.len() <= 10 && coverage.not_in_game.len() <= 35);
        assert_eq!(
            sorted(&coverage.moves.needs_ruling),
            listed("Moves, in every game")
        );
        assert_eq!(sorted(&coverage.not_in_game), listed(rules.info().name));
    }
}

#[test]
fn the_manual_lists_the_abilities_and_items_that_guild_does_not_run() {
    let coverage = guild().full_coverage(&Dex::builtin());
    assert_eq!(
        sorted(&coverage.abilities.needs_ruling),
        listed("Abilities, in Guild")
    );
    assert_eq!(
        sorted(&coverage.items.needs_ruling),
        listed("Held items, in Guild")
    );
}

/// The text of each real team.
pub fn real_teams() -> Vec<String> {
    let folder = std::fs::read_dir(format!(
        "{}/teams",
        std::env::var("TALLGRASS_REFERENCE").unwrap()
    ));
    let paths = folder.unwrap().map(|file| file.unwrap().path()).sorted();
    let teams = paths.filter(|path| path.extension().is_some_and(|it| it == "txt"));
    teams
        .filter_map(|path| std::fs::read_to_string(path).ok())
        .collect()
}

#[test]
#[ignore = "reads real teams from the folder in TALLGRASS_REFERENCE"]
fn guild_runs_98_percent_of_the_abilities_and_items_on_real_teams() {
    let (coverage, teams) = (guild().full_coverage(&Dex::builtin()), real_teams());
    let lines = || teams.iter().flat_map(|team| team.lines());
    let abilities = lines()
        .filter_map(|line| line.strip_prefix("Ability:"))
        .collect_vec();
    let items = lines()
        .filter_map(|line| Some(line.split_once(" @ ")?.1))
        .collect_vec();
    for (written, run) in [(abilities, coverage.abilities), (items, coverage.items)] {
        let is_blank = |name: &&str| ["", "none", "noability"].contains(&&*names::key(name));
        let written = written
            .into_iter()
            .filter(|name| !is_blank(name))
            .collect_vec();
        let run: std::collections::HashSet<_> =
            run.automated.iter().map(|name| names::key(name)).collect();
        let idle = written
            .iter()
            .filter(|name| !run.contains(&names::key(name)))
            .collect_vec();
        println!(
            "{} teams: {} of {} do not run",
            teams.len(),
            idle.len(),
            written.len()
        );
        assert!(
            written.len() > 1000 && idle.len() * 50 <= written.len(),
            "{:?}",
            idle.iter().counts()
        );
    }
}

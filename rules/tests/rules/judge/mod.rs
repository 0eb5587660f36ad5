//! Pokémon Showdown as an independent judge of Guild's moves, abilities and held items.
//!
//! `npm run judge` in `tools/dex` stages each in Showdown and writes down what it saw. This plays the
//! same stagings in Guild, and compares. docs/judge.md has the method, and lists what may differ.

mod compare;
mod staging;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader};

use itertools::Itertools;
use tallgrass_rules::dex::Dex;

use self::compare::{Aspect, first_difference};
use self::staging::{Seen, Staging};
use crate::guild::guild;

const MANUAL: &str = include_str!("../../../../docs/judge.md");

/// Each name in the manual's table, with the aspects in which it may differ.
fn listed_differences() -> BTreeSet<(String, Aspect)> {
    let rows = MANUAL
        .lines()
        .filter_map(|line| line.strip_prefix("| ")?.split(" | ").next_tuple());
    let each = |(names, aspects): (&'static str, &'static str)| {
        let aspects = aspects
            .split(", ")
            .filter_map(|aspect| aspect.parse().ok())
            .collect_vec();
        names
            .split(", ")
            .map(str::to_owned)
            .cartesian_product(aspects)
    };
    rows.flat_map(each).collect()
}

#[test]
#[ignore = "needs TALLGRASS_VERDICTS, the file that `npm run judge` writes"]
fn guild_plays_as_showdown_does_but_for_what_the_manual_lists() {
    let file = File::open(std::env::var("TALLGRASS_VERDICTS").unwrap()).unwrap();
    let mut lines = BufReader::new(file).lines().map(Result::unwrap);
    let compared: BTreeSet<String> = serde_json::from_str(&lines.next().unwrap()).unwrap();
    let coverage = guild().full_coverage(&Dex::builtin());
    let automated = |staging: &Staging| match &*staging.kind {
        "move" => coverage.moves.automated.contains(&staging.subject),
        "ability" => coverage.abilities.automated.contains(&staging.subject),
        "item" => coverage.items.automated.contains(&staging.subject),
        _ => true,
    };
    // What both engines saw, by the move or the bare species and the staging's name.
    let mut controls: HashMap<(String, String), [Vec<Seen>; 2]> = HashMap::new();
    let (mut found, mut count) = (BTreeMap::new(), 0);
    for staging in lines
        .map(|line| serde_json::from_str::<Staging>(&line).unwrap())
        .filter(automated)
    {
        let (ours, log) = staging.play(&compared);
        let is_gear = matches!(&*staging.kind, "ability" | "item");
        let owner = if is_gear {
            &staging.teams[0][0].species
        } else {
            &staging.subject
        };
        let control = staging
            .control
            .clone()
            .and_then(|name| controls.get(&(owner.clone(), name)));
        if let Some((aspect, words)) = first_difference([&staging.seen, &ours], control, is_gear) {
            let report = || format!("{}: {words}\n{log}", staging.name);
            found
                .entry((staging.subject.clone(), aspect))
                .or_insert_with(report);
        }
        let has_acted = control.is_some_and(|[_, bare]| compare::plays_out_otherwise(&ours, bare));
        if is_gear && has_acted && !log.contains(&staging.subject) {
            let report = || format!("{}: it acts unseen\n{log}", staging.name);
            found
                .entry((staging.subject.clone(), Aspect::Shown))
                .or_insert_with(report);
        }
        count += 1;
        if staging.control.is_none() {
            controls.insert((staging.subject, staging.name), [staging.seen, ours]);
        }
    }
    println!("{count} stagings, {} differences", found.len());
    let listed = listed_differences();
    let unlisted = found.iter().filter(|(key, _)| !listed.contains(key));
    let unlisted = unlisted
        .map(|((name, aspect), report)| format!("== {name} ({aspect}) in {report}"))
        .join("\n");
    assert!(unlisted.is_empty(), "{unlisted}");
    let stale = listed
        .iter()
        .filter(|key| !found.contains_key(key))
        .collect_vec();
    assert!(
        stale.is_empty(),
        "the manual lists what no longer differs: {stale:?}"
    );
}

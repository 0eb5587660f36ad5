//! Battles that are worth playing: of a fair length, and gentle at first.

use itertools::{Itertools, iproduct};
use tallgrass_rules::battle::{Battle, Entrant, Outcome, Setup};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::dice::SeededDice;
use tallgrass_rules::expeditions::{self, sheet::Move};
use tallgrass_rules::ruleset::{HouseRules, Rules, Scale, Sheet};
use tallgrass_rules::simulation::{Simulation, Tally, first_opponents};

use crate::coverage::real_teams;
use crate::kit::{generated, player, read, rival, wild};

const STARTERS: [&str; 5] = ["Bulbasaur", "Charmander", "Squirtle", "Pikachu", "Eevee"];
const WILD: [&str; 8] = [
    "Pidgey",
    "Rattata",
    "Caterpie",
    "Weedle",
    "Bellsprout",
    "Wooper",
    "Shinx",
    "Wooloo",
];

fn tactics() -> Rules {
    "tactics".parse().unwrap()
}

fn duel(rules: Rules, [first, second]: [Vec<Sheet>; 2], battles: u64) -> Tally {
    let setup = Setup::new(vec![player("Ash", first)], vec![player("Gary", second)]);
    Simulation::new(rules, &setup, 1).unwrap().run(0..battles)
}

/// The middle half of all pairings: a type that resists fourfold, or is as weak, is no equal.
#[test]
fn equals_in_tactics_finish_in_3_to_15_rounds_at_any_level() {
    for level in [1, 5, 10, 25, 50, 75, 100] {
        let rounds = |pair: (&str, &str)| {
            let teams =
                <[_; 2]>::from(pair).map(|species| vec![generated(tactics(), species, level)]);
            duel(tactics(), teams, 10).mean_rounds()
        };
        let pairs = STARTERS.into_iter().chain(WILD).tuple_combinations();
        let rounds = pairs.map(rounds).sorted_by(f64::total_cmp).collect_vec();
        let [low, median, high] = [1, 2, 3].map(|quarters| rounds[rounds.len() * quarters / 4]);
        println!("level {level}: quartiles {low:.1}, {median:.1} and {high:.1}");
        assert!(
            low.round() >= 3.0 && high <= 15.0,
            "level {level}: {rounds:.1?}"
        );
    }
}

#[test]
#[ignore = "reads real teams from the folder in TALLGRASS_REFERENCE"]
fn real_teams_seldom_reach_the_draw_in_tactics() {
    let read = |text: &String| tactics().read(text, &Dex::builtin()).ok();
    let teams = real_teams()
        .iter()
        .filter_map(read)
        .filter(|team| team.len() <= 6)
        .collect_vec();
    let teams = teams
        .into_iter()
        .map(|team| team.into_iter().map(|one| one.sheet).collect_vec());
    let tally = teams
        .tuples()
        .map(|pair: (_, _)| duel(tactics(), pair.into(), 1))
        .fold(Tally::default(), |sum, one| sum + one);
    println!("{tally:?}");
    assert!(
        tally.battles() > 150 && tally.share(tally.draws) < 0.1,
        "{tally:?}"
    );
}

#[test]
fn a_starter_usually_beats_its_first_opponent_and_always_gets_a_choice() {
    for (rules, species) in iproduct!(Rules::all().collect_vec(), STARTERS) {
        let starter = generated(rules, species, rules.info().scale.first().0);
        let fit = first_opponents(
            rules,
            &Dex::builtin(),
            &starter,
            &HouseRules::default(),
            &WILD,
        );
        assert!(!fit.is_empty(), "{rules} {species}");
        for (name, grade) in fit {
            let setup = Setup::new(
                vec![player("Ash", [starter.clone()])],
                vec![wild(generated(rules, name, grade.0))],
            );
            // Other dice than those that picked it.
            let tally = Simulation::new(rules, &setup, 99).unwrap().run(0..400);
            assert!(
                tally.wins[0] > 220,
                "{rules}: {species} against {name}, {tally:?}"
            );
            for seed in 0..300 {
                let (battle, lines) =
                    Battle::start(rules, &setup, &mut SeededDice::new(seed)).unwrap();
                assert_eq!(battle.outcome(), None, "{}", lines.iter().join("\n"));
            }
        }
    }
}

/// Neither this Gastly nor Rattata can harm the other, so each trial of Rattata is 100 battles of 200 rounds. Among
/// species that are never beaten, the last by name is picked.
#[test]
fn the_search_for_a_first_opponent_ends_after_100_000_rounds() {
    let rules = "guild".parse().unwrap();
    let lead = read(rules, "Gastly\nLevel: 1\nMoves: Splash");
    let picked = [4, 5].map(|stalemates| {
        let species = [vec!["Rattata"; stalemates], vec!["Zubat"]].concat();
        first_opponents(
            rules,
            &Dex::builtin(),
            &lead,
            &HouseRules::default(),
            &species,
        )[0]
        .0
    });
    assert_eq!(picked, ["Zubat", "Rattata"]);
}

/// A simulation skips what only a reader needs, such as keeping wild lists right between their rolls.
/// A move that leaves its list and returns within a round would change the list's order, and not its
/// odds. These pairs have none.
#[test]
fn a_simulated_battle_goes_as_the_told_one_with_the_same_dice() {
    for rules in Rules::all() {
        let grade = if matches!(rules.info().scale, Scale::Levels) {
            30
        } else {
            3
        };
        let wild = |species| vec![Entrant::wild(generated(rules, species, grade))];
        for pair in [
            ["Pikachu", "Geodude"],
            ["Eevee", "Gastly"],
            ["Oddish", "Growlithe"],
        ] {
            assert_simulated_as_told(rules, &Setup::new(wild(pair[0]), wild(pair[1])));
        }
    }
}

/// Snorlax wastes Hyper Beam on Gastly, and does not roll again until Gastly has left and come back.
#[test]
fn a_simulated_wild_pokemon_notices_a_foe_that_came_and_went_between_its_rolls() {
    let (rules, dex) = ("expeditions".parse().unwrap(), Dex::builtin());
    let knowing = |species, moves: &[&str]| {
        let mut sheet: expeditions::sheet::Sheet =
            generated(rules, species, 3).downcast().cloned().unwrap();
        let block = |name: &&str| Move::of(&dex, dex.move_named(name).unwrap());
        sheet.moves = moves.iter().map(block).collect();
        Sheet::new(sheet)
    };
    let team = ["Gastly", "Misdreavus"].map(|species| knowing(species, &["U-turn"]));
    let snorlax = knowing("Snorlax", &["Lick", "Hyper Beam"]);
    assert_simulated_as_told(
        rules,
        &Setup::new(vec![rival("Gary", team)], vec![wild(snorlax)]),
    );
}

#[track_caller]
fn assert_simulated_as_told(rules: Rules, setup: &Setup<Sheet>) {
    let simulation = Simulation::new(rules, setup, 0).unwrap();
    for seed in 0..50 {
        let (told, lines) = Battle::start(rules, setup, &mut SeededDice::new(seed)).unwrap();
        let mut expected = Tally {
            rounds: told.roster().round.into(),
            ..Tally::default()
        };
        match told.outcome().unwrap() {
            Outcome::Won(side) => expected.wins[side.index()] = 1,
            _ => expected.draws = 1,
        }
        assert_eq!(
            simulation.run(seed..seed + 1),
            expected,
            "{rules}:\n{}",
            lines.iter().join("\n")
        );
    }
}

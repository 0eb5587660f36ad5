//! `tallgrass odds` and `tallgrass sim`.

use super::{Shell, sample};

#[track_caller]
fn assert_near(found: &serde_json::Value, exact: f64) {
    assert!(
        (found.as_f64().unwrap() - exact).abs() < 0.005,
        "{found} is not {exact}"
    );
}

/// To-Hit is Dex 3 + Channel 2, of which one die must succeed.
#[test]
fn odds_agree_with_the_dice_and_follow_a_stat_change() {
    let pikachu = sample("expeditions/pikachu.txt");
    let odds = |more: &[&str]| {
        Shell::new()
            .run(
                &[
                    &[
                        "odds",
                        &pikachu,
                        "Pidgey",
                        "--move",
                        "thundershock",
                        "--json",
                    ],
                    more,
                ]
                .concat(),
            )
            .json()
    };

    let plain = odds(&[]);
    assert_near(&plain["hit"], 1.0 - 0.5_f64.powi(5));
    assert_near(&plain["damage"]["0"], 0.5_f64.powi(5));
    assert_near(
        &odds(&["--attacker-stage", "speed=-2"])["hit"],
        1.0 - 0.5_f64.powi(3),
    );
}

/// Ember's 40 power, 40 more in sunlight, a tenth more for the stage, and double against Grass.
#[test]
fn odds_take_weather_and_stages() {
    let arguments = "odds Charmander Tangela --move Ember --rules guild --weather sun --attacker-stage special-attack=+1 --json";
    let odds = Shell::new()
        .run(&arguments.split(' ').collect::<Vec<_>>())
        .json();

    assert_near(&odds["damage"]["176"], 1.0);
    assert_near(&odds["knockout"], 1.0);
}

/// A Starter needs 3 successes. Half HP and a status give two, so one of four dice must succeed.
#[test]
fn odds_give_the_chance_of_a_catch() {
    let arguments =
        "odds Pikachu Pidgey --ball pokeball --defender-hp 2 --defender-status burn --json";
    let odds = Shell::new()
        .run(&arguments.split(' ').collect::<Vec<_>>())
        .json();

    assert_near(&odds["catch"], 15.0 / 16.0);
}

#[test]
fn bad_odds_are_explained() {
    Shell::new()
        .run(&["odds", "Pikachu", "Pidgey", "--move", "Thundr"])
        .fails_with("Did you mean Thunder");
    Shell::new()
        .run(&["odds", "missing.txt", "Pidgey", "--move", "Tackle"])
        .fails_with("neither a file nor a species");
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let sim = |seed, threads| {
        Shell::new()
            .run(&[
                "sim",
                "Rattata",
                "Rattata",
                "--battles",
                "4321",
                "--seed",
                seed,
                "--threads",
                threads,
                "--json",
            ])
            .json()
    };
    let result = sim("7", "1");

    assert_eq!(result, sim("7", "3"));
    assert_ne!(result, sim("8", "1"));
    let [first, second, draws] = [&result["wins"][0], &result["wins"][1], &result["draws"]]
        .map(|count| count.as_u64().unwrap());
    assert_eq!(first + second + draws, 4321);
    // Equal sides: four standard deviations of the difference are 263.
    assert!(first.abs_diff(second) < 263, "{result}");
}

//! Rounds refereed a second on one core, beside Pokémon Showdown's engine in the same run.
//!
//!     (cd tools/dex && npm ci) && cargo bench -p tallgrass-rules --bench rounds
//!
//! Every engine plays the same 1-v-1 pairings with random moves, and the time includes setting
//! each battle up.

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use tallgrass_rules::battle::{Entrant, Setup};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::ruleset::{Grade, Rules, Scale};
use tallgrass_rules::simulation::Simulation;

const PAIRINGS: [[&str; 2]; 6] = [
    ["Pikachu", "Pidgey"],
    ["Charmander", "Squirtle"],
    ["Bulbasaur", "Geodude"],
    ["Eevee", "Rattata"],
    ["Machop", "Oddish"],
    ["Growlithe", "Psyduck"],
];
const LEVEL: Grade = Grade(30);
/// The rank at which moves of that level are learned.
const RANK: Grade = Grade(3);
const TIME: Duration = Duration::from_secs(3);
const BATCH: u64 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let peer = showdown();
    match &peer {
        Ok(rate) => println!("{:<12} {rate:>10.0} rounds/s", "Showdown"),
        Err(why) => println!("Showdown was not measured ({why}). Run npm ci in tools/dex."),
    }
    for rules in Rules::all() {
        let (rate, length) = measure(rules)?;
        let ratio = peer
            .as_ref()
            .map(|peer| format!("{:>6.0} × Showdown", rate / peer))
            .unwrap_or_default();
        println!(
            "{:<12} {rate:>10.0} rounds/s {length:>6.1} rounds a battle {ratio}",
            rules.info().name
        );
    }
    Ok(())
}

/// Rounds a second, and rounds a battle.
fn measure(rules: Rules) -> Result<(f64, f64), Box<dyn Error>> {
    let grade = if matches!(rules.info().scale, Scale::Levels) {
        LEVEL
    } else {
        RANK
    };
    let wild = |species| {
        rules
            .generate(&Dex::builtin(), species, grade)
            .map(|sheet| vec![Entrant::wild(sheet)])
    };
    let mut simulations = Vec::new();
    for [first, second] in PAIRINGS {
        simulations.push(Simulation::new(
            rules,
            &Setup::new(wild(first)?, wild(second)?),
            0,
        )?);
    }
    let (started, mut battles, mut rounds) = (Instant::now(), 0, 0);
    while started.elapsed() < TIME {
        for simulation in &simulations {
            rounds += simulation.run(battles..battles + BATCH).rounds;
            battles += BATCH;
        }
    }
    Ok((
        rounds as f64 / started.elapsed().as_secs_f64(),
        rounds as f64 / battles as f64,
    ))
}

fn showdown() -> Result<f64, Box<dyn Error>> {
    let output = Command::new("npm")
        .args(["run", "--silent", "rounds", "--", &LEVEL.0.to_string()])
        .args(PAIRINGS.as_flattened())
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tools/dex"))
        .output()?;
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

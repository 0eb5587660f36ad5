//! The time for one turn on a grid: loading the battle, the choice, its words and the map.
//!
//!     cargo bench --bench map

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tallgrass::picture::map::Map;
use tallgrass_rules::battle::{Battle, Command, Entrant, Member, Role, Setup};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::dice::SeededDice;
use tallgrass_rules::ruleset::{Grade, Rules};

const TURNS: usize = 300;
const PACK: [&str; 6] = ["Onix", "Pidgey", "Snorlax", "Rattata", "Gyarados", "Oddish"];

fn main() -> Result<()> {
    let rules: Rules = "tactics".parse()?;
    let sheet = |species| rules.generate(&Dex::builtin(), species, Grade(30));
    let player = Entrant::new(
        "Player",
        Role::Player,
        vec![Member::fresh(sheet("Pikachu")?)],
    );
    let pack = PACK
        .into_iter()
        .map(|species| sheet(species).map(Entrant::wild))
        .collect::<Result<_, _>>()?;
    let (setup, mut dice) = (Setup::new(vec![player], pack), SeededDice::new(0));
    let mut times: Vec<Duration> = Vec::new();
    while times.len() < TURNS {
        let (mut battle, _) = Battle::start(rules, &setup, &mut dice)?;
        while times.len() < TURNS && battle.outcome().is_none() {
            let trainer = battle.awaited().next().context("a player")?;
            let stored = battle.to_json()?;
            let started = Instant::now();
            let mut next = Battle::from_json(rules, &stored)?;
            let key = next.expect_request(trainer)?.offers.swap_remove(0).key;
            next.apply(&Command::Choose { trainer, key }, &mut dice)?;
            let map = Map::new(next.view().board.context("a field")?, next.scenery());
            std::hint::black_box((next.request(trainer), map.png()?, map.alt_text()));
            times.push(started.elapsed());
            battle = next;
        }
    }
    times.sort();
    println!(
        "One against six, {TURNS} turns: median {:.1?}, slowest {:.1?}",
        times[TURNS / 2],
        times[TURNS - 1]
    );
    Ok(())
}

//! Journeys, one rule to a file.
//!
//! Unless a test says otherwise, Ash's `Fast` and Gary's `Slow` are level 10, with 100 HP, 10 in
//! both attacks, 5 in both defences and too little Speed for any Evasion. Tackle is then
//! 1d12 + 6 + 10 − 5: its face plus 11.

mod accuracy;
mod capture;
mod critical_hits;
mod damage;
mod friends;
mod house_rules;
mod move_sets;
mod odds;
mod opening;
mod random_battles;
mod rulebook;
mod sheets;
mod side_effects;
mod stages;
mod stats;
mod statuses;
mod switching;
mod turn_order;
mod wild;

use tallgrass_rules::battle::{Command, Correction, Entrant, Setup};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::ruleset::{Rules, Sheet};
use tallgrass_rules::status::Status;

use crate::kit::{self, Scenario, player, section};

/// The first side wins the opening.
const OPENING: &[&[u32]] = &[&[20], &[1]];

fn rules() -> Rules {
    "journeys".parse().unwrap()
}

fn read(text: &str) -> Sheet {
    kit::read(rules(), text)
}

fn pokemon(name: &str, species: &str, speed: u32, moves: &str) -> Sheet {
    read(&format!(
        "{name} ({species})\nLevel: 10\nStats: 30/10/5/10/5/{speed}\nMoves: {moves}"
    ))
}

fn fast(moves: &str) -> Sheet {
    pokemon("Fast", "Eevee", 4, moves)
}

fn slow(moves: &str) -> Sheet {
    pokemon("Slow", "Eevee", 2, moves)
}

fn ash_and_gary(
    ash: impl IntoIterator<Item = Sheet>,
    gary: impl IntoIterator<Item = Sheet>,
) -> Setup<Sheet> {
    Setup::new(vec![player("Ash", ash)], vec![player("Gary", gary)])
}

/// Up to where Gary must send out, or with one Pokémon each up to the first turn.
fn open(setup: &Setup<Sheet>) -> Scenario {
    let mut battle = Scenario::start(rules(), setup, OPENING);
    battle.choose("Ash", "Send out second", &[]);
    battle
}

fn duel(ash: Sheet, gary: Sheet) -> Scenario {
    open(&ash_and_gary([ash], [gary]))
}

fn with_bag(entrant: Entrant<Sheet>, contents: &[(&str, u32)]) -> Entrant<Sheet> {
    Entrant {
        bag: Scenario::bag(rules(), contents),
        ..entrant
    }
}

fn waiting_for(battle: &Scenario) -> Vec<&str> {
    battle
        .battle
        .awaited()
        .map(|id| &*battle.battle.roster()[id].name)
        .collect()
}

fn figures(name: &str) -> String {
    section(&rules().move_card(&Dex::builtin(), name).unwrap(), "Move")
}

//! `tallgrass odds` and `tallgrass sim`.

use std::num::NonZeroUsize;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use itertools::Itertools;
use rayon::prelude::*;
use tallgrass_rules::battle::{Correction, Entrant, Member, Role, Setup};
use tallgrass_rules::odds::{self, ATTACKER, DEFENDER, Odds};
use tallgrass_rules::ruleset::Sheet;
use tallgrass_rules::simulation::{Simulation, Tally};

use super::arguments::{OddsOptions, SimOptions};
use super::sheets::file_or_species;
use super::{environment, say};
use crate::referee::odds_in_words;

/// The width of a bar for a certainty.
const BAR_WIDTH: f64 = 50.0;
/// Battles between two steps of the progress bar.
const BATCH: u64 = 500;
const MAX_THREADS: usize = 256;

pub async fn odds(options: OddsOptions) -> Result<()> {
    let (rules, dex) = (options.generation.rules(), environment::dex().await?);
    let one = |name: &str| {
        let sheets = file_or_species(name, &options.generation, &dex)?;
        sheets
            .into_iter()
            .exactly_one()
            .map_err(|_| anyhow!("{name} holds several sheets, and odds are for one Pokémon"))
    };
    let sheets = [
        odds::knowing(one(&options.attacker)?, &options.move_name, &dex)?,
        one(&options.defender)?,
    ];
    let stages = |pokemon, stages: Vec<_>| {
        stages
            .into_iter()
            .map(move |(stat, stage)| Correction::Stage {
                pokemon,
                stat,
                stage,
            })
    };
    let fields = options
        .weather
        .into_iter()
        .chain(options.terrain)
        .map(|name| Correction::Field { name });
    let conditions = fields
        .chain(stages(ATTACKER, options.attacker_stage))
        .chain(stages(DEFENDER, options.defender_stage));
    let battle = odds::face_off(rules, &options.house.read(rules)?, sheets, conditions)?;
    let odds = Odds::of(&battle, ATTACKER, &options.move_name, DEFENDER)?;
    if options.json {
        return say(serde_json::to_string(&odds)?);
    }
    let (attacker, defender) = (&battle.roster()[ATTACKER], &battle.roster()[DEFENDER]);
    say(format_args!(
        "{}'s {} on {} ({} HP)",
        attacker.name, odds.move_name, defender.name, defender.hp
    ))?;
    say(format_args!("{}\n\nDamage", odds_in_words(&odds)))?;
    odds.damage.iter().try_for_each(|(amount, chance)| {
        say(format_args!(
            "{amount:>6} {:>5.1}% {}",
            chance * 100.0,
            "█".repeat((chance * BAR_WIDTH).round() as usize)
        ))
    })
}

pub async fn simulate(options: SimOptions) -> Result<()> {
    let (rules, dex) = (options.generation.rules(), environment::dex().await?);
    let side = |name: &str| {
        file_or_species(name, &options.generation, &dex).map(|team| vec![entrant(name, team)])
    };
    let setup = Setup {
        house_rules: options.house.read(rules)?,
        ..Setup::new(side(&options.a)?, side(&options.b)?)
    };
    let threads = options
        .threads
        .map_or(0, NonZeroUsize::get)
        .min(MAX_THREADS);
    let progress = ProgressBar::new(options.battles);
    let run_batch = |batch: u64| {
        // One of its own for each batch, so that threads share no memory.
        let simulation = Simulation::new(rules, &setup, options.seed)?;
        let tally = simulation.run(batch * BATCH..((batch + 1) * BATCH).min(options.battles));
        progress.inc(tally.battles());
        anyhow::Ok(tally)
    };
    let run_all = || {
        (0..options.battles.div_ceil(BATCH))
            .into_par_iter()
            .map(run_batch)
            .try_reduce(Tally::default, |a, b| Ok(a + b))
    };
    let tally = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?
        .install(run_all);
    progress.finish_and_clear();
    let tally = tally?;
    if !options.json {
        return say(tally.in_words([&options.a, &options.b]));
    }
    say(serde_json::json!({
        "battles": tally.battles(),
        "wins": tally.wins,
        "draws": tally.draws,
        "mean_rounds": tally.mean_rounds(),
        "margins": tally.wins.map(|wins| tally.margin(wins)),
    }))
}

/// A lone Pokémon is wild, and a team has a trainer.
fn entrant(name: &str, team: Vec<Sheet>) -> Entrant<Sheet> {
    match team.into_iter().exactly_one() {
        Ok(sheet) => Entrant::wild(sheet),
        Err(team) => Entrant::new(name, Role::Rival, team.map(Member::fresh).collect()),
    }
}

//! `tallgrass odds` and `tallgrass sim`.

use std::num::NonZeroUsize;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use itertools::Itertools;
use rayon::prelude::*;
use tallgrass_rules::battle::{Battle, Correction, Entrant, Member, Role, Setup, Skill, Staging};
use tallgrass_rules::names;
use tallgrass_rules::odds::{self, ATTACKER, DEFENDER, Odds};
use tallgrass_rules::ruleset::Sheet;
use tallgrass_rules::simulation::{Simulation, Tally};

use super::arguments::{OddsOptions, SimOptions};
use super::sheets::file_or_species;
use super::{environment, say};
use crate::referee::odds_in_words;

/// The width of a bar for a certainty.
const BAR_WIDTH: f64 = 50.0;
/// Battles between two steps of the progress bar, where nobody thinks.
const BATCH: u64 = 500;
const MAX_THREADS: usize = 256;

pub async fn odds(options: OddsOptions) -> Result<()> {
    let battle = stage(&options).await?;
    match &options.ball {
        Some(ball) => catch_odds(&battle, ball, options.json),
        None => move_odds(
            &battle,
            options.move_name.as_deref().unwrap_or_default(),
            options.json,
        ),
    }
}

async fn stage(options: &OddsOptions) -> Result<Battle> {
    let (rules, dex) = (options.generation.rules(), environment::dex().await?);
    let one = |name: &str| {
        let sheets = file_or_species(name, &options.generation, &dex)?;
        sheets
            .into_iter()
            .exactly_one()
            .map_err(|_| anyhow!("{name} holds several sheets, and odds are for one Pokémon"))
    };
    let mut attacker = one(&options.attacker)?;
    if let Some(name) = &options.move_name {
        attacker = odds::knowing(attacker, name, &dex)?;
    }
    let fields = options.weather.iter().chain(&options.terrain).cloned();
    let mut conditions = fields.map(|name| Correction::Field { name }).collect_vec();
    for (pokemon, stages) in [
        (ATTACKER, &options.attacker_stage),
        (DEFENDER, &options.defender_stage),
    ] {
        conditions.extend(
            stages
                .iter()
                .cloned()
                .map(|(stat, stage)| Correction::Stage {
                    pokemon,
                    stat,
                    stage,
                }),
        );
    }
    for typed in &options.defender_status {
        let status = rules.info().find_status(typed)?;
        conditions.push(Correction::Status {
            pokemon: DEFENDER,
            status,
            present: true,
        });
    }
    conditions.extend(options.defender_hp.map(|hp| Correction::Hp {
        pokemon: DEFENDER,
        hp,
    }));
    let sheets = [attacker, one(&options.defender)?];
    Ok(odds::face_off(
        rules,
        &options.house.read(rules)?,
        sheets,
        conditions,
    )?)
}

fn catch_odds(battle: &Battle, typed: &str, json: bool) -> Result<()> {
    let items = battle.rules().items();
    let balls = items
        .iter()
        .filter_map(|item| Some((&item.name, item.kind.ball()?)));
    let (name, ball) = names::find_among("ball", typed, balls, |(name, _)| name)?;
    let (chance, target) = (
        battle.catch_chance(ball, DEFENDER),
        &battle.roster()[DEFENDER],
    );
    if json {
        return say(serde_json::json!({ "ball": name, "catch": chance }));
    }
    say(format_args!(
        "{name} at {} ({}/{} HP): catches {:.1}%",
        target.name,
        target.hp,
        target.max_hp,
        chance * 100.0
    ))
}

fn move_odds(battle: &Battle, name: &str, json: bool) -> Result<()> {
    let odds = Odds::of(battle, ATTACKER, name, DEFENDER)?;
    if json {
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
    let side = |name: &str, skill| {
        file_or_species(name, &options.generation, &dex)
            .map(|team| vec![entrant(name, team, skill)])
    };
    let setup = Setup {
        house_rules: options.house.read(rules)?,
        ..Setup::new(
            side(&options.a, options.skills[0])?,
            side(&options.b, options.skills[1])?,
        )
    };
    let mut staging = Staging::default();
    (staging.skills, staging.doubles) = (options.skills, options.doubles);
    let size = if options.skills == [Skill::List; 2] {
        BATCH
    } else {
        1
    };
    let threads = options
        .threads
        .map_or(0, NonZeroUsize::get)
        .min(MAX_THREADS);
    let progress = ProgressBar::new(options.battles);
    let run_batch = |batch: u64| {
        // One of its own for each batch, so that threads share no memory.
        let simulation = Simulation::staged(rules, &setup, &staging, options.seed)?;
        let tally = simulation.run(batch * size..((batch + 1) * size).min(options.battles));
        progress.inc(tally.battles());
        anyhow::Ok(tally)
    };
    let run_all = || {
        (0..options.battles.div_ceil(size))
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

/// A lone Pokémon that rolls on its list is wild. Any other side has a trainer.
fn entrant(name: &str, team: Vec<Sheet>, skill: Skill) -> Entrant<Sheet> {
    match (&team[..], skill) {
        ([sheet], Skill::List) => Entrant::wild(sheet.clone()),
        _ => Entrant::new(
            name,
            Role::Rival,
            team.into_iter().map(Member::fresh).collect(),
        ),
    }
}

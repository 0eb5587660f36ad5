//! How often each skill beats the one below it, and how long an expert thinks.
//!
//!     cargo bench -p tallgrass-rules --bench rivals -- [BATTLES] [GAME] [FOLDER]
//!
//! Each battle has another team of four, the same on both sides, and the skills take turns at being
//! the first side. Teams are drawn from the dex, or else read from the files in `FOLDER`.

use std::error::Error;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;
use tallgrass_rules::battle::{Battle, Entrant, Member, Outcome, Role, Setup, Skill, Staging};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::dice::SeededDice;
use tallgrass_rules::ruleset::{Grade, Rules, Scale, Sheet};
use tallgrass_rules::simulation::Tally;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TEAM: usize = 4;
const LEVEL: Grade = Grade(30);
/// The rank at which moves of that level are learned.
const RANK: Grade = Grade(3);

fn main() -> Result<()> {
    let (mut battles, mut games, mut folder) = (300, Rules::all().collect_vec(), None);
    for argument in std::env::args().skip(1).filter(|it| !it.starts_with('-')) {
        match (argument.parse(), argument.parse()) {
            (Ok(count), _) => battles = count,
            (_, Ok(rules)) => games = vec![rules],
            _ => folder = Some(argument),
        }
    }
    for rules in games {
        let teams = match &folder {
            Some(folder) => read_teams(rules, folder)?,
            None => (0..battles)
                .map(|seed| drawn_team(rules, seed))
                .try_collect()?,
        };
        if teams.is_empty() {
            continue;
        }
        for skills in [
            [Skill::Sensible, Skill::List],
            [Skill::Expert, Skill::Sensible],
        ] {
            let (mut tally, mut times) = (Tally::default(), Vec::new());
            for (seed, team) in (0..battles).zip(teams.iter().cycle()) {
                tally = tally + play(rules, team, skills, seed, &mut times)?;
            }
            times.sort();
            let ([better, worse], won) = (skills, tally.wins[0]);
            println!(
                "{:<12} {better} beats {worse} {:.1}% ± {:.1}, draws {:.1}%, {:.1} rounds · a choice takes {:.1?}, at most {:.1?}",
                rules.info().name,
                100.0 * tally.share(won),
                100.0 * tally.margin(won),
                100.0 * tally.share(tally.draws),
                tally.mean_rounds(),
                times.get(times.len() / 2).unwrap_or(&Duration::ZERO),
                times.last().unwrap_or(&Duration::ZERO),
            );
        }
    }
    Ok(())
}

fn drawn_team(rules: Rules, seed: u64) -> Result<Vec<Sheet>> {
    let (dex, mut rng) = (Dex::builtin(), SmallRng::seed_from_u64(seed));
    let grade = if matches!(rules.info().scale, Scale::Levels) {
        LEVEL
    } else {
        RANK
    };
    let species = dex
        .all_species()
        .filter(|it| !it.battle_only)
        .choose_multiple(&mut rng, TEAM);
    Ok(species
        .iter()
        .map(|it| rules.generate(&dex, &it.name, grade))
        .try_collect()?)
}

/// The first four of each file that the game can read.
fn read_teams(rules: Rules, folder: &str) -> Result<Vec<Vec<Sheet>>> {
    let files: Vec<_> = std::fs::read_dir(folder)?
        .map_ok(|file| file.path())
        .try_collect()?;
    let texts = files
        .iter()
        .sorted()
        .filter_map(|path| std::fs::read_to_string(path).ok());
    let teams = texts.filter_map(|text| rules.read(&text, &Dex::builtin()).ok());
    let teams = teams.filter(|team| team.len() >= TEAM);
    Ok(teams
        .map(|team| team.into_iter().take(TEAM).map(|it| it.sheet).collect())
        .collect())
}

/// The first of `skills` has the first place in the tally, and its choices are timed.
fn play(
    rules: Rules,
    team: &[Sheet],
    skills: [Skill; 2],
    seed: u64,
    times: &mut Vec<Duration>,
) -> Result<Tally> {
    let side = || {
        vec![Entrant::new(
            "Rival",
            Role::Rival,
            team.iter().cloned().map(Member::fresh).collect(),
        )]
    };
    let (mut staging, mut dice, turned) =
        (Staging::default(), SeededDice::new(seed), seed as usize % 2);
    staging.skills = [skills[turned], skills[1 - turned]];
    let (mut battle, _) = Battle::stage(rules, &Setup::new(side(), side()), &staging, &mut dice)?;
    while let Some(rival) = battle.awaited_rival() {
        let (skill, started) = (battle.roster().skill(rival), Instant::now());
        let choice = battle
            .advice(rival, skill)
            .ok_or("an awaited rival has no choice")?;
        times.extend((skill == skills[0]).then(|| started.elapsed()));
        battle.apply(&choice, &mut dice)?;
    }
    let mut tally = Tally {
        rounds: battle.roster().round.into(),
        ..Tally::default()
    };
    match battle.outcome() {
        Some(Outcome::Won(side)) => tally.wins[side.index() ^ turned] += 1,
        _ => tally.draws += 1,
    }
    Ok(tally)
}

//! Which wild Pokémon are fit to be the first that a trainer meets.

use std::iter::successors;

use super::{Simulation, Tally};
use crate::battle::{Entrant, Member, Role, Staging};
use crate::dex::Dex;
use crate::dice::{Dice, SeededDice};
use crate::games::{Battle, Rules, Setup, Sheet};
use crate::ruleset::{Grade, HouseRules};

const BATTLES: u64 = 100;
const WINS_NEEDED: u64 = 70;
const OPENINGS: usize = 200;
/// Grades are lowered until there are this many to roll among.
const VARIETY: usize = 3;
/// The search ends after this many, since a sheet that never wins would draw it out for minutes.
const MAX_ROUNDS: u64 = 100_000;

/// Those of these species that `lead` usually beats and that cannot knock it out before its first
/// choice, each at the highest grade up to its own at which that holds. Where it beats none so often,
/// it is the one that it beats most.
pub fn first_opponents<'s>(
    rules: Rules,
    dex: &Dex,
    lead: &Sheet,
    house_rules: &HouseRules,
    species: &[&'s str],
) -> Vec<(&'s str, Grade)> {
    let lower = |&Grade(grade): &Grade| (grade > 1).then(|| Grade(grade - grade.div_ceil(5)));
    let (mut fit, mut best, mut rounds) = (Vec::new(), None, 0);
    'search: for grade in successors(Some(lead.profile().grade), lower) {
        for &name in species {
            let is_new = fit.iter().all(|&(known, _)| known != name);
            let wild = is_new
                .then(|| rules.generate(dex, name, grade).ok())
                .flatten();
            let Some(tally) = wild.and_then(|wild| trial(rules, lead, wild, house_rules)) else {
                continue;
            };
            match tally.wins[0] {
                WINS_NEEDED.. => fit.push((name, grade)),
                wins => best = best.max(Some((wins, name, grade))),
            }
            rounds += tally.rounds;
            if rounds >= MAX_ROUNDS {
                break 'search;
            }
        }
        if fit.len() >= VARIETY {
            break;
        }
    }
    if fit.is_empty() {
        fit.extend(best.map(|(_, name, grade)| (name, grade)));
    }
    fit
}

/// Of [`BATTLES`]. `None` if `lead` can lose half its HP before its trainer is asked anything, which
/// leaves a margin for luck that is worse than any that was tried.
fn trial(rules: Rules, lead: &Sheet, wild: Sheet, house_rules: &HouseRules) -> Option<Tally> {
    let setup = |damage| {
        let mut member = Member::fresh(lead.clone());
        member.condition.damage = damage;
        let player = Entrant::new("", Role::Player, vec![member]);
        Setup {
            house_rules: house_rules.clone(),
            ..Setup::new(vec![player], vec![Entrant::wild(wild.clone())])
        }
    };
    let opening = Battle::prepare(
        rules,
        &setup(lead.profile().max_hp / 2),
        &Staging::default(),
    )
    .ok()?;
    let mut dice = Extremes(SeededDice::new(0));
    if (0..OPENINGS).any(|_| opening.play_out(&mut dice).0.is_some()) {
        return None;
    }
    Some(Simulation::new(rules, &setup(0), 0).ok()?.run(0..BATTLES))
}

/// Two rolls in three show only their highest or lowest face, so that the worst luck soon turns up.
struct Extremes(SeededDice);

impl Dice for Extremes {
    fn roll(&mut self, sides: u32, faces: &mut [u32]) -> u32 {
        let mut kind = [0];
        self.0.roll(3, &mut kind);
        match kind {
            [1] => faces.fill(1),
            [2] => faces.fill(sides),
            _ => return self.0.roll(sides, faces),
        }
        0
    }
}

//! Quick answers for everyone in a rival's copies, from what it has seen moves and matches come to.

use rustc_hash::FxHashMap;

use super::copy::{able, is_idle, next_question, play};
use super::worth::{STANDING, doubt, worth, wounds};
use crate::battle::{Choice, PokemonId, Question, Roster, Side, Step, Table, TrainerId};
use crate::dice::SeededDice;
use crate::ruleset::Game;

const QUICK_REHEARSALS: u64 = 4;
const MOST_REHEARSALS: u64 = 16;
const REHEARSALS_OF_ALL_PAIRS: u64 = 300;
/// A bout that nobody has won by then is judged as it stands.
const BOUT_ROUNDS: u16 = 8;

pub struct Reflexes {
    /// How often a move is used to learn what it does.
    rehearsals: u64,
    /// How often two fight to learn which is the better. With none, a team comes out in order.
    bouts: u64,
    yields: FxHashMap<Case, Yield>,
    edges: FxHashMap<[PokemonId; 2], f32>,
}

/// A use of a move, with what most changes its result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Case {
    user: PokemonId,
    slot: u8,
    target: PokemonId,
    user_is_new: bool,
    target_is_ailing: bool,
    target_is_sheltered: bool,
}

/// What a move comes to on average, with its user at half its HP and everyone else unhurt.
#[derive(Clone, Copy, Default)]
struct Yield {
    /// The worth of the HP that the foes lose, less that of its user's allies.
    dealt: f32,
    /// What its user gains or loses.
    mended: f32,
}

impl Reflexes {
    pub fn quick() -> Self {
        Self::new(QUICK_REHEARSALS, 0)
    }

    /// The more Pokémon can meet, the less it learns about each pair, so that its time has a limit.
    pub fn thorough(roster: &Roster) -> Self {
        let count = |side| able(roster).filter(|it| it.side == side).count();
        let pairs = count(Side::First) * count(Side::Second);
        let rehearsals = (REHEARSALS_OF_ALL_PAIRS / pairs.max(1) as u64).clamp(1, MOST_REHEARSALS);
        Self::new(rehearsals, rehearsals / 2)
    }

    fn new(rehearsals: u64, bouts: u64) -> Self {
        Self {
            rehearsals,
            bouts,
            yields: FxHashMap::default(),
            edges: FxHashMap::default(),
        }
    }

    pub fn answer<G: Game>(
        &mut self,
        game: &G,
        place: TrainerId,
        question: Question,
    ) -> Option<Choice<G::Special>> {
        if matches!(question.step, Step::Trainer | Step::Claim) {
            return Some(Choice::Pass);
        }
        let choices = game.shortlist(place);
        let chosen = match (question.step, question.pokemon) {
            (Step::Act, Some(user)) => self.act(game, user, &choices),
            (Step::SendOut, _) if self.bouts > 0 && choices.len() > 1 => {
                self.send_out(game, place, &choices)
            }
            _ => None,
        };
        chosen.or(choices.first().copied())
    }

    fn act<G: Game>(
        &mut self,
        game: &G,
        user: PokemonId,
        choices: &[Choice<G::Special>],
    ) -> Option<Choice<G::Special>> {
        let (first_foe, mut best) = (game.roster().foes_of(user).next(), None);
        for &choice in choices {
            if let Choice::Move { slot, target } = choice
                && let Some(target) = target.or(first_foe)
            {
                let gain = self.gain(game, user, slot, target);
                if gain > best.map_or(0.0, |(most, _)| most) {
                    best = Some((gain, choice));
                }
            }
        }
        let approach = || {
            G::APPROACH
                .map(Choice::Special)
                .filter(|it| choices.contains(it))
        };
        let idle = || choices.iter().copied().find(is_idle);
        best.map(|(_, choice)| choice)
            .or_else(approach)
            .or_else(idle)
    }

    fn gain<G: Game>(&mut self, game: &G, user: PokemonId, slot: u8, target: PokemonId) -> f32 {
        let roster = game.roster();
        let case = Case {
            user,
            slot,
            target,
            user_is_new: game.is_new(user),
            target_is_ailing: !roster[target].statuses.is_empty(),
            target_is_sheltered: game.is_sheltered(target),
        };
        let Yield { dealt, mended } =
            *(self.yields.entry(case)).or_insert_with(|| rehearse(game, case, self.rehearsals));
        let finishes = dealt + wounds(&roster[target]) + STANDING >= 1.0;
        let of_use = || (wounds(&roster[user]).min(mended) - doubt(roster)).max(0.0);
        dealt + if mended > 0.0 { of_use() } else { mended } + if finishes { STANDING } else { 0.0 }
    }

    fn send_out<G: Game>(
        &mut self,
        game: &G,
        place: TrainerId,
        choices: &[Choice<G::Special>],
    ) -> Option<Choice<G::Special>> {
        let roster = game.roster();
        let foe = roster.fighters_on(roster[place].side.other()).next()?;
        let rated = choices.iter().filter_map(|&choice| match choice {
            Choice::Swap(it) => Some((self.edge(game, [it, foe]), choice)),
            _ => None,
        });
        let best = rated.max_by(|one, other| one.0.total_cmp(&other.0));
        best.map(|(_, choice)| choice)
    }

    /// How much better the first fares than the second, when the two fight alone.
    fn edge<G: Game>(&mut self, game: &G, pair: [PokemonId; 2]) -> f32 {
        if let Some(&known) = self.edges.get(&pair) {
            return known;
        }
        let edge = (0..self.bouts)
            .map(|seed| self.bout(game.clone(), pair, seed))
            .sum();
        self.edges.insert(pair, edge);
        edge
    }

    fn bout<G: Game>(&mut self, mut game: G, pair: [PokemonId; 2], seed: u64) -> f32 {
        for id in game.roster().pokemon() {
            let it = &mut game.roster_mut()[id];
            it.hp = if pair.contains(&id) { it.max_hp } else { 0 };
        }
        let (last, mut dice) = (game.roster().round + BOUT_ROUNDS, SeededDice::new(seed));
        game.advance(&mut Table::silent(&mut dice));
        while game.roster().round <= last
            && let Some((place, question)) = next_question(&game)
            && let Some(choice) = self.answer(&game, place, question)
        {
            play(&mut game, place, choice, &mut dice);
        }
        let [own, theirs] = pair.map(|it| worth(&game.roster()[it]));
        own - theirs
    }
}

fn rehearse<G: Game>(game: &G, case: Case, times: u64) -> Yield {
    let (roster, mut start, mut sum) = (game.roster(), game.clone(), Yield::default());
    for id in roster.fighters() {
        start.roster_mut()[id].hp = roster[id]
            .max_hp
            .div_ceil(if id == case.user { 2 } else { 1 });
    }
    for seed in 0..times {
        let (mut end, mut dice) = (start.clone(), SeededDice::new(seed));
        end.rehearse(
            case.user,
            case.slot,
            case.target,
            &mut Table::silent(&mut dice),
        );
        for id in roster.fighters() {
            let (before, after) = (&start.roster()[id], &end.roster()[id]);
            let change = match after.hp {
                // Its user may have had all its HP to lose.
                0 => -1.0,
                _ if id == case.user => worth(after) - worth(before),
                _ => wounds(before) - wounds(after),
            } / times as f32;
            match id == case.user {
                true => sum.mended += change,
                false if roster.are_foes(case.user, id) => sum.dealt -= change,
                false => sum.dealt += change,
            }
        }
    }
    sum
}

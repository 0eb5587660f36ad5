//! Trying choices on copies of a battle, within a count of steps.

use super::copy::{able, is_idle, next_question, play};
use super::luck::Luck;
use super::reflex::Reflexes;
use super::worth::{doubt, lead};
use crate::battle::{Choice, Question, Step, TrainerId};
use crate::ruleset::Game;

/// A choice is never tried more often, however short its copies are.
const MAX_TRIES: u16 = 400;
/// What comes by the next turn is surer than a copy's end, so it has this share of the worth.
const SOON: f32 = 0.1;

/// How hard a search is.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many of its own turns a copy is played for at most.
    pub turns: u16,
    /// It ends sooner, once this many Pokémon have fainted.
    pub faints: usize,
    /// The answers and rounds of all its copies together. A pass costs too little to count.
    pub steps: u32,
    /// What a swap or an item must gain, since a short look ahead misses the turn that it loses.
    pub lost_turn: f32,
    /// How many standard errors any other choice must gain too, since long copies differ by luck.
    pub errors: f32,
}

pub struct Search<G: Game> {
    game: G,
    place: TrainerId,
    question: Question,
    reflexes: Reflexes,
    steps: u32,
}

struct Candidate<X> {
    choice: Choice<X>,
    cost: f32,
    /// One for each try, of which every candidate has had as many.
    worths: Vec<f32>,
}

impl<X> Candidate<X> {
    fn mean(&self) -> f32 {
        self.worths.iter().sum::<f32>() / self.worths.len() as f32 - self.cost
    }

    /// That of its gain over `other`. A few tries that happen to agree prove little, so one that
    /// differs by a whole Pokémon is counted with them.
    fn standard_error(&self, other: &Self) -> f32 {
        let gains = || (self.worths.iter().zip(&other.worths)).map(|(own, other)| own - other);
        let count = self.worths.len() as f32;
        let mean = gains().sum::<f32>() / count;
        let squares: f32 = gains().map(|it| (it - mean) * (it - mean)).sum();
        (squares + 1.0).sqrt() / count
    }
}

impl<G: Game> Search<G> {
    pub fn new(game: G, place: TrainerId, question: Question, reflexes: Reflexes) -> Self {
        Self {
            game,
            place,
            question,
            reflexes,
            steps: 0,
        }
    }

    pub fn by_reflex(&mut self) -> Option<Choice<G::Special>> {
        self.reflexes.answer(&self.game, self.place, self.question)
    }

    /// The favourite, unless another does clearly better. The worse half drops out at each stage, so
    /// most steps go to the close calls.
    pub fn improve(
        &mut self,
        favourite: Option<Choice<G::Special>>,
        choices: &[Choice<G::Special>],
        mut effort: Effort,
    ) -> Option<Choice<G::Special>> {
        // What a team-mate could do in place of nothing shows only after the turn that a swap takes.
        effort.turns += u16::from(favourite.as_ref().is_some_and(is_idle));
        let candidate = |&choice| Candidate {
            choice,
            cost: self.cost(choice, favourite, effort),
            worths: Vec::new(),
        };
        let (mut held, mut rest): (Vec<_>, Vec<_>) =
            (choices.iter().map(candidate)).partition(|it| Some(it.choice) == favourite);
        // Finding a way across a grid makes each step dearer.
        let budget = effort.steps / if G::LONG_TURNS { 2 } else { 1 };
        let (stages, mut tries) = (rest.len().next_power_of_two().ilog2().max(1), 0);
        self.steps = 0;
        for stage in 1..=stages {
            while tries == 0 || (self.steps < budget * stage / stages && tries < MAX_TRIES) {
                for it in held.iter_mut().chain(&mut rest) {
                    it.worths
                        .push(self.try_out(it.choice, Luck::of_try(tries), effort));
                }
                tries += 1;
            }
            // Among equals the likelier stays ahead, so a Z-Move that adds nothing is kept for later.
            rest.sort_by(|one, other| other.mean().total_cmp(&one.mean()));
            rest.truncate(rest.len().div_ceil(2));
        }
        let beats_favourite = |best: &&Candidate<_>| {
            (held.iter())
                .all(|it| best.mean() - it.mean() > effort.errors * best.standard_error(it))
        };
        let best = rest.first().filter(beats_favourite);
        best.map(|it| it.choice).or(favourite)
    }

    fn cost(
        &self,
        choice: Choice<G::Special>,
        favourite: Option<Choice<G::Special>>,
        effort: Effort,
    ) -> f32 {
        match choice {
            _ if self.question.step == Step::SendOut => 0.0,
            // With no move that hurts, there is no turn to lose.
            Choice::Swap(_)
                if self.question.step == Step::Act && favourite.as_ref().is_some_and(is_idle) =>
            {
                0.0
            }
            Choice::Swap(_) | Choice::Item { .. } => effort.lost_turn,
            Choice::Special(_) => 0.0,
            _ if Some(choice) == favourite => 0.0,
            _ => doubt(self.game.roster()),
        }
    }

    fn try_out(&mut self, choice: Choice<G::Special>, mut luck: Luck, effort: Effort) -> f32 {
        let mut game = self.game.clone();
        let (side, standing) = (game.roster()[self.place].side, able(game.roster()).count());
        // That of the turn which the choice is, or else leads to.
        let first_round = game.roster().round + u16::from(self.question.step != Step::Act);
        let (mut place, mut choice, mut soon) = (self.place, choice, None);
        loop {
            let round = game.roster().round;
            let dice = luck.after(place, game.roster());
            play(&mut game, place, choice, dice);
            let roster = game.roster();
            self.steps += u32::from(choice != Choice::Pass) + u32::from(roster.round - round);
            let Some((next, question)) = next_question(&game) else {
                break;
            };
            let is_own_turn = next == self.place && question.step == Step::Act;
            let turns = (roster.round + u16::from(is_own_turn)).saturating_sub(first_round + 1);
            if turns > 0 {
                soon.get_or_insert_with(|| lead(roster, side));
                if turns >= effort.turns || able(roster).count() + effort.faints <= standing {
                    break;
                }
            }
            let Some(answer) = self.reflexes.answer(&game, next, question) else {
                break;
            };
            (place, choice) = (next, answer);
        }
        let end = lead(game.roster(), side);
        SOON * soon.unwrap_or(end) + (1.0 - SOON) * end
    }
}

//! A rival who thinks, in any game.
//!
//! It tries each legal choice on copies of the battle [as it knows it](belief), with dice of its own,
//! while everyone else answers by [reflex](reflex). What is left standing is the choice's
//! [worth](worth). A sensible rival plays a copy to its next turn. An expert starts from that
//! answer, and plays on for eight knock-outs. So the rules are the only model that it has.

mod belief;
mod copy;
mod luck;
mod reflex;
mod search;
#[cfg(test)]
mod tests;
mod worth;

use self::reflex::Reflexes;
use self::search::{Effort, Search};
use crate::battle::{Choice, Question, Skill, Step, TrainerId};
use crate::ruleset::Game;

const GLANCE: Effort = Effort {
    turns: 1,
    faints: 1,
    steps: 400,
    lost_turn: 0.2,
    errors: 0.0,
};
const CLOSE_LOOK: Effort = Effort {
    steps: 1_200,
    ..GLANCE
};
const STUDY: Effort = Effort {
    turns: 40,
    faints: 8,
    steps: 18_000,
    lost_turn: 0.05,
    errors: 0.8,
};

/// The answer of a place that is being asked. It depends on nothing that a player there could not know.
pub(super) fn choose<G: Game>(
    game: &G,
    place: TrainerId,
    skill: Skill,
) -> Option<Choice<G::Special>> {
    let question = game.question(place)?;
    let choices = worth_weighing(game, place, question);
    if choices.len() < 2 || matches!(question.step, Step::Prepare | Step::Claim) {
        return (choices.first().copied()).or_else(|| game.choices(place).pop());
    }
    let (reflexes, efforts): (_, &[Effort]) = match skill {
        Skill::Expert => (Reflexes::thorough(game.roster()), &[CLOSE_LOOK, STUDY]),
        Skill::Sensible | Skill::List => (Reflexes::quick(), &[GLANCE]),
    };
    let mut search = Search::new(belief::of(game, place), place, question, reflexes);
    let obvious = search.by_reflex().filter(|it| choices.contains(it));
    (efforts.iter()).fold(obvious, |favourite, &effort| {
        search.improve(favourite, &choices, effort)
    })
}

/// It neither runs nor throws, and it lets a Pokémon have a turn, so that two cannot swap for ever.
fn worth_weighing<G: Game>(
    game: &G,
    place: TrainerId,
    question: Question,
) -> Vec<Choice<G::Special>> {
    let stays =
        question.step != Step::SendOut && question.pokemon.is_some_and(|it| game.is_new(it));
    let mut choices = game.shortlist(place);
    choices.retain(|choice| match choice {
        Choice::Run | Choice::Throw { .. } => false,
        Choice::Swap(_) => !stays,
        _ => true,
    });
    choices
}

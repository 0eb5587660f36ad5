//! Reads and steps through a copy of a battle in which every question is answered at once.

use crate::battle::{Choice, Pokemon, Question, Roster, Table, TrainerId};
use crate::dice::Dice;
use crate::ruleset::Game;

pub fn next_question<G: Game>(game: &G) -> Option<(TrainerId, Question)> {
    let roster = game.roster();
    let mut present = roster
        .trainers()
        .filter(|&it| roster.outcome.is_none() && roster[it].exit.is_none());
    present.find_map(|it| Some((it, game.question(it)?)))
}

pub fn play<G: Game>(
    game: &mut G,
    place: TrainerId,
    choice: Choice<G::Special>,
    dice: &mut dyn Dice,
) {
    let table = &mut Table::silent(dice);
    game.choose(place, choice, table);
    if game.roster().outcome.is_none() {
        game.advance(table);
    }
}

pub fn is_idle<X>(choice: &Choice<X>) -> bool {
    matches!(choice, Choice::Hold | Choice::Pass)
}

/// Everyone who can still fight.
pub fn able(roster: &Roster) -> impl Iterator<Item = &Pokemon> {
    (roster.pokemon().filter(|&it| roster.is_able(it))).map(|it| &roster[it])
}

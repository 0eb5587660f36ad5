//! The battle as a rival knows it: what a player in its seat could see, with guesses for the rest.

use crate::battle::TrainerId;
use crate::ruleset::{Game, GameSheet};

pub fn of<G: Game>(game: &G, place: TrainerId) -> G {
    let (roster, mut known) = (game.roster(), game.clone());
    for other in roster
        .trainers()
        .filter(|&it| roster.owner(it) != roster.owner(place))
    {
        known.forget_choice(other);
        let other = &mut known.roster_mut()[other];
        other.bag.clear();
        other.skills.clear();
    }
    if !G::Sheet::SECRET_TEAMS {
        return known;
    }
    let foes = roster
        .pokemon()
        .filter(|&it| roster[it].side != roster[place].side);
    let (seen, unseen): (Vec<_>, Vec<_>) = foes.partition(|&it| roster.has_been_out(it));
    for &foe in &seen {
        known.conceal(foe);
        known.guess_moves(foe);
    }
    // One that it has not seen is taken to be on a par with one that it has, or else with its own first.
    let model = seen.first().copied().or(roster[place].team().next());
    for (foe, model) in unseen.into_iter().zip(model.into_iter().cycle()) {
        known.take_for(foe, model);
        known.conceal(foe);
        let (max_hp, foe) = (
            known.sheet(foe).profile().max_hp,
            &mut known.roster_mut()[foe],
        );
        (foe.hp, foe.max_hp) = (if foe.hp > 0 { max_hp } else { 0 }, max_hp);
        (foe.statuses, foe.recovery) = Default::default();
    }
    known
}

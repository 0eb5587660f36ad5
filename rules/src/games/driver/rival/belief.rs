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
    // One that it has not seen is taken to be like one that it has, or else like its own first.
    let models = seen
        .iter()
        .copied()
        .cycle()
        .chain(roster[place].team().flat_map(std::iter::repeat));
    for (foe, model) in unseen.into_iter().zip(models) {
        known.take_for(foe, model);
        known.conceal(foe);
        let (max_hp, foe) = (roster[model].max_hp, &mut known.roster_mut()[foe]);
        (foe.hp, foe.max_hp) = (if foe.hp > 0 { max_hp } else { 0 }, max_hp);
        (foe.statuses, foe.recovery) = Default::default();
    }
    known
}

//! The choices that every levelled game offers, and why one may be missing.

use super::questions::has_action;
use super::{Few, Mechanics};
use crate::battle::{Choice, PokemonId, TrainerId, Verb};
use crate::dex::MoveData;
use crate::effects::{Action, Target, barred, meaning};

/// Those among whom the user picks, in range or not. None for a move that leaves no choice.
#[inline]
pub fn addressable<G: Mechanics>(
    game: &G,
    user: PokemonId,
    data: &MoveData,
) -> impl Iterator<Item = PokemonId> {
    let arena = game.arena();
    let (foes, allies, itself) = match data.target {
        Target::Foe => (true, false, false),
        Target::Any => (
            true,
            !data.is_damaging() || has_action(data, Action::Harmless),
            false,
        ),
        Target::Ally => (false, true, false),
        Target::UserOrAlly => (false, true, true),
        _ => (false, false, false),
    };
    (arena.roster.foes_of(user).filter(move |_| foes))
        .chain(itself.then_some(user))
        .chain(arena.allies_of(user).filter(move |_| allies))
}

/// Those of the [`addressable`] who are in range.
#[inline]
pub fn aimable<G: Mechanics>(
    game: &G,
    user: PokemonId,
    data: &MoveData,
) -> impl Iterator<Item = PokemonId> {
    addressable(game, user, data)
        .filter(move |&target| target == user || game.in_range(user, data, target))
}

/// The targets of the choices for one move: each that is [`aimable`], or a single `None`.
pub fn aims<G: Mechanics>(game: &G, user: PokemonId, data: &MoveData) -> Few<Option<PokemonId>> {
    let mut targets: Few<_> = aimable(game, user, data).map(Some).collect();
    if targets.is_empty() {
        targets.push(None);
    }
    targets
}

/// Each move that the Pokémon brought and may use, at each target.
pub fn move_choices<G: Mechanics>(game: &G, user: PokemonId) -> Vec<Choice<G::Special>> {
    let mut choices = Vec::new();
    for (slot, data) in game.arena()[user].moves() {
        if barred(game, user, slot).is_none() {
            let targets = aims(game, user, data);
            choices.extend(targets.iter().map(|&target| Choice::Move { slot, target }));
        }
    }
    choices
}

/// Whom a trainer can send out.
pub fn send_out_choices<G: Mechanics>(game: &G, trainer: TrainerId) -> Vec<Choice<G::Special>> {
    game.arena()
        .roster
        .bench(trainer)
        .map(Choice::Swap)
        .collect()
}

/// What a trainer can spend the turn on: balls, swaps, medicine and running.
pub fn trainer_choices<G: Mechanics>(game: &G, trainer: TrainerId) -> Vec<Choice<G::Special>> {
    let roster = &game.arena().roster;
    let is_free = trap_on(game, trainer).is_none();
    let mut choices = Vec::new();
    for (ball, _) in roster
        .carrier(trainer)
        .balls()
        .filter(|_| roster.may_catch(trainer))
    {
        let targets = roster.fighters_on(roster[trainer].side.other());
        choices.extend(targets.map(|target| Choice::Throw { ball, target }));
    }
    if is_free {
        choices.extend(send_out_choices(game, trainer));
    }
    choices.extend(
        roster
            .useful_doses(trainer)
            .map(|(item, on)| Choice::Item { item, on }),
    );
    if is_free && roster.faces_wild(trainer) {
        choices.push(Choice::Run);
    }
    choices
}

fn trap_on<G: Mechanics>(game: &G, trainer: TrainerId) -> Option<&'static str> {
    game.trap(game.arena().roster.fighter(trainer)?)
}

/// [`Game::why_not`](crate::ruleset::Game::why_not) for the reasons that the games share.
pub fn why_not<G: Mechanics>(
    game: &G,
    trainer: TrainerId,
    verb: Verb,
    name: Option<&str>,
) -> Option<String> {
    let arena = game.arena();
    let roster = &arena.roster;
    if arena.needs_replacement(trainer) {
        return Some("Choose who comes in first.".to_owned());
    }
    let active = roster.fighter(trainer)?;
    let its_name = &roster[active].name;
    let reason = match (verb, game.trap(active)) {
        (Verb::Move, _) => {
            let mut moves = arena[active].moves();
            let (slot, data) = moves.find(|(_, data)| name.is_none_or(|name| name == data.name))?;
            let by = barred(game, active, slot)?;
            let (used, why) = (&data.name, meaning::bar(by));
            return Some(format!(
                "{its_name} cannot use {used}: {why}. Choose something else."
            ));
        }
        (Verb::Run, _) if !roster.faces_wild(trainer) => {
            "There is no running from a trainer. Fight on, or forfeit."
        }
        (Verb::Swap | Verb::Run, Some(trap)) => {
            return Some(format!(
                "{its_name} is held by {trap}, so it cannot leave. Choose something else."
            ));
        }
        (Verb::Swap, None) => "You have no other Pokémon that can fight.",
        (Verb::Catch, _) => roster
            .why_no_catch(trainer)
            .unwrap_or("You have no balls left."),
        (Verb::Item, _) => "Nothing in your bag would help any of your Pokémon now.",
        (Verb::Evade | Verb::Clash, _) => "This game has no reactions. Choose a move instead.",
        _ => return None,
    };
    Some(reason.to_owned())
}

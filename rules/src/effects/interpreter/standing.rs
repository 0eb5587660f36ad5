//! What holds for a Pokémon just now, by its lingering conditions, ability and held item.

use smallvec::SmallVec;

use super::{BattleState, Blow, Obstacle};
use crate::battle::PokemonId;
use crate::effects::{
    Bar, Condition, Flag, Fraction, Holder, Hook, Lingering, LingeringSet, Passive, Source,
};
use crate::types::Type;

/// The Pokémon's own lingering conditions, its side's and the field's.
#[inline]
pub fn around(game: &impl BattleState, pokemon: PokemonId) -> LingeringSet {
    let side = Holder::Side(game.roster()[pokemon].side);
    let on = |holder| game.lingerings(holder).set();
    on(Holder::Pokemon(pokemon)) | on(side) | on(Holder::Field)
}

/// Shows `test` each hook that the Pokémon bears, until it accepts one: those of what is [`around`]
/// the Pokémon, and then those of its gear. Every move asks several times, so these are plain loops.
#[inline]
pub fn find_hook(
    game: &impl BattleState,
    pokemon: PokemonId,
    mut test: impl FnMut(Source, &Hook) -> bool,
) -> Option<Source> {
    let mut passes = |one: &Passive| one.hooks.iter().any(|hook| test(one.source, hook));
    for kind in around(game, pokemon) {
        if passes(&kind.passive()) {
            return Some(Source::Lingering(kind));
        }
    }
    let [ability, item] = game.gear(pokemon);
    Some(
        ability
            .filter(&mut passes)
            .or_else(|| item.filter(passes))?
            .source,
    )
}

/// [`find_hook`], for all of them.
#[inline]
pub fn each_hook(game: &impl BattleState, on: PokemonId, mut visit: impl FnMut(Source, &Hook)) {
    find_hook(game, on, |source, hook| {
        visit(source, hook);
        false
    });
}

/// What gives the Pokémon this hook.
#[inline]
pub fn source_of(game: &impl BattleState, pokemon: PokemonId, wanted: Hook) -> Option<Source> {
    find_hook(game, pokemon, |_, hook| *hook == wanted)
}

#[inline]
pub fn bears(game: &impl BattleState, pokemon: PokemonId, hook: Hook) -> bool {
    source_of(game, pokemon, hook).is_some()
}

pub fn is_grounded(game: &impl BattleState, pokemon: PokemonId) -> bool {
    lift(game, pokemon, true).is_none()
}

/// What keeps a Pokémon off the ground.
pub fn lift(game: &impl BattleState, pokemon: PokemonId, heeds_ability: bool) -> Option<Obstacle> {
    let heeded = |source: &Source| heeds_ability || !matches!(source, Source::Ability(_));
    let floats = || source_of(game, pokemon, Hook::Floats).filter(heeded);
    let lift = match game.typing(pokemon).has(Type::Flying) {
        true => Obstacle::Type(Type::Flying),
        false => Obstacle::Shield(floats()?.name()),
    };
    (!bears(game, pokemon, Hook::Grounds)).then_some(lift)
}

/// The condition that keeps a Pokémon from the move that it has in `slot`.
#[inline]
pub fn barred<G: BattleState>(
    game: &G,
    user: PokemonId,
    slot: u8,
    known: &G::Move,
) -> Option<Lingering> {
    let (own, history) = (game.lingerings(Holder::Pokemon(user)), game.history(user));
    let bars = |&kind: &Lingering| match kind.rule().bars {
        Some(Bar::Moves(moves)) => moves.include(G::facts(known)),
        Some(Bar::Repeats) => history.last_slot == Some(slot) && !history.rested,
        Some(Bar::LastMove) => own.link(kind) == Some(slot),
        Some(Bar::AllButLastMove) => own.link(kind) != Some(slot),
        Some(Bar::FoesFromItsMoves) | None => false,
    };
    let sealed_by = |foe| {
        let mut theirs = game.lingerings(Holder::Pokemon(foe)).set().iter();
        let seal = theirs.find(|kind| kind.rule().bars == Some(Bar::FoesFromItsMoves));
        seal.filter(|_| game.knows(foe, G::facts(known).name))
    };
    (around(game, user).iter().find(bars))
        .or_else(|| game.roster().foes_of(user).find_map(sealed_by))
}

/// What makes the move stronger when it has that type, and by how much.
#[inline]
pub fn boosts<G: BattleState>(
    game: &G,
    blow: Blow<&G::Move>,
    kind: Type,
) -> SmallVec<[(Source, Fraction); 4]> {
    let mut found = SmallVec::new();
    each_hook(game, blow.user, |source, hook| {
        if let Hook::Boosts(moves, by, when) = *hook
            && moves.include(G::facts(blow.used).typed(kind))
            && holds(game, when, blow)
        {
            found.push((source, by));
        }
    });
    found
}

/// The move's priority, with all that hastens it.
#[inline]
pub fn priority<G: BattleState>(game: &G, user: PokemonId, used: &G::Move) -> i8 {
    let mut priority = G::facts(used).priority;
    each_hook(game, user, |_, hook| {
        if let Hook::Hastens(moves, by, when) = *hook
            && moves.include(G::facts(used))
            && holds(game, when, Blow::new(user, user, used))
        {
            priority = priority.saturating_add(by);
        }
    });
    priority
}

fn holds<G: BattleState>(game: &G, when: Option<Condition>, blow: Blow<&G::Move>) -> bool {
    when.is_none_or(|when| when.holds(&game.scene(blow.user, blow.target)))
}

/// What makes the move sure to hit its target, and how much stronger.
#[inline]
pub fn exposure<G: BattleState>(game: &G, blow: Blow<&G::Move>) -> Option<(Source, Fraction)> {
    around(game, blow.target).iter().find_map(|kind| {
        let (moves, by) = kind.rule().exposes?;
        (moves.include(G::facts(blow.used))).then_some((Source::Lingering(kind), by))
    })
}

/// The screen that stands between the move and its target.
#[inline]
pub fn screen<G: BattleState>(game: &G, blow: Blow<&G::Move>) -> Option<Lingering> {
    let screens = |kind: &Lingering| kind.rule().screens == Some(G::facts(blow.used).category);
    around(game, blow.target).iter().find(screens)
}

/// Whether one of the target's guards would stop the move, if protection stopped it at all.
#[inline]
pub fn is_covered<G: BattleState>(game: &G, blow: Blow<&G::Move>) -> bool {
    let (used, flags) = (G::facts(blow.used), Flag::Protectable.into());
    let mut guards = (around(game, blow.target) & Lingering::PROTECTIVE).iter();
    guards.any(|guard| guard.blocks(used.category, used.priority, used.target, flags))
}

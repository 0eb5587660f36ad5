//! What holds for a Pokémon just now, by its lingering conditions, ability and held item.

use super::hooks::may_hold;
use super::{Obstacle, Occasion, Units, Use, around, bears, has, may_linger, origin_of};
use crate::battle::PokemonId;
use crate::cold::rarely;
use crate::effects::{
    Bar, Effect, Flag, Fraction, Holder, Kinds, Lingering, MoveFacts, Source, Trait,
};
use crate::types::{Type, Types, Typing};

/// Its types, with any that was added.
#[inline]
pub fn types(game: &impl Units, pokemon: PokemonId) -> Types {
    let Typing(first, second) = game.typing(pokemon);
    let types = first | second.unwrap_or(first);
    let own = game.lingerings(Holder::Pokemon(pokemon));
    let added = move || own.set().iter().filter_map(|kind| kind.rule().adds);
    match own.is_empty() {
        true => types,
        false => rarely(move || types | added().collect::<Types>()),
    }
}

pub fn is_grounded(game: &impl Units, pokemon: PokemonId) -> bool {
    lift(game, pokemon).is_none()
}

/// What keeps a Pokémon off the ground.
pub fn lift(game: &impl Units, pokemon: PokemonId) -> Option<Obstacle> {
    let lift = match game.typing(pokemon).has(Type::Flying) {
        true => Obstacle::Type(Type::Flying),
        false => Obstacle::Shield(
            origin_of(game, Trait::Floats, &Occasion::of(pokemon))?
                .source
                .name(),
        ),
    };
    (!bears(game, pokemon, Trait::Grounds)).then_some(lift)
}

pub fn is_powder_proof(game: &impl Units, pokemon: PokemonId) -> bool {
    let powder = MoveFacts {
        flags: Flag::Powder.into(),
        ..MoveFacts::new("", Type::Typeless, &[])
    };
    types(game, pokemon).contains(Type::Grass)
        || has(
            game,
            Trait::Blocks,
            &Use::new(pokemon, pokemon, powder).for_target(),
        )
}

/// The lingering condition that keeps a Pokémon from switching or running.
#[inline(always)]
pub fn snare(game: &impl Units, pokemon: PokemonId) -> Option<Lingering> {
    let trap = (around(game, pokemon) & Lingering::TRAPS).iter().next()?;
    (!types(game, pokemon).contains(Type::Ghost)).then_some(trap)
}

/// What keeps a Pokémon from the move that it has in `slot`.
#[inline(always)]
pub fn barred<G: Units>(game: &G, user: PokemonId, slot: u8) -> Option<Source> {
    (game.census().admits(Kinds::BARS | barring_gear())).then(|| find_bar(game, user, slot))?
}

#[inline(always)]
fn barring_gear() -> Kinds {
    Trait::Fixates.kind() | Trait::Forbids.kind()
}

#[cold]
fn find_bar<G: Units>(game: &G, user: PokemonId, slot: u8) -> Option<Source> {
    if !game.census().admits(Kinds::BARS) && !may_hold(game, barring_gear(), user) {
        return None;
    }
    let known = game.move_in(user, slot)?;
    let (own, history) = (game.lingerings(Holder::Pokemon(user)), game.history(user));
    let bars = |&kind: &Lingering| match kind.rule().bars {
        Some(Bar::Moves(moves)) => moves.include(&G::facts(known)),
        Some(Bar::Repeats) => history.last_slot == Some(slot),
        Some(Bar::LastMove) => own.link(kind) == Some(slot),
        Some(Bar::AllButLastMove) => own.link(kind) != Some(slot),
        Some(Bar::FoesFromItsMoves) | None => false,
    };
    let sealed_by = |foe| {
        let mut theirs = game.lingerings(Holder::Pokemon(foe)).set().iter();
        let seal = theirs.find(|kind| kind.rule().bars == Some(Bar::FoesFromItsMoves));
        seal.filter(|_| {
            game.moves(foe)
                .any(|(_, theirs)| G::facts(theirs).name == G::facts(known).name)
        })
    };
    let by_gear = || {
        let strays = history.fixed_on.is_some_and(|fixed| fixed != slot);
        let fixation = strays
            .then(|| origin_of(game, Trait::Fixates, &Occasion::of(user)))
            .flatten();
        fixation.or_else(|| {
            origin_of(
                game,
                Trait::Forbids,
                &Use::new(user, user, G::facts(known)).for_user(),
            )
        })
    };
    (around(game, user).iter().find(bars))
        .or_else(|| game.roster().foes_of(user).find_map(sealed_by))
        .map(Source::Lingering)
        .or_else(|| Some(by_gear()?.source))
}

/// The slot that a Pokémon must use, whichever it chose.
#[inline(always)]
pub fn encored(game: &impl Units, user: PokemonId) -> Option<u8> {
    may_linger(game).then(|| {
        game.lingerings(Holder::Pokemon(user))
            .link(Lingering::Encore)
    })?
}

/// The first move that it knows which a sleeper can use.
pub fn sleep_move<G: Units>(game: &G, user: PokemonId) -> Option<u8> {
    let mut usable = game
        .moves(user)
        .filter(|(_, known)| G::facts(known).flags.contains(Flag::WhileAsleep));
    usable
        .find(|&(slot, _)| barred(game, user, slot).is_none())
        .map(|(slot, _)| slot)
}

/// What makes the move sure to hit its target, and how much stronger.
#[inline(always)]
pub fn exposure(game: &impl Units, blow: &Use) -> Option<(Lingering, Fraction)> {
    find_around(game, blow.target, |kind| {
        let (moves, by) = kind.rule().exposes?;
        (blow.user != blow.target && moves.include(&blow.used)).then_some((kind, by))
    })
}

/// The screen that stands between the move and its target, unless the move breaks it.
#[inline(always)]
pub fn screen(game: &impl Units, blow: &Use) -> Option<Lingering> {
    use crate::effects::Action::End;
    find_around(game, blow.target, |kind| {
        let breaks = |effect: &Effect| matches!(effect.action, End(kinds) if kinds.contains(kind));
        (kind.rule().screens?.include(&blow.used) && !blow.used.effects.iter().any(breaks))
            .then_some(kind)
    })
}

/// Whether one of the target's guards would stop the move, if protection stopped it at all.
#[inline(always)]
pub fn is_covered(game: &impl Units, blow: &Use) -> bool {
    let (used, flags) = (&blow.used, Flag::Protectable.into());
    let covers = |guard: Lingering| {
        (Lingering::PROTECTIVE.contains(guard)
            && guard.blocks(used.category, used.priority, used.target, flags))
        .then_some(())
    };
    find_around(game, blow.target, covers).is_some()
}

/// What `pick` makes of the first that it wants of the conditions [`around`] a Pokémon.
#[inline(always)]
pub fn find_around<T>(
    game: &impl Units,
    pokemon: PokemonId,
    pick: impl FnMut(Lingering) -> Option<T>,
) -> Option<T> {
    may_linger(game).then(|| rarely(move || around(game, pokemon).iter().find_map(pick)))?
}

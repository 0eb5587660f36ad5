//! Finds the hooks that hold for a Pokémon.

use smallvec::SmallVec;

use super::facts::passes;
use super::{Units, Use, find_around};
use crate::battle::PokemonId;
use crate::cold::rarely;
use crate::effects::{
    Action, Bonus, Clause, Fraction, Holder, Hook, Kinds, Lingering, LingeringSet, Lingerings,
    MoveFacts, Origin, Passive, Reach, Scale, Source, Trait,
};
use crate::types::Type;

/// What a hook is asked about.
#[derive(Debug, Clone, Copy)]
pub struct Occasion<'a> {
    pub bearer: PokemonId,
    pub other: PokemonId,
    pub used: Option<&'a MoveFacts<'a>>,
    pub action: Option<Action>,
    /// The passive whose doing that action is.
    pub cause: Option<Source>,
    /// The type whose immunity is asked about.
    pub against: Option<Type>,
    pub dealt: u32,
}

impl Occasion<'_> {
    /// With nobody else, and nothing happening.
    #[inline(always)]
    pub fn of(bearer: PokemonId) -> Self {
        Self::between(bearer, bearer)
    }

    #[inline(always)]
    pub fn between(bearer: PokemonId, other: PokemonId) -> Self {
        Self {
            bearer,
            other,
            used: None,
            action: None,
            cause: None,
            against: None,
            dealt: 0,
        }
    }
}

impl Use<'_> {
    #[inline(always)]
    pub fn for_user(&self) -> Occasion<'_> {
        Occasion {
            used: Some(&self.used),
            ..Occasion::between(self.user, self.target)
        }
    }

    #[inline(always)]
    pub fn for_target(&self) -> Occasion<'_> {
        Occasion {
            used: Some(&self.used),
            ..Occasion::between(self.target, self.user)
        }
    }
}

impl Reach {
    pub(super) fn covers(self, game: &impl Units, owner: PokemonId, pokemon: PokemonId) -> bool {
        let are_foes = || game.roster().are_foes(owner, pokemon);
        match self {
            Self::Own => owner == pokemon,
            Self::Side => !are_foes(),
            Self::Allies => owner != pokemon && !are_foes(),
            Self::Foes => are_foes(),
            Self::Others => owner != pokemon,
            Self::Everyone => true,
        }
    }
}

/// If not, there is no lingering condition on anyone, on a side or on the field.
#[inline(always)]
pub fn may_linger(game: &impl Units) -> bool {
    game.census().admits(Kinds::LINGERS)
}

/// The Pokémon's own lingering conditions, its side's and the field's.
#[inline(always)]
pub fn around(game: &impl Units, pokemon: PokemonId) -> LingeringSet {
    match may_linger(game) {
        true => rarely(move || {
            let [own, side, field] = trackers(game, pokemon).map(Lingerings::set);
            own | side | field
        }),
        false => LingeringSet::empty(),
    }
}

#[inline(always)]
fn trackers(game: &impl Units, pokemon: PokemonId) -> [&Lingerings; 3] {
    let side = Holder::Side(game.roster()[pokemon].side);
    [
        game.lingerings(Holder::Pokemon(pokemon)),
        game.lingerings(side),
        game.lingerings(Holder::Field),
    ]
}

/// If not, no hook of these kinds holds for the bearer. Every move asks dozens of times, and nearly
/// always about something that nobody has, so all that follows asks this first and inline.
#[inline(always)]
pub(super) fn may_hold(game: &impl Units, kinds: Kinds, bearer: PokemonId) -> bool {
    game.census().admits(kinds) && has_kinds(game, kinds, bearer)
}

#[cold]
#[inline(never)]
fn has_kinds(game: &impl Units, kinds: Kinds, bearer: PokemonId) -> bool {
    let lingers = || (trackers(game, bearer).iter()).any(|held| held.kinds().has(kinds));
    game.gear_kinds_for(bearer).has(kinds) || (may_linger(game) && lingers())
}

#[inline(always)]
pub(super) fn may_have_gear(game: &impl Units, kinds: Kinds, bearer: PokemonId) -> bool {
    game.gear_kinds().has(kinds) && game.gear_kinds_for(bearer).has(kinds)
}

/// Shows `stop` each clause of these kinds that holds, until it says so: those of what is [`around`]
/// the bearer, then those of its gear, then those that reach it from others' abilities.
fn search<G: Units>(
    game: &G,
    kinds: Kinds,
    at: &Occasion,
    stop: &mut dyn FnMut(Origin, &'static Clause) -> bool,
) {
    let mut stops_at = |Passive { source, clauses }, owner| {
        clauses.iter().any(|clause: &'static Clause| {
            kinds.has(clause.hook.kind())
                && clause.reach.covers(game, owner, at.bearer)
                && passes(game, clause, at)
                && stop(Origin { source, owner }, clause)
        })
    };
    let stopper = |kind: Lingering| stops_at(kind.passive(), at.bearer).then_some(kind);
    if find_around(game, at.bearer, stopper).is_some() || !may_have_gear(game, kinds, at.bearer) {
        return;
    }
    let mut stops_at_gear =
        |owner| (game.gear(owner).into_iter().flatten()).any(|passive| stops_at(passive, owner));
    if !stops_at_gear(at.bearer) && game.reaching_kinds().has(kinds) {
        _ = (game.roster().fighters()).any(|other| other != at.bearer && stops_at_gear(other));
    }
}

/// `start`, as `each` leaves it after the clauses that [`search`] shows it.
#[inline(always)]
fn gather<T>(
    game: &impl Units,
    kinds: Kinds,
    at: &Occasion,
    mut start: T,
    each: impl Fn(&mut T, Origin, &'static Clause) -> bool,
) -> T {
    if !may_hold(game, kinds, at.bearer) {
        return start;
    }
    // With a copy, the caller need not build the occasion before it is wanted.
    let at = *at;
    rarely(move || {
        search(game, kinds, &at, &mut |origin, clause| {
            each(&mut start, origin, clause)
        });
        start
    })
}

/// The first clause of these kinds that holds.
#[inline(always)]
pub fn find(game: &impl Units, kinds: Kinds, at: &Occasion) -> Option<(Origin, &'static Clause)> {
    gather(game, kinds, at, None, |found, origin, clause| {
        *found = Some((origin, clause));
        true
    })
}

/// What gives the bearer this trait.
#[inline(always)]
pub fn origin_of(game: &impl Units, wanted: Trait, at: &Occasion) -> Option<Origin> {
    find(game, wanted.kind(), at).map(|(origin, _)| origin)
}

#[inline(always)]
pub fn has(game: &impl Units, wanted: Trait, at: &Occasion) -> bool {
    find(game, wanted.kind(), at).is_some()
}

/// [`has`], with nothing happening.
#[inline(always)]
pub fn bears(game: &impl Units, pokemon: PokemonId, wanted: Trait) -> bool {
    has(game, wanted, &Occasion::of(pokemon))
}

/// Each factor on that figure. Two bearers of one ability count once.
#[inline(always)]
pub fn factors(
    game: &impl Units,
    scale: Scale,
    at: &Occasion,
) -> SmallVec<[(Origin, Fraction); 2]> {
    gather(
        game,
        scale.kind(),
        at,
        SmallVec::new(),
        |found, origin, clause| {
            let is_twin = |(seen, _): &(Origin, _)| {
                seen.source == origin.source && seen.owner != origin.owner
            };
            if let (Hook::Scales(_, by), false) = (clause.hook, found.iter().any(is_twin)) {
                found.push((origin, by));
            }
            false
        },
    )
}

/// `figure` times each factor on it.
#[inline(always)]
pub fn scaled(game: &impl Units, scale: Scale, at: &Occasion, figure: u32) -> u32 {
    (factors(game, scale, at).iter()).fold(figure, |figure, (_, by)| by.of(figure))
}

/// Each addition to that figure.
#[inline(always)]
pub fn bonuses(game: &impl Units, wanted: Bonus, at: &Occasion) -> SmallVec<[(Origin, i8); 2]> {
    gather(
        game,
        wanted.kind(),
        at,
        SmallVec::new(),
        |found, origin, clause| {
            if let Hook::Adds(_, by) = clause.hook {
                found.push((origin, by));
            }
            false
        },
    )
}

/// Their sum.
#[inline(always)]
pub fn bonus(game: &impl Units, wanted: Bonus, at: &Occasion) -> i8 {
    gather(game, wanted.kind(), at, 0, |sum: &mut i8, _, clause| {
        if let Hook::Adds(_, by) = clause.hook {
            *sum = sum.saturating_add(by);
        }
        false
    })
}

impl<G: Units> super::Interpreter<'_, '_, G> {
    /// [`bonus`], with a line for each ability or item in it.
    #[inline(always)]
    pub fn add_up(&mut self, wanted: Bonus, at: &Occasion) -> i8 {
        if !self.game.census().admits(wanted.kind()) {
            return 0;
        }
        let at = *at;
        rarely(move || {
            let found = bonuses(self.game, wanted, &at);
            found.iter().fold(0, |sum: i8, &(origin, by)| {
                self.show(origin);
                sum.saturating_add(by)
            })
        })
    }

    /// [`scaled`], with a line for each ability or item in it.
    #[inline(always)]
    pub fn scale(&mut self, scale: Scale, at: &Occasion, figure: u32) -> u32 {
        if !self.game.census().admits(scale.kind()) {
            return figure;
        }
        let at = *at;
        rarely(move || {
            let found = factors(self.game, scale, &at);
            found.iter().fold(figure, |figure, &(origin, by)| {
                self.show(origin);
                by.of(figure)
            })
        })
    }
}

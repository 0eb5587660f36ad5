//! Finds the hooks that hold for a Pokémon.

use smallvec::SmallVec;

use super::facts::passes;
use super::{Units, Use};
use crate::battle::PokemonId;
use crate::effects::{
    Action, Bonus, Clause, Fraction, Holder, Hook, Kinds, LingeringSet, MoveFacts, Origin, Passive,
    Reach, Scale, Source, Trait,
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
    #[inline]
    pub fn of(bearer: PokemonId) -> Self {
        Self::between(bearer, bearer)
    }

    #[inline]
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
    #[inline]
    pub fn for_user(&self) -> Occasion<'_> {
        Occasion {
            used: Some(&self.used),
            ..Occasion::between(self.user, self.target)
        }
    }

    #[inline]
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

/// The Pokémon's own lingering conditions, its side's and the field's.
#[inline]
pub fn around(game: &impl Units, pokemon: PokemonId) -> LingeringSet {
    let side = Holder::Side(game.roster()[pokemon].side);
    let on = |holder| game.lingerings(holder).set();
    on(Holder::Pokemon(pokemon)) | on(side) | on(Holder::Field)
}

/// Shows `stop` each clause of these kinds that holds, until it says so: those of what is [`around`]
/// the bearer, then those of its gear, then those that reach it from others' abilities.
#[inline]
fn search<G: Units>(
    game: &G,
    kinds: Kinds,
    at: &Occasion,
    stop: &mut dyn FnMut(Origin, &'static Clause) -> bool,
) {
    let lingering = around(game, at.bearer);
    // Every move asks many times, and nearly always about something that nobody has.
    if !lingering.is_empty() || game.gear_kinds().has(kinds) {
        search_among(game, lingering, kinds, at, stop);
    }
}

fn search_among<G: Units>(
    game: &G,
    lingering: LingeringSet,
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
    if lingering
        .iter()
        .any(|kind| stops_at(kind.passive(), at.bearer))
        || !game.gear_kinds().has(kinds)
    {
        return;
    }
    let others = game.roster().fighters().filter(|&other| other != at.bearer);
    for owner in std::iter::once(at.bearer).chain(others) {
        if game
            .gear(owner)
            .into_iter()
            .flatten()
            .any(|passive| stops_at(passive, owner))
        {
            return;
        }
    }
}

/// The first clause of these kinds that holds.
#[inline]
pub fn find(game: &impl Units, kinds: Kinds, at: &Occasion) -> Option<(Origin, &'static Clause)> {
    let mut found = None;
    search(game, kinds, at, &mut |origin, clause| {
        found = Some((origin, clause));
        true
    });
    found
}

/// What gives the bearer this trait.
#[inline]
pub fn origin_of(game: &impl Units, wanted: Trait, at: &Occasion) -> Option<Origin> {
    find(game, wanted.kind(), at).map(|(origin, _)| origin)
}

#[inline]
pub fn has(game: &impl Units, wanted: Trait, at: &Occasion) -> bool {
    find(game, wanted.kind(), at).is_some()
}

/// [`has`], with nothing happening.
#[inline]
pub fn bears(game: &impl Units, pokemon: PokemonId, wanted: Trait) -> bool {
    has(game, wanted, &Occasion::of(pokemon))
}

/// Each factor on that figure. Two bearers of one ability count once.
#[inline]
pub fn factors(
    game: &impl Units,
    scale: Scale,
    at: &Occasion,
) -> SmallVec<[(Origin, Fraction); 2]> {
    let mut found = SmallVec::<[(Origin, Fraction); 2]>::new();
    search(game, scale.kind(), at, &mut |origin, clause| {
        let is_twin =
            |(seen, _): &(Origin, _)| seen.source == origin.source && seen.owner != origin.owner;
        if let (Hook::Scales(_, by), false) = (clause.hook, found.iter().any(is_twin)) {
            found.push((origin, by));
        }
        false
    });
    found
}

/// `figure` times each factor on it.
#[inline]
pub fn scaled(game: &impl Units, scale: Scale, at: &Occasion, figure: u32) -> u32 {
    (factors(game, scale, at).iter()).fold(figure, |figure, (_, by)| by.of(figure))
}

/// Each addition to that figure.
#[inline]
pub fn bonuses(game: &impl Units, wanted: Bonus, at: &Occasion) -> SmallVec<[(Origin, i8); 2]> {
    let mut found = SmallVec::new();
    search(game, wanted.kind(), at, &mut |origin, clause| {
        if let Hook::Adds(_, by) = clause.hook {
            found.push((origin, by));
        }
        false
    });
    found
}

/// Their sum.
#[inline]
pub fn bonus(game: &impl Units, wanted: Bonus, at: &Occasion) -> i8 {
    let mut sum = 0_i8;
    search(game, wanted.kind(), at, &mut |_, clause| {
        if let Hook::Adds(_, by) = clause.hook {
            sum = sum.saturating_add(by);
        }
        false
    });
    sum
}

impl<G: Units> super::Interpreter<'_, '_, G> {
    /// [`bonus`], with a line for each ability or item in it.
    #[inline]
    pub fn add_up(&mut self, wanted: Bonus, at: &Occasion) -> i8 {
        let found = bonuses(self.game, wanted, at);
        found.iter().fold(0, |sum: i8, &(origin, by)| {
            self.show(origin);
            sum.saturating_add(by)
        })
    }

    /// [`scaled`], with a line for each ability or item in it.
    #[inline]
    pub fn scale(&mut self, scale: Scale, at: &Occasion, figure: u32) -> u32 {
        let found = factors(self.game, scale, at);
        found.iter().fold(figure, |figure, &(origin, by)| {
            self.show(origin);
            by.of(figure)
        })
    }
}

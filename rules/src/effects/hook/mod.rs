//! What a lingering condition, an ability or a held item does for as long as a Pokémon has it.
//!
//! All three are a short list of [`Clause`]s: a [`Hook`], and the [`Test`]s that it waits for. The
//! Pokémon that one works for is its *bearer*. The *other* is whoever it is dealing with: the
//! attacker, the target, or the starter of a lingering condition.

mod classes;
mod kinds;
mod traits;

pub use classes::{MoveFacts, Moves};
pub use kinds::Kinds;
pub use traits::Trait;

use super::{
    Action, Condition, Effect, Fraction, Gauge, Lingering, LingeringSet, Stat, Stats, Who, meaning,
};
use crate::battle::PokemonId;
use crate::status::Statuses;
use crate::types::{Type, Types};

/// A lingering condition, an ability or a held item.
#[derive(Debug, Clone, Copy)]
pub struct Passive {
    pub source: Source,
    pub clauses: &'static [Clause],
}

/// Where a hook comes from, which decides how it shows itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Lingering(Lingering),
    Ability(&'static str),
    Item(&'static str),
}

/// A [`Source`], and the Pokémon that has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Origin {
    pub source: Source,
    pub owner: PokemonId,
}

#[derive(Debug, Clone, Copy)]
pub struct Clause {
    pub hook: Hook,
    /// Each must give this result.
    pub tests: [Option<(Test, bool)>; 3],
    /// For [`Hook::On`], it acts once with each of these as the other. Any other hook holds for them.
    pub reach: Reach,
    /// In a hundred.
    pub chance: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hook {
    /// Something happens at that moment. The other hooks hold all the time.
    On(Trigger, Response),
    Has(Trait),
    Scales(Scale, Fraction),
    Adds(Bonus, i8),
    /// The bearer's move has this type.
    Retypes(Type),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Own,
    /// Its owner and that one's allies.
    Side,
    Allies,
    Foes,
    Others,
    Everyone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trigger {
    /// The lingering condition begins.
    Begin,
    /// The lingering condition runs out. A side's is borne by whoever is in its starter's place.
    Expiry,
    /// The bearer comes in, or has gained the ability.
    Entry,
    /// The bearer comes in and is on the ground.
    Landing,
    /// The bearer has been called back.
    Exit,
    /// Everyone has chosen, and nobody has acted.
    RoundStart,
    RoundEnd,
    /// After all that happens at `RoundEnd`, and the statuses.
    RoundClose,
    /// Anything may have changed.
    Update,
    /// The bearer's HP has fallen below half.
    BelowHalf,
    /// The bearer is about to use a move.
    Readies,
    /// The bearer's move has damaged the other.
    Strikes,
    /// The bearer's move has knocked the other out.
    KnocksOut,
    /// The bearer's move is over, and has reached someone.
    Used,
    /// The bearer's move has missed.
    Misses,
    /// A move has damaged the bearer.
    Hit,
    /// As `Hit`, for each hit of a move that makes contact.
    Contact,
    /// A move has knocked the bearer out.
    KnockedOut,
    /// The other has fainted.
    Witnesses,
    /// A status or a lingering condition has begun or a stat has changed, for the bearer.
    Affected,
    /// A foe's stat has changed.
    FoeAffected,
    /// This passive has just stopped something, by [`Trait::Blocks`] or one of its kin.
    Foiled,
    /// The bearer has lost a turn to a flinch.
    Flinches,
    /// The bearer's item is gone.
    Unladen,
    /// The bearer has eaten a berry.
    Eats,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Response {
    /// An effect as a move has them. Its user is the bearer, and its target the other.
    Do(Effect),
    /// These on the bearer, as one deed.
    DoAll(&'static [Action]),
    /// As `Do`, if the bearer still fights and the effect's recipient has a team-mate to come in.
    Dismiss(Effect),
    /// One action on the bearer: the first for one layer, the second for two.
    ByLayers(&'static [Action]),
    /// What set it off is done again, to that one of the two.
    Echo(Who),
    Lose(Portion),
    Regain(Portion),
    /// The other loses this.
    Harm(Portion),
    /// The bearer loses this to whoever is in the starter's place.
    Feed(Portion),
    /// The condition ends, and the bearer is healed and cured.
    Refresh,
    /// A bearer that is in the air comes down, and loses its move.
    BringDown,
    /// The bearer's only type is that of the move.
    TakeMovesType,
    /// It shows itself, and no more.
    Announce,
    /// What only a game with abilities can run.
    Perform(Feat),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feat {
    /// The bearer takes the types and the ability of this form.
    Become(&'static str),
    /// It tells of the other's item.
    Frisk,
    /// It tells of the other's strongest move.
    Forewarn,
    /// It tells whether a foe has a move that the bearer should fear.
    Anticipate,
    /// One of the bearer's stats rises by two, and another falls.
    Waver,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Of the bearer's move.
    Power,
    /// Of a hit on the bearer.
    Damage,
    Weight,
    /// Of its move's side effects.
    Chance,
    /// What it regains by draining.
    Drain,
    /// What the lingering conditions that it started take from others.
    Grip,
    /// What its burn takes.
    Burn,
    /// Each change of its stats.
    Changes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bonus {
    Priority,
    /// Who goes first among moves of one priority, before speed.
    Pace,
    /// Who goes first, before priority.
    Turn,
    /// In stages.
    Speed,
    /// In stages.
    Evasion,
    /// In layers of [`Lingering::FocusEnergy`].
    Focus,
    /// Steps of the type chart against the bearer.
    Weakness,
    /// The fewest hits of a move that rolls for them.
    Hits,
    /// Of what the bearer starts.
    Rounds,
}

/// What a [`Clause`] can wait for. One about a move or an action fails where there is none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    /// With the bearer as its user, and the other as its target.
    Is(Condition),
    Move(Moves),
    /// The move has one of the bearer's types.
    OwnType,
    /// The type whose immunity is asked about.
    Against(Type),
    Does(Action),
    Inflicts(Statuses),
    Lowers(Stats),
    Raises,
    Heals,
    Starts(LingeringSet),
    SetsTerrain,
    TakesItem,
    /// It is the doing of the ability or item of this name.
    From(&'static str),
    ByFoe,
    /// The other is not the bearer.
    ByOther,
    Infiltrated,
    OtherIsPowderProof,
    /// The other came in during this round.
    OtherIsNew,
    /// The bearer came in during this round.
    New,
    /// The foes' Defense is below their Special Defense.
    FoesAreFrail,
    /// The item that the bearer used up last was a berry.
    SpentBerry,
    SameGender,
    AnyType(Types),
    Bears(Trait),
    Ability(&'static str),
    /// The name of its species or form starts with one of these.
    Species(&'static [&'static str]),
    CanEvolve,
    /// This is its species' highest stat.
    Best(Stat),
    Reads(Gauge, u16),
    /// It has hit with this move in so many turns in a row, or with 5 in at least as many.
    Streak(u8),
}

/// Some of a Pokémon's HP, as the video games count it. Each game turns it into its own points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Portion {
    Share(Fraction),
    /// A share too small to be sure of, where a Pokémon has a handful of HP.
    Trickle(Fraction),
    /// A share, or this many points where a Pokémon has a handful of HP.
    Sure(Fraction, u8),
    /// A share of the other's maximum HP.
    OfOthers(Fraction),
    /// A share of the damage that was just dealt.
    OfDamage(Fraction),
    /// 1/8, 1/6 or 1/4, by layers.
    Layered,
    /// 1/8, times this type's effectiveness.
    Typed(Type),
}

/// A list of [`Clause`]s, among which a bare [`Hook`] always holds.
macro_rules! clauses {
    ($($each:expr),* $(,)?) => { &[$($each.clause()),*] };
}
pub(crate) use clauses;

/// A certain effect on the bearer.
pub const fn own(action: Action) -> Effect {
    Effect::new(action).on(Who::User)
}

impl Hook {
    pub const fn clause(self) -> Clause {
        Clause {
            hook: self,
            tests: [None; 3],
            reach: Reach::Own,
            chance: None,
        }
    }

    pub const fn when(self, test: Test) -> Clause {
        self.clause().when(test)
    }

    pub const fn unless(self, test: Test) -> Clause {
        self.clause().unless(test)
    }

    pub const fn on(self, moves: Moves) -> Clause {
        self.clause().on(moves)
    }

    pub const fn to(self, reach: Reach) -> Clause {
        self.clause().to(reach)
    }

    pub const fn percent(self, chance: u8) -> Clause {
        self.clause().percent(chance)
    }
}

impl Clause {
    pub const fn clause(self) -> Self {
        self
    }

    pub const fn when(self, test: Test) -> Self {
        self.testing(test, true)
    }

    pub const fn unless(self, test: Test) -> Self {
        self.testing(test, false)
    }

    pub const fn on(self, moves: Moves) -> Self {
        self.when(Test::Move(moves))
    }

    pub const fn to(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    pub const fn percent(self, chance: u8) -> Self {
        Self {
            chance: Some(chance),
            ..self
        }
    }

    /// The tables are constants, so a test too many does not compile.
    const fn testing(mut self, test: Test, result: bool) -> Self {
        let mut free = 0;
        while self.tests[free].is_some() {
            free += 1;
        }
        self.tests[free] = Some((test, result));
        self
    }
}

impl Portion {
    /// For those that name one.
    pub fn share(self) -> Fraction {
        match self {
            Self::Share(share)
            | Self::Trickle(share)
            | Self::Sure(share, _)
            | Self::OfOthers(share)
            | Self::OfDamage(share) => share,
            Self::Layered | Self::Typed(_) => Fraction(1, 8),
        }
    }
}

impl Lingering {
    #[inline]
    pub(crate) fn passive(self) -> Passive {
        Passive {
            source: Source::Lingering(self),
            clauses: self.rule().clauses,
        }
    }

    pub(crate) fn acts_on_expiry(self) -> bool {
        Kinds::of(self.rule().clauses).has(Trigger::Expiry.kind())
    }
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lingering(kind) => kind.into(),
            Self::Ability(name) | Self::Item(name) => name,
        }
    }

    /// What follows "from" in a change of HP, or a number in a sum.
    pub fn label(self) -> &'static str {
        match self {
            Self::Lingering(kind) => meaning::label(kind),
            Self::Ability(name) | Self::Item(name) => name,
        }
    }

    pub fn is_gear(self) -> bool {
        !matches!(self, Self::Lingering(_))
    }
}

//! What a lingering condition, an ability or a held item does for as long as a Pokémon has it.
//!
//! All three are a short list of [`Hook`]s. The Pokémon that one works for is its *bearer*.

use super::{
    Action, Category, Condition, Effect, Flag, Flags, Fraction, Lingering, Target, Who, meaning,
};
use crate::status::Statuses;
use crate::types::Type;

/// A lingering condition, an ability or a held item.
#[derive(Debug, Clone, Copy)]
pub struct Passive {
    pub source: Source,
    pub hooks: &'static [Hook],
}

/// Where a hook comes from, which decides how it shows itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Lingering(Lingering),
    Ability(&'static str),
    Item(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hook {
    /// Something happens at that moment. The other hooks hold all the time.
    On(Trigger, Response),
    /// These moves of the bearer's are this much stronger, if the condition holds.
    Boosts(Moves, Fraction, Option<Condition>),
    /// These moves of the bearer's have this much more priority, if the condition holds.
    Hastens(Moves, i8, Option<Condition>),
    NeverMisses,
    /// A hit leaves the bearer at least 1 HP.
    Endures,
    /// Foes' moves with one target go to the bearer.
    DrawsMoves,
    Prevents(Statuses),
    PreventsFromFoes(Statuses),
    /// Foes cannot lower the bearer's stats.
    KeepsStats,
    Floats,
    /// The bearer is on the ground, whatever would lift it.
    Grounds,
    /// The bearer cannot be forced out.
    Anchors,
    Traps(Prey),
    SlipsTraps,
    SuppressesWeather,
    /// As the bearer comes in, it tells whether a foe has a move that it should fear.
    SensesDanger,
    /// The item is used up when it acts.
    SingleUse,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trigger {
    /// The lingering condition begins.
    Begin,
    /// The bearer comes in, or Mega Evolves.
    Entry,
    /// The bearer comes in and is on the ground.
    Landing,
    /// A move has damaged the bearer.
    Hit,
    /// As `Hit`, for each hit of a move that makes contact.
    Contact,
    /// The bearer has a status.
    Afflicted,
    /// The bearer's HP has fallen below half.
    BelowHalf,
    RoundEnd,
    /// The lingering condition runs out. A side's is borne by whoever is in its starter's place.
    Expiry,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Response {
    /// An effect as a move has them. Its user is the bearer, and its target the attacker.
    Do(Effect),
    /// As `Do`, if the bearer still fights and the effect's recipient has a team-mate to come in.
    Dismiss(Effect),
    /// One action on the bearer: the first for one layer, the second for two.
    ByLayers(&'static [Action]),
    Lose(Portion),
    Regain(Portion),
    /// The bearer loses this to whoever is in the starter's place.
    Feed(Portion),
    /// The condition ends, and the bearer is healed and cured.
    Refresh,
    /// A bearer that is in the air comes down, and loses its move.
    BringDown,
}

/// Some of a Pokémon's HP, as the video games count it. Each game turns it into its own points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Portion {
    Share(Fraction),
    /// A share too small to be sure of, where a Pokémon has a handful of HP.
    Trickle(Fraction),
    /// 1/8, 1/6 or 1/4, by layers.
    Layered,
    /// 1/8, times this type's effectiveness.
    Typed(Type),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prey {
    /// Any foe without the same hook.
    Unlike,
    OnTheGround,
    Of(Type),
}

/// A class of moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moves {
    All,
    Damaging,
    Support,
    Sorted(Category),
    Of(Type),
    /// Damaging moves of this type.
    AttacksOf(Type),
    Flagged(Flag),
    RaisedPriority,
    Spread,
    Healing,
}

/// A move of any game, as far as effects ask about it.
#[derive(Debug, Clone, Copy)]
pub struct MoveFacts<'a> {
    pub name: &'a str,
    pub kind: Type,
    pub category: Category,
    pub is_damaging: bool,
    pub priority: i8,
    pub target: Target,
    pub flags: Flags,
    pub effects: &'a [Effect],
}

/// A certain effect on the bearer.
pub const fn own(action: Action) -> Effect {
    Effect::new(action).on(Who::User)
}

impl Passive {
    pub(crate) fn new(source: Source, hooks: &'static [Hook]) -> Self {
        Self { source, hooks }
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
}

impl MoveFacts<'_> {
    /// The same move, with the type that it has in this use.
    pub fn typed(self, kind: Type) -> Self {
        Self { kind, ..self }
    }
}

impl Moves {
    pub fn include(self, used: MoveFacts) -> bool {
        match self {
            Self::All => true,
            Self::Damaging => used.is_damaging,
            Self::Support => !used.is_damaging,
            Self::Sorted(category) => used.category == category,
            Self::Of(kind) => used.kind == kind,
            Self::AttacksOf(kind) => used.is_damaging && used.kind == kind,
            Self::Flagged(flag) => used.flags.contains(flag),
            Self::RaisedPriority => used.priority > 0,
            Self::Spread => used.target.is_spread(),
            Self::Healing => used.effects.iter().any(|effect| match effect.action {
                Action::Start(kind) => Lingering::WISHES.contains(kind),
                action => matches!(action, Action::Heal(_) | Action::Drain(_)),
            }),
        }
    }
}

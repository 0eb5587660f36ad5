//! Classes of moves, for hooks and rules to name.

use crate::effects::{Action, Category, Effect, Flag, Flags, Lingering, Target, Who};
use crate::types::Type;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moves {
    All,
    Damaging,
    Support,
    Sorted(Category),
    Of(Type),
    /// Damaging moves of this type.
    AttacksOf(Type),
    /// Those that had this type before anything changed it, and have no type of their own making.
    Natively(Type),
    Flagged(Flag),
    Named(&'static str),
    RaisedPriority,
    Spread,
    Healing,
    OneHit,
    /// With at most this power.
    Weak(u16),
    /// With recoil, or a crash on a miss.
    Reckless,
    MultiHit,
    Charging,
    SuperEffective,
    Resisted,
    Critical,
}

/// A move of any game, as far as effects ask about it.
#[derive(Debug, Clone, Copy)]
pub struct MoveFacts<'a> {
    pub name: &'a str,
    /// Its type in this use, where that is known.
    pub kind: Type,
    pub listed_kind: Type,
    pub category: Category,
    pub is_damaging: bool,
    pub priority: i8,
    pub target: Target,
    pub flags: Flags,
    pub effects: &'a [Effect],
    /// 0 in a game that has none.
    pub power: u16,
    /// Of the type chart, once the move has a target.
    pub steps: i8,
    pub is_critical: bool,
}

impl<'a> MoveFacts<'a> {
    /// A Support move that does nothing.
    #[inline]
    pub fn plain(name: &'a str, kind: Type) -> Self {
        Self {
            name,
            kind,
            listed_kind: kind,
            category: Category::Support,
            is_damaging: false,
            priority: 0,
            target: Target::Foe,
            flags: Flags::empty(),
            effects: &[],
            power: 0,
            steps: 0,
            is_critical: false,
        }
    }

    /// The same move, with the type that it has in this use.
    pub fn typed(self, kind: Type) -> Self {
        Self { kind, ..self }
    }

    /// Whether it has such an action, whatever its conditions.
    #[inline]
    pub fn has(&self, test: impl Fn(Action) -> bool) -> bool {
        self.effects.iter().any(|effect| test(effect.action))
    }

    pub fn is_caller(&self) -> bool {
        self.has(|action| action.call().is_some())
    }
}

impl Moves {
    pub fn include(self, used: &MoveFacts) -> bool {
        use Action::*;
        match self {
            Self::All => true,
            Self::Damaging => used.is_damaging,
            Self::Support => !used.is_damaging,
            Self::Sorted(category) => used.category == category,
            Self::Of(kind) => used.kind == kind,
            Self::AttacksOf(kind) => used.is_damaging && used.kind == kind,
            Self::Natively(kind) => {
                used.listed_kind == kind
                    && !used.has(|action| matches!(action, UseType(_) | UseOwnType | UseItemType))
            }
            Self::Flagged(flag) => used.flags.contains(flag),
            Self::Named(name) => used.name == name,
            Self::RaisedPriority => used.priority > 0,
            Self::Spread => used.target.is_spread(),
            Self::Healing => used.effects.iter().any(|effect| match effect.action {
                Start(kind) => Lingering::WISHES.contains(kind),
                Heal(_) => !used.is_damaging,
                action => matches!(action, Drain(_) | Revive),
            }),
            Self::OneHit => used.has(|action| action == OneHitKnockOut),
            Self::Weak(most) => used.power <= most,
            Self::Reckless => {
                let crashes = |effect: &Effect| effect.who == Who::Thwarted;
                let is_a_price = used.effects.iter().any(Effect::is_price);
                used.has(|action| matches!(action, Recoil(_)))
                    || (used.effects.iter().any(crashes) && !is_a_price)
            }
            Self::MultiHit => used.has(|action| matches!(action, Hits { .. } | HitsPerMate)),
            Self::Charging => used.has(|action| matches!(action, Charge(_))),
            Self::SuperEffective => used.steps > 0,
            Self::Resisted => used.steps < 0,
            Self::Critical => used.is_critical,
        }
    }
}

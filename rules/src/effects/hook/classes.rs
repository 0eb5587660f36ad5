//! Classes of moves, for hooks and rules to name.

use crate::cold::rarely;
use crate::effects::{
    Action, ActionKind, ActionKinds, Category, Effect, Flag, Flags, Lingering, Target, Who,
};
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
    /// Those of the `effects`. A move is asked about dozens, and has one or two.
    pub(crate) actions: ActionKinds,
    /// 0 in a game that has none.
    pub power: u16,
    /// Of the type chart, once the move has a target.
    pub steps: i8,
    pub is_critical: bool,
}

impl<'a> MoveFacts<'a> {
    /// A Support move with these effects.
    #[inline(always)]
    pub fn new(name: &'a str, kind: Type, effects: &'a [Effect]) -> Self {
        Self {
            name,
            kind,
            listed_kind: kind,
            category: Category::Support,
            is_damaging: false,
            priority: 0,
            target: Target::Foe,
            flags: Flags::empty(),
            effects,
            actions: (effects.iter()).fold(ActionKinds::new(), |all, one| all | one.action.kind()),
            power: 0,
            steps: 0,
            is_critical: false,
        }
    }

    /// The same move, with the type that it has in this use.
    pub fn typed(self, kind: Type) -> Self {
        Self { kind, ..self }
    }

    /// Whether it has an action of any of these kinds, whatever its conditions.
    #[inline(always)]
    pub(crate) fn has(&self, kinds: impl Into<ActionKinds>) -> bool {
        !self.actions.is_disjoint(kinds.into())
    }

    /// What `pick` makes of the first that it wants of the effects of these kinds.
    #[inline(always)]
    pub(crate) fn find<T>(
        &self,
        kinds: impl Into<ActionKinds>,
        pick: impl FnMut(&'a Effect) -> Option<T>,
    ) -> Option<T> {
        let (kinds, effects) = (kinds.into(), self.effects);
        if !self.has(kinds) {
            return None;
        }
        rarely(move || {
            let is_wanted = |effect: &&Effect| kinds.contains(effect.action.kind());
            effects.iter().filter(is_wanted).find_map(pick)
        })
    }

    /// Whether it has this very action, whatever its conditions.
    #[inline(always)]
    pub fn lists(&self, action: Action) -> bool {
        let is_it = move |effect: &Effect| (effect.action == action).then_some(());
        self.find(action.kind(), is_it).is_some()
    }

    /// Whether the type chart bears on it.
    pub fn is_type_checked(&self) -> bool {
        self.is_damaging || self.flags.contains(Flag::TypeChecked)
    }

    #[inline(always)]
    pub fn is_caller(&self) -> bool {
        self.has(ActionKind::CALLS)
    }
}

impl Moves {
    pub fn include(self, used: &MoveFacts) -> bool {
        use ActionKind::*;
        match self {
            Self::All => true,
            Self::Damaging => used.is_damaging,
            Self::Support => !used.is_damaging,
            Self::Sorted(category) => used.category == category,
            Self::Of(kind) => used.kind == kind,
            Self::AttacksOf(kind) => used.is_damaging && used.kind == kind,
            Self::Natively(kind) => {
                used.listed_kind == kind && !used.has(UseType | UseOwnType | UseItemType)
            }
            Self::Flagged(flag) => used.flags.contains(flag),
            Self::Named(name) => used.name == name,
            Self::RaisedPriority => used.priority > 0,
            Self::Spread => used.target.is_spread(),
            Self::Healing => used.effects.iter().any(|effect| match effect.action {
                Action::Start(kind) => Lingering::WISHES.contains(kind),
                Action::Heal(_) => !used.is_damaging,
                action => matches!(action.kind(), Drain | Revive),
            }),
            Self::OneHit => used.has(OneHitKnockOut),
            Self::Weak(most) => used.power <= most,
            Self::Reckless => {
                let crashes = |effect: &Effect| effect.who == Who::Thwarted;
                let is_a_price = used.effects.iter().any(Effect::is_price);
                used.has(Recoil) || (used.effects.iter().any(crashes) && !is_a_price)
            }
            Self::MultiHit => used.has(Hits | HitsPerMate),
            Self::Charging => used.has(Charge),
            Self::SuperEffective => used.steps > 0,
            Self::Resisted => used.steps < 0,
            Self::Critical => used.is_critical,
        }
    }
}

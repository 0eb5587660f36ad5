//! What only some games have, and the moves that are nothing without it.

use enumset::{EnumSet, EnumSetType};
use strum::Display;

use super::{Action, ActionKind, Condition, Effect, Fact, Gauge, Lingering, Measure, MoveFacts};

#[derive(Debug, EnumSetType, Display)]
pub enum Extra {
    #[strum(to_string = "PP")]
    Pp,
    #[strum(to_string = "abilities")]
    Abilities,
    #[strum(to_string = "held items")]
    Items,
}

pub type Extras = EnumSet<Extra>;

impl Action {
    #[inline]
    pub(crate) fn extra(self) -> Option<Extra> {
        use Lingering::*;
        Some(match self {
            Self::Item(_) | Self::UseItemType | Self::Start(Embargo | MagicRoom) => Extra::Items,
            Self::PowerFrom(Measure::Of(Gauge::Thrown | Gauge::Gift)) => Extra::Items,
            Self::Ability(_) | Self::Start(AbilitySuppressed) => Extra::Abilities,
            Self::DrainPp(_) | Self::Start(Grudge) => Extra::Pp,
            Self::PowerFrom(Measure::Of(Gauge::PpLeft)) => Extra::Pp,
            _ => return None,
        })
    }
}

impl Condition {
    /// What it never holds without.
    pub(crate) fn extra(self) -> Option<Extra> {
        use Fact::*;
        match self {
            Self::HoldsItem(_) | Self::That(_, AteBerry | HoldsBerry | HoldsLooseItem) => {
                Some(Extra::Items)
            }
            Self::That(_, Polarised) => Some(Extra::Abilities),
            _ => None,
        }
    }
}

impl Effect {
    /// What it does nothing without.
    pub(crate) fn extra(&self) -> Option<Extra> {
        self.action.extra().or(self.when.and_then(Condition::extra))
    }
}

impl MoveFacts<'_> {
    /// Why the move is not in a game that has only these extras.
    #[inline]
    pub(crate) fn lacks(&self, present: Extras) -> Option<Extra> {
        let may_be_vital = self.has(ActionKind::Fail | ActionKind::PowerFrom);
        let is_extra = |effect: &Effect| effect.extra().is_some();
        let may_be_all = || !self.is_damaging && self.effects.first().is_some_and(is_extra);
        (may_be_vital || may_be_all()).then(|| self.find_lack(present))?
    }

    #[cold]
    fn find_lack(&self, present: Extras) -> Option<Extra> {
        let lacking = |extra: Option<Extra>| extra.filter(|&extra| !present.contains(extra));
        let vital = self.effects.iter().find_map(|effect| match effect.action {
            Action::Fail => lacking(effect.unless?.extra()),
            Action::PowerFrom(_) => lacking(effect.extra()),
            _ => None,
        });
        let mut each = self.effects.iter().map(|effect| lacking(effect.extra()));
        let mut whole = || each.next()?.filter(|_| each.all(|extra| extra.is_some()));
        vital.or_else(|| (!self.is_damaging).then(&mut whole)?)
    }
}

impl Extra {
    /// Why a move is not in a game.
    pub(crate) fn absence(self) -> String {
        format!("It is not in this game, which has no {self}.")
    }
}

//! A set of hooks as bits, so that a battle can skip a question about one that nobody brought.

use std::ops::{BitOr, BitOrAssign};

use super::{Bonus, Clause, Hook, Scale, Trait, Trigger};

/// Some kinds of hook, whatever their figures.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Kinds(u128);

/// Gives each variant of these enums a bit of [`Kinds`], from the one named.
macro_rules! kinds_from {
    ($($hooks:ident: $first:expr),*) => {$(
        impl $hooks {
            #[inline]
            pub const fn kind(self) -> Kinds {
                Kinds(1 << ($first + self as u8))
            }
        }
    )*};
}
kinds_from!(Scale: 4, Bonus: 16, Trigger: 32, Trait: 64);

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);
    pub const RETYPES: Self = Self(1);
    /// Every lingering condition counts as having this one.
    pub const LINGERS: Self = Self(2);
    /// One that keeps anyone from a move counts as having this one.
    pub const BARS: Self = Self(4);

    pub fn of(clauses: &[Clause]) -> Self {
        (clauses.iter().map(|clause| clause.hook.kind())).fold(Self::NONE, Self::bitor)
    }

    #[inline]
    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Kinds {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Hook {
    #[inline]
    pub const fn kind(self) -> Kinds {
        match self {
            Self::On(trigger, _) => trigger.kind(),
            Self::Has(one) => one.kind(),
            Self::Scales(scale, _) => scale.kind(),
            Self::Adds(bonus, _) => bonus.kind(),
            Self::Retypes(_) => Kinds::RETYPES,
        }
    }
}

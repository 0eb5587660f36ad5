//! The elemental types and how they match up.

use enumset::{EnumSet, EnumSetType, enum_set};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

/// The type of a move or a Pokémon.
#[allow(missing_docs, reason = "a list of names")]
#[derive(
    Debug, Hash, EnumSetType, Serialize, Deserialize, Display, EnumIter, EnumString, IntoStaticStr,
)]
#[strum(ascii_case_insensitive)]
pub enum Type {
    Normal,
    Fire,
    Water,
    Electric,
    Grass,
    Ice,
    Fighting,
    Poison,
    Ground,
    Flying,
    Psychic,
    Bug,
    Rock,
    Ghost,
    Dragon,
    Dark,
    Steel,
    Fairy,
    /// Neutral against everything, as Struggle is.
    Typeless,
}

/// Any number of types.
pub(crate) type Types = EnumSet<Type>;

/// A Pokémon's one or two types.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Typing(pub Type, pub Option<Type>);

/// What the type chart makes of a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effectiveness {
    /// It does nothing.
    Immune,
    /// How often the games would double (above 0) or halve (below 0) the damage.
    Steps(i8),
}

struct Matchups {
    strong: EnumSet<Type>,
    weak: EnumSet<Type>,
    useless: EnumSet<Type>,
}

impl Type {
    /// A move of this type on that defender. A type that is given twice counts once.
    #[inline]
    pub fn against(self, defender: Typing) -> Effectiveness {
        let second = (defender.1.filter(|&kind| kind != defender.0))
            .map_or(Effectiveness::Steps(0), |kind| self.against_type(kind));
        match (self.against_type(defender.0), second) {
            (Effectiveness::Steps(one), Effectiveness::Steps(other)) => {
                Effectiveness::Steps(one + other)
            }
            _ => Effectiveness::Immune,
        }
    }

    #[inline]
    pub(crate) fn against_type(self, defender: Self) -> Effectiveness {
        let Matchups {
            strong,
            weak,
            useless,
        } = self.matchups();
        match useless.contains(defender) {
            true => Effectiveness::Immune,
            false => Effectiveness::Steps(
                i8::from(strong.contains(defender)) - i8::from(weak.contains(defender)),
            ),
        }
    }

    #[rustfmt::skip]
    fn matchups(self) -> Matchups {
        use Type::*;
        macro_rules! row {
            ([$($strong:path)*], [$($weak:path)*], [$($useless:path)*]) => {
                Matchups {
                    strong: enum_set!($($strong)|*),
                    weak: enum_set!($($weak)|*),
                    useless: enum_set!($($useless)|*),
                }
            };
        }
        match self {
            Normal   => row!([], [Rock Steel], [Ghost]),
            Fire     => row!([Grass Ice Bug Steel], [Fire Water Rock Dragon], []),
            Water    => row!([Fire Ground Rock], [Water Grass Dragon], []),
            Electric => row!([Water Flying], [Electric Grass Dragon], [Ground]),
            Grass    => row!([Water Ground Rock], [Fire Grass Poison Flying Bug Dragon Steel], []),
            Ice      => row!([Grass Ground Flying Dragon], [Fire Water Ice Steel], []),
            Fighting => row!([Normal Ice Rock Dark Steel], [Poison Flying Psychic Bug Fairy], [Ghost]),
            Poison   => row!([Grass Fairy], [Poison Ground Rock Ghost], [Steel]),
            Ground   => row!([Fire Electric Poison Rock Steel], [Grass Bug], [Flying]),
            Flying   => row!([Grass Fighting Bug], [Electric Rock Steel], []),
            Psychic  => row!([Fighting Poison], [Psychic Steel], [Dark]),
            Bug      => row!([Grass Psychic Dark], [Fire Fighting Poison Flying Ghost Steel Fairy], []),
            Rock     => row!([Fire Ice Flying Bug], [Fighting Ground Steel], []),
            Ghost    => row!([Psychic Ghost], [Dark], [Normal]),
            Dragon   => row!([Dragon], [Steel], [Fairy]),
            Dark     => row!([Psychic Ghost], [Fighting Dark Fairy], []),
            Steel    => row!([Ice Rock Fairy], [Fire Water Electric Steel], []),
            Fairy    => row!([Fighting Dragon Dark], [Fire Poison Steel], []),
            Typeless => row!([], [], []),
        }
    }
}

impl Typing {
    /// Whether either of its types is this one.
    pub fn has(self, kind: Type) -> bool {
        self.0 == kind || self.1 == Some(kind)
    }

    /// Its one or two types.
    pub fn iter(self) -> impl Iterator<Item = Type> {
        std::iter::once(self.0).chain(self.1)
    }

    pub(crate) fn without(self, lost: Type) -> Self {
        let mut kept = self.iter().filter(|&kind| kind != lost);
        Self(kept.next().unwrap_or(Type::Typeless), kept.next())
    }
}

impl std::fmt::Display for Typing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.1 {
            Some(second) => write!(f, "{}/{second}", self.0),
            None => write!(f, "{}", self.0),
        }
    }
}

//! How a battle is fought, beyond who is in it.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator, IntoStaticStr};

use super::Layout;
use crate::names::{self, NotFound};
use crate::stored::is_default;

/// The default is a plain battle. Start from that, and set what differs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Staging {
    /// Each trainer has two Pokémon out, and is asked for each in turn.
    #[serde(skip_serializing_if = "is_default")]
    pub doubles: bool,
    /// No ball can be thrown.
    #[serde(skip_serializing_if = "is_default")]
    pub uncatchable: bool,
    /// That of each side's rivals, by [`Side::index`](super::Side::index).
    #[serde(skip_serializing_if = "is_default")]
    pub skills: [Skill; 2],
    /// A person plays the second side's wild Pokémon and rivals, all under the first one's number.
    #[serde(skip_serializing_if = "is_default")]
    pub is_steered: bool,
    /// Walls and rough ground. A game without a grid pays it no heed.
    #[serde(skip_serializing_if = "is_default")]
    pub layout: Option<Layout>,
    /// On a grid the sides start at its two edges, and not within a turn's reach.
    #[serde(skip_serializing_if = "is_default")]
    pub starts_at_edges: bool,
}

/// How well a rival plays.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Skill {
    /// As a wild Pokémon does.
    #[default]
    List,
    /// The best choice for this round.
    Sensible,
    /// With a look ahead.
    Expert,
}

impl std::str::FromStr for Skill {
    type Err = NotFound;

    fn from_str(typed: &str) -> Result<Self, NotFound> {
        names::find_among("skill", typed, Self::iter(), <&str>::from)
    }
}

//! The kinds of the wider [`Action`](super::Action)s. Each displays as a clause that every game's
//! words can use.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::Stats;

/// Which move is used in a calling move's place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[non_exhaustive]
pub enum Pick {
    /// As for Copycat.
    #[strum(to_string = "the last move that anyone used")]
    LastUsed,
    /// As for Metronome.
    #[strum(to_string = "a random move of the dex")]
    Any,
    /// As for Sleep Talk.
    #[strum(to_string = "a random other move of the user's")]
    Own,
    /// As for Assist.
    #[strum(to_string = "a random move of a team-mate's")]
    Mates,
    /// As for Mirror Move.
    #[strum(to_string = "the target's last move")]
    TargetsLast,
    /// As for Me First.
    #[strum(to_string = "the target's coming attack")]
    TargetsNext,
    /// As for Nature Power.
    #[strum(to_string = "the attack that suits the terrain")]
    Terrain,
}

/// What a move counts its dice by. It displays as what follows "a die for each".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has its words")]
pub enum Tally {
    #[strum(to_string = "HP that the user is missing")]
    UserWounds,
    #[strum(to_string = "HP that the target is missing")]
    TargetWounds,
    #[strum(to_string = "pair of HP that the target has left")]
    HalfTargetHp,
    #[strum(to_string = "point of Dex above the target's")]
    SpeedLead,
    #[strum(to_string = "point of Dex below the target's")]
    SpeedLag,
    #[strum(to_string = "50 kg that the target weighs")]
    TargetWeight,
    #[strum(to_string = "50 kg by which the user outweighs the target")]
    WeightLead,
    #[strum(to_string = "point of the user's raised stats")]
    UserRaises,
    #[strum(to_string = "point of the target's raised stats")]
    TargetRaises,
    #[strum(to_string = "rank of the user's, from Starter on")]
    Rank,
    #[strum(to_string = "dot of Happiness that the user has")]
    Happiness,
    #[strum(to_string = "dot of Happiness that the user lacks")]
    Unhappiness,
}

/// What passes between a move's user and its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Exchange {
    /// They trade their changes to these stats.
    Stages(Stats),
    /// Each is left with half of the HP that they have together.
    Hp,
    /// The two sides trade screens, hazards and the like.
    Sides,
    /// The user's major status goes to the target.
    Status,
}

/// Where a Pokémon's new types come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[non_exhaustive]
pub enum TypeSource {
    /// As for Conversion.
    #[strum(to_string = "the type of its first move")]
    FirstMove,
    /// As for Conversion 2.
    #[strum(to_string = "a random type that resists the target's last move")]
    Resistance,
    /// As for Reflect Type.
    #[strum(to_string = "the target's types")]
    Target,
}

/// What a move does to an ability.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[non_exhaustive]
pub enum AbilityFate {
    /// As for Role Play.
    #[strum(to_string = "the user copies the target's ability")]
    Copy,
    /// As for Doodle.
    #[strum(to_string = "the user's side copies the target's ability")]
    Share,
    /// As for Entrainment.
    #[strum(to_string = "the target gets the user's ability")]
    Give,
    /// As for Skill Swap.
    #[strum(to_string = "the two trade abilities")]
    Swap,
    /// As for Simple Beam.
    #[strum(to_string = "the target's ability becomes Simple")]
    Simplify,
}

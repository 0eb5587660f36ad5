//! What effects ask about that a [`Scene`](super::Scene) does not hold. Only a battle can answer.

use serde::{Deserialize, Serialize};
use strum::Display;

use super::Terrain;

/// Something about one of a move's two Pokémon. It displays as what follows "the user" or "the target".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[non_exhaustive]
pub enum Fact {
    /// In this round, or where turns alternate since its last turn began.
    #[strum(to_string = "has just had a stat raised")]
    StatsRose,
    /// In this round, or where turns alternate since its last turn.
    #[strum(to_string = "has just had a stat lowered")]
    StatsFell,
    /// As [`Condition::HurtThisRound`](super::Condition::HurtThisRound), by a Physical move.
    #[strum(to_string = "has just taken a Physical hit")]
    HitPhysically,
    /// The two are on one side.
    #[strum(to_string = "is an ally")]
    IsAlly,
    /// The two have a type in common.
    #[strum(to_string = "shares a type with the other")]
    SharesType,
    /// Ground moves cannot hit it.
    #[strum(to_string = "is off the ground")]
    Airborne,
    /// It is on the ground, which has this terrain.
    #[strum(to_string = "stands on {0} Terrain")]
    StandsOn(Terrain),
    /// It is on the ground, which has a terrain.
    #[strum(to_string = "stands on any terrain")]
    StandsOnTerrain,
    /// Its species has this national number.
    #[strum(to_string = "is of species number {0}")]
    Species(u16),
    /// It knows another move, and has used each since it came in.
    #[strum(to_string = "has used all its other moves")]
    UsedAllOthers,
    /// Its last turn was a successful use of this move.
    #[strum(to_string = "has just used it")]
    Repeats,
    /// The move's [`Action::Roll`](super::Action::Roll) showed from the first face to the second.
    #[strum(to_string = "rolled {0} to {1}")]
    Rolled(u8, u8),
    /// More than one foe is on the field.
    #[strum(to_string = "faces several foes")]
    FacesSeveral,
    /// Its Attack is above its Special Attack.
    #[strum(to_string = "is the stronger physically")]
    FavoursAttack,
    /// The other's Attack does more against its Defense than the special stats would.
    #[strum(to_string = "is more open to Physical hits")]
    OpenToBlows,
    /// Its coming move is an attack with raised priority.
    #[strum(to_string = "is about to use a priority attack")]
    AboutToRush,
    /// The two are known not to be one male and one female.
    #[strum(to_string = "is not of the opposite gender")]
    Uncharmed,
    /// At any time in this battle.
    #[strum(to_string = "has eaten a berry")]
    AteBerry,
    /// One that it could eat.
    #[strum(to_string = "holds a berry")]
    HoldsBerry,
    /// One that can be taken from it, as a Z-Crystal cannot.
    #[strum(to_string = "holds a loose item")]
    HoldsLooseItem,
    /// Its ability is Plus or Minus.
    #[strum(to_string = "has Plus or Minus")]
    Polarised,
    /// Its species evolves no further.
    #[strum(to_string = "is fully evolved")]
    FullyEvolved,
    /// It has exactly 1 HP.
    #[strum(to_string = "is down to its last HP")]
    OnLastHp,
}

/// A figure that a move's power follows. It displays as what follows "its power".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[non_exhaustive]
pub enum Gauge {
    /// As for Return.
    #[strum(to_string = "grows with the user's Happiness")]
    Friendship,
    /// As for Frustration.
    #[strum(to_string = "falls with the user's Happiness")]
    Resentment,
    /// As for Last Respects.
    #[strum(to_string = "grows with each fainted team-mate")]
    Fallen,
    /// As for Rage Fist.
    #[strum(to_string = "grows with each hit that the user has taken")]
    HitsTaken,
    /// As for Punishment.
    #[strum(to_string = "grows with the target's raised stats")]
    TargetRaises,
    /// As for Fling.
    #[strum(to_string = "is that of the thrown item")]
    Thrown,
    /// As for Natural Gift.
    #[strum(to_string = "is that of the user's berry")]
    Gift,
    /// As for Trump Card. The reading is how many fifths of its PP the user has left.
    #[strum(to_string = "grows as the user's PP runs out")]
    PpLeft,
}

impl Gauge {
    /// The power by the video games' formulas, for a move whose listed power is `base`.
    pub(crate) fn power(self, base: u16, reading: u16) -> u16 {
        let power = match self {
            Self::Friendship => reading.min(255) * 2 / 5,
            Self::Resentment => 255_u16.saturating_sub(reading) * 2 / 5,
            Self::Fallen => base.saturating_mul(1 + reading),
            Self::HitsTaken => base.saturating_mul(1 + reading.min(6)),
            Self::TargetRaises => 60 + 20 * reading.min(7),
            Self::Thrown | Self::Gift => reading,
            Self::PpLeft => [200, 80, 60, 50, 40][usize::from(reading.min(4))],
        };
        power.max(1)
    }
}

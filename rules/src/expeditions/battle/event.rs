//! What happens in this game's battles, beyond what happens in every game's.

use super::aim::{Aim, Deflection};
use super::reaction::Reaction;
use super::scores::StatChanges;
use super::state::Hindrance;
use super::sum::{Contest, Sum};
use crate::battle::{ItemId, PokemonId, TrainerId, WildOption};
use crate::effects::{Action, Group, Hiding, Holder, KnownMove, Lingering, Obstacle, Stats};
use crate::expeditions::sheet::Rank;
use crate::status::{Status, Statuses};
use crate::types::Typing;

#[derive(Debug)]
pub enum Event {
    Roll(Roll),
    /// Explains the roll of this pool, which had this many successes.
    Pool(Sum, i32, Purpose),
    TurnOrder(Group),
    /// With the move's slot and its target.
    Declared(PokemonId, u8, Option<PokemonId>),
    DeclaredFlight(PokemonId),
    /// With `true` the option goes on the wild list.
    ListChanged(PokemonId, WildOption, bool),
    LostTurn(PokemonId, Option<Hindrance>),
    WillSitOut(PokemonId, Hindrance),
    /// From the move in that slot.
    Barred(PokemonId, u8, Lingering),
    Copied {
        own: KnownMove,
        copied: KnownMove,
    },
    Charging(PokemonId, KnownMove, Option<Hiding>),
    BroughtDown(PokemonId),
    Failed(KnownMove),
    NoTarget,
    CannotMiss,
    Deflected(PokemonId, Deflection),
    Reacted(PokemonId, Reaction),
    /// With the amount and its adjustments.
    FixedDamage(PokemonId, i32, Sum),
    Resisted(PokemonId, Action, Obstacle),
    NothingChanged,
    StatsChanged(PokemonId, Stats, i8),
    StatsReplaced(PokemonId, StatChanges),
    Retyped(PokemonId, Typing),
    Shielded(PokemonId, u8),
    ShieldBroken(PokemonId),
    Stung(PokemonId, KnownMove),
    Started(Holder, Lingering),
    Ended(Holder, Lingering),
    TookTheBaton(PokemonId),
    TriesToRun(TrainerId),
    CannotFlee(PokemonId),
    /// A knocked-out Pokémon has escaped its one throw.
    CameTo(PokemonId),
    LeftFrozen(PokemonId),
}

/// What the plain dice just before it decided.
#[derive(Debug)]
pub enum Roll {
    Tiebreak,
    ExtraDice(i8),
    /// Whether the action happens to that Pokémon.
    Chance(Action, PokemonId, bool),
    PickedStatus {
        among: Statuses,
        picked: Status,
    },
    Trickle {
        name: &'static str,
        triggered: bool,
    },
    BreakScore {
        survives: bool,
    },
}

/// What a pool was rolled for, and what it decided.
#[derive(Debug)]
pub enum Purpose {
    Initiative,
    /// With the accuracy.
    ToHit(Sum, Aim),
    /// With the adjustments. The target is named for a move that can have several.
    Damage(Sum, Option<PokemonId>),
    Recoil,
    Recovery {
        status: Status,
        total: u8,
        needed: u8,
    },
    Challenge(Contest),
    Opposition {
        contest: Contest,
        challenge: i32,
        won: bool,
    },
    Medicine(TrainerId, ItemId),
    Catch {
        bonuses: Sum,
        rank: Rank,
        needed: i32,
        caught: bool,
    },
}

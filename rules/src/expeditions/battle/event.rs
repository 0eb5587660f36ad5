//! What happens in this game's battles, beyond what happens in every game's.

use super::aim::Aim;

use super::state::Hindrance;
use super::sum::{Contest, Sum};
use crate::battle::{ItemId, PokemonId, TrainerId};
use crate::effects::{
    Action, Group, Hiding, Holder, KnownMove, Lingering, Note, Obstacle, Source, StatChanges, Stats,
};
use crate::expeditions::sheet::Rank;
use crate::status::{Status, Statuses};
use crate::types::Typing;

#[derive(Debug)]
pub enum Event {
    Roll(Roll),
    /// Explains the roll of this pool, which had this many successes.
    Pool(Sum, i32, Purpose),
    TurnOrder(Group),
    /// With the move and its target. A move goes by its name where its slot may soon hold another.
    Declared(PokemonId, String, Option<PokemonId>),
    DeclaredFlight(PokemonId),
    /// With `true` the option goes on the wild list.
    ListChanged(PokemonId, String, bool),
    LostTurn(PokemonId, Option<Hindrance>),
    WillSitOut(PokemonId, Hindrance),
    Barred(PokemonId, String, Source),
    Note(Note),
    Called {
        user: PokemonId,
        own: KnownMove,
        called: KnownMove,
    },
    Charging(PokemonId, KnownMove, Option<Hiding>),
    BroughtDown(PokemonId),
    Failed(KnownMove),
    NoTarget,
    CannotMiss,
    Hidden(PokemonId, Hiding),
    HeldOff(PokemonId),
    /// With the move of a Clash.
    Reacted(PokemonId, Option<String>),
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

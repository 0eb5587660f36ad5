//! What happens in this game's battles, beyond what happens in every game's.

use super::aim::{Aim, Deflection};
use super::outcome::Obstacle;
use super::reaction::Reaction;
use super::scores::StatChanges;
use super::state::{Group, Hindrance, MoveId};
use super::sum::{Contest, Sum};
use crate::battle::{ItemId, PokemonId, Side, TrainerId, WildOption};
use crate::effects::{Action, Hiding, Lingering, Stats};
use crate::expeditions::sheet::Rank;
use crate::status::{Status, Statuses};
use crate::types::Typing;

#[derive(Debug)]
pub enum Event {
    Roll(Roll),
    TurnOrder(Group),
    Declared {
        pokemon: PokemonId,
        slot: u8,
        target: Option<PokemonId>,
    },
    DeclaredFlight(PokemonId),
    ListChanged {
        pokemon: PokemonId,
        option: WildOption,
        belongs: bool,
    },
    LostTurn {
        pokemon: PokemonId,
        hindrance: Option<Hindrance>,
    },
    WillSitOut {
        pokemon: PokemonId,
        why: Hindrance,
    },
    Barred {
        pokemon: PokemonId,
        slot: u8,
        by: Lingering,
    },
    Copied {
        own: MoveId,
        copied: MoveId,
    },
    Charging {
        user: PokemonId,
        used: MoveId,
        hiding: Option<Hiding>,
    },
    BroughtDown(PokemonId),
    Failed(MoveId),
    NoTarget,
    CannotMiss,
    Deflected {
        target: PokemonId,
        deflection: Deflection,
    },
    Reacted {
        pokemon: PokemonId,
        reaction: Reaction,
    },
    FixedDamage {
        target: PokemonId,
        amount: i32,
        adjustments: Sum,
    },
    Resisted {
        pokemon: PokemonId,
        obstacle: Obstacle,
    },
    NothingChanged,
    StatsChanged {
        pokemon: PokemonId,
        stats: Stats,
        by: i8,
    },
    StatsReplaced {
        pokemon: PokemonId,
        changes: StatChanges,
    },
    Retyped {
        pokemon: PokemonId,
        typing: Typing,
    },
    Shielded {
        pokemon: PokemonId,
        strength: u8,
    },
    ShieldBroken(PokemonId),
    Stung {
        attacker: PokemonId,
        guard: MoveId,
    },
    Started {
        holder: Holder,
        kind: Lingering,
    },
    Ended {
        holder: Holder,
        kind: Lingering,
    },
    TookTheBaton(PokemonId),
    TriesToRun(TrainerId),
    CannotFlee(PokemonId),
    /// A knocked-out Pokémon has escaped its one throw.
    CameTo(PokemonId),
    LeftFrozen(PokemonId),
}

/// What the roll just before it decided.
#[derive(Debug)]
pub enum Roll {
    Initiative {
        pool: Sum,
        successes: i32,
    },
    Tiebreak,
    ToHit {
        pool: Sum,
        successes: i32,
        accuracy: Sum,
        aim: Aim,
    },
    ExtraDice(i8),
    /// The target is named for a move that can have several.
    Damage {
        target: Option<PokemonId>,
        pool: Sum,
        successes: i32,
        adjustments: Sum,
    },
    Recoil {
        pool: Sum,
        successes: i32,
    },
    Chance {
        action: Action,
        on: PokemonId,
        triggered: bool,
    },
    PickedStatus {
        among: Statuses,
        picked: Option<Status>,
    },
    Trickle {
        kind: Lingering,
        triggered: bool,
    },
    Recovery {
        status: Status,
        pool: Sum,
        successes: i32,
        total: u8,
        needed: u8,
    },
    Challenged {
        contest: Contest,
        pool: Sum,
        successes: i32,
    },
    Opposed {
        contest: Contest,
        pool: Sum,
        successes: i32,
        challenge: i32,
        won: bool,
    },
    Medicine {
        trainer: TrainerId,
        item: ItemId,
        pool: Sum,
        successes: i32,
    },
    Catch {
        pool: Sum,
        successes: i32,
        bonuses: Sum,
        rank: Rank,
        needed: i32,
        caught: bool,
    },
    BreakScore {
        survives: bool,
    },
}

/// What a lingering condition is on.
#[derive(Debug, Clone, Copy)]
pub enum Holder {
    Pokemon(PokemonId),
    Side(Side),
    Field,
}

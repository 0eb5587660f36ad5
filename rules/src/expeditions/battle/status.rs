//! The eight statuses: who is immune, what they cost each round and how they are shaken off.

use enumset::enum_set;

use super::sum::Sum;
use super::{Event, Expeditions, Purpose, Table};
use crate::battle::{PokemonId, Role, RollKind};
use crate::effects::{BattleState, Holder, may_linger};
use crate::expeditions::sheet::{Pool, Rating};
use crate::items::Health;
use crate::status::{Status, Statuses};
use crate::types::{Type, Typing};

const CONFUSION_ROUNDS: u16 = 5;
const LASTING: Statuses =
    enum_set!(Status::Burn | Status::DeadlyBurn | Status::Poison | Status::Paralysis);
/// What each takes at the end of a round, and after an exploration roll.
pub(crate) const STATUS_DAMAGE: [(Status, u32); 3] = [
    (Status::Burn, 1),
    (Status::DeadlyBurn, 2),
    (Status::Poison, 1),
];

/// How a status is rolled off.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Removal {
    pub pool: Pool,
    /// Over all its rolls.
    pub successes: u8,
}

impl Removal {
    pub(crate) fn of(status: Status, typing: Typing) -> Option<Self> {
        let athletic = |attribute| Pool::of(attribute, Rating::Athletic);
        let (pool, successes) = match status {
            Status::Burn => (athletic(Rating::Dexterity), 4),
            Status::DeadlyBurn => (athletic(Rating::Dexterity), 6),
            Status::Frozen if typing.has(Type::Fire) => (athletic(Rating::Strength), 1),
            Status::Frozen => (athletic(Rating::Strength), 4),
            Status::Sleep => (Pool::plus(Rating::Insight, 0), 5),
            _ => return None,
        };
        Some(Self { pool, successes })
    }
}

impl Expeditions {
    pub(super) fn has_status(&self, pokemon: PokemonId, status: Status) -> bool {
        self.roster[pokemon].statuses.contains(status)
    }

    /// Pays no regard to immunity. Each burn replaces the other.
    pub(super) fn inflict(&mut self, pokemon: PokemonId, status: Status, table: &mut Table) {
        if !self.roster.afflict(pokemon, status, table) {
            return;
        }
        match status {
            Status::Burn => self.roster[pokemon].statuses -= Status::DeadlyBurn,
            Status::DeadlyBurn => self.roster[pokemon].statuses -= Status::Burn,
            Status::Confusion => self[pokemon].ailments.confused_in = self.roster.round,
            Status::Flinch => self[pokemon].active.now.flinched = true,
            _ => {}
        }
        if let Some(progress) = self.progress(pokemon, status) {
            *progress = 0;
        }
    }

    /// The successes so far toward shaking off a status.
    fn progress(&mut self, pokemon: PokemonId, status: Status) -> Option<&mut u8> {
        match status {
            Status::Burn | Status::DeadlyBurn => Some(&mut self.roster[pokemon].recovery),
            Status::Frozen => Some(&mut self[pokemon].ailments.thawing),
            Status::Sleep => Some(&mut self[pokemon].ailments.waking),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn status_step(&mut self, table: &mut Table) {
        self.interpret(table).expose_everyone();
        while let Some(due) = self.interpret(table).next_due() {
            self.strike_late(due, table);
        }
        let has_a_status = |pokemon: PokemonId| !self.roster[pokemon].statuses.is_empty();
        if may_linger(self) || self.roster.pokemon().any(has_a_status) {
            self.run_conditions(table);
        }
        for combatant in &mut self.combatants {
            combatant.active.now.shield = 0;
        }
        self.interpret(table).count_down_the_field();
    }

    #[inline(never)]
    fn run_conditions(&mut self, table: &mut Table) {
        let on_field = self.everyone();
        for &pokemon in &on_field {
            for (status, damage) in STATUS_DAMAGE {
                if self.has_status(pokemon, status) {
                    self.roster
                        .hurt(pokemon, damage, Some(status.into()), table);
                }
            }
        }
        for &pokemon in &on_field {
            self.interpret(table).linger(pokemon);
        }
        for &pokemon in &on_field {
            for status in self.roster[pokemon].statuses - Status::Sleep {
                self.roll_to_recover(pokemon, status, table);
            }
        }
        for pokemon in self.roster.pokemon() {
            if self.has_status(pokemon, Status::Confusion)
                && self.roster.round >= self.last_confused_round(pokemon)
                && self.roster.is_able(pokemon)
            {
                self.roster.cure(pokemon, Status::Confusion, table);
            }
        }
        for pokemon in self.everyone() {
            self.interpret(table).count_down(Holder::Pokemon(pokemon));
        }
    }

    pub(super) fn last_confused_round(&self, pokemon: PokemonId) -> u16 {
        self[pokemon].ailments.confused_in.max(1) + CONFUSION_ROUNDS - 1
    }

    #[cold]
    pub(super) fn roll_to_recover(
        &mut self,
        pokemon: PokemonId,
        status: Status,
        table: &mut Table,
    ) {
        let Some(Removal {
            pool,
            successes: needed,
        }) = Removal::of(status, self.typing(pokemon))
        else {
            return;
        };
        let pool = if self.roster.is_wild(pokemon) {
            self.wild_removal_pool(pokemon, table)
        } else {
            self.written_pool(pokemon, &pool, table)
        };
        let successes = pool.roll(pokemon, RollKind::Status, table);
        let Some(progress) = self.progress(pokemon, status) else {
            return;
        };
        let total = progress.saturating_add(u8::try_from(successes).unwrap_or(u8::MAX));
        *progress = if total < needed { total } else { 0 };
        table.tell(|| {
            Event::Pool(
                pool,
                successes,
                Purpose::Recovery {
                    status,
                    total,
                    needed,
                },
            )
        });
        if total >= needed {
            self.roster.cure(pokemon, status, table);
        }
    }

    fn wild_removal_pool(&self, pokemon: PokemonId, table: &Table) -> Sum {
        let rank = self[pokemon].sheet.rank;
        let mut pool = Sum::on(table);
        pool.add(rank.into(), rank.might());
        pool.add("house rule", self.options.wild_recovery_bonus);
        pool
    }

    pub(super) fn condition_afterwards(&self, pokemon: PokemonId) -> Health {
        let standing = &self.roster[pokemon];
        if self.has_status(pokemon, Status::Frozen) {
            return Health {
                damage: standing.max_hp,
                ..Health::default()
            };
        }
        let in_the_wild = self
            .roster
            .trainers()
            .any(|trainer| self.roster[trainer].role == Role::Wild);
        let statuses = if in_the_wild {
            standing.statuses & LASTING
        } else {
            Statuses::empty()
        };
        let is_burned = !statuses.is_disjoint(Status::Burn | Status::DeadlyBurn);
        Health {
            statuses,
            recovery: if is_burned { standing.recovery } else { 0 },
            ..standing.condition()
        }
    }
}

//! Runs effects, for every game.
//!
//! A game decides whose turn it is, whether a move hits and how much it hurts. All else is decided
//! here, in the game's [`Units`]. Questions are functions that borrow the game, and changes are
//! methods of the [`Interpreter`].
//!
//! | File | Says or does |
//! | --- | --- |
//! | `hooks`, `facts` | Which hooks and conditions hold |
//! | `standing`, `stats`, `elements` | What follows for a Pokémon, its figures and the weather |
//! | `usage`, `calls` | What a move is in this use, and what it commits its user to |
//! | `aiming`, `hits` | Whom it reaches, and what its damage meets |
//! | `obstacles`, `outcomes`, `deeds`, `trades` | Why an effect would do nothing, and else what it does |
//! | `triggers`, `lingering` | What acts by itself |

mod aiming;
mod calls;
mod deeds;
mod elements;
mod facts;
mod hits;
mod hooks;
mod lingering;
mod note;
mod obstacles;
mod outcomes;
mod standing;
mod stats;
mod trades;
mod triggers;
mod units;
mod usage;

pub use aiming::*;
pub use deeds::Deed;
pub use elements::*;
pub use facts::{is_live, power_by};
pub use hits::{Hit, is_behind_substitute};
pub use hooks::*;
pub use note::Note;
pub use obstacles::{Obstacle, futility, obstacle};
pub use standing::*;
pub use stats::*;
pub use units::{BattleState, Change, Units};
pub use usage::*;

use super::{Action, Amount, MoveFacts, Origin, Trait};
use crate::battle::{PokemonId, RollKind, Table};

/// A move as one Pokémon uses it on another, or on itself.
#[derive(Debug, Clone, Copy)]
pub struct Blow<M> {
    pub user: PokemonId,
    pub target: PokemonId,
    pub used: M,
}

/// A blow in the terms that all games share.
pub type Use<'m> = Blow<MoveFacts<'m>>;

/// A game and its table, borrowed for one step.
pub struct Interpreter<'a, 'd, G: Units> {
    game: &'a mut G,
    table: &'a mut Table<'d, G::Event>,
}

impl<M> Blow<M> {
    pub fn new(user: PokemonId, target: PokemonId, used: M) -> Self {
        Self { user, target, used }
    }

    /// The same move, sent back.
    pub fn reversed(self) -> Self {
        Self::new(self.target, self.user, self.used)
    }
}

impl<'a, 'd, G: Units> Interpreter<'a, 'd, G> {
    pub fn new(game: &'a mut G, table: &'a mut Table<'d, G::Event>) -> Self {
        Self { game, table }
    }

    #[inline(always)]
    fn change(&mut self, change: Change) {
        self.game.change(change, self.table);
    }

    pub fn note(&mut self, note: impl FnOnce() -> Note) {
        self.table.tell(|| G::noted(note()));
    }

    /// Rolls for one of several, and says which. One needs no roll.
    fn pick<T: Copy>(
        &mut self,
        by: PokemonId,
        label: &'static str,
        among: &[T],
        name: impl Fn(&G, T) -> String,
    ) -> Option<T> {
        if among.len() < 2 {
            return among.first().copied();
        }
        let face = self.table.die(by, RollKind::Effect, among.len() as u32) as usize;
        let names = || among.iter().map(|&one| name(self.game, one)).collect();
        self.table
            .tell(|| G::noted(Note::PickRoll(label, names(), face - 1)));
        among.get(face - 1).copied()
    }

    /// Returns the HP really lost. `cause` follows "from".
    pub fn hurt(&mut self, on: PokemonId, amount: u32, cause: Option<&'static str>) -> u32 {
        self.game.roster_mut().hurt(on, amount, cause, self.table)
    }

    /// As [`hurt`](Self::hurt), for what is neither a hit nor a price, and can be kept off.
    pub fn harm(&mut self, on: PokemonId, amount: u32, cause: Option<&'static str>) -> u32 {
        if amount == 0
            || !self.game.roster().is_able(on)
            || self.invokes(Trait::Unharmed, &Occasion::of(on))
        {
            return 0;
        }
        self.hurt(on, amount, cause)
    }

    /// Does nothing for a Pokémon that has fainted, or that cannot be healed.
    pub fn heal(&mut self, on: PokemonId, amount: u32, cause: Option<&'static str>) {
        if self.can_heal(on) {
            self.game.roster_mut().heal(on, amount, cause, self.table);
        }
    }

    fn can_heal(&self, on: PokemonId) -> bool {
        obstacle(self.game, Action::Heal(Amount::Hp(1)), on, on).is_none()
    }

    /// Whether the bearer has the trait, which then acts: it is rolled for, shown and spent.
    #[inline(always)]
    pub fn invokes(&mut self, wanted: Trait, at: &Occasion) -> bool {
        let found = find(self.game, wanted.kind(), at);
        found.is_some_and(|(origin, clause)| self.activates(origin, clause.chance))
    }

    /// Rolls for an ability or item that has only a chance, and shows any other.
    fn activates(&mut self, origin: Origin, chance: Option<u8>) -> bool {
        let Some(percent) = chance else {
            self.show(origin);
            return true;
        };
        let happens = self.table.die(origin.owner, RollKind::Effect, 100) <= percent.into();
        self.note(|| Note::ChanceRoll(origin, percent, happens));
        if happens {
            self.game.gear_acts(origin, self.table);
        }
        happens
    }

    /// An ability or item acts, and says so. A lingering condition has been told already.
    pub fn show(&mut self, origin: Origin) {
        if origin.source.is_gear() && !self.game.gear_acts(origin, self.table) {
            self.note(|| Note::Acts(origin));
        }
    }
}

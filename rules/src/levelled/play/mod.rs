//! The shared rules that change a battle.

mod changes;
mod damage;
mod moves;
mod strike;
mod switching;
mod turns;

pub(super) use damage::power_for;
pub(super) use strike::KNOCK_OUT_FROM;

use super::{Arena, Combatant, Event, Mechanics};
use crate::battle::PokemonId;
use crate::effects::{Fraction, Interpreter};
use crate::ruleset::GameTable;

/// A game and its table, borrowed for one step. [`Mechanics::play`] makes one.
pub struct Play<'a, 'd, G: Mechanics> {
    pub(super) game: &'a mut G,
    pub(super) table: &'a mut GameTable<'d, G>,
}

impl<'d, G: Mechanics> Play<'_, 'd, G> {
    pub(crate) fn interpret(&mut self) -> Interpreter<'_, 'd, G> {
        Interpreter::new(self.game, self.table)
    }

    pub(super) fn arena(&self) -> &Arena<G::Variant> {
        self.game.arena()
    }

    pub(super) fn combatant(&mut self, pokemon: PokemonId) -> &mut Combatant<G::Variant> {
        &mut self.game.arena_mut()[pokemon]
    }

    pub(super) fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.table.tell(|| event().into());
    }

    /// Returns the HP really lost. `cause` follows "from".
    pub fn hurt(&mut self, pokemon: PokemonId, amount: u32, cause: Option<&'static str>) -> u32 {
        self.interpret().hurt(pokemon, amount, cause)
    }

    /// Does nothing for a Pokémon that has fainted.
    pub fn heal(&mut self, pokemon: PokemonId, amount: u32, cause: Option<&'static str>) {
        self.interpret().heal(pokemon, amount, cause);
    }

    /// Takes a share of the maximum HP, rounded down to at least 1.
    pub fn hurt_share(&mut self, pokemon: PokemonId, share: Fraction, cause: &'static str) -> u32 {
        let amount = share.of(self.arena().roster[pokemon].max_hp);
        self.interpret().harm(pokemon, amount, Some(cause))
    }

    pub fn heal_share(&mut self, pokemon: PokemonId, share: Fraction, cause: &'static str) {
        let amount = share.of(self.arena().roster[pokemon].max_hp);
        self.heal(pokemon, amount, Some(cause));
    }
}

//! Which Pokémon a side knows of, and names that give no other away.

use std::sync::Arc;

use itertools::Itertools;

use super::{PokemonId, Roster, Side};
use crate::battle::Role;
use crate::names;

impl Roster {
    /// There are players on both sides.
    pub fn is_duel(&self) -> bool {
        let players = self.trainers.iter().filter(|one| one.role == Role::Player);
        !players.map(|one| one.side).all_equal()
    }

    /// It is on the field, or has been.
    pub fn has_been_out(&self, pokemon: PokemonId) -> bool {
        self.seen.contains(&pokemon) || self.trainer_of(pokemon).active == Some(pokemon)
    }

    /// `name`, with a number if it is taken. A number would tell the side that is `unaware` what
    /// waits on its foes' benches, so those names do not count.
    pub(super) fn free_name(&self, name: &str, unaware: Option<Side>) -> Arc<str> {
        let counts = |id: PokemonId| {
            unaware.is_none_or(|side| self[id].side == side || self.seen.contains(&id))
        };
        let taken = |name: &str| {
            self.pokemon()
                .any(|id| &*self[id].name == name && counts(id))
        };
        names::distinct(name, taken).into()
    }

    /// Its name is public from now on, so a namesake that is still hidden takes another.
    pub(super) fn bring_to_light(&mut self, pokemon: PokemonId) {
        if self.seen.contains(&pokemon) {
            return;
        }
        self.seen.push(pokemon);
        for other in self.pokemon().filter(|&other| other != pokemon) {
            if self[other].name == self[pokemon].name {
                self[other].name = self.free_name(&self[other].name, Some(self[other].side));
            }
        }
    }

    /// Calls a Pokémon that has not been out by its place in its team.
    pub(crate) fn mask(&mut self, pokemon: PokemonId) {
        if !self.has_been_out(pokemon) {
            let trainer = self.trainer_of(pokemon);
            let place = pokemon.0 - trainer.team.start + 1;
            self[pokemon].name = format!("{}'s Pokémon {place}", trainer.name).into();
        }
    }
}

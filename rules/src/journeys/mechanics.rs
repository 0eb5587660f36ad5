//! Journeys' sums, as the shared rules ask for them.

use super::sheet::Training;
use super::{Journeys, JourneysTable};
use crate::battle::PokemonId;
use crate::effects::{Action, Stat};
use crate::levelled::{Arena, Mechanics, Strike};
use crate::status::Status;
use crate::types::Type;

impl Mechanics for Journeys {
    type Variant = Training;

    fn arena(&self) -> &Arena<Training> {
        &self.arena
    }

    fn arena_mut(&mut self) -> &mut Arena<Training> {
        &mut self.arena
    }

    fn speed(&self, pokemon: PokemonId) -> i32 {
        self.current_speed(pokemon)
    }

    fn strength(&self, pokemon: PokemonId, stat: Stat) -> u32 {
        self.score(pokemon, stat).value()
    }

    fn accuracy(&mut self, strike: &mut Strike, table: &mut JourneysTable) -> bool {
        self.check_accuracy(strike, table)
    }

    fn damage(&mut self, strike: &Strike, table: &mut JourneysTable) -> u32 {
        self.roll_damage(strike, table)
    }

    fn chance(
        &mut self,
        strike: &Strike,
        action: Action,
        percent: u8,
        table: &mut JourneysTable,
    ) -> bool {
        Self::triggers_effect(strike, action, percent, table)
    }

    fn after_hit(&mut self, strike: &Strike, _dealt: u32, table: &mut JourneysTable) {
        if strike.kind == Type::Fire {
            self.play(table).cure(strike.target, Status::Frozen);
        }
    }
}

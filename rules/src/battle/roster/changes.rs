//! Changes to a roster that mean the same in every game. Each tells the table what it did.

use super::{Exit, Gone, ItemId, Outcome, PokemonId, Roster, TrainerId};
use crate::battle::{Event, MAX_ROUNDS, Table};
use crate::status::{Status, Statuses};

impl Roster {
    /// Returns `false` instead if the battle has had its last round.
    #[doc(hidden)]
    pub fn begin_round<E>(&mut self, table: &mut Table<E>) -> bool {
        if self.round >= MAX_ROUNDS {
            table.announce(|| Event::OutOfRounds);
            return false;
        }
        self.round += 1;
        table.announce(|| Event::Round(self.round));
        true
    }

    #[doc(hidden)]
    pub fn send_out<E>(&mut self, pokemon: PokemonId, table: &mut Table<E>) {
        let trainer = self[pokemon].trainer;
        let replacing = self.fighter(trainer);
        self[trainer].active = Some(pokemon);
        self.bring_to_light(pokemon);
        table.announce(|| Event::SentOut { pokemon, replacing });
    }

    /// Takes HP, announces a faint, and returns the HP really lost. `cause` follows "from".
    #[doc(hidden)]
    pub fn hurt<E>(
        &mut self,
        pokemon: PokemonId,
        amount: u32,
        cause: Option<&'static str>,
        table: &mut Table<E>,
    ) -> u32 {
        let before = self[pokemon].hp;
        let after = before.saturating_sub(amount);
        if before == after {
            return 0;
        }
        self[pokemon].hp = after;
        table.announce(|| Event::Hurt {
            pokemon,
            amount,
            before,
            after,
            cause,
        });
        if after == 0 {
            self.faint(pokemon, table);
        }
        before - after
    }

    #[doc(hidden)]
    pub fn faint<E>(&mut self, pokemon: PokemonId, table: &mut Table<E>) {
        let fainted = &mut self[pokemon];
        (fainted.hp, fainted.statuses, fainted.recovery) = (0, Statuses::empty(), 0);
        table.announce(|| Event::Fainted(pokemon));
    }

    /// Gives HP, up to the maximum, and returns the HP really gained.
    #[doc(hidden)]
    pub fn heal<E>(
        &mut self,
        pokemon: PokemonId,
        amount: u32,
        cause: Option<&'static str>,
        table: &mut Table<E>,
    ) -> u32 {
        let before = self[pokemon].hp;
        let after = before.saturating_add(amount).min(self[pokemon].max_hp);
        if after > before {
            self[pokemon].hp = after;
            table.announce(|| Event::Healed {
                pokemon,
                before,
                after,
                cause,
            });
        }
        after.saturating_sub(before)
    }

    /// Sets a status, with no regard for immunity. Returns whether it is new.
    #[doc(hidden)]
    pub fn afflict<E>(&mut self, pokemon: PokemonId, status: Status, table: &mut Table<E>) -> bool {
        let new = self[pokemon].statuses.insert(status);
        if new {
            table.announce(|| Event::Afflicted { pokemon, status });
        }
        new
    }

    /// Returns whether the Pokémon had the status.
    #[doc(hidden)]
    pub fn cure<E>(&mut self, pokemon: PokemonId, status: Status, table: &mut Table<E>) -> bool {
        let had = self[pokemon].statuses.remove(status);
        if had {
            table.announce(|| Event::Cured { pokemon, status });
        }
        had
    }

    /// Spends a dose of the trainer's medicine, unless it would do nothing by now.
    #[doc(hidden)]
    pub fn give_dose<E>(&mut self, item: ItemId, on: PokemonId, table: &mut Table<E>) {
        let trainer = self.owner(self[on].trainer);
        let before = self[on].condition();
        let dose = self[trainer].medicines().find(|(id, _)| *id == item);
        let Some(after) = dose.and_then(|(_, dose)| dose.treat(before, self[on].max_hp)) else {
            return table.announce(|| Event::ItemKept { item, on });
        };
        self[trainer].spend(item);
        table.announce(|| Event::UsedItem { item, on });
        self.heal(on, before.damage - after.damage, None, table);
        for status in before.statuses - after.statuses {
            self.cure(on, status, table);
        }
        self[on].recovery = after.recovery;
    }

    #[doc(hidden)]
    pub fn remove<E>(&mut self, pokemon: PokemonId, how: Gone, table: &mut Table<E>) {
        self[pokemon].gone = Some(how);
        table.announce(|| Event::Gone { pokemon, how });
    }

    #[doc(hidden)]
    pub fn leave<E>(&mut self, trainer: TrainerId, how: Exit, table: &mut Table<E>) {
        for place in self.partner(trainer).into_iter().chain([trainer]) {
            self[place].exit = Some(how);
        }
        table.announce(|| Event::Left { trainer, how });
    }

    #[doc(hidden)]
    pub fn finish<E>(&mut self, outcome: Outcome, table: &mut Table<E>) {
        self.outcome = Some(outcome);
        table.announce(|| Event::Ended(outcome));
    }
}

//! The passing of turns and rounds.

use super::Play;
use crate::battle::PokemonId;
use crate::effects::{Flags, Lingering, may_linger};
use crate::levelled::{Holder, Mechanics};

impl<G: Mechanics> Play<'_, '_, G> {
    /// Opens a Pokémon's turn, whatever it or its trainer then does with it.
    pub fn begin_turn(&mut self, pokemon: PokemonId) {
        if !G::SIMULTANEOUS {
            self.interpret().end_those_of(pokemon, Lingering::is_brief);
        }
        let history = &mut self.combatant(pokemon).stay.history;
        (history.moved_this_turn, history.began_guarded) = (false, history.guarded);
        history.moves.stats_rose &= G::SIMULTANEOUS;
    }

    /// Closes it. A turn without a move breaks a commitment, a streak and a run of Protects.
    pub fn end_turn(&mut self, pokemon: PokemonId) {
        let stay = &mut self.combatant(pokemon).stay;
        if !stay.on_field {
            return;
        }
        let history = &mut stay.history;
        (history.moves.had_a_turn, history.acted_this_round) = (true, true);
        history.began_guarded = false;
        if !G::SIMULTANEOUS {
            (history.last_hit, history.moves.stats_fell) = (None, false);
        }
        if !history.moved_this_turn {
            (history.moves.streak, history.guarded, history.moves.failed) = (0, false, false);
            (stay.commitment, stay.hiding) = (None, None);
        }
        if stay.commitment.is_none() {
            self.interpret().fall_silent(pokemon);
        }
    }

    /// What the weather, the terrain and delayed moves do as a round ends, before anything else.
    pub fn weather_the_round(&mut self) {
        self.interpret().expose_everyone();
        while let Some(due) = self.interpret().next_due() {
            self.strike_late(due);
        }
    }

    /// Runs the lingering conditions and counts a round off each. Statuses are the game's to run.
    pub fn end_round(&mut self) {
        self.linger();
        self.close_round();
    }

    /// The first half of [`end_round`](Self::end_round).
    pub fn linger(&mut self) {
        if !may_linger(self.game) {
            return;
        }
        for trainer in self.arena().roster.trainers() {
            if let Some(pokemon) = self.arena().roster.fighter(trainer) {
                self.interpret().linger(pokemon);
            }
        }
    }

    /// The second half.
    pub fn close_round(&mut self) {
        for trainer in self.arena().roster.trainers() {
            if let Some(pokemon) = self.arena().roster.fighter(trainer) {
                let stay = &mut self.combatant(pokemon).stay;
                (stay.plan, stay.history.acted_this_round) = (None, false);
                if G::SIMULTANEOUS {
                    stay.history.last_hit = None;
                    (stay.history.moves.stats_rose, stay.history.moves.stats_fell) = (false, false);
                }
                self.interpret().count_down(Holder::Pokemon(pokemon));
            }
        }
        self.interpret().count_down_the_field();
        self.game.arena_mut().last_flags = Flags::empty();
        self.reconcile();
    }
}

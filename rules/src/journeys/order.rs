//! Whose turn comes next within a round.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Event, Journeys, JourneysTable};
use crate::battle::{PokemonId, RollKind, Roller};
use crate::effects::{Lingering, urgency};
use crate::levelled::Few;

const TIE_DIE: usize = 6;

/// A rolled Speed tie, which stands for the whole battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tie {
    winner: PokemonId,
    loser: PokemonId,
}

impl Journeys {
    /// The lowest goes first.
    fn rank(&self, pokemon: PokemonId) -> (i8, i32) {
        let direction = if self.arena.field.has(Lingering::TrickRoom) {
            1
        } else {
            -1
        };
        (
            -urgency(self, pokemon),
            direction * self.current_speed(pokemon),
        )
    }

    /// How many of `rivals` have won a tie against it.
    fn ties_lost(&self, loser: PokemonId, rivals: &[PokemonId]) -> usize {
        rivals
            .iter()
            .filter(|&&winner| self.ties.contains(&Tie { winner, loser }))
            .count()
    }

    pub(super) fn next_to_act(&mut self, table: &mut JourneysTable) -> Option<PokemonId> {
        let roster = &self.arena.roster;
        let waiting = roster
            .fighters()
            .filter(|&pokemon| self.seats[roster[pokemon].trainer.index()].awaits_turn);
        let mut tied: Few<_> = waiting.collect();
        if tied.len() > 1 {
            let top = tied.iter().map(|&pokemon| self.rank(pokemon)).min()?;
            tied.retain(|pokemon| self.rank(*pokemon) == top);
        }
        match tied[..] {
            [] | [_] => tied.first().copied(),
            _ => Some(self.break_tie(&tied, table)),
        }
    }

    /// Rolls among those whom no earlier roll has put behind another.
    fn break_tie(&mut self, tied: &[PokemonId], table: &mut JourneysTable) -> PokemonId {
        let mut among: Few<_> = tied
            .iter()
            .copied()
            .filter(|&one| self.ties_lost(one, tied) == 0)
            .collect();
        if among.is_empty() {
            // Pairs that met apart have beaten each other in a circle.
            among = tied.into();
        }
        let mut winner = among[0];
        if among.len() > 1 {
            // A d6 wherever its faces can be shared out evenly.
            let faces_each = if TIE_DIE.is_multiple_of(among.len()) {
                TIE_DIE / among.len()
            } else {
                1
            };
            let face = table.die(
                Roller::Referee,
                RollKind::Initiative,
                (faces_each * among.len()) as u32,
            );
            winner = among[(face as usize - 1) / faces_each];
            table.tell(|| Event::TieRoll {
                among,
                faces_each,
                winner,
            });
        }
        for &loser in tied.iter().filter(|&&loser| loser != winner) {
            self.ties.retain(|tie| {
                ![(winner, loser), (loser, winner)].contains(&(tie.winner, tie.loser))
            });
            self.ties.push(Tie { winner, loser });
        }
        winner
    }

    /// "Speed order: Growlithe (6), Geodude (2)", once both sides have someone out.
    pub(super) fn order_note(&self) -> Option<String> {
        let roster = &self.arena.roster;
        let place = |&pokemon: &PokemonId| {
            let equals: Few<_> = roster
                .fighters()
                .filter(|&other| self.rank(other) == self.rank(pokemon))
                .collect();
            (self.rank(pokemon), self.ties_lost(pokemon, &equals))
        };
        let mut entries = (roster.fighters().sorted_by_key(place))
            .map(|pokemon| format!("{} ({})", roster[pokemon].name, self.current_speed(pokemon)));
        self.both_sides_are_out()
            .then(|| format!("Speed order: {}", entries.join(", ")))
    }
}

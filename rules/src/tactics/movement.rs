//! Moving: Speed as it is now, the ways that the buttons stand for, and taking one.

use std::cmp::Reverse;

use super::grid::Distance;
use super::routes::{Routes, Way};
use super::{Event, Manoeuvre, Tactics, TacticsTable, Turn};
use crate::battle::{PokemonId, Square};
use crate::effects::{Stat, base_score};
use crate::status::Status;

impl Tactics {
    /// The yards of one move.
    pub(super) fn speed_now(&self, pokemon: PokemonId) -> u32 {
        let staged = base_score(self, pokemon, Stat::Speed, |one, _| {
            self.figures(one).speed().into()
        })
        .cast_signed()
            + i32::from(self.arena[pokemon].stage(Stat::Speed));
        let speed = self
            .arena
            .with_tailwind(pokemon, staged.max(1))
            .unsigned_abs();
        match self.arena.has_status(pokemon, Status::Paralysis) {
            true => (speed / 2).max(1),
            false => speed,
        }
    }

    pub(super) fn routes(&self, pokemon: PokemonId) -> Routes {
        let foes = self
            .arena
            .roster
            .foes_of(pokemon)
            .map(|foe| self.footprint(foe));
        Routes::new(
            self.footprint(pokemon),
            self.speed_now(pokemon),
            (self.room_for(pokemon), self.ground(pokemon)),
            foes,
        )
    }

    /// The way that a manoeuvre stands for, unless it would gain nothing.
    pub(super) fn way_of(
        &self,
        manoeuvre: Manoeuvre,
        turn: Turn,
        routes: &mut Routes,
    ) -> Option<Way> {
        match manoeuvre {
            Manoeuvre::Step(column, row) => Some(Way::on_foot(1, Square { column, row })),
            // The last AP is kept for a technique, unless it is all that is left.
            Manoeuvre::CloseIn => {
                self.way_in(turn.pokemon, turn.ap.saturating_sub(1).max(1), routes)
            }
            Manoeuvre::BackOff => way_out(routes),
        }
    }

    /// The fewest moves that get as near to a foe as `most_moves` can, or into Melee reach.
    pub(super) fn way_in(
        &self,
        pokemon: PokemonId,
        most_moves: u8,
        routes: &mut Routes,
    ) -> Option<Way> {
        let (start, reach) = (
            self.unit(pokemon).at,
            u32::from(self.figures(pokemon).span()),
        );
        if let Some(layers) = routes.layers_to_a_foe() {
            return layers.into_iter().find_map(|layer| {
                (1..=most_moves).find_map(|moves| {
                    Some(Way::on_foot(
                        moves,
                        (routes.ring(moves) & layer).nearest_to(start)?,
                    ))
                })
            });
        }
        let mut nearest = routes.clearance(start).yards();
        let mut best = None;
        for moves in 1..=most_moves {
            if nearest <= reach {
                break;
            }
            let ring = routes.ring(moves).into_iter();
            let rank = |at| {
                (
                    routes.clearance(at).yards().max(reach),
                    Distance::between(start, at),
                )
            };
            if let Some(stop) = ring.min_by_key(|&at| rank(at))
                && rank(stop).0 < nearest
            {
                (nearest, best) = (rank(stop).0, Some(Way::on_foot(moves, stop)));
            }
        }
        best
    }

    /// Spends the AP of a way that `routes` found, and makes its lunge.
    pub(super) fn travel(
        &mut self,
        pokemon: PokemonId,
        way: Way,
        routes: &Routes,
        table: &mut TacticsTable,
    ) {
        if table.is_told() && (way.moves > 0 || way.lunge.is_some()) {
            self.trail = routes.path(way).into_iter().chain(way.lunge).collect();
        }
        if way.moves > 0 {
            self.spend_ap(way.moves);
            table.tell(|| Event::Moved(pokemon, routes.path(way)));
        }
        if let Some(to) = way.lunge {
            table.tell(|| Event::Lunged {
                pokemon,
                from: way.stop,
                to,
            });
        }
        self.unit_mut(pokemon).at = way.lunge.unwrap_or(way.stop);
    }
}

/// The one move that gets furthest from the nearest foe.
fn way_out(routes: &mut Routes) -> Option<Way> {
    let now = routes.clearance(routes.staying().stop).yards();
    let stop = routes
        .ring(1)
        .into_iter()
        .min_by_key(|&at| Reverse(routes.clearance(at)))?;
    (routes.clearance(stop).yards() > now).then_some(Way::on_foot(1, stop))
}

/// Every square within one move. A menu shows only the first few, so those are one square for each
/// distance from the foes, nearest first; then come a second for each, and so on.
pub(super) fn steps(routes: &mut Routes) -> impl Iterator<Item = Manoeuvre> + use<> {
    let start = routes.staying().stop;
    let ring = routes.ring(1).into_iter();
    let mut squares: Vec<_> = ring
        .map(|at| {
            (
                routes.clearance(at).yards(),
                Distance::between(start, at),
                at,
            )
        })
        .collect();
    squares.sort_by_key(|&(yards, effort, _)| (yards, effort));
    let mut ranked: Vec<_> = (squares.chunk_by(|one, other| one.0 == other.0))
        .flat_map(|alike| alike.iter().map(|&(.., at)| at).enumerate())
        .collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked
        .into_iter()
        .map(|(_, at)| Manoeuvre::Step(at.column, at.row))
}

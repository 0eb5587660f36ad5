//! The field as data, for whoever draws it.

use super::grid::{Footprint, Squares};
use super::{Tactics, Turn};
use crate::battle::{Board, Choice, Layout, Piece, PokemonId, Rows, Scenery};

impl Tactics {
    pub(super) fn draw(&self) -> Board {
        let roster = &self.arena.roster;
        let acting = self.turn_in_play().map(|turn| turn.pokemon);
        let (columns, rows) = self.extent();
        let piece = |pokemon: PokemonId| {
            let Footprint { at, span } = self.footprint(pokemon);
            Piece {
                name: self.name(pokemon).to_owned(),
                side: roster[pokemon].side,
                at,
                span,
                hp: roster[pokemon].hp,
                max_hp: roster[pokemon].max_hp,
                pp: self.unit(pokemon).pp,
                max_pp: self.figures(pokemon).max_pp(),
                has_turn: acting == Some(pokemon),
            }
        };
        Board {
            columns,
            rows,
            pieces: roster.fighters().map(piece).collect(),
            reachable: acting
                .into_iter()
                .flat_map(|pokemon| self.routes(pokemon).ring(1))
                .collect(),
        }
    }

    pub(super) fn draw_scenery(&self) -> Scenery {
        let roster = &self.arena.roster;
        let squares = |of: fn(&Layout) -> Rows| {
            self.layout()
                .into_iter()
                .flat_map(|it| Squares(of(it)))
                .collect()
        };
        let in_range = self
            .turn_in_play()
            .map(|turn| self.foes_in_range(turn))
            .unwrap_or_default();
        let places = roster
            .fighters()
            .enumerate()
            .filter(|(_, it)| in_range.contains(it));
        Scenery {
            walls: squares(|layout| layout.walls),
            rough: squares(|layout| layout.rough),
            trail: self.trail.clone(),
            statuses: roster.fighters().map(|it| roster[it].statuses).collect(),
            in_range: places.map(|(place, _)| place).collect(),
        }
    }

    fn turn_in_play(&self) -> Option<Turn> {
        self.turn.filter(|_| self.arena.roster.outcome.is_none())
    }

    /// Those to whom it can bring a technique that it can pay for, in what is left of its turn.
    fn foes_in_range(&self, turn: Turn) -> Vec<PokemonId> {
        let (user, mut routes) = (turn.pokemon, self.routes(turn.pokemon));
        let usable =
            self.techniques(turn, &mut routes)
                .into_iter()
                .filter_map(|choice| match choice {
                    Choice::Move { slot, .. } => self.arena[user].move_data(slot),
                    _ => None,
                });
        let attacks: Vec<_> = usable.filter(|data| data.target.aims_at_foes()).collect();
        let is_in_range = |&foe: &PokemonId| {
            attacks
                .iter()
                .any(|data| self.way_to(turn, data, foe, &mut routes).is_some())
        };
        self.arena
            .roster
            .foes_of(user)
            .filter(is_in_range)
            .collect()
    }
}

//! Where Pokémon stand, and where one goes that comes onto the field.

use super::grid::{COLUMNS, Distance, Footprint, ROWS, Squares};
use super::{Event, Tactics, TacticsTable};
use crate::battle::{Board, MAX_TRAINERS_PER_SIDE, Piece, PokemonId, Side, Square};

/// For each Pokémon of a side, the columns from its own edge and the row of a berth that holds the
/// largest footprint.
const BERTHS: [(u8, u8); MAX_TRAINERS_PER_SIDE] =
    [(0, 5), (0, 0), (0, 10), (5, 5), (5, 0), (5, 10)];

/// The top-left square of a footprint that is `depth` columns in from its side's edge.
fn from_edge(side: Side, span: u8, depth: u8, row: u8) -> Square {
    let column = match side {
        Side::First => depth,
        Side::Second => COLUMNS - span - depth,
    };
    Square { column, row }
}

impl Tactics {
    pub(super) fn footprint(&self, pokemon: PokemonId) -> Footprint {
        Footprint {
            at: self.unit(pokemon).at,
            span: self.figures(pokemon).span(),
        }
    }

    pub(super) fn yards_between(&self, one: PokemonId, other: PokemonId) -> u32 {
        self.footprint(one).distance(self.footprint(other)).yards()
    }

    /// The foe nearest to a Pokémon if it stood `at`, and how far that is.
    pub(super) fn nearest_foe(
        &self,
        pokemon: PokemonId,
        at: Square,
    ) -> Option<(Distance, PokemonId)> {
        let there = Footprint {
            at,
            ..self.footprint(pokemon)
        };
        self.arena
            .roster
            .foes_of(pokemon)
            .map(|foe| (there.distance(self.footprint(foe)), foe))
            .min()
    }

    /// Where a Pokémon would be on the field and on nobody else.
    pub(super) fn room_for(&self, pokemon: PokemonId) -> Squares {
        let span = self.figures(pokemon).span();
        let others = self
            .arena
            .roster
            .fighters()
            .filter(|&other| other != pokemon);
        others.fold(Squares::on_field(span), |room, other| {
            room - Squares::near(self.footprint(other), span, 0)
        })
    }

    /// Puts a Pokémon as near as it fits to where `after` stood, or else to the middle of its edge.
    pub(super) fn place(
        &mut self,
        pokemon: PokemonId,
        after: Option<PokemonId>,
        table: &mut TacticsTable,
    ) {
        let span = self.figures(pokemon).span();
        let home = from_edge(self.arena.roster[pokemon].side, span, 0, (ROWS - span) / 2);
        let wanted = after.map_or(home, |after| self.unit(after).at);
        let room = self.room_for(pokemon).into_iter();
        match room.min_by_key(|&at| {
            (
                Distance::between(wanted, at),
                at.column.abs_diff(home.column),
            )
        }) {
            Some(at) => self.unit_mut(pokemon).at = at,
            None => {
                self.regroup();
                table.tell(|| Event::Regrouped(pokemon));
            }
        }
        table.tell(|| Event::Placed(pokemon, self.unit(pokemon).at));
    }

    /// Sends everyone to a berth, which makes room however large they all are.
    fn regroup(&mut self) {
        for side in Side::BOTH {
            let fighters: Vec<_> = self.arena.roster.fighters_on(side).collect();
            for (pokemon, (depth, row)) in fighters.into_iter().zip(BERTHS) {
                self.unit_mut(pokemon).at =
                    from_edge(side, self.figures(pokemon).span(), depth, row);
            }
        }
    }

    pub(super) fn draw(&self) -> Board {
        let roster = &self.arena.roster;
        let acting = self
            .turn
            .map(|turn| turn.pokemon)
            .filter(|_| roster.outcome.is_none());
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
            columns: COLUMNS,
            rows: ROWS,
            pieces: roster.fighters().map(piece).collect(),
            reachable: acting
                .into_iter()
                .flat_map(|pokemon| self.routes(pokemon).ring(1))
                .collect(),
        }
    }
}

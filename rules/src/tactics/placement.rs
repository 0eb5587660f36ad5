//! Where Pokémon stand, and where one goes that comes onto the field.

use super::grid::{COLUMNS, Distance, Footprint, Squares};
use super::{Event, Tactics, TacticsTable};
use crate::battle::{MAX_TRAINERS_PER_SIDE, PokemonId, Side, Square};

/// Between the two sides as they start, which most Pokémon can cross in a turn.
const YARDS_APART: u8 = 8;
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
        let walled = self.layout().map(|it| Squares(it.walls).under(span));
        let open = Squares::on_field(span, self.extent()) - walled.unwrap_or_default();
        others.fold(open, |room, other| {
            room - Squares::near(self.footprint(other), span, 0)
        })
    }

    /// Where its side starts: at the field's mark, or else on its own side of the middle.
    fn home(&self, pokemon: PokemonId) -> Square {
        let (side, span) = (
            self.arena.roster[pokemon].side,
            self.figures(pokemon).span(),
        );
        let (columns, rows) = self.extent();
        let second = (columns / 2 + YARDS_APART / 2 - 1).min(columns - 1);
        let column = match (side, self.arena.roster.starts_near) {
            (Side::First, true) => second.saturating_sub(YARDS_APART + span - 1),
            (Side::Second, true) => second,
            (Side::First, false) => 0,
            (Side::Second, false) => columns.saturating_sub(span),
        };
        let marked = self.layout().and_then(|layout| layout.starts[side.index()]);
        marked.unwrap_or(Square {
            column,
            row: rows.saturating_sub(span) / 2,
        })
    }

    /// Puts a Pokémon as near as it fits to where `after` stood, or else to where its side starts.
    pub(super) fn place(
        &mut self,
        pokemon: PokemonId,
        after: Option<PokemonId>,
        table: &mut TacticsTable,
    ) {
        let home = self.home(pokemon);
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

    /// Sends everyone to a berth of the open field, which makes room however large they all are.
    fn regroup(&mut self) {
        self.arena.roster.layout = None;
        self.trail.clear();
        for side in Side::BOTH {
            let fighters: Vec<_> = self.arena.roster.fighters_on(side).collect();
            for (pokemon, (depth, row)) in fighters.into_iter().zip(BERTHS) {
                self.unit_mut(pokemon).at =
                    from_edge(side, self.figures(pokemon).span(), depth, row);
            }
        }
    }
}

//! What walls and rough ground do to moving and aiming. Both are house rules.

use itertools::iproduct;

use super::Tactics;
use super::grid::{COLUMNS, Distance, Footprint, ROWS, Squares};
use crate::battle::{Layout, PokemonId, Square};
use crate::effects::is_grounded;

/// A drawn field, as one Pokémon meets it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ground {
    walls: Squares,
    /// Where its footprint would be in a wall.
    pub blocked: Squares,
    /// Where its footprint would be on rough ground. None, if it is off the ground.
    slow: Squares,
}

impl Ground {
    /// Whether a straight move of up to `yards` gets there. Over any rough ground it goes half as far.
    pub fn allows(&self, from: Square, to: Square, yards: u32) -> bool {
        !self.blocked.meet(from, to)
            && (Distance::between(from, to).yards() <= (yards / 2).max(1)
                || !self.slow.meet(from, to))
    }

    pub fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    /// Some line from a corner square of the one to a corner square of the other touches no wall.
    pub fn is_in_sight(&self, one: Footprint, other: Footprint) -> bool {
        iproduct!(one.corners(), other.corners()).any(|(from, to)| !self.walls.meet(from, to))
    }
}

impl Tactics {
    pub(super) fn layout(&self) -> Option<&Layout> {
        self.arena.roster.layout.as_deref()
    }

    /// Its columns and rows.
    pub(super) fn extent(&self) -> (u8, u8) {
        self.layout()
            .map_or((COLUMNS, ROWS), |it| (it.columns, it.rows))
    }

    /// `None` on an open field.
    pub(super) fn ground(&self, pokemon: PokemonId) -> Option<Ground> {
        let (layout, span) = (self.layout()?, self.figures(pokemon).span());
        let slow = is_grounded(self, pokemon).then(|| Squares(layout.rough).under(span));
        Some(Ground {
            walls: Squares(layout.walls),
            blocked: Squares(layout.walls).under(span),
            slow: slow.unwrap_or_default(),
        })
    }

    pub(super) fn sees(&self, one: PokemonId, other: PokemonId) -> bool {
        (self.ground(one))
            .is_none_or(|it| it.is_in_sight(self.footprint(one), self.footprint(other)))
    }
}

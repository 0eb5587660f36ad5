//! Where a Pokémon can get to with each AP that it spends, and by which straight lines.

use smallvec::{SmallVec, smallvec};

use super::grid::{Distance, Footprint, Squares};
use super::ground::Ground;
use super::technique::LUNGE;
use crate::battle::{MAX_TRAINERS_PER_SIDE, Square};
use crate::levelled::Few;

/// A search outward from where a Pokémon stands, which goes only as far as it is asked to.
pub(super) struct Routes {
    mover: Footprint,
    speed: u32,
    foes: SmallVec<[Footprint; MAX_TRAINERS_PER_SIDE]>,
    ground: Option<Ground>,
    /// Where the mover fits.
    free: Squares,
    /// The squares that take 0 moves, 1 move and so on.
    rings: Few<Squares>,
    /// The free squares that are in no ring yet.
    beyond: Squares,
}

/// Some moves, and then perhaps a lunge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Way {
    pub moves: u8,
    pub stop: Square,
    pub lunge: Option<Square>,
}

impl Way {
    pub fn on_foot(moves: u8, stop: Square) -> Self {
        Self {
            moves,
            stop,
            lunge: None,
        }
    }
}

impl Routes {
    pub fn new(
        mover: Footprint,
        speed: u32,
        (free, ground): (Squares, Option<Ground>),
        foes: impl Iterator<Item = Footprint>,
    ) -> Self {
        let start = Squares::only(mover.at);
        Self {
            mover,
            speed,
            foes: foes.collect(),
            ground,
            free,
            rings: smallvec![start],
            beyond: free - start,
        }
    }

    pub fn staying(&self) -> Way {
        Way::on_foot(0, self.mover.at)
    }

    /// The squares that take exactly this many moves.
    pub fn ring(&mut self, moves: u8) -> Squares {
        while self.rings.len() <= usize::from(moves) {
            let outermost = self.rings[self.rings.len() - 1];
            let next = outermost.spread(self.speed, self.beyond, |from, to| {
                self.is_clear(from, to, self.speed)
            });
            self.beyond = self.beyond - next;
            self.rings.push(next);
        }
        self.rings[usize::from(moves)]
    }

    /// The way to within `yards` of `target` that takes the fewest moves, and then the least ground.
    pub fn approach(
        &mut self,
        target: Footprint,
        yards: u32,
        may_lunge: bool,
        most_moves: u8,
    ) -> Option<Way> {
        if self.mover.distance(target).yards() <= yards && self.sees(self.mover.at, target) {
            return Some(self.staying());
        }
        let start = self.mover.at;
        let goal = self.stands(target, yards);
        (0..=most_moves).find_map(|moves| {
            let ring = self.ring(moves);
            if let Some(stop) = (ring & goal).nearest_to(start) {
                return Some(Way::on_foot(moves, stop));
            }
            let landings = may_lunge
                .then(|| ring.spread(LUNGE, goal, |from, to| self.is_clear(from, to, LUNGE)));
            let landing = landings?.nearest_to(start)?;
            Some(Way {
                moves,
                stop: self.leg_to(landing, LUNGE, moves)?,
                lunge: Some(landing),
            })
        })
    }

    /// The free squares from which `target` is within `yards`, and in sight.
    fn stands(&self, target: Footprint, yards: u32) -> Squares {
        let near = Squares::near(target, self.mover.span, yards) & self.free;
        match self.ground {
            Some(_) => near
                .into_iter()
                .filter(|&at| self.sees(at, target))
                .collect(),
            None => near,
        }
    }

    fn sees(&self, at: Square, target: Footprint) -> bool {
        (self.ground.as_ref())
            .is_none_or(|it| it.is_in_sight(Footprint { at, ..self.mover }, target))
    }

    /// The free squares by how many single steps they are from Melee reach of a foe, up to the mover's
    /// own, which is left out. `None` where no wall stands, or no way leads round.
    pub fn layers_to_a_foe(&self) -> Option<Vec<Squares>> {
        self.ground.filter(Ground::has_walls)?;
        let in_reach = self
            .foes
            .iter()
            .flat_map(|&foe| self.stands(foe, self.mover.span.into()));
        let (mut layer, mut layers, mut beyond): (Squares, _, _) =
            (in_reach.collect(), Vec::new(), self.free);
        while !layer.contains(self.mover.at) {
            beyond = beyond - layer;
            layers.push(Some(layer).filter(|it| !it.is_empty())?);
            layer = layer.spread(1, beyond, |from, to| self.is_clear(from, to, 1));
        }
        Some(layers)
    }

    /// From the start to the stop of a way that this search found, with each square where it turns.
    pub fn path(&self, way: Way) -> Vec<Square> {
        let mut path = vec![way.stop];
        for moves in (0..way.moves).rev() {
            path.extend(self.leg_to(path[path.len() - 1], self.speed, moves));
        }
        path.reverse();
        path
    }

    /// How far the nearest foe would be from the mover on this square.
    pub fn clearance(&self, at: Square) -> Distance {
        let there = Footprint { at, ..self.mover };
        self.foes
            .iter()
            .map(|&foe| there.distance(foe))
            .min()
            .unwrap_or(Distance(0))
    }

    /// The square of a ring from which one line leads to `to`, and that keeps the path straightest.
    fn leg_to(&self, to: Square, yards: u32, ring: u8) -> Option<Square> {
        let starts =
            *self.rings.get(usize::from(ring))? & Squares::near(Footprint::single(to), 1, yards);
        starts
            .into_iter()
            .filter(|&from| self.is_clear(from, to, yards))
            .min_by_key(|&from| {
                Distance::between(self.mover.at, from).0
                    + u32::from(ring) * Distance::between(from, to).0
            })
    }

    /// For a line that may be `yards` long on open ground.
    fn is_clear(&self, from: Square, to: Square, yards: u32) -> bool {
        let mover = Footprint {
            at: from,
            ..self.mover
        };
        !self.foes.iter().any(|&foe| mover.crosses(to, foe))
            && (self.ground.as_ref()).is_none_or(|ground| ground.allows(from, to, yards))
    }
}

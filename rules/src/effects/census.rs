//! What nobody in a battle has, so that a question about it is answered by one bit.

use super::{Holder, Kinds, Units};
use crate::battle::Side;

/// The kinds of hook that any lingering condition, ability or item in a battle may have.
///
/// The default admits all, which is slow but never wrong. A game goes back to it whenever it hands
/// out a [`Lingerings`](super::Lingerings) to be changed, or gains a kind of gear.
#[derive(Debug, Clone, Copy)]
pub struct Census(Kinds);

impl Default for Census {
    fn default() -> Self {
        Self(Kinds::ALL)
    }
}

impl Census {
    pub fn of(game: &impl Units) -> Self {
        let pokemon = game.roster().pokemon().map(Holder::Pokemon);
        let holders = pokemon
            .chain(Side::BOTH.map(Holder::Side))
            .chain([Holder::Field]);
        let with = |all, holder| all | game.lingerings(holder).kinds();
        Self(holders.fold(game.gear_kinds(), with))
    }

    /// If not, nothing in the battle has any of these.
    #[inline(always)]
    pub fn admits(self, any: Kinds) -> bool {
        self.0.has(any)
    }
}

//! A move while it is being used.

use std::ops::Deref;

use super::Expeditions;
use crate::effects::{self, BattleState, MoveFacts, Use};
use crate::expeditions::sheet::Move;

/// A move's block, with its facts worked out once for all the questions of one use.
#[derive(Debug, Clone, Copy)]
pub struct Used<'m> {
    block: &'m Move,
    pub facts: MoveFacts<'m>,
}

pub type Blow<'m> = effects::Blow<&'m Used<'m>>;

impl<'m> Used<'m> {
    #[inline(always)]
    pub fn new(block: &'m Move) -> Self {
        Self {
            block,
            facts: Expeditions::facts(block),
        }
    }

    pub fn is_damaging(&self) -> bool {
        self.facts.is_damaging
    }
}

impl Deref for Used<'_> {
    type Target = Move;

    fn deref(&self) -> &Move {
        self.block
    }
}

impl<'m> Blow<'m> {
    /// For the questions that the type of this use has no bearing on.
    #[inline(always)]
    pub(super) fn listed(self) -> Use<'m> {
        Use::new(self.user, self.target, self.used.facts)
    }
}

//! The choices of rivals who think. They are worked out [between attempts](crate::referee::attempts),
//! and stored with the step as any other command is, so a replay needs no search.

use std::collections::VecDeque;

use itertools::Itertools;
use tallgrass_rules::battle::{Command, TrainerId};

use super::LoadedBattle;
use crate::referee::attempts::Workings;
use crate::referee::{Error, Result};

impl LoadedBattle {
    /// Plays on until a person must answer.
    pub fn play_on(&mut self, workings: &Workings) -> Result {
        let mut ready = VecDeque::new();
        self.play_on_with(|loaded, _| {
            if ready.is_empty() {
                ready = loaded.rivals_choices(workings)?;
            }
            Ok(ready.pop_front())
        })
    }

    /// Rivals answer first, so no stored battle waits for one.
    fn play_on_with(
        &mut self,
        mut choose: impl FnMut(&Self, TrainerId) -> Result<Option<Command>>,
    ) -> Result {
        loop {
            if let Some(rival) = self.battle.awaited_rival() {
                let choice = choose(self, rival)?;
                self.apply_now(choice.ok_or_else(|| Error::internal("a rival has no choice"))?)?;
            } else if !self.follow_an_order()? {
                self.tidy_queues();
                return Ok(());
            }
        }
    }

    /// All that rivals choose in the rest of this action. A copy of the action is played to find out
    /// what they are asked, but each choice is made from the battle alone, without its dice.
    fn rivals_choices(&self, workings: &Workings) -> Result<VecDeque<Command>> {
        let orders = self
            .seats
            .iter()
            .map(|seat| (&seat.pace.queue, seat.trainer.profile.orders));
        let inputs = (
            self.battle.to_json()?,
            self.dice.rolled(),
            self.is_held(),
            orders.collect_vec(),
        );
        let mut copy = self.clone();
        workings.answer(&inputs, move || {
            let mut choices = VecDeque::new();
            // Whatever stops the copy stops the action too, which then reports it.
            _ = copy.play_on_with(|Self { battle, .. }, rival| {
                let choice = battle.advice(rival, battle.roster().skill(rival));
                choices.extend(choice.clone());
                Ok(choice)
            });
            choices
        })
    }
}

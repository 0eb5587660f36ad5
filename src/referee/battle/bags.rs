//! One bag for all of a trainer's battles.
//!
//! The rules need a copy of their own, so that a battle replays. Each action first restocks that
//! copy from the stored bag, and then makes the same change to the stored bag as it made to the
//! copy. Both happen in one transaction, so two battles cannot spend the same item.

use std::collections::BTreeMap;

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Command, Correction, TrainerId};
use tallgrass_rules::items::{ItemKind, Stack};
use tallgrass_rules::region::Asset;

use super::LoadedBattle;
use crate::model::{Entry, Settings, StepInput};
use crate::proof::ProvableDice;
use crate::referee::Result;
use crate::referee::context::{Context, Writing};
use crate::store::{Cause, Movement, Origin, Seat};

#[derive(Clone)]
pub struct Bags {
    /// What each trainer's copy would hold if nothing of this battle's doing were still to be stored.
    settled: BTreeMap<(TrainerId, String), i64>,
    /// Restocks that would move the battle on, which only an action that is stored may do.
    overdue: Vec<Command>,
}

impl Bags {
    pub fn of(battle: &Battle) -> Self {
        let mut bags = Self {
            settled: BTreeMap::new(),
            overdue: Vec::new(),
        };
        for trainer in battle.roster().trainers() {
            bags.enter(trainer, &battle.roster()[trainer].bag);
        }
        bags
    }

    pub fn enter(&mut self, trainer: TrainerId, bag: &[Stack]) {
        let count = |stack: &Stack| ((trainer, stack.item.name.clone()), stack.count.into());
        self.settled.extend(bag.iter().map(count));
    }

    /// A restock is not this battle's doing, whether it is made (1) or undone (-1).
    pub fn allow_for(&mut self, command: &Command, sign: i64) {
        if let Command::Correct(Correction::Restock {
            trainer,
            item,
            count,
        }) = command
        {
            let settled = self.settled.entry((*trainer, item.name.clone()));
            *settled.or_default() += sign * i64::from(*count);
        }
    }
}

impl LoadedBattle {
    /// Restocks at once where that changes nothing else, so that a look shows the bag as it is.
    pub(super) fn check_bags(&mut self, settings: &Settings) {
        self.bags.overdue = self.restocks(settings);
        if self.bags.overdue.is_empty() {
            return;
        }
        let mut trial = self.battle.clone();
        let mut dice = ProvableDice::new(self.log.secret, "", 0);
        let mut restocks = self.bags.overdue.iter();
        let is_quiet = |restock| {
            trial
                .apply(restock, &mut dice)
                .is_ok_and(|it| it.is_empty())
        };
        if restocks.all(is_quiet) && trial.awaited().eq(self.battle.awaited()) {
            self.catch_up_with_bags();
        }
    }

    /// Says whether there was anything to catch up with.
    pub(super) fn catch_up_with_bags(&mut self) -> bool {
        let overdue = std::mem::take(&mut self.bags.overdue);
        for restock in &overdue {
            // It is refused where the copy has no room, or an earlier one has ended the battle.
            if self.apply_now(restock.clone()).is_ok() {
                self.bags.allow_for(restock, 1);
            }
        }
        !overdue.is_empty()
    }

    fn restocks(&self, settings: &Settings) -> Vec<Command> {
        let roster = self.battle.roster();
        let mut restocks = Vec::new();
        for seat in (self.seats.iter()).filter(|_| !roster.practice && !self.is_over()) {
            let (trainer, copy) = (seat.number(), &roster[seat.number()]);
            let Some(stored) = seat
                .bag
                .as_ref()
                .filter(|_| copy.exit.is_none() && !self.is_steering(seat))
            else {
                continue;
            };
            let find = |name: &str| copy.bag.iter().find(|stack| stack.item.name == name);
            let names = (stored.keys()).chain(copy.bag.iter().map(|stack| &stack.item.name));
            for name in names.unique() {
                let held = find(name).map_or(0, |stack| stack.count);
                let count = stored
                    .get(name)
                    .unwrap_or(&0)
                    .wrapping_sub(held)
                    .cast_signed();
                if count == 0 {
                    continue;
                }
                let known = || {
                    settings
                        .catalogue(self.row.rules)
                        .into_iter()
                        .find(|it| it.name == *name)
                };
                let item = find(name).map(|stack| stack.item.clone()).or_else(known);
                if let Some(item) = item.filter(|item| item.kind != ItemKind::Keepsake) {
                    restocks.push(Command::Correct(Correction::Restock {
                        trainer,
                        item,
                        count,
                    }));
                }
            }
        }
        restocks
    }
}

/// Stores what the action did to a seat's copy, which now holds `after`. An undo thus returns what
/// its steps spent, and restores no old bag.
pub async fn settle(
    cx: &mut Context<Writing>,
    loaded: &LoadedBattle,
    seat: &Seat,
    after: &[Stack],
) -> Result {
    if loaded.battle.roster().practice || loaded.is_steering(seat) {
        return Ok(());
    }
    let before = loaded.bags.settled.iter();
    let before = before.filter(|((trainer, _), _)| *trainer == seat.number());
    let mut changes: BTreeMap<_, _> = before.map(|((_, name), count)| (name, -count)).collect();
    for Stack { item, count } in after {
        *changes.entry(&item.name).or_default() += i64::from(*count);
    }
    for (item, change) in changes.into_iter().filter(|(_, change)| *change != 0) {
        let (whose, origin) = (
            (seat.trainer.id, loaded.row.rules),
            origin(cx, loaded, item),
        );
        if origin.cause == Cause::Undo {
            // A gift that is undone may have been spent elsewhere since.
            cx.tx.change_bag_for(whose, item, change, &origin).await?;
        } else {
            let item = Asset::Item(item.clone());
            cx.tx
                .book(&[Movement::of(whose, &item, change, &origin)])
                .await?;
        }
    }
    Ok(())
}

/// Why this action changed the count of an item.
fn origin(cx: &Context<Writing>, loaded: &LoadedBattle, name: &str) -> Origin {
    let reason = loaded.entries.iter().find_map(|entry| match entry {
        Entry::Staff { reason, .. } => reason.as_deref(),
        _ => None,
    });
    let is_gift = |command: &Command| matches!(command, Command::Correct(Correction::Give { item, .. }) if item.name == name);
    let by_staff = |cause| cx.by_staff(cause, reason.unwrap_or_default());
    let origin = match &loaded.input {
        StepInput::Undo { .. } => by_staff(Cause::Undo),
        StepInput::Play { commands } if commands.iter().any(is_gift) => by_staff(Cause::Staff),
        _ => cx.origin(Cause::Use),
    };
    origin.in_log(loaded.id(), None)
}

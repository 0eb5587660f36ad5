//! Takes a battle out of the store, and puts it back with all that an action did to it.

use std::collections::BTreeMap;

use itertools::Itertools;
use tallgrass_rules::battle::Battle;
use tallgrass_rules::items::Stack;
use tallgrass_rules::ruleset::Rules;

use super::Bout;
use crate::model::{Block, Deed, Entry, LogId, Story, TrainerKey, UnixTime};
use crate::proof::ProvableDice;
use crate::referee::Result;
use crate::referee::desk::Desk;
use crate::referee::error::{refusal, refuse};
use crate::store::{Batch, RollBatch, Seat, StepRow, StoredBattle, WhichBattle};

/// The reminder comes when this share of the deadline is left.
const REMINDER_DIVISOR: UnixTime = 4;

impl Desk<'_> {
    /// A battle of this server, running or not.
    pub async fn bout(&mut self, id: LogId) -> Result<Bout> {
        let bout = self.load_bout(WhichBattle::Numbered(id)).await?;
        bout.ok_or_else(|| refusal(format!("Battle {id} was not found on this server.")))
    }

    /// The battle that runs in this channel or thread.
    pub async fn bout_here(&mut self) -> Result<Option<Bout>> {
        self.load_bout(WhichBattle::RunningIn(self.occasion.channel))
            .await
    }

    async fn load_bout(&mut self, which: WhichBattle) -> Result<Option<Bout>> {
        let stored = self.tx.stored_battle(self.occasion.server, which).await?;
        let Some(StoredBattle { row, log, seats }) = stored else {
            return Ok(None);
        };
        let battle = Battle::from_json(row.rules, &row.state)?;
        let dice = ProvableDice::new(log.secret, self.occasion.nonce, log.rolled);
        Ok(Some(Bout::new(row, log, battle, seats, dice)))
    }

    pub async fn expect_bout_here(&mut self) -> Result<Bout> {
        if let Some(bout) = self.bout_here().await? {
            return Ok(bout);
        }
        let me = self.me.clone();
        self.require_free(&me).await?;
        refuse!("No battle is running here. /battle start begins one.")
    }

    /// Follows standing orders, stores the step and owes it to the battle's channel.
    pub async fn save_bout(&mut self, mut bout: Bout) -> Result {
        let mut before = None;
        // An undo has put the state's own text back, on which the remaining snapshots depend.
        if !matches!(bout.deed, Deed::Undo { .. }) {
            bout.follow_orders()?;
            let state = bout.battle.to_json()?;
            before = Some(std::mem::replace(&mut bout.row.state, state));
        }
        let id = bout.id();
        bout.row.steps += 1;
        bout.row.ended_at = bout.is_over().then_some(self.occasion.now);
        self.renew_prompts(&mut bout);
        let step = StepRow {
            number: bout.row.steps,
            nonce: self.occasion.nonce.to_string(),
            at: self.occasion.now,
            voided_by: None,
            deed: bout.deed.clone(),
            entries: std::mem::take(&mut bout.entries),
        };
        let rolls = self.rolls_of(&bout, &step);
        let save_seats = |batch: &mut Batch, seats: &[Seat]| {
            seats.iter().for_each(|seat| batch.save_seat(id, seat));
        };
        let save = |batch: &mut Batch| {
            batch.save_battle(&bout.row);
            batch.add_step(id, &step);
            batch.add_rolls(&rolls);
            save_seats(batch, &bout.seats);
            if let (Deed::Play { .. }, Some(before)) = (&bout.deed, &before) {
                batch.make_undoable(&bout.row, before);
            }
        };
        self.tx.batch(save).await?;
        self.settle_bags(&bout).await?;
        let story = Story {
            log: Some(id),
            entries: step.entries,
            portraits: bout.portraits(),
            footer: String::new(),
        };
        self.public
            .blocks
            .extend([Block::Story(story), bout.state()]);
        self.public.buttons = bout.public_buttons();
        if bout.is_over() {
            self.tx.drop_snapshots(id, 0).await?;
            self.tx.reveal_log(id).await?;
            self.conclude(&mut bout).await?;
            self.tx
                .batch(|batch| save_seats(batch, &bout.seats))
                .await?;
        }
        Ok(())
    }

    fn rolls_of<'s>(&self, bout: &Bout, step: &'s StepRow) -> RollBatch<'s> {
        let person = |number| bout.seat(number).map(|seat| seat.trainer.person_id);
        let rolls = step.entries.iter().filter_map(Entry::roll);
        RollBatch {
            log: bout.id(),
            step: Some(step.number),
            server: self.occasion.server,
            channel: bout.row.channel_id,
            at: step.at,
            nonce: self.occasion.nonce,
            rolls: rolls
                .map(|roll| (roll.trainer.and_then(person), roll))
                .collect(),
        }
    }

    /// Makes the same change to each stored bag as the action made to the battle's copy. An undo
    /// thus reverses the change, and restores no old copy.
    async fn settle_bags(&mut self, bout: &Bout) -> Result {
        let roster = bout.battle.roster();
        for seat in bout.seats.iter().filter(|_| !roster.practice) {
            let Some(before) = bout.bags_before.get(seat.number().index()) else {
                continue;
            };
            self.settle_bag(
                seat.trainer.id,
                bout.row.rules,
                before,
                &roster[seat.number()].bag,
            )
            .await?;
        }
        Ok(())
    }

    pub async fn settle_bag(
        &mut self,
        trainer: TrainerKey,
        rules: Rules,
        before: &[Stack],
        after: &[Stack],
    ) -> Result {
        let mut changes = BTreeMap::new();
        for (bag, sign) in [(before, -1), (after, 1)] {
            for Stack { item, count } in bag {
                *changes.entry(&item.name).or_insert(0) += sign * i64::from(*count);
            }
        }
        changes.retain(|_, change| *change != 0);
        for (item, change) in changes {
            self.tx.change_bag(trainer, rules, item, change).await?;
        }
        Ok(())
    }

    /// A question that still waits keeps its number and deadline, so that one player's choice
    /// never spoils another's buttons.
    fn renew_prompts(&mut self, bout: &mut Bout) {
        let awaited = bout.battle.awaited().collect_vec();
        let allowed = self.time_allowed();
        for seat in &mut bout.seats {
            let is_awaited = awaited.contains(&seat.number());
            if is_awaited
                && seat.details.prompt.is_some()
                && !bout.answered.contains(&seat.number())
            {
                continue;
            }
            let deadline = allowed.filter(|_| is_awaited);
            seat.details.prompt = is_awaited.then_some(bout.row.steps);
            seat.details.due_at = deadline.map(|(whole, _)| self.occasion.now + whole);
            seat.details.remind_at = deadline.map(|(whole, last)| self.occasion.now + whole - last);
            if is_awaited {
                self.ping(&seat.trainer);
            }
        }
    }

    /// The seconds that a player has for a question, and those that follow the reminder.
    pub(super) fn time_allowed(&self) -> Option<(UnixTime, UnixTime)> {
        let whole = UnixTime::from(self.campaign.settings.deadline_hours) * 60 * 60;
        (whole > 0).then_some((whole, whole / REMINDER_DIVISOR))
    }
}

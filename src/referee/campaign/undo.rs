//! Takes steps of a running battle back. Their rolls stay, marked void.

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Command};

use crate::model::{Deed, Entry};
use crate::referee::Result;
use crate::referee::battle::Bout;
use crate::referee::desk::Desk;
use crate::referee::error::refuse;
use crate::store::{Seat, StepRow};

impl Desk<'_> {
    pub(super) async fn undo(&mut self, steps: u32, reason: String) -> Result {
        let Some(mut bout) = self.bout_here().await? else {
            refuse!(
                "No battle is running here. A finished one cannot be undone, since its secret is out: mend it with /gm give and /gm set."
            );
        };
        let undoable = self.tx.undoable_steps(bout.id()).await?;
        let Some(&first) = steps
            .checked_sub(1)
            .and_then(|back| undoable.get(back as usize))
        else {
            let limit = match undoable.len() {
                0 => "There is nothing to undo".to_owned(),
                most => format!("You can undo only {most} of this battle's steps"),
            };
            refuse!("{limit}. A battle's start cannot be undone, but /gm end stops it.");
        };
        let history = self.tx.steps(bout.id()).await?;
        let undone = history
            .iter()
            .filter(|step| step.number >= first && undoable.contains(&step.number));
        let voided = undone
            .flat_map(|step| &step.entries)
            .filter_map(Entry::roll)
            .map(|roll| roll.number)
            .collect_vec();
        bout.row.state = self
            .tx
            .void_steps(bout.id(), first, bout.row.steps + 1)
            .await?;
        bout.battle = Battle::from_json(bout.row.rules, &bout.row.state)?;
        let trainers = bout.battle.roster().trainers().count();
        let (stayers, joiners): (Vec<_>, Vec<_>) = bout
            .seats
            .drain(..)
            .partition(|seat| seat.number().index() < trainers);
        bout.seats = stayers;
        for seat in &joiners {
            self.tx.delete_seat(bout.id(), seat).await?;
        }
        self.refund_joiners(&bout, &joiners, &history).await?;
        for seat in &mut bout.seats {
            (
                seat.details.prompt,
                seat.details.plan,
                seat.details.held_words,
            ) = (None, None, None);
        }
        bout.deed = Deed::Undo { steps };
        let did = if steps == 1 {
            "undid the last step".to_owned()
        } else {
            format!("undid the last {steps} steps")
        };
        bout.entries.push(self.staff_entry(did, Some(reason)));
        if let Some((first, last)) = voided.first().zip(voided.last()) {
            let rolls = [first, last]
                .into_iter()
                .dedup()
                .map(|number| format!("#{number}"))
                .join(" to ");
            bout.remark(format!(
                "Void: {rolls}. Void rolls stay in the history, and new rolls get new numbers."
            ));
        }
        self.save_bout(bout).await
    }

    /// Those whose joining is undone are no longer in the battle, so their bags are settled here.
    async fn refund_joiners(
        &mut self,
        bout: &Bout,
        joiners: &[Seat],
        history: &[StepRow],
    ) -> Result {
        for seat in joiners.iter().filter(|_| !bout.battle.roster().practice) {
            let commands = history.iter().flat_map(|step| match &step.deed {
                Deed::Play { commands } => &commands[..],
                _ => &[],
            });
            let brought = commands.rev().find_map(|command| match command {
                Command::Join { entrant, .. } if entrant.name == seat.trainer.token() => {
                    Some(&entrant.bag)
                }
                _ => None,
            });
            if let Some((before, brought)) =
                bout.bags_before.get(seat.number().index()).zip(brought)
            {
                self.settle_bag(seat.trainer.id, bout.row.rules, before, brought)
                    .await?;
            }
        }
        Ok(())
    }
}

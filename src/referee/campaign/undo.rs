//! Takes steps of a running battle back. Their rolls stay, marked void.

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Command};

use super::rulings;
use crate::model::{Entry, StepInput};
use crate::referee::Result;
use crate::referee::battle::{LoadedBattle, storage};
use crate::referee::context::{Context, Writing};
use crate::referee::error::refuse;
use crate::store::{Seat, StepRow};

pub async fn undo(cx: &mut Context<Writing>, steps: u32, reason: String) -> Result {
    let Some(mut loaded) = storage::load_here(cx).await? else {
        refuse!(
            "No battle is running here. A finished one cannot be undone, since its secret is out: mend it with /gm give and /gm set."
        );
    };
    let undoable = cx.tx.undoable_steps(loaded.id()).await?;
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
    let history = cx.tx.steps(loaded.id()).await?;
    let undone = history
        .iter()
        .filter(|step| step.number >= first && undoable.contains(&step.number));
    let voided = undone
        .flat_map(|step| &step.entries)
        .filter_map(Entry::roll)
        .map(|roll| roll.number)
        .collect_vec();
    loaded.row.state = cx
        .tx
        .void_steps(loaded.id(), first, loaded.row.steps + 1)
        .await?;
    loaded.battle = Battle::from_json(loaded.row.rules, &loaded.row.state)?;
    let trainers = loaded.battle.roster().trainers().count();
    let (stayers, joiners): (Vec<_>, Vec<_>) = loaded
        .seats
        .drain(..)
        .partition(|seat| seat.number().index() < trainers);
    loaded.seats = stayers;
    for seat in &joiners {
        cx.tx.delete_seat(loaded.id(), seat).await?;
    }
    refund_joiners(cx, &loaded, &joiners, &history).await?;
    for seat in &mut loaded.seats {
        let details = &mut seat.details;
        (details.prompt, details.plan, details.held_words) = (None, None, None);
    }
    loaded.input = StepInput::Undo { steps };
    let did = match steps {
        1 => "undid the last step".to_owned(),
        _ => format!("undid the last {steps} steps"),
    };
    loaded
        .entries
        .push(rulings::staff_entry(cx, did, Some(reason)));
    if let Some((first, last)) = voided.first().zip(voided.last()) {
        let rolls = [first, last]
            .into_iter()
            .dedup()
            .map(|number| format!("#{number}"))
            .join(" to ");
        loaded.remark(format!(
            "Void: {rolls}. Void rolls stay in the history, and new rolls get new numbers."
        ));
    }
    storage::save(cx, loaded).await
}

/// Those whose joining is undone are no longer in the battle, so their bags are settled here.
async fn refund_joiners(
    cx: &mut Context<Writing>,
    loaded: &LoadedBattle,
    joiners: &[Seat],
    history: &[StepRow],
) -> Result {
    for seat in joiners.iter().filter(|_| !loaded.battle.roster().practice) {
        let commands = history.iter().flat_map(|step| match &step.deed {
            StepInput::Play { commands } => &commands[..],
            _ => &[],
        });
        let brought = commands.rev().find_map(|command| match command {
            Command::Join { entrant, .. } if entrant.name == seat.trainer.token() => {
                Some(&entrant.bag)
            }
            _ => None,
        });
        if let Some(brought) = brought {
            storage::settle_bag(cx, loaded, seat, brought).await?;
        }
    }
    Ok(())
}

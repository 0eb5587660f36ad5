//! Takes steps of a running battle back. Their rolls stay, marked void.

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Command, Line};
use tallgrass_rules::ruleset::Card;

use super::rulings;
use crate::model::{Button, Entry, LogId, Message, Press, StepInput, Tone};
use crate::referee::Result;
use crate::referee::battle::{LoadedBattle, bags, storage};
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::text::counted;
use crate::store::StepRow;

/// Of a longer undo, the earliest and the latest steps are named.
const MOST_NAMED: usize = 10;

pub async fn preview(cx: &mut Context<Reading>, steps: u32) -> Result {
    let (loaded, undone) = latest_steps(cx, steps).await?;
    let (battle, latest) = (loaded.id(), loaded.row.steps);
    let title = format!("Undoing {} would take back", counted(steps, "step"));
    let card = Card::new(title).section("", in_words(&undone).join("\n"));
    let undo = Button::new(
        Tone::Danger,
        "Undo",
        Press::Undo {
            battle,
            latest,
            steps,
        },
    );
    cx.whisper(Message::from(card).with_buttons([undo]))
}

/// `seen` is the battle and its latest step, where staff confirm a preview.
pub async fn undo(
    cx: &mut Context<Writing>,
    steps: u32,
    seen: Option<(LogId, u32)>,
    reason: String,
) -> Result {
    let (mut loaded, undone) = latest_steps(cx, steps).await?;
    let (id, first) = (loaded.id(), undone.first().map_or(0, |step| step.number));
    if seen.is_some_and(|seen| seen != (id, loaded.row.steps)) {
        refuse!("The battle has moved on since that preview, so nothing was undone.");
    }
    let unstored = std::mem::replace(&mut loaded.input, StepInput::Undo { steps });
    let inputs = undone.iter().map(|step| &step.deed).chain([&unstored]);
    let commands = inputs.flat_map(|input| match input {
        StepInput::Play { commands } => &commands[..],
        _ => &[],
    });
    for command in commands.clone() {
        loaded.bags.allow_for(command, -1);
    }
    loaded.row.state = cx.tx.void_steps(id, first, loaded.next_step()).await?;
    loaded.battle = Battle::from_json(loaded.row.rules, &loaded.row.state)?;
    loaded.open_rulings = cx.tx.rewind_rulings(id, first).await?;
    loaded.waited_in = None;
    loaded.note_catches(&[]);
    let did = match steps {
        1 => "undid the last step".to_owned(),
        _ => format!("undid the last {steps} steps"),
    };
    loaded
        .entries
        .push(rulings::staff_entry(cx, did, Some(reason)));

    // Those whose joining is undone are no longer in the battle, so their bags are settled here.
    let trainers = loaded.battle.roster().trainers().count();
    for seat in loaded
        .seats
        .extract_if(.., |seat| seat.number().index() >= trainers)
        .collect_vec()
    {
        cx.tx.delete_seat(id, &seat).await?;
        for command in commands.clone() {
            if let Command::Join { entrant, .. } = command
                && entrant.name == seat.trainer.token()
            {
                bags::settle(cx, &loaded, &seat, &entrant.bag).await?;
            }
        }
    }

    for step in in_words(&undone) {
        loaded.remark(format!("Taken back: {step}"));
    }
    if let Some(rolls) = rolls_of(&undone) {
        loaded.remark(format!(
            "Void: {rolls}. Void rolls stay in the history, and new rolls get new numbers."
        ));
    }
    clear_queues(cx, &mut loaded, first);
    storage::save(cx, &mut loaded).await
}

/// They were made for a battle that no longer stands.
fn clear_queues(cx: &mut Context<Writing>, loaded: &mut LoadedBattle, first_undone: u32) {
    for seat in &mut loaded.seats {
        let pace = std::mem::take(&mut seat.pace);
        (seat.details.prompt, seat.details.held_words) = (None, None);
        let fate = match (pace.played_in >= Some(first_undone), pace.queue.is_empty()) {
            (false, true) => continue,
            (true, true) => "was played in what is undone, and is not queued again",
            (_, false) => "is cleared",
        };
        cx.ping(&seat.trainer);
        let text = format!("{}'s queued choice {fate}: they choose anew.", seat.trainer);
        loaded.entries.push(Entry::Referee(text));
    }
}

/// The battle here, and that many of its latest steps that still stand, from the earliest.
async fn latest_steps(
    cx: &mut Context<impl Mode>,
    count: u32,
) -> Result<(LoadedBattle, Vec<StepRow>)> {
    let Some(loaded) = storage::load_here(cx).await? else {
        refuse!(
            "No battle is running here. A finished one cannot be undone, since its secret is out: mend it with /gm give and /gm set."
        );
    };
    let undoable = cx.tx.undoable_steps(loaded.id()).await?;
    let Some(numbers) = undoable.get(..count as usize).filter(|_| count > 0) else {
        let limit = match undoable.len() {
            0 => "There is nothing to undo".to_owned(),
            most => format!("You can undo only {most} of this battle's steps"),
        };
        refuse!("{limit}. A battle's start cannot be undone, but /gm end stops it.");
    };
    let mut steps = cx.tx.steps(loaded.id()).await?;
    steps.retain(|step| numbers.contains(&step.number));
    Ok((loaded, steps))
}

/// Each step by its moves or else its first line, all of which was public.
fn in_words(steps: &[StepRow]) -> Vec<String> {
    let name = |step: &StepRow| {
        let is_move = |it: &&Entry| matches!(it, Entry::Rules(Line::Heading { kind: Some(_), .. }));
        let is_plain = |it: &&Entry| !matches!(it, Entry::Said { .. }) && it.roll().is_none();
        let what = match step.entries.iter().filter(is_move).join(", ") {
            moves if !moves.is_empty() => moves,
            _ => (step.entries.iter().find(is_plain))
                .map_or("a private choice".into(), Entry::to_string),
        };
        let rolls = rolls_of(std::slice::from_ref(step)).map(|rolls| format!(" ({rolls})"));
        format!(
            "step {}, {}{}",
            step.number,
            what.trim_end_matches('.'),
            rolls.unwrap_or_default()
        )
    };
    let mut lines = steps.iter().map(name).collect_vec();
    if let Some(unnamed @ 2..) = lines.len().checked_sub(MOST_NAMED) {
        let middle = MOST_NAMED / 2;
        lines.splice(middle..middle + unnamed, [format!("{unnamed} more steps")]);
    }
    lines
}

/// "#3", or "#3 to #7".
fn rolls_of(steps: &[StepRow]) -> Option<String> {
    let rolls = steps
        .iter()
        .flat_map(|step| &step.entries)
        .filter_map(Entry::roll);
    let (first, last) = rolls.map(|roll| roll.number).minmax().into_option()?;
    Some(
        [first, last]
            .iter()
            .dedup()
            .map(|it| format!("#{it}"))
            .join(" to "),
    )
}

//! What a step posts: its story and the board or, where nothing was rolled, one line.

use itertools::Itertools;
use tallgrass_rules::battle::{Line, Step, TrainerId};

use super::{LoadedBattle, orders};
use crate::model::{Block, Button, Entry, Message, Press, Prompt, StepInput, Story};
use crate::referee::Result;
use crate::referee::context::{Context, Writing};
use crate::referee::secrets::Viewer;
use crate::referee::text::{counted, date};

const HELD: &str = "The battle waits for staff to make a ruling.";

pub async fn post(cx: &mut Context<Writing>, loaded: &LoadedBattle) -> Result {
    let mut controls = loaded.public_controls();
    if !loaded.is_brief() {
        cx.public.blocks.push(Block::Story(Story {
            log: Some(loaded.id()),
            entries: loaded.entries.clone(),
            portraits: loaded.portraits(),
            footer: String::new(),
        }));
        orders::mention(cx, loaded).await?;
        cx.public.blocks.extend(loaded.state());
    } else if loaded.entries.is_empty() && loaded.is_private_step() && cx.public.pings.is_empty() {
        return Ok(());
    } else {
        let is_said = |entry: &&Entry| matches!(entry, Entry::Said { .. });
        let (said, told): (Vec<_>, Vec<_>) = loaded.entries.iter().partition(is_said);
        said.into_iter()
            .for_each(|said| cx.post_entry(said.clone()));
        let sentences = told.into_iter().map(sentence).chain(loaded.wait_in_words());
        cx.announce(sentences.collect_vec().join(" "));
        let has_map = loaded.battle.view().board.is_some();
        (controls.buttons).extend(has_map.then(|| Button::plain("Map", Press::Board)));
    }
    cx.public.take_controls(controls);
    Ok(())
}

/// Tells the battle's channel again for whom it waits.
pub fn remind(cx: &mut Context<Writing>, loaded: &LoadedBattle, trainers: &[TrainerId]) {
    cx.move_to(loaded.row.channel_id);
    for seat in trainers.iter().filter_map(|&trainer| loaded.seat(trainer)) {
        cx.ping(&seat.trainer);
    }
    let names = trainers.iter().map(|&it| loaded.name(it)).join(" and ");
    cx.announce(format!("Reminder: this battle is waiting for {names}."));
    cx.public.blocks.extend(loaded.state());
    cx.public.take_controls(loaded.public_controls());
}

fn sentence(entry: &Entry) -> String {
    let words = entry.to_string();
    let stop = if words.ends_with(['.', '!', '?']) {
        ""
    } else {
        "."
    };
    words + stop
}

impl LoadedBattle {
    /// The action rolled nothing, used no move, and neither began, ended nor rewound the battle.
    pub fn is_brief(&self) -> bool {
        let is_weighty = |entry: &Entry| {
            matches!(
                entry,
                Entry::Rules(
                    Line::Roll(_) | Line::NeedsRuling(_) | Line::Heading { kind: Some(_), .. }
                )
            )
        };
        matches!(self.input, StepInput::Play { .. })
            && !self.is_over()
            && !self.entries.iter().any(is_weighty)
    }

    /// Those who answered are still getting ready, or have a second secret choice to make.
    fn is_private_step(&self) -> bool {
        let goes_on = |&it: &TrainerId| match self.battle.step_of(it) {
            Some(Step::Prepare) => true,
            step => step.is_some() && self.battle.has_secret(it),
        };
        !self.answered.is_empty() && self.answered.iter().all(goes_on)
    }

    /// As anyone may see it.
    pub fn state(&self) -> Vec<Block> {
        self.state_for(Viewer::Anyone)
    }

    pub fn state_for(&self, viewer: Viewer) -> Vec<Block> {
        let mut view = self.battle.view();
        view.notes.extend(self.is_held().then(|| HELD.to_owned()));
        let prompts = self.prompts(viewer);
        let scenery = view
            .board
            .is_some()
            .then(|| Block::Scenery(self.battle.scenery()));
        let state = Block::State {
            view,
            prompts,
            footer: self.footer(),
        };
        std::iter::once(state).chain(scenery).collect()
    }

    fn prompts(&self, viewer: Viewer) -> Vec<Prompt> {
        let prompt = |trainer| {
            let (seat, request) = (self.seat(trainer)?, self.battle.request(trainer)?);
            let mut text = match viewer.may_read(&self.battle, &request) {
                true => request.text,
                false => "Get ready for the battle.".to_owned(),
            };
            if let Some(until) = seat.away_until {
                text += &format!(" They are away until {}.", date(until));
            }
            Some(Prompt {
                trainer: self.name(trainer),
                text,
                due_at: seat.details.due_at,
            })
        };
        let awaited = self.battle.awaited().filter(|_| !self.is_held());
        awaited.filter_map(prompt).collect()
    }

    fn wait_in_words(&self) -> Option<String> {
        Some(match &self.prompts(Viewer::Anyone)[..] {
            [] => self.is_held().then_some(HELD)?.to_owned(),
            [only] if self.is_shared() => format!("{}: {}", only.trainer, only.text),
            [only] => only.text.clone(),
            several => format!(
                "Waiting for {}.",
                several.iter().map(|it| &it.trainer).join(" and ")
            ),
        })
    }

    fn footer(&self) -> String {
        let (secret, mut footer) = (self.log.secret, format!("Battle {}", self.id()));
        if self.battle.roster().practice {
            footer += " · practice";
        }
        if self.row.steps == 1 {
            footer += &format!(
                " · its dice are sealed in advance by the commitment {}",
                secret.commitment()
            );
        }
        if self.is_over() {
            let rolls = counted(self.dice.rolled(), "roll");
            footer += &format!(
                " · {rolls}, which /audit verify checks against the secret {}",
                secret.to_hex()
            );
        }
        footer
    }
}

impl Message {
    /// Takes over another message's buttons and menu.
    fn take_controls(&mut self, controls: Self) {
        self.blocks.extend(controls.blocks);
        (self.buttons, self.menu) = (controls.buttons, controls.menu);
    }
}

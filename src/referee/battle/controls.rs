//! How a battle stands, and the buttons for what can be done now.

use itertools::Itertools;
use tallgrass_rules::battle::{Offer, Request, Step, TrainerId, Verb};

use super::LoadedBattle;
use crate::model::{Block, Button, Maybe, Menu, Message, Press, Prompt, Tone};
use crate::referee::secrets::Viewer;
use crate::referee::text::counted;

/// Discord's five rows of five.
const MAX_BUTTONS: usize = 25;

impl LoadedBattle {
    /// As anyone may see it.
    pub fn state(&self) -> Block {
        self.state_for(Viewer::Anyone)
    }

    pub fn state_for(&self, viewer: Viewer) -> Block {
        let prompt = |trainer| {
            let due_at = self.seat(trainer)?.details.due_at;
            let request = self.battle.request(trainer)?;
            let text = if viewer.may_read(&self.battle, &request) {
                request.text
            } else {
                "Get ready for the battle.".to_owned()
            };
            Some(Prompt {
                trainer: self.name(trainer),
                text,
                due_at,
            })
        };
        let mut footer = format!("Battle {}", self.id());
        if self.battle.roster().practice {
            footer += " · practice";
        }
        if self.row.steps == 1 {
            footer += &format!(" · commitment {}", self.log.secret.commitment());
        }
        if self.is_over() {
            footer += &format!(
                " · {} · secret {}",
                counted(self.dice.rolled(), "roll"),
                self.log.secret.to_hex()
            );
        }
        let prompts = self.battle.awaited().filter_map(prompt).collect();
        Block::State {
            view: self.battle.view(),
            prompts,
            footer,
        }
    }

    /// The awaited player's own buttons, or one that opens them in private: where several are
    /// awaited, or where they would show a team to a foe who must not know it.
    pub fn public_buttons(&self) -> Vec<Button> {
        match self.battle.awaited().collect_vec()[..] {
            [] => Vec::new(),
            [only] if Viewer::Anyone.knows_team(&self.battle, only) => self.buttons(only),
            _ => vec![Button::new(Tone::Main, "Choose", self.choices(None, 0))],
        }
    }

    /// A trainer's buttons. A verb with many choices becomes one button that opens a menu.
    pub fn buttons(&self, trainer: TrainerId) -> Vec<Button> {
        let Some(request) = self.battle.request(trainer) else {
            return Vec::new();
        };
        let verbs = request
            .offers
            .iter()
            .map(|offer| offer.verb)
            .unique()
            .collect_vec();
        let mut buttons = Vec::new();
        for (place, &verb) in verbs.iter().enumerate() {
            let offers = request.with_verb(verb).collect_vec();
            let room = MAX_BUTTONS.saturating_sub(buttons.len() + verbs.len() - place - 1);
            if offers.len() <= most_buttons(verb, request.step).min(room) {
                buttons.extend(offers.into_iter().map(|offer| self.button(trainer, offer)));
            } else {
                buttons.push(Button::new(
                    tone(verb),
                    group_label(verb),
                    self.choices(Some(verb), 0),
                ));
            }
        }
        buttons
    }

    /// One page of a verb's choices.
    pub fn menu(&self, request: &Request, verb: Verb, page: u32) -> Message {
        let pages = request
            .with_verb(verb)
            .map(|offer| self.button(request.trainer, offer))
            .collect_vec();
        let mut pages = pages.chunks(Menu::MAX_OPTIONS).skip(page as usize);
        let Some(options) = pages.next() else {
            return Message::text(&request.text).with_buttons(self.buttons(request.trainer));
        };
        let menu = Menu {
            hint: group_label(verb).to_owned(),
            options: options.to_vec(),
        };
        let message = Message {
            menu: Some(menu),
            ..Message::text(&request.text)
        };
        message.paged(page, pages.next().is_some(), |page| {
            self.choices(Some(verb), page)
        })
    }

    pub fn button(&self, trainer: TrainerId, offer: &Offer) -> Button {
        let prompt = self
            .seat(trainer)
            .and_then(|seat| seat.details.prompt)
            .unwrap_or_default();
        let press = Press::Choose {
            battle: self.id(),
            seat: trainer.0,
            prompt,
            key: offer.key.clone(),
        };
        Button::new(tone(offer.verb), offer.to_string(), press)
    }

    /// Why not, with a pointer to what can be done instead.
    pub fn pointer(&self, why: &str, trainer: TrainerId) -> Message {
        Message::text(why).with_buttons(self.buttons(trainer))
    }

    fn choices(&self, verb: Option<Verb>, page: u32) -> Press {
        Press::Choices {
            battle: self.id(),
            verb: Maybe(verb),
            page,
        }
    }
}

fn most_buttons(verb: Verb, step: Step) -> usize {
    match verb {
        Verb::Move | Verb::Choose => 15,
        Verb::Swap if step != Step::Act && step != Step::Trainer => 6,
        Verb::Catch | Verb::Clash => 4,
        Verb::Item
        | Verb::Swap
        | Verb::Step
        | Verb::Hold
        | Verb::Run
        | Verb::Pass
        | Verb::Evade => 1,
    }
}

fn tone(verb: Verb) -> Tone {
    match verb {
        Verb::Move | Verb::Evade | Verb::Clash => Tone::Main,
        Verb::Catch => Tone::Good,
        Verb::Run => Tone::Danger,
        Verb::Hold | Verb::Swap | Verb::Item | Verb::Pass | Verb::Step | Verb::Choose => {
            Tone::Plain
        }
    }
}

fn group_label(verb: Verb) -> &'static str {
    match verb {
        Verb::Move => "Move…",
        Verb::Swap => "Swap…",
        Verb::Item => "Item…",
        Verb::Catch => "Throw…",
        Verb::Clash => "Clash…",
        Verb::Step => "Go to…",
        Verb::Hold | Verb::Run | Verb::Pass | Verb::Evade | Verb::Choose => "More…",
    }
}

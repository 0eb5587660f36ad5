//! The buttons and menus for what a player can do now, and for what they can queue.

use itertools::Itertools;
use tallgrass_rules::battle::{Offer, Step, TrainerId, Upcoming, Verb};

use super::LoadedBattle;
use crate::model::{Block, Button, Maybe, Menu, Message, Press, Tone};
use crate::referee::secrets::Viewer;

/// Of Discord's five rows of five, less one for a menu and a place for one more button.
const MAX_BUTTONS: usize = 19;
/// More moves than this are a menu, where some are there once for each target.
const MOST_AIMED_MOVES: usize = 6;

/// More than a queue holds for one turn.
const PLACES_PER_POKEMON: u8 = 32;

/// The choices of one verb. No verb belongs to two questions at once.
struct Group {
    verb: Verb,
    step: Step,
    is_ahead: bool,
    has_several_targets: bool,
    buttons: Vec<Button>,
}

impl LoadedBattle {
    /// The awaited player's own controls, or a button that opens them in private: where several are
    /// awaited, or where they would show a team to a foe who must not know it.
    pub fn public_controls(&self) -> Message {
        let opener = |tone, label| Button::new(tone, label, self.choices(None, 0));
        match self.battle.awaited().collect_vec()[..] {
            _ if self.is_over() || self.is_held() => Message::default(),
            [only] if Viewer::Anyone.knows_team(&self.battle, only) => {
                let for_others = self.is_shared().then(|| opener(Tone::Plain, "Plan ahead"));
                let is_at_trainers_step = self.battle.step_of(only) == Some(Step::Trainer);
                let groups = self.groups(only, self.is_shared() && is_at_trainers_step);
                self.arrange(only, groups).with_buttons(for_others)
            }
            _ => Message::default().with_buttons([opener(Tone::Main, "Choose")]),
        }
    }

    /// A trainer's own. Where others could be kept waiting, they include what can be queued.
    pub fn controls(&self, trainer: TrainerId) -> Message {
        let has_queue = self.queue_in_words(trainer).is_some();
        let clear = has_queue.then(|| Button::plain("Clear my queue", Press::Unqueue));
        (self.arrange(trainer, self.groups(trainer, self.is_shared()))).with_buttons(clear)
    }

    /// Some words, with a pointer to what can be done now.
    pub fn pointer(&self, text: &str, trainer: TrainerId) -> Message {
        self.controls(trainer).and(Block::Text(text.to_owned()))
    }

    /// Asks which of several choices a command meant.
    pub fn which_one(&self, trainer: TrainerId, verb: Verb, choices: Vec<Button>) -> Message {
        let question = Message::text("Which one?");
        match choices.len() {
            ..=MOST_AIMED_MOVES => question.with_buttons(choices),
            count if count <= Menu::MAX_OPTIONS => Message {
                menu: Some(menu(verb, choices)),
                ..question
            },
            _ => self.menu("Which one?", trainer, verb, 0),
        }
    }

    /// One page of a verb's choices.
    pub fn menu(&self, text: &str, trainer: TrainerId, verb: Verb, page: u32) -> Message {
        let group = (self.groups(trainer, true).into_iter()).find(|group| group.verb == verb);
        let buttons = group.map(|group| group.buttons).unwrap_or_default();
        let mut pages = buttons.chunks(Menu::MAX_OPTIONS).skip(page as usize);
        let Some(options) = pages.next() else {
            return self.pointer(text, trainer);
        };
        let message = Message {
            menu: Some(menu(verb, options.to_vec())),
            ..Message::text(text)
        };
        message.paged(page, pages.next().is_some(), |page| {
            self.choices(Some(verb), page)
        })
    }

    pub fn button(&self, trainer: TrainerId, offer: &Offer) -> Button {
        let prompt = self.seat(trainer).and_then(|seat| seat.details.prompt);
        let press = Press::Choose {
            battle: self.id(),
            seat: trainer.0,
            prompt: prompt.unwrap_or_default(),
            key: offer.key.clone(),
        };
        Button::new(tone(offer.verb), offer.to_string(), press)
    }

    pub fn button_ahead(&self, upcoming: &Upcoming, offer: &Offer) -> Button {
        let trainer = upcoming.request.trainer;
        // Where a second press would add to the first, each button counts once.
        let seat = self.seat(trainer).filter(|_| upcoming.takes_several);
        // One number may answer for several Pokémon, whose keys are alike.
        let roster = self.battle.roster();
        let own = (roster.fighters().filter(|&it| self.answerer(it) == trainer)).collect_vec();
        let meant = (own.iter()).find_position(|&&it| upcoming.request.pokemon == Some(it));
        let rank = meant.map_or(0, |(rank, _)| rank);
        let whose = meant.filter(|_| own.len() > 1 && upcoming.request.step == Step::Act);
        let whose = whose.map_or(String::new(), |(_, &it)| format!("{}'s ", roster[it].name));
        let press = Press::Ahead {
            battle: self.id(),
            seat: trainer.0,
            round: upcoming.round,
            place: seat.map_or(0, |seat| seat.pace.queue.labels().len() as u8)
                + PLACES_PER_POKEMON * rank as u8,
            key: offer.key.clone(),
        };
        Button::plain(
            format!("{}{whose}{}", self.ahead_prefix(trainer), offer.label),
            press,
        )
    }

    fn ahead_prefix(&self, trainer: TrainerId) -> &'static str {
        match self.battle.step_of(trainer) {
            Some(Step::Trainer) => "Pass, then ",
            _ => "Queue: ",
        }
    }

    fn groups(&self, trainer: TrainerId, with_upcoming: bool) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        let mut add = |offers: &[Offer], step, is_ahead, button: &dyn Fn(&Offer) -> Button| {
            for verb in offers.iter().map(|offer| offer.verb).unique() {
                let offers = offers.iter().filter(|offer| offer.verb == verb);
                if groups.iter().all(|group| group.verb != verb) {
                    groups.push(Group {
                        verb,
                        step,
                        is_ahead,
                        has_several_targets: !offers.clone().map(|it| &it.name).all_unique(),
                        buttons: offers.map(button).collect(),
                    });
                }
            }
        };
        if let Some(request) = self.battle.request(trainer) {
            add(&request.offers, request.step, false, &|it| {
                self.button(trainer, it)
            });
        }
        let mut ahead = if with_upcoming {
            self.battle.upcoming(trainer)
        } else {
            Vec::new()
        };
        // A verb has one group, so of two Pokémon the one with nothing queued gets the buttons.
        let is_covered = |it: &Upcoming| {
            self.seat(trainer)
                .is_some_and(|seat| seat.pace.queue.covers(&it.request))
        };
        if ahead
            .iter()
            .filter(|it| it.request.step == Step::Act)
            .count()
            > 1
        {
            ahead.sort_by_key(is_covered);
        }
        for upcoming in ahead {
            let request = &upcoming.request;
            add(&request.offers, request.step, true, &|it| {
                self.button_ahead(&upcoming, it)
            });
        }
        groups
    }

    /// A verb with many choices becomes the menu, or one button that opens a menu.
    fn arrange(&self, trainer: TrainerId, groups: Vec<Group>) -> Message {
        let (mut controls, picks, count) =
            (Message::default(), self.battle.picks(trainer), groups.len());
        for (place, Group { verb, buttons, .. }) in groups.iter().enumerate() {
            let group = &groups[place];
            let room = MAX_BUTTONS.saturating_sub(controls.buttons.len() + count - place - 1);
            let is_crowded = buttons.len() > room
                || (group.has_several_targets && buttons.len() > MOST_AIMED_MOVES);
            if *verb == Verb::Move
                && (picks > 1 || is_crowded)
                && buttons.len() <= Menu::MAX_OPTIONS
            {
                controls.menu = Some(menu(*verb, buttons.clone()));
                controls
                    .blocks
                    .extend((picks > 1).then_some(Block::Picks(picks as u8)));
            } else if !is_crowded && buttons.len() <= most_buttons(*verb, group.step) {
                controls.buttons.extend_from_slice(buttons);
            } else {
                let (tone, prefix) = match group.is_ahead {
                    true => (Tone::Plain, self.ahead_prefix(trainer)),
                    false => (tone(*verb), ""),
                };
                let label = format!("{prefix}{}", group_label(*verb));
                (controls.buttons).push(Button::new(tone, label, self.choices(Some(*verb), 0)));
            }
        }
        controls
    }

    fn choices(&self, verb: Option<Verb>, page: u32) -> Press {
        Press::Choices {
            battle: self.id(),
            verb: Maybe(verb),
            page,
        }
    }
}

fn menu(verb: Verb, options: Vec<Button>) -> Menu {
    let hint = group_label(verb).to_owned();
    Menu { hint, options }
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

//! The parts of a message or a record in which a trainer can be named.

use tallgrass_rules::battle::{Line, RollLine, RollWords, View};
use tallgrass_rules::ruleset::Card;

use super::{Block, Button, Entry, Message, StepInput};

pub type Visit<'a> = &'a mut dyn FnMut(&mut String);

pub trait NamesTrainers {
    /// Visits each text that can hold a trainer's token.
    fn each_text(&mut self, visit: Visit);
}

impl NamesTrainers for String {
    fn each_text(&mut self, visit: Visit) {
        visit(self);
    }
}

impl<T: NamesTrainers> NamesTrainers for Vec<T> {
    fn each_text(&mut self, visit: Visit) {
        self.iter_mut().for_each(|item| item.each_text(visit));
    }
}

impl<T: NamesTrainers> NamesTrainers for Option<T> {
    fn each_text(&mut self, visit: Visit) {
        self.iter_mut().for_each(|item| item.each_text(visit));
    }
}

impl NamesTrainers for Message {
    fn each_text(&mut self, visit: Visit) {
        self.blocks.each_text(visit);
        self.buttons.each_text(visit);
        if let Some(menu) = &mut self.menu {
            menu.options.each_text(visit);
        }
    }
}

impl NamesTrainers for Button {
    fn each_text(&mut self, visit: Visit) {
        visit(&mut self.label);
    }
}

impl NamesTrainers for Block {
    fn each_text(&mut self, visit: Visit) {
        match self {
            Self::Text(text) => visit(text),
            Self::Story(story) => story.entries.each_text(visit),
            Self::State { view, prompts, .. } => {
                view.each_text(visit);
                for prompt in prompts {
                    visit(&mut prompt.trainer);
                    visit(&mut prompt.text);
                }
            }
            Self::Card(card) => card.each_text(visit),
            Self::Places { title, places } => {
                visit(title);
                places.iter_mut().for_each(|(_, text)| visit(text));
            }
            Self::Rolls { rows, .. } => {
                for row in rows {
                    row.roll.each_text(visit);
                    row.voided.each_text(visit);
                }
            }
            Self::Chart { text, .. } => visit(text),
            // A file has its own escapes, so names go in before it is written.
            Self::File(_)
            | Self::Archive { .. }
            | Self::Names(_)
            | Self::RolePing(_)
            | Self::Scenery(_)
            | Self::Picks(_) => {}
        }
    }
}

impl NamesTrainers for Card {
    fn each_text(&mut self, visit: Visit) {
        visit(&mut self.title);
        for (heading, text) in &mut self.sections {
            visit(heading);
            visit(text);
        }
    }
}

impl NamesTrainers for View {
    fn each_text(&mut self, visit: Visit) {
        for team in &mut self.teams {
            visit(&mut team.trainer);
            if let Some(pokemon) = &mut team.active {
                pokemon.notes.each_text(visit);
            }
        }
        self.notes.each_text(visit);
        self.ending.each_text(visit);
    }
}

impl NamesTrainers for Entry {
    fn each_text(&mut self, visit: Visit) {
        match self {
            Self::Rules(Line::Round(_)) => {}
            Self::Rules(Line::Roll(roll)) => roll.each_text(visit),
            Self::Rules(
                Line::Heading { text, .. } | Line::Note(text) | Line::NeedsRuling(text),
            )
            | Self::SheetChange(text)
            | Self::Referee(text) => visit(text),
            // What a person typed names nobody.
            Self::Said { who, text: _ } => visit(who),
            Self::Staff {
                who,
                did,
                reason: _,
            } => {
                visit(who);
                visit(did);
            }
        }
    }
}

impl NamesTrainers for RollLine {
    fn each_text(&mut self, visit: Visit) {
        let RollWords {
            label,
            pool,
            outcome,
            ..
        } = &mut self.words;
        for text in [&mut self.who, label, pool, outcome] {
            visit(text);
        }
    }
}

impl NamesTrainers for StepInput {
    fn each_text(&mut self, visit: Visit) {
        self.entrants().for_each(|entrant| visit(&mut entrant.name));
    }
}

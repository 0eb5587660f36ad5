//! Tactics behind the interface that every game has.

use std::sync::Arc;

use super::info::TECHNIQUE_GROWTH;
use super::{Event, Manoeuvre, Sheet, Tactics, TacticsTable, Unit};
use crate::battle::{
    Board, Choice, Foreseen, Offer, PokemonId, Question, Roster, Scenery, Step, TrainerId, Verb,
    Words,
};
use crate::levelled::{self, Arena, Mechanics, send_out_choices, shared_game_methods};
use crate::ruleset::{Game, GameTable, HouseRules};

impl Game for Tactics {
    type Sheet = Sheet;
    type Special = Manoeuvre;
    type Event = Event;

    const LONG_TURNS: bool = true;
    const APPROACH: Option<Manoeuvre> = Some(Manoeuvre::CloseIn);

    shared_game_methods!();

    fn new(roster: Roster, sheets: Vec<Arc<Sheet>>, house_rules: &HouseRules) -> Self {
        Self {
            units: sheets.iter().map(|sheet| Unit::fresh(sheet)).collect(),
            arena: Arena::new(roster, sheets).under(house_rules),
            step: None,
            served: Vec::new(),
            turn: None,
            is_reversed: false,
            techniques_grow: house_rules.get(&TECHNIQUE_GROWTH) == "on",
            trail: Vec::new(),
        }
    }

    fn admit(&mut self, _trainer: TrainerId, sheets: Vec<Arc<Sheet>>, _table: &mut TacticsTable) {
        self.units
            .extend(sheets.iter().map(|sheet| Unit::fresh(sheet)));
        self.arena.admit(sheets);
    }

    fn advance(&mut self, table: &mut TacticsTable) {
        self.play_on(table);
    }

    fn question(&self, trainer: TrainerId) -> Option<Question> {
        if self.arena.needs_replacement(trainer) {
            return Some(Question {
                step: Step::SendOut,
                pokemon: None,
            });
        }
        let turn = self
            .turn_of(trainer)
            .filter(|_| !self.awaits_replacement())?;
        Some(Question {
            step: Step::Act,
            pokemon: Some(turn.pokemon),
        })
    }

    fn choices(&self, trainer: TrainerId) -> Vec<Choice<Manoeuvre>> {
        match self.turn_of(trainer) {
            Some(turn) => self.act_choices(turn),
            None => send_out_choices(self, trainer),
        }
    }

    fn shortlist(&self, trainer: TrainerId) -> Vec<Choice<Manoeuvre>> {
        match self.turn_of(trainer) {
            Some(turn) => self.main_choices(turn),
            None => send_out_choices(self, trainer),
        }
    }

    fn upcoming(&self, trainer: TrainerId) -> Vec<Foreseen<Manoeuvre>> {
        let roster = &self.arena.roster;
        let turn = |pokemon| {
            let round = roster.round + u16::from(self.yet_to_act().all(|other| other != pokemon));
            Foreseen::new(
                round,
                Step::Act,
                Some(pokemon),
                self.likely_choices(pokemon),
            )
        };
        let is_waiting = self.question(trainer).is_none() && self.turn_of(trainer).is_none();
        let waiting = roster.fighter(trainer).filter(|_| is_waiting);
        waiting.map(turn).into_iter().collect()
    }

    fn choose(&mut self, trainer: TrainerId, choice: Choice<Manoeuvre>, table: &mut TacticsTable) {
        match (self.turn_of(trainer), choice) {
            (Some(turn), _) => self.act(turn, choice, table),
            (None, Choice::Swap(pokemon)) => self.play(table).fill(trainer, pokemon),
            (None, _) => {}
        }
    }

    fn why_not(&self, trainer: TrainerId, verb: Verb, name: Option<&str>) -> Option<String> {
        match self.turn_of(trainer) {
            Some(turn) => self.refusal(turn, verb, name),
            None => levelled::why_not(self, trainer, verb, name),
        }
    }

    fn narrate(&self, event: &Event) -> Words {
        event.words(self)
    }

    fn ask(&self, trainer: TrainerId) -> Option<String> {
        self.turn_of(trainer).map(|turn| self.prompt(turn))
    }

    fn offer_special(&self, trainer: TrainerId, manoeuvre: Manoeuvre) -> Offer {
        match self.arena.roster.fighter(trainer) {
            Some(user) => self.offer_manoeuvre(user, manoeuvre),
            None => Offer::new(Verb::Choose, "Move"),
        }
    }

    fn label(&self, trainer: TrainerId, choice: Choice<Manoeuvre>) -> Option<String> {
        match choice {
            Choice::Move { slot, target } => {
                self.technique_label(self.turn_of(trainer)?, slot, target)
            }
            Choice::Pass => Some("End turn".to_owned()),
            _ => None,
        }
    }

    fn notes_on(&self, pokemon: PokemonId) -> Vec<String> {
        self.unit_notes(pokemon)
            .chain(self.arena.notes_on(pokemon))
            .collect()
    }

    fn notes(&self) -> Vec<String> {
        let climate = self.arena.commons.climate.notes(false);
        std::iter::once(self.initiative_note())
            .chain(climate)
            .chain(self.arena.notes())
            .collect()
    }

    fn board(&self) -> Option<Board> {
        Some(self.draw())
    }

    fn scenery(&self) -> Scenery {
        self.draw_scenery()
    }
}

//! Journeys as the bot sees it: its questions, its choices and its notes.

use std::sync::Arc;

use super::damage::DamageRules;
use super::move_sets::Selection;
use super::sheet::{SET_SIZE, Sheet};
use super::{Choice, Event, Journeys, JourneysTable, Phase, Preparation};
use crate::battle::{
    Foreseen, Offer, PokemonId, Question, Roster, Side, Step, TrainerId, Verb, Words,
};
use crate::levelled::{self, Arena, Mechanics, shared_game_methods};
use crate::ruleset::{Game, GameTable, HouseRules};

/// What a player is being asked.
enum Asked<'a> {
    MoveSets(&'a Selection),
    WhoSendsOutFirst,
    SendOut,
    Turn(PokemonId),
}

impl Journeys {
    fn asked(&self, trainer: TrainerId) -> Option<Asked<'_>> {
        let roster = &self.arena.roster;
        if !roster.is_asked(trainer) {
            return None;
        }
        if let Some(selection) = self.selection(trainer) {
            return Some(Asked::MoveSets(selection));
        }
        match self.phase {
            Phase::OpeningWon(side) if self.captain(side) == Some(trainer) => {
                Some(Asked::WhoSendsOutFirst)
            }
            Phase::Turn(pokemon)
                if roster[pokemon].trainer == trainer && self.awaits_orders(pokemon) =>
            {
                Some(Asked::Turn(pokemon))
            }
            _ => self.must_send_out(trainer).then_some(Asked::SendOut),
        }
    }

    fn turn_choices(&self, pokemon: PokemonId) -> Vec<Choice> {
        let mut choices = levelled::move_choices(self, pokemon);
        choices.extend(levelled::trainer_choices(
            self,
            self.arena.roster[pokemon].trainer,
        ));
        choices.push(Choice::Hold);
        choices
    }

    fn why_not_brought(&self, pokemon: PokemonId, name: &str) -> Option<String> {
        let was_left_out = self.arena[pokemon]
            .moves()
            .all(|(_, data)| data.name != name);
        was_left_out.then(|| {
            let (its_name, set) = (
                &self.arena.roster[pokemon].name,
                self.list_moves(pokemon, &self.brought(pokemon)),
            );
            format!("{its_name} did not bring {name} to this battle. It has {set}.")
        })
    }
}

impl Game for Journeys {
    type Sheet = Sheet;
    type Special = Preparation;
    type Event = Event;

    shared_game_methods!();

    fn new(roster: Roster, sheets: Vec<Arc<Sheet>>, house_rules: &HouseRules) -> Self {
        let mut game = Self {
            arena: Arena::new(roster, sheets).under(house_rules),
            seats: Vec::new(),
            phase: Phase::MoveSets,
            first_out: Side::Second,
            ties: Vec::new(),
            damage_rules: DamageRules::new(house_rules),
        };
        game.seat_newcomers();
        game
    }

    fn admit(&mut self, _trainer: TrainerId, sheets: Vec<Arc<Sheet>>, _table: &mut JourneysTable) {
        self.arena.admit(sheets);
        self.seat_newcomers();
    }

    fn advance(&mut self, table: &mut JourneysTable) {
        self.play_on(table);
    }

    fn question(&self, trainer: TrainerId) -> Option<Question> {
        let (step, pokemon) = match self.asked(trainer)? {
            Asked::MoveSets(selection) => (Step::Prepare, selection.pokemon()),
            Asked::WhoSendsOutFirst => (Step::Prepare, None),
            Asked::SendOut => (Step::SendOut, None),
            Asked::Turn(pokemon) => (Step::Act, Some(pokemon)),
        };
        Some(Question { step, pokemon })
    }

    fn choices(&self, trainer: TrainerId) -> Vec<Choice> {
        match self.asked(trainer) {
            None => Vec::new(),
            Some(Asked::MoveSets(selection)) => self.selection_choices(trainer, selection),
            Some(Asked::WhoSendsOutFirst) => {
                [Preparation::SendOutSecond, Preparation::SendOutFirst]
                    .map(Choice::Special)
                    .into()
            }
            Some(Asked::SendOut) => levelled::send_out_choices(self, trainer),
            Some(Asked::Turn(pokemon)) => self.turn_choices(pokemon),
        }
    }

    fn upcoming(&self, trainer: TrainerId) -> Vec<Foreseen<Preparation>> {
        let roster = &self.arena.roster;
        let round = roster.round + u16::from(!self.seats[trainer.index()].awaits_turn);
        let turn =
            |pokemon| Foreseen::new(round, Step::Act, Some(pokemon), self.turn_choices(pokemon));
        let waiting = roster
            .fighter(trainer)
            .filter(|_| self.asked(trainer).is_none());
        waiting.map(turn).into_iter().collect()
    }

    fn picks(&self, trainer: TrainerId) -> usize {
        match self.selection(trainer) {
            Some(Selection::Moves { picked, .. }) => SET_SIZE - picked.len(),
            _ => 1,
        }
    }

    fn choose(&mut self, trainer: TrainerId, choice: Choice, table: &mut JourneysTable) {
        match (self.asked(trainer), choice) {
            (Some(Asked::MoveSets(_)), _) => self.select(trainer, choice, table),
            (Some(Asked::WhoSendsOutFirst), _) => {
                let goes_first = choice == Choice::Special(Preparation::SendOutFirst);
                self.name_first_out(self.arena.roster[trainer].side, goes_first, table);
            }
            (Some(Asked::Turn(pokemon)), _) => self.play_turn(pokemon, choice, table),
            (Some(Asked::SendOut), Choice::Swap(next)) => self.play(table).fill(trainer, next),
            (Some(Asked::SendOut) | None, _) => {}
        }
    }

    fn why_not(&self, trainer: TrainerId, verb: Verb, name: Option<&str>) -> Option<String> {
        match (self.asked(trainer)?, name) {
            // The usual refusal repeats the question, which says it all.
            (Asked::MoveSets(_) | Asked::WhoSendsOutFirst, _) => None,
            (Asked::Turn(pokemon), Some(name)) => self
                .why_not_brought(pokemon, name)
                .or_else(|| levelled::why_not(self, trainer, verb, Some(name))),
            _ => levelled::why_not(self, trainer, verb, name),
        }
    }

    fn remembered_sheet(&self, pokemon: PokemonId) -> Option<Sheet> {
        self.sheet_with_new_default(pokemon)
    }

    fn narrate(&self, event: &Event) -> Words {
        event.words(self)
    }

    fn ask(&self, trainer: TrainerId) -> Option<String> {
        match self.asked(trainer)? {
            Asked::MoveSets(selection) => Some(self.selection_words(selection)),
            Asked::WhoSendsOutFirst => Some(
                "Send out first, or second, once you have seen the other side's Pokémon?"
                    .to_owned(),
            ),
            Asked::SendOut | Asked::Turn(_) => None,
        }
    }

    fn offer_special(&self, trainer: TrainerId, special: Preparation) -> Offer {
        let label = match special {
            Preparation::ChangeSets => "Change moves".to_owned(),
            Preparation::ChangeSet(pokemon) => {
                format!("Change {}", self.arena.roster[pokemon].name)
            }
            Preparation::Bring(slot) => {
                let pokemon = self.selection(trainer).and_then(Selection::pokemon);
                let name = pokemon.map(|pokemon| self.move_name(pokemon, slot));
                // A player who types the move means to bring it.
                return Offer::new(Verb::Move, name.unwrap_or_default());
            }
            Preparation::SendOutFirst => "Send out first".to_owned(),
            Preparation::SendOutSecond => "Send out second".to_owned(),
        };
        Offer::new(Verb::Choose, label)
    }

    fn label(&self, trainer: TrainerId, choice: Choice) -> Option<String> {
        let selection = self.selection(trainer).filter(|_| choice == Choice::Pass)?;
        Some(selection.pass_label().to_owned())
    }

    fn notes_on(&self, pokemon: PokemonId) -> Vec<String> {
        self.status_notes(pokemon)
            .chain(self.arena.notes_on(pokemon))
            .collect()
    }

    fn notes(&self) -> Vec<String> {
        self.order_note()
            .into_iter()
            .chain(self.arena.commons.climate.notes(false))
            .chain(self.arena.notes())
            .collect()
    }
}

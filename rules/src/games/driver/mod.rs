//! Runs any [`Game`]: checks commands, keeps the record and hides the game's types.

mod corrections;
mod requests;
mod rival;

use std::borrow::Cow;
use std::fmt::Debug;
use std::sync::Arc;

use itertools::Itertools;

use crate::battle::{
    Choice, Entrant, Event, Exit, Line, MAX_TRAINERS_PER_SIDE, Member, Outcome, PokemonId,
    PokemonView, Refusal, Request, Roster, Scenery, Side, Skill, Staging, Step, Table, TeamView,
    TrainerId, Verb, View, ending, numbered,
};
use crate::dice::Dice;
use crate::games::{Command, Setup, Sheet, Upcoming};
use crate::items::{Ball, Health};
use crate::ruleset::{Game, GameSheet, GameTable, Trial};

/// [`Game`] without its types. [`Battle`](super::Battle) documents the methods.
pub(crate) trait AnyBattle: Debug + Send + Sync {
    fn open(&mut self, dice: &mut dyn Dice) -> Vec<Line>;
    fn apply(&mut self, command: &Command, dice: &mut dyn Dice) -> Result<Vec<Line>, Refusal>;
    fn request(&self, trainer: TrainerId) -> Option<Request>;
    fn advice(&self, trainer: TrainerId, skill: Skill) -> Option<String>;
    fn is_asked(&self, trainer: TrainerId) -> bool;
    fn step_of(&self, trainer: TrainerId) -> Option<Step>;
    fn upcoming(&self, trainer: TrainerId) -> Vec<Upcoming>;
    fn picks(&self, trainer: TrainerId) -> usize;
    fn why_not(&self, trainer: TrainerId, verb: Verb, name: Option<&str>) -> Option<String>;
    fn comes_later(&self, trainer: TrainerId, verb: Verb) -> bool;
    fn has_secret(&self, trainer: TrainerId) -> bool;
    fn keeps_secrets(&self) -> bool;
    fn as_known_to(&self, side: Option<Side>) -> Box<dyn AnyBattle>;
    fn roster(&self) -> &Roster;
    fn view(&self) -> View;
    fn scenery(&self) -> Scenery;
    fn sheet(&self, pokemon: PokemonId) -> Sheet;
    fn remembered_sheet(&self, pokemon: PokemonId) -> Option<Sheet>;
    fn lasting_condition(&self, pokemon: PokemonId) -> Health;
    fn catch_chance(&self, ball: Ball, target: PokemonId) -> f64;
    fn rehearse(&self, user: PokemonId, slot: u8, target: PokemonId, dice: &mut dyn Dice) -> Trial;
    fn play_out(&self, dice: &mut dyn Dice) -> (Option<Outcome>, u16);
    fn boxed(&self) -> Box<dyn AnyBattle>;
    fn to_json(&self) -> serde_json::Result<String>;
}

#[derive(Debug, Clone)]
pub(crate) struct Driver<G>(G);

impl<G: Game> Driver<G> {
    pub(crate) fn prepare(
        setup: &Setup<Sheet>,
        staging: &Staging,
    ) -> Result<Box<dyn AnyBattle>, Refusal> {
        let setup = setup.try_map(own_sheet::<G>)?;
        let entrants = setup.sides.iter().flatten();
        entrants.clone().try_for_each(check_able)?;
        let sheets = entrants.flat_map(sheets_of).collect();
        let mut roster = Roster::new(setup.practice, staging);
        if !G::LONG_TURNS {
            (roster.layout, roster.starts_near) = (None, false);
        }
        for (side, entrants) in Side::BOTH.into_iter().zip(&setup.sides) {
            if entrants
                .iter()
                .map(|it| roster.places_for(count_able(it)))
                .sum::<usize>()
                > MAX_TRAINERS_PER_SIDE
            {
                return Err(Refusal::SideSize);
            }
            for entrant in entrants {
                let trainer = roster.enter(side, entrant, max_hp, G::Sheet::SECRET_TEAMS);
                roster.cast(trainer, staging);
            }
        }
        // These come last, so that each entrant's number is its place in the setup.
        for trainer in roster.trainers() {
            roster.add_place(trainer);
        }
        Ok(Box::new(Self(G::new(roster, sheets, &setup.house_rules))))
    }

    pub(crate) fn from_json(json: &str) -> serde_json::Result<Box<dyn AnyBattle>> {
        Ok(Box::new(Self(serde_json::from_str(json)?)))
    }

    fn is_over(&self) -> bool {
        self.0.roster().outcome.is_some()
    }

    fn check_trainer(&self, trainer: TrainerId) -> Result<(), Refusal> {
        let roster = self.0.roster();
        let is_here = roster.trainers().any(|id| id == trainer) && roster[trainer].exit.is_none();
        is_here.then_some(()).ok_or(Refusal::NotHere)
    }

    fn has_question(&self, place: TrainerId) -> bool {
        !self.is_over() && self.0.roster()[place].exit.is_none() && self.0.question(place).is_some()
    }

    /// The first of the places that the trainer answers for which has a question.
    fn asked_place(&self, trainer: TrainerId) -> Option<TrainerId> {
        self.0
            .roster()
            .places_of(trainer)
            .find(|&place| self.has_question(place))
    }

    /// Plays on, answering every question that has only one answer.
    fn settle(&mut self, table: &mut GameTable<G>) {
        while !self.is_over() {
            self.0.advance(table);
            let mut asked = self
                .0
                .roster()
                .trainers()
                .filter(|&trainer| self.has_question(trainer));
            let forced = asked.find_map(|trainer| match self.0.choices(trainer)[..] {
                [only] => Some((trainer, only)),
                _ => None,
            });
            let Some((trainer, only)) = forced else {
                return;
            };
            self.0.choose(trainer, only, table);
        }
    }

    fn rivals_choice(&self) -> Option<(TrainerId, Choice<G::Special>)> {
        let roster = self.0.roster();
        let thinks = |&it: &TrainerId| roster.skill(it) != Skill::List && self.has_question(it);
        let place = roster.trainers().find(thinks)?;
        Some((place, rival::choose(&self.0, place, roster.skill(place))?))
    }

    fn finish_action(&mut self, mut table: GameTable<G>) -> Vec<Line> {
        self.settle(&mut table);
        table.told().for_each(|event| self.0.disclose(event));
        let Self(public) = &*self.known_to(None);
        table.into_lines(public.roster(), |event| public.narrate(event))
    }

    /// The battle without the secrets of any side but this one. All that is public is made from it.
    fn known_to(&self, side: Option<Side>) -> Cow<'_, Self> {
        let (roster, mut known) = (self.0.roster(), Cow::Borrowed(self));
        if self.keeps_secrets() {
            for pokemon in roster.pokemon().filter(|&id| Some(roster[id].side) != side) {
                let Self(game) = known.to_mut();
                game.roster_mut().mask(pokemon);
                game.conceal(pokemon);
            }
        }
        known
    }

    fn join(
        &mut self,
        side: Side,
        entrant: &Entrant<Sheet>,
        table: &mut GameTable<G>,
    ) -> Result<(), Refusal> {
        let entrant = entrant.try_map(own_sheet::<G>)?;
        check_able(&entrant)?;
        let roster = self.0.roster_mut();
        let taken = roster
            .trainers()
            .filter(|&id| roster[id].side == side)
            .count();
        if taken + roster.places_for(count_able(&entrant)) > MAX_TRAINERS_PER_SIDE {
            return Err(Refusal::SideSize);
        }
        if roster.verdict().is_some() {
            return Err(Refusal::NotNow(
                "The fighting is over, so it is too late to join.".into(),
            ));
        }
        let trainer = roster.enter(side, &entrant, max_hp, G::Sheet::SECRET_TEAMS);
        table.announce(|| Event::Joined(trainer));
        let second_place = roster.add_place(trainer);
        self.0.admit(trainer, sheets_of(&entrant).collect(), table);
        second_place.inspect(|&place| self.0.admit(place, Vec::new(), table));
        Ok(())
    }

    fn view_of(&self, id: PokemonId) -> PokemonView {
        let roster = self.0.roster();
        let pokemon = &roster[id];
        let mut notes = Vec::new();
        if roster.is_able(id) && !self.is_over() {
            notes = self.0.notes_on(id);
            if let Some(list) = self
                .0
                .wild_list(id)
                .filter(|list| !list.entries().is_empty())
            {
                let names = list
                    .entries()
                    .iter()
                    .map(|o| o.name(|slot| self.0.move_name(id, slot)));
                notes.push(format!("list: {}", numbered(names)));
            }
        }
        PokemonView {
            id,
            name: pokemon.name.to_string(),
            grade: G::Sheet::INFO.scale.name(self.0.sheet(id).profile().grade),
            hp: pokemon.hp,
            max_hp: pokemon.max_hp,
            statuses: pokemon.statuses,
            gone: pokemon.gone,
            notes,
        }
    }
}

impl<G: Game> AnyBattle for Driver<G> {
    fn open(&mut self, dice: &mut dyn Dice) -> Vec<Line> {
        self.finish_action(Table::recording(dice))
    }

    fn apply(&mut self, command: &Command, dice: &mut dyn Dice) -> Result<Vec<Line>, Refusal> {
        if self.is_over() {
            return Err(Refusal::Over);
        }
        let mut table = Table::recording(dice);
        match command {
            Command::Choose { trainer, key } => {
                self.check_trainer(*trainer)?;
                let place = self.asked_place(*trainer).ok_or(Refusal::NotOffered)?;
                let choice = self.legal_choice(place, key).ok_or(Refusal::NotOffered)?;
                self.0.choose(place, choice, &mut table);
            }
            Command::Join { side, entrant } => self.join(*side, entrant, &mut table)?,
            Command::Forfeit { trainer } => {
                self.check_trainer(*trainer)?;
                let roster = self.0.roster_mut();
                for place in roster.trainers() {
                    if roster.speaker(place) == roster.speaker(*trainer)
                        && roster[place].exit.is_none()
                    {
                        roster.leave(place, Exit::Forfeited, &mut table);
                    }
                }
            }
            Command::Correct(correction) => self.correct(correction, &mut table)?,
            Command::Stop => self.0.roster_mut().finish(Outcome::Stopped, &mut table),
        }
        Ok(self.finish_action(table))
    }

    fn request(&self, trainer: TrainerId) -> Option<Request> {
        self.word_request(self.asked_place(trainer)?)
    }

    fn advice(&self, trainer: TrainerId, skill: Skill) -> Option<String> {
        let choice = rival::choose(&self.0, self.asked_place(trainer)?, skill)?;
        Some(requests::key_of(&choice))
    }

    fn is_asked(&self, trainer: TrainerId) -> bool {
        self.asked_place(trainer).is_some()
    }

    fn step_of(&self, trainer: TrainerId) -> Option<Step> {
        Some(self.0.question(self.asked_place(trainer)?)?.step)
    }

    fn upcoming(&self, trainer: TrainerId) -> Vec<Upcoming> {
        let roster = self.0.roster();
        let is_playing =
            |&it: &TrainerId| !self.is_over() && roster[it].exit.is_none() && roster.is_person(it);
        let places = roster.places_of(trainer).filter(is_playing);
        let upcoming = places.flat_map(|place| self.word_upcoming(place));
        upcoming.sorted_by_key(|one| one.round).collect()
    }

    fn picks(&self, trainer: TrainerId) -> usize {
        self.asked_place(trainer)
            .map_or(1, |place| self.0.picks(place))
    }

    fn why_not(&self, trainer: TrainerId, verb: Verb, name: Option<&str>) -> Option<String> {
        self.0.why_not(self.asked_place(trainer)?, verb, name)
    }

    fn comes_later(&self, trainer: TrainerId, verb: Verb) -> bool {
        self.asked_place(trainer)
            .is_some_and(|place| self.0.comes_later(place, verb))
    }

    fn has_secret(&self, trainer: TrainerId) -> bool {
        !self.is_over()
            && self
                .0
                .roster()
                .places_of(trainer)
                .any(|place| self.0.has_secret(place))
    }

    fn keeps_secrets(&self) -> bool {
        G::Sheet::SECRET_TEAMS && !self.is_over() && self.0.roster().is_duel()
    }

    fn as_known_to(&self, side: Option<Side>) -> Box<dyn AnyBattle> {
        Box::new(self.known_to(side).into_owned())
    }

    fn roster(&self) -> &Roster {
        self.0.roster()
    }

    fn view(&self) -> View {
        let public = self.known_to(None);
        let roster = public.0.roster();
        let team = |id: TrainerId| TeamView {
            trainer: roster[id].name.to_string(),
            role: roster[id].role,
            side: roster[id].side,
            has_left: roster[id].exit.is_some(),
            active: roster[id].active.map(|active| public.view_of(active)),
            in_reserve: roster.bench(id).filter(|_| roster.owner(id) == id).count(),
        };
        let in_order = roster
            .trainers()
            .sorted_by_key(|&id| (roster[id].side.index(), roster.owner(id)));
        View {
            round: roster.round,
            teams: in_order.map(team).collect(),
            notes: if self.is_over() {
                Vec::new()
            } else {
                public.0.notes()
            },
            board: public.0.board(),
            ending: roster.outcome.map(|outcome| ending(roster, outcome)),
        }
    }

    fn scenery(&self) -> Scenery {
        self.0.scenery()
    }

    fn sheet(&self, pokemon: PokemonId) -> Sheet {
        Sheet::shared(self.0.sheet(pokemon).clone())
    }

    fn remembered_sheet(&self, pokemon: PokemonId) -> Option<Sheet> {
        self.0.remembered_sheet(pokemon).map(Sheet::new)
    }

    fn lasting_condition(&self, pokemon: PokemonId) -> Health {
        self.0.lasting_condition(pokemon)
    }

    fn catch_chance(&self, ball: Ball, target: PokemonId) -> f64 {
        self.0.catch_chance(ball, target)
    }

    fn rehearse(&self, user: PokemonId, slot: u8, target: PokemonId, dice: &mut dyn Dice) -> Trial {
        self.0
            .clone()
            .rehearse(user, slot, target, &mut Table::silent(dice))
    }

    fn play_out(&self, dice: &mut dyn Dice) -> (Option<Outcome>, u16) {
        let (mut copy, table) = (self.clone(), &mut Table::silent(dice));
        copy.settle(table);
        while let Some((place, choice)) = copy.rivals_choice() {
            copy.0.choose(place, choice, table);
            copy.settle(table);
        }
        (copy.0.roster().outcome, copy.0.roster().round)
    }

    fn boxed(&self) -> Box<dyn AnyBattle> {
        Box::new(self.clone())
    }

    fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&self.0)
    }
}

/// A copy of its own, so that simulations on other threads share no reference count with it.
fn own_sheet<G: Game>(sheet: &Sheet) -> Result<Arc<G::Sheet>, Refusal> {
    sheet
        .downcast()
        .cloned()
        .map(Arc::new)
        .ok_or(Refusal::WrongGame)
}

fn max_hp<S: GameSheet>(sheet: &Arc<S>) -> u32 {
    sheet.profile().max_hp
}

fn sheets_of<S>(entrant: &Entrant<Arc<S>>) -> impl Iterator<Item = Arc<S>> {
    entrant.team.iter().map(|member| member.sheet.clone())
}

fn count_able<S: GameSheet>(entrant: &Entrant<Arc<S>>) -> usize {
    let is_able = |one: &&Member<_>| one.condition.hp(max_hp(&one.sheet)) > 0;
    entrant.team.iter().filter(is_able).count()
}

fn check_able<S: GameSheet>(entrant: &Entrant<Arc<S>>) -> Result<(), Refusal> {
    (count_able(entrant) > 0)
        .then_some(())
        .ok_or_else(|| Refusal::NobodyAble(entrant.name.clone()))
}

//! Choices that a player gives before they are asked, and which of them answers a question.
//!
//! A queue is no part of a battle. It only ever gives a legal [`Offer`], so a battle is the same
//! whether its choices were queued or not.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Battle;
use crate::battle::{Offer, PokemonId, Refusal, Request, Roster, Step, Verb};

/// More than the longest turn on a grid can use.
const MOST_IN_A_TURN: usize = 8;

/// A question that a player has coming, as far as it can be foreseen.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Upcoming {
    /// This round or the next.
    pub round: u16,
    /// It may offer what will not be legal by then.
    pub request: Request,
    /// The turn is made of several choices, so a later one follows an earlier and does not replace it.
    pub takes_several: bool,
}

/// One trainer's queued choices. It can be stored as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Queue(Vec<Queued>);

/// A choice by its names, since its key may change before its turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Queued {
    step: Step,
    /// Who is to act. `None` for the trainer.
    pokemon: Option<PokemonId>,
    verb: Verb,
    name: String,
    /// `None` where there was no choice.
    target: Option<String>,
    /// The last round for which it is meant. With none, it waits through lost turns.
    until: Option<u16>,
    narration: Option<String>,
}

/// What a [`Queue`] has for a question.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// The player must be asked.
    Nothing,
    /// The same, since what they queued is no longer legal.
    Lapsed,
    /// The choice to make, and its narration.
    Play(Offer, Option<String>),
}

impl Queue {
    /// Queues one of the question's offers.
    pub fn add(
        &mut self,
        upcoming: &Upcoming,
        offer: &Offer,
        narration: Option<String>,
    ) -> Result<(), Refusal> {
        let Request { step, pokemon, .. } = upcoming.request;
        let pokemon = pokemon.filter(|_| step == Step::Act);
        if !upcoming.takes_several {
            self.0
                .retain(|queued| (queued.step, queued.pokemon) != (step, pokemon));
        } else if self.0.len() >= MOST_IN_A_TURN {
            let limit = format!("At most {MOST_IN_A_TURN} choices can be queued for a turn.");
            return Err(Refusal::NotNow(limit));
        }
        let alike = (upcoming.request.with_verb(offer.verb)).filter(|it| it.name == offer.name);
        let is_aimed = offer.verb == Verb::Item || alike.count() > 1;
        self.0.push(Queued {
            step,
            pokemon,
            verb: offer.verb,
            name: offer.name.clone(),
            target: offer.target.clone().filter(|_| is_aimed),
            until: (step == Step::Trainer).then_some(upcoming.round),
            narration,
        });
        Ok(())
    }

    /// Takes out whatever was meant for this question of the battle's.
    pub fn answer(&mut self, battle: &Battle, request: &Request) -> Answer {
        self.tidy(battle);
        let roster = battle.roster();
        let is_stale = |it: &Queued| it.pokemon.is_some_and(|id| !roster.is_fighting(id));
        let is_its_own = |it: &Queued| it.pokemon.is_none() || it.pokemon == request.pokemon;
        if self
            .0
            .iter()
            .any(|it| it.step == request.step && is_its_own(it))
        {
            self.0.retain(|it| it.step != request.step || !is_stale(it));
        }
        // In doubles, what is for the other Pokémon waits for that one's question.
        let is_for_it = |it: &Queued| it.step == request.step && (is_its_own(it) || is_stale(it));
        let Some(place) = self.0.iter().position(is_for_it) else {
            return Answer::Nothing;
        };
        let queued = self.0.remove(place);
        let fitting = request.offers.iter();
        let fitting = fitting.filter(|offer| queued.fits(offer, request, roster));
        let Ok(offer) = fitting.exactly_one() else {
            self.0.retain(|later| !is_for_it(later));
            return Answer::Lapsed;
        };
        // What this turn has no room for must not spill into the next.
        for later in self.0.iter_mut().filter(|later| is_for_it(later)) {
            later.until = Some(roster.round);
        }
        Answer::Play(offer.clone(), queued.narration)
    }

    /// Drops what was meant for a round that has passed.
    pub fn tidy(&mut self, battle: &Battle) {
        let round = battle.roster().round;
        (self.0).retain(|queued| queued.until.is_none_or(|until| until >= round));
    }

    /// Something is queued for that kind of question.
    pub fn has(&self, step: Step) -> bool {
        self.0.iter().any(|queued| queued.step == step)
    }

    /// Something is queued for that very question, which in doubles is about one of two Pokémon.
    pub fn covers(&self, request: &Request) -> bool {
        let is_for_it = |it: &Queued| it.pokemon.is_none_or(|id| Some(id) == request.pokemon);
        self.0
            .iter()
            .any(|it| it.step == request.step && is_for_it(it))
    }

    /// Each choice in words, in the order in which they were given.
    pub fn labels(&self) -> Vec<String> {
        let label = |queued: &Queued| match (queued.verb, &queued.name, &queued.target) {
            (Verb::Catch, ball, None) => format!("Throw {ball}"),
            (Verb::Catch, ball, Some(target)) => format!("Throw {ball} → {target}"),
            (Verb::Swap, pokemon, _) => format!("Swap to {pokemon}"),
            (Verb::Step, square, _) => format!("Go to {square}"),
            (_, name, Some(target)) => format!("{name} → {target}"),
            (_, name, None) => name.clone(),
        };
        self.0.iter().map(label).collect()
    }

    /// Nothing is queued.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Queued {
    fn fits(&self, offer: &Offer, request: &Request, roster: &Roster) -> bool {
        let is_aimed_alike = match (&self.target, &offer.target) {
            (None, _) => true,
            (Some(meant), Some(offered)) => meant == offered,
            // Only one is left to aim at.
            (Some(meant), None) => roster.fighters().any(|id| *roster[id].name == *meant),
        };
        (self.verb, &self.name) == (offer.verb, &offer.name)
            && is_aimed_alike
            && (self.pokemon.is_none() || self.pokemon == request.pokemon)
    }
}

//! Puts a game's question and choices into words.

use itertools::Itertools;

use super::Driver;
use crate::battle::{Choice, Foreseen, Offer, PokemonId, Question, Request, Step, TrainerId, Verb};
use crate::games::Upcoming;
use crate::ruleset::Game;

pub(super) fn key_of<X: serde::Serialize>(choice: &Choice<X>) -> String {
    // A choice is made of numbers and variants, which always serialise.
    serde_json::to_string(choice).unwrap_or_default()
}

impl<G: Game> Driver<G> {
    pub(super) fn legal_choice(&self, trainer: TrainerId, key: &str) -> Option<Choice<G::Special>> {
        let mut written = Vec::new();
        self.0.choices(trainer).into_iter().find(|choice| {
            written.clear();
            serde_json::to_writer(&mut written, choice).is_ok() && written == key.as_bytes()
        })
    }

    pub(super) fn word_request(&self, trainer: TrainerId) -> Option<Request> {
        let request = self.word(trainer, self.0.question(trainer)?, self.0.choices(trainer));
        let text = self.0.ask(trainer).unwrap_or(request.text);
        Some(Request { text, ..request })
    }

    pub(super) fn word_upcoming(&self, trainer: TrainerId) -> Vec<Upcoming> {
        let word = |foreseen: Foreseen<_>| Upcoming {
            round: foreseen.round,
            request: self.word(trainer, foreseen.question, foreseen.choices),
            takes_several: G::LONG_TURNS,
        };
        self.0.upcoming(trainer).into_iter().map(word).collect()
    }

    fn word(
        &self,
        trainer: TrainerId,
        question: Question,
        choices: Vec<Choice<G::Special>>,
    ) -> Request {
        let offer = |choice| {
            let offer = self.offer(trainer, question, choice);
            let label = self.0.label(trainer, choice).unwrap_or(offer.label);
            Offer {
                key: key_of(&choice),
                label,
                ..offer
            }
        };
        let mut offers = choices.into_iter().map(offer).collect_vec();
        let is_shared = |label: &str| offers.iter().filter(|it| it.label == label).count() > 1;
        let aimed = |offer: &Offer| {
            let target = offer.target.as_ref().filter(|_| is_shared(&offer.label))?;
            Some(format!("{} → {target}", offer.label))
        };
        for (label, offer) in offers
            .iter()
            .map(aimed)
            .collect_vec()
            .into_iter()
            .zip(&mut offers)
        {
            if let Some(label) = label {
                offer.label = label;
            }
        }
        Request {
            trainer: self.0.roster().speaker(trainer),
            step: question.step,
            pokemon: question.pokemon,
            text: self.usual_words(question),
            offers,
        }
    }

    fn usual_words(&self, question: Question) -> String {
        let name = question
            .pokemon
            .map_or("your Pokémon", |id| &self.0.roster()[id].name);
        let is_paired = |id: PokemonId| {
            self.0
                .roster()
                .partner(self.0.roster()[id].trainer)
                .is_some()
        };
        match question.step {
            Step::Prepare => "Get ready for the battle.".to_owned(),
            Step::Act => format!("What will {name} do?"),
            Step::React => format!("How does {name} answer?"),
            Step::Trainer if question.pokemon.is_some_and(is_paired) => {
                format!("Take a trainer action beside {name}, or pass.")
            }
            Step::Trainer => "Take a trainer action, or pass.".to_owned(),
            Step::SendOut => "Who comes in?".to_owned(),
            Step::Claim => format!("Throw a ball at {name}, or leave it?"),
        }
    }

    fn offer(&self, trainer: TrainerId, question: Question, choice: Choice<G::Special>) -> Offer {
        let roster = self.0.roster();
        let name = |pokemon: PokemonId| &*roster[pokemon].name;
        match choice {
            Choice::Move { slot, target } => {
                let user = question.pokemon.or(roster[trainer].active);
                let used = user
                    .map(|user| self.0.move_name(user, slot))
                    .unwrap_or_default();
                Offer::new(Verb::Move, used).aimed_at(target.map(name))
            }
            Choice::Hold => Offer::new(Verb::Hold, "Hold"),
            Choice::Swap(pokemon) => {
                let verb = if question.step == Step::SendOut {
                    "Send out"
                } else {
                    "Swap to"
                };
                Offer::new(Verb::Swap, name(pokemon)).labelled(format!("{verb} {}", name(pokemon)))
            }
            Choice::Item { item, on } => {
                let item = roster.carrier(trainer).item_name(item);
                let label = format!("{item} → {}", name(on));
                Offer::new(Verb::Item, item)
                    .aimed_at(Some(name(on)))
                    .labelled(label)
            }
            Choice::Throw { ball, target } => {
                let chance = roster
                    .carrier(trainer)
                    .ball(ball)
                    .map(|ball| self.0.catch_chance(ball, target));
                let ball = roster.carrier(trainer).item_name(ball);
                let offer = Offer::new(Verb::Catch, ball).aimed_at(Some(name(target)));
                Offer {
                    chance,
                    ..offer.labelled(format!("Throw {ball}"))
                }
            }
            Choice::Run => Offer::new(Verb::Run, "Run"),
            Choice::Pass => Offer::new(Verb::Pass, "Pass"),
            Choice::Special(special) => self.0.offer_special(trainer, special),
        }
    }
}

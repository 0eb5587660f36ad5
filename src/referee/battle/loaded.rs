//! A battle with its players, taken up for one action.

use tallgrass_rules::battle::{Battle, Command, Intent, Offer, Request, Step, TrainerId, Verb};
use tallgrass_rules::items::Stack;

use crate::model::{Entry, LogId, Portrait, Reaction, StandingOrders, StepInput, TrainerKey};
use crate::proof::ProvableDice;
use crate::referee::Result;
use crate::referee::error::refusal;
use crate::store::{BattleRow, Log, PlannedChoice, Seat};

pub struct LoadedBattle {
    pub row: BattleRow,
    pub log: Log,
    pub battle: Battle,
    pub seats: Vec<Seat>,
    pub dice: ProvableDice,
    /// What this action has done so far.
    pub input: StepInput,
    pub entries: Vec<Entry>,
    /// Those who have answered a question in this action.
    pub answered: Vec<TrainerId>,
    /// Each trainer's bag before this action.
    pub bags_before: Vec<Vec<Stack>>,
}

impl LoadedBattle {
    pub fn new(
        row: BattleRow,
        log: Log,
        battle: Battle,
        seats: Vec<Seat>,
        dice: ProvableDice,
    ) -> Self {
        let roster = battle.roster();
        let bags_before = roster
            .trainers()
            .map(|trainer| roster[trainer].bag.clone())
            .collect();
        let input = StepInput::Play {
            commands: Vec::new(),
        };
        Self {
            row,
            log,
            battle,
            seats,
            dice,
            input,
            entries: Vec::new(),
            answered: Vec::new(),
            bags_before,
        }
    }

    pub fn id(&self) -> LogId {
        self.row.id
    }

    pub fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    pub fn seat(&self, number: TrainerId) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.number() == number)
    }

    pub fn seat_mut(&mut self, number: TrainerId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.number() == number)
    }

    /// A trainer's number in this battle, if they are in it.
    pub fn number_of(&self, trainer: impl Into<Option<TrainerKey>>) -> Option<TrainerId> {
        let trainer = trainer.into()?;
        let seat = self.seats.iter().find(|seat| seat.trainer.id == trainer);
        seat.map(Seat::number)
    }

    pub fn expect_number(&self, trainer: impl Into<Option<TrainerKey>>) -> Result<TrainerId> {
        let number = self.number_of(trainer);
        let number = number
            .ok_or_else(|| refusal("You are not in this battle. /battle join asks to join it."))?;
        match self.battle.roster()[number].exit {
            None => Ok(number),
            Some(_) => Err(refusal("You have left this battle.")),
        }
    }

    /// The trainer's name, as stored text has it.
    pub fn name(&self, number: TrainerId) -> String {
        self.battle.roster()[number].name.to_string()
    }

    pub fn portraits(&self) -> Vec<Portrait> {
        self.battle
            .roster()
            .pokemon()
            .map(|id| self.battle.sheet(id).profile().into())
            .collect()
    }

    pub fn remark(&mut self, text: String) {
        self.entries.push(Entry::Referee(text));
    }

    pub fn apply(&mut self, command: Command) -> Result {
        let lines = self.battle.apply(&command, &mut self.dice)?;
        for seat in &mut self.seats {
            let is_out = !self.battle.has_secret(seat.number());
            if let Some(text) = seat.details.held_words.take_if(|_| is_out) {
                self.entries.push(Entry::Said {
                    who: seat.trainer.token(),
                    text,
                });
            }
        }
        self.entries.extend(lines.into_iter().map(Entry::Rules));
        if let StepInput::Start { commands, .. } | StepInput::Play { commands } = &mut self.input {
            commands.push(command);
        }
        Ok(())
    }

    /// Narration waits for as long as the choice that it goes with is secret.
    pub fn choose(&mut self, trainer: TrainerId, key: String, say: Option<String>) -> Result {
        if let Some(seat) = self.seat_mut(trainer).filter(|_| say.is_some()) {
            seat.details.held_words = say;
        }
        self.answered.push(trainer);
        self.apply(Command::Choose { trainer, key })
    }

    /// Answers for players, as long as their plans and standing orders say how.
    pub fn follow_orders(&mut self) -> Result {
        let mut unsure = Vec::new();
        loop {
            let next = self
                .battle
                .awaited()
                .find(|trainer| !unsure.contains(trainer));
            let Some(trainer) = next else { return Ok(()) };
            if !self.answer_for(trainer)? {
                unsure.push(trainer);
            }
        }
    }

    /// Returns whether the trainer's question was answered.
    fn answer_for(&mut self, trainer: TrainerId) -> Result<bool> {
        let Some(seat) = self.seat(trainer) else {
            return Ok(false);
        };
        let orders = seat.trainer.profile.orders;
        if seat.details.plan.is_none() && orders == StandingOrders::default() {
            return Ok(false);
        }
        let request = self.battle.expect_request(trainer)?;
        let is_due = |plan: &mut PlannedChoice| is_its_moment(plan.intent.verb, request.step);
        if let Some(plan) = self
            .seat_mut(trainer)
            .and_then(|seat| seat.details.plan.take_if(is_due))
        {
            // A throw that was meant for a standing Pokémon is not spent on a fainted one unasked.
            let offer = self
                .battle
                .resolve(trainer, &plan.intent)
                .ok()
                .filter(|_| request.step != Step::Claim);
            let Some(offer) = offer else {
                self.remark(format!(
                    "{} must choose again: things have changed.",
                    self.name(trainer)
                ));
                return Ok(false);
            };
            self.choose(trainer, offer.key, plan.say)?;
            return Ok(true);
        }
        let Some(offer) = standing_answer(orders, &request) else {
            return Ok(false);
        };
        if offer.verb != Verb::Pass {
            self.remark(format!(
                "{}'s standing order: {}.",
                self.name(trainer),
                offer.label
            ));
        }
        self.choose(trainer, offer.key.clone(), None)?;
        Ok(true)
    }

    pub fn plan(&mut self, trainer: TrainerId, intent: Intent, say: Option<String>) {
        if let Some(seat) = self.seat_mut(trainer) {
            seat.details.plan = Some(PlannedChoice { intent, say });
        }
    }
}

/// A plan is carried out or dropped at the first step that could be the one meant.
fn is_its_moment(verb: Verb, step: Step) -> bool {
    match step {
        Step::Prepare | Step::React => false,
        Step::Act => verb == Verb::Move,
        Step::Trainer => verb != Verb::Move,
        Step::SendOut | Step::Claim => true,
    }
}

fn standing_answer(orders: StandingOrders, request: &Request) -> Option<&Offer> {
    let first = |verb| request.with_verb(verb).next();
    match (request.step, orders.reaction) {
        (Step::React, Reaction::Evade) => first(Verb::Evade).or_else(|| first(Verb::Pass)),
        (Step::React, Reaction::Clash) => first(Verb::Clash).or_else(|| first(Verb::Pass)),
        (Step::React, Reaction::Never) => first(Verb::Pass),
        (Step::Trainer, _) if orders.pass_trainer_step => first(Verb::Pass),
        _ => None,
    }
}

//! Answers that are given for a player: from their queue, or by their standing orders.

use tallgrass_rules::battle::{Answer, Offer, Request, Step, TrainerId, Verb};

use super::LoadedBattle;
use crate::model::{Reaction, StandingOrders};
use crate::referee::Result;
use crate::referee::context::{Context, Writing};
use crate::store::Grant;

impl LoadedBattle {
    pub(super) fn tidy_queues(&mut self) {
        for seat in &mut self.seats {
            seat.pace.queue.tidy(&self.battle);
        }
    }

    /// Answers one question for a player, and says whether it knew how.
    pub(super) fn follow_an_order(&mut self) -> Result<bool> {
        if self.is_held() {
            return Ok(false);
        }
        for trainer in self.battle.awaited().collect::<Vec<_>>() {
            if !self.let_down.contains(&trainer) && self.answer_for(trainer)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether the trainer's question was answered.
    fn answer_for(&mut self, trainer: TrainerId) -> Result<bool> {
        let (is_shared, step, name) = (self.is_shared(), self.next_step(), self.name(trainer));
        let Some(seat) = self.seats.iter_mut().find(|seat| seat.number() == trainer) else {
            return Ok(false);
        };
        let orders = seat.trainer.profile.orders;
        if !is_shared && seat.pace.queue.is_empty() && orders == StandingOrders::default() {
            return Ok(false);
        }
        let request = self.battle.expect_request(trainer)?;
        let (offer, say) = match seat.pace.queue.answer(&self.battle, &request) {
            Answer::Play(offer, say) => {
                seat.pace.played_in = Some(step);
                (offer, say)
            }
            Answer::Lapsed => {
                self.remark(format!(
                    "{name} must choose again: what they queued is no longer possible."
                ));
                self.let_down.push(trainer);
                return Ok(false);
            }
            _ => {
                let Some(offer) = standing_answer(orders, &request, is_shared) else {
                    return Ok(false);
                };
                if offer.verb != Verb::Pass {
                    self.remark(format!("{name}'s standing order: {}.", offer.label));
                }
                (offer.clone(), None)
            }
        };
        self.choose(trainer, offer.key, say)?;
        Ok(true)
    }

    pub(super) fn queue_old_plans(&mut self) {
        for seat in &mut self.seats {
            if let Some(plan) = seat.details.plan.take()
                && let Some((upcoming, Ok(offer))) =
                    self.battle.resolve_ahead(seat.number(), &plan.intent)
            {
                _ = seat.pace.queue.add(&upcoming, &offer, plan.say);
            }
        }
    }
}

/// Others do not wait for a trainer who could only run. Whoever wants to can queue that.
fn standing_answer(orders: StandingOrders, request: &Request, is_shared: bool) -> Option<&Offer> {
    let first = |verb| request.with_verb(verb).next();
    let is_idle = || (request.offers.iter()).all(|it| matches!(it.verb, Verb::Run | Verb::Pass));
    match (request.step, orders.reaction) {
        (Step::React, Reaction::Evade) => first(Verb::Evade).or_else(|| first(Verb::Pass)),
        (Step::React, Reaction::Clash) => first(Verb::Clash).or_else(|| first(Verb::Pass)),
        (Step::React, Reaction::Never) => first(Verb::Pass),
        (Step::Trainer, _) if orders.pass_trainer_step || (is_shared && is_idle()) => {
            first(Verb::Pass)
        }
        _ => None,
    }
}

/// Tells each player once, when a battle first stands still for their reaction.
pub async fn mention(cx: &mut Context<Writing>, loaded: &LoadedBattle) -> Result {
    for seat in &loaded.seats {
        let trainer = &seat.trainer;
        if loaded.battle.step_of(seat.number()) == Some(Step::React)
            && trainer.profile.orders == StandingOrders::default()
            && (cx.tx.grant(trainer.id, loaded.row.rules, Grant::OrdersHint)).await?
        {
            cx.announce(format!("{trainer}: /orders can answer such questions for you, so that no battle waits for them."));
        }
    }
    Ok(())
}

pub async fn set(
    cx: &mut Context<Writing>,
    reaction: Option<Reaction>,
    pass: Option<bool>,
) -> Result {
    let orders = &mut cx.me.profile.orders;
    orders.reaction = reaction.unwrap_or(orders.reaction);
    orders.pass_trainer_step = pass.unwrap_or(orders.pass_trainer_step);
    let reaction = match orders.reaction {
        Reaction::Ask => "You are asked whenever your Pokémon can react.",
        Reaction::Evade => "Your Pokémon evades whenever it can.",
        Reaction::Clash => "Your Pokémon clashes whenever it can, with its first legal move.",
        Reaction::Never => "Your Pokémon never evades or clashes.",
    };
    let trainer_step = if orders.pass_trainer_step {
        "Your trainer step is passed, unless you queue one with /catch, /item, /swap or /run."
    } else {
        "You are asked at each trainer step."
    };
    cx.tx.save_trainer(&cx.me).await?;
    cx.whisper(format!(
        "Standing orders, from your next question on:\n{reaction}\n{trainer_step}"
    ))
}

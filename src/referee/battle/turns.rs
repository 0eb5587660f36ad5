//! A player's answer to a battle's question, by command or by button.

use itertools::Itertools;
use tallgrass_rules::battle::{Command, Intent, Offer, Refusal, Step, TrainerId, Verb};
use tallgrass_rules::items::{ItemKind, Stack};
use tallgrass_rules::names;

use super::status::{SEE_IT, elsewhere};
use super::{Bout, Proposal};
use crate::model::{Button, Entry, LogId, Message, Press, ProposalId, Reaction, Tone};
use crate::referee::Result;
use crate::referee::desk::{Desk, words};
use crate::referee::error::{refusal, refuse};
use crate::referee::secrets::Viewer;
use crate::store::Plan;

/// More than this many candidates are asked about in a menu.
const MOST_CANDIDATES: usize = 20;

impl Desk<'_> {
    pub async fn choose(&mut self, intent: Intent, say: Option<&str>) -> Result {
        let say = words(say)?;
        let bout = self.bout_here().await?;
        let is_playing = bout
            .as_ref()
            .is_some_and(|bout| bout.number_of(self.me.id).is_some());
        if let (false, Verb::Move, Some(name)) = (is_playing, intent.verb, &intent.name) {
            return self.show_move(name).await;
        }
        let mut bout = match bout {
            Some(bout) => bout,
            None => self.expect_bout_here().await?,
        };
        let me = bout.expect_number(self.me.id)?;
        let request = bout.battle.expect_request(me)?;
        if intent.verb == Verb::Move && request.step == Step::Trainer {
            let pass = bout.battle.resolve(me, &Intent::bare(Verb::Pass))?;
            check_known_move(&bout, me, &intent)?;
            bout.plan(me, intent, say);
            return self.answer(bout, me, pass, None).await;
        }
        match bout.battle.resolve(me, &intent) {
            Ok(offer) => self.answer(bout, me, offer, say).await,
            Err(Refusal::WhichOne(offers)) if offers.len() > MOST_CANDIDATES => {
                Err(bout.menu(&request, intent.verb, 0).into())
            }
            Err(Refusal::WhichOne(offers)) => {
                let buttons = offers.iter().map(|offer| bout.button(me, offer));
                Err(Message::text("Which one?").with_buttons(buttons).into())
            }
            Err(why) if bout.battle.comes_later(me, intent.verb) => {
                check_later_action(&bout, me, &intent)?;
                self.offer_to_wait(&bout, Plan { intent, say }, &why.to_string())
                    .await
            }
            Err(why) => Err(bout.pointer(&why.to_string(), me).into()),
        }
    }

    pub async fn press_choice(
        &mut self,
        battle: LogId,
        seat: u8,
        prompt: u32,
        key: String,
    ) -> Result {
        let bout = self.running_bout(battle).await?;
        let me = bout.expect_number(self.me.id)?;
        let current = bout.seat(me).and_then(|seat| seat.details.prompt);
        let offer = bout
            .battle
            .request(me)
            .and_then(|request| request.offers.into_iter().find(|offer| offer.key == key));
        let why = match offer {
            _ if me != TrainerId(seat) => "That button is another player's.",
            Some(offer) if current == Some(prompt) => {
                return self.answer(bout, me, offer, None).await;
            }
            _ => "That button is from an earlier step, so it did nothing.",
        };
        let mut pointer = bout.pointer(why, me);
        pointer.blocks.push(bout.state_for(self.viewer(&bout)));
        Err(pointer.into())
    }

    pub async fn show_choices(&mut self, battle: LogId, verb: Option<Verb>, page: u32) -> Result {
        let bout = self.running_bout(battle).await?;
        let me = bout.expect_number(self.me.id)?;
        let request = bout.battle.expect_request(me)?;
        self.whisper(match verb {
            Some(verb) => bout.menu(&request, verb, page),
            None => bout.pointer(&request.text, me),
        })
    }

    /// Works from anywhere in the campaign, since the battle's own thread may be gone.
    pub async fn forfeit(&mut self) -> Result {
        let battle = self.tx.battle_of(self.me.id).await?;
        let (battle, _) =
            battle.ok_or_else(|| refusal("You are not in a battle in this campaign."))?;
        let mut bout = self.bout(battle).await?;
        let trainer = bout.expect_number(self.me.id)?;
        bout.apply(Command::Forfeit { trainer })?;
        self.move_to(&bout);
        self.save_bout(bout).await
    }

    /// Sends the action's post to the battle's channel, if that is not where it was asked for.
    pub fn move_to(&mut self, bout: &Bout) {
        if bout.row.channel_id != self.occasion.channel {
            self.occasion.channel = bout.row.channel_id;
            self.occasion.reply_token = None;
        }
    }

    pub async fn set_orders(&mut self, reaction: Option<Reaction>, pass: Option<bool>) -> Result {
        let orders = &mut self.me.profile.orders;
        orders.reaction = reaction.unwrap_or(orders.reaction);
        orders.pass_trainer_step = pass.unwrap_or(orders.pass_trainer_step);
        let reaction = match orders.reaction {
            Reaction::Ask => "You are asked whenever your Pokémon can react.",
            Reaction::Evade => "Your Pokémon evades whenever it can.",
            Reaction::Clash => "Your Pokémon clashes whenever it can, with its first legal move.",
            Reaction::Never => "Your Pokémon never evades or clashes.",
        };
        let trainer_step = if orders.pass_trainer_step {
            "Your trainer step is passed, unless you plan one with /catch, /item, /swap or /run as you declare."
        } else {
            "You are asked at each trainer step."
        };
        self.tx.save_trainer(&self.me).await?;
        self.whisper(Message::text(format!(
            "Standing orders, from your next question on:\n{reaction}\n{trainer_step}"
        )))
    }

    async fn offer_to_wait(&mut self, bout: &Bout, plan: Plan, why: &str) -> Result {
        let what = match plan.intent.verb {
            Verb::Catch => "throw".to_owned(),
            Verb::Item => "use the item".to_owned(),
            verb => verb.to_string(),
        };
        let proposal = self
            .propose(&Proposal::Later {
                battle: bout.id(),
                plan,
            })
            .await?;
        self.whisper(Message::text(why).with_buttons([
            Button::new(
                Tone::Good,
                format!("Hold, then {what}"),
                Press::HoldFirst(proposal),
            ),
            Button::plain(format!("Pick a move, then {what}"), Press::Accept(proposal)),
        ]))
    }

    pub async fn hold_first(&mut self, proposal: ProposalId) -> Result {
        match self
            .take_own_proposal(proposal, self.occasion.channel)
            .await?
        {
            Proposal::Later { battle, plan } => self.plan_ahead(battle, plan, true).await,
            _ => refuse!("That button no longer does anything."),
        }
    }

    pub(super) async fn plan_ahead(&mut self, battle: LogId, plan: Plan, hold: bool) -> Result {
        let mut bout = self.running_bout(battle).await?;
        let me = bout.expect_number(self.me.id)?;
        if !bout.battle.comes_later(me, plan.intent.verb) {
            return Err(bout
                .pointer("The battle has moved on, so that button did nothing.", me)
                .into());
        }
        bout.plan(me, plan.intent, plan.say);
        if hold {
            let offer = bout.battle.resolve(me, &Intent::bare(Verb::Hold))?;
            return self.answer(bout, me, offer, None).await;
        }
        if let Some(seat) = bout.seat(me) {
            self.tx.save_seat(battle, seat).await?;
        }
        self.whisper(bout.pointer(
            "Planned for your trainer step. Now choose for your Pokémon.",
            me,
        ))
    }

    /// A running battle of this channel, as a button names it.
    pub(super) async fn running_bout(&mut self, battle: LogId) -> Result<Bout> {
        let bout = self.bout(battle).await?;
        if bout.is_over() {
            refuse!("That battle is over. /battle start begins another.");
        }
        if bout.row.channel_id != self.occasion.channel {
            return Err(elsewhere("That battle is played elsewhere", &bout, SEE_IT));
        }
        Ok(bout)
    }

    async fn answer(
        &mut self,
        mut bout: Bout,
        me: TrainerId,
        offer: Offer,
        say: Option<String>,
    ) -> Result {
        if let Some(seat) = bout.seat_mut(me) {
            seat.details.missed = 0;
        }
        bout.choose(me, offer.key.clone(), say)?;
        self.confirm_secret(&mut bout, me, &offer)?;
        bout.follow_orders()?;
        let plan = bout.seat(me).and_then(|seat| seat.details.plan.as_ref());
        let has_planned_move = plan.is_some_and(|plan| plan.intent.verb == Verb::Move);
        if has_planned_move && offer.verb == Verb::Pass && !bout.is_over() {
            bout.remark(format!("{} has a move ready.", bout.name(me)));
        }
        self.save_bout(bout).await
    }

    /// Confirms in private a choice that the post does not tell. That also keeps Discord from
    /// showing the command and its options in public.
    pub fn confirm_secret(&mut self, bout: &mut Bout, trainer: TrainerId, offer: &Offer) -> Result {
        let chose = format!("You chose {}.", offer.label);
        if bout.battle.has_secret(trainer) {
            return self.whisper(Message::text(
                chose + " It stays secret until it is played.",
            ));
        }
        if !bout.battle.keeps_secrets() || offer.verb == Verb::Pass {
            return Ok(());
        }
        let next = bout.battle.request(trainer);
        if let Some(next) = next.filter(|next| next.step == Step::Prepare) {
            // The buttons must carry the number that this step is about to give the question.
            let prompt = bout.row.steps + 1;
            let own = bout
                .seat_mut(trainer)
                .filter(|seat| seat.trainer.id == self.me.id);
            let Some(seat) = own else {
                return self.whisper(Message::text(chose));
            };
            seat.details.prompt = Some(prompt);
            return self.whisper(bout.pointer(&next.text, trainer));
        }
        let told = bout.entries.iter().join("\n");
        let mut named = std::iter::once(&offer.name).chain(&offer.target);
        if matches!(offer.verb, Verb::Move | Verb::Swap | Verb::Item)
            && !named.all(|name| told.contains(name))
        {
            return self.whisper(Message::text(chose));
        }
        Ok(())
    }

    /// A line of narration, to go before the rolls that it is about.
    pub fn said(&self, say: Option<&str>) -> Result<Option<Entry>> {
        Ok(words(say)?.map(|text| Entry::Said {
            who: self.me.token(),
            text,
        }))
    }
}

/// A mistyped ball, item or Pokémon must not cost the move that is given up for it.
fn check_later_action(bout: &Bout, trainer: TrainerId, intent: &Intent) -> Result {
    let roster = bout.battle.roster();
    let held = roster[trainer].bag.iter().filter(|stack| stack.count > 0);
    let items = |balls| {
        let fits = |stack: &&Stack| matches!(stack.item.kind, ItemKind::Ball(_)) == balls;
        let fitting = held.clone().filter(fits);
        fitting.map(|stack| &*stack.item.name).collect_vec()
    };
    let (what, known) = match intent.verb {
        Verb::Catch => ("ball in your bag", items(true)),
        Verb::Item => ("item in your bag", items(false)),
        _ => {
            let bench = roster.bench(trainer).map(|id| &*roster[id].name);
            ("Pokémon ready to come in", bench.collect())
        }
    };
    if let Some(typed) = &intent.name {
        names::find_among(what, typed, known, |name| name)?;
    }
    check_target(bout, trainer, intent)
}

/// A mistyped move must not cost the trainer's step.
fn check_known_move(bout: &Bout, trainer: TrainerId, intent: &Intent) -> Result {
    let Some(pokemon) = bout.battle.roster().fighter(trainer) else {
        return Err(bout
            .pointer(
                "Your Pokémon has fainted, so first finish this step.",
                trainer,
            )
            .into());
    };
    let moves = bout.battle.sheet(pokemon).profile().moves;
    names::find_among(
        "known move",
        intent.name.as_deref().unwrap_or_default(),
        &moves,
        |name| name,
    )?;
    check_target(bout, trainer, intent)
}

fn check_target(bout: &Bout, trainer: TrainerId, intent: &Intent) -> Result {
    if let Some(target) = &intent.target {
        let side = bout.battle.roster()[trainer].side;
        Viewer::Owner(side).find_pokemon(&bout.battle, target)?;
    }
    Ok(())
}

//! A player's answer to a battle's question, by command or by button.

use itertools::Itertools;
use tallgrass_rules::battle::{Command, Intent, Offer, Refusal, Step, TrainerId, Verb};
use tallgrass_rules::items::{ItemKind, Stack};
use tallgrass_rules::names;

use super::{LoadedBattle, Proposal, invitations, storage};
use crate::model::{Button, LogId, Message, Press, ProposalId, Reaction, Tone};
use crate::referee::context::{Context, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::reference::dex;
use crate::referee::secrets::Viewer;
use crate::referee::text::words;
use crate::referee::{Result, secrets};
use crate::store::PlannedChoice;

/// More than this many candidates are asked about in a menu.
const MOST_CANDIDATES: usize = 20;

pub async fn choose(cx: &mut Context<Writing>, intent: Intent, say: Option<&str>) -> Result {
    let say = words(say)?;
    let loaded = storage::load_here(cx).await?;
    let is_playing = loaded
        .as_ref()
        .is_some_and(|loaded| loaded.number_of(cx.me.id).is_some());
    if let (false, Verb::Move, Some(name)) = (is_playing, intent.verb, &intent.name) {
        return dex::show_move(cx, name).await;
    }
    let mut loaded = match loaded {
        Some(loaded) => loaded,
        None => storage::require_here(cx).await?,
    };
    let me = loaded.expect_number(cx.me.id)?;
    let request = loaded.battle.expect_request(me)?;
    if intent.verb == Verb::Move && request.step == Step::Trainer {
        let pass = loaded.battle.resolve(me, &Intent::bare(Verb::Pass))?;
        check_known_move(&loaded, me, &intent)?;
        loaded.plan(me, intent, say);
        return answer(cx, loaded, me, pass, None).await;
    }
    match loaded.battle.resolve(me, &intent) {
        Ok(offer) => answer(cx, loaded, me, offer, say).await,
        Err(Refusal::WhichOne(offers)) if offers.len() > MOST_CANDIDATES => {
            Err(loaded.menu(&request, intent.verb, 0).into())
        }
        Err(Refusal::WhichOne(offers)) => {
            let buttons = offers.iter().map(|offer| loaded.button(me, offer));
            Err(Message::text("Which one?").with_buttons(buttons).into())
        }
        Err(why) if loaded.battle.comes_later(me, intent.verb) => {
            check_later_action(&loaded, me, &intent)?;
            offer_to_wait(cx, &loaded, PlannedChoice { intent, say }, &why.to_string()).await
        }
        Err(why) => Err(loaded.pointer(&why.to_string(), me).into()),
    }
}

pub async fn press_choice(
    cx: &mut Context<Writing>,
    battle: LogId,
    seat: u8,
    prompt: u32,
    key: String,
) -> Result {
    let loaded = storage::load_running(cx, battle).await?;
    let me = loaded.expect_number(cx.me.id)?;
    let current = loaded.seat(me).and_then(|seat| seat.details.prompt);
    let offer = loaded
        .battle
        .request(me)
        .and_then(|request| request.offers.into_iter().find(|offer| offer.key == key));
    let why = match offer {
        _ if me != TrainerId(seat) => "That button is another player's.",
        Some(offer) if current == Some(prompt) => {
            return answer(cx, loaded, me, offer, None).await;
        }
        _ => "That button is from an earlier step, so it did nothing.",
    };
    let state = loaded.state_for(secrets::viewer(cx, &loaded));
    Err(loaded.pointer(why, me).and(state).into())
}

pub async fn show_choices(
    cx: &mut Context<Reading>,
    battle: LogId,
    verb: Option<Verb>,
    page: u32,
) -> Result {
    let loaded = storage::load_running(cx, battle).await?;
    let me = loaded.expect_number(cx.own_key())?;
    let request = loaded.battle.expect_request(me)?;
    cx.whisper(match verb {
        Some(verb) => loaded.menu(&request, verb, page),
        None => loaded.pointer(&request.text, me),
    })
}

/// Works from anywhere in the campaign, since the battle's own thread may be gone.
pub async fn forfeit(cx: &mut Context<Writing>) -> Result {
    let Some(mut loaded) = storage::load_of(cx, &cx.me.clone()).await? else {
        refuse!("You are not in a battle in this campaign.");
    };
    let trainer = loaded.expect_number(cx.me.id)?;
    loaded.apply(Command::Forfeit { trainer })?;

    storage::save(cx, loaded).await
}

pub async fn set_orders(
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
        "Your trainer step is passed, unless you plan one with /catch, /item, /swap or /run as you declare."
    } else {
        "You are asked at each trainer step."
    };
    cx.tx.save_trainer(&cx.me).await?;
    cx.whisper(format!(
        "Standing orders, from your next question on:\n{reaction}\n{trainer_step}"
    ))
}

async fn offer_to_wait(
    cx: &mut Context<Writing>,
    loaded: &LoadedBattle,
    plan: PlannedChoice,
    why: &str,
) -> Result {
    let what = match plan.intent.verb {
        Verb::Catch => "throw".to_owned(),
        Verb::Item => "use the item".to_owned(),
        verb => verb.to_string(),
    };
    let battle = loaded.id();
    let id = invitations::propose(cx, &Proposal::Later { battle, plan }).await?;
    let hold = format!("Hold, then {what}");
    cx.whisper(Message::text(why).with_buttons([
        Button::new(Tone::Good, hold, Press::HoldFirst(id)),
        Button::plain(format!("Pick a move, then {what}"), Press::Accept(id)),
    ]))
}

pub async fn hold_first(cx: &mut Context<Writing>, proposal: ProposalId) -> Result {
    match invitations::take_own_proposal(cx, proposal, cx.occasion.channel).await? {
        Proposal::Later { battle, plan } => plan_ahead(cx, battle, plan, true).await,
        _ => refuse!("That button no longer does anything."),
    }
}

pub async fn plan_ahead(
    cx: &mut Context<Writing>,
    battle: LogId,
    plan: PlannedChoice,
    hold: bool,
) -> Result {
    let mut loaded = storage::load_running(cx, battle).await?;
    let me = loaded.expect_number(cx.me.id)?;
    if !loaded.battle.comes_later(me, plan.intent.verb) {
        let why = "The battle has moved on, so that button did nothing.";
        return Err(loaded.pointer(why, me).into());
    }
    loaded.plan(me, plan.intent, plan.say);
    if hold {
        let offer = loaded.battle.resolve(me, &Intent::bare(Verb::Hold))?;
        return answer(cx, loaded, me, offer, None).await;
    }
    if let Some(seat) = loaded.seat(me) {
        cx.tx.save_seat(battle, seat).await?;
    }
    let next = "Planned for your trainer step. Now choose for your Pokémon.";
    cx.whisper(loaded.pointer(next, me))
}

async fn answer(
    cx: &mut Context<Writing>,
    mut loaded: LoadedBattle,
    me: TrainerId,
    offer: Offer,
    say: Option<String>,
) -> Result {
    if let Some(seat) = loaded.seat_mut(me) {
        seat.details.missed = 0;
    }
    loaded.choose(me, offer.key.clone(), say)?;
    confirm_secret(cx, &mut loaded, me, &offer)?;
    loaded.follow_orders()?;
    let plan = loaded.seat(me).and_then(|seat| seat.details.plan.as_ref());
    let has_planned_move = plan.is_some_and(|plan| plan.intent.verb == Verb::Move);
    if has_planned_move && offer.verb == Verb::Pass && !loaded.is_over() {
        loaded.remark(format!("{} has a move ready.", loaded.name(me)));
    }
    storage::save(cx, loaded).await
}

/// Confirms in private a choice that the post does not tell. That also keeps Discord from
/// showing the command and its options in public.
pub fn confirm_secret(
    cx: &mut Context<Writing>,
    loaded: &mut LoadedBattle,
    trainer: TrainerId,
    offer: &Offer,
) -> Result {
    let chose = format!("You chose {}.", offer.label);
    if loaded.battle.has_secret(trainer) {
        return cx.whisper(chose + " It stays secret until it is played.");
    }
    if !loaded.battle.keeps_secrets() || offer.verb == Verb::Pass {
        return Ok(());
    }
    let next = loaded.battle.request(trainer);
    if let Some(next) = next.filter(|next| next.step == Step::Prepare) {
        // The buttons must carry the number that this step is about to give the question.
        let prompt = loaded.row.steps + 1;
        let own = loaded
            .seat_mut(trainer)
            .filter(|seat| seat.trainer.id == cx.me.id);
        let Some(seat) = own else {
            return cx.whisper(chose);
        };
        seat.details.prompt = Some(prompt);
        return cx.whisper(loaded.pointer(&next.text, trainer));
    }
    let told = loaded.entries.iter().join("\n");
    let mut named = std::iter::once(&offer.name).chain(&offer.target);
    if matches!(offer.verb, Verb::Move | Verb::Swap | Verb::Item)
        && !named.all(|name| told.contains(name))
    {
        return cx.whisper(chose);
    }
    Ok(())
}

/// A mistyped ball, item or Pokémon must not cost the move that is given up for it.
fn check_later_action(loaded: &LoadedBattle, trainer: TrainerId, intent: &Intent) -> Result {
    let roster = loaded.battle.roster();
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
    check_target(loaded, trainer, intent)
}

/// A mistyped move must not cost the trainer's step.
fn check_known_move(loaded: &LoadedBattle, trainer: TrainerId, intent: &Intent) -> Result {
    let Some(pokemon) = loaded.battle.roster().fighter(trainer) else {
        let why = "Your Pokémon has fainted, so first finish this step.";
        return Err(loaded.pointer(why, trainer).into());
    };
    let moves = loaded.battle.sheet(pokemon).profile().moves;
    let typed = intent.name.as_deref().unwrap_or_default();
    names::find_among("known move", typed, &moves, |name| name)?;
    check_target(loaded, trainer, intent)
}

fn check_target(loaded: &LoadedBattle, trainer: TrainerId, intent: &Intent) -> Result {
    if let Some(target) = &intent.target {
        let side = loaded.battle.roster()[trainer].side;
        Viewer::Owner(side).find_pokemon(&loaded.battle, target)?;
    }
    Ok(())
}

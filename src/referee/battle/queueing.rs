//! Choices that a player gives before their turn. They are kept with the seat, and told to nobody.

use tallgrass_rules::battle::{Intent, Offer, Refusal, Step, TrainerId, Upcoming, Verb};

use super::{LoadedBattle, Proposal, invitations, storage, turns};
use crate::model::{Button, LogId, Press, ProposalId, Tone};
use crate::referee::Result;
use crate::referee::context::{Context, Writing};
use crate::referee::error::refuse;
use crate::store::PlannedChoice;

const MOVED_ON: &str = "The battle has moved on, so that button did nothing.";

/// For a command that does not answer the present question, which is refused for `why_not_now`.
pub async fn by_command(
    cx: &mut Context<Writing>,
    loaded: &mut LoadedBattle,
    me: TrainerId,
    PlannedChoice { intent, say }: PlannedChoice,
    why_not_now: &str,
) -> Result {
    let queued = loaded
        .seat(me)
        .map(|seat| seat.pace.queue.clone())
        .unwrap_or_default();
    match loaded.battle.resolve_after(&queued, me, &intent) {
        Some((upcoming, Ok(offer))) => queue(cx, loaded, &upcoming, &offer, say).await,
        Some((upcoming, Err(Refusal::WhichOne(offers)))) => {
            let button = |offer| loaded.button_ahead(&upcoming, offer);
            Err(loaded
                .which_one(me, intent.verb, offers.iter().map(button).collect())
                .into())
        }
        Some((_, Err(why))) => Err(loaded.pointer(&why.to_string(), me).into()),
        None => Err(loaded.pointer(why_not_now, me).into()),
    }
}

pub async fn by_button(cx: &mut Context<Writing>, battle: LogId, press: Press) -> Result {
    let mut loaded = storage::load_running(cx, battle).await?;
    let me = loaded.expect_number(cx.me.id)?;
    for upcoming in loaded.battle.upcoming(me) {
        let mut offers = upcoming.request.offers.iter();
        if let Some(offer) = offers.find(|it| loaded.button_ahead(&upcoming, it).press == press) {
            return queue(cx, &mut loaded, &upcoming, offer, None).await;
        }
    }
    let why = match press {
        Press::Ahead { seat, .. } if seat != me.0 => "That button is another player's.",
        _ => MOVED_ON,
    };
    Err(loaded.pointer(why, me).into())
}

/// The next move, given at the trainers' step, also passes that step.
async fn queue(
    cx: &mut Context<Writing>,
    loaded: &mut LoadedBattle,
    upcoming: &Upcoming,
    offer: &Offer,
    say: Option<String>,
) -> Result {
    let me = upcoming.request.trainer;
    let passes = loaded.battle.step_of(me) == Some(Step::Trainer) && !loaded.is_held();
    let Some(seat) = loaded.seat_mut(me) else {
        return Ok(());
    };
    seat.pace.queue.add(upcoming, offer, say)?;
    seat.pace.pinged_for = None;
    let seat = seat.clone();
    if passes {
        turns::pass_the_trainers_step(cx, loaded, me).await?;
    } else {
        cx.tx.save_seat(loaded.id(), &seat).await?;
    }
    let Some(mut queued) = loaded.queue_in_words(me) else {
        return Ok(());
    };
    if upcoming.request.step == Step::Trainer {
        queued += " Trainers act at the end of the round.";
    }
    let mut confirmation = match loaded.battle.request(me) {
        Some(request) => loaded.pointer(&format!("{queued}\nNow: {}", request.text), me),
        None => loaded.pointer(&queued, me),
    };
    // The commonest reason to throw ahead is to spare a weak foe another hit.
    let hold = (confirmation.buttons.iter_mut()).find(|button| button.label == "Hold");
    if let (Verb::Catch, Some(hold)) = (offer.verb, hold) {
        *hold = Button::new(Tone::Good, "Hold, then throw", hold.press.clone());
    }
    cx.whisper(confirmation)
}

pub async fn clear(cx: &mut Context<Writing>) -> Result {
    let mut loaded = storage::require_here(cx).await?;
    let (battle, me) = (loaded.id(), loaded.expect_number(cx.me.id)?);
    let Some(seat) = loaded.seat_mut(me).filter(|it| !it.pace.queue.is_empty()) else {
        refuse!("You have nothing queued in this battle.");
    };
    let taken = std::mem::take(&mut seat.pace.queue).labels().join(", ");
    cx.tx.save_seat(battle, seat).await?;
    cx.whisper(loaded.pointer(&format!("Taken back: {taken}. You will be asked."), me))
}

/// For the buttons that format 1 posted: "Hold, then throw" and "Pick a move, then throw".
pub async fn as_proposed(
    cx: &mut Context<Writing>,
    battle: LogId,
    plan: PlannedChoice,
    holds: bool,
) -> Result {
    let mut loaded = storage::load_running(cx, battle).await?;
    let me = loaded.expect_number(cx.me.id)?;
    if !loaded.battle.comes_later(me, plan.intent.verb) {
        return Err(loaded.pointer(MOVED_ON, me).into());
    }
    by_command(cx, &mut loaded, me, plan, MOVED_ON).await?;
    if holds {
        cx.take_whisper();
        let hold = loaded.battle.resolve(me, &Intent::bare(Verb::Hold))?;
        turns::answer(cx, &mut loaded, me, &[hold], None).await?;
    }
    Ok(())
}

pub async fn hold_first(cx: &mut Context<Writing>, proposal: ProposalId) -> Result {
    match invitations::take_own_proposal(cx, proposal, cx.occasion.channel).await? {
        Proposal::Later { battle, plan } => as_proposed(cx, battle, plan, true).await,
        _ => refuse!("That button no longer does anything."),
    }
}

impl LoadedBattle {
    /// For the trainer's eyes alone.
    pub fn queue_in_words(&self, trainer: TrainerId) -> Option<String> {
        let labels = self.seat(trainer)?.pace.queue.labels();
        (!labels.is_empty()).then(|| {
            format!(
                "Queued: {}. It stays secret until it is played.",
                labels.join(", ")
            )
        })
    }
}

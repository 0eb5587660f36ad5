//! Whom a battle waits for after a step: their prompts' numbers, their deadlines and their pings.

use tallgrass_rules::battle::{Step, Upcoming};

use super::LoadedBattle;
use crate::model::UnixTime;
use crate::referee::context::{Context, Writing};

/// The reminder comes when this share of the deadline is left.
const REMINDER_DIVISOR: UnixTime = 4;

/// A question that still waits keeps its number and deadline, so that one player's choice never
/// spoils another's buttons. Everyone with a choice to make is pinged once, as the round opens.
pub fn renew(cx: &mut Context<Writing>, loaded: &mut LoadedBattle) {
    let (round, is_held, is_shared) = (loaded.open_round(), loaded.is_held(), loaded.is_shared());
    let (opens, resumes) = (loaded.waited_in != Some(round), loaded.waited_in.is_none());
    let allowed = time_allowed(cx).filter(|_| !is_held);
    for seat in &mut loaded.seats {
        let number = seat.number();
        let step = loaded.battle.step_of(number);
        let is_new = seat.details.prompt.is_none() || loaded.answered.contains(&number);
        if is_new || step.is_none() {
            seat.details.prompt = step.map(|_| loaded.row.steps);
        }
        if is_new || resumes || is_held || step.is_none() {
            let from = seat.away_until.unwrap_or(cx.occasion.now);
            let deadline = allowed.filter(|_| step.is_some());
            seat.details.due_at = deadline.map(|(whole, _)| from + whole);
            seat.details.remind_at = deadline.map(|(whole, last)| from + whole - last);
        }
        let is_unqueued = |it: &Upcoming| {
            (it.round, it.request.step) == (round, Step::Act)
                && !seat.pace.queue.covers(&it.request)
        };
        let was_warned = seat.pace.pinged_for == Some(round) && !loaded.let_down.contains(&number);
        let is_due = match step {
            _ if is_held => false,
            Some(_) if resumes => true,
            Some(Step::Act | Step::Trainer) => is_new && !was_warned,
            Some(_) => is_new,
            None => {
                is_shared
                    && opens
                    && !was_warned
                    && loaded.battle.upcoming(number).iter().any(is_unqueued)
            }
        };
        // A reaction or a replacement is a wait of its own, which says nothing of the round's choices.
        if is_due
            && cx.ping(&seat.trainer)
            && matches!(step, None | Some(Step::Act | Step::Trainer))
        {
            seat.pace.pinged_for = Some(round);
        }
    }
}

/// The seconds that a player has for a question, and those that follow the reminder.
pub fn time_allowed(cx: &Context<Writing>) -> Option<(UnixTime, UnixTime)> {
    let whole = UnixTime::from(cx.campaign.settings.deadline_hours) * 60 * 60;
    (whole > 0).then_some((whole, whole / REMINDER_DIVISOR))
}

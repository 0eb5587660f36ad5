//! `/away`: a player's deadlines stand still for some days, in all their battles on the server.

use super::storage;
use crate::model::{DAY, UnixTime};
use crate::referee::Result;
use crate::referee::context::{Context, Writing};
use crate::referee::error::refuse;
use crate::referee::text::{counted, date};

/// An absence that begins sooner after another goes on with it, so that the limit cannot be renewed.
const DAYS_BETWEEN: u16 = 7;

pub async fn set(cx: &mut Context<Writing>, days: Option<u16>) -> Result {
    let (now, person) = (cx.occasion.now, cx.me.person_id);
    let limit = cx.tx.server_settings(cx.occasion.server).await?.away_days;
    let last = cx.tx.absence(person).await?;
    let last = last.filter(|last| last.end + seconds(DAYS_BETWEEN) > now);
    let used = (last.as_ref()).map_or(0, |last| last.end.min(now) - last.start);
    let old_end = last.map_or(now, |last| last.end.max(now));
    let left = counted(((seconds(limit) - used).max(0) / DAY) as u32, "day");
    let until = match days {
        None if old_end > now => {
            return cx.whisper(format!(
                "You are away until {}. /away days:0 ends that.",
                date(old_end)
            ));
        }
        None => {
            return cx.whisper(format!(
                "You are not away. /away pauses your deadlines for up to {left}."
            ));
        }
        Some(0) if old_end == now => refuse!("You are not away."),
        Some(days @ 1..) if used + seconds(days) > seconds(limit) => refuse!(
            "You can be away for {left} more at most. Staff allow {} at a stretch, and a new stretch begins {DAYS_BETWEEN} days after the last.",
            counted(limit.into(), "day")
        ),
        Some(days) => now + seconds(days),
    };
    cx.tx.set_absence(person, now - used..until).await?;
    let news = match until > now {
        true => format!(
            "is away until {}, and their deadlines wait until then",
            date(until)
        ),
        false => "is back, and their deadlines run again".to_owned(),
    };
    let mut told = 0;
    for mut loaded in storage::load_own(cx).await? {
        let (battle, channel, is_shared) = (loaded.id(), loaded.row.channel_id, loaded.is_shared());
        let Some(seat) = loaded.seats.iter_mut().find(|it| cx.is_own(&it.trainer)) else {
            continue;
        };
        for alarm in [&mut seat.details.remind_at, &mut seat.details.due_at] {
            *alarm = alarm.map(|at| at + until - old_end);
        }
        cx.tx.save_seat(battle, seat).await?;
        if is_shared {
            let notice = format!("{} {news}.", seat.trainer);
            cx.post_in(channel, notice.into()).await?;
            told += 1;
        }
    }
    let told = counted(told, "shared battle");
    cx.whisper(format!("{} {news}. That is posted in {told}.", cx.me))
}

fn seconds(days: u16) -> UnixTime {
    UnixTime::from(days) * DAY
}

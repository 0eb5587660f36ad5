//! Who may read which part of the record.

use crate::model::{DAY, LogId, RollFilter, UnixTime, UserId};
use crate::referee::context::{Context, Reading};
use crate::referee::error::{refusal, refuse};
use crate::referee::{Result, secrets};
use crate::store::{Log, RollQuery};

/// The battle or dice log of that number, or this channel's latest battle.
pub async fn readable_log(cx: &mut Context<Reading>, id: Option<LogId>) -> Result<Log> {
    let log = find_log(cx, id).await?;
    if !may_read_whole(cx, &log).await? {
        refuse!(
            "Only staff and those who played in it can read that, and staff not while they duel one of its players. /audit rolls shows you your own rolls."
        );
    }
    // Its trainers are named as its own campaign knows them.
    cx.campaign = Some(cx.tx.campaign(log.campaign_id).await?);
    Ok(log)
}

async fn find_log(cx: &mut Context<Reading>, id: Option<LogId>) -> Result<Log> {
    let id = match id {
        Some(id) => id,
        None => match cx.tx.latest_battle(cx.occasion.channel).await? {
            Some((id, _)) => id,
            None => refuse!(
                "No battle has been played here. Name one by its number, with the battle option."
            ),
        },
    };
    let log = cx.tx.log(cx.occasion.server, id).await?;
    log.ok_or_else(|| refusal(format!("Battle {id} was not found on this server.")))
}

/// A closed dice log was posted in public, so anyone may check it.
async fn may_read_whole(cx: &mut Context<Reading>, log: &Log) -> Result<bool> {
    if (log.revealed && !log.is_battle)
        || (cx.is_staff() && !secrets::tells_of_a_foe(cx, log.id).await?)
    {
        return Ok(true);
    }
    let seats = cx.tx.seats(log.id).await?;
    Ok(seats.iter().any(|seat| cx.is_own(&seat.trainer)))
}

/// The rolls that a filter names, narrowed to those that the author may see, and whose they are.
/// There is no query for a player of whom nothing is stored.
pub async fn roll_query(
    cx: &mut Context<Reading>,
    filter: &RollFilter,
) -> Result<(Option<RollQuery>, Option<UserId>)> {
    cx.spans_campaigns = true;
    let server = cx.occasion.server;
    let mut sees_all = cx.is_staff();
    if let Some(id) = filter.battle.0 {
        let log = find_log(cx, Some(id)).await?;
        sees_all = may_read_whole(cx, &log).await?;
    }
    let player = match filter.player.0 {
        player if sees_all => player,
        player if cx.other(player).is_some() => {
            refuse!(
                "Only staff can list another player's rolls. You can list those of a battle that you played in."
            )
        }
        _ => Some(cx.author.user),
    };
    let person = match player {
        Some(user) => cx.tx.person(server, user).await?,
        None => None,
    };
    let query = (person.is_some() == player.is_some()).then(|| RollQuery {
        server,
        log: filter.battle.0,
        person,
        channel: filter.channel.0,
        kind: filter.kind.0,
        since: filter.since.0.map(|day| UnixTime::from(day) * DAY),
        before: filter.until.0.map(|day| (UnixTime::from(day) + 1) * DAY),
    });
    Ok((query, player))
}

//! `/audit rolls` and `/audit dice`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::access;
use crate::model::{Block, Entry, Maybe, Message, Press, RollFilter, RollRow};
use crate::proof::FaceCounts;
use crate::referee::Result;
use crate::referee::context::{Context, Reading};
use crate::referee::error::refuse;
use crate::store::{StoredRoll, Throw};

const ROLLS_PER_PAGE: u32 = 10;

pub async fn list(cx: &mut Context<Reading>, mut filter: RollFilter, page: u32) -> Result {
    if filter == RollFilter::default() {
        match cx.tx.latest_battle(cx.occasion.channel).await? {
            Some((battle, _)) => filter.battle = Maybe(Some(battle)),
            None => filter.channel = Maybe(Some(cx.occasion.channel)),
        }
    }
    let (query, player) = access::roll_query(cx, &filter).await?;
    let skip = page.saturating_mul(ROLLS_PER_PAGE);
    let mut rolls = match query {
        Some(query) => cx.tx.rolls(&query, skip, ROLLS_PER_PAGE + 1).await?,
        None => Vec::new(),
    };
    let has_more = rolls.len() > ROLLS_PER_PAGE as usize;
    rolls.truncate(ROLLS_PER_PAGE as usize);
    let whose = if player.is_some() && filter.player.0.is_none() {
        "Your rolls"
    } else {
        "Rolls"
    };
    let title = match filter.battle.0 {
        _ if rolls.is_empty() => {
            return cx.whisper(format!("{whose}: none fit that filter."));
        }
        Some(log) if rolls.iter().all(|roll| roll.step.is_none()) => {
            format!("{whose} of dice log {log} · page {}", page + 1)
        }
        Some(battle) => format!("{whose} of battle {battle} · page {}", page + 1),
        None => format!("{whose}, newest first · page {}", page + 1),
    };
    let message = listed(cx, title, rolls).await?;
    cx.whisper(message.paged(page, has_more, |page| Press::RollsPage { filter, page }))
}

pub async fn listed(
    cx: &mut Context<Reading>,
    title: String,
    rolls: Vec<StoredRoll>,
) -> Result<Message> {
    let server = cx.occasion.server;
    let players = rolls.iter().filter_map(|roll| roll.user_id).collect_vec();
    let names = cx
        .tx
        .player_names(server, cx.campaign_id(), &players)
        .await?;
    let rows = rolls.into_iter().map(row).collect();
    Ok(Message::from(Block::Rolls {
        title,
        server,
        rows,
    })
    .and(Block::Names(names)))
}

/// With no filter, staff see the whole server's dice and a player their own.
pub async fn show_fairness(
    cx: &mut Context<Reading>,
    filter: RollFilter,
    sides: Option<u32>,
) -> Result {
    let (query, player) = access::roll_query(cx, &filter).await?;
    let mut counts = BTreeMap::new();
    let count = |throw: Throw| {
        if throw.sides > 1 && sides.is_none_or(|sides| sides == throw.sides) {
            let die = counts.entry(throw.sides);
            let die = die.or_insert_with(|| FaceCounts::new(throw.sides, []));
            die.add(throw.faces.into_iter().map(|face| (face, 1)));
        }
    };
    if let Some(query) = query {
        cx.tx.each_throw(&query, count).await?;
    }
    let commonest = counts.into_iter().max_by_key(|(_, faces)| faces.total());
    let Some((sides, faces)) = commonest.filter(|(_, faces)| faces.total() > 0) else {
        refuse!("No such dice have been rolled, so there is nothing to judge.");
    };
    let whose = match player {
        None => "Everyone's",
        Some(player) if player == cx.author.user => "Your",
        Some(_) => "That player's",
    };
    cx.whisper(Block::Chart {
        text: faces.verdict(),
        chart: faces.chart(format!("{whose} d{sides} faces")),
    })
}

fn row(roll: StoredRoll) -> RollRow {
    let ruling = |entries: Vec<Entry>| {
        entries
            .into_iter()
            .find(|entry| matches!(entry, Entry::Staff { .. }))
    };
    RollRow {
        log: roll.log_id,
        in_battle: roll.step.is_some(),
        at: roll.at,
        player: roll.user_id,
        roll: roll.line,
        voided: roll
            .undone_by
            .and_then(ruling)
            .map(|entry| entry.to_string()),
        shown_in: roll.shown_channel.zip(roll.shown_message),
    }
}

//! `/gm inbox`: all that waits for a server's staff, whichever channel they ask in.

use itertools::Itertools;

use super::rulings;
use crate::model::{
    Block, Button, ChannelId, DAY, LogId, Message, Press, RulingId, Tone, UnixTime,
};
use crate::referee::battle::{LoadedBattle, storage, telling};
use crate::referee::collection::approvals;
use crate::referee::context::{Context, Reading, Writing};
use crate::referee::economy::trades;
use crate::referee::error::refuse;
use crate::referee::text::counted;
use crate::referee::{Referee, Result};
use crate::store::{OpenRuling, StoreError};

const IDLE_AFTER: UnixTime = 7 * DAY;
/// Each has up to two buttons.
const ENTRIES_PER_PAGE: usize = 10;

struct Item {
    channel: ChannelId,
    text: String,
    buttons: Vec<(Tone, &'static str, Press)>,
}

pub async fn show(cx: &mut Context<Reading>, page: u32) -> Result {
    cx.spans_campaigns = true;
    let items = items(cx).await?;
    if items.is_empty() {
        return cx.whisper(
            "The inbox is empty: no open rulings, approvals, stuck posts or idle battles.",
        );
    }
    let pages = items.len().div_ceil(ENTRIES_PER_PAGE);
    let page = (page as usize).min(pages - 1);
    let title = format!("Inbox: {} · page {} of {pages}", items.len(), page + 1);
    let (mut places, mut buttons) = (Vec::new(), Vec::new());
    for (number, item) in (1..)
        .zip(items)
        .skip(page * ENTRIES_PER_PAGE)
        .take(ENTRIES_PER_PAGE)
    {
        places.push((item.channel, format!("{number} · {}", item.text)));
        let button = |(tone, verb, press)| Button::new(tone, format!("{number} · {verb}"), press);
        buttons.extend(item.buttons.into_iter().map(button));
    }
    // Discord takes no two buttons with one id, and one repost brings all that is stuck.
    let buttons = buttons.into_iter().unique_by(|it| it.press.to_string());
    let message = Message::from(Block::Places { title, places }).with_buttons(buttons);
    cx.whisper(message.paged(page as u32, page + 1 < pages, |page| Press::Inbox { page }))
}

/// What holds play up comes first.
async fn items(cx: &mut Context<Reading>) -> Result<Vec<Item>> {
    let (server, now, mut items) = (cx.occasion.server, cx.occasion.now, Vec::new());
    let mut add = |channel, text, buttons: &[_]| {
        items.push(Item {
            channel,
            text,
            buttons: buttons.to_vec(),
        })
    };
    for ruling in cx.tx.open_rulings(server).await? {
        let text = format!(
            "Battle {} needs a ruling on {} Make it there with /gm set, or close it.",
            ruling.battle_id, ruling.text
        );
        add(
            ruling.channel_id,
            text,
            &[(Tone::Main, "Close", Press::Settle(ruling.id))],
        );
    }
    let backlog = cx.tx.backlog(server).await?.into_iter();
    let stuck = backlog.filter_map(|(channel, posts, why)| Some((channel, posts, why?)));
    for (channel, posts, why) in stuck.chain(cx.tx.posts_set_aside(server).await?) {
        let text = format!("{} stuck: {why}", counted(posts, "post"));
        add(channel, text, &[(Tone::Main, "Repost here", Press::Repost)]);
    }
    for entry in approvals::queue(cx).await? {
        let text = format!("{} waits for approval.", approvals::label(&entry));
        add(
            entry.asked_in,
            text,
            &[(Tone::Good, "Review", Press::Review(entry.id))],
        );
    }
    for trade in cx.tx.accepted_trades(server).await? {
        let buttons = [
            (Tone::Good, "Approve", Press::ApproveTrade(trade.id)),
            (Tone::Danger, "Reject", Press::RejectTrade(trade.id)),
        ];
        let text = format!("A trade waits for approval. {}", trades::in_words(&trade));
        add(trade.channel_id, text, &buttons);
    }
    for idle in cx.tx.idle_battles(server, now - IDLE_AFTER).await? {
        let buttons = [
            (Tone::Plain, "Remind", Press::Remind(idle.id)),
            (Tone::Danger, "End", Press::End(idle.id)),
        ];
        add(
            idle.channel_id,
            idle_in_words(idle.id, now - idle.at),
            &buttons,
        );
    }
    Ok(items)
}

fn idle_in_words(battle: LogId, time: UnixTime) -> String {
    format!("Battle {battle} has been idle for {} days.", time / DAY)
}

/// Closes a ruling that needs nothing set.
pub async fn settle(cx: &mut Context<Writing>, id: RulingId) -> Result {
    let open = cx.tx.open_rulings(cx.occasion.server).await?;
    let Some(ruling) = open.into_iter().find(|ruling| ruling.id == id) else {
        refuse!("That ruling is no longer open.");
    };
    let mut loaded = storage::load(cx, ruling.battle_id).await?;
    cx.enter(loaded.log.campaign_id).await?;
    close(cx, &mut loaded, ruling).await?;
    storage::save(cx, &mut loaded).await
}

/// `/gm set` in a battle is the ruling on what has been open longest there.
pub async fn close_oldest(cx: &mut Context<Writing>, loaded: &mut LoadedBattle) -> Result {
    let open = cx.tx.open_rulings(cx.occasion.server).await?;
    match open.into_iter().find(|it| it.battle_id == loaded.id()) {
        Some(ruling) => close(cx, loaded, ruling).await,
        None => Ok(()),
    }
}

async fn close(cx: &mut Context<Writing>, loaded: &mut LoadedBattle, ruling: OpenRuling) -> Result {
    cx.tx.close_ruling(ruling.id, loaded.next_step()).await?;
    loaded.open_rulings = loaded.open_rulings.saturating_sub(1);
    let (subject, _) = ruling.text.split_once(": ").unwrap_or((&ruling.text, ""));
    let did = format!("closed the ruling on {subject}");
    loaded.entries.push(rulings::staff_entry(cx, did, None));
    Ok(())
}

pub async fn remind(cx: &mut Context<Writing>, battle: LogId) -> Result {
    let loaded = storage::load(cx, battle).await?;
    if loaded.is_over() || loaded.is_held() {
        refuse!("Battle {battle} is not waiting for a player.");
    }
    cx.enter(loaded.log.campaign_id).await?;
    telling::remind(cx, &loaded, &loaded.battle.awaited().collect_vec());
    Ok(())
}

impl Referee {
    /// Tells each server's staff, once, of the battles that have fallen idle.
    pub(crate) async fn report_idle_battles(&self, now: UnixTime) -> Result<(), StoreError> {
        let servers = self.store.reader().await?.servers_with_inboxes().await?;
        for server in servers {
            let mut tx = self.store.write().await?;
            let mut places = Vec::new();
            for idle in tx.idle_battles(server, now - IDLE_AFTER).await? {
                if !idle.is_known {
                    tx.note_as_idle(idle.id).await?;
                    places.push((idle.channel_id, idle_in_words(idle.id, now - idle.at)));
                }
            }
            if !places.is_empty() {
                tx.call_staff(server, now, places).await?;
                tx.commit().await?;
            }
        }
        Ok(())
    }
}

//! `/audit battle`, `/audit history` and `/audit posts`.

use itertools::Itertools;
use tallgrass_rules::ruleset::Card;

use super::access;
use crate::model::{Block, Entry, LogId, Maybe, Message, Press, Story, UserId};
use crate::referee::context::{Context, Reading};
use crate::referee::error::refuse;
use crate::referee::text::utc;
use crate::referee::{Result, people, secrets};
use crate::store::StepRow;

const ENTRIES_PER_PAGE: usize = 30;
const NOTES_PER_PAGE: u32 = 15;

/// A battle's entries in order, each with its step's tag, and each undone step set between two marks.
pub fn tell<T: Clone>(
    steps: Vec<StepRow>,
    tag: impl Fn(&StepRow) -> T,
) -> impl Iterator<Item = (T, Entry)> {
    steps.into_iter().flat_map(move |step| {
        let tag = tag(&step);
        let mark = |text: &str| step.voided_by.map(|_| Entry::Referee(text.to_owned()));
        let (open, close) = (
            mark("▼ Void from here: staff undid this step."),
            mark("▲ Void up to here."),
        );
        open.into_iter()
            .chain(step.entries)
            .chain(close)
            .map(move |entry| (tag.clone(), entry))
    })
}

/// The story, with what happened to its players' sheets since their last battle.
pub async fn show_battle(cx: &mut Context<Reading>, battle: Option<LogId>, page: u32) -> Result {
    let log = access::readable_log(cx, battle).await?;
    let battle = log.id;
    let Some(row) = cx.tx.battle(battle).await? else {
        refuse!("{battle} is a dice log, not a battle. /audit rolls lists its rolls.");
    };
    // Sheet changes tell of a whole team.
    let is_sealed = row.rules.has_secret_teams()
        && ((row.ended_at.is_none() && !cx.is_staff())
            || secrets::tells_of_a_foe(cx, battle).await?);
    let notes = if is_sealed {
        Vec::new()
    } else {
        cx.tx.battle_notes(battle).await?
    };
    let notes = notes.into_iter().map(|note| (note.at, note.entry));
    let story = tell(cx.tx.steps(battle).await?, |step| step.at);
    let entries = notes
        .merge_by(story, |note, entry| note.0 <= entry.0)
        .map(|(_, entry)| entry)
        .collect_vec();
    let pages = entries.len().div_ceil(ENTRIES_PER_PAGE);
    let shown = entries
        .chunks(ENTRIES_PER_PAGE)
        .nth(page as usize)
        .unwrap_or_default();
    let footer = format!(
        "Battle {battle} · {} · page {} of {pages} · commitment {}",
        row.rules.info().name,
        page + 1,
        log.secret.commitment()
    );
    let message = Message::from(Block::Story(Story {
        entries: shown.to_vec(),
        footer,
        ..Story::default()
    }));
    cx.whisper(
        message.paged(page, page as usize + 1 < pages, |page| Press::StoryPage {
            battle,
            page,
        }),
    )
}

/// Sheet changes, settings and rulings outside battles: the campaign's for staff, else one's own.
pub async fn show_history(cx: &mut Context<Reading>, player: Option<UserId>, page: u32) -> Result {
    let sees_all = player.is_none() && cx.is_staff() && secrets::foes(cx).await?.is_empty();
    let is_blank = !sees_all && people::newcomer(cx, player).is_some();
    let about = match sees_all || is_blank {
        true => None,
        false => Some(secrets::trainer_in_care(cx, player).await?.id),
    };
    let (skip, take) = (page.saturating_mul(NOTES_PER_PAGE), NOTES_PER_PAGE + 1);
    let notes = match cx.campaign_id().filter(|_| !is_blank) {
        Some(campaign) => cx.tx.notes(campaign, about, skip, take).await?,
        None => Vec::new(),
    };
    let lines = notes
        .iter()
        .take(NOTES_PER_PAGE as usize)
        .map(|note| format!("{} · {}", utc(note.at, "%F %R"), note.entry));
    let text = if notes.is_empty() {
        "Nothing yet.".to_owned()
    } else {
        lines.collect_vec().join("\n")
    };
    let card = Card::new("History, newest first (UTC)").section("", text);
    let has_more = notes.len() > NOTES_PER_PAGE as usize;
    cx.whisper(
        Message::from(card).paged(page, has_more, |page| Press::HistoryPage {
            player: Maybe(player),
            page,
        }),
    )
}

pub async fn show_backlog(cx: &mut Context<Reading>) -> Result {
    let place = |(channel, posts, stuck): (_, u32, Option<String>)| match stuck {
        Some(why) => (
            channel,
            format!(
                "{posts} stuck: {why} They are tried again when someone plays there, and /gm repost brings them here."
            ),
        ),
        None => (channel, format!("{posts} on their way.")),
    };
    let aside = |(channel, posts, why)| {
        let advice = "Their rolls are in /audit rolls, and /gm repost tries them again here.";
        (channel, format!("{posts} set aside: {why} {advice}"))
    };
    let server = cx.occasion.server;
    let owed = cx.tx.backlog(server).await?.into_iter().map(place);
    let set_aside = cx.tx.posts_set_aside(server).await?;
    let places = owed.chain(set_aside.into_iter().map(aside)).collect_vec();
    let title = if places.is_empty() {
        "Everything has been posted"
    } else {
        "Posts that are still owed"
    };
    cx.whisper(Block::Places {
        title: title.to_owned(),
        places,
    })
}

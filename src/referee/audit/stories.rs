//! `/audit battle`, `/audit history` and `/audit posts`.

use itertools::Itertools;
use tallgrass_rules::ruleset::Card;

use crate::model::{Block, Entry, LogId, Maybe, Message, Press, Story, UnixTime, UserId};
use crate::referee::Result;
use crate::referee::desk::{Desk, Rights};
use crate::referee::error::refuse;
use crate::store::StepRow;

const ENTRIES_PER_PAGE: usize = 30;
const NOTES_PER_PAGE: u32 = 15;

impl Desk<'_> {
    /// A battle's entries in order, with each undone step set between two marks.
    pub(super) fn tell(steps: Vec<StepRow>) -> impl Iterator<Item = (UnixTime, Entry)> {
        steps.into_iter().flat_map(|step| {
            let mark = |text: &str| step.voided_by.map(|_| Entry::Referee(text.to_owned()));
            let (open, close) = (
                mark("▼ Void from here: staff undid this step."),
                mark("▲ Void up to here."),
            );
            open.into_iter()
                .chain(step.entries)
                .chain(close)
                .map(move |entry| (step.at, entry))
        })
    }

    /// The story, with what happened to its players' sheets since their last battle.
    pub async fn audit_battle(&mut self, battle: Option<LogId>, page: u32) -> Result {
        let log = self.readable_log(battle).await?;
        let battle = log.id;
        let Some(row) = self.tx.battle(battle).await? else {
            refuse!("{battle} is a dice log, not a battle. /audit rolls lists its rolls.");
        };
        // Sheet changes tell of a whole team.
        let is_sealed = row.rules.has_secret_teams()
            && ((row.ended_at.is_none() && !self.is_staff())
                || self.tells_of_a_foe(battle).await?);
        let notes = if is_sealed {
            Vec::new()
        } else {
            self.tx.battle_notes(battle).await?
        };
        let notes = notes.into_iter().map(|note| (note.at, note.entry));
        let story = Self::tell(self.tx.steps(battle).await?);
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
        self.whisper(
            message.paged(page, page as usize + 1 < pages, |page| Press::StoryPage {
                battle,
                page,
            }),
        )
    }

    /// Sheet changes, settings and rulings outside battles: the campaign's for staff, else one's own.
    pub async fn audit_history(&mut self, player: Option<UserId>, page: u32) -> Result {
        let about = match player {
            None if self.is_staff() && self.foes().await?.is_empty() => None,
            _ => Some(self.trainer_in_my_care(player).await?.id),
        };
        let notes = self
            .tx
            .notes(
                self.campaign.id,
                about,
                page.saturating_mul(NOTES_PER_PAGE),
                NOTES_PER_PAGE + 1,
            )
            .await?;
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
        self.whisper(
            Message::from(card).paged(page, has_more, |page| Press::HistoryPage {
                player: Maybe(player),
                page,
            }),
        )
    }

    pub async fn show_backlog(&mut self) -> Result {
        self.require(Rights::Staff)?;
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
        let server = self.occasion.server;
        let owed = self.tx.backlog(server).await?.into_iter().map(place);
        let set_aside = self.tx.posts_set_aside(server).await?;
        let places = owed.chain(set_aside.into_iter().map(aside)).collect_vec();
        let title = if places.is_empty() {
            "Everything has been posted"
        } else {
            "Posts that are still owed"
        };
        self.whisper(Block::Places {
            title: title.to_owned(),
            places,
        })
    }
}

pub(super) fn utc(at: UnixTime, format: &str) -> String {
    jiff::Timestamp::from_second(at)
        .unwrap_or_default()
        .strftime(format)
        .to_string()
}

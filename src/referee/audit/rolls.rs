//! `/audit rolls` and `/audit dice`.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::model::{Block, Entry, Maybe, Message, Press, RollFilter, RollRow};
use crate::proof::FaceCounts;
use crate::referee::Result;
use crate::referee::desk::Desk;
use crate::referee::error::refuse;
use crate::store::{StoredRoll, Throw};

const ROLLS_PER_PAGE: u32 = 10;

impl Desk<'_> {
    pub async fn audit_rolls(&mut self, mut filter: RollFilter, page: u32) -> Result {
        if filter == RollFilter::default() {
            match self.tx.latest_battle(self.occasion.channel).await? {
                Some((battle, _)) => filter.battle = Maybe(Some(battle)),
                None => filter.channel = Maybe(Some(self.occasion.channel)),
            }
        }
        let query = self.roll_query(&filter).await?;
        let mut rolls = self
            .tx
            .rolls(
                &query,
                page.saturating_mul(ROLLS_PER_PAGE),
                ROLLS_PER_PAGE + 1,
            )
            .await?;
        let has_more = rolls.len() > ROLLS_PER_PAGE as usize;
        rolls.truncate(ROLLS_PER_PAGE as usize);
        let whose = if query.person.is_some() && filter.player.0.is_none() {
            "Your rolls"
        } else {
            "Rolls"
        };
        let title = match filter.battle.0 {
            _ if rolls.is_empty() => {
                return self.whisper(Message::text(format!("{whose}: none fit that filter.")));
            }
            Some(log) if rolls.iter().all(|roll| roll.step.is_none()) => {
                format!("{whose} of dice log {log} · page {}", page + 1)
            }
            Some(battle) => format!("{whose} of battle {battle} · page {}", page + 1),
            None => format!("{whose}, newest first · page {}", page + 1),
        };
        let server = self.occasion.server;
        let players = rolls.iter().filter_map(|roll| roll.user_id).collect_vec();
        let names = self
            .tx
            .player_names(server, self.campaign.id, &players)
            .await?;
        let rows = rolls.into_iter().map(row).collect();
        let mut message = Message::from(Block::Rolls {
            title,
            server,
            rows,
        });
        message.blocks.push(Block::Names(names));
        self.whisper(message.paged(page, has_more, |page| Press::RollsPage { filter, page }))
    }

    /// With no filter, staff see the whole server's dice and a player their own.
    pub async fn audit_dice(&mut self, filter: RollFilter, sides: Option<u32>) -> Result {
        let query = self.roll_query(&filter).await?;
        let mut counts = BTreeMap::new();
        let count = |throw: Throw| {
            if throw.sides > 1 && sides.is_none_or(|sides| sides == throw.sides) {
                let die = counts.entry(throw.sides);
                let die = die.or_insert_with(|| FaceCounts::new(throw.sides, []));
                die.add(throw.faces.into_iter().map(|face| (face, 1)));
            }
        };
        self.tx.each_throw(&query, count).await?;
        let commonest = counts.into_iter().max_by_key(|(_, faces)| faces.total());
        let Some((sides, faces)) = commonest.filter(|(_, faces)| faces.total() > 0) else {
            refuse!("No such dice have been rolled, so there is nothing to judge.");
        };
        let whose = match filter.player.0 {
            _ if query.person.is_none() => "Everyone's",
            Some(player) if Some(player) != self.me.user_id => "That player's",
            _ => "Your",
        };
        self.whisper(Block::Chart {
            text: faces.verdict(),
            chart: faces.chart(format!("{whose} d{sides} faces")),
        })
    }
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

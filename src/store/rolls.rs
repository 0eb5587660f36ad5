//! Dice logs and their rolls, which are only ever added to.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;
use sqlx::types::Json;
use sqlx::{QueryBuilder, Sqlite};
use tallgrass_rules::battle::{RollKind, RollLine};

use super::{Batch, Result, Tx, Writing};
use crate::model::{
    CampaignId, ChannelId, Entry, LogId, MessageId, PersonId, ServerId, UnixTime, UserId,
};
use crate::proof::Secret;

/// How many rolls' faces are read before the reader lets go.
const ROLLS_PER_COUNT: usize = 1000;

const SELECT_ROLLS: &str =
    "SELECT r.log_id, r.step, r.at, r.nonce, r.line, p.user_id, undoing.entries AS undone_by,
        shown.channel_id AS shown_channel, shown.message_id AS shown_message
     FROM rolls r
     LEFT JOIN people p ON p.id = r.person_id
     LEFT JOIN steps s ON s.battle_id = r.log_id AND s.number = r.step
     LEFT JOIN steps undoing ON undoing.battle_id = r.log_id AND undoing.number = s.voided_by
     LEFT JOIN showings shown ON shown.log_id = r.log_id AND shown.first_roll <= r.number
        AND shown.last_roll =
            (SELECT min(last_roll) FROM showings WHERE log_id = r.log_id AND last_roll >= r.number)";

#[derive(Debug, Clone, sqlx::FromRow)]
#[doc(hidden)]
pub struct Log {
    pub id: LogId,
    pub campaign_id: CampaignId,
    #[sqlx(try_from = "Vec<u8>")]
    pub secret: Secret,
    pub is_battle: bool,
    pub revealed: bool,
    /// The number of its latest roll.
    pub rolled: u32,
}

/// The rolls of one action in one log, each with the person whose it is.
#[doc(hidden)]
pub struct RollBatch<'a> {
    pub log: LogId,
    pub step: Option<u32>,
    pub server: ServerId,
    pub channel: ChannelId,
    pub at: UnixTime,
    pub nonce: u64,
    pub rolls: Vec<(Option<PersonId>, &'a RollLine)>,
}

/// Every condition that is set must hold. Times run from `since` up to, but without, `before`.
#[derive(Debug, Clone, Copy, Default)]
#[doc(hidden)]
pub struct RollQuery {
    pub server: ServerId,
    pub log: Option<LogId>,
    pub person: Option<PersonId>,
    pub channel: Option<ChannelId>,
    pub kind: Option<RollKind>,
    pub since: Option<UnixTime>,
    pub before: Option<UnixTime>,
}

#[derive(Debug, Clone, sqlx::FromRow)]
#[doc(hidden)]
pub struct StoredRoll {
    pub log_id: LogId,
    pub step: Option<u32>,
    pub at: UnixTime,
    pub nonce: String,
    #[sqlx(json)]
    pub line: RollLine,
    pub user_id: Option<UserId>,
    /// What the step that undid it said.
    #[sqlx(json(nullable))]
    pub undone_by: Option<Vec<Entry>>,
    pub shown_channel: Option<ChannelId>,
    pub shown_message: Option<MessageId>,
}

/// The part of a roll that tells whether dice are fair.
#[derive(Deserialize)]
pub struct Throw {
    pub sides: u32,
    pub faces: Vec<u32>,
}

impl TryFrom<Vec<u8>> for Secret {
    type Error = std::array::TryFromSliceError;

    fn try_from(bytes: Vec<u8>) -> Result<Self, Self::Error> {
        bytes[..].try_into().map(Self)
    }
}

macro_rules! select_log {
    ($rest:literal) => {
        sqlx::query_as(concat!(
            "SELECT l.*, (SELECT coalesce(max(number), 0) FROM rolls WHERE log_id = l.id) AS rolled
             FROM logs l ",
            $rest
        ))
    };
}

impl RollQuery {
    /// Appends `FROM rolls … WHERE …`. The index is named, so SQLite fails rather than scans.
    fn push_source(&self, sql: &mut QueryBuilder<Sqlite>) {
        let index = match self {
            Self { log: Some(_), .. } => "rolls_by_log",
            Self {
                person: Some(_), ..
            } => "rolls_by_person",
            Self {
                channel: Some(_), ..
            } => "rolls_by_channel",
            Self { kind: Some(_), .. } => "rolls_by_kind",
            _ => "rolls_by_server",
        };
        sql.push(format_args!(
            " FROM rolls INDEXED BY {index} WHERE server_id = "
        ))
        .push_bind(self.server);
        let conditions = [
            ("log_id =", self.log.map(|log| log.0)),
            ("person_id =", self.person.map(|person| person.0)),
            ("channel_id =", self.channel.map(|channel| channel.0)),
            ("at >=", self.since),
            ("at <", self.before),
        ];
        for (test, value) in conditions {
            if let Some(value) = value {
                sql.push(format_args!(" AND {test} ")).push_bind(value);
            }
        }
        if let Some(kind) = self.kind {
            sql.push(" AND kind = ").push_bind(<&str>::from(kind));
        }
    }

    /// One log reads from its first roll, anything else from the newest.
    fn push_page(&self, sql: &mut QueryBuilder<Sqlite>, skip: u32, take: u32) {
        let order = if self.log.is_some() {
            "number"
        } else {
            "at DESC, id DESC"
        };
        sql.push("SELECT id");
        self.push_source(sql);
        sql.push(format_args!(" ORDER BY {order} LIMIT "))
            .push_bind(take)
            .push(" OFFSET ")
            .push_bind(skip);
    }
}

impl Batch {
    pub fn add_rolls(&mut self, batch: &RollBatch) {
        if batch.rolls.is_empty() {
            return;
        }
        self.statement(
            "INSERT INTO rolls (log_id, step, server_id, channel_id, at, nonce, person_id, number, kind, line)
             SELECT ?, ?, ?, ?, ?, ?, value ->> 0, value ->> '$[1].number', value ->> '$[1].kind', value -> 1
             FROM json_each(?)",
        );
        self.bind(batch.log).bind(batch.step);
        self.bind(batch.server).bind(batch.channel).bind(batch.at);
        self.bind(batch.nonce.to_string()).bind(Json(&batch.rolls));
    }
}

impl<M> Tx<M> {
    /// A log of this server.
    pub async fn log(&mut self, server: ServerId, id: LogId) -> Result<Option<Log>> {
        let query = select_log!(
            "JOIN campaigns c ON c.id = l.campaign_id WHERE l.id = ? AND c.server_id = ?"
        );
        Ok(query
            .bind(id)
            .bind(server)
            .fetch_optional(&mut *self.0)
            .await?)
    }

    /// The log that takes the campaign's rolls outside battles.
    pub async fn open_log(&mut self, campaign: CampaignId) -> Result<Option<Log>> {
        let query = select_log!("WHERE campaign_id = ? AND is_battle = 0 AND revealed = 0");
        Ok(query.bind(campaign).fetch_optional(&mut *self.0).await?)
    }

    pub async fn rolls(
        &mut self,
        query: &RollQuery,
        skip: u32,
        take: u32,
    ) -> Result<Vec<StoredRoll>> {
        let mut sql = QueryBuilder::new(SELECT_ROLLS);
        sql.push(" WHERE r.id IN (");
        query.push_page(&mut sql, skip, take);
        sql.push(if query.log.is_some() {
            ") ORDER BY r.number"
        } else {
            ") ORDER BY r.at DESC, r.id DESC"
        });
        Ok(sql.build_query_as().fetch_all(&mut *self.0).await?)
    }

    pub(crate) async fn numbered_rolls(
        &mut self,
        log: LogId,
        numbers: RangeInclusive<u32>,
    ) -> Result<Vec<StoredRoll>> {
        let mut sql = QueryBuilder::new(SELECT_ROLLS);
        sql.push(" WHERE r.log_id = ").push_bind(log);
        sql.push(" AND r.number >= ").push_bind(*numbers.start());
        sql.push(" AND r.number <= ").push_bind(*numbers.end());
        sql.push(" ORDER BY r.number");
        Ok(sql.build_query_as().fetch_all(&mut *self.0).await?)
    }

    /// How often each face fell, as (sides, face, count).
    pub async fn face_counts(&mut self, query: &RollQuery) -> Result<Vec<(u32, u32, u64)>> {
        let mut counts = BTreeMap::new();
        let count = |Throw { sides, faces }| {
            for face in faces {
                *counts.entry((sides, face)).or_default() += 1;
            }
        };
        self.each_throw(query, count).await?;
        let row = |((sides, face), count)| (sides, face, count);
        Ok(counts.into_iter().map(row).collect())
    }

    /// Goes through any number of rolls, with little in memory and without holding on to a moment.
    pub(crate) async fn each_throw(
        &mut self,
        query: &RollQuery,
        mut visit: impl FnMut(Throw),
    ) -> Result<()> {
        let order = if query.log.is_some() { "number" } else { "at" };
        let mut last = (i64::MIN, 0);
        loop {
            let mut sql = QueryBuilder::new(format!("SELECT {order}, id, line"));
            query.push_source(&mut sql);
            sql.push(format_args!(" AND ({order}, id) > ("));
            sql.push_bind(last.0).push(", ").push_bind(last.1);
            sql.push(format_args!(
                ") ORDER BY {order}, id LIMIT {ROLLS_PER_COUNT}"
            ));
            let page: Vec<(i64, i64, String)> =
                sql.build_query_as().fetch_all(&mut *self.0).await?;
            self.let_go().await?;
            for (place, id, line) in &page {
                visit(serde_json::from_str(line)?);
                last = (*place, *id);
            }
            if page.len() < ROLLS_PER_COUNT {
                return Ok(());
            }
        }
    }
}

impl Tx<Writing> {
    pub async fn create_log(
        &mut self,
        campaign: CampaignId,
        secret: Secret,
        is_battle: bool,
    ) -> Result<Log> {
        let query = sqlx::query_as(
            "INSERT INTO logs (campaign_id, secret, is_battle) VALUES (?, ?, ?) RETURNING *, 0 AS rolled",
        );
        Ok(query
            .bind(campaign)
            .bind(&secret.0[..])
            .bind(is_battle)
            .fetch_one(&mut *self.0)
            .await?)
    }

    pub async fn reveal_log(&mut self, id: LogId) -> Result<()> {
        sqlx::query("UPDATE logs SET revealed = 1 WHERE id = ?")
            .bind(id)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    pub async fn add_rolls(&mut self, batch: &RollBatch<'_>) -> Result<()> {
        self.batch(|writes| writes.add_rolls(batch)).await
    }
}

#[cfg(test)]
mod tests {
    use sqlx::Row;

    use super::*;
    use crate::store::Store;

    #[tokio::test]
    async fn every_mix_of_filters_searches_an_index_and_sorts_nothing() {
        let store = Store::in_memory().await.unwrap();
        let mut tx = store.read().await.unwrap();
        for mix in 0..32 {
            let has = |bit: u32| mix >> bit & 1 == 1;
            let query = RollQuery {
                server: ServerId(1),
                log: has(0).then_some(LogId(1)),
                person: has(1).then_some(PersonId(1)),
                channel: has(2).then_some(ChannelId(1)),
                kind: has(3).then_some(RollKind::Damage),
                since: has(4).then_some(1),
                before: has(4).then_some(2),
            };
            let mut sql = QueryBuilder::new("EXPLAIN QUERY PLAN ");
            query.push_page(&mut sql, 0, 10);
            let rows = sql.build().fetch_all(&mut *tx.0).await.unwrap();
            let plan: Vec<String> = rows.iter().map(|row| row.get("detail")).collect();
            assert!(
                plan.len() == 1 && plan[0].starts_with("SEARCH rolls USING"),
                "{query:?}: {plan:?}"
            );
        }
    }
}

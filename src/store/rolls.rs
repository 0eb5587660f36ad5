//! Dice logs and their rolls, which are only ever added to.

use sqlx::types::Json;
use sqlx::{QueryBuilder, Sqlite};
use tallgrass_rules::battle::{RollKind, RollLine};

use super::{Result, Tx};
use crate::model::{
    CampaignId, ChannelId, Entry, LogId, MessageId, PersonId, ServerId, UnixTime, UserId,
};
use crate::proof::Secret;

/// Keeps a statement well within SQLite's limit on parameters.
const ROLLS_PER_INSERT: usize = 500;

#[derive(Debug, Clone, sqlx::FromRow)]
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

impl Tx {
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
        for rolls in batch.rolls.chunks(ROLLS_PER_INSERT) {
            let mut sql = QueryBuilder::new(
                "INSERT INTO rolls (log_id, number, step, server_id, channel_id, person_id, kind, at, nonce, line) ",
            );
            sql.push_values(rolls, |mut row, (person, line)| {
                row.push_bind(batch.log)
                    .push_bind(line.number)
                    .push_bind(batch.step);
                row.push_bind(batch.server)
                    .push_bind(batch.channel)
                    .push_bind(*person);
                row.push_bind(<&str>::from(line.kind)).push_bind(batch.at);
                row.push_bind(batch.nonce.to_string()).push_bind(Json(line));
            });
            sql.build().execute(&mut *self.0).await?;
        }
        Ok(())
    }

    pub async fn rolls(
        &mut self,
        query: &RollQuery,
        skip: u32,
        take: u32,
    ) -> Result<Vec<StoredRoll>> {
        let mut sql = QueryBuilder::new(
            "SELECT r.log_id, r.step, r.at, r.nonce, r.line, p.user_id, undoing.entries AS undone_by,
                shown.channel_id AS shown_channel, shown.message_id AS shown_message
             FROM rolls r
             LEFT JOIN people p ON p.id = r.person_id
             LEFT JOIN steps s ON s.battle_id = r.log_id AND s.number = r.step
             LEFT JOIN steps undoing ON undoing.battle_id = r.log_id AND undoing.number = s.voided_by
             LEFT JOIN showings shown ON shown.log_id = r.log_id AND shown.first_roll <= r.number
                AND shown.last_roll =
                    (SELECT min(last_roll) FROM showings WHERE log_id = r.log_id AND last_roll >= r.number)
             WHERE r.id IN (",
        );
        query.push_page(&mut sql, skip, take);
        sql.push(if query.log.is_some() {
            ") ORDER BY r.number"
        } else {
            ") ORDER BY r.at DESC, r.id DESC"
        });
        Ok(sql.build_query_as().fetch_all(&mut *self.0).await?)
    }

    /// How often each face fell, as (sides, face, count).
    pub async fn face_counts(&mut self, query: &RollQuery) -> Result<Vec<(u32, u32, u64)>> {
        let mut sql =
            QueryBuilder::new("SELECT r.line ->> 'sides', face.value, count(*) FROM (SELECT line");
        query.push_source(&mut sql);
        sql.push(") r, json_each(r.line, '$.faces') face GROUP BY 1, 2");
        Ok(sql.build_query_as().fetch_all(&mut *self.0).await?)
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

//! A campaign's region in each game: its file, its areas, and the channels that lie in them.

use serde::Serialize;
use sqlx::types::Json;
use tallgrass_rules::region::{Area, Economy, Rival};
use tallgrass_rules::ruleset::Rules;

use super::{Result, Tx, Writing};
use crate::model::{CampaignId, ChannelId, LogId};
use crate::proof::Secret;

/// Each game of a campaign has a region of its own.
pub type RegionKey = (CampaignId, Rules);

/// A region as it is stored.
pub struct RegionRow {
    pub source: String,
    /// From which the salts of its tables are derived.
    pub secret: Secret,
    pub economy: Economy,
    pub rivals: Vec<Rival>,
    pub areas: Vec<SealedArea>,
}

#[derive(Serialize)]
pub struct SealedArea {
    pub area: Area,
    /// The text of which its seal is the hash.
    pub sealed: Option<String>,
}

/// A query whose `?1` and `?2` are a region's key.
macro_rules! in_region {
    ($kind:ident, $sql:expr, $region:expr) => {
        sqlx::$kind($sql).bind($region.0).bind($region.1.info().id)
    };
}

/// One column of the region's own row, if there is one.
macro_rules! region_column {
    ($tx:expr, $column:literal, $region:expr) => {
        in_region!(
            query_scalar,
            concat!(
                "SELECT ",
                $column,
                " FROM regions WHERE campaign_id = ?1 AND rules = ?2"
            ),
            $region
        )
        .fetch_optional(&mut *$tx.0)
    };
}

impl<M> Tx<M> {
    pub(crate) async fn region_source(&mut self, region: RegionKey) -> Result<Option<String>> {
        Ok(region_column!(self, "source", region).await?)
    }

    pub(crate) async fn region_secret(&mut self, region: RegionKey) -> Result<Option<Secret>> {
        let secret: Option<Vec<u8>> = region_column!(self, "secret", region).await?;
        Ok(secret.and_then(|secret| secret.try_into().ok()))
    }

    /// `None` where there is no region.
    pub(crate) async fn economy(&mut self, region: RegionKey) -> Result<Option<Economy>> {
        let economy: Option<Json<_>> = region_column!(self, "economy", region).await?;
        Ok(economy.map(|economy| economy.0))
    }

    pub(crate) async fn rivals(&mut self, region: RegionKey) -> Result<Vec<Rival>> {
        let rivals: Option<Json<_>> = region_column!(self, "rivals", region).await?;
        Ok(rivals.map(|rivals| rivals.0).unwrap_or_default())
    }

    /// Whether the name stands anywhere in the region.
    pub(crate) async fn region_mentions(&mut self, region: RegionKey, name: &str) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM regions WHERE campaign_id = ?1 AND rules = ?2 AND instr(economy || rivals, ?3))
            OR EXISTS (SELECT 1 FROM areas WHERE campaign_id = ?1 AND rules = ?2 AND instr(area, ?3))";
        let query = in_region!(query_scalar, sql, region).bind(Json(name));
        Ok(query.fetch_one(&mut *self.0).await?)
    }

    /// In the file's order.
    pub(crate) async fn area_names(&mut self, region: RegionKey) -> Result<Vec<String>> {
        let sql = "SELECT name FROM areas WHERE campaign_id = ?1 AND rules = ?2 ORDER BY id";
        Ok(in_region!(query_scalar, sql, region)
            .fetch_all(&mut *self.0)
            .await?)
    }

    pub(crate) async fn area(&mut self, region: RegionKey, name: &str) -> Result<Option<Area>> {
        let sql = "SELECT area FROM areas WHERE campaign_id = ?1 AND rules = ?2 AND name = ?3";
        let query = in_region!(query_scalar, sql, region).bind(name);
        let area: Option<Json<_>> = query.fetch_optional(&mut *self.0).await?;
        Ok(area.map(|area| area.0))
    }

    /// The name of a thread's area, or else of its channel's.
    pub(crate) async fn area_of(
        &mut self,
        region: RegionKey,
        thread: ChannelId,
        channel: ChannelId,
    ) -> Result<Option<String>> {
        let sql = "SELECT area FROM places WHERE campaign_id = ?1 AND rules = ?2 AND channel_id IN (?3, ?4)
            ORDER BY channel_id != ?3";
        let query = in_region!(query_scalar, sql, region)
            .bind(thread)
            .bind(channel);
        Ok(query.fetch_optional(&mut *self.0).await?)
    }

    pub(crate) async fn places(&mut self, region: RegionKey) -> Result<Vec<(ChannelId, String)>> {
        let sql = "SELECT channel_id, area FROM places WHERE campaign_id = ?1 AND rules = ?2";
        Ok(in_region!(query_as, sql, region)
            .fetch_all(&mut *self.0)
            .await?)
    }

    /// The area that the player named for the channel's latest battle.
    pub(crate) async fn latest_area(&mut self, channel: ChannelId) -> Result<Option<String>> {
        let query = sqlx::query_scalar(
            "SELECT area FROM logs WHERE id = (SELECT max(id) FROM battles WHERE channel_id = ?) AND area NOT NULL",
        );
        Ok(query.bind(channel).fetch_optional(&mut *self.0).await?)
    }

    /// The salted text of the table whose seal starts so: one of today's, or any that was rolled on.
    pub(crate) async fn sealed_text(
        &mut self,
        campaign: CampaignId,
        seal: &str,
    ) -> Result<Option<String>> {
        let query = sqlx::query_scalar(
            "SELECT sealed FROM areas WHERE campaign_id = ?1 AND instr(seal, ?2) = 1
             UNION ALL SELECT sealed FROM seals WHERE campaign_id = ?1 AND instr(seal, ?2) = 1",
        );
        Ok(query
            .bind(campaign)
            .bind(seal)
            .fetch_optional(&mut *self.0)
            .await?)
    }

    /// The hidden entries that have been rolled, each after its area's name.
    pub(crate) async fn discoveries(&mut self, region: RegionKey) -> Result<Vec<(String, String)>> {
        let sql = "SELECT area, entry FROM discoveries WHERE campaign_id = ?1 AND rules = ?2";
        Ok(in_region!(query_as, sql, region)
            .fetch_all(&mut *self.0)
            .await?)
    }
}

impl Tx<Writing> {
    /// Takes the old one's place. Gives the channels whose area it lacks, which now have none.
    pub(crate) async fn save_region(
        &mut self,
        key: RegionKey,
        region: &RegionRow,
    ) -> Result<Vec<(ChannelId, String)>> {
        let sql = "REPLACE INTO regions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7);
            DELETE FROM areas WHERE campaign_id = ?1 AND rules = ?2;
            INSERT INTO areas (campaign_id, rules, name, seal, area, sealed)
            SELECT ?1, ?2, value ->> '$.area.name', value ->> '$.area.seal', value -> 'area', value ->> 'sealed' FROM json_each(?8);
            DELETE FROM places WHERE campaign_id = ?1 AND rules = ?2
                AND area NOT IN (SELECT name FROM areas WHERE campaign_id = ?1 AND rules = ?2) RETURNING channel_id, area";
        let query = in_region!(query_as, sql, key).bind(&region.secret.0[..]);
        let query = query
            .bind(region.economy.starting_money)
            .bind(Json(&region.economy));
        let query = query.bind(Json(&region.rivals)).bind(&region.source);
        Ok(query
            .bind(Json(&region.areas))
            .fetch_all(&mut *self.0)
            .await?)
    }

    pub(crate) async fn set_place(
        &mut self,
        region: RegionKey,
        channel: ChannelId,
        area: Option<&str>,
    ) -> Result<()> {
        let sql = match area {
            Some(_) => "REPLACE INTO places VALUES (?1, ?2, ?3, ?4)",
            None => "DELETE FROM places WHERE campaign_id = ?1 AND rules = ?2 AND channel_id = ?3",
        };
        self.run(in_region!(query, sql, region).bind(channel).bind(area))
            .await
    }

    pub(crate) async fn set_battle_area(&mut self, battle: LogId, area: &str) -> Result<()> {
        let query = sqlx::query("UPDATE logs SET area = ? WHERE id = ?");
        self.run(query.bind(area).bind(battle)).await
    }

    /// Keeps an area's sealed text for good, since a roll names it.
    pub(crate) async fn keep_seal(&mut self, region: RegionKey, area: &str) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO seals SELECT campaign_id, seal, sealed FROM areas
            WHERE campaign_id = ?1 AND rules = ?2 AND name = ?3";
        self.run(in_region!(query, sql, region).bind(area)).await
    }

    pub(crate) async fn discover(
        &mut self,
        region: RegionKey,
        entries: &[(String, String)],
    ) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO discoveries SELECT ?1, ?2, value ->> 0, value ->> 1 FROM json_each(?3)";
        self.run(in_region!(query, sql, region).bind(Json(entries)))
            .await
    }
}

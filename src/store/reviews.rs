//! Sheets, edits and catches that wait for approval, and those that staff turned down.

use std::collections::HashMap;

use sqlx::types::Json;

use super::{Result, Standing, Tx, Writing};
use crate::model::{CampaignId, ChannelId, ServerId, SheetId, TrainerKey};

/// An entry of the queue for approval, without its sheet.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct Waiting {
    pub id: SheetId,
    pub campaign_id: CampaignId,
    pub asked_in: ChannelId,
    pub name: String,
    pub standing: Standing,
    pub trainer_id: TrainerKey,
    pub trainer_name: String,
}

/// To the letter the condition of the index `pokemon_unapproved`, so that SQLite uses it.
macro_rules! unapproved {
    ($before:literal, $after:literal) => {
        concat!(
            $before,
            " WHERE (standing IN ('catch_to_approve', 'sheet_to_approve') OR proposed NOT NULL) AND ",
            $after
        )
    };
}

impl<M> Tx<M> {
    /// What waits for staff, from the oldest.
    pub async fn approval_queue(&mut self, campaign: CampaignId) -> Result<Vec<SheetId>> {
        let sql = unapproved!(
            "SELECT id FROM pokemon",
            "campaign_id = ? AND rejection IS NULL ORDER BY id"
        );
        let query = sqlx::query_scalar(sql).bind(campaign);
        Ok(query.fetch_all(&mut *self.0).await?)
    }

    /// The same for a whole server.
    pub(crate) async fn waiting(&mut self, server: ServerId) -> Result<Vec<Waiting>> {
        let query = sqlx::query_as(unapproved!(
            "SELECT p.id, p.campaign_id, coalesce(asked_in, c.channel_id) AS asked_in, p.name, standing,
                trainer_id, t.name AS trainer_name
             FROM campaigns c JOIN pokemon p ON p.campaign_id = c.id JOIN trainers t ON t.id = trainer_id",
            "c.server_id = ? AND rejection IS NULL ORDER BY p.id"
        ));
        Ok(query.bind(server).fetch_all(&mut *self.0).await?)
    }

    /// Why staff turned down each of the trainer's sheets and edits that are not yet mended.
    pub(crate) async fn rejections(
        &mut self,
        campaign: CampaignId,
        trainer: TrainerKey,
    ) -> Result<HashMap<SheetId, String>> {
        let query = sqlx::query_as(unapproved!(
            "SELECT id, rejection FROM pokemon",
            "campaign_id = ? AND trainer_id = ? AND rejection NOT NULL"
        ));
        let query = query.bind(campaign).bind(trainer);
        Ok(query.fetch_all(&mut *self.0).await?.into_iter().collect())
    }
}

impl Tx<Writing> {
    /// Enters in the queue whatever of the trainer's is new to it, or was turned down and is among
    /// the `changed`. Gives how many of theirs waited before, and how many it entered.
    pub(crate) async fn submit(
        &mut self,
        (campaign, trainer): (CampaignId, TrainerKey),
        changed: &[SheetId],
        channel: ChannelId,
    ) -> Result<(u32, u64)> {
        let before = sqlx::query_scalar(unapproved!(
            "SELECT count(asked_in) FROM pokemon",
            "campaign_id = ? AND trainer_id = ? AND rejection IS NULL"
        ));
        let before = before.bind(campaign).bind(trainer);
        let before = before.fetch_one(&mut *self.0).await?;
        let enter = sqlx::query(unapproved!(
            "UPDATE pokemon SET asked_in = ?, rejection = NULL",
            "campaign_id = ? AND trainer_id = ?
             AND (asked_in IS NULL OR (rejection NOT NULL AND id IN (SELECT value FROM json_each(?))))"
        ));
        let enter = enter.bind(channel).bind(campaign).bind(trainer);
        let entered = enter.bind(Json(changed)).execute(&mut *self.0).await?;
        Ok((before, entered.rows_affected()))
    }

    pub(crate) async fn reject(&mut self, id: SheetId, reason: &str) -> Result<()> {
        let query = sqlx::query("UPDATE pokemon SET rejection = ? WHERE id = ?");
        self.run(query.bind(reason).bind(id)).await
    }
}

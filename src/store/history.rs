//! What happened in a campaign outside its battles, and which interactions were already handled.

use sqlx::Row;
use sqlx::types::Json;

use super::{Batch, Result, Tx, Writing};
use crate::model::{CampaignId, Entry, LogId, TrainerKey, UnixTime};

#[derive(Debug, Clone, sqlx::FromRow)]
#[doc(hidden)]
pub struct Note {
    pub at: UnixTime,
    #[sqlx(json)]
    pub entry: Entry,
}

impl Batch {
    /// Its one row says whether this is the interaction's first time.
    pub(super) fn claim_interaction(&mut self, id: u64, at: UnixTime) {
        self.statement("INSERT OR IGNORE INTO handled VALUES (?, ?); SELECT changes()");
        self.bind(id.cast_signed()).bind(at);
    }
}

impl<M> Tx<M> {
    pub async fn battle_notes(&mut self, battle: LogId) -> Result<Vec<Note>> {
        let query = sqlx::query_as("SELECT at, entry FROM notes WHERE battle_id = ? ORDER BY id");
        Ok(query.bind(battle).fetch_all(&mut *self.0).await?)
    }

    /// The campaign's notes, or those about one trainer and their player's others, from the newest.
    pub async fn notes(
        &mut self,
        campaign: CampaignId,
        about: Option<TrainerKey>,
        skip: u32,
        take: u32,
    ) -> Result<Vec<Note>> {
        let query = sqlx::query_as(
            "SELECT at, entry FROM notes WHERE campaign_id = ?1 AND (?2 IS NULL OR trainer_id IN
                (SELECT id FROM trainers WHERE person_id = (SELECT person_id FROM trainers WHERE id = ?2)))
             ORDER BY id DESC LIMIT ?3 OFFSET ?4",
        );
        Ok(query
            .bind(campaign)
            .bind(about)
            .bind(take)
            .bind(skip)
            .fetch_all(&mut *self.0)
            .await?)
    }
}

impl Tx<Writing> {
    pub async fn add_note(
        &mut self,
        campaign: CampaignId,
        about: Option<TrainerKey>,
        note: &Note,
    ) -> Result<()> {
        let entries = std::slice::from_ref(&note.entry);
        self.add_notes(campaign, about, note.at, entries).await
    }

    pub(crate) async fn add_notes(
        &mut self,
        campaign: CampaignId,
        about: Option<TrainerKey>,
        at: UnixTime,
        entries: &[Entry],
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO notes (campaign_id, trainer_id, battle_id, at, entry)
             SELECT ?1, ?2, (SELECT battle_id FROM seats WHERE trainer_id = ?2 AND result IS NULL), ?3, value
             FROM json_each(?4) ORDER BY key",
        );
        let query = query.bind(campaign).bind(about).bind(at);
        query.bind(Json(entries)).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Makes what has happened to a trainer since their last battle part of this one's story.
    pub async fn attach_notes(&mut self, trainer: TrainerKey, battle: LogId) -> Result<()> {
        let query = sqlx::query(
            "UPDATE notes SET battle_id = ? WHERE trainer_id = ? AND battle_id IS NULL",
        );
        query
            .bind(battle)
            .bind(trainer)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// Records an interaction, and says whether this is its first time.
    pub async fn claim_interaction(&mut self, id: u64, at: UnixTime) -> Result<bool> {
        let claim = Batch::of(|batch| batch.claim_interaction(id, at));
        let rows = claim.run(&mut self.0).await?;
        Ok(rows.first().is_some_and(|row| row.get(0)))
    }

    pub async fn forget_interactions(&mut self, before: UnixTime) -> Result<()> {
        // Ids rise with time, so the old ones are found without reading the others.
        let query = sqlx::query(
            "DELETE FROM handled WHERE at < ?1 AND id <= coalesce(
                (SELECT id FROM handled WHERE at >= ?1 ORDER BY id LIMIT 1), (SELECT max(id) FROM handled))",
        );
        query.bind(before).execute(&mut *self.0).await?;
        Ok(())
    }
}

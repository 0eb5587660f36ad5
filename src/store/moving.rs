//! What is read and written only when a whole campaign moves.

use std::collections::BTreeMap;

use sqlx::types::Json;
use tallgrass_rules::region::Progress;

use super::{Movement, Result, SeatResult, StoredPokemon, Tx, Writing};
use crate::model::{CampaignId, TrainerKey};

/// A stored Pokémon with all that it takes along.
#[derive(sqlx::FromRow)]
pub struct MovingPokemon {
    #[sqlx(flatten)]
    pub stored: StoredPokemon,
    #[sqlx(json)]
    pub progress: Progress,
    pub rejection: Option<String>,
}

impl<M> Tx<M> {
    /// Nothing was ever held in the campaign, and it has no region, homebrew or battle.
    pub(crate) async fn is_empty_campaign(&mut self, campaign: CampaignId) -> Result<bool> {
        let query = sqlx::query_scalar(
            "SELECT NOT EXISTS (SELECT 1 FROM ledger WHERE campaign_id = ?1
                UNION ALL SELECT 1 FROM pokemon WHERE campaign_id = ?1
                UNION ALL SELECT 1 FROM regions WHERE campaign_id = ?1
                UNION ALL SELECT 1 FROM campaigns WHERE id = ?1 AND homebrew NOT NULL
                UNION ALL SELECT 1 FROM logs WHERE campaign_id = ?1 AND is_battle)",
        );
        Ok(query.bind(campaign).fetch_one(&mut *self.0).await?)
    }

    pub(crate) async fn all_pokemon(&mut self, campaign: CampaignId) -> Result<Vec<MovingPokemon>> {
        let query = sqlx::query_as("SELECT * FROM pokemon WHERE campaign_id = ? ORDER BY id");
        Ok(query.bind(campaign).fetch_all(&mut *self.0).await?)
    }

    /// From the oldest, without the forgotten's. Money, items and badges from before the newest
    /// `most` rows are summed up as opening rows.
    pub(crate) async fn whole_ledger(
        &mut self,
        campaign: CampaignId,
        most: u32,
    ) -> Result<Vec<Movement>> {
        let query = sqlx::query_as(
            "WITH marked AS NOT MATERIALIZED (
                SELECT l.*, kind != 'pokemon' AND l.id <= coalesce(
                    (SELECT id FROM ledger WHERE campaign_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2), 0) AS is_old
                FROM ledger l JOIN people p ON p.id = l.person_id WHERE campaign_id = ?1 AND p.user_id NOT NULL)
             SELECT id, trainer_id, rules, kind, name, pokemon_id, change, at, cause, other_id, detail, log_id, roll, moved
             FROM marked WHERE NOT is_old
             UNION ALL SELECT max(id), trainer_id, rules, kind, name, NULL, sum(change), at, 'opening', NULL, '', NULL, NULL, 0
             FROM marked WHERE is_old GROUP BY trainer_id, rules, kind, name HAVING sum(change) != 0
             ORDER BY id",
        );
        Ok(query
            .bind(campaign)
            .bind(most)
            .fetch_all(&mut *self.0)
            .await?)
    }
}

impl Tx<Writing> {
    pub(crate) async fn set_past_results(
        &mut self,
        trainer: TrainerKey,
        results: &BTreeMap<SeatResult, u32>,
    ) -> Result<()> {
        let query = sqlx::query("UPDATE trainers SET past_results = ? WHERE id = ?");
        self.run(query.bind(Json(results)).bind(trainer)).await
    }

    /// Stores a Pokémon under the id that it has. Its rows of the ledger come with it.
    pub(crate) async fn restore_pokemon(
        &mut self,
        campaign: CampaignId,
        pokemon: &MovingPokemon,
    ) -> Result<()> {
        let MovingPokemon {
            stored,
            progress,
            rejection,
        } = pokemon;
        let query = sqlx::query(
            "INSERT INTO pokemon (id, campaign_id, trainer_id, rules, name, rival, slot, standing, condition,
                proposed, sheet, progress, rejection, asked_in)
             SELECT ?1, id, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13,
                iif(?8 != 'official' OR ?10 NOT NULL, channel_id, NULL) FROM campaigns WHERE id = ?2",
        );
        let query = query.bind(stored.id).bind(campaign).bind(stored.trainer_id);
        let query = query
            .bind(stored.rules.info().id)
            .bind(&stored.name)
            .bind(&stored.rival);
        let query = query
            .bind(stored.slot)
            .bind(stored.standing)
            .bind(Json(stored.condition));
        let query = query
            .bind(stored.proposed.as_ref().map(Json))
            .bind(Json(&stored.sheet));
        self.run(query.bind(Json(progress)).bind(rejection)).await
    }
}

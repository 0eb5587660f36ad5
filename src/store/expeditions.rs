//! Who is on which expedition, and how their Pokémon fare there.

use std::collections::HashMap;

use sqlx::types::Json;
use tallgrass_rules::items::Health;

use super::{Result, StoredPokemon, Trainer, Tx, Writing};
use crate::model::{CampaignId, ChannelId, SheetId, TrainerKey};

/// How far a trainer's expedition has come.
#[derive(Debug, Clone, Default, sqlx::FromRow)]
pub struct Journey {
    /// `None` for the campaign's own table.
    pub area: Option<String>,
    /// The whole company's.
    pub explorations: u32,
    /// They were there for one.
    pub has_explored: bool,
}

impl<M> Tx<M> {
    pub(crate) async fn journey(
        &mut self,
        trainer: TrainerKey,
        channel: ChannelId,
    ) -> Result<Option<Journey>> {
        let query =
            sqlx::query_as("SELECT * FROM travellers WHERE trainer_id = ? AND channel_id = ?");
        Ok(query
            .bind(trainer)
            .bind(channel)
            .fetch_optional(&mut *self.0)
            .await?)
    }

    /// Those who are on the expedition in a channel or thread, its leader first.
    pub async fn travellers(
        &mut self,
        campaign: CampaignId,
        channel: ChannelId,
    ) -> Result<Vec<Trainer>> {
        let query = sqlx::query_as(
            "SELECT t.*, p.user_id FROM travellers e
             JOIN trainers t ON t.id = e.trainer_id JOIN people p ON p.id = t.person_id
             WHERE e.channel_id = ? AND t.campaign_id = ? ORDER BY e.id",
        );
        let query = query.bind(channel).bind(campaign);
        Ok(query.fetch_all(&mut *self.0).await?)
    }

    /// Where a trainer is on an expedition, from the earliest.
    pub(crate) async fn expeditions_of(&mut self, trainer: &Trainer) -> Result<Vec<ChannelId>> {
        if trainer.expedition.is_none() {
            return Ok(Vec::new());
        }
        let query = sqlx::query_scalar(
            "SELECT channel_id FROM travellers WHERE trainer_id = ? ORDER BY id",
        );
        Ok(query.bind(trainer.id).fetch_all(&mut *self.0).await?)
    }

    /// The health of each Pokémon that a trainer has on one expedition.
    pub(crate) async fn health_on(
        &mut self,
        trainer: TrainerKey,
        channel: ChannelId,
    ) -> Result<HashMap<SheetId, Health>> {
        let query = sqlx::query_as(
            "SELECT pokemon_id, condition FROM travelling_pokemon JOIN travellers t ON t.id = traveller_id
             WHERE t.trainer_id = ? AND t.channel_id = ?",
        );
        let query = query.bind(trainer).bind(channel);
        let rows: Vec<(SheetId, Json<Health>)> = query.fetch_all(&mut *self.0).await?;
        Ok(rows
            .into_iter()
            .map(|(id, health)| (id, health.0))
            .collect())
    }
}

impl Tx<Writing> {
    /// Puts a trainer last in the company of a channel's expedition, with their party.
    pub(crate) async fn set_out(
        &mut self,
        trainer: TrainerKey,
        channel: ChannelId,
        journey: &Journey,
    ) -> Result<()> {
        let query = sqlx::query(
            "UPDATE trainers SET expedition = ?2 WHERE id = ?1;
             UPDATE travellers SET area = ?3, explorations = ?4 WHERE trainer_id = ?1 AND channel_id = ?2",
        );
        let query = query.bind(trainer).bind(channel).bind(&journey.area);
        self.run(query.bind(journey.explorations)).await
    }

    pub(crate) async fn count_exploration(&mut self, channel: ChannelId) -> Result<()> {
        let query = sqlx::query(
            "UPDATE travellers SET explorations = explorations + 1, has_explored = 1 WHERE channel_id = ?",
        );
        self.run(query.bind(channel)).await
    }

    pub(crate) async fn come_home(&mut self, trainer: TrainerKey, from: ChannelId) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM travellers WHERE trainer_id = ?1 AND channel_id = ?2;
             UPDATE trainers SET expedition =
                (SELECT channel_id FROM travellers WHERE trainer_id = ?1 ORDER BY id DESC) WHERE id = ?1",
        );
        self.run(query.bind(trainer).bind(from)).await
    }

    /// Stores a Pokémon's health alone: on its trainer's expedition in that channel, or at home.
    pub(crate) async fn save_health(
        &mut self,
        pokemon: &StoredPokemon,
        on: Option<ChannelId>,
    ) -> Result<()> {
        let query = sqlx::query(match on {
            None => "UPDATE pokemon SET condition = ?1 WHERE id = ?2",
            Some(_) => {
                "REPLACE INTO travelling_pokemon SELECT id, ?2, ?1 FROM travellers WHERE trainer_id = ?3 AND channel_id = ?4"
            }
        });
        let query = query.bind(Json(pokemon.condition)).bind(pokemon.id);
        self.run(query.bind(pokemon.trainer_id).bind(on)).await
    }
}

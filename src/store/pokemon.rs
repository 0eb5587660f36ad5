//! Stored Pokémon: trainers' parties and boxes, and the opponents that staff made.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sqlx::QueryBuilder;
use sqlx::types::Json;
use tallgrass_rules::items::Health;
use tallgrass_rules::region::Progress;
use tallgrass_rules::ruleset::{Rules, Sheet};

use super::{Movement, Origin, Result, Tx, Writing};
use crate::model::{CampaignId, ChannelId, SheetId, TrainerKey};

/// One collection of Pokémon.
#[derive(Debug, Clone, Copy)]
#[doc(hidden)]
pub struct Owner {
    pub campaign: CampaignId,
    /// `None` for the campaign's opponents.
    pub trainer: Option<TrainerKey>,
    pub rules: Rules,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(rename_all = "snake_case")]
#[doc(hidden)]
pub enum Standing {
    Official,
    /// Caught on an expedition that has not ended.
    Unofficial,
    /// A catch that waits for staff.
    CatchToApprove,
    /// A new sheet that waits for staff.
    SheetToApprove,
}

#[derive(Debug, Clone, sqlx::FromRow)]
#[doc(hidden)]
pub struct StoredPokemon {
    pub id: SheetId,
    pub trainer_id: Option<TrainerKey>,
    #[sqlx(try_from = "String")]
    pub rules: Rules,
    /// No two in a collection have the same.
    pub name: String,
    pub rival: Option<String>,
    /// Orders the party. `None` in the box.
    pub slot: Option<u8>,
    pub standing: Standing,
    #[sqlx(json)]
    pub condition: Health,
    #[sqlx(json(nullable))]
    pub proposed: Option<Sheet>,
    #[sqlx(json)]
    pub sheet: Sheet,
}

/// A stored Pokémon without its sheet.
#[derive(Debug, Clone, sqlx::FromRow)]
#[doc(hidden)]
pub struct Listed {
    pub id: SheetId,
    pub name: String,
    pub rival: Option<String>,
    pub slot: Option<u8>,
}

impl Owner {
    pub(crate) fn staff(campaign: CampaignId, rules: Rules) -> Self {
        Self {
            campaign,
            trainer: None,
            rules,
        }
    }
}

impl Listed {
    /// What a stored opponent is met as: its trainer, or itself if it is wild.
    pub fn opponent_name(&self) -> &str {
        self.rival.as_deref().unwrap_or(&self.name)
    }
}

macro_rules! select_owned {
    ($columns:literal, $rest:literal, $owner:expr) => {
        sqlx::query_as(concat!(
            "SELECT ",
            $columns,
            " FROM pokemon WHERE trainer_id IS ? AND campaign_id = ? AND rules = ? ",
            $rest
        ))
        .bind($owner.trainer)
        .bind($owner.campaign)
        .bind($owner.rules.info().id)
    };
}

impl<M> Tx<M> {
    /// The party in order, then the box from the oldest.
    pub async fn collection(&mut self, owner: Owner) -> Result<Vec<Listed>> {
        // One row, since there may be thousands and each would cross between threads.
        let query = select_owned!(
            "json_group_array(json_array(id, name, rival, slot) ORDER BY slot NULLS LAST, id)",
            "",
            owner
        );
        let (Json(rows),): (Json<Vec<_>>,) = query.fetch_one(&mut *self.0).await?;
        let listed = |(id, name, rival, slot)| Listed {
            id,
            name,
            rival,
            slot,
        };
        Ok(rows.into_iter().map(listed).collect())
    }

    pub(crate) async fn several_pokemon(&mut self, ids: &[SheetId]) -> Result<Vec<StoredPokemon>> {
        let query =
            sqlx::query_as("SELECT * FROM pokemon WHERE id IN (SELECT value FROM json_each(?))");
        Ok(query.bind(Json(ids)).fetch_all(&mut *self.0).await?)
    }

    pub async fn party(&mut self, owner: Owner) -> Result<Vec<StoredPokemon>> {
        let query = select_owned!("*", "AND slot NOT NULL ORDER BY slot", owner);
        Ok(query.fetch_all(&mut *self.0).await?)
    }

    pub async fn pokemon(
        &mut self,
        campaign: CampaignId,
        id: SheetId,
    ) -> Result<Option<StoredPokemon>> {
        let query = sqlx::query_as("SELECT * FROM pokemon WHERE id = ? AND campaign_id = ?");
        Ok(query
            .bind(id)
            .bind(campaign)
            .fetch_optional(&mut *self.0)
            .await?)
    }

    pub(crate) async fn progress(&mut self, id: SheetId) -> Result<Progress> {
        let query = sqlx::query_scalar("SELECT progress FROM pokemon WHERE id = ?");
        let progress: Option<Json<_>> = query.bind(id).fetch_optional(&mut *self.0).await?;
        Ok(progress.map(|progress| progress.0).unwrap_or_default())
    }

    /// The channel of an expedition that the Pokémon is on.
    pub(crate) async fn expedition_with(&mut self, id: SheetId) -> Result<Option<ChannelId>> {
        let query = sqlx::query_scalar(
            "SELECT channel_id FROM travelling_pokemon JOIN travellers t ON t.id = traveller_id WHERE pokemon_id = ?",
        );
        Ok(query.bind(id).fetch_optional(&mut *self.0).await?)
    }

    /// A trainer's catches on their expeditions, in whichever game.
    pub async fn unofficial_catches(&mut self, trainer: TrainerKey) -> Result<Vec<StoredPokemon>> {
        let query = sqlx::query_as(
            "SELECT * FROM pokemon WHERE trainer_id = ? AND standing = ? ORDER BY id",
        );
        Ok(query
            .bind(trainer)
            .bind(Standing::Unofficial)
            .fetch_all(&mut *self.0)
            .await?)
    }
}

impl Tx<Writing> {
    /// Stores a new Pokémon, and gives it its id.
    pub async fn add_pokemon(
        &mut self,
        campaign: CampaignId,
        pokemon: &mut StoredPokemon,
    ) -> Result<()> {
        self.add_pokemon_for(campaign, pokemon, &Origin::unstated())
            .await
    }

    pub(crate) async fn add_pokemon_for(
        &mut self,
        campaign: CampaignId,
        pokemon: &mut StoredPokemon,
        origin: &Origin,
    ) -> Result<()> {
        let query = sqlx::query_scalar(
            "INSERT INTO pokemon
             (campaign_id, trainer_id, rules, name, rival, slot, standing, condition, sheet)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        );
        let query = query
            .bind(campaign)
            .bind(pokemon.trainer_id)
            .bind(pokemon.rules.info().id);
        let query = query
            .bind(&pokemon.name)
            .bind(&pokemon.rival)
            .bind(pokemon.slot);
        let query = query
            .bind(pokemon.standing)
            .bind(Json(pokemon.condition))
            .bind(Json(&pokemon.sheet));
        pokemon.id = query.fetch_one(&mut *self.0).await?;
        self.book(Movement::of_pokemon(pokemon, 1, origin).as_slice())
            .await
    }

    /// Makes `before` another trainer's, as `after`. `origins` are its leaving and its coming.
    pub(crate) async fn hand_over(
        &mut self,
        before: &StoredPokemon,
        after: &StoredPokemon,
        [leaving, coming]: [&Origin; 2],
    ) -> Result<()> {
        let query = sqlx::query("UPDATE pokemon SET trainer_id = ? WHERE id = ?");
        self.run(query.bind(after.trainer_id).bind(after.id))
            .await?;
        self.save_pokemon(after).await?;
        let rows = [
            Movement::of_pokemon(before, -1, leaving),
            Movement::of_pokemon(after, 1, coming),
        ];
        self.book(&rows.into_iter().flatten().collect_vec()).await
    }

    pub(crate) async fn save_progress(&mut self, id: SheetId, progress: &Progress) -> Result<()> {
        let query = sqlx::query("UPDATE pokemon SET progress = ? WHERE id = ?");
        self.run(query.bind(Json(progress)).bind(id)).await
    }

    pub async fn save_pokemon(&mut self, pokemon: &StoredPokemon) -> Result<()> {
        let query = sqlx::query(
            "UPDATE pokemon SET name = ?, slot = ?, standing = ?, condition = ?, proposed = ?, sheet = ?
             WHERE id = ?",
        );
        let query = query
            .bind(&pokemon.name)
            .bind(pokemon.slot)
            .bind(pokemon.standing);
        let query = query
            .bind(Json(pokemon.condition))
            .bind(pokemon.proposed.as_ref().map(Json));
        query
            .bind(Json(&pokemon.sheet))
            .bind(pokemon.id)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// Adds those that have no id yet, and stores the sheets of the others.
    pub(crate) async fn save_several_pokemon(
        &mut self,
        campaign: CampaignId,
        pokemon: &mut [StoredPokemon],
        origin: &Origin,
    ) -> Result<()> {
        if pokemon.is_empty() {
            return Ok(());
        }
        let is_new = |one: &&mut StoredPokemon| one.id == SheetId::default();
        let new = pokemon.iter_mut().filter(is_new).collect_vec();
        let SheetId(first) = self.reserve_sheet_ids(new.len() as u32).await?;
        let mut arrivals = Vec::new();
        for (id, one) in (first..).zip(new) {
            one.id = SheetId(id);
            arrivals.extend(Movement::of_pokemon(one, 1, origin));
        }
        let mut sql = QueryBuilder::new("INSERT INTO pokemon ");
        sql.push("(id, campaign_id, trainer_id, rules, name, rival, slot, standing, condition, proposed, sheet) ");
        sql.push_values(pokemon, |mut row, one| {
            row.push_bind(one.id)
                .push_bind(campaign)
                .push_bind(one.trainer_id);
            row.push_bind(one.rules.info().id).push_bind(&one.name);
            row.push_bind(&one.rival).push_bind(one.slot);
            row.push_bind(one.standing).push_bind(Json(one.condition));
            row.push_bind(one.proposed.as_ref().map(Json));
            row.push_bind(Json(&one.sheet));
        });
        sql.push(
            " ON CONFLICT (id) DO UPDATE SET proposed = excluded.proposed, sheet = excluded.sheet",
        );
        sql.build().persistent(false).execute(&mut *self.0).await?;
        self.book(&arrivals).await
    }

    /// Sets that many ids aside, and gives the first.
    pub(crate) async fn reserve_sheet_ids(&mut self, count: u32) -> Result<SheetId> {
        let query = sqlx::query_scalar(
            "INSERT INTO sqlite_sequence SELECT 'pokemon', 0 WHERE 'pokemon' NOT IN (SELECT name FROM sqlite_sequence);
             UPDATE sqlite_sequence SET seq = seq + ?1 WHERE name = 'pokemon' RETURNING seq - ?1 + 1",
        );
        Ok(query.bind(count).fetch_one(&mut *self.0).await?)
    }

    /// Makes these, in this order, the owner's whole party.
    pub async fn set_party(&mut self, owner: Owner, party: &[SheetId]) -> Result<()> {
        let query = sqlx::query(
            "UPDATE pokemon SET slot = (SELECT key FROM json_each(?1) WHERE value = pokemon.id)
             WHERE trainer_id = ?2 AND rules = ?3
                AND (slot NOT NULL OR id IN (SELECT value FROM json_each(?1)))",
        );
        query
            .bind(Json(party))
            .bind(owner.trainer)
            .bind(owner.rules.info().id)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    pub async fn delete_pokemon(&mut self, id: SheetId) -> Result<()> {
        self.delete_pokemon_for(id, &Origin::unstated()).await
    }

    pub(crate) async fn delete_pokemon_for(&mut self, id: SheetId, origin: &Origin) -> Result<()> {
        let query = sqlx::query_as("DELETE FROM pokemon WHERE id = ? RETURNING *");
        let gone = query.bind(id).fetch_optional(&mut *self.0).await?;
        let row = gone.and_then(|gone| Movement::of_pokemon(&gone, -1, origin));
        self.book(row.as_slice()).await
    }

    /// Heals and cures all of a trainer's Pokémon.
    pub async fn heal_all(&mut self, trainer: TrainerKey) -> Result<()> {
        let query = sqlx::query(
            "UPDATE pokemon SET condition = ?1 WHERE trainer_id = ?2 AND condition != ?1",
        );
        query
            .bind(Json(Health::default()))
            .bind(trainer)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }
}

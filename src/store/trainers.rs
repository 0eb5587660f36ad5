//! People, their trainers, and what they have proposed.

use std::collections::HashMap;
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use tallgrass_rules::ruleset::Rules;

use super::{Owner, Result, Tx, Writing};
use crate::model::cast::Names;
use crate::model::{
    CampaignId, ChannelId, LogId, PersonId, ProposalId, ServerId, TrainerKey, TrainerProfile,
    UnixTime, UserId, cast,
};

/// A trainer's older proposals lapse.
const PROPOSALS_KEPT: u32 = 20;
pub const FORGOTTEN: &str = "A forgotten player";

#[derive(Debug, Clone, Default, sqlx::FromRow)]
#[doc(hidden)]
pub struct Trainer {
    pub id: TrainerKey,
    pub campaign_id: CampaignId,
    pub person_id: PersonId,
    /// `None` once they are forgotten.
    pub user_id: Option<UserId>,
    pub name: String,
    #[sqlx(json)]
    pub profile: TrainerProfile,
    /// Where the latest of their expeditions is.
    pub expedition: Option<ChannelId>,
}

/// What a trainer has had in a game, where the campaign gives it only once.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(rename_all = "snake_case")]
pub(crate) enum Grant {
    Starter,
    Kit,
    OrdersHint,
    Money,
}

impl Trainer {
    /// What stands for their name in stored text.
    pub fn token(&self) -> String {
        cast::token(self.id)
    }

    pub(crate) fn owner(&self, rules: Rules) -> Owner {
        Owner {
            trainer: Some(self.id),
            ..Owner::staff(self.campaign_id, rules)
        }
    }
}

/// Their [token](Trainer::token), so that a trainer can stand in a sentence.
impl std::fmt::Display for Trainer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.token())
    }
}

impl<M> Tx<M> {
    pub async fn person(&mut self, server: ServerId, user: UserId) -> Result<Option<PersonId>> {
        let query = sqlx::query_scalar("SELECT id FROM people WHERE server_id = ? AND user_id = ?");
        Ok(query
            .bind(server)
            .bind(user)
            .fetch_optional(&mut *self.0)
            .await?)
    }

    /// A person's latest.
    pub(crate) async fn absence(&mut self, person: PersonId) -> Result<Option<Range<UnixTime>>> {
        let query = sqlx::query_as(
            "SELECT away_since, away_until FROM people WHERE id = ? AND away_until NOT NULL",
        );
        let found = query.bind(person).fetch_optional(&mut *self.0).await?;
        Ok(found.map(|(since, until)| since..until))
    }

    pub async fn trainer(&mut self, id: TrainerKey) -> Result<Trainer> {
        let query = sqlx::query_as(
            "SELECT t.*, p.user_id FROM trainers t JOIN people p ON p.id = t.person_id WHERE t.id = ?",
        );
        Ok(query.bind(id).fetch_one(&mut *self.0).await?)
    }

    /// Each user's name in this campaign, or else in another of the server.
    pub(crate) async fn player_names(
        &mut self,
        server: ServerId,
        campaign: Option<CampaignId>,
        users: &[UserId],
    ) -> Result<Vec<(UserId, String)>> {
        // SQLite takes a bare column from the row that gave the maximum.
        let query = sqlx::query_as(
            "SELECT p.user_id, t.name, max(iif(t.campaign_id IS ?, t.chosen, -1)) FROM people p
             JOIN trainers t ON t.person_id = p.id
             WHERE p.server_id = ? AND p.user_id IN (SELECT value FROM json_each(?)) GROUP BY p.user_id",
        );
        let query = query.bind(campaign).bind(server).bind(Json(users));
        Ok(query.fetch_all(&mut *self.0).await?)
    }

    pub(crate) async fn has_had(
        &mut self,
        trainer: TrainerKey,
        rules: Rules,
        what: Grant,
    ) -> Result<bool> {
        let query = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM grants WHERE trainer_id = ? AND rules = ? AND what = ?)",
        );
        let query = query.bind(trainer).bind(rules.info().id).bind(what);
        Ok(query.fetch_one(&mut *self.0).await?)
    }

    /// All that the trainer has had, each after its game's id.
    pub(crate) async fn grants(&mut self, trainer: TrainerKey) -> Result<Vec<(String, Grant)>> {
        let query = sqlx::query_as("SELECT rules, what FROM grants WHERE trainer_id = ?");
        Ok(query.bind(trainer).fetch_all(&mut *self.0).await?)
    }

    /// The names of those trainers who belong to the server.
    pub async fn names(
        &mut self,
        server: ServerId,
        trainers: &[TrainerKey],
    ) -> Result<HashMap<TrainerKey, String>> {
        let query = sqlx::query_as(
            "SELECT t.id, t.name FROM json_each(?) wanted
             CROSS JOIN trainers t ON t.id = wanted.value
             CROSS JOIN people p ON p.id = t.person_id WHERE p.server_id = ?",
        );
        let names = query
            .bind(Json(trainers))
            .bind(server)
            .fetch_all(&mut *self.0)
            .await?;
        Ok(names.into_iter().collect())
    }

    /// The names of those trainers who belong to the campaign.
    pub(crate) async fn names_in(
        &mut self,
        campaign: CampaignId,
        trainers: &[TrainerKey],
    ) -> Result<HashMap<TrainerKey, String>> {
        let query = sqlx::query_as(
            "SELECT t.id, t.name FROM json_each(?) wanted
             CROSS JOIN trainers t ON t.id = wanted.value WHERE t.campaign_id = ?",
        );
        let query = query.bind(Json(trainers)).bind(campaign);
        Ok(query.fetch_all(&mut *self.0).await?.into_iter().collect())
    }

    /// A person's trainers, with their names.
    pub(crate) async fn trainers_of(&mut self, person: PersonId) -> Result<Names> {
        let query = sqlx::query_as("SELECT id, name FROM trainers WHERE person_id = ?");
        Ok(query
            .bind(person)
            .fetch_all(&mut *self.0)
            .await?
            .into_iter()
            .collect())
    }

    pub async fn has_proposal(&mut self, id: ProposalId) -> Result<bool> {
        let query = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM proposals WHERE id = ?)");
        Ok(query.bind(id).fetch_one(&mut *self.0).await?)
    }
}

impl Tx<Writing> {
    pub(crate) async fn set_absence(
        &mut self,
        person: PersonId,
        time: Range<UnixTime>,
    ) -> Result<()> {
        let query = sqlx::query("UPDATE people SET away_since = ?, away_until = ? WHERE id = ?");
        self.run(query.bind(time.start).bind(time.end).bind(person))
            .await
    }

    /// Records a grant, and says whether it is the trainer's first.
    pub(crate) async fn grant(
        &mut self,
        trainer: TrainerKey,
        rules: Rules,
        what: Grant,
    ) -> Result<bool> {
        let query = sqlx::query("INSERT OR IGNORE INTO grants VALUES (?, ?, ?)");
        let query = query.bind(trainer).bind(rules.info().id).bind(what);
        Ok(query.execute(&mut *self.0).await?.rows_affected() == 1)
    }

    /// Keeps a battle out of its trainers' records.
    pub(crate) async fn mark_as_practice(&mut self, battle: LogId) -> Result<()> {
        let query = sqlx::query("INSERT INTO practice VALUES (?)");
        query.bind(battle).execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn create_trainer(
        &mut self,
        server: ServerId,
        campaign: CampaignId,
        user: UserId,
        name: &str,
    ) -> Result<Trainer> {
        let add_person =
            sqlx::query("INSERT OR IGNORE INTO people (server_id, user_id) VALUES (?, ?)");
        add_person
            .bind(server)
            .bind(user)
            .execute(&mut *self.0)
            .await?;
        let query = sqlx::query_scalar(
            "INSERT INTO trainers (campaign_id, person_id, name, profile)
             SELECT ?, id, ?, '{}' FROM people WHERE server_id = ? AND user_id = ? RETURNING id",
        );
        let query = query.bind(campaign).bind(name).bind(server).bind(user);
        let id = query.fetch_one(&mut *self.0).await?;
        self.trainer(id).await
    }

    pub async fn save_trainer(&mut self, trainer: &Trainer) -> Result<()> {
        let query =
            sqlx::query("UPDATE trainers SET name = ?, profile = ?, expedition = ? WHERE id = ?");
        let query = query
            .bind(&trainer.name)
            .bind(Json(&trainer.profile))
            .bind(trainer.expedition);
        query.bind(trainer.id).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Cuts a person off from their user and deletes what they own. Their rolls stay, nameless.
    pub async fn forget(&mut self, person: PersonId) -> Result<()> {
        macro_rules! delete_owned {
            ($table:literal) => {
                concat!(
                    "DELETE FROM ",
                    $table,
                    " WHERE trainer_id IN (SELECT id FROM trainers WHERE person_id = ?)"
                )
            };
        }
        for statement in [
            delete_owned!("pokemon"),
            delete_owned!("bags"),
            delete_owned!("valuables"),
            delete_owned!("tallies"),
            delete_owned!("proposals"),
            "DELETE FROM trades WHERE ?1 IN (SELECT person_id FROM trainers WHERE id IN (maker_id, taker_id))",
            concat!(
                delete_owned!("notes"),
                " AND entry ->> 'sheet_change' NOT NULL"
            ),
            "UPDATE people SET user_id = NULL, name = NULL, erasing = 1, away_since = NULL, away_until = NULL WHERE id = ?",
        ] {
            sqlx::query(statement)
                .bind(person)
                .execute(&mut *self.0)
                .await?;
        }
        let rename = sqlx::query(
            "UPDATE trainers SET name = ?, profile = '{}', expedition = NULL, image = NULL WHERE person_id = ?",
        );
        rename
            .bind(FORGOTTEN)
            .bind(person)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    pub async fn add_proposal(
        &mut self,
        trainer: TrainerKey,
        channel: ChannelId,
        proposal: &(impl Serialize + Sync),
    ) -> Result<ProposalId> {
        let lapse = sqlx::query(
            "DELETE FROM proposals WHERE id IN
             (SELECT id FROM proposals WHERE trainer_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        );
        lapse
            .bind(trainer)
            .bind(PROPOSALS_KEPT)
            .execute(&mut *self.0)
            .await?;
        let query = sqlx::query_scalar(
            "INSERT INTO proposals (trainer_id, channel_id, proposal) VALUES (?, ?, ?) RETURNING id",
        );
        Ok(query
            .bind(trainer)
            .bind(channel)
            .bind(Json(proposal))
            .fetch_one(&mut *self.0)
            .await?)
    }

    /// Removes a proposal that was made in this channel, and gives it with its maker.
    pub async fn take_proposal<P: DeserializeOwned>(
        &mut self,
        id: ProposalId,
        channel: ChannelId,
    ) -> Result<Option<(TrainerKey, P)>> {
        let query = sqlx::query_as(
            "DELETE FROM proposals WHERE id = ? AND channel_id = ? RETURNING trainer_id, proposal",
        );
        let found: Option<(TrainerKey, String)> = query
            .bind(id)
            .bind(channel)
            .fetch_optional(&mut *self.0)
            .await?;
        found
            .map(|(maker, json)| Ok((maker, serde_json::from_str(&json)?)))
            .transpose()
    }

    /// For one that was taken, and has more answers to come.
    pub(crate) async fn put_proposal_back(
        &mut self,
        id: ProposalId,
        trainer: TrainerKey,
        channel: ChannelId,
        proposal: &(impl Serialize + Sync),
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO proposals (id, trainer_id, channel_id, proposal) VALUES (?, ?, ?, ?)",
        );
        let query = query
            .bind(id)
            .bind(trainer)
            .bind(channel)
            .bind(Json(proposal));
        query.execute(&mut *self.0).await?;
        Ok(())
    }
}

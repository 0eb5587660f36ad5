//! Servers, campaigns, their links and their additions to the dex.

use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row};
use tallgrass_rules::dex::Layer;

use super::characters::played_here;
use super::{Batch, Result, Trainer, Tx, Writing};
use crate::model::{CampaignId, ChannelId, RoleId, ServerId, Settings, UnixTime, UserId};

#[derive(Debug, Clone, Default, sqlx::FromRow)]
#[doc(hidden)]
pub struct Campaign {
    pub id: CampaignId,
    pub channel_id: ChannelId,
    #[sqlx(json)]
    pub settings: Settings,
}

/// What holds for all of a server's campaigns.
#[derive(Debug, Clone, Copy, sqlx::FromRow)]
pub struct ServerSettings {
    pub staff_role_id: Option<RoleId>,
    pub inbox_channel_id: Option<ChannelId>,
    pub away_days: u16,
}

/// A server, the channel that names the campaign, and the channel or thread itself.
type Whereabouts = (ServerId, ChannelId, ChannelId);

/// What is stored about where a person is, and who they are there.
#[derive(Default)]
pub struct Surroundings {
    pub staff_role: Option<RoleId>,
    pub is_being_purged: bool,
    pub campaign: Option<Campaign>,
    pub trainer: Option<Trainer>,
    /// As the server showed it when they last did something.
    pub player_name: Option<String>,
}

impl Batch {
    /// Every action starts with this, so it is one statement. It gives one row, or none.
    fn surroundings(&mut self, (server, home, here): Whereabouts, user: UserId) {
        self.statement(concat!(
            "SELECT s.staff_role_id, s.purging, c.id AS campaign, c.channel_id, c.settings, t.*,
                p.user_id, p.name AS player_name
             FROM servers s
             LEFT JOIN campaigns c ON c.server_id = s.id AND c.id = coalesce(
                (SELECT campaign_id FROM links WHERE channel_id = ?),
                (SELECT id FROM campaigns WHERE server_id = s.id AND channel_id = ?))
             LEFT JOIN people p ON p.server_id = s.id AND p.user_id = ?
             LEFT JOIN trainers t ON t.id = ",
            played_here!(),
            " WHERE s.id = ?"
        ));
        self.bind(home).bind(home).bind(user);
        self.bind(here).bind(here).bind(server);
    }
}

impl Surroundings {
    fn of(rows: &[SqliteRow]) -> Result<Self> {
        let Some(row) = rows.first() else {
            return Ok(Self::default());
        };
        let campaign = |id| -> sqlx::Result<_> {
            Ok(Campaign {
                id,
                channel_id: row.try_get("channel_id")?,
                settings: row.try_get::<Json<_>, _>("settings")?.0,
            })
        };
        let id_in = |column| row.try_get::<Option<i64>, _>(column);
        Ok(Self {
            staff_role: row.try_get("staff_role_id")?,
            is_being_purged: row.try_get("purging")?,
            campaign: id_in("campaign")?
                .map(CampaignId)
                .map(campaign)
                .transpose()?,
            trainer: id_in("id")?.map(|_| Trainer::from_row(row)).transpose()?,
            player_name: row.try_get("player_name")?,
        })
    }
}

impl<M> Tx<M> {
    pub(crate) async fn surroundings(
        &mut self,
        at: Whereabouts,
        user: UserId,
    ) -> Result<Surroundings> {
        let ask = Batch::of(|batch| batch.surroundings(at, user));
        Surroundings::of(&ask.run(&mut self.0).await?)
    }

    /// The server must be stored, as it is once it has a campaign.
    pub(crate) async fn server_settings(&mut self, server: ServerId) -> Result<ServerSettings> {
        let query = sqlx::query_as("SELECT * FROM servers WHERE id = ?");
        Ok(query.bind(server).fetch_one(&mut *self.0).await?)
    }

    pub async fn staff_role(&mut self, server: ServerId) -> Result<Option<RoleId>> {
        let query = sqlx::query_scalar("SELECT staff_role_id FROM servers WHERE id = ?");
        Ok(query
            .bind(server)
            .fetch_optional(&mut *self.0)
            .await?
            .flatten())
    }

    /// The campaign that a channel plays: the one that it is linked to, else its own.
    pub async fn campaign_in(
        &mut self,
        server: ServerId,
        channel: ChannelId,
    ) -> Result<Option<Campaign>> {
        let query = sqlx::query_as(
            "SELECT id, channel_id, settings FROM campaigns WHERE server_id = ?1 AND id = coalesce(
                (SELECT campaign_id FROM links WHERE channel_id = ?2),
                (SELECT id FROM campaigns WHERE server_id = ?1 AND channel_id = ?2))",
        );
        Ok(query
            .bind(server)
            .bind(channel)
            .fetch_optional(&mut *self.0)
            .await?)
    }

    pub async fn campaign(&mut self, id: CampaignId) -> Result<Campaign> {
        let query = sqlx::query_as("SELECT id, channel_id, settings FROM campaigns WHERE id = ?");
        Ok(query.bind(id).fetch_one(&mut *self.0).await?)
    }

    pub async fn linked_channels(&mut self, campaign: CampaignId) -> Result<Vec<ChannelId>> {
        let query = sqlx::query_scalar("SELECT channel_id FROM links WHERE campaign_id = ?");
        Ok(query.bind(campaign).fetch_all(&mut *self.0).await?)
    }

    pub async fn homebrew(&mut self, campaign: CampaignId) -> Result<Option<Layer>> {
        let query =
            sqlx::query_scalar("SELECT homebrew FROM campaigns WHERE id = ? AND homebrew NOT NULL");
        let layer: Option<Json<Layer>> = query.bind(campaign).fetch_optional(&mut *self.0).await?;
        Ok(layer.map(|layer| layer.0))
    }

    /// The imported dex with its revision, if there is one later than `known`.
    pub async fn imported_dex(&mut self, known: i64) -> Result<Option<(i64, Layer)>> {
        let query = sqlx::query_as("SELECT revision, layer FROM imported_dex WHERE revision > ?");
        let found: Option<(i64, Json<Layer>)> =
            query.bind(known).fetch_optional(&mut *self.0).await?;
        Ok(found.map(|(revision, layer)| (revision, layer.0)))
    }
}

impl Tx<Writing> {
    /// [Claims the interaction](Self::claim_interaction) in the same trip. `None` if it was handled
    /// before.
    pub(crate) async fn claim_in_surroundings(
        &mut self,
        (interaction, at): (u64, UnixTime),
        whereabouts: Whereabouts,
        user: UserId,
    ) -> Result<Option<Surroundings>> {
        let mut ask = Batch::of(|batch| batch.claim_interaction(interaction, at));
        ask.surroundings(whereabouts, user);
        match &ask.run(&mut self.0).await?[..] {
            [claim, rest @ ..] if claim.try_get(0)? => Surroundings::of(rest).map(Some),
            _ => Ok(None),
        }
    }

    pub(crate) async fn set_inbox_channel(
        &mut self,
        server: ServerId,
        channel: Option<ChannelId>,
    ) -> Result<()> {
        let query = sqlx::query("UPDATE servers SET inbox_channel_id = ? WHERE id = ?");
        self.run(query.bind(channel).bind(server)).await
    }

    pub(crate) async fn set_away_days(&mut self, server: ServerId, days: u16) -> Result<()> {
        let query = sqlx::query("UPDATE servers SET away_days = ? WHERE id = ?");
        self.run(query.bind(days).bind(server)).await
    }

    pub async fn set_staff_role(&mut self, server: ServerId, role: Option<RoleId>) -> Result<()> {
        let query = sqlx::query("UPDATE servers SET staff_role_id = ? WHERE id = ?");
        query.bind(role).bind(server).execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn create_campaign(
        &mut self,
        server: ServerId,
        channel: ChannelId,
    ) -> Result<Campaign> {
        let add_server = sqlx::query("INSERT OR IGNORE INTO servers (id) VALUES (?)");
        add_server.bind(server).execute(&mut *self.0).await?;
        let query = sqlx::query_as(
            "INSERT INTO campaigns (server_id, channel_id, settings) VALUES (?, ?, ?)
             RETURNING id, channel_id, settings",
        );
        let query = query
            .bind(server)
            .bind(channel)
            .bind(Json(Settings::default()));
        Ok(query.fetch_one(&mut *self.0).await?)
    }

    pub async fn save_settings(&mut self, campaign: &Campaign) -> Result<()> {
        let query = sqlx::query("UPDATE campaigns SET settings = ? WHERE id = ?");
        query
            .bind(Json(&campaign.settings))
            .bind(campaign.id)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// `None` gives the channel its own campaign back.
    pub async fn link(&mut self, channel: ChannelId, to: Option<CampaignId>) -> Result<()> {
        let query = match to {
            Some(to) => {
                sqlx::query("REPLACE INTO links (campaign_id, channel_id) VALUES (?, ?)").bind(to)
            }
            None => sqlx::query("DELETE FROM links WHERE channel_id = ?"),
        };
        query.bind(channel).execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn save_homebrew(&mut self, campaign: CampaignId, layer: &Layer) -> Result<()> {
        let query = sqlx::query("UPDATE campaigns SET homebrew = ? WHERE id = ?");
        query
            .bind(Json(layer))
            .bind(campaign)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    pub async fn replace_imported_dex(&mut self, layer: &Layer) -> Result<()> {
        sqlx::query("DELETE FROM imported_dex")
            .execute(&mut *self.0)
            .await?;
        let query = sqlx::query("INSERT INTO imported_dex (layer) VALUES (?)");
        query.bind(Json(layer)).execute(&mut *self.0).await?;
        Ok(())
    }
}

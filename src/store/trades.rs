//! Trades that are on offer, or wait for staff.

use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use tallgrass_rules::region::Goods;
use tallgrass_rules::ruleset::Rules;

use super::{Result, Tx, Writing};
use crate::model::{ChannelId, DAY, ServerId, SheetId, TradeId, TrainerKey, UnixTime};

/// An offer lapses after this many, unless it is accepted.
pub const TRADE_DAYS: i64 = 7;

#[derive(Debug, Clone, sqlx::FromRow)]
pub struct Trade {
    pub id: TradeId,
    pub maker_id: TrainerKey,
    pub taker_id: TrainerKey,
    pub channel_id: ChannelId,
    /// It waits for staff.
    pub accepted: bool,
    #[sqlx(json)]
    pub terms: TradeTerms,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TradeTerms {
    pub rules: Rules,
    /// The maker's.
    pub given: Lot,
    pub taken: Lot,
}

/// What one side hands over.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Lot {
    pub goods: Goods,
    pub pokemon: Vec<Offered>,
    /// All of it, as the offer showed it.
    pub words: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Offered {
    pub name: String,
    /// With the digest of its sheet. `None` if a secret team has none of that name.
    pub sheet: Option<(SheetId, u32)>,
}

impl<M> Tx<M> {
    /// A trade of this server that has not lapsed.
    pub(crate) async fn trade(
        &mut self,
        server: ServerId,
        id: TradeId,
        now: UnixTime,
    ) -> Result<Option<Trade>> {
        let query = sqlx::query_as(
            "SELECT d.* FROM trades d JOIN trainers t ON t.id = d.maker_id JOIN campaigns c ON c.id = t.campaign_id
             WHERE d.id = ? AND c.server_id = ? AND (accepted OR at > ?)",
        );
        let query = query.bind(id).bind(server).bind(now - TRADE_DAYS * DAY);
        Ok(query.fetch_optional(&mut *self.0).await?)
    }

    /// Those that wait for the server's staff, from the oldest.
    pub(crate) async fn accepted_trades(&mut self, server: ServerId) -> Result<Vec<Trade>> {
        let query = sqlx::query_as(
            "SELECT d.* FROM campaigns c JOIN trainers t ON t.campaign_id = c.id JOIN trades d ON d.maker_id = t.id
             WHERE c.server_id = ? AND accepted ORDER BY d.id",
        );
        Ok(query.bind(server).fetch_all(&mut *self.0).await?)
    }
}

impl Tx<Writing> {
    /// Deletes a trainer's offers that have lapsed, and counts the others.
    pub(crate) async fn open_offers(&mut self, maker: TrainerKey, now: UnixTime) -> Result<u32> {
        let query = sqlx::query_scalar(
            "DELETE FROM trades WHERE maker_id = ?1 AND NOT accepted AND at <= ?2;
             SELECT count(*) FROM trades WHERE maker_id = ?1",
        );
        let query = query.bind(maker).bind(now - TRADE_DAYS * DAY);
        Ok(query.fetch_one(&mut *self.0).await?)
    }

    /// Stores a new trade, and gives it its id.
    pub(crate) async fn add_trade(&mut self, trade: &mut Trade, at: UnixTime) -> Result<()> {
        let query = sqlx::query_scalar(
            "INSERT INTO trades (maker_id, taker_id, channel_id, at, terms) VALUES (?, ?, ?, ?, ?) RETURNING id",
        );
        let query = query
            .bind(trade.maker_id)
            .bind(trade.taker_id)
            .bind(trade.channel_id);
        trade.id = query
            .bind(at)
            .bind(Json(&trade.terms))
            .fetch_one(&mut *self.0)
            .await?;
        Ok(())
    }

    pub(crate) async fn mark_accepted(&mut self, id: TradeId) -> Result<()> {
        self.run(sqlx::query("UPDATE trades SET accepted = 1 WHERE id = ?").bind(id))
            .await
    }

    pub(crate) async fn delete_trade(&mut self, id: TradeId) -> Result<()> {
        self.run(sqlx::query("DELETE FROM trades WHERE id = ?").bind(id))
            .await
    }
}

//! Deleting a server or a person, in transactions that are each too short to hold anyone up.

use std::time::Duration;

use sqlx::types::Json;

use super::{Result, Store, Tx, Writing};
use crate::model::{LogId, PersonId, ServerId, UnixTime};

/// Lets in a bot that shares the database with the command line.
const PAUSE: Duration = Duration::from_millis(5);

/// Each deletes some of what a server has much of, and is repeated until it finds nothing.
const BULK: [&str; 7] = [
    "DELETE FROM outbox WHERE id IN (SELECT id FROM outbox WHERE server_id = ? LIMIT 200)",
    "DELETE FROM rolls WHERE id IN (SELECT id FROM rolls WHERE server_id = ? LIMIT 500)",
    "DELETE FROM showings WHERE (log_id, last_roll) IN (SELECT s.log_id, s.last_roll FROM campaigns c
     JOIN logs l ON l.campaign_id = c.id JOIN showings s ON s.log_id = l.id WHERE c.server_id = ? LIMIT 2000)",
    "DELETE FROM logs WHERE id IN (SELECT l.id FROM campaigns c
     JOIN logs l ON l.campaign_id = c.id WHERE c.server_id = ? LIMIT 10)",
    "DELETE FROM notes WHERE id IN (SELECT n.id FROM campaigns c
     JOIN notes n ON n.campaign_id = c.id WHERE c.server_id = ? LIMIT 1000)",
    "DELETE FROM ledger WHERE id IN (SELECT l.id FROM campaigns c
     JOIN ledger l ON l.campaign_id = c.id WHERE c.server_id = ? LIMIT 1000)",
    "DELETE FROM pokemon WHERE id IN (SELECT p.id FROM campaigns c
     JOIN pokemon p ON p.campaign_id = c.id WHERE c.server_id = ? LIMIT 500)",
];

impl Store {
    /// Deletes a server that is [marked](Tx::mark_for_purge).
    pub(crate) async fn finish_purge(&self, server: ServerId) -> Result<()> {
        let mut statements = &BULK[..];
        loop {
            let mut tx = self.write().await?;
            // Someone else may have finished the purge, and the server may have begun anew.
            if !tx.servers_to_purge().await?.contains(&server) {
                return Ok(());
            }
            let Some((&statement, later)) = statements.split_first() else {
                tx.purge(server).await?;
                return tx.commit().await;
            };
            let deleted = sqlx::query(statement).bind(server).execute(&mut *tx.0);
            if deleted.await?.rows_affected() == 0 {
                statements = later;
                continue;
            }
            tx.commit().await?;
            tokio::time::sleep(PAUSE).await;
        }
    }
}

impl<M> Tx<M> {
    pub(crate) async fn servers_to_purge(&mut self) -> Result<Vec<ServerId>> {
        let query = sqlx::query_scalar("SELECT id FROM servers WHERE purging");
        Ok(query.fetch_all(&mut *self.0).await?)
    }

    /// Those who are [forgotten](Self::forget), and whose battles may still hold something of theirs.
    pub(crate) async fn people_to_erase(&mut self) -> Result<Vec<PersonId>> {
        let query = sqlx::query_scalar("SELECT id FROM people WHERE erasing");
        Ok(query.fetch_all(&mut *self.0).await?)
    }

    /// Those in which they had a seat, and any with an undo, which may have taken a seat away.
    pub(crate) async fn battles_with_traces_of(&mut self, person: PersonId) -> Result<Vec<LogId>> {
        let query = sqlx::query_scalar(
            "SELECT s.battle_id FROM trainers t JOIN seats s ON s.trainer_id = t.id WHERE t.person_id = ?1
             UNION SELECT l.id FROM trainers t JOIN logs l ON l.campaign_id = t.campaign_id
             WHERE t.person_id = ?1 AND EXISTS (SELECT 1 FROM steps WHERE battle_id = l.id AND voided_by NOT NULL)",
        );
        Ok(query.bind(person).fetch_all(&mut *self.0).await?)
    }
}

impl Tx<Writing> {
    /// Closes the server to every action. Returns whether anything is stored about it.
    pub(crate) async fn mark_for_purge(&mut self, server: ServerId) -> Result<bool> {
        let query = sqlx::query("UPDATE servers SET purging = 1 WHERE id = ?");
        Ok(query
            .bind(server)
            .execute(&mut *self.0)
            .await?
            .rows_affected()
            > 0)
    }

    /// Deletes all that is stored about a server, at once. Nothing but a purge can delete a roll.
    pub async fn purge(&mut self, server: ServerId) -> Result<()> {
        self.mark_for_purge(server).await?;
        let query = sqlx::query(
            "DELETE FROM rolls WHERE server_id = ?1; DELETE FROM servers WHERE id = ?1",
        );
        query.bind(server).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Notes which servers the bot has left, and marks for a purge those that it left by `long_ago`.
    pub(crate) async fn note_presence(
        &mut self,
        present: &[ServerId],
        now: UnixTime,
        long_ago: UnixTime,
    ) -> Result<()> {
        let query = sqlx::query(
            "UPDATE servers SET left_at = NULL
             WHERE left_at NOT NULL AND id IN (SELECT value FROM json_each(?1));
             UPDATE servers SET left_at = ?2
             WHERE left_at IS NULL AND id NOT IN (SELECT value FROM json_each(?1));
             UPDATE servers SET purging = 1 WHERE left_at <= ?3",
        );
        let query = query.bind(Json(present)).bind(now).bind(long_ago);
        query.execute(&mut *self.0).await?;
        Ok(())
    }

    /// Deletes some of a forgotten person's rows of the ledger, and says whether there were any.
    pub(crate) async fn erase_from_ledger(&mut self, person: PersonId) -> Result<bool> {
        let query = sqlx::query(
            "DELETE FROM ledger WHERE id IN (SELECT id FROM ledger WHERE person_id = ? LIMIT 1000)",
        );
        Ok(query
            .bind(person)
            .execute(&mut *self.0)
            .await?
            .rows_affected()
            > 0)
    }

    pub(crate) async fn mark_erased(&mut self, person: PersonId) -> Result<()> {
        let query = sqlx::query("UPDATE people SET erasing = 0 WHERE id = ?");
        query.bind(person).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Takes what these speakers said out of these steps.
    pub(crate) async fn erase_narration(
        &mut self,
        battle: LogId,
        steps: &[u32],
        speakers: &[String],
    ) -> Result<()> {
        let query = sqlx::query(
            "UPDATE steps SET entries = (
                SELECT json_group_array(json(entry.value) ORDER BY entry.key) FROM json_each(entries) entry
                WHERE coalesce(entry.value ->> '$.said.who', '') NOT IN (SELECT value FROM json_each(?3)))
             WHERE battle_id = ?1 AND number IN (SELECT value FROM json_each(?2))",
        );
        let query = query.bind(battle).bind(Json(steps)).bind(Json(speakers));
        query.execute(&mut *self.0).await?;
        Ok(())
    }

    /// A running battle's state is left alone, since its snapshots depend on its very bytes. Nobody
    /// with a seat in one can be forgotten.
    pub(crate) async fn erase_picture(&mut self, battle: LogId, address: &str) -> Result<()> {
        let query = sqlx::query(
            "UPDATE steps SET deed = replace(deed, ?2, ?3) WHERE battle_id = ?1 AND instr(deed, ?2);
             UPDATE battles SET state = replace(state, ?2, ?3) WHERE id = ?1 AND ended_at NOT NULL",
        );
        let field = |value: serde_json::Value| format!("\"image\":{value}");
        let (with, without) = (field(address.into()), field(serde_json::Value::Null));
        let query = query.bind(battle).bind(with).bind(without);
        query.execute(&mut *self.0).await?;
        Ok(())
    }
}

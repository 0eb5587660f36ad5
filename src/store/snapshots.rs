//! The state before each step of a running battle, for undo.

use sqlx::types::Json;

use super::patch::Patch;
use super::{Batch, BattleRow, Result, StoreError, Tx, Writing};
use crate::model::LogId;

impl Batch {
    /// Keeps the state before the battle's latest step, as far as it differs.
    pub fn make_undoable(&mut self, battle: &BattleRow, before: &str) {
        let patch = Patch::between(&battle.state, before);
        self.add_snapshot(battle.id, battle.steps, patch);
    }

    fn add_snapshot(&mut self, battle: LogId, step: u32, patch: Patch) {
        self.statement("INSERT INTO snapshots VALUES (?, ?, ?)");
        self.bind(battle).bind(step).bind(Json(patch));
    }
}

impl<M> Tx<M> {
    /// The steps that can still be undone, from the latest.
    pub async fn undoable_steps(&mut self, battle: LogId) -> Result<Vec<u32>> {
        let query =
            sqlx::query_scalar("SELECT step FROM snapshots WHERE battle_id = ? ORDER BY step DESC");
        Ok(query.bind(battle).fetch_all(&mut *self.0).await?)
    }
}

impl Tx<Writing> {
    /// Keeps the whole state before a step.
    pub async fn add_snapshot(&mut self, battle: LogId, step: u32, before: &str) -> Result<()> {
        let patch = Patch::whole(before);
        self.batch(|batch| batch.add_snapshot(battle, step, patch))
            .await
    }

    /// Marks the steps from `first` on as undone by step `by`, and gives the state before them. It
    /// must be stored as it is, since the snapshots that remain are patches on it.
    pub async fn void_steps(&mut self, battle: LogId, first: u32, by: u32) -> Result<String> {
        let patches = sqlx::query_scalar(
            "SELECT patch FROM snapshots WHERE battle_id = ? AND step >= ? ORDER BY step DESC",
        );
        let patches = patches.bind(battle).bind(first).fetch_all(&mut *self.0);
        let patches: Vec<Json<Patch>> = patches.await?;
        let now = self.battle(battle).await?.ok_or(sqlx::Error::RowNotFound)?;
        let before = (patches
            .iter()
            .try_fold(now.state, |later, patch| patch.apply(&later)))
        .ok_or(StoreError::BadSnapshot(battle))?;
        let mark = sqlx::query(
            "UPDATE steps SET voided_by = ?3 WHERE battle_id = ?1
             AND number IN (SELECT step FROM snapshots WHERE battle_id = ?1 AND step >= ?2)",
        );
        mark.bind(battle)
            .bind(first)
            .bind(by)
            .execute(&mut *self.0)
            .await?;
        self.drop_snapshots(battle, first).await?;
        Ok(before)
    }

    pub async fn drop_snapshots(&mut self, battle: LogId, from_step: u32) -> Result<()> {
        let query = sqlx::query("DELETE FROM snapshots WHERE battle_id = ? AND step >= ?");
        query
            .bind(battle)
            .bind(from_step)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }
}

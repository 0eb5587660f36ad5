//! Battles, the players' seats in them, and their steps.

use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use tallgrass_rules::battle::{Intent, TrainerId};
use tallgrass_rules::ruleset::Rules;

use super::{Result, Trainer, Tx};
use crate::model::{
    CampaignId, ChannelId, Deed, Entry, LogId, PersonId, ServerId, SheetId, TrainerKey, UnixTime,
};

/// The version of the JSON in `battles.state`.
const STATE_FORMAT: u32 = 1;

#[derive(Debug, Clone, sqlx::FromRow)]
pub struct BattleRow {
    pub id: LogId,
    pub channel_id: ChannelId,
    #[sqlx(try_from = "String")]
    pub rules: Rules,
    pub rules_version: String,
    pub started_at: UnixTime,
    pub ended_at: Option<UnixTime>,
    /// The number of the latest step.
    pub steps: u32,
    pub state: String,
}

#[derive(Debug, Clone, sqlx::FromRow)]
pub struct Seat {
    number: u8,
    pub result: Option<SeatResult>,
    #[sqlx(json)]
    pub details: SeatDetails,
    #[sqlx(flatten)]
    pub trainer: Trainer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, sqlx::Type, strum::Display)]
#[sqlx(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum SeatResult {
    Won,
    Lost,
    Forfeited,
    Drew,
    Ran,
    Stopped,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatDetails {
    /// The stored Pokémon that make up the team, in order.
    pub team: Vec<SheetId>,
    /// The step at which the question that waits for them was put.
    pub prompt: Option<u32>,
    pub remind_at: Option<UnixTime>,
    pub due_at: Option<UnixTime>,
    /// Deadlines missed in a row.
    pub missed: u8,
    pub plan: Option<Plan>,
    /// Narration that would give a secret choice away.
    pub held_words: Option<String>,
}

/// A choice made ahead of its step.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Plan {
    pub intent: Intent,
    pub say: Option<String>,
}

#[derive(Debug, Clone, sqlx::FromRow)]
pub struct StepRow {
    pub number: u32,
    pub nonce: String,
    pub at: UnixTime,
    pub voided_by: Option<u32>,
    #[sqlx(json)]
    pub deed: Deed,
    #[sqlx(json)]
    pub entries: Vec<Entry>,
}

/// A seat whose reminder or deadline has come.
#[derive(Debug, Clone, Copy, sqlx::FromRow)]
pub struct Due {
    pub server_id: ServerId,
    pub campaign_id: CampaignId,
    pub battle_id: LogId,
    pub trainer_id: TrainerKey,
}

impl Seat {
    pub fn new(number: TrainerId, trainer: Trainer, team: Vec<SheetId>) -> Self {
        Self {
            number: number.0,
            result: None,
            details: SeatDetails {
                team,
                ..Default::default()
            },
            trainer,
        }
    }

    pub fn number(&self) -> TrainerId {
        TrainerId(self.number)
    }
}

impl Tx {
    pub async fn battle(&mut self, id: LogId) -> Result<Option<BattleRow>> {
        let query = sqlx::query_as("SELECT * FROM battles WHERE id = ?");
        Ok(query.bind(id).fetch_optional(&mut *self.0).await?)
    }

    /// The channel's newest battle, and whether it is still running.
    pub async fn latest_battle(&mut self, channel: ChannelId) -> Result<Option<(LogId, bool)>> {
        let query = sqlx::query_as(
            "SELECT id, ended_at IS NULL FROM battles WHERE channel_id = ? ORDER BY id DESC LIMIT 1",
        );
        Ok(query.bind(channel).fetch_optional(&mut *self.0).await?)
    }

    /// The running battle in which a trainer has a seat, and where it is.
    pub async fn battle_of(&mut self, trainer: TrainerKey) -> Result<Option<(LogId, ChannelId)>> {
        let query = sqlx::query_as(
            "SELECT b.id, b.channel_id FROM seats s JOIN battles b ON b.id = s.battle_id
             WHERE s.trainer_id = ? AND s.result IS NULL",
        );
        Ok(query.bind(trainer).fetch_optional(&mut *self.0).await?)
    }

    /// Every battle in which a person has had a seat, or only those that are running.
    pub async fn battles_of(&mut self, person: PersonId, only_running: bool) -> Result<Vec<LogId>> {
        let query = sqlx::query_scalar(
            "SELECT s.battle_id FROM trainers t JOIN seats s ON s.trainer_id = t.id
             WHERE t.person_id = ? AND (s.result IS NULL OR NOT ?) ORDER BY 1",
        );
        Ok(query
            .bind(person)
            .bind(only_running)
            .fetch_all(&mut *self.0)
            .await?)
    }

    /// A battle runs in the campaign, or someone is on an expedition.
    pub async fn is_in_play(&mut self, campaign: CampaignId) -> Result<bool> {
        let query = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM logs WHERE campaign_id = ?1 AND is_battle AND NOT revealed)
                OR EXISTS (SELECT 1 FROM trainers WHERE campaign_id = ?1 AND expedition NOT NULL)",
        );
        Ok(query.bind(campaign).fetch_one(&mut *self.0).await?)
    }

    pub async fn save_battle(&mut self, battle: &BattleRow) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO battles VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
             ON CONFLICT (id) DO UPDATE SET ended_at = ?6, steps = ?7, format = ?8, state = ?9",
        );
        let query = query
            .bind(battle.id)
            .bind(battle.channel_id)
            .bind(battle.rules.info().id);
        let query = query
            .bind(&battle.rules_version)
            .bind(battle.started_at)
            .bind(battle.ended_at);
        query
            .bind(battle.steps)
            .bind(STATE_FORMAT)
            .bind(&battle.state)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    pub async fn seats(&mut self, battle: LogId) -> Result<Vec<Seat>> {
        let query = sqlx::query_as(
            "SELECT s.number, s.result, s.details, t.*, p.user_id FROM seats s
             JOIN trainers t ON t.id = s.trainer_id JOIN people p ON p.id = t.person_id
             WHERE s.battle_id = ? ORDER BY s.number",
        );
        Ok(query.bind(battle).fetch_all(&mut *self.0).await?)
    }

    pub async fn save_seat(&mut self, battle: LogId, seat: &Seat) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO seats VALUES (?1, ?2, ?3, ?4, ?5, ?6)
             ON CONFLICT (battle_id, number) DO UPDATE SET result = ?4, wake_at = ?5, details = ?6",
        );
        let query = query
            .bind(battle)
            .bind(seat.number)
            .bind(seat.trainer.id)
            .bind(seat.result);
        let wake_at = seat.details.remind_at.or(seat.details.due_at);
        query
            .bind(wake_at)
            .bind(Json(&seat.details))
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    pub async fn delete_seat(&mut self, battle: LogId, seat: &Seat) -> Result<()> {
        let query = sqlx::query("DELETE FROM seats WHERE battle_id = ? AND number = ?");
        query
            .bind(battle)
            .bind(seat.number)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// How often each result has been a trainer's, outside practice.
    pub async fn results(&mut self, trainer: TrainerKey) -> Result<Vec<(SeatResult, u32)>> {
        let query = sqlx::query_as(
            "SELECT result, count(*) FROM seats WHERE trainer_id = ? AND result NOT NULL
             AND battle_id NOT IN practice GROUP BY result ORDER BY result DESC",
        );
        Ok(query.bind(trainer).fetch_all(&mut *self.0).await?)
    }

    pub async fn due_seats(&mut self, now: UnixTime) -> Result<Vec<Due>> {
        let query = sqlx::query_as(
            "SELECT c.server_id, t.campaign_id, s.battle_id, s.trainer_id FROM seats s
             JOIN trainers t ON t.id = s.trainer_id JOIN campaigns c ON c.id = t.campaign_id
             WHERE s.wake_at <= ? ORDER BY s.wake_at",
        );
        Ok(query.bind(now).fetch_all(&mut *self.0).await?)
    }

    pub async fn add_step(&mut self, battle: LogId, step: &StepRow) -> Result<()> {
        let query = sqlx::query("INSERT INTO steps VALUES (?, ?, ?, ?, NULL, ?, ?)");
        let query = query
            .bind(battle)
            .bind(step.number)
            .bind(&step.nonce)
            .bind(step.at);
        query
            .bind(Json(&step.deed))
            .bind(Json(&step.entries))
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    pub async fn steps(&mut self, battle: LogId) -> Result<Vec<StepRow>> {
        let query = sqlx::query_as("SELECT * FROM steps WHERE battle_id = ? ORDER BY number");
        Ok(query.bind(battle).fetch_all(&mut *self.0).await?)
    }

    pub async fn rewrite_entries(&mut self, battle: LogId, step: &StepRow) -> Result<()> {
        let query = sqlx::query("UPDATE steps SET entries = ? WHERE battle_id = ? AND number = ?");
        query
            .bind(Json(&step.entries))
            .bind(battle)
            .bind(step.number)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    pub async fn add_snapshot(&mut self, battle: LogId, step: u32, before: &str) -> Result<()> {
        let query = sqlx::query("INSERT INTO snapshots VALUES (?, ?, ?)");
        query
            .bind(battle)
            .bind(step)
            .bind(before)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// The steps that can still be undone, from the latest.
    pub async fn undoable_steps(&mut self, battle: LogId) -> Result<Vec<u32>> {
        let query =
            sqlx::query_scalar("SELECT step FROM snapshots WHERE battle_id = ? ORDER BY step DESC");
        Ok(query.bind(battle).fetch_all(&mut *self.0).await?)
    }

    /// Marks the steps from `first` on as undone by step `by`, and gives the state before them.
    pub async fn void_steps(&mut self, battle: LogId, first: u32, by: u32) -> Result<String> {
        let before =
            sqlx::query_scalar("SELECT state FROM snapshots WHERE battle_id = ? AND step = ?");
        let before = before
            .bind(battle)
            .bind(first)
            .fetch_one(&mut *self.0)
            .await?;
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

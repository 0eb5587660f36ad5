//! Battles, the players' seats in them, and their steps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use sqlx::Row as _;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use tallgrass_rules::battle::{Intent, PokemonId, Queue, TrainerId};
use tallgrass_rules::ruleset::Rules;

use super::{Batch, Log, Result, StoreError, Trainer, Tx, Writing};
use crate::model::{
    CampaignId, ChannelId, Entry, LogId, PersonId, ServerId, SheetId, StepInput, TrainerKey,
    UnixTime,
};

/// The version of the JSON in `battles.state`.
const STATE_FORMAT: u32 = 1;

#[derive(Debug, Clone, sqlx::FromRow)]
#[doc(hidden)]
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
#[doc(hidden)]
pub struct Seat {
    number: u8,
    pub result: Option<SeatResult>,
    #[sqlx(json)]
    pub details: SeatDetails,
    #[sqlx(flatten)]
    pub trainer: Trainer,
    #[sqlx(json)]
    pub(crate) pace: Pace,
    /// The trainer's stored bag in the battle's game, which their other battles share.
    #[sqlx(json(nullable))]
    pub(crate) bag: Option<BTreeMap<String, u32>>,
    pub(crate) away_until: Option<UnixTime>,
    /// Each Pokémon that they have caught, with the roll that did it, if that is known.
    #[sqlx(json)]
    pub(crate) catches: Vec<(PokemonId, Option<u32>)>,
}

/// What keeps a player from being waited for, or pinged, more than they must be.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    pub queue: Queue,
    /// The latest step that played a choice from the queue.
    pub played_in: Option<u32>,
    /// The round for which they were pinged, if they have done nothing since.
    pub pinged_for: Option<u16>,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    sqlx::Type,
    strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[sqlx(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
#[doc(hidden)]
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
#[doc(hidden)]
pub struct SeatDetails {
    /// The stored Pokémon that make up the team, in order.
    pub team: Vec<SheetId>,
    /// The step at which the question that waits for them was put.
    pub prompt: Option<u32>,
    pub remind_at: Option<UnixTime>,
    pub due_at: Option<UnixTime>,
    /// Deadlines missed in a row.
    pub missed: u8,
    /// Only format 1 stored one. It is moved to the queue as its battle is loaded.
    pub plan: Option<PlannedChoice>,
    /// Narration that would give a secret choice away.
    pub held_words: Option<String>,
}

/// A choice made ahead of its step.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[doc(hidden)]
pub struct PlannedChoice {
    pub intent: Intent,
    pub say: Option<String>,
}

#[derive(Debug, Clone, sqlx::FromRow)]
#[doc(hidden)]
pub struct StepRow {
    pub number: u32,
    pub nonce: String,
    pub at: UnixTime,
    pub voided_by: Option<u32>,
    #[sqlx(json)]
    pub deed: StepInput,
    #[sqlx(json)]
    pub entries: Vec<Entry>,
}

/// All that it takes to go on with a battle.
pub struct StoredBattle {
    pub row: BattleRow,
    pub log: Log,
    pub seats: Vec<Seat>,
    pub open_rulings: u32,
}

#[derive(Debug, Clone, Copy)]
pub enum WhichBattle {
    Numbered(LogId),
    RunningIn(ChannelId),
}

/// A seat whose reminder or deadline has come.
#[derive(Debug, Clone, Copy, sqlx::FromRow)]
#[doc(hidden)]
pub struct Due {
    pub server_id: ServerId,
    pub campaign_id: CampaignId,
    pub battle_id: LogId,
    pub trainer_id: TrainerKey,
}

macro_rules! select_seats {
    ($battle:literal) => {
        concat!(
            "SELECT s.number, s.result, s.details, s.pace, s.catches, t.*, p.user_id, p.away_until,
                (SELECT json_group_object(item, count) FROM bags WHERE trainer_id = t.id AND rules = b.rules) AS bag
             FROM battles b JOIN seats s ON s.battle_id = b.id
             JOIN trainers t ON t.id = s.trainer_id JOIN people p ON p.id = t.person_id WHERE b.id = ",
            $battle,
            " ORDER BY s.number"
        )
    };
}

impl BattleRow {
    /// A newer state might well parse, and lose what this version does not know of.
    fn checked(row: &SqliteRow) -> Result<Self> {
        let battle = Self::from_row(row)?;
        if row.try_get::<u32, _>("format")? > STATE_FORMAT {
            return Err(StoreError::NewerBattle(battle.id));
        }
        Ok(battle)
    }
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
            pace: Pace::default(),
            bag: None,
            away_until: None,
            catches: Vec::new(),
        }
    }

    pub fn number(&self) -> TrainerId {
        TrainerId(self.number)
    }
}

impl<M> Tx<M> {
    pub async fn battle(&mut self, id: LogId) -> Result<Option<BattleRow>> {
        let query = sqlx::query("SELECT * FROM battles WHERE id = ?");
        let row = query.bind(id).fetch_optional(&mut *self.0).await?;
        row.as_ref().map(BattleRow::checked).transpose()
    }

    /// A battle of this server, in one trip to SQLite's thread.
    pub(crate) async fn stored_battle(
        &mut self,
        server: ServerId,
        which: WhichBattle,
    ) -> Result<Option<StoredBattle>> {
        let (number, channel) = match which {
            WhichBattle::Numbered(number) => (Some(number), None),
            WhichBattle::RunningIn(channel) => (None, Some(channel)),
        };
        let query = sqlx::query(concat!(
            "SELECT b.*, l.campaign_id, l.secret, l.is_battle, l.revealed, c.server_id,
                (SELECT coalesce(max(number), 0) FROM rolls WHERE log_id = l.id) AS rolled,
                (SELECT count(*) FROM rulings WHERE battle_id = b.id AND closed_in IS NULL) AS open_rulings
             FROM battles b JOIN logs l ON l.id = b.id JOIN campaigns c ON c.id = l.campaign_id
             WHERE b.id = coalesce(?1, (SELECT id FROM battles WHERE channel_id = ?2 AND ended_at IS NULL));",
            select_seats!("coalesce(?1, (SELECT id FROM battles WHERE channel_id = ?2 AND ended_at IS NULL))")
        ));
        let rows = query
            .bind(number)
            .bind(channel)
            .fetch_all(&mut *self.0)
            .await?;
        match rows.split_first() {
            Some((battle, seats)) if server == battle.try_get("server_id")? => {
                Ok(Some(StoredBattle {
                    row: BattleRow::checked(battle)?,
                    log: Log::from_row(battle)?,
                    open_rulings: battle.try_get("open_rulings")?,
                    seats: seats.iter().map(Seat::from_row).collect::<Result<_, _>>()?,
                }))
            }
            _ => Ok(None),
        }
    }

    /// The channel's newest battle, and whether it is still running.
    pub async fn latest_battle(&mut self, channel: ChannelId) -> Result<Option<(LogId, bool)>> {
        let query = sqlx::query_as(
            "SELECT id, ended_at IS NULL FROM battles WHERE channel_id = ? ORDER BY id DESC LIMIT 1",
        );
        Ok(query.bind(channel).fetch_optional(&mut *self.0).await?)
    }

    /// The earliest running battle in which a trainer has a seat, and where it is.
    pub async fn battle_of(&mut self, trainer: TrainerKey) -> Result<Option<(LogId, ChannelId)>> {
        Ok(self.running_battles(trainer).await?.into_iter().next())
    }

    /// All of them.
    pub(crate) async fn running_battles(
        &mut self,
        trainer: TrainerKey,
    ) -> Result<Vec<(LogId, ChannelId)>> {
        let query = sqlx::query_as(
            "SELECT b.id, b.channel_id FROM seats s JOIN battles b ON b.id = s.battle_id
             WHERE s.trainer_id = ? AND s.result IS NULL ORDER BY b.id",
        );
        Ok(query.bind(trainer).fetch_all(&mut *self.0).await?)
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

    pub async fn seats(&mut self, battle: LogId) -> Result<Vec<Seat>> {
        let query = sqlx::query_as(select_seats!("?"));
        Ok(query.bind(battle).fetch_all(&mut *self.0).await?)
    }

    /// How often each result has been a trainer's, outside practice and an opponent's seat.
    pub async fn results(&mut self, trainer: TrainerKey) -> Result<Vec<(SeatResult, u32)>> {
        let query = sqlx::query_as(
            "SELECT result, sum(count) FROM (
                SELECT result, 1 AS count FROM seats WHERE trainer_id = ?1 AND result NOT NULL AND battle_id NOT IN practice
                    AND details ->> 'team' != '[]'
                UNION ALL SELECT key, value FROM trainers t, json_each(past_results) WHERE t.id = ?1)
             GROUP BY result ORDER BY result DESC",
        );
        Ok(query.bind(trainer).fetch_all(&mut *self.0).await?)
    }

    pub async fn due_seats(&mut self, now: UnixTime) -> Result<Vec<Due>> {
        let query = sqlx::query_as(
            "SELECT c.server_id, t.campaign_id, s.battle_id, s.trainer_id FROM seats s
             JOIN trainers t ON t.id = s.trainer_id JOIN campaigns c ON c.id = t.campaign_id
             WHERE s.wake_at <= ? AND c.server_id NOT IN (SELECT id FROM servers WHERE purging) ORDER BY s.wake_at",
        );
        Ok(query.bind(now).fetch_all(&mut *self.0).await?)
    }

    /// Each version of the rules under which a step of the battle was played, from the earliest.
    pub(crate) async fn rules_versions(&mut self, battle: LogId) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT coalesce(s.rules_version, b.rules_version) FROM steps s
             JOIN battles b ON b.id = s.battle_id WHERE b.id = ? GROUP BY 1 ORDER BY min(s.number)",
        );
        Ok(query.bind(battle).fetch_all(&mut *self.0).await?)
    }

    pub async fn steps(&mut self, battle: LogId) -> Result<Vec<StepRow>> {
        let query = sqlx::query_as("SELECT * FROM steps WHERE battle_id = ? ORDER BY number");
        Ok(query.bind(battle).fetch_all(&mut *self.0).await?)
    }
}

impl Tx<Writing> {
    pub async fn save_battle(&mut self, battle: &BattleRow) -> Result<()> {
        self.batch(|batch| batch.save_battle(battle)).await
    }

    pub async fn save_seat(&mut self, battle: LogId, seat: &Seat) -> Result<()> {
        self.batch(|batch| batch.save_seat(battle, seat)).await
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

    pub async fn add_step(&mut self, battle: LogId, step: &StepRow) -> Result<()> {
        self.batch(|batch| batch.add_step(battle, step)).await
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
}

impl Batch {
    pub fn save_battle(&mut self, battle: &BattleRow) {
        self.statement(
            "INSERT INTO battles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
                ended_at = excluded.ended_at, steps = excluded.steps, format = excluded.format, state = excluded.state",
        );
        self.bind(battle.id).bind(battle.channel_id);
        self.bind(battle.rules.info().id)
            .bind(&battle.rules_version);
        self.bind(battle.started_at).bind(battle.ended_at);
        self.bind(battle.steps)
            .bind(STATE_FORMAT)
            .bind(&battle.state);
    }

    pub fn save_seat(&mut self, battle: LogId, seat: &Seat) {
        self.statement(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (battle_id, number) DO UPDATE SET
                result = excluded.result, wake_at = excluded.wake_at, details = excluded.details, pace = excluded.pace,
                catches = excluded.catches",
        );
        let wake_at = seat.details.remind_at.or(seat.details.due_at);
        self.bind(battle).bind(seat.number).bind(seat.trainer.id);
        self.bind(seat.result)
            .bind(wake_at)
            .bind(Json(&seat.details));
        self.bind(Json(&seat.pace)).bind(Json(&seat.catches));
    }

    pub fn add_step(&mut self, battle: LogId, step: &StepRow) {
        self.statement("INSERT INTO steps VALUES (?, ?, ?, ?, NULL, ?, ?, ?)");
        self.bind(battle)
            .bind(step.number)
            .bind(&step.nonce)
            .bind(step.at);
        self.bind(Json(&step.deed)).bind(Json(&step.entries));
        self.bind(tallgrass_rules::VERSION);
    }
}

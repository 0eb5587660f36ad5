//! What trainers hold, and the ledger through which alone that changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::QueryBuilder;
use sqlx::types::Json;
use tallgrass_rules::region::{Asset, Goods};
use tallgrass_rules::ruleset::Rules;

use super::{Result, StoredPokemon, Tx, Writing};
use crate::model::{CampaignId, DAY, LogId, PersonId, SheetId, TrainerKey, UnixTime};

/// One row of the ledger.
#[derive(Debug, Clone, Serialize, Deserialize, sqlx::FromRow)]
pub struct Movement {
    #[serde(rename = "character")]
    pub trainer_id: TrainerKey,
    #[sqlx(try_from = "String")]
    pub rules: Rules,
    pub kind: Kind,
    /// Empty for money.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(rename = "pokemon", skip_serializing_if = "Option::is_none")]
    pub pokemon_id: Option<SheetId>,
    pub change: i64,
    #[sqlx(flatten)]
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(rename_all = "snake_case")]
pub enum Kind {
    Money,
    Item,
    Badge,
    Pokemon,
}

/// When and why something changed hands.
#[derive(Debug, Clone, Serialize, Deserialize, sqlx::FromRow)]
pub struct Origin {
    pub at: UnixTime,
    pub cause: Cause,
    /// The member of staff, or the other side of a trade.
    #[serde(rename = "other", skip_serializing_if = "Option::is_none")]
    pub other_id: Option<TrainerKey>,
    /// Staff's reason, or what it was about. It names no trainer.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    #[serde(rename = "log", skip_serializing_if = "Option::is_none")]
    pub log_id: Option<LogId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll: Option<u32>,
    /// It came with a campaign's file, so its log and roll are another database's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub moved: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(rename_all = "snake_case")]
pub enum Cause {
    Opening,
    /// Another program used the store.
    Unstated,
    StartingMoney,
    Kit,
    Starter,
    Sheet,
    Catch,
    Release,
    Rejection,
    Use,
    Undo,
    Win,
    Finding,
    Check,
    Homecoming,
    Defeat,
    Purchase,
    Sale,
    Trade,
    Advancement,
    Staff,
    Spreadsheet,
}

/// Which rows to list. Every condition that is set must hold.
#[derive(Debug, Clone, Default)]
pub struct LedgerQuery {
    pub campaign: CampaignId,
    pub person: Option<PersonId>,
    pub pokemon: Option<SheetId>,
    pub asset: Option<Asset>,
}

/// Something of which a trainer holds another count than the ledger adds up to.
#[derive(Debug, sqlx::FromRow)]
pub struct Discrepancy {
    pub trainer_id: TrainerKey,
    pub name: String,
    pub held: i64,
    pub booked: i64,
}

impl Kind {
    /// The kind and the name under which an asset is stored.
    pub fn of(asset: &Asset) -> (Self, &str) {
        match asset {
            Asset::Item(name) => (Self::Item, name),
            Asset::Badge(name) => (Self::Badge, name),
            _ => (Self::Money, ""),
        }
    }

    pub fn asset(self, name: String) -> Option<Asset> {
        match self {
            Self::Money => Some(Asset::Money),
            Self::Item => Some(Asset::Item(name)),
            Self::Badge => Some(Asset::Badge(name)),
            Self::Pokemon => None,
        }
    }
}

impl Origin {
    pub fn new(at: UnixTime, cause: Cause) -> Self {
        Self {
            at,
            cause,
            other_id: None,
            detail: String::new(),
            log_id: None,
            roll: None,
            moved: false,
        }
    }

    pub(super) fn unstated() -> Self {
        Self::new(jiff::Timestamp::now().as_second(), Cause::Unstated)
    }

    pub fn with(self, other: TrainerKey) -> Self {
        Self {
            other_id: Some(other),
            ..self
        }
    }

    pub fn about(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }

    pub fn in_log(self, log: LogId, roll: Option<u32>) -> Self {
        Self {
            log_id: Some(log),
            roll,
            ..self
        }
    }
}

impl Movement {
    pub fn of(
        (trainer_id, rules): (TrainerKey, Rules),
        asset: &Asset,
        change: i64,
        origin: &Origin,
    ) -> Self {
        let (kind, name) = Kind::of(asset);
        Self {
            trainer_id,
            rules,
            kind,
            name: name.to_owned(),
            pokemon_id: None,
            change,
            origin: origin.clone(),
        }
    }

    /// `None` for an opponent that staff stored, which is nobody's.
    pub(super) fn of_pokemon(
        pokemon: &StoredPokemon,
        change: i64,
        origin: &Origin,
    ) -> Option<Self> {
        let name = match pokemon.sheet.profile().species {
            species if pokemon.name.starts_with(&species) => pokemon.name.clone(),
            species => format!("{} the {species}", pokemon.name),
        };
        Some(Self {
            trainer_id: pokemon.trainer_id?,
            rules: pokemon.rules,
            kind: Kind::Pokemon,
            name,
            pokemon_id: Some(pokemon.id),
            change,
            origin: origin.clone(),
        })
    }
}

/// Weeks begin on Monday in UTC, and 1970 began on a Thursday.
fn week_of(at: UnixTime) -> i64 {
    (at + 3 * DAY).div_euclid(7 * DAY)
}

impl<M> Tx<M> {
    /// How many of each item the bag holds, none of them 0.
    pub async fn bag(
        &mut self,
        trainer: TrainerKey,
        rules: Rules,
    ) -> Result<BTreeMap<String, u32>> {
        let query = sqlx::query_as(
            "SELECT item, count FROM bags WHERE trainer_id = ? AND rules = ? AND count > 0",
        );
        let query = query.bind(trainer).bind(rules.info().id);
        Ok(query.fetch_all(&mut *self.0).await?.into_iter().collect())
    }

    /// A trainer's money, items and badges in one game.
    pub(crate) async fn holdings(&mut self, trainer: TrainerKey, rules: Rules) -> Result<Goods> {
        let query = sqlx::query_as(
            "SELECT kind, name, count FROM holdings WHERE trainer_id = ? AND rules = ?",
        );
        let query = query.bind(trainer).bind(rules.info().id);
        let rows: Vec<(Kind, String, u32)> = query.fetch_all(&mut *self.0).await?;
        let held = |(kind, name, count): (Kind, _, _)| Some((kind.asset(name)?, count));
        Ok(rows.into_iter().filter_map(held).collect())
    }

    /// From the newest. The index is named, so a page costs the same however long the ledger is.
    pub(crate) async fn ledger(
        &mut self,
        query: &LedgerQuery,
        skip: u32,
        take: u32,
    ) -> Result<Vec<Movement>> {
        let index = match (query.pokemon, query.person) {
            (Some(_), _) => "ledger_by_pokemon",
            (None, Some(_)) => "ledger_by_person",
            (None, None) => "ledger_by_campaign",
        };
        let mut sql = QueryBuilder::new(format!("SELECT * FROM ledger INDEXED BY {index}"));
        sql.push(" WHERE campaign_id = ").push_bind(query.campaign);
        if let Some(person) = query.person {
            sql.push(" AND person_id = ").push_bind(person);
        }
        if let Some(pokemon) = query.pokemon {
            sql.push(" AND pokemon_id = ").push_bind(pokemon);
        }
        if let Some((kind, name)) = query.asset.as_ref().map(Kind::of) {
            sql.push(" AND kind = ").push_bind(kind);
            sql.push(" AND name = ").push_bind(name);
        }
        sql.push(" ORDER BY id DESC LIMIT ").push_bind(take);
        sql.push(" OFFSET ").push_bind(skip);
        Ok(sql.build_query_as().fetch_all(&mut *self.0).await?)
    }

    /// Each Pokémon that was ever held in a campaign, or by one person there. Those that are gone come last.
    pub(crate) async fn pokemon_in_ledger(
        &mut self,
        campaign: CampaignId,
        person: Option<PersonId>,
    ) -> Result<Vec<(SheetId, String)>> {
        let query = sqlx::query_as(
            "SELECT pokemon_id, coalesce(p.name, l.name) FROM ledger l INDEXED BY ledger_by_pokemon
             LEFT JOIN pokemon p ON p.id = pokemon_id
             WHERE l.campaign_id = ? AND pokemon_id NOT NULL AND coalesce(person_id = ?, 1)
             GROUP BY pokemon_id ORDER BY p.trainer_id IS NULL, max(l.id) DESC",
        );
        Ok(query
            .bind(campaign)
            .bind(person)
            .fetch_all(&mut *self.0)
            .await?)
    }

    pub(crate) async fn ledger_length(&mut self, campaign: CampaignId) -> Result<u32> {
        let query = sqlx::query_scalar("SELECT count(*) FROM ledger WHERE campaign_id = ?");
        Ok(query.bind(campaign).fetch_one(&mut *self.0).await?)
    }

    /// Adds the whole ledger up. The forgotten are left out, since their rows go after their holdings.
    pub(crate) async fn discrepancies(&mut self, campaign: CampaignId) -> Result<Vec<Discrepancy>> {
        let query = sqlx::query_as(
            "WITH players AS (SELECT t.id FROM trainers t JOIN people p ON p.id = t.person_id
                WHERE t.campaign_id = ?1 AND p.user_id NOT NULL)
             SELECT trainer_id, iif(kind = 'money', kind, name) AS name, sum(held) AS held, sum(booked) AS booked FROM (
                SELECT trainer_id, rules, kind, name, pokemon_id, 0 AS held, change AS booked FROM ledger WHERE campaign_id = ?1
                UNION ALL SELECT trainer_id, rules, kind, name, NULL, count, 0 FROM holdings WHERE trainer_id IN players
                UNION ALL SELECT trainer_id, rules, 'pokemon', name, id, 1, 0 FROM pokemon WHERE campaign_id = ?1)
             WHERE trainer_id IN players
             GROUP BY trainer_id, rules, kind, coalesce(pokemon_id, name) HAVING sum(held) != sum(booked)",
        );
        Ok(query.bind(campaign).fetch_all(&mut *self.0).await?)
    }

    /// How much a trainer has had of each limited thing, in the week of that time.
    pub(crate) async fn tallies(
        &mut self,
        (trainer, rules): (TrainerKey, Rules),
        at: UnixTime,
    ) -> Result<BTreeMap<String, u32>> {
        let query = sqlx::query_as(
            "SELECT what, count FROM tallies WHERE trainer_id = ? AND rules = ? AND week = ?",
        );
        let query = query.bind(trainer).bind(rules.info().id).bind(week_of(at));
        Ok(query.fetch_all(&mut *self.0).await?.into_iter().collect())
    }
}

impl Tx<Writing> {
    /// Moves the balances too, and fails if one would fall below 0, so that nothing is spent twice.
    pub(crate) async fn book(&mut self, movements: &[Movement]) -> Result<()> {
        if movements.is_empty() {
            return Ok(());
        }
        let query = sqlx::query(
            "INSERT INTO ledger (campaign_id, person_id, trainer_id, rules, kind, name, pokemon_id, change,
                at, cause, other_id, detail, log_id, roll, moved)
             SELECT t.campaign_id, t.person_id, t.id, value ->> 'rules', value ->> 'kind',
                coalesce(value ->> 'name', ''), value ->> 'pokemon', value ->> 'change',
                value ->> '$.origin.at', value ->> '$.origin.cause', value ->> '$.origin.other',
                coalesce(value ->> '$.origin.detail', ''), value ->> '$.origin.log', value ->> '$.origin.roll',
                value ->> '$.origin.moved' IS 1
             FROM json_each(?) CROSS JOIN trainers t ON t.id = value ->> 'character'",
        );
        self.run(query.bind(Json(movements))).await
    }

    /// Adds to a bag or takes from it, down to none.
    pub async fn change_bag(
        &mut self,
        trainer: TrainerKey,
        rules: Rules,
        item: &str,
        by: i64,
    ) -> Result<()> {
        self.change_bag_for((trainer, rules), item, by, &Origin::unstated())
            .await
    }

    pub(crate) async fn change_bag_for(
        &mut self,
        whose: (TrainerKey, Rules),
        item: &str,
        by: i64,
        origin: &Origin,
    ) -> Result<()> {
        let held = self.bag(whose.0, whose.1).await?.remove(item);
        let (item, by) = (
            Asset::Item(item.to_owned()),
            by.max(-i64::from(held.unwrap_or(0))),
        );
        self.book(
            (by != 0)
                .then(|| Movement::of(whose, &item, by, origin))
                .as_slice(),
        )
        .await
    }

    /// Pays what each of the campaign's regions begins with, to all who have not had it or to one.
    pub(crate) async fn pay_starting_money(
        &mut self,
        campaign: CampaignId,
        only: Option<TrainerKey>,
        at: UnixTime,
    ) -> Result<()> {
        let query = sqlx::query_as(
            "INSERT OR IGNORE INTO grants SELECT t.id, r.rules, 'money' FROM regions r
             JOIN trainers t ON t.campaign_id = r.campaign_id JOIN people p ON p.id = t.person_id
             WHERE r.campaign_id = ?1 AND r.starting_money > 0 AND p.user_id NOT NULL AND coalesce(t.id = ?2, 1)
             RETURNING trainer_id, rules,
                (SELECT starting_money FROM regions WHERE campaign_id = ?1 AND rules = grants.rules)",
        );
        let due: Vec<(TrainerKey, String, u32)> = query
            .bind(campaign)
            .bind(only)
            .fetch_all(&mut *self.0)
            .await?;
        let origin = Origin::new(at, Cause::StartingMoney);
        for (trainer, rules, amount) in due {
            let rules = rules
                .parse()
                .map_err(|error| sqlx::Error::Decode(Box::new(error)))?;
            let paid =
                Goods::of(Asset::Money, amount).fitting(&self.holdings(trainer, rules).await?);
            self.book_goods((trainer, rules), &paid, 1, &origin).await?;
        }
        Ok(())
    }

    /// Gives (1) or takes (-1) all of these.
    pub(crate) async fn book_goods(
        &mut self,
        whose: (TrainerKey, Rules),
        goods: &Goods,
        sign: i64,
        origin: &Origin,
    ) -> Result<()> {
        let movement = |(asset, count)| Movement::of(whose, asset, sign * i64::from(count), origin);
        self.book(&goods.iter().map(movement).collect::<Vec<_>>())
            .await
    }

    /// Sets one of the [tallies](Self::tallies).
    pub(crate) async fn set_tally(
        &mut self,
        (trainer, rules): (TrainerKey, Rules),
        at: UnixTime,
        what: &str,
        count: u32,
    ) -> Result<()> {
        let query = sqlx::query("REPLACE INTO tallies VALUES (?, ?, ?, ?, ?)");
        let query = query.bind(trainer).bind(rules.info().id).bind(what);
        self.run(query.bind(week_of(at)).bind(count)).await
    }
}

//! `/audit ledger`, and the check that it adds up. Staff see the campaign's, and a player their own.

use itertools::Itertools;
use tallgrass_rules::names;
use tallgrass_rules::region::{Asset, Currency};
use tallgrass_rules::ruleset::Card;

use super::rolls;
use crate::model::{Maybe, Message, PersonId, Press, SheetId, UserId, cast};
use crate::referee::collection::bag;
use crate::referee::context::{Context, Reading};
use crate::referee::economy::gifts;
use crate::referee::error::refuse;
use crate::referee::text::{counted, digest, utc};
use crate::referee::{Result, people, secrets};
use crate::store::{Cause, Kind, LedgerQuery, Movement, Origin};

const ROWS_PER_PAGE: u32 = 15;
const MOST_FAULTS_NAMED: usize = 20;

pub async fn show(
    cx: &mut Context<Reading>,
    player: Option<UserId>,
    pokemon: Option<&str>,
    item: Option<&str>,
) -> Result {
    if pokemon.is_some() && item.is_some() {
        refuse!("Give either pokemon or item.");
    }
    let mut query = whose(cx, player).await?;
    if let Some(typed) = pokemon {
        let known = cx
            .tx
            .pokemon_in_ledger(query.campaign, query.person)
            .await?;
        query.pokemon = Some(names::find("Pokémon in the ledger", typed, &known, |it| &it.1)?.0);
    }
    if let Some(typed) = item {
        let known = assets(cx).await?;
        query.asset = Some(names::find("item", typed, &known, name_of)?.clone());
    }
    show_page(cx, player, query, 0).await
}

/// What a button names is checked as what was typed is.
pub async fn turn_page(
    cx: &mut Context<Reading>,
    player: Option<UserId>,
    pokemon: Option<SheetId>,
    asset: Option<u32>,
    page: u32,
) -> Result {
    let mut query = whose(cx, player).await?;
    if pokemon.is_some() {
        let known = cx
            .tx
            .pokemon_in_ledger(query.campaign, query.person)
            .await?;
        query.pokemon = pokemon.filter(|id| known.iter().any(|it| it.0 == *id));
    }
    if asset.is_some() {
        query.asset = (assets(cx).await?.into_iter()).find(|it| Some(digest(name_of(it))) == asset);
    }
    show_page(cx, player, query, page).await
}

/// All that the author may read of that player, or with none of anybody.
pub async fn whose(cx: &mut Context<Reading>, player: Option<UserId>) -> Result<LedgerQuery> {
    let person = if player.is_none() && cx.is_staff() && secrets::foes(cx).await?.is_empty() {
        None
    } else if people::newcomer(cx, player).is_some() {
        Some(PersonId::default())
    } else {
        Some(secrets::trainer_in_care(cx, player).await?.person_id)
    };
    Ok(LedgerQuery {
        campaign: cx.region().0,
        person,
        ..LedgerQuery::default()
    })
}

/// What the `item` option can name.
pub async fn assets(cx: &mut Context<Reading>) -> Result<Vec<Asset>> {
    let items = bag::catalogue(cx)
        .into_iter()
        .map(|item| Asset::Item(item.name));
    let badges = gifts::badges(cx).await?.into_iter().map(Asset::Badge);
    Ok([Asset::Money]
        .into_iter()
        .chain(items)
        .chain(badges)
        .collect())
}

pub fn name_of(asset: &Asset) -> &str {
    match Kind::of(asset) {
        (Kind::Money, _) => "money",
        (_, name) => name,
    }
}

async fn show_page(
    cx: &mut Context<Reading>,
    player: Option<UserId>,
    mut query: LedgerQuery,
    page: u32,
) -> Result {
    // A Pokémon's story runs through all its owners.
    query.person.take_if(|_| query.pokemon.is_some());
    let mut rows = cx
        .tx
        .ledger(
            &query,
            page.saturating_mul(ROWS_PER_PAGE),
            ROWS_PER_PAGE + 1,
        )
        .await?;
    let has_more = rows.len() > ROWS_PER_PAGE as usize;
    rows.truncate(ROWS_PER_PAGE as usize);
    let currency = cx.economy().await?.currency;
    let text = match rows[..] {
        [] => "Nothing yet.".to_owned(),
        _ => rows.iter().map(|row| line(cx, row, &currency)).join("\n"),
    };
    let mut message = Message::from(
        Card::new(format!("Ledger, newest first (UTC) · page {}", page + 1)).section("", text),
    );
    let is_catch = |it: &&Origin| it.cause == Cause::Catch && !it.moved && query.pokemon.is_some();
    let catch = rows.iter().map(|row| &row.origin).find(is_catch);
    if let Some((battle, roll)) = catch.and_then(|it| it.log_id.zip(it.roll)) {
        let roll = cx.tx.numbered_rolls(battle, roll..=roll).await?;
        let shown = rolls::listed(cx, "The roll that caught it".to_owned(), roll).await?;
        message.blocks.extend(shown.blocks);
    }
    let (player, pokemon) = (Maybe(player), Maybe(query.pokemon));
    let asset = Maybe(query.asset.as_ref().map(|it| digest(name_of(it))));
    cx.whisper(message.paged(page, has_more, |page| Press::LedgerPage {
        player,
        pokemon,
        asset,
        page,
    }))
}

/// "2026-12-25 18:00 · Red · +2 × Potion · found: Mistwood · dice log 3, roll #5".
fn line(cx: &Context<Reading>, row: &Movement, currency: &Currency) -> String {
    let (origin, count) = (
        &row.origin,
        row.change.unsigned_abs().try_into().unwrap_or(u32::MAX),
    );
    let what = match row.kind {
        Kind::Money => currency.amount(count),
        Kind::Item => format!("{count} × {}", row.name),
        Kind::Badge | Kind::Pokemon => row.name.clone(),
    };
    let why = [cause_in_words(origin), origin.detail.clone()];
    let source = origin.log_id.map(|log| {
        let is_battle = !matches!(origin.cause, Cause::Finding | Cause::Check);
        let log = format!("{} {log}", if is_battle { "battle" } else { "dice log" });
        let roll = origin.roll.map(|roll| format!("roll #{roll}"));
        let moved = origin.moved.then(|| "before the campaign moved".to_owned());
        [Some(log), roll, moved].into_iter().flatten().join(", ")
    });
    let parts = [
        Some(utc(origin.at, "%F %R")),
        Some(cast::token(row.trainer_id)),
        Some(format!("{}{what}", if row.change < 0 { "−" } else { "+" })),
        (row.rules != cx.rules()).then(|| row.rules.info().name.to_owned()),
        source,
        // Last, since staff wrote its end.
        Some(why.iter().filter(|it| !it.is_empty()).join(": ")),
    ];
    parts.into_iter().flatten().join(" · ")
}

fn cause_in_words(origin: &Origin) -> String {
    let other = (origin.other_id).map_or("someone who is gone".to_owned(), cast::token);
    let words = match origin.cause {
        Cause::Opening => "opening balance",
        Cause::Unstated => "changed by another program",
        Cause::StartingMoney => "starting money",
        Cause::Kit => "the kit",
        Cause::Starter => "a starter",
        Cause::Catch => "caught",
        Cause::Use => "used",
        Cause::Win | Cause::Homecoming => "reward",
        Cause::Finding => "found",
        Cause::Check => "a check",
        Cause::Defeat => "lost in a defeat",
        Cause::Purchase => "bought",
        Cause::Sale => "sold",
        Cause::Advancement => "spent",
        Cause::Release if origin.other_id.is_none() => "released",
        Cause::Release => &format!("released by staff, {other}"),
        Cause::Sheet => &format!("a sheet from {other}"),
        Cause::Trade => &format!("trade with {other}"),
        Cause::Rejection => &format!("rejected by staff, {other}"),
        Cause::Undo => &format!("undone by staff, {other}"),
        Cause::Staff => &format!("by staff, {other}"),
        Cause::Spreadsheet => &format!("a spreadsheet from staff, {other}"),
    };
    words.to_owned()
}

/// Anyone may have it checked. Only those who may read the whole ledger are told where it is wrong.
pub async fn verify(cx: &mut Context<Reading>) -> Result {
    let query = whose(cx, None).await?;
    let rows = counted(cx.tx.ledger_length(query.campaign).await?, "row");
    let faults = cx.tx.discrepancies(query.campaign).await?;
    if faults.is_empty() {
        return cx.whisper(format!("Verified: every balance equals the sum of the ledger's {rows}, and each Pokémon is with the one trainer to whom it leads."));
    }
    let named = faults
        .iter()
        .take(MOST_FAULTS_NAMED)
        .filter(|_| query.person.is_none());
    let named = named.map(|it| {
        format!(
            "{} holds {} of {}, and the ledger gives {}.",
            cast::token(it.trainer_id),
            it.held,
            it.name,
            it.booked
        )
    });
    let verdict = format!(
        "NOT verified: the ledger's {rows} do not add up for {}. The database was changed from outside the bot.",
        counted(faults.len() as u32, "holding")
    );
    cx.whisper(std::iter::once(verdict).chain(named).join("\n"))
}

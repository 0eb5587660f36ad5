//! `/shop`.

use itertools::Itertools;
use tallgrass_rules::names;
use tallgrass_rules::region::{Asset, Goods, Ware};
use tallgrass_rules::ruleset::Card;

use super::Purse;
use crate::referee::Result;
use crate::referee::collection::{bag, characters, progress};
use crate::referee::context::{Context, Reading, Writing};
use crate::referee::error::refuse;
use crate::store::Cause;

const NO_SHOP: &str =
    "This campaign has no shop. Staff open one in the region's file, with /region import.";

pub async fn list(cx: &mut Context<Reading>) -> Result {
    let purse = Purse::of_author(cx).await?;
    if purse.economy.shop.is_empty() {
        refuse!("{NO_SHOP}");
    }
    let bought = cx.tx.tallies(purse.whose(), cx.occasion.now).await?;
    let (catalogue, currency) = (bag::catalogue(cx), &purse.economy.currency);
    let sold = |ware: &Ware| {
        let left = ware.weekly_limit.map(|limit| {
            let had = bought.get(&tally_of(ware)).copied().unwrap_or(0);
            format!("{} of {limit} left this week", limit.saturating_sub(had))
        });
        let item = catalogue.iter().find(|item| item.name == ware.item);
        let parts = [
            Some(ware.item.clone()),
            Some(currency.amount(ware.price?)),
            left,
            item.map(|item| cx.rules().describe_item(item)),
        ];
        Some(parts.into_iter().flatten().join(" · "))
    };
    let wares = || purse.economy.shop.iter();
    let wanted = |ware: &Ware| format!("{} {}", ware.item, currency.amount(ware.sell));
    let card = Card::new("Shop")
        .section("", format!("You have {}.", purse.balance(&Asset::Money)))
        .section(
            "For sale, with /shop buy",
            wares().filter_map(sold).join("\n"),
        )
        .section(
            "It pays, with /shop sell",
            wares().filter(|it| it.sell > 0).map(wanted).join(" · "),
        );
    cx.whisper(card)
}

pub async fn buy(cx: &mut Context<Writing>, typed: &str, count: i64) -> Result {
    let (mut purse, ware, count) = enter(cx, typed, count).await?;
    let Some(price) = ware.price else {
        refuse!("The shop buys {}, but has none for sale.", ware.item);
    };
    if let Err(left) = purse
        .tally(cx, &tally_of(&ware), count, ware.weekly_limit)
        .await?
    {
        let left = match left {
            0 => "no".to_owned(),
            left => left.to_string(),
        };
        refuse!(
            "{} has a weekly limit, and you can buy {left} more. A week begins on Monday, in UTC.",
            ware.item
        );
    }
    let (goods, money) = deal(&purse, &ware, count, price)?;
    let did = format!(
        "{} for {}",
        purse.words(&goods),
        purse.economy.currency.amount(money.count(&Asset::Money))
    );
    let origin = cx.origin(Cause::Purchase).about(&did);
    purse.pay(cx, &money, &origin).await?;
    purse.receive(cx, &goods, &origin).await?;
    confirm(cx, &purse, format!("buys {did}")).await
}

pub async fn sell(cx: &mut Context<Writing>, typed: &str, count: i64) -> Result {
    let (mut purse, ware, count) = enter(cx, typed, count).await?;
    if ware.sell == 0 {
        refuse!("The shop does not buy {}.", ware.item);
    }
    if bag::is_kit_refilled(cx, &purse.economy) && cx.settings().kit.contains_key(&ware.item) {
        refuse!(
            "The shop does not buy {}, since the kit refills it for nothing.",
            ware.item
        );
    }
    let (goods, money) = deal(&purse, &ware, count, ware.sell)?;
    let did = format!("{} for {}", purse.words(&goods), purse.words(&money));
    let origin = cx.origin(Cause::Sale).about(&did);
    purse.pay(cx, &goods, &origin).await?;
    purse.receive(cx, &money, &origin).await?;
    confirm(cx, &purse, format!("sells {did}")).await
}

async fn enter(cx: &mut Context<Writing>, typed: &str, count: i64) -> Result<(Purse, Ware, u32)> {
    let me = cx.me.clone();
    characters::require_active(cx, &me).await?;
    let purse = Purse::of(cx, &me).await?;
    if purse.economy.shop.is_empty() {
        refuse!("{NO_SHOP}");
    }
    let ware = names::find("item in the shop", typed, &purse.economy.shop, |it| {
        &it.item
    })?
    .clone();
    let most = Asset::Item(ware.item.clone()).limit();
    match count.try_into() {
        Ok(count) if (1..=most).contains(&count) => Ok((purse, ware, count)),
        _ => refuse!("A count is a whole number from 1 to {most}."),
    }
}

/// So many of a ware, and what they come to at that price.
fn deal(purse: &Purse, ware: &Ware, count: u32, each: u32) -> Result<(Goods, Goods)> {
    let most = Asset::Money.limit();
    let Some(total) = each.checked_mul(count).filter(|&total| total <= most) else {
        refuse!(
            "That comes to more than {}, which is the most that anyone can hold.",
            purse.economy.currency.amount(most)
        );
    };
    Ok((
        Goods::of(Asset::Item(ware.item.clone()), count),
        Goods::of(Asset::Money, total),
    ))
}

/// In private, since a bag may be secret and a shop would fill the channel.
async fn confirm(cx: &mut Context<Writing>, purse: &Purse, does: String) -> Result {
    let done = format!(
        "{} {does}, and has {}.",
        purse.trainer,
        purse.balance(&Asset::Money)
    );
    let news = progress::news(cx, purse, None).await?;
    cx.whisper(std::iter::once(done).chain(news).join("\n"))
}

fn tally_of(ware: &Ware) -> String {
    format!("shop:{}", ware.item)
}

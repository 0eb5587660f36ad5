//! `/region show`. Players see a hidden entry once it has been rolled, and staff always.

use std::ops::RangeInclusive;

use itertools::Itertools;
use tallgrass_rules::region::{Area, Currency, Economy, Entry, Reward, Rival, Terms};
use tallgrass_rules::ruleset::{Card, Scale};

use super::areas;
use super::file::NO_REGION;
use crate::model::{Block, File, Message};
use crate::referee::Result;
use crate::referee::context::{Context, Reading};
use crate::referee::error::{refusal, refuse};

/// As many as a roll shows.
const SEAL_DIGITS: usize = 32;

pub async fn show(cx: &mut Context<Reading>, typed: Option<&str>) -> Result {
    let economy = cx.tx.economy(cx.region()).await?;
    let economy = economy.ok_or_else(|| refusal(NO_REGION))?;
    let is_seal =
        |text: &str| text.len() >= SEAL_DIGITS && text.bytes().all(|it| it.is_ascii_hexdigit());
    match typed.map(str::trim) {
        None => show_whole(cx, &economy).await,
        Some(seal) if is_seal(seal) && cx.is_staff() => {
            match sealed_file(cx, &seal.to_lowercase()).await? {
                Some(file) => {
                    cx.whisper(Message::text("This file's SHA-256 is that table's seal.").and(file))
                }
                None => refuse!("No table of this campaign has that seal."),
            }
        }
        Some(typed) => show_area(cx, typed, &economy.currency).await,
    }
}

async fn show_whole(cx: &mut Context<Reading>, economy: &Economy) -> Result {
    let (region, scale, currency) = (cx.region(), cx.rules().info().scale, &economy.currency);
    let rewards = [
        ("A win in the wild", &economy.wild_win),
        ("A duel", &economy.duel_win),
        ("Beating a rival", &economy.rival_win),
    ];
    let rewards = rewards.into_iter().filter(|(_, it)| !it.goods.is_empty());
    let mut rewards = rewards.map(|(deed, it)| format!("{deed}: {}", reward(it, currency)));
    let losses = &economy.losses;
    let losses = [
        (!losses.goods.is_empty()).then(|| losses.goods.in_words(currency)),
        (losses.money_percent > 0).then(|| format!("{}% of its money", losses.money_percent)),
        losses.catches.then(|| "its catches".to_owned()),
    ];
    let ways = |ways: &[Terms]| {
        ways.iter()
            .map(|way| terms(way, scale, currency))
            .join("\n")
    };
    let here = areas::around(cx, &cx.me.clone().unwrap_or_default()).await?;
    let mut card = Card::new("The region")
        .section(
            "Areas, which /region show describes",
            cx.tx.area_names(region).await?.join(" · "),
        )
        .section(
            "Here",
            here.unwrap_or("No area: the campaign's own encounter table.".to_owned()),
        )
        .section("Starting money", currency.amount(economy.starting_money))
        .section("Rewards", rewards.join("\n"))
        .section(
            "A party that faints loses",
            losses.into_iter().flatten().join(", "),
        )
        .section("To evolve, any one of", ways(&economy.evolve))
        .section("To rank up, any one of", ways(&economy.rank_up));
    if cx.is_staff() {
        let rival = |it: &Rival| match it.reward.goods.is_empty() {
            true => it.name.clone(),
            false => format!("{}: {}", it.name, reward(&it.reward, currency)),
        };
        card = card.section(
            "Rivals",
            cx.tx.rivals(region).await?.iter().map(rival).join("\n"),
        );
    }
    let mut message = Message::from(card);
    let (title, places) = ("Channels".to_owned(), cx.tx.places(region).await?);
    if cx.is_staff() && !places.is_empty() {
        message.blocks.push(Block::Places { title, places });
    }
    cx.whisper(message)
}

async fn show_area(cx: &mut Context<Reading>, typed: &str, currency: &Currency) -> Result {
    let name = areas::proper_name(cx, typed).await?;
    let (area, scale) = (areas::load(cx, Some(&name)).await?, cx.rules().info().scale);
    let known = cx.tx.discoveries(cx.region()).await?;
    let words = |entry: &Entry| match entry.in_words(scale, currency) {
        words if !entry.hidden || known.contains(&areas::discovery(&area, entry, scale)) => words,
        words if cx.is_staff() => format!("{words} (hidden)"),
        _ => "???".to_owned(),
    };
    let card = Card::new(&area.name)
        .section("", &area.text)
        .section("Table", table(&area, words).join("\n"))
        .section(
            "Explorations in one expedition",
            area.explorations.iter().join(""),
        )
        .section("For coming home", reward(&area.reward, currency))
        .section(
            "Seal, the SHA-256 of its salted text",
            area.seal.iter().join(""),
        );
    let mut message = Message::from(card);
    if let Some(seal) = area.seal.filter(|_| cx.is_staff()) {
        message.blocks.extend(sealed_file(cx, &seal).await?);
    }
    cx.whisper(message)
}

/// The rows as a player can check a roll against them.
pub fn table(area: &Area, words: impl Fn(&Entry) -> String) -> impl Iterator<Item = String> {
    area.table()
        .map(move |(faces, entry): (RangeInclusive<u32>, _)| {
            let faces = [faces.start(), faces.end()].into_iter().dedup().join("–");
            format!("{faces}: {}", words(entry))
        })
}

async fn sealed_file(cx: &mut Context<Reading>, seal: &str) -> Result<Option<Block>> {
    let name = format!("table-{seal:.8}.toml");
    let text = cx.tx.sealed_text(cx.region().0, seal).await?;
    Ok(text.map(|text| Block::File(File { name, text })))
}

fn reward(reward: &Reward, currency: &Currency) -> String {
    let limit = reward
        .weekly_limit
        .map(|limit| format!(" (at most {limit} a week)"));
    reward.goods.in_words(currency) + &limit.unwrap_or_default()
}

fn terms(way: &Terms, scale: Scale, currency: &Currency) -> String {
    match (
        way.in_words(scale, currency),
        way.steps.iter().map(|it| it.goal(scale)).join(", "),
    ) {
        (cost, goals) if goals.is_empty() => cost,
        (cost, goals) => format!("{cost}, for {goals}"),
    }
}

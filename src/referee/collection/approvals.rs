//! How a catch or a sheet becomes official, and the queue of those that wait for staff.

use itertools::Itertools;
use sha2::{Digest, Sha256};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Card;

use super::keeping;
use crate::model::{Block, Button, Menu, Message, Press, SheetId, Tone};
use crate::referee::campaign::{rolling, rulings};
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::{Result, secrets};
use crate::store::{Standing, StoredPokemon, Trainer, Waiting};

const QUEUE_PAGE: usize = Menu::MAX_OPTIONS;

/// A catch is safely home: it becomes official, or waits for staff to make it so.
pub async fn bring_home(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    mut pokemon: StoredPokemon,
) -> Result {
    if !cx.campaign.settings.approve_catches {
        return welcome_catch(cx, trainer, pokemon).await;
    }
    pokemon.standing = Standing::CatchToApprove;
    cx.tx.save_pokemon(&pokemon).await?;
    cx.announce(format!(
        "{trainer}'s {} waits for staff to make it official.",
        pokemon.name
    ));
    Ok(())
}

async fn welcome_catch(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    mut pokemon: StoredPokemon,
) -> Result {
    pokemon.sheet = rolling::in_log(cx, trainer.person_id, |journal| {
        pokemon.sheet.made_official(journal)
    })
    .await?;
    let place = keeping::make_official(cx, &mut pokemon).await?;
    cx.announce(format!("{} joins {trainer}'s {place}.", pokemon.name));
    Ok(())
}

/// What waits for the author, who does not judge the sheets of a foe in a duel.
async fn queue(cx: &mut Context<impl Mode>) -> Result<Vec<Waiting>> {
    let Some(campaign) = cx.campaign_id() else {
        return Ok(Vec::new());
    };
    let (foes, mut queue) = (secrets::foes(cx).await?, cx.tx.waiting(campaign).await?);
    queue.retain(|entry| !foes.contains(&entry.trainer_id));
    Ok(queue)
}

/// The names by which `/gm approve` knows the queue.
pub async fn labels(cx: &mut Context<Reading>) -> Result<Vec<String>> {
    Ok(queue(cx).await?.iter().map(label).collect())
}

pub async fn show_entry(cx: &mut Context<Reading>, typed: &str) -> Result {
    let (place, _) = find_waiting(&queue(cx).await?, typed)?;
    show_queue(cx, place).await
}

/// Opens the entry at a place, or the last, and lists the page that it is on.
pub async fn show_queue(cx: &mut Context<Reading>, place: u32) -> Result {
    let queue = queue(cx).await?;
    let Some(last) = queue.len().checked_sub(1) else {
        return cx.whisper("Nothing waits for approval.");
    };
    let place = last.min(place as usize);
    let (page, pages) = (place / QUEUE_PAGE, queue.len().div_ceil(QUEUE_PAGE));
    let listed = (0..).zip(&queue).skip(page * QUEUE_PAGE).take(QUEUE_PAGE);
    let options = listed
        .map(|(place, entry)| Button::plain(label(entry), Press::Queue { place }))
        .collect_vec();
    let title = format!(
        "Waiting for approval: {} · page {} of {pages}",
        queue.len(),
        page + 1
    );
    let list = Card::new(title).section("", options.iter().map(|one| &one.label).join("\n"));
    let opened = keeping::by_id(cx, queue[place].id).await?;
    let judge = |tone, verb, approve| {
        let (sheet, digest) = (opened.id, digest(&opened));
        let press = Press::Judge {
            sheet,
            digest,
            approve,
        };
        Button::new(tone, format!("{verb} {}", opened.name), press)
    };
    let message = Message {
        blocks: vec![
            Block::Card(list),
            Block::Card(review(&opened, &cx.dex().await?)),
        ],
        buttons: vec![
            judge(Tone::Good, "Approve", true),
            judge(Tone::Danger, "Reject", false),
        ],
        menu: (options.len() > 1).then(|| Menu {
            hint: "Open another…".to_owned(),
            options,
        }),
        ..Message::default()
    };
    cx.whisper(
        message.paged(page as u32, page + 1 < pages, |page| Press::Queue {
            place: page * QUEUE_PAGE as u32,
        }),
    )
}

pub async fn press_judge(
    cx: &mut Context<Writing>,
    id: SheetId,
    seen: u32,
    approve: bool,
) -> Result {
    let pokemon = keeping::by_id(cx, id).await?;
    secrets::require_charge_of(cx, pokemon.trainer_id).await?;
    if digest(&pokemon) != seen {
        refuse!(
            "{} has changed since you saw it. /gm approve shows it as it is now.",
            pokemon.name
        );
    }
    judge(cx, pokemon, approve, None).await
}

pub async fn judge_by_name(
    cx: &mut Context<Writing>,
    typed: &str,
    approve: bool,
    reason: String,
) -> Result {
    let (_, id) = find_waiting(&queue(cx).await?, typed)?;
    let pokemon = keeping::by_id(cx, id).await?;
    judge(cx, pokemon, approve, Some(reason)).await
}

async fn judge(
    cx: &mut Context<Writing>,
    mut pokemon: StoredPokemon,
    approve: bool,
    reason: Option<String>,
) -> Result {
    let Some(trainer) = pokemon.trainer_id else {
        refuse!("{} is an opponent, which needs no approval.", pokemon.name);
    };
    let trainer = cx.tx.trainer(trainer).await?;
    let verb = if approve { "approved" } else { "rejected" };
    let what = what_waits(pokemon.standing);
    let did = |name: &str| format!("{verb} {trainer}'s {name} ({what})");
    rulings::proclaim_about(cx, (trainer.id, pokemon.rules, &pokemon.name), did, reason).await?;
    match (pokemon.standing, pokemon.proposed.take(), approve) {
        (Standing::CatchToApprove, _, true) => welcome_catch(cx, &trainer, pokemon).await,
        (Standing::SheetToApprove, _, true) => {
            keeping::make_official(cx, &mut pokemon).await.map(drop)
        }
        (Standing::CatchToApprove | Standing::SheetToApprove, _, false) => {
            Ok(cx.tx.delete_pokemon(pokemon.id).await?)
        }
        (_, Some(sheet), true) => {
            let old_sheet = std::mem::replace(&mut pokemon.sheet, sheet);
            keeping::save_revised(cx, &mut pokemon, &old_sheet).await
        }
        (_, Some(_), false) => Ok(cx.tx.save_pokemon(&pokemon).await?),
        (_, None, _) => refuse!("{} does not wait for approval any more.", pokemon.name),
    }
}

/// The sheet as it would be played, with what an edit changes and what to look at.
fn review(pokemon: &StoredPokemon, dex: &Dex) -> Card {
    let candidate = pokemon.proposed.as_ref().unwrap_or(&pokemon.sheet);
    let (old, new) = (pokemon.sheet.write(), candidate.write());
    let only_in = |these: &str, those: &str| {
        let lines = these.lines();
        lines
            .filter(|line| !those.lines().contains(line))
            .join("\n")
    };
    candidate
        .card()
        .section("Was", only_in(&old, &new))
        .section("Becomes", only_in(&new, &old))
        .section("To check", candidate.review(dex).join("\n"))
}

fn label(entry: &Waiting) -> String {
    let what = what_waits(entry.standing);
    format!("{} ({}, {what})", entry.name, entry.trainer_name)
}

/// An entry and its place, by its label or by a name that no other has.
fn find_waiting(queue: &[Waiting], typed: &str) -> Result<(u32, SheetId)> {
    let places = (0..).zip(queue);
    let named = places
        .clone()
        .filter(|(_, entry)| entry.name == typed.trim());
    let (place, entry) = match named.exactly_one() {
        Ok(only) => only,
        Err(_) => names::find_among("Pokémon in the queue", typed, places, |(_, entry)| {
            label(entry)
        })?,
    };
    Ok((place, entry.id))
}

fn what_waits(standing: Standing) -> &'static str {
    match standing {
        Standing::CatchToApprove => "catch",
        Standing::SheetToApprove => "new sheet",
        Standing::Official | Standing::Unofficial => "edit",
    }
}

fn digest(pokemon: &StoredPokemon) -> u32 {
    let hash = Sha256::digest(pokemon.proposed.as_ref().unwrap_or(&pokemon.sheet).write());
    u32::from_be_bytes(std::array::from_fn(|at| hash[at]))
}

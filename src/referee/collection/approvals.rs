//! The staff's side of approval: the server's queue, and their verdicts on it.

use itertools::Itertools;
use tallgrass_rules::dex::Dex;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Card;

use super::{keeping, submitting};
use crate::model::{Block, Button, Menu, Message, Press, SheetId, Tone};
use crate::referee::campaign::{inbox, rulings};
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::{refusal, refuse};
use crate::referee::text::counted;
use crate::referee::{Result, secrets, text};
use crate::store::{Cause, Standing, StoredPokemon, Waiting};

const QUEUE_PAGE: usize = Menu::MAX_OPTIONS;
/// More would hold the database for too long.
const MOST_AT_ONCE: usize = 200;
const GONE: &str = "That does not wait for approval any more.";

/// What waits for the author, this campaign's first. Nobody judges the sheets of a foe in a duel.
pub async fn queue(cx: &mut Context<impl Mode>) -> Result<Vec<Waiting>> {
    let foes = secrets::foes(cx).await?;
    let mut queue = cx.tx.waiting(cx.occasion.server).await?;
    queue.retain(|entry| !foes.contains(&entry.trainer_id));
    queue.sort_by_key(|entry| Some(entry.campaign_id) != cx.campaign_id());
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

pub async fn show_sheet(cx: &mut Context<Reading>, id: SheetId) -> Result {
    let place = queue(cx).await?.iter().position(|entry| entry.id == id);
    show_queue(cx, place.ok_or_else(|| refusal(GONE))? as u32).await
}

pub async fn show_queue(cx: &mut Context<Reading>, place: u32) -> Result {
    let queue = queue(cx).await?;
    let trades = cx.tx.accepted_trades(cx.occasion.server).await?.len() as u32;
    if queue.is_empty() && trades > 0 {
        return inbox::show(cx, 0).await;
    }
    let mut page = open(cx, &queue, place as usize).await?;
    let trades = (trades > 0).then(|| format!("/gm inbox also has {}.", counted(trades, "trade")));
    page.blocks.extend(trades.map(Block::Text));
    cx.whisper(page)
}

/// Opens the entry at a place, or the last, and lists the page that it is on.
async fn open(cx: &mut Context<impl Mode>, queue: &[Waiting], place: usize) -> Result<Message> {
    let Some(last) = queue.len().checked_sub(1) else {
        return Ok("Nothing waits for approval.".into());
    };
    let place = last.min(place);
    let (page, pages) = (place / QUEUE_PAGE, queue.len().div_ceil(QUEUE_PAGE));
    let listed = queue.iter().skip(page * QUEUE_PAGE).take(QUEUE_PAGE);
    let options = listed
        .clone()
        .map(|entry| Button::plain(label(entry), Press::Review(entry.id)));
    let title = format!(
        "Waiting for approval: {} · page {} of {pages}",
        queue.len(),
        page + 1
    );
    let places = listed.map(|entry| (entry.asked_in, label(entry))).collect();
    let (entry, opened) = (&queue[place], load(cx, &queue[place]).await?);
    let (sheet, digest, name) = (opened.id, digest(&opened), &opened.name);
    let approve = Press::Judge {
        sheet,
        digest,
        approve: true,
    };
    let mut buttons = vec![
        Button::new(Tone::Good, format!("Approve {name}"), approve),
        Button::new(
            Tone::Danger,
            format!("Reject {name}"),
            Press::Reject { sheet, digest },
        ),
    ];
    let fellows = queue
        .iter()
        .filter(|it| it.campaign_id == entry.campaign_id)
        .collect_vec();
    if fellows.len() > 1 {
        let press = Press::ApproveAll {
            sheet: entry.id,
            digest: digest_of_all(&fellows),
        };
        buttons.push(Button::plain(
            format!("Approve all {} of this campaign", fellows.len()),
            press,
        ));
    }
    let card = review(&opened, &cx.dex_of(Some(entry.campaign_id)).await?);
    let message = Message {
        blocks: vec![Block::Places { title, places }, Block::Card(card)],
        buttons,
        menu: (options.len() > 1).then(|| Menu {
            hint: "Open another…".to_owned(),
            options: options.collect(),
        }),
        ..Message::default()
    };
    let first_of = |page| Press::Queue {
        place: page * QUEUE_PAGE as u32,
    };
    Ok(message.paged(page as u32, page + 1 < pages, first_of))
}

async fn load(cx: &mut Context<impl Mode>, entry: &Waiting) -> Result<StoredPokemon> {
    let pokemon = cx.tx.pokemon(entry.campaign_id, entry.id).await?;
    pokemon.ok_or_else(|| refusal(GONE))
}

/// By a button, whose digest stands for the sheet that it was shown with.
pub async fn judge_as_seen(
    cx: &mut Context<Writing>,
    id: SheetId,
    seen: u32,
    approve: bool,
    reason: Option<String>,
) -> Result {
    let waiting = cx.tx.waiting(cx.occasion.server).await?;
    let entry = waiting
        .iter()
        .find(|entry| entry.id == id)
        .ok_or_else(|| refusal(GONE))?;
    secrets::require_charge_of(cx, Some(entry.trainer_id)).await?;
    if digest(&load(cx, entry).await?) != seen {
        refuse!(
            "{} has changed since you saw it. /gm approve shows it as it is now.",
            entry.name
        );
    }
    judge_and_go_on(cx, id, approve, reason).await
}

pub async fn judge_by_name(
    cx: &mut Context<Writing>,
    typed: &str,
    approve: bool,
    reason: String,
) -> Result {
    let (_, id) = find_waiting(&queue(cx).await?, typed)?;
    judge_and_go_on(cx, id, approve, Some(reason)).await
}

/// Shows the next entry, if there is one.
async fn judge_and_go_on(
    cx: &mut Context<Writing>,
    id: SheetId,
    approve: bool,
    reason: Option<String>,
) -> Result {
    let mut queue = queue(cx).await?;
    let place = queue
        .iter()
        .position(|entry| entry.id == id)
        .ok_or_else(|| refusal(GONE))?;
    let entry = queue.remove(place);
    go_to(cx, &entry).await?;
    let did = judge(cx, &entry, approve, reason).await?;
    if queue.is_empty() {
        return Ok(());
    }
    let mut next = open(cx, &queue, place).await?;
    next.blocks.insert(0, Block::Text(format!("You {did}.")));
    cx.whisper(next)
}

/// All of this campaign's entries, or by a button those that were `seen` with that sheet.
pub async fn approve_all(
    cx: &mut Context<Writing>,
    seen: Option<(SheetId, u32)>,
    reason: Option<String>,
) -> Result {
    let queue = queue(cx).await?;
    let is_meant = |entry: &&Waiting| {
        seen.map_or(entry.campaign_id == cx.campaign.id, |(id, _)| {
            entry.id == id
        })
    };
    let Some(first) = queue.iter().find(is_meant) else {
        refuse!(
            "Nothing of this campaign's waits for approval. /gm approve shows the server's queue."
        );
    };
    let fellows = queue
        .iter()
        .filter(|it| it.campaign_id == first.campaign_id)
        .collect_vec();
    if seen.is_some_and(|(_, digest)| digest != digest_of_all(&fellows)) {
        refuse!("The queue has changed since you saw it. /gm approve shows it as it is now.");
    }
    go_to(cx, first).await?;
    let (now, later) = fellows.split_at(fellows.len().min(MOST_AT_ONCE));
    for entry in now {
        judge(cx, entry, true, reason.clone()).await?;
    }
    let [approved, left] = [now, later].map(|it| it.len() as u32);
    cx.whisper(format!(
        "You approved {approved}, which leaves {} of this campaign's.",
        counted(left, "sheet")
    ))
}

/// A verdict from outside the entry's campaign is posted where its player asked.
async fn go_to(cx: &mut Context<Writing>, entry: &Waiting) -> Result {
    if entry.campaign_id != cx.campaign.id {
        cx.move_to(entry.asked_in);
    }
    cx.enter(entry.campaign_id).await
}

/// Returns the verdict in words. A sheet or an edit that is turned down is kept for mending.
async fn judge(
    cx: &mut Context<Writing>,
    entry: &Waiting,
    approve: bool,
    reason: Option<String>,
) -> Result<String> {
    let (trainer, mut pokemon) = (
        cx.tx.trainer(entry.trainer_id).await?,
        load(cx, entry).await?,
    );
    let verb = if approve { "approved" } else { "rejected" };
    let did = |name: &str| format!("{verb} {trainer}'s {name} ({})", what_waits(entry.standing));
    let about = (trainer.id, pokemon.rules, &*entry.name);
    rulings::proclaim_about(cx, about, did, reason.clone()).await?;
    if !approve {
        cx.ping(&trainer);
    }
    match (pokemon.standing, pokemon.proposed.take()) {
        (Standing::CatchToApprove, _) if approve => {
            submitting::welcome_catch(cx, &trainer, pokemon).await?;
        }
        (Standing::CatchToApprove, _) => {
            let origin = cx.by_staff(Cause::Rejection, &reason.unwrap_or_default());
            cx.tx.delete_pokemon_for(pokemon.id, &origin).await?;
        }
        _ if !approve => {
            cx.announce(
                "It is kept. Mend it with /sheet edit or /sheet import, and it goes back to staff.",
            );
            let reason = reason.as_deref().unwrap_or("no reason was given.");
            cx.tx.reject(pokemon.id, reason).await?;
        }
        (Standing::SheetToApprove, _) | (_, None) => {
            keeping::make_official(cx, &mut pokemon).await?;
        }
        (_, Some(sheet)) => {
            let old_sheet = std::mem::replace(&mut pokemon.sheet, sheet);
            keeping::save_revised(cx, &mut pokemon, &old_sheet).await?;
        }
    }
    Ok(did(&entry.name))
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

pub fn label(entry: &Waiting) -> String {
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
    text::digest(&pokemon.proposed.as_ref().unwrap_or(&pokemon.sheet).write())
}

fn digest_of_all(entries: &[&Waiting]) -> u32 {
    text::digest(&entries.iter().map(|entry| entry.id).join(" "))
}

//! A campaign's own species, moves, balls and items.

use std::mem::discriminant;

use itertools::Itertools;
use tallgrass_rules::dex::{Dex, Layer, Species, homebrew};
use tallgrass_rules::items::{Item, ItemKind, Medicine, Restore};
use tallgrass_rules::names;
use tallgrass_rules::region::Rival;
use tallgrass_rules::ruleset::Rules;
use tallgrass_rules::status::Statuses;

use super::setup;
use crate::referee::Result;
use crate::referee::battle::opponents;
use crate::referee::collection::bag;
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::job::{Task, task};

pub const MAX_ITEMS: usize = 150;
pub const MAX_DEX_ENTRIES: usize = 1000;
const MAX_NOTES: usize = 8;

/// An item with the name of one that exists takes its place.
pub fn add_item(cx: &mut Context<Writing>, mut item: Item) -> Result<String> {
    let key = names::key(&item.name);
    let same = bag::catalogue(cx)
        .into_iter()
        .find(|old| !key.is_empty() && names::key(&old.name) == key);
    item.name = same.map_or(names::check(&item.name)?.to_owned(), |old| old.name);
    let is_spoilt =
        |own: &Item| own.name == item.name && discriminant(&own.kind) != discriminant(&item.kind);
    if cx.rules().items().iter().any(is_spoilt) {
        refuse!(
            "{} is one of the game's items, and keeps its kind. /setup ball changes a ball, and /setup item a medicine, given its hp or cures.",
            item.name
        );
    }
    let limit = cx.rules().max_ball_score();
    if matches!(item.kind, ItemKind::Ball(ball) if ball.catch_score.max(ball.break_score) > limit) {
        refuse!("In this game a ball's scores are at most {limit}.");
    }
    let did = format!(
        "set the item {}: {}",
        item.name,
        cx.rules().describe_item(&item)
    );
    let items = &mut cx.campaign.settings.game_mut().items;
    items.retain(|old| old.name != item.name);
    if items.len() >= MAX_ITEMS {
        refuse!("A campaign has at most {MAX_ITEMS} items of its own. /setup remove makes room.");
    }
    items.push(item);
    Ok(did)
}

/// With no effect at all it is a keepsake.
pub fn add_medicine(
    cx: &mut Context<Writing>,
    name: &str,
    hp: Option<u32>,
    cures: &[String],
    revives: bool,
) -> Result<String> {
    let known = cx.rules().info().statuses;
    let mut cured = Statuses::empty();
    for typed in cures {
        cured |= match names::key(typed).as_str() {
            "all" => known,
            _ => cx.rules().info().find_status(typed)?.into(),
        };
    }
    let restores = hp
        .filter(|&hp| hp > 0)
        .or(revives.then_some(1))
        .map_or(Restore::Nothing, Restore::Hp);
    let medicine = Medicine {
        restores,
        cures: cured,
        revives,
    };
    let kind = if medicine == Medicine::default() {
        ItemKind::Keepsake
    } else {
        ItemKind::Medicine(medicine)
    };
    add_item(cx, Item::new(name, kind))
}

pub async fn read(cx: &mut Context<Reading>, text: &str) -> Result<Task<Writing>> {
    let dex = cx.dex().await?;
    cx.tx.let_go().await?;
    let added = homebrew::parse(text, &dex)?;
    let notes = missing_signatures(cx.rules(), &dex.with(added.clone().into()), &added);
    Ok(task!(|cx| {
        let did = add_homebrew(cx, added).await?;
        cx.whisper_notes(notes);
        setup::save(cx, did).await
    }))
}

/// What a wild or given Pokémon of each new species will lack, even when it is fully grown.
fn missing_signatures(rules: Rules, dex: &Dex, added: &Layer) -> Vec<String> {
    let species = added
        .names()
        .into_iter()
        .filter(|name| dex.species_named(name).is_some());
    let sheets =
        species.filter_map(|name| rules.generate(dex, name, rules.info().scale.last()).ok());
    let notes = sheets.flat_map(|sheet| rules.missing_signatures(dex, &sheet));
    notes.take(MAX_NOTES).collect()
}

async fn add_homebrew(cx: &mut Context<Writing>, added: Layer) -> Result<String> {
    let did = format!("added homebrew: {}", added.names().join(", "));
    let mut layer = cx.homebrew().await?.unwrap_or_default();
    layer.merge(added);
    if layer.names().len() > MAX_DEX_ENTRIES {
        refuse!(
            "A campaign has at most {MAX_DEX_ENTRIES} species and moves of its own. /setup remove makes room."
        );
    }
    cx.tx.save_homebrew(cx.campaign.id, &layer).await?;
    Ok(did)
}

/// Everything that `/setup remove` can name.
pub async fn removable(cx: &mut Context<impl Mode>) -> Result<Vec<String>> {
    let layer = cx.homebrew().await?.unwrap_or_default();
    let items = cx
        .settings()
        .game(cx.rules())
        .items
        .into_iter()
        .map(|item| item.name);
    let opponents = opponents::stored_names(cx).await?;
    Ok(layer
        .names()
        .into_iter()
        .map(str::to_owned)
        .chain(items)
        .chain(opponents)
        .unique()
        .collect())
}

/// Sheets and battles that use it keep their own copy.
pub async fn remove(cx: &mut Context<Writing>, typed: &str) -> Result<String> {
    let known = removable(cx).await?;
    let name = names::find("homebrew or stored opponent", typed, &known, |name| name)?;
    let settings = &cx.campaign.settings;
    let is_met = settings
        .encounter_table()
        .iter()
        .any(|entry| entry.opponent.as_ref() == Some(name));
    let is_set = is_met || settings.starters.contains(name) || settings.kit.contains_key(name);
    let mut is_in_region = false;
    for region in Rules::all()
        .map(|rules| (cx.campaign.id, rules))
        .collect_vec()
    {
        // A rival of the region is still one without a stored team.
        let is_rival = Rival::among(&cx.tx.rivals(region).await?, name).is_some();
        is_in_region |= !is_rival && cx.tx.region_mentions(region, name).await?;
    }
    if is_set || is_in_region {
        // An override of something built in can go, since that then takes its place.
        let shared = cx.referee.shared_dex(&mut cx.tx).await?;
        if shared.species_named(name).is_none()
            && !cx.rules().supplies().iter().any(|item| item.name == *name)
        {
            if is_in_region {
                refuse!("{name} is in the region. Take it out of the region's file first.");
            }
            refuse!(
                "{name} is in the starters, the kit or the encounter table. Take it out of those first."
            );
        }
    }
    cx.campaign
        .settings
        .game_mut()
        .items
        .retain(|item| item.name != *name);
    if let Some(mut layer) = cx.homebrew().await? {
        layer.remove(name);
        cx.tx.save_homebrew(cx.campaign.id, &layer).await?;
    }
    for stored in opponents::stored(cx).await? {
        if stored.opponent_name() == name {
            cx.tx.delete_pokemon(stored.id).await?;
        }
    }
    let dex = cx.dex().await?;
    let learns = |species: &&Species| species.learnset.iter().any(|(_, known)| known == name);
    let mut bereft = dex
        .all_species()
        .filter(learns)
        .map(|species| &species.name);
    Ok(match bereft.join(", ") {
        who if who.is_empty() || dex.move_named(name).is_some() => format!("removed {name}"),
        who => format!("removed {name}, which {who} can no longer learn"),
    })
}

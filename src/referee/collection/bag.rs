//! A trainer's items, outside a battle.

use itertools::Itertools;
use tallgrass_rules::battle::{Intent, Verb};
use tallgrass_rules::items::{Item, ItemKind, Stack};
use tallgrass_rules::names::{self, NotFound};
use tallgrass_rules::region::{Asset, Economy, Goods};
use tallgrass_rules::ruleset::Card;

use super::{health, keeping};
use crate::model::UserId;
use crate::referee::battle::{status, turns};
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::economy::Purse;
use crate::referee::error::refuse;
use crate::referee::{Result, people, secrets};
use crate::store::{Cause, Grant, Trainer};

/// The bag in the catalogue's order. Homebrew that staff have removed is kept as a keepsake.
pub async fn stacks(cx: &mut Context<impl Mode>, trainer: &Trainer) -> Result<Vec<Stack>> {
    let mut counts = cx.tx.bag(trainer.id, cx.rules()).await?;
    let held = |item: Item| {
        Some(Stack {
            count: counts.remove(&item.name)?,
            item,
        })
    };
    let mut stacks = catalogue(cx).into_iter().filter_map(held).collect_vec();
    stacks.extend(counts.iter().map(|(name, &count)| Stack {
        item: Item::new(name, ItemKind::Keepsake),
        count,
    }));
    Ok(stacks)
}

pub fn catalogue(cx: &Context<impl Mode>) -> Vec<Item> {
    cx.settings().catalogue(cx.rules())
}

pub fn find_item(cx: &Context<impl Mode>, typed: &str) -> Result<Item> {
    Ok(names::find("item", typed, &catalogue(cx), |item| &item.name)?.clone())
}

/// The names of the catalogue, and of whatever else that trainer holds.
pub async fn item_names(
    cx: &mut Context<impl Mode>,
    holder: Option<&Trainer>,
) -> Result<Vec<String>> {
    let mut names = catalogue(cx)
        .into_iter()
        .map(|item| item.name)
        .collect_vec();
    if let Some(trainer) = holder {
        names.extend(cx.tx.bag(trainer.id, cx.rules()).await?.into_keys());
    }
    Ok(names.into_iter().unique().collect())
}

/// For a list, in which the start of a name is not enough and a plural will do.
pub fn whole_item(typed: &str, known: &[String]) -> Result<String, NotFound> {
    let singulars =
        [("", ""), ("s", ""), ("ies", "y")]
            .into_iter()
            .filter_map(|(plural, singular)| {
                Some(typed.to_lowercase().strip_suffix(plural)?.to_owned() + singular)
            });
    let found = singulars
        .into_iter()
        .find_map(|name| known.iter().find(|it| names::same(it, &name)));
    found
        .map_or_else(|| names::whole("item", typed, known, |name| name), Ok)
        .cloned()
}

/// Where items are earned or bought, the kit is given only once.
pub fn is_kit_refilled(cx: &Context<impl Mode>, economy: &Economy) -> bool {
    !cx.settings().moderated && !economy.has_shop()
}

/// Returns whether it did.
pub async fn top_up_kit(cx: &mut Context<Writing>, trainer: &Trainer) -> Result<bool> {
    let mut purse = Purse::of(cx, trainer).await?;
    let is_refilled = is_kit_refilled(cx, &purse.economy);
    if !cx.tx.grant(trainer.id, purse.rules, Grant::Kit).await? && !is_refilled {
        return Ok(false);
    }
    let kit = cx.settings().kit.iter();
    let kit: Goods = kit
        .map(|(item, &count)| (Asset::Item(item.clone()), count))
        .collect();
    // Whoever shops before their first battle must not get less for it.
    let due = match is_refilled {
        true => kit.without(&purse.held),
        false => kit.fitting(&purse.held),
    };
    purse.receive(cx, &due, &cx.origin(Cause::Kit)).await?;
    Ok(true)
}

pub async fn show(cx: &mut Context<Reading>, player: Option<UserId>) -> Result {
    let (name, purse) = match people::newcomer(cx, player) {
        Some(name) => (name, Purse::of_author(cx).await?),
        None => {
            let trainer = secrets::trainer_to_view(cx, player).await?;
            (trainer.token(), Purse::of(cx, &trainer).await?)
        }
    };
    let (rules, stacks) = (cx.rules(), stacks(cx, &purse.trainer).await?);
    let line = |Stack { item, count }: &Stack| {
        format!("{count} × {} · {}", item.name, rules.describe_item(item))
    };
    let text = match stacks[..] {
        [] if cx.tx.has_had(purse.trainer.id, rules, Grant::Kit).await? => "Empty.".to_owned(),
        [] => "Empty. The kit is handed out with your first battle or expedition.".to_owned(),
        _ => stacks.iter().map(line).join("\n"),
    };
    let card = Card::new(format!("{name}'s bag")).section("", text);
    cx.whisper(card.section("Money", purse.balance(&Asset::Money)))
}

/// In a battle this is the trainer's action. Outside one it needs no roll.
pub async fn use_item(cx: &mut Context<Writing>, item: String, on: Option<String>) -> Result {
    let me = cx.me.clone();
    let battles = cx.tx.running_battles(me.id).await?;
    if battles.iter().any(|battle| battle.1 == cx.occasion.channel) {
        let (verb, name, target) = (Verb::Item, Some(item), on);
        return turns::choose(cx, Intent { verb, name, target }, None).await;
    }
    let stacks = stacks(cx, &me).await?;
    let item = &names::find("item in your bag", &item, &stacks, |stack| &stack.item.name)?.item;
    let ItemKind::Medicine(medicine) = item.kind else {
        refuse!(
            "{} is not medicine, so it has no use outside a battle.",
            item.name
        );
    };
    let mut pokemon = keeping::by_name(cx, &me, on.as_deref()).await?;
    let expedition = health::as_meant(cx, &me, &mut pokemon).await?;
    if let Some(channel) = expedition {
        status::require_no_battle(cx, &me, channel).await?;
    }
    let (before, max_hp) = (pokemon.condition, pokemon.sheet.profile().max_hp);
    let Some(after) = medicine.treat(before, max_hp) else {
        refuse!(
            "{} would do nothing for {}, so it stays in your bag.",
            item.name,
            pokemon.name
        );
    };
    pokemon.condition = after;
    cx.tx.save_health(&pokemon, expedition).await?;
    let origin = cx.origin(Cause::Use).about(format!("on {}", pokemon.name));
    cx.tx
        .change_bag_for((me.id, cx.rules()), &item.name, -1, &origin)
        .await?;
    let healed = (after.damage != before.damage)
        .then(|| format!("{} → {} HP", before.hp(max_hp), after.hp(max_hp)));
    let cured = (before.statuses - after.statuses)
        .iter()
        .map(|status| format!("no longer {}", status.adjective()));
    let effects = healed.into_iter().chain(cured).join(", ");
    cx.announce(format!(
        "{me} uses {} on {}: {effects}.",
        item.name, pokemon.name
    ));
    Ok(())
}

//! `/expedition explore`: one roll on the area's table, and what it brings.

use tallgrass_rules::region::{Area, Check, Event};

use super::areas;
use crate::model::Message;
use crate::referee::Result;
use crate::referee::battle::starting::Lineup;
use crate::referee::battle::{opponents, starting};
use crate::referee::campaign::{expeditions, rolling};
use crate::referee::collection::health::{self, is_standing};
use crate::referee::collection::progress;
use crate::referee::context::{Context, Writing};
use crate::referee::economy::Purse;
use crate::referee::error::refuse;
use crate::referee::secrets::alias;
use crate::referee::text::counted;
use crate::store::{Cause, StoredPokemon, Trainer};

/// It wears on everyone's Pokémon. What it brings goes to whoever explores.
pub async fn explore(cx: &mut Context<Writing>) -> Result {
    let me = cx.me.clone();
    let area = ready(cx, &me).await?;
    let entry = areas::roll(cx, &me, &area, true).await?;
    cx.tx.count_exploration(cx.occasion.channel).await?;
    match &entry.event {
        Event::Find(goods) => {
            let origin = rolling::last_roll(cx, Cause::Finding)
                .await?
                .about(&area.name);
            let mut purse = Purse::of(cx, &me).await?;
            purse.award(cx, "finds", goods, &origin).await?;
            progress::tell(cx, &purse).await?;
        }
        Event::Check(check) => make_check(cx, &me, check, &area).await?,
        _ => {}
    }
    for trainer in expeditions::company_here(cx).await? {
        wear_on_party(cx, &trainer).await?;
    }
    let contender = starting::muster(cx, &me).await?;
    let foes = match contender.lead_grade() {
        Some(lead) => opponents::meet(cx, &entry.event, lead, (None, None)).await?,
        None if matches!(entry.event, Event::Pokemon { .. } | Event::Rival(_)) => {
            cx.announce(format!(
                "{me} has no Pokémon left to fight, so there is no battle."
            ));
            None
        }
        None => None,
    };
    for trainer in expeditions::company_here(cx).await? {
        expeditions::end_if_fainted(cx, &trainer, cx.origin(Cause::Defeat)).await?;
    }
    let Some(foes) = foes else {
        return expeditions::offer_next(cx).await.map(drop);
    };
    let mut friends = expeditions::company_here(cx).await?;
    friends.retain(|trainer| trainer.id != me.id);
    if !friends.is_empty() {
        cx.announce(format!(
            "{} can ask to join with /battle join.",
            expeditions::together(&friends)
        ));
    }
    let players = [vec![contender], Vec::new()];
    starting::open_battle(
        cx,
        Lineup {
            players,
            foes,
            ..Lineup::default()
        },
    )
    .await
}

/// Whatever can refuse an exploration does so here, before it is rolled.
async fn ready(cx: &mut Context<Writing>, me: &Trainer) -> Result<Area> {
    let Some(journey) = cx.tx.journey(me.id, cx.occasion.channel).await? else {
        refuse!(
            "You are not on an expedition here. /expedition start sets out, or asks to join one."
        );
    };
    if starting::is_busy_here(cx).await? {
        refuse!("A battle is running here. Explore again once it is over.");
    }
    let contender = starting::muster(cx, me).await?;
    if contender.lead().is_none() {
        refuse!(
            "None of your Pokémon can fight. Revive one with /bag, or go home with /expedition leave."
        );
    }
    let area = areas::load_for(cx, journey.area.as_deref(), &contender).await?;
    if let Some(most) = area
        .explorations
        .filter(|&most| journey.explorations >= most)
    {
        let text = format!(
            "{} allows {} in one expedition, and this one has had them.",
            area.name,
            counted(most, "exploration")
        );
        return Err(Message::text(text)
            .with_buttons([expeditions::home_button(true)])
            .into());
    }
    Ok(area)
}

/// The first Pokémon that can roll it does. If none can, the first that stands fails it.
async fn make_check(cx: &mut Context<Writing>, me: &Trainer, check: &Check, area: &Area) -> Result {
    let mut party = health::party_here(cx, me).await?;
    party.retain(is_standing);
    let suits = |one: &StoredPokemon| check.suits(&one.sheet, one.condition);
    let able = party.iter().find(|one| suits(one));
    let Some(mut pokemon) = able.or(party.first()).cloned() else {
        return Ok(());
    };
    let alias = alias(cx.rules());
    let who = format!("{me}'s {}", alias.unwrap_or(&pokemon.name));
    let roll = rolling::in_log(cx, me.person_id, |journal| {
        check.roll(&who, &pokemon.sheet, pokemon.condition, journal)
    });
    let (verdict, outcome) = match roll.await? {
        true => ("passes the check", &check.success),
        false if able.is_some() => ("fails the check", &check.failure),
        false => ("has no dice for this check, and fails it", &check.failure),
    };
    cx.announce(format!("{who} {verdict}. {}", outcome.text).trim_end());
    if outcome.damage > 0 {
        let (before, max_hp) = (pokemon.condition, pokemon.sheet.profile().max_hp);
        pokemon.condition = outcome.hurt(before, max_hp);
        cx.tx
            .save_health(&pokemon, Some(cx.occasion.channel))
            .await?;
        cx.announce(match (pokemon.condition.hp(max_hp), alias) {
            (0, _) => format!("{who} faints."),
            (_, Some(_)) => format!("{who} takes {} damage.", outcome.damage),
            (hp, None) => format!(
                "{who} takes {} damage: {} → {hp} HP.",
                outcome.damage,
                before.hp(max_hp)
            ),
        });
    }
    let origin = rolling::last_roll(cx, Cause::Check)
        .await?
        .about(&area.name);
    let mut purse = Purse::of(cx, me).await?;
    purse.lose(cx, &outcome.losses, &origin).await?;
    purse.award(cx, "gets", &outcome.gains, &origin).await?;
    progress::tell(cx, &purse).await
}

async fn wear_on_party(cx: &mut Context<Writing>, trainer: &Trainer) -> Result {
    for mut pokemon in health::party_here(cx, trainer).await? {
        if pokemon.condition.statuses.is_empty() || !is_standing(&pokemon) {
            continue;
        }
        let wear = rolling::in_log(cx, trainer.person_id, |journal| {
            pokemon
                .sheet
                .explore(&pokemon.name, &mut pokemon.condition, journal);
        });
        wear.await?;
        cx.tx
            .save_health(&pokemon, Some(cx.occasion.channel))
            .await?;
    }
    Ok(())
}

//! A journey in one channel or thread, on which wounds last and catches are not yet safe.

use itertools::Itertools;
use tallgrass_rules::items::Health;

use super::rolling;
use crate::model::{Button, ChannelId, Press, Tone};
use crate::referee::battle::{Proposal, invitations, opponents, starting, status};
use crate::referee::collection::{bag, health, submitting};
use crate::referee::context::{Context, Writing};
use crate::referee::error::refuse;
use crate::referee::{Result, people};
use crate::store::{Standing, StoredPokemon, Trainer};

/// Sets out, or asks to join those who are on an expedition here.
pub async fn start(cx: &mut Context<Writing>) -> Result {
    let me = cx.me.clone();
    require_at_home(cx, &me).await?;
    if starting::offer_starters(cx, &Proposal::Expedition).await? {
        return Ok(());
    }
    starting::muster(cx, &me).await?;
    let Some(leader) = company_here(cx).await?.into_iter().next() else {
        return set_out(cx, &me, "sets out on an expedition").await;
    };
    let text = format!("{me} asks {leader} to join the expedition.");
    let request = Proposal::Travelling(leader.id);
    invitations::ask(cx, &leader, text, &request).await
}

pub async fn take_along(cx: &mut Context<Writing>, joiner: &Trainer) -> Result {
    let company = company_here(cx).await?;
    if company.first().is_none_or(|leader| leader.id != cx.me.id) {
        refuse!("You no longer lead an expedition here. They can use /expedition start again.");
    }
    require_at_home(cx, joiner).await?;
    starting::muster(cx, joiner).await?;
    let joins = format!("joins the expedition of {}", together(&company));
    set_out(cx, joiner, &joins).await
}

async fn require_at_home(cx: &mut Context<Writing>, trainer: &Trainer) -> Result {
    if health::expedition_here(cx, trainer).await?.is_some() {
        refuse!(
            "{} already set out on an expedition here. /expedition explore goes on, and /expedition leave goes home.",
            people::who_has(cx, trainer)
        );
    }
    status::require_no_battle(cx, trainer, cx.occasion.channel).await?;
    status::require_room(cx, trainer).await
}

async fn set_out(cx: &mut Context<Writing>, trainer: &Trainer, does: &str) -> Result {
    cx.tx.set_out(trainer.id, cx.occasion.channel).await?;
    let kit = if bag::top_up_kit(cx, trainer).await? {
        ", with a full kit"
    } else {
        ""
    };
    cx.announce(format!(
        "{trainer} {does}{kit}. Wounds last until coming home, which makes catches official."
    ));
    cx.ping(trainer);
    offer_to_explore(cx);
    Ok(())
}

/// One exploration roll, which wears on everyone's Pokémon and may start a battle.
pub async fn explore(cx: &mut Context<Writing>) -> Result {
    let me = cx.me.clone();
    if health::expedition_here(cx, &me).await?.is_none() {
        refuse!(
            "You are not on an expedition here. /expedition start sets out, or asks to join one."
        );
    }
    if starting::is_busy_here(cx).await? {
        refuse!("A battle is running here. Explore again once it is over.");
    }
    if starting::muster(cx, &me).await?.lead_grade().is_none() {
        refuse!(
            "None of your Pokémon can fight. Revive one with /bag, or go home with /expedition leave."
        );
    }
    let encounter = opponents::roll_encounter(cx, &me, true).await?;
    let mut friends = Vec::new();
    for trainer in company_here(cx).await? {
        wear_on_party(cx, &trainer).await?;
        friends.extend((trainer.id != me.id).then_some(trainer));
    }
    let contender = starting::muster(cx, &me).await?;
    if let Some(lead) = contender.lead_grade() {
        if let Some(foes) = opponents::meet(cx, &encounter, lead).await? {
            if !friends.is_empty() {
                cx.announce(format!(
                    "{} can ask to join with /battle join.",
                    together(&friends)
                ));
            }
            return starting::open_battle(cx, vec![contender], foes, false, None).await;
        }
    } else if encounter.opponent.is_some() {
        cx.announce(format!(
            "{me} has no Pokémon left to fight, so there is no battle."
        ));
    }
    offer_to_explore(cx);
    Ok(())
}

async fn wear_on_party(cx: &mut Context<Writing>, trainer: &Trainer) -> Result {
    for mut pokemon in health::party_here(cx, trainer).await? {
        if pokemon.condition.statuses.is_empty()
            || pokemon.condition.hp(pokemon.sheet.profile().max_hp) == 0
        {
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

/// Takes the author home alone. With one expedition, it works from anywhere in the campaign.
pub async fn leave(cx: &mut Context<Writing>) -> Result {
    let me = cx.me.clone();
    let Some(channel) = health::expedition_meant(cx, &me).await? else {
        refuse!("{}", not_here(&me));
    };
    status::require_no_battle(cx, &me, channel).await?;
    cx.announce(format!(
        "{me} goes home, where every Pokémon is healed and cured."
    ));
    return_safely(cx, &me, channel).await?;
    if let Some(leader) = cx.tx.travellers(cx.campaign.id, channel).await?.first() {
        cx.announce(format!("The expedition goes on, led by {leader}."));
    }
    Ok(())
}

/// Brings everyone home, as [`leave`] does one. Staff can end the one here without being on it. A
/// companion's battle is not waited for, and goes on.
pub async fn end(cx: &mut Context<Writing>) -> Result {
    let me = cx.me.clone();
    let channel = match cx.is_staff() && !company_here(cx).await?.is_empty() {
        true => Some(cx.occasion.channel),
        false => health::expedition_meant(cx, &me).await?,
    };
    let Some(channel) = channel else {
        refuse!("{}", not_here(&me));
    };
    let company = cx.tx.travellers(cx.campaign.id, channel).await?;
    if let Some(leader) = company
        .first()
        .filter(|it| it.id != me.id && !cx.is_staff())
    {
        refuse!(
            "Only {leader}, who leads the expedition, or staff can end it for all. /expedition leave takes you home."
        );
    }
    status::require_no_battle(cx, &me, channel).await?;
    cx.announce(format!(
        "The expedition of {} is over. Every Pokémon is healed and cured.",
        together(&company)
    ));
    for trainer in &company {
        return_safely(cx, trainer, channel).await?;
    }
    Ok(())
}

fn not_here(trainer: &Trainer) -> &'static str {
    match trainer.expedition {
        None => "You are not on an expedition. /expedition start sets out.",
        Some(_) => {
            "You are on several expeditions, so use this in the one that you mean. /battle waiting lists them."
        }
    }
}

async fn return_safely(cx: &mut Context<Writing>, trainer: &Trainer, from: ChannelId) -> Result {
    for mut pokemon in come_home(cx, trainer, from).await? {
        pokemon.condition = Health::default();
        submitting::bring_home(cx, trainer, pokemon).await?;
    }
    Ok(())
}

/// After a forfeit here. The others go on.
pub async fn abandon(cx: &mut Context<Writing>, trainer: &Trainer) -> Result {
    let lost = come_home(cx, trainer, cx.occasion.channel).await?;
    for pokemon in &lost {
        cx.tx.delete_pokemon(pokemon.id).await?;
    }
    let names = lost.iter().map(|pokemon| &pokemon.name).join(" and ");
    let losses = match lost.len() {
        0 => String::new(),
        1 => format!(", and {names} is lost"),
        _ => format!(", and {names} are lost"),
    };
    cx.announce(format!("The forfeit ends {trainer}'s expedition{losses}."));
    Ok(())
}

/// Gives that expedition's catches.
async fn come_home(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    from: ChannelId,
) -> Result<Vec<StoredPokemon>> {
    let mut catches = health::all_on(cx, trainer, from).await?;
    catches.retain(|one| one.standing == Standing::Unofficial);
    cx.tx.come_home(trainer.id, from).await?;
    cx.tx.heal_all(trainer.id).await?;
    Ok(catches)
}

/// Others are on an expedition here, and the author is not.
pub async fn would_be_blocked(cx: &mut Context<Writing>) -> Result<bool> {
    let company = company_here(cx).await?;
    Ok(!company.is_empty() && company.iter().all(|trainer| trainer.id != cx.me.id))
}

async fn company_here(cx: &mut Context<Writing>) -> Result<Vec<Trainer>> {
    Ok(cx
        .tx
        .travellers(cx.campaign.id, cx.occasion.channel)
        .await?)
}

fn offer_to_explore(cx: &mut Context<Writing>) {
    cx.public.buttons = vec![Button::new(Tone::Main, "Explore", Press::Explore)];
}

fn together(trainers: &[Trainer]) -> String {
    trainers.iter().map(Trainer::token).join(" and ")
}

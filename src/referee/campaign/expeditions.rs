//! A journey in one channel or thread, on which wounds last and catches are not yet safe.

use itertools::Itertools;
use tallgrass_rules::items::Health;
use tallgrass_rules::region::Progress;

use crate::model::{Button, ChannelId, Press, Tone};
use crate::referee::battle::{Proposal, invitations, starting, status};
use crate::referee::collection::{bag, health, progress, submitting};
use crate::referee::context::{Context, Writing};
use crate::referee::economy::{Purse, rewards};
use crate::referee::error::refuse;
use crate::referee::region::areas;
use crate::referee::text::counted;
use crate::referee::{Result, people};
use crate::store::{Cause, Journey, Origin, Standing, StoredPokemon, Trainer};

/// Sets out, or asks to join those who are on an expedition here.
pub async fn start(cx: &mut Context<Writing>, typed_area: Option<String>) -> Result {
    let me = cx.me.clone();
    require_at_home(cx, &me).await?;
    let area = match &typed_area {
        Some(typed) => Some(areas::proper_name(cx, typed).await?),
        None => areas::placed_here(cx).await?,
    };
    let again = typed_area
        .clone()
        .map_or(Proposal::Expedition, Proposal::ExpeditionTo);
    if starting::offer_starters(cx, &again).await? {
        return Ok(());
    }
    starting::muster(cx, &me).await?;
    let Some(leader) = company_here(cx).await?.into_iter().next() else {
        let journey = Journey {
            area,
            ..Journey::default()
        };
        return set_out(cx, &me, "sets out on an expedition", &journey).await;
    };
    if typed_area.is_some() && area != areas::around(cx, &leader).await? {
        refuse!(
            "{leader} leads an expedition here to another area. Leave out area to ask to join it, or use another thread."
        );
    }
    let text = format!("{me} asks {leader} to join the expedition.");
    let request = Proposal::Travelling(leader.id);
    invitations::ask(cx, &leader, text, &request).await
}

pub async fn take_along(cx: &mut Context<Writing>, joiner: &Trainer) -> Result {
    let company = company_here(cx).await?;
    let journey = cx.tx.journey(cx.me.id, cx.occasion.channel).await?;
    let Some(journey) =
        journey.filter(|_| company.first().is_some_and(|leader| leader.id == cx.me.id))
    else {
        refuse!("You no longer lead an expedition here. They can use /expedition start again.");
    };
    require_at_home(cx, joiner).await?;
    starting::muster(cx, joiner).await?;
    let joins = format!("joins the expedition of {}", together(&company));
    set_out(cx, joiner, &joins, &journey).await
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

async fn set_out(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    does: &str,
    journey: &Journey,
) -> Result {
    cx.tx
        .set_out(trainer.id, cx.occasion.channel, journey)
        .await?;
    let kit = if bag::top_up_kit(cx, trainer).await? {
        ", with a full kit"
    } else {
        ""
    };
    let area = areas::load(cx, journey.area.as_deref()).await?;
    let to = (journey.area.as_ref()).map_or(String::new(), |area| format!(" to {area}"));
    cx.announce(format!(
        "{trainer} {does}{to}{kit}. Wounds last until coming home, which makes catches official."
    ));
    if !area.text.is_empty() {
        cx.announce(area.text);
    }
    cx.ping(trainer);
    offer_next(cx).await.map(drop)
}

/// By a button, which means the expedition that it was posted on and no other.
pub async fn leave_here(cx: &mut Context<Writing>) -> Result {
    if cx
        .tx
        .journey(cx.me.id, cx.occasion.channel)
        .await?
        .is_none()
    {
        refuse!("You are not on an expedition here. /expedition start sets out.");
    }
    leave(cx).await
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

/// Only those who were there for an exploration have the reward, and the deed.
async fn return_safely(cx: &mut Context<Writing>, trainer: &Trainer, from: ChannelId) -> Result {
    let journey = cx.tx.journey(trainer.id, from).await?.unwrap_or_default();
    let (party, catches) = come_home(cx, trainer, from).await?;
    keep(cx, trainer, catches).await?;
    if !journey.has_explored {
        return Ok(());
    }
    for pokemon in party {
        progress::count(cx, pokemon.id, Progress::come_home).await?;
    }
    let mut purse = Purse::of(cx, trainer).await?;
    if let Some(name) = &journey.area
        && let Some(area) = cx.tx.area(cx.region(), name).await?
    {
        let origin = cx
            .origin(Cause::Homecoming)
            .about(format!("coming home from {name}"));
        rewards::pay(cx, &mut purse, &area.reward, &origin).await?;
    }
    progress::tell(cx, &purse).await
}

/// After a forfeit here. The others go on.
pub async fn abandon(cx: &mut Context<Writing>, trainer: &Trainer, origin: Origin) -> Result {
    let news = format!("The forfeit ends {trainer}'s expedition");
    end_in_defeat(cx, trainer, news, true, origin).await
}

/// In a campaign with no region, a party that has all fainted stays until its trainer goes home.
pub async fn end_if_fainted(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    origin: Origin,
) -> Result {
    let Some(economy) = cx.tx.economy(cx.region()).await? else {
        return Ok(());
    };
    let party = health::party_here(cx, trainer).await?;
    if party.is_empty() || party.iter().any(health::is_standing) {
        return Ok(());
    }
    let news = format!("{trainer}'s party has all fainted, and is carried home");
    cx.ping(trainer);
    end_in_defeat(cx, trainer, news, economy.losses.catches, origin).await
}

async fn end_in_defeat(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    news: String,
    loses_catches: bool,
    origin: Origin,
) -> Result {
    let (_, catches) = come_home(cx, trainer, cx.occasion.channel).await?;
    let (lost, kept): (Vec<_>, _) = catches.into_iter().partition(|_| loses_catches);
    for pokemon in &lost {
        cx.tx.delete_pokemon_for(pokemon.id, &origin).await?;
    }
    let names = lost.iter().map(|pokemon| &pokemon.name).join(" and ");
    cx.announce(match lost.len() {
        0 => format!("{news}."),
        1 => format!("{news}, and {names} is lost."),
        _ => format!("{news}, and {names} are lost."),
    });
    let mut purse = Purse::of(cx, trainer).await?;
    purse
        .lose(cx, &purse.economy.losses.of(&purse.held), &origin)
        .await?;
    keep(cx, trainer, kept).await
}

/// Gives the party that set out, and that expedition's catches.
async fn come_home(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    from: ChannelId,
) -> Result<(Vec<StoredPokemon>, Vec<StoredPokemon>)> {
    let all = health::all_on(cx, trainer, from).await?;
    cx.tx.come_home(trainer.id, from).await?;
    cx.tx.heal_all(trainer.id).await?;
    Ok(all
        .into_iter()
        .partition(|one| one.standing != Standing::Unofficial))
}

async fn keep(cx: &mut Context<Writing>, trainer: &Trainer, catches: Vec<StoredPokemon>) -> Result {
    for mut pokemon in catches {
        pokemon.condition = Health::default();
        submitting::bring_home(cx, trainer, pokemon).await?;
    }
    Ok(())
}

/// Others are on an expedition here, and the author is not.
pub async fn would_be_blocked(cx: &mut Context<Writing>) -> Result<bool> {
    let company = company_here(cx).await?;
    Ok(!company.is_empty() && company.iter().all(|trainer| trainer.id != cx.me.id))
}

pub async fn company_here(cx: &mut Context<Writing>) -> Result<Vec<Trainer>> {
    Ok(cx
        .tx
        .travellers(cx.campaign.id, cx.occasion.channel)
        .await?)
}

/// Posts the buttons with which the expedition here goes on, and says whether there is one.
pub async fn offer_next(cx: &mut Context<Writing>) -> Result<bool> {
    let Some(leader) = company_here(cx).await?.into_iter().next() else {
        return Ok(false);
    };
    let journey = cx
        .tx
        .journey(leader.id, cx.occasion.channel)
        .await?
        .unwrap_or_default();
    let explore = Button::new(Tone::Main, "Explore", Press::Explore);
    let Some(name) = &journey.area else {
        cx.public.buttons = vec![explore];
        return Ok(true);
    };
    let area = cx.tx.area(cx.region(), name).await?;
    let left = area.map_or(Some(0), |area| {
        Some(area.explorations?.saturating_sub(journey.explorations))
    });
    match left {
        Some(0) => cx.announce(format!(
            "That was this expedition's last exploration of {name}."
        )),
        Some(left) => cx.announce(format!("{} left in {name}.", counted(left, "exploration"))),
        None => {}
    }
    cx.public.buttons = match left {
        Some(0) => vec![home_button(true)],
        _ => vec![explore, home_button(false)],
    };
    Ok(true)
}

pub fn home_button(is_all_that_is_left: bool) -> Button {
    let tone = if is_all_that_is_left {
        Tone::Main
    } else {
        Tone::Plain
    };
    Button::new(tone, "Go home", Press::GoHome)
}

pub fn together(trainers: &[Trainer]) -> String {
    trainers.iter().map(Trainer::token).join(" and ")
}

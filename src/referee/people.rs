//! From the people whom a command names to their trainers.

use tallgrass_rules::names::{self, MAX_NAME_CHARS};

use super::context::{Context, Mode, Reading, Writing};
use super::error::refusal;
use super::{Occasion, Person, Result};
use crate::model::{CampaignId, UserId, cast};
use crate::store::{Character, Trainer, Tx};

/// Follows [`who_has`].
pub const NO_POKEMON: &str =
    "no Pokémon yet. /battle start offers a starter, and /sheet import takes a sheet.";

/// A person's first trainer in a campaign.
pub async fn create(
    tx: &mut Tx,
    at: &Occasion,
    campaign: CampaignId,
    person: &Person,
) -> Result<Trainer> {
    let name = display_name(person);
    let trainer = tx
        .create_trainer(at.server, campaign, person.user, &name)
        .await?;
    if !person.name.is_empty() {
        tx.name_person(trainer.person_id, &name).await?;
    }
    tx.pay_starting_money(campaign, Some(trainer.id), at.now)
        .await?;
    Ok(trainer)
}

/// The character whom a person plays here, made if they have none in this campaign.
pub async fn playing(cx: &mut Context<Writing>, person: &Person) -> Result<Trainer> {
    match played_by(cx, person.user).await? {
        Some(trainer) => Ok(trainer),
        None => create(&mut cx.tx, &cx.occasion, cx.campaign.id, person).await,
    }
}

/// The same, unless the command names another character of theirs.
pub async fn enrol(cx: &mut Context<Writing>, person: &Person) -> Result<Trainer> {
    let trainer = playing(cx, person).await?;
    as_named(cx, trainer).await
}

/// The named player's trainer, or the author's.
pub async fn trainer_or_me(cx: &mut Context<impl Mode>, player: Option<UserId>) -> Result<Trainer> {
    let trainer = match cx.other(player) {
        None => {
            (cx.own_trainer().cloned()).ok_or_else(|| refusal(format!("You have {NO_POKEMON}")))
        }
        Some(user) => (played_by(cx, user).await?)
            .ok_or_else(|| refusal("They have not played in this campaign.")),
    };
    as_named(cx, trainer?).await
}

async fn played_by(cx: &mut Context<impl Mode>, user: UserId) -> Result<Option<Trainer>> {
    let (server, here) = (cx.occasion.server, Some(cx.occasion.channel));
    match cx.campaign_id() {
        Some(campaign) => Ok(cx.tx.trainer_in(server, campaign, user, here).await?),
        None => Ok(None),
    }
}

async fn as_named(cx: &mut Context<impl Mode>, trainer: Trainer) -> Result<Trainer> {
    match cx.character.clone() {
        Some(name) => Ok(character(cx, &trainer, &name).await?.trainer),
        None => Ok(trainer),
    }
}

/// The one of that name, or token, among the characters of a trainer's player.
pub async fn character(
    cx: &mut Context<impl Mode>,
    beside: &Trainer,
    name: &str,
) -> Result<Character> {
    let all = cx.tx.characters_beside(beside).await?;
    let what = if cx.is_own(beside) {
        "character of yours"
    } else {
        "character of theirs"
    };
    Ok(match all.iter().find(|one| one.trainer.token() == name) {
        Some(one) => one.clone(),
        None => names::find_among(what, name, &all, |one| &one.trainer.name)?.clone(),
    })
}

/// The author's name, if they ask about themselves before they have done anything here.
pub fn newcomer(cx: &Context<Reading>, player: Option<UserId>) -> Option<String> {
    (cx.me.is_none() && cx.other(player).is_none()).then(|| display_name(&cx.author))
}

/// The start of a refusal about a trainer: "You have", or "Misty has".
pub fn who_has(cx: &Context<impl Mode>, trainer: &Trainer) -> String {
    match cx.is_own(trainer) {
        true => "You have".to_owned(),
        false => format!("{trainer} has"),
    }
}

pub fn display_name(person: &Person) -> String {
    match cast::sanitized(&person.name) {
        name if name.is_empty() => "Trainer".to_owned(),
        name => name.chars().take(MAX_NAME_CHARS).collect(),
    }
}

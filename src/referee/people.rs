//! From the people whom a command names to their trainers.

use tallgrass_rules::names::MAX_NAME_CHARS;

use super::context::{Context, Mode, Reading, Writing};
use super::error::refusal;
use super::{Person, Result};
use crate::model::{UserId, cast};
use crate::store::Trainer;

/// Follows [`who_has`].
pub const NO_POKEMON: &str =
    "no Pokémon yet. /battle start offers a starter, and /sheet import takes a sheet.";

/// The person's trainer in this campaign, made if there is none.
pub async fn enrol(cx: &mut Context<Writing>, person: &Person) -> Result<Trainer> {
    let (server, campaign, user) = (cx.occasion.server, cx.campaign.id, person.user);
    if let Some(trainer) = cx.tx.trainer_of(server, campaign, user).await? {
        return Ok(trainer);
    }
    let name = display_name(person);
    Ok(cx.tx.create_trainer(server, campaign, user, &name).await?)
}

/// The named player's trainer, or the author's.
pub async fn trainer_or_me(cx: &mut Context<impl Mode>, player: Option<UserId>) -> Result<Trainer> {
    let Some(user) = cx.other(player) else {
        let me = cx.own_trainer().cloned();
        return me.ok_or_else(|| refusal(format!("You have {NO_POKEMON}")));
    };
    let trainer = match (cx.occasion.server, cx.campaign_id()) {
        (server, Some(campaign)) => cx.tx.trainer_of(server, campaign, user).await?,
        (_, None) => None,
    };
    trainer.ok_or_else(|| refusal("They have not played in this campaign."))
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

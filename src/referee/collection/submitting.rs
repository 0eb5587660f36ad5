//! A player's side of approval: how a catch becomes official, and how a sheet comes to staff.

use super::keeping;
use crate::model::SheetId;
use crate::referee::Result;
use crate::referee::campaign::rolling;
use crate::referee::context::{Context, Writing};
use crate::referee::error::refuse;
use crate::store::{Standing, StoredPokemon, Trainer};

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
    let name = pokemon.name;
    cx.announce(format!(
        "{trainer}'s {name} waits for staff to make it official."
    ));
    submit(cx, trainer, &[]).await.map(drop)
}

pub async fn welcome_catch(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    mut pokemon: StoredPokemon,
) -> Result {
    let roll = rolling::in_log(cx, trainer.person_id, |dice| {
        pokemon.sheet.made_official(dice)
    });
    pokemon.sheet = roll.await?;
    let place = keeping::make_official(cx, &mut pokemon).await?;
    cx.announce(format!("{} joins {trainer}'s {place}.", pokemon.name));
    Ok(())
}

/// Follows any change to a trainer's sheets. A team may be secret, so the post names none.
pub async fn sheets_changed(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    changed: &[SheetId],
) -> Result {
    if submit(cx, trainer, changed).await? {
        cx.announce(format!(
            "{trainer} has a sheet waiting for staff, who see it with /gm approve."
        ));
    }
    Ok(())
}

/// Says whether anything is new to the queue. Staff are pinged for the first of a trainer's entries
/// alone, so that nobody can ping them at will.
async fn submit(cx: &mut Context<Writing>, trainer: &Trainer, changed: &[SheetId]) -> Result<bool> {
    let (whose, here) = ((trainer.campaign_id, trainer.id), cx.occasion.channel);
    let (waiting, entered) = cx.tx.submit(whose, changed, here).await?;
    if waiting == 0 && entered > 0 {
        cx.call_staff("A Pokémon waits for approval.".to_owned())
            .await?;
    }
    Ok(entered > 0)
}

pub async fn drop_edit(cx: &mut Context<Writing>, id: SheetId) -> Result {
    let mut pokemon = keeping::by_id(cx, id).await?;
    if keeping::own_trainer_of(cx, &pokemon).await?.is_none() || pokemon.proposed.take().is_none() {
        refuse!("You have no such edit any more.");
    }
    cx.tx.save_pokemon(&pokemon).await?;
    cx.whisper(format!(
        "The edit is dropped, and {} stays as it is.",
        pokemon.name
    ))
}

//! A Pokémon has one health at home, and another on each expedition that it is on.

use crate::model::ChannelId;
use crate::referee::Result;
use crate::referee::context::{Context, Mode};
use crate::store::{Standing, StoredPokemon, Trainer};

/// This channel, if the trainer is on an expedition in it.
pub async fn expedition_here(
    cx: &mut Context<impl Mode>,
    trainer: &Trainer,
) -> Result<Option<ChannelId>> {
    let here = cx.occasion.channel;
    Ok((cx.tx.expeditions_of(trainer).await?.contains(&here)).then_some(here))
}

/// The trainer's expedition here, or else their only one.
pub async fn expedition_meant(
    cx: &mut Context<impl Mode>,
    trainer: &Trainer,
) -> Result<Option<ChannelId>> {
    Ok(match &cx.tx.expeditions_of(trainer).await?[..] {
        [only] => Some(*only),
        all => Some(cx.occasion.channel).filter(|here| all.contains(here)),
    })
}

/// Those who would fight here, in order: the party that set out, or else the one at home.
pub async fn party_here(
    cx: &mut Context<impl Mode>,
    trainer: &Trainer,
) -> Result<Vec<StoredPokemon>> {
    let Some(channel) = expedition_here(cx, trainer).await? else {
        return Ok(cx.tx.party(cx.owner(trainer)).await?);
    };
    let mut party = all_on(cx, trainer, channel).await?;
    party.retain(|one| one.standing == Standing::Official && one.rules == cx.rules());
    party.sort_by_key(|one| (one.slot.is_none(), one.slot, one.id));
    Ok(party)
}

/// The party and the catches of an expedition, with its wounds. Store them by `Tx::save_health` alone.
pub async fn all_on(
    cx: &mut Context<impl Mode>,
    trainer: &Trainer,
    channel: ChannelId,
) -> Result<Vec<StoredPokemon>> {
    let health = cx.tx.health_on(trainer.id, channel).await?;
    let ids: Vec<_> = health.keys().copied().collect();
    let mut all = cx.tx.several_pokemon(&ids).await?;
    for one in &mut all {
        one.condition = health.get(&one.id).copied().unwrap_or_default();
    }
    Ok(all)
}

/// Gives the Pokémon its health on the [expedition meant](expedition_meant), and says where that is.
pub async fn as_meant(
    cx: &mut Context<impl Mode>,
    trainer: &Trainer,
    pokemon: &mut StoredPokemon,
) -> Result<Option<ChannelId>> {
    let Some(channel) = expedition_meant(cx, trainer).await? else {
        return Ok(None);
    };
    let health = cx.tx.health_on(trainer.id, channel).await?;
    Ok(health.get(&pokemon.id).map(|&there| {
        pokemon.condition = there;
        channel
    }))
}

/// It has not fainted.
pub fn is_standing(pokemon: &StoredPokemon) -> bool {
    pokemon.condition.hp(pokemon.sheet.profile().max_hp) > 0
}

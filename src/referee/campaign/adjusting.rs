//! `/gm set`: staff set a Pokémon's HP, statuses and stat changes by hand.

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Correction, PokemonId};
use tallgrass_rules::names;

use super::rulings;
use crate::model::UserId;
use crate::referee::battle::{LoadedBattle, storage};
use crate::referee::collection::{health, keeping};
use crate::referee::context::{Context, Writing};
use crate::referee::error::refuse;
use crate::referee::secrets::Viewer;
use crate::referee::{Adjustment, Result, people, secrets};

pub async fn adjust(
    cx: &mut Context<Writing>,
    player: Option<UserId>,
    name: &str,
    adjustment: &Adjustment,
    reason: String,
) -> Result {
    let loaded = match player {
        None => match storage::load_here(cx).await? {
            None => refuse!(
                "No battle is running here. For a Pokémon elsewhere, give its trainer as player."
            ),
            here => here,
        },
        Some(_) => {
            let trainer = people::trainer_or_me(cx, player).await?;
            storage::load_meant(cx, &trainer).await?
        }
    };
    let info = loaded
        .as_ref()
        .map_or(cx.rules(), |loaded| loaded.row.rules)
        .info();
    let status = |typed: &Option<String>| {
        let find = |typed| info.find_status(typed);
        typed.as_deref().map(find).transpose()
    };
    let hp = adjustment.hp;
    let (give, cure) = (status(&adjustment.status)?, status(&adjustment.cure)?);
    let stage = match &adjustment.stage {
        Some((stat, stage)) => info.stats[info.find_stat(stat)?]
            .first()
            .map(|&stat| (stat, *stage)),
        None => None,
    };
    let changes = [
        hp.map(|hp| format!("{hp} HP")),
        give.map(|status| status.to_string()),
        cure.map(|status| format!("no {status}")),
        stage.map(|(stat, stage)| format!("{stat} {stage:+}")),
    ];
    let changes = changes.into_iter().flatten().join(", ");
    if changes.is_empty() {
        refuse!("Say what to set: hp, status, cure, or stat with stage.");
    }
    if let Some(loaded) = loaded {
        let pokemon = find_in_battle(cx, &loaded, player, name).await?;
        let set = |status, present| Correction::Status {
            pokemon,
            status,
            present,
        };
        let corrections = [
            hp.map(|hp| Correction::Hp { pokemon, hp }),
            give.map(|status| set(status, true)),
            cure.map(|status| set(status, false)),
            stage.map(|(stat, stage)| Correction::Stage {
                pokemon,
                stat: stat.to_owned(),
                stage,
            }),
        ];
        let did = |battle: &Battle| format!("set {} to {changes}", battle.roster()[pokemon].name);
        let (done, did) = (
            did(&loaded.battle),
            did(&Viewer::Anyone.copy_of(&loaded.battle)),
        );
        if done != did {
            cx.whisper(format!("You {done}."))?;
        }
        return rulings::set(cx, loaded, did, reason, corrections.into_iter().flatten()).await;
    }
    let trainer = people::trainer_or_me(cx, player).await?;
    let mut pokemon = keeping::by_name(cx, &trainer, Some(name)).await?;
    let expedition = health::as_meant(cx, &trainer, &mut pokemon).await?;
    let (condition, max_hp) = (&mut pokemon.condition, pokemon.sheet.profile().max_hp);
    if stage.is_some() || hp > Some(max_hp) {
        refuse!(
            "Outside a battle, {} has no stat changes and at most {max_hp} HP.",
            pokemon.name
        );
    }
    condition.damage = hp.map_or(condition.damage, |hp| max_hp - hp);
    condition.statuses.extend(give);
    condition.statuses.remove_all(cure.into_iter().collect());
    cx.tx.save_health(&pokemon, expedition).await?;
    let did = |name: &str| format!("set {trainer}'s {name} to {changes}");
    let about = (trainer.id, pokemon.rules, &*pokemon.name);
    rulings::proclaim_about(cx, about, did, Some(reason)).await
}

/// With a player named, only theirs count: a foe may have a Pokémon of the same name.
async fn find_in_battle(
    cx: &mut Context<Writing>,
    loaded: &LoadedBattle,
    player: Option<UserId>,
    name: &str,
) -> Result<PokemonId> {
    let owner = match player {
        Some(_) => loaded.number_of(people::trainer_or_me(cx, player).await?.id),
        None => None,
    };
    let (viewer, roster) = (secrets::viewer(cx, loaded), loaded.battle.roster());
    let Some(owner) = owner else {
        return viewer.find_pokemon(&loaded.battle, name);
    };
    let theirs = viewer
        .pokemon(&loaded.battle)
        .filter(|&id| loaded.answerer(id) == owner);
    Ok(names::find("Pokémon of theirs", name, theirs, |id| {
        &*roster[id].name
    })?)
}

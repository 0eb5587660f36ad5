//! `/gm`: how staff steer and mend. Each ruling is public, with its reason, and is kept.

use itertools::Itertools;
use tallgrass_rules::battle::{Command, Correction, Intent, Skill, Verb};
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Rules;

use super::{adjusting, inbox, staging, undo};
use crate::model::{Entry, LogId, TrainerKey, UserId};
use crate::referee::battle::{LoadedBattle, storage, turns};
use crate::referee::collection::approvals;
use crate::referee::context::{Context, Reading, Writing};
use crate::referee::economy::{gifts, trades};
use crate::referee::error::{refusal, refuse};
use crate::referee::secrets::alias;
use crate::referee::{Result, Ruling, Stagecraft, people, secrets, text};

const NO_REASON: &str = "Give a reason: it is posted with the ruling.";

/// For a button that was sent on [without one](Ruling::for_button).
pub async fn ask_for_a_reason(_: &mut Context<Reading>) -> Result {
    refuse!("{NO_REASON}")
}

pub async fn rule(cx: &mut Context<Writing>, ruling: Ruling, reason: &str) -> Result {
    let reason = text::reason(reason)?.ok_or_else(|| refusal(NO_REASON))?;
    match ruling {
        Ruling::Undo { steps } => undo::undo(cx, steps, None, reason).await,
        Ruling::UndoAsSeen {
            battle,
            latest,
            steps,
        } => undo::undo(cx, steps, Some((battle, latest)), reason).await,
        Ruling::Reject { sheet, digest } => {
            approvals::judge_as_seen(cx, sheet, digest, false, Some(reason)).await
        }
        Ruling::ApproveAll => approvals::approve_all(cx, None, Some(reason)).await,
        Ruling::Set {
            player,
            pokemon,
            adjustment,
        } => adjusting::adjust(cx, player, &pokemon, &adjustment, reason).await,
        Ruling::SetField(name) => {
            let loaded = storage::require_here(cx).await?;
            let info = loaded.row.rules.info();
            let name = info.fields[info.find_field(&name)?].first();
            let name = name.copied().unwrap_or_default().to_owned();
            let did = format!("set the field to {name}");
            set(cx, loaded, did, reason, [Correction::Field { name }]).await
        }
        Ruling::ActForPlayer { player, choice } => act_for_player(cx, player, choice, reason).await,
        Ruling::ActForWild { pokemon, move_name } => {
            act_for_wild(cx, &pokemon, &move_name, reason).await
        }
        Ruling::Give { player, gift } => gifts::give(cx, &player, gift, reason).await,
        Ruling::RejectTrade(trade) => trades::reject(cx, trade, reason).await,
        Ruling::Judge { pokemon, approve } => {
            approvals::judge_by_name(cx, &pokemon, approve, reason).await
        }
        Ruling::StartBattle { player, opposition } => {
            staging::stage(cx, &player, &opposition, &Stagecraft::default(), reason).await
        }
        Ruling::StageBattle {
            player,
            opposition,
            how,
        } => staging::stage(cx, &player, &opposition, &how, reason).await,
        Ruling::End { battle } => end_battle(cx, battle, reason).await,
        Ruling::Repost => {
            let (server, here) = (cx.occasion.server, cx.occasion.channel);
            let moved = cx.tx.redirect_stuck(server, here).await?;
            if moved == 0 {
                refuse!("No posts are stuck on this server.");
            }
            let did = format!("had the {moved} posts above moved here");
            proclaim(cx, None, did, Some(reason)).await
        }
    }
}

/// Posts and keeps what staff did outside a battle.
pub async fn proclaim(
    cx: &mut Context<Writing>,
    about: Option<TrainerKey>,
    did: String,
    reason: Option<String>,
) -> Result {
    let entry = staff_entry(cx, did, reason);
    cx.post_entry(entry.clone());
    cx.note(about, entry).await
}

/// As [`proclaim`], for what was done to a trainer's Pokémon of that name.
/// Where teams are secret, only the history and the author get the name.
pub async fn proclaim_about(
    cx: &mut Context<Writing>,
    (trainer, rules, name): (TrainerKey, Rules, &str),
    did: impl Fn(&str) -> String,
    reason: Option<String>,
) -> Result {
    let Some(alias) = alias(rules) else {
        return proclaim(cx, Some(trainer), did(name), reason).await;
    };
    cx.post_entry(staff_entry(cx, did(alias), reason.clone()));
    cx.whisper(format!("You {}.", did(name)))?;
    cx.note(Some(trainer), staff_entry(cx, did(name), reason))
        .await
}

pub fn staff_entry(cx: &Context<Writing>, did: String, reason: Option<String>) -> Entry {
    Entry::Staff {
        who: cx.me.token(),
        did,
        reason,
    }
}

/// `/gm set` in a battle, which is also how an open ruling is made.
pub async fn set(
    cx: &mut Context<Writing>,
    mut loaded: LoadedBattle,
    did: String,
    reason: String,
    corrections: impl IntoIterator<Item = Correction>,
) -> Result {
    loaded.entries.push(staff_entry(cx, did, Some(reason)));
    for correction in corrections {
        loaded.apply(Command::Correct(correction))?;
    }
    inbox::close_oldest(cx, &mut loaded).await?;
    storage::save(cx, &mut loaded).await
}

pub async fn correct(
    cx: &mut Context<Writing>,
    mut loaded: LoadedBattle,
    did: String,
    reason: String,
    correction: Correction,
) -> Result {
    loaded.entries.push(staff_entry(cx, did, Some(reason)));
    loaded.apply(Command::Correct(correction))?;
    storage::save(cx, &mut loaded).await
}

async fn act_for_player(
    cx: &mut Context<Writing>,
    player: Option<UserId>,
    choice: String,
    reason: String,
) -> Result {
    let mut loaded = storage::require_here(cx).await?;
    let trainer = match player {
        Some(_) => loaded
            .number_of(people::trainer_or_me(cx, player).await?.id)
            .ok_or_else(|| refusal("They are not in this battle."))?,
        None => loaded
            .battle
            .awaited()
            .exactly_one()
            .map_err(|_| refusal("Several players are awaited: name one as player."))?,
    };
    let seat = loaded.seat(trainer).map(|seat| seat.trainer.id);
    secrets::require_charge_of(cx, seat).await?;
    let request = loaded
        .battle
        .request(trainer)
        .ok_or_else(|| refusal("The battle is not waiting for them."))?;
    let offer = request.resolve(&Intent {
        name: Some(choice),
        ..Intent::bare(Verb::Choose)
    })?;
    let did = format!("acted for {}", loaded.name(trainer));
    loaded.entries.push(staff_entry(cx, did, Some(reason)));
    loaded.choose(trainer, offer.key.clone(), None)?;
    turns::confirm_secret(cx, &loaded, trainer, offer)?;
    storage::save(cx, &mut loaded).await
}

async fn act_for_wild(
    cx: &mut Context<Writing>,
    name: &str,
    move_name: &str,
    reason: String,
) -> Result {
    let loaded = storage::require_here(cx).await?;
    let pokemon = secrets::viewer(cx, &loaded).find_pokemon(&loaded.battle, name)?;
    let fighter = &loaded.battle.roster()[pokemon];
    let name = &fighter.name;
    if loaded.seat(loaded.answerer(pokemon)).is_some() {
        refuse!("{name} is a player's. Name its player instead.");
    }
    if loaded.battle.roster().skill(fighter.trainer) != Skill::List {
        refuse!(
            "{name}'s trainer thinks for themselves, and has no list to pick from. /gm battle with control lets you play a rival."
        );
    }
    let moves = loaded.battle.sheet(pokemon).profile().moves;
    let slots = (0..=u8::MAX).zip(&moves);
    let (slot, known) = names::find_among("known move", move_name, slots, |(_, name)| name)?;
    // The reply is private and the post names no move, in case choices are secret.
    cx.whisper(format!("{name} will use {known} when it next picks."))?;
    let did = format!("chose the next move of {name}");
    let order = Correction::Order { pokemon, slot };
    correct(cx, loaded, did, reason, order).await
}

/// By its number it works from anywhere, since the battle's own thread may be gone.
async fn end_battle(cx: &mut Context<Writing>, battle: Option<LogId>, reason: String) -> Result {
    let mut loaded = match battle {
        Some(battle) => storage::load(cx, battle).await?,
        None => storage::require_here(cx).await?,
    };
    cx.enter(loaded.log.campaign_id).await?;
    let did = "ended the battle".to_owned();
    loaded.entries.push(staff_entry(cx, did, Some(reason)));
    loaded.apply(Command::Stop)?;
    storage::save(cx, &mut loaded).await
}

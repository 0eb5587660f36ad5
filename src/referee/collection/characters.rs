//! `/character`: a player's several trainers.

use itertools::Itertools;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::{Card, Rules};

use crate::model::{Entry, UserId};
use crate::referee::battle::status;
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::text::counted;
use crate::referee::{Result, people, text};
use crate::store::{Character, Grant, Trainer};

/// For one player in one campaign, with the retired.
pub const MAX_EVER: usize = 100;

pub async fn create(cx: &mut Context<Writing>, name: &str, image: Option<String>) -> Result {
    let trainer = add(cx, &cx.me.clone(), name).await?;
    set_image(cx, &trainer, image).await?;
    let text = format!("{trainer} is a new character.");
    cx.note(Some(trainer.id), Entry::SheetChange(text)).await?;
    let is_replacement = cx.tx.has_had(trainer.id, cx.rules(), Grant::Kit).await?;
    let next = match is_replacement {
        true => {
            " They take a retired character's place, so they get a starter but no first kit or starting money."
        }
        false => " /battle start offers them a starter, and /sheet import takes a sheet.",
    };
    play_as(cx, trainer, next).await
}

/// A new character for a trainer's player. One who has only been a name on the server becomes it.
pub async fn add(cx: &mut Context<Writing>, beside: &Trainer, name: &str) -> Result<Trainer> {
    let (name, all) = (names::check(name)?, cx.tx.characters_beside(beside).await?);
    let mut trainer = match (&all[..], beside.user_id) {
        ([only], _) if only.is_blank => only.trainer.clone(),
        (_, None) => refuse!("That player is forgotten."),
        (_, Some(user)) => {
            require_free_name(&all, name)?;
            require_place(cx, beside, &all)?;
            if all.len() >= MAX_EVER {
                refuse!(
                    "A player has at most {MAX_EVER} characters in all. /character switch brings a retired one back."
                );
            }
            cx.tx
                .create_trainer(cx.occasion.server, cx.campaign.id, user, name)
                .await?
        }
    };
    (trainer.name, trainer.profile.has_own_name) = (name.to_owned(), true);
    cx.tx.save_trainer(&trainer).await?;
    // Else making and retiring characters would mint money and items.
    if all
        .iter()
        .filter(|one| one.trainer.id != trainer.id)
        .count()
        >= cx.settings().characters.into()
    {
        for (rules, what) in Rules::all()
            .cartesian_product([Grant::Kit, Grant::Money])
            .collect_vec()
        {
            cx.tx.grant(trainer.id, rules, what).await?;
        }
    }
    cx.tx
        .pay_starting_money(cx.campaign.id, Some(trainer.id), cx.occasion.now)
        .await?;
    Ok(trainer)
}

pub fn require_free_name(others: &[Character], name: &str) -> Result {
    match others
        .iter()
        .find(|one| names::same(&one.trainer.name, name))
    {
        Some(one) => refuse!(
            "That player already has a character called {}.",
            one.trainer.name
        ),
        None => Ok(()),
    }
}

fn require_place(cx: &Context<Writing>, beside: &Trainer, all: &[Character]) -> Result {
    let limit = cx.settings().characters;
    if all.iter().filter(|one| !one.retired).count() >= limit.into() {
        refuse!(
            "{} reached this campaign's limit of {}. /character retire makes room, and staff set the limit with /setup characters.",
            people::who_has(cx, beside),
            counted(limit.into(), "character")
        );
    }
    Ok(())
}

pub async fn switch(cx: &mut Context<Writing>, name: &str) -> Result {
    let me = cx.me.clone();
    let character = people::character(cx, &me, name).await?;
    if character.retired {
        let all = cx.tx.characters_beside(&me).await?;
        require_place(cx, &me, &all)?;
    }
    let back = if character.retired {
        " They are back from retirement."
    } else {
        ""
    };
    play_as(cx, character.trainer, back).await
}

async fn play_as(cx: &mut Context<Writing>, trainer: Trainer, more: &str) -> Result {
    cx.tx.choose(&trainer).await?;
    cx.me = people::playing(cx, &cx.author.clone()).await?;
    let except = match cx.me.id == trainer.id {
        true => "A battle or expedition keeps the character who entered it.".to_owned(),
        false => format!(
            "Here you stay {} until their battle or expedition ends.",
            cx.me
        ),
    };
    cx.whisper(format!("You now play {trainer}.{more}\n{except}"))
}

/// They keep all that they have.
pub async fn retire(cx: &mut Context<Writing>, name: &str) -> Result {
    let trainer = people::character(cx, &cx.me.clone(), name).await?.trainer;
    require_active(cx, &trainer).await?;
    if !status::threads_of(cx, &trainer).await?.is_empty() {
        refuse!(
            "{trainer} is in a battle or on an expedition, which must end first. /battle waiting lists them."
        );
    }
    cx.tx.retire(trainer.id).await?;
    cx.note(
        Some(trainer.id),
        Entry::SheetChange(format!("{trainer} retired.")),
    )
    .await?;
    let next = match people::playing(cx, &cx.author.clone()).await? {
        next if cx.tx.character(next.id).await?.retired => {
            "/character new makes another.".to_owned()
        }
        next => format!("You now play {next}."),
    };
    cx.whisper(format!("{trainer} is retired, and keeps everything in case /character switch brings them back. {next}"))
}

pub async fn picture(cx: &mut Context<Writing>, image: Option<String>) -> Result {
    let trainer = people::trainer_or_me(cx, None).await?;
    set_image(cx, &trainer, image).await?;
    super::trainer::show_card_of(cx, &trainer).await
}

async fn set_image(cx: &mut Context<Writing>, trainer: &Trainer, image: Option<String>) -> Result {
    let image = image.as_deref().map(str::trim);
    image.map(text::image).transpose()?;
    Ok(cx.tx.set_image(trainer.id, image).await?)
}

pub async fn list(cx: &mut Context<Reading>, player: Option<UserId>) -> Result {
    let limit = format!(
        "A player may have {}.",
        counted(cx.settings().characters.into(), "character")
    );
    if people::newcomer(cx, player).is_some() {
        return cx.whisper(format!("You have no character yet. /character new names one, and /battle start makes one with your name. {limit}"));
    }
    let (here, mut lines) = (people::trainer_or_me(cx, player).await?, Vec::new());
    for Character {
        trainer, retired, ..
    } in cx.tx.characters_beside(&here).await?
    {
        let threads = status::threads_of(cx, &trainer).await?.len() as u32;
        let parts = [
            Some(trainer.token()),
            Some(format!(
                "{} Pokémon",
                cx.tx.collection(cx.owner(&trainer)).await?.len()
            )),
            (threads > 0).then(|| format!("in {}", counted(threads, "thread"))),
            (trainer.id == here.id && !retired).then(|| "played here".to_owned()),
            retired.then(|| "retired".to_owned()),
        ];
        lines.push(parts.into_iter().flatten().join(" · "));
    }
    cx.whisper(
        Card::new("Characters")
            .section("", lines.join("\n"))
            .section("", limit),
    )
}

/// A retired character can be looked at, and does nothing.
pub async fn require_active(cx: &mut Context<impl Mode>, trainer: &Trainer) -> Result {
    if cx.tx.character(trainer.id).await?.retired {
        refuse!(
            "{trainer} is retired. /character switch brings a character back, and /character new makes one."
        );
    }
    Ok(())
}

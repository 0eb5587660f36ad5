//! The six who fight, and the box that holds the rest.

use itertools::Itertools;
use tallgrass_rules::battle::MAX_TEAM;
use tallgrass_rules::ruleset::{Card, Edit};

use super::{health, keeping, sheets};
use crate::model::{Message, Portrait, Press, TrainerKey, UserId};
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::{GradeChoice, PartyChange, Result, secrets};
use crate::store::{Character, Standing, StoredPokemon};

const BOX_PAGE: usize = 20;

pub async fn show(cx: &mut Context<impl Mode>, player: Option<UserId>, page: u32) -> Result {
    let trainer = secrets::trainer_to_view(cx, player).await?;
    let lead = keeping::by_name(cx, &trainer, None).await?.sheet.profile();
    let party = health::party_here(cx, &trainer).await?;
    let rejections = cx.tx.rejections(trainer.campaign_id, trainer.id).await?;
    let line = |one: &StoredPokemon| party_line(one, rejections.contains_key(&one.id));
    let numbered = (1..)
        .zip(&party)
        .map(|(place, one): (u8, _)| format!("{place} · {}", line(one)))
        .join("\n");
    let mut rest = cx.tx.collection(cx.owner(&trainer)).await?;
    rest.retain(|listed| party.iter().all(|one| one.id != listed.id));
    let mut pages = rest.chunks(BOX_PAGE).skip(page as usize);
    let mut boxed = Vec::new();
    for listed in pages.next().unwrap_or_default() {
        let mut pokemon = keeping::by_id(cx, listed.id).await?;
        if pokemon.standing == Standing::Unofficial {
            health::as_meant(cx, &trainer, &mut pokemon).await?;
        }
        boxed.push(line(&pokemon));
    }
    let heading = match (
        health::expedition_here(cx, &trainer).await?,
        trainer.expedition,
    ) {
        (Some(_), _) => "Party on this expedition",
        (None, Some(_)) => "Party at home. Each expedition has its own wounds",
        (None, None) => "Party",
    };
    let Portrait { number, image } = lead.into();
    let card = Card {
        number,
        image,
        ..Card::new(format!("{trainer}'s Pokémon"))
    };
    let card = card
        .section(heading, numbered)
        .section(format!("Box ({})", rest.len()), boxed.join("\n"));
    let character = trainer.id;
    cx.whisper(
        Message::from(card).paged(page, pages.next().is_some(), |page| Press::CharacterBox {
            character,
            page,
        }),
    )
}

pub async fn turn_page(cx: &mut Context<Reading>, character: TrainerKey, page: u32) -> Result {
    let characters = cx.tx.all_characters(cx.region().0).await?;
    let Some(Character { trainer, .. }) = characters.iter().find(|it| it.trainer.id == character)
    else {
        refuse!("That character is not in this campaign.");
    };
    cx.character = Some(trainer.token());
    show(cx, trainer.user_id, page).await
}

fn party_line(pokemon: &StoredPokemon, is_rejected: bool) -> String {
    let max_hp = pokemon.sheet.profile().max_hp;
    let standing = match pokemon.standing {
        _ if is_rejected => Some("turned down: /sheet show says why"),
        Standing::Official => pokemon
            .proposed
            .as_ref()
            .map(|_| "an edit waits for approval"),
        Standing::Unofficial => Some("official when the expedition ends"),
        Standing::CatchToApprove | Standing::SheetToApprove => Some("waits for approval"),
    };
    let name = format!("{} ({})", pokemon.name, sheets::summary(pokemon));
    let hp = format!("{}/{max_hp} HP", pokemon.condition.hp(max_hp));
    let statuses = pokemon
        .condition
        .statuses
        .iter()
        .map(|status| status.to_string());
    [name, hp]
        .into_iter()
        .chain(statuses)
        .chain(standing.map(str::to_owned))
        .join(" · ")
}

pub async fn arrange(cx: &mut Context<Writing>, name: &str, change: PartyChange) -> Result {
    let me = cx.me.clone();
    let pokemon = keeping::by_name(cx, &me, Some(name)).await?;
    if change.position.is_some() || change.boxed.is_some() {
        place(cx, &pokemon, change.boxed.unwrap_or(false), change.position).await?;
    }
    if let Some(nickname) = change.nickname {
        sheets::edit(
            cx,
            None,
            &pokemon.name,
            vec![Edit::Rename(nickname)],
            &GradeChoice::default(),
        )
        .await?;
    }
    show(cx, None, 0).await
}

async fn place(
    cx: &mut Context<Writing>,
    pokemon: &StoredPokemon,
    boxed: bool,
    position: Option<u8>,
) -> Result {
    if pokemon.standing != Standing::Official {
        refuse!(
            "{} is not official yet, so it cannot join the party.",
            pokemon.name
        );
    }
    if boxed != pokemon.slot.is_none()
        && health::expedition_here(cx, &cx.me.clone()).await?.is_some()
    {
        refuse!(
            "The box is out of reach on an expedition, which keeps the party that set out. /expedition leave takes you home."
        );
    }
    let owner = cx.owner(&cx.me);
    let collection = cx.tx.collection(owner).await?;
    let others = collection
        .iter()
        .filter(|one| one.slot.is_some() && one.id != pokemon.id);
    let mut party = others.map(|one| one.id).collect_vec();
    if boxed && party.is_empty() {
        refuse!("A party needs at least one Pokémon. Bring another in first.");
    }
    if !boxed {
        if party.len() >= MAX_TEAM {
            refuse!(
                "A party holds {MAX_TEAM} Pokémon. Box one first: name it in /party, with box set to True."
            );
        }
        let place = position.map_or(party.len(), |position| {
            usize::from(position.saturating_sub(1))
        });
        party.insert(place.min(party.len()), pokemon.id);
    }
    Ok(cx.tx.set_party(owner, &party).await?)
}

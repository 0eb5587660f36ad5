//! Finding, adding and releasing stored Pokémon.

use std::collections::HashSet;

use tallgrass_rules::battle::MAX_TEAM;
use tallgrass_rules::items::Health;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Sheet;

use crate::model::{Block, Button, Entry, Message, Press, SheetId, Tone, UserId};
use crate::referee::battle::status;
use crate::referee::campaign::rolling;
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::{refusal, refuse};
use crate::referee::{Result, people, secrets};
use crate::store::{Cause, Listed, Origin, Owner, Standing, StoredPokemon, Trainer};

/// For making and importing sheets. A catch is never turned away.
const MAX_POKEMON: usize = 2000;

/// One owner's Pokémon, read once for any number of newcomers.
pub struct Collection {
    pub owner: Owner,
    /// As it was read.
    pub listed: Vec<Listed>,
    /// In lower case.
    names: HashSet<String>,
    slots: Vec<u8>,
}

pub async fn by_id(cx: &mut Context<impl Mode>, id: SheetId) -> Result<StoredPokemon> {
    let pokemon = match cx.campaign_id() {
        Some(campaign) => cx.tx.pokemon(campaign, id).await?,
        None => None,
    };
    pokemon.ok_or_else(|| refusal("That Pokémon was not found in this campaign."))
}

/// The author's party in order, then their box.
pub async fn own_collection(cx: &mut Context<Reading>) -> Result<Vec<Listed>> {
    match &cx.me {
        Some(me) => Ok(cx.tx.collection(cx.owner(me)).await?),
        None => Ok(Vec::new()),
    }
}

/// The trainer's Pokémon of that name, or their first.
pub async fn by_name(
    cx: &mut Context<impl Mode>,
    trainer: &Trainer,
    name: Option<&str>,
) -> Result<StoredPokemon> {
    let collection = cx.tx.collection(cx.owner(trainer)).await?;
    let Some(first) = collection.first() else {
        refuse!("{} {}", people::who_has(cx, trainer), people::NO_POKEMON);
    };
    let what = if cx.is_own(trainer) {
        "Pokémon of yours"
    } else {
        "Pokémon of theirs"
    };
    let found = match name {
        Some(name) => names::find(what, name, &collection, |one| &one.name)?,
        None => first,
    };
    by_id(cx, found.id).await
}

pub async fn collection(cx: &mut Context<Writing>, owner: Owner) -> Result<Collection> {
    let listed = cx.tx.collection(owner).await?;
    Ok(Collection {
        owner,
        names: listed.iter().map(|one| one.name.to_lowercase()).collect(),
        slots: listed.iter().filter_map(|one| one.slot).collect(),
        listed,
    })
}

/// A gift or a starter, which is official at once.
pub async fn receive(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    sheet: Sheet,
    origin: &Origin,
) -> Result {
    let sheet = rolling::in_log(cx, trainer.person_id, |dice| sheet.made_official(dice)).await?;
    add_to(cx, cx.owner(trainer), sheet, Standing::Official, origin).await?;
    Ok(())
}

pub async fn add_to(
    cx: &mut Context<Writing>,
    owner: Owner,
    sheet: Sheet,
    standing: Standing,
    origin: &Origin,
) -> Result<StoredPokemon> {
    let mut pokemon = collection(cx, owner).await?.place(sheet, standing, None);
    cx.tx
        .add_pokemon_for(owner.campaign, &mut pokemon, origin)
        .await?;
    Ok(pokemon)
}

/// Stores a change to a Pokémon, whose name follows its sheet.
pub async fn save_revised(
    cx: &mut Context<Writing>,
    pokemon: &mut StoredPokemon,
    old: &Sheet,
) -> Result {
    if pokemon.sheet.profile().name != old.profile().name {
        let mut collection = collection(cx, owner_of(cx, pokemon)).await?;
        collection.names.remove(&pokemon.name.to_lowercase());
        pokemon.name = collection.take_name(&pokemon.sheet);
    }
    Ok(cx.tx.save_pokemon(pokemon).await?)
}

/// Lets a Pokémon fight, and returns where it went.
pub async fn make_official(
    cx: &mut Context<Writing>,
    pokemon: &mut StoredPokemon,
) -> Result<&'static str> {
    pokemon.standing = Standing::Official;
    pokemon.slot = collection(cx, owner_of(cx, pokemon)).await?.take_slot();
    cx.tx.save_pokemon(pokemon).await?;
    Ok(pokemon.slot.map_or("box", |_| "party"))
}

/// Brings a Pokémon out of the box, if the party has none.
pub async fn find_a_lead(cx: &mut Context<Writing>, owner: Owner) -> Result {
    for listed in cx.tx.collection(owner).await? {
        if listed.slot.is_some() {
            break;
        }
        if by_id(cx, listed.id).await?.standing == Standing::Official {
            return Ok(cx.tx.set_party(owner, &[listed.id]).await?);
        }
    }
    Ok(())
}

/// Its trainer, if that is one of the author's characters.
pub async fn own_trainer_of(
    cx: &mut Context<Writing>,
    pokemon: &StoredPokemon,
) -> Result<Option<Trainer>> {
    match pokemon.trainer_id {
        Some(id) => Ok(Some(cx.tx.trainer(id).await?).filter(|it| cx.is_own(it))),
        None => Ok(None),
    }
}

fn owner_of(cx: &Context<Writing>, pokemon: &StoredPokemon) -> Owner {
    Owner {
        campaign: cx.campaign.id,
        trainer: pokemon.trainer_id,
        rules: pokemon.rules,
    }
}

pub async fn ask_to_release(
    cx: &mut Context<Reading>,
    player: Option<UserId>,
    name: &str,
) -> Result {
    let trainer = secrets::trainer_in_care(cx, player).await?;
    let pokemon = by_name(cx, &trainer, Some(name)).await?;
    require_at_rest(cx, &trainer, &pokemon).await?;
    let label = format!("Release {}", pokemon.name);
    let release = Button::new(Tone::Danger, label, Press::Release(pokemon.id));
    let text = format!(
        "Releasing {} deletes its sheet for good. /sheet export saves a copy first.",
        pokemon.name
    );
    cx.whisper(Message::text(text).with_buttons([release]))
}

pub async fn release(cx: &mut Context<Writing>, id: SheetId) -> Result {
    let pokemon = by_id(cx, id).await?;
    let owner = pokemon.trainer_id.unwrap_or(cx.me.id);
    let owner = cx.tx.trainer(owner).await?;
    if pokemon.trainer_id.is_none() || !cx.is_own(&owner) {
        secrets::require_charge_of(cx, pokemon.trainer_id).await?;
    }
    require_at_rest(cx, &owner, &pokemon).await?;
    let origin = cx.origin(Cause::Release);
    let origin = if cx.is_own(&owner) {
        origin
    } else {
        origin.with(cx.me.id)
    };
    cx.tx.delete_pokemon_for(id, &origin).await?;
    let text = format!("{} released {owner}'s {}.", cx.me, pokemon.name);
    cx.note(Some(owner.id), Entry::SheetChange(text)).await?;
    cx.whisper(format!("{} was released.", pokemon.name))
}

/// It is in no battle, and on no expedition.
pub async fn require_at_home(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    pokemon: &StoredPokemon,
) -> Result {
    require_at_rest(cx, trainer, pokemon).await?;
    let Some(channel) = cx.tx.expedition_with(pokemon.id).await? else {
        return Ok(());
    };
    let title = format!("{} is on an expedition that must end first", pokemon.name);
    let places = vec![(channel, "/expedition leave comes home from it.".to_owned())];
    Err(Message::from(Block::Places { title, places }).into())
}

/// A Pokémon that is in a battle stays until that ends.
async fn require_at_rest(
    cx: &mut Context<impl Mode>,
    trainer: &Trainer,
    pokemon: &StoredPokemon,
) -> Result {
    for battle in cx.tx.running_battles(trainer.id).await? {
        let seats = cx.tx.seats(battle.0).await?;
        if seats
            .iter()
            .any(|seat| seat.details.team.contains(&pokemon.id))
        {
            let why = format!("{} is in a battle that must end first", pokemon.name);
            return Err(status::elsewhere(&why, &[battle]));
        }
    }
    Ok(())
}

impl Collection {
    pub fn require_room(&self, more: usize) -> Result {
        if self.listed.len() + more > MAX_POKEMON {
            refuse!(
                "That would pass the limit of {MAX_POKEMON} Pokémon. Release some with /sheet delete."
            );
        }
        Ok(())
    }

    /// A Pokémon to be stored under a name of its own, in the party if it may fight and there is room.
    pub fn place(
        &mut self,
        sheet: Sheet,
        standing: Standing,
        rival: Option<&str>,
    ) -> StoredPokemon {
        let may_fight = standing == Standing::Official && self.owner.trainer.is_some();
        StoredPokemon {
            id: SheetId::default(),
            trainer_id: self.owner.trainer,
            rules: self.owner.rules,
            name: self.take_name(&sheet),
            rival: rival.map(str::to_owned),
            slot: may_fight.then(|| self.take_slot()).flatten(),
            standing,
            condition: Health::default(),
            proposed: None,
            sheet,
        }
    }

    /// Frees the name and the place of one that is about to leave.
    pub fn vacate(&mut self, leaving: &StoredPokemon) {
        self.listed.retain(|one| one.id != leaving.id);
        self.names.remove(&leaving.name.to_lowercase());
        self.slots.retain(|&slot| Some(slot) != leaving.slot);
    }

    fn take_name(&mut self, sheet: &Sheet) -> String {
        let is_taken = |name: &str| self.names.contains(&name.to_lowercase());
        let name = names::distinct(&sheet.profile().name, is_taken);
        self.names.insert(name.to_lowercase());
        name
    }

    fn take_slot(&mut self) -> Option<u8> {
        let next = self
            .slots
            .iter()
            .max()
            .map_or(0, |last| last.saturating_add(1));
        let slot = (self.slots.len() < MAX_TEAM).then_some(next);
        self.slots.extend(slot);
        slot
    }
}

//! Finding, adding and releasing stored Pokémon.

use std::collections::HashSet;

use tallgrass_rules::battle::MAX_TEAM;
use tallgrass_rules::items::Condition;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::{Rules, Sheet};

use crate::model::{Button, Entry, Message, Press, SheetId, Tone, UserId};
use crate::referee::Result;
use crate::referee::desk::Desk;
use crate::referee::error::{refusal, refuse};
use crate::store::{Listed, Owner, Standing, StoredPokemon, Trainer};

/// For making and importing sheets. A catch is never turned away.
const MAX_POKEMON: usize = 2000;

/// One owner's Pokémon, read once for any number of newcomers.
pub struct Collection {
    owner: Owner,
    /// As it was read.
    pub listed: Vec<Listed>,
    /// In lower case.
    names: HashSet<String>,
    slots: Vec<u8>,
}

impl Desk<'_> {
    pub fn owner(&self, trainer: &Trainer) -> Owner {
        self.owner_in(trainer, self.rules())
    }

    pub fn owner_in(&self, trainer: &Trainer, rules: Rules) -> Owner {
        Owner {
            campaign: self.campaign.id,
            trainer: Some(trainer.id),
            rules,
        }
    }

    pub fn staff_opponents(&self) -> Owner {
        Owner {
            campaign: self.campaign.id,
            trainer: None,
            rules: self.rules(),
        }
    }

    pub async fn stored(&mut self, id: SheetId) -> Result<StoredPokemon> {
        let pokemon = self.tx.pokemon(self.campaign.id, id).await?;
        pokemon.ok_or_else(|| refusal("That Pokémon was not found in this campaign."))
    }

    /// The trainer's Pokémon of that name, or their first.
    pub async fn pokemon_of(
        &mut self,
        trainer: &Trainer,
        name: Option<&str>,
    ) -> Result<StoredPokemon> {
        let collection = self.tx.collection(self.owner(trainer)).await?;
        let Some(first) = collection.first() else {
            refuse!(
                "{} no Pokémon yet. /battle start offers a starter, and /sheet import takes a sheet.",
                self.who_has(trainer)
            );
        };
        let what = if trainer.id == self.me.id {
            "Pokémon of yours"
        } else {
            "Pokémon of theirs"
        };
        let found = match name {
            Some(name) => names::find(what, name, &collection, |one| &one.name)?,
            None => first,
        };
        self.stored(found.id).await
    }

    pub(super) async fn collection(&mut self, owner: Owner) -> Result<Collection> {
        let listed = self.tx.collection(owner).await?;
        Ok(Collection {
            owner,
            names: listed.iter().map(|one| one.name.to_lowercase()).collect(),
            slots: listed.iter().filter_map(|one| one.slot).collect(),
            listed,
        })
    }

    pub async fn receive(
        &mut self,
        trainer: &Trainer,
        sheet: Sheet,
        standing: Standing,
    ) -> Result<StoredPokemon> {
        self.add_to(self.owner(trainer), sheet, standing).await
    }

    pub async fn add_to(
        &mut self,
        owner: Owner,
        sheet: Sheet,
        standing: Standing,
    ) -> Result<StoredPokemon> {
        let mut pokemon = self.collection(owner).await?.place(sheet, standing, None);
        self.tx.add_pokemon(owner.campaign, &mut pokemon).await?;
        Ok(pokemon)
    }

    /// Stores a change to a Pokémon, whose name follows its sheet.
    pub(super) async fn save_revised(
        &mut self,
        pokemon: &mut StoredPokemon,
        old: &Sheet,
    ) -> Result {
        if pokemon.sheet.profile().name != old.profile().name {
            let mut collection = self.collection(self.owner_of(pokemon)).await?;
            collection.names.remove(&pokemon.name.to_lowercase());
            pokemon.name = collection.take_name(&pokemon.sheet);
        }
        Ok(self.tx.save_pokemon(pokemon).await?)
    }

    /// Lets a Pokémon fight, and returns where it went.
    pub(super) async fn make_official(
        &mut self,
        pokemon: &mut StoredPokemon,
    ) -> Result<&'static str> {
        pokemon.standing = Standing::Official;
        pokemon.slot = self.collection(self.owner_of(pokemon)).await?.take_slot();
        self.tx.save_pokemon(pokemon).await?;
        Ok(if pokemon.slot.is_some() {
            "party"
        } else {
            "box"
        })
    }

    fn owner_of(&self, pokemon: &StoredPokemon) -> Owner {
        Owner {
            campaign: self.campaign.id,
            trainer: pokemon.trainer_id,
            rules: pokemon.rules,
        }
    }

    pub async fn ask_to_release(&mut self, player: Option<UserId>, name: &str) -> Result {
        let trainer = self.trainer_in_my_care(player).await?;
        self.require_free(&trainer).await?;
        let pokemon = self.pokemon_of(&trainer, Some(name)).await?;
        let release = Button::new(
            Tone::Danger,
            format!("Release {}", pokemon.name),
            Press::Release(pokemon.id),
        );
        let text = format!(
            "Releasing {} deletes its sheet for good. /sheet export saves a copy first.",
            pokemon.name
        );
        self.whisper(Message::text(text).with_buttons([release]))
    }

    pub async fn release(&mut self, id: SheetId) -> Result {
        let pokemon = self.stored(id).await?;
        let owner = self
            .tx
            .trainer(pokemon.trainer_id.unwrap_or(self.me.id))
            .await?;
        if pokemon.trainer_id != Some(self.me.id) {
            self.require_charge_of(pokemon.trainer_id).await?;
        }
        self.require_free(&owner).await?;
        self.tx.delete_pokemon(id).await?;
        let text = format!(
            "{} released {}'s {}.",
            self.me.token(),
            owner.token(),
            pokemon.name
        );
        self.note(Some(owner.id), Entry::SheetChange(text)).await?;
        self.whisper(Message::text(format!("{} was released.", pokemon.name)))
    }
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
            condition: Condition::default(),
            proposed: None,
            sheet,
        }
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

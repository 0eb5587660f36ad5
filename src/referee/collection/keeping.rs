//! Finding, adding and releasing stored Pokémon.

use itertools::Itertools;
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

    pub(super) async fn require_room(&mut self, owner: Owner, more: usize) -> Result {
        if self.tx.collection(owner).await?.len() + more > MAX_POKEMON {
            refuse!(
                "That would pass the limit of {MAX_POKEMON} Pokémon. Release some with /sheet delete."
            );
        }
        Ok(())
    }

    pub async fn receive(
        &mut self,
        trainer: &Trainer,
        sheet: Sheet,
        standing: Standing,
    ) -> Result<StoredPokemon> {
        self.add_to(self.owner(trainer), sheet, standing, None)
            .await
    }

    /// Stores a Pokémon under a name of its own, in the party if it may fight and there is room.
    pub async fn add_to(
        &mut self,
        owner: Owner,
        sheet: Sheet,
        standing: Standing,
        rival: Option<&str>,
    ) -> Result<StoredPokemon> {
        let others = self.tx.collection(owner).await?;
        let may_fight = standing == Standing::Official && owner.trainer.is_some();
        let mut pokemon = StoredPokemon {
            id: SheetId::default(),
            trainer_id: owner.trainer,
            rules: owner.rules,
            name: own_name(&sheet, SheetId::default(), &others),
            rival: rival.map(str::to_owned),
            slot: free_slot(&others).filter(|_| may_fight),
            standing,
            condition: Condition::default(),
            proposed: None,
            sheet,
        };
        self.tx.add_pokemon(owner.campaign, &mut pokemon).await?;
        Ok(pokemon)
    }

    /// Stores a change to a Pokémon, whose name follows its sheet.
    pub(super) async fn update(&mut self, pokemon: &mut StoredPokemon, sheet: Sheet) -> Result {
        if sheet.profile().name != pokemon.sheet.profile().name {
            let others = self.tx.collection(self.owner_of(pokemon)).await?;
            pokemon.name = own_name(&sheet, pokemon.id, &others);
        }
        pokemon.sheet = sheet;
        Ok(self.tx.save_pokemon(pokemon).await?)
    }

    /// Lets a Pokémon fight, and returns where it went.
    pub(super) async fn make_official(
        &mut self,
        pokemon: &mut StoredPokemon,
    ) -> Result<&'static str> {
        pokemon.standing = Standing::Official;
        pokemon.slot = free_slot(&self.tx.collection(self.owner_of(pokemon)).await?);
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

fn own_name(sheet: &Sheet, id: SheetId, collection: &[Listed]) -> String {
    let others = collection
        .iter()
        .filter(|other| other.id != id)
        .map(|other| other.name.to_lowercase());
    let taken: std::collections::HashSet<_> = others.collect();
    names::distinct(&sheet.profile().name, |name| {
        taken.contains(&name.to_lowercase())
    })
}

fn free_slot(collection: &[Listed]) -> Option<u8> {
    let slots = collection.iter().filter_map(|one| one.slot).collect_vec();
    (slots.len() < MAX_TEAM).then(|| slots.iter().max().map_or(0, |last| last.saturating_add(1)))
}

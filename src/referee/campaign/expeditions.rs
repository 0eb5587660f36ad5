//! A journey in one channel or thread, on which wounds last and catches are not yet safe.

use itertools::Itertools;
use tallgrass_rules::items::Condition;

use crate::model::{Button, Press, Tone};
use crate::referee::Result;
use crate::referee::battle::Proposal;
use crate::referee::desk::Desk;
use crate::referee::error::refuse;
use crate::store::Trainer;

impl Desk<'_> {
    /// Sets out, or joins those who are on an expedition here.
    pub async fn start_expedition(&mut self) -> Result {
        let here = self.occasion.channel;
        if self.me.expedition.is_some() {
            refuse!(
                "You are already on an expedition. /expedition explore goes on, and /expedition end ends it."
            );
        }
        let me = self.me.clone();
        self.require_free(&me).await?;
        if self.offer_starters(&Proposal::Expedition).await? {
            return Ok(());
        }
        self.muster(&me).await?;
        let company = self.tx.travellers(self.campaign.id, here).await?;
        self.me.expedition = Some(here);
        self.tx.save_trainer(&self.me).await?;
        self.top_up_kit(&me).await?;
        let sets_out = match company[..] {
            [] => "sets out on an expedition".to_owned(),
            _ => format!(
                "joins the expedition of {}",
                company.iter().map(Trainer::token).join(" and ")
            ),
        };
        self.announce(format!(
            "{} {sets_out}, with a full kit. Wounds last until /expedition end, which makes catches official.",
            me.token()
        ));
        self.offer_to_explore();
        Ok(())
    }

    /// One exploration roll, which wears on everyone's Pokémon and may start a battle.
    pub async fn explore(&mut self) -> Result {
        let me = self.me.clone();
        if me.expedition != Some(self.occasion.channel) {
            refuse!("You are not on an expedition here. /expedition start sets out, or joins one.");
        }
        let company = self.free_company().await?;
        if self.is_busy_here().await? {
            refuse!("A battle is running here. Explore again once it is over.");
        }
        if self.muster(&me).await?.lead_grade().is_none() {
            refuse!(
                "None of your Pokémon can fight. Revive one with /bag, or go home with /expedition end."
            );
        }
        let encounter = self.roll_encounter(&me, true).await?;
        for trainer in &company {
            self.wear_on_party(trainer).await?;
        }
        let contender = self.muster(&me).await?;
        match (encounter.opponent, contender.lead_grade()) {
            (Some(opponent), Some(lead)) => {
                let foes = self
                    .opponents(&opponent, encounter.grade.unwrap_or(lead), encounter.count)
                    .await?;
                let friends = company.iter().filter(|friend| friend.id != me.id);
                let friends = friends.map(Trainer::token).join(" and ");
                if !friends.is_empty() {
                    self.announce(format!("{friends} can ask to join with /battle join."));
                }
                return self.open_battle(vec![contender], foes, false, None).await;
            }
            (Some(_), None) => self.announce(format!(
                "{} has no Pokémon left to fight, so there is no battle.",
                me.token()
            )),
            (None, _) => {}
        }
        self.offer_to_explore();
        Ok(())
    }

    async fn wear_on_party(&mut self, trainer: &Trainer) -> Result {
        for mut pokemon in self.tx.party(self.owner(trainer)).await? {
            if pokemon.condition.statuses.is_empty()
                || pokemon.condition.hp(pokemon.sheet.profile().max_hp) == 0
            {
                continue;
            }
            let wear = self.journal(trainer.person_id, |journal| {
                pokemon
                    .sheet
                    .explore(&pokemon.name, &mut pokemon.condition, journal);
            });
            wear.await?;
            self.tx.save_pokemon(&pokemon).await?;
        }
        Ok(())
    }

    /// Brings everyone on the author's expedition home. It works from anywhere in the campaign.
    pub async fn end_expedition(&mut self) -> Result {
        if self.me.expedition.is_none() {
            refuse!("You are not on an expedition. /expedition start sets out.");
        }
        let company = self.free_company().await?;
        let names = company.iter().map(Trainer::token).join(" and ");
        self.announce(format!(
            "The expedition of {names} is over. Every Pokémon is healed and cured."
        ));
        for mut trainer in company {
            self.come_home(&mut trainer).await?;
            for mut pokemon in self.tx.unofficial_catches(trainer.id).await? {
                pokemon.condition = Condition::default();
                self.bring_home(&trainer, pokemon).await?;
            }
        }
        Ok(())
    }

    /// After a forfeit. The others go on.
    pub async fn abandon_expedition(&mut self, mut trainer: Trainer) -> Result {
        self.come_home(&mut trainer).await?;
        let lost = self.tx.unofficial_catches(trainer.id).await?;
        for pokemon in &lost {
            self.tx.delete_pokemon(pokemon.id).await?;
        }
        let names = lost.iter().map(|pokemon| &pokemon.name).join(" and ");
        let losses = match lost.len() {
            0 => String::new(),
            1 => format!(", and {names} is lost"),
            _ => format!(", and {names} are lost"),
        };
        self.announce(format!(
            "The forfeit ends {}'s expedition{losses}.",
            trainer.token()
        ));
        Ok(())
    }

    async fn come_home(&mut self, trainer: &mut Trainer) -> Result {
        trainer.expedition = None;
        self.tx.save_trainer(trainer).await?;
        Ok(self.tx.heal_all(trainer.id).await?)
    }

    /// Everyone on the author's expedition, of whom none may be in a battle.
    async fn free_company(&mut self) -> Result<Vec<Trainer>> {
        let company = self
            .tx
            .travellers(self.campaign.id, self.me.expedition.unwrap_or_default())
            .await?;
        for trainer in &company {
            self.require_free(trainer).await?;
        }
        Ok(company)
    }

    fn offer_to_explore(&mut self) {
        self.public.buttons = vec![Button::new(Tone::Main, "Explore", Press::Explore)];
    }
}

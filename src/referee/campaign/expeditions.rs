//! A journey in one channel or thread, on which wounds last and catches are not yet safe.

use itertools::Itertools;
use tallgrass_rules::items::Condition;

use crate::model::{Button, Press, Tone};
use crate::referee::Result;
use crate::referee::battle::Proposal;
use crate::referee::desk::Desk;
use crate::referee::error::refuse;
use crate::store::Trainer;

const NOT_AWAY: &str = "You are not on an expedition. /expedition start sets out.";

impl Desk<'_> {
    /// Sets out, or asks to join those who are on an expedition here.
    pub async fn start_expedition(&mut self) -> Result {
        let me = self.me.clone();
        self.require_at_home(&me).await?;
        if self.offer_starters(&Proposal::Expedition).await? {
            return Ok(());
        }
        self.muster(&me).await?;
        let Some(leader) = self.company_here().await?.into_iter().next() else {
            return self.set_out(&me, "sets out on an expedition").await;
        };
        let text = format!(
            "{} asks {} to join the expedition.",
            me.token(),
            leader.token()
        );
        let request = Proposal::Travelling(leader.id);
        self.ask(&leader, text, ["Admit", "Refuse"], &request).await
    }

    pub async fn take_along(&mut self, joiner: &Trainer) -> Result {
        let company = self.company_here().await?;
        if company.first().is_none_or(|leader| leader.id != self.me.id) {
            refuse!("You no longer lead an expedition here. They can use /expedition start again.");
        }
        self.require_at_home(joiner).await?;
        self.muster(joiner).await?;
        let joins = format!("joins the expedition of {}", together(&company));
        self.set_out(joiner, &joins).await
    }

    async fn require_at_home(&mut self, trainer: &Trainer) -> Result {
        if trainer.expedition.is_some() {
            refuse!(
                "{} already set out on an expedition. /expedition explore goes on, and /expedition leave goes home.",
                self.who_has(trainer)
            );
        }
        self.require_free(trainer).await
    }

    async fn set_out(&mut self, trainer: &Trainer, does: &str) -> Result {
        self.tx.set_out(trainer, self.occasion.channel).await?;
        let kit = if self.top_up_kit(trainer).await? {
            ", with a full kit"
        } else {
            ""
        };
        self.announce(format!(
            "{} {does}{kit}. Wounds last until coming home, which makes catches official.",
            trainer.token()
        ));
        self.ping(trainer);
        self.offer_to_explore();
        Ok(())
    }

    /// One exploration roll, which wears on everyone's Pokémon and may start a battle.
    pub async fn explore(&mut self) -> Result {
        let me = self.me.clone();
        if me.expedition != Some(self.occasion.channel) {
            refuse!(
                "You are not on an expedition here. /expedition start sets out, or asks to join one."
            );
        }
        self.require_free(&me).await?;
        if self.is_busy_here().await? {
            refuse!("A battle is running here. Explore again once it is over.");
        }
        if self.muster(&me).await?.lead_grade().is_none() {
            refuse!(
                "None of your Pokémon can fight. Revive one with /bag, or go home with /expedition leave."
            );
        }
        let encounter = self.roll_encounter(&me, true).await?;
        let mut friends = Vec::new();
        for trainer in self.company_here().await? {
            // A party that is in a battle elsewhere belongs to that battle, and is not waited for.
            if self.tx.battle_of(trainer.id).await?.is_none() {
                self.wear_on_party(&trainer).await?;
                friends.extend((trainer.id != me.id).then_some(trainer));
            }
        }
        let contender = self.muster(&me).await?;
        if let Some(lead) = contender.lead_grade() {
            if let Some(foes) = self.meet(&encounter, lead).await? {
                if !friends.is_empty() {
                    self.announce(format!(
                        "{} can ask to join with /battle join.",
                        together(&friends)
                    ));
                }
                return self.open_battle(vec![contender], foes, false, None).await;
            }
        } else if encounter.opponent.is_some() {
            self.announce(format!(
                "{} has no Pokémon left to fight, so there is no battle.",
                me.token()
            ));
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

    /// Takes the author home alone. It works from anywhere in the campaign.
    pub async fn leave_expedition(&mut self) -> Result {
        let me = self.me.clone();
        let Some(channel) = me.expedition else {
            refuse!("{NOT_AWAY}");
        };
        self.require_free(&me).await?;
        self.announce(format!(
            "{} goes home, where every Pokémon is healed and cured.",
            me.token()
        ));
        self.return_safely(me).await?;
        if let Some(leader) = self.tx.travellers(self.campaign.id, channel).await?.first() {
            self.announce(format!(
                "The expedition goes on, led by {}.",
                leader.token()
            ));
        }
        Ok(())
    }

    /// Brings home everyone on the author's expedition, from anywhere in the campaign. Staff who
    /// are on none end the one here. A companion's battle is not waited for, and goes on.
    pub async fn end_expedition(&mut self) -> Result {
        let me = self.me.clone();
        let here = self.is_staff().then_some(self.occasion.channel);
        let company = match me.expedition.or(here) {
            Some(channel) => self.tx.travellers(self.campaign.id, channel).await?,
            None => Vec::new(),
        };
        let Some(leader) = company.first() else {
            refuse!("{NOT_AWAY}");
        };
        if leader.id != me.id && !self.is_staff() {
            refuse!(
                "Only {}, who leads the expedition, or staff can end it for all. /expedition leave takes you home.",
                leader.token()
            );
        }
        if me.expedition.is_some() {
            self.require_free(&me).await?;
        }
        self.announce(format!(
            "The expedition of {} is over. Every Pokémon is healed and cured.",
            together(&company)
        ));
        for trainer in company {
            self.return_safely(trainer).await?;
        }
        Ok(())
    }

    async fn return_safely(&mut self, mut trainer: Trainer) -> Result {
        self.come_home(&mut trainer).await?;
        for mut pokemon in self.tx.unofficial_catches(trainer.id).await? {
            pokemon.condition = Condition::default();
            self.bring_home(&trainer, pokemon).await?;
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

    /// Others are on an expedition here, and the author is not.
    pub async fn would_block_expedition(&mut self) -> Result<bool> {
        let is_along = self.me.expedition == Some(self.occasion.channel);
        Ok(!is_along && !self.company_here().await?.is_empty())
    }

    async fn company_here(&mut self) -> Result<Vec<Trainer>> {
        Ok(self
            .tx
            .travellers(self.campaign.id, self.occasion.channel)
            .await?)
    }

    fn offer_to_explore(&mut self) {
        self.public.buttons = vec![Button::new(Tone::Main, "Explore", Press::Explore)];
    }
}

fn together(trainers: &[Trainer]) -> String {
    trainers.iter().map(Trainer::token).join(" and ")
}

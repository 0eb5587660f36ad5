//! A trainer's name, scores and record.

use itertools::Itertools;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Card;

use crate::model::{Entry, UserId};
use crate::referee::Result;
use crate::referee::desk::Desk;
use crate::referee::error::refuse;
use crate::store::Trainer;

const MAX_SKILL: u8 = 10;

impl Desk<'_> {
    pub async fn show_trainer(&mut self, player: Option<UserId>) -> Result {
        let trainer = self.trainer_or_me(player).await?;
        self.show_card_of(&trainer).await
    }

    async fn show_card_of(&mut self, trainer: &Trainer) -> Result {
        let info = self.rules().info();
        let skill = |(name, _): &(&str, u8)| {
            format!("{name} {}", info.skill(&trainer.profile.skills, name))
        };
        let results = self.tx.results(trainer.id).await?;
        let record = results
            .iter()
            .map(|(result, count)| format!("{result} {count}"))
            .join(" · ");
        let owned = self.tx.collection(self.owner(trainer)).await?.len();
        let away = trainer.expedition.map_or("", |_| " · on an expedition");
        let card = Card::new(&trainer.name)
            .section(info.name, format!("{owned} Pokémon{away}"))
            .section("Scores", info.trainer_skills.iter().map(skill).join(" · "))
            .section("Battles", record);
        self.whisper(card)
    }

    pub async fn edit_trainer(
        &mut self,
        player: Option<UserId>,
        name: Option<String>,
        skill: Option<(String, u8)>,
    ) -> Result {
        let mut trainer = self.trainer_in_my_care(player).await?;
        if let Some(name) = name {
            trainer.name = names::check(&name)?.to_owned();
            trainer.profile.has_own_name = true;
        }
        if let Some((typed, score)) = skill {
            if self.campaign.settings.moderated && !self.is_staff() {
                refuse!("This campaign is moderated, so staff set a trainer's scores. Ask them.");
            }
            if score > MAX_SKILL {
                refuse!("A trainer's score is from 0 to {MAX_SKILL}.");
            }
            let skills = self.rules().info().trainer_skills;
            let (skill, _) =
                names::find_among("trainer score in this game", &typed, skills, |(name, _)| {
                    name
                })?;
            trainer.profile.skills.insert((*skill).to_owned(), score);
            let text = format!(
                "{}'s {skill} is {score}, by {}.",
                trainer.token(),
                self.me.token()
            );
            self.note(Some(trainer.id), Entry::SheetChange(text))
                .await?;
        }
        self.tx.save_trainer(&trainer).await?;
        self.show_card_of(&trainer).await
    }
}

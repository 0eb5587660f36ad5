//! A trainer's name, scores, record and badges.

use itertools::Itertools;
use tallgrass_rules::battle::Skills;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::{Card, Rules};

use super::characters;
use crate::model::{Entry, UserId};
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::{Result, people, secrets};
use crate::store::Trainer;

pub const MAX_SKILL: u8 = 10;

pub async fn show(cx: &mut Context<Reading>, player: Option<UserId>) -> Result {
    if let Some(name) = people::newcomer(cx, player) {
        let card = card(cx.rules(), &name, &Skills::default(), "0 Pokémon");
        return cx.whisper(card);
    }
    let trainer = people::trainer_or_me(cx, player).await?;
    show_card_of(cx, &trainer).await
}

pub async fn show_card_of(cx: &mut Context<impl Mode>, trainer: &Trainer) -> Result {
    let results = cx.tx.results(trainer.id).await?;
    let mut record = results
        .iter()
        .map(|(result, count)| format!("{result} {count}"));
    let owned = cx.tx.collection(cx.owner(trainer)).await?.len();
    let away = trainer.expedition.map_or("", |_| " · on an expedition");
    let character = cx.tx.character(trainer.id).await?;
    let retired = if character.retired { " · retired" } else { "" };
    let has = format!("{owned} Pokémon{away}{retired}");
    let card = card(cx.rules(), &trainer.name, &trainer.profile.skills, &has);
    let badges = cx
        .tx
        .holdings(trainer.id, cx.rules())
        .await?
        .badges()
        .join(" · ");
    let card = card
        .section("Battles", record.join(" · "))
        .section("Badges", badges);
    cx.whisper(Card {
        image: character.image,
        ..card
    })
}

pub async fn edit(
    cx: &mut Context<Writing>,
    player: Option<UserId>,
    name: Option<String>,
    skill: Option<(String, u8)>,
) -> Result {
    let mut trainer = secrets::trainer_in_care(cx, player).await?;
    if let Some(name) = name {
        let mut others = cx.tx.characters_beside(&trainer).await?;
        others.retain(|other| other.trainer.id != trainer.id);
        characters::require_free_name(&others, &name)?;
        trainer.name = names::check(&name)?.to_owned();
        trainer.profile.has_own_name = true;
    }
    if let Some((typed, score)) = skill {
        if cx.campaign.settings.moderated && !cx.is_staff() {
            refuse!("This campaign is moderated, so staff set a trainer's scores. Ask them.");
        }
        if score > MAX_SKILL {
            refuse!("A trainer's score is from 0 to {MAX_SKILL}.");
        }
        let skills = cx.rules().info().trainer_skills;
        let (skill, _) =
            names::find_among("trainer score in this game", &typed, skills, |(name, _)| {
                name
            })?;
        trainer.profile.skills.insert((*skill).to_owned(), score);
        let text = format!("{trainer}'s {skill} is {score}, by {}.", cx.me);
        cx.note(Some(trainer.id), Entry::SheetChange(text)).await?;
    }
    cx.tx.save_trainer(&trainer).await?;
    show_card_of(cx, &trainer).await
}

fn card(rules: Rules, name: &str, skills: &Skills, has: &str) -> Card {
    let info = rules.info();
    let skill = |(name, _): &(&str, u8)| format!("{name} {}", info.skill(skills, name));
    let scores = info.trainer_skills.iter().map(skill).join(" · ");
    (Card::new(name).section(info.name, has)).section("Scores", scores)
}

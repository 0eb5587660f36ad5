//! `/setup`: a campaign's settings. Each change is posted and kept in the history.

use itertools::Itertools;
use tallgrass_rules::ruleset::{Card, HouseRule, Rules};

use crate::model::{Block, ChannelId, DefaultAction, Encounter, Message, RoleId};
use crate::referee::battle::check_pack;
use crate::referee::desk::{Desk, Rights, counted};
use crate::referee::error::refuse;
use crate::referee::job::Task;
use crate::referee::{Opposition, Result};

const MAX_DEADLINE_HOURS: u16 = 30 * 24;
/// They are offered as buttons.
const MAX_STARTERS: usize = 25;
const MAX_ENCOUNTERS: usize = 300;
const MAX_KIT_COUNT: u32 = 99;

impl Desk<'_> {
    /// `change` says what it did.
    pub async fn configure(&mut self, change: Task<String>) -> Result {
        self.require(Rights::Staff)?;
        let did = change(self).await?;
        self.tx.save_settings(&self.campaign).await?;
        self.proclaim(None, did, None).await
    }

    pub async fn set_rules(&mut self, typed: &str) -> Result<String> {
        let rules: Rules = typed.parse()?;
        let old = std::mem::replace(&mut self.campaign.settings.rules, rules);
        let kept = format!(
            ". Sheets and bags of {} are kept for its return",
            old.info().name
        );
        Ok(format!(
            "set this campaign's game to {}{}",
            rules.info().name,
            if old == rules { "" } else { &kept }
        ))
    }

    pub async fn set_house_rule(&mut self, name: &str, value: &str) -> Result<String> {
        let info = self.rules().info();
        let house_rules = &mut self.campaign.settings.game_mut().house_rules;
        let rule = house_rules.set(info, name, value)?;
        Ok(format!(
            "set the house rule {} to {}, for battles that start from now on",
            rule.name,
            house_rules.get(rule)
        ))
    }

    pub async fn set_play(
        &mut self,
        moderated: Option<bool>,
        approve_catches: Option<bool>,
    ) -> Result<String> {
        let settings = &mut self.campaign.settings;
        settings.moderated = moderated.unwrap_or(settings.moderated);
        settings.approve_catches = approve_catches.unwrap_or(settings.approve_catches);
        Ok(format!("set play to {}", self.play_in_words()))
    }

    pub async fn set_staff_role(&mut self, role: Option<RoleId>) -> Result<String> {
        self.require(Rights::Manager)?;
        self.tx.set_staff_role(self.occasion.server, role).await?;
        let did = if role.is_some() { "set" } else { "removed" };
        Ok(format!("{did} the staff role of this server"))
    }

    pub async fn set_deadline(
        &mut self,
        hours: u16,
        default_action: Option<DefaultAction>,
    ) -> Result<String> {
        if hours > MAX_DEADLINE_HOURS {
            refuse!("A deadline is at most {MAX_DEADLINE_HOURS} hours. 0 is none.");
        }
        let settings = &mut self.campaign.settings;
        settings.deadline_hours = hours;
        settings.default_action = default_action.unwrap_or(settings.default_action);
        Ok(format!(
            "set the deadline for new questions to {}",
            self.deadline_in_words()
        ))
    }

    pub async fn link(&mut self, channel: ChannelId) -> Result<String> {
        if let Some(theirs) = self.tx.campaign_in(self.occasion.server, channel).await? {
            if theirs.id == self.campaign.id {
                refuse!("That channel already plays this campaign.");
            }
            if self.tx.is_in_play(theirs.id).await? {
                refuse!(
                    "That channel's campaign has a battle or an expedition going on. Link it once they are over."
                );
            }
            if theirs.channel_id == channel && !self.tx.linked_channels(theirs.id).await?.is_empty()
            {
                refuse!("Other channels are linked to that one. Use /setup unlink in them first.");
            }
        }
        self.tx.link(channel, Some(self.campaign.id)).await?;
        Ok("linked another channel to this campaign. /setup show lists them".to_owned())
    }

    pub async fn unlink(&mut self) -> Result<String> {
        if self.home == self.campaign.channel_id {
            refuse!("This channel is not linked to another. Use /setup unlink in the one that is.");
        }
        if self.tx.is_in_play(self.campaign.id).await? {
            refuse!(
                "The campaign has a battle or an expedition going on. Unlink once they are over."
            );
        }
        self.tx.link(self.home, None).await?;
        Ok("unlinked this channel, which has its own campaign again".to_owned())
    }

    pub async fn set_starters(&mut self, typed: &[String]) -> Result<String> {
        if !(1..=MAX_STARTERS).contains(&typed.len()) {
            refuse!("Name 1 to {MAX_STARTERS} species, with commas between them.");
        }
        let dex = self.dex().await?;
        let starters: Vec<_> = typed
            .iter()
            .map(|name| dex.species(name).map(|species| species.name.clone()))
            .try_collect()?;
        self.campaign.settings.starters = starters.into_iter().unique().collect();
        Ok(format!(
            "set the starters to {}",
            self.campaign.settings.starters.join(", ")
        ))
    }

    pub async fn set_kit(&mut self, typed: &str, count: u32) -> Result<String> {
        if count > MAX_KIT_COUNT {
            refuse!("A kit holds at most {MAX_KIT_COUNT} of an item.");
        }
        let item = self.find_item(typed)?;
        self.campaign.settings.kit.insert(item.name, count);
        self.campaign.settings.kit.retain(|_, count| *count > 0);
        Ok(format!("set the kit to {}", self.kit_in_words()))
    }

    /// An entry is known by its opponent, grade and count, so one species can have several.
    pub async fn set_encounter(&mut self, opposition: Opposition, weight: u16) -> Result<String> {
        let (grade, count) = (
            self.grade(&opposition.grade)?,
            opposition.count.unwrap_or(1),
        );
        check_pack(count)?;
        let listed = self.campaign.settings.encounter_table();
        let opponent = match opposition.opponent {
            // What is on the table can be taken off, even if it no longer exists.
            typed if weight == 0 && listed.iter().any(|entry| entry.opponent == typed) => typed,
            Some(typed) => Some(self.opponent_name(&typed).await?),
            None => None,
        };
        let table = &mut self.campaign.settings.game_mut().encounters;
        let is_vague = weight == 0 && grade.is_none() && opposition.count.is_none();
        let before = table.len();
        table.retain(|old| {
            old.opponent != opponent || !(is_vague || (old.grade, old.count) == (grade, count))
        });
        match weight {
            0 if table.len() == before => {
                refuse!("That is not on the campaign's own table. /setup show lists it.")
            }
            0 => {}
            _ if table.len() >= MAX_ENCOUNTERS => {
                refuse!("An encounter table holds at most {MAX_ENCOUNTERS} entries.")
            }
            _ => table.push(Encounter {
                opponent,
                weight,
                grade,
                count,
            }),
        }
        Ok(format!(
            "set the encounter table to {}",
            self.encounter_table_in_words()
        ))
    }

    /// Anyone may see the settings that they play under.
    pub async fn show_settings(&mut self) -> Result {
        let (settings, info) = (&self.campaign.settings, self.rules().info());
        let game = settings.game(self.rules());
        let house_rule =
            |rule: &HouseRule| format!("{}: {}", rule.name, game.house_rules.get(rule));
        let homebrew = self
            .tx
            .homebrew(self.campaign.id)
            .await?
            .unwrap_or_default();
        let items = game.items.iter().map(|item| item.name.clone());
        let mut card = Card::new("This campaign")
            .section("Game", format!("{}\n{}", info.name, info.credit))
            .section(
                "House rules",
                info.house_rules.iter().map(house_rule).join("\n"),
            )
            .section("Play", self.play_in_words())
            .section("Deadline", self.deadline_in_words())
            .section("Starters", self.campaign.settings.starters.join(", "))
            .section("Kit", self.kit_in_words())
            .section("Encounter table", self.encounter_table_in_words())
            .section(
                "Homebrew",
                homebrew
                    .names()
                    .into_iter()
                    .map(str::to_owned)
                    .chain(items)
                    .join(", "),
            );
        if self.is_staff() {
            let stored = self.stored_opponent_names().await?;
            card = card.section("Stored opponents", stored.join(", "));
        }
        let mut message = Message::from(card);
        let linked = self.tx.linked_channels(self.campaign.id).await?;
        if !linked.is_empty() {
            let linked = linked
                .into_iter()
                .map(|channel| (channel, "linked".to_owned()));
            let places = std::iter::once((self.campaign.channel_id, "home".to_owned()))
                .chain(linked)
                .collect();
            message.blocks.push(Block::Places {
                title: "Channels".to_owned(),
                places,
            });
        }
        self.whisper(message)
    }

    fn play_in_words(&self) -> String {
        let settings = &self.campaign.settings;
        let mode = if settings.moderated {
            "moderated"
        } else {
            "open"
        };
        format!(
            "{mode}, with catches {}",
            if settings.approve_catches {
                "approved by staff"
            } else {
                "official by themselves"
            }
        )
    }

    fn deadline_in_words(&self) -> String {
        let settings = &self.campaign.settings;
        let then = match settings.default_action {
            DefaultAction::Hold => "the choice that does least",
            DefaultAction::Attack => "the first usable move",
        };
        match settings.deadline_hours {
            0 => "none".to_owned(),
            hours => format!("{}, then {then}", counted(hours.into(), "hour")),
        }
    }

    pub fn kit_in_words(&self) -> String {
        let kit = self
            .campaign
            .settings
            .kit
            .iter()
            .map(|(item, count)| format!("{count} × {item}"))
            .join(", ");
        if kit.is_empty() {
            "nothing".to_owned()
        } else {
            kit
        }
    }
}

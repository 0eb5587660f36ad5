//! A campaign's own species, moves, balls and items.

use std::mem::discriminant;

use itertools::Itertools;
use tallgrass_rules::dex::{Layer, homebrew};
use tallgrass_rules::items::{Item, ItemKind, Medicine, Restore};
use tallgrass_rules::names;
use tallgrass_rules::status::Statuses;

use crate::referee::Result;
use crate::referee::desk::{Desk, Rights};
use crate::referee::error::refuse;
use crate::referee::job::{Task, task};

const MAX_ITEMS: usize = 150;
const MAX_DEX_ENTRIES: usize = 1000;

impl Desk<'_> {
    /// An item with the name of one that exists takes its place.
    pub async fn add_item(&mut self, mut item: Item) -> Result<String> {
        let key = names::key(&item.name);
        let same = self
            .catalogue()
            .into_iter()
            .find(|old| !key.is_empty() && names::key(&old.name) == key);
        item.name = same.map_or(names::check(&item.name)?.to_owned(), |old| old.name);
        let is_spoilt = |own: &Item| {
            own.name == item.name && discriminant(&own.kind) != discriminant(&item.kind)
        };
        if self.rules().items().iter().any(is_spoilt) {
            refuse!(
                "{} is one of the game's items, and keeps its kind. /setup ball changes a ball, and /setup item a medicine, given its hp or cures.",
                item.name
            );
        }
        let limit = self.rules().max_ball_score();
        if matches!(item.kind, ItemKind::Ball(ball) if ball.catch_score.max(ball.break_score) > limit)
        {
            refuse!("In this game a ball's scores are at most {limit}.");
        }
        let did = format!(
            "set the item {}: {}",
            item.name,
            self.rules().describe_item(&item)
        );
        let items = &mut self.campaign.settings.game_mut().items;
        items.retain(|old| old.name != item.name);
        if items.len() >= MAX_ITEMS {
            refuse!(
                "A campaign has at most {MAX_ITEMS} items of its own. /setup remove makes room."
            );
        }
        items.push(item);
        Ok(did)
    }

    /// With no effect at all it is a keepsake.
    pub async fn add_medicine(
        &mut self,
        name: &str,
        hp: Option<u32>,
        cures: &[String],
        revives: bool,
    ) -> Result<String> {
        let known = self.rules().info().statuses;
        let mut cured = Statuses::empty();
        for typed in cures {
            cured |= match names::key(typed).as_str() {
                "all" => known,
                _ => self.rules().info().find_status(typed)?.into(),
            };
        }
        let restores = hp
            .filter(|&hp| hp > 0)
            .or(revives.then_some(1))
            .map_or(Restore::Nothing, Restore::Hp);
        let medicine = Medicine {
            restores,
            cures: cured,
            revives,
        };
        let kind = if medicine == Medicine::default() {
            ItemKind::Keepsake
        } else {
            ItemKind::Medicine(medicine)
        };
        self.add_item(Item::new(name, kind)).await
    }

    pub async fn read_homebrew(&mut self, text: &str) -> Result<Task> {
        self.require(Rights::Staff)?;
        let dex = self.dex().await?;
        self.tx.let_go().await?;
        let added = homebrew::parse(text, &dex)?;
        Ok(task!(
            |desk| desk.configure(task!(|desk| desk.add_homebrew(added)))
        ))
    }

    async fn add_homebrew(&mut self, added: Layer) -> Result<String> {
        let did = format!("added homebrew: {}", added.names().join(", "));
        let mut layer = self
            .tx
            .homebrew(self.campaign.id)
            .await?
            .unwrap_or_default();
        layer.merge(added);
        if layer.names().len() > MAX_DEX_ENTRIES {
            refuse!(
                "A campaign has at most {MAX_DEX_ENTRIES} species and moves of its own. /setup remove makes room."
            );
        }
        self.tx.save_homebrew(self.campaign.id, &layer).await?;
        Ok(did)
    }

    /// Everything that `/setup remove` can name.
    pub async fn homebrew_names(&mut self) -> Result<Vec<String>> {
        let layer = self
            .tx
            .homebrew(self.campaign.id)
            .await?
            .unwrap_or_default();
        let items = self
            .campaign
            .settings
            .game(self.rules())
            .items
            .into_iter()
            .map(|item| item.name);
        let opponents = self.stored_opponent_names().await?;
        Ok(layer
            .names()
            .into_iter()
            .map(str::to_owned)
            .chain(items)
            .chain(opponents)
            .unique()
            .collect())
    }

    /// Sheets and battles that use it keep their own copy.
    pub async fn remove_homebrew(&mut self, typed: &str) -> Result<String> {
        let known = self.homebrew_names().await?;
        let name = names::find("homebrew or stored opponent", typed, &known, |name| name)?;
        let settings = &self.campaign.settings;
        let is_met = settings
            .encounter_table()
            .iter()
            .any(|entry| entry.opponent.as_ref() == Some(name));
        if is_met || settings.starters.contains(name) || settings.kit.contains_key(name) {
            // An override of something built in can go, since that then takes its place.
            let shared = self.referee.shared_dex(&mut self.tx).await?;
            if shared.species_named(name).is_none()
                && !self.rules().items().iter().any(|item| item.name == *name)
            {
                refuse!(
                    "{name} is in the starters, the kit or the encounter table. Take it out of those first."
                );
            }
        }
        self.campaign
            .settings
            .game_mut()
            .items
            .retain(|item| item.name != *name);
        if let Some(mut layer) = self.tx.homebrew(self.campaign.id).await? {
            layer.remove(name);
            self.tx.save_homebrew(self.campaign.id, &layer).await?;
        }
        for stored in self.tx.collection(self.staff_opponents()).await? {
            if stored.opponent_name() == name {
                self.tx.delete_pokemon(stored.id).await?;
            }
        }
        Ok(format!("removed {name}"))
    }
}

//! A trainer's items, outside a battle.

use itertools::Itertools;
use tallgrass_rules::battle::{Intent, Verb};
use tallgrass_rules::items::{Item, ItemKind, Stack};
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Card;

use crate::model::UserId;
use crate::referee::Result;
use crate::referee::desk::Desk;
use crate::referee::error::refuse;
use crate::store::{Grant, Trainer};

impl Desk<'_> {
    /// The bag in the catalogue's order. Homebrew that staff have removed is kept as a keepsake.
    pub async fn stacks(&mut self, trainer: &Trainer) -> Result<Vec<Stack>> {
        let mut counts = self.tx.bag(trainer.id, self.rules()).await?;
        let held = |item: Item| {
            Some(Stack {
                count: counts.remove(&item.name)?,
                item,
            })
        };
        let mut stacks = self.catalogue().into_iter().filter_map(held).collect_vec();
        stacks.extend(counts.iter().map(|(name, &count)| Stack {
            item: Item::new(name, ItemKind::Keepsake),
            count,
        }));
        Ok(stacks)
    }

    pub fn catalogue(&self) -> Vec<Item> {
        self.campaign.settings.catalogue(self.rules())
    }

    pub fn find_item(&self, typed: &str) -> Result<Item> {
        Ok(names::find("item", typed, &self.catalogue(), |item| &item.name)?.clone())
    }

    /// Returns whether it did, which in a moderated campaign it does only once.
    pub async fn top_up_kit(&mut self, trainer: &Trainer) -> Result<bool> {
        let rules = self.rules();
        if !self.tx.grant(trainer.id, rules, Grant::Kit).await? && self.campaign.settings.moderated
        {
            return Ok(false);
        }
        let held = self.tx.bag(trainer.id, rules).await?;
        for (item, &count) in &self.campaign.settings.kit {
            let short = count.saturating_sub(held.get(item).copied().unwrap_or(0));
            if short > 0 {
                self.tx
                    .change_bag(trainer.id, rules, item, short.into())
                    .await?;
            }
        }
        Ok(true)
    }

    pub async fn show_bag(&mut self, player: Option<UserId>) -> Result {
        let trainer = self.trainer_to_view(player).await?;
        let rules = self.rules();
        let stacks = self.stacks(&trainer).await?;
        let line = |Stack { item, count }: &Stack| {
            format!("{count} × {} · {}", item.name, rules.describe_item(item))
        };
        let text = match stacks[..] {
            [] => "Empty. The kit is handed out with your first battle or expedition.".to_owned(),
            _ => stacks.iter().map(line).join("\n"),
        };
        self.whisper(Card::new(format!("{}'s bag", trainer.token())).section("", text))
    }

    /// In a battle this is the trainer's action. Outside one it needs no roll.
    pub async fn use_item(&mut self, item: String, on: Option<String>) -> Result {
        let me = self.me.clone();
        if self.tx.battle_of(me.id).await?.is_some() {
            return self
                .choose(
                    Intent {
                        verb: Verb::Item,
                        name: Some(item),
                        target: on,
                    },
                    None,
                )
                .await;
        }
        let stacks = self.stacks(&me).await?;
        let item = &names::find("item in your bag", &item, &stacks, |stack| &stack.item.name)?.item;
        let ItemKind::Medicine(medicine) = item.kind else {
            refuse!(
                "{} is not medicine, so it has no use outside a battle.",
                item.name
            );
        };
        let mut pokemon = self.pokemon_of(&me, on.as_deref()).await?;
        let (before, max_hp) = (pokemon.condition, pokemon.sheet.profile().max_hp);
        let Some(after) = medicine.treat(before, max_hp) else {
            refuse!(
                "{} would do nothing for {}, so it stays in your bag.",
                item.name,
                pokemon.name
            );
        };
        pokemon.condition = after;
        self.tx.save_pokemon(&pokemon).await?;
        self.tx
            .change_bag(me.id, self.rules(), &item.name, -1)
            .await?;
        let healed = (after.damage != before.damage)
            .then(|| format!("{} → {} HP", before.hp(max_hp), after.hp(max_hp)));
        let cured = (before.statuses - after.statuses)
            .iter()
            .map(|status| format!("no longer {}", status.adjective()));
        let effects = healed.into_iter().chain(cured).join(", ");
        self.announce(format!(
            "{} uses {} on {}: {effects}.",
            me.token(),
            item.name,
            pokemon.name
        ));
        Ok(())
    }
}

//! How a catch or a sheet becomes official, and the queue of those that wait for staff.

use itertools::Itertools;
use sha2::{Digest, Sha256};
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Card;

use crate::model::{Block, Button, Message, Press, SheetId, Tone};
use crate::referee::Result;
use crate::referee::desk::{Desk, Rights};
use crate::referee::error::refuse;
use crate::store::{Standing, StoredPokemon, Trainer};

/// How much of the queue is listed at once.
const QUEUE_SHOWN: usize = 25;

impl Desk<'_> {
    /// A catch is safely home: it becomes official, or waits for staff to make it so.
    pub async fn bring_home(&mut self, trainer: &Trainer, mut pokemon: StoredPokemon) -> Result {
        if !self.campaign.settings.approve_catches {
            return self.welcome_catch(trainer, pokemon).await;
        }
        pokemon.standing = Standing::CatchToApprove;
        self.tx.save_pokemon(&pokemon).await?;
        self.announce(format!(
            "{}'s {} waits for staff to make it official.",
            trainer.token(),
            pokemon.name
        ));
        Ok(())
    }

    async fn welcome_catch(&mut self, trainer: &Trainer, mut pokemon: StoredPokemon) -> Result {
        pokemon.sheet = self
            .journal(trainer.person_id, |journal| {
                pokemon.sheet.made_official(journal)
            })
            .await?;
        let place = self.make_official(&mut pokemon).await?;
        self.announce(format!(
            "{} joins {}'s {place}.",
            pokemon.name,
            trainer.token()
        ));
        Ok(())
    }

    /// The head of the queue, each with the name by which `/gm approve` knows it.
    pub async fn approval_queue(&mut self) -> Result<Vec<(String, StoredPokemon)>> {
        self.require(Rights::Staff)?;
        let mut queue = Vec::new();
        for id in self
            .tx
            .approval_queue(self.campaign.id)
            .await?
            .into_iter()
            .take(QUEUE_SHOWN)
        {
            let pokemon = self.stored(id).await?;
            let trainer = self
                .tx
                .trainer(pokemon.trainer_id.unwrap_or_default())
                .await?;
            queue.push((
                format!(
                    "{} ({}, {})",
                    pokemon.name,
                    trainer.name,
                    what_waits(&pokemon)
                ),
                pokemon,
            ));
        }
        Ok(queue)
    }

    /// Lists the queue and opens its first entry.
    pub async fn show_approval_queue(&mut self) -> Result {
        let queue = self.approval_queue().await?;
        let Some((_, first)) = queue.first() else {
            return self.whisper(Message::text("Nothing waits for approval."));
        };
        let list = Card::new("Waiting for approval")
            .section("", queue.iter().map(|(label, _)| label).join("\n"));
        let candidate = first.proposed.as_ref().unwrap_or(&first.sheet);
        let (old, new) = (first.sheet.write(), candidate.write());
        let only_in = |these: &str, those: &str| {
            these
                .lines()
                .filter(|line| !those.lines().contains(line))
                .join("\n")
        };
        let card = candidate
            .card()
            .section("Was", only_in(&old, &new))
            .section("Becomes", only_in(&new, &old));
        let judge = |approve| Press::Judge {
            sheet: first.id,
            digest: digest(first),
            approve,
        };
        self.whisper(
            Message {
                blocks: vec![Block::Card(list), Block::Card(card)],
                ..Message::default()
            }
            .with_buttons([
                Button::new(Tone::Good, format!("Approve {}", first.name), judge(true)),
                Button::new(Tone::Danger, format!("Reject {}", first.name), judge(false)),
            ]),
        )
    }

    pub async fn press_judge(&mut self, id: SheetId, seen: u32, approve: bool) -> Result {
        self.require(Rights::Staff)?;
        let pokemon = self.stored(id).await?;
        if digest(&pokemon) != seen {
            refuse!(
                "{} has changed since you saw it. /gm approve shows it as it is now.",
                pokemon.name
            );
        }
        self.judge(pokemon, approve, None).await
    }

    pub async fn judge_by_name(&mut self, typed: &str, approve: bool, reason: String) -> Result {
        let queue = self.approval_queue().await?;
        let (_, pokemon) =
            names::find_among("Pokémon in the queue", typed, &queue, |(label, _)| label)?;
        self.judge(pokemon.clone(), approve, Some(reason)).await
    }

    async fn judge(
        &mut self,
        mut pokemon: StoredPokemon,
        approve: bool,
        reason: Option<String>,
    ) -> Result {
        let trainer = self
            .tx
            .trainer(pokemon.trainer_id.unwrap_or_default())
            .await?;
        let verb = if approve { "approved" } else { "rejected" };
        let did = format!(
            "{verb} {}'s {} ({})",
            trainer.token(),
            pokemon.name,
            what_waits(&pokemon)
        );
        self.proclaim(Some(trainer.id), did, reason).await?;
        match (pokemon.standing, pokemon.proposed.take(), approve) {
            (Standing::CatchToApprove, _, true) => self.welcome_catch(&trainer, pokemon).await,
            (Standing::SheetToApprove, _, true) => self.make_official(&mut pokemon).await.map(drop),
            (Standing::CatchToApprove | Standing::SheetToApprove, _, false) => {
                Ok(self.tx.delete_pokemon(pokemon.id).await?)
            }
            (_, Some(sheet), true) => self.update(&mut pokemon, sheet).await,
            (_, Some(_), false) => Ok(self.tx.save_pokemon(&pokemon).await?),
            (_, None, _) => refuse!("{} does not wait for approval any more.", pokemon.name),
        }
    }
}

fn what_waits(pokemon: &StoredPokemon) -> &'static str {
    match pokemon.standing {
        Standing::CatchToApprove => "catch",
        Standing::SheetToApprove => "new sheet",
        Standing::Official | Standing::Unofficial => "edit",
    }
}

fn digest(pokemon: &StoredPokemon) -> u32 {
    let hash = Sha256::digest(pokemon.proposed.as_ref().unwrap_or(&pokemon.sheet).write());
    u32::from_be_bytes(std::array::from_fn(|at| hash[at]))
}

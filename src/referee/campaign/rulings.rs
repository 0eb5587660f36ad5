//! `/gm`: how staff steer and mend. Each ruling is public, with its reason, and is kept.

use itertools::Itertools;
use tallgrass_rules::battle::{Command, Correction, Intent, TrainerId, Verb};
use tallgrass_rules::names;
use tallgrass_rules::ruleset::Rules;

use crate::model::{Block, Entry, LogId, Message, Story, TrainerKey, UserId};
use crate::referee::battle::Bout;
use crate::referee::desk::{Desk, Rights, words};
use crate::referee::error::{refusal, refuse};
use crate::referee::secrets::alias;
use crate::referee::{Gift, Person, Result, Ruling};
use crate::store::Standing;

const MAX_GIFT: u32 = 9999;

impl Desk<'_> {
    pub async fn rule(&mut self, ruling: Ruling, reason: &str) -> Result {
        self.require(Rights::Staff)?;
        let reason = words(Some(reason))?
            .ok_or_else(|| refusal("Give a reason: it is posted with the ruling."))?;
        match ruling {
            Ruling::Undo { steps } => self.undo(steps, reason).await,
            Ruling::Set {
                player,
                pokemon,
                adjustment,
            } => self.adjust(player, &pokemon, &adjustment, reason).await,
            Ruling::SetField(name) => {
                let bout = self.expect_bout_here().await?;
                let info = bout.row.rules.info();
                let name = info.fields[info.find_field(&name)?]
                    .first()
                    .copied()
                    .unwrap_or_default();
                let command = Command::Correct(Correction::Field {
                    name: name.to_owned(),
                });
                self.rule_on(bout, format!("set the field to {name}"), reason, [command])
                    .await
            }
            Ruling::ActForPlayer { player, choice } => {
                self.act_for_player(player, choice, reason).await
            }
            Ruling::ActForWild { pokemon, move_name } => {
                self.act_for_wild(&pokemon, &move_name, reason).await
            }
            Ruling::Give { player, gift } => self.give(&player, gift, reason).await,
            Ruling::Judge { pokemon, approve } => {
                self.judge_by_name(&pokemon, approve, reason).await
            }
            Ruling::StartBattle { player, opposition } => {
                let trainer = self.enrol(&player).await?;
                let opening = self.staff_entry("set up this battle".to_owned(), Some(reason));
                self.start_against(&trainer, &opposition, false, Some(opening))
                    .await
            }
            Ruling::End { battle } => self.end_battle(battle, reason).await,
            Ruling::Repost => {
                let moved = self
                    .tx
                    .redirect_stuck(self.occasion.server, self.occasion.channel)
                    .await?;
                if moved == 0 {
                    refuse!("No posts are stuck on this server.");
                }
                self.proclaim(
                    None,
                    format!("had the {moved} posts above moved here"),
                    Some(reason),
                )
                .await
            }
        }
    }

    /// Posts and keeps what staff did outside a battle.
    pub async fn proclaim(
        &mut self,
        about: Option<TrainerKey>,
        did: String,
        reason: Option<String>,
    ) -> Result {
        let entry = self.staff_entry(did, reason);
        self.post_entry(entry.clone());
        self.note(about, entry).await
    }

    /// As [`proclaim`](Self::proclaim), for what was done to a trainer's Pokémon of that name.
    /// Where teams are secret, only the history and the author get the name.
    pub async fn proclaim_about(
        &mut self,
        (trainer, rules, name): (TrainerKey, Rules, &str),
        did: impl Fn(&str) -> String,
        reason: Option<String>,
    ) -> Result {
        let Some(alias) = alias(rules) else {
            return self.proclaim(Some(trainer), did(name), reason).await;
        };
        self.post_entry(self.staff_entry(did(alias), reason.clone()));
        self.whisper(Message::text(format!("You {}.", did(name))))?;
        self.note(Some(trainer), self.staff_entry(did(name), reason))
            .await
    }

    fn post_entry(&mut self, entry: Entry) {
        self.public.blocks.push(Block::Story(Story {
            entries: vec![entry],
            ..Story::default()
        }));
    }

    pub(super) fn staff_entry(&self, did: String, reason: Option<String>) -> Entry {
        Entry::Staff {
            who: self.me.token(),
            did,
            reason,
        }
    }

    pub(super) async fn rule_on(
        &mut self,
        mut bout: Bout,
        did: String,
        reason: String,
        commands: impl IntoIterator<Item = Command>,
    ) -> Result {
        bout.entries.push(self.staff_entry(did, Some(reason)));
        commands
            .into_iter()
            .try_for_each(|command| bout.apply(command))?;
        self.move_to(&bout);
        self.save_bout(bout).await
    }

    async fn act_for_player(
        &mut self,
        player: Option<UserId>,
        choice: String,
        reason: String,
    ) -> Result {
        let mut bout = self.expect_bout_here().await?;
        let trainer = match player {
            Some(_) => bout
                .number_of(self.trainer_or_me(player).await?.id)
                .ok_or_else(|| refusal("They are not in this battle."))?,
            None => bout
                .battle
                .awaited()
                .exactly_one()
                .map_err(|_| refusal("Several players are awaited: name one as player."))?,
        };
        let seat = bout.seat(trainer).map(|seat| seat.trainer.id);
        self.require_charge_of(seat).await?;
        let request = bout
            .battle
            .request(trainer)
            .ok_or_else(|| refusal("The battle is not waiting for them."))?;
        let offer = request.resolve(&Intent {
            name: Some(choice),
            ..Intent::bare(Verb::Choose)
        })?;
        bout.entries
            .push(self.staff_entry(format!("acted for {}", bout.name(trainer)), Some(reason)));
        bout.choose(trainer, offer.key.clone(), None)?;
        self.confirm_secret(&mut bout, trainer, offer)?;
        self.save_bout(bout).await
    }

    async fn act_for_wild(&mut self, name: &str, move_name: &str, reason: String) -> Result {
        let bout = self.expect_bout_here().await?;
        let pokemon = self.viewer(&bout).find_pokemon(&bout.battle, name)?;
        let roster = bout.battle.roster();
        if bout.seat(roster[pokemon].trainer).is_some() {
            refuse!(
                "{} is a player's. Name its player instead.",
                roster[pokemon].name
            );
        }
        let moves = bout.battle.sheet(pokemon).profile().moves;
        let (slot, known) = names::find_among(
            "known move",
            move_name,
            (0..=u8::MAX).zip(&moves),
            |(_, name)| name,
        )?;
        // The reply is private and the post names no move, in case choices are secret.
        self.whisper(Message::text(format!(
            "{} will use {known} when it next picks.",
            roster[pokemon].name
        )))?;
        let did = format!("chose the next move of {}", roster[pokemon].name);
        self.rule_on(
            bout,
            did,
            reason,
            [Command::Correct(Correction::Order { pokemon, slot })],
        )
        .await
    }

    async fn give(&mut self, player: &Person, gift: Gift, reason: String) -> Result {
        let (trainer, rules) = (self.enrol(player).await?, self.rules());
        let (name, count) = match gift {
            Gift::Item { name, count } => (name, count),
            Gift::Pokemon { species, grade } => {
                let grade = self.grade(&grade)?.unwrap_or(rules.info().scale.first());
                let sheet = self.generate(&species, Some(grade)).await?;
                let (species, grade) = (sheet.profile().species, rules.info().scale.name(grade));
                let did = |name: &str| format!("gave {} {name} ({grade})", trainer.token());
                self.proclaim_about((trainer.id, rules, &species), did, Some(reason))
                    .await?;
                let sheet = self
                    .journal(trainer.person_id, |journal| sheet.made_official(journal))
                    .await?;
                return self
                    .receive(&trainer, sheet, Standing::Official)
                    .await
                    .map(drop);
            }
        };
        let item = self.find_item(&name)?;
        let held = self
            .tx
            .bag(trainer.id, rules)
            .await?
            .get(&item.name)
            .copied()
            .unwrap_or(0);
        if count == 0
            || held
                .checked_add_signed(count)
                .is_none_or(|after| after > MAX_GIFT)
        {
            refuse!(
                "They hold {held} × {}, and a bag holds from 0 to {MAX_GIFT} of an item. Give another count.",
                item.name
            );
        }
        let did = match count {
            1.. => format!("gave {} {count} × {}", trainer.token(), item.name),
            _ => format!(
                "took {} × {} from {}",
                count.unsigned_abs(),
                item.name,
                trainer.token()
            ),
        };
        if let Some((battle, _)) = self.tx.battle_of(trainer.id).await? {
            let bout = self.bout(battle).await?;
            let roster = bout.battle.roster();
            let counts = |&number: &TrainerId| {
                !roster.practice && bout.row.rules == rules && roster[number].exit.is_none()
            };
            if let Some(trainer) = bout.number_of(trainer.id).filter(counts) {
                return self
                    .rule_on(
                        bout,
                        did,
                        reason,
                        [Command::Correct(Correction::Give {
                            trainer,
                            item,
                            count,
                        })],
                    )
                    .await;
            }
        }
        self.tx
            .change_bag(trainer.id, rules, &item.name, count.into())
            .await?;
        self.proclaim(Some(trainer.id), did, Some(reason)).await
    }

    /// By its number it works from anywhere, since the battle's own thread may be gone.
    async fn end_battle(&mut self, battle: Option<LogId>, reason: String) -> Result {
        let bout = match battle {
            Some(battle) => self.bout(battle).await?,
            None => self.expect_bout_here().await?,
        };
        self.campaign = self.tx.campaign(bout.log.campaign_id).await?;
        self.rule_on(bout, "ended the battle".to_owned(), reason, [Command::Stop])
            .await
    }
}

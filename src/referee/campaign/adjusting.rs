//! `/gm set`: staff set a Pokémon's HP, statuses and stat changes by hand.

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, Command, Correction, PokemonId};
use tallgrass_rules::names;
use tallgrass_rules::status::Status;

use crate::model::{Message, UserId};
use crate::referee::battle::Bout;
use crate::referee::desk::Desk;
use crate::referee::error::refuse;
use crate::referee::secrets::Viewer;
use crate::referee::{Adjustment, Result};

impl Desk<'_> {
    pub(super) async fn adjust(
        &mut self,
        player: Option<UserId>,
        name: &str,
        adjustment: &Adjustment,
        reason: String,
    ) -> Result {
        let bout = match player {
            None => match self.bout_here().await? {
                None => refuse!(
                    "No battle is running here. For a Pokémon elsewhere, give its trainer as player."
                ),
                here => here,
            },
            Some(_) => {
                let trainer = self.trainer_or_me(player).await?;
                match self.tx.battle_of(trainer.id).await? {
                    Some((battle, _)) => Some(self.bout(battle).await?),
                    None => None,
                }
            }
        };
        let info = bout
            .as_ref()
            .map_or(self.rules(), |bout| bout.row.rules)
            .info();
        let status = |typed: &Option<String>| {
            let find = |typed| info.find_status(typed);
            typed.as_deref().map(find).transpose()
        };
        let (hp, give, cure): (_, Option<Status>, _) = (
            adjustment.hp,
            status(&adjustment.status)?,
            status(&adjustment.cure)?,
        );
        let stage = match &adjustment.stage {
            Some((stat, stage)) => info.stats[info.find_stat(stat)?]
                .first()
                .map(|&stat| (stat, *stage)),
            None => None,
        };
        let changes = [
            hp.map(|hp| format!("{hp} HP")),
            give.map(|status| status.to_string()),
            cure.map(|status| format!("no {status}")),
            stage.map(|(stat, stage)| format!("{stat} {stage:+}")),
        ];
        let changes = changes.into_iter().flatten().join(", ");
        if changes.is_empty() {
            refuse!("Say what to set: hp, status, cure, or stat with stage.");
        }
        if let Some(bout) = bout {
            let pokemon = self.find_in_battle(&bout, player, name).await?;
            let corrections = [
                hp.map(|hp| Correction::Hp { pokemon, hp }),
                give.map(|status| Correction::Status {
                    pokemon,
                    status,
                    present: true,
                }),
                cure.map(|status| Correction::Status {
                    pokemon,
                    status,
                    present: false,
                }),
                stage.map(|(stat, stage)| Correction::Stage {
                    pokemon,
                    stat: stat.to_owned(),
                    stage,
                }),
            ];
            let did =
                |battle: &Battle| format!("set {} to {changes}", battle.roster()[pokemon].name);
            let (done, did) = (
                did(&bout.battle),
                did(&Viewer::Anyone.copy_of(&bout.battle)),
            );
            if done != did {
                self.whisper(Message::text(format!("You {done}.")))?;
            }
            return self
                .rule_on(
                    bout,
                    did,
                    reason,
                    corrections.into_iter().flatten().map(Command::Correct),
                )
                .await;
        }
        let trainer = self.trainer_or_me(player).await?;
        let mut pokemon = self.pokemon_of(&trainer, Some(name)).await?;
        let (condition, max_hp) = (&mut pokemon.condition, pokemon.sheet.profile().max_hp);
        if stage.is_some() || hp > Some(max_hp) {
            refuse!(
                "Outside a battle, {} has no stat changes and at most {max_hp} HP.",
                pokemon.name
            );
        }
        condition.damage = hp.map_or(condition.damage, |hp| max_hp - hp);
        condition.statuses.extend(give);
        condition.statuses.remove_all(cure.into_iter().collect());
        self.tx.save_pokemon(&pokemon).await?;
        let did = |name: &str| format!("set {}'s {name} to {changes}", trainer.token());
        self.proclaim_about(
            (trainer.id, pokemon.rules, &pokemon.name),
            did,
            Some(reason),
        )
        .await
    }

    /// With a player named, only theirs count: a foe may have a Pokémon of the same name.
    async fn find_in_battle(
        &mut self,
        bout: &Bout,
        player: Option<UserId>,
        name: &str,
    ) -> Result<PokemonId> {
        let owner = match player {
            Some(_) => bout.number_of(self.trainer_or_me(player).await?.id),
            None => None,
        };
        let (viewer, roster) = (self.viewer(bout), bout.battle.roster());
        let Some(owner) = owner else {
            return viewer.find_pokemon(&bout.battle, name);
        };
        let theirs = viewer
            .pokemon(&bout.battle)
            .filter(|&id| roster[id].trainer == owner);
        Ok(names::find("Pokémon of theirs", name, theirs, |id| {
            &*roster[id].name
        })?)
    }
}

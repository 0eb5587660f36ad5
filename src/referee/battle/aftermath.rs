//! What a finished battle leaves behind: results, wounds and catches.

use tallgrass_rules::battle::{Exit, Gone, Outcome, Roster, TrainerId};
use tallgrass_rules::items::Condition;

use super::Bout;
use crate::model::{Button, Entry, Press, Tone};
use crate::referee::Result;
use crate::referee::desk::Desk;
use crate::store::{Seat, SeatResult, Standing};

impl Desk<'_> {
    pub(super) async fn conclude(&mut self, bout: &mut Bout) -> Result {
        let roster = bout.battle.roster();
        for seat in &mut bout.seats {
            seat.result = Some(result(roster, seat.number()));
            (seat.details.plan, seat.details.held_words) = (None, None);
        }
        for seat in &bout.seats {
            self.keep_team(bout, seat).await?;
            if roster.practice {
                continue;
            }
            if seat.result == Some(SeatResult::Forfeited) && seat.trainer.expedition.is_some() {
                self.abandon_expedition(seat.trainer.clone()).await?;
            } else {
                self.keep_catches(bout, seat).await?;
            }
        }
        let travellers = self
            .tx
            .travellers(self.campaign.id, bout.row.channel_id)
            .await?;
        self.public.buttons = vec![match travellers[..] {
            [] => Button::new(Tone::Main, "Another battle", Press::BattleAgain),
            _ => Button::new(Tone::Main, "Explore", Press::Explore),
        }];
        Ok(())
    }

    /// Wounds last on an expedition, and statuses too unless the foe was a trainer.
    async fn keep_team(&mut self, bout: &Bout, seat: &Seat) -> Result {
        let (battle, roster) = (&bout.battle, bout.battle.roster());
        for (id, &stored) in roster[seat.number()].team().zip(&seat.details.team) {
            let Some(mut pokemon) = self.tx.pokemon(self.campaign.id, stored).await? else {
                continue;
            };
            let lasting = battle.lasting_condition(id);
            let condition = match seat.trainer.expedition {
                _ if roster.practice => pokemon.condition,
                None => Condition::default(),
                Some(_) if roster.faces_wild(seat.number()) => lasting,
                Some(_) => Condition {
                    damage: lasting.damage,
                    ..Condition::default()
                },
            };
            // An edit made during the battle wins over what the battle's copy remembers.
            let remembered = battle
                .remembered_sheet(id)
                .filter(|_| pokemon.sheet == battle.sheet(id));
            if condition != pokemon.condition || remembered.is_some() {
                pokemon.condition = condition;
                pokemon.sheet = remembered.unwrap_or(pokemon.sheet);
                self.tx.save_pokemon(&pokemon).await?;
            }
        }
        Ok(())
    }

    async fn keep_catches(&mut self, bout: &Bout, seat: &Seat) -> Result {
        let roster = bout.battle.roster();
        let catcher = &seat.trainer;
        for id in roster
            .pokemon()
            .filter(|&id| roster[id].gone == Some(Gone::Caught(seat.number())))
        {
            let owner = self.owner_in(catcher, bout.row.rules);
            let mut pokemon = self
                .add_to(owner, bout.battle.sheet(id), Standing::Unofficial)
                .await?;
            let text = format!(
                "{} caught {} in battle {}.",
                catcher.token(),
                pokemon.name,
                bout.id()
            );
            self.note(Some(catcher.id), Entry::SheetChange(text))
                .await?;
            if catcher.expedition.is_some() {
                pokemon.condition = bout.battle.lasting_condition(id);
                self.tx.save_pokemon(&pokemon).await?;
                self.announce(format!(
                    "{} becomes {}'s for good when the expedition ends.",
                    pokemon.name,
                    catcher.token()
                ));
            } else {
                self.bring_home(catcher, pokemon).await?;
            }
        }
        Ok(())
    }
}

fn result(roster: &Roster, trainer: TrainerId) -> SeatResult {
    match (roster[trainer].exit, roster.outcome) {
        (Some(Exit::Forfeited), _) => SeatResult::Forfeited,
        (Some(Exit::Ran), _) => SeatResult::Ran,
        (None, Some(Outcome::Won(side))) if side == roster[trainer].side => SeatResult::Won,
        (None, Some(Outcome::Won(_) | Outcome::Escaped)) => SeatResult::Lost,
        (None, Some(Outcome::Draw)) => SeatResult::Drew,
        (None, Some(Outcome::Stopped) | None) => SeatResult::Stopped,
    }
}

//! What a finished battle leaves behind: results, wounds, catches and rewards.

use tallgrass_rules::battle::{Exit, Outcome, Roster, TrainerId};
use tallgrass_rules::items::Health;
use tallgrass_rules::region::Progress;

use super::LoadedBattle;
use crate::model::{Button, ChannelId, Entry, Press, Tone};
use crate::referee::Result;
use crate::referee::campaign::expeditions;
use crate::referee::collection::{health, keeping, progress, submitting};
use crate::referee::context::{Context, Writing};
use crate::referee::economy::{Purse, rewards};
use crate::store::{Cause, Pace, Seat, SeatResult, Standing};

pub async fn conclude(cx: &mut Context<Writing>, loaded: &mut LoadedBattle) -> Result {
    let roster = loaded.battle.roster();
    for seat in &mut loaded.seats {
        seat.result = Some(result(roster, seat.number()));
        (seat.pace, seat.details.held_words) = (Pace::default(), None);
    }
    for seat in loaded.seats.iter().filter(|it| !loaded.is_steering(it)) {
        let expedition = health::expedition_here(cx, &seat.trainer).await?;
        keep_team(cx, loaded, seat, expedition).await?;
        if roster.practice {
            continue;
        }
        let defeat = cx.origin(Cause::Defeat).in_log(loaded.id(), None);
        if seat.result == Some(SeatResult::Forfeited) && expedition.is_some() {
            expeditions::abandon(cx, &seat.trainer, defeat).await?;
            continue;
        }
        keep_catches(cx, loaded, seat, expedition).await?;
        if seat.result == Some(SeatResult::Won) && rewards::is_earned(roster, seat.number()) {
            reward(cx, loaded, seat).await?;
        }
        if expedition.is_some() {
            expeditions::end_if_fainted(cx, &seat.trainer, defeat).await?;
        }
    }
    if !expeditions::offer_next(cx).await? {
        cx.public.buttons = vec![Button::new(
            Tone::Main,
            "Another battle",
            Press::BattleAgain,
        )];
    }
    Ok(())
}

/// The win counts for each Pokémon that was sent out.
async fn reward(cx: &mut Context<Writing>, loaded: &LoadedBattle, seat: &Seat) -> Result {
    let (roster, winner) = (loaded.battle.roster(), seat.number());
    for (id, &stored) in roster[winner].team().zip(&seat.details.team) {
        if roster.has_been_out(id) {
            progress::count(cx, stored, Progress::win).await?;
        }
    }
    let mut purse = Purse::in_game(cx, &seat.trainer, loaded.row.rules).await?;
    let origin = cx.origin(Cause::Win).in_log(loaded.id(), None);
    rewards::pay_win(cx, &mut purse, (roster, winner), origin).await?;
    progress::tell(cx, &purse).await
}

/// Wounds last on an expedition, and statuses too unless the foe was a trainer.
async fn keep_team(
    cx: &mut Context<Writing>,
    loaded: &LoadedBattle,
    seat: &Seat,
    expedition: Option<ChannelId>,
) -> Result {
    let (battle, roster) = (&loaded.battle, loaded.battle.roster());
    for (id, &stored) in roster[seat.number()].team().zip(&seat.details.team) {
        let Some(mut pokemon) = cx.tx.pokemon(cx.campaign.id, stored).await? else {
            continue;
        };
        let lasting = battle.lasting_condition(id);
        let condition = match expedition {
            None => Health::default(),
            Some(_) if roster.faces_wild(seat.number()) => lasting,
            Some(_) => Health {
                damage: lasting.damage,
                ..Health::default()
            },
        };
        // An edit made during the battle wins over what the battle's copy remembers.
        let remembered = battle
            .remembered_sheet(id)
            .filter(|_| pokemon.sheet == battle.sheet(id));
        if let Some(remembered) = remembered {
            pokemon.sheet = remembered;
            cx.tx.save_pokemon(&pokemon).await?;
        }
        if !roster.practice && (expedition.is_some() || condition != pokemon.condition) {
            pokemon.condition = condition;
            cx.tx.save_health(&pokemon, expedition).await?;
        }
    }
    Ok(())
}

async fn keep_catches(
    cx: &mut Context<Writing>,
    loaded: &LoadedBattle,
    seat: &Seat,
    expedition: Option<ChannelId>,
) -> Result {
    let catcher = &seat.trainer;
    for &(id, roll) in &seat.catches {
        let origin = cx.origin(Cause::Catch).in_log(loaded.id(), roll);
        let (owner, sheet) = (catcher.owner(loaded.row.rules), loaded.battle.sheet(id));
        let mut pokemon = keeping::add_to(cx, owner, sheet, Standing::Unofficial, &origin).await?;
        let text = format!(
            "{catcher} caught {} in battle {}.",
            pokemon.name,
            loaded.id()
        );
        cx.note(Some(catcher.id), Entry::SheetChange(text)).await?;
        if expedition.is_some() {
            pokemon.condition = loaded.battle.lasting_condition(id);
            cx.tx.save_health(&pokemon, expedition).await?;
            cx.announce(format!(
                "{} becomes {catcher}'s for good when the expedition ends.",
                pokemon.name
            ));
        } else {
            submitting::bring_home(cx, catcher, pokemon).await?;
        }
    }
    Ok(())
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

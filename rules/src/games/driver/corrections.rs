//! Checks and makes the changes that staff ask for.

use super::Driver;
use crate::battle::{MAX_STACKS, PokemonId, Refusal};
use crate::games::Correction;
use crate::items::{Item, Stack};
use crate::ruleset::{Game, GameSheet, GameTable};

impl<G: Game> Driver<G> {
    pub(super) fn correct(
        &mut self,
        correction: &Correction,
        table: &mut GameTable<G>,
    ) -> Result<(), Refusal> {
        let info = G::Sheet::INFO;
        match *correction {
            Correction::Hp { pokemon, hp } => {
                self.check_present(pokemon)?;
                let roster = self.0.roster_mut();
                let (now, max) = (roster[pokemon].hp, roster[pokemon].max_hp);
                if hp > max {
                    return Err(not_now(format!(
                        "{} has at most {max} HP.",
                        roster[pokemon].name
                    )));
                }
                roster.hurt(pokemon, now.saturating_sub(hp), Some("a ruling"), table);
                roster.heal(pokemon, hp.saturating_sub(now), Some("a ruling"), table);
            }
            Correction::Status {
                pokemon,
                status,
                present,
            } => {
                self.check_present(pokemon)?;
                if !info.statuses.contains(status) {
                    return Err(not_now(format!("{} has no {status}.", info.name)));
                }
                if self.0.roster()[pokemon].hp == 0 {
                    return Err(not_now(
                        "A fainted Pokémon has no statuses. Set its HP first.",
                    ));
                }
                self.0.set_status(pokemon, status, present, table);
            }
            Correction::Stage {
                pokemon,
                ref stat,
                stage,
            } => {
                self.check_present(pokemon)?;
                let stat = info.find_stat(stat)?;
                if !self.0.roster().is_fighting(pokemon) {
                    return Err(not_now("Only a Pokémon on the field has stat changes."));
                }
                if stage.unsigned_abs() > info.max_stage {
                    return Err(not_now(format!(
                        "A stat change is at most ±{}.",
                        info.max_stage
                    )));
                }
                self.0.set_stage(pokemon, stat, stage, table);
            }
            Correction::Field { ref name } => self.0.set_field(info.find_field(name)?, table),
            Correction::Order { pokemon, slot } => {
                self.check_present(pokemon)?;
                let known = usize::from(slot) < self.0.sheet(pokemon).profile().moves.len();
                let list = self.0.wild_list_mut(pokemon).filter(|_| known);
                list.ok_or(Refusal::NotOffered)?.order(slot);
            }
            Correction::Give {
                trainer,
                ref item,
                count,
            }
            | Correction::Restock {
                trainer,
                ref item,
                count,
            } => {
                self.check_trainer(trainer)?;
                let owner = self.0.roster().owner(trainer);
                give(&mut self.0.roster_mut()[owner].bag, item, count)?;
            }
        }
        Ok(())
    }

    fn check_present(&self, pokemon: PokemonId) -> Result<(), Refusal> {
        let roster = self.0.roster();
        if !roster.pokemon().any(|id| id == pokemon) || roster[pokemon].gone.is_some() {
            return Err(Refusal::NotHere);
        }
        self.check_trainer(roster[pokemon].trainer)
    }
}

fn not_now(reason: impl Into<String>) -> Refusal {
    Refusal::NotNow(reason.into())
}

fn give(bag: &mut Vec<Stack>, item: &Item, count: i32) -> Result<(), Refusal> {
    let place = bag.iter().position(|stack| stack.item.name == item.name);
    let held = place.map_or(0, |place| bag[place].count);
    let count = (held.checked_add_signed(count))
        .ok_or_else(|| not_now(format!("The bag holds only {held} of {}.", item.name)))?;
    match place {
        Some(place) => bag[place].count = count,
        None if bag.len() < MAX_STACKS => bag.push(Stack {
            item: item.clone(),
            count,
        }),
        None => return Err(Refusal::BagFull),
    }
    Ok(())
}

//! Statuses, stages and forced switches, as these games store and tell them.

use super::Play;
use crate::battle::{Gone, PokemonId, RollKind};
use crate::effects::{Action, Stat, Stats, Units};
use crate::levelled::{Event, Few, MAJOR, MAX_STAGE, Mechanics};
use crate::status::Status;

impl<G: Mechanics> Play<'_, '_, G> {
    /// Rolls a d100 against the video games' chance of `action`.
    pub fn roll_percent(&mut self, by: PokemonId, action: Action, percent: u8) -> bool {
        let happens = self.table.die(by, RollKind::Effect, 100) <= percent.into();
        self.tell(|| Event::ChanceRoll {
            action,
            percent,
            happens,
        });
        happens
    }

    /// Makes an outcome of `user`'s doing happen to `on`, or tells what prevents it.
    pub fn attempt(&mut self, action: Action, user: PokemonId, on: PokemonId) {
        self.interpret().attempt(action, user, on);
    }

    pub(in crate::levelled) fn afflict(
        &mut self,
        pokemon: PokemonId,
        status: Status,
        source: PokemonId,
    ) {
        let roster = &mut self.game.arena_mut().roster;
        if roster.afflict(pokemon, status, self.table) {
            if MAJOR.contains(status) {
                roster[pokemon].recovery = 0;
            }
            self.game.afflicted(pokemon, status, source, self.table);
        }
    }

    pub fn cure(&mut self, pokemon: PokemonId, status: Status) {
        self.game
            .arena_mut()
            .roster
            .cure(pokemon, status, self.table);
    }

    /// [`Game::set_status`](crate::ruleset::Game::set_status). A major status replaces any other.
    pub fn rule_status(&mut self, pokemon: PokemonId, status: Status, present: bool) {
        if !present {
            return self.cure(pokemon, status);
        }
        for other in (MAJOR - status).iter().filter(|_| MAJOR.contains(status)) {
            self.cure(pokemon, other);
        }
        self.afflict(pokemon, status, pokemon);
    }

    /// [`Game::set_stage`](crate::ruleset::Game::set_stage).
    pub fn rule_stage(&mut self, pokemon: PokemonId, place: usize, stage: i8) {
        if let Some(stat) = Stats::all().iter().nth(place) {
            self.set_stage(pokemon, stat, stage);
        }
    }

    pub(in crate::levelled) fn change_stats(&mut self, pokemon: PokemonId, stats: Stats, by: i8) {
        for stat in stats {
            let stage = self.arena()[pokemon].stage(stat);
            match self.game.stat_limit(pokemon, stat.into(), by) {
                Some(why) => self.tell(|| Event::Unaffected { pokemon, why }),
                None => self.set_stage(
                    pokemon,
                    stat,
                    stage.saturating_add(G::stage_change(stat, by)),
                ),
            }
        }
    }

    /// Sets a stage, within its limits, with no regard for what would prevent that.
    pub fn set_stage(&mut self, pokemon: PokemonId, stat: Stat, stage: i8) {
        let after = stage.clamp(-MAX_STAGE, MAX_STAGE);
        let before = std::mem::replace(
            &mut self.combatant(pokemon).stay.stages[stat as usize],
            after,
        );
        if before != after {
            self.tell(|| Event::Stage {
                pokemon,
                stat,
                before,
                after,
            });
        }
    }

    pub(in crate::levelled) fn force_out(&mut self, pokemon: PokemonId) {
        let roster = &mut self.game.arena_mut().roster;
        let bench: Few<PokemonId> = roster.bench(roster[pokemon].trainer).collect();
        let picked = match bench[..] {
            [] => return roster.remove(pokemon, Gone::Fled, self.table),
            [only] => only,
            _ => {
                let face = self
                    .table
                    .die(pokemon, RollKind::Effect, bench.len() as u32);
                let picked = bench[face as usize - 1];
                self.tell(|| Event::DraggedRoll {
                    among: bench.to_vec(),
                    picked,
                });
                picked
            }
        };
        self.combatant(pokemon).stay.leaving = None;
        self.fill(self.arena().roster[pokemon].trainer, picked);
    }
}

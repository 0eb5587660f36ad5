//! A move's Special Effects, which come once it has succeeded and dealt its damage.

use std::sync::Arc;

use super::aim::is_shield;
use super::attack::{Attack, Leaving};
use super::scene::{Blow, without};
use super::scores::StatChanges;
use super::state::Group;
use super::sum::{Sum, any_success};
use super::support::runs;
use super::{Event, Expeditions, Roll, Table};
use crate::battle::{PokemonId, RollKind};
use crate::effects::{Action, Chance, Effect, Lingering, Stats, Timing, Who};
use crate::expeditions::sheet::{Move, chance_dice};
use crate::status::{Status, Statuses};
use crate::types::{Type, Typing};

/// Why an effect would change nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Obstacle {
    /// It is so already, or there is nothing for it to work on.
    Needless,
    Immune(Status, Type),
    Warded(Lingering),
}

impl Expeditions {
    pub(super) fn apply_outcomes(&mut self, attack: &mut Attack, used: &Move, table: &mut Table) {
        let mut is_explained = used.is_damaging() || used.ruling.is_some();
        for effect in used
            .effects
            .iter()
            .filter(|effect| effect.action.timing() == Timing::Outcome)
        {
            is_explained |= !runs(effect);
            for (on, target) in self.recipients(effect.who, attack.user, &attack.current.reached) {
                let blow = attack.blow(target, used);
                if !self.counts(effect, blow) {
                    continue;
                }
                match self.obstacle(effect.action, blow, on) {
                    Some(Obstacle::Needless) => continue,
                    Some(obstacle) => table.tell(|| Event::Resisted {
                        pokemon: on,
                        obstacle,
                    }),
                    None if self.triggers(effect, blow.user, on, table) => {
                        self.apply_from(attack, effect.action, blow, on, table);
                    }
                    None => {}
                }
                is_explained = true;
            }
        }
        if !is_explained {
            table.tell(|| Event::NothingChanged);
        }
    }

    /// Each Pokémon on whom an effect falls, with the target that its conditions are about.
    pub(super) fn recipients(
        &self,
        who: Who,
        user: PokemonId,
        reached: &[PokemonId],
    ) -> impl Iterator<Item = (PokemonId, PokemonId)> + use<> {
        let recipients = match who {
            Who::Target => Group::from_slice(reached),
            Who::User => Group::from_slice(&[user]),
            Who::Party => self.roster.trainer_of(user).team().collect(),
            Who::Everyone => self.in_turn_order(),
            Who::Attacker => Group::new(),
        };
        let first = reached.first().copied().unwrap_or(user);
        recipients
            .into_iter()
            .map(move |on| (on, if who == Who::User { first } else { on }))
    }

    /// What a shield such as Spiky Shield does to a Pokémon that touches it.
    pub(super) fn sting_attacker(&mut self, blow: Blow, table: &mut Table) {
        let Some(guard) = self[blow.target].stance.now.guard else {
            return;
        };
        let sheet = Arc::clone(&self[guard.owner].sheet);
        let sting = Blow {
            user: blow.target,
            target: blow.user,
            used: &sheet.moves[usize::from(guard.slot)],
        };
        for effect in sting
            .used
            .effects
            .iter()
            .filter(|effect| effect.who == Who::Attacker)
        {
            if self.counts(effect, sting)
                && self.obstacle(effect.action, sting, sting.target).is_none()
                && self.triggers(effect, sting.user, sting.target, table)
            {
                table.tell(|| Event::Stung {
                    attacker: sting.target,
                    guard,
                });
                self.apply(effect.action, sting, sting.target, table);
            }
        }
    }

    fn triggers(&self, effect: &Effect, user: PokemonId, on: PokemonId, table: &mut Table) -> bool {
        let chance = match effect.chance {
            Chance::Percent(percent) => chance_dice(percent),
            other => other,
        };
        let Chance::Dice(dice) = chance else {
            return true;
        };
        let triggered = any_success(user, RollKind::Effect, dice, table);
        table.tell(|| {
            Event::Roll(Roll::Chance {
                action: effect.action,
                on,
                triggered,
            })
        });
        triggered
    }

    pub(super) fn obstacle(&self, action: Action, blow: Blow, on: PokemonId) -> Option<Obstacle> {
        let (standing, stance) = (&self.roster[on], &self[on].stance);
        let changes_something = match action {
            Action::Start(kind) => return self.obstacle_to_start(kind, blow, on),
            Action::End(kinds) => self.can_end(kinds, on),
            _ if !self.roster.is_able(on) => false,
            Action::Inflict(status) => return self.obstacle_to_status(status, blow.user, on),
            Action::InflictOneOf(any) => !self.inflictable(any, blow.user, on).is_empty(),
            Action::Cure(any) => !standing.statuses.is_disjoint(any),
            Action::Heal(_) | Action::Drain(_) => standing.hp < standing.max_hp,
            // With nobody to come in, a wish is not made, and so not paid for.
            Action::Faint if blow.used.has(Action::Start(Lingering::HealingWish)) => {
                self.can_be_relieved(on)
            }
            Action::Hurt(_) | Action::Recoil(_) | Action::Faint => true,
            // The rest is for Pokémon on the field only.
            _ if !self.roster.is_fighting(on) => false,
            Action::ChangeStats(_, ..0) if self.is_warded(Lingering::Mist, blow.user, on) => {
                return Some(Obstacle::Warded(Lingering::Mist));
            }
            Action::ChangeStats(stats, by) => {
                stats.iter().any(|stat| stance.stats.would_take(stat, by))
            }
            Action::ResetStats => stance.stats != StatChanges::default(),
            Action::ResetDrops => stance.stats.drops != StatChanges::default().drops,
            Action::CopyStats => self[blow.user].stance.stats != self[blow.target].stance.stats,
            Action::Shield(_) => true,
            Action::BecomeType(kind) => self.typing(on) != Typing(kind, None),
            Action::LoseType(kind) => self.typing(on).has(kind),
            Action::SwitchOut | Action::BatonPass => self.can_be_relieved(on),
            Action::ForceSwitch if self.has(on, Lingering::Ingrain) => {
                return Some(Obstacle::Warded(Lingering::Ingrain));
            }
            // A hit that also pushes back must not cost the players their catch.
            Action::ForceSwitch => {
                self.can_be_relieved(on) || (self.is_wild(on) && !blow.used.is_damaging())
            }
            // Nobody holds an item in this game.
            _ => false,
        };
        (!changes_something).then_some(Obstacle::Needless)
    }

    fn inflictable(&self, any: Statuses, user: PokemonId, on: PokemonId) -> Statuses {
        any.iter()
            .filter(|&status| self.obstacle_to_status(status, user, on).is_none())
            .collect()
    }

    /// Applies the actions that depend on how the attack went, and hands on the others.
    fn apply_from(
        &mut self,
        attack: &mut Attack,
        action: Action,
        blow: Blow,
        on: PokemonId,
        table: &mut Table,
    ) {
        if is_shield(action) {
            self[blow.user].stance.now.guard = Some(attack.used);
        }
        match action {
            Action::Drain(share) => {
                self.roster.heal(
                    on,
                    share.of(attack.current.hp_taken),
                    Some("draining"),
                    table,
                );
            }
            Action::Recoil(_) if attack.current.damage_successes > 0 => {
                let mut pool = Sum::default();
                pool.add("damage successes", attack.current.damage_successes);
                let successes = pool.roll(on, RollKind::Damage, table);
                table.tell(|| Event::Roll(Roll::Recoil { pool, successes }));
                self.roster
                    .hurt(on, successes.unsigned_abs(), Some("recoil"), table);
            }
            Action::SwitchOut | Action::BatonPass => {
                attack.leaving = Some(Leaving {
                    baton: action == Action::BatonPass,
                });
            }
            _ => self.apply(action, blow, on, table),
        }
    }

    fn apply(&mut self, action: Action, blow: Blow, on: PokemonId, table: &mut Table) {
        match action {
            Action::Inflict(status) => self.inflict(on, status, table),
            Action::InflictOneOf(among) => {
                let face = table.die(blow.user, RollKind::Effect, among.len() as u32);
                let picked = among.iter().nth(face as usize - 1);
                table.tell(|| Event::Roll(Roll::PickedStatus { among, picked }));
                if let Some(status) = picked {
                    self.inflict_if_able(blow.user, on, status, table);
                }
            }
            Action::Cure(any) => any.iter().for_each(|status| {
                self.roster.cure(on, status, table);
            }),
            Action::ChangeStats(stats, by) => self.change_stats(on, stats, by, table),
            Action::ResetStats => self.replace_stats(on, StatChanges::default(), table),
            Action::ResetDrops => {
                let raises = self[on].stance.stats.raises;
                self.replace_stats(
                    on,
                    StatChanges {
                        raises,
                        ..StatChanges::default()
                    },
                    table,
                );
            }
            Action::CopyStats => {
                self.replace_stats(blow.user, self[blow.target].stance.stats, table)
            }
            Action::Heal(amount) => {
                self.roster.heal(
                    on,
                    amount.points(&self.facts(blow.user), &self.facts(on)),
                    None,
                    table,
                );
            }
            Action::Hurt(amount) => {
                self.roster.hurt(
                    on,
                    amount.points(&self.facts(blow.user), &self.facts(on)),
                    None,
                    table,
                );
            }
            Action::Faint => self.roster.faint(on, table),
            // A user that traps itself is held by its target.
            Action::Start(kind @ Lingering::Trapped) if on == blow.user => {
                self.start(kind, blow.target, on, table)
            }
            Action::Start(kind) => self.start(kind, blow.user, on, table),
            Action::End(kinds) => self.end(kinds, on, table),
            Action::Shield(strength) => {
                let shield = &mut self[on].stance.now.shield;
                *shield = strength.max(*shield);
                table.tell(|| Event::Shielded {
                    pokemon: on,
                    strength,
                });
            }
            Action::BecomeType(kind) => self.retype(on, Typing(kind, None), table),
            Action::LoseType(kind) => self.retype(on, without(self.typing(on), kind), table),
            Action::ForceSwitch => self.force_out(on, table),
            _ => {}
        }
    }

    pub(super) fn change_stats(
        &mut self,
        pokemon: PokemonId,
        stats: Stats,
        by: i8,
        table: &mut Table,
    ) {
        let changes = &mut self[pokemon].stance.stats;
        let stats: Stats = stats
            .iter()
            .filter(|&stat| changes.would_take(stat, by))
            .collect();
        stats.iter().for_each(|stat| changes.set(stat, by));
        if !stats.is_empty() {
            table.tell(|| Event::StatsChanged { pokemon, stats, by });
        }
    }

    pub(super) fn replace_stats(
        &mut self,
        pokemon: PokemonId,
        changes: StatChanges,
        table: &mut Table,
    ) {
        self[pokemon].stance.stats = changes;
        table.tell(|| Event::StatsReplaced { pokemon, changes });
    }

    fn retype(&mut self, pokemon: PokemonId, typing: Typing, table: &mut Table) {
        self[pokemon].stance.typing = Some(typing);
        table.tell(|| Event::Retyped { pokemon, typing });
    }
}

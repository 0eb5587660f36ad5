//! How much a hit hurts: its pool, the defence, the type chart and shields.

use std::sync::Arc;

use super::attack::OneUse;
use super::sum::Sum;
use super::units::triggers;
use super::{Blow, Event, Expeditions, Purpose, Roll, Table};
use crate::battle::{PokemonId, RollKind};
use crate::effects::{
    Action, BattleState, Category, Hook, Lingering, Stat, Who, bears, boosts, exposure, is_covered,
    is_grounded, is_live, magnitude_power, obstacle, screen, timed, type_in_use,
};
use crate::expeditions::sheet::{damage_bonus, extra_dice, scaled_dice};
use crate::types::{Effectiveness, Type};

const CRITICAL_DICE: i32 = 2;
/// What each lingering condition adds that makes a move stronger.
const BOOST_DICE: i32 = 2;
/// The shield that Wide Guard and its kin give against the moves that they cover.
const GUARD_SHIELD: u8 = 3;

impl Expeditions {
    /// Returns the damage, which may be more than the target had left.
    pub(super) fn deal_damage(
        &mut self,
        blow: Blow,
        this_use: &mut OneUse,
        table: &mut Table,
    ) -> u32 {
        let damage = match self.fixed_damage(blow) {
            Some(amount) => {
                let mut adjustments = Sum::default();
                let damage = self.soften(blow, amount, &mut adjustments);
                table.tell(|| Event::FixedDamage(blow.target, amount, adjustments));
                damage
            }
            None => self.roll_damage(blow, this_use, table),
        };
        let shielded = self.shield_against(blow) > 0;
        let taken = self.roster.hurt(blow.target, damage, None, table);
        this_use.hp_taken = this_use.hp_taken.saturating_add(taken);
        if taken > 0 {
            self[blow.target].active.now.hit_by = Some((blow.used.sort, taken));
        }
        if shielded && blow.used.sort == Category::Physical {
            self.sting_attacker(blow.user, blow.target, table);
        }
        damage
    }

    /// What a shield such as Spiky Shield does to a Pokémon that touches it.
    fn sting_attacker(&mut self, attacker: PokemonId, user: PokemonId, table: &mut Table) {
        let Some(guard) = self[user].active.now.guard else {
            return;
        };
        let sheet = Arc::clone(&self[guard.owner].sheet);
        for effect in &sheet.moves[usize::from(guard.slot)].effects {
            if effect.who == Who::Attacker
                && is_live(self, effect, user, attacker)
                && obstacle(self, effect.action, user, attacker).is_none()
                && triggers(effect, user, attacker, table)
            {
                table.tell(|| Event::Stung(attacker, guard));
                self.interpret(table).attempt(effect.action, user, attacker);
            }
        }
    }

    fn roll_damage(&self, blow: Blow, this_use: &mut OneUse, table: &mut Table) -> u32 {
        let pool = self.damage_pool(blow, this_use.critical, table);
        let successes = pool.roll(blow.user, RollKind::Damage, table);
        this_use.damage_successes += successes;

        let mut adjustments = Sum::default();
        self.subtract_defense(blow, &mut adjustments);
        adjustments.raise_to(1, successes);
        if let (1.., Effectiveness::Steps(steps)) = (successes, self.effectiveness(blow)) {
            let label = if steps > 0 {
                "super effective"
            } else {
                "resisted"
            };
            adjustments.add(label, steps.clamp(-2, 2));
            adjustments.raise_to(self.options.resisted_minimum.into(), successes);
        }
        if let Some(screen) = screen(self, blow).filter(|&screen| !self.breaks(blow, screen)) {
            adjustments.add_if(successes + adjustments.total() > 0, screen.into(), -1);
        }
        let damage = self.soften(blow, successes, &mut adjustments);
        let is_one_of_several = blow.used.target.is_spread() && self.seats.len() > 2;
        let target = is_one_of_several.then_some(blow.target);
        table.tell(|| Event::Pool(pool, successes, Purpose::Damage(adjustments, target)));
        damage
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn damage_pool(&self, blow: Blow, critical: bool, table: &mut Table) -> Sum {
        use Action::*;
        let Blow { user, target, used } = blow;
        let borrowed = self.effects(blow).find_map(|effect| {
            let AttackWith(stat) = effect.action else {
                return None;
            };
            Some((
                if effect.who == Who::User {
                    user
                } else {
                    target
                },
                stat,
            ))
        });
        let mut pool = match borrowed {
            Some((owner, stat)) => {
                let mut pool = Sum::default();
                pool.push(self.stat_term(owner, stat, true));
                pool.add("", used.damage.bonus);
                pool
            }
            None => self.written_pool(user, used.damage),
        };
        let kind = type_in_use(self, blow);
        pool.add_if(critical, "critical", CRITICAL_DICE);
        pool.add_if(
            kind != Type::Typeless && self.typing(user).has(kind),
            "STAB",
            1,
        );
        for action in self.actions(blow) {
            match action {
                AddDice(dice) => pool.add("effect", dice),
                ScalePower(percent) => pool.add("effect", scaled_dice(percent)),
                PowerFrom(measure) => {
                    pool.add("effect", extra_dice(measure, &self.scene(user, target)))
                }
                RandomPower => {
                    // The block's own bonus of 1 is that of the weakest power.
                    let dice =
                        damage_bonus(magnitude_power(table.die(user, RollKind::Effect, 20))) - 1;
                    table.tell(|| Event::Roll(Roll::ExtraDice(dice)));
                    pool.add("effect", dice);
                }
                // Read where the move is aimed.
                NeverMiss | Reaches(_) | Hits { .. } | HighCritical | AlwaysCritical => {}
                // Read by the other steps of this file.
                FixedDamage(_) | Counter(..) | OneHitKnockOut | AttackWith(_) | DefendWith(_)
                | IgnoreStatChanges | IgnoreDefense | StrongAgainst(_) | Spare => {}
                timed!(Use) | timed!(Outcome) => {}
            }
        }
        for (source, _) in boosts(self, blow, kind).iter().chain(&exposure(self, blow)) {
            pool.add(source.label(), BOOST_DICE);
        }
        pool
    }

    fn subtract_defense(&self, blow: Blow, adjustments: &mut Sum) {
        let mut stat = match blow.used.sort {
            Category::Physical => Stat::Defense,
            _ => Stat::SpecialDefense,
        };
        let mut as_it_stands = true;
        for action in self.actions(blow) {
            match action {
                Action::IgnoreDefense => return,
                Action::DefendWith(other) => stat = other,
                Action::IgnoreStatChanges => as_it_stands = false,
                _ => {}
            }
        }
        adjustments.subtract(self.stat_term(blow.target, stat, as_it_stands));
    }

    /// The last steps of any damage, rolled or fixed. Returns what is left of `base`.
    fn soften(&self, blow: Blow, base: i32, adjustments: &mut Sum) -> u32 {
        let so_far = base + adjustments.total();
        adjustments.add("Shield", -so_far.min(self.shield_against(blow).into()));
        let survivable = points(self.roster[blow.target].hp) - 1;
        if bears(self, blow.target, Hook::Endures) || self.does(blow, Action::Spare) {
            adjustments.add(
                "to leave 1 HP",
                (survivable - base - adjustments.total()).min(0),
            );
        }
        (base + adjustments.total()).max(0).unsigned_abs()
    }

    fn fixed_damage(&self, blow: Blow) -> Option<i32> {
        let amount = self.actions(blow).find_map(|action| match action {
            Action::FixedDamage(amount) => {
                Some(amount.points(&self.fighter(blow.user), &self.fighter(blow.target)))
            }
            Action::Counter(sort, percent) => Some(
                self.hit_to_return(blow.user, sort)?
                    .saturating_mul(percent.into())
                    .div_ceil(100),
            ),
            Action::OneHitKnockOut => Some(self.roster[blow.target].hp),
            _ => None,
        });
        amount.map(points)
    }

    pub(super) fn hit_to_return(&self, user: PokemonId, sort: Option<Category>) -> Option<u32> {
        let (taken_from, damage) = self[user].active.now.hit_by?;
        sort.is_none_or(|sort| sort == taken_from).then_some(damage)
    }

    pub(super) fn effectiveness(&self, blow: Blow) -> Effectiveness {
        let (kind, mut typing) = (type_in_use(self, blow), self.typing(blow.target));
        if kind == Type::Ground {
            if !is_grounded(self, blow.target) {
                return Effectiveness::Immune;
            }
            typing = typing.without(Type::Flying);
        }
        let mut bonus = 0;
        for action in self.actions(blow) {
            if let Action::StrongAgainst(weak) = action
                && typing.has(weak)
            {
                (typing, bonus) = (typing.without(weak), bonus + 1);
            }
        }
        match kind.against(typing) {
            Effectiveness::Steps(steps) => Effectiveness::Steps(steps + bonus),
            Effectiveness::Immune => Effectiveness::Immune,
        }
    }

    pub(super) fn shield_against(&self, blow: Blow) -> u8 {
        let guard = GUARD_SHIELD * u8::from(is_covered(self, blow));
        let shield = self[blow.target].active.now.shield.max(guard);
        if shield > 0 && self.breaks(blow, Lingering::Protect) {
            0
        } else {
            shield
        }
    }

    /// A move that ends a target's protection is not held back by it first.
    fn breaks(&self, blow: Blow, protection: Lingering) -> bool {
        self.effects(blow).any(|effect| {
            effect.who == Who::Target
                && matches!(effect.action, Action::End(ended) if ended.contains(protection))
        })
    }
}

/// Leaves room for any adjustment on top.
fn points(hp: u32) -> i32 {
    u16::try_from(hp).unwrap_or(u16::MAX).into()
}

//! How much a hit hurts: its pool, the defence, the type chart and shields.

use super::attack::OneUse;
use super::sum::Sum;
use super::units::triggers;
use super::{Blow, Event, Expeditions, Purpose, Table};
use crate::battle::{PokemonId, RollKind};
use crate::cold::rarely;
use crate::effects::{
    Action, ActionKind, Category, Flag, Fraction, Lingering, Measure, Scale, Source, Stat, Sway,
    Timing, Trait, Use, Who, bears, exposure, factors, full_scene, is_behind_substitute,
    is_covered, is_live, magnitude_power, matchup, may_linger, obstacle, power_by, screen, sways,
    timed, types,
};
use crate::expeditions::sheet::{Rating, damage_bonus, extra_dice, scaled_dice};
use crate::types::Type;

const CRITICAL_DICE: i32 = 2;
/// What each lingering condition adds that makes a move stronger, or takes if weaker.
const BOOST_DICE: i32 = 2;
/// The power in the video games of the moves that count fainted team-mates or hits.
const COUNTING_POWER: u16 = 50;
/// The shield that Wide Guard and its kin give against the moves that they cover.
const GUARD_SHIELD: u8 = 3;

impl Expeditions {
    /// Returns the damage, which may be more than the target had left.
    pub(super) fn deal_damage(
        &mut self,
        blow: Blow,
        in_use: &Use,
        this_use: &mut OneUse,
        table: &mut Table,
    ) -> u32 {
        self.interpret(table).before_damage(in_use);
        let damage = match self.fixed_damage(blow) {
            Some(amount) => {
                let mut adjustments = Sum::on(table);
                let damage = self.soften(blow, amount, &mut adjustments);
                table.tell(|| Event::FixedDamage(blow.target, amount, adjustments));
                damage
            }
            None => self.roll_damage(blow, in_use, this_use, table),
        };
        let shielded = self.shield_against(blow) > 0;
        let (taken, is_absorbed) = self.interpret(table).land(in_use, damage, 1);
        this_use.losses.push((blow.target, taken, is_absorbed));
        if shielded && blow.used.sort == Category::Physical {
            self.sting_attacker(blow.user, blow.target, table);
        }
        damage
    }

    /// What a shield such as Spiky Shield does to a Pokémon that touches it.
    #[cold]
    fn sting_attacker(&mut self, attacker: PokemonId, user: PokemonId, table: &mut Table) {
        let Some(guard) = self[user].active.now.guard else {
            return;
        };
        for effect in self.lend(guard).iter().flat_map(|used| &used.effects) {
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

    fn roll_damage(
        &self,
        blow: Blow,
        in_use: &Use,
        this_use: &mut OneUse,
        table: &mut Table,
    ) -> u32 {
        let steps = matchup(self, in_use).unwrap_or(0);
        let pool = self.damage_pool(blow, (in_use, steps), this_use.critical, table);
        let successes = pool.roll(blow.user, RollKind::Damage, table);
        this_use.damage_successes += successes;

        let mut adjustments = Sum::on(table);
        self.subtract_defense(blow, &mut adjustments);
        adjustments.raise_to(1, successes);
        if successes > 0 {
            let label = if steps > 0 {
                "super effective"
            } else {
                "resisted"
            };
            adjustments.add(label, steps.clamp(-2, 2));
            adjustments.raise_to(self.options.resisted_minimum.into(), successes);
        }
        if let Some(screen) = screen(self, in_use) {
            adjustments.add_if(successes + adjustments.total() > 0, screen.into(), -1);
        }
        let damage = self.soften(blow, successes, &mut adjustments);
        let is_one_of_several = blow.used.target.is_spread() && self.seats.len() > 2;
        let target = is_one_of_several.then_some(blow.target);
        table.tell(|| Event::Pool(pool, successes, Purpose::Damage(adjustments, target)));
        damage
    }

    fn damage_pool(
        &self,
        blow: Blow,
        (in_use, steps): (&Use, i8),
        critical: bool,
        table: &mut Table,
    ) -> Sum {
        let Blow { user, target, used } = blow;
        let borrowed = used.facts.find(ActionKind::AttackWith, move |effect| {
            let Action::AttackWith(stat) = effect.action else {
                return None;
            };
            let owner = if effect.who == Who::User {
                user
            } else {
                target
            };
            is_live(self, effect, user, target).then_some((owner, stat))
        });
        let mut pool = match borrowed {
            Some((owner, stat)) => {
                let mut pool = Sum::on(table);
                pool.push(self.stat_term(owner, stat, true));
                pool.add("", used.damage.bonus);
                pool
            }
            None => self.written_pool(user, &used.damage, table),
        };
        let kind = in_use.used.kind;
        pool.add_if(critical, "critical", CRITICAL_DICE);
        pool.add_if(
            kind != Type::Typeless && types(self, user).contains(kind),
            "STAB",
            1,
        );
        for effect in &used.effects {
            if effect.action.timing() == Timing::Damage && is_live(self, effect, user, target) {
                self.add_dice_for(effect.action, blow, steps, &mut pool, table);
            }
        }
        let mut boost = |source: Source, Fraction(above, below)| {
            pool.add(
                source.label(),
                BOOST_DICE * (i32::from(above) - i32::from(below)).signum(),
            );
        };
        for &(origin, by) in &factors(self, Scale::Power, &in_use.for_user()) {
            boost(origin.source, by);
        }
        if let Some((kind, by)) = exposure(self, in_use) {
            boost(Source::Lingering(kind), by);
        }
        sways(self, in_use)
            .for_each(|(name, sway)| pool.add(name, if sway == Sway::Boosts { 1 } else { -2 }));
        pool
    }

    #[cold]
    #[deny(clippy::wildcard_enum_match_arm)]
    fn add_dice_for(
        &self,
        action: Action,
        blow: Blow,
        steps: i8,
        pool: &mut Sum,
        table: &mut Table,
    ) {
        use Action::*;
        let Blow { user, target, used } = blow;
        match action {
            AddDice(dice) => pool.add("effect", dice),
            ScalePower(percent) => pool.add("effect", scaled_dice(percent)),
            Exploit(percent) => pool.add_if(steps > 0, "effect", scaled_dice(percent).into()),
            PowerFrom(Measure::Of(gauge)) => {
                let bonus = damage_bonus(power_by(self, gauge, COUNTING_POWER, user, target));
                pool.add(
                    "effect",
                    bonus.saturating_sub(used.damage.bonus).clamp(0, 5),
                );
            }
            PowerFrom(measure) => {
                let scene = full_scene(self, user, target, |one| {
                    self.score(one, Rating::Dexterity).into()
                });
                pool.add("effect", extra_dice(measure, &scene));
            }
            DicePer(tally, most) => {
                let count = self.tally(tally, blow).min(most.unsigned_abs().into());
                pool.add("effect", points(count) * i32::from(most.signum()));
            }
            RandomPower => {
                // The block's own bonus of 1 is that of the weakest power.
                let dice = damage_bonus(magnitude_power(table.die(user, RollKind::Effect, 20))) - 1;
                table.tell(|| Event::Roll(super::Roll::ExtraDice(dice)));
                pool.add("effect", dice);
            }
            // Read where the move is aimed.
            NeverMiss
            | Reaches(_)
            | Hits { .. }
            | HighCritical
            | AlwaysCritical
            | UseAccuracy(_)
            | HitsPerMate => {}
            // Read by the other steps of this file.
            FixedDamage(_) | Counter(..) | OneHitKnockOut | AttackWith(_) | DefendWith(_)
            | IgnoreStatChanges | IgnoreDefense | StrongAgainst(_) | Spare | AlsoType(_)
            | HitsFliers | Harmless | StealRaises => {}
            timed!(Use) | timed!(Outcome) => {}
        }
    }

    fn subtract_defense(&self, blow: Blow, adjustments: &mut Sum) {
        let mut stat = match blow.used.sort {
            Category::Physical => Stat::Defense,
            _ => Stat::SpecialDefense,
        };
        if self.does(blow, ActionKind::IgnoreDefense) {
            return;
        }
        if blow.used.facts.has(ActionKind::DefendWith) {
            for action in self.actions(blow) {
                if let Action::DefendWith(other) = action {
                    stat = other;
                }
            }
        }
        let as_it_stands = !self.does(blow, ActionKind::IgnoreStatChanges);
        adjustments.subtract(self.stat_term(blow.target, stat, as_it_stands));
    }

    /// The last steps of any damage, rolled or fixed. Returns what is left of `base`.
    #[inline(always)]
    fn soften(&self, blow: Blow, base: i32, adjustments: &mut Sum) -> u32 {
        let so_far = base + adjustments.total();
        adjustments.add("Shield", -so_far.min(self.shield_against(blow).into()));
        let survivable = points(self.roster[blow.target].hp) - 1;
        let is_spared =
            bears(self, blow.target, Trait::Endures) || self.does(blow, ActionKind::Spare);
        if is_spared && !is_behind_substitute(self, &blow.listed()) {
            adjustments.add(
                "to leave 1 HP",
                (survivable - base - adjustments.total()).min(0),
            );
        }
        (base + adjustments.total()).max(0).unsigned_abs()
    }

    fn fixed_damage(&self, blow: Blow) -> Option<i32> {
        let amount = self.find_action(blow, ActionKind::FIXED_DAMAGE, move |action| match action {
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

    #[inline(always)]
    pub(super) fn shield_against(&self, blow: Blow) -> u8 {
        let is_guarded = may_linger(self) && rarely(move || is_covered(self, &blow.listed()));
        let guard = GUARD_SHIELD * u8::from(is_guarded);
        let passes = || blow.used.is_damaging() && !blow.used.flags.contains(Flag::Protectable);
        let shield = self[blow.target].active.now.shield.max(guard);
        if shield > 0 && rarely(|| passes() || self.breaks_shields(blow)) {
            0
        } else {
            shield
        }
    }

    /// A move that ends a target's protection is not held back by it first.
    fn breaks_shields(&self, blow: Blow) -> bool {
        self.effects(blow).any(|effect| {
            effect.who == Who::Target
                && matches!(effect.action, Action::End(ended) if ended.contains(Lingering::Protect))
        })
    }
}

/// Leaves room for any adjustment on top.
fn points(hp: u32) -> i32 {
    u16::try_from(hp).unwrap_or(u16::MAX).into()
}

//! A move against its targets: whether it gets through, and what damage it does.

use super::Play;
use super::moves::Use;
use crate::battle::{PokemonId, RollKind};
use crate::effects::{
    Action, Category, Condition, Effect, Flag, Lingering, LingeringSet, Stat, Target, Timing, Who,
    magnitude_power,
};
use crate::levelled::obstacles::{futility, is_live, matchup, scene};
use crate::levelled::{Critical, Event, Few, Mechanics, Obstacle, Strike, Variant, has_action};
use crate::status::Status;
use crate::types::Type;

/// The hits of a two-to-five move for each face of a d8.
const HITS_BY_FACE: [u8; 8] = [2, 2, 2, 3, 3, 3, 4, 5];

/// A strike that got through, and the HP that it took.
pub(super) type Landed<'a> = (Strike<'a>, u32);

fn scaled(value: u32, percent: u16) -> u32 {
    value.saturating_mul(percent.into()) / 100
}

impl<G: Mechanics> Play<'_, '_, G> {
    /// Returns the damage, not capped at anyone's HP, if the move worked on any target.
    pub(super) fn resolve(&mut self, used: Use, targets: &[PokemonId]) -> Option<u32> {
        let Use { user, data, .. } = used;
        let mut landed: Few<Landed> = Few::new();
        let mut total = 0_u32;
        if targets.is_empty() {
            self.tell(|| Event::NoTarget);
        } else if data.is_damaging() && self.arena()[user].wild_list().is_some() {
            let is_immune =
                |&target: &PokemonId| matchup(self.game, data, used.kind, target).is_err();
            if targets.iter().all(is_immune) {
                self.note_immunity(user, used.slot);
            }
        }
        for &target in targets {
            let Some(mut strike) = self.reach(used, target) else {
                continue;
            };
            let damage = if data.is_damaging() {
                self.measure(&mut strike)
            } else {
                Some(0)
            };
            if let Some(damage) = damage {
                total = total.saturating_add(damage);
                landed.push((strike, self.deal(&strike, damage)));
            }
        }
        if data.is_damaging() && used.kind == Type::Electric {
            self.combatant(user).stay.lingering.end(Lingering::Charged);
        }
        if !data.is_damaging() {
            self.note_spent(user, used.slot);
        }
        if has_action(data, Action::SelfDestruct) {
            self.attempt(Action::Faint, user, user);
        }
        self.outcomes(data, &landed);
        self.refer_to_staff(data);
        for (strike, dealt) in landed.iter().filter(|_| data.is_damaging()) {
            self.game.after_hit(strike, *dealt, self.table);
        }
        (!landed.is_empty()).then_some(total)
    }

    /// The strike, if nothing stops it and it does not miss.
    fn reach<'m>(&mut self, used: Use<'m>, target: PokemonId) -> Option<Strike<'m>> {
        let Use {
            user, data, kind, ..
        } = used;
        let (attack, defense) = match data.category {
            Category::Special => (Stat::SpecialAttack, Stat::SpecialDefense),
            _ => (Stat::Attack, Stat::Defense),
        };
        let mut strike = Strike {
            user,
            target,
            data,
            kind,
            face: None,
            steps: 0,
            power: data.power,
            terrain_scale: 100,
            hits: 1,
            critical: Critical::Usual,
            attack: (user, attack),
            defense,
            ignores_stages: has_action(data, Action::IgnoreStatChanges),
            screen: None,
        };
        if target != user && data.target != Target::FoeSide {
            let matchup = matchup(self.game, data, kind, target);
            strike.steps = matchup.unwrap_or(0);
            if self.is_stopped(&strike, matchup.err()) || !self.hits(&mut strike) {
                return None;
            }
            self.game.before_strike(&strike, self.table);
        }
        if data.is_damaging() || !data.is_automated(G::Variant::runs) {
            return Some(strike);
        }
        let Some((pokemon, why)) = futility(self.game, data, user, target) else {
            return Some(strike);
        };
        self.tell(|| match why {
            Obstacle::NoChange => Event::Failed,
            why => Event::Unaffected { pokemon, why },
        });
        None
    }

    fn live<'m>(&self, strike: &Strike<'m>, action: Action) -> Option<&'m Effect> {
        let mut matching = strike
            .data
            .effects
            .iter()
            .filter(|effect| effect.action == action);
        matching.find(|effect| is_live(self.game, effect, strike.user, strike.target))
    }

    fn has_live(&self, strike: &Strike, action: Action) -> bool {
        self.live(strike, action).is_some()
    }

    fn is_stopped(&mut self, strike: &Strike, immunity: Option<Obstacle>) -> bool {
        let Strike { user, target, .. } = *strike;
        if let Some(&effect) = self.live(strike, Action::Fail) {
            self.tell(|| Event::FailedBy(effect));
            return true;
        }
        let out_of_reach = self.arena()[target].stay.hiding.filter(|&place| {
            !self.has_live(strike, Action::Reaches(place))
                && !self.arena()[user].has(Lingering::LockOn)
        });
        let guard = self.guard(strike).filter(|_| out_of_reach.is_none());
        let why = (out_of_reach.map(Obstacle::Hiding))
            .or(guard.map(|guard| Obstacle::Shield(guard.into())))
            .or(immunity)
            .or_else(|| self.game.stops(strike));
        let Some(why) = why else { return false };
        self.tell(|| Event::Unaffected {
            pokemon: target,
            why,
        });
        if guard.is_some() && strike.data.flags.contains(Flag::Contact) {
            self.punish_contact(target, user);
        }
        true
    }

    fn guard(&self, strike: &Strike) -> Option<Lingering> {
        let (arena, data) = (self.arena(), strike.data);
        let present =
            arena[strike.target].stay.lingering.set() | arena.side_of(strike.target).set();
        (present & Lingering::PROTECTIVE).iter().find(|guard| {
            let priority = self.game.priority(strike.user, data);
            (data.is_damaging() || arena.are_foes(strike.user, strike.target))
                && guard.blocks(data.category, priority, data.target, data.flags)
        })
    }

    /// Runs what the guard's own move does to those who touch it.
    fn punish_contact(&mut self, guard: PokemonId, attacker: PokemonId) {
        let it = &self.arena()[guard];
        let (sheet, slot) = (it.sheet.clone(), it.stay.history.last_slot);
        let data = slot
            .filter(|_| it.stay.history.guarded)
            .and_then(|slot| sheet.moves.get(usize::from(slot)));
        for effect in data.iter().flat_map(|data| &data.effects) {
            if effect.who == Who::Attacker && is_live(self.game, effect, guard, attacker) {
                self.attempt(effect.action, guard, attacker);
            }
        }
    }

    fn hits(&mut self, strike: &mut Strike) -> bool {
        let arena = self.arena();
        let is_sure = strike.data.accuracy.is_none()
            || self.has_live(strike, Action::NeverMiss)
            || arena[strike.user].has(Lingering::LockOn)
            || self.flattens(strike)
            || !(strike.data.is_damaging() || arena.are_foes(strike.user, strike.target));
        is_sure || self.game.accuracy(strike, self.table)
    }

    fn flattens(&self, strike: &Strike) -> bool {
        strike.data.flags.contains(Flag::Flattens)
            && self.arena()[strike.target].has(Lingering::Minimized)
    }

    /// Fills in the rest of the strike and finds its damage. `None` if the move fails.
    fn measure(&mut self, strike: &mut Strike) -> Option<u32> {
        let Strike {
            user, target, data, ..
        } = *strike;
        let mut scale = 100;
        for effect in &data.effects {
            let shapes = matches!(effect.action.timing(), Timing::Aim | Timing::Damage);
            if !shapes || !is_live(self.game, effect, user, target) {
                continue;
            }
            match effect.action {
                Action::Hits { min, max } => strike.hits = self.roll_hits(user, min, max),
                Action::HighCritical => strike.critical = Critical::High,
                Action::AlwaysCritical => strike.critical = Critical::Always,
                Action::ScalePower(percent)
                    if matches!(effect.when, Some(Condition::Terrain(_))) =>
                {
                    strike.terrain_scale = percent
                }
                Action::ScalePower(percent) => scale = scaled(scale, percent),
                Action::PowerFrom(measure) => {
                    strike.power = measure.power(data.power, &scene(self.game, user, target));
                }
                Action::RandomPower => {
                    strike.power = magnitude_power(self.table.die(user, RollKind::Damage, 20));
                    self.tell(|| Event::PowerRoll(strike.power));
                }
                Action::AttackWith(stat) => {
                    strike.attack = (
                        if effect.who == Who::User {
                            user
                        } else {
                            target
                        },
                        stat,
                    );
                }
                Action::DefendWith(stat) => strike.defense = stat,
                Action::FixedDamage(_) | Action::Counter(..) => {
                    return self.fixed(strike, effect.action);
                }
                _ => {}
            }
        }
        if strike.power == 0 {
            // What decides its damage is left to a ruling.
            return Some(0);
        }
        self.scale_power(strike, scale);
        strike.screen = self.screen(strike);
        Some(self.game.damage(strike, self.table))
    }

    /// Applies the move's own percentage and those of lingering conditions.
    fn scale_power(&mut self, strike: &mut Strike, mut scale: u32) {
        let Strike {
            user, target, data, ..
        } = *strike;
        let it = &self.arena()[user];
        let mut lingering = LingeringSet::empty();
        for (kind, percent, applies) in [
            (
                Lingering::Charged,
                200,
                it.has(Lingering::Charged) && strike.kind == Type::Electric,
            ),
            (Lingering::HelpingHand, 150, it.has(Lingering::HelpingHand)),
            (Lingering::Minimized, 200, self.flattens(strike)),
        ] {
            if applies {
                scale = scaled(scale, percent);
                lingering.insert(kind);
            }
        }
        let power = scale.saturating_mul(strike.power.into()) / 100;
        strike.power = u16::try_from(power).unwrap_or(u16::MAX).max(1);
        // A rolled power has been told already.
        if strike.power != data.power && (scale != 100 || !has_action(data, Action::RandomPower)) {
            let live = data
                .effects
                .iter()
                .filter(|effect| is_live(self.game, effect, user, target));
            let (listed, now) = (data.power, strike.power);
            self.table.tell(|| {
                Event::Power {
                    listed,
                    now,
                    effects: live.copied().collect(),
                    lingering,
                }
                .into()
            });
        }
    }

    /// The screen that stands against the move, unless the move breaks it.
    fn screen(&self, strike: &Strike) -> Option<Lingering> {
        let screen = match strike.data.category {
            Category::Physical => Lingering::Reflect,
            _ => Lingering::LightScreen,
        };
        let breaks =
            |effect: &Effect| matches!(effect.action, Action::End(kinds) if kinds.contains(screen));
        let stands = self.arena().side_of(strike.target).has(screen);
        (stands && !strike.data.effects.iter().any(breaks)).then_some(screen)
    }

    fn roll_hits(&mut self, user: PokemonId, min: u8, max: u8) -> u8 {
        let hits = match (min, max) {
            _ if min >= max => return min.max(1),
            (2, 5) => HITS_BY_FACE[self.table.die(user, RollKind::Damage, 8) as usize - 1],
            _ => {
                min + (self
                    .table
                    .die(user, RollKind::Damage, u32::from(max - min) + 1)
                    - 1) as u8
            }
        };
        self.tell(|| Event::HitsRoll(hits));
        hits.max(1)
    }

    fn fixed(&mut self, strike: &Strike, action: Action) -> Option<u32> {
        let damage = match (action, self.arena()[strike.user].stay.history.last_hit) {
            (Action::FixedDamage(amount), _) => {
                let scene = scene(self.game, strike.user, strike.target);
                amount.points(&scene.user, &scene.target)
            }
            (Action::Counter(wanted, percent), Some((category, taken)))
                if wanted.is_none_or(|wanted| wanted == category) =>
            {
                scaled(taken, percent)
            }
            _ => 0,
        };
        self.tell(|| {
            if damage == 0 {
                Event::Failed
            } else {
                Event::FixedDamage(damage)
            }
        });
        (damage > 0).then(|| self.game.fixed_damage(strike, damage, self.table))
    }

    fn deal(&mut self, strike: &Strike, damage: u32) -> u32 {
        let target = strike.target;
        if damage == 0 {
            return 0;
        }
        let hp = self.arena().roster[target].hp;
        let survives = damage >= hp
            && (self.arena()[target].has(Lingering::Endure)
                || self.has_live(strike, Action::Spare));
        let dealt = self.hurt(
            target,
            if survives {
                hp.saturating_sub(1)
            } else {
                damage
            },
            None,
        );
        if survives {
            self.tell(|| Event::HangsOn(target));
        }
        self.combatant(target).stay.history.last_hit = Some((strike.data.category, dealt));
        if strike.data.flags.contains(Flag::ThawsTarget) {
            self.cure(target, Status::Frozen);
        }
        dealt
    }
}

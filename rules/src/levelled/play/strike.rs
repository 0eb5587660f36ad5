//! A move against its targets: whether it gets through, and what damage it does.

use super::Play;
use super::moves::MoveInUse;
use crate::battle::{PokemonId, RollKind};
use crate::effects::{
    Action, Category, Condition, Effect, Flag, Fraction, Hit, Hook, Lingering, LingeringSet,
    Source, Stat, Target, Timing, Who, around, bears, boosts, exposure, futility, is_live,
    magnitude_power, screen, timed,
};
use crate::levelled::questions::{matchup, scene};
use crate::levelled::{Critical, Event, Few, Mechanics, Obstacle, Strike, Variant, has_action};
use crate::status::Status;

/// The hits of a two-to-five move for each face of a d8.
const HITS_BY_FACE: [u8; 8] = [2, 2, 2, 3, 3, 3, 4, 5];

fn scaled(value: u32, percent: u16) -> u32 {
    value.saturating_mul(percent.into()) / 100
}

impl<G: Mechanics> Play<'_, '_, G> {
    /// Returns the damage, not capped at anyone's HP, if the move worked on any target.
    pub(super) fn resolve(&mut self, used: MoveInUse, targets: &[PokemonId]) -> Option<u32> {
        let MoveInUse { user, data, .. } = used;
        let (mut landed, mut dealt) = (Few::new(), Few::new());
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
                dealt.push(self.deal(&strike, damage));
                let (times, roll) = (strike.hits, strike);
                landed.push(Hit {
                    user,
                    target,
                    times,
                    roll,
                });
            }
        }
        self.interpret().spend_on(user, data, used.kind);
        if !data.is_damaging() {
            self.note_spent(user, used.slot);
        }
        if has_action(data, Action::SelfDestruct) {
            self.attempt(Action::Faint, user, user);
        }
        let all_dealt = dealt.iter().copied().fold(0, u32::saturating_add);
        self.interpret().outcomes(data, &landed, all_dealt);
        self.refer_to_staff(data);
        for (hit, &dealt) in landed.iter().zip(&dealt).filter(|_| data.is_damaging()) {
            self.game.after_hit(&hit.roll, dealt, self.table);
        }
        (!landed.is_empty()).then_some(total)
    }

    /// The strike, if nothing stops it and it does not miss.
    fn reach<'m>(&mut self, used: MoveInUse<'m>, target: PokemonId) -> Option<Strike<'m>> {
        let MoveInUse {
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
        let Some((pokemon, why)) = futility(self.game, strike.blow()) else {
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
                && !bears(self.game, user, Hook::NeverMisses)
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
        let present = around(self.game, strike.target);
        (present & Lingering::PROTECTIVE).iter().find(|guard| {
            let priority = self.game.priority(strike.user, data);
            (data.is_damaging() || arena.are_foes(strike.user, strike.target))
                && guard.blocks(data.category, priority, data.target, data.flags)
        })
    }

    /// Runs what the guard's own move does to those who touch it.
    fn punish_contact(&mut self, guard: PokemonId, attacker: PokemonId) {
        let it = &self.arena()[guard];
        let (sheet, slot) = (it.sheet.clone(), it.stay.history.moves.last_slot);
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
            || bears(self.game, strike.user, Hook::NeverMisses)
            || exposure(self.game, strike.blow()).is_some()
            || !(strike.data.is_damaging() || arena.are_foes(strike.user, strike.target));
        is_sure || self.game.accuracy(strike, self.table)
    }

    /// Fills in the rest of the strike and finds its damage. `None` if the move fails.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn measure(&mut self, strike: &mut Strike) -> Option<u32> {
        use Action::*;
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
                Hits { min, max } => strike.hits = self.roll_hits(user, min, max),
                HighCritical => strike.critical = Critical::High,
                AlwaysCritical => strike.critical = Critical::Always,
                ScalePower(percent) if matches!(effect.when, Some(Condition::Terrain(_))) => {
                    strike.terrain_scale = percent
                }
                ScalePower(percent) => scale = scaled(scale, percent),
                PowerFrom(measure) => {
                    strike.power = measure.power(data.power, &scene(self.game, user, target));
                }
                RandomPower => {
                    strike.power = magnitude_power(self.table.die(user, RollKind::Damage, 20));
                    self.tell(|| Event::PowerRoll(strike.power));
                }
                AttackWith(stat) if effect.who == Who::User => strike.attack = (user, stat),
                AttackWith(stat) => strike.attack = (target, stat),
                DefendWith(stat) => strike.defense = stat,
                FixedDamage(_) | Counter(..) => {
                    return self.fixed(strike, effect.action);
                }
                // Read where the move is aimed, matched against a type or dealt.
                NeverMiss | Reaches(_) | IgnoreStatChanges | StrongAgainst(_) | Spare => {}
                // No levelled game runs these.
                AddDice(_) | IgnoreDefense | OneHitKnockOut => {}
                timed!(Use) | timed!(Outcome) => {}
            }
        }
        if strike.power == 0 {
            // What decides its damage is left to a ruling.
            return Some(0);
        }
        self.scale_power(strike, scale);
        let is_broken = |screen| {
            (data.effects.iter())
                .any(|effect| matches!(effect.action, End(kinds) if kinds.contains(screen)))
        };
        strike.screen = screen(self.game, strike.blow()).filter(|&screen| !is_broken(screen));
        Some(self.game.damage(strike, self.table))
    }

    /// Applies the move's own percentage and those of lingering conditions.
    fn scale_power(&mut self, strike: &mut Strike, mut scale: u32) {
        let Strike {
            user, target, data, ..
        } = *strike;
        let mut lingering = LingeringSet::empty();
        // Each step rounds down, so the order counts. A game puts its gear's boosts in its own sum.
        let own = boosts(self.game, strike.blow(), strike.kind);
        let exposed = exposure(self.game, strike.blow());
        for &(source, Fraction(above, below)) in own.iter().rev().chain(&exposed) {
            if let Source::Lingering(kind) = source {
                scale = scale.saturating_mul(above.into()) / u32::from(below);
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
            && (bears(self.game, target, Hook::Endures) || self.has_live(strike, Action::Spare));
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

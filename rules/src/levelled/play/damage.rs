//! What a strike's power, hits and stats come to, before the game adds them up.

use super::Play;
use crate::battle::RollKind;
use crate::effects::{
    Action, ActionKind, Amount, Bonus, Condition, Effect, Fraction, Lingering, LingeringSet,
    Measure, Scale, Source, Sway, Timing, Trait, Use, Who, exposure, factors, has, healthy_mates,
    is_live, live_effects, magnitude_power, may_linger, power_by, screen, sways, terrain_under,
    timed,
};
use crate::levelled::questions::scene;
use crate::levelled::{Critical, Event, Mechanics, Strike, Variant};

/// The hits of a two-to-five move for each face of a d8.
const HITS_BY_FACE: [u8; 8] = [2, 2, 2, 3, 3, 3, 4, 5];
/// The power that stands for damage "by level".
const BY_LEVEL: u16 = 60;

fn scaled(value: u32, percent: u16) -> u32 {
    value.saturating_mul(percent.into()) / 100
}

/// The power that stands for fixed damage, in a game whose HP are not the video games' points.
pub(in crate::levelled) fn power_for<V: Variant>(action: Action) -> Option<u16> {
    match action {
        _ if V::EXACT_DAMAGE => None,
        Action::FixedDamage(Amount::Hp(points)) => Some(points.saturating_mul(2)),
        Action::FixedDamage(Amount::Level) => Some(BY_LEVEL),
        Action::FixedDamage(Amount::LevelTimes(multiple)) => {
            multiple.of(BY_LEVEL.into()).try_into().ok()
        }
        _ => None,
    }
}

impl<G: Mechanics> Play<'_, '_, G> {
    /// Fills in the rest of the strike, gives `blow` its power, and finds its damage. `None` if the
    /// move fails.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn measure(&mut self, strike: &mut Strike, blow: &mut Use) -> Option<u32> {
        use Action::*;
        let Strike {
            user, target, data, ..
        } = *strike;
        self.interpret().before_damage(blow);
        let mut scale = 100;
        for effect in &data.effects {
            let shapes = matches!(effect.action.timing(), Timing::Aim | Timing::Damage);
            if !shapes || !is_live(self.game, effect, user, target) {
                continue;
            }
            match effect.action {
                Hits { min, max } => strike.hits = self.roll_hits(strike, min, max),
                HitsPerMate => strike.hits = healthy_mates(self.game, user),
                HighCritical => strike.critical = Critical::High,
                AlwaysCritical => strike.critical = Critical::Always,
                // A terrain softens a move only for a target that stands on it.
                ScalePower(..100)
                    if matches!(effect.when, Some(Condition::Terrain(_)))
                        && terrain_under(self.game, target).is_none() => {}
                ScalePower(percent)
                    if G::SUMS_CLIMATE && matches!(effect.when, Some(Condition::Terrain(_))) =>
                {
                    strike.terrain_scale = percent
                }
                ScalePower(percent) => scale = scaled(scale, percent),
                Exploit(percent) => {
                    scale = scaled(scale, if strike.steps > 0 { percent } else { 100 })
                }
                PowerFrom(Measure::Of(gauge)) => {
                    strike.power = power_by(self.game, gauge, data.power, user, target)
                }
                PowerFrom(measure) => {
                    strike.power = measure.power(data.power, &scene(self.game, user, target));
                    if matches!(measure, Measure::TargetWeight | Measure::WeightLead) {
                        self.interpret()
                            .scale(Scale::Weight, &strike.blow().for_target(), 0);
                    }
                }
                RandomPower => {
                    strike.power = magnitude_power(self.table.die(user, RollKind::Damage, 20));
                    self.tell(|| Event::PowerRoll(strike.power));
                }
                AttackWith(stat) if effect.who == Who::User => strike.attack = (user, stat),
                AttackWith(stat) => strike.attack = (target, stat),
                DefendWith(stat) => strike.defense = stat,
                FixedDamage(_) | Counter(..) | OneHitKnockOut => {
                    match power_for::<G::Variant>(effect.action) {
                        Some(power) => strike.power = power,
                        None => return self.fixed(strike, effect.action),
                    }
                }
                // Read where the move is aimed, matched against a type or dealt.
                NeverMiss | Reaches(_) | UseAccuracy(_) | IgnoreStatChanges | StrongAgainst(_)
                | AlsoType(_) | HitsFliers | Harmless | StealRaises | Spare => {}
                // No levelled game runs these.
                AddDice(_) | DicePer(..) | IgnoreDefense => {}
                timed!(Use) | timed!(Outcome) => {}
            }
        }
        if strike.power == 0 {
            // What decides its damage is left to a ruling.
            return Some(0);
        }
        blow.used.power = strike.power;
        self.scale_power(strike, blow, scale);
        blow.used.power = strike.power;
        self.settle_critical(strike, blow);
        strike.screen = screen(self.game, blow).filter(|_| {
            !self
                .interpret()
                .invokes(Trait::Infiltrates, &blow.for_user())
        });
        Some(self.game.damage(strike, self.table))
    }

    fn settle_critical(&mut self, strike: &mut Strike, blow: &Use) {
        if self
            .interpret()
            .invokes(Trait::SureCriticals, &blow.for_user())
        {
            strike.critical = Critical::Always;
        }
        if has(self.game, Trait::NoCriticals, &blow.for_target()) {
            if strike.critical != Critical::Usual
                || strike.hits > 1
                || self.arena()[strike.user].has(Lingering::FocusEnergy)
            {
                self.interpret()
                    .invokes(Trait::NoCriticals, &blow.for_target());
            }
            strike.critical = Critical::Never;
        }
    }

    /// Applies the move's own percentage, those of lingering conditions, and the climate's.
    fn scale_power(&mut self, strike: &mut Strike, blow: &Use, mut scale: u32) {
        let mut lingering = LingeringSet::empty();
        if may_linger(self.game) {
            // Each step rounds down, so the order counts. A game puts its gear's boosts in its own sum.
            let own = factors(self.game, Scale::Power, &blow.for_user());
            let own = own
                .iter()
                .rev()
                .filter_map(|&(origin, by)| match origin.source {
                    Source::Lingering(kind) => Some((kind, by)),
                    Source::Ability(_) | Source::Item(_) => None,
                });
            for (kind, Fraction(above, below)) in own.chain(exposure(self.game, blow)) {
                scale = scale.saturating_mul(above.into()) / u32::from(below);
                lingering.insert(kind);
            }
        }
        let power = scale.saturating_mul(strike.power.into()) / 100;
        strike.power = u16::try_from(power).unwrap_or(u16::MAX).max(1);
        // A rolled power has been told already.
        let is_told = scale == 100 && blow.used.has(ActionKind::RandomPower);
        if strike.power != strike.data.power && !is_told {
            let (game, listed, now) = (&*self.game, strike.data.power, strike.power);
            let is_in_the_power = |effect: &&Effect| {
                !(G::SUMS_CLIMATE && matches!(effect.when, Some(Condition::Terrain(_))))
            };
            let effects = || {
                live_effects(game, blow)
                    .filter(is_in_the_power)
                    .copied()
                    .collect()
            };
            self.table.tell(|| {
                Event::Power {
                    listed,
                    now,
                    effects: effects(),
                    lingering,
                }
                .into()
            });
        }
        for (by, sway) in sways(self.game, blow).filter(|_| !G::SUMS_CLIMATE) {
            let before = strike.power;
            strike.power = match sway {
                Sway::Boosts => before.saturating_add(before / 2),
                Sway::Weakens => (before / 2).max(1),
            };
            self.tell(|| Event::Swayed {
                by,
                before,
                after: strike.power,
            });
        }
    }

    fn roll_hits(&mut self, strike: &Strike, min: u8, max: u8) -> u8 {
        if min >= max {
            return min.max(1);
        }
        let fewest = self
            .interpret()
            .add_up(Bonus::Hits, &strike.blow().for_user())
            .unsigned_abs();
        let hits = match (min.max(fewest), max) {
            (min, _) if min >= max => return max,
            (2, 5) => HITS_BY_FACE[self.table.die(strike.user, RollKind::Damage, 8) as usize - 1],
            (min, _) => {
                min + (self
                    .table
                    .die(strike.user, RollKind::Damage, u32::from(max - min) + 1)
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
            (Action::OneHitKnockOut, _) => self.arena().roster[strike.target].hp,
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
}

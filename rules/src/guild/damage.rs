//! The damage sum, kept as its steps so that a player can check each against the rulebook.

use std::fmt::{self, Display};
use std::mem;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Event, Guild, GuildTable};
use crate::battle::{PokemonId, RollKind};
use crate::cold::rarely;
use crate::effects::{
    Bonus, Fraction, Lingering, Occasion, Origin, Scale, Stat, Sway, Trait, Use, Weather,
    base_score, factors, is_covered, may_linger, sand_stage, swapped, terrain_sway, weather_sway,
};
use crate::levelled::{Critical, MAX_STAGE, Mechanics, Strike, describe};

/// No hit does less.
const LEAST: u32 = 5;
/// What is left of a Z-Move that Protect would have stopped.
pub(super) const THROUGH_PROTECTION: Fraction = Fraction(3, 4);

pub(super) fn level_bonus(level: u8) -> u32 {
    10 * u32::from(level / 10).saturating_sub(1)
}

/// When the defender's level bonus is taken off.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum LevelDefense {
    #[default]
    Last,
    Early,
}

#[derive(Debug, Clone)]
pub(crate) struct Sum {
    power: u32,
    hits: u32,
    /// Of a multi-hit move. Each counts as two hits.
    critical_hits: u32,
    weather: Option<(Weather, i32)>,
    attacker_bonus: u32,
    defender_bonus: u32,
    level_defense: LevelDefense,
    factors: SmallVec<[Factor; 4]>,
    /// The abilities and items among the factors, which are no secret once it is told.
    named: Vec<Origin>,
}

#[derive(Debug, Clone, Copy)]
struct Factor {
    above: u32,
    below: u32,
    reason: Reason,
}

#[derive(Debug, Clone, Copy)]
enum Reason {
    Stage(Stat, i8),
    TargetStage(Stat, i8),
    Named(&'static str),
}

impl Sum {
    #[inline(always)]
    fn times(&mut self, above: u32, below: u32, reason: Reason) {
        if above != below {
            self.factors.push(Factor {
                above,
                below,
                reason,
            });
        }
    }

    #[cold]
    fn times_by(&mut self, origin: Origin, Fraction(above, below): Fraction) {
        self.times(
            above.into(),
            below.into(),
            Reason::Named(origin.source.name()),
        );
        self.named.push(origin);
    }

    /// The defender's bonus, if it is taken off at that point.
    fn defended(&self, when: LevelDefense) -> u32 {
        if self.level_defense == when {
            self.defender_bonus
        } else {
            0
        }
    }

    /// All that is added up before anything multiplies it.
    fn base(&self) -> u32 {
        let power = self.power * (self.hits + self.critical_hits);
        let weathered = power.saturating_add_signed(self.weather.map_or(0, |(_, change)| change));
        (weathered + self.attacker_bonus).saturating_sub(self.defended(LevelDefense::Early))
    }

    /// The exact value after each factor, as a numerator and a denominator.
    fn products(&self) -> impl Iterator<Item = (u128, u128)> {
        self.factors
            .iter()
            .scan((u128::from(self.base()), 1), |value, factor| {
                *value = (
                    value.0 * u128::from(factor.above),
                    value.1 * u128::from(factor.below),
                );
                Some(*value)
            })
    }

    fn rounded(&self) -> u32 {
        let whole = |(above, below)| u32::try_from(above / below).unwrap_or(u32::MAX);
        self.products().last().map_or(self.base(), whole)
    }

    fn remainder(&self) -> u32 {
        self.rounded()
            .saturating_sub(self.defended(LevelDefense::Last))
    }

    fn total(&self) -> u32 {
        self.remainder().max(LEAST)
    }
}

/// With as many decimals as it has, or with the first three and an ellipsis.
fn decimal((above, below): (u128, u128)) -> String {
    let thousandths = above * 1000 / below;
    let digits = format!("{}.{:03}", thousandths / 1000, thousandths % 1000);
    match above * 1000 % below {
        0 => digits
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned(),
        _ => digits + "…",
    }
}

impl Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "power {}", self.power)?;
        match (self.hits, self.critical_hits) {
            (1, _) => {}
            (hits, 0) => write!(f, " × {hits} hits")?,
            (hits, critical) => write!(f, " × ({hits} hits + {critical} critical)")?,
        }
        let (early, last) = (
            self.defended(LevelDefense::Early),
            self.defended(LevelDefense::Last),
        );
        if let Some((weather, change)) = self.weather {
            write!(
                f,
                " {} {} {weather}",
                if change < 0 { '−' } else { '+' },
                change.abs()
            )?;
        }
        if self.attacker_bonus > 0 {
            write!(f, " + {} level bonus", self.attacker_bonus)?;
        }
        if early > 0 {
            write!(f, " − {early} target's level bonus")?;
        }
        if self.hits > 1 || self.weather.is_some() || self.attacker_bonus + early > 0 {
            write!(f, " = {}", self.base())?;
        }
        for (factor, value) in self.factors.iter().zip(self.products()) {
            let by = decimal((factor.above.into(), factor.below.into()));
            let by = if by.ends_with('…') {
                format!("{}/{}", factor.above, factor.below)
            } else {
                by
            };
            write!(f, " · × {by} {} = {}", factor.reason, decimal(value))?;
        }
        if self
            .products()
            .last()
            .is_some_and(|(above, below)| above % below > 0)
        {
            write!(f, " · rounded down = {}", self.rounded())?;
        }
        if last > 0 {
            write!(f, " · − {last} target's level bonus = {}", self.remainder())?;
        }
        if self.remainder() < LEAST {
            write!(f, " · the minimum = {LEAST}")?;
        }
        Ok(())
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stage(stat, stage) => write!(f, "({stat} {})", describe::signed(stage)),
            Self::TargetStage(stat, stage) => {
                write!(f, "(target's {stat} {})", describe::signed(stage))
            }
            Self::Named(name) => write!(f, "({name})"),
        }
    }
}

/// The numerator over 10 that a stage gives.
pub(super) fn tenths(stage: i8) -> u32 {
    10_u32.saturating_add_signed(stage.into())
}

impl Guild {
    pub(super) fn roll_damage(&mut self, strike: &Strike, table: &mut GuildTable) -> u32 {
        let mut blow = strike.blow();
        let criticals = self.roll_criticals(strike, &blow, table);
        self.was_critical = criticals > 0;
        blow.used.is_critical = self.was_critical;
        let bonus_of = |pokemon, stat| {
            base_score(self, pokemon, stat, |one, _| {
                level_bonus(self.arena[one].level())
            })
        };
        let mut sum = Sum {
            power: strike.power.into(),
            hits: strike.hits.into(),
            critical_hits: if strike.hits > 1 { criticals } else { 0 },
            weather: weather_sway(self, &blow)
                .map(|(weather, sway)| (weather, if sway == Sway::Boosts { 40 } else { -30 })),
            attacker_bonus: bonus_of(strike.user, strike.attack.1),
            defender_bonus: bonus_of(strike.target, strike.defense),
            level_defense: self.level_defense,
            factors: SmallVec::new(),
            named: Vec::new(),
        };
        self.attack_factors(strike, &blow, &mut sum, table);
        let times = 1 << strike.steps.unsigned_abs();
        match strike.steps {
            1.. => sum.times(times, 1, Reason::Named("super effective")),
            _ => sum.times(1, times, Reason::Named("not very effective")),
        }
        if strike.hits == 1 && criticals > 0 {
            sum.times(2, 1, Reason::Named("critical hit"));
        }
        self.defense_factors(strike, &blow, &mut sum, table);
        let total = sum.total();
        let named = mem::take(&mut sum.named);
        table.tell(|| Event::Damage(sum));
        for origin in named {
            self.reveal(origin, table);
        }
        total
    }

    /// How many of the hits are critical.
    fn roll_criticals(&mut self, strike: &Strike, blow: &Use, table: &mut GuildTable) -> u32 {
        match strike.critical {
            Critical::Always => return strike.hits.into(),
            Critical::Never => return 0,
            Critical::Usual | Critical::High => {}
        }
        let luck = self
            .play(table)
            .interpret()
            .add_up(Bonus::Focus, &blow.for_user());
        let focus = self.arena[strike.user]
            .stay
            .lingering
            .layers(Lingering::FocusEnergy)
            + luck.unsigned_abs();
        if focus == 0 && strike.critical == Critical::Usual && strike.hits == 1 {
            return 0;
        }
        let from = 10 - u32::from(focus.min(Lingering::FocusEnergy.max_layers()));
        let faces = table.roll(strike.user, RollKind::Damage, strike.hits.into(), 10);
        let count = faces.iter().map(|&face| u32::from(face >= from)).sum();
        table.tell(|| Event::CriticalRoll { from, count });
        count
    }

    /// A stage, unless the bearer of `seen_by` is unaware of it. With no base stats to swap, Power
    /// Trick and Wonder Room swap the stages.
    #[inline(always)]
    pub(super) fn counted_stage(
        &mut self,
        of: PokemonId,
        stat: Stat,
        seen_by: &Occasion,
        table: &mut GuildTable,
    ) -> i8 {
        let stage = self.arena[of].stage(swapped(self, of, stat));
        if stage != 0
            && self
                .play(table)
                .interpret()
                .invokes(Trait::Unaware, seen_by)
        {
            0
        } else {
            stage
        }
    }

    fn attack_factors(
        &mut self,
        strike: &Strike,
        blow: &Use,
        sum: &mut Sum,
        table: &mut GuildTable,
    ) {
        let (owner, stat) = strike.attack;
        let stage = self.counted_stage(owner, stat, &blow.for_target(), table);
        let reason = match owner == strike.user {
            true => Reason::Stage(stat, stage),
            false => Reason::TargetStage(stat, stage),
        };
        sum.times(tenths(stage), 10, reason);
        match terrain_sway(self, blow) {
            Some((terrain, Sway::Boosts)) => sum.times(13, 10, Reason::Named(terrain.name())),
            Some((terrain, Sway::Weakens)) => sum.times(1, 2, Reason::Named(terrain.name())),
            None => {}
        }
        if let Some(terrain) = self.terrain() {
            sum.times(
                strike.terrain_scale.into(),
                100,
                Reason::Named(terrain.name()),
            );
        }
        // Those of lingering conditions are in the strike's power already.
        for &(origin, by) in &factors(self, Scale::Power, &blow.for_user()) {
            if origin.source.is_gear() {
                sum.times_by(origin, by);
            }
        }
    }

    fn defense_factors(
        &mut self,
        strike: &Strike,
        blow: &Use,
        sum: &mut Sum,
        table: &mut GuildTable,
    ) {
        let (target, stat) = (strike.target, strike.defense);
        let stage = match strike.ignores_stages {
            true => 0,
            false => (self.counted_stage(target, stat, &blow.for_user(), table)
                + sand_stage(self, target, stat))
            .min(MAX_STAGE),
        };
        sum.times(tenths(-stage), 10, Reason::TargetStage(stat, stage));
        for &(origin, by) in &factors(self, Scale::Damage, &blow.for_target()) {
            sum.times_by(origin, by);
        }
        if let Some(screen) = strike.screen.filter(|_| !blow.used.is_critical) {
            sum.times(1, 2, Reason::Named(screen.into()));
        }
        if self.is_z_move_through_protection(strike) {
            let Fraction(above, below) = THROUGH_PROTECTION;
            sum.times(
                above.into(),
                below.into(),
                Reason::Named("through protection"),
            );
        }
    }

    #[inline]
    pub(super) fn is_z_move_through_protection(&self, strike: &Strike) -> bool {
        let is_z_move =
            || (self.gear(strike.user).z_moves.iter()).any(|(_, z_move)| z_move == strike.data);
        may_linger(self) && rarely(|| is_z_move() && is_covered(self, &strike.blow()))
    }
}

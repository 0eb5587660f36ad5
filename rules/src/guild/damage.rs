//! The damage sum, kept as its steps so that a player can check each against the rulebook.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::climate::{likes_sand, terrain_name};
use super::{Event, Guild, GuildTable};
use crate::battle::RollKind;
use crate::effects::{Fraction, Lingering, Source, Stat, Terrain, Weather, boosts, is_covered};
use crate::levelled::{Critical, MAX_STAGE, Mechanics, Strike, describe};
use crate::types::{Effectiveness, Type, Typing};

/// What a hit does when the sum leaves nothing.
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
    fn times(&mut self, above: u32, below: u32, reason: Reason) {
        if above != below {
            self.factors.push(Factor {
                above,
                below,
                reason,
            });
        }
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
        match self.remainder() {
            0 => LEAST,
            damage => damage,
        }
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
        if self.remainder() == 0 {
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
    pub(super) fn roll_damage(&self, strike: &Strike, table: &mut GuildTable) -> u32 {
        let criticals = self.roll_criticals(strike, table);
        let weather = self.weather();
        let mut sum = Sum {
            power: strike.power.into(),
            hits: strike.hits.into(),
            critical_hits: if strike.hits > 1 { criticals } else { 0 },
            weather: weather
                .and_then(|weather| Some((weather, weather_change(weather, strike.kind)?))),
            attacker_bonus: level_bonus(self.arena[strike.user].level()),
            defender_bonus: level_bonus(self.arena[strike.target].level()),
            level_defense: self.level_defense,
            factors: SmallVec::new(),
        };
        self.attack_factors(strike, &mut sum);
        self.type_factors(strike, weather, &mut sum);
        if strike.hits == 1 && criticals > 0 {
            sum.times(2, 1, Reason::Named("critical hit"));
        }
        self.defense_factors(strike, weather, &mut sum);
        let total = sum.total();
        table.tell(|| Event::Damage(sum));
        total
    }

    /// How many of the hits are critical.
    fn roll_criticals(&self, strike: &Strike, table: &mut GuildTable) -> u32 {
        let focus = self.arena[strike.user]
            .stay
            .lingering
            .layers(Lingering::FocusEnergy);
        let in_ten = match strike.critical {
            Critical::Always => return strike.hits.into(),
            _ if focus > 0 => 1 + u32::from(focus),
            Critical::Usual if strike.hits == 1 => return 0,
            _ => 1,
        };
        let from = 11 - in_ten;
        let faces = table.roll(strike.user, RollKind::Damage, strike.hits.into(), 10);
        let count = faces.iter().map(|&face| u32::from(face >= from)).sum();
        table.tell(|| Event::CriticalRoll { from, count });
        count
    }

    fn attack_factors(&self, strike: &Strike, sum: &mut Sum) {
        let (owner, stat) = strike.attack;
        let stage = self.arena[owner].stage(stat);
        let reason = if owner == strike.user {
            Reason::Stage
        } else {
            Reason::TargetStage
        };
        sum.times(tenths(stage), 10, reason(stat, stage));
        if let Some(terrain) = self.climate.terrain() {
            let reason = Reason::Named(terrain_name(terrain));
            let touches = |pokemon| self.terrain_under(pokemon).is_some();
            match (terrain, strike.kind) {
                (Terrain::Electric, Type::Electric)
                | (Terrain::Grassy, Type::Grass)
                | (Terrain::Psychic, Type::Psychic)
                    if touches(strike.user) =>
                {
                    sum.times(13, 10, reason);
                }
                (Terrain::Misty, Type::Dragon) if touches(strike.target) => sum.times(1, 2, reason),
                _ => {}
            }
            // A terrain softens a move only for a target that stands on it.
            if strike.terrain_scale > 100 || touches(strike.target) {
                sum.times(strike.terrain_scale.into(), 100, reason);
            }
        }
        // Those of lingering conditions are in the strike's power already.
        for &(source, Fraction(above, below)) in &boosts(self, strike.blow(), strike.kind) {
            if let Source::Ability(name) | Source::Item(name) = source {
                sum.times(above.into(), below.into(), Reason::Named(name));
            }
        }
    }

    fn type_factors(&self, strike: &Strike, weather: Option<Weather>, sum: &mut Sum) {
        let times = 1 << strike.steps.unsigned_abs();
        if strike.steps > 0 {
            sum.times(times, 1, Reason::Named("super effective"));
        } else {
            sum.times(1, times, Reason::Named("not very effective"));
        }
        // The winds take away the Flying type's weakness, and leave the other type's matchup.
        if weather == Some(Weather::StrongWinds)
            && self.arena[strike.target].typing().has(Type::Flying)
            && strike.kind.against(Typing(Type::Flying, None)) == Effectiveness::Steps(1)
        {
            sum.times(1, 2, Reason::Named("Strong Winds"));
        }
    }

    fn defense_factors(&self, strike: &Strike, weather: Option<Weather>, sum: &mut Sum) {
        let (target, stat) = (&self.arena[strike.target], strike.defense);
        let in_sand = weather == Some(Weather::Sandstorm)
            && stat == Stat::SpecialDefense
            && likes_sand(target.typing());
        let stage = if strike.ignores_stages {
            0
        } else {
            (target.stage(stat) + i8::from(in_sand)).min(MAX_STAGE)
        };
        sum.times(tenths(-stage), 10, Reason::TargetStage(stat, stage));
        if let Some(screen) = strike.screen {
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

    pub(super) fn is_z_move_through_protection(&self, strike: &Strike) -> bool {
        is_covered(self, strike.blow())
            && self
                .gear(strike.user)
                .z_moves
                .iter()
                .any(|(_, z_move)| z_move == strike.data)
    }
}

fn weather_change(weather: Weather, kind: Type) -> Option<i32> {
    match (
        Weather::SUNNY.contains(weather),
        Weather::RAINY.contains(weather),
        kind,
    ) {
        (true, _, Type::Fire) | (_, true, Type::Water) => Some(40),
        (true, _, Type::Water) | (_, true, Type::Fire) => Some(-30),
        _ => None,
    }
}

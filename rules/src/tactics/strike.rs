//! Hitting and damage. Each sum is kept as its terms, so that a player can check it.

use std::fmt::{self, Display};

use super::nature::Score;
use super::sheet::Lines;
use super::technique::{Growth, Range, base_power, inaccuracy};
use super::{Event, Tactics, TacticsTable};
use crate::battle::{PokemonId, RollKind};
use crate::dex::MoveData;
use crate::effects::{
    Action, Gauge, Lingering, Stat, accuracy, base_score, ignores_evasion, sand_stage,
};
use crate::levelled::describe::signed;
use crate::levelled::{Arena, Critical, MAX_STAGE, Mechanics, Obstacle, Strike};
use crate::status::Status;

/// The points of a stat that one stage is worth.
const STAGE: i32 = 5;

/// The terms of the number that a ranged technique needs on a d20.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HitSum {
    evasion: u8,
    evasion_stage: i8,
    inaccuracy: u8,
    accuracy_stage: i8,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct DamageSum {
    base: u32,
    growth: Growth,
    hits: u8,
    is_critical: bool,
    offence: Staged,
    defence: Staged,
    type_steps: i8,
    screen: Option<Lingering>,
}

#[derive(Debug, Clone, Copy)]
struct Staged {
    stat: Stat,
    score: u32,
    stage: i8,
}

impl HitSum {
    pub(super) fn needed(self) -> u32 {
        let stages = i32::from(self.evasion_stage) - i32::from(self.accuracy_stage);
        u32::from(self.evasion + self.inaccuracy)
            .saturating_add_signed(stages)
            .max(1)
    }
}

impl Display for HitSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "needs {} or more (Evasion {}",
            self.needed(),
            self.evasion
        )?;
        let terms = [
            (i32::from(self.evasion_stage), "its stage"),
            (i32::from(self.inaccuracy), "the technique's accuracy"),
            (-i32::from(self.accuracy_stage), "the user's Accuracy stage"),
        ];
        for (value, cause) in terms.into_iter().filter(|(value, _)| *value != 0) {
            write!(f, ", {} for {cause}", signed(value))?;
        }
        f.write_str(")")
    }
}

impl Staged {
    fn value(self) -> i32 {
        (STAGE * i32::from(self.stage)).saturating_add_unsigned(self.score)
    }
}

impl Display for Staged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = signed(self.value());
        write!(f, "{} {}", self.stat, value.trim_start_matches('+'))?;
        match self.stage {
            0 => Ok(()),
            stage => write!(f, " ({} at stage {})", self.score, signed(stage)),
        }
    }
}

impl DamageSum {
    /// 1 for the higher offence, and 1 more for each full 5 that it is higher.
    fn bonus(self) -> u32 {
        match self.offence.value() - self.defence.value() {
            lead @ 1.. => 1 + lead.unsigned_abs() / 5,
            _ => 0,
        }
    }

    fn power(self) -> u32 {
        self.growth.of(self.base) * u32::from(self.hits) + self.bonus()
    }

    fn typed(self) -> u32 {
        match self.type_steps {
            steps @ 0.. => self.power() << steps,
            steps => self.power() >> -steps,
        }
    }

    fn critical(self) -> u32 {
        self.typed() + u32::from(self.is_critical) * self.typed() / 2
    }

    fn screened(self) -> u32 {
        self.critical() >> u8::from(self.screen.is_some())
    }

    fn total(self) -> u32 {
        self.screened().max(1)
    }
}

impl Display for DamageSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "power {}", self.growth.of(self.base))?;
        if self.growth != Growth::NONE {
            write!(f, " ({} {} for its level)", self.base, self.growth)?;
        }
        if self.hits > 1 {
            write!(f, " × {} hits", self.hits)?;
        }
        write!(
            f,
            " + {} for {} against {} = {}",
            self.bonus(),
            self.offence,
            self.defence,
            self.power()
        )?;
        let factor = 1 << self.type_steps.unsigned_abs();
        match self.type_steps {
            1.. => write!(f, " · × {factor} super effective = {}", self.typed())?,
            0 => {}
            _ => write!(f, " · ÷ {factor} not very effective = {}", self.typed())?,
        }
        if self.is_critical {
            write!(f, " · + half for a critical hit = {}", self.critical())?;
        }
        if let Some(screen) = self.screen {
            write!(f, " · ÷ 2 {screen} = {}", self.screened())?;
        }
        if self.screened() == 0 {
            f.write_str(" · at least 1")?;
        }
        Ok(())
    }
}

impl Tactics {
    fn staged(&self, pokemon: PokemonId, stat: Stat, counts_stage: bool) -> Staged {
        let on_sheet = |one, stat| {
            self.figures(one).score(match stat {
                Stat::Defense => Score::Defense,
                Stat::SpecialAttack => Score::SpecialAttack,
                Stat::SpecialDefense => Score::SpecialDefense,
                _ => Score::Attack,
            })
        };
        let stage =
            (self.arena[pokemon].stage(stat) + sand_stage(self, pokemon, stat)).min(MAX_STAGE);
        Staged {
            stat,
            score: base_score(self, pokemon, stat, on_sheet),
            stage: if counts_stage { stage } else { 0 },
        }
    }

    /// Only a move that is sure of it, or a user that has focused, lands a critical hit.
    fn is_critical(&self, strike: &Strike, table: &mut TacticsTable) -> bool {
        let focus = self.arena[strike.user]
            .stay
            .lingering
            .layers(Lingering::FocusEnergy);
        if focus == 0 || matches!(strike.critical, Critical::Always | Critical::Never) {
            return strike.critical == Critical::Always;
        }
        let from = 13 - 2 * u32::from(focus.min(6));
        let is_critical = table.die(strike.user, RollKind::Damage, 20) >= from;
        table.tell(|| Event::CriticalRoll(from, is_critical));
        is_critical
    }

    /// A hit and a miss alike count toward a wild Pokémon's flight.
    fn note_attack(&mut self, strike: &Strike) {
        if strike.data.is_damaging() && self.arena.are_foes(strike.user, strike.target) {
            self.unit_mut(strike.target).was_attacked = true;
        }
    }
}

impl Mechanics for Tactics {
    type Variant = Lines;

    fn arena(&self) -> &Arena<Lines> {
        &self.arena
    }

    fn arena_mut(&mut self) -> &mut Arena<Lines> {
        &mut self.arena
    }

    /// Initiative, which no change of Speed moves.
    fn speed(&self, pokemon: PokemonId) -> i32 {
        self.figures(pokemon).initiative().into()
    }

    fn accuracy(&mut self, strike: &mut Strike, table: &mut TacticsTable) -> bool {
        let Strike {
            user, target, data, ..
        } = *strike;
        self.note_attack(strike);
        if matches!(Range::of(data), Range::Melee | Range::Own) {
            return true;
        }
        let sum = HitSum {
            evasion: self.figures(target).evasion(),
            evasion_stage: if strike.ignores_stages || ignores_evasion(self, &strike.blow()) {
                0
            } else {
                self.arena[target].stage(Stat::Evasion)
            },
            inaccuracy: inaccuracy(
                data.accuracy
                    .map(|listed| accuracy(self, &strike.blow(), listed)),
            ),
            accuracy_stage: self.arena[user].stage(Stat::Accuracy),
        };
        let hit = table.die(user, RollKind::Accuracy, 20) >= sum.needed();
        table.tell(|| Event::HitRoll {
            target,
            yards: self.yards_between(user, target),
            sum,
            hit,
        });
        hit
    }

    fn damage(&mut self, strike: &Strike, table: &mut TacticsTable) -> u32 {
        let (attacker, offence) = strike.attack;
        let sum = DamageSum {
            base: base_power(strike.power).into(),
            growth: self.growth(strike.user),
            is_critical: self.is_critical(strike, table),
            hits: strike.hits,
            offence: self.staged(attacker, offence, true),
            defence: self.staged(strike.target, strike.defense, !strike.ignores_stages),
            type_steps: strike.steps,
            screen: strike.screen,
        };
        table.tell(|| Event::Damage(sum));
        sum.total()
    }

    fn in_range(&self, user: PokemonId, data: &MoveData, target: PokemonId) -> bool {
        let range = Range::of(data);
        self.yards_between(user, target) <= range.yards(self.figures(user).span())
            && (range == Range::Own || self.sees(user, target))
    }

    fn strength(&self, pokemon: PokemonId, stat: Stat) -> u32 {
        self.staged(pokemon, stat, true)
            .value()
            .max(0)
            .unsigned_abs()
    }

    /// In fifths.
    fn reads(&self, gauge: Gauge, pokemon: PokemonId) -> u16 {
        let fifths = 5 * self.unit(pokemon).pp / self.figures(pokemon).max_pp().max(1);
        if gauge == Gauge::PpLeft {
            fifths as u16
        } else {
            0
        }
    }

    fn own_obstacle(&self, action: Action, _user: PokemonId, on: PokemonId) -> Option<Obstacle> {
        let drains = matches!(action, Action::DrainPp(_)) && self.unit(on).pp > 0;
        (!drains).then_some(Obstacle::NoChange)
    }

    fn own_outcome(
        &mut self,
        action: Action,
        user: PokemonId,
        on: PokemonId,
        table: &mut TacticsTable,
    ) {
        if let Action::DrainPp(points) = action {
            let before = self.unit(on).pp;
            let after = before.saturating_sub(self.growth(user).of(points.into()));
            self.unit_mut(on).pp = after;
            table.tell(|| Event::Drained(on, before, after));
        }
    }

    fn before_strike(&mut self, strike: &Strike, _table: &mut TacticsTable) {
        self.note_attack(strike);
    }

    fn afflicted(
        &mut self,
        pokemon: PokemonId,
        status: Status,
        _source: PokemonId,
        _table: &mut TacticsTable,
    ) {
        if status == Status::Confusion {
            self.unit_mut(pokemon).confused_turns = 0;
        }
    }

    fn entered(&mut self, pokemon: PokemonId, after: Option<PokemonId>, table: &mut TacticsTable) {
        self.place(pokemon, after, table);
    }
}

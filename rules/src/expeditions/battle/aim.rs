//! Whether a move hits, and whether a hit can reach its target.

use super::attack::Attack;
use super::sum::Sum;
use super::{Blow, Event, Expeditions, Purpose, Table};
use crate::battle::RollKind;
use crate::effects::{Action, Hiding, Hook, Lingering, Stat, bears, exposure, type_in_use};
use crate::expeditions::sheet::Move;
use crate::status::Status;
use crate::types::{Effectiveness, Type};

const CRITICAL_FROM: i32 = 4;
const PENALTY_PER_SHIELD: i32 = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aim {
    Miss,
    Hit,
    Critical,
}

/// Why a move that hit does nothing to a target.
#[derive(Debug, Clone, Copy)]
pub enum Deflection {
    Hidden(Hiding),
    Immune(Type),
    Shielded,
}

impl Expeditions {
    pub(super) fn roll_to_hit(&self, attack: &Attack, used: &Move, table: &mut Table) -> Aim {
        let (user, blow) = (attack.user, attack.first_blow(used));
        let always_critical = self.does(blow, Action::AlwaysCritical);
        if self.has_high_accuracy(blow) {
            table.tell(|| Event::CannotMiss);
            return if always_critical {
                Aim::Critical
            } else {
                Aim::Hit
            };
        }
        let pool = self.written_pool(user, used.to_hit);
        let successes = pool.roll(user, RollKind::Accuracy, table);
        let accuracy = self.accuracy(attack, blow);
        let critical_from = CRITICAL_FROM
            - i32::from(self.does(blow, Action::HighCritical))
            - i32::from(self[user].active.lingering.has(Lingering::FocusEnergy));
        let aim = match successes + accuracy.total() {
            ..=0 => Aim::Miss,
            total if used.is_damaging() && (total >= critical_from || always_critical) => {
                Aim::Critical
            }
            _ => Aim::Hit,
        };
        table.tell(|| Event::Pool(pool, successes, Purpose::ToHit(accuracy, aim)));
        aim
    }

    pub(super) fn has_high_accuracy(&self, blow: Blow) -> bool {
        self.does(blow, Action::NeverMiss)
            || (bears(self, blow.user, Hook::NeverMisses) && blow.used.target.aims_at_foes())
            || exposure(self, blow).is_some()
    }

    fn accuracy(&self, attack: &Attack, blow: Blow) -> Sum {
        let active = &self[blow.user].active;
        let mut accuracy = Sum::default();
        accuracy.add("Accuracy", blow.used.accuracy);
        accuracy.add("Accuracy change", active.stats.net(Stat::Accuracy));
        accuracy.add_if(
            self.has_status(blow.user, Status::Confusion),
            "confused",
            -1,
        );
        accuracy.add_if(attack.off_balance, "after Evade or Clash", -1);
        if attack.uses > 0 && self.hits(blow).is_some_and(|(least, most)| least < most) {
            accuracy.add("successive", -i32::from(attack.uses));
        }
        if active.shields_in_a_row > 0 && self.actions(blow).any(Action::is_guard) {
            accuracy.add(
                "shielding again",
                -PENALTY_PER_SHIELD * i32::from(active.shields_in_a_row),
            );
        }
        accuracy.add_if(self.field.lingering.has(Lingering::Gravity), "Gravity", 1);
        accuracy
    }

    /// The least and the most uses of a move that has several.
    pub(super) fn hits(&self, blow: Blow) -> Option<(u8, u8)> {
        self.actions(blow).find_map(|action| match action {
            Action::Hits { min, max } => Some((min, max)),
            _ => None,
        })
    }

    pub(super) fn gets_through(&self, blow: Blow, table: &mut Table) -> bool {
        if !self.roster.is_fighting(blow.user) || !self.roster.is_fighting(blow.target) {
            return false;
        }
        let deflection = self.deflection(blow);
        if let Some(deflection) = deflection {
            table.tell(|| Event::Deflected(blow.target, deflection));
        }
        deflection.is_none()
    }

    fn deflection(&self, blow: Blow) -> Option<Deflection> {
        let Blow { user, target, used } = blow;
        if !used.target.aims_at_foes() && !used.is_damaging() {
            return None;
        }
        let hidden = self[target]
            .active
            .hiding()
            .filter(|&place| !self.does(blow, Action::Reaches(place)));
        let is_foe = self.roster.are_foes(user, target);
        if let Some(place) = hidden {
            Some(Deflection::Hidden(place))
        } else if used.is_damaging() && self.effectiveness(blow) == Effectiveness::Immune {
            Some(Deflection::Immune(type_in_use(self, blow)))
        } else if is_foe && !used.is_damaging() && self.shield_against(blow) > 0 {
            Some(Deflection::Shielded)
        } else {
            None
        }
    }
}

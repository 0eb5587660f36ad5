//! Whether a move hits, and whether a hit can reach its target.

use super::attack::Attack;
use super::sum::Sum;
use super::{Blow, Event, Expeditions, Purpose, Table, Used};
use crate::battle::RollKind;
use crate::effects::{
    Action, ActionKind, Lingering, Stat, Trait, cannot_miss, has, healthy_mates, out_of_reach,
};
use crate::expeditions::sheet::accuracy_for;
use crate::status::Status;

const CRITICAL_FROM: i32 = 4;
const PENALTY_PER_SHIELD: i32 = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aim {
    Miss,
    Hit,
    Critical,
}

impl Expeditions {
    pub(super) fn roll_to_hit(&self, attack: &Attack, used: &Used, table: &mut Table) -> Aim {
        let (user, blow) = (attack.user, attack.first_blow(used));
        let plain = blow.listed();
        let can_be_critical =
            used.is_damaging() && !has(self, Trait::NoCriticals, &plain.for_target());
        let always_critical = can_be_critical
            && (self.does(blow, ActionKind::AlwaysCritical)
                || has(self, Trait::SureCriticals, &plain.for_user()));
        if cannot_miss(self, &plain) {
            table.tell(|| Event::CannotMiss);
            return if always_critical {
                Aim::Critical
            } else {
                Aim::Hit
            };
        }
        let pool = self.written_pool(user, &used.to_hit, table);
        let successes = pool.roll(user, RollKind::Accuracy, table);
        let accuracy = self.accuracy(attack, blow, table);
        let critical_from = CRITICAL_FROM
            - i32::from(self.does(blow, ActionKind::HighCritical))
            - i32::from(self[user].active.lingering.has(Lingering::FocusEnergy));
        let aim = match successes + accuracy.total() {
            ..=0 => Aim::Miss,
            total if can_be_critical && (total >= critical_from || always_critical) => {
                Aim::Critical
            }
            _ => Aim::Hit,
        };
        table.tell(|| Event::Pool(pool, successes, Purpose::ToHit(accuracy, aim)));
        aim
    }

    fn accuracy(&self, attack: &Attack, blow: Blow, table: &Table) -> Sum {
        let active = &self[blow.user].active;
        let mut accuracy = Sum::on(table);
        let changed = self.find_action(blow, ActionKind::UseAccuracy, |action| match action {
            Action::UseAccuracy(percent) => Some(accuracy_for(percent)),
            _ => None,
        });
        accuracy.add("Accuracy", changed.unwrap_or(blow.used.accuracy));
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
    #[inline(always)]
    pub(super) fn hits(&self, blow: Blow) -> Option<(u8, u8)> {
        let kinds = ActionKind::Hits | ActionKind::HitsPerMate;
        self.find_action(blow, kinds, move |action| match action {
            Action::Hits { min, max } => Some((min, max)),
            Action::HitsPerMate => Some(healthy_mates(self, blow.user)).map(|mates| (mates, mates)),
            _ => None,
        })
    }

    pub(super) fn gets_through(&mut self, blow: Blow, table: &mut Table) -> bool {
        self.roster.is_fighting(blow.user)
            && self.roster.is_fighting(blow.target)
            && self.is_undeflected(blow, table)
    }

    /// Tells why a move that hit does nothing to its target, if it does not.
    pub(super) fn is_undeflected(&mut self, blow: Blow, table: &mut Table) -> bool {
        let Blow { user, target, used } = blow;
        if user == target || (!used.target.aims_at_foes() && !used.is_damaging()) {
            return true;
        }
        let mut in_use = blow.listed();
        in_use.adapt(self);
        if let Some(place) = out_of_reach(self, &in_use) {
            table.tell(|| Event::Hidden(target, place));
            return false;
        }
        if self.roster.are_foes(user, target)
            && !used.is_damaging()
            && self.shield_against(blow) > 0
        {
            table.tell(|| Event::HeldOff(target));
            return false;
        }
        self.interpret(table).get_through(&in_use).is_some()
    }
}

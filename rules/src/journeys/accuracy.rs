//! The Accuracy Check, whose natural face also decides critical hits and side effects.

use itertools::Itertools;

use super::{Event, Journeys, JourneysTable, stats};
use crate::battle::{RollKind, RollWords};
use crate::dex::MoveData;
use crate::effects::{Action, Chance, Lingering, Stat, Trait, accuracy, bears, ignores_evasion};
use crate::levelled::{Critical, Strike, describe, has_action};
use crate::status::Status;

const D20: u32 = 20;
const HIGH_CRITICAL_FROM: u32 = 18;
const FACES_PER_FOCUS: u32 = 2;

/// The parts of the number that a d20 must reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Check {
    listed: u8,
    /// The target's.
    speed: u32,
    evasion_stage: i8,
    accuracy_stage: i8,
}

/// A move's own AC. `None` for one that rolls no accuracy.
pub(super) fn listed_check(data: &MoveData) -> Option<u8> {
    let is_one_hit = has_action(data, Action::OneHitKnockOut);
    data.accuracy
        .filter(|_| data.target.aims_at_foes() && !is_one_hit)
        .map(check_for)
}

fn check_for(accuracy: u8) -> u8 {
    match accuracy {
        100.. => 2,
        95.. => 3,
        85.. => 4,
        80.. => 5,
        70.. => 6,
        50.. => 11,
        _ => 15,
    }
}

/// The lowest face that brings an effect of this chance: one face for each 5%, and at least one.
fn trigger_from(percent: u8) -> u32 {
    D20 + 1 - u32::from(percent / 5).clamp(1, D20)
}

pub(super) fn effect_name(action: Action) -> String {
    match action {
        // Journeys has one kind of poison.
        Action::Inflict(Status::BadPoison) => Status::Poison.to_string(),
        _ => describe::label(action),
    }
}

/// "Burn on 19+", for each side effect of a move.
pub(super) fn triggers(data: &MoveData) -> impl Iterator<Item = String> {
    data.effects
        .iter()
        .filter_map(|effect| match effect.chance {
            Chance::Percent(percent) => Some(format!(
                "{} on {}+",
                effect_name(effect.action),
                trigger_from(percent)
            )),
            _ => None,
        })
}

impl Check {
    fn is_met_by(self, face: u32) -> bool {
        i64::from(face) >= self.needed()
    }

    fn needed(self) -> i64 {
        i64::from(self.listed)
            + i64::from(stats::evasion(self.speed))
            + i64::from(self.evasion_stage)
            - i64::from(self.accuracy_stage)
    }

    pub(super) fn words(
        self,
        face: u32,
        critical_from: Option<u32>,
        triggers: &[String],
    ) -> RollWords {
        let evasion = stats::evasion(self.speed);
        let evasion =
            (evasion > 0).then(|| format!("+ Evasion {evasion} for Speed {}", self.speed));
        let stage = |name: &str, harder_by: i8| {
            let sign = if harder_by < 0 { '−' } else { '+' };
            (harder_by != 0)
                .then(|| format!("{sign} {} for {name} stages", harder_by.unsigned_abs()))
        };
        let terms = [
            Some(format!("AC {}", self.listed)),
            evasion,
            stage("evasion", self.evasion_stage),
            stage("accuracy", self.accuracy_stage.saturating_neg()),
        ];
        let needs = format!(
            "needs {} ({})",
            self.needed().max(1),
            terms.into_iter().flatten().join(" ")
        );
        if !self.is_met_by(face) {
            return RollWords::new("Accuracy", format!("{needs} · miss"));
        }
        let verdict = match critical_from.filter(|&from| face >= from) {
            Some(from) => format!("critical hit ({from}+)"),
            None => "hit".to_owned(),
        };
        RollWords::new(
            "Accuracy",
            [needs, verdict].iter().chain(triggers).join(" · "),
        )
    }
}

impl Journeys {
    pub(super) fn check_accuracy(&self, strike: &mut Strike, table: &mut JourneysTable) -> bool {
        let Some(percent) = strike
            .data
            .accuracy
            .filter(|_| strike.data.target.aims_at_foes())
        else {
            return true;
        };
        let blow = strike.blow();
        let listed = check_for(accuracy(self, &blow, percent));
        let evasion_stage = self.arena[strike.target].stage(Stat::Evasion);
        let check = Check {
            listed,
            speed: self.current_speed(strike.target).unsigned_abs(),
            evasion_stage: if strike.ignores_stages
                || (evasion_stage > 0 && ignores_evasion(self, &blow))
            {
                0
            } else {
                evasion_stage
            },
            accuracy_stage: self.arena[strike.user].stage(Stat::Accuracy),
        };
        let face = table.die(strike.user, RollKind::Accuracy, D20);
        strike.face = Some(face);
        table.tell(|| Event::AccuracyRoll {
            check,
            face,
            critical_from: (strike.data.power > 0
                && !bears(self, strike.target, Trait::NoCriticals))
            .then(|| self.critical_from(strike)),
            triggers: triggers(strike.data).collect(),
        });
        check.is_met_by(face)
    }

    fn critical_from(&self, strike: &Strike) -> u32 {
        let is_high = has_action(strike.data, Action::HighCritical);
        let focus = self.arena[strike.user]
            .stay
            .lingering
            .layers(Lingering::FocusEnergy);
        (if is_high { HIGH_CRITICAL_FROM } else { D20 })
            .saturating_sub(FACES_PER_FOCUS * u32::from(focus))
    }

    pub(super) fn is_critical(&self, strike: &Strike) -> bool {
        strike.critical == Critical::Always
            || (strike.critical != Critical::Never
                && strike
                    .face
                    .is_some_and(|face| face >= self.critical_from(strike)))
    }

    /// A move that could not miss has no face to read, so its effect gets a d20 of its own.
    pub(super) fn triggers_effect(
        strike: &Strike,
        action: Action,
        percent: u8,
        table: &mut JourneysTable,
    ) -> bool {
        let from = trigger_from(percent);
        strike.face.unwrap_or_else(|| {
            let face = table.die(strike.user, RollKind::Effect, D20);
            table.tell(|| Event::EffectRoll { action, from, face });
            face
        }) >= from
    }
}

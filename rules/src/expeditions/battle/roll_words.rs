//! Each roll in words, with every figure that a player needs to check it.

use itertools::Itertools;

use super::Expeditions;
use super::aim::Aim;
use super::event::{Purpose, Roll};
use super::sum::{Contest, SUCCESS_FROM, Sum};
use super::words::stat_change;
use crate::battle::{RollWords, numbered};
use crate::effects::Action;

impl Expeditions {
    pub(super) fn roll_words(&self, roll: &Roll) -> RollWords {
        match *roll {
            Roll::Tiebreak => RollWords::new("Initiative tie", "the highest goes first"),
            Roll::ExtraDice(dice) => RollWords::new("Power", format!("+{dice} to the damage pool")),
            Roll::Chance(action, on, triggered) => {
                let affects = format!("it affects {}", self.roster[on].name);
                let outcome = if triggered { &affects } else { "no effect" };
                plain(format!("Chance of {}", effect_name(action)), outcome)
            }
            Roll::PickedStatus { among, picked } => {
                RollWords::new(format!("Status ({})", numbered(among)), picked.to_string())
            }
            Roll::Trickle {
                name,
                triggered: true,
            } => plain(name, "1 HP"),
            Roll::Trickle { name, .. } => plain(name, "no effect"),
            Roll::BreakScore { survives: true } => plain("Break Score", "the ball is kept"),
            Roll::BreakScore { survives: false } => plain("Break Score", "the ball breaks"),
        }
    }

    pub(super) fn pool_words(&self, pool: &Sum, successes: i32, purpose: &Purpose) -> RollWords {
        let count = count(successes);
        let words = match *purpose {
            Purpose::Initiative => plain("Initiative", count),
            Purpose::ToHit(ref accuracy, aim) => {
                let verdict = match aim {
                    Aim::Miss => "miss",
                    Aim::Hit => "hit",
                    Aim::Critical => "critical hit",
                };
                let adjusted = accuracy.applied_to(successes);
                plain("To-Hit", format!("{count}{adjusted} · {verdict}"))
            }
            Purpose::Damage(ref adjustments, target) => {
                let to = target.map(|target| format!(" to {}", self.roster[target].name));
                let label = format!("Damage{}", to.unwrap_or_default());
                plain(label, working(successes, adjustments))
            }
            Purpose::Recoil => plain("Recoil", format!("{successes} damage")),
            Purpose::Recovery {
                status,
                total,
                needed,
            } => {
                let outcome = format!("{count} · {total} of {needed} so far");
                plain(format!("Shake off {status}"), outcome)
            }
            Purpose::Challenge(contest) => plain(contest.to_string(), count),
            Purpose::Opposition {
                contest,
                challenge,
                won,
            } => {
                let verdict = match (contest, won) {
                    (Contest::Run, true) => "outrun",
                    (Contest::Run, false) => "no escape",
                    (Contest::Evade, true) => "the move is evaded",
                    (Contest::Clash, true) => "the move is stopped",
                    (_, false) => "the move hits",
                };
                let outcome = format!("{count} against {challenge} · {verdict}");
                plain(format!("Against the {contest}"), outcome)
            }
            Purpose::Medicine(trainer, item) => {
                let verdict = match successes {
                    1.. => "it works",
                    _ => "it fails, and the item is kept",
                };
                let label = format!("Use {}", self.roster[trainer].item_name(item));
                plain(label, format!("{count} · {verdict}"))
            }
            Purpose::Catch {
                ref bonuses,
                rank,
                needed,
                caught,
            } => {
                let verdict = if caught { "caught" } else { "it breaks free" };
                let adjusted = bonuses.applied_to(successes);
                let outcome = format!("{count}{adjusted} · {rank} needs {needed} · {verdict}");
                plain("Catch", outcome)
            }
        };
        words.pool(pool.pool_words())
    }
}

fn plain(label: impl Into<String>, outcome: impl Into<String>) -> RollWords {
    RollWords::new(label, outcome).success_from(SUCCESS_FROM)
}

fn count(successes: i32) -> String {
    let ending = if successes == 1 { "" } else { "es" };
    format!("{successes} success{ending}")
}

/// "2 − SDEF 1 + 1 super effective = 2".
pub fn working(base: i32, adjustments: &Sum) -> String {
    base.to_string() + &adjustments.applied_to(base)
}

fn effect_name(action: Action) -> String {
    match action {
        Action::Inflict(status) => status.to_string(),
        Action::InflictOneOf(any) => any.iter().join(" or "),
        Action::ChangeStats(stats, by) => stat_change(stats, by),
        Action::Start(kind) => kind.to_string(),
        Action::Heal(_) => "healing".to_owned(),
        _ => "an effect".to_owned(),
    }
}

//! Each roll in words, with every figure that a player needs to check it.

use itertools::Itertools;

use super::Expeditions;
use super::aim::Aim;
use super::event::Roll;
use super::sum::{Contest, SUCCESS_FROM, Sum};
use super::words::stat_change;
use crate::battle::RollWords;
use crate::effects::Action;

impl Expeditions {
    pub(super) fn roll_words(&self, roll: &Roll) -> RollWords {
        match *roll {
            Roll::Initiative {
                ref pool,
                successes,
            } => pooled("Initiative", pool, count(successes)),
            Roll::Tiebreak => RollWords::new("Initiative tie", "the highest goes first"),
            Roll::ToHit {
                ref pool,
                successes,
                ref accuracy,
                aim,
            } => {
                let verdict = match aim {
                    Aim::Miss => "miss",
                    Aim::Hit => "hit",
                    Aim::Critical => "critical hit",
                };
                pooled(
                    "To-Hit",
                    pool,
                    format!("{} · {verdict}", adjusted(successes, accuracy)),
                )
            }
            Roll::ExtraDice(dice) => RollWords::new("Power", format!("+{dice} to the damage pool")),
            Roll::Damage {
                target,
                ref pool,
                successes,
                ref adjustments,
            } => {
                let to = target
                    .map(|target| format!(" to {}", self.roster[target].name))
                    .unwrap_or_default();
                pooled(format!("Damage{to}"), pool, working(successes, adjustments))
            }
            Roll::Recoil {
                ref pool,
                successes,
            } => pooled("Recoil", pool, format!("{successes} damage")),
            Roll::Chance(action, on, triggered) => {
                let name = &self.roster[on].name;
                let outcome = if triggered {
                    format!("it affects {name}")
                } else {
                    "no effect".to_owned()
                };
                plain(format!("Chance of {}", effect_name(action)), outcome)
            }
            Roll::PickedStatus { among, picked } => {
                let numbered = (1..)
                    .zip(among)
                    .map(|(number, status)| format!("{number} {status}"))
                    .join(", ");
                RollWords::new(format!("Status ({numbered})"), picked.to_string())
            }
            Roll::Trickle { name, triggered } => {
                plain(name, if triggered { "1 HP" } else { "no effect" })
            }
            Roll::Recovery {
                status,
                ref pool,
                successes,
                total,
                needed,
            } => pooled(
                format!("Shake off {status}"),
                pool,
                format!("{} · {total} of {needed} so far", count(successes)),
            ),
            Roll::Challenged {
                contest,
                ref pool,
                successes,
            } => pooled(contest.to_string(), pool, count(successes)),
            Roll::Opposed {
                contest,
                ref pool,
                successes,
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
                let outcome = format!("{} against {challenge} · {verdict}", count(successes));
                pooled(format!("Against the {contest}"), pool, outcome)
            }
            Roll::Medicine {
                trainer,
                item,
                ref pool,
                successes,
            } => {
                let verdict = if successes > 0 {
                    "it works"
                } else {
                    "it fails, and the item is kept"
                };
                let label = format!("Use {}", self.roster[trainer].item_name(item));
                pooled(label, pool, format!("{} · {verdict}", count(successes)))
            }
            Roll::Catch {
                ref pool,
                successes,
                ref bonuses,
                rank,
                needed,
                caught,
            } => {
                let verdict = if caught { "caught" } else { "it breaks free" };
                pooled(
                    "Catch",
                    pool,
                    format!(
                        "{} · {rank} needs {needed} · {verdict}",
                        adjusted(successes, bonuses)
                    ),
                )
            }
            Roll::BreakScore { survives } => plain(
                "Break Score",
                if survives {
                    "the ball is kept"
                } else {
                    "the ball breaks"
                },
            ),
        }
    }
}

fn plain(label: impl Into<String>, outcome: impl Into<String>) -> RollWords {
    RollWords::new(label, outcome).success_from(SUCCESS_FROM)
}

fn pooled(label: impl Into<String>, pool: &Sum, outcome: String) -> RollWords {
    plain(label, outcome).pool(pool.pool_words())
}

fn count(successes: i32) -> String {
    format!(
        "{successes} {}",
        if successes == 1 {
            "success"
        } else {
            "successes"
        }
    )
}

/// "3 successes − 1 Accuracy = 2".
fn adjusted(successes: i32, adjustments: &Sum) -> String {
    count(successes) + &adjustments.applied_to(successes)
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

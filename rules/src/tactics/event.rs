//! The events that only Tactics has, and their words.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::Tactics;
use super::grid::Distance;
use super::instinct::PATIENCE;
use super::strike::{DamageSum, HitSum};
use super::technique::base_power;
use super::turn::RECOVER_FROM;
use crate::battle::{PokemonId, RollWords, Square, Words};
use crate::levelled;
use crate::status::{Status, Statuses};

/// Those whose names end in `Roll` explain the roll just made.
#[derive(Debug, Clone)]
pub(crate) enum Event {
    Shared(levelled::Event),
    Placed(PokemonId, Square),
    /// There was no room for this Pokémon.
    Regrouped(PokemonId),
    OrderRoll {
        step: u8,
        among: Vec<PokemonId>,
        next: PokemonId,
    },
    TurnStarts(PokemonId, Refill),
    RecoveryRoll(Status, bool),
    /// From the first square to the last, for 1 AP a line.
    Moved(PokemonId, Vec<Square>),
    Lunged {
        pokemon: PokemonId,
        from: Square,
        to: Square,
    },
    Paid {
        pokemon: PokemonId,
        used: String,
        before: u32,
        after: u32,
    },
    HitRoll {
        target: PokemonId,
        yards: u32,
        sum: HitSum,
        hit: bool,
    },
    Damage(DamageSum),
    /// With how many such turns it has had.
    Harried(PokemonId, u8),
    EndsTurn(PokemonId),
    /// With the least face for a critical hit, and whether it was one.
    CriticalRoll(u32, bool),
    /// With the PP before and after.
    Drained(PokemonId, u32, u32),
}

/// What the Start of a turn gives.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Refill {
    pub full_ap: u8,
    /// Each costs 1 AP.
    pub hindrances: Statuses,
    pub pp_before: u32,
    pub regeneration: u32,
    pub max_pp: u32,
}

impl Refill {
    pub fn ap(self) -> u8 {
        self.full_ap
            .saturating_sub(self.hindrances.len() as u8)
            .max(1)
    }

    pub fn pp(self) -> u32 {
        self.max_pp.min(self.pp_before + self.regeneration)
    }
}

impl Display for Refill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} AP", self.ap())?;
        if !self.hindrances.is_empty() {
            let costs = self
                .hindrances
                .iter()
                .map(|status| format!(" − 1 {status}"))
                .join("");
            let floor = if usize::from(self.full_ap) <= self.hindrances.len() {
                ", at least 1"
            } else {
                ""
            };
            write!(f, " ({}{costs}{floor})", self.full_ap)?;
        }
        write!(f, " · {}/{} PP", self.pp(), self.max_pp)?;
        if self.pp_before < self.max_pp {
            write!(f, " ({} + {})", self.pp_before, self.regeneration)?;
        }
        Ok(())
    }
}

impl From<levelled::Event> for Event {
    fn from(event: levelled::Event) -> Self {
        Self::Shared(event)
    }
}

pub(super) fn in_yards(yards: u32) -> String {
    format!("{yards} yard{}", if yards == 1 { "" } else { "s" })
}

/// The shared rules give a power on the video games' scale, which players here never see.
fn rescaled(mut event: levelled::Event) -> levelled::Event {
    match &mut event {
        levelled::Event::Swayed { before, after, .. } => {
            (*before, *after) = (base_power(*before), base_power(*after))
        }
        levelled::Event::PowerRoll(power) => *power = base_power(*power),
        levelled::Event::Power { listed, now, .. } => {
            *now = base_power(*now);
            // A listed power of 0 goes unmentioned.
            let differs = *listed > 0 && base_power(*listed) != *now;
            *listed = if differs { base_power(*listed) } else { 0 };
        }
        _ => {}
    }
    event
}

impl Event {
    pub(super) fn words(&self, game: &Tactics) -> Words {
        let name = |pokemon| game.name(pokemon);
        Words::note(match *self {
            Self::Shared(ref event) => return rescaled(event.clone()).words(&game.arena),
            Self::Placed(pokemon, at) => format!("{} stands on {at}.", name(pokemon)),
            Self::Regrouped(pokemon) => {
                format!(
                    "There is no room for {}, so both sides fall back to the ends of an open field.",
                    name(pokemon)
                )
            }
            Self::OrderRoll {
                step,
                ref among,
                next,
            } => {
                let among = (1..)
                    .zip(among)
                    .map(|(face, &one): (u32, _)| format!("{face} {}", name(one)))
                    .join(", ");
                let label = format!("Initiative step {step} ({among})");
                return RollWords::new(label, format!("{} goes next", name(next))).into();
            }
            Self::TurnStarts(pokemon, refill) => {
                return Words::heading(
                    format!("{}'s turn · {refill}", name(pokemon)),
                    None,
                    Some(pokemon),
                );
            }
            Self::RecoveryRoll(status, recovers) => {
                let verdict = if recovers {
                    "recovers"
                } else {
                    "loses its turn"
                };
                let outcome = format!("needs {RECOVER_FROM} or more · {verdict}");
                return RollWords::new(status.to_string(), outcome)
                    .success_from(RECOVER_FROM)
                    .into();
            }
            Self::Moved(pokemon, ref path) => {
                let legs = path
                    .iter()
                    .tuple_windows()
                    .map(|(&from, &to)| Distance::between(from, to).yards());
                let length = match legs.collect_vec()[..] {
                    [only] => in_yards(only),
                    ref several => format!("{} yards", several.iter().join(" + ")),
                };
                format!(
                    "{} moves {} ({length}, {} AP).",
                    name(pokemon),
                    path.iter().join(" → "),
                    path.len() - 1
                )
            }
            Self::Lunged { pokemon, from, to } => {
                format!(
                    "{} lunges {from} → {to} ({}).",
                    name(pokemon),
                    in_yards(Distance::between(from, to).yards())
                )
            }
            Self::Paid {
                pokemon,
                ref used,
                before,
                after,
            } => {
                let cost = before - after;
                format!(
                    "{} pays {cost} PP for {used}: {before} → {after} PP.",
                    name(pokemon)
                )
            }
            Self::HitRoll {
                target,
                yards,
                sum,
                hit,
            } => {
                let label = format!("To hit {} at {}", name(target), in_yards(yards));
                let outcome = format!("{sum} · {}", if hit { "hit" } else { "miss" });
                return RollWords::new(label, outcome)
                    .success_from(sum.needed())
                    .into();
            }
            Self::CriticalRoll(from, is_critical) => {
                let outcome = format!(
                    "needs {from} or more · {}",
                    if is_critical {
                        "critical"
                    } else {
                        "not critical"
                    }
                );
                return RollWords::new("Critical hit", outcome)
                    .success_from(from)
                    .into();
            }
            Self::Drained(pokemon, before, after) => format!(
                "{} loses {} PP: {before} → {after} PP.",
                name(pokemon),
                before - after
            ),
            Self::Damage(sum) => format!("Damage: {sum}"),
            Self::Harried(pokemon, turns) => format!(
                "{} is under attack and can reach no foe: turn {turns} of the {PATIENCE} after which it flees.",
                name(pokemon)
            ),
            Self::EndsTurn(pokemon) => format!("{} ends its turn.", name(pokemon)),
        })
    }
}

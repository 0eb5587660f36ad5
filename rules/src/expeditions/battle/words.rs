//! Events in words. Rolls are in [`roll_words`](super::roll_words).

use itertools::Itertools;

use super::aim::Deflection;
use super::notes::stat_notes;
use super::reaction::Reaction;
use super::roll_words::working;
use super::sum::sign;
use super::{Event, Expeditions};
use crate::battle::{PokemonId, WildOption, Words};
use crate::effects::{Action, Effect, Holder, KnownMove, Obstacle, Stats, meaning};
use crate::expeditions::sheet::{Move, stat_name, wording};

impl Expeditions {
    pub(super) fn words(&self, event: &Event) -> Words {
        let name = |pokemon: PokemonId| &*self.roster[pokemon].name;
        let known = |pokemon, slot| &self.known_move(pokemon, slot).name;
        let named = |id: KnownMove| known(id.owner, id.slot);
        Words::note(match *event {
            Event::Roll(ref roll) => return self.roll_words(roll).into(),
            Event::Pool(ref pool, successes, ref purpose) => {
                return self.pool_words(pool, successes, purpose).into();
            }
            Event::TurnOrder(ref order) => format!(
                "Turn order: {}.",
                order.iter().copied().map(name).join(", ")
            ),
            Event::Declared(pokemon, slot, target) => {
                let on = target
                    .map(|target| format!(" on {}", name(target)))
                    .unwrap_or_default();
                format!("{} declares {}{on}.", name(pokemon), known(pokemon, slot))
            }
            Event::DeclaredFlight(pokemon) => format!("{} declares Attempt to Run.", name(pokemon)),
            Event::ListChanged(pokemon, option, belongs) => {
                let entry = match option {
                    WildOption::Move(slot) => known(pokemon, slot),
                    WildOption::Run => "Attempt to Run",
                };
                format!(
                    "{entry} {} {}'s list.",
                    if belongs { "goes on" } else { "leaves" },
                    name(pokemon)
                )
            }
            Event::LostTurn(pokemon, Some(why)) => {
                format!("{} is {} and loses its turn.", name(pokemon), why.words())
            }
            Event::LostTurn(pokemon, None) => format!("{} has declared no move.", name(pokemon)),
            Event::WillSitOut(pokemon, why) => {
                format!(
                    "{} is {} and cannot act next round.",
                    name(pokemon),
                    why.words()
                )
            }
            Event::Barred(pokemon, slot, by) => {
                format!(
                    "{by} keeps {} from using {}.",
                    name(pokemon),
                    known(pokemon, slot)
                )
            }
            Event::Copied { own, copied } => format!(
                "{}'s {} copies {}.",
                name(own.owner),
                named(own),
                named(copied)
            ),
            Event::Charging(user, used, hiding) => {
                let place = hiding
                    .map(|place| format!(", out of reach {place}"))
                    .unwrap_or_default();
                let text = format!("{} charges {}{place}", name(user), named(used));
                return Words::heading(
                    text,
                    Some(self.known_move(used.owner, used.slot).kind),
                    Some(user),
                );
            }
            Event::BroughtDown(pokemon) => {
                format!("{} is brought down, and loses its move.", name(pokemon))
            }
            Event::Failed(used) => format!(
                "It fails. {}",
                demands(self.known_move(used.owner, used.slot))
            ),
            Event::NoTarget => "It has no target.".to_owned(),
            Event::CannotMiss => "High Accuracy: it hits with no roll.".to_owned(),
            Event::Deflected(target, deflection) => match deflection {
                Deflection::Hidden(place) => format!("{} is out of reach {place}.", name(target)),
                Deflection::Immune(kind) => format!("{} is immune to {kind} moves.", name(target)),
                Deflection::Shielded => format!("It fails against {}'s shield.", name(target)),
            },
            Event::Reacted(pokemon, reaction) => {
                let text = match reaction {
                    Reaction::Evade => format!("{} tries to Evade", name(pokemon)),
                    Reaction::Clash(slot) => {
                        format!("{} Clashes with {}", name(pokemon), known(pokemon, slot))
                    }
                };
                return Words::heading(text, None, Some(pokemon));
            }
            Event::FixedDamage(target, amount, ref adjustments) => {
                format!(
                    "Fixed damage to {}: {}.",
                    name(target),
                    working(amount, adjustments)
                )
            }
            Event::Resisted(pokemon, Action::Inflict(status), Obstacle::Type(kind)) => {
                let (name, afflicted) = (name(pokemon), status.adjective());
                format!("{name} cannot be {afflicted}: it is {kind} type.")
            }
            Event::Resisted(pokemon, _, Obstacle::Shield(ward)) => {
                format!("{ward} protects {}.", name(pokemon))
            }
            Event::Resisted(pokemon, ..) => format!("Nothing changes for {}.", name(pokemon)),
            Event::NothingChanged => "Nothing changes.".to_owned(),
            Event::StatsChanged(pokemon, stats, by) => {
                format!("{} gets {}.", name(pokemon), stat_change(stats, by))
            }
            Event::StatsReplaced(pokemon, changes) => match stat_notes(changes).join(", ") {
                none if none.is_empty() => format!("{} now has no stat changes.", name(pokemon)),
                changes => format!("{} now has {changes}.", name(pokemon)),
            },
            Event::Retyped(pokemon, typing) => {
                format!("{} is now {typing} type.", name(pokemon))
            }
            Event::Shielded(pokemon, strength) => {
                format!(
                    "{} has Shield {strength} until the round ends.",
                    name(pokemon)
                )
            }
            Event::ShieldBroken(pokemon) => format!("{}'s shield is broken.", name(pokemon)),
            Event::Stung(attacker, guard) => {
                format!("{} runs into {}.", name(attacker), named(guard))
            }
            Event::Started(holder, kind) => {
                let lasts = match kind.rounds() {
                    None => String::new(),
                    Some(1) => " this round".to_owned(),
                    Some(rounds) => format!(" for {rounds} rounds"),
                };
                format!(
                    "{kind} on {}{lasts}: {}.",
                    self.holder_name(holder),
                    meaning::in_dice(kind)
                )
            }
            Event::Ended(holder, kind) => {
                format!("{kind} ends on {}.", self.holder_name(holder))
            }
            Event::TookTheBaton(pokemon) => {
                format!("{} takes over the stat changes.", name(pokemon))
            }
            Event::TriesToRun(trainer) => {
                return Words::heading(
                    format!("{} attempts to run", self.roster[trainer].name),
                    None,
                    None,
                );
            }
            Event::CannotFlee(pokemon) => format!("{} is trapped.", name(pokemon)),
            Event::CameTo(pokemon) => format!("The ball breaks, and {} comes to.", name(pokemon)),
            Event::LeftFrozen(pokemon) => {
                format!("{} is still frozen as the battle ends.", name(pokemon))
            }
        })
    }

    pub(super) fn holder_name(&self, holder: Holder) -> String {
        holder.name(&self.roster, "the field")
    }
}

/// The sentences of a move's block that can make it fail.
fn demands(used: &Move) -> String {
    let can_fail = |effect: &&Effect| {
        matches!(
            effect.action,
            Action::Fail | Action::Counter(..) | Action::CopyLastMove
        )
    };
    let effects = used.effects.iter().filter(can_fail).copied().collect_vec();
    format!("Its rule: {}", wording::write(&effects, None))
}

/// "Str and DEF +1".
pub fn stat_change(stats: Stats, by: i8) -> String {
    format!(
        "{} {}{}",
        stats.iter().map(stat_name).join(" and "),
        sign(by.into()),
        by.unsigned_abs()
    )
}

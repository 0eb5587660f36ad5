//! Events in words. Rolls are in [`roll_words`](super::roll_words).

use itertools::Itertools;

use super::notes::stat_notes;

use super::roll_words::working;
use super::sum::sign;
use super::{Event, Expeditions};
use crate::battle::{PokemonId, Words};
use crate::effects::{Action, Effect, Holder, KnownMove, Obstacle, Stats, meaning};
use crate::expeditions::sheet::{Move, stat_name, wording};

impl Expeditions {
    pub(super) fn words(&self, event: &Event) -> Words {
        let name = |pokemon: PokemonId| &*self.roster[pokemon].name;
        let named = |id: KnownMove| self.name_of(id);
        Words::note(match *event {
            Event::Roll(ref roll) => return self.roll_words(roll).into(),
            Event::Pool(ref pool, successes, ref purpose) => {
                return self.pool_words(pool, successes, purpose).into();
            }
            Event::TurnOrder(ref order) => format!(
                "Turn order: {}.",
                order.iter().copied().map(name).join(", ")
            ),
            Event::Note(ref note) => return note.words(&self.roster),
            Event::Declared(pokemon, ref used, target) => {
                let on = target
                    .map(|target| format!(" on {}", name(target)))
                    .unwrap_or_default();
                format!("{} declares {used}{on}.", name(pokemon))
            }
            Event::DeclaredFlight(pokemon) => format!("{} declares Attempt to Run.", name(pokemon)),
            Event::ListChanged(pokemon, ref entry, belongs) => {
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
            Event::Barred(pokemon, ref used, by) => {
                format!("{} keeps {} from using {used}.", by.name(), name(pokemon))
            }
            Event::Called { user, own, called } => format!(
                "{}'s {} turns into {}.",
                name(user),
                named(own),
                named(called)
            ),
            Event::Charging(user, used, hiding) => {
                let place = hiding
                    .map(|place| format!(", out of reach {place}"))
                    .unwrap_or_default();
                let text = format!("{} charges {}{place}", name(user), named(used));
                return Words::heading(text, self.move_of(used).map(|used| used.kind), Some(user));
            }
            Event::BroughtDown(pokemon) => {
                format!("{} is brought down, and loses its move.", name(pokemon))
            }
            Event::Failed(used) => match self.move_of(used).and_then(demands) {
                Some(rule) => format!("It fails. Its rule: {rule}"),
                None => "It fails.".to_owned(),
            },
            Event::NoTarget => "It has no target.".to_owned(),
            Event::CannotMiss => "High Accuracy: it hits with no roll.".to_owned(),
            Event::Hidden(target, place) => format!("{} is out of reach {place}.", name(target)),
            Event::HeldOff(target) => format!("It fails against {}'s shield.", name(target)),
            Event::Reacted(pokemon, ref clash) => {
                let text = match clash {
                    None => format!("{} tries to Evade", name(pokemon)),
                    Some(used) => format!("{} Clashes with {used}", name(pokemon)),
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
            Event::Resisted(pokemon, _, why) => why.words(name(pokemon)),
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
fn demands(used: &Move) -> Option<String> {
    let can_fail = |effect: &&Effect| {
        matches!(effect.action, Action::Fail | Action::Counter(..))
            || effect.action.call().is_some()
    };
    let effects = used.effects.iter().filter(can_fail).copied().collect_vec();
    (!effects.is_empty()).then(|| wording::write(&effects, None))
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

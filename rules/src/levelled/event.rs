//! The events of the shared rules, and their words.

use itertools::Itertools;

use super::capture::{CatchSum, ESCAPE_FROM};
use super::play::KNOCK_OUT_FROM;
use super::{Arena, Commitment, Obstacle, Variant, describe};
use crate::battle::{PokemonId, RollWords, Side, TrainerId, Words};
use crate::effects::{
    Action, Effect, Hiding, Holder, Lingering, LingeringSet, Note, Source, Stat, Stats, meaning,
};
use crate::status::{Status, Statuses};
use crate::types::Typing;

/// Those whose names end in `Roll` explain the roll just made.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Barred {
        pokemon: PokemonId,
        slot: u8,
        by: Lingering,
    },
    Charges(PokemonId, Option<Hiding>),
    Recharges(PokemonId),
    NoTarget,
    Failed,
    /// A move fails by this effect of its own.
    FailedBy(Effect),
    Unaffected {
        pokemon: PokemonId,
        why: Obstacle,
    },
    HitsRoll(u8),
    PowerRoll(u16),
    Power {
        listed: u16,
        now: u16,
        effects: Vec<Effect>,
        lingering: LingeringSet,
    },
    FixedDamage(u32),
    HangsOn(PokemonId),
    ChanceRoll {
        action: Action,
        percent: u8,
        happens: bool,
    },
    StatusRoll {
        among: Statuses,
        picked: Status,
    },
    Stage {
        pokemon: PokemonId,
        stat: Stat,
        before: i8,
        after: i8,
    },
    Retyped(PokemonId, Typing),
    Started {
        holder: Holder,
        kind: Lingering,
        layers: u8,
    },
    Ended {
        holder: Holder,
        kind: Lingering,
    },
    DraggedRoll {
        among: Vec<PokemonId>,
        picked: PokemonId,
    },
    TookTheBaton(PokemonId),
    NoThrow(TrainerId),
    CatchRoll {
        sum: CatchSum,
        caught: bool,
    },
    Held(PokemonId, &'static str),
    Outruns(PokemonId),
    EscapeRoll(bool),
    Note(Note),
    /// The Pokémon cannot use the move of that name.
    Forbidden(PokemonId, String, Source),
    /// The weather or terrain of that name has changed the move's power.
    Swayed {
        by: &'static str,
        before: u16,
        after: u16,
    },
    KnockOutRoll(bool),
}

impl Event {
    pub fn words<V: Variant>(&self, arena: &Arena<V>) -> Words {
        let name = |pokemon: PokemonId| &*arena.roster[pokemon].name;
        let roll = |label: &str, outcome: String| Words::Roll(RollWords::new(label, outcome));
        Words::note(match *self {
            Self::Barred { pokemon, slot, by } => {
                let used = arena[pokemon].move_name(slot);
                return Self::Forbidden(pokemon, used, Source::Lingering(by)).words(arena);
            }
            Self::Forbidden(pokemon, ref used, by) => {
                format!("{} cannot use {used}: {}.", name(pokemon), meaning::bar(by))
            }
            Self::Note(ref note) => return note.words(&arena.roster),
            Self::Swayed { by, before, after } => {
                format!("In {by} its power is {after}, not {before}.")
            }
            Self::KnockOutRoll(hits) => {
                return roll(
                    "One-hit knock-out",
                    format!(
                        "needs {KNOCK_OUT_FROM} or more · {}",
                        if hits { "hit" } else { "miss" }
                    ),
                );
            }
            Self::Charges(pokemon, Some(place)) => {
                format!("{} is {place} until its next turn.", name(pokemon))
            }
            Self::Charges(pokemon, None) => {
                format!("{} charges until its next turn.", name(pokemon))
            }
            Self::Recharges(pokemon) => format!("{} must recharge.", name(pokemon)),
            Self::NoTarget => "There is nobody for it to reach.".to_owned(),
            Self::FailedBy(ref effect) => describe::effect(effect),
            Self::Failed => "Nothing comes of it.".to_owned(),
            Self::Unaffected { pokemon, why } => why.words(name(pokemon)),
            Self::HitsRoll(hits) => return roll("Hits", format!("{hits} hits")),
            Self::PowerRoll(power) => return roll("Power", format!("power {power}")),
            Self::Power {
                listed,
                now,
                ref effects,
                lingering,
            } => {
                let causes = effects.iter().filter_map(describe::power_cause);
                let causes = causes
                    .chain(lingering.iter().map(|kind| kind.to_string()))
                    .join("; ");
                let instead = if listed > 0 {
                    format!(", not {listed}")
                } else {
                    String::new()
                };
                format!("Its power is {now}{instead} ({causes}).")
            }
            Self::FixedDamage(damage) => format!("Its damage is fixed at {damage}."),
            Self::HangsOn(pokemon) => return Note::HangsOn(pokemon).words(&arena.roster),
            Self::ChanceRoll {
                action,
                percent,
                happens,
            } => return percent_words(&describe::label(action), percent, happens),
            Self::StatusRoll { among, picked } => {
                return roll(
                    &format!("Status ({})", among.iter().join(", ")),
                    picked.to_string(),
                );
            }
            Self::Stage {
                pokemon,
                stat,
                before,
                after,
            } => {
                let verb = if after > before { "rises" } else { "falls" };
                let (before, after) = (describe::signed(before), describe::signed(after));
                format!(
                    "{}'s {stat} {verb}: stage {before} → {after}.",
                    name(pokemon)
                )
            }
            Self::Retyped(pokemon, typing) => format!("{} is now {typing}.", name(pokemon)),
            Self::Started {
                holder,
                kind,
                layers,
            } => {
                let layers = if layers > 1 {
                    format!(" (×{layers})")
                } else {
                    String::new()
                };
                format!(
                    "{} {}{layers}.",
                    arena.name_of(holder),
                    meaning::in_shares(kind)
                )
            }
            Self::Ended {
                holder: Holder::Field,
                kind,
            } => format!("{kind} ends."),
            Self::Ended { holder, kind } => format!("{}: {kind} ends.", arena.name_of(holder)),
            Self::DraggedRoll { ref among, picked } => {
                let among = among.iter().copied().map(name).join(", ");
                return roll(
                    &format!("Forced out for ({among})"),
                    name(picked).to_owned(),
                );
            }
            Self::TookTheBaton(pokemon) => {
                format!("{} takes over the stat changes.", name(pokemon))
            }
            Self::NoThrow(trainer) => {
                format!(
                    "{} has nothing to throw, or nothing to throw at.",
                    arena.roster[trainer].name
                )
            }
            Self::CatchRoll { sum, caught } => {
                return roll(
                    "Catch",
                    format!(
                        "{sum} · {}",
                        if caught { "caught" } else { "it breaks free" }
                    ),
                );
            }
            Self::Held(pokemon, trap) => {
                format!("{} is held by {trap}, and cannot leave.", name(pokemon))
            }
            Self::Outruns(pokemon) => {
                format!("{} is the faster, so running needs no roll.", name(pokemon))
            }
            Self::EscapeRoll(escapes) => {
                let verdict = if escapes {
                    "gets away"
                } else {
                    "cannot get away"
                };
                return roll("Run", format!("needs {ESCAPE_FROM} or more · {verdict}"));
            }
        })
    }
}

/// Explains a d100 against a percentage.
pub fn percent_words(label: &str, percent: u8, happens: bool) -> Words {
    Note::percent_words(label, percent, happens)
}

/// The notes of a view.
impl<V: Variant> Arena<V> {
    /// A Pokémon's stages, lingering conditions and commitment.
    pub fn notes_on(&self, pokemon: PokemonId) -> Vec<String> {
        let it = &self[pokemon];
        let changed = Stats::all().iter().filter(|&stat| it.stage(stat) != 0);
        let stages = changed.map(|stat| format!("{stat} {}", describe::signed(it.stage(stat))));
        let typing = Some(it.typing()).filter(|&now| now != it.sheet.species.typing);
        let commitment = it.stay.commitment.and_then(|commitment| match commitment {
            Commitment::Move { known, .. } => {
                Some(format!("using {}", self.move_data(known)?.name))
            }
            Commitment::Recharge => Some("must recharge".to_owned()),
        });
        (stages.chain(typing.map(|typing| format!("now {typing}"))))
            .chain(it.stay.lingering.notes(describe::rounds))
            .chain(it.stay.history.moves.decoy_note(&it.stay.lingering))
            .chain(commitment)
            .chain(it.stay.hiding.map(|place| place.to_string()))
            .collect()
    }

    /// What lingers on the sides and the field.
    pub fn notes(&self) -> Vec<String> {
        let sides = Side::BOTH
            .into_iter()
            .filter(|&side| !self.side(side).is_empty());
        let sides = sides.map(|side| {
            format!(
                "{}: {}",
                self.name_of(Holder::Side(side)),
                self.side(side).notes(describe::rounds).join(", ")
            )
        });
        self.field
            .notes(describe::rounds)
            .chain(sides)
            .chain(self.commons.notes(&self.roster, |known| {
                self.move_data(known).map(|data| &*data.name)
            }))
            .collect()
    }

    fn name_of(&self, holder: Holder) -> String {
        holder.name(&self.roster, "Everyone")
    }
}

//! The events that every game has, and their words.

use itertools::Itertools;

use super::{
    Exit, Gone, ItemId, Line, MAX_ROUNDS, Outcome, PokemonId, Role, RollWords, Roster, TrainerId,
    Words,
};
use crate::status::Status;
use crate::types::Type;

#[doc(hidden)]
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    Round(u16),
    OutOfRounds,
    Joined(TrainerId),
    SentOut {
        pokemon: PokemonId,
        replacing: Option<PokemonId>,
    },
    /// A secret choice was made.
    Chose(TrainerId),
    UsedMove {
        user: PokemonId,
        name: String,
        kind: Type,
        target: Option<PokemonId>,
    },
    Held(PokemonId),
    Passed(TrainerId),
    Hurt {
        pokemon: PokemonId,
        amount: u32,
        before: u32,
        after: u32,
        cause: Option<&'static str>,
    },
    Healed {
        pokemon: PokemonId,
        before: u32,
        after: u32,
        cause: Option<&'static str>,
    },
    Fainted(PokemonId),
    Afflicted {
        pokemon: PokemonId,
        status: Status,
    },
    Cured {
        pokemon: PokemonId,
        status: Status,
    },
    UsedItem {
        item: ItemId,
        on: PokemonId,
    },
    ItemKept {
        item: ItemId,
        on: PokemonId,
    },
    Threw {
        trainer: TrainerId,
        ball: ItemId,
        target: PokemonId,
    },
    Gone {
        pokemon: PokemonId,
        how: Gone,
    },
    Left {
        trainer: TrainerId,
        how: Exit,
    },
    /// Explains the roll on a wild Pokémon's list. `picked` counts from 0.
    PickedFromList {
        list: Vec<String>,
        picked: usize,
    },
    /// Explains the roll for a target. `picked` counts from 0.
    PickedTarget {
        among: Vec<PokemonId>,
        picked: usize,
    },
    /// Staff chose in place of the dice.
    Ordered(PokemonId),
    NeedsRuling {
        subject: String,
        text: String,
    },
    Ended(Outcome),
}

impl Event {
    pub(super) fn words(&self, roster: &Roster) -> Words {
        let name = |pokemon: PokemonId| &*roster[pokemon].name;
        let trainer_name = |trainer: TrainerId| &*roster[trainer].name;
        let from = |cause: Option<&str>| {
            cause
                .map(|cause| format!(" from {cause}"))
                .unwrap_or_default()
        };
        Words::note(match *self {
            Self::Round(round) => return Words::Line(Line::Round(round)),
            Self::OutOfRounds => format!("{MAX_ROUNDS} rounds have passed."),
            Self::Joined(trainer) => format!("{} joins the battle.", trainer_name(trainer)),
            Self::SentOut { pokemon, replacing } => {
                let trainer = roster.trainer_of(pokemon);
                let text = match (trainer.role, replacing.map(name)) {
                    (Role::Wild, _) => format!("{} appears!", name(pokemon)),
                    (_, None) => format!("{} sends out {}", trainer.name, name(pokemon)),
                    (_, Some(old)) => format!("{} swaps {old} for {}", trainer.name, name(pokemon)),
                };
                return Words::heading(text, None, Some(pokemon));
            }
            Self::Chose(trainer) => format!("{} has chosen.", trainer_name(trainer)),
            Self::UsedMove {
                user,
                name: ref used,
                kind,
                target,
            } => {
                let on = target
                    .filter(|&target| target != user)
                    .map(|on| format!(" on {}", name(on)));
                let text = format!("{} uses {used}{}", name(user), on.unwrap_or_default());
                return Words::heading(text, Some(kind), Some(user));
            }
            Self::Held(pokemon) => format!("{} holds.", name(pokemon)),
            Self::Passed(trainer) => format!("{} passes.", trainer_name(trainer)),
            Self::Hurt {
                pokemon,
                amount,
                before,
                after,
                cause,
            } => {
                format!(
                    "{} takes {amount}{}: {before} → {after} HP.",
                    name(pokemon),
                    from(cause)
                )
            }
            Self::Healed {
                pokemon,
                before,
                after,
                cause,
            } => {
                let gained = after - before;
                format!(
                    "{} regains {gained}{}: {before} → {after} HP.",
                    name(pokemon),
                    from(cause)
                )
            }
            Self::Fainted(pokemon) => format!("{} faints.", name(pokemon)),
            Self::Afflicted { pokemon, status } => {
                format!("{} is {}.", name(pokemon), status.adjective())
            }
            Self::Cured { pokemon, status } => {
                format!("{} is no longer {}.", name(pokemon), status.adjective())
            }
            Self::UsedItem { item, on } => {
                let trainer = roster.carrier(roster[on].trainer);
                format!(
                    "{} uses {} on {}.",
                    trainer.name,
                    trainer.item_name(item),
                    name(on)
                )
            }
            Self::ItemKept { item, on } => {
                let item = roster.carrier(roster[on].trainer).item_name(item);
                format!(
                    "{item} would do nothing for {}, and stays in the bag.",
                    name(on)
                )
            }
            Self::Threw {
                trainer,
                ball,
                target,
            } => {
                let (thrower, ball) = (trainer_name(trainer), roster[trainer].item_name(ball));
                let text = format!(
                    "{thrower} throws {} at {}",
                    with_article(ball),
                    name(target)
                );
                return Words::heading(text, None, Some(target));
            }
            Self::Gone {
                pokemon,
                how: Gone::Caught(by),
            } => {
                format!("{} caught {}!", trainer_name(by), name(pokemon))
            }
            Self::Gone {
                pokemon,
                how: Gone::Fled,
            } => format!("{} flees.", name(pokemon)),
            Self::Left {
                trainer,
                how: Exit::Ran,
            } => format!("{} gets away.", trainer_name(trainer)),
            Self::Left {
                trainer,
                how: Exit::Forfeited,
            } => {
                format!("{} forfeits.", trainer_name(trainer))
            }
            Self::PickedFromList { ref list, picked } => {
                return pick("Move", list.iter().map(String::as_str).collect(), picked);
            }
            Self::PickedTarget { ref among, picked } => {
                return pick("Target", among.iter().copied().map(name).collect(), picked);
            }
            Self::Ordered(pokemon) => format!("Staff chose for {}.", name(pokemon)),
            Self::NeedsRuling {
                ref subject,
                ref text,
            } => {
                return Words::Line(Line::NeedsRuling(format!("{subject}: {text}")));
            }
            Self::Ended(outcome) => return Words::heading(ending(roster, outcome), None, None),
        })
    }
}

fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(['A', 'E', 'I', 'O', 'U']) {
        "an"
    } else {
        "a"
    };
    format!("{article} {noun}")
}

/// "1 Tackle, 2 Gust".
pub(crate) fn numbered<T: std::fmt::Display>(entries: impl IntoIterator<Item = T>) -> String {
    (1..)
        .zip(entries)
        .map(|(number, entry): (u32, T)| format!("{number} {entry}"))
        .join(", ")
}

fn pick(label: &str, entries: Vec<&str>, picked: usize) -> Words {
    let outcome = entries.get(picked).copied().unwrap_or_default();
    RollWords::new(format!("{label} ({})", numbered(&entries)), outcome).into()
}

pub(crate) fn ending(roster: &Roster, outcome: Outcome) -> String {
    match outcome {
        Outcome::Won(side) => {
            let trainers = roster.trainers().map(|trainer| &roster[trainer]);
            let winners = trainers.filter(|trainer| trainer.side == side && trainer.exit.is_none());
            match winners.map(|trainer| &*trainer.name).collect_vec()[..] {
                [winner] => format!("{winner} wins the battle"),
                ref several => format!("{} win the battle", several.join(" and ")),
            }
        }
        Outcome::Draw => "The battle is a draw".to_owned(),
        Outcome::Escaped => "The battle ends in an escape".to_owned(),
        Outcome::Stopped => "The battle was stopped".to_owned(),
    }
}

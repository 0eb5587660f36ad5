//! Journeys' own events, and their words.

use itertools::Itertools;

use super::Journeys;
use super::accuracy::{Check, effect_name};
use super::damage::DamageSum;
use super::statuses::StatusCheck;
use crate::battle::{PokemonId, RollWords, TrainerId, Words};
use crate::effects::Action;
use crate::levelled::{self, Few};

/// Those whose names end in `Roll` explain the roll just made.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Event {
    Shared(levelled::Event),
    Brings(PokemonId, Few<u8>),
    Ready(TrainerId),
    OpeningRoll {
        face: u32,
        luck: u32,
    },
    OpeningTied,
    WonOpening(TrainerId),
    ChoseOrder {
        trainer: TrainerId,
        goes_first: bool,
    },
    TieRoll {
        among: Few<PokemonId>,
        faces_each: usize,
        winner: PokemonId,
    },
    AccuracyRoll {
        check: Check,
        face: u32,
        /// `None` for a move that rolls no damage.
        critical_from: Option<u32>,
        triggers: Vec<String>,
    },
    DamageRoll(DamageSum),
    EffectRoll {
        action: Action,
        from: u32,
        face: u32,
    },
    StatusRoll {
        check: StatusCheck,
        face: u32,
    },
    Flinches(PokemonId),
}

impl From<levelled::Event> for Event {
    fn from(event: levelled::Event) -> Self {
        Self::Shared(event)
    }
}

impl Event {
    pub(super) fn words(&self, game: &Journeys) -> Words {
        let roster = &game.arena.roster;
        let name = |pokemon: PokemonId| &*roster[pokemon].name;
        match *self {
            Self::Shared(ref event) => event.words(&game.arena),
            Self::Brings(pokemon, _) if roster.is_duel() => {
                Words::note(format!("{} has a new set of moves.", name(pokemon)))
            }
            Self::Brings(pokemon, ref slots) => Words::note(format!(
                "{} brings {}.",
                name(pokemon),
                game.list_moves(pokemon, slots)
            )),
            Self::Ready(trainer) => Words::note(format!("{} is ready.", roster[trainer].name)),
            Self::OpeningRoll { face, luck } => {
                RollWords::new("Opening", format!("{face} + Luck {luck} = {}", face + luck)).into()
            }
            Self::OpeningTied => Words::note("A tie, so both roll again."),
            Self::WonOpening(trainer) => {
                Words::note(format!("{} wins the opening roll.", roster[trainer].name))
            }
            Self::ChoseOrder {
                trainer,
                goes_first,
            } => {
                let place = if goes_first { "first" } else { "second" };
                Words::note(format!(
                    "{} chooses to send out {place}.",
                    roster[trainer].name
                ))
            }
            Self::TieRoll {
                ref among,
                faces_each,
                winner,
            } => {
                let share = |(lowest, &pokemon)| match faces_each {
                    1 => format!("{lowest} {}", name(pokemon)),
                    _ => format!("{lowest}–{} {}", lowest + faces_each - 1, name(pokemon)),
                };
                let shares = (1_usize..)
                    .step_by(faces_each)
                    .zip(among)
                    .map(share)
                    .join(", ");
                RollWords::new(
                    format!("Speed tie ({shares})"),
                    format!("{} goes first", name(winner)),
                )
                .into()
            }
            Self::AccuracyRoll {
                check,
                face,
                critical_from,
                ref triggers,
            } => check.words(face, critical_from, triggers).into(),
            Self::DamageRoll(ref sum) => sum.words().into(),
            Self::EffectRoll { action, from, face } => {
                let verdict = if face >= from {
                    "it happens"
                } else {
                    "no effect"
                };
                RollWords::new(effect_name(action), format!("needs {from} · {verdict}")).into()
            }
            Self::StatusRoll { check, face } => check.words(face).into(),
            Self::Flinches(pokemon) => {
                Words::note(format!("{} flinches, and loses its turn.", name(pokemon)))
            }
        }
    }
}

//! The events that only Guild has, and their words.

use super::Guild;

use super::damage::{Sum, THROUGH_PROTECTION, tenths};
use super::mega::MegaForm;
use super::statuses::{Check, LAST_SLEEP_TURN};
use crate::battle::{PokemonId, RollWords, Words};
use crate::effects::Origin;
use crate::levelled::{self, Gender, describe};

/// Those whose names end in `Roll` explain the roll just made. An `item` is named by the Pokémon
/// that brought it.
#[derive(Debug, Clone)]
pub(crate) enum Event {
    Shared(levelled::Event),
    TieRoll {
        rival: PokemonId,
        first: PokemonId,
    },
    AccuracyRoll {
        target: PokemonId,
        accuracy: i8,
        evasion: i8,
        misses: u32,
        hit: bool,
    },
    CriticalRoll {
        from: u32,
        count: u32,
    },
    Damage(Sum),
    ThroughProtection(u32),
    CheckRoll(Check, bool),
    FastAsleep(PokemonId),
    Flinches(PokemonId),
    ConfusionRoll(u8),
    SelfHit {
        power: u32,
        stage: i8,
        damage: u32,
    },
    GenderRoll {
        eighths: u8,
        gender: Gender,
    },
    CalmsTheWeather(PokemonId, &'static str),
    Shudders(PokemonId, &'static str),
    /// The Pokémon, what it does with the item, and the item.
    Item(PokemonId, &'static str, PokemonId),
    ZPower(PokemonId),
    MegaEvolves(PokemonId),
    StaysUnevolved(PokemonId),
    TakesForm(PokemonId, &'static str),
    GainsAbility(PokemonId, &'static str),
    Knows(PokemonId, String),
    /// An ability or item has changed who goes next, by so many stages of Speed or outright.
    Outpaces(Origin, Option<i8>),
}

impl From<levelled::Event> for Event {
    fn from(event: levelled::Event) -> Self {
        Self::Shared(event)
    }
}

impl Event {
    pub(super) fn words(&self, game: &Guild) -> Words {
        let name = |pokemon: PokemonId| &*game.arena.roster[pokemon].name;
        Words::note(match *self {
            Self::Shared(ref event) => return event.words(&game.arena),
            Self::TieRoll { rival, first } => {
                let outcome = format!("needs an even face · {} goes first", name(first));
                return RollWords::new(format!("Speed tie with {}", name(rival)), outcome).into();
            }
            Self::AccuracyRoll {
                target,
                accuracy,
                evasion,
                misses,
                hit,
            } => {
                let stages = [("Accuracy", accuracy), ("target's Evasion", evasion)]
                    .into_iter()
                    .filter(|(_, stage)| *stage != 0);
                let stages = itertools::join(
                    stages.map(|(stat, stage)| format!("{stat} {}", describe::signed(stage))),
                    ", ",
                );
                let outcome = format!(
                    "needs {} or more ({stages}) · {}",
                    misses + 1,
                    if hit { "hit" } else { "miss" }
                );
                return RollWords::new(format!("To hit {}", name(target)), outcome)
                    .success_from(misses + 1)
                    .into();
            }
            Self::CriticalRoll { from, count } => {
                let needs = if from == 10 {
                    "10".to_owned()
                } else {
                    format!("{from} or more")
                };
                let count = if count == 0 {
                    "not".to_owned()
                } else {
                    count.to_string()
                };
                return RollWords::new("Critical hit", format!("needs {needs} · {count} critical"))
                    .success_from(from)
                    .into();
            }
            Self::Damage(ref sum) => format!("Damage: {sum}"),
            Self::ThroughProtection(damage) => {
                format!("Through protection it does {THROUGH_PROTECTION} of that: {damage}.")
            }
            Self::CheckRoll(check, passed) => return check_words(check, passed).into(),
            Self::FastAsleep(pokemon) => format!(
                "{} sleeps, and has no roll to wake on its first turn.",
                name(pokemon)
            ),
            Self::Flinches(pokemon) => format!("{} flinches, and loses its turn.", name(pokemon)),
            Self::ConfusionRoll(1) => return RollWords::new("Confusion", "lasts 1 turn").into(),
            Self::ConfusionRoll(turns) => {
                return RollWords::new("Confusion", format!("lasts {turns} turns")).into();
            }
            Self::SelfHit {
                power,
                stage,
                damage,
            } => {
                let factor = f64::from(tenths(stage)) / 10.0;
                format!(
                    "Damage: power {power} · × {factor} (Attack {}) = {damage}",
                    describe::signed(stage)
                )
            }
            Self::GenderRoll { eighths, gender } => {
                return RollWords::new("Gender", format!("female on {eighths} or less · {gender}"))
                    .into();
            }
            Self::GainsAbility(pokemon, ability) => {
                format!("{}'s ability is now {ability}.", name(pokemon))
            }
            Self::Knows(pokemon, ref used) => format!("{} knows {used}.", name(pokemon)),
            Self::TakesForm(pokemon, form) => format!("{} becomes {form}.", name(pokemon)),
            Self::StaysUnevolved(pokemon) => format!(
                "{} fights unevolved, since its trainer has had a Mega.",
                name(pokemon)
            ),
            Self::Outpaces(origin, by) => {
                let how = by.map_or("moves it in the order".to_owned(), |by| {
                    format!("makes its Speed {}", describe::signed(by))
                });
                format!("{}'s {} {how}.", name(origin.owner), origin.source.name())
            }
            Self::CalmsTheWeather(pokemon, ability) => format!(
                "{}'s {ability} takes away the weather's effects.",
                name(pokemon)
            ),
            Self::Shudders(pokemon, ability) => format!(
                "{}'s {ability} makes it shudder: a foe has a dangerous move.",
                name(pokemon)
            ),
            Self::Item(pokemon, does, item) => {
                format!("{} {does} {}.", name(pokemon), game.item_name(item))
            }
            Self::ZPower(pokemon) => {
                let text = format!("{} draws on its {}", name(pokemon), game.item_name(pokemon));
                return Words::heading(text, None, Some(pokemon));
            }
            Self::MegaEvolves(pokemon) => {
                let form = game.gear(pokemon).mega.as_ref();
                let is_primal = form.is_some_and(MegaForm::is_primal);
                let verb = match game.item_name(pokemon) {
                    _ if !is_primal => "Mega Evolves".to_owned(),
                    orb if orb.ends_with(" Orb") => format!("draws on its {orb} and reverts"),
                    _ => "reverts".to_owned(),
                };
                let text = match form.filter(|form| form.unevolved.is_none()) {
                    Some(form) => format!("{} {verb} into {}", name(pokemon), form.name),
                    None => format!("{} {verb} as it comes in", name(pokemon)),
                };
                return Words::heading(text, form.map(|form| form.typing.0), Some(pokemon));
            }
        })
    }
}

fn check_words(check: Check, passed: bool) -> RollWords {
    let (label, on_a_pass, on_a_failure) = match check {
        Check::Wake(turn) => (
            format!("Sleep, turn {turn} of at most {}", LAST_SLEEP_TURN - 1),
            "wakes",
            "sleeps on",
        ),
        Check::Thaw => ("Freeze".to_owned(), "thaws", "stays frozen"),
        Check::Confusion => ("Confusion".to_owned(), "acts", "hits itself"),
        Check::Infatuation => (
            "Infatuation".to_owned(),
            "acts",
            "cannot bring itself to move",
        ),
        Check::Paralysis => ("Paralysis".to_owned(), "acts", "cannot move"),
    };
    let needs = match check {
        Check::Thaw => "5".to_owned(),
        _ => check
            .passes_from()
            .map_or("an even face".to_owned(), |from| format!("{from} or more")),
    };
    let outcome = format!(
        "needs {needs} · {}",
        if passed { on_a_pass } else { on_a_failure }
    );
    RollWords {
        success_from: check.passes_from(),
        ..RollWords::new(label, outcome)
    }
}

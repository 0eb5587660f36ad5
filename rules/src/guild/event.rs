//! The events that only Guild has, and their words.

use super::Guild;
use super::climate::terrain_name;
use super::damage::{Sum, THROUGH_PROTECTION, tenths};
use super::statuses::{Check, LAST_SLEEP_TURN};
use crate::battle::{PokemonId, RollWords, Words};
use crate::effects::{Terrain, Weather};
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
    /// With the rounds that it lasts, if it runs out.
    Weather(Option<Weather>, Option<u8>),
    /// With the standing weather, which returns.
    WeatherEnds(Weather, Option<Weather>),
    Terrain(Option<Terrain>, Option<u8>),
    Triggered(PokemonId, &'static str),
    /// Whether the ability or item of that name acts, at that percentage.
    ChanceRoll(PokemonId, &'static str, u8, bool),
    CalmsTheWeather(PokemonId, &'static str),
    Shudders(PokemonId, &'static str),
    /// The Pokémon, what it does with the item, and the item.
    Item(PokemonId, &'static str, PokemonId),
    ZPower(PokemonId),
    MegaEvolves(PokemonId),
}

impl From<levelled::Event> for Event {
    fn from(event: levelled::Event) -> Self {
        Self::Shared(event)
    }
}

impl Event {
    pub(super) fn words(&self, game: &Guild) -> Words {
        let name = |pokemon: PokemonId| &*game.arena.roster[pokemon].name;
        let lasting = |rounds: Option<u8>| {
            rounds
                .map(|n| format!(" for {}", describe::rounds(n)))
                .unwrap_or_default()
        };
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
            Self::Weather(Some(weather), rounds) => {
                format!("The weather is {weather}{}.", lasting(rounds))
            }
            Self::Weather(None, _) => "The weather is clear.".to_owned(),
            Self::WeatherEnds(ended, None) => format!("The weather clears: no more {ended}."),
            Self::WeatherEnds(ended, Some(standing)) => {
                format!("The weather turns from {ended} back to {standing}.")
            }
            Self::Terrain(Some(terrain), rounds) => format!(
                "{} covers the field{}.",
                terrain_name(terrain),
                lasting(rounds)
            ),
            Self::Terrain(None, _) => "The terrain fades.".to_owned(),
            Self::Triggered(pokemon, source) => format!("{}'s {source} activates.", name(pokemon)),
            Self::ChanceRoll(_, ability, percent, happens) => {
                return levelled::percent_words(ability, percent, happens);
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
                let text = format!(
                    "{} Mega Evolves into {}",
                    name(pokemon),
                    form.map_or("", |form| &form.name)
                );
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

//! Weather and terrain: what is there, and how long it stays.

use enumset::enum_set;
use serde::{Deserialize, Serialize};

use super::{Obstacle, Terrain, Weather, Weathers};

pub(crate) const ROUNDS: u8 = 5;
const STRONG: Weathers = enum_set!(Weather::HarshSun | Weather::HeavyRain | Weather::StrongWinds);

/// What staff can set, in the order of [`Climate::rule`]: each with the names that they may type.
pub(crate) const FIELDS: &[&[&str]] = &[
    &["none", "clear", "no-weather"],
    &["sun", "sunny", "intense-sunlight"],
    &["rain"],
    &["sandstorm", "sand"],
    &["hail"],
    &["harsh-sun", "harsh-sunlight", "extremely-harsh-sunlight"],
    &["heavy-rain"],
    &["strong-winds"],
    &["no-terrain"],
    &["electric", "electric-terrain"],
    &["grassy", "grassy-terrain"],
    &["misty", "misty-terrain"],
    &["psychic", "psychic-terrain"],
    &["snow"],
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Climate {
    /// The place's own weather, which returns when another passes.
    standing: Option<Weather>,
    weather: Option<Spell<Weather>>,
    terrain: Option<Spell<Terrain>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Spell<T> {
    kind: T,
    /// `None` for what does not run out.
    rounds: Option<u8>,
}

/// A change of the climate. A number is the rounds that it lasts, if it runs out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shift {
    Weather(Option<Weather>, Option<u8>),
    /// With the standing weather, which returns.
    WeatherEnds(Weather, Option<Weather>),
    Terrain(Option<Terrain>, Option<u8>),
}

impl<T: Copy> Spell<T> {
    /// Counts a round off, and returns the kind if that was its last.
    fn tick(spell: &mut Option<Self>) -> Option<T> {
        let rounds = spell.as_mut()?.rounds.as_mut()?;
        *rounds = rounds.saturating_sub(1);
        spell
            .take_if(|spell| spell.rounds == Some(0))
            .map(|spell| spell.kind)
    }
}

impl Climate {
    /// Whether or not an ability suppresses it.
    #[inline]
    pub fn weather(&self) -> Option<Weather> {
        self.weather.map(|spell| spell.kind).or(self.standing)
    }

    #[inline]
    pub fn terrain(&self) -> Option<Terrain> {
        self.terrain.map(|spell| spell.kind)
    }

    /// One that lasts while a Pokémon keeps it up.
    pub fn strong_weather(&self) -> Option<Weather> {
        self.weather
            .filter(|spell| spell.rounds.is_none())
            .map(|spell| spell.kind)
    }

    pub fn resists(&self, weather: Weather) -> Option<Obstacle> {
        match self.weather()? {
            now if now == weather => Some(Obstacle::NoChange),
            now if STRONG.contains(now) && !STRONG.contains(weather) => {
                Some(Obstacle::Because("the weather is too strong to change"))
            }
            _ => None,
        }
    }

    pub fn start_weather(&mut self, kind: Weather, rounds: u8) -> Shift {
        let rounds = (!STRONG.contains(kind)).then_some(rounds);
        self.weather = Some(Spell { kind, rounds });
        Shift::Weather(Some(kind), rounds)
    }

    pub fn end_weather(&mut self) -> Option<Shift> {
        Some(Shift::WeatherEnds(self.weather.take()?.kind, self.standing))
    }

    pub fn lay_terrain(&mut self, terrain: Option<Terrain>, rounds: Option<u8>) -> Shift {
        self.terrain = terrain.map(|kind| Spell { kind, rounds });
        Shift::Terrain(terrain, rounds)
    }

    /// Sets one of [`FIELDS`], which stands until staff change it.
    pub fn rule(&mut self, field: usize) -> Shift {
        use {Terrain::*, Weather::*};
        let weather = match field {
            0 => None,
            1..=7 => {
                Some([Sun, Rain, Sandstorm, Hail, HarshSun, HeavyRain, StrongWinds][field - 1])
            }
            8 => return self.lay_terrain(None, None),
            9..=12 => {
                return self.lay_terrain(Some([Electric, Grassy, Misty, Psychic][field - 9]), None);
            }
            _ => Some(Snow),
        };
        (self.standing, self.weather) = (weather, None);
        Shift::Weather(weather, None)
    }

    /// Counts a round off, and returns what has ended.
    #[inline]
    pub fn tick(&mut self) -> [Option<Shift>; 2] {
        [
            Spell::tick(&mut self.weather).map(|ended| Shift::WeatherEnds(ended, self.standing)),
            Spell::tick(&mut self.terrain).map(|_| Shift::Terrain(None, None)),
        ]
    }

    pub fn notes(&self, is_suppressed: bool) -> impl Iterator<Item = String> + use<> {
        let left = |rounds: Option<u8>| {
            rounds
                .map(|n| format!(" ({})", in_rounds(n)))
                .unwrap_or_default()
        };
        let weather = self.weather().map(|kind| {
            let suppressed = if is_suppressed { ", suppressed" } else { "" };
            format!(
                "{kind}{}{suppressed}",
                left(self.weather.and_then(|spell| spell.rounds))
            )
        });
        let terrain =
            (self.terrain).map(|spell| format!("{}{}", spell.kind.name(), left(spell.rounds)));
        weather.into_iter().chain(terrain)
    }
}

pub(crate) fn in_rounds(count: u8) -> String {
    format!("{count} round{}", if count == 1 { "" } else { "s" })
}

impl std::fmt::Display for Shift {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let lasting = |rounds: Option<u8>| {
            rounds
                .map(|n| format!(" for {}", in_rounds(n)))
                .unwrap_or_default()
        };
        match *self {
            Self::Weather(Some(weather), rounds) => {
                write!(f, "The weather is {weather}{}.", lasting(rounds))
            }
            Self::Weather(None, _) => f.write_str("The weather is clear."),
            Self::WeatherEnds(ended, None) => write!(f, "The weather clears: no more {ended}."),
            Self::WeatherEnds(ended, Some(standing)) => {
                write!(f, "The weather turns from {ended} back to {standing}.")
            }
            Self::Terrain(Some(terrain), rounds) => {
                write!(f, "{} covers the field{}.", terrain.name(), lasting(rounds))
            }
            Self::Terrain(None, _) => f.write_str("The terrain fades."),
        }
    }
}

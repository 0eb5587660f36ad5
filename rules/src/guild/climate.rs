//! Weather and terrain: what is there, how long it stays, and what it does each round.

use enumset::enum_set;
use serde::{Deserialize, Serialize};

use super::{Event, Guild, GuildTable};
use crate::battle::PokemonId;
use crate::effects::{Action, Fraction, Hook, Response, Terrain, Trigger, Weather, Weathers, own};
use crate::levelled::{Mechanics, Obstacle, describe, is_grounded};
use crate::types::{Type, Typing};

const ROUNDS: u8 = 5;
const STRONG: Weathers = enum_set!(Weather::HarshSun | Weather::HeavyRain | Weather::StrongWinds);
const EACH_ROUND: Fraction = Fraction(1, 16);

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Climate {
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
    pub fn standing(weather: Option<Weather>) -> Self {
        Self {
            standing: weather,
            ..Self::default()
        }
    }

    /// Whether or not an ability suppresses it.
    pub fn weather(&self) -> Option<Weather> {
        self.weather.map(|spell| spell.kind).or(self.standing)
    }

    pub fn terrain(&self) -> Option<Terrain> {
        self.terrain.map(|spell| spell.kind)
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
}

pub(super) fn terrain_name(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Electric => "Electric Terrain",
        Terrain::Grassy => "Grassy Terrain",
        Terrain::Misty => "Misty Terrain",
        Terrain::Psychic => "Psychic Terrain",
    }
}

/// A sandstorm spares these types, and raises their Special Defense.
pub(super) fn likes_sand(typing: Typing) -> bool {
    typing
        .iter()
        .any(|kind| matches!(kind, Type::Ground | Type::Rock | Type::Steel))
}

impl Guild {
    /// The terrain, if the Pokémon is on the ground and not hiding.
    pub(super) fn terrain_under(&self, pokemon: PokemonId) -> Option<Terrain> {
        let touches = || self.arena[pokemon].stay.hiding.is_none() && is_grounded(self, pokemon);
        self.climate.terrain().filter(|_| touches())
    }

    pub(super) fn start_weather(&mut self, kind: Weather, table: &mut GuildTable) {
        let rounds = (!STRONG.contains(kind)).then_some(ROUNDS);
        self.climate.weather = Some(Spell { kind, rounds });
        table.tell(|| Event::Weather(Some(kind), rounds));
    }

    /// Staff's weather stands until they change it.
    pub(super) fn rule_weather(&mut self, weather: Option<Weather>, table: &mut GuildTable) {
        (self.climate.standing, self.climate.weather) = (weather, None);
        table.tell(|| Event::Weather(weather, None));
    }

    pub(super) fn start_terrain(&mut self, terrain: Option<Terrain>, table: &mut GuildTable) {
        self.lay_terrain(terrain, Some(ROUNDS), table);
    }

    pub(super) fn lay_terrain(
        &mut self,
        terrain: Option<Terrain>,
        rounds: Option<u8>,
        table: &mut GuildTable,
    ) {
        self.climate.terrain = terrain.map(|kind| Spell { kind, rounds });
        table.tell(|| Event::Terrain(terrain, rounds));
    }

    /// A strong weather lasts only while a Pokémon on the field has the ability that brings it.
    pub(super) fn fade_strong_weather(&mut self, table: &mut GuildTable) {
        let Some(Spell { kind, rounds: None }) = self.climate.weather else {
            return;
        };
        let brings = Response::Do(own(Action::SetWeather(kind)));
        if !self.anyone_has(Hook::On(Trigger::Entry, brings)) {
            self.climate.weather = None;
            table.tell(|| Event::WeatherEnds(kind, self.climate.standing));
        }
    }

    pub(super) fn expose(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        let typing = || self.arena[pokemon].typing();
        let harm = match self.weather() {
            Some(Weather::Sandstorm) if !likes_sand(typing()) => Some("the sandstorm"),
            Some(Weather::Hail) if !typing().has(Type::Ice) => Some("the hail"),
            _ => None,
        };
        if let Some(cause) = harm {
            self.play(table).hurt_share(pokemon, EACH_ROUND, cause);
        }
        if self.terrain_under(pokemon) == Some(Terrain::Grassy) {
            self.play(table)
                .heal_share(pokemon, EACH_ROUND, terrain_name(Terrain::Grassy));
        }
    }

    pub(super) fn tick_climate(&mut self, table: &mut GuildTable) {
        if let Some(ended) = Spell::tick(&mut self.climate.weather) {
            table.tell(|| Event::WeatherEnds(ended, self.climate.standing));
        }
        if Spell::tick(&mut self.climate.terrain).is_some() {
            table.tell(|| Event::Terrain(None, None));
        }
    }

    pub(super) fn climate_notes(&self) -> impl Iterator<Item = String> {
        let left = |rounds: Option<u8>| {
            rounds
                .map(|n| format!(" ({})", describe::rounds(n)))
                .unwrap_or_default()
        };
        let weather = self.climate.weather().map(|kind| {
            let suppressed = if self.weather().is_none() {
                ", suppressed"
            } else {
                ""
            };
            format!(
                "{kind}{}{suppressed}",
                left(self.climate.weather.and_then(|spell| spell.rounds))
            )
        });
        let terrain = self
            .climate
            .terrain
            .map(|spell| format!("{}{}", terrain_name(spell.kind), left(spell.rounds)));
        weather.into_iter().chain(terrain)
    }
}

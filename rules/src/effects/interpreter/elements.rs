//! What weather and terrain do.

use enumset::enum_set;

use super::{
    Deed, Interpreter, Note, Obstacle, Occasion, Units, Use, bears, is_grounded, priority, types,
};
use crate::battle::PokemonId;
use crate::cold::rarely;
use crate::effects::climate::{ROUNDS, Shift};
use crate::effects::{Bonus, Flag, Fraction, Hiding, Portion, Stat, Terrain, Trait, Weather};
use crate::status::{MAJOR, Status};
use crate::types::{Type, Types};

const EACH_ROUND: Portion = Portion::Trickle(Fraction(1, 16));
/// A sandstorm spares these types, and raises their Special Defense.
const SANDY: Types = enum_set!(Type::Ground | Type::Rock | Type::Steel);

/// What the weather or the terrain makes of a move's type. Each game has its own figures for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sway {
    Boosts,
    Weakens,
}

/// The weather that has an effect now.
#[inline]
pub fn weather(game: &impl Units) -> Option<Weather> {
    let is_calmed = || {
        game.roster()
            .fighters()
            .any(|one| bears(game, one, Trait::SuppressesWeather))
    };
    (game.commons().climate.weather()).filter(|_| !rarely(is_calmed))
}

/// The terrain, if the Pokémon is on the ground and not hiding.
#[inline]
pub fn terrain_under(game: &impl Units, pokemon: PokemonId) -> Option<Terrain> {
    let touches = || game.hiding(pokemon).is_none() && is_grounded(game, pokemon);
    game.commons().climate.terrain().filter(|_| rarely(touches))
}

#[inline]
pub fn weather_sway(game: &impl Units, blow: &Use) -> Option<(Weather, Sway)> {
    let now = weather(game)?;
    let sway = match (
        Weather::SUNNY.contains(now),
        Weather::RAINY.contains(now),
        blow.used.kind,
    ) {
        (true, ..) if blow.used.flags.contains(Flag::ThrivesInSun) => Sway::Boosts,
        (true, _, Type::Fire) | (_, true, Type::Water) => Sway::Boosts,
        (true, _, Type::Water) | (_, true, Type::Fire) => Sway::Weakens,
        _ => return None,
    };
    Some((now, sway))
}

#[inline]
pub fn terrain_sway(game: &impl Units, blow: &Use) -> Option<(Terrain, Sway)> {
    let terrain = game.commons().climate.terrain()?;
    let (on_it, sway) = match (terrain, blow.used.kind) {
        (Terrain::Electric, Type::Electric)
        | (Terrain::Grassy, Type::Grass)
        | (Terrain::Psychic, Type::Psychic) => (blow.user, Sway::Boosts),
        (Terrain::Misty, Type::Dragon) => (blow.target, Sway::Weakens),
        _ => return None,
    };
    Some((terrain_under(game, on_it)?, sway))
}

/// Both, by their names.
#[inline]
pub fn sways<G: Units>(
    game: &G,
    blow: &Use,
) -> impl Iterator<Item = (&'static str, Sway)> + use<G> {
    let weather = weather_sway(game, blow).map(|(weather, sway)| (weather.into(), sway));
    weather
        .into_iter()
        .chain(terrain_sway(game, blow).map(|(terrain, sway)| (terrain.name(), sway)))
}

/// The stage that a sandstorm adds to this stat.
#[inline]
pub fn sand_stage(game: &impl Units, pokemon: PokemonId, stat: Stat) -> i8 {
    let in_sand = stat == Stat::SpecialDefense && weather(game) == Some(Weather::Sandstorm);
    (in_sand && !types(game, pokemon).is_disjoint(SANDY)).into()
}

/// Why the weather or the terrain keeps a status off.
pub(super) fn ward(game: &impl Units, on: PokemonId, status: Status) -> Option<Obstacle> {
    let is_ailment = (MAJOR | Status::DeadlyBurn | Status::Confusion).contains(status);
    match (status, terrain_under(game, on)) {
        (Status::Sleep, Some(terrain @ Terrain::Electric)) => {
            Some(Obstacle::Shield(terrain.name()))
        }
        (_, Some(terrain @ Terrain::Misty)) if is_ailment => Some(Obstacle::Shield(terrain.name())),
        (Status::Frozen, _) if weather(game).is_some_and(|now| Weather::SUNNY.contains(now)) => {
            Some(Obstacle::Shield("the sunlight"))
        }
        _ => None,
    }
}

/// Why they keep a move off.
#[inline]
pub(super) fn stops(game: &impl Units, blow: &Use) -> Option<Obstacle> {
    match (
        weather(game).filter(|_| blow.used.is_damaging),
        blow.used.kind,
    ) {
        (Some(Weather::HarshSun), Type::Water) => {
            Some(Obstacle::Because("the harsh sun dries the water up"))
        }
        (Some(Weather::HeavyRain), Type::Fire) => {
            Some(Obstacle::Because("the heavy rain puts the fire out"))
        }
        _ => (terrain_under(game, blow.target) == Some(Terrain::Psychic)
            && game.roster().are_foes(blow.user, blow.target)
            && priority(game, blow.user, || blow.used) > 0)
            .then_some(Obstacle::Shield(Terrain::Psychic.name())),
    }
}

impl<G: Units> Interpreter<'_, '_, G> {
    pub fn tell_shift(&mut self, shift: Shift) {
        self.note(|| Note::Climate(shift));
    }

    /// Staff set one of [`FIELDS`](crate::effects::climate::FIELDS).
    pub fn rule_field(&mut self, field: usize) {
        let shift = self.game.commons_mut().climate.rule(field);
        self.tell_shift(shift);
    }

    pub(super) fn set_weather(&mut self, kind: Weather, deed: Deed) {
        let rounds = self.climate_rounds(deed);
        let shift = self.game.commons_mut().climate.start_weather(kind, rounds);
        self.tell_shift(shift);
    }

    pub(super) fn set_terrain(&mut self, terrain: Option<Terrain>, deed: Deed) {
        let rounds = self.climate_rounds(deed);
        let shift = self
            .game
            .commons_mut()
            .climate
            .lay_terrain(terrain, Some(rounds));
        self.tell_shift(shift);
    }

    /// Only a strong weather has no end, so any other gets the most rounds that can be counted.
    fn climate_rounds(&mut self, deed: Deed) -> u8 {
        let rounds = deed.lasts.map_or(ROUNDS, |own| own.unwrap_or(u8::MAX));
        self.lengthened(rounds, deed)
    }

    /// How long something lasts that would last `rounds`, with its starter's item.
    pub(super) fn lengthened(&mut self, rounds: u8, deed: Deed) -> u8 {
        let at = Occasion {
            action: Some(deed.action),
            ..Occasion::between(deed.user, deed.on)
        };
        rounds.saturating_add_signed(self.add_up(Bonus::Rounds, &at))
    }

    /// What the weather and the terrain do at the end of a round.
    #[inline]
    pub fn expose_everyone(&mut self) {
        let climate = &self.game.commons().climate;
        if climate.weather().is_some() || climate.terrain().is_some() {
            for pokemon in self.game.everyone() {
                self.expose(pokemon);
            }
        }
    }

    #[cold]
    fn expose(&mut self, pokemon: PokemonId) {
        let harm = match weather(self.game) {
            Some(Weather::Sandstorm) => Some((SANDY, "the sandstorm")),
            Some(Weather::Hail) => Some((Type::Ice.into(), "the hail")),
            _ => None,
        };
        let max_hp = self.game.roster()[pokemon].max_hp;
        if let Some((spared, cause)) = harm
            && types(self.game, pokemon).is_disjoint(spared)
            && !matches!(
                self.game.hiding(pokemon),
                Some(Hiding::Underground | Hiding::Underwater)
            )
            && !self.invokes(Trait::Weatherproof, &Occasion::of(pokemon))
        {
            let amount = G::points(EACH_ROUND, max_hp, (pokemon, cause), self.table);
            self.harm(pokemon, amount, Some(cause));
        }
        if terrain_under(self.game, pokemon) == Some(Terrain::Grassy) && self.can_heal(pokemon) {
            let cause = Terrain::Grassy.name();
            let amount = G::points(EACH_ROUND, max_hp, (pokemon, cause), self.table);
            self.heal(pokemon, amount, Some(cause));
        }
    }

    #[inline]
    pub(super) fn count_down_the_climate(&mut self) {
        for shift in self.game.commons_mut().climate.tick().into_iter().flatten() {
            self.tell_shift(shift);
        }
    }
}

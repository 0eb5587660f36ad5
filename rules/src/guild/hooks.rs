//! Guild's answers to what the shared rules ask of a game.

use super::climate::terrain_name;
use super::damage::THROUGH_PROTECTION;
use super::sheet::Gear;
use super::{Event, Guild, GuildTable};
use crate::battle::{PokemonId, RollKind};
use crate::effects::{
    Action, Chance, Firing, Hook, Moves, Passive, Stat, Terrain, Weather, find_hook,
};
use crate::levelled::{Arena, Mechanics, Obstacle, Strike, has_action};
use crate::status::Status;
use crate::types::Type;

/// In ten.
const MOST_MISSES: u32 = 9;

impl Mechanics for Guild {
    type Variant = Gear;

    const SIMULTANEOUS: bool = true;

    fn arena(&self) -> &Arena<Gear> {
        &self.arena
    }

    fn arena_mut(&mut self) -> &mut Arena<Gear> {
        &mut self.arena
    }

    fn speed(&self, pokemon: PokemonId) -> i32 {
        let it = &self.arena[pokemon];
        self.arena.with_tailwind(
            pokemon,
            i32::from(it.level()) + 10 * i32::from(it.stage(Stat::Speed)),
        )
    }

    fn accuracy(&mut self, strike: &mut Strike, table: &mut GuildTable) -> bool {
        let accuracy = self.arena[strike.user].stage(Stat::Accuracy).min(0);
        let evasion = if strike.ignores_stages {
            0
        } else {
            self.arena[strike.target].stage(Stat::Evasion).max(0)
        };
        let misses = u32::from(evasion.abs_diff(accuracy)).min(MOST_MISSES);
        if misses == 0 {
            return true;
        }
        let hit = table.die(strike.user, RollKind::Accuracy, 10) > misses;
        table.tell(|| Event::AccuracyRoll {
            target: strike.target,
            accuracy,
            evasion,
            misses,
            hit,
        });
        hit
    }

    fn damage(&mut self, strike: &Strike, table: &mut GuildTable) -> u32 {
        self.roll_damage(strike, table)
    }

    fn fixed_damage(&mut self, strike: &Strike, damage: u32, table: &mut GuildTable) -> u32 {
        if !self.is_z_move_through_protection(strike) {
            return damage;
        }
        let reduced = THROUGH_PROTECTION.of(damage);
        table.tell(|| Event::ThroughProtection(reduced));
        reduced
    }

    /// The rulebook's Agility is worth ten levels, so every change of Speed is one stage.
    fn stage_change(stat: Stat, by: i8) -> i8 {
        if stat == Stat::Speed { by.signum() } else { by }
    }

    fn trap(&self, pokemon: PokemonId) -> Option<&'static str> {
        self.trapped_by(pokemon)
    }

    fn weather(&self) -> Option<Weather> {
        self.climate
            .weather()
            .filter(|_| !self.anyone_has(Hook::SuppressesWeather))
    }

    fn terrain(&self) -> Option<Terrain> {
        self.climate.terrain()
    }

    fn holds_item(&self, pokemon: PokemonId) -> bool {
        self.member(pokemon).holds.is_some()
    }

    #[inline]
    fn passives(&self, pokemon: PokemonId) -> [Option<Passive>; 2] {
        // Every move asks several times, and a wild Pokémon seldom has either.
        let (gear, member) = (self.gear(pokemon), self.member(pokemon));
        if gear.ability.is_none() && !member.is_mega && member.holds.is_none() {
            return [None, None];
        }
        [self.ability(pokemon), self.held_item(pokemon)]
    }

    fn passive_acts(&mut self, firing: Firing, chance: Chance, table: &mut GuildTable) -> bool {
        self.reveal(firing, chance, table)
    }

    fn stops(&self, strike: &Strike) -> Option<Obstacle> {
        let Strike {
            user, target, data, ..
        } = *strike;
        let pranks = |_, hook: &Hook| matches!(hook, Hook::Hastens(Moves::Support, ..));
        let is_prank = || !data.is_damaging() && find_hook(self, user, pranks).is_some();
        match (self.weather().filter(|_| data.is_damaging()), strike.kind) {
            (Some(Weather::HarshSun), Type::Water) => {
                Some(Obstacle::Because("the harsh sun dries the water up"))
            }
            (Some(Weather::HeavyRain), Type::Fire) => {
                Some(Obstacle::Because("the heavy rain puts the fire out"))
            }
            _ if !self.arena.are_foes(user, target) => None,
            _ if self.terrain_under(target) == Some(Terrain::Psychic)
                && self.priority(user, data) > 0 =>
            {
                Some(Obstacle::Shield(terrain_name(Terrain::Psychic)))
            }
            _ if is_prank() && self.arena[target].typing().has(Type::Dark) => {
                Some(Obstacle::Type(Type::Dark))
            }
            _ => None,
        }
    }

    fn wards(&self, pokemon: PokemonId, status: Status, source: PokemonId) -> Option<Obstacle> {
        self.ward(pokemon, status, source)
    }

    fn own_obstacle(&self, action: Action, user: PokemonId, on: PokemonId) -> Option<Obstacle> {
        let changes = match action {
            Action::SetWeather(weather) => return self.climate.resists(weather),
            Action::SetTerrain(terrain) => terrain != self.climate.terrain(),
            Action::Item(fate) => self.can_meet_fate(fate, user, on),
            _ => false,
        };
        (!changes).then_some(Obstacle::NoChange)
    }

    fn own_outcome(
        &mut self,
        action: Action,
        user: PokemonId,
        on: PokemonId,
        table: &mut GuildTable,
    ) {
        match action {
            Action::SetWeather(weather) => self.start_weather(weather, table),
            Action::SetTerrain(terrain) => self.start_terrain(terrain, table),
            Action::Item(fate) => self.meet_fate(fate, user, on, table),
            _ => {}
        }
    }

    fn before_strike(&mut self, strike: &Strike, table: &mut GuildTable) {
        if has_action(strike.data, Action::Inflict(Status::Infatuation)) {
            self.settle_gender(strike.user, table);
            self.settle_gender(strike.target, table);
        }
    }

    fn after_hit(&mut self, strike: &Strike, dealt: u32, table: &mut GuildTable) {
        if dealt > 0 {
            self.answer_hit(strike, table);
        }
    }

    fn afflicted(
        &mut self,
        pokemon: PokemonId,
        status: Status,
        source: PokemonId,
        table: &mut GuildTable,
    ) {
        self.begin_status(pokemon, status, source, table);
    }

    fn entered(&mut self, pokemon: PokemonId, _after: Option<PokemonId>, table: &mut GuildTable) {
        let below_half = self.is_below_half(pokemon);
        let member = self.member_mut(pokemon);
        (member.is_new, member.below_half) = (true, below_half);
        self.gain_mega_stages(pokemon, table);
    }

    fn left(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        self.seat_of_mut(pokemon)
            .order
            .take_if(|order| order.pokemon == pokemon);
        self.part_from(pokemon, table);
    }
}

//! The points at which abilities and held items act.

use super::abilities::{Ability, Hook, Prey};
use super::held::ItemHook;
use super::{Event, Guild, GuildTable};
use crate::battle::{PokemonId, RollKind};
use crate::dex::MoveData;
use crate::effects::{Action, Flag, Lingering, Stats};
use crate::levelled::{
    MAJOR, Mechanics, Obstacle, Strike, has_action, is_grounded, matchup, obstacle,
};
use crate::types::Type;

impl Guild {
    /// The automated ability that a Pokémon has now.
    fn ability(&self, pokemon: PokemonId) -> Option<Ability> {
        let gear = self.gear(pokemon);
        let ability = match &gear.mega {
            Some(mega) if self.member(pokemon).is_mega => mega.ability,
            _ => gear.ability,
        };
        let lost = Lingering::AbilitySuppressed | Lingering::Insomnia;
        ability.filter(|_| self.arena[pokemon].stay.lingering.set().is_disjoint(lost))
    }

    /// What its ability does, each with the ability's name.
    pub(super) fn hooks(
        &self,
        pokemon: PokemonId,
    ) -> impl Iterator<Item = (&'static str, Hook)> + use<> {
        let (name, hooks) = self
            .ability(pokemon)
            .map(|ability| (ability.name(), ability.hooks()))
            .unwrap_or_default();
        hooks.iter().map(move |&hook| (name, hook))
    }

    pub(super) fn ability_with(&self, pokemon: PokemonId, wanted: Hook) -> Option<&'static str> {
        self.hooks(pokemon)
            .find(|(_, hook)| *hook == wanted)
            .map(|(name, _)| name)
    }

    pub(super) fn anyone_has(&self, hook: Hook) -> bool {
        self.arena
            .roster
            .fighters()
            .any(|pokemon| self.ability_with(pokemon, hook).is_some())
    }

    /// Lets abilities and items answer whatever has happened since the last call.
    pub(super) fn react(&mut self, table: &mut GuildTable) {
        self.fade_strong_weather(table);
        // The slowest acts last, so its weather is the one that stays.
        while let Some(newcomer) = self.fastest(|pokemon| self.member(pokemon).is_new) {
            self.member_mut(newcomer).is_new = false;
            self.greet(newcomer, table);
        }
        self.each_fighter(|game, pokemon| {
            game.eat_berry_if_needed(pokemon, table);
            let below_half = game.is_below_half(pokemon);
            let was_below = std::mem::replace(&mut game.member_mut(pokemon).below_half, below_half);
            if below_half
                && !was_below
                && let Some(name) = game.ability_with(pokemon, Hook::Retreats)
            {
                game.trigger(pokemon, name, Action::SwitchOut, table);
            }
        });
    }

    pub(super) fn is_below_half(&self, pokemon: PokemonId) -> bool {
        self.arena.roster[pokemon].hp < self.arena.roster[pokemon].max_hp.div_ceil(2)
    }

    fn greet(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        for (name, hook) in self.hooks(pokemon) {
            match hook {
                Hook::OnEntry(action) => self.trigger(pokemon, name, action, table),
                Hook::SuppressesWeather => table.tell(|| Event::CalmsTheWeather(pokemon, name)),
                Hook::SensesDanger if self.is_threatened(pokemon) => {
                    table.tell(|| Event::Shudders(pokemon, name))
                }
                _ => {}
            }
        }
    }

    fn is_threatened(&self, pokemon: PokemonId) -> bool {
        let threatens = |data: &MoveData| {
            let steps = matchup(self, data, data.kind, pokemon);
            data.is_damaging()
                && steps.is_ok_and(|steps| steps > 0 || has_action(data, Action::OneHitKnockOut))
        };
        self.arena
            .roster
            .foes_of(pokemon)
            .any(|foe| self.arena[foe].sheet.moves.iter().any(threatens))
    }

    /// An ability or item of that name acts for its holder, unless that would change nothing.
    fn trigger(
        &mut self,
        pokemon: PokemonId,
        name: &'static str,
        action: Action,
        table: &mut GuildTable,
    ) {
        if obstacle(self, action, pokemon, pokemon) != Some(Obstacle::NoChange) {
            table.tell(|| Event::Triggered(pokemon, name));
            self.play(table).attempt(action, pokemon, pokemon);
        }
    }

    /// Rolls for an ability's effect on `on`, if it would do anything.
    fn try_luck(
        &mut self,
        holder: PokemonId,
        chance: (&'static str, u8),
        action: Action,
        on: PokemonId,
        table: &mut GuildTable,
    ) {
        let (ability, percent) = chance;
        if obstacle(self, action, holder, on).is_none() {
            let happens = table.die(holder, RollKind::Effect, 100) <= percent.into();
            table.tell(|| Event::AbilityRoll {
                holder,
                ability,
                percent,
                happens,
            });
            if happens {
                self.play(table).attempt(action, holder, on);
            }
        }
    }

    pub(super) fn answer_hit(&mut self, strike: &Strike, table: &mut GuildTable) {
        let (attacker, holder) = (strike.user, strike.target);
        for (name, hook) in self.hooks(holder) {
            match hook {
                Hook::WhenHit(action) => self.trigger(holder, name, action, table),
                Hook::OnContact(status, percent) if strike.data.flags.contains(Flag::Contact) => {
                    for _ in 0..strike.hits {
                        self.try_luck(
                            holder,
                            (name, percent),
                            Action::Inflict(status),
                            attacker,
                            table,
                        );
                    }
                }
                _ => {}
            }
        }
        let (action, leaver) = match self.item_hook(holder) {
            Some(ItemHook::RepelsAttacker) => (Action::ForceSwitch, attacker),
            Some(ItemHook::EjectsHolder) => (Action::SwitchOut, holder),
            _ => return,
        };
        let roster = &self.arena.roster;
        if roster.is_fighting(holder)
            && roster.is_fighting(leaver)
            && roster.bench(roster[leaver].trainer).next().is_some()
        {
            self.use_up_item(holder, table);
            self.play(table).attempt(action, holder, leaver);
        }
    }

    pub(super) fn shed_status(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        for (name, hook) in self.hooks(pokemon) {
            if let Hook::Sheds(percent) = hook {
                self.try_luck(
                    pokemon,
                    (name, percent),
                    Action::Cure(MAJOR),
                    pokemon,
                    table,
                );
            }
        }
    }

    pub(super) fn suffer_item(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        if let Some(item) = self.held_item(pokemon)
            && let ItemHook::Inflicts(status) = item.hook()
            && obstacle(self, Action::Inflict(status), pokemon, pokemon).is_none()
        {
            self.trigger(pokemon, item.into(), Action::Inflict(status), table);
        }
    }

    pub(super) fn trapped_by(&self, pokemon: PokemonId) -> Option<&'static str> {
        let typing = self.arena[pokemon].typing();
        if typing.has(Type::Ghost) || self.item_hook(pokemon) == Some(ItemHook::SlipsTraps) {
            return None;
        }
        let catches = |hook: Hook| match hook {
            Hook::Traps(Prey::Unlike) => self.ability_with(pokemon, hook).is_none(),
            Hook::Traps(Prey::OnTheGround) => is_grounded(self, pokemon),
            Hook::Traps(Prey::Of(kind)) => typing.has(kind),
            _ => false,
        };
        let mut theirs = self
            .arena
            .roster
            .foes_of(pokemon)
            .flat_map(|foe| self.hooks(foe));
        let ability = theirs
            .find(|(_, hook)| catches(*hook))
            .map(|(name, _)| name);
        self.arena.trapping_move(pokemon).or(ability)
    }

    pub(super) fn mega_evolve(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        self.seat_of_mut(pokemon).used_mega = true;
        self.arena[pokemon].form_typing = self.gear(pokemon).mega.as_ref().map(|mega| mega.typing);
        let member = self.member_mut(pokemon);
        (member.is_mega, member.is_new) = (true, true);
        table.tell(|| Event::MegaEvolves(pokemon));
        self.gain_mega_stages(pokemon, table);
    }

    /// A Mega has them anew each time that it comes in.
    pub(super) fn gain_mega_stages(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        let mega = self
            .gear(pokemon)
            .mega
            .as_ref()
            .filter(|_| self.member(pokemon).is_mega);
        let Some(gains) = mega.map(|mega| mega.stages) else {
            return;
        };
        for (stat, gain) in Stats::all().iter().zip(gains) {
            let stage = self.arena[pokemon].stage(stat) + gain;
            self.play(table).set_stage(pokemon, stat, stage);
        }
    }
}

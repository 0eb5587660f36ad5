//! The points at which abilities and held items act.

use super::{Event, Guild, GuildTable};
use crate::battle::{PokemonId, RollKind};
use crate::dex::MoveData;
use crate::effects::{
    Action, Chance, Firing, Flag, Hook, Lingering, Passive, Prey, Source, Stats, Trigger, bears,
    each_hook, find_hook,
};
use crate::levelled::{Mechanics, Strike, has_action, is_grounded, matchup};
use crate::types::Type;

impl Guild {
    /// The automated ability that a Pokémon has now.
    #[inline]
    pub(super) fn ability(&self, pokemon: PokemonId) -> Option<Passive> {
        let gear = self.gear(pokemon);
        let ability = match &gear.mega {
            Some(mega) if self.member(pokemon).is_mega => mega.ability,
            _ => gear.ability,
        };
        let lost = Lingering::AbilitySuppressed | Lingering::Insomnia;
        let kept =
            ability.filter(|_| self.arena[pokemon].stay.lingering.set().is_disjoint(lost))?;
        Some(Passive::new(Source::Ability(kept.name()), kept.hooks()))
    }

    pub(super) fn anyone_has(&self, hook: Hook) -> bool {
        self.arena
            .roster
            .fighters()
            .any(|pokemon| bears(self, pokemon, hook))
    }

    /// Lets a Pokémon's ability and then its item answer a trigger that has no attacker.
    #[inline]
    pub(super) fn fire(&mut self, trigger: Trigger, bearer: PokemonId, table: &mut GuildTable) {
        for passive in self.passives(bearer).into_iter().flatten() {
            self.fire_one(trigger, Firing::new(passive, bearer, bearer), table);
        }
    }

    #[inline]
    pub(super) fn fire_one(&mut self, trigger: Trigger, firing: Firing, table: &mut GuildTable) {
        self.play(table).interpret().fire(trigger, firing);
    }

    /// Rolls for an ability or item that has only a chance. Any other is used up, or else shown.
    pub(super) fn reveal(
        &mut self,
        firing: Firing,
        chance: Chance,
        table: &mut GuildTable,
    ) -> bool {
        let (bearer, name) = (firing.bearer, firing.passive.source.name());
        if let Chance::Percent(percent) = chance {
            let happens = table.die(bearer, RollKind::Effect, 100) <= percent.into();
            table.tell(|| Event::ChanceRoll(bearer, name, percent, happens));
            if !happens {
                return false;
            }
        }
        if firing.passive.hooks.contains(&Hook::SingleUse) {
            self.use_up_item(bearer, table);
        } else if chance == Chance::Certain {
            table.tell(|| Event::Triggered(bearer, name));
        }
        true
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
            if !game.arena.roster[pokemon].statuses.is_empty() {
                game.fire(Trigger::Afflicted, pokemon, table);
            }
            let below_half = game.is_below_half(pokemon);
            let was_below = std::mem::replace(&mut game.member_mut(pokemon).below_half, below_half);
            if below_half && !was_below {
                game.fire(Trigger::BelowHalf, pokemon, table);
            }
        });
    }

    pub(super) fn is_below_half(&self, pokemon: PokemonId) -> bool {
        self.arena.roster[pokemon].hp < self.arena.roster[pokemon].max_hp.div_ceil(2)
    }

    fn greet(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        self.fire(Trigger::Entry, pokemon, table);
        each_hook(self, pokemon, |source, hook| match hook {
            Hook::SuppressesWeather => {
                table.tell(|| Event::CalmsTheWeather(pokemon, source.name()))
            }
            Hook::SensesDanger if self.is_threatened(pokemon) => {
                table.tell(|| Event::Shudders(pokemon, source.name()))
            }
            _ => {}
        });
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

    pub(super) fn answer_hit(&mut self, strike: &Strike, table: &mut GuildTable) {
        let contacts = strike.hits * u8::from(strike.data.flags.contains(Flag::Contact));
        for &passive in self.passives(strike.target).iter().flatten() {
            let firing = Firing::new(passive, strike.target, strike.user);
            self.fire_one(Trigger::Hit, firing, table);
            (0..contacts).for_each(|_| self.fire_one(Trigger::Contact, firing, table));
        }
    }

    pub(super) fn trapped_by(&self, pokemon: PokemonId) -> Option<&'static str> {
        let typing = self.arena[pokemon].typing();
        if typing.has(Type::Ghost) || bears(self, pokemon, Hook::SlipsTraps) {
            return None;
        }
        let catches = |_, hook: &Hook| match *hook {
            Hook::Traps(Prey::Unlike) => !bears(self, pokemon, *hook),
            Hook::Traps(Prey::OnTheGround) => is_grounded(self, pokemon),
            Hook::Traps(Prey::Of(kind)) => typing.has(kind),
            _ => false,
        };
        let mut foes = self.arena.roster.foes_of(pokemon);
        let ability = foes.find_map(|foe| find_hook(self, foe, catches).map(Source::name));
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

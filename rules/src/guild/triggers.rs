//! The points at which abilities and held items act, and what only they ask and do.

use std::cmp::Reverse;

use super::{Event, Guild, GuildTable};
use crate::battle::PokemonId;
use crate::dex::MoveData;
use crate::effects::{
    Action, Blow, Feat, Hook, Occasion, Origin, Response, Stat, Test, Trait, Trigger, Units, bears,
    likeness, matchup_in_still_air, origin_of, own, types,
};
use crate::levelled::{Gender, Mechanics, has_action};
use crate::types::Type;

impl Guild {
    /// Lets a Pokémon's ability and then its item answer a trigger that has no other.
    #[inline]
    pub(super) fn fire(&mut self, trigger: Trigger, bearer: PokemonId, table: &mut GuildTable) {
        self.play(table)
            .interpret()
            .fire_gear(trigger, &Occasion::of(bearer));
    }

    /// An ability or item acts, so it is known, and perhaps spent. Returns whether that was told.
    pub(super) fn reveal(
        &mut self,
        Origin { source, owner }: Origin,
        table: &mut GuildTable,
    ) -> bool {
        self.note_name(owner, source.name());
        if let Some(own) = self
            .listed_ability(owner)
            .filter(|own| own.passive().source == source)
        {
            self.member_mut(owner).ability_is_spent |= own.is_rationed();
        }
        let is_spent = (self.listed_item(owner))
            .is_some_and(|item| item.passive().source == source && item.has(Trait::SingleUse));
        if is_spent {
            self.use_up_item(owner, table);
        }
        is_spent
    }

    /// Lets abilities and items answer whatever has happened since the last call.
    /// Returns whether any may have.
    #[inline(always)]
    pub(super) fn react(&mut self, table: &mut GuildTable) -> bool {
        self.fade_strong_weather(table);
        let has_newcomer = self.members.iter().any(|member| member.is_new);
        if has_newcomer {
            self.greet_the_field(table);
        }
        let is_watched = self
            .kinds
            .has(Trigger::BelowHalf.kind() | Trigger::Update.kind());
        if is_watched {
            self.update_everyone(table);
        }
        has_newcomer || is_watched
    }

    #[cold]
    fn greet_the_field(&mut self, table: &mut GuildTable) {
        // The slowest acts last, so its weather is the one that stays.
        while let Some(newcomer) = self.fastest(|pokemon| self.member(pokemon).is_new) {
            self.member_mut(newcomer).is_new = false;
            self.fire(Trigger::Entry, newcomer, table);
            if let Some(origin) = origin_of(self, Trait::SuppressesWeather, &Occasion::of(newcomer))
            {
                table.tell(|| Event::CalmsTheWeather(newcomer, origin.source.name()));
            }
        }
    }

    #[inline(never)]
    fn update_everyone(&mut self, table: &mut GuildTable) {
        self.each_fighter(|game, pokemon| {
            let below_half = game.is_below_half(pokemon);
            let was_below = std::mem::replace(&mut game.member_mut(pokemon).below_half, below_half);
            if below_half && !was_below {
                game.fire(Trigger::BelowHalf, pokemon, table);
            }
            game.fire(Trigger::Update, pokemon, table);
        });
    }

    /// A strong weather lasts only while a Pokémon on the field has the ability that brings it.
    pub(super) fn fade_strong_weather(&mut self, table: &mut GuildTable) {
        let Some(kind) = self.arena.commons.climate.strong_weather() else {
            return;
        };
        let brings = Hook::On(Trigger::Entry, Response::Do(own(Action::SetWeather(kind))));
        let keeps_it = |one| {
            self.ability(one).is_some_and(|own| {
                own.passive()
                    .clauses
                    .iter()
                    .any(|clause| clause.hook == brings)
            })
        };
        if !self.arena.roster.fighters().any(keeps_it) {
            let shift = self.arena.commons.climate.end_weather();
            shift.inspect(|&shift| self.play(table).interpret().tell_shift(shift));
        }
    }

    pub(super) fn is_below_half(&self, pokemon: PokemonId) -> bool {
        self.arena.roster[pokemon].hp < self.arena.roster[pokemon].max_hp.div_ceil(2)
    }

    pub(super) fn run_feat(
        &mut self,
        feat: Feat,
        by: Origin,
        other: PokemonId,
        table: &mut GuildTable,
    ) {
        let (pokemon, name) = (by.owner, by.source.name());
        match feat {
            Feat::Become(form) => self.take_form(form, by, table),
            Feat::Anticipate if self.is_threatened(pokemon) => {
                table.tell(|| Event::Shudders(pokemon, name))
            }
            Feat::Anticipate => {}
            Feat::Waver => {
                let before = self.stages(pokemon);
                self.play(table).interpret().show(by);
                self.play(table)
                    .attempt(Action::ChangeOneOf(Stat::BASIC, 2), pokemon, pokemon);
                let is_as_before =
                    |&stat: &Stat| self.stages(pokemon).net(stat) == before.net(stat);
                let others = Stat::BASIC.iter().filter(is_as_before).collect();
                self.play(table)
                    .attempt(Action::ChangeOneOf(others, -1), pokemon, pokemon);
            }
            Feat::Frisk => {
                if let Some(item) = self.member(other).holds {
                    self.play(table).interpret().show(by);
                    table.tell(|| Event::Item(other, "is seen to hold", item));
                }
            }
            Feat::Forewarn => {
                self.play(table).interpret().show(by);
                let strongest = self.arena[other]
                    .moves()
                    .min_by_key(|(_, data)| Reverse(data.power));
                strongest
                    .inspect(|(_, data)| table.tell(|| Event::Knows(other, data.name.clone())));
            }
        }
    }

    fn is_threatened(&self, pokemon: PokemonId) -> bool {
        let threatens = |foe, data: &MoveData| {
            let steps = matchup_in_still_air(self, &Blow::new(foe, pokemon, data.facts()));
            data.is_damaging()
                && steps.is_ok_and(|steps| steps > 0 || has_action(data, Action::OneHitKnockOut))
        };
        (self.arena.roster.foes_of(pokemon)).any(|foe| {
            self.arena[foe]
                .moves()
                .any(|(_, data)| threatens(foe, data))
        })
    }

    pub(super) fn passes_own_test(&self, test: Test, at: &Occasion) -> bool {
        let (bearer, roster) = (at.bearer, &self.arena.roster);
        let is_new = |one| self.member(one).entered_in == roster.round;
        match test {
            Test::New => is_new(bearer),
            Test::OtherIsNew => is_new(at.other),
            Test::SameGender => self
                .gender(bearer)
                .is_some_and(|own| own != Gender::Genderless && self.gender(at.other) == Some(own)),
            Test::Species(names) => names
                .iter()
                .any(|name| self.species(bearer).name.starts_with(name)),
            Test::CanEvolve => self.species(bearer).evolutions_ahead > 0,
            Test::SpentBerry => self
                .member(bearer)
                .used_up
                .is_some_and(|item| self.is_berry(item)),
            Test::FoesAreFrail => {
                let total = |stat| {
                    roster
                        .foes_of(bearer)
                        .map(|foe| self.score(foe, stat))
                        .sum::<u32>()
                };
                total(Stat::Defense) < total(Stat::SpecialDefense)
            }
            Test::Best(wanted) => {
                let [_, bases @ ..] = <[u8; 6]>::from(self.species(likeness(self, bearer)).stats);
                Stat::BASIC
                    .iter()
                    .min_by_key(|&stat| Reverse(bases[stat as usize]))
                    == Some(wanted)
            }
            _ => false,
        }
    }

    pub(super) fn trapped_by(&self, pokemon: PokemonId) -> Option<&'static str> {
        let ability = || {
            origin_of(self, Trait::Snared, &Occasion::of(pokemon))
                .map(|origin| origin.source.name())
        };
        let trap = self.arena.trapping_move(pokemon).or_else(ability)?;
        (!types(self, pokemon).contains(Type::Ghost) && !bears(self, pokemon, Trait::SlipsTraps))
            .then_some(trap)
    }
}

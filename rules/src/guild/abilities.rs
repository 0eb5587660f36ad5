//! Which ability a Pokémon has just now, and how abilities change hands.

use super::gear::{Ability, HeldItem};
use super::{Event, Guild, GuildTable};
use crate::battle::PokemonId;
use crate::effects::{AbilityFate, Census, Group, Kinds, Lingering, Trait};

impl Guild {
    /// The automated ability that a Pokémon has, whether or not it works.
    #[inline]
    pub(super) fn listed_ability(&self, pokemon: PokemonId) -> Option<Ability> {
        let (gear, member) = (self.gear(pokemon), self.member(pokemon));
        let own = match &gear.mega {
            Some(mega) if member.is_mega => mega.ability,
            _ => member.form_ability.or(gear.ability),
        };
        member.borrowed_ability.or(own)
    }

    /// The same, unless something keeps it from working.
    #[inline]
    pub(super) fn ability(&self, pokemon: PokemonId) -> Option<Ability> {
        let ability = self.unsuppressed(pokemon)?;
        let is_gassed = || {
            let gasses = |other| {
                self.unsuppressed(other)
                    .is_some_and(|theirs| theirs.has(Trait::Neutralizes))
            };
            !ability.has(Trait::Neutralizes)
                && !ability.has(Trait::Innate)
                && self.arena.roster.fighters().any(gasses)
        };
        let is_off = (self.kinds.has(Trait::Neutralizes.kind()) && is_gassed())
            || (self.breaker.is_some_and(|breaker| breaker != pokemon) && ability.is_breakable());
        let is_spent = self.member(pokemon).ability_is_spent && ability.is_rationed();
        (!is_spent && (!is_off || self.guards_ability(pokemon))).then_some(ability)
    }

    #[inline]
    fn unsuppressed(&self, pokemon: PokemonId) -> Option<Ability> {
        let is_lost = !self.arena[pokemon]
            .stay
            .lingering
            .set()
            .is_disjoint(Lingering::ABILITY_LOSSES);
        self.listed_ability(pokemon).filter(|_| !is_lost)
    }

    fn guards_ability(&self, pokemon: PokemonId) -> bool {
        self.listed_item(pokemon)
            .is_some_and(|item| item.has(Trait::GuardsAbility))
    }

    /// The item, or the ability itself, for which a Pokémon cannot lose its ability.
    pub(super) fn ability_keeper(&self, pokemon: PokemonId) -> Option<&'static str> {
        let shield = self
            .listed_item(pokemon)
            .filter(|item| item.has(Trait::GuardsAbility));
        let innate = self
            .listed_ability(pokemon)
            .filter(|own| own.has(Trait::Innate));
        shield.map(HeldItem::name).or(innate.map(Ability::name))
    }

    /// Who would get which ability. Empty if the deed fails.
    fn new_abilities(
        &self,
        fate: AbilityFate,
        user: PokemonId,
        target: PokemonId,
    ) -> Vec<(PokemonId, Ability)> {
        let copy = |of| {
            self.listed_ability(of)
                .filter(|one| !one.has(Trait::Innate) && !one.has(Trait::Inimitable))
        };
        let to_each = |takers: Group, ability: Option<Ability>| {
            let takes = |&(taker, ability): &(PokemonId, Ability)| {
                self.arena.roster.is_fighting(taker)
                    && self.ability_keeper(taker).is_none()
                    && self.listed_ability(taker) != Some(ability)
            };
            takers
                .into_iter()
                .zip(ability.into_iter().cycle())
                .filter(takes)
                .collect::<Vec<_>>()
        };
        let to = |taker, ability| to_each(Group::from_iter([taker]), ability);
        match fate {
            AbilityFate::Copy => to(user, copy(target)),
            AbilityFate::Share => to_each(
                self.arena
                    .roster
                    .fighters_on(self.arena.roster[user].side)
                    .collect(),
                copy(target),
            ),
            AbilityFate::Give => to(target, copy(user)),
            AbilityFate::Simplify => to(target, Ability::named("Simple")),
            AbilityFate::Swap => {
                let both = [to(user, copy(target)), to(target, copy(user))].concat();
                if both.len() == 2 { both } else { Vec::new() }
            }
        }
    }

    pub(super) fn can_change_ability(
        &self,
        fate: AbilityFate,
        user: PokemonId,
        target: PokemonId,
    ) -> bool {
        !self.new_abilities(fate, user, target).is_empty()
    }

    pub(super) fn change_ability(
        &mut self,
        fate: AbilityFate,
        user: PokemonId,
        target: PokemonId,
        table: &mut GuildTable,
    ) {
        for (taker, ability) in self.new_abilities(fate, user, target) {
            for one in [user, target] {
                self.note_name(one, ability.name());
            }
            self.arena[taker].stay.lingering.end(Lingering::Insomnia);
            let member = self.member_mut(taker);
            (member.borrowed_ability, member.is_new) = (Some(ability), true);
            table.tell(|| Event::GainsAbility(taker, ability.name()));
        }
        self.count_kinds();
    }

    pub(super) fn count_kinds(&mut self) {
        // Items change hands, so each counts for everyone.
        let mut items = Kinds::NONE;
        for (pokemon, member) in self.arena.roster.pokemon().zip(&mut self.members) {
            let gear = &self.arena[pokemon].sheet.own;
            let mega = gear.mega.as_ref().and_then(|mega| mega.ability);
            let abilities = [
                gear.ability,
                mega,
                member.form_ability,
                member.borrowed_ability,
            ];
            for ability in abilities.into_iter().flatten() {
                member.kinds |= ability.kinds();
                self.reaching_kinds |= ability.reaching_kinds();
            }
            if let Some(item) = gear.item {
                items |= item.kinds();
                self.reaching_kinds |= item.reaching_kinds();
            }
        }
        for member in &mut self.members {
            member.kinds |= items | self.reaching_kinds;
            self.kinds |= member.kinds;
        }
        self.arena.census = Census::default();
    }
}

impl Ability {
    /// It acts only once, in a battle or in a stay.
    pub(super) fn is_rationed(self) -> bool {
        self.has(Trait::SingleUse) || self.has(Trait::OncePerStay)
    }
}

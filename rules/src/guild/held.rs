//! Which item a Pokémon holds just now, and how items are used up and change hands.

use super::gear::HeldItem;
use super::{Event, Guild, GuildTable};
use crate::battle::PokemonId;
use crate::dex::{Dex, HeldFigures};
use crate::effects::{BattleState, ItemFate, Lingering, Trait, Trigger, bears};
use crate::levelled::Mechanics;

/// Those that act on whoever they are thrown at, besides berries.
const SERVED: [&str; 4] = ["Flame Orb", "Toxic Orb", "White Herb", "Mental Herb"];

impl Guild {
    /// The automated item that a Pokémon holds, whether or not it works.
    #[inline]
    pub(super) fn listed_item(&self, pokemon: PokemonId) -> Option<HeldItem> {
        self.gear(self.member(pokemon).holds?).item
    }

    #[inline]
    pub(super) fn can_use_items(&self, pokemon: PokemonId) -> bool {
        let is_clumsy = self.kinds.has(Trait::Clumsy.kind())
            && (self.ability(pokemon)).is_some_and(|own| own.has(Trait::Clumsy));
        !(is_clumsy
            || self.arena[pokemon].has(Lingering::Embargo)
            || self.arena.field.has(Lingering::MagicRoom))
    }

    /// `item` is the Pokémon that brought it.
    pub(super) fn item_name(&self, item: PokemonId) -> &str {
        self.arena[item].sheet.item.as_deref().unwrap_or_default()
    }

    pub(super) fn is_berry(&self, item: PokemonId) -> bool {
        self.item_name(item).ends_with("Berry")
    }

    pub(super) fn holds_berry(&self, pokemon: PokemonId) -> bool {
        self.member(pokemon)
            .holds
            .is_some_and(|item| self.is_berry(item))
    }

    pub(super) fn holds_loose_item(&self, pokemon: PokemonId) -> bool {
        self.member(pokemon)
            .holds
            .is_some_and(|item| !self.gear(item).is_bonded)
            && !bears(self, pokemon, Trait::Bonded)
    }

    /// Of an item that it could use.
    pub(super) fn held_figures(&self, pokemon: PokemonId) -> Option<&'static HeldFigures> {
        Dex::held_figures(self.item_name(self.member(pokemon).holds?))
            .filter(|_| self.can_use_items(pokemon))
    }

    pub(super) fn use_up_item(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        if let Some(item) = self.spend(pokemon, "uses up its", table) {
            self.digest(pokemon, item, table);
        }
    }

    fn spend(
        &mut self,
        pokemon: PokemonId,
        how: &'static str,
        table: &mut GuildTable,
    ) -> Option<PokemonId> {
        let (round, member) = (self.arena.roster.round, self.member_mut(pokemon));
        let item = member.holds.take()?;
        (member.used_up, member.used_up_in) = (Some(item), round);
        table.tell(|| Event::Item(pokemon, how, item));
        self.fire(Trigger::Unladen, pokemon, table);
        Some(item)
    }

    fn digest(&mut self, eater: PokemonId, item: PokemonId, table: &mut GuildTable) {
        if self.is_berry(item) {
            self.member_mut(eater).ate_a_berry = true;
            self.fire(Trigger::Eats, eater, table);
        }
    }

    /// An item that is nobody's any more acts on a Pokémon.
    fn serve(&mut self, item: PokemonId, on: PokemonId, table: &mut GuildTable) {
        let acts = self.arena.roster.is_fighting(on)
            && (self.is_berry(item) || SERVED.contains(&self.item_name(item)));
        if !acts {
            return;
        }
        if let Some(served) = self.gear(item).item {
            // Its own may have the same name, and is not the one that is spent.
            let own = self.member_mut(on).holds.take();
            self.play(table).interpret().serve(served.passive(), on);
            self.member_mut(on).holds = own;
        }
        self.digest(on, item, table);
    }

    pub(super) fn can_meet_fate(&self, fate: ItemFate, user: PokemonId, target: PokemonId) -> bool {
        let (own, theirs) = (self.member(user), self.member(target));
        let is_empty_handed =
            |one| self.member(one).holds.is_none() && self.arena.roster.is_able(one);
        let can_part = |one| is_empty_handed(one) || self.holds_loose_item(one);
        match fate {
            ItemFate::KnockOff => self.holds_loose_item(target),
            ItemFate::Steal => is_empty_handed(user) && self.holds_loose_item(target),
            ItemFate::Give => is_empty_handed(target) && self.holds_loose_item(user),
            ItemFate::EatBerry | ItemFate::BurnBerry | ItemFate::EatOwn => self.holds_berry(target),
            ItemFate::Swap => {
                own.holds.or(theirs.holds).is_some() && can_part(user) && can_part(target)
            }
            ItemFate::Restore => is_empty_handed(user) && own.used_up.is_some(),
            ItemFate::PickUp => {
                is_empty_handed(user)
                    && theirs.used_up.is_some()
                    && theirs.used_up_in == self.arena.roster.round
            }
            ItemFate::Throw => own.holds.is_some(),
            ItemFate::Spend => theirs.holds.is_some(),
        }
    }

    pub(super) fn meet_fate(
        &mut self,
        fate: ItemFate,
        user: PokemonId,
        target: PokemonId,
        table: &mut GuildTable,
    ) {
        let (own, theirs) = (self.member(user).holds, self.member(target).holds);
        match fate {
            ItemFate::KnockOff | ItemFate::BurnBerry => self.hand(target, None, table),
            ItemFate::Steal | ItemFate::Swap | ItemFate::Give => {
                self.hand(target, own, table);
                self.hand(user, theirs, table);
            }
            ItemFate::Restore | ItemFate::PickUp => {
                let item = self
                    .member_mut(if fate == ItemFate::Restore {
                        user
                    } else {
                        target
                    })
                    .used_up
                    .take();
                self.hand(user, item, table);
            }
            ItemFate::EatBerry => {
                self.hand(target, None, table);
                theirs.inspect(|&berry| self.serve(berry, user, table));
            }
            ItemFate::EatOwn => {
                _ = self
                    .spend(target, "eats its", table)
                    .inspect(|&berry| self.serve(berry, target, table))
            }
            ItemFate::Throw => {
                _ = self
                    .spend(user, "throws its", table)
                    .inspect(|&item| self.serve(item, target, table))
            }
            ItemFate::Spend => _ = self.spend(target, "uses up its", table),
        }
    }

    fn hand(&mut self, pokemon: PokemonId, item: Option<PokemonId>, table: &mut GuildTable) {
        self.history_mut(pokemon).fixed_on = None;
        match (
            std::mem::replace(&mut self.member_mut(pokemon).holds, item),
            item,
        ) {
            (_, Some(item)) => table.tell(|| Event::Item(pokemon, "now holds", item)),
            (Some(item), None) => {
                table.tell(|| Event::Item(pokemon, "loses its", item));
                self.fire(Trigger::Unladen, pokemon, table);
            }
            (None, None) => {}
        }
    }
}

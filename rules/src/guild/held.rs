//! The held items that the rulebook names or describes, as data, and how items change hands.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use super::{Event, Guild, GuildTable};
use crate::battle::PokemonId;
use crate::effects::{Action, ItemFate};
use crate::levelled::{MAJOR, Mechanics};
use crate::status::{Status, Statuses};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumIter, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "title_case")]
pub(crate) enum HeldItem {
    CheriBerry,
    PechaBerry,
    RawstBerry,
    ChestoBerry,
    AspearBerry,
    PersimBerry,
    LumBerry,
    FlameOrb,
    ToxicOrb,
    ShedShell,
    RedCard,
    EjectButton,
}

/// What an item does. Each is looked for at a single point of the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemHook {
    /// It is eaten as soon as its holder has one of these.
    Cures(Statuses),
    /// At each round's end, to its holder.
    Inflicts(Status),
    SlipsTraps,
    /// It is used up when its holder is hit, and the attacker is forced out.
    RepelsAttacker,
    /// It is used up when its holder is hit, and the holder switches out.
    EjectsHolder,
}

impl HeldItem {
    pub(super) fn hook(self) -> ItemHook {
        use ItemHook::*;
        match self {
            Self::CheriBerry => Cures(Status::Paralysis.into()),
            Self::PechaBerry => Cures(Status::Poison | Status::BadPoison),
            Self::RawstBerry => Cures(Status::Burn.into()),
            Self::ChestoBerry => Cures(Status::Sleep.into()),
            Self::AspearBerry => Cures(Status::Frozen.into()),
            Self::PersimBerry => Cures(Status::Confusion.into()),
            Self::LumBerry => Cures(MAJOR | Status::Confusion),
            Self::FlameOrb => Inflicts(Status::Burn),
            Self::ToxicOrb => Inflicts(Status::BadPoison),
            Self::ShedShell => SlipsTraps,
            Self::RedCard => RepelsAttacker,
            Self::EjectButton => EjectsHolder,
        }
    }
}

impl Guild {
    /// The automated item that a Pokémon holds now.
    pub(super) fn held_item(&self, pokemon: PokemonId) -> Option<HeldItem> {
        self.gear(self.member(pokemon).holds?).item
    }

    pub(super) fn item_hook(&self, pokemon: PokemonId) -> Option<ItemHook> {
        self.held_item(pokemon).map(HeldItem::hook)
    }

    /// `item` is the Pokémon that brought it.
    pub(super) fn item_name(&self, item: PokemonId) -> &str {
        self.arena[item].sheet.item.as_deref().unwrap_or_default()
    }

    pub(super) fn use_up_item(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        let member = self.member_mut(pokemon);
        if let Some(item) = member.holds.take() {
            member.used_up = Some(item);
            table.tell(|| Event::UsesItem { pokemon, item });
        }
    }

    pub(super) fn eat_berry_if_needed(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        if let Some(ItemHook::Cures(statuses)) = self.item_hook(pokemon)
            && !self.arena.roster[pokemon].statuses.is_disjoint(statuses)
        {
            self.use_up_item(pokemon, table);
            self.play(table)
                .attempt(Action::Cure(statuses), pokemon, pokemon);
        }
    }

    pub(super) fn can_meet_fate(&self, fate: ItemFate, user: PokemonId, target: PokemonId) -> bool {
        let (own, theirs) = (self.member(user).holds, self.member(target).holds);
        let is_loose = |item: PokemonId| !self.gear(item).is_bonded;
        let is_berry = |item: PokemonId| self.item_name(item).ends_with(" Berry");
        match fate {
            ItemFate::KnockOff => theirs.is_some_and(is_loose),
            ItemFate::Steal => own.is_none() && theirs.is_some_and(is_loose),
            ItemFate::EatBerry | ItemFate::BurnBerry => theirs.is_some_and(is_berry),
            ItemFate::Swap => {
                own.or(theirs).is_some() && own.into_iter().chain(theirs).all(is_loose)
            }
            ItemFate::Restore => own.is_none() && self.member(user).used_up.is_some(),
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
            ItemFate::Steal | ItemFate::Swap => {
                self.hand(target, own, table);
                self.hand(user, theirs, table);
            }
            ItemFate::Restore => {
                let item = self.member_mut(user).used_up.take();
                self.hand(user, item, table);
            }
            ItemFate::EatBerry => {
                let hook = self.item_hook(target);
                self.hand(target, None, table);
                if let Some(ItemHook::Cures(statuses)) = hook {
                    self.play(table).attempt(Action::Cure(statuses), user, user);
                }
            }
        }
    }

    fn hand(&mut self, pokemon: PokemonId, item: Option<PokemonId>, table: &mut GuildTable) {
        match (
            std::mem::replace(&mut self.member_mut(pokemon).holds, item),
            item,
        ) {
            (_, Some(item)) => table.tell(|| Event::GetsItem { pokemon, item }),
            (Some(item), None) => table.tell(|| Event::LosesItem { pokemon, item }),
            (None, None) => {}
        }
    }
}

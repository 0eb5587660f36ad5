//! The held items that the rulebook names or describes, as data, and how items change hands.

use enumset::enum_set;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};

use super::{Event, Guild, GuildTable};
use crate::battle::PokemonId;
use crate::effects::{Action, Effect, Hook, ItemFate, Passive, Response, Source, Trigger, own};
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

impl HeldItem {
    #[rustfmt::skip]
    #[inline]
    fn hooks(self) -> &'static [Hook] {
        use {Action::*, Hook::*, Response::*, Status::*, Trigger::*};
        const fn berry(cures: Statuses) -> [Hook; 2] {
            [On(Afflicted, Do(own(Cure(cures)))), SingleUse]
        }
        match self {
            Self::CheriBerry => const { &berry(enum_set!(Paralysis)) },
            Self::PechaBerry => const { &berry(enum_set!(Poison | BadPoison)) },
            Self::RawstBerry => const { &berry(enum_set!(Burn)) },
            Self::ChestoBerry => const { &berry(enum_set!(Sleep)) },
            Self::AspearBerry => const { &berry(enum_set!(Frozen)) },
            Self::PersimBerry => const { &berry(enum_set!(Confusion)) },
            Self::LumBerry => const { &berry(enum_set!(MAJOR | Confusion)) },
            Self::FlameOrb => const { &[On(RoundEnd, Do(own(Inflict(Burn))))] },
            Self::ToxicOrb => const { &[On(RoundEnd, Do(own(Inflict(BadPoison))))] },
            Self::ShedShell => &[SlipsTraps],
            Self::RedCard => const { &[On(Hit, Dismiss(Effect::new(ForceSwitch))), SingleUse] },
            Self::EjectButton => const { &[On(Hit, Dismiss(own(SwitchOut))), SingleUse] },
        }
    }

    /// The statuses that eating it lifts.
    pub(super) fn cures(self) -> Option<Statuses> {
        self.hooks().iter().find_map(|hook| match hook {
            Hook::On(
                _,
                Response::Do(Effect {
                    action: Action::Cure(any),
                    ..
                }),
            ) => Some(*any),
            _ => None,
        })
    }
}

impl Guild {
    /// The automated item that a Pokémon holds now.
    #[inline]
    pub(super) fn held_item(&self, pokemon: PokemonId) -> Option<Passive> {
        let item = self.gear(self.member(pokemon).holds?).item?;
        Some(Passive::new(Source::Item(item.into()), item.hooks()))
    }

    /// `item` is the Pokémon that brought it.
    pub(super) fn item_name(&self, item: PokemonId) -> &str {
        self.arena[item].sheet.item.as_deref().unwrap_or_default()
    }

    pub(super) fn use_up_item(&mut self, pokemon: PokemonId, table: &mut GuildTable) {
        let member = self.member_mut(pokemon);
        if let Some(item) = member.holds.take() {
            member.used_up = Some(item);
            table.tell(|| Event::Item(pokemon, "uses up its", item));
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
                let berry = theirs.and_then(|item| self.gear(item).item);
                self.hand(target, None, table);
                if let Some(statuses) = berry.and_then(HeldItem::cures) {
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
            (_, Some(item)) => table.tell(|| Event::Item(pokemon, "now holds", item)),
            (Some(item), None) => table.tell(|| Event::Item(pokemon, "loses its", item)),
            (None, None) => {}
        }
    }
}

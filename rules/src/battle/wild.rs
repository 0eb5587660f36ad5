//! The numbered list from which a Pokémon that nobody plays picks, by a public roll.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Event, PokemonId, RollKind, Table};

#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WildOption {
    /// By its place on the sheet.
    Move(u8),
    Run,
}

/// The game decides when an entry leaves the list or returns to it.
#[doc(hidden)]
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WildList {
    entries: SmallVec<[WildOption; 12]>,
    /// A move that staff chose in place of the next roll.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    order: Option<u8>,
}

impl WildList {
    pub fn of_moves(slots: impl IntoIterator<Item = u8>) -> Self {
        Self {
            entries: slots.into_iter().map(WildOption::Move).collect(),
            order: None,
        }
    }

    pub fn entries(&self) -> &[WildOption] {
        &self.entries
    }

    pub fn contains(&self, option: WildOption) -> bool {
        self.entries.contains(&option)
    }

    pub fn remove(&mut self, option: WildOption) {
        self.entries.retain(|entry| *entry != option);
    }

    /// Puts an entry at the bottom, unless it is on the list.
    pub fn restore(&mut self, option: WildOption) {
        if !self.contains(option) {
            self.entries.push(option);
        }
    }

    /// The move that staff chose in place of the next roll.
    pub fn ordered(&self) -> Option<u8> {
        self.order
    }

    pub(crate) fn order(&mut self, slot: u8) {
        self.order = Some(slot);
    }

    /// Whether [`pick`](Self::pick) would roll, and so show its result itself.
    pub fn needs_a_roll(&self, usable: impl Fn(WildOption) -> bool) -> bool {
        !self.order.map(WildOption::Move).is_some_and(&usable)
            && self
                .entries
                .iter()
                .filter(|&&entry| usable(entry))
                .nth(1)
                .is_some()
    }

    /// Rolls among the entries that are `usable` now. One needs no roll, and with none it is `None`.
    pub fn pick<E>(
        &mut self,
        picker: PokemonId,
        usable: impl Fn(WildOption) -> bool,
        move_name: impl Fn(u8) -> String,
        table: &mut Table<E>,
    ) -> Option<WildOption> {
        let order = self.take_order();
        self.pick_after(order, picker, usable, move_name, table).0
    }

    pub(crate) fn take_order(&mut self) -> Option<u8> {
        self.order.take()
    }

    /// [`pick`](Self::pick), with the order taken beforehand. It also says whether it rolled.
    #[inline]
    pub(crate) fn pick_after<E>(
        &self,
        order: Option<u8>,
        picker: PokemonId,
        usable: impl Fn(WildOption) -> bool,
        move_name: impl Fn(u8) -> String,
        table: &mut Table<E>,
    ) -> (Option<WildOption>, bool) {
        if let Some(order) = order.map(WildOption::Move).filter(|&order| usable(order)) {
            table.announce(|| Event::Ordered(picker));
            return (Some(order), false);
        }
        let mut open = &self.entries[..];
        let narrowed: SmallVec<[_; 12]>;
        if !open.iter().all(|&it| usable(it)) {
            narrowed = open.iter().copied().filter(|&it| usable(it)).collect();
            open = &narrowed;
        }
        if open.len() < 2 {
            return (open.first().copied(), false);
        }
        let picked = table.die(picker, RollKind::WildChoice, open.len() as u32) as usize - 1;
        table.announce(|| Event::PickedFromList {
            list: open.iter().map(|option| option.name(&move_name)).collect(),
            picked,
        });
        (open.get(picked).copied(), true)
    }

    /// Rolls for one of several targets.
    pub fn pick_target<E>(
        picker: PokemonId,
        among: impl IntoIterator<Item = PokemonId>,
        table: &mut Table<E>,
    ) -> Option<PokemonId> {
        let mut among = among.into_iter();
        let (first, second) = (among.next()?, among.next());
        let Some(second) = second else {
            return Some(first);
        };
        let among: SmallVec<[_; 12]> = [first, second].into_iter().chain(among).collect();
        let picked = table.die(picker, RollKind::WildChoice, among.len() as u32) as usize - 1;
        table.announce(|| Event::PickedTarget {
            among: among.to_vec(),
            picked,
        });
        among.get(picked).copied()
    }
}

// The derived one would copy entry by entry, and a simulation clones a battle for every run.
impl Clone for WildList {
    fn clone(&self) -> Self {
        Self {
            entries: SmallVec::from_slice(&self.entries),
            order: self.order,
        }
    }
}

impl WildOption {
    pub(crate) fn name(self, move_name: impl Fn(u8) -> String) -> String {
        match self {
            Self::Move(slot) => move_name(slot),
            Self::Run => "Attempt to Run".to_owned(),
        }
    }
}

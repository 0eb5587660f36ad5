//! Abilities and held items, as data. A row names those that do the same, and lists their clauses.
//!
//! The figures are the video games', in Guild's units: a factor on Speed is one or two stages, one on
//! evasion is a stage, and one on a move's accuracy is nothing.

mod abilities;
mod items;
mod shorthand;
mod words;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(super) use words::describe;

use crate::effects::{Bonus, Clause, Kinds, Passive, Reach, Scale, Source, Trait};
use crate::names;

type Row = (&'static str, &'static [Clause]);

pub(super) type Ability = Listed<false>;
pub(super) type HeldItem = Listed<true>;

/// An ability or an item that is automated. It is stored as its name.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Listed<const IS_ITEM: bool>(&'static Entry);

#[derive(Debug)]
struct Entry {
    passive: Passive,
    kinds: Kinds,
}

/// By [`names::key`].
fn index(rows: &[&[Row]], source: fn(&'static str) -> Source) -> HashMap<String, Entry> {
    let each = |&(listed, clauses): &Row| {
        let entry = move |name| Entry {
            passive: Passive {
                source: source(name),
                clauses,
            },
            kinds: Kinds::of(clauses),
        };
        listed
            .split(", ")
            .map(move |name| (names::key(name), entry(name)))
    };
    rows.iter().copied().flatten().flat_map(each).collect()
}

static ABILITIES: LazyLock<HashMap<String, Entry>> =
    LazyLock::new(|| index(&abilities::ROWS, Source::Ability));
static ITEMS: LazyLock<HashMap<String, Entry>> =
    LazyLock::new(|| index(&items::ROWS, Source::Item));

impl<const IS_ITEM: bool> Listed<IS_ITEM> {
    pub fn named(name: &str) -> Option<Self> {
        (if IS_ITEM { &ITEMS } else { &ABILITIES })
            .get(&names::key(name))
            .map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0.passive.source.name()
    }

    pub fn passive(self) -> Passive {
        self.0.passive
    }

    pub fn kinds(self) -> Kinds {
        self.0.kinds
    }

    /// Those of its clauses that are about others than its owner.
    pub fn reaching_kinds(self) -> Kinds {
        let clauses = self.passive().clauses.iter();
        let reaching = clauses.filter(|clause| clause.reach != Reach::Own);
        reaching.fold(Kinds::NONE, |kinds, clause| kinds | clause.hook.kind())
    }

    /// Whatever its clause waits for.
    #[inline]
    pub fn has(self, wanted: Trait) -> bool {
        self.0.kinds.has(wanted.kind())
    }
}

impl Ability {
    /// It shields its bearer, so Mold Breaker ignores it.
    pub fn is_breakable(self) -> bool {
        use Trait::*;
        let traits = [
            Prevents,
            Blocks,
            Bounces,
            Cushions,
            Endures,
            Resists,
            Floats,
            NoCriticals,
            NoSideEffects,
            Unaware,
            Contrary,
        ];
        let figures = Scale::Damage.kind()
            | Scale::Weight.kind()
            | Scale::Changes.kind()
            | Bonus::Evasion.kind();
        (traits.into_iter().any(|one| self.has(one)) || self.kinds().has(figures))
            && !self.has(Unbreakable)
    }
}

impl<const IS_ITEM: bool> PartialEq for Listed<IS_ITEM> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<const IS_ITEM: bool> Serialize for Listed<IS_ITEM> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de, const IS_ITEM: bool> Deserialize<'de> for Listed<IS_ITEM> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| de::Error::custom(format!("{name} is not automated")))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::dex::Dex;

    #[test]
    fn each_row_names_real_ones_and_no_other_row_does() {
        let dex = Dex::builtin();
        let tables: [(&[&[Row]], Vec<_>); 2] = [
            (&abilities::ROWS, dex.ability_names().collect()),
            (&items::ROWS, dex.item_names().collect()),
        ];
        for (rows, real) in tables {
            let listed = rows
                .iter()
                .copied()
                .flatten()
                .flat_map(|(names, _)| names.split(", "))
                .collect_vec();
            assert_eq!(
                listed
                    .iter()
                    .filter(|name| !real.contains(name))
                    .collect_vec(),
                [&""; 0]
            );
            assert_eq!(listed.iter().duplicates().collect_vec(), [&""; 0]);
        }
    }
}

//! Keeps the lingering conditions of one Pokémon, side or field, without allocating.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Kinds, Lingering, LingeringSet};
use crate::cold::rarely;
use crate::stored::is_default;
use crate::types::Typing;

const KINDS: usize = LingeringSet::variant_count() as usize;

#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lingerings {
    set: LingeringSet,
    /// Those of the hooks of all in `set`.
    kinds: Kinds,
    /// Blank wherever `set` lacks the kind, so that equal trackers compare equal.
    entries: [Entry; KINDS],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    /// 0 when it does not run out.
    #[serde(skip_serializing_if = "is_default")]
    rounds: u8,
    #[serde(skip_serializing_if = "is_default")]
    extra_layers: u8,
    #[serde(skip_serializing_if = "is_default")]
    link: u8,
}

impl Default for Lingerings {
    fn default() -> Self {
        Self {
            set: LingeringSet::empty(),
            kinds: Kinds::NONE,
            entries: [Entry::default(); KINDS],
        }
    }
}

impl Lingerings {
    pub fn set(&self) -> LingeringSet {
        self.set
    }

    #[inline]
    pub(crate) fn kinds(&self) -> Kinds {
        self.kinds
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.kinds.has(Kinds::LINGERS)
    }

    fn replace_set(&mut self, set: LingeringSet) {
        let with = |kinds, one: Lingering| {
            let bars = one.rule().bars.map_or(Kinds::NONE, |_| Kinds::BARS);
            kinds | Kinds::LINGERS | bars | Kinds::of(one.rule().clauses)
        };
        (self.set, self.kinds) = (set, set.iter().fold(Kinds::NONE, with));
    }

    pub fn has(&self, kind: Lingering) -> bool {
        self.set.contains(kind)
    }

    /// 0 when it is not set.
    pub fn layers(&self, kind: Lingering) -> u8 {
        let extra = self.entries[kind as usize].extra_layers;
        extra.saturating_add(self.has(kind).into())
    }

    /// `None` when it is not set or does not run out.
    pub fn rounds_left(&self, kind: Lingering) -> Option<u8> {
        Some(self.entries[kind as usize].rounds).filter(|&rounds| rounds > 0)
    }

    /// The number that it was started with.
    pub fn link(&self, kind: Lingering) -> Option<u8> {
        self.has(kind).then_some(self.entries[kind as usize].link)
    }

    /// Whether starting it would change anything.
    pub fn can_start(&self, kind: Lingering) -> bool {
        self.layers(kind) < kind.max_layers()
    }

    /// Starts it for its usual rounds, or adds a layer. False when that changed nothing.
    pub fn start(&mut self, kind: Lingering) -> bool {
        self.start_with(kind, kind.rounds(), 0)
    }

    /// As [`start`](Self::start), for `rounds`. `link` is the engine's to define: the slot of a
    /// disabled move, say, or the number of the trapper.
    pub fn start_with(&mut self, kind: Lingering, rounds: Option<u8>, link: u8) -> bool {
        if !self.can_start(kind) {
            return false;
        }
        self.entries[kind as usize] = Entry {
            rounds: rounds.unwrap_or(0),
            extra_layers: self.layers(kind),
            link,
        };
        self.replace_set(self.set | kind);
        true
    }

    /// Ends one kind or a set of them, and returns those that were set.
    pub fn end(&mut self, kinds: impl Into<LingeringSet>) -> LingeringSet {
        let ended = self.set & kinds.into();
        for kind in ended {
            self.entries[kind as usize] = Entry::default();
        }
        if !ended.is_empty() {
            self.replace_set(self.set - ended);
        }
        ended
    }

    /// Has these kinds as `other` has them, but with this link.
    pub(crate) fn take_over(&mut self, kinds: LingeringSet, other: &Self, link: u8) {
        self.end(kinds);
        for kind in kinds & other.set {
            self.entries[kind as usize] = Entry {
                link,
                ..other.entries[kind as usize]
            };
        }
        self.replace_set(self.set | kinds & other.set);
    }

    /// Ends those that were started with this link and pass `test`, and returns them.
    #[inline]
    pub(crate) fn end_linked(
        &mut self,
        link: u8,
        test: impl Fn(Lingering) -> bool,
    ) -> LingeringSet {
        if self.is_empty() {
            return LingeringSet::empty();
        }
        let is_linked = |&kind: &Lingering| test(kind) && self.link(kind) == Some(link);
        self.end(self.set.iter().filter(is_linked).collect::<LingeringSet>())
    }

    /// `typing`, less any type that one of these takes away.
    #[inline]
    pub(crate) fn leave_of(&self, typing: Typing) -> Typing {
        let lost = move || self.set.iter().filter_map(|kind| kind.rule().removes);
        match self.is_empty() {
            true => typing,
            false => rarely(move || lost().fold(typing, Typing::without)),
        }
    }

    /// A note for each, with its layers or else with its rounds as `left` puts them.
    pub(crate) fn notes(&self, left: fn(u8) -> String) -> impl Iterator<Item = String> {
        let note = move |kind| match (self.layers(kind), self.rounds_left(kind)) {
            (layers @ 2.., _) => format!("{kind} ×{layers}"),
            (_, Some(rounds)) => format!("{kind} ({})", left(rounds)),
            _ => kind.to_string(),
        };
        self.set.iter().map(note)
    }

    /// Counts one round off each, and returns those that ran out.
    pub fn tick(&mut self) -> LingeringSet {
        let mut expired = LingeringSet::empty();
        for kind in self.set {
            let rounds = &mut self.entries[kind as usize].rounds;
            if *rounds == 1 {
                expired.insert(kind);
            }
            *rounds = rounds.saturating_sub(1);
        }
        self.end(expired)
    }
}

impl Serialize for Lingerings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |kind: Lingering| (kind, self.entries[kind as usize]);
        serializer.collect_seq(self.set.iter().map(entry))
    }
}

impl<'de> Deserialize<'de> for Lingerings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tracker = Self::default();
        for (kind, entry) in Vec::<(Lingering, Entry)>::deserialize(deserializer)? {
            tracker.replace_set(tracker.set | kind);
            tracker.entries[kind as usize] = entry;
        }
        Ok(tracker)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timed_condition_runs_out_and_is_not_refreshed() {
        let mut tracker = Lingerings::default();
        assert!(tracker.start(Lingering::Drowsy) && tracker.start(Lingering::LeechSeed));
        assert!(tracker.tick().is_empty());
        assert!(!tracker.start(Lingering::Drowsy));
        assert_eq!(tracker.tick(), Lingering::Drowsy);
        assert_eq!(tracker.set(), Lingering::LeechSeed);
    }

    #[test]
    fn layers_stop_at_their_limit_and_end_together() {
        let mut tracker = Lingerings::default();
        let added = [(); 4].map(|()| tracker.start(Lingering::Spikes));
        assert_eq!(added, [true, true, true, false]);
        assert_eq!(tracker.layers(Lingering::Spikes), 3);
        assert_eq!(tracker.end(Lingering::HAZARDS), Lingering::Spikes);
        assert_eq!(tracker, Lingerings::default());
    }

    #[test]
    fn only_what_is_set_is_stored() {
        let mut tracker = Lingerings::default();
        tracker.start_with(Lingering::Disable, Some(4), 2);
        let json = serde_json::to_string(&tracker).unwrap();
        assert_eq!(json, r#"[["Disable",{"rounds":4,"link":2}]]"#);
        assert_eq!(serde_json::from_str::<Lingerings>(&json).unwrap(), tracker);
    }
}

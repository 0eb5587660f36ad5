//! The only way in which a game rolls or reports, so that no roll goes unrecorded.

use std::collections::VecDeque;

use super::{Event, Line, PokemonId, RollKind, RollLine, RollWords, Roster, TrainerId, Words};
use crate::cold::rarely;
use crate::dice::{Dice, Faces};

/// Whose roll it is.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Roller {
    Pokemon(PokemonId),
    Trainer(TrainerId),
    Referee,
}

#[derive(Debug)]
enum Entry<E> {
    Roll {
        number: u32,
        by: Roller,
        kind: RollKind,
        sides: u32,
        faces: Faces,
    },
    Common(Event),
    Game(E),
}

/// The dice and the record of one action. `E` is the game's own kind of event.
#[doc(hidden)]
pub struct Table<'a, E> {
    dice: &'a mut dyn Dice,
    /// Not so in a simulation, where events are not even built.
    is_told: bool,
    record: Vec<Entry<E>>,
}

impl<'a, E> Table<'a, E> {
    pub(crate) fn recording(dice: &'a mut dyn Dice) -> Self {
        Self {
            is_told: true,
            ..Self::silent(dice)
        }
    }

    pub(crate) fn silent(dice: &'a mut dyn Dice) -> Self {
        Self {
            dice,
            is_told: false,
            record: Vec::new(),
        }
    }

    /// Rolls and records. Follow it with one event whose words are [`Words::Roll`].
    #[inline(always)]
    pub fn roll(&mut self, by: impl Into<Roller>, kind: RollKind, count: u32, sides: u32) -> Faces {
        self.roll_and(by, kind, count, sides, Faces::from_slice)
    }

    /// What `read` makes of the faces of a [`roll`](Self::roll).
    #[inline(always)]
    pub(crate) fn roll_and<T>(
        &mut self,
        by: impl Into<Roller>,
        kind: RollKind,
        count: u32,
        sides: u32,
        read: impl FnOnce(&[u32]) -> T,
    ) -> T {
        let (sides, mut few, mut many) = (sides.max(1), [0; 16], Vec::new());
        let faces = few.get_mut(..count as usize).unwrap_or_else(|| {
            many = vec![0; count as usize];
            &mut many
        });
        let number = self.dice.roll(sides, faces);
        self.note_roll(number, by.into(), kind, sides, faces);
        read(faces)
    }

    #[inline(always)]
    fn note_roll(&mut self, number: u32, by: Roller, kind: RollKind, sides: u32, faces: &[u32]) {
        self.keep(move || Entry::Roll {
            number,
            by,
            kind,
            sides,
            faces: Faces::from_slice(faces),
        });
    }

    #[inline(always)]
    fn keep(&mut self, entry: impl FnOnce() -> Entry<E>) {
        if self.is_told {
            rarely(move || self.record.push(entry()));
        }
    }

    /// [`roll`](Self::roll) for a single die.
    #[inline]
    pub fn die(&mut self, by: impl Into<Roller>, kind: RollKind, sides: u32) -> u32 {
        let (sides, mut face) = (sides.max(1), [0]);
        let number = self.dice.roll(sides, &mut face);
        self.note_roll(number, by.into(), kind, sides, &face);
        face[0]
    }

    /// Reports one of the game's own events.
    #[inline]
    pub fn tell(&mut self, event: impl FnOnce() -> E) {
        self.keep(|| Entry::Game(event()));
    }

    /// Reports an event that every game has.
    #[inline]
    pub fn announce(&mut self, event: impl FnOnce() -> Event) {
        self.keep(|| Entry::Common(event()));
    }

    /// In a simulation nothing is, so what would only be told need not be worked out.
    pub(crate) fn is_told(&self) -> bool {
        self.is_told
    }

    /// The game's own events so far.
    pub(crate) fn told(&self) -> impl Iterator<Item = &E> {
        self.record.iter().filter_map(|entry| match entry {
            Entry::Game(event) => Some(event),
            _ => None,
        })
    }

    pub(crate) fn into_lines(self, roster: &Roster, narrate: impl Fn(&E) -> Words) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut unexplained = VecDeque::new();
        for entry in self.record {
            let words = match entry {
                Entry::Common(event) => event.words(roster),
                Entry::Game(event) => narrate(&event),
                Entry::Roll {
                    number,
                    by,
                    kind,
                    sides,
                    faces,
                } => {
                    let (trainer, who) = match by {
                        Roller::Pokemon(id) => {
                            (Some(roster.speaker(roster[id].trainer)), &*roster[id].name)
                        }
                        Roller::Trainer(id) => (Some(roster.speaker(id)), &*roster[id].name),
                        Roller::Referee => (None, ""),
                    };
                    let (who, faces, words) =
                        (who.to_owned(), faces.to_vec(), RollWords::default());
                    unexplained.push_back(lines.len());
                    Words::Line(Line::Roll(RollLine {
                        number,
                        kind,
                        trainer,
                        who,
                        sides,
                        faces,
                        words,
                    }))
                }
            };
            match words {
                Words::Line(line) => lines.push(line),
                Words::Roll(words) => match unexplained.pop_front().map(|at| &mut lines[at]) {
                    Some(Line::Roll(roll)) => roll.words = words,
                    _ => lines.push(Line::Note(format!("{} · {}", words.label, words.outcome))),
                },
            }
        }
        lines
    }
}

impl From<PokemonId> for Roller {
    fn from(pokemon: PokemonId) -> Self {
        Self::Pokemon(pokemon)
    }
}

impl From<TrainerId> for Roller {
    fn from(trainer: TrainerId) -> Self {
        Self::Trainer(trainer)
    }
}

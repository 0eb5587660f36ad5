//! Dice under which two choices can be told apart in few tries.
//!
//! Every choice's try of one number has the same luck: the same Pokémon roll the same faces in the
//! same turn of their match, whenever that comes. Every second try has the opposite luck.

use crate::battle::{Roster, TrainerId};
use crate::dice::{Dice, SeededDice};

pub struct Luck {
    number: u16,
    /// Stands for who is on the field.
    lineup: u32,
    /// The round since which they are.
    since: u16,
    next_seed: u64,
}

impl Luck {
    pub fn of_try(number: u16) -> Self {
        Self {
            number,
            lineup: 0,
            since: 0,
            next_seed: 0,
        }
    }

    /// The dice for what follows an answer of this place.
    pub fn after(&mut self, place: TrainerId, roster: &Roster) -> &mut Self {
        let lineup =
            (roster.fighters()).fold(1, |all: u32, it| (all * 73 + u32::from(it.0)) & 0xFF_FFFF);
        if lineup != self.lineup {
            (self.lineup, self.since) = (lineup, roster.round);
        }
        self.next_seed = u64::from(self.number / 2) << 48
            | u64::from(lineup) << 24
            | u64::from(roster.round - self.since) << 16
            | u64::from(place.0) << 8;
        self
    }
}

impl Dice for Luck {
    /// Each roll has a seed of its own, so that one more die in it does not shift those that follow.
    fn roll(&mut self, sides: u32, faces: &mut [u32]) -> u32 {
        self.next_seed += 1;
        SeededDice::new(self.next_seed).roll(sides, faces);
        if self.number % 2 == 1 {
            faces.iter_mut().for_each(|face| *face = sides - *face + 1);
        }
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Staging;

    #[test]
    fn a_try_and_the_next_show_opposite_faces_whatever_was_rolled_before() {
        let second_roll = |number, before| {
            let (mut luck, mut faces) = (Luck::of_try(number), [0; 20]);
            let dice = luck.after(TrainerId(0), &Roster::new(false, &Staging::default()));
            dice.roll(6, &mut vec![0; before]);
            dice.roll(6, &mut faces);
            faces
        };
        assert_eq!(second_roll(4, 1).map(|face| 7 - face), second_roll(5, 3));
        assert_ne!(second_roll(4, 1), second_roll(6, 1));
    }
}

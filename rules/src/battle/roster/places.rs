//! Who answers for whom.
//!
//! A game knows one Pokémon on the field for each [`TrainerId`], so in doubles a trainer has two
//! numbers, or *places*. They share the team, and the first has the bag. A Pokémon's `trainer` is the
//! place in which it stands or last stood.

use super::{PokemonId, Roster, Side, Trainer, TrainerId};
use crate::battle::{Role, Skill, Staging};

impl Roster {
    /// The number under which a trainer entered. It differs only for their second place in doubles.
    #[inline]
    pub fn owner(&self, place: TrainerId) -> TrainerId {
        self[place].partner.map_or(place, |other| other.min(place))
    }

    /// The number under which this place's questions are asked and answered.
    pub fn speaker(&self, place: TrainerId) -> TrainerId {
        let first_steered = || self.trainers().find(|&other| self[other].is_steered);
        (self[place].is_steered.then(first_steered).flatten()).unwrap_or(self.owner(place))
    }

    /// Those for which it speaks. None, unless it is a [`speaker`](Self::speaker).
    pub(crate) fn places_of(&self, speaker: TrainerId) -> impl Iterator<Item = TrainerId> {
        self.trainers()
            .filter(move |&place| self.speaker(place) == speaker)
    }

    /// The same trainer's other place.
    pub(crate) fn partner(&self, place: TrainerId) -> Option<TrainerId> {
        self[place].partner
    }

    /// The trainer that has the bag from which this place draws.
    pub(crate) fn carrier(&self, place: TrainerId) -> &Trainer {
        &self[self.owner(place)]
    }

    /// A player, or staff in an opponent's seat, makes its choices.
    #[inline]
    pub(crate) fn is_person(&self, place: TrainerId) -> bool {
        self[place].role == Role::Player || self[place].is_steered
    }

    /// Its choices come from outside the game: from a person, or from a rival who thinks.
    #[inline]
    pub(crate) fn is_asked(&self, place: TrainerId) -> bool {
        self.is_person(place) || self[place].skill != Skill::List
    }

    /// [`Skill::List`] for all but a rival who thinks.
    pub fn skill(&self, trainer: TrainerId) -> Skill {
        self[trainer].skill
    }

    /// Says who plays an opponent that has just entered.
    pub(crate) fn cast(&mut self, trainer: TrainerId, staging: &Staging) {
        let it = &mut self[trainer];
        it.is_steered = staging.is_steered && it.side == Side::Second && it.role != Role::Player;
        if it.role == Role::Rival && !it.is_steered {
            it.skill = staging.skills[it.side.index()];
        }
    }

    /// In doubles, gives a trainer with two Pokémon that can fight a second place.
    pub(crate) fn add_place(&mut self, owner: TrainerId) -> Option<TrainerId> {
        self.bench(owner).nth(1).filter(|_| self.doubles)?;
        let place = TrainerId(self.trainers.len() as u8);
        self.trainers.push(Trainer {
            bag: Vec::new(),
            partner: Some(owner),
            ..self[owner].clone()
        });
        self[owner].partner = Some(place);
        Some(place)
    }

    /// The Pokémon is about to be sent out in this place.
    #[inline]
    pub(crate) fn assign(&mut self, pokemon: PokemonId, place: TrainerId) {
        self[pokemon].trainer = place;
    }

    /// How many places a trainer takes who has this many Pokémon that can fight.
    pub(crate) fn places_for(&self, able: usize) -> usize {
        able.min(1 + usize::from(self.doubles))
    }
}

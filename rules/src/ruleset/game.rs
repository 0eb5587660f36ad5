//! The interface that a game's battle implements.

use std::fmt::Debug;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{GameSheet, HouseRules};
use crate::battle::{
    Board, Choice, Foreseen, Offer, PokemonId, Question, Roster, Scenery, Table, TrainerId, Verb,
    WildList, Words,
};
use crate::items::{Ball, Health};
use crate::status::Status;

#[doc(hidden)]
pub type GameTable<'a, G> = Table<'a, <G as Game>::Event>;

/// What one use of a move did.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Trial {
    pub hit: bool,
    /// Over all its hits, and not capped at the target's HP.
    pub damage: u32,
    pub knockout: bool,
}

/// A battle's whole state. It is stored as JSON between any two commands.
///
/// [`advance`](Self::advance) is called after every method that changes the state, and a question
/// with a single answer is answered for the player.
#[doc(hidden)]
pub trait Game: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Sheet: GameSheet;
    /// The choices that only this game has.
    type Special: Copy + Debug + PartialEq + Serialize;
    /// The events that only this game has.
    type Event: Debug;

    /// A Pokémon's turn takes several answers, as on a grid.
    const LONG_TURNS: bool = false;

    /// What a Pokémon does that has no foe in range.
    const APPROACH: Option<Self::Special> = None;

    /// The battle before anything is rolled or anyone is sent out. `sheets` go by [`PokemonId`].
    fn new(roster: Roster, sheets: Vec<Arc<Self::Sheet>>, house_rules: &HouseRules) -> Self;

    /// Takes in a trainer who has just been added to the roster, at any point of a round.
    fn admit(
        &mut self,
        trainer: TrainerId,
        sheets: Vec<Arc<Self::Sheet>>,
        table: &mut GameTable<Self>,
    );

    /// Plays on until a player must answer or [`Roster::finish`] was called, and does nothing if
    /// that is so already. The roster may have changed since the last call: anyone may have left,
    /// fainted, been revived or lost an item.
    fn advance(&mut self, table: &mut GameTable<Self>);

    /// What the battle waits for from this player. Several may be asked at once.
    fn question(&self, trainer: TrainerId) -> Option<Question>;

    /// Every legal answer to [`question`](Self::question), at least one, the likeliest first.
    fn choices(&self, trainer: TrainerId) -> Vec<Choice<Self::Special>>;

    /// Those of them that a rival weighs, where they are too many to try.
    fn shortlist(&self, trainer: TrainerId) -> Vec<Choice<Self::Special>> {
        self.choices(trainer)
    }

    /// It has not had a turn since it came in.
    fn is_new(&self, _pokemon: PokemonId) -> bool {
        false
    }

    /// It hides or protects itself just now.
    fn is_sheltered(&self, _pokemon: PokemonId) -> bool {
        false
    }

    /// Takes one of [`choices`](Self::choices).
    fn choose(
        &mut self,
        trainer: TrainerId,
        choice: Choice<Self::Special>,
        table: &mut GameTable<Self>,
    );

    /// The player's next turn and next trainer's step, in order, other than what they are asked now.
    fn upcoming(&self, _trainer: TrainerId) -> Vec<Foreseen<Self::Special>> {
        Vec::new()
    }

    /// How many of the moves on offer make up one answer, as for a set of moves.
    fn picks(&self, _trainer: TrainerId) -> usize {
        1
    }

    /// The trainer has made a choice that the others may not know yet.
    fn has_secret(&self, _trainer: TrainerId) -> bool {
        false
    }

    /// An event is about to be told, so whatever it names is no longer a secret.
    fn disclose(&mut self, _event: &Self::Event) {}

    /// Takes from a Pokémon whatever it has that was never [disclosed](Self::disclose). The state
    /// is a copy, from which a foe's or the public's view of a duel is made.
    fn conceal(&mut self, _pokemon: PokemonId) {}

    /// Takes back a choice that is still secret. Here and below, the state is a rival's copy.
    fn forget_choice(&mut self, _trainer: TrainerId) {}

    /// Where teams are secret, puts guesses in the place of the moves that a Pokémon has not used.
    fn guess_moves(&mut self, _pokemon: PokemonId) {}

    /// Where teams are secret, makes a Pokémon that has not been out a plain one of the grade of `model`.
    fn take_for(&mut self, _pokemon: PokemonId, _model: PokemonId) {}

    /// Why a player who is being asked cannot use `verb` now, with what to do instead. `name` is
    /// set where the verb is legal, but not with the move of that exact name, or the square as typed.
    fn why_not(&self, trainer: TrainerId, verb: Verb, name: Option<&str>) -> Option<String>;

    /// `verb` is not legal now, but belongs to a step that this player reaches later in the round.
    fn comes_later(&self, _trainer: TrainerId, _verb: Verb) -> bool {
        false
    }

    fn roster(&self) -> &Roster;
    fn roster_mut(&mut self) -> &mut Roster;
    fn sheet(&self, pokemon: PokemonId) -> &Arc<Self::Sheet>;
    /// `None` for a Pokémon that a player plays.
    fn wild_list(&self, pokemon: PokemonId) -> Option<&WildList>;
    fn wild_list_mut(&mut self, pokemon: PokemonId) -> Option<&mut WildList>;

    /// The name of the move in a slot. A game may have slots beyond the sheet's, as for Struggle.
    fn move_name(&self, pokemon: PokemonId, slot: u8) -> String;

    /// Staff give or lift a status, whatever the Pokémon's immunities.
    fn set_status(
        &mut self,
        pokemon: PokemonId,
        status: Status,
        present: bool,
        table: &mut GameTable<Self>,
    );

    /// Staff set a stat change. `stat` is a place in [`Info::stats`](crate::ruleset::Info::stats).
    fn set_stage(
        &mut self,
        pokemon: PokemonId,
        stat: usize,
        stage: i8,
        table: &mut GameTable<Self>,
    );

    /// Staff set the field. `field` is a place in [`Info::fields`](crate::ruleset::Info::fields).
    fn set_field(&mut self, _field: usize, _table: &mut GameTable<Self>) {}

    /// Uses a move once, at once, by the real rules: with no reaction, no charging turn, no regard
    /// for range, cost or lost turns, and unaffected by any secret choice. The state is a copy
    /// that is thrown away.
    fn rehearse(
        &mut self,
        user: PokemonId,
        slot: u8,
        target: PokemonId,
        table: &mut GameTable<Self>,
    ) -> Trial;

    /// The exact chance of a throw now: the rule's own check through [`crate::dice::chance`].
    fn catch_chance(&self, ball: Ball, target: PokemonId) -> f64;

    /// What the Pokémon takes into the next battle of an expedition, once this one is over.
    fn lasting_condition(&self, pokemon: PokemonId) -> Health;

    /// A sheet to keep in place of the one that came in, if the battle changed what it remembers.
    fn remembered_sheet(&self, _pokemon: PokemonId) -> Option<Self::Sheet> {
        None
    }

    /// The words of an event. The state is that at the end of the action, so use it for names only.
    fn narrate(&self, event: &Self::Event) -> Words;

    /// The question in words, where the usual ones for its step would leave something out.
    fn ask(&self, _trainer: TrainerId) -> Option<String> {
        None
    }

    fn offer_special(&self, trainer: TrainerId, special: Self::Special) -> Offer;

    /// A better label than the usual one: "Take the hit" for a pass, or a move with its cost.
    fn label(&self, _trainer: TrainerId, _choice: Choice<Self::Special>) -> Option<String> {
        None
    }

    /// Short public notes on a Pokémon on the field, besides its HP, statuses and list.
    fn notes_on(&self, pokemon: PokemonId) -> Vec<String>;

    /// Short public notes on the whole battle.
    fn notes(&self) -> Vec<String>;

    fn board(&self) -> Option<Board> {
        None
    }

    /// For a game with a [`board`](Self::board).
    fn scenery(&self) -> Scenery {
        Scenery::default()
    }
}

//! What a game gives the interpreter: a way to its state, and its units.

use super::{Deed, Hit, Note, Obstacle, Occasion};
use crate::battle::{PokemonId, Roster, Table};
use crate::effects::{
    Action, Category, Census, Commons, Effect, Extras, Fact, Feat, Fraction, Gauge, Group,
    Handover, Hiding, History, Holder, Kinds, Lingering, Lingerings, MoveFacts, Origin, Passive,
    Portion, Scene, Stat, StatChanges, Stats, Test,
};
use crate::status::{Status, Statuses};
use crate::types::{Type, Typing};

/// The game keeps the state, since it stores it.
pub trait BattleState: Sized {
    type Event;
    type Move: Clone + PartialEq + 'static;

    fn facts(used: &Self::Move) -> MoveFacts<'_>;
    /// The built-in moves that the game runs in full, in the dex's order.
    fn repertoire() -> impl Iterator<Item = &'static Self::Move>;
    fn noted(note: Note) -> Self::Event;

    fn roster(&self) -> &Roster;
    fn roster_mut(&mut self) -> &mut Roster;
    fn commons(&self) -> &Commons<Self::Move>;
    fn commons_mut(&mut self) -> &mut Commons<Self::Move>;
    fn lingerings(&self, holder: Holder) -> &Lingerings;
    /// It resets the census.
    fn lingerings_mut(&mut self, holder: Holder) -> &mut Lingerings;
    fn census(&self) -> Census;
    fn set_census(&mut self, census: Census);
    fn history(&self, pokemon: PokemonId) -> &History;
    fn history_mut(&mut self, pokemon: PokemonId) -> &mut History;
    fn typing(&self, pokemon: PokemonId) -> Typing;
    fn hiding(&self, pokemon: PokemonId) -> Option<Hiding>;
    /// Its species' national number.
    fn number(&self, pokemon: PokemonId) -> u16;
    /// The moves that it can choose from now, with their slots.
    fn moves(&self, pokemon: PokemonId) -> impl Iterator<Item = (u8, &Self::Move)>;
    fn move_in(&self, pokemon: PokemonId, slot: u8) -> Option<&Self::Move>;
    /// It has these in place of its own, until it leaves.
    fn set_moves(&mut self, pokemon: PokemonId, moves: Vec<Self::Move>);
    /// The move that it has chosen and has yet to use. Where nobody chooses ahead, its last.
    fn coming_move(&self, pokemon: PokemonId) -> Option<&Self::Move>;
    /// The move that anybody used last.
    fn last_used(&self) -> Option<&Self::Move>;
    /// The category of the hit that has just hurt it.
    fn last_hit(&self, pokemon: PokemonId) -> Option<Category>;
    /// With no speeds, and each weight as its species has it: both ask hooks, which ask for scenes.
    fn scene(&self, user: PokemonId, target: PokemonId) -> Scene;
    /// Those on the field, in the order in which an effect on all of them reaches them.
    fn everyone(&self) -> Group;
    /// Stores what has been decided, and tells it in the game's words.
    fn change(&mut self, change: Change, table: &mut Table<Self::Event>);

    /// The kinds of hook that any ability or item in the battle has.
    fn gear_kinds(&self) -> Kinds {
        Kinds::NONE
    }

    /// Those of them that can hold for this Pokémon.
    fn gear_kinds_for(&self, _pokemon: PokemonId) -> Kinds {
        self.gear_kinds()
    }

    /// Those of them that can hold for another Pokémon than their owner.
    fn reaching_kinds(&self) -> Kinds {
        self.gear_kinds()
    }

    /// The Pokémon's ability and held item, in a game that has them.
    fn gear(&self, _pokemon: PokemonId) -> [Option<Passive>; 2] {
        [None; 2]
    }

    /// One of those acts, so it is no secret, and may be spent. Returns whether that was told.
    fn gear_acts(&mut self, _: Origin, _: &mut Table<Self::Event>) -> bool {
        false
    }

    /// The type that its berry gives a move.
    fn item_type(&self, _pokemon: PokemonId) -> Option<Type> {
        None
    }

    /// For the facts about genders and items.
    fn own_fact(&self, _: Fact, _pokemon: PokemonId, _other: PokemonId) -> bool {
        false
    }

    /// For the tests that only abilities and items have.
    fn own_test(&self, _: Test, _: &Occasion) -> bool {
        false
    }

    /// For happiness, items and PP.
    fn own_reading(&self, gauge: Gauge, pokemon: PokemonId) -> u16;
}

/// What an effect's amounts, chances, stat changes, durations and immunities are in this game.
pub trait Units: BattleState {
    /// What the game knows about a hit, for the chances and recoil that follow it.
    type Roll<'m>;
    const EXTRAS: Extras;

    /// An effect that the game does not run is passed over, and shown for a ruling.
    fn runs(effect: &Effect) -> bool;
    /// The nearest of the game's own statuses.
    fn status(status: Status) -> Status;

    /// The HP that a share of `whole` comes to. `name` is what takes or gives it.
    fn points(
        portion: Portion,
        whole: u32,
        by: (PokemonId, &'static str),
        table: &mut Table<Self::Event>,
    ) -> u32;
    /// What the user loses for a move that took `dealt` HP.
    fn recoil(hit: &Hit<Self>, share: Fraction, dealt: u32, table: &mut Table<Self::Event>) -> u32;
    /// Rolls for an effect that is not certain.
    fn chance(
        &mut self,
        hit: &Hit<Self>,
        effect: &Effect,
        on: PokemonId,
        table: &mut Table<Self::Event>,
    ) -> bool;

    /// A stat as it stands, on any scale that is the same for all Pokémon.
    fn score(&self, pokemon: PokemonId, stat: Stat) -> u32;
    fn stages(&self, pokemon: PokemonId) -> StatChanges;
    fn set_stages(&mut self, on: PokemonId, stages: StatChanges, table: &mut Table<Self::Event>);
    /// Why none of these stats can move that way.
    fn stat_limit(&self, on: PokemonId, stats: Stats, by: i8) -> Option<Obstacle>;

    /// `None` is until ended.
    fn rounds(kind: Lingering) -> Option<u8> {
        kind.rounds()
    }

    fn max_layers(kind: Lingering) -> u8 {
        kind.max_layers()
    }

    /// Why a status does not go with those that the Pokémon has.
    fn status_clash(&self, on: PokemonId, status: Status) -> Option<Obstacle>;

    /// The game's own immunities to a status or to a lingering condition.
    fn immunity(&self, _: Action, _user: PokemonId, _on: PokemonId) -> Option<Obstacle> {
        None
    }

    /// For what only some games have: abilities, held items, PP and shields.
    fn own_obstacle(&self, action: Action, user: PokemonId, on: PokemonId) -> Option<Obstacle>;
}

/// Something that the interpreter has decided.
#[derive(Debug, Clone, Copy)]
pub enum Change {
    Unaffected(PokemonId, Action, Obstacle),
    /// Explains the roll that picked one status among several.
    Picked(Statuses, Status),
    /// With the Pokémon that caused it.
    Afflicted(PokemonId, Status, PokemonId),
    StatsMoved(PokemonId, Stats, i8),
    Retyped(PokemonId, Typing),
    /// The condition is stored already, here and in `Ended`.
    Started(Holder, Lingering),
    Ended(Holder, Lingering),
    BroughtDown(PokemonId),
    /// A hit of this category has taken this much from it.
    WasHit(PokemonId, Category, u32),
    /// It leaves once the move is over.
    Leaves(PokemonId, Handover),
    ForcedOut(PokemonId),
    /// What [`Units::own_obstacle`] has let through.
    Own(Deed),
    /// With its bearer and the other.
    Performed(Feat, Origin, PokemonId),
}

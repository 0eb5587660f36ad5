//! What a game gives the interpreter: a way to its state, and its units.

use super::{Firing, Hit, Obstacle, Quirk, Quirks};
use crate::battle::{PokemonId, Roster, Table};
use crate::effects::{
    Action, Chance, Effect, Fraction, Group, Hiding, History, Holder, Lingering, Lingerings,
    MoveFacts, Passive, Portion, Scene, Stats,
};
use crate::status::{Status, Statuses};
use crate::types::Typing;

/// The game keeps the state, since it stores it.
pub trait BattleState: Sized {
    type Event;
    type Move;

    fn facts(used: &Self::Move) -> MoveFacts<'_>;
    fn roster(&self) -> &Roster;
    fn roster_mut(&mut self) -> &mut Roster;
    fn lingerings(&self, holder: Holder) -> &Lingerings;
    fn lingerings_mut(&mut self, holder: Holder) -> &mut Lingerings;
    fn history(&self, pokemon: PokemonId) -> &History;
    fn typing(&self, pokemon: PokemonId) -> Typing;
    fn hiding(&self, pokemon: PokemonId) -> Option<Hiding>;
    fn knows(&self, pokemon: PokemonId, name: &str) -> bool;
    fn scene(&self, user: PokemonId, target: PokemonId) -> Scene;
    /// Those on the field, in the order in which an effect on all of them reaches them.
    fn everyone(&self) -> Group;
    /// Stores what has been decided, and tells it in the game's words.
    fn change(&mut self, change: Change, table: &mut Table<Self::Event>);

    /// The Pokémon's ability and held item, in a game that has them.
    fn gear(&self, _pokemon: PokemonId) -> [Option<Passive>; 2] {
        [None; 2]
    }

    /// One of those is about to act: the game shows it, spends it or rolls for it.
    fn gear_acts(&mut self, _: Firing, _: Chance, _: &mut Table<Self::Event>) -> bool {
        true
    }
}

/// What an effect's amounts, chances, stat changes, durations and immunities are in this game.
pub trait Units: BattleState {
    /// All of one Pokémon's stat changes.
    type Stages: Copy + Default + PartialEq;
    /// What the game knows about a hit, for the chances and recoil that follow it.
    type Roll<'m>;

    const QUIRKS: Quirks;

    /// An effect that the game does not run is passed over, and shown for a ruling.
    fn runs(effect: &Effect) -> bool;

    /// The HP that a portion comes to for the bearer.
    fn points(&self, portion: Portion, firing: Firing, table: &mut Table<Self::Event>) -> u32;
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

    fn stages(&self, pokemon: PokemonId) -> Self::Stages;
    fn set_stages(&mut self, on: PokemonId, stages: Self::Stages, table: &mut Table<Self::Event>);
    fn without_drops(stages: Self::Stages) -> Self::Stages;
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

    /// The game's own immunities to a status, or to one of [`Lingering::PROTECTIVE`].
    fn immunity(&self, _: Action, _user: PokemonId, _on: PokemonId) -> Option<Obstacle> {
        None
    }

    /// For what only some games have: weather, terrain, held items and shields.
    fn own_obstacle(&self, action: Action, user: PokemonId, on: PokemonId) -> Option<Obstacle>;

    fn has(quirk: Quirk) -> bool {
        Self::QUIRKS.contains(quirk)
    }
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
    /// It leaves once the move is over, and with `true` passes the baton.
    Leaves(PokemonId, bool),
    ForcedOut(PokemonId),
    /// An action that [`Units::own_obstacle`] has let through, with its user.
    Own(PokemonId, Action, PokemonId),
}

//! The Eternal Revolution guild's game: flat damage by level, with the video games' moves.
//!
//! Moves, sheets and wild Pokémon are those of [`levelled`](crate::levelled). What is Guild's own is
//! here: secret simultaneous choices, the damage sum, statuses, abilities and held items.

mod abilities;
mod accuracy;
mod damage;
mod event;
mod game;
mod gear;
mod held;
mod hooks;
mod info;
mod mega;
mod order;
mod round;
mod secrets;
mod sheet;
mod statuses;
mod triggers;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use crate::battle::{Choice, PokemonId, Table, TrainerId};
use crate::effects::{Climate, Kinds};
use crate::levelled::{Arena, Gender};
use crate::stored::is_default;
use damage::LevelDefense;
use event::Event;
use gear::Ability;
use mega::Form;
use order::Tie;
use sheet::Gear;

type GuildTable<'a> = Table<'a, Event>;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub(crate) struct Guild {
    arena: Arena<Gear>,
    /// By [`PokemonId::index`].
    members: Vec<PokemonState>,
    /// By [`TrainerId::index`].
    seats: Vec<Seat>,
    phase: Phase,
    /// Where the first release kept it. It moves to the arena as the battle is read.
    #[serde(default, rename = "climate", skip_serializing)]
    stored_climate: Option<Climate>,
    #[serde(default, skip_serializing_if = "is_default")]
    ties: SmallVec<[Tie; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    level_defense: LevelDefense,
    /// Those of every ability and item that has been in the battle.
    #[serde(skip)]
    kinds: Kinds,
    /// Those of them that hold for others than their owner.
    #[serde(skip)]
    reaching_kinds: Kinds,
    /// Whose move is ignoring abilities just now.
    #[serde(skip)]
    breaker: Option<PokemonId>,
    /// Of the damage that was last worked out.
    #[serde(skip)]
    was_critical: bool,
}

impl Serialize for Guild {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Guild {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut game = Self::deserialize(deserializer)?;
        if let Some(climate) = game.stored_climate.take() {
            game.arena.commons.climate = climate;
        }
        game.count_kinds();
        Ok(game)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Opening,
    Choosing,
    /// A round stops in this phase only to ask who replaces a Pokémon that is leaving.
    Resolving,
}

/// What Guild keeps about a Pokémon.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct PokemonState {
    /// Items change hands, so one is named by the Pokémon that brought it.
    #[serde(skip_serializing_if = "is_default")]
    holds: Option<PokemonId>,
    #[serde(skip_serializing_if = "is_default")]
    used_up: Option<PokemonId>,
    #[serde(skip_serializing_if = "is_default")]
    is_mega: bool,
    /// Rolled when it first matters, for a sheet that gives none.
    #[serde(skip_serializing_if = "is_default")]
    rolled_gender: Option<Gender>,
    #[serde(skip_serializing_if = "is_default")]
    confused_turns: u8,
    #[serde(skip_serializing_if = "is_default")]
    poisoned_rounds: u8,
    #[serde(skip_serializing_if = "is_default")]
    admires: Option<PokemonId>,
    /// It has come in, and its ability has yet to greet the field.
    #[serde(skip_serializing_if = "is_default")]
    is_new: bool,
    #[serde(skip_serializing_if = "is_default")]
    below_half: bool,
    #[serde(skip_serializing_if = "is_default")]
    ability_is_known: bool,
    /// Of the item that it brought, whoever holds that now.
    #[serde(skip_serializing_if = "is_default")]
    item_is_known: bool,
    /// In place of its own, until it leaves.
    #[serde(skip_serializing_if = "is_default")]
    borrowed_ability: Option<Ability>,
    /// That of a form which it has taken.
    #[serde(skip_serializing_if = "is_default")]
    form_ability: Option<Ability>,
    #[serde(skip_serializing_if = "is_default")]
    form: Option<Form>,
    #[serde(skip_serializing_if = "is_default")]
    ability_is_spent: bool,
    #[serde(skip_serializing_if = "is_default")]
    ate_a_berry: bool,
    /// The round in which it used up an item.
    #[serde(skip_serializing_if = "is_default")]
    used_up_in: u16,
    /// The round in which it last came in.
    #[serde(skip_serializing_if = "is_default")]
    entered_in: u16,
    /// Those of the battle's [`kinds`](Guild::kinds) that can hold for it.
    #[serde(skip)]
    kinds: Kinds,
}

/// What Guild keeps about a trainer.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Seat {
    #[serde(skip_serializing_if = "is_default")]
    order: Option<Order>,
    #[serde(skip_serializing_if = "is_default")]
    replacement: Option<PokemonId>,
    #[serde(skip_serializing_if = "is_default")]
    used_z_move: bool,
    #[serde(skip_serializing_if = "is_default")]
    used_mega: bool,
}

/// A turn that has yet to be played. It lapses if its Pokémon leaves the field first.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Order {
    pokemon: PokemonId,
    /// `Pass` for a Pokémon that is committed to what it began last round.
    choice: Choice<Boosted>,
}

/// A move with something that each trainer has once in a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Boosted {
    with: Boost,
    slot: u8,
    target: Option<PokemonId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Boost {
    ZMove,
    Mega,
}

impl Guild {
    fn member(&self, pokemon: PokemonId) -> &PokemonState {
        &self.members[pokemon.index()]
    }

    fn member_mut(&mut self, pokemon: PokemonId) -> &mut PokemonState {
        &mut self.members[pokemon.index()]
    }

    fn seat_of(&self, pokemon: PokemonId) -> &Seat {
        &self.seats[self.arena.roster[pokemon].trainer.index()]
    }

    fn seat_of_mut(&mut self, pokemon: PokemonId) -> &mut Seat {
        &mut self.seats[self.arena.roster[pokemon].trainer.index()]
    }

    /// That which counts the boosts, since doubles gives no more of them.
    fn owners_seat(&self, pokemon: PokemonId) -> &Seat {
        &self.seats[self
            .arena
            .roster
            .owner(self.arena.roster[pokemon].trainer)
            .index()]
    }

    fn owners_seat_mut(&mut self, pokemon: PokemonId) -> &mut Seat {
        &mut self.seats[self
            .arena
            .roster
            .owner(self.arena.roster[pokemon].trainer)
            .index()]
    }

    /// What the same trainer has chosen for their other place.
    fn partners_choice(&self, place: TrainerId) -> Option<Choice<Boosted>> {
        let seat = &self.seats[self.arena.roster.partner(place)?.index()];
        (seat.replacement.map(Choice::Swap)).or(seat.order.map(|order| order.choice))
    }

    fn gear(&self, pokemon: PokemonId) -> &Gear {
        &self.arena[pokemon].sheet.own
    }

    /// Calls `visit` for each Pokémon that is still fighting when its turn in the list comes.
    fn each_fighter(&mut self, mut visit: impl FnMut(&mut Self, PokemonId)) {
        for trainer in self.arena.roster.trainers() {
            if let Some(pokemon) = self.arena.roster.fighter(trainer) {
                visit(self, pokemon);
            }
        }
    }
}

//! What a game supplies so that the shared rules can run its moves.

use super::{Arena, Event, Obstacle, Play, Variant};
use crate::battle::PokemonId;
use crate::dex::MoveData;
use crate::effects::{
    self, Action, Blow, Clause, Fact, Feat, Gauge, Hook, Kinds, Lingering, MoveFacts, Occasion,
    Origin, Passive, Source, Stat, Terrain, Test, Trait, Use, Weather, clauses,
};
use crate::ruleset::{Game, GameTable};
use crate::status::Status;
use crate::types::Type;

/// One use of a move on one target, with the move's effects and the field already worked in.
#[derive(Debug, Clone, Copy)]
pub struct Strike<'a> {
    pub user: PokemonId,
    pub target: PokemonId,
    pub data: &'a MoveData,
    /// The move's type in this use.
    pub kind: Type,
    /// The natural accuracy roll, for a game whose later steps read it.
    pub face: Option<u32>,
    /// How often the type chart doubles (above 0) or halves (below 0) the damage.
    pub steps: i8,
    /// For one hit, on the video games' scale. Set from the damage step on, as are the rest.
    pub power: u16,
    /// The percentage to which the terrain scales this very move, where `power` leaves that out.
    pub terrain_scale: u16,
    /// Above 1 for a multi-hit move, and for no other.
    pub hits: u8,
    pub critical: Critical,
    /// Whose stat attacks, and which.
    pub attack: (PokemonId, Stat),
    /// The target's stat that defends.
    pub defense: Stat,
    /// The target's stages of defence and evasion count as 0. Set from the accuracy step on.
    pub ignores_stages: bool,
    /// The screen that halves this damage.
    pub screen: Option<Lingering>,
}

impl<'a> Strike<'a> {
    #[inline(always)]
    pub(crate) fn blow(&self) -> Use<'a> {
        let used = MoveFacts {
            kind: self.kind,
            power: self.power,
            steps: self.steps,
            ..self.data.facts()
        };
        Blow::new(self.user, self.target, used)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Critical {
    Usual,
    High,
    Always,
    Never,
}

/// A game's own sums, and the points at which it can add to the shared rules.
///
/// Only the first five functions are required.
pub trait Mechanics: Game<Event: From<Event>> {
    type Variant: Variant;

    /// Everyone chooses before a round resolves, so Protect and its kin last to the round's end.
    /// Otherwise they last until their user's next turn.
    const SIMULTANEOUS: bool = false;

    /// Its damage sum has figures of its own for weather and terrain, so a strike's power leaves them out.
    const SUMS_CLIMATE: bool = false;

    fn arena(&self) -> &Arena<Self::Variant>;

    fn arena_mut(&mut self) -> &mut Arena<Self::Variant>;

    /// What orders the turns, with stages and statuses. The faster side always gets away.
    fn speed(&self, pokemon: PokemonId) -> i32;

    /// Whether a move that could miss hits. It is not asked of one that cannot.
    fn accuracy(&mut self, strike: &mut Strike, table: &mut GameTable<Self>) -> bool;

    /// The damage of all the hits on a target that is not immune. It rolls and tells the sum,
    /// critical hits and screens included, but takes no HP.
    fn damage(&mut self, strike: &Strike, table: &mut GameTable<Self>) -> u32;

    /// The shared rules, at work on this game.
    fn play<'a, 'd>(&'a mut self, table: &'a mut GameTable<'d, Self>) -> Play<'a, 'd, Self> {
        Play { game: self, table }
    }

    /// Whether a secondary effect happens. It is asked only where the effect would do something.
    fn chance(
        &mut self,
        strike: &Strike,
        action: Action,
        percent: u8,
        table: &mut GameTable<Self>,
    ) -> bool {
        self.play(table).roll_percent(strike.user, action, percent)
    }

    /// What becomes of damage that skips the sum.
    fn fixed_damage(&mut self, _strike: &Strike, damage: u32, _table: &mut GameTable<Self>) -> u32 {
        damage
    }

    /// How far a stage moves when the video games move it `by`.
    fn stage_change(_stat: Stat, by: i8) -> i8 {
        by
    }

    /// Whether a move gets from its user to this target, in a game with distances.
    fn in_range(&self, _user: PokemonId, _data: &MoveData, _target: PokemonId) -> bool {
        true
    }

    /// The move's priority for this user.
    fn priority(&self, user: PokemonId, data: &MoveData) -> i8 {
        effects::priority(self, user, || data.facts())
    }

    /// What keeps a Pokémon from switching or running.
    fn trap(&self, pokemon: PokemonId) -> Option<&'static str> {
        self.arena().trapping_move(pokemon)
    }

    /// The weather that has an effect now.
    fn weather(&self) -> Option<Weather> {
        effects::weather(self)
    }

    fn terrain(&self) -> Option<Terrain> {
        self.arena().commons.climate.terrain()
    }

    fn holds_item(&self, _pokemon: PokemonId) -> bool {
        false
    }

    /// The ability that keeps a Pokémon off the ground.
    fn lift(&self, _pokemon: PokemonId) -> Option<&'static str> {
        None
    }

    /// The Pokémon's ability and held item, as hooks. A game that gives these needs no `lift`.
    #[doc(hidden)]
    fn passives(&self, pokemon: PokemonId) -> [Option<Passive>; 2] {
        const FLOATS: &[Clause] = clauses![Hook::Has(Trait::Floats)];
        [
            self.lift(pokemon).map(|name| Passive {
                source: Source::Ability(name),
                clauses: FLOATS,
            }),
            None,
        ]
    }

    /// The kinds of hook that any of those has, in this battle.
    #[doc(hidden)]
    fn passive_kinds(&self) -> Kinds {
        Trait::Floats.kind()
    }

    /// Those of these kinds that can hold for this Pokémon.
    #[doc(hidden)]
    fn passive_kinds_for(&self, _pokemon: PokemonId) -> Kinds {
        self.passive_kinds()
    }

    /// Those of them that can hold for another Pokémon than their owner.
    #[doc(hidden)]
    fn reaching_passive_kinds(&self) -> Kinds {
        self.passive_kinds()
    }

    /// One of those acts. Returns whether that was told.
    #[doc(hidden)]
    fn passive_acts(&mut self, _: Origin, _: &mut GameTable<Self>) -> bool {
        false
    }

    /// What only they can do.
    #[doc(hidden)]
    fn perform(&mut self, _: Feat, _: Origin, _other: PokemonId, _: &mut GameTable<Self>) {}

    /// What only they ask, and whether a Pokémon can evolve.
    #[doc(hidden)]
    fn meets(&self, test: Test, at: &Occasion) -> bool {
        test == Test::CanEvolve && self.arena()[at.bearer].sheet.species.evolutions_ahead > 0
    }

    /// A move is being resolved, or with `None` no longer is.
    #[doc(hidden)]
    fn resolving(&mut self, _: Option<&Use>) {}

    /// Whether the damage that was last worked out was of a critical hit, where anything asks.
    #[doc(hidden)]
    fn was_critical(&self) -> bool {
        false
    }

    /// For the facts about genders and items.
    #[doc(hidden)]
    fn is_so(&self, fact: Fact, pokemon: PokemonId, other: PokemonId) -> bool {
        let genders = [pokemon, other].map(|one| self.arena()[one].sheet.known_gender());
        fact == Fact::Uncharmed && super::Gender::rule_out_charm(genders)
    }

    /// For items and PP.
    #[doc(hidden)]
    fn reads(&self, _: Gauge, _pokemon: PokemonId) -> u16 {
        0
    }

    /// The type that its berry gives a move.
    #[doc(hidden)]
    fn gift(&self, _pokemon: PokemonId) -> Option<Type> {
        None
    }

    /// The move that it has chosen and has yet to use. Where nobody chooses ahead, its last.
    #[doc(hidden)]
    fn next_move(&self, pokemon: PokemonId) -> Option<&MoveData> {
        let it = &self.arena()[pokemon];
        it.move_data(it.stay.history.moves.last_slot?)
    }

    /// A stat as it stands, for comparing it with others.
    #[doc(hidden)]
    fn strength(&self, pokemon: PokemonId, stat: Stat) -> u32 {
        let it = &self.arena()[pokemon];
        let base = <[u8; 6]>::from(it.sheet.species.stats)
            .get(1 + stat as usize)
            .copied();
        u32::from(base.unwrap_or(0)) * 10_u32.saturating_add_signed(it.stage(stat).into())
    }

    /// The game's own reason why a move does nothing to its target.
    fn stops(&self, _strike: &Strike) -> Option<Obstacle> {
        None
    }

    /// The game's own reason why `source` cannot give `pokemon` a status.
    fn wards(&self, _pokemon: PokemonId, _status: Status, _source: PokemonId) -> Option<Obstacle> {
        None
    }

    /// Why an outcome that only the game can run (abilities, items, PP) would do nothing.
    fn own_obstacle(&self, _action: Action, _user: PokemonId, _on: PokemonId) -> Option<Obstacle> {
        Some(Obstacle::NoChange)
    }

    /// Runs such an outcome.
    fn own_outcome(
        &mut self,
        _action: Action,
        _user: PokemonId,
        _on: PokemonId,
        _table: &mut GameTable<Self>,
    ) {
    }

    /// A move is about to be tried on a target.
    fn before_strike(&mut self, _strike: &Strike, _table: &mut GameTable<Self>) {}

    /// A damaging move has taken `dealt` HP, and its effects have happened.
    fn after_hit(&mut self, _strike: &Strike, _dealt: u32, _table: &mut GameTable<Self>) {}

    /// A status has begun, so its count can be set. A major one's
    /// [`recovery`](crate::battle::Pokemon::recovery) starts at 0, and is the game's to use.
    fn afflicted(
        &mut self,
        _pokemon: PokemonId,
        _status: Status,
        _source: PokemonId,
        _table: &mut GameTable<Self>,
    ) {
    }

    /// A Pokémon has come onto the field, before any hazard hurts it. `after` is the one that its
    /// trainer last had there, which is itself if staff revived it in its place.
    fn entered(
        &mut self,
        _pokemon: PokemonId,
        _after: Option<PokemonId>,
        _table: &mut GameTable<Self>,
    ) {
    }

    /// A Pokémon is off the field: switched, fainted, caught, fled or gone with its trainer.
    fn left(&mut self, _pokemon: PokemonId, _table: &mut GameTable<Self>) {}
}

/// Writes the methods of [`Game`] that are the same in every levelled game. The game's `Info::stats`
/// must be [`STATS`](super::STATS).
macro_rules! shared_game_methods {
    () => {
        fn roster(&self) -> &$crate::battle::Roster {
            &self.arena().roster
        }

        fn roster_mut(&mut self) -> &mut $crate::battle::Roster {
            &mut self.arena_mut().roster
        }

        fn sheet(&self, pokemon: PokemonId) -> &std::sync::Arc<Self::Sheet> {
            &self.arena()[pokemon].sheet
        }

        fn wild_list(&self, pokemon: PokemonId) -> Option<&$crate::battle::WildList> {
            self.arena()[pokemon].wild_list()
        }

        fn wild_list_mut(&mut self, pokemon: PokemonId) -> Option<&mut $crate::battle::WildList> {
            self.arena_mut()[pokemon].wild_list_mut()
        }

        fn move_name(&self, pokemon: PokemonId, slot: u8) -> String {
            self.arena()[pokemon].move_name(slot)
        }

        fn set_status(
            &mut self,
            pokemon: PokemonId,
            status: $crate::status::Status,
            present: bool,
            table: &mut GameTable<Self>,
        ) {
            self.play(table).rule_status(pokemon, status, present);
        }

        fn set_stage(
            &mut self,
            pokemon: PokemonId,
            stat: usize,
            stage: i8,
            table: &mut GameTable<Self>,
        ) {
            self.play(table).rule_stage(pokemon, stat, stage);
        }

        fn set_field(&mut self, field: usize, table: &mut GameTable<Self>) {
            self.play(table).interpret().rule_field(field);
        }

        fn rehearse(
            &mut self,
            user: PokemonId,
            slot: u8,
            target: PokemonId,
            table: &mut GameTable<Self>,
        ) -> $crate::ruleset::Trial {
            self.play(table).rehearse(user, slot, target)
        }

        fn is_new(&self, pokemon: PokemonId) -> bool {
            self.arena()[pokemon].is_new()
        }

        fn is_sheltered(&self, pokemon: PokemonId) -> bool {
            self.arena()[pokemon].is_sheltered()
        }

        fn guess_moves(&mut self, pokemon: PokemonId) {
            self.arena_mut().guess_moves(pokemon);
        }

        fn take_for(&mut self, pokemon: PokemonId, model: PokemonId) {
            self.arena_mut().take_for(pokemon, model);
        }

        fn catch_chance(&self, ball: $crate::items::Ball, target: PokemonId) -> f64 {
            self.arena().catch_chance(ball, target)
        }

        fn lasting_condition(&self, pokemon: PokemonId) -> $crate::items::Health {
            self.arena().lasting_condition(pokemon)
        }
    };
}

pub(crate) use shared_game_methods;

//! The state that the levelled games keep in common.

use std::num::NonZero;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::wild::WildMemory;
use super::{ONE_HIT_KNOCKOUTS, Sheet, Variant};
use crate::battle::{PokemonId, Roster, Side, TrainerId, WildList};
use crate::dex::MoveData;
use crate::effects::{
    Category, Census, Commons, Flags, Hiding, History, KnownMove, Lent, Lingering, Lingerings, Stat,
};
use crate::items::Health;
use crate::ruleset::HouseRules;
use crate::status::{MAJOR, Status};
use crate::stored::is_default;
use crate::types::{Type, Typing};

pub const MAX_STAGE: i8 = 6;

/// Indexing it by a [`PokemonId`] gives that Pokémon's [`Combatant`].
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Arena<V: Variant> {
    pub roster: Roster,
    combatants: Vec<Combatant<V>>,
    /// By [`Side::index`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub sides: [Lingerings; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub field: Lingerings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) last_move: Option<KnownMove>,
    /// Of the move that was used last in this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) last_flags: Flags,
    /// For each side, the last round in which one of its Pokémon fainted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) last_loss: [Option<u16>; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) commons: Commons<MoveData>,
    #[serde(skip)]
    pub(crate) census: Census,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Combatant<V: Variant> {
    pub sheet: Arc<Sheet<V>>,
    /// The types of a form that it keeps for the rest of the battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub form_typing: Option<Typing>,
    /// The moves that it knows but did not bring.
    #[serde(default, skip_serializing_if = "is_default")]
    left_out: Slots,
    /// The moves that it has used, which are therefore no secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) shown: Slots,
    /// The moves that it has in place of its own, until it leaves the field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    copied: Option<Arc<Vec<MoveData>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) instinct: Option<WildMemory>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stay: OnField,
}

/// All that a Pokémon loses when it leaves the field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OnField {
    pub(super) on_field: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) stages: [i8; Stat::COUNT],
    #[serde(skip_serializing_if = "is_default")]
    pub lingering: Lingerings,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) retyped: Option<Typing>,
    #[serde(skip_serializing_if = "is_default")]
    pub hiding: Option<Hiding>,
    /// While this is set its trainer is not asked, and its turn is [`carry_on`](super::Play::carry_on).
    #[serde(skip_serializing_if = "is_default")]
    pub commitment: Option<Commitment>,
    /// It waits for its trainer to name a replacement.
    #[serde(skip_serializing_if = "is_default")]
    pub leaving: Option<Leaving>,
    /// Set by a game with simultaneous choices, once they are no longer secret.
    #[serde(skip_serializing_if = "is_default")]
    pub plan: Option<Plan>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) history: Turns,
}

/// A Pokémon's recent turns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Turns {
    #[serde(flatten)]
    pub moves: History,
    pub guarded: bool,
    /// `guarded` as its present turn began, so that a move in between does not clear it.
    #[serde(skip_serializing_if = "is_default")]
    pub began_guarded: bool,
    pub moved_this_turn: bool,
    pub acted_this_round: bool,
    pub last_hit: Option<(Category, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Commitment {
    /// It has charged the move, or must use it for this many more turns.
    Move {
        known: KnownMove,
        target: Option<PokemonId>,
        turns: u8,
    },
    Recharge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leaving {
    Plainly,
    PassingTheBaton,
    LeavingItsSubstitute,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Plan {
    Attack,
    Switch,
}

/// A set of places on a sheet's list of moves, which has at most 16.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Slots(u16);

impl Slots {
    pub const MAX: u8 = 16;

    pub fn contains(self, slot: u8) -> bool {
        self.0 >> slot & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = NonZero::new(left)?.trailing_zeros() as u8;
            left &= left - 1;
            Some(first)
        })
    }

    pub fn insert(&mut self, slot: u8) {
        self.0 |= 1 << slot;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl<V: Variant> Arena<V> {
    pub fn new(roster: Roster, sheets: Vec<Arc<Sheet<V>>>) -> Self {
        let mut arena = Self {
            roster,
            combatants: Vec::with_capacity(sheets.len()),
            sides: Default::default(),
            field: Lingerings::default(),
            last_move: None,
            last_flags: Flags::empty(),
            last_loss: [None; 2],
            commons: Commons::default(),
            census: Census::default(),
        };
        arena.admit(sheets);
        arena
    }

    /// With the house rules that the levelled games share.
    pub(crate) fn under(mut self, house_rules: &HouseRules) -> Self {
        if house_rules.get(&ONE_HIT_KNOCKOUTS) == "banned" {
            self.field
                .start_with(Lingering::KnockOutBan, None, KnownMove::BORROWED.0);
        }
        self
    }

    /// Takes in the Pokémon that were last added to the roster.
    pub fn admit(&mut self, sheets: Vec<Arc<Sheet<V>>>) {
        for (id, sheet) in self
            .roster
            .pokemon()
            .skip(self.combatants.len())
            .zip(sheets)
        {
            let is_bot = !self.roster.is_asked(self.roster[id].trainer);
            self.combatants.push(Combatant {
                instinct: is_bot.then(|| WildMemory::new::<V>((0..).zip(&sheet.moves))),
                copied: None,
                sheet,
                form_typing: None,
                left_out: Slots::default(),
                shown: Slots::default(),
                stay: OnField::default(),
            });
        }
    }

    pub fn side(&self, side: Side) -> &Lingerings {
        &self.sides[side.index()]
    }

    pub fn side_of(&self, pokemon: PokemonId) -> &Lingerings {
        self.side(self.roster[pokemon].side)
    }

    pub fn move_data(&self, known: KnownMove) -> Option<&MoveData> {
        match known.owner {
            KnownMove::BORROWED => self.commons.borrowed(known.slot),
            owner => self[owner].sheet.moves.get(usize::from(known.slot)),
        }
    }

    #[inline(always)]
    pub(super) fn lend(&self, known: KnownMove) -> Option<Lent<MoveData>> {
        let shelf = match known.owner {
            KnownMove::BORROWED => self.commons.shelf()?,
            owner => self[owner].sheet.clone(),
        };
        Lent::new(shelf, known.slot)
    }

    /// The move that is in a slot now, by a name that outlasts its copy.
    pub(super) fn pin(&mut self, owner: PokemonId, slot: u8) -> Option<KnownMove> {
        match &self.combatants[owner.index()].copied {
            Some(copied) => Some(self.commons.borrow(copied.get(usize::from(slot))?)),
            None => Some(KnownMove { owner, slot }),
        }
    }

    pub fn has_status(&self, pokemon: PokemonId, status: Status) -> bool {
        self.roster[pokemon].statuses.contains(status)
    }

    pub fn allies_of(&self, pokemon: PokemonId) -> impl Iterator<Item = PokemonId> {
        self.roster
            .fighters_on(self.roster[pokemon].side)
            .filter(move |&ally| ally != pokemon)
    }

    pub fn are_foes(&self, one: PokemonId, other: PokemonId) -> bool {
        self.roster.are_foes(one, other)
    }

    /// Every place has a Pokémon that has arrived and is staying.
    #[inline]
    pub(crate) fn is_steady(&self) -> bool {
        (self.roster).all_places(|it| self[it].stay.on_field && self[it].stay.leaving.is_none())
    }

    /// The trainer's place is empty or about to be, and someone on the bench can fill it.
    pub fn needs_replacement(&self, trainer: TrainerId) -> bool {
        self.roster
            .fighter(trainer)
            .is_none_or(|active| self[active].stay.leaving.is_some())
            && self.roster.bench(trainer).next().is_some()
    }

    /// The move that keeps a Pokémon from switching or running.
    pub fn trapping_move(&self, pokemon: PokemonId) -> Option<&'static str> {
        let it = &self[pokemon];
        let trap = ((it.stay.lingering.set() | self.field.set()) & Lingering::TRAPS)
            .iter()
            .next()?;
        let name = match trap {
            Lingering::Trapped | Lingering::Bound => "a trapping move",
            named => named.into(),
        };
        (!it.typing().has(Type::Ghost) && !it.has(Lingering::Haunted)).then_some(name)
    }

    /// `speed`, doubled if the Pokémon's side has a Tailwind.
    pub fn with_tailwind(&self, pokemon: PokemonId, speed: i32) -> i32 {
        if self.side_of(pokemon).has(Lingering::Tailwind) {
            speed + speed.abs()
        } else {
            speed
        }
    }

    /// Lost HP and a major status outlast a battle within an expedition.
    pub fn lasting_condition(&self, pokemon: PokemonId) -> Health {
        let condition = self.roster[pokemon].condition();
        let statuses = condition.statuses & MAJOR;
        let recovery = if statuses.is_empty() {
            0
        } else {
            condition.recovery
        };
        Health {
            statuses,
            recovery,
            ..condition
        }
    }
}

impl<V: Variant> Combatant<V> {
    pub fn level(&self) -> u8 {
        self.sheet.level
    }

    pub fn stage(&self, stat: Stat) -> i8 {
        self.stay.stages[stat as usize]
    }

    pub fn has(&self, kind: Lingering) -> bool {
        self.stay.lingering.has(kind)
    }

    /// Its types as they are now.
    pub fn typing(&self) -> Typing {
        let own = self.form_typing.unwrap_or(self.sheet.species.typing);
        (self.stay.lingering).leave_of(self.stay.retyped.unwrap_or(own))
    }

    pub fn move_data(&self, slot: u8) -> Option<&MoveData> {
        self.known().get(usize::from(slot))
    }

    pub fn move_name(&self, slot: u8) -> String {
        self.move_data(slot)
            .map(|data| data.name.clone())
            .unwrap_or_default()
    }

    /// The moves that it brought to this battle, with their slots.
    pub fn moves(&self) -> impl Iterator<Item = (u8, &MoveData)> {
        (0..)
            .zip(self.known())
            .filter(|&(slot, _)| self.has_brought(slot))
    }

    /// The one of its [`moves`](Self::moves) in that slot.
    pub(super) fn brought(&self, slot: u8) -> Option<&MoveData> {
        self.move_data(slot).filter(|_| self.has_brought(slot))
    }

    fn has_brought(&self, slot: u8) -> bool {
        self.copied.is_some() || !self.left_out.contains(slot)
    }

    /// It fights with these of its moves alone, and a wild list starts anew from them.
    pub fn bring_only(&mut self, slots: &[u8]) {
        self.left_out = Slots::default();
        for (slot, _) in (0..)
            .zip(&self.sheet.moves)
            .filter(|(slot, _)| !slots.contains(slot))
        {
            self.left_out.insert(slot);
        }
        self.list_anew();
    }

    /// It is taken to have this sheet, and to have brought all of its moves.
    pub(super) fn take_sheet(&mut self, sheet: Arc<Sheet<V>>) {
        (self.sheet, self.left_out) = (sheet, Slots::default());
        self.list_anew();
    }

    pub(crate) fn is_new(&self) -> bool {
        !self.stay.history.moves.had_a_turn
    }

    pub(crate) fn is_sheltered(&self) -> bool {
        self.stay.hiding.is_some() || !self.stay.lingering.set().is_disjoint(Lingering::PROTECTIVE)
    }

    fn known(&self) -> &[MoveData] {
        self.copied.as_deref().unwrap_or(&self.sheet.moves)
    }

    /// With `None` it has its own again.
    pub(super) fn copy_moves(&mut self, moves: Option<Vec<MoveData>>) {
        if moves.is_some() || self.copied.is_some() {
            self.copied = moves.map(Arc::new);
            self.list_anew();
        }
    }

    fn list_anew(&mut self) {
        if self.instinct.is_some() {
            self.instinct = Some(WildMemory::new::<V>(self.moves()));
        }
    }

    pub fn wild_list(&self) -> Option<&WildList> {
        self.instinct.as_ref().map(|instinct| &instinct.list)
    }

    pub fn wild_list_mut(&mut self) -> Option<&mut WildList> {
        self.instinct.as_mut().map(|instinct| &mut instinct.list)
    }
}

impl<V: Variant> Index<PokemonId> for Arena<V> {
    type Output = Combatant<V>;

    fn index(&self, pokemon: PokemonId) -> &Combatant<V> {
        &self.combatants[pokemon.index()]
    }
}

impl<V: Variant> IndexMut<PokemonId> for Arena<V> {
    fn index_mut(&mut self, pokemon: PokemonId) -> &mut Combatant<V> {
        &mut self.combatants[pokemon.index()]
    }
}

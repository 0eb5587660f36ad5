//! What every game keeps for effects, besides their [`Lingerings`](super::Lingerings).

use std::ops::Deref;
use std::sync::Arc;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Climate, Lingering, LingeringSet, Lingerings, Scope, Stat, Stats};
use crate::battle::{MAX_TRAINERS_PER_SIDE, PokemonId, Roster, Side, TrainerId};
use crate::stored::is_default;

pub const MAX_FIGHTERS: usize = 2 * MAX_TRAINERS_PER_SIDE;

/// Some of the Pokémon on the field or of one team, which never need the heap.
pub type Group = ArrayVec<PokemonId, MAX_FIGHTERS>;

/// What a lingering condition is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    /// One Pokémon, until it leaves the field.
    Pokemon(PokemonId),
    /// A side, whoever stands there.
    Side(Side),
    /// Both sides.
    Field,
}

/// A move on anyone's sheet, since a copied move is not its user's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownMove {
    /// Whose sheet.
    pub owner: PokemonId,
    /// Its place there.
    pub slot: u8,
}

/// What effects remember about a Pokémon, since it came in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    pub last_slot: Option<u8>,
    /// The turns in a row on which that move has landed.
    pub streak: u8,
    #[serde(alias = "last_failed")]
    pub failed: bool,
    #[serde(alias = "has_had_a_turn")]
    pub had_a_turn: bool,
    /// A bit for each slot that it has used.
    #[serde(skip_serializing_if = "is_default")]
    pub used: u32,
    /// What its move's own die showed.
    #[serde(skip_serializing_if = "is_default")]
    pub face: u8,
    /// The slot that [`Trait::Fixates`](super::Trait::Fixates) holds it to.
    #[serde(skip_serializing_if = "is_default")]
    pub fixed_on: Option<u8>,
    /// The HP that its substitute has left.
    #[serde(skip_serializing_if = "is_default")]
    pub decoy: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub stats_rose: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub stats_fell: bool,
}

/// Each stat's raise and drop. In a game with stages, one of the two is 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct StatChanges {
    pub raises: [u8; Stat::COUNT],
    pub drops: [u8; Stat::COUNT],
}

/// What a Pokémon that leaves by its own move hands to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Handover {
    Nothing,
    Baton,
    Substitute,
}

/// What effects keep about a whole battle whose moves are `M`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, bound = "M: Serialize + serde::de::DeserializeOwned")]
pub struct Commons<M> {
    #[serde(skip_serializing_if = "is_default")]
    pub climate: Climate,
    /// Strong winds take away only the Flying type's own weakness, as in the video games.
    #[serde(skip_serializing_if = "is_default")]
    pub mild_winds: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub delayed: Vec<Delayed>,
    /// How often each Pokémon has been hit, of those that have a move that asks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hits_taken: Vec<(PokemonId, u8)>,
    /// Moves that were used from no sheet, which [`KnownMove::BORROWED`] owns.
    #[serde(skip_serializing_if = "Option::is_none")]
    borrowed: Option<Arc<Vec<M>>>,
    /// Where the next of them goes.
    #[serde(skip_serializing_if = "is_default")]
    next_slot: u8,
}

/// A move that will strike whoever stands in a trainer's place.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Delayed {
    pub user: PokemonId,
    pub known: KnownMove,
    pub place: TrainerId,
    /// At the end of this round.
    pub round: u16,
}

/// A sheet, or another list of moves.
pub type Shelf<M> = Arc<dyn AsRef<[M]>>;

/// A move that can be read while its battle changes.
pub struct Lent<M> {
    shelf: Shelf<M>,
    slot: usize,
}

impl KnownMove {
    /// No battle has this many Pokémon.
    pub(crate) const BORROWED: PokemonId = PokemonId(u8::MAX);
}

impl StatChanges {
    pub fn net(&self, stat: Stat) -> i32 {
        i32::from(self.raises[stat as usize]) - i32::from(self.drops[stat as usize])
    }

    /// The same, but with the other's changes to these stats.
    pub fn taking(mut self, stats: Stats, other: Self) -> Self {
        for at in stats.iter().map(|stat| stat as usize) {
            (self.raises[at], self.drops[at]) = (other.raises[at], other.drops[at]);
        }
        self
    }
}

impl Handover {
    pub fn lingering(self) -> LingeringSet {
        match self {
            Self::Nothing => LingeringSet::empty(),
            Self::Baton => Lingering::PASSED_ON,
            Self::Substitute => Lingering::Substitute.into(),
        }
    }
}

impl<M> Default for Commons<M> {
    fn default() -> Self {
        Self {
            climate: Climate::default(),
            mild_winds: false,
            delayed: Vec::new(),
            hits_taken: Vec::new(),
            borrowed: None,
            next_slot: 0,
        }
    }
}

impl<M: Clone + PartialEq + 'static> Commons<M> {
    /// More than twelve Pokémon can be in the middle of, so the oldest is never missed.
    const MAX_BORROWED: u8 = 64;

    pub fn borrow(&mut self, data: &M) -> KnownMove {
        let shelf = self.borrowed.get_or_insert_default();
        let kept = (0..)
            .zip(shelf.iter())
            .find_map(|(slot, kept)| (kept == data).then_some(slot));
        let slot = kept.unwrap_or(self.next_slot);
        if kept.is_none() {
            let shelf = Arc::make_mut(shelf);
            match shelf.get_mut(usize::from(slot)) {
                Some(oldest) => *oldest = data.clone(),
                None => shelf.push(data.clone()),
            }
            self.next_slot = (slot + 1) % Self::MAX_BORROWED;
        }
        KnownMove {
            owner: KnownMove::BORROWED,
            slot,
        }
    }

    /// A note for each delayed move.
    pub fn notes<'a>(
        &'a self,
        roster: &'a Roster,
        name: impl Fn(KnownMove) -> Option<&'a str>,
    ) -> impl Iterator<Item = String> {
        self.delayed.iter().filter_map(move |one| {
            Some(format!(
                "{} strikes {}'s place when round {} ends",
                name(one.known)?,
                roster[one.place].name,
                one.round
            ))
        })
    }

    pub fn borrowed(&self, slot: u8) -> Option<&M> {
        self.borrowed.as_ref()?.get(usize::from(slot))
    }

    /// The moves that were borrowed, for [`Lent::new`].
    #[inline(always)]
    pub fn shelf(&self) -> Option<Shelf<M>> {
        Some(self.borrowed.clone()?)
    }
}

impl<M> Lent<M> {
    #[inline(always)]
    pub fn new(shelf: Shelf<M>, slot: u8) -> Option<Self> {
        let slot = usize::from(slot);
        (*shelf).as_ref().get(slot)?;
        Some(Self { shelf, slot })
    }
}

impl<M> Deref for Lent<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &(*self.shelf).as_ref()[self.slot]
    }
}

impl Holder {
    /// Where a condition of that scope goes when it is started on a Pokémon.
    pub(crate) fn of(scope: Scope, on: PokemonId, roster: &Roster) -> Self {
        match scope {
            Scope::Pokemon => Self::Pokemon(on),
            Scope::Side => Self::Side(roster[on].side),
            Scope::Field => Self::Field,
        }
    }

    /// `field` is the game's word for the field.
    pub(crate) fn name(self, roster: &Roster, field: &str) -> String {
        match self {
            Self::Pokemon(pokemon) => roster[pokemon].name.to_string(),
            Self::Side(side) => {
                let leader = roster.trainers().find(|&id| roster[id].side == side);
                format!("{}'s side", leader.map_or("", |id| &roster[id].name))
            }
            Self::Field => field.to_owned(),
        }
    }
}

impl History {
    pub fn decoy_note(&self, own: &Lingerings) -> Option<String> {
        own.has(Lingering::Substitute)
            .then(|| format!("substitute's HP: {}", self.decoy))
    }

    pub fn note_use(&mut self, slot: u8) {
        self.used |= 1_u32.checked_shl(slot.into()).unwrap_or(0);
        if self.last_slot.replace(slot) != Some(slot) {
            self.streak = 0;
        }
    }

    pub fn note_result(&mut self, landed: bool) {
        self.failed = !landed;
        self.streak = self.streak.saturating_add(1) * u8::from(landed);
    }
}

//! Who is in a battle and how they stand: the part of the state that every game has.
//!
//! A game keeps what is its own in a list beside this one, indexed by [`PokemonId::index`].

mod changes;
mod places;
mod secrets;

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Entrant, Layout, Role, Skill, Skills, Staging};
use crate::items::{Ball, Health, ItemKind, Medicine, Stack};
use crate::status::Statuses;
use crate::stored::is_default;

/// Pokémon are numbered in the order in which they entered: by side, trainer and team, then joiners.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PokemonId(pub u8);

/// Trainers are numbered in the order in which they entered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TrainerId(pub u8);

/// A place in a trainer's bag. An emptied stack keeps its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemId(pub u8);

/// One of a battle's two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The side of whoever began the battle.
    First,
    /// Their opponents.
    Second,
}

/// How a battle ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The other side has nobody left.
    Won(Side),
    /// Both sides fell together, or the rounds ran out.
    Draw,
    /// The players got away.
    Escaped,
    /// Staff or a deadline ended it.
    Stopped,
}

/// Why a trainer is no longer in the battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    /// They got away from wild Pokémon.
    Ran,
    /// They gave up.
    Forfeited,
}

/// Why a wild Pokémon is no longer in the battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gone {
    /// By this trainer.
    Caught(TrainerId),
    /// It ran, or was scared off.
    Fled,
}

/// Whoever sends out one Pokémon at a time. Each wild Pokémon is a trainer of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trainer {
    /// As the battle's lines have it.
    pub name: Arc<str>,
    /// Who makes their choices.
    pub role: Role,
    /// Whom they fight for.
    pub side: Side,
    /// Stays set after a faint, until the Pokémon is replaced.
    pub active: Option<PokemonId>,
    /// As they entered with.
    pub skills: Skills,
    /// What is left in it.
    pub bag: Vec<Stack>,
    /// Set once they have left.
    pub exit: Option<Exit>,
    team: Range<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    skill: Skill,
    /// A person plays this opponent.
    #[serde(default, skip_serializing_if = "is_default")]
    is_steered: bool,
    /// The same trainer's other [place](places) in doubles.
    #[serde(default, skip_serializing_if = "is_default")]
    partner: Option<TrainerId>,
}

/// What every game knows about a Pokémon in a battle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pokemon {
    /// No two in a battle have the same, unless each is still a secret from the other's trainer.
    pub name: Arc<str>,
    /// Whose it is. In doubles, [`Roster::owner`] of this is.
    pub trainer: TrainerId,
    /// Its trainer's.
    pub side: Side,
    /// 0 once it has fainted.
    pub hp: u32,
    /// At least 1.
    pub max_hp: u32,
    /// Each game gives them its own meaning.
    pub statuses: Statuses,
    /// As in [`Health::recovery`].
    pub recovery: u8,
    /// Set once it has been caught or has fled.
    pub gone: Option<Gone>,
}

/// Who is in a battle and how they stand. Index it by one of its [`PokemonId`]s or [`TrainerId`]s.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    trainers: Vec<Trainer>,
    pokemon: Vec<Pokemon>,
    /// Those that have been on the field.
    #[serde(default)]
    seen: SmallVec<[PokemonId; 16]>,
    /// 0 until the first round begins.
    pub round: u16,
    /// Nothing can be caught.
    pub practice: bool,
    /// `None` while the battle runs.
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "is_default")]
    doubles: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    uncatchable: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) layout: Option<Arc<Layout>>,
    /// On a grid. A battle that was stored without it began at the edges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) starts_near: bool,
}

impl PokemonId {
    /// Its place in a list of all the battle's Pokémon.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl TrainerId {
    /// Their place in a list of all the battle's trainers.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl Side {
    /// In order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }

    /// The side that this one fights.
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl Trainer {
    /// In the order in which they were entered.
    pub fn team(&self) -> impl Iterator<Item = PokemonId> + use<> {
        self.team.clone().map(PokemonId)
    }

    /// The balls that the bag still holds.
    pub fn balls(&self) -> impl Iterator<Item = (ItemId, Ball)> {
        self.items()
            .filter_map(|(id, kind)| Some((id, kind.ball()?)))
    }

    /// The medicine that the bag still holds.
    pub fn medicines(&self) -> impl Iterator<Item = (ItemId, Medicine)> {
        self.items().filter_map(|(id, kind)| match kind {
            ItemKind::Medicine(medicine) => Some((id, medicine)),
            _ => None,
        })
    }

    /// The ball at that place of the bag, if any is left.
    pub fn ball(&self, item: ItemId) -> Option<Ball> {
        self.balls()
            .find(|(id, _)| *id == item)
            .map(|(_, ball)| ball)
    }

    /// Empty for a place that the bag lacks.
    pub fn item_name(&self, item: ItemId) -> &str {
        self.bag
            .get(usize::from(item.0))
            .map_or("", |stack| &stack.item.name)
    }

    /// Takes one from the bag.
    pub fn spend(&mut self, item: ItemId) {
        if let Some(stack) = self.bag.get_mut(usize::from(item.0)) {
            stack.count = stack.count.saturating_sub(1);
        }
    }

    fn items(&self) -> impl Iterator<Item = (ItemId, ItemKind)> {
        let held = self
            .bag
            .iter()
            .zip(0..=u8::MAX)
            .filter(|(stack, _)| stack.count > 0);
        held.map(|(stack, place)| (ItemId(place), stack.item.kind))
    }
}

impl Pokemon {
    /// Its lost HP and statuses, as they are now.
    pub fn condition(&self) -> Health {
        let damage = self.max_hp.saturating_sub(self.hp);
        Health {
            damage,
            statuses: self.statuses,
            recovery: self.recovery,
        }
    }
}

impl Roster {
    pub(crate) fn new(practice: bool, staging: &Staging) -> Self {
        Self {
            trainers: Vec::new(),
            pokemon: Vec::new(),
            seen: SmallVec::new(),
            round: 0,
            practice,
            outcome: None,
            doubles: staging.doubles,
            uncatchable: staging.uncatchable,
            layout: staging.layout.clone().map(Arc::new),
            starts_near: !staging.starts_at_edges,
        }
    }

    /// The whole team is on the bench: the game sends them out.
    pub(crate) fn enter<S>(
        &mut self,
        side: Side,
        entrant: &Entrant<S>,
        max_hp: fn(&S) -> u32,
        is_secret: bool,
    ) -> TrainerId {
        // The limits on sides and teams keep both counts within a byte.
        let trainer = TrainerId(self.trainers.len() as u8);
        let first = self.pokemon.len() as u8;
        let prefix = if entrant.role == Role::Wild {
            "Wild "
        } else {
            ""
        };
        let unaware = (is_secret && entrant.role == Role::Player).then_some(side);
        for member in &entrant.team {
            let max_hp = max_hp(&member.sheet).max(1);
            self.pokemon.push(Pokemon {
                name: self.free_name(&format!("{prefix}{}", member.name), unaware),
                trainer,
                side,
                hp: member.condition.hp(max_hp),
                max_hp,
                statuses: member.condition.statuses,
                recovery: member.condition.recovery,
                gone: None,
            });
        }
        let name = match self.pokemon.get(usize::from(first)) {
            Some(itself) if entrant.role == Role::Wild => itself.name.clone(),
            _ => entrant.name.as_str().into(),
        };
        self.trainers.push(Trainer {
            name,
            role: entrant.role,
            side,
            active: None,
            skills: entrant.skills.clone(),
            bag: entrant.bag.clone(),
            exit: None,
            team: first..self.pokemon.len() as u8,
            skill: Skill::List,
            is_steered: false,
            partner: None,
        });
        trainer
    }

    /// All of them, also those who have left. In doubles each has a second number: see [`owner`](Self::owner).
    pub fn trainers(&self) -> impl Iterator<Item = TrainerId> + use<> {
        (0..self.trainers.len() as u8).map(TrainerId)
    }

    /// All of them, also the fainted and the benched.
    pub fn pokemon(&self) -> impl Iterator<Item = PokemonId> + use<> {
        (0..self.pokemon.len() as u8).map(PokemonId)
    }

    /// Whose it is.
    pub fn trainer_of(&self, pokemon: PokemonId) -> &Trainer {
        &self[self[pokemon].trainer]
    }

    /// It has HP left, and neither it nor its trainer has left the battle.
    pub fn is_able(&self, pokemon: PokemonId) -> bool {
        self[pokemon].hp > 0
            && self[pokemon].gone.is_none()
            && self.trainer_of(pokemon).exit.is_none()
    }

    /// It is able and on the field.
    pub fn is_fighting(&self, pokemon: PokemonId) -> bool {
        self.is_able(pokemon) && self.trainer_of(pokemon).active == Some(pokemon)
    }

    /// The trainer's Pokémon on the field, if it can fight.
    #[inline]
    pub fn fighter(&self, trainer: TrainerId) -> Option<PokemonId> {
        self.fighter_of(&self[trainer])
    }

    #[inline]
    fn fighter_of(&self, trainer: &Trainer) -> Option<PokemonId> {
        let active = trainer.active.filter(|_| trainer.exit.is_none())?;
        (self[active].hp > 0 && self[active].gone.is_none()).then_some(active)
    }

    /// Those on the field that can fight.
    pub fn fighters(&self) -> impl Iterator<Item = PokemonId> {
        self.trainers.iter().filter_map(|one| self.fighter_of(one))
    }

    /// More than two are fighting.
    #[inline]
    pub(crate) fn is_crowded(&self) -> bool {
        self.trainers.len() > 2 && self.fighters().nth(2).is_some()
    }

    /// Whether every place has a fighter, and each passes `test`.
    #[inline]
    pub(crate) fn all_places(&self, test: impl Fn(PokemonId) -> bool) -> bool {
        (self.trainers.iter()).all(|one| self.fighter_of(one).is_some_and(&test))
    }

    /// Those of one side.
    pub fn fighters_on(&self, side: Side) -> impl Iterator<Item = PokemonId> {
        let trainers = self.trainers.iter().filter(move |one| one.side == side);
        trainers.filter_map(|one| self.fighter_of(one))
    }

    /// The other side's fighters.
    pub fn foes_of(&self, pokemon: PokemonId) -> impl Iterator<Item = PokemonId> {
        self.fighters_on(self[pokemon].side.other())
    }

    /// Those whom the trainer could send out.
    pub fn bench(&self, trainer: TrainerId) -> impl Iterator<Item = PokemonId> {
        let is_out = move |member| self.trainer_of(member).active == Some(member);
        (self[trainer].team()).filter(move |&member| !is_out(member) && self.is_able(member))
    }

    pub(crate) fn are_foes(&self, one: PokemonId, other: PokemonId) -> bool {
        self[one].side != self[other].side
    }

    pub(crate) fn is_wild(&self, pokemon: PokemonId) -> bool {
        self.trainer_of(pokemon).role == Role::Wild
    }

    /// Whoever now fights for this Pokémon's trainer.
    pub(crate) fn in_the_place_of(&self, pokemon: PokemonId) -> Option<PokemonId> {
        self.fighter(self[pokemon].trainer)
    }

    /// Its trainer has someone on the bench.
    pub(crate) fn has_reserve(&self, pokemon: PokemonId) -> bool {
        self.bench(self[pokemon].trainer).next().is_some()
    }

    pub(crate) fn can_be_relieved(&self, pokemon: PokemonId) -> bool {
        self.is_fighting(pokemon) && self.has_reserve(pokemon)
    }

    /// Everyone on the other side is wild, so the trainer may run.
    pub fn faces_wild(&self, trainer: TrainerId) -> bool {
        let side = self[trainer].side;
        self.trainers
            .iter()
            .all(|other| other.side == side || other.role == Role::Wild)
    }

    /// The trainer may throw balls.
    pub fn may_catch(&self, trainer: TrainerId) -> bool {
        self.why_no_catch(trainer).is_none()
    }

    pub(crate) fn why_no_catch(&self, trainer: TrainerId) -> Option<&'static str> {
        Some(match () {
            () if !self.faces_wild(trainer) => "Only wild Pokémon can be caught.",
            () if self.practice => "This is a practice battle, so nothing can be caught.",
            () if self.uncatchable => {
                "Staff have set this battle up so that nothing can be caught."
            }
            () => return None,
        })
    }

    /// Each dose of medicine that would help one of the trainer's Pokémon.
    pub fn useful_doses(&self, trainer: TrainerId) -> impl Iterator<Item = (ItemId, PokemonId)> {
        self.carrier(trainer)
            .medicines()
            .flat_map(move |(item, medicine)| {
                let helps = move |&on: &PokemonId| {
                    medicine
                        .treat(self[on].condition(), self[on].max_hp)
                        .is_some()
                };
                self[trainer].team().filter(helps).map(move |on| (item, on))
            })
    }

    /// How the battle ends, if a side has nobody left.
    pub fn verdict(&self) -> Option<Outcome> {
        let mut standing = [false; 2];
        for pokemon in self.pokemon() {
            standing[self[pokemon].side.index()] |= self.is_able(pokemon);
        }
        let winner = match standing {
            [true, true] => return None,
            [false, false] => return Some(Outcome::Draw),
            [true, false] => Side::First,
            [false, true] => Side::Second,
        };
        let ran = |other: &Trainer| other.side != winner && other.exit == Some(Exit::Ran);
        Some(if self.trainers.iter().any(ran) {
            Outcome::Escaped
        } else {
            Outcome::Won(winner)
        })
    }
}

macro_rules! index_by {
    ($id:ty => $list:ident: $element:ty) => {
        impl Index<$id> for Roster {
            type Output = $element;

            fn index(&self, id: $id) -> &$element {
                &self.$list[id.index()]
            }
        }

        impl IndexMut<$id> for Roster {
            fn index_mut(&mut self, id: $id) -> &mut $element {
                &mut self.$list[id.index()]
            }
        }
    };
}

index_by!(PokemonId => pokemon: Pokemon);
index_by!(TrainerId => trainers: Trainer);

//! What a battle remembers beyond its [`Roster`](crate::battle::Roster).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Choice;
use super::attack::{Attack, PendingSwitch};
use super::wild::WildMemory;
use crate::battle::{Outcome, PokemonId, TrainerId};
use crate::effects::{Category, Flags, Hiding, History, KnownMove, Lingerings, Lock, StatChanges};
use crate::expeditions::sheet::{
    Move, RESISTED_MINIMUM, SPECIAL_DEFENSE, Sheet, SpecialDefense, WILD_RECOVERY,
};
use crate::ruleset::HouseRules;
use crate::stored::is_default;
use crate::types::Typing;

/// Where the battle goes on from.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Opening,
    Start,
    Declare,
    Resolve,
    /// The attack's next target may Evade or Clash.
    React(Box<Attack>),
    /// A move sends its user back, for a team-mate whom the player has yet to choose.
    Switch {
        user: PokemonId,
        #[serde(flatten)]
        how: PendingSwitch,
    },
    Status,
    Trainers,
    Replace,
    /// The fighting is over. The trainer at `place` in the turn order may throw at `target`.
    Claim {
        outcome: Outcome,
        target: PokemonId,
        place: usize,
    },
}

/// A trainer's place in the turn order, which each of their Pokémon takes over in turn.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Seat {
    pub trainer: TrainerId,
    pub initiative: i32,
    /// The last round in which the trainer took an action or passed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answered_in: u16,
    /// The last round in which the trainer took an action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub acted_in: Option<u16>,
    /// An action that waits for those of faster trainers, with its round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen: Option<(u16, Choice)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Field {
    #[serde(skip_serializing_if = "is_default")]
    pub lingering: Lingerings,
    #[serde(skip_serializing_if = "is_default")]
    pub sides: [SideState; 2],
    /// The move that anybody used last.
    #[serde(skip_serializing_if = "is_default")]
    pub last_move: Option<KnownMove>,
    /// Its flags, until the round ends.
    #[serde(skip_serializing_if = "is_default")]
    pub last_flags: Flags,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SideState {
    #[serde(skip_serializing_if = "is_default")]
    pub lingering: Lingerings,
    /// The last round in which one of its Pokémon fainted.
    #[serde(skip_serializing_if = "is_default")]
    pub lost_one_in: Option<u16>,
}

/// The house rules that the battle started with.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Options {
    pub special_defense: SpecialDefense,
    pub resisted_minimum: u8,
    pub wild_recovery_bonus: u8,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Combatant {
    pub sheet: Arc<Sheet>,
    /// Set if the bot plays it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instincts: Option<WildMemory>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ailments: Ailments,
    /// The moves that it has in place of its own, until it leaves the field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copied: Option<Arc<Vec<Move>>>,
    #[serde(rename = "stance", default, skip_serializing_if = "is_default")]
    pub active: ActiveState,
}

/// How far its statuses have come. A burn's count outlasts the battle, so the roster has it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ailments {
    pub waking: u8,
    pub thawing: u8,
    pub confused_in: u16,
}

/// All that ends when a Pokémon leaves the field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ActiveState {
    /// The round in which it came in. `None` off the field.
    pub entered_in: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub now: ThisRound,
    #[serde(skip_serializing_if = "is_default")]
    pub stats: StatChanges,
    #[serde(skip_serializing_if = "is_default")]
    pub lingering: Lingerings,
    /// In place of its sheet's.
    #[serde(skip_serializing_if = "is_default")]
    pub typing: Option<Typing>,
    #[serde(skip_serializing_if = "is_default")]
    pub commitment: Option<Commitment>,
    /// A round in which it cannot act, and why.
    #[serde(skip_serializing_if = "is_default")]
    pub pause: Option<(u16, Hindrance)>,
    #[serde(skip_serializing_if = "is_default")]
    pub reacted_in: Option<u16>,
    /// Its next move has −1 Accuracy for an Evade or Clash.
    #[serde(skip_serializing_if = "is_default")]
    pub off_balance: bool,
    /// The rounds in a row, just before this one, in which it shielded.
    #[serde(skip_serializing_if = "is_default")]
    pub shields_in_a_row: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub history: History,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ThisRound {
    /// `None` until it has declared.
    #[serde(skip_serializing_if = "is_default")]
    pub plan: Option<Declaration>,
    #[serde(skip_serializing_if = "is_default")]
    pub has_acted: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub flinched: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub shield: u8,
    /// The move with which it shielded.
    #[serde(skip_serializing_if = "is_default")]
    pub guard: Option<KnownMove>,
    /// The last hit that hurt it.
    #[serde(skip_serializing_if = "is_default")]
    pub hit_by: Option<(Category, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Declaration {
    /// It is aimed at a trainer's place, so that it finds whoever stands there by then.
    Move {
        slot: u8,
        aim: Option<TrainerId>,
    },
    Hold,
    Flee,
    /// It could not act when its time to declare came.
    Nothing,
}

/// A move that takes up its user's next turn too.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Commitment {
    pub used: KnownMove,
    pub plan: Declaration,
    pub kind: Lock,
}

/// Why a Pokémon cannot act.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hindrance {
    Asleep,
    Frozen,
    Flinching,
    Disoriented,
    Stunned,
    Treated,
    Recharging,
}

impl Options {
    pub fn of(house_rules: &HouseRules) -> Self {
        Self {
            special_defense: house_rules
                .get(&SPECIAL_DEFENSE)
                .parse()
                .unwrap_or_default(),
            resisted_minimum: house_rules
                .get(&RESISTED_MINIMUM)
                .parse()
                .unwrap_or_default(),
            wild_recovery_bonus: (house_rules.get(&WILD_RECOVERY) != WILD_RECOVERY.values[0])
                .into(),
        }
    }
}

impl Combatant {
    pub fn moves(&self) -> &[Move] {
        self.copied.as_deref().unwrap_or(&self.sheet.moves)
    }

    /// With `None` it has its own again. A wild list starts anew.
    pub fn copy_moves(&mut self, moves: Option<Vec<Move>>) {
        if moves.is_some() || self.copied.is_some() {
            self.copied = moves.map(Arc::new);
            let slots = (0..u8::MAX).take(self.moves().len());
            self.instincts = self.instincts.take().map(|_| WildMemory::new(slots));
        }
    }

    pub fn new(sheet: Arc<Sheet>) -> Self {
        Self {
            sheet,
            instincts: None,
            ailments: Ailments::default(),
            copied: None,
            active: ActiveState::default(),
        }
    }
}

impl ActiveState {
    pub fn hiding(&self) -> Option<Hiding> {
        match self.commitment?.kind {
            Lock::Charging(place) => place,
            _ => None,
        }
    }

    /// The move that it has declared for this round.
    pub fn declared_slot(&self) -> Option<u8> {
        match self.now.plan? {
            Declaration::Move { slot, .. } => Some(slot),
            _ => None,
        }
    }
}

impl Hindrance {
    /// The words that finish "Pidgey is …".
    pub fn words(self) -> &'static str {
        match self {
            Self::Asleep => "asleep",
            Self::Frozen => "frozen",
            Self::Flinching => "flinching",
            Self::Disoriented => "disoriented",
            Self::Stunned => "stunned",
            Self::Treated => "sitting out after an item",
            Self::Recharging => "recharging",
        }
    }
}

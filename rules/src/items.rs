//! What a trainer carries: balls, medicine and things with no use in the rules.

use serde::{Deserialize, Serialize};

use crate::status::Statuses;

/// Something in a trainer's bag.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    /// As players type it.
    pub name: String,
    /// What it does.
    pub kind: ItemKind,
}

/// What an [`Item`] does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    /// It is thrown at a wild Pokémon.
    Ball(Ball),
    /// It is given to one of the trainer's own.
    Medicine(Medicine),
    /// It has no use in battle.
    Keepsake,
}

/// A ball's figures, which each game reads in its own way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ball {
    /// Dice or a bonus, as the game has it.
    pub catch_score: u8,
    /// Dice against breaking, in a game where a ball can survive a failed throw.
    pub break_score: u8,
    /// As a Master Ball does.
    pub always_catches: bool,
}

/// What one dose does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Medicine {
    /// The HP that it gives.
    pub restores: Restore,
    /// The statuses that it lifts.
    pub cures: Statuses,
    /// It works on a fainted Pokémon, and on no other.
    pub revives: bool,
}

/// How much HP a dose gives.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Restore {
    /// None.
    #[default]
    Nothing,
    /// This many points.
    Hp(u32),
    /// Half of the maximum.
    Half,
    /// All that was lost.
    All,
}

/// Some of one item in a bag.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    /// What.
    pub item: Item,
    /// How many.
    pub count: u32,
}

/// What a Pokémon takes from one battle to the next. The default is full health.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Health {
    /// The HP that it is short of.
    pub damage: u32,
    /// Those that last.
    pub statuses: Statuses,
    /// Progress toward shaking off a status, in a game that adds it up.
    pub recovery: u8,
}

/// Another name for [`Health`].
pub type Condition = Health;

impl Health {
    /// The HP that it has left.
    pub fn hp(self, max_hp: u32) -> u32 {
        max_hp.saturating_sub(self.damage)
    }
}

impl ItemKind {
    /// Its figures, if it is a ball.
    pub fn ball(self) -> Option<Ball> {
        match self {
            Self::Ball(ball) => Some(ball),
            Self::Medicine(_) | Self::Keepsake => None,
        }
    }
}

impl Item {
    /// An item of that name.
    pub fn new(name: &str, kind: ItemKind) -> Self {
        Self {
            name: name.to_owned(),
            kind,
        }
    }
}

impl Medicine {
    /// The condition after a dose, or `None` if it would do nothing.
    pub fn treat(self, before: Health, max_hp: u32) -> Option<Health> {
        if self.revives != (before.hp(max_hp) == 0) {
            return None;
        }
        let restored = match self.restores {
            Restore::Nothing => 0,
            Restore::Hp(amount) => amount,
            Restore::Half => (max_hp / 2).max(1),
            Restore::All => max_hp,
        };
        let statuses = before.statuses - self.cures;
        let after = Health {
            damage: before.damage.min(max_hp).saturating_sub(restored),
            statuses,
            recovery: if statuses.is_empty() {
                0
            } else {
                before.recovery
            },
        };
        ((after.damage, after.statuses) != (before.damage, before.statuses)).then_some(after)
    }
}

impl std::fmt::Display for Medicine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let verb = if self.revives {
            "revives a fainted Pokémon with"
        } else {
            "restores"
        };
        let restores = match self.restores {
            Restore::Nothing => None,
            Restore::Hp(amount) => Some(format!("{verb} {amount} HP")),
            Restore::Half => Some(format!("{verb} half its HP")),
            Restore::All => Some(format!("{verb} all its HP")),
        };
        let cures = (!self.cures.is_empty())
            .then(|| format!("cures {}", itertools::join(self.cures, ", ")));
        f.write_str(&itertools::join(restores.into_iter().chain(cures), " and "))
    }
}

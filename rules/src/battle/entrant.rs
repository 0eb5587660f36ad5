//! Those who come to a battle.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::items::{Health, Stack};

/// The most Pokémon that a trainer brings.
pub const MAX_TEAM: usize = 6;
/// The most trainers or wild Pokémon on a side.
pub const MAX_TRAINERS_PER_SIDE: usize = 6;
/// An item is named in a choice by its place in the bag, which is one byte.
pub(crate) const MAX_STACKS: usize = 250;

/// A trainer's own scores, by the names in the game's [`Info`](crate::ruleset::Info).
pub type Skills = BTreeMap<String, u8>;

/// Whoever sends out one Pokémon at a time. Each wild Pokémon is an entrant of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entrant<S> {
    /// A wild Pokémon goes by its own instead.
    pub name: String,
    /// Who makes its choices.
    pub role: Role,
    /// Empty in a game whose trainers have none.
    pub skills: Skills,
    /// Balls and medicine.
    pub bag: Vec<Stack>,
    /// The first that can fight leads.
    pub team: Vec<Member<S>>,
}

/// Who makes an entrant's choices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Is asked for every choice.
    Player,
    /// Picks by dice, and can be caught and run from.
    Wild,
    /// A trainer whom the bot plays: picks by dice, and sends out the team in order.
    Rival,
}

/// A Pokémon as it comes to a battle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member<S> {
    /// A number is added if another in the battle has it.
    pub name: String,
    /// The battle keeps a copy.
    pub sheet: S,
    /// What earlier battles left it with.
    #[serde(default)]
    pub condition: Health,
}

impl<S> Entrant<S> {
    /// With no skills and an empty bag.
    pub fn new(name: impl Into<String>, role: Role, team: Vec<Member<S>>) -> Self {
        Self {
            name: name.into(),
            role,
            skills: Skills::new(),
            bag: Vec::new(),
            team,
        }
    }

    pub(crate) fn try_map<T>(
        &self,
        convert: impl Fn(&S) -> Result<T, Refusal>,
    ) -> Result<Entrant<T>, Refusal> {
        if !(1..=MAX_TEAM).contains(&self.team.len()) {
            return Err(Refusal::TeamSize);
        }
        if self.bag.len() > MAX_STACKS {
            return Err(Refusal::BagFull);
        }
        let member = |member: &Member<S>| {
            Ok(Member {
                name: member.name.clone(),
                sheet: convert(&member.sheet)?,
                condition: member.condition,
            })
        };
        Ok(Entrant {
            name: self.name.clone(),
            role: self.role,
            skills: self.skills.clone(),
            bag: self.bag.clone(),
            team: self
                .team
                .iter()
                .map(member)
                .collect::<Result<_, Refusal>>()?,
        })
    }
}

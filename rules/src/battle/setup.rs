//! Everything that a battle starts from. With its commands and dice, this replays it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::items::{Condition, Stack};
use crate::ruleset::{HouseRules, Sheet};

pub const MAX_TEAM: usize = 6;
pub const MAX_TRAINERS_PER_SIDE: usize = 6;
/// An item is named in a choice by its place in the bag, which is one byte.
pub(super) const MAX_STACKS: usize = 250;

/// A trainer's own scores, by the names in the game's [`Info`](crate::ruleset::Info).
pub type Skills = BTreeMap<String, u8>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup<S> {
    pub sides: [Vec<Entrant<S>>; 2],
    pub house_rules: HouseRules,
    /// Nothing can be caught.
    #[serde(default)]
    pub practice: bool,
}

/// Whoever sends out one Pokémon at a time. Each wild Pokémon is an entrant of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entrant<S> {
    pub name: String,
    pub role: Role,
    pub skills: Skills,
    pub bag: Vec<Stack>,
    pub team: Vec<Member<S>>,
}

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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member<S> {
    pub name: String,
    pub sheet: S,
    #[serde(default)]
    pub condition: Condition,
}

impl<S> Setup<S> {
    pub fn new(first: Vec<Entrant<S>>, second: Vec<Entrant<S>>) -> Self {
        Self {
            sides: [first, second],
            house_rules: HouseRules::default(),
            practice: false,
        }
    }

    pub(super) fn try_map<T>(
        &self,
        convert: impl Fn(&S) -> Result<T, Refusal>,
    ) -> Result<Setup<T>, Refusal> {
        let side = |side: &[Entrant<S>]| -> Result<Vec<_>, Refusal> {
            if !(1..=MAX_TRAINERS_PER_SIDE).contains(&side.len()) {
                return Err(Refusal::SideSize);
            }
            side.iter()
                .map(|entrant| entrant.try_map(&convert))
                .collect()
        };
        Ok(Setup {
            sides: [side(&self.sides[0])?, side(&self.sides[1])?],
            house_rules: self.house_rules.clone(),
            practice: self.practice,
        })
    }
}

impl<S> Entrant<S> {
    pub fn new(name: impl Into<String>, role: Role, team: Vec<Member<S>>) -> Self {
        Self {
            name: name.into(),
            role,
            skills: Skills::new(),
            bag: Vec::new(),
            team,
        }
    }

    pub(super) fn try_map<T>(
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

impl Member<Sheet> {
    /// At full health, under the name on its sheet.
    pub fn fresh(sheet: Sheet) -> Self {
        Self {
            name: sheet.profile().name,
            sheet,
            condition: Condition::default(),
        }
    }
}

impl Entrant<Sheet> {
    pub fn wild(sheet: Sheet) -> Self {
        let member = Member::fresh(sheet);
        Self::new(member.name.clone(), Role::Wild, vec![member])
    }
}

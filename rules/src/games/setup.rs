//! Everything that a battle starts from. With its commands and dice, this replays it.

use serde::{Deserialize, Serialize};

use super::Sheet;
use crate::battle::{Entrant, MAX_TRAINERS_PER_SIDE, Member, Refusal, Role};
use crate::items::Health;
use crate::ruleset::HouseRules;

/// All that a battle starts from. `S` is [`Sheet`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup<S> {
    /// By [`Side::index`](crate::battle::Side::index).
    pub sides: [Vec<Entrant<S>>; 2],
    /// The battle keeps a copy.
    pub house_rules: HouseRules,
    /// Nothing can be caught.
    #[serde(default)]
    pub practice: bool,
}

impl<S> Setup<S> {
    /// With the default house rules, and not for practice.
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

impl Member<Sheet> {
    /// At full health, under the name on its sheet.
    pub fn fresh(sheet: Sheet) -> Self {
        Self {
            name: sheet.profile().name,
            sheet,
            condition: Health::default(),
        }
    }
}

impl Entrant<Sheet> {
    /// A wild Pokémon at full health.
    pub fn wild(sheet: Sheet) -> Self {
        let member = Member::fresh(sheet);
        Self::new(member.name.clone(), Role::Wild, vec![member])
    }
}

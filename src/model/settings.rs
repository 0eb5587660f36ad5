//! What staff set for a campaign, and what a player sets for themselves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tallgrass_rules::battle::Skills;
use tallgrass_rules::items::Item;
use tallgrass_rules::ruleset::{Grade, HouseRules, Rules};

const STARTERS: [&str; 5] = ["Bulbasaur", "Charmander", "Squirtle", "Pikachu", "Eevee"];
const KIT: [(&str, u32); 2] = [("Poké Ball", 5), ("Potion", 3)];
const DEADLINE_HOURS: u16 = 48;
const CHARACTERS: u8 = 3;
#[rustfmt::skip]
pub(crate) const COMMON_SPECIES: [&str; 20] = [
    "Pidgey", "Rattata", "Caterpie", "Weedle", "Spearow", "Oddish", "Bellsprout", "Sentret",
    "Hoothoot", "Wooper", "Poochyena", "Zigzagoon", "Wurmple", "Taillow", "Starly", "Bidoof",
    "Shinx", "Lillipup", "Fletchling", "Wooloo",
];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[doc(hidden)]
pub struct Settings {
    pub rules: Rules,
    /// Sheets wait for approval, and an opponent that the player chose is practice.
    pub moderated: bool,
    /// Staff make catches official.
    pub approve_catches: bool,
    /// 0 for none.
    pub deadline_hours: u16,
    pub default_action: DefaultAction,
    pub starters: Vec<String>,
    pub kit: BTreeMap<String, u32>,
    /// A battle stands still while a ruling is open in it.
    pub waits_for_rulings: bool,
    /// How many one player may have, besides the retired.
    pub characters: u8,
    /// By the game's id, so that each finds its own on its return.
    games: BTreeMap<String, GameSettings>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[doc(hidden)]
pub struct GameSettings {
    pub house_rules: HouseRules,
    /// Empty for the built-in table.
    pub encounters: Vec<Encounter>,
    /// Homebrew, and changes to the game's own.
    pub items: Vec<Item>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Encounter {
    /// A species or a stored opponent. `None` is a roll on which nothing appears.
    pub opponent: Option<String>,
    pub weight: u16,
    /// `None` matches the player's lead.
    pub grade: Option<Grade>,
    pub count: u8,
}

/// What is done for a player who misses the deadline.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DefaultAction {
    /// Whatever does least.
    #[default]
    Hold,
    /// The first usable move.
    Attack,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[doc(hidden)]
pub struct TrainerProfile {
    /// They chose a name, so it does not follow their name on the server.
    pub has_own_name: bool,
    pub skills: Skills,
    pub orders: StandingOrders,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[doc(hidden)]
pub struct StandingOrders {
    pub reaction: Reaction,
    pub pass_trainer_step: bool,
}

/// A standing answer to the chance of a reaction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reaction {
    /// The player is asked each time.
    #[default]
    Ask,
    /// Whenever it can.
    Evade,
    /// Whenever it can, with the first legal move.
    Clash,
    /// It takes the attack.
    Never,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            moderated: false,
            approve_catches: false,
            deadline_hours: DEADLINE_HOURS,
            default_action: DefaultAction::default(),
            starters: STARTERS.map(str::to_owned).into(),
            kit: KIT.map(|(item, count)| (item.to_owned(), count)).into(),
            waits_for_rulings: false,
            characters: CHARACTERS,
            games: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn game(&self, rules: Rules) -> GameSettings {
        self.games.get(rules.info().id).cloned().unwrap_or_default()
    }

    /// The settings of the game that is played now.
    pub fn game_mut(&mut self) -> &mut GameSettings {
        self.games
            .entry(self.rules.info().id.to_owned())
            .or_default()
    }

    /// Every item that exists here: the game's own as staff changed them, then homebrew.
    pub fn catalogue(&self, rules: Rules) -> Vec<Item> {
        let mut items = rules.supplies();
        for own in self.game(rules).items {
            match items.iter_mut().find(|item| item.name == own.name) {
                Some(item) => *item = own,
                None => items.push(own),
            }
        }
        items
    }

    pub fn encounter_table(&self) -> Vec<Encounter> {
        let own = self.game(self.rules).encounters;
        if !own.is_empty() {
            return own;
        }
        let common = |species: &str| Encounter {
            opponent: Some(species.to_owned()),
            weight: 1,
            grade: None,
            count: 1,
        };
        COMMON_SPECIES.map(common).into()
    }
}

#[cfg(test)]
mod tests {
    use tallgrass_rules::dex::Dex;

    use super::*;

    #[test]
    fn no_ability_of_a_starter_or_a_default_encounter_needs_a_ruling() {
        let dex = Dex::builtin();
        for rules in Rules::all() {
            let idle = rules.full_coverage(&dex).abilities.needs_ruling;
            for name in STARTERS.into_iter().chain(COMMON_SPECIES) {
                for ability in &dex.species_named(name).unwrap().abilities {
                    assert!(!idle.contains(ability), "{rules}: {name}'s {ability}");
                }
            }
        }
    }
}

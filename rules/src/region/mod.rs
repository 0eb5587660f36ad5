//! The world around the battles: areas to explore, a shop, rewards, and the terms of advancement.
//!
//! Staff write it as one TOML file, which [`Region::read`] checks against a game and a campaign.
//!
//! ```
//! use tallgrass_rules::region::{Event, Region};
//! use tallgrass_rules::{dex::Dex, dice::ScriptedDice, ruleset::{Journal, Rules}};
//!
//! let text = r#"
//!     [[area]]
//!     name = "Mistwood"
//!     entry = [{ weight = 3, pokemon = "Oddish" }, { find = { money = 50 } }]
//! "#;
//! let rules = Rules::default();
//! let (region, _notes) = Region::read(text, rules, &Dex::builtin(), &rules.supplies(), &[])?;
//!
//! let mut dice = ScriptedDice::default();
//! dice.push([4]); // Oddish takes 1 to 3 of a d4.
//! let met = region.areas[0].explore("Ash", &mut Journal::new(&mut dice));
//! assert!(matches!(met.map(|entry| &entry.event), Some(Event::Find(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advancement;
mod area;
mod economy;
mod fields;
mod goods;
mod list;
mod read;
mod write;

use serde::{Deserialize, Serialize};
use thiserror::Error;

pub use advancement::{Advance, Deeds, Progress, Prospect, Terms};
pub use area::{Area, Check, Consequence, Entry, Event};
pub use economy::{Economy, Losses, Reward, Ware};
pub use goods::{Asset, Currency, Goods};
pub use list::{ListError, Part, read_list};

pub use crate::battle::Skill;
use crate::items::Stack;
use crate::names;
use crate::ruleset::Grade;

/// The longest region file.
pub const MAX_REGION_BYTES: usize = 1_000_000;

/// All that a region file says.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// What things cost and what they bring.
    pub economy: Economy,
    /// In the file's order.
    pub areas: Vec<Area>,
    /// In the file's order.
    pub rivals: Vec<Rival>,
}

/// A trainer whom the bot plays.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rival {
    /// No two have the same.
    pub name: String,
    /// How well they play.
    pub skill: Skill,
    /// Species, for as long as staff have stored no team under this name.
    pub team: Vec<String>,
    /// That of the `team`. `None` matches the player's lead.
    pub grade: Option<Grade>,
    /// For beating them. One with a badge is paid once.
    pub reward: Reward,
    /// The medicine that they bring to each battle, which only one who thinks uses.
    #[serde(default)]
    pub bag: Vec<Stack>,
}

/// Why a text is not a region. Its message is for staff.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RegionError {
    /// Something is wrong with one line.
    #[error("Line {line}, {key}: {problem}")]
    At {
        /// From 1.
        line: usize,
        /// The key, or how the line starts if it has none.
        key: String,
        /// A sentence or two.
        problem: String,
    },
    /// The text is over [`MAX_REGION_BYTES`].
    #[error("That is over the limit of 1 MB for a region.")]
    TooLarge,
}

impl Rival {
    /// The one of that name.
    pub fn among<'r>(rivals: &'r [Self], name: &str) -> Option<&'r Self> {
        rivals.iter().find(|rival| names::same(&rival.name, name))
    }
}

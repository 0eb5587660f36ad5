//! A species or form, with the video games' figures.

use serde::{Deserialize, Serialize};

use crate::stored::is_default;
use crate::types::{Type, Typing};

/// A species or form, with the video games' figures.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Species {
    /// A form is named as in Pokémon Showdown: `Vulpix-Alola`, `Charizard-Mega-X`.
    pub name: String,
    /// The national number, which a form shares with its species. 0 when it has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: u16,
    /// The species that this is a form of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub form_of: Option<String>,
    /// Its one or two types.
    pub typing: Typing,
    /// Its base stats.
    pub stats: BaseStats,
    /// In tenths of a kilogram.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: u16,
    /// The usual one first, the hidden one last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<String>,
    /// How many in eight are female. `None` for a genderless species.
    #[serde(default, skip_serializing_if = "is_default")]
    pub female_eighths: Option<u8>,
    /// 1 for a species that has not evolved.
    pub stage: u8,
    /// The name of the stage before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub evolves_from: Option<String>,
    /// The names of those after it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub evolves_to: Vec<String>,
    /// How many more times it can evolve.
    #[serde(default, skip_serializing_if = "is_default")]
    pub evolutions_ahead: u8,
    /// Such as Mewtwo.
    #[serde(default, skip_serializing_if = "is_default")]
    pub legendary: bool,
    /// Such as Mew.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mythical: bool,
    /// A form that nobody keeps between battles, such as a Mega.
    #[serde(default, skip_serializing_if = "is_default")]
    pub battle_only: bool,
    /// Levels and the names of moves, lowest level first. Level 0 is on evolving.
    #[serde(default, skip_serializing_if = "is_default")]
    pub learnset: Vec<(u8, String)>,
}

impl Species {
    /// A first stage with no figures to speak of, and no moves.
    pub(crate) fn blank(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            number: 0,
            form_of: None,
            typing: Typing(Type::Normal, None),
            stats: [1; 6].into(),
            weight: 100,
            abilities: Vec::new(),
            female_eighths: Some(4),
            stage: 1,
            evolves_from: None,
            evolves_to: Vec::new(),
            evolutions_ahead: 0,
            legendary: false,
            mythical: false,
            battle_only: false,
            learnset: Vec::new(),
        }
    }

    /// The names of the moves that it has learned by `level`, earliest first.
    pub fn moves_by(&self, level: u8) -> impl DoubleEndedIterator<Item = &str> {
        let learned = self.learnset.iter().filter(move |(at, _)| *at <= level);
        learned.map(|(_, name)| name.as_str())
    }

    /// Either of the two.
    pub fn is_legendary_or_mythical(&self) -> bool {
        self.legendary || self.mythical
    }
}

/// A species' six base stats.
#[allow(missing_docs, reason = "a list of names")]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u8; 6]", into = "[u8; 6]")]
pub struct BaseStats {
    pub hp: u8,
    pub attack: u8,
    pub defense: u8,
    pub special_attack: u8,
    pub special_defense: u8,
    pub speed: u8,
}

impl From<[u8; 6]> for BaseStats {
    fn from([hp, attack, defense, special_attack, special_defense, speed]: [u8; 6]) -> Self {
        Self {
            hp,
            attack,
            defense,
            special_attack,
            special_defense,
            speed,
        }
    }
}

/// In the video games' order: HP, Attack, Defense, Sp. Atk, Sp. Def, Speed.
impl From<BaseStats> for [u8; 6] {
    fn from(stats: BaseStats) -> Self {
        [
            stats.hp,
            stats.attack,
            stats.defense,
            stats.special_attack,
            stats.special_defense,
            stats.speed,
        ]
    }
}

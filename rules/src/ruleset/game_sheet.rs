//! The interface that a game's sheet implements: all of the game outside a battle.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use thiserror::Error;

use super::{Card, Edit, Grade, Info, Journal};
use crate::battle::Skills;
use crate::dex::Dex;
use crate::effects::Extra;
use crate::items::{Health, Item};
use crate::names::NotFound;
use crate::types::Typing;

/// The longest text of one import.
pub const MAX_SHEET_BYTES: usize = 1_000_000;
/// In one import.
pub const MAX_SHEETS: usize = 200;

/// Why a sheet cannot be read, made or changed. Its message is for the player.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum SheetError {
    /// `line` counts from 1, in the text as it was given.
    #[error("Line {line}, {field}: {problem}")]
    At {
        /// Where.
        line: usize,
        /// The field's name.
        field: String,
        /// What was expected.
        problem: String,
    },
    /// A whole sentence, with what to do instead.
    #[error("{0}")]
    Invalid(String),
    /// A name fits nothing.
    #[error(transparent)]
    Unknown(#[from] NotFound),
    /// The text is over [`MAX_SHEET_BYTES`].
    #[error("That is over the limit of 1 MB for an import. Split it into several.")]
    TooLarge,
    /// It holds more than [`MAX_SHEETS`].
    #[error("One import takes at most {MAX_SHEETS} Pokémon. Split it into several.")]
    TooMany,
}

/// A sheet that has been read.
#[derive(Debug, Clone, PartialEq)]
pub struct Imported<S> {
    /// What was read.
    pub sheet: S,
    /// What the player should know: scores above the rank, parts that are not automated.
    pub notes: Vec<String>,
}

/// What any game's sheet says about its Pokémon.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    /// The nickname, or the species where there is none.
    pub name: String,
    /// Or its form.
    pub species: String,
    /// The national number, if the dex knows the species.
    pub number: Option<u16>,
    /// The address of its own picture.
    pub image: Option<String>,
    /// Outside a battle.
    pub typing: Typing,
    /// Its rank or level.
    pub grade: Grade,
    /// Its HP when unhurt.
    pub max_hp: u32,
    /// By slot.
    pub moves: Vec<String>,
}

/// Dice that a sheet's own scores give.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pool {
    /// How many dice.
    pub count: u32,
    /// Of each.
    pub sides: u32,
    /// The least face that is a success.
    pub success_from: u32,
    /// "Dex 3 + Athletic 1".
    pub terms: String,
}

/// A sheet holds all that a battle needs, so a change to the dex never changes it.
pub trait GameSheet:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// The game's names, scale, house rules and help.
    const INFO: &'static Info;
    /// The highest score that staff may give a ball. Where a score is dice, each one more makes
    /// its exact odds slower to find.
    const MAX_BALL_SCORE: u8 = 100;
    /// In a duel, a benched Pokémon, an unused move, and an ability or item that has not acted are
    /// secret from the other side.
    const SECRET_TEAMS: bool = false;

    /// Reads one or more sheets from text of at most [`MAX_SHEET_BYTES`]. None at all is an error.
    fn read(text: &str, dex: &Dex) -> Result<Vec<Imported<Self>>, SheetError>;

    /// A legal sheet with automated moves only, at least one of them damaging, and no nature yet.
    fn generate(dex: &Dex, species: &str, grade: Grade) -> Result<Self, SheetError>;

    /// The canonical text, which reads back unchanged. Several are joined by a blank line.
    fn write(&self) -> String;

    /// The same for a forum, which also reads back unchanged.
    fn write_bbcode(&self) -> String;

    /// What any game's sheet says.
    fn profile(&self) -> Profile;

    /// The whole sheet, to read on a phone.
    fn card(&self) -> Card;

    /// One of this sheet's moves, by its slot.
    fn known_move_card(&self, slot: usize) -> Option<Card>;

    /// What whoever approves it should know: the warnings of an import, and each figure that the
    /// sheet states for itself in place of the dex's or a formula's.
    fn review(&self, _dex: &Dex) -> Vec<String> {
        Vec::new()
    }

    /// On an error the sheet is thrown away, so it may be left half changed.
    fn edit(&mut self, edit: &Edit, dex: &Dex) -> Result<(), SheetError>;

    /// Each kind of point that [`Edit::Spend`] can still spend, with how many.
    fn unspent_points(&self, _dex: &Dex) -> Vec<(&'static str, u32)> {
        Vec::new()
    }

    /// The moves that its species and rank or level let it know, whether it knows them or not.
    fn moves_in_reach(&self, _dex: &Dex) -> Vec<String> {
        Vec::new()
    }

    /// The dice for an expression such as `Dex+Athletic`, outside a battle.
    fn pool(&self, _expression: &str, _condition: Health) -> Result<Pool, SheetError> {
        Err(no_pools(Self::INFO))
    }

    /// The dice for a sum of a trainer's own scores, such as `Clever+Medicine`.
    fn trainer_pool(_expression: &str, _skills: &Skills) -> Result<Pool, SheetError> {
        Err(no_pools(Self::INFO))
    }

    /// What an exploration roll does to a Pokémon that has not fainted.
    fn explore(&self, _name: &str, _condition: &mut Health, _journal: &mut Journal) {}

    /// What happens when a catch becomes official, such as the roll for its nature.
    fn make_official(&mut self, _journal: &mut Journal) {}

    /// The game's balls, the commonest first, and then its medicine. Every game has a "Poké Ball"
    /// and a "Potion".
    fn items() -> Vec<Item>;

    /// What an item does in this game, as a phrase: "Catch Score 4, Break Score 2".
    fn describe_item(item: &Item) -> String;

    /// A species in this game's figures.
    fn species_card(dex: &Dex, name: &str) -> Result<Card, NotFound>;

    /// A move in this game's figures.
    fn move_card(dex: &Dex, name: &str) -> Result<Card, NotFound>;

    /// The battle runs every part of the dex's move of that name.
    fn automates(dex: &Dex, name: &str) -> bool;

    /// That move works only on PP, an ability or a held item, and the game has none.
    fn omits(_dex: &Dex, _name: &str) -> bool {
        false
    }

    /// Whether the battle runs the ability or held item of that name. `None` in a game that has none.
    #[doc(hidden)]
    fn runs_gear(_kind: Extra, _name: &str) -> Option<bool> {
        None
    }

    /// What an ability or a held item does in a battle, in words.
    #[doc(hidden)]
    fn describe_gear(kind: Extra, _name: &str) -> String {
        kind.absence()
    }

    /// A stored sheet trades each unchanged copy of an earlier release's move for today's.
    #[doc(hidden)]
    fn catch_up(&mut self) {}
}

fn no_pools(game: &Info) -> SheetError {
    let game = game.name;
    SheetError::Invalid(format!(
        "{game} has no dice pools. Write dice such as 2d6+1."
    ))
}

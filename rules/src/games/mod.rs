//! The list of games, and the types that stand for any one of them.
//!
//! A game is a folder that implements [`GameSheet`] and [`Game`], and a line in [`GAMES`].

mod battle;
mod command;
mod coverage;
mod driver;
pub mod homebrew;
mod queue;
mod reference;
mod setup;
mod sheet;
mod supplies;

use serde::{Deserialize, Serialize};

pub use battle::Battle;
pub use command::{Command, Correction};
pub use coverage::{Coverage, FullCoverage, GearCoverage};
use driver::{AnyBattle, Driver};
pub use queue::{Answer, Queue, Upcoming};
pub use setup::Setup;
pub use sheet::Sheet;

use crate::battle::{Refusal, Skills, Staging};
use crate::dex::Dex;
use crate::effects::Extra;
use crate::items::Item;
use crate::names::{self, NotFound};
use crate::ruleset::{
    Card, Game, GameSheet, Grade, Imported, Info, MAX_SHEET_BYTES, MAX_SHEETS, Pool, SheetError,
};

/// Every game. The first is the default.
static GAMES: &[Entry] = &[
    Entry::of::<crate::expeditions::battle::Expeditions>(),
    Entry::of::<crate::guild::Guild>(),
    Entry::of::<crate::journeys::Journeys>(),
    Entry::of::<crate::tactics::Tactics>(),
];

type Loaded<T> = serde_json::Result<T>;
type Prepared = Result<Box<dyn AnyBattle>, Refusal>;
type Read = Result<Vec<Imported<Sheet>>, SheetError>;

/// A game's functions, with its types hidden.
pub(crate) struct Entry {
    info: &'static Info,
    max_ball_score: u8,
    secret_teams: bool,
    has_grid: bool,
    pub(crate) prepare: fn(&Setup<Sheet>, &Staging) -> Prepared,
    pub(crate) load_battle: fn(&str) -> Loaded<Box<dyn AnyBattle>>,
    load_sheet: fn(serde_json::Value) -> Loaded<Sheet>,
    read: fn(&str, &Dex) -> Read,
    generate: fn(&Dex, &str, Grade) -> Result<Sheet, SheetError>,
    items: fn() -> Vec<Item>,
    describe_item: fn(&Item) -> String,
    species_card: fn(&Dex, &str) -> Result<Card, NotFound>,
    move_card: fn(&Dex, &str) -> Result<Card, NotFound>,
    automates: fn(&Dex, &str) -> bool,
    omits: fn(&Dex, &str) -> bool,
    runs_gear: fn(Extra, &str) -> Option<bool>,
    describe_gear: fn(Extra, &str) -> String,
    trainer_pool: fn(&str, &Skills) -> Result<Pool, SheetError>,
}

impl Entry {
    const fn of<G: Game>() -> Self {
        Self {
            info: G::Sheet::INFO,
            max_ball_score: G::Sheet::MAX_BALL_SCORE,
            secret_teams: G::Sheet::SECRET_TEAMS,
            has_grid: G::LONG_TURNS,
            prepare: Driver::<G>::prepare,
            load_battle: Driver::<G>::from_json,
            load_sheet: |json| {
                let mut sheet = serde_json::from_value::<G::Sheet>(json)?;
                sheet.catch_up();
                Ok(Sheet::new(sheet))
            },
            read: |text, dex| {
                let erase = |Imported { sheet, notes }| Imported {
                    sheet: Sheet::new(sheet),
                    notes,
                };
                Ok(G::Sheet::read(text, dex)?.into_iter().map(erase).collect())
            },
            generate: |dex, species, grade| G::Sheet::generate(dex, species, grade).map(Sheet::new),
            items: G::Sheet::items,
            describe_item: G::Sheet::describe_item,
            species_card: G::Sheet::species_card,
            move_card: G::Sheet::move_card,
            automates: G::Sheet::automates,
            omits: G::Sheet::omits,
            runs_gear: G::Sheet::runs_gear,
            describe_gear: G::Sheet::describe_gear,
            trainer_pool: G::Sheet::trainer_pool,
        }
    }
}

/// One of the games. It is stored and typed as its [`Info::id`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&'static str")]
pub struct Rules(usize);

impl Rules {
    /// Every game, the default first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..GAMES.len()).map(Self)
    }

    pub(crate) fn entry(self) -> &'static Entry {
        &GAMES[self.0]
    }

    /// Its names, scale, house rules and help.
    pub fn info(self) -> &'static Info {
        self.entry().info
    }

    /// Its battles are fought on squares, which a [`Layout`](crate::battle::Layout) can draw.
    pub fn has_grid(self) -> bool {
        self.entry().has_grid
    }

    /// Reads one or more sheets as a player pasted them. One error refuses them all.
    pub fn read(self, text: &str, dex: &Dex) -> Result<Vec<Imported<Sheet>>, SheetError> {
        if text.len() > MAX_SHEET_BYTES {
            return Err(SheetError::TooLarge);
        }
        let sheets = (self.entry().read)(text, dex)?;
        if sheets.len() > MAX_SHEETS {
            return Err(SheetError::TooMany);
        }
        let pictured = |Imported::<Sheet> { sheet, notes }| Imported {
            sheet: sheet.pictured(dex),
            notes,
        };
        Ok(sheets.into_iter().map(pictured).collect())
    }

    /// A legal sheet with automated moves only, at least one of them damaging.
    pub fn generate(self, dex: &Dex, species: &str, grade: Grade) -> Result<Sheet, SheetError> {
        Ok((self.entry().generate)(dex, species, grade)?.pictured(dex))
    }

    /// As [`GameSheet::trainer_pool`].
    pub fn trainer_pool(self, expression: &str, skills: &Skills) -> Result<Pool, SheetError> {
        (self.entry().trainer_pool)(expression, skills)
    }

    /// The game's own balls and medicine.
    pub fn items(self) -> Vec<Item> {
        (self.entry().items)()
    }

    /// The highest score that staff may give a ball.
    pub fn max_ball_score(self) -> u8 {
        self.entry().max_ball_score
    }

    /// As [`GameSheet::SECRET_TEAMS`].
    pub fn has_secret_teams(self) -> bool {
        self.entry().secret_teams
    }

    /// What an item does in this game, as a phrase.
    pub fn describe_item(self, item: &Item) -> String {
        (self.entry().describe_item)(item)
    }

    /// A species in this game's figures.
    pub fn species_card(self, dex: &Dex, name: &str) -> Result<Card, NotFound> {
        Ok(Card {
            image: dex.picture(&dex.species(name)?.name),
            ..(self.entry().species_card)(dex, name)?
        })
    }

    /// A move in this game's figures.
    pub fn move_card(self, dex: &Dex, name: &str) -> Result<Card, NotFound> {
        (self.entry().move_card)(dex, name)
    }
}

impl std::str::FromStr for Rules {
    type Err = NotFound;

    fn from_str(typed: &str) -> Result<Self, NotFound> {
        names::find_among("game", typed, Self::all(), |rules| rules.info().id)
    }
}

impl TryFrom<String> for Rules {
    type Error = NotFound;

    fn try_from(id: String) -> Result<Self, NotFound> {
        id.parse()
    }
}

impl From<Rules> for &'static str {
    fn from(rules: Rules) -> Self {
        rules.info().id
    }
}

impl std::fmt::Display for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.info().id)
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.info().name)
    }
}

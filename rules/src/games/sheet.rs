//! A sheet of any game.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Rules;
use crate::dex::Dex;
use crate::items::Health;
use crate::ruleset::{Card, Edit, GameSheet, Journal, Pool, Profile, SheetError};

/// A Pokémon of any game. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Sheet(Arc<dyn AnySheet>);

/// How a sheet is stored.
#[derive(Serialize, Deserialize)]
struct Tagged {
    rules: String,
    sheet: serde_json::Value,
}

/// Declares the methods that [`Sheet`] hands straight to the game's own type.
macro_rules! forwarded {
    ($(fn $name:ident(&self $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;)*) => {
        trait Forwarded {
            $(fn $name(&self $(, $argument: $kind)*) $(-> $result)?;)*
        }

        impl<S: GameSheet> Forwarded for S {
            $(fn $name(&self $(, $argument: $kind)*) $(-> $result)? {
                GameSheet::$name(self $(, $argument)*)
            })*
        }

        impl Sheet {
            $(#[doc = concat!("See [`GameSheet::", stringify!($name), "`].")]
            pub fn $name(&self $(, $argument: $kind)*) $(-> $result)? {
                self.0.$name($($argument),*)
            })*
        }
    };
}

forwarded! {
    fn write(&self) -> String;
    fn write_bbcode(&self) -> String;
    fn profile(&self) -> Profile;
    fn card(&self) -> Card;
    fn known_move_card(&self, slot: usize) -> Option<Card>;
    fn review(&self, dex: &Dex) -> Vec<String>;
    fn unspent_points(&self, dex: &Dex) -> Vec<(&'static str, u32)>;
    fn moves_in_reach(&self, dex: &Dex) -> Vec<String>;
    fn pool(&self, expression: &str, condition: Health) -> Result<Pool, SheetError>;
    fn explore(&self, name: &str, condition: &mut Health, journal: &mut Journal);
}

trait AnySheet: Forwarded + Any + Debug + Send + Sync {
    fn edited(&self, edit: &Edit, dex: &Dex) -> Result<Sheet, SheetError>;
    fn made_official(&self, journal: &mut Journal) -> Sheet;
    fn equals(&self, other: &Sheet) -> bool;
    fn tagged(&self) -> serde_json::Result<Tagged>;
}

impl<S: GameSheet> AnySheet for S {
    fn edited(&self, edit: &Edit, dex: &Dex) -> Result<Sheet, SheetError> {
        let mut copy = self.clone();
        copy.edit(edit, dex)?;
        Ok(Sheet::new(copy))
    }

    fn made_official(&self, journal: &mut Journal) -> Sheet {
        let mut copy = self.clone();
        copy.make_official(journal);
        Sheet::new(copy)
    }

    fn equals(&self, other: &Sheet) -> bool {
        other.downcast() == Some(self)
    }

    fn tagged(&self) -> serde_json::Result<Tagged> {
        Ok(Tagged {
            rules: S::INFO.id.to_owned(),
            sheet: serde_json::to_value(self)?,
        })
    }
}

impl Sheet {
    /// Wraps a game's own type of sheet.
    pub fn new<S: GameSheet>(sheet: S) -> Self {
        Self(Arc::new(sheet))
    }

    pub(crate) fn shared<S: GameSheet>(sheet: Arc<S>) -> Self {
        Self(sheet)
    }

    /// The game's own type, if the sheet is of that game.
    pub fn downcast<S: GameSheet>(&self) -> Option<&S> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// A copy with the change.
    pub fn edited(&self, edit: &Edit, dex: &Dex) -> Result<Self, SheetError> {
        let edited = self.0.edited(edit, dex)?;
        // Its species' picture does not follow it into another species.
        if let Edit::Evolve(_) = edit
            && let before = self.profile()
            && before.image == dex.picture(&before.species)
        {
            let own = Edit::Image(dex.picture(&edited.profile().species));
            return Ok(edited.0.edited(&own, dex).unwrap_or(edited));
        }
        Ok(edited)
    }

    /// With its homebrew species' picture, unless it has one of its own.
    pub(super) fn pictured(self, dex: &Dex) -> Self {
        let Profile { species, image, .. } = self.profile();
        let picture = dex.picture(&species).filter(|_| image.is_none());
        let pictured = picture.and_then(|it| self.edited(&Edit::Image(Some(it)), dex).ok());
        pictured.unwrap_or(self)
    }

    /// A copy with what a catch gets once it is official, such as a rolled nature.
    pub fn made_official(&self, journal: &mut Journal) -> Self {
        self.0.made_official(journal)
    }
}

impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Serialize for Sheet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0
            .tagged()
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sheet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Tagged { rules, sheet } = Tagged::deserialize(deserializer)?;
        let rules: Rules = rules.parse().map_err(de::Error::custom)?;
        (rules.entry().load_sheet)(sheet).map_err(de::Error::custom)
    }
}

//! The sheet as the rest of the bot sees it.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::text::{self, Style};
use super::{Move, Rank, Sheet, cards, exploring, info, items};
use crate::battle::Skills;
use crate::dex::Dex;
use crate::items::{Health, Item};
use crate::names::NotFound;
use crate::ruleset::{self, Card, Edit, GameSheet, Grade, Imported, Info, Journal, SheetError};

impl GameSheet for Sheet {
    const INFO: &'static Info = &info::INFO;
    const MAX_BALL_SCORE: u8 = 12;

    fn read(text: &str, dex: &Dex) -> Result<Vec<Imported<Self>>, SheetError> {
        text::read(text, dex)
    }

    fn generate(dex: &Dex, species: &str, grade: Grade) -> Result<Self, SheetError> {
        Ok(Self::generate(dex, dex.species(species)?, rank(grade)?))
    }

    fn write(&self) -> String {
        text::write(self, Style::Plain)
    }

    fn write_bbcode(&self) -> String {
        text::write(self, Style::BbCode)
    }

    fn profile(&self) -> ruleset::Profile {
        ruleset::Profile {
            name: self.name.clone(),
            species: self.species.clone(),
            number: Some(self.number).filter(|&number| number > 0),
            image: self.image.clone(),
            typing: self.typing,
            grade: Grade(self.rank.number()),
            max_hp: self.max_hp().into(),
            moves: self.moves.iter().map(|known| known.name.clone()).collect(),
        }
    }

    fn card(&self) -> Card {
        cards::of_sheet(self)
    }

    fn known_move_card(&self, slot: usize) -> Option<Card> {
        Some(cards::of_move(self.moves.get(slot)?, Some(self)))
    }

    fn review(&self, dex: &Dex) -> Vec<String> {
        [self.departures(dex), self.warnings(dex)].concat()
    }

    fn edit(&mut self, edit: &Edit, dex: &Dex) -> Result<(), SheetError> {
        match edit {
            Edit::Rename(name) => self.name = ruleset::pasted::tidy(name),
            Edit::Image(address) => self.set("Image", address.as_deref().unwrap_or_default())?,
            Edit::Spend { score, points } => self.spend(dex, score, *points)?,
            Edit::Set { field, value } => self.set(field, value)?,
            Edit::Learn(name) => self.learn(dex, name)?,
            Edit::Forget(name) => self.forget(name)?,
            Edit::Advance(grade) => self.rank = rank(*grade)?,
            Edit::Evolve(into) => self.evolve(dex, into.as_deref())?,
        }
        Ok(())
    }

    fn unspent_points(&self, dex: &Dex) -> Vec<(&'static str, u32)> {
        self.points_left(dex)
    }

    fn moves_in_reach(&self, dex: &Dex) -> Vec<String> {
        self.moves_within_rank(dex)
    }

    fn pool(&self, expression: &str, condition: Health) -> Result<ruleset::Pool, SheetError> {
        self.event_pool(expression, condition)
    }

    fn trainer_pool(expression: &str, skills: &Skills) -> Result<ruleset::Pool, SheetError> {
        exploring::trainer_pool(expression, skills)
    }

    fn explore(&self, name: &str, condition: &mut Health, journal: &mut Journal) {
        self.wear(name, condition, journal);
    }

    fn make_official(&mut self, journal: &mut Journal) {
        self.reveal_nature(journal);
    }

    fn items() -> Vec<Item> {
        items::all()
    }

    fn describe_item(item: &Item) -> String {
        items::describe(item)
    }

    fn species_card(dex: &Dex, name: &str) -> Result<Card, NotFound> {
        Ok(cards::of_species(dex, dex.species(name)?))
    }

    fn move_card(dex: &Dex, name: &str) -> Result<Card, NotFound> {
        Ok(cards::of_entry(dex, dex.find_move(name)?))
    }

    fn automates(dex: &Dex, name: &str) -> bool {
        dex.move_named(name)
            .is_some_and(|data| Move::of(dex, data).is_automated())
    }

    fn omits(dex: &Dex, name: &str) -> bool {
        dex.move_named(name)
            .is_some_and(|data| Move::of(dex, data).lacks().is_some())
    }

    fn catch_up(&mut self) {
        for known in &mut self.moves {
            if let Some(current) = known.successor() {
                *known = current;
            }
        }
    }
}

fn rank(grade: Grade) -> Result<Rank, SheetError> {
    let found = Rank::iter().find(|rank| rank.number() == grade.0);
    found.ok_or_else(|| SheetError::Invalid(format!("The ranks are {}.", Rank::iter().join(", "))))
}

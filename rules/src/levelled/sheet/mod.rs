//! A sheet in Pokémon Showdown's export text, with whatever lines its game adds.

mod cards;
mod draft;
mod edit;
mod fields;
mod generate;
mod lines;
mod natures;
mod packed;
mod read;
mod variant;
mod write;

use serde::{Deserialize, Serialize};
use strum::Display;

pub(crate) use natures::NATURES;
pub use variant::{Variant, read_number, read_stats, runs_by_default, tenth, write_stats};

use super::questions::automates;
use super::{describe, items};
use crate::dex::{Dex, MoveData, Species};
use crate::effects::Extra;
use crate::items::Item;
use crate::names::NotFound;
use crate::ruleset::{Card, Edit, GameSheet, Grade, Imported, Info, Profile, Scale, SheetError};
use crate::stored::is_default;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Sheet<V: Variant> {
    #[serde(default, skip_serializing_if = "is_default")]
    pub nickname: Option<String>,
    /// The dex's entry as it was, without its learnset.
    pub species: Species,
    pub level: u8,
    /// As written. [`gender_by_species`](Self::gender_by_species) may leave no choice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gender: Option<Gender>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub item: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub image: Option<String>,
    pub moves: Vec<MoveData>,
    /// The fields that the game has no use for, with their values.
    #[serde(default, skip_serializing_if = "is_default")]
    ignored: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own: V,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Gender {
    Male,
    Female,
    Genderless,
}

impl Gender {
    /// Whether two Pokémon are known not to be one male and one female.
    pub(crate) fn rule_out_charm(pair: [Option<Self>; 2]) -> bool {
        pair.contains(&Some(Self::Genderless)) || (pair[0].is_some() && pair[0] == pair[1])
    }
}

impl<V: Variant> AsRef<[MoveData]> for Sheet<V> {
    fn as_ref(&self) -> &[MoveData] {
        &self.moves
    }
}

impl<V: Variant> Sheet<V> {
    /// With no moves yet, at level 100 as in Showdown.
    fn blank(species: &Species) -> Self {
        Self {
            nickname: None,
            species: copy_of(species),
            level: Scale::MAX_LEVEL,
            gender: None,
            ability: None,
            item: None,
            image: None,
            moves: Vec::new(),
            ignored: Vec::new(),
            own: V::default(),
        }
    }

    pub fn name(&self) -> &str {
        self.nickname.as_deref().unwrap_or(&self.species.name)
    }

    /// The gender of a species that has only one, or none.
    pub fn gender_by_species(&self) -> Option<Gender> {
        match self.species.female_eighths {
            None => Some(Gender::Genderless),
            Some(0) => Some(Gender::Male),
            Some(8..) => Some(Gender::Female),
            Some(_) => None,
        }
    }

    pub(crate) fn known_gender(&self) -> Option<Gender> {
        self.gender_by_species().or(self.gender)
    }

    /// As the video games count it, and their most where the sheet gives none.
    pub(crate) fn happiness(&self) -> u8 {
        let line = self.kept("Happiness");
        line.and_then(|value| value.parse().ok()).unwrap_or(u8::MAX)
    }

    /// The value of one of the lines that it keeps as text.
    fn kept(&self, field: &str) -> Option<&str> {
        let (_, value) = self.ignored.iter().find(|(name, _)| name == field)?;
        Some(value)
    }

    /// What of it the game does not run.
    fn notes(&self) -> Vec<String> {
        let moves = self
            .moves
            .iter()
            .filter_map(|data| match data.facts().lacks(V::EXTRAS) {
                Some(extra) => Some(format!("{}: {}", data.name, extra.absence())),
                None => (!data.is_automated(V::runs)).then(|| {
                    format!(
                        "{} needs a ruling. {}",
                        data.name,
                        describe::unrun::<V>(data)
                    )
                }),
            });
        moves.chain(V::notes(self)).collect()
    }
}

fn copy_of(species: &Species) -> Species {
    Species {
        learnset: Vec::new(),
        ..species.clone()
    }
}

impl<V: Variant> GameSheet for Sheet<V> {
    const INFO: &'static Info = V::INFO;
    const SECRET_TEAMS: bool = V::SECRET_TEAMS;

    fn read(text: &str, dex: &Dex) -> Result<Vec<Imported<Self>>, SheetError> {
        read::team(text, dex)
    }

    fn generate(dex: &Dex, species: &str, grade: Grade) -> Result<Self, SheetError> {
        generate::sheet(dex, species, grade)
    }

    fn write(&self) -> String {
        write::plain(self)
    }

    fn write_bbcode(&self) -> String {
        write::bbcode(self)
    }

    fn profile(&self) -> Profile {
        Profile {
            name: self.name().to_owned(),
            species: self.species.name.clone(),
            number: cards::number(&self.species),
            image: self.image.clone(),
            typing: self.species.typing,
            grade: Grade(self.level),
            max_hp: V::max_hp(self),
            moves: self.moves.iter().map(|data| data.name.clone()).collect(),
        }
    }

    fn card(&self) -> Card {
        cards::of_sheet(self)
    }

    fn known_move_card(&self, slot: usize) -> Option<Card> {
        self.moves.get(slot).map(cards::of_move::<V>)
    }

    fn moves_in_reach(&self, dex: &Dex) -> Vec<String> {
        let species = dex.species_named(&self.species.name).into_iter();
        let line = species.flat_map(|species| dex.line_of(species));
        let learned = line.flat_map(|species| dex.learned_by(species, self.level).rev());
        learned.map(|data| data.name.clone()).collect()
    }

    fn review(&self, _dex: &Dex) -> Vec<String> {
        let written = V::FIELDS.iter().filter_map(|&field| {
            Some(format!(
                "It has a line of its own: {field}: {}.",
                self.own.get(field)?
            ))
        });
        let plain = Self {
            own: V::default(),
            ..self.clone()
        };
        let (hp, usual) = (V::max_hp(self), V::max_hp(&plain));
        let hp = (hp != usual).then(|| format!("That gives it {hp} HP in place of {usual}."));
        let species = &self.species;
        let ability = (self
            .ability
            .iter()
            .filter(|name| !species.abilities.contains(name)))
        .map(|name| format!("{name} is not an ability of {}.", species.name));
        written
            .chain(hp)
            .chain(ability)
            .chain(self.notes())
            .collect()
    }

    fn edit(&mut self, edit: &Edit, dex: &Dex) -> Result<(), SheetError> {
        self.apply(edit, dex)
    }

    fn items() -> Vec<Item> {
        [items::all::<V>(), V::more_items()].concat()
    }

    fn describe_item(item: &Item) -> String {
        items::describe(item)
    }

    fn species_card(dex: &Dex, name: &str) -> Result<Card, NotFound> {
        dex.species(name).map(cards::of_species::<V>)
    }

    fn move_card(dex: &Dex, name: &str) -> Result<Card, NotFound> {
        dex.find_move(name).map(cards::of_move::<V>)
    }

    fn automates(dex: &Dex, name: &str) -> bool {
        dex.move_named(name).is_some_and(automates::<V>)
    }

    fn omits(dex: &Dex, name: &str) -> bool {
        dex.move_named(name)
            .is_some_and(|data| data.facts().lacks(V::EXTRAS).is_some())
    }

    fn runs_gear(kind: Extra, name: &str) -> Option<bool> {
        V::EXTRAS.contains(kind).then(|| V::runs_gear(kind, name))
    }

    fn describe_gear(kind: Extra, name: &str) -> String {
        V::describe_gear(kind, name)
    }

    fn catch_up(&mut self) {
        for data in &mut self.moves {
            if let Some(current) = Dex::successor(
                &MoveData {
                    ruling: None,
                    ..data.clone()
                },
                &data.name,
            ) {
                data.clone_from(current);
            }
        }
        V::catch_up(self);
    }
}

//! The sheet as the rest of the bot sees it, and what happens to one between battles.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::text::{self, Style};
use super::{BadPool, Move, Nature, Pool, Rank, Rating, Sheet, cards, info, items};
use crate::battle::{RollKind, RollWords};
use crate::dex::Dex;
use crate::items::{Condition, Item};
use crate::names::NotFound;
use crate::ruleset::{self, Card, Edit, GameSheet, Grade, Imported, Info, Journal, SheetError};
use crate::status::Status;

impl GameSheet for Sheet {
    const INFO: &'static Info = &info::INFO;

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

    fn edit(&mut self, edit: &Edit, dex: &Dex) -> Result<(), SheetError> {
        match edit {
            Edit::Rename(name) => self.name = name.split_whitespace().join(" "),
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

    fn pool(&self, expression: &str, condition: Condition) -> Result<ruleset::Pool, SheetError> {
        if condition.statuses.contains(Status::Paralysis) {
            let name = &self.name;
            return Err(SheetError::Invalid(format!(
                "{name} is paralyzed, and may not roll for an event until it is cured."
            )));
        }
        let custom = |term: &str| {
            self.custom_skills
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(term.trim()))
        };
        let standard = expression
            .split('+')
            .filter(|term| custom(term).is_none())
            .join("+");
        let pool = match standard.as_str() {
            "" if !expression.is_empty() => Pool::NONE,
            text => text
                .parse()
                .map_err(|bad: BadPool| SheetError::Invalid(format!("That is no pool: {bad}.")))?,
        };
        let scores = pool
            .parts(|rating| self.score(rating))
            .map(|(rating, score)| (rating.short_name(), score));
        let own = expression
            .split('+')
            .filter_map(custom)
            .unique()
            .map(|(name, score)| (name.as_str(), *score));
        Ok(sum(scores.chain(own), pool.bonus))
    }

    fn explore(&self, name: &str, condition: &mut Condition, journal: &mut Journal) {
        let max_hp = u32::from(self.max_hp());
        for (status, damage, _) in WEARING {
            if condition.statuses.contains(status) && condition.hp(max_hp) > 0 {
                condition.damage = condition.damage.saturating_add(damage).min(max_hp);
                journal.note(format!(
                    "{name} takes {damage} damage from {status}: {}/{max_hp} HP.",
                    condition.hp(max_hp)
                ));
            }
        }
        if condition.hp(max_hp) == 0 {
            *condition = Condition {
                damage: max_hp,
                ..Condition::default()
            };
            return journal.note(format!("{name} fainted."));
        }
        for (status, _, needed) in WEARING {
            if let Some(needed) = needed.filter(|_| condition.statuses.contains(status)) {
                self.fight_off(status, needed, name, condition, journal);
            }
        }
    }

    fn make_official(&mut self, journal: &mut Journal) {
        let verdict = |nature: Nature| format!("{nature}, with Confidence {}", nature.confidence());
        if let Some(nature) = self.nature {
            return journal.note(format!("{}'s nature is {nature}.", self.name));
        }
        self.nature = journal.roll(
            &self.name,
            RollKind::Nature,
            1,
            Nature::ALL.len() as u32,
            |faces| {
                let nature = faces
                    .first()
                    .and_then(|&face| Nature::ALL.get(face.checked_sub(1)? as usize))
                    .copied();
                (
                    nature,
                    RollWords::new("Nature", nature.map(verdict).unwrap_or_default()),
                )
            },
        );
        self.derive_what_agrees();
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
        Ok(cards::of_move(&Move::of(dex, dex.find_move(name)?), None))
    }

    fn automates(dex: &Dex, name: &str) -> bool {
        dex.move_named(name)
            .is_some_and(|data| Move::of(dex, data).is_automated())
    }
}

const SIDES: u32 = 6;
const SUCCESS_FROM: u32 = 4;
const PARALYSIS_PENALTY: u8 = 2;
/// The statuses that hurt while exploring, their damage, and the successes that remove them.
const WEARING: [(Status, u32, Option<u8>); 3] = [
    (Status::Burn, 1, Some(4)),
    (Status::DeadlyBurn, 2, Some(6)),
    (Status::Poison, 1, None),
];

impl Sheet {
    fn fight_off(
        &self,
        status: Status,
        needed: u8,
        name: &str,
        condition: &mut Condition,
        journal: &mut Journal,
    ) {
        let slowed = if condition.statuses.contains(Status::Paralysis) {
            PARALYSIS_PENALTY
        } else {
            0
        };
        let dexterity = self.score(Rating::Dexterity).saturating_sub(slowed).max(1);
        let pool = sum(
            [
                ("Dex", dexterity),
                ("Athletic", self.score(Rating::Athletic)),
            ],
            0,
        );
        let total = journal.roll(name, RollKind::Status, pool.count, SIDES, |faces| {
            let successes = faces.iter().filter(|&&face| face >= SUCCESS_FROM).count();
            let total = condition.recovery.saturating_add(successes as u8);
            let verdict = if total >= needed {
                "cured"
            } else {
                "it goes on"
            };
            let words = RollWords::new(
                status.to_string(),
                format!("{total} of {needed} successes so far · {verdict}"),
            );
            (total, words.pool(&pool.terms).success_from(SUCCESS_FROM))
        });
        condition.recovery = total;
        if total >= needed {
            condition.statuses.remove(status);
            condition.recovery = 0;
        }
    }
}

fn sum<'a>(scores: impl IntoIterator<Item = (&'a str, u8)>, bonus: i8) -> ruleset::Pool {
    let scores = scores.into_iter().collect_vec();
    let dots: u32 = scores.iter().map(|(_, score)| u32::from(*score)).sum();
    let terms = scores
        .iter()
        .map(|(name, score)| format!("{name} {score}"))
        .join(" + ");
    ruleset::Pool {
        count: dots.saturating_add_signed(bonus.into()),
        sides: SIDES,
        success_from: SUCCESS_FROM,
        terms: match bonus {
            _ if terms.is_empty() => terms,
            0 => terms,
            1.. => format!("{terms} + {bonus}"),
            _ => format!("{terms} − {}", bonus.unsigned_abs()),
        },
    }
}

fn rank(grade: Grade) -> Result<Rank, SheetError> {
    let found = Rank::iter().find(|rank| rank.number() == grade.0);
    found.ok_or_else(|| SheetError::Invalid(format!("The ranks are {}.", Rank::iter().join(", "))))
}

//! A Pokémon's rolls outside a battle: events, lasting statuses and its nature.

use itertools::Itertools;

use super::info::INFO;
use super::{BadPool, Nature, Pool, Rating, Ratings, Sheet};
use crate::battle::{RollKind, RollWords, Skills};
use crate::expeditions::battle::{
    PARALYSIS_DEXTERITY, Removal, SIDES, STATUS_DAMAGE, SUCCESS_FROM, changed, successes,
};
use crate::items::Health;
use crate::names;
use crate::ruleset::{self, Journal, SheetError};
use crate::status::Status;

fn no_pool(bad: BadPool) -> SheetError {
    let nearest = match &bad {
        BadPool::Unknown(word) => names::whole("score", word, Ratings::all(), <&str>::from).err(),
        BadPool::TooLarge => None,
    };
    let hint = nearest.map(|it| names::did_you_mean(&it.suggestions));
    SheetError::Invalid(format!(
        "That is no pool: {bad}.{}",
        hint.unwrap_or_default()
    ))
}

type CustomSkill = (String, u8);

/// The standard part of a sum, and the custom skills in it.
fn read_pool<'a>(
    expression: &str,
    skills: &'a [CustomSkill],
) -> Result<(Pool, Vec<&'a CustomSkill>), SheetError> {
    let custom = |term: &str| {
        skills
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(term.trim()))
    };
    let terms = expression.split('+');
    let own = terms.clone().filter_map(custom).unique().collect_vec();
    let pool = match terms.filter(|term| custom(term).is_none()).join("+") {
        standard if standard.is_empty() && !own.is_empty() => Pool::NONE,
        standard => standard.parse().map_err(no_pool)?,
    };
    Ok((pool, own))
}

/// The dice for a sum of a trainer's scores.
pub(super) fn trainer_pool(expression: &str, skills: &Skills) -> Result<ruleset::Pool, SheetError> {
    let names = INFO.trainer_skills.iter().map(|(name, _)| *name);
    let unrated = names.clone().filter(|name| Rating::named(name).is_none());
    let custom = unrated
        .map(|name| (name.to_owned(), INFO.skill(skills, name)))
        .collect_vec();
    let (pool, own) = read_pool(expression, &custom)?;
    let lacking =
        (pool.ratings().iter()).find(|&rating| !names.clone().contains(&<&str>::from(rating)));
    if let Some(lacking) = lacking {
        return Err(SheetError::Invalid(format!(
            "A trainer has no {lacking}, only {}.",
            { names }.join(", ")
        )));
    }
    Ok(dice(pool, |rating| INFO.skill(skills, rating.into()), &own))
}

impl Sheet {
    /// The dice for a sum of its ratings and custom skills.
    pub(super) fn event_pool(
        &self,
        expression: &str,
        condition: Health,
    ) -> Result<ruleset::Pool, SheetError> {
        if condition.statuses.contains(Status::Paralysis) {
            let name = &self.name;
            return Err(SheetError::Invalid(format!(
                "{name} is paralyzed, and may not roll for an event until it is cured."
            )));
        }
        let (pool, own) = read_pool(expression, &self.custom_skills)?;
        Ok(dice(pool, |rating| self.score(rating), &own))
    }

    /// Burn and Poison hurt, and then Burn gets its removal roll.
    pub(super) fn wear(&self, name: &str, condition: &mut Health, journal: &mut Journal) {
        let max_hp = u32::from(self.max_hp());
        let ailing = condition.statuses;
        let wearing = STATUS_DAMAGE
            .into_iter()
            .filter(|(status, _)| ailing.contains(*status));
        for (status, damage) in wearing.clone() {
            condition.damage = condition.damage.saturating_add(damage).min(max_hp);
            let hp = condition.hp(max_hp);
            journal.note(format!(
                "{name} takes {damage} damage from {status}: {hp}/{max_hp} HP."
            ));
            if hp == 0 {
                *condition = Health {
                    damage: max_hp,
                    ..Health::default()
                };
                return journal.note(format!("{name} fainted."));
            }
        }
        for (status, _) in wearing {
            self.shake_off(status, name, condition, journal);
        }
    }

    fn shake_off(&self, status: Status, name: &str, condition: &mut Health, journal: &mut Journal) {
        let Some(Removal {
            pool,
            successes: needed,
        }) = Removal::of(status, self.typing)
        else {
            return;
        };
        let score = |rating| match rating {
            Rating::Dexterity if condition.statuses.contains(Status::Paralysis) => {
                changed(self.score(rating), PARALYSIS_DEXTERITY)
            }
            _ => self.score(rating),
        };
        let pool = dice(pool, score, &[]);
        condition.recovery = journal.roll(name, RollKind::Status, pool.count, SIDES, |faces| {
            let total = condition
                .recovery
                .saturating_add(successes(faces).try_into().unwrap_or(u8::MAX));
            let words = RollWords::new(
                format!("Shake off {status}"),
                format!("{total} of {needed} successes so far"),
            );
            (total, words.pool(&pool.terms).success_from(SUCCESS_FROM))
        });
        if condition.recovery >= needed {
            condition.statuses.remove(status);
            condition.recovery = 0;
            journal.note(format!("{name} is no longer {}.", status.adjective()));
        }
    }

    /// Rolls it, unless staff wrote one.
    pub(super) fn reveal_nature(&mut self, journal: &mut Journal) {
        if let Some(nature) = self.nature {
            return journal.note(format!("{}'s nature is {nature}.", self.name));
        }
        let verdict = |nature: Nature| format!("{nature}, with Confidence {}", nature.confidence());
        self.nature = journal.roll(
            &self.name,
            RollKind::Nature,
            1,
            Nature::ALL.len() as u32,
            |faces| {
                let mut numbered = (1..).zip(Nature::ALL);
                let nature = numbered
                    .find(|(face, _)| faces.contains(face))
                    .map(|(_, &nature)| nature);
                (
                    nature,
                    RollWords::new("Nature", nature.map(verdict).unwrap_or_default()),
                )
            },
        );
        self.derive_what_agrees();
    }
}

fn dice(pool: Pool, score: impl Fn(Rating) -> u8, custom: &[&CustomSkill]) -> ruleset::Pool {
    let standard = pool
        .parts(score)
        .map(|(rating, score)| (rating.short_name(), score));
    let scores = standard
        .chain(custom.iter().map(|(name, score)| (name.as_str(), *score)))
        .collect_vec();
    let dots: u32 = scores.iter().map(|(_, score)| u32::from(*score)).sum();
    let terms = scores
        .iter()
        .map(|(name, score)| format!("{name} {score}"))
        .join(" + ");
    ruleset::Pool {
        count: dots.saturating_add_signed(pool.bonus.into()),
        sides: SIDES,
        success_from: SUCCESS_FROM,
        terms: match pool.bonus {
            bonus if bonus == 0 || terms.is_empty() => terms,
            bonus @ 1.. => format!("{terms} + {bonus}"),
            bonus => format!("{terms} − {}", bonus.unsigned_abs()),
        },
    }
}

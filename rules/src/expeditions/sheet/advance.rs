//! How a sheet grows: points, moves, ranks and evolution, and where it has outgrown its rank.

use itertools::Itertools;

use super::generate::LAST_RESORT;
use super::text::{self, Label};
use super::{Move, Profile, Rank, Rating, Sheet, SpecialDefense};
use crate::dex::{Dex, Species};
use crate::names;
use crate::ruleset::SheetError;

fn refuse<T>(reason: String) -> Result<T, SheetError> {
    Err(SheetError::Invalid(reason))
}

/// Points of one kind.
#[derive(Clone, Copy)]
struct Budget {
    kind: &'static str,
    spent: u32,
    allowed: u32,
}

impl Sheet {
    /// For attributes, social attributes and skills. Without the species, attributes cost nothing.
    fn budgets(&self, profile: Option<&Profile>) -> [Budget; 3] {
        let attributes = self.scores.total(Rating::ATTRIBUTES);
        let start = profile.map_or(attributes, |profile| {
            profile.start.map(u32::from).iter().sum()
        });
        let social = self
            .scores
            .total(Rating::SOCIAL)
            .saturating_sub(Rating::SOCIAL.len() as u32);
        let custom: u32 = self
            .custom_skills
            .iter()
            .map(|(_, dots)| u32::from(*dots))
            .sum();
        let budget = |kind, spent, allowed: u8| Budget {
            kind,
            spent,
            allowed: allowed.into(),
        };
        [
            budget(
                "attribute",
                attributes.saturating_sub(start),
                self.rank.attribute_points(),
            ),
            budget("social", social, self.rank.attribute_points()),
            budget(
                "skill",
                self.scores.total(Rating::SKILLS) + custom,
                self.rank.skill_points(),
            ),
        ]
    }

    /// Points of each kind that its rank gives and it has not spent.
    pub(super) fn points_left(&self, dex: &Dex) -> Vec<(&'static str, u32)> {
        let species = dex.species_named(&self.species);
        let profile = species.map(|species| Profile::of(dex, species));
        let left = |it: Budget| (it.kind, it.allowed.saturating_sub(it.spent));
        // Without the species, nobody knows what its attributes have cost.
        let counted = self.budgets(profile.as_ref()).into_iter();
        let counted = counted.skip(profile.is_none().into());
        counted.map(left).filter(|(_, left)| *left > 0).collect()
    }

    /// The moves of its list that its rank allows.
    pub(super) fn moves_within_rank(&self, dex: &Dex) -> Vec<String> {
        let species = dex.species_named(&self.species).into_iter();
        let list = species.flat_map(|species| learnable(dex, species));
        let allowed = list.filter(|(rank, _)| *rank <= self.rank);
        allowed.map(|(_, name)| name).collect()
    }

    /// Each way in which the sheet has more than its rank and species give. Empty for a legal sheet.
    pub fn excesses(&self, dex: &Dex) -> Vec<String> {
        let rank = self.rank;
        let species = dex.species_named(&self.species);
        let profile = species.map(|species| Profile::of(dex, species));
        let overspent = self
            .budgets(profile.as_ref())
            .into_iter()
            .filter(|budget| budget.spent > budget.allowed);
        let mut notes = overspent
            .map(
                |Budget {
                     kind,
                     spent,
                     allowed,
                 }| {
                    format!("It has spent {spent} {kind} points, and {rank} rank gives {allowed}.")
                },
            )
            .collect_vec();
        let mut note = |names: String, excess: String| {
            if !names.is_empty() {
                notes.push(format!("{excess}: {names}."));
            }
        };

        let standard = Rating::SKILLS
            .iter()
            .map(|skill| (skill.into(), self.scores[skill]));
        let skills = standard.chain(
            self.custom_skills
                .iter()
                .map(|(name, dots)| (name.as_str(), *dots)),
        );
        let mut too_high = skills
            .filter(|(_, dots)| *dots > rank.skill_cap())
            .map(|(name, _)| name);
        note(
            too_high.join(", "),
            format!("Above {rank} rank's skill cap of {}", rank.skill_cap()),
        );
        if let (Some(species), Some(profile)) = (species, profile) {
            let caps = Rating::ATTRIBUTES.iter().zip(profile.caps);
            let mut too_high = caps
                .filter(|&(attribute, cap)| self.cap(attribute) > cap)
                .map(|(attribute, _)| attribute);
            note(
                too_high.join(", "),
                format!("With a higher cap than {} has", species.name),
            );
            let learnable = learnable(dex, species);
            let is_early = |name: &&String| {
                !learnable
                    .iter()
                    .any(|(needed, other)| other == *name && *needed <= rank)
            };
            let mut early = self
                .moves
                .iter()
                .map(|known| &known.name)
                .filter(|name| *name != LAST_RESORT)
                .filter(is_early);
            note(
                early.join(", "),
                format!("Not on {}'s list of moves by {rank} rank", species.name),
            );
        }
        if self.moves.len() > self.move_slots() {
            notes.push(format!(
                "It knows {} moves, and its Insight allows {}.",
                self.moves.len(),
                self.move_slots()
            ));
        }
        notes
    }

    /// Spends points on a rating or a custom skill, or takes them back.
    pub(super) fn spend(&mut self, dex: &Dex, name: &str, points: i8) -> Result<(), SheetError> {
        let profile = dex
            .species_named(&self.species)
            .map(|species| Profile::of(dex, species));
        let bought = Rating::ATTRIBUTES | Rating::SOCIAL | Rating::SKILLS;
        let standard = bought
            .iter()
            .map(|rating| (Ok(rating), <&str>::from(rating)));
        let custom = self
            .custom_skills
            .iter()
            .enumerate()
            .map(|(slot, (name, _))| (Err(slot), name.as_str()));
        let typed = Rating::named(name).map_or(name, |rating| <&str>::from(rating));
        let (score, name) = names::find(
            "attribute or skill",
            typed,
            standard.chain(custom),
            |(_, name)| name,
        )?;
        let name = name.to_owned();

        let (budget, least, most) = match score {
            Ok(rating) if Rating::ATTRIBUTES.contains(rating) => {
                let Some(profile) = &profile else {
                    return refuse(format!(
                        "{} is not in the dex, so its points cannot be counted. Set the field instead.",
                        self.species
                    ));
                };
                (0, profile.start[rating as usize], self.cap(rating))
            }
            Ok(rating) if Rating::SOCIAL.contains(rating) => (1, 1, Rating::DOTS),
            _ => (2, 0, self.rank.skill_cap()),
        };
        let before = self.clone();
        let dots = match score {
            Ok(rating) => &mut self.scores[rating],
            Err(slot) => &mut self.custom_skills[slot].1,
        };
        *dots = match dots.checked_add_signed(points) {
            Some(after) if points > 0 && after > most => {
                return refuse(format!("{name} is {dots}, and its cap is {most}."));
            }
            Some(after) if points > 0 || after >= least => after,
            _ => return refuse(format!("{name} is {dots}, and cannot go below {least}.")),
        };
        let Budget {
            kind,
            spent,
            allowed,
        } = before.budgets(profile.as_ref())[budget];
        let left = allowed.saturating_sub(spent);
        if i64::from(points) > i64::from(left) {
            let (owner, rank) = (&self.name, self.rank);
            return refuse(format!(
                "{owner} has {left} of the {allowed} {kind} points of {rank} rank left. Rank up, or take some back."
            ));
        }
        if points < 0
            && self.move_slots() < before.move_slots()
            && self.moves.len() > self.move_slots()
        {
            return refuse(format!(
                "That much Insight allows {} moves. Forget one first.",
                self.move_slots()
            ));
        }
        self.carry_written(&before);
        Ok(())
    }

    /// Writes a field as if the sheet had been imported so, whatever the rank allows.
    pub(super) fn set(&mut self, field: &str, value: &str) -> Result<(), SheetError> {
        let (value, before) = (value.trim(), self.clone());
        let label = match Label::named(field)
            .filter(|label| !label.is_of_move() || *label == Label::Type)
        {
            Some(Label::Nature) if value.starts_with(|c: char| !c.is_ascii_alphabetic()) => {
                Label::Rating(Rating::Nature)
            }
            Some(label) => label,
            None => {
                return refuse(
                    "That is no field of a sheet. Name an attribute, a skill, HP, Will, DEF, SDEF, Confidence, \
                     Happiness, Loyalty, Nature, Rank, Primary Type or Secondary Type."
                        .to_owned(),
                );
            }
        };
        text::assign(self, label, value)
            .or_else(|problem| refuse(format!("{label}: {problem}")))?;
        if self.scores != before.scores {
            self.carry_written(&before);
        }
        self.derive_what_agrees();
        Ok(())
    }

    pub(super) fn learn(&mut self, dex: &Dex, name: &str) -> Result<(), SheetError> {
        let data = dex.find_move(name)?;
        let (owner, name, species) = (&self.name, &data.name, dex.species(&self.species)?);
        let needed = learnable(dex, species)
            .into_iter()
            .filter(|(_, other)| other == name)
            .map(|(rank, _)| rank)
            .min();
        match needed {
            _ if self.slot_of(name).is_some() => {
                return refuse(format!("{owner} already knows {name}."));
            }
            None => {
                return refuse(format!(
                    "{name} is not on {}'s list. To teach it anyway, import the sheet with it added.",
                    species.name
                ));
            }
            Some(rank) if rank > self.rank => {
                return refuse(format!(
                    "{name} needs {rank} rank, and {owner} is {}.",
                    self.rank
                ));
            }
            _ if self.moves.len() >= self.move_slots() => {
                return refuse(format!(
                    "{owner}'s Insight allows {} moves. Forget one first.",
                    self.move_slots()
                ));
            }
            _ => self.moves.push(Move::of(dex, data)),
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, name: &str) -> Result<(), SheetError> {
        let (slot, _) = names::find(
            "known move",
            name,
            self.moves.iter().enumerate(),
            |(_, known)| &known.name,
        )?;
        if self.moves.len() == 1 {
            return refuse(format!(
                "That is {}'s only move. Learn another first.",
                self.name
            ));
        }
        self.moves.remove(slot);
        Ok(())
    }

    /// The points that it has spent stay spent, as far as the new caps allow.
    pub(super) fn evolve(&mut self, dex: &Dex, into: Option<&str>) -> Result<(), SheetError> {
        let old = dex.species(&self.species)?;
        let new = match (into, &dex.evolutions(old)[..]) {
            (_, []) => return refuse(format!("{} does not evolve.", old.name)),
            (None, [only]) => *only,
            (into, options) => {
                let wanted = into.map(|name| dex.species(name)).transpose()?;
                let mut names = options.iter().map(|option| &option.name);
                let refusal = format!(
                    "{} evolves into {}. Name one.",
                    old.name,
                    names.join(" or ")
                );
                wanted
                    .filter(|wanted| options.contains(wanted))
                    .ok_or(SheetError::Invalid(refusal))?
            }
        };
        let (from, to, before) = (Profile::of(dex, old), Profile::of(dex, new), self.clone());
        for (at, attribute) in Rating::ATTRIBUTES.iter().enumerate() {
            let spent = self.scores[attribute].saturating_sub(from.start[at]);
            self.scores[attribute] = to.start[at].saturating_add(spent).min(to.caps[at]);
        }
        if self.name == self.species {
            self.name.clone_from(&new.name);
        }
        self.species.clone_from(&new.name);
        (self.number, self.weight, self.typing) = (new.number, new.weight, new.typing);
        (self.base_hp, self.caps) = (to.base_hp, to.caps);
        self.carry_written(&before);
        Ok(())
    }

    /// Moves each written value as far as its formula has moved since `before`, so that a point in
    /// Vitality is not wasted on a sheet that states its HP.
    fn carry_written(&mut self, before: &Self) {
        let formulas = |sheet: &Self| {
            let bare = Self {
                written: Default::default(),
                ..sheet.clone()
            };
            [
                bare.max_hp(),
                bare.score(Rating::Will),
                bare.defense(),
                bare.special_defense(SpecialDefense::Special),
            ]
        };
        let changes = formulas(before).into_iter().zip(formulas(self));
        let written = &mut self.written;
        let values = [
            (&mut written.hp, 1),
            (&mut written.will, 0),
            (&mut written.defense, 0),
            (&mut written.special_defense, 0),
        ];
        for ((value, least), (old, new)) in values.into_iter().zip(changes) {
            *value = value.map(|value| {
                value
                    .saturating_add(new)
                    .saturating_sub(old)
                    .clamp(least, text::MAX_FIGURE)
            });
        }
        self.derive_what_agrees();
    }
}

/// Its own moves and those of the species that it evolved from, each with its rank.
fn learnable(dex: &Dex, species: &Species) -> Vec<(Rank, String)> {
    dex.line_of(species)
        .flat_map(|species| Profile::of(dex, species).moves)
        .collect()
}

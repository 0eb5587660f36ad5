//! The fields of a `Species:` entry that are in Expeditions' terms: base HP, attributes and ranks.

use itertools::Itertools;

use super::species::MAX_MOVES;
use super::{Entry, Field};
use crate::dex::Dex;
use crate::expeditions::sheet::text::{score, whole_number};
use crate::expeditions::sheet::{Profile, Rank, Rating};
use crate::ruleset::SheetError;

pub(super) const BASE_HP: &str = "basehp";

impl Field<'_> {
    pub(super) fn attribute(&self) -> Option<Rating> {
        Rating::named(self.name).filter(|&rating| Rating::ATTRIBUTES.contains(rating))
    }

    /// That of `Beginner:` or `Beginner moves:`.
    pub(super) fn rank(&self) -> Option<Rank> {
        self.key.trim_end_matches("moves").parse().ok()
    }

    pub(super) fn is_a_figure_in_dice(&self) -> bool {
        self.key == BASE_HP || self.attribute().is_some()
    }
}

/// Refuses an entry that starts from nothing and lacks one of the six figures.
pub(super) fn require_all(entry: &Entry) -> Result<(), SheetError> {
    entry.require("Base HP", &[BASE_HP], "4")?;
    let given = entry
        .fields
        .iter()
        .filter_map(Field::attribute)
        .collect_vec();
    let mut lacking = Rating::ATTRIBUTES.iter().filter(|it| !given.contains(it));
    lacking.try_for_each(|attribute| entry.require(attribute.into(), &[], "2/5"))
}

/// Lays the entry's figures over those that the species would have without them.
pub(super) fn assign(profile: &mut Profile, entry: &Entry, dex: &Dex) -> Result<(), SheetError> {
    let mut moves = Vec::new();
    for field in entry.fields {
        if field.key == BASE_HP {
            let most = Profile::MAX_BASE_HP.into();
            profile.base_hp = whole_number(field.value, 1..=most).map_err(|it| field.error(it))?;
        } else if let Some(attribute) = field.attribute() {
            let (start, cap) = score(field.value, 1..=Rating::MAX).map_err(|it| field.error(it))?;
            let cap = cap
                .ok_or_else(|| field.error("expected where it starts and its cap, such as 2/5."))?;
            (
                profile.start[attribute as usize],
                profile.caps[attribute as usize],
            ) = (start, cap);
        } else if let Some(rank) = field.rank() {
            for name in field.items() {
                if moves.len() == MAX_MOVES {
                    return Err(field.error(format!("a species has at most {MAX_MOVES} moves.")));
                }
                let data = dex
                    .listed_move(name)
                    .map_err(|missing| field.error(missing))?;
                moves.push((rank, data.name.clone()));
            }
        }
    }
    if !moves.is_empty() {
        if let Some(by_level) = entry.field(&["moves"]) {
            return Err(by_level.error("give its moves by level or by rank, and not both."));
        }
        let listed = entry.fields.iter().filter_map(Field::rank).collect_vec();
        let kept = profile
            .moves
            .drain(..)
            .filter(|(rank, _)| !listed.contains(rank));
        let all = moves
            .into_iter()
            .chain(kept)
            .unique_by(|(_, name)| name.clone());
        profile.moves = all.sorted_by_key(|(rank, _)| *rank).collect();
    }
    Ok(())
}

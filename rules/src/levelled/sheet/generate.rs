//! A sheet for a species at a level, with the moves that it would have learned last.

use itertools::Itertools;

use super::{Sheet, Variant};
use crate::dex::{Dex, MoveData, Species};
use crate::effects::{Action, Gauge, Lingering, Measure, Target};
use crate::levelled::questions::automates;
use crate::ruleset::{Grade, Scale, SheetError};

/// Of the first four moves, this many are dependable attacks, if the species has learned that many.
const ATTACKS: usize = 2;

pub(super) fn sheet<V: Variant>(
    dex: &Dex,
    species: &str,
    grade: Grade,
) -> Result<Sheet<V>, SheetError> {
    Scale::Levels
        .read(None, Some(grade.0))
        .map_err(SheetError::Invalid)?;
    let species = dex.species(species)?;
    let mut sheet = Sheet::blank(species);
    sheet.level = grade.0;
    sheet.moves = moves::<V>(dex, species, grade.0)?;
    V::outfit(&mut sheet);
    V::settle(&mut sheet, dex)
        .map_err(|(field, problem)| SheetError::Invalid(format!("{field}: {problem}")))?;
    Ok(sheet)
}

pub(super) fn moves<V: Variant>(
    dex: &Dex,
    species: &Species,
    level: u8,
) -> Result<Vec<MoveData>, SheetError> {
    let newest_first = (dex.learned_by(species, level).rev())
        .filter(|data| automates::<V>(data) && !needs_an_ally(data))
        .unique_by(|data| &data.name)
        .collect_vec();
    let mut attacks = newest_first
        .iter()
        .copied()
        .filter(|data| is_dependable(data))
        .take(ATTACKS)
        .collect_vec();
    if attacks.is_empty() {
        attacks.push(dex.find_move("Struggle")?);
    }
    // One attack is sure of its place, and then a homebrew species' own moves.
    let own = newest_first
        .iter()
        .filter(|data| Dex::is_added_move(&data.name));
    let moves = (attacks.iter().take(1).chain(own))
        .chain(attacks.iter().chain(&newest_first))
        .copied()
        .unique_by(|data| &data.name);
    Ok(moves.take(V::MAX_MOVES).cloned().collect())
}

fn needs_an_ally(data: &MoveData) -> bool {
    data.target == Target::Ally
        || data.effects.iter().any(|effect| {
            matches!(
                effect.action,
                Action::Start(Lingering::FollowMe | Lingering::RagePowder)
            )
        })
}

/// It does damage on any turn, and can be used again.
fn is_dependable(data: &MoveData) -> bool {
    let is_a_catch = |action| {
        matches!(
            action,
            Action::Fail
                | Action::Counter(..)
                | Action::FixedDamage(_)
                | Action::SelfDestruct
                | Action::Spare
                | Action::OneHitKnockOut
                | Action::Delay
                | Action::Harmless
                | Action::PowerFrom(Measure::Of(Gauge::Resentment))
        )
    };
    data.is_damaging() && !data.effects.iter().any(|effect| is_a_catch(effect.action))
}

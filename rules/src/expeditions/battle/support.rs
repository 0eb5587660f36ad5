//! Which effects a battle runs. The others are passed over in play, and shown for a ruling.

use crate::effects::{Action, Condition, Effect, Lingering, Who};
use crate::expeditions::sheet::Move;
use crate::expeditions::sheet::STATUSES;
use crate::status::Status;

/// Whether a battle runs all of the move, so that it never needs a ruling.
pub(crate) fn can_run(known: &Move) -> bool {
    known.ruling.is_none() && known.effects.iter().all(runs)
}

pub(crate) fn runs(effect: &Effect) -> bool {
    match effect.action {
        // This game has no weather, terrain or abilities.
        Action::SetWeather(_)
        | Action::SetTerrain(_)
        | Action::Start(Lingering::AbilitySuppressed) => false,
        Action::Inflict(status) => STATUSES.contains(status),
        Action::InflictOneOf(any) => STATUSES.is_superset(any),
        Action::Fail => !effect.unless.is_some_and(never_holds),
        _ => true,
    }
}

fn never_holds(condition: Condition) -> bool {
    match condition {
        Condition::Weather(_) | Condition::Terrain(_) | Condition::HoldsItem(_) => true,
        // A sleeping Pokémon uses no move.
        Condition::HasStatus(Who::User, any) => any == Status::Sleep,
        _ => false,
    }
}

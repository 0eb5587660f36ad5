//! What a position is worth to a side, in unhurt Pokémon.

use super::copy::able;
use crate::battle::{Outcome, Pokemon, Roster, Side};
use crate::status::Status;

/// Of a Pokémon's worth, what it keeps down to its last HP.
pub const STANDING: f32 = 0.2;
const FOR_WINNING: f32 = 0.5;
const DOUBT: f32 = 0.01;
/// Doubt doubles in this many rounds.
const PATIENCE: f32 = 15.0;

/// How far the side is ahead.
pub fn lead(roster: &Roster, side: Side) -> f32 {
    let sign = |of: Side| if of == side { 1.0 } else { -1.0 };
    let worths = able(roster).map(|it| sign(it.side) * worth(it));
    let won = match roster.outcome {
        Some(Outcome::Won(winner)) => sign(winner) * FOR_WINNING,
        _ => 0.0,
    };
    worths.sum::<f32>() + won
}

pub fn worth(pokemon: &Pokemon) -> f32 {
    let vigour: f32 = pokemon.statuses.iter().map(vigour_with).product();
    match pokemon.hp {
        0 => 0.0,
        _ => (1.0 - wounds(pokemon)) * vigour,
    }
}

/// The worth that its lost HP have cost it.
pub fn wounds(pokemon: &Pokemon) -> f32 {
    (1.0 - STANDING) * (1.0 - pokemon.hp as f32 / pokemon.max_hp as f32)
}

/// What a move must gain to be used in place of the hardest hit. It grows ever faster, so that two
/// who could heal for ever come to blows.
pub fn doubt(roster: &Roster) -> f32 {
    let waited = f32::from(roster.round) / PATIENCE;
    DOUBT * (1.0 + waited * waited)
}

fn vigour_with(status: Status) -> f32 {
    match status {
        Status::Sleep | Status::Frozen => 0.75,
        Status::Flinch => 1.0,
        _ => 0.9,
    }
}

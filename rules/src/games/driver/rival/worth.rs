//! What a position is worth to a side, in unhurt Pokémon.

use crate::battle::{Outcome, Roster, Side};
use crate::status::Status;

/// Of a Pokémon's worth, what it keeps down to its last HP.
const STANDING: f32 = 0.2;
const FOR_WINNING: f32 = 0.5;

/// How far the side is ahead.
pub fn lead(roster: &Roster, side: Side) -> f32 {
    let sign = |of: Side| if of == side { 1.0 } else { -1.0 };
    let able = roster.pokemon().filter(|&it| roster.is_able(it));
    let worths = able.map(|it| &roster[it]).map(|pokemon| {
        let health = pokemon.hp as f32 / pokemon.max_hp as f32;
        let vigour: f32 = pokemon.statuses.iter().map(vigour_with).product();
        sign(pokemon.side) * (STANDING + (1.0 - STANDING) * health) * vigour
    });
    let won = match roster.outcome {
        Some(Outcome::Won(winner)) => sign(winner) * FOR_WINNING,
        _ => 0.0,
    };
    worths.sum::<f32>() + won
}

fn vigour_with(status: Status) -> f32 {
    match status {
        Status::Sleep | Status::Frozen => 0.75,
        Status::Flinch => 1.0,
        _ => 0.9,
    }
}

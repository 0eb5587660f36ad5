//! Which of a move's effects count just now, and what they make of its use.

use serde::{Deserialize, Serialize};

use super::{Blow, Units};
use crate::battle::PokemonId;
use crate::effects::{Action, Effect, Hiding, timed};
use crate::status::Status;
use crate::types::Type;

const RAMPAGE_TURNS: u8 = 3;

/// How a move takes up its user's next turn. Turns are the game's, so it stores this as it likes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lock {
    Charging(Option<Hiding>),
    Rampaging { turns_left: u8 },
    Repeating { turns_left: u8 },
    Recharging,
}

impl Lock {
    /// What a rampage does to its user once it has no turns left.
    pub const AFTER_RAMPAGE: Action = Action::Inflict(Status::Confusion);

    /// `turns` are those that were left of the move before this use, if it is not the first.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn of(action: Action, turns: Option<u8>) -> Option<Self> {
        use Action::*;
        let left = |length| turns.unwrap_or(length).saturating_sub(1);
        Some(match action {
            Charge(hiding) => Self::Charging(hiding),
            Rampage => Self::Rampaging {
                turns_left: left(RAMPAGE_TURNS),
            },
            Repeat(length) => Self::Repeating {
                turns_left: left(length),
            },
            Recharge => Self::Recharging,
            // These say what the move is and when it comes. A game asks for each by name.
            Fail | Intercept | CopyLastMove | SelfDestruct | UseType(_) | UseOwnType => {
                return None;
            }
            timed!(Aim) | timed!(Damage) | timed!(Outcome) => return None,
        })
    }

    /// What is left of it after one more use. With no turns left, that use was the last.
    pub fn next(mut self) -> Option<Self> {
        let (Self::Rampaging { turns_left } | Self::Repeating { turns_left }) = &mut self else {
            return None;
        };
        *turns_left = turns_left.saturating_sub(1);
        Some(self)
    }
}

/// The game runs the effect, and its conditions hold now.
pub fn is_live<G: Units>(game: &G, effect: &Effect, user: PokemonId, target: PokemonId) -> bool {
    G::runs(effect) && effect.applies(|| game.scene(user, target))
}

/// What this use of a move commits its user to. `turns` is as for [`Lock::of`].
pub fn locks<G: Units>(
    game: &G,
    blow: Blow<&G::Move>,
    turns: Option<u8>,
) -> impl Iterator<Item = Lock> {
    G::facts(blow.used)
        .effects
        .iter()
        .filter_map(move |effect| {
            Lock::of(effect.action, turns).filter(|_| is_live(game, effect, blow.user, blow.target))
        })
}

/// The type that the move has in this use.
pub fn type_in_use<G: Units>(game: &G, blow: Blow<&G::Move>) -> Type {
    let (user, used) = (blow.user, G::facts(blow.used));
    let changed = used.effects.iter().find_map(|effect| {
        let kind = match effect.action {
            Action::UseType(kind) => kind,
            Action::UseOwnType => game.typing(user).0,
            _ => return None,
        };
        is_live(game, effect, user, blow.target).then_some(kind)
    });
    changed.unwrap_or(used.kind)
}

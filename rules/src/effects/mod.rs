//! What moves, abilities and held items do, as data that all the games share.
//!
//! An [`Effect`] is an [`Action`], with whom it falls on, its chance and its [`Condition`]. A move
//! is a short list of them, in the order in which they happen. What outlasts it is a [`Lingering`]
//! condition. A game says which effects it can run, and a move is automated there only if it can
//! run them all.
//!
//! Inside the crate, `hook` has the triggers that lingering conditions, abilities and held items
//! are made of, and `interpreter` runs all of it for every game.

mod action;
mod census;
pub(crate) mod climate;
mod extras;
mod fact;
mod hook;
pub(crate) mod interpreter;
mod kinds;
mod lingering;
pub(crate) mod meaning;
mod rule;
mod scene;
pub(crate) mod state;
mod terms;
mod tracker;

use serde::{Deserialize, Serialize};

use crate::stored::is_default;
use crate::types::Typing;

pub use action::{Action, Amount, ItemFate, Timing};
pub use fact::{Fact, Gauge};
pub use kinds::{AbilityFate, Exchange, Pick, Tally, TypeSource};
pub use lingering::{Lingering, LingeringSet, Scope};
pub use scene::{Condition, Fighter, Measure, Scene, magnitude_power};
pub use terms::{
    Category, Flag, Flags, Fraction, Hiding, Stat, Stats, Target, Terrain, Weather, Weathers,
};
pub use tracker::Lingerings;

pub(crate) use action::{ActionKind, ActionKinds, timed};
pub(crate) use census::Census;
pub(crate) use climate::Climate;
pub(crate) use extras::{Extra, Extras};
pub(crate) use hook::*;
pub(crate) use interpreter::*;
pub(crate) use rule::{Bar, Need};
pub(crate) use state::{
    Commons, Delayed, Group, Handover, History, Holder, KnownMove, Lent, MAX_FIGHTERS, StatChanges,
};

/// One thing that a move, an ability or a held item does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    /// What happens.
    #[serde(rename = "do")]
    pub action: Action,
    /// To whom.
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Who,
    /// How likely.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Chance,
    /// The effect counts only while this holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<Condition>,
    /// The effect does not count while this holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unless: Option<Condition>,
}

/// Whom an effect falls on. Actions that shape the move itself, such as [`Action::Hits`], ignore it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Who {
    /// Each Pokémon that the move reached.
    #[default]
    Target,
    /// The user, once however many targets there are.
    User,
    /// The user's whole team, benched or not.
    Party,
    /// Every Pokémon in battle.
    Everyone,
    /// Later on, each Pokémon whose contact move is stopped by the protection that this move gave.
    Attacker,
    /// The user, before the move strikes or as it charges, whether it then hits or not.
    Readying,
    /// The user, if the move has reached nobody.
    Thwarted,
    /// The allies of each Pokémon that the move reached.
    TargetsAllies,
}

/// How likely an [`Effect`] is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chance {
    /// Nothing is rolled.
    #[default]
    Certain,
    /// The video games' chance, below 100.
    Percent(u8),
    /// Expeditions' chance dice, of which one must succeed.
    Dice(u8),
}

impl Effect {
    /// A certain effect on the target.
    pub const fn new(action: Action) -> Self {
        Self {
            action,
            who: Who::Target,
            chance: Chance::Certain,
            when: None,
            unless: None,
        }
    }

    /// The same, falling on `who`.
    pub const fn on(self, who: Who) -> Self {
        Self { who, ..self }
    }

    /// The same, left to chance.
    pub const fn with_chance(self, chance: Chance) -> Self {
        Self { chance, ..self }
    }

    /// The same, only while `condition` holds.
    pub const fn when(self, condition: Condition) -> Self {
        Self {
            when: Some(condition),
            ..self
        }
    }

    /// The same, except while `condition` holds.
    pub const fn unless(self, condition: Condition) -> Self {
        Self {
            unless: Some(condition),
            ..self
        }
    }

    /// With the one `who` that fits it in a move aimed at `target`, so that equal moves compare equal.
    pub(crate) fn settled(self, target: Target) -> Self {
        use Action::*;
        self.on(match (self.action, self.who) {
            (AttackWith(_), who) => who,
            (action, _) if action.timing() != Timing::Outcome => Who::Target,
            (
                Drain(_) | Recoil(_) | SwitchOut | BatonPass | PassSubstitute | SetWeather(_)
                | SetTerrain(_),
                _,
            ) => Who::User,
            (_, Who::Target) if target.aims_at_nobody() => Who::User,
            (_, who) => who,
        })
    }

    /// Whether it is what the user pays for the rest of the move.
    pub(crate) fn is_price(&self) -> bool {
        self.who == Who::User && matches!(self.action, Action::Hurt(_) | Action::Faint)
    }

    /// It has a condition of either kind.
    pub fn is_conditional(&self) -> bool {
        self.when.is_some() || self.unless.is_some()
    }

    /// Whether the conditions are met. Few effects have any, so the scene is built on demand.
    pub fn applies(&self, scene: impl FnOnce() -> Scene) -> bool {
        if !self.is_conditional() {
            return true;
        }
        let scene = scene();
        self.when.is_none_or(|condition| condition.holds(&scene))
            && !self.unless.is_some_and(|condition| condition.holds(&scene))
    }
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self::new(action)
    }
}

/// Whether all that a Support move does to its target needs a type that its user lacks, as with
/// Curse for all but Ghosts. It is then aimed at the user, so that no foe can stop it.
pub(crate) fn spares_target(effects: &[Effect], user: Typing) -> bool {
    let mut on_target = effects
        .iter()
        .filter(|effect| effect.who == Who::Target)
        .peekable();
    on_target.peek().is_some()
        && on_target.all(|effect| matches!(effect.when, Some(Condition::IsType(Who::User, kind)) if !user.has(kind)))
}

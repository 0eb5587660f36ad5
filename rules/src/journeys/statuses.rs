//! What statuses do to a turn and at a round's end. Their cost to a stat is in [`super::stats`].

use super::{Event, Journeys, JourneysTable};
use crate::battle::{PokemonId, RollKind, RollWords};
use crate::effects::{Flag, Flags, Fraction};
use crate::levelled::Mechanics;
use crate::status::Status;

const CONFUSION_ENDS_FROM: u32 = 16;
const ROUND_END_LOSS: Fraction = Fraction(1, 10);

/// A d20 that a status demands before a Pokémon acts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct StatusCheck {
    status: Status,
    needed: u32,
}

impl StatusCheck {
    /// `turns` is how many the Pokémon has already had with its major status.
    fn of(status: Status, turns: u8) -> Option<Self> {
        let turns = u32::from(turns);
        let needed = match status {
            Status::Paralysis => (6 + turns).min(16),
            Status::Sleep => 16_u32.saturating_sub(2 * turns).max(6),
            Status::Frozen => 16,
            Status::Confusion => 11,
            _ => return None,
        };
        Some(Self { status, needed })
    }

    /// It is rolled even when no move is tried.
    fn is_recovery(self) -> bool {
        matches!(self.status, Status::Sleep | Status::Frozen)
    }

    fn is_cured_by(self, face: u32) -> bool {
        match self.status {
            Status::Confusion => face >= CONFUSION_ENDS_FROM,
            _ => self.is_recovery() && face >= self.needed,
        }
    }

    fn terms(self) -> String {
        let needed = self.needed;
        match self.status {
            Status::Sleep => format!("wakes on {needed}+"),
            Status::Frozen => format!("thaws on {needed}+"),
            Status::Confusion => format!("acts on {needed}+, cured on {CONFUSION_ENDS_FROM}+"),
            _ => format!("acts on {needed}+"),
        }
    }

    pub(super) fn words(self, face: u32) -> RollWords {
        let verdict = if face >= self.needed {
            "succeeds"
        } else if self.status == Status::Sleep {
            "fails, and sleeps on"
        } else {
            "fails, and loses the turn"
        };
        RollWords::new(
            self.status.to_string(),
            format!("{} · {verdict}", self.terms()),
        )
    }
}

impl Journeys {
    fn status_checks(&self, pokemon: PokemonId) -> impl Iterator<Item = StatusCheck> + use<> {
        let it = &self.arena.roster[pokemon];
        let turns = it.recovery;
        it.statuses
            .into_iter()
            .filter_map(move |status| StatusCheck::of(status, turns))
    }

    /// What each of its next checks needs.
    pub(super) fn status_notes(&self, pokemon: PokemonId) -> impl Iterator<Item = String> {
        self.status_checks(pokemon).map(StatusCheck::terms)
    }

    /// Rolls the checks of a Pokémon that tries a move with these flags, or with `None` no move,
    /// and says whether it gets to.
    pub(super) fn passes_checks(
        &mut self,
        pokemon: PokemonId,
        tried: Option<Flags>,
        table: &mut JourneysTable,
    ) -> bool {
        let dreams = tried.is_some_and(|flags| flags.contains(Flag::WhileAsleep));
        let thaws_itself = tried.is_some_and(|flags| flags.contains(Flag::Defrost));
        self.status_checks(pokemon)
            .filter(|check| check.is_recovery() || tried.is_some())
            .filter(|check| !(thaws_itself && check.status == Status::Frozen))
            .all(|check| {
                self.roll_check(pokemon, check, table) || (dreams && check.status == Status::Sleep)
            })
    }

    fn roll_check(
        &mut self,
        pokemon: PokemonId,
        check: StatusCheck,
        table: &mut JourneysTable,
    ) -> bool {
        let face = table.die(pokemon, RollKind::Status, 20);
        table.tell(|| Event::StatusRoll { check, face });
        let passes = face >= check.needed;
        if check.is_cured_by(face) {
            self.play(table).cure(pokemon, check.status);
        } else if check.status == Status::Confusion && !passes {
            let loss = (self.arena[pokemon].level() / 5).max(1);
            self.play(table)
                .hurt(pokemon, loss.into(), Some("confusion"));
        }
        passes
    }

    /// Call it after the turn's checks and before its move, which may bring a new status.
    pub(super) fn count_status_turn(&mut self, pokemon: PokemonId) {
        let it = &mut self.arena.roster[pokemon];
        if !it.statuses.is_disjoint(Status::Paralysis | Status::Sleep) {
            it.recovery = it.recovery.saturating_add(1);
        }
    }

    pub(super) fn suffer_status(&mut self, pokemon: PokemonId, table: &mut JourneysTable) {
        for (status, cause) in [(Status::Burn, "its burn"), (Status::Poison, "poison")] {
            if self.arena.has_status(pokemon, status) {
                self.play(table).hurt_share(pokemon, ROUND_END_LOSS, cause);
            }
        }
    }
}

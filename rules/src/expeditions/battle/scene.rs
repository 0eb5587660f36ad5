//! Which of a move's effects count just now, and the facts that decide it.

use super::state::Combatant;
use super::{Blow, Expeditions};
use crate::battle::PokemonId;
use crate::effects::{
    Action, ActionKind, ActionKinds, BattleState, Effect, Fighter, Tally, around, does, is_live,
    likeness, live,
};
use crate::expeditions::sheet::{Move, Rating};

impl Expeditions {
    #[inline]
    pub(super) fn effects<'m>(&self, blow: Blow<'m>) -> impl Iterator<Item = &'m Effect> {
        blow.used
            .effects
            .iter()
            .filter(move |effect| is_live(self, effect, blow.user, blow.target))
    }

    pub(super) fn actions(&self, blow: Blow) -> impl Iterator<Item = Action> {
        self.effects(blow).map(|effect| effect.action)
    }

    #[inline(always)]
    pub(super) fn does(&self, blow: Blow, kinds: impl Into<ActionKinds>) -> bool {
        does(self, &blow.listed(), kinds)
    }

    /// What `pick` makes of the first action of these kinds that it wants and that counts just now.
    #[inline(always)]
    pub(super) fn find_action<T>(
        &self,
        blow: Blow,
        kinds: impl Into<ActionKinds>,
        pick: impl Fn(Action) -> Option<T>,
    ) -> Option<T> {
        live(self, &blow.listed(), kinds, pick)
    }

    pub(super) fn fighter(&self, pokemon: PokemonId) -> Fighter {
        let (standing, Combatant { sheet, active, .. }) = (&self.roster[pokemon], &self[pokemon]);
        let lost_one_in = self.field.sides[standing.side.index()].lost_one_in;
        Fighter {
            hp: standing.hp,
            max_hp: standing.max_hp,
            level: sheet.rank.might(),
            speed: 0,
            weight: self[likeness(self, pokemon)].sheet.weight,
            typing: Some(self.typing(pokemon)),
            statuses: standing.statuses,
            lingering: around(self, pokemon),
            hiding: active.hiding(),
            raises: active.stats.raises.into_iter().fold(0, u8::saturating_add),
            holds_item: false,
            hurt_this_round: active.now.hit_by.is_some(),
            has_acted: active.now.has_acted,
            about_to_attack: self.declared_move(pokemon).is_some_and(Move::is_damaging),
            switching_out: self.is_switching_out(pokemon),
            first_turn: !active.history.had_a_turn,
            last_move_failed: active.history.failed,
            ally_fainted_last_round: lost_one_in
                .is_some_and(|round| round + 1 == self.roster.round),
        }
    }

    pub(super) fn tally(&self, tally: Tally, blow: Blow) -> u32 {
        const FIFTY_KG: u16 = 500;
        let [user, target] = [blow.user, blow.target].map(|one| self.fighter(one));
        let dexterity = |one| u32::from(self.score(one, Rating::Dexterity));
        let happiness = self[blow.user].sheet.score(Rating::Happiness);
        match tally {
            Tally::UserWounds => user.max_hp.saturating_sub(user.hp),
            Tally::TargetWounds => target.max_hp.saturating_sub(target.hp),
            Tally::HalfTargetHp => target.hp / 2,
            Tally::SpeedLead => dexterity(blow.user).saturating_sub(dexterity(blow.target)),
            Tally::SpeedLag => dexterity(blow.target).saturating_sub(dexterity(blow.user)),
            Tally::TargetWeight => (target.weight / FIFTY_KG).into(),
            Tally::WeightLead => (user.weight.saturating_sub(target.weight) / FIFTY_KG).into(),
            Tally::UserRaises => user.raises.into(),
            Tally::TargetRaises => target.raises.into(),
            Tally::Rank => user.level.into(),
            Tally::Happiness => happiness.into(),
            Tally::Unhappiness => Rating::DOTS.saturating_sub(happiness).into(),
        }
    }

    /// The move that it has declared and has yet to use.
    pub(super) fn declared_move(&self, pokemon: PokemonId) -> Option<&Move> {
        let slot = self[pokemon]
            .active
            .declared_slot()
            .filter(|_| self.is_yet_to_act(pokemon))?;
        Some(self.known_move(pokemon, slot))
    }

    /// Trainers swap after all moves, so only a move can take a target away from another.
    pub(super) fn is_switching_out(&self, pokemon: PokemonId) -> bool {
        let switches = |coming: &Move| Self::facts(coming).has(ActionKind::EXITS);
        self.declared_move(pokemon).is_some_and(switches) && self.roster.can_be_relieved(pokemon)
    }
}

//! Coming onto the field and leaving it.

use super::Play;
use crate::battle::{PokemonId, Role, Side};
use crate::effects::{Action, Fraction, Lingering, LingeringSet, Stat};
use crate::levelled::obstacles::is_grounded;
use crate::levelled::{Event, Few, Holder, Leaving, MAJOR, Mechanics, Stay};
use crate::status::Status;
use crate::types::{Effectiveness, Type};

impl<G: Mechanics> Play<'_, '_, G> {
    /// Sends a Pokémon out, in place of whichever its trainer has on the field. A hazard may make
    /// it faint at once.
    pub fn switch_in(&mut self, pokemon: PokemonId) {
        let before = self.arena().roster.trainer_of(pokemon).active;
        let outgoing = before
            .map(|before| self.arena()[before].stay)
            .unwrap_or_default();
        self.game.arena_mut().roster.send_out(pokemon, self.table);
        if let Some(before) = before.filter(|_| outgoing.on_field) {
            self.withdraw(before);
        }
        if outgoing.leaving == Some(Leaving::PassingTheBaton) {
            let stay = &mut self.combatant(pokemon).stay;
            (stay.stages, stay.lingering) = (outgoing.stages, outgoing.lingering);
            stay.lingering.end(!Lingering::PASSED_ON);
            self.tell(|| Event::TookTheBaton(pokemon));
        }
        self.arrive(pokemon, before);
        self.meet_side_conditions(pokemon);
        self.reconcile();
    }

    /// Has each trainer whom the bot plays fill an empty place with the next in its team.
    pub fn replace_bots(&mut self) {
        for trainer in self.arena().roster.trainers() {
            while self.arena().roster[trainer].role != Role::Player
                && self.arena().needs_replacement(trainer)
                && let Some(next) = { self.arena().roster.bench(trainer).next() }
            {
                self.switch_in(next);
            }
        }
    }

    /// Catches up with whoever has fainted, left or been revived, and ends the battle if a side has
    /// nobody left. Returns whether it is over.
    pub fn conclude(&mut self) -> bool {
        self.reconcile();
        self.refresh_lists();
        let roster = &mut self.game.arena_mut().roster;
        if roster.outcome.is_none()
            && let Some(outcome) = roster.verdict()
        {
            roster.finish(outcome, self.table);
        }
        roster.outcome.is_some()
    }

    pub(in crate::levelled) fn reconcile(&mut self) {
        for trainer in self.arena().roster.trainers() {
            let arena = self.arena();
            let Some(active) = arena.roster[trainer].active else {
                continue;
            };
            let stay = &arena[active].stay;
            match (stay.on_field, arena.roster.is_able(active)) {
                (true, false) => self.withdraw(active),
                (false, true) => self.arrive(active, Some(active)),
                _ if stay.leaving.is_some() && !arena.needs_replacement(trainer) => {
                    self.combatant(active).stay.leaving = None;
                }
                _ => {}
            }
        }
    }

    fn arrive(&mut self, pokemon: PokemonId, after: Option<PokemonId>) {
        self.combatant(pokemon).stay.on_field = true;
        self.forget_immunities(pokemon);
        self.game.entered(pokemon, after, self.table);
    }

    fn withdraw(&mut self, pokemon: PokemonId) {
        let arena = self.game.arena_mut();
        arena[pokemon].stay = Stay::default();
        arena.roster[pokemon].statuses &= MAJOR;
        if arena.roster[pokemon].hp == 0 {
            arena.last_loss[arena.roster[pokemon].side.index()] = Some(arena.roster.round);
        }
        self.end_those_of(pokemon, |kind| {
            matches!(kind, Lingering::Trapped | Lingering::Bound) || kind.rounds() == Some(1)
        });
        self.game.left(pokemon, self.table);
    }

    /// Ends the conditions that `source` started, wherever they are, if they pass `test`.
    pub(super) fn end_those_of(&mut self, source: PokemonId, test: impl Fn(Lingering) -> bool) {
        let roster = &self.arena().roster;
        let actives: Few<_> = roster.fighters().map(Holder::Pokemon).collect();
        for holder in actives.into_iter().chain(Side::BOTH.map(Holder::Side)) {
            let tracker = self.tracker(holder);
            let is_its = |&kind: &Lingering| test(kind) && tracker.link(kind) == Some(source.0);
            let kinds: LingeringSet = tracker.set().iter().filter(is_its).collect();
            for kind in tracker.end(kinds) {
                self.tell_expiry(holder, kind);
            }
        }
    }

    fn meet_side_conditions(&mut self, pokemon: PokemonId) {
        let side = self.arena().roster[pokemon].side;
        let typing = self.arena()[pokemon].typing();
        for kind in self.arena().side(side).set() {
            let layers = self.arena().side(side).layers(kind);
            let setter = self
                .arena()
                .side(side)
                .link(kind)
                .map_or(pokemon, PokemonId);
            match kind {
                Lingering::HealingWish => {
                    self.tracker(Holder::Side(side)).end(kind);
                    self.heal_share(pokemon, Fraction::ALL, kind.into());
                    self.attempt(Action::Cure(MAJOR), pokemon, pokemon);
                }
                Lingering::StealthRock => {
                    if let Effectiveness::Steps(steps) = Type::Rock.against(typing) {
                        self.hurt_share(pokemon, Fraction(1, 32 >> (2 + steps)), kind.into());
                    }
                }
                _ if !is_grounded(self.game, pokemon) => {}
                Lingering::Spikes => {
                    self.hurt_share(pokemon, Fraction(1, 10 - 2 * layers), kind.into());
                }
                Lingering::ToxicSpikes if typing.has(Type::Poison) => {
                    self.end(Holder::Side(side), kind.into());
                }
                Lingering::ToxicSpikes => {
                    let status = if layers > 1 {
                        Status::BadPoison
                    } else {
                        Status::Poison
                    };
                    self.attempt(Action::Inflict(status), setter, pokemon);
                }
                Lingering::StickyWeb => {
                    self.attempt(Action::ChangeStats(Stat::Speed.into(), -1), setter, pokemon);
                }
                _ => {}
            }
        }
    }
}

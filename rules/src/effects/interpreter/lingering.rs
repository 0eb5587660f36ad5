//! Lingering conditions, from their start to their end.

use super::{Change, Deed, Interpreter, Occasion, Units, is_grounded, may_linger};
use crate::battle::{PokemonId, Side};
use crate::effects::{
    Census, Fraction, Group, Holder, Lingering, LingeringSet, Need, Scope, Trait, Trigger,
};

const SUBSTITUTE_HP: Fraction = Fraction(1, 4);

impl<G: Units> Interpreter<'_, '_, G> {
    pub(super) fn start(&mut self, kind: Lingering, deed: Deed) {
        let (Deed { user, on, .. }, rule) = (deed, kind.rule());
        let holder = Holder::of(rule.scope, on, self.game.roster());
        if rule.toggles && self.game.lingerings(holder).has(kind) {
            if rule.is_mutual {
                self.end(kind.into(), user);
            }
            return self.end(kind.into(), on);
        }
        let is_late = rule.counts_turns && self.game.scene(user, on).target.has_acted;
        let rounds = (deed.lasts.unwrap_or(G::rounds(kind)))
            .map(|rounds| self.lengthened(rounds.saturating_add(is_late.into()), deed));
        let last_slot = self
            .game
            .history(on)
            .last_slot
            .filter(|_| rule.needs == Some(Need::LastMove));
        if rule.renews {
            self.game.lingerings_mut(holder).end(kind);
        }
        if rule.is_mutual {
            let own = self.game.lingerings_mut(Holder::Pokemon(user));
            own.end(kind);
            own.start_with(kind, rounds, on.0);
        }
        self.game
            .lingerings_mut(holder)
            .start_with(kind, rounds, last_slot.unwrap_or(user.0));
        if kind == Lingering::Substitute {
            self.game.history_mut(on).decoy = SUBSTITUTE_HP.of(self.game.roster()[on].max_hp);
        }
        self.take_census();
        self.change(Change::Started(holder, kind));
        let present = match holder {
            Holder::Pokemon(_) => Group::from_iter([on]),
            _ => self.game.everyone(),
        };
        for bearer in present {
            if Holder::of(rule.scope, bearer, self.game.roster()) == holder {
                self.fire_lingering(Trigger::Begin, kind, Some(user.0), bearer);
                self.fire_gear(Trigger::Affected, &Deed { on: bearer, ..deed }.occasion());
            }
        }
    }

    /// Ends these on the Pokémon, on its side and on the field.
    pub(super) fn end(&mut self, kinds: LingeringSet, on: PokemonId) {
        for scope in [Scope::Pokemon, Scope::Side, Scope::Field] {
            let holder = Holder::of(scope, on, self.game.roster());
            for kind in self.game.lingerings_mut(holder).end(kinds) {
                self.change(Change::Ended(holder, kind));
            }
        }
    }

    /// What its side's conditions do to a Pokémon that has just come in.
    pub fn meet_side_conditions(&mut self, pokemon: PokemonId) {
        self.take_census();
        if !may_linger(self.game) {
            return;
        }
        let side = Holder::Side(self.game.roster()[pokemon].side);
        let mut waiting = self.game.lingerings(side).set();
        if !waiting.is_disjoint(Lingering::HAZARDS)
            && self.invokes(Trait::AvoidsHazards, &Occasion::of(pokemon))
        {
            waiting -= Lingering::HAZARDS;
        }
        for kind in waiting {
            if self.game.roster().is_fighting(pokemon) {
                let link = self.game.lingerings(side).link(kind);
                self.fire_lingering(Trigger::Entry, kind, link, pokemon);
                if is_grounded(self.game, pokemon) {
                    self.fire_lingering(Trigger::Landing, kind, link, pokemon);
                }
            }
        }
    }

    /// What a Pokémon's own conditions do to it at the end of each round.
    #[inline(always)]
    pub fn linger(&mut self, pokemon: PokemonId) {
        if may_linger(self.game) {
            self.run_own_conditions(pokemon);
        }
    }

    #[cold]
    fn run_own_conditions(&mut self, pokemon: PokemonId) {
        let holder = Holder::Pokemon(pokemon);
        for kind in self.game.lingerings(holder).set() {
            if self.game.roster().is_fighting(pokemon) {
                self.fire_lingering(
                    Trigger::RoundEnd,
                    kind,
                    self.game.lingerings(holder).link(kind),
                    pokemon,
                );
            }
        }
    }

    /// [`count_down`](Self::count_down) for both sides and the field, and then for the climate.
    pub fn count_down_the_field(&mut self) {
        if may_linger(self.game) {
            let [first, second] = Side::BOTH.map(Holder::Side);
            for holder in [first, second, Holder::Field] {
                self.count_down(holder);
            }
            self.take_census();
        }
        self.count_down_the_climate();
    }

    /// A census that finds nothing lingering is still exact, since any change would have reset it.
    fn take_census(&mut self) {
        if may_linger(self.game) {
            self.game.set_census(Census::of(self.game));
        }
    }

    /// Counts a round off each of the holder's conditions.
    #[inline]
    pub fn count_down(&mut self, holder: Holder) {
        if !self.game.lingerings(holder).is_empty() {
            self.tick(holder);
        }
    }

    #[cold]
    fn tick(&mut self, holder: Holder) {
        let held = self.game.lingerings_mut(holder);
        let (before, expired) = (*held, held.tick());
        for kind in expired {
            self.tell_expiry(holder, kind);
            let link = before.link(kind);
            let bearer = match holder {
                Holder::Pokemon(pokemon) => Some(pokemon),
                _ => {
                    link.and_then(|starter| self.game.roster().in_the_place_of(PokemonId(starter)))
                }
            };
            if let Some(bearer) = bearer {
                self.fire_lingering(Trigger::Expiry, kind, link, bearer);
            }
        }
    }

    /// Ends the conditions that `starter` began, if they pass `test`.
    pub fn end_those_of(&mut self, starter: PokemonId, test: impl Fn(Lingering) -> bool) {
        if !may_linger(self.game) {
            return;
        }
        let pokemon = self.game.everyone().into_iter().map(Holder::Pokemon);
        for holder in pokemon
            .chain(Side::BOTH.map(Holder::Side))
            .chain([Holder::Field])
        {
            for kind in self
                .game
                .lingerings_mut(holder)
                .end_linked(starter.0, &test)
            {
                self.tell_expiry(holder, kind);
            }
        }
        self.take_census();
    }

    /// A Pokémon is no longer held to its move, so an uproar that it made is over.
    #[inline]
    pub fn fall_silent(&mut self, pokemon: PokemonId) {
        if self.game.lingerings(Holder::Field).link(Lingering::Uproar) == Some(pokemon.0) {
            self.end(Lingering::Uproar.into(), pokemon);
        }
    }

    /// What lasts a single round ends unremarked, and what then acts speaks for itself.
    fn tell_expiry(&mut self, holder: Holder, kind: Lingering) {
        if !kind.is_brief() && (!kind.acts_on_expiry() || kind == Lingering::PerishSong) {
            self.change(Change::Ended(holder, kind));
        }
    }
}

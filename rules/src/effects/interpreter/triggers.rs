//! What acts by itself: lingering conditions from start to end, abilities and held items.

use super::obstacles::preventer;
use super::{Change, Interpreter, Obstacle, Quirk, Units, is_grounded, obstacle};
use crate::battle::{PokemonId, Side};
use crate::effects::{
    Action, Chance, Effect, Group, Hiding, Holder, Hook, Lingering, LingeringSet, Lingerings, Need,
    Passive, Response, Scope, Source, Trigger, Who, own,
};
use crate::status::{MAJOR, Status, Statuses};
use crate::types::Type;

/// A passive at the moment at which it acts.
#[derive(Debug, Clone, Copy)]
pub struct Firing {
    pub passive: Passive,
    pub bearer: PokemonId,
    /// The attacker, or the Pokémon that started the lingering condition.
    pub other: PokemonId,
}

impl<G: Units> Interpreter<'_, '_, G> {
    /// Runs those of a passive's hooks that wait for this trigger.
    #[inline]
    pub fn fire(&mut self, trigger: Trigger, firing: Firing) {
        for hook in firing.passive.hooks {
            if let Hook::On(awaited, response) = hook
                && *awaited == trigger
            {
                self.respond(*response, firing);
            }
        }
    }

    fn respond(&mut self, response: Response, firing: Firing) {
        let Firing { bearer, other, .. } = firing;
        let (roster, cause) = (self.game.roster(), Some(firing.passive.source.label()));
        match response {
            Response::Do(effect) => self.act(effect, firing),
            Response::Dismiss(effect) => {
                let leaver = firing.recipient(effect.who);
                if roster.is_fighting(bearer)
                    && roster.can_be_relieved(leaver)
                    && self.game.gear_acts(firing, effect.chance, self.table)
                {
                    self.attempt(effect.action, bearer, leaver);
                }
            }
            Response::ByLayers(actions) => {
                let mut reached = actions.iter().take(firing.layers(self.game).into());
                if let Some(&action) = reached.next_back() {
                    self.act(own(action), firing);
                }
            }
            Response::Lose(portion) => {
                let amount = self.game.points(portion, firing, self.table);
                self.hurt(bearer, amount, cause);
            }
            Response::Regain(_) if roster[bearer].hp >= roster[bearer].max_hp => {}
            Response::Regain(portion) => {
                let amount = self.game.points(portion, firing, self.table);
                self.heal(bearer, amount, cause);
            }
            Response::Feed(portion) => {
                let fed = roster.in_the_place_of(other);
                if fed.is_some() || G::has(Quirk::FeedsNobody) {
                    let amount = self.game.points(portion, firing, self.table);
                    let lost = self.hurt(bearer, amount, cause);
                    fed.inspect(|&fed| self.heal(fed, lost, cause));
                }
            }
            Response::Refresh => {
                let is_modest = G::has(Quirk::ModestHealingWish);
                if let Source::Lingering(kind) = firing.passive.source {
                    let holder = Holder::of(kind.scope(), bearer, roster);
                    self.game.lingerings_mut(holder).end(kind);
                    if !is_modest {
                        self.change(Change::Ended(holder, kind));
                    }
                }
                self.heal(bearer, u32::MAX, cause);
                let cured = if is_modest { MAJOR } else { Statuses::all() };
                self.attempt(Action::Cure(cured), bearer, bearer);
            }
            Response::BringDown if self.game.hiding(bearer) != Some(Hiding::Air) => {}
            Response::BringDown => self.change(Change::BroughtDown(bearer)),
        }
    }

    fn act(&mut self, effect: Effect, firing: Firing) {
        let Firing { bearer, other, .. } = firing;
        let (action, on) = (effect.action, firing.recipient(effect.who));
        if !effect.applies(|| self.game.scene(bearer, other)) {
            return;
        }
        if let Source::Lingering(kind) = firing.passive.source {
            // A hazard is the doing of whoever laid it, so the side's wards work against it.
            let is_unwarded =
                matches!(action, Action::ChangeStats(..)) && G::has(Quirk::HazardsIgnoreMist);
            let is_hazard = kind.scope() == Scope::Side && !is_unwarded;
            return self.attempt(action, if is_hazard { other } else { bearer }, on);
        }
        // An ability shows itself even in vain, but no die is rolled and no item spent in vain.
        let shows_in_vain =
            matches!(firing.passive.source, Source::Ability(_)) && effect.chance == Chance::Certain;
        let why = obstacle(self.game, action, bearer, on);
        if why.is_none_or(|why| shows_in_vain && why != Obstacle::NoChange)
            && self.game.gear_acts(firing, effect.chance, self.table)
        {
            self.attempt(action, bearer, on);
        }
    }

    pub(super) fn start(&mut self, kind: Lingering, user: PokemonId, on: PokemonId) {
        let rule = kind.rule();
        let holder = Holder::of(rule.scope, on, self.game.roster());
        if rule.toggles && self.game.lingerings(holder).has(kind) {
            return self.end(kind.into(), on);
        }
        let last_slot = self.game.history(on).last_slot;
        let link = last_slot.filter(|_| rule.needs == Some(Need::LastMove));
        let held = self.game.lingerings_mut(holder);
        held.start_with(kind, G::rounds(kind), link.unwrap_or(user.0));
        self.change(Change::Started(holder, kind));

        let wakes = G::has(Quirk::WakesAtEveryStart);
        let present = match holder {
            Holder::Pokemon(_) if !wakes => Group::from_slice(&[on]),
            _ => self.game.everyone(),
        };
        for bearer in present {
            if wakes && preventer(self.game, Status::Sleep, bearer).is_some() {
                self.attempt(Action::Cure(Status::Sleep.into()), bearer, bearer);
            }
            if Holder::of(rule.scope, bearer, self.game.roster()) == holder {
                self.fire(Trigger::Begin, Firing::new(kind.passive(), bearer, user));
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
        let side = Holder::Side(self.game.roster()[pokemon].side);
        for kind in self.game.lingerings(side).set() {
            if self.game.roster().is_fighting(pokemon) || G::has(Quirk::FaintedMeetHazards) {
                let firing = Firing::lingering(self.game.lingerings(side), kind, pokemon);
                self.fire(Trigger::Entry, firing);
                if is_grounded(self.game, pokemon) {
                    self.fire(Trigger::Landing, firing);
                }
            }
        }
    }

    /// What a Pokémon's own conditions do to it at the end of each round.
    #[inline]
    pub fn linger(&mut self, pokemon: PokemonId) {
        let holder = Holder::Pokemon(pokemon);
        for kind in self.game.lingerings(holder).set() {
            if self.game.roster().is_fighting(pokemon) {
                let firing = Firing::lingering(self.game.lingerings(holder), kind, pokemon);
                self.fire(Trigger::RoundEnd, firing);
            }
        }
    }

    /// Ends, unremarked, those of the user's conditions that a move uses up when it has that type.
    #[inline]
    pub fn spend_on(&mut self, user: PokemonId, used: &G::Move, kind: Type) {
        let used = G::facts(used).typed(kind);
        let held = self.game.lingerings_mut(Holder::Pokemon(user));
        for kind in held.set() {
            if (kind.rule().spent_by).is_some_and(|moves| moves.include(used)) {
                held.end(kind);
            }
        }
    }

    /// [`count_down`](Self::count_down) for both sides and the field.
    pub fn count_down_the_field(&mut self) {
        let [first, second] = Side::BOTH.map(Holder::Side);
        for holder in [first, second, Holder::Field] {
            self.count_down(holder);
        }
    }

    /// Counts a round off each of the holder's conditions.
    #[inline]
    pub fn count_down(&mut self, holder: Holder) {
        let held = self.game.lingerings_mut(holder);
        if held.is_empty() {
            return;
        }
        let (before, expired) = (*held, held.tick());
        let is_early =
            |kind: &Lingering| G::has(Quirk::TellsEndingsFirst) && !kind.acts_on_expiry();
        let early: LingeringSet = expired.iter().filter(is_early).collect();
        for kind in early.iter().chain(expired - early) {
            self.tell_expiry(holder, kind);
            let starter = before.link(kind).map(PokemonId);
            let bearer = match holder {
                Holder::Pokemon(pokemon) => Some(pokemon),
                _ => starter.and_then(|starter| self.game.roster().in_the_place_of(starter)),
            };
            if let Some(bearer) = bearer {
                self.fire(Trigger::Expiry, Firing::lingering(&before, kind, bearer));
            }
        }
    }

    /// Ends the conditions that `starter` began on Pokémon and sides, if they pass `test`.
    pub fn end_those_of(&mut self, starter: PokemonId, test: impl Fn(Lingering) -> bool) {
        let pokemon = self.game.everyone().into_iter().map(Holder::Pokemon);
        for holder in pokemon.chain(Side::BOTH.map(Holder::Side)) {
            for kind in self
                .game
                .lingerings_mut(holder)
                .end_linked(starter.0, &test)
            {
                self.tell_expiry(holder, kind);
            }
        }
    }

    /// What lasts a single round ends unremarked, and what then acts speaks for itself.
    fn tell_expiry(&mut self, holder: Holder, kind: Lingering) {
        if !kind.is_brief() && !kind.acts_on_expiry() {
            self.change(Change::Ended(holder, kind));
        }
    }
}

impl Firing {
    pub(crate) fn new(passive: Passive, bearer: PokemonId, other: PokemonId) -> Self {
        Self {
            passive,
            bearer,
            other,
        }
    }

    fn lingering(held: &Lingerings, kind: Lingering, bearer: PokemonId) -> Self {
        // The link of a condition that remembers a move is a slot, and names no Pokémon.
        let starter = (held.link(kind)).filter(|_| kind.rule().needs != Some(Need::LastMove));
        Self::new(kind.passive(), bearer, starter.map_or(bearer, PokemonId))
    }

    fn recipient(self, who: Who) -> PokemonId {
        if who == Who::User {
            self.bearer
        } else {
            self.other
        }
    }

    /// An ability or an item counts as one layer.
    pub(crate) fn layers(self, game: &impl Units) -> u8 {
        let Source::Lingering(kind) = self.passive.source else {
            return 1;
        };
        (game.lingerings(Holder::of(kind.scope(), self.bearer, game.roster()))).layers(kind)
    }
}

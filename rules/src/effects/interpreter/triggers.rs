//! Runs the hooks that wait for a moment: those of lingering conditions, abilities and held items.

use super::facts::passes;
use super::hooks::{may_have_gear, may_hold};
use super::obstacles::hindrance;
use super::{Change, Deed, Interpreter, Obstacle, Occasion, Units, is_live, types};
use crate::battle::PokemonId;
use crate::cold::rarely;
use crate::effects::{
    Action, Clause, Effect, Fraction, Hiding, Holder, Hook, Kinds, Lingering, Need, Origin,
    Passive, Portion, Reach, Response, Scale, Scope, Source, Trigger, Who,
};
use crate::status::Statuses;
use crate::types::{Effectiveness, Typing};

/// One clause of a passive, at the moment at which it acts.
#[derive(Clone, Copy)]
struct Firing<'a> {
    origin: Origin,
    chance: Option<u8>,
    at: Occasion<'a>,
}

impl<G: Units> Interpreter<'_, '_, G> {
    /// Lets the bearer's own lingering conditions answer, and then its gear.
    #[inline(always)]
    pub fn fire(&mut self, trigger: Trigger, at: &Occasion) {
        if may_hold(self.game, trigger.kind(), at.bearer) {
            let at = *at;
            rarely(move || {
                for kind in self.game.lingerings(Holder::Pokemon(at.bearer)).set() {
                    self.fire_passive(trigger, kind.passive(), &at);
                }
                self.fire_gear(trigger, &at);
            });
        }
    }

    /// Lets the bearer's ability answer, and then its item.
    #[inline(always)]
    pub fn fire_gear(&mut self, trigger: Trigger, at: &Occasion) {
        if may_have_gear(self.game, trigger.kind(), at.bearer) {
            let at = *at;
            rarely(move || {
                // The first may take the second away.
                for place in 0..2 {
                    if let Some(passive) = self.game.gear(at.bearer)[place] {
                        self.fire_passive(trigger, passive, &at);
                    }
                }
            });
        }
    }

    /// Whether a Pokémon's ability or item waits for this.
    #[inline]
    pub(super) fn awaits(&self, trigger: Trigger, pokemon: PokemonId) -> bool {
        let gear = || self.game.gear(pokemon).into_iter().flatten();
        may_have_gear(self.game, trigger.kind(), pokemon)
            && gear().any(|one| Kinds::of(one.clauses).has(trigger.kind()))
    }

    /// A passive has stopped something, and has been named for it.
    pub(super) fn foil(&mut self, origin: Origin, at: &Occasion) {
        let passive = self.passive_of(origin);
        self.game.gear_acts(origin, self.table);
        passive.inspect(|&passive| self.fire_passive(Trigger::Foiled, passive, at));
    }

    pub(super) fn passive_of(&self, origin: Origin) -> Option<Passive> {
        match origin.source {
            Source::Lingering(kind) => Some(kind.passive()),
            source => self
                .game
                .gear(origin.owner)
                .into_iter()
                .flatten()
                .find(|one| one.source == source),
        }
    }

    /// With its starter as the other.
    pub(super) fn fire_lingering(
        &mut self,
        trigger: Trigger,
        kind: Lingering,
        link: Option<u8>,
        bearer: PokemonId,
    ) {
        // The link of a condition that remembers a move is a slot, and names no Pokémon.
        let starter = link.filter(|_| kind.rule().needs != Some(Need::LastMove));
        self.fire_passive(
            trigger,
            kind.passive(),
            &Occasion::between(bearer, starter.map_or(bearer, PokemonId)),
        );
    }

    pub fn fire_passive(&mut self, trigger: Trigger, passive: Passive, at: &Occasion) {
        let origin = Origin {
            source: passive.source,
            owner: at.bearer,
        };
        for clause in passive.clauses {
            let Hook::On(awaited, response) = clause.hook else {
                continue;
            };
            if awaited != trigger {
                continue;
            }
            // An item that an earlier clause spent has no more to give.
            let is_gone =
                matches!(origin.source, Source::Item(_)) && self.passive_of(origin).is_none();
            if is_gone && trigger != Trigger::Foiled && trigger != Trigger::Eats {
                return;
            }
            self.fire_clause(clause, response, origin, at);
        }
    }

    fn fire_clause(&mut self, clause: &Clause, response: Response, origin: Origin, at: &Occasion) {
        let others = match clause.reach {
            Reach::Own => std::iter::once(at.other).collect(),
            _ => self.game.everyone(),
        };
        for other in others {
            let at = Occasion { other, ..*at };
            let is_reached =
                clause.reach == Reach::Own || clause.reach.covers(self.game, at.bearer, other);
            if is_reached && passes(self.game, clause, &at) {
                self.respond(
                    response,
                    Firing {
                        origin,
                        chance: clause.chance,
                        at,
                    },
                );
            }
        }
    }

    /// Runs what an item does by itself, on a Pokémon that has eaten it or been hit with it.
    pub fn serve(&mut self, item: Passive, pokemon: PokemonId) {
        let (origin, at) = (
            Origin {
                source: item.source,
                owner: pokemon,
            },
            Occasion::of(pokemon),
        );
        let served = item.clauses.iter().find_map(|clause| match clause.hook {
            Hook::On(Trigger::Update | Trigger::RoundClose, response) => Some(response),
            _ => None,
        });
        served.inspect(|&response| {
            self.respond(
                response,
                Firing {
                    origin,
                    chance: None,
                    at,
                },
            )
        });
    }

    fn respond(&mut self, response: Response, firing: Firing) {
        let (Occasion { bearer, other, .. }, roster) = (firing.at, self.game.roster());
        let cause = firing.origin.source.label();
        match response {
            Response::Do(effect) if is_live(self.game, &effect, bearer, other) => {
                self.act(&[effect.action], firing.recipient(effect.who), firing)
            }
            Response::Do(_) => {}
            Response::DoAll(actions) => self.act(actions, bearer, firing),
            Response::Dismiss(Effect { action, who, .. }) => {
                if roster.is_fighting(bearer) && roster.can_be_relieved(firing.recipient(who)) {
                    self.act(&[action], firing.recipient(who), firing);
                }
            }
            Response::ByLayers(actions) => {
                if let Some(&action) = actions.iter().take(self.layers(firing).into()).next_back() {
                    self.act(&[action], bearer, firing);
                }
            }
            Response::Echo(who) => {
                self.act(firing.at.action.as_slice(), firing.recipient(who), firing)
            }
            Response::Lose(portion) => _ = self.take(portion, bearer, firing),
            Response::Harm(portion) => _ = self.take(portion, other, firing),
            Response::Regain(portion) => {
                if self.can_heal(bearer) {
                    let amount = self.points(portion, bearer, firing);
                    self.heal_by(firing, amount);
                }
            }
            Response::Feed(portion) => {
                if let Some(fed) = roster.in_the_place_of(other) {
                    let lost = self.take(portion, bearer, firing);
                    (lost > 0).then(|| self.drain(fed, bearer, lost, cause));
                }
            }
            // It waits for someone who needs it.
            Response::Refresh
                if roster[bearer].hp == roster[bearer].max_hp
                    && roster[bearer].statuses.is_empty() => {}
            Response::Refresh => {
                if let Source::Lingering(kind) = firing.origin.source {
                    self.end(kind.into(), bearer);
                }
                self.heal(bearer, u32::MAX, Some(cause));
                self.attempt(Action::Cure(Statuses::all()), bearer, bearer);
            }
            Response::BringDown if self.game.hiding(bearer) != Some(Hiding::Air) => {}
            Response::BringDown => self.change(Change::BroughtDown(bearer)),
            Response::TakeMovesType => {
                let action = firing.at.used.map(|used| Action::BecomeType(used.kind));
                self.act(action.as_slice(), bearer, firing);
            }
            Response::Announce => self.show(firing.origin),
            Response::Perform(feat) => self.change(Change::Performed(feat, firing.origin, other)),
        }
    }

    fn heal_by(&mut self, firing: Firing, amount: u32) {
        if amount > 0 {
            self.game.gear_acts(firing.origin, self.table);
            self.heal(firing.at.bearer, amount, Some(firing.origin.source.label()));
        }
    }

    /// Returns the HP really lost. The line of that names the passive.
    fn take(&mut self, portion: Portion, from: PokemonId, firing: Firing) -> u32 {
        if !self.game.roster().is_fighting(from) {
            return 0;
        }
        let Origin { source, .. } = firing.origin;
        let mut amount = self.points(portion, from, firing);
        if source == Source::Lingering(Lingering::Bound) {
            amount = self.scale(
                Scale::Grip,
                &Occasion::between(firing.at.other, from),
                amount,
            );
        }
        self.game.gear_acts(firing.origin, self.table);
        self.harm(from, amount, Some(source.label()))
    }

    fn points(&mut self, portion: Portion, of: PokemonId, firing: Firing) -> u32 {
        let roster = self.game.roster();
        let layers = self.layers(firing).clamp(1, 3);
        let (portion, whole) = match portion {
            Portion::Share(_) | Portion::Trickle(_) | Portion::Sure(..) => {
                (portion, roster[of].max_hp)
            }
            Portion::OfOthers(share) => (Portion::Share(share), roster[firing.at.other].max_hp),
            Portion::OfDamage(share) => return share.of(firing.at.dealt),
            Portion::Layered => (
                Portion::Sure(Fraction(1, 10 - 2 * layers), layers.div_ceil(2)),
                roster[of].max_hp,
            ),
            Portion::Typed(kind) => {
                let steps =
                    types(self.game, of)
                        .iter()
                        .map(|own| match kind.against(Typing(own, None)) {
                            Effectiveness::Steps(steps) => Some(steps),
                            Effectiveness::Immune => None,
                        });
                let Some(steps) = steps.sum::<Option<i8>>() else {
                    return 0;
                };
                (
                    Portion::Sure(Fraction(1, 64 >> (3 + steps)), 1),
                    roster[of].max_hp,
                )
            }
        };
        G::points(
            portion,
            whole,
            (of, firing.origin.source.name()),
            self.table,
        )
    }

    /// An ability or an item counts as one layer.
    fn layers(&self, firing: Firing) -> u8 {
        let Source::Lingering(kind) = firing.origin.source else {
            return 1;
        };
        self.game
            .lingerings(Holder::of(
                kind.scope(),
                firing.at.bearer,
                self.game.roster(),
            ))
            .layers(kind)
    }

    fn act(&mut self, actions: &[Action], on: PokemonId, firing: Firing) {
        let (Origin { source, .. }, Occasion { bearer, other, .. }) = (firing.origin, firing.at);
        // What another's condition does is that one's doing, so the bearer's wards work against it.
        let is_others =
            matches!(source, Source::Lingering(kind) if on == bearer && kind.is_hostile());
        let user = if is_others { other } else { bearer };
        let deed = |&action| Deed {
            cause: Some(source),
            is_harmful: true,
            ..Deed::new(action, user, on)
        };
        // An ability shows itself even in vain, but no die is rolled and no item spent in vain.
        let shows_in_vain = !matches!(source, Source::Item(_)) && firing.chance.is_none();
        let is_worth_it = |deed: Deed| {
            hindrance(self.game, &deed.as_felt(self.game)).is_none_or(|why| {
                shows_in_vain
                    && why != Obstacle::NoChange
                    && !(source.is_gear() && matches!(why, Obstacle::Limit(..)))
            })
        };
        if actions.iter().map(deed).any(is_worth_it) && self.activates(firing.origin, firing.chance)
        {
            actions
                .iter()
                .for_each(|action| self.try_deed(deed(action)));
        }
    }
}

impl Firing<'_> {
    fn recipient(self, who: Who) -> PokemonId {
        if who == Who::User {
            self.at.bearer
        } else {
            self.at.other
        }
    }
}

impl Lingering {
    fn is_hostile(self) -> bool {
        self.scope() == Scope::Side || Self::HOLDS.contains(self)
    }
}

//! A move against its targets: whether it gets through to each, and what then follows.

use arrayvec::ArrayVec;

use super::Play;
use super::moves::MoveInUse;
use crate::battle::{PokemonId, RollKind};
use crate::cold::rarely;
use crate::dex::MoveData;
use crate::effects::{
    Action, ActionKind, Category, Flag, Hit, Lingering, MAX_FIGHTERS, Stat, Target, Trait, Use,
    Who, cannot_miss, does, find_around, has, is_live, may_linger, out_of_reach, priority,
};
use crate::levelled::{Critical, Event, Few, Mechanics, Obstacle, Strike, Variant};

/// On a d10.
pub(in crate::levelled) const KNOCK_OUT_FROM: u32 = 8;

type Hits<'m, G> = ArrayVec<Hit<'m, G>, MAX_FIGHTERS>;

impl<G: Mechanics> Play<'_, '_, G> {
    /// Returns the damage, not capped at anyone's HP, if the move worked on any target.
    pub(super) fn resolve(&mut self, used: MoveInUse, targets: &[PokemonId]) -> Option<u32> {
        let MoveInUse { data, blow, slot } = used;
        self.game.resolving(Some(blow));
        let (mut hits, mut total) = (Hits::new(), 0_u32);
        if targets.is_empty() {
            self.tell(|| Event::NoTarget);
        }
        slot.inspect(|&slot| self.learn_from(slot, blow, targets));
        for &target in targets {
            let damage = self.strike(data, &mut Use { target, ..*blow }, &mut hits);
            total = total.saturating_add(damage.unwrap_or(0));
        }
        if blow.used.has(ActionKind::SelfDestruct) {
            self.attempt(Action::Faint, blow.user, blow.user);
        }
        // A move that was sent back has another user, and is no hit of this one's.
        let own = match blow.used.flags.contains(Flag::Reflectable) {
            true => itertools::partition(&mut hits, |hit| hit.blow.user == blow.user),
            false => hits.len(),
        };
        let (hits, bounced) = hits.split_at(own);
        self.interpret().outcomes(hits);
        for hit in bounced {
            rarely(|| self.interpret().outcomes(std::slice::from_ref(hit)));
        }
        self.refer_to_staff(data);
        for hit in hits
            .iter()
            .filter(|hit| hit.blow.used.is_damaging && !hit.is_absorbed)
        {
            self.game.after_hit(&hit.roll, hit.dealt, self.table);
        }
        self.game.resolving(None);
        let dealt = hits
            .iter()
            .fold(0, |sum: u32, hit| sum.saturating_add(hit.dealt));
        self.interpret().finish(blow, !hits.is_empty(), dealt);
        (!hits.is_empty()).then_some(total)
    }

    /// Adds to `hits` if the move works on this target, and returns its damage.
    #[inline(never)]
    fn strike<'m>(
        &mut self,
        data: &'m MoveData,
        blow: &mut Use<'m>,
        hits: &mut Hits<'m, G>,
    ) -> Option<u32> {
        let mut strike = self.reach(data, blow)?;
        let damage = match blow.used.is_damaging {
            true => self.measure(&mut strike, blow)?,
            false => 0,
        };
        blow.used.power = data.power;
        blow.used.is_critical = damage > 0 && self.game.was_critical();
        let (dealt, is_absorbed) = match damage {
            0 => (0, false),
            _ => self.interpret().land(blow, damage, strike.hits),
        };
        let is_doubled = strike.hits == 1 && has(self.game, Trait::StrikesTwice, &blow.for_user());
        hits.push(Hit {
            blow: *blow,
            times: strike.hits + u8::from(is_doubled),
            dealt,
            is_absorbed,
            roll: strike,
        });
        Some(damage)
    }

    /// The strike, if nothing stops it and it does not miss. A move that is sent back changes hands.
    #[inline(always)]
    fn reach<'m>(&mut self, data: &'m MoveData, blow: &mut Use<'m>) -> Option<Strike<'m>> {
        let is_aimed = |blow: &Use| blow.target != blow.user && data.target != Target::FoeSide;
        let can_be_stopped = |blow: &Use| is_aimed(blow) || blow.used.is_damaging;
        if can_be_stopped(blow) && self.is_stopped(blow) {
            return None;
        }
        if blow.used.flags.contains(Flag::Reflectable)
            && self.arena().census.admits(Trait::Bounces.kind())
        {
            let facing = self.arena().roster.foes_of(blow.user).next();
            let bouncer = facing.filter(|_| data.target == Target::FoeSide);
            let met = Use {
                target: bouncer.unwrap_or(blow.target),
                ..*blow
            };
            if self.interpret().bounces(&met) {
                *blow = met.reversed();
                if can_be_stopped(blow) && self.is_stopped(blow) {
                    return None;
                }
            }
        }
        let (user, target, is_aimed) = (blow.user, blow.target, is_aimed(blow));
        if is_aimed {
            blow.used.steps = self.interpret().get_through(blow)?;
        }
        let (attack, defense) = match data.category {
            Category::Special => (Stat::SpecialAttack, Stat::SpecialDefense),
            _ => (Stat::Attack, Stat::Defense),
        };
        let mut strike = Strike {
            user,
            target,
            data,
            kind: blow.used.kind,
            face: None,
            steps: blow.used.steps,
            power: data.power,
            terrain_scale: 100,
            hits: 1,
            critical: Critical::Usual,
            attack: (user, attack),
            defense,
            ignores_stages: blow.used.has(ActionKind::IgnoreStatChanges),
            screen: None,
        };
        if is_aimed {
            if let Some(why) = self.game.stops(&strike) {
                self.tell(|| Event::Unaffected {
                    pokemon: target,
                    why,
                });
                return None;
            }
            if !self.hits(&mut strike, blow) {
                self.interpret().miss(blow);
                return None;
            }
            self.game.before_strike(&strike, self.table);
        }
        if !blow.used.is_damaging
            && data.is_automated(G::Variant::runs)
            && !data.effects.is_empty()
            && let Some(why) = self.interpret().is_futile(blow)
        {
            (why == Obstacle::NoChange).then(|| self.tell(|| Event::Failed));
            return None;
        }
        Some(strike)
    }

    /// Whether the move fails by itself, or meets a hiding place or a guard.
    #[inline(always)]
    fn is_stopped(&mut self, blow: &Use) -> bool {
        let (game, user, target) = (&*self.game, blow.user, blow.target);
        let fails = move |effect| is_live(game, effect, user, target).then_some(effect);
        if let Some(&effect) = blow.used.find(ActionKind::Fail, fails) {
            self.tell(|| Event::FailedBy(effect));
            return true;
        }
        (may_linger(self.game) || self.arena()[target].stay.hiding.is_some())
            && self.is_kept_off(blow)
    }

    #[cold]
    fn is_kept_off(&mut self, blow: &Use) -> bool {
        let hiding = out_of_reach(self.game, blow);
        let guard = self.guard(blow).filter(|_| hiding.is_none());
        let guard = guard.filter(|_| {
            !self
                .interpret()
                .invokes(Trait::PassesProtection, &blow.for_user())
        });
        let why = hiding
            .map(Obstacle::Hiding)
            .or(guard.map(|guard| Obstacle::Shield(guard.into())));
        let Some(why) = why else { return false };
        self.tell(|| Event::Unaffected {
            pokemon: blow.target,
            why,
        });
        if guard.is_some() && blow.used.flags.contains(Flag::Contact) {
            self.punish_contact(blow);
        }
        true
    }

    #[inline]
    pub(super) fn guard(&self, blow: &Use) -> Option<Lingering> {
        let &Use {
            user,
            target,
            ref used,
        } = blow;
        find_around(self.game, target, |guard| {
            let priority = || priority(self.game, user, || *used);
            let stops = Lingering::PROTECTIVE.contains(guard)
                && (used.is_damaging || self.arena().are_foes(user, target))
                && user != target
                && guard.blocks(used.category, priority(), used.target, used.flags);
            stops.then_some(guard)
        })
    }

    /// Runs what the guard's own move does to those who touch it.
    fn punish_contact(&mut self, blow: &Use) {
        let (guard, attacker) = (blow.target, blow.user);
        let it = &self.arena()[guard];
        let slot = it
            .stay
            .history
            .moves
            .last_slot
            .filter(|_| it.stay.history.guarded);
        let effects = slot
            .and_then(|slot| it.move_data(slot))
            .into_iter()
            .flat_map(|data| &data.effects);
        let stings = effects.filter(|effect| {
            effect.who == Who::Attacker && is_live(self.game, effect, guard, attacker)
        });
        let stings: Few<_> = stings.map(|effect| effect.action).collect();
        if !stings.is_empty() && self.interpret().touches(blow, true) {
            stings
                .into_iter()
                .for_each(|action| self.attempt(action, guard, attacker));
        }
    }

    fn hits(&mut self, strike: &mut Strike, blow: &Use) -> bool {
        let (arena, Strike { user, target, .. }) = (self.arena(), *strike);
        let is_one_hit = does(self.game, blow, ActionKind::OneHitKnockOut);
        if is_one_hit && arena[target].level() > arena[user].level() {
            let why = Obstacle::Because("the target's level is higher");
            self.tell(|| Event::Unaffected {
                pokemon: target,
                why,
            });
            return false;
        }
        if strike.data.accuracy.is_none()
            || !(blow.used.is_damaging || arena.are_foes(user, target))
        {
            return true;
        }
        if cannot_miss(self.game, blow) {
            self.interpret().show_sure_aim(blow);
            return true;
        }
        if !is_one_hit {
            return self.game.accuracy(strike, self.table);
        }
        let hits = self.table.die(user, RollKind::Accuracy, 10) >= KNOCK_OUT_FROM;
        self.tell(|| Event::KnockOutRoll(hits));
        hits
    }
}

//! Which of a move's effects happen once it has got through, and to whom.

use enumset::enum_set;

use super::obstacles::{effect_obstacle, move_obstacle, preventer};
use super::{
    Deed, Hit, Interpreter, Obstacle, Occasion, Units, Use, bears, futility, has, is_live,
    out_of_reach,
};
use crate::battle::PokemonId;
use crate::effects::{
    Action, ActionKind, ActionKinds, Chance, Effect, Flag, Group, Scale, Scope, Timing, Trait, Who,
};

/// What came of a move's outcomes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Aftermath {
    /// A shield or one of [`Lingering::PROTECTIVE`](crate::effects::Lingering::PROTECTIVE) went up.
    pub guarded: bool,
}

/// Those on whom an effect falls as its move lands.
#[inline(always)]
pub(super) fn recipients<G: Units>(game: &G, effect: &Effect, blow: &Use) -> Group {
    let mut one = Group::new();
    match effect.who {
        Who::Party | Who::Everyone | Who::TargetsAllies => return several(game, effect, blow),
        Who::Target | Who::User if is_live(game, effect, blow.user, blow.target) => {
            one.push(if effect.who == Who::User {
                blow.user
            } else {
                blow.target
            });
        }
        Who::Target | Who::User | Who::Attacker | Who::Readying | Who::Thwarted => {}
    }
    one
}

/// The conditions of an effect on several are about each of them.
#[cold]
fn several<G: Units>(game: &G, effect: &Effect, blow: &Use) -> Group {
    let roster = game.roster();
    let mut several: Group = match effect.who {
        Who::Party => roster.trainer_of(blow.user).team().collect(),
        Who::TargetsAllies => roster
            .fighters_on(roster[blow.target].side)
            .filter(|&one| one != blow.target)
            .collect(),
        _ => game.everyone(),
    };
    several.retain(|&mut on| {
        let aimed = Use {
            target: on,
            ..*blow
        };
        let is_spared = on != blow.user
            && effect.who == Who::Everyone
            && effect.action != Action::ResetStats
            && (has(game, Trait::Blocks, &aimed.for_target())
                || out_of_reach(game, &aimed).is_some());
        !is_spared && is_live(game, effect, blow.user, on)
    });
    several
}

/// What a hit brings besides its damage, as some abilities and items count it.
fn is_side_effect(effect: &Effect, blow: &Use) -> bool {
    use Action::*;
    blow.used.flags.contains(Flag::SideEffects)
        && matches!(
            effect.action,
            Inflict(_) | InflictOneOf(_) | ChangeStats(..) | Start(_) | Cure(_) | DrainPp(_)
        )
}

/// These would take away what is to answer the hit, so they wait for that.
const LATE: ActionKinds = enum_set!(ActionKind::EXITS | ActionKind::Item | ActionKind::ForceSwitch);

impl<G: Units> Interpreter<'_, '_, G> {
    /// Whether a Support move would do nothing, which is then told. A plain failure is the game's to tell.
    pub fn is_futile(&mut self, blow: &Use) -> Option<Obstacle> {
        let (on, why) = futility(self.game, blow)?;
        if why != Obstacle::NoChange {
            let meets =
                |effect: &&Effect| effect_obstacle(self.game, effect, blow, on) == Some(why);
            let met = blow.used.effects.iter().find(meets);
            self.refuse(
                met.map_or(Deed::new(Action::Fail, blow.user, on), |effect| {
                    Deed::of_move(effect, blow, on)
                }),
                why,
            );
        }
        Some(why)
    }

    /// Runs the outcomes of a move, and what answers its hits.
    #[inline(always)]
    pub fn outcomes(&mut self, hits: &[Hit<G>]) -> Aftermath {
        let mut aftermath = Aftermath::default();
        self.outcomes_among(hits, false, &mut aftermath);
        hits.iter().for_each(|hit| self.answer(hit));
        if hits.first().is_some_and(|first| first.blow.used.has(LATE)) {
            self.outcomes_among(hits, true, &mut aftermath);
        }
        aftermath
    }

    #[inline(always)]
    fn outcomes_among(&mut self, hits: &[Hit<G>], late: bool, aftermath: &mut Aftermath) {
        for effect in hits
            .first()
            .map_or(&[][..], |first| first.blow.used.effects)
        {
            if effect.action.timing() == Timing::Outcome
                && LATE.contains(effect.action.kind()) == late
            {
                let is_for_each = matches!(effect.who, Who::Target | Who::TargetsAllies);
                for hit in if is_for_each { hits } else { &hits[..1] } {
                    self.spread_outcome(effect, hit, hits, aftermath);
                }
            }
        }
    }

    #[inline(never)]
    fn spread_outcome(
        &mut self,
        effect: &Effect,
        hit: &Hit<G>,
        hits: &[Hit<G>],
        aftermath: &mut Aftermath,
    ) {
        for &on in &recipients(self.game, effect, &hit.blow) {
            if self.is_shed(effect, hit, on) {
                continue;
            }
            let tries = match effect.chance {
                Chance::Certain => 1,
                _ => hit.times,
            };
            for _ in 0..tries {
                aftermath.guarded |=
                    self.try_outcome(effect, (hit, hits), on) && effect.action.is_guard();
            }
        }
    }

    /// Whether a substitute, an ability or an item takes the effect away.
    fn is_shed(&mut self, effect: &Effect, hit: &Hit<G>, on: PokemonId) -> bool {
        let blow = &hit.blow;
        let is_on_target = on == blow.target && on != blow.user;
        let is_on_a_side = matches!(effect.action, Action::End(_))
            || matches!(effect.action, Action::Start(kind) if kind.scope() != Scope::Pokemon);
        let is_aimed = is_on_target && !is_on_a_side;
        (is_aimed && hit.is_absorbed)
            || (is_side_effect(effect, blow)
                && (bears(self.game, blow.user, Trait::ShedsSideEffects)
                    || (is_aimed
                        && self.game.roster().is_able(on)
                        && self.invokes(Trait::NoSideEffects, &blow.for_target()))))
    }

    /// Returns whether it happened.
    #[inline(never)]
    fn try_outcome(
        &mut self,
        effect: &Effect,
        (hit, hits): (&Hit<G>, &[Hit<G>]),
        on: PokemonId,
    ) -> bool {
        let is_sure = effect.chance == Chance::Certain;
        let deed = || Deed::of_move(effect, &hit.blow, on);
        let felt = deed().as_felt(self.game);
        match move_obstacle(self.game, &felt, &hit.blow) {
            Some(Obstacle::NoChange) => return false,
            Some(why) => {
                // No die is rolled for it, unless an ability or an item would show itself by stopping it.
                if is_sure || (self.is_by_gear(why, felt) && self.happens(hit, effect, on)) {
                    self.refuse(deed(), why);
                }
                return false;
            }
            None if !is_sure && !self.happens(hit, effect, on) => return false,
            None => {}
        }
        let dealt = || (hits.iter()).fold(0, |sum: u32, hit| sum.saturating_add(hit.dealt));
        match effect.action {
            Action::Drain(share) => self.drain(on, hit.blow.target, share.of(dealt()), "draining"),
            Action::Recoil(_) if self.invokes(Trait::NoRecoil, &Occasion::of(on)) => {}
            Action::Recoil(share) => {
                let amount = G::recoil(hit, share, dealt(), self.table);
                self.harm(on, amount, Some("recoil"));
            }
            _ => self.apply(&felt),
        }
        true
    }

    fn is_by_gear(&self, why: Obstacle, felt: Deed) -> bool {
        let shield = preventer(self.game, felt);
        shield.is_some_and(|by| by.source.is_gear() && why == Obstacle::Shield(by.source.name()))
    }

    #[inline(never)]
    fn happens(&mut self, hit: &Hit<G>, effect: &Effect, on: PokemonId) -> bool {
        let Chance::Percent(listed) = effect.chance else {
            return self.game.chance(hit, effect, on, self.table);
        };
        match self
            .scale(Scale::Chance, &hit.blow.for_user(), listed.into())
            .try_into()
        {
            Ok(percent @ ..100) => self.game.chance(
                hit,
                &effect.with_chance(Chance::Percent(percent)),
                on,
                self.table,
            ),
            _ => true,
        }
    }

    /// `taker` regains what it has drained from `drained`.
    pub(super) fn drain(
        &mut self,
        taker: PokemonId,
        drained: PokemonId,
        amount: u32,
        cause: &'static str,
    ) {
        let amount = self.scale(Scale::Drain, &Occasion::between(taker, drained), amount);
        match self.invokes(Trait::Oozes, &Occasion::between(drained, taker)) {
            true => _ = self.harm(taker, amount, Some(cause)),
            false => self.heal(taker, amount, Some(cause)),
        }
    }
}

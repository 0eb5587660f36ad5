//! What happens once a move has got through: statuses, stat changes, healing, lingering conditions.

use super::obstacles::move_obstacle;
use super::{Change, Interpreter, Obstacle, Quirk, Units, is_live, obstacle};
use crate::battle::{PokemonId, RollKind};
use crate::effects::{Action, Chance, Effect, Group, Lingering, Timing, Who, timed};
use crate::types::Typing;

/// A move as one Pokémon uses it on another, or on itself.
#[derive(Debug, Clone, Copy)]
pub struct Blow<M> {
    pub user: PokemonId,
    pub target: PokemonId,
    pub used: M,
}

/// A move that has reached one of its targets.
pub struct Hit<'m, G: Units> {
    pub user: PokemonId,
    pub target: PokemonId,
    /// Each has its own chance of the move's effects.
    pub times: u8,
    pub roll: G::Roll<'m>,
}

/// What came of a move's outcomes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Aftermath {
    /// Something happened, was rolled for or was seen to be stopped.
    pub is_told: bool,
    /// A shield or one of [`Lingering::PROTECTIVE`] went up.
    pub guarded: bool,
}

impl<M> Blow<M> {
    pub fn new(user: PokemonId, target: PokemonId, used: M) -> Self {
        Self { user, target, used }
    }

    /// Whose doing an effect that falls on `on` is, and whom it is about.
    pub(super) fn parties(self, effect: &Effect, on: PokemonId) -> (PokemonId, PokemonId) {
        match effect.action {
            // A user that traps itself is held by its target.
            _ if traps_user(effect) => (self.target, on),
            Action::CopyStats => (self.user, self.target),
            _ => (self.user, on),
        }
    }
}

fn traps_user(effect: &Effect) -> bool {
    effect.who == Who::User && effect.action == Action::Start(Lingering::Trapped)
}

/// Whether an effect's conditions are about each of its recipients, and not the move's target.
fn asks_each<G: Units>(effect: &Effect) -> bool {
    matches!(effect.who, Who::Party | Who::Everyone) && !G::has(Quirk::GroupsFollowTheTarget)
}

/// Those on whom an effect may fall, other than later attackers. It does if it [`reaches`] them.
#[inline]
pub(super) fn recipients<G: Units>(game: &G, effect: &Effect, blow: Blow<&G::Move>) -> Group {
    match effect.who {
        _ if !asks_each::<G>(effect) && !is_live(game, effect, blow.user, blow.target) => {
            Group::new()
        }
        Who::Target => Group::from_slice(&[blow.target]),
        Who::User => Group::from_slice(&[blow.user]),
        Who::Party => game.roster().trainer_of(blow.user).team().collect(),
        Who::Everyone => game.everyone(),
        Who::Attacker => Group::new(),
    }
}

pub(super) fn reaches<G: Units>(game: &G, effect: &Effect, user: PokemonId, on: PokemonId) -> bool {
    !asks_each::<G>(effect) || is_live(game, effect, user, on)
}

impl<G: Units> Interpreter<'_, '_, G> {
    /// Runs the outcomes of a move that has taken `dealt` HP in all.
    pub fn outcomes(&mut self, used: &G::Move, hits: &[Hit<G>], dealt: u32) -> Aftermath {
        let mut aftermath = Aftermath::default();
        let is_outcome = |effect: &&Effect| effect.action.timing() == Timing::Outcome;
        for effect in G::facts(used).effects.iter().filter(is_outcome) {
            let is_for_each = effect.who == Who::Target;
            for hit in hits.iter().take(if is_for_each { hits.len() } else { 1 }) {
                let blow = Blow::new(hit.user, hit.target, used);
                for on in recipients(self.game, effect, blow) {
                    if reaches(self.game, effect, hit.user, on) {
                        self.outcome(effect, blow, (hit, dealt), on, &mut aftermath);
                    }
                }
            }
        }
        aftermath
    }

    fn outcome(
        &mut self,
        effect: &Effect,
        blow: Blow<&G::Move>,
        (hit, dealt): (&Hit<G>, u32),
        on: PokemonId,
        aftermath: &mut Aftermath,
    ) {
        let action = effect.action;
        let is_own = matches!(action, Action::Drain(_) | Action::Recoil(_)) || traps_user(effect);
        let is_sure =
            effect.chance == Chance::Certain || (is_own && G::has(Quirk::SureSelfEffects));
        for _ in 0..if is_sure { 1 } else { hit.times } {
            match move_obstacle(self.game, effect, blow, on) {
                Some(Obstacle::NoChange) => continue,
                Some(_) if !is_sure && G::has(Quirk::HidesFailedChances) => continue,
                Some(why) => self.change(Change::Unaffected(on, action, why)),
                None if !is_sure && !self.game.chance(hit, effect, on, self.table) => {}
                None => {
                    aftermath.guarded |= action.is_guard();
                    let (user, on) = blow.parties(effect, on);
                    match action {
                        Action::Drain(share) => self.heal(on, share.of(dealt), Some("draining")),
                        Action::Recoil(share) => {
                            let amount = G::recoil(hit, share, dealt, self.table);
                            self.hurt(on, amount, Some("recoil"));
                        }
                        _ => self.apply(action, user, on),
                    }
                }
            }
            aftermath.is_told = true;
        }
    }

    /// Makes an outcome of `user`'s doing happen to `on`, or tells what prevents it.
    pub fn attempt(&mut self, action: Action, user: PokemonId, on: PokemonId) {
        match obstacle(self.game, action, user, on) {
            None => self.apply(action, user, on),
            Some(Obstacle::NoChange) => {}
            Some(why) => self.change(Change::Unaffected(on, action, why)),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn apply(&mut self, action: Action, user: PokemonId, on: PokemonId) {
        use Action::*;
        let (game, table) = (&mut *self.game, &mut *self.table);
        match action {
            Inflict(status) => self.change(Change::Afflicted(on, status, user)),
            InflictOneOf(among) => {
                let face = table.die(user, RollKind::Effect, among.len() as u32);
                if let Some(picked) = among.iter().nth(face as usize - 1) {
                    self.change(Change::Picked(among, picked));
                    self.attempt(Inflict(picked), user, on);
                }
            }
            Cure(any) => {
                (any.iter()).for_each(|status| _ = game.roster_mut().cure(on, status, table))
            }
            ChangeStats(stats, by) => self.change(Change::StatsMoved(on, stats, by)),
            ResetStats => game.set_stages(on, G::Stages::default(), table),
            ResetDrops => game.set_stages(on, G::without_drops(game.stages(on)), table),
            CopyStats => game.set_stages(user, game.stages(on), table),
            Heal(amount) => {
                let scene = game.scene(user, on);
                self.heal(on, amount.points(&scene.user, &scene.target), None);
            }
            Hurt(amount) => {
                let scene = game.scene(user, on);
                let cause = (on == user && G::has(Quirk::NamesCosts)).then_some("the effort");
                self.hurt(on, amount.points(&scene.user, &scene.target), cause);
            }
            Faint => game.roster_mut().faint(on, table),
            Start(kind) => self.start(kind, user, on),
            End(kinds) => {
                if game.own_obstacle(action, user, on).is_none() {
                    self.change(Change::Own(on, action, user));
                }
                self.end(kinds, on);
            }
            BecomeType(kind) => self.change(Change::Retyped(on, Typing(kind, None))),
            LoseType(kind) => self.change(Change::Retyped(on, self.game.typing(on).without(kind))),
            SwitchOut | BatonPass => self.change(Change::Leaves(on, action == BatonPass)),
            ForceSwitch => self.change(Change::ForcedOut(on)),
            Shield(_) | SetWeather(_) | SetTerrain(_) | Item(_) => {
                self.change(Change::Own(on, action, user))
            }
            // A share of the damage is nothing without a hit.
            Drain(_) | Recoil(_) => {}
            timed!(Use) | timed!(Aim) | timed!(Damage) => {}
        }
    }
}

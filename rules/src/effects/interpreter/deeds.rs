//! Makes one outcome happen, whether a move, a lingering condition, an ability or an item asked for it.

use smallvec::SmallVec;

use super::hooks::may_hold;
use super::obstacles::{hindrance, preventer};
use super::{Change, Interpreter, Obstacle, Occasion, Units, Use, bears, scaled, types};
use crate::battle::{PokemonId, RollKind};
use crate::effects::{
    Action, ActionKind, Effect, Handover, Lingering, Scale, Scope, Source, Stat, StatChanges,
    Stats, Trait, Trigger, Who, timed,
};
use crate::status::Status;
use crate::types::{Type, Typing};

/// An action of one Pokémon's doing, on another or on itself.
#[derive(Debug, Clone, Copy)]
pub struct Deed {
    pub action: Action,
    pub user: PokemonId,
    pub on: PokemonId,
    /// `None` for a move.
    pub cause: Option<Source>,
    /// HP that it takes is no price that the Pokémon chose to pay.
    pub is_harmful: bool,
    /// Its move's [`Action::Lasts`], if it has one and this can last.
    pub lasts: Option<Option<u8>>,
}

impl Deed {
    #[inline]
    pub fn new(action: Action, user: PokemonId, on: PokemonId) -> Self {
        Self {
            action,
            user,
            on,
            cause: None,
            is_harmful: user != on,
            lasts: None,
        }
    }

    /// A move's effect that falls on `on`.
    #[inline(always)]
    pub(super) fn of_move(effect: &Effect, blow: &Use, on: PokemonId) -> Self {
        let (user, on) = match (effect.action, effect.who) {
            // A user that traps itself is held by its target.
            (Action::Start(Lingering::Trapped), Who::User) => (blow.target, on),
            (Action::CopyStats, _) => (blow.user, blow.target),
            _ => (blow.user, on),
        };
        let lasts = blow
            .used
            .find(ActionKind::Lasts, |other| match other.action {
                Action::Lasts(rounds) if effect.action.can_last() => Some(rounds),
                _ => None,
            });
        Self {
            is_harmful: user != on || blow.used.is_damaging,
            lasts,
            ..Self::new(effect.action, user, on)
        }
    }

    /// In the game's own statuses, and as the recipient's ability turns it.
    #[inline(always)]
    pub(super) fn as_felt<G: Units>(mut self, game: &G) -> Self {
        let turners = Scale::Changes.kind() | Trait::Contrary.kind();
        match &mut self.action {
            Action::Inflict(status) => *status = G::status(*status),
            Action::ChangeStats(_, by) if may_hold(game, turners, self.on) => {
                *by = felt_change(game, self.on, *by);
            }
            _ => {}
        }
        self
    }

    #[inline]
    pub(super) fn occasion(self) -> Occasion<'static> {
        Occasion {
            action: Some(self.action),
            cause: self.cause,
            ..Occasion::between(self.on, self.user)
        }
    }

    /// It changes what a Pokémon has only while it is on the field.
    pub(super) fn is_about_a_stay(&self) -> bool {
        use Action::*;
        match self.action {
            Start(kind) => kind.scope() == Scope::Pokemon,
            Inflict(_) | InflictOneOf(_) | Cure(_) | Heal(_) | Hurt(_) | Drain(_) | Recoil(_)
            | Faint | End(_) | SetWeather(_) | SetTerrain(_) | Item(_) | Ability(_) => false,
            _ => true,
        }
    }
}

#[cold]
fn felt_change(game: &impl Units, on: PokemonId, by: i8) -> i8 {
    let size = scaled(
        game,
        Scale::Changes,
        &Occasion::of(on),
        by.unsigned_abs().into(),
    );
    let sign = if bears(game, on, Trait::Contrary) {
        -by.signum()
    } else {
        by.signum()
    };
    sign * size.try_into().unwrap_or(i8::MAX)
}

impl<G: Units> Interpreter<'_, '_, G> {
    /// Makes an outcome of `user`'s doing happen to `on`, or tells what prevents it.
    pub fn attempt(&mut self, action: Action, user: PokemonId, on: PokemonId) {
        self.try_deed(Deed::new(action, user, on));
    }

    pub(super) fn try_deed(&mut self, deed: Deed) {
        let felt = deed.as_felt(self.game);
        match hindrance(self.game, &felt) {
            None => self.apply(&felt),
            Some(Obstacle::NoChange) => {}
            Some(why) => self.refuse(deed, why),
        }
    }

    /// Tells why a deed does nothing, and lets a passive that stopped it answer.
    pub(super) fn refuse(&mut self, deed: Deed, why: Obstacle) {
        self.refuse_felt(deed.as_felt(self.game), why);
    }

    fn refuse_felt(&mut self, deed: Deed, why: Obstacle) {
        self.change(Change::Unaffected(deed.on, deed.action, why));
        if let Some(origin) =
            preventer(self.game, deed).filter(|by| why == Obstacle::Shield(by.source.name()))
        {
            self.foil(origin, &deed.occasion());
        }
    }

    /// For a deed [as it is felt](Deed::as_felt), which nothing hinders.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn apply(&mut self, &deed: &Deed) {
        use Action::*;
        let Deed {
            action, user, on, ..
        } = deed;
        let cause = deed.cause.map(Source::label);
        let (game, table) = (&mut *self.game, &mut *self.table);
        match action {
            Inflict(status) => self.afflict(status, deed),
            InflictOneOf(among) => {
                let face = table.die(user, RollKind::Effect, among.len() as u32);
                if let Some(picked) = among.iter().nth(face as usize - 1) {
                    self.change(Change::Picked(among, picked));
                    self.try_deed(Deed {
                        action: Inflict(picked),
                        ..deed
                    });
                }
            }
            Cure(any) => {
                (any.iter()).for_each(|status| _ = game.roster_mut().cure(on, status, table))
            }
            ChangeStats(stats, by) => self.change_stats(stats, by, deed),
            ChangeOneOf(stats, by) => {
                let has_room = |stat: &Stat| game.stat_limit(on, (*stat).into(), by).is_none();
                let among: SmallVec<[Stat; Stat::COUNT]> = stats.iter().filter(has_room).collect();
                if let Some(stat) = self.pick(user, "Stat", &among, |_, stat| stat.to_string()) {
                    self.try_deed(Deed {
                        action: ChangeStats(stat.into(), by),
                        ..deed
                    });
                }
            }
            ResetStats => game.set_stages(on, StatChanges::default(), table),
            ResetDrops => game.set_stages(
                on,
                StatChanges {
                    drops: Default::default(),
                    ..game.stages(on)
                },
                table,
            ),
            InvertStats => {
                let StatChanges { raises, drops } = game.stages(on);
                game.set_stages(
                    on,
                    StatChanges {
                        raises: drops,
                        drops: raises,
                    },
                    table,
                );
            }
            CopyStats => self.copy_stats(user, on),
            Heal(amount) => {
                let scene = game.scene(user, on);
                self.heal(on, amount.points(&scene.user, &scene.target), cause);
            }
            Hurt(amount) => {
                let scene = game.scene(user, on);
                let (amount, cause) = (
                    amount.points(&scene.user, &scene.target),
                    cause.or((on == user).then_some("the effort")),
                );
                match deed.is_harmful {
                    true => self.harm(on, amount, cause),
                    false => self.hurt(on, amount, cause),
                };
            }
            Faint => game.roster_mut().faint(on, table),
            Start(kind) => self.start(kind, deed),
            End(kinds) => {
                if game.own_obstacle(action, user, on).is_none() {
                    self.change(Change::Own(deed));
                }
                self.end(kinds, on);
            }
            SetWeather(weather) => self.set_weather(weather, deed),
            SetTerrain(terrain) => self.set_terrain(terrain, deed),
            BecomeType(kind) => self.retype(on, Typing(kind, None)),
            LoseType(kind) => self.change(Change::Retyped(on, self.game.typing(on).without(kind))),
            SwitchOut => self.change(Change::Leaves(on, Handover::Nothing)),
            BatonPass => self.change(Change::Leaves(on, Handover::Baton)),
            PassSubstitute => self.change(Change::Leaves(on, Handover::Substitute)),
            ForceSwitch => self.change(Change::ForcedOut(on)),
            Shield(_) | Item(_) | Ability(_) | DrainPp(_) => self.change(Change::Own(deed)),
            Exchange(what) => self.exchange(what, user, on),
            Retype(from) => self.retype_from(from, user, on),
            Mimic => self.mimic(user, on),
            Transform => self.transform(user, on),
            Revive => self.revive(on),
            // A share of the damage is nothing without a hit.
            Drain(_) | Recoil(_) => {}
            timed!(Use) | timed!(Aim) | timed!(Damage) => {}
        }
    }

    fn afflict(&mut self, status: Status, deed: Deed) {
        let is_proof = !types(self.game, deed.on).is_disjoint(Type::Poison | Type::Steel);
        if is_proof && matches!(status, Status::Poison | Status::BadPoison) {
            self.invokes(Trait::Corrodes, &Occasion::of(deed.user));
        }
        self.change(Change::Afflicted(deed.on, status, deed.user));
        self.fire_gear(Trigger::Affected, &deed.occasion());
    }

    fn change_stats(&mut self, stats: Stats, by: i8, deed: Deed) {
        let of = |stats| Deed {
            action: Action::ChangeStats(stats, by),
            ..deed
        };
        let bearer = Occasion::of(deed.on);
        self.invokes(Trait::Contrary, &bearer);
        self.scale(Scale::Changes, &bearer, 0);
        let kept: Stats = stats
            .iter()
            .filter(|&stat| preventer(self.game, of(stat.into())).is_some())
            .collect();
        if let Some(by) = preventer(self.game, of(kept)) {
            self.refuse_felt(of(kept), Obstacle::Shield(by.source.name()));
        }
        let has_room = |stat: &Stat| self.game.stat_limit(deed.on, (*stat).into(), by).is_none();
        let moved: Stats = (stats - kept).iter().filter(has_room).collect();
        self.change(Change::StatsMoved(deed.on, stats - kept, by));
        let history = self.game.history_mut(deed.on);
        history.stats_rose |= by > 0;
        history.stats_fell |= by < 0;
        for stat in moved {
            self.fire_gear(Trigger::Affected, &of(stat.into()).occasion());
        }
        self.tell_foes(of(moved));
    }

    #[inline]
    fn tell_foes(&mut self, deed: Deed) {
        if self.game.gear_kinds().has(Trigger::FoeAffected.kind()) {
            for foe in self.game.everyone() {
                if self.game.roster().are_foes(foe, deed.on) {
                    self.fire_gear(
                        Trigger::FoeAffected,
                        &Occasion {
                            bearer: foe,
                            other: deed.on,
                            ..deed.occasion()
                        },
                    );
                }
            }
        }
    }
}

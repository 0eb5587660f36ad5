//! Why something would do nothing. Moves, chance rolls, abilities and wild lists all ask this.

use super::calls::{callable, last_move};
use super::hooks::may_hold;
use super::outcomes::recipients;
use super::trades::{TRADED, fallen_mates, major_status, new_typings};
use super::{
    Deed, Units, Use, around, bears, elements, is_grounded, is_live, live, origin_of, types,
};
use crate::battle::{PokemonId, Side};
use crate::cold::rarely;
use crate::effects::{
    Action, ActionKind, Effect, Exchange, Flag, Hiding, Holder, Lingering, Need, Origin, Stat,
    StatChanges, Timing, Trait, Who, timed,
};
use crate::status::Status;
use crate::types::{Type, Types};

/// Why an effect does nothing to a Pokémon.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// It is of a type that is immune.
    Type(Type),
    /// It is shielded by the condition, ability or terrain of this name.
    Shield(&'static str),
    /// A whole clause: "the heavy rain puts it out".
    Because(&'static str),
    /// It is out of reach there.
    Hiding(Hiding),
    /// It has this status, which leaves no room for the new one.
    Already(Status),
    /// The stage is at the end of its scale, the top if the number is above 0.
    Limit(Stat, i8),
    /// It is so already, or there is nothing to work on. This one is not told.
    NoChange,
}

impl Obstacle {
    pub(crate) fn words(self, name: &str) -> String {
        match self {
            Self::Type(kind) => format!("{name}'s {kind} type makes it immune."),
            Self::Shield(shield) => format!("{name} is shielded by {shield}."),
            Self::Because(reason) => format!("No effect: {reason}."),
            Self::Hiding(place) => format!("{name} is {place}, out of reach."),
            Self::Already(status) => format!("{name} is already {}.", status.adjective()),
            Self::Limit(stat, by) => {
                format!(
                    "{name}'s {stat} cannot go any {}.",
                    if by > 0 { "higher" } else { "lower" }
                )
            }
            Self::NoChange => format!("No effect on {name}."),
        }
    }
}

/// Why an outcome of `user`'s doing would change nothing for `on`.
#[inline]
pub fn obstacle<G: Units>(
    game: &G,
    action: Action,
    user: PokemonId,
    on: PokemonId,
) -> Option<Obstacle> {
    hindrance(game, &Deed::new(action, user, on).as_felt(game))
}

/// As [`obstacle`], for a deed [as it is felt](Deed::as_felt).
pub(super) fn hindrance<G: Units>(game: &G, deed: &Deed) -> Option<Obstacle> {
    match deed.action {
        _ if deed.is_about_a_stay() && !game.roster().is_fighting(deed.on) => {
            Some(Obstacle::NoChange)
        }
        _ if may_hold(game, Trait::Prevents.kind(), deed.on) => guarded_hindrance(game, *deed),
        Action::ChangeStats(stats, by) => game.stat_limit(deed.on, stats, by),
        _ => futile(game, deed),
    }
}

/// A change of several stats is hindered only if each of them is.
#[cold]
fn guarded_hindrance(game: &impl Units, deed: Deed) -> Option<Obstacle> {
    let Action::ChangeStats(stats, by) = deed.action else {
        return futile(game, &deed).or_else(|| shield_against(game, deed));
    };
    let mut first = None;
    for stat in stats {
        let action = Action::ChangeStats(stat.into(), by);
        let limit = || game.stat_limit(deed.on, stat.into(), by);
        first.get_or_insert(shield_against(game, Deed { action, ..deed }).or_else(limit)?);
    }
    first
}

#[cold]
fn shield_against(game: &impl Units, deed: Deed) -> Option<Obstacle> {
    preventer(game, deed).map(|by| Obstacle::Shield(by.source.name()))
}

/// The passive that keeps a deed off.
#[inline(always)]
pub(super) fn preventer(game: &impl Units, deed: Deed) -> Option<Origin> {
    origin_of(game, Trait::Prevents, &deed.occasion())
}

#[inline(never)]
#[deny(clippy::wildcard_enum_match_arm)]
fn futile<G: Units>(game: &G, deed: &Deed) -> Option<Obstacle> {
    use Action::*;
    let (
        Deed {
            action, user, on, ..
        },
        roster,
    ) = (*deed, game.roster());
    let (climate, stages) = (&game.commons().climate, || game.stages(on));
    let changes = match action {
        Start(kind) => return start_obstacle(game, kind, user, on),
        End(kinds) if !around(game, on).is_disjoint(kinds) => true,
        End(_) | Shield(_) | Item(_) | Ability(_) | DrainPp(_) => {
            return game.own_obstacle(action, user, on);
        }
        SetWeather(weather) => return climate.resists(weather),
        SetTerrain(terrain) => terrain != climate.terrain(),
        _ if !roster.is_able(on) => false,
        Inflict(status) => {
            return game
                .status_clash(on, status)
                .or_else(|| immunity(game, status, user, on));
        }
        InflictOneOf(any) => {
            (any.iter()).any(|one| obstacle(game, Inflict(one), user, on).is_none())
        }
        Cure(any) => !roster[on].statuses.is_disjoint(any),
        Heal(_) | Drain(_) => roster[on].hp < roster[on].max_hp,
        Hurt(_) | Recoil(_) | Faint | ChangeStats(..) | CopyStats => true,
        ChangeOneOf(stats, by) => game.stat_limit(on, stats, by).is_none(),
        ResetStats | InvertStats => stages() != StatChanges::default(),
        ResetDrops => stages().drops.iter().any(|&drop| drop > 0),
        BecomeType(kind) => types(game, on) != Types::only(kind),
        LoseType(kind) => game.typing(on).has(kind),
        SwitchOut | BatonPass | PassSubstitute => roster.has_reserve(on),
        ForceSwitch => roster.has_reserve(on) || roster.is_wild(on),
        Exchange(self::Exchange::Status) => {
            return major_status(game, user).map_or(Some(Obstacle::NoChange), |one| {
                obstacle(game, Inflict(one), user, on)
            });
        }
        Exchange(self::Exchange::Sides) => (Side::BOTH.iter()).any(|&side| {
            !game
                .lingerings(Holder::Side(side))
                .set()
                .is_disjoint(TRADED)
        }),
        Exchange(self::Exchange::Stages(_) | self::Exchange::Hp) => on != user,
        Retype(from) => !new_typings(game, from, user, on).is_empty(),
        Mimic => last_move(game, on).map(G::facts).is_some_and(|last| {
            !last.flags.contains(Flag::Inimitable)
                && game
                    .moves(user)
                    .all(|(_, own)| G::facts(own).name != last.name)
        }),
        Transform => {
            on != user
                && !around(game, user).contains(Lingering::Transformed)
                && around(game, on).is_disjoint(Lingering::Transformed | Lingering::Substitute)
        }
        Revive => !fallen_mates(game, on).is_empty(),
        timed!(Use) | timed!(Aim) | timed!(Damage) => false,
    };
    unless(changes)
}

fn unless(changes: bool) -> Option<Obstacle> {
    (!changes).then_some(Obstacle::NoChange)
}

/// Why `on` cannot get a status from `user`, but for its passives and the statuses that it has now.
fn immunity<G: Units>(
    game: &G,
    status: Status,
    user: PokemonId,
    on: PokemonId,
) -> Option<Obstacle> {
    let immune = match status {
        Status::Burn | Status::DeadlyBurn => Type::Fire.into(),
        Status::Poison | Status::BadPoison if !bears(game, user, Trait::Corrodes) => {
            Type::Poison | Type::Steel
        }
        Status::Paralysis => Type::Electric.into(),
        Status::Frozen => Type::Ice.into(),
        _ => Types::empty(),
    };
    ((types(game, on) & immune).iter().next().map(Obstacle::Type))
        .or_else(|| elements::ward(game, on, status))
        .or_else(|| game.immunity(Action::Inflict(status), user, on))
}

fn start_obstacle<G: Units>(
    game: &G,
    kind: Lingering,
    user: PokemonId,
    on: PokemonId,
) -> Option<Obstacle> {
    let (roster, rule) = (game.roster(), kind.rule());
    let held = game.lingerings(Holder::of(rule.scope, on, roster));
    let has_room = held.layers(kind) < G::max_layers(kind) || rule.toggles || rule.renews;
    if !has_room
        || rule
            .adds
            .is_some_and(|added| types(game, on).contains(added))
    {
        return Some(Obstacle::NoChange);
    }
    let Some(need) = rule.needs else {
        return game.immunity(Action::Start(kind), user, on);
    };
    unless(match need {
        // A Ghost can leave whatever holds it, so what does no more than hold it fails.
        Need::Trapper if kind != Lingering::Bound && types(game, on).contains(Type::Ghost) => {
            return Some(Obstacle::Type(Type::Ghost));
        }
        Need::Trapper => roster.is_able(user),
        Need::OpenTo(status) => return obstacle(game, Action::Inflict(status), user, on),
        Need::LastMove => last_move(game, on).is_some_and(|last| {
            kind != Lingering::Encore || !G::facts(last).flags.contains(Flag::NoEncore)
        }),
        Need::Reserve => roster.can_be_relieved(on),
        Need::OffTheGround => !is_grounded(game, on) || game.hiding(on) == Some(Hiding::Air),
        Need::TurnToCome => !game.scene(user, on).target.has_acted,
    })
}

/// As [`hindrance`], with what only the move can say.
#[inline(always)]
pub(super) fn move_obstacle<G: Units>(game: &G, deed: &Deed, blow: &Use) -> Option<Obstacle> {
    let (roster, on) = (game.roster(), deed.on);
    match deed.action {
        // A hit that also pushes back must not cost the players their catch.
        Action::ForceSwitch if blow.used.is_damaging => {
            hindrance(game, deed).or(unless(roster.has_reserve(on)))
        }
        // With nobody to come in, a wish is not made, and so not paid for.
        Action::Faint if blow.used.lists(Action::Start(Lingering::HealingWish)) => {
            unless(roster.can_be_relieved(on))
        }
        // What is drained may be poison, however much HP its taker has.
        Action::Drain(_) if bears(game, blow.target, Trait::Oozes) => None,
        _ => hindrance(game, deed),
    }
}

/// Why one of a move's effects would change nothing for `on`.
#[inline(never)]
pub(super) fn effect_obstacle(
    game: &impl Units,
    effect: &Effect,
    blow: &Use,
    on: PokemonId,
) -> Option<Obstacle> {
    move_obstacle(game, &Deed::of_move(effect, blow, on).as_felt(game), blow)
}

/// Why a Support move would do nothing but cost its user, and whom that is about.
pub fn futility<G: Units>(game: &G, blow: &Use) -> Option<(PokemonId, Obstacle)> {
    let mut effects = blow.used.effects.iter();
    if let Some(why) = effects.find_map(|effect| failure(game, effect, blow)) {
        return Some((blow.user, why));
    }
    if blow.used.is_caller() && has_a_call(game, blow) {
        return None;
    }
    let mut first = None;
    for effect in blow.used.effects {
        if effect.action.timing() == Timing::Outcome && !is_paid(effect) {
            for &on in &recipients(game, effect, blow) {
                first.get_or_insert((on, effect_obstacle(game, effect, blow, on)?));
            }
        }
    }
    first.or(Some((blow.user, Obstacle::NoChange)))
}

/// A status that a move gives its user is a price too, as for Rest.
fn is_paid(effect: &Effect) -> bool {
    effect.is_price() || (effect.who == Who::User && matches!(effect.action, Action::Inflict(_)))
}

/// Why this effect makes its whole move fail.
#[inline(always)]
fn failure(game: &impl Units, effect: &Effect, blow: &Use) -> Option<Obstacle> {
    let user = blow.user;
    let is_live = || rarely(|| is_live(game, effect, user, blow.target));
    match effect.action {
        Action::Fail => unless(!is_live()),
        Action::PassSubstitute => rarely(|| unless(game.roster().has_reserve(user))),
        action @ Action::Inflict(status) if effect.who == Who::User && is_live() => {
            immunity(game, status, user, user)
                .or(shield_against(game, Deed::new(action, user, user)))
        }
        _ => None,
    }
}

#[cold]
fn has_a_call(game: &impl Units, blow: &Use) -> bool {
    let finds = |action: Action| {
        action
            .call()
            .filter(|&pick| !callable(game, pick, blow).is_empty())
    };
    live(game, blow, ActionKind::CALLS, finds).is_some()
}

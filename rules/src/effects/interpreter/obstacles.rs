//! Why something would do nothing. Moves, chance rolls, abilities and wild lists all ask this.

use super::outcomes::{reaches, recipients};
use super::{Blow, Quirk, Units, around, find_hook, is_grounded, is_live, source_of};
use crate::battle::PokemonId;
use crate::effects::{
    Action, Effect, Hiding, Holder, Hook, Lingering, Need, Scope, Source, Stat, Timing, Who, timed,
};
use crate::status::Status;
use crate::types::{Type, Typing};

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

/// Why an outcome of `user`'s doing would change nothing for `on`.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn obstacle<G: Units>(
    game: &G,
    action: Action,
    user: PokemonId,
    on: PokemonId,
) -> Option<Obstacle> {
    use Action::*;
    let roster = game.roster();
    let is_hurt = roster[on].hp < roster[on].max_hp;
    let changes = match action {
        Start(kind) => return start_obstacle(game, kind, user, on),
        End(kinds) if !around(game, on).is_disjoint(kinds) => true,
        End(_) | Shield(_) | SetWeather(_) | SetTerrain(_) | Item(_) => {
            return game.own_obstacle(action, user, on);
        }
        _ if !roster.is_able(on) => false,
        Inflict(status) => {
            return (game.status_clash(on, status)).or_else(|| ward(game, status, user, on));
        }
        InflictOneOf(any) => {
            (any.iter()).any(|one| obstacle(game, Inflict(one), user, on).is_none())
        }
        Cure(any) => !roster[on].statuses.is_disjoint(any),
        Heal(_) => is_hurt,
        Drain(_) => is_hurt || G::has(Quirk::SureSelfEffects),
        Hurt(_) | Recoil(_) | Faint => true,
        // The rest is for Pokémon on the field.
        _ if !is_within_reach(game, on) => false,
        ChangeStats(stats, by) => {
            let is_attacked = by < 0 && roster.are_foes(user, on);
            let keeper = is_attacked.then(|| source_of(game, on, Hook::KeepsStats));
            return (keeper.flatten().map(shield)).or_else(|| game.stat_limit(on, stats, by));
        }
        ResetStats => game.stages(on) != G::Stages::default(),
        ResetDrops => game.stages(on) != G::without_drops(game.stages(on)),
        CopyStats => game.stages(on) != game.stages(user),
        BecomeType(kind) => game.typing(on) != Typing(kind, None),
        LoseType(kind) => game.typing(on).has(kind),
        SwitchOut | BatonPass => roster.has_reserve(on),
        ForceSwitch => match source_of(game, on, Hook::Anchors) {
            Some(anchor) => return Some(shield(anchor)),
            None => roster.has_reserve(on) || roster.is_wild(on),
        },
        timed!(Use) | timed!(Aim) | timed!(Damage) => false,
    };
    unless(changes)
}

fn unless(changes: bool) -> Option<Obstacle> {
    (!changes).then_some(Obstacle::NoChange)
}

fn shield(source: Source) -> Obstacle {
    Obstacle::Shield(source.name())
}

fn is_within_reach<G: Units>(game: &G, on: PokemonId) -> bool {
    let roster = game.roster();
    roster.is_fighting(on) || (G::has(Quirk::ReachesTheBench) && roster.is_able(on))
}

/// Why `on` cannot get a status from `user`, whatever statuses it has now.
fn ward<G: Units>(game: &G, status: Status, user: PokemonId, on: PokemonId) -> Option<Obstacle> {
    let immune: &[Type] = match status {
        Status::Burn => &[Type::Fire],
        Status::Poison | Status::BadPoison => &[Type::Poison, Type::Steel],
        Status::Paralysis => &[Type::Electric],
        Status::Frozen => &[Type::Ice],
        _ => &[],
    };
    if let Some(&kind) = immune.iter().find(|&&kind| game.typing(on).has(kind)) {
        return Some(Obstacle::Type(kind));
    }
    let wards =
        |_, hook: &Hook| matches!(hook, Hook::PreventsFromFoes(any) if any.contains(status));
    let safeguard = find_hook(game, on, wards).filter(|_| game.roster().are_foes(user, on));
    let first = safeguard.filter(|_| G::has(Quirk::NamesSafeguardFirst));
    let source = first.or_else(|| preventer(game, status, on)).or(safeguard);
    (source.map(shield)).or_else(|| game.immunity(Action::Inflict(status), user, on))
}

pub(super) fn preventer(game: &impl Units, status: Status, on: PokemonId) -> Option<Source> {
    let prevents = |_, hook: &Hook| matches!(hook, Hook::Prevents(any) if any.contains(status));
    find_hook(game, on, prevents)
}

fn start_obstacle<G: Units>(
    game: &G,
    kind: Lingering,
    user: PokemonId,
    on: PokemonId,
) -> Option<Obstacle> {
    let (roster, rule) = (game.roster(), kind.rule());
    let held = game.lingerings(Holder::of(rule.scope, on, roster));
    let has_room = held.layers(kind) < G::max_layers(kind)
        || (rule.toggles && !G::has(Quirk::NoToggling))
        || (kind.is_brief() && G::has(Quirk::RestartsGuards));
    if !has_room || (rule.scope == Scope::Pokemon && !is_within_reach(game, on)) {
        return Some(Obstacle::NoChange);
    }
    let Some(need) = rule.needs else {
        return game.immunity(Action::Start(kind), user, on);
    };
    unless(match need {
        Need::Trapper if G::has(Quirk::TrapsAnyone) => true,
        Need::Trapper if game.typing(on).has(Type::Ghost) => {
            return Some(Obstacle::Type(Type::Ghost));
        }
        Need::Trapper => roster.is_able(user),
        Need::OpenTo(status) if G::has(Quirk::DrowsyWhileAsleep) => {
            return ward(game, status, user, on);
        }
        Need::OpenTo(status) => return obstacle(game, Action::Inflict(status), user, on),
        Need::LastMove => game.history(on).last_slot.is_some(),
        Need::Reserve => {
            roster.has_reserve(on) && (roster.is_fighting(on) || G::has(Quirk::ReachesTheBench))
        }
        Need::OffTheGround => !is_grounded(game, on) || game.hiding(on) == Some(Hiding::Air),
    })
}

/// As [`obstacle`], with what only the move can say.
pub(super) fn move_obstacle<G: Units>(
    game: &G,
    effect: &Effect,
    blow: Blow<&G::Move>,
    on: PokemonId,
) -> Option<Obstacle> {
    let (roster, used) = (game.roster(), G::facts(blow.used));
    let (user, on) = blow.parties(effect, on);
    let plain = obstacle(game, effect.action, user, on);
    let wishes = |one: &Effect| one.action == Action::Start(Lingering::HealingWish);
    match effect.action {
        // A hit that also pushes back must not cost the players their catch.
        Action::ForceSwitch if used.is_damaging && G::has(Quirk::WildTargetsStopPushes) => {
            unless(!roster.is_wild(blow.target)).or(plain)
        }
        Action::ForceSwitch if used.is_damaging => plain.or(unless(roster.has_reserve(on))),
        // With nobody to come in, a wish is not made, and so not paid for.
        Action::Faint if !G::has(Quirk::PaysForAnyWish) && used.effects.iter().any(wishes) => {
            unless(roster.can_be_relieved(on))
        }
        _ => plain,
    }
}

/// Why a Support move would do nothing but cost its user, and whom that is about.
pub fn futility<G: Units>(game: &G, blow: Blow<&G::Move>) -> Option<(PokemonId, Obstacle)> {
    let Blow { user, target, used } = blow;
    let (mut first, mut works) = (None, false);
    for effect in G::facts(used).effects {
        let is_live = || is_live(game, effect, user, target);
        match (effect.action, effect.who) {
            (Action::Fail, _) if is_live() => return Some((user, Obstacle::NoChange)),
            (Action::CopyLastMove, _) => works |= is_live(),
            (Action::Inflict(status), Who::User) if G::has(Quirk::OwnStatusIsAPrice) => {
                if let Some(ward) = ward(game, status, user, user).filter(|_| is_live()) {
                    return Some((user, ward));
                }
            }
            (action, _) if works || effect.is_price() || action.timing() != Timing::Outcome => {}
            _ => {
                for on in recipients(game, effect, blow) {
                    if reaches(game, effect, user, on) {
                        let found = move_obstacle(game, effect, blow, on);
                        works |= found.is_none();
                        first = first.or(found.map(|found| (on, found)));
                    }
                }
            }
        }
    }
    (!works).then(|| first.unwrap_or((user, Obstacle::NoChange)))
}

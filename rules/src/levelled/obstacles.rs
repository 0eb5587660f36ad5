//! Why something would do nothing. Moves, chance rolls and wild lists all ask the same questions.

use super::{Few, MAJOR, MAX_STAGE, Mechanics, Plan, Variant};
use crate::battle::{PokemonId, Role};
use crate::dex::MoveData;
use crate::effects::{
    Action, Category, Effect, Fighter, Flag, Hiding, Lingering, Scene, Scope, Stat, Timing, Who,
};
use crate::status::Status;
use crate::types::{Effectiveness, Type, Typing};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// It is of a type that is immune.
    Type(Type),
    /// It is shielded by the condition, ability or terrain of this name.
    Shield(&'static str),
    /// A whole clause: "the heavy rain puts it out".
    Because(&'static str),
    Hiding(Hiding),
    Already(Status),
    /// The stage is at the end of its scale, the top if the number is above 0.
    Limit(Stat, i8),
    NoChange,
}

/// The facts that a move's conditions ask about.
pub fn scene<G: Mechanics>(game: &G, user: PokemonId, target: PokemonId) -> Scene {
    let arena = game.arena();
    let fighter = |id: PokemonId| {
        let (pokemon, combatant) = (&arena.roster[id], &arena[id]);
        let (stay, history) = (&combatant.stay, combatant.stay.history);
        let last_loss = arena.last_loss[pokemon.side.index()];
        Fighter {
            hp: pokemon.hp,
            max_hp: pokemon.max_hp,
            level: combatant.level(),
            speed: game.speed(id).max(1).unsigned_abs(),
            weight: combatant.sheet.species.weight,
            typing: Some(combatant.typing()),
            statuses: pokemon.statuses,
            lingering: stay.lingering.set(),
            hiding: stay.hiding,
            raises: stay
                .stages
                .iter()
                .map(|&stage| stage.max(0).unsigned_abs())
                .sum(),
            holds_item: game.holds_item(id),
            hurt_this_round: history.last_hit.is_some(),
            has_acted: history.acted_this_round,
            about_to_attack: stay.plan == Some(Plan::Attack) && !history.acted_this_round,
            switching_out: stay.plan == Some(Plan::Switch),
            first_turn: !history.had_a_turn,
            last_move_failed: history.failed,
            ally_fainted_last_round: last_loss.is_some_and(|round| round + 1 == arena.roster.round),
        }
    };
    Scene {
        user: fighter(user),
        target: fighter(target),
        weather: game.weather(),
        terrain: game.terrain(),
        streak: arena[user].stay.history.streak,
        stockpile: arena[user].stay.lingering.layers(Lingering::Stockpile),
        previous_move: arena.last_flags,
    }
}

/// The game runs the effect, and its conditions hold now.
pub(super) fn is_live<G: Mechanics>(
    game: &G,
    effect: &Effect,
    user: PokemonId,
    target: PokemonId,
) -> bool {
    G::Variant::runs(effect) && effect.applies(|| scene(game, user, target))
}

pub fn is_grounded<G: Mechanics>(game: &G, pokemon: PokemonId) -> bool {
    airborne(game, pokemon, game.lift(pokemon)).is_none()
}

fn airborne<G: Mechanics>(
    game: &G,
    pokemon: PokemonId,
    lift: Option<&'static str>,
) -> Option<Obstacle> {
    let it = &game.arena()[pokemon];
    if game.arena().field.has(Lingering::Gravity)
        || it.has(Lingering::Grounded)
        || it.has(Lingering::Ingrain)
    {
        None
    } else if it.typing().has(Type::Flying) {
        Some(Obstacle::Type(Type::Flying))
    } else {
        let magnet = it
            .has(Lingering::MagnetRise)
            .then(|| Lingering::MagnetRise.into());
        magnet.or(lift).map(Obstacle::Shield)
    }
}

/// The steps of the type chart for a move of type `kind`, or why the target is immune to it.
pub fn matchup<G: Mechanics>(
    game: &G,
    data: &MoveData,
    kind: Type,
    target: PokemonId,
) -> Result<i8, Obstacle> {
    let typing = game.arena()[target].typing();
    if data.flags.contains(Flag::Powder) && typing.has(Type::Grass) {
        return Err(Obstacle::Type(Type::Grass));
    }
    if !data.is_damaging() && !data.flags.contains(Flag::TypeChecked) {
        return Ok(0);
    }
    if kind == Type::Ground {
        let lift = game
            .lift(target)
            .filter(|_| !data.flags.contains(Flag::IgnoresAbility));
        airborne(game, target, lift).map_or(Ok(()), Err)?;
    }
    let step = |own: Type| match kind.against(Typing(own, None)) {
        _ if has_action(data, Action::StrongAgainst(own)) => Ok(1),
        // Whatever is immune to Ground has been brought down by now.
        Effectiveness::Immune if kind == Type::Ground => Ok(0),
        Effectiveness::Immune => Err(Obstacle::Type(own)),
        Effectiveness::Steps(steps) => Ok(steps),
    };
    typing.iter().map(step).sum()
}

pub fn has_action(data: &MoveData, action: Action) -> bool {
    data.effects.iter().any(|effect| effect.action == action)
}

/// The condition that keeps a Pokémon from using one of its moves.
pub fn barred<G: Mechanics>(game: &G, pokemon: PokemonId, slot: u8) -> Option<Lingering> {
    let arena = game.arena();
    let (it, data) = (&arena[pokemon], arena[pokemon].move_data(slot)?);
    let own = it.stay.lingering.set().iter().find(|&kind| match kind {
        Lingering::Taunt => data.category == Category::Support,
        Lingering::Torment => it.stay.history.last_slot == Some(slot),
        Lingering::Disable => it.stay.lingering.link(kind) == Some(slot),
        Lingering::Encore => it.stay.lingering.link(kind) != Some(slot),
        Lingering::Silenced => data.flags.contains(Flag::Sound),
        _ => false,
    });
    let weighed_down = arena.field.has(Lingering::Gravity) && data.flags.contains(Flag::Airborne);
    let seals = |foe: PokemonId| {
        arena[foe].has(Lingering::Imprison)
            && arena[foe].moves().any(|(_, known)| known.name == data.name)
    };
    own.or(weighed_down.then_some(Lingering::Gravity))
        .or_else(|| {
            arena
                .roster
                .foes_of(pokemon)
                .any(seals)
                .then_some(Lingering::Imprison)
        })
}

/// Why a Pokémon cannot get a status from `source`, whatever statuses it has now.
pub(super) fn status_ward<G: Mechanics>(
    game: &G,
    pokemon: PokemonId,
    status: Status,
    source: PokemonId,
) -> Option<Obstacle> {
    let arena = game.arena();
    let immune: &[Type] = match status {
        Status::Burn => &[Type::Fire],
        Status::Poison | Status::BadPoison => &[Type::Poison, Type::Steel],
        Status::Paralysis => &[Type::Electric],
        Status::Frozen => &[Type::Ice],
        _ => &[],
    };
    if let Some(&kind) = immune
        .iter()
        .find(|&&kind| arena[pokemon].typing().has(kind))
    {
        return Some(Obstacle::Type(kind));
    }
    let shield = match status {
        Status::Sleep if arena[pokemon].has(Lingering::Insomnia) => Lingering::Insomnia,
        Status::Sleep if arena.field.has(Lingering::Uproar) => Lingering::Uproar,
        Status::Flinch | Status::Infatuation => return game.wards(pokemon, status, source),
        _ if arena.are_foes(pokemon, source)
            && arena.side_of(pokemon).has(Lingering::Safeguard) =>
        {
            Lingering::Safeguard
        }
        _ => return game.wards(pokemon, status, source),
    };
    Some(Obstacle::Shield(shield.into()))
}

pub(super) fn stage_obstacle<G: Mechanics>(
    game: &G,
    pokemon: PokemonId,
    stat: Stat,
    by: i8,
    source: PokemonId,
) -> Option<Obstacle> {
    let arena = game.arena();
    if by < 0 && arena.are_foes(pokemon, source) && arena.side_of(pokemon).has(Lingering::Mist) {
        return Some(Obstacle::Shield(Lingering::Mist.into()));
    }
    (arena[pokemon].stage(stat) == MAX_STAGE * by.signum()).then_some(Obstacle::Limit(stat, by))
}

/// Why an outcome of `user`'s doing would change nothing for `on`.
pub fn obstacle<G: Mechanics>(
    game: &G,
    action: Action,
    user: PokemonId,
    on: PokemonId,
) -> Option<Obstacle> {
    let arena = game.arena();
    let (pokemon, it) = (&arena.roster[on], &arena[on]);
    let has_bench = || arena.roster.bench(pokemon.trainer).next().is_some();
    let changes = match action {
        Action::Start(kind) => return start_obstacle(game, kind, user, on),
        Action::End(kinds) => {
            let present = it.stay.lingering.set() | arena.side_of(on).set() | arena.field.set();
            !present.is_disjoint(kinds)
        }
        Action::SetWeather(_) | Action::SetTerrain(_) | Action::Item(_) => {
            return game.own_obstacle(action, user, on);
        }
        _ if !arena.roster.is_able(on) => false,
        Action::Inflict(status) => {
            let rivals = if MAJOR.contains(status) {
                MAJOR
            } else {
                status.into()
            };
            let present = (pokemon.statuses & rivals)
                .iter()
                .next()
                .map(Obstacle::Already);
            return present.or_else(|| status_ward(game, on, status, user));
        }
        Action::InflictOneOf(statuses) => statuses
            .iter()
            .any(|one| obstacle(game, Action::Inflict(one), user, on).is_none()),
        Action::ChangeStats(stats, by) => {
            let each = stats
                .iter()
                .map(|stat| stage_obstacle(game, on, stat, by, user));
            return each.reduce(|first, next| next.and(first)).flatten();
        }
        Action::Cure(statuses) => !pokemon.statuses.is_disjoint(statuses),
        Action::ResetStats => it.stay.stages.iter().any(|&stage| stage != 0),
        Action::ResetDrops => it.stay.stages.iter().any(|&stage| stage < 0),
        Action::CopyStats => it.stay.stages != arena[user].stay.stages,
        Action::Heal(_) => pokemon.hp < pokemon.max_hp,
        Action::BecomeType(kind) => it.typing() != Typing(kind, None),
        Action::LoseType(kind) => it.typing().has(kind),
        Action::SwitchOut | Action::BatonPass => has_bench(),
        Action::ForceSwitch if it.has(Lingering::Ingrain) => {
            return Some(Obstacle::Shield(Lingering::Ingrain.into()));
        }
        Action::ForceSwitch => has_bench() || arena.roster.trainer_of(on).role == Role::Wild,
        _ => true,
    };
    (!changes).then_some(Obstacle::NoChange)
}

fn start_obstacle<G: Mechanics>(
    game: &G,
    kind: Lingering,
    user: PokemonId,
    on: PokemonId,
) -> Option<Obstacle> {
    let arena = game.arena();
    let it = &arena[on];
    let has_room = match kind.scope() {
        Scope::Pokemon => arena.roster.is_able(on) && it.stay.lingering.can_start(kind),
        Scope::Side => arena.side_of(on).can_start(kind),
        // A second Trick Room undoes the first.
        Scope::Field => arena.field.can_start(kind) || kind == Lingering::TrickRoom,
    };
    let starts = match kind {
        _ if !has_room => false,
        _ if Lingering::PROTECTIVE.contains(kind)
            && (it.stay.history.guarded || it.stay.history.began_guarded) =>
        {
            return Some(Obstacle::Because("it cannot protect itself twice in a row"));
        }
        Lingering::Trapped | Lingering::Bound if it.typing().has(Type::Ghost) => {
            return Some(Obstacle::Type(Type::Ghost));
        }
        Lingering::Trapped | Lingering::Bound => arena.roster.is_able(user),
        Lingering::Drowsy => return status_ward(game, on, Status::Sleep, user),
        Lingering::Disable | Lingering::Encore => it.stay.history.last_slot.is_some(),
        Lingering::HealingWish => arena
            .roster
            .bench(arena.roster[on].trainer)
            .next()
            .is_some(),
        Lingering::Grounded => !is_grounded(game, on) || it.stay.hiding == Some(Hiding::Air),
        _ => true,
    };
    (!starts).then_some(Obstacle::NoChange)
}

/// Those on whom an effect falls, other than later attackers.
pub(super) fn recipients<G: Mechanics>(
    game: &G,
    who: Who,
    user: PokemonId,
    target: PokemonId,
) -> Few<PokemonId> {
    let roster = &game.arena().roster;
    match who {
        Who::Target => [target].into_iter().collect(),
        Who::User => [user].into_iter().collect(),
        Who::Party => roster.trainer_of(user).team().collect(),
        Who::Everyone => roster.fighters().collect(),
        Who::Attacker => Few::new(),
    }
}

/// Why a Support move would do nothing but cost its user, and whom that is about.
pub(super) fn futility<G: Mechanics>(
    game: &G,
    data: &MoveData,
    user: PokemonId,
    target: PokemonId,
) -> Option<(PokemonId, Obstacle)> {
    let mut first = None;
    let mut works = false;
    for effect in data
        .effects
        .iter()
        .filter(|effect| is_live(game, effect, user, target))
    {
        match (effect.action, effect.who) {
            (Action::Fail, _) => return Some((user, Obstacle::NoChange)),
            (Action::CopyLastMove, _) => works = true,
            _ if effect.is_price() => {}
            // The status is the price of the rest, as for Rest.
            (Action::Inflict(status), Who::User) => {
                if let Some(ward) = status_ward(game, user, status, user) {
                    return Some((user, ward));
                }
            }
            (action, who) if action.timing() == Timing::Outcome => {
                for on in recipients(game, who, user, target) {
                    let found = obstacle(game, action, user, on);
                    works |= found.is_none();
                    first = first.or(found.map(|found| (on, found)));
                }
            }
            _ => {}
        }
    }
    (!works).then(|| first.unwrap_or((user, Obstacle::NoChange)))
}

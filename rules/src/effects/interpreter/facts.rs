//! Whether a move's condition or a hook's test holds just now.

use super::{
    Occasion, Units, around, bears, is_grounded, is_powder_proof, terrain_under, types, weather,
};
use crate::battle::PokemonId;
use crate::effects::{
    Action, Category, Clause, Condition, Effect, Fact, Gauge, ItemFate, Source, Stat, Test, Trait,
    Who,
};

/// The game runs the effect, and its conditions hold now.
#[inline]
pub fn is_live<G: Units>(game: &G, effect: &Effect, user: PokemonId, target: PokemonId) -> bool {
    G::runs(effect) && (!effect.is_conditional() || conditions_hold(game, effect, user, target))
}

#[inline(never)]
fn conditions_hold(game: &impl Units, effect: &Effect, user: PokemonId, target: PokemonId) -> bool {
    let holds = |condition| holds(game, condition, user, target);
    effect.when.is_none_or(holds) && !effect.unless.is_some_and(holds)
}

pub fn holds(game: &impl Units, condition: Condition, user: PokemonId, target: PokemonId) -> bool {
    let pair = |who| {
        if who == Who::User {
            (user, target)
        } else {
            (target, user)
        }
    };
    let roster = game.roster();
    match condition {
        Condition::That(who, fact) => is_so(game, fact, pair(who)),
        // A scene has room for two types, and a Pokémon can have three.
        Condition::IsType(who, kind) => types(game, pair(who).0).contains(kind),
        // The commonest are answered without the cost of a scene.
        Condition::Has(who, kind) => around(game, pair(who).0).contains(kind),
        Condition::TargetHiding(place) => game.hiding(target) == Some(place),
        Condition::HasStatus(who, any) => !roster[pair(who).0].statuses.is_disjoint(any),
        Condition::HpAtMost(who, share) => {
            share.covers(roster[pair(who).0].hp, roster[pair(who).0].max_hp)
        }
        Condition::Weather(any) => weather(game).is_some_and(|now| any.contains(now)),
        _ => condition.holds(&game.scene(user, target)),
    }
}

fn is_so<G: Units>(game: &G, fact: Fact, (it, other): (PokemonId, PokemonId)) -> bool {
    let (roster, history) = (game.roster(), game.history(it));
    let score = |pokemon, stat| u64::from(game.score(pokemon, stat));
    match fact {
        Fact::StatsRose => history.stats_rose,
        Fact::StatsFell => history.stats_fell,
        Fact::HitPhysically => game.last_hit(it) == Some(Category::Physical),
        Fact::IsAlly => !roster.are_foes(it, other),
        Fact::SharesType => !types(game, it).is_disjoint(types(game, other)),
        Fact::Airborne => !is_grounded(game, it),
        Fact::StandsOn(terrain) => terrain_under(game, it) == Some(terrain),
        Fact::StandsOnTerrain => terrain_under(game, it).is_some(),
        Fact::Species(number) => game.number(it) == number,
        Fact::UsedAllOthers => {
            let asks = |effect: &Effect| effect.unless == Some(Condition::That(Who::User, fact));
            let mut others = game
                .moves(it)
                .filter(|(_, known)| !G::facts(known).effects.iter().any(asks))
                .peekable();
            others.peek().is_some()
                && others.all(|(slot, _)| {
                    history
                        .used
                        .checked_shr(slot.into())
                        .is_some_and(|bits| bits & 1 == 1)
                })
        }
        Fact::Repeats => history.streak > 0,
        Fact::Rolled(from, to) => (from..=to).contains(&history.face),
        Fact::FacesSeveral => roster.foes_of(it).nth(1).is_some(),
        Fact::FavoursAttack => score(it, Stat::Attack) > score(it, Stat::SpecialAttack),
        Fact::OpenToBlows => {
            score(other, Stat::Attack) * score(it, Stat::SpecialDefense)
                > score(other, Stat::SpecialAttack) * score(it, Stat::Defense)
        }
        Fact::AboutToRush => (game.coming_move(it).map(G::facts))
            .is_some_and(|coming| coming.is_damaging && super::priority(game, it, || coming) > 0),
        Fact::Polarised => bears(game, it, Trait::Polar),
        Fact::OnLastHp => roster[it].hp == 1,
        Fact::FullyEvolved => !game.own_test(Test::CanEvolve, &Occasion::of(it)),
        Fact::Uncharmed | Fact::AteBerry | Fact::HoldsBerry | Fact::HoldsLooseItem => {
            game.own_fact(fact, it, other)
        }
    }
}

/// The power that a gauge gives a move whose listed power is `base`.
pub fn power_by(
    game: &impl Units,
    gauge: Gauge,
    base: u16,
    user: PokemonId,
    target: PokemonId,
) -> u16 {
    gauge.power(base, reading(game, gauge, user, target))
}

fn reading(game: &impl Units, gauge: Gauge, user: PokemonId, target: PokemonId) -> u16 {
    let roster = game.roster();
    match gauge {
        Gauge::Fallen => roster
            .trainer_of(user)
            .team()
            .map(|mate| u16::from(roster[mate].hp == 0))
            .sum(),
        Gauge::HitsTaken => {
            let mut counts = game.commons().hits_taken.iter();
            counts
                .find(|(of, _)| *of == user)
                .map_or(0, |&(_, hits)| hits.into())
        }
        Gauge::TargetRaises => game.stages(target).raises.into_iter().map(u16::from).sum(),
        Gauge::Friendship | Gauge::Resentment | Gauge::Thrown | Gauge::Gift | Gauge::PpLeft => {
            game.own_reading(gauge, user)
        }
    }
}

pub(super) fn passes(game: &impl Units, clause: &Clause, at: &Occasion) -> bool {
    (clause.tests.iter().flatten()).all(|&(test, result)| is_met(game, test, at) == result)
}

fn is_met(game: &impl Units, test: Test, at: &Occasion) -> bool {
    use Action::*;
    let Occasion {
        bearer,
        other,
        action,
        ..
    } = *at;
    match test {
        Test::Is(condition) => holds(game, condition, bearer, other),
        Test::Move(moves) => at.used.is_some_and(|used| moves.include(used)),
        Test::OwnType => at
            .used
            .is_some_and(|used| types(game, bearer).contains(used.kind)),
        Test::Against(kind) => at.against == Some(kind),
        Test::Does(wanted) => action == Some(wanted),
        Test::Inflicts(any) => matches!(action, Some(Inflict(status)) if any.contains(status)),
        Test::Lowers(any) => {
            matches!(action, Some(ChangeStats(stats, ..0)) if !any.is_disjoint(stats))
        }
        Test::Raises => matches!(action, Some(ChangeStats(_, 1..))),
        Test::Heals => matches!(action, Some(Heal(_) | Drain(_))),
        Test::Starts(any) => matches!(action, Some(Start(kind)) if any.contains(kind)),
        Test::SetsTerrain => matches!(action, Some(SetTerrain(Some(_)))),
        Test::TakesItem => {
            use ItemFate::*;
            matches!(
                action,
                Some(Item(KnockOff | Steal | EatBerry | BurnBerry | Swap))
            )
        }
        Test::From(name) => at.cause.is_some_and(|cause| cause.name() == name),
        Test::ByFoe => game.roster().are_foes(bearer, other),
        Test::ByOther => bearer != other,
        Test::Infiltrated => at.cause.is_none() && bears(game, other, Trait::Infiltrates),
        Test::OtherIsPowderProof => is_powder_proof(game, other),
        Test::AnyType(any) => !types(game, bearer).is_disjoint(any),
        Test::Bears(wanted) => bears(game, bearer, wanted),
        Test::Ability(name) => {
            game.gear(bearer)[0].is_some_and(|own| own.source == Source::Ability(name))
        }
        Test::Reads(gauge, figure) => reading(game, gauge, bearer, other) == figure,
        Test::Streak(turns) => game.history(bearer).streak.min(5) == turns,
        Test::OtherIsNew
        | Test::New
        | Test::FoesAreFrail
        | Test::SpentBerry
        | Test::SameGender
        | Test::Species(_)
        | Test::CanEvolve
        | Test::Best(_) => game.own_test(test, at),
    }
}

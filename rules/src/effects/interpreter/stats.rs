//! A Pokémon's figures, where something has swapped, shared or copied them.

use enumset::enum_set;

use super::{Occasion, Units, around, may_linger, scaled};
use crate::battle::PokemonId;
use crate::effects::Lingering::{
    GuardSplit, PowerSplit, PowerTrick, SpeedSwap, Transformed, WonderRoom,
};
use crate::effects::{Holder, Lingering, LingeringSet, Scale, Scene, Stat};
use crate::status::MAJOR;

/// In tenths of a kilogram.
const LIGHTENED_BY: u16 = 1000;
const ALTERING: LingeringSet =
    enum_set!(WonderRoom | PowerTrick | PowerSplit | GuardSplit | SpeedSwap | Transformed);

/// The stat whose figure stands in this one's place.
#[inline(always)]
pub fn swapped(game: &impl Units, pokemon: PokemonId, stat: Stat) -> Stat {
    if !may_linger(game) {
        return stat;
    }
    let present = around(game, pokemon);
    let swap = |stat, kind, one, other| match stat {
        _ if !present.contains(kind) => stat,
        _ if stat == one => other,
        _ if stat == other => one,
        _ => stat,
    };
    let stat = swap(stat, WonderRoom, Stat::Defense, Stat::SpecialDefense);
    swap(stat, PowerTrick, Stat::Attack, Stat::Defense)
}

fn linked(game: &impl Units, pokemon: PokemonId, kind: Lingering) -> Option<PokemonId> {
    game.lingerings(Holder::Pokemon(pokemon))
        .link(kind)
        .map(PokemonId)
}

/// Whose figures a Pokémon has: its own, unless it has transformed.
#[inline]
pub fn likeness(game: &impl Units, pokemon: PokemonId) -> PokemonId {
    linked(game, pokemon, Transformed).unwrap_or(pokemon)
}

/// A stat before its stages. `on_sheet` gives it as anyone's sheet has it.
#[inline(always)]
pub fn base_score(
    game: &impl Units,
    pokemon: PokemonId,
    stat: Stat,
    on_sheet: impl Fn(PokemonId, Stat) -> u32,
) -> u32 {
    if !may_linger(game) {
        return on_sheet(pokemon, stat);
    }
    altered_score(game, pokemon, stat, on_sheet)
}

#[cold]
fn altered_score(
    game: &impl Units,
    pokemon: PokemonId,
    stat: Stat,
    on_sheet: impl Fn(PokemonId, Stat) -> u32,
) -> u32 {
    if around(game, pokemon).is_disjoint(ALTERING) {
        return on_sheet(pokemon, stat);
    }
    let of = |one| on_sheet(likeness(game, one), swapped(game, one, stat));
    let mean = |kind| linked(game, pokemon, kind).map(|other| (of(pokemon) + of(other)) / 2);
    let shared = match stat {
        Stat::Attack | Stat::SpecialAttack => mean(PowerSplit),
        Stat::Defense | Stat::SpecialDefense => mean(GuardSplit),
        Stat::Speed => linked(game, pokemon, SpeedSwap).map(of),
        _ => None,
    };
    shared.unwrap_or_else(|| of(pokemon))
}

/// The game's scene with these speeds, and with each weight as it stands.
pub fn full_scene(
    game: &impl Units,
    user: PokemonId,
    target: PokemonId,
    speed: impl Fn(PokemonId) -> u32,
) -> Scene {
    let mut scene = game.scene(user, target);
    for (fighter, pokemon) in [(&mut scene.user, user), (&mut scene.target, target)] {
        let layers = game
            .lingerings(Holder::Pokemon(pokemon))
            .layers(Lingering::Lightened);
        let lightened = fighter
            .weight
            .saturating_sub(LIGHTENED_BY * u16::from(layers));
        let weight = scaled(
            game,
            Scale::Weight,
            &Occasion::of(pokemon),
            lightened.max(1).into(),
        );
        (fighter.speed, fighter.weight) = (speed(pokemon), weight.try_into().unwrap_or(u16::MAX));
    }
    scene
}

/// How many of its team can fight and have no major status. It always counts itself.
pub fn healthy_mates(game: &impl Units, user: PokemonId) -> u8 {
    let roster = game.roster();
    let joins = |&mate: &PokemonId| {
        mate == user || (roster.is_able(mate) && roster[mate].statuses.is_disjoint(MAJOR))
    };
    roster.trainer_of(user).team().filter(joins).count() as u8
}

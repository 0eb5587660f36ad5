//! What a levelled game can ask about a battle as it stands.

use super::{Mechanics, Obstacle, Plan, Variant};
use crate::battle::PokemonId;
use crate::dex::MoveData;
use crate::effects::{
    self, Action, BattleState, Blow, Fighter, Lingering, Scene, Source, around, likeness,
};
use crate::types::Type;

/// The facts that a move's conditions ask about.
pub fn scene<G: Mechanics>(game: &G, user: PokemonId, target: PokemonId) -> Scene {
    effects::full_scene(game, user, target, |one| {
        game.speed(one).max(1).unsigned_abs()
    })
}

/// [`BattleState::scene`].
pub(super) fn glance<G: Mechanics>(game: &G, user: PokemonId, target: PokemonId) -> Scene {
    let arena = game.arena();
    let fighter = |id: PokemonId| {
        let (pokemon, combatant) = (&arena.roster[id], &arena[id]);
        let (stay, history) = (&combatant.stay, combatant.stay.history);
        let last_loss = arena.last_loss[pokemon.side.index()];
        Fighter {
            hp: pokemon.hp,
            max_hp: pokemon.max_hp,
            level: combatant.level(),
            speed: 0,
            weight: arena[likeness(game, id)].sheet.species.weight,
            typing: Some(combatant.typing()),
            statuses: pokemon.statuses,
            lingering: around(game, id),
            hiding: stay.hiding,
            raises: stay
                .stages
                .iter()
                .map(|&stage| stage.max(0).unsigned_abs())
                .sum(),
            holds_item: game.holds_item(id),
            hurt_this_round: history.last_hit.is_some(),
            has_acted: history.acted_this_round,
            about_to_attack: (stay.plan == Some(Plan::Attack) && !history.acted_this_round)
                || (!G::SIMULTANEOUS && game.coming_move(id).is_some_and(MoveData::is_damaging)),
            switching_out: stay.plan == Some(Plan::Switch),
            first_turn: !history.moves.had_a_turn,
            last_move_failed: history.moves.failed,
            ally_fainted_last_round: last_loss.is_some_and(|round| round + 1 == arena.roster.round),
        }
    };
    Scene {
        user: fighter(user),
        target: fighter(target),
        weather: game.weather(),
        terrain: game.terrain(),
        streak: arena[user].stay.history.moves.streak,
        stockpile: arena[user].stay.lingering.layers(Lingering::Stockpile),
        previous_move: arena.last_flags,
    }
}

pub fn is_grounded<G: Mechanics>(game: &G, pokemon: PokemonId) -> bool {
    effects::is_grounded(game, pokemon)
}

/// The steps of the type chart for a move of type `kind`, or why the target is immune to it.
pub fn matchup<G: Mechanics>(
    game: &G,
    data: &MoveData,
    kind: Type,
    target: PokemonId,
) -> Result<i8, Obstacle> {
    let user = game.arena().roster.foes_of(target).next().unwrap_or(target);
    effects::matchup(game, &Blow::new(user, target, data.facts().typed(kind)))
}

#[inline(always)]
pub fn has_action(data: &MoveData, action: Action) -> bool {
    data.effects.iter().any(|effect| effect.action.is(action))
}

/// The condition that keeps a Pokémon from using one of its moves. An ability or an item counts as
/// [`Lingering::Disable`].
#[inline(always)]
pub fn barred<G: Mechanics>(game: &G, pokemon: PokemonId, slot: u8) -> Option<Lingering> {
    Some(match effects::barred(game, pokemon, slot)? {
        Source::Lingering(kind) => kind,
        Source::Ability(_) | Source::Item(_) => Lingering::Disable,
    })
}

/// The move is in the game, and all of it runs.
pub(super) fn automates<V: Variant>(data: &MoveData) -> bool {
    data.is_automated(V::runs) && data.facts().lacks(V::EXTRAS).is_none()
}

/// Why an outcome of `user`'s doing would change nothing for `on`.
pub fn obstacle<G: Mechanics>(
    game: &G,
    action: Action,
    user: PokemonId,
    on: PokemonId,
) -> Option<Obstacle> {
    effects::obstacle(game, action, user, on)
}

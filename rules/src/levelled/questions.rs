//! What a levelled game can ask about a battle as it stands.

use super::{Mechanics, Obstacle, Plan};
use crate::battle::PokemonId;
use crate::dex::MoveData;
use crate::effects::{self, Action, Fighter, Flag, Lingering, Scene};
use crate::types::{Effectiveness, Type, Typing};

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
    let typing = game.arena()[target].typing();
    if data.flags.contains(Flag::Powder) && typing.has(Type::Grass) {
        return Err(Obstacle::Type(Type::Grass));
    }
    if !data.is_damaging() && !data.flags.contains(Flag::TypeChecked) {
        return Ok(0);
    }
    if kind == Type::Ground {
        let heeds_ability = !data.flags.contains(Flag::IgnoresAbility);
        effects::lift(game, target, heeds_ability).map_or(Ok(()), Err)?;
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
    effects::barred(game, pokemon, slot, game.arena()[pokemon].move_data(slot)?)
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

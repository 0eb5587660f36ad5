//! What goes on inside a rival's copies, which its choices show only over many battles.

use super::belief;
use super::reflex::Reflexes;
use crate::battle::{Choice, Entrant, Member, PokemonId, Role, Table, TrainerId};
use crate::dex::Dex;
use crate::dice::SeededDice;
use crate::games::{Battle, Rules, Setup};
use crate::guild::{Boosted, Guild};
use crate::ruleset::Game;
use crate::types::{Type, Typing};

const ASH: TrainerId = TrainerId(0);

/// Each Pokémon is its species and its moves, at level 50.
fn duel(teams: [&[(&str, &str)]; 2]) -> Guild {
    let rules: Rules = "guild".parse().unwrap();
    let member = |(species, moves): &(&str, &str)| {
        let text = format!("{species}\nLevel: 50\nMoves: {moves}");
        Member::fresh(rules.read(&text, &Dex::builtin()).unwrap().remove(0).sheet)
    };
    let [first, second] = teams.map(|team| {
        vec![Entrant::new(
            "",
            Role::Player,
            team.iter().map(member).collect(),
        )]
    });
    let (battle, _) =
        Battle::start(rules, &Setup::new(first, second), &mut SeededDice::new(0)).unwrap();
    serde_json::from_str(&battle.to_json().unwrap()).unwrap()
}

fn reflex(mut reflexes: Reflexes, game: &Guild) -> Choice<Boosted> {
    reflexes
        .answer(game, ASH, game.question(ASH).unwrap())
        .unwrap()
}

#[test]
fn by_reflex_a_pokemon_heals_only_once_that_gains_more_than_a_hit() {
    let mut game = duel([
        &[("Chansey", "Pound, Soft-Boiled")],
        &[("Magikarp", "Splash")],
    ]);
    let slots = [game.roster()[PokemonId(0)].max_hp, 1].map(|hp| {
        game.roster_mut()[PokemonId(0)].hp = hp;
        match reflex(Reflexes::quick(), &game) {
            Choice::Move { slot, .. } => slot,
            other => panic!("{other:?}"),
        }
    });
    assert_eq!(slots, [0, 1]);
}

#[test]
fn only_thorough_reflexes_send_out_whoever_beats_the_foe() {
    let team = [
        ("Rattata", "Tackle"),
        ("Oddish", "Absorb"),
        ("Squirtle", "Surf"),
        ("Paras", "Absorb"),
    ];
    let mut game = duel([&team, &[("Charmander", "Ember")]]);
    game.roster_mut()[PokemonId(0)].hp = 0;
    game.advance(&mut Table::silent(&mut SeededDice::new(0)));
    let sent = [Reflexes::quick(), Reflexes::thorough(game.roster())].map(|it| reflex(it, &game));
    assert_eq!(sent, [1, 2].map(|place| Choice::Swap(PokemonId(place))));
}

#[test]
fn an_unseen_foe_is_taken_to_have_no_type_and_plain_moves() {
    let game = duel([
        &[("Rattata", "Tackle")],
        &[("Charmander", "Ember"), ("Gengar", "Lick")],
    ]);
    let known = belief::of(&game, ASH);
    let unseen = known.sheet(PokemonId(2));
    assert_eq!(unseen.species.typing, Typing(Type::Typeless, None));
    let moves: Vec<_> = unseen
        .moves
        .iter()
        .map(|it| (it.kind, it.effects.len()))
        .collect();
    assert_eq!(moves, [(Type::Typeless, 0); 2]);
}

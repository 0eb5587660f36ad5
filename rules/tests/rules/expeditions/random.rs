use super::*;

use tallgrass_rules::battle::{Battle, Line, Step};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::dice::SeededDice;

use crate::kit::contract::Random;

pub fn check(battle: &Battle) {
    let roster = battle.roster();
    let mut steps = battle.awaited().map(|trainer| battle.step_of(trainer));
    assert!(battle.awaited().count() <= 1 || steps.all(|step| step == Some(Step::Trainer)));
    for pokemon in roster.pokemon().map(|id| &roster[id]) {
        assert!(rules().info().statuses.is_superset(pokemon.statuses));
        assert!(pokemon.hp > 0 || pokemon.statuses.is_empty());
        assert!(!pokemon.statuses.is_superset(Burn | DeadlyBurn));
    }
}

#[test]
fn ten_thousand_random_battles_all_end() {
    Random::new(rules()).play(0..10_000, Random::any_setup, check);
}

#[test]
fn duels_of_six_against_six_end() {
    Random::new(rules()).play(0..100, Random::full_duel, check);
}

#[test]
fn at_least_nine_in_ten_early_moves_are_automated_with_a_margin() {
    let share = rules().coverage(&Dex::builtin()).early_share;
    assert!(share >= 0.92, "{share}");
}

#[test]
fn a_move_asks_for_a_ruling_exactly_if_coverage_says_so() {
    let coverage = rules().coverage(&Dex::builtin());
    for name in coverage.automated.iter().chain(&coverage.needs_ruling) {
        let user = || {
            wild(pip().hp(15).only([Move {
                accuracy: 5,
                ..from_dex(name)
            }]))
        };
        let setup = Setup::new(
            vec![user(), user()],
            vec![wild(rex().with(Strength, 9).hp(30))],
        );
        let (_, lines) = Battle::start(rules(), &setup, &mut SeededDice::new(0)).unwrap();
        let asks = lines
            .iter()
            .any(|line| matches!(line, Line::NeedsRuling(_)));
        assert_eq!(asks, coverage.needs_ruling.contains(name), "{name}");
    }
}

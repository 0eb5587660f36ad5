use itertools::Itertools;
use tallgrass_rules::region::{Advance, Progress, Prospect};
use tallgrass_rules::ruleset::Grade;

use super::*;
use crate::kit;

fn prospects(
    terms: &str,
    (species, rank): (&str, u8),
    progress: &Progress,
    held: &Goods,
) -> Vec<Prospect> {
    let economy = region(&format!("[advancement]\n{terms}")).economy;
    let game = (Rules::default().info().scale, &Dex::builtin());
    let pokemon = kit::generated(Rules::default(), species, rank).profile();
    economy.prospects(game, &pokemon, progress, held)
}

/// "Ivysaur: 2 × Rare Candy", with what is lacking.
fn lacking(prospects: &[Prospect]) -> Vec<String> {
    let scale = Rules::default().info().scale;
    let words = |it: &Prospect| {
        format!(
            "{}: {}",
            it.step.goal(scale),
            it.lacking.in_words(scale, &Default::default())
        )
    };
    prospects.iter().map(words).collect()
}

fn winner(wins: u32) -> Progress {
    let mut progress = Progress::default();
    (0..wins).for_each(|_| progress.win());
    progress
}

#[test]
fn every_part_of_a_way_must_be_met_and_any_way_will_do() {
    let terms =
        "evolve = [{ items = { 'Rare Candy' = 5 }, wins = 2, rank = 'Ace' }, { money = 10 }]";
    let open = prospects(
        terms,
        ("Bulbasaur", 1),
        &winner(1),
        &purse(10, &[("Rare Candy", 3)]),
    );
    assert_eq!(
        lacking(&open),
        [
            "Ivysaur: 2 × Rare Candy, 1 win, at least Ace",
            "Ivysaur: nothing"
        ]
    );
    assert_eq!(
        open.iter().map(Prospect::is_met).collect_vec(),
        [false, true]
    );
}

#[test]
fn a_step_that_has_a_way_of_its_own_has_no_general_one() {
    let terms = "evolve = [{ wins = 1 }, { into = 'Bellossom', items = { 'Sun Stone' = 1 } }]";
    let open = prospects(terms, ("Gloom", 1), &winner(1), &Goods::default());
    assert_eq!(
        lacking(&open),
        ["Vileplume: nothing", "Bellossom: 1 × Sun Stone"]
    );
}

#[test]
fn there_is_no_step_past_the_last_stage_or_rank_or_without_terms() {
    let (terms, none) = ("evolve = {}\nrank_up = {}", Goods::default());
    assert_eq!(
        lacking(&prospects(terms, ("Venusaur", 6), &winner(0), &none)),
        ["Champion: nothing"]
    );
    assert_eq!(prospects(terms, ("Venusaur", 7), &winner(0), &none), []);
    assert_eq!(
        prospects(
            "rank_up = { into = 'Ace' }",
            ("Bulbasaur", 1),
            &winner(0),
            &none
        ),
        []
    );
}

#[test]
fn a_win_counts_once_toward_evolving_and_once_toward_a_rank() {
    let (terms, none, mut progress) = (
        "evolve = { wins = 3 }\nrank_up = { wins = 3 }",
        Goods::default(),
        winner(4),
    );
    let evolve = prospects(terms, ("Bulbasaur", 1), &progress, &none).remove(0);
    progress.take(&evolve);
    assert_eq!(
        lacking(&prospects(terms, ("Ivysaur", 1), &progress, &none)),
        ["Venusaur: 2 wins", "Beginner: nothing"]
    );
    assert_eq!(progress.deeds.wins, 4);
}

#[test]
fn a_step_is_news_once() {
    let (mut progress, step) = (winner(0), Advance::RankUp(Grade(2)));
    assert_eq!(
        [progress.tell_of(&step), progress.tell_of(&step)],
        [true, false]
    );
}

#[test]
fn a_sheet_knows_its_unspent_points_by_the_rulings_table() {
    let dex = Dex::builtin();
    let starter = kit::generated(Rules::default(), "Eevee", 1);
    assert_eq!(starter.unspent_points(&dex), []);
    // A Starter has spent 5 skill points and no others.
    for (rank, attribute, skill) in [
        (2, 2, 9),
        (3, 4, 12),
        (4, 6, 14),
        (5, 7, 15),
        (6, 8, 15),
        (7, 8, 15),
    ] {
        let ranked = starter
            .edited(&Advance::RankUp(Grade(rank)).edit(), &dex)
            .unwrap();
        assert_eq!(
            ranked.unspent_points(&dex),
            [
                ("attribute", attribute),
                ("social", attribute),
                ("skill", skill - 5)
            ]
        );
    }
}

#[test]
fn moves_come_within_reach_with_rank_or_level() {
    for rules in Rules::all() {
        let scale = rules.info().scale;
        let reach = |grade: Grade| {
            kit::generated(rules, "Charmander", grade.0).moves_in_reach(&Dex::builtin())
        };
        let has = |grade, name: &str| reach(grade).iter().any(|it| it == name);
        assert!(
            has(scale.first(), "Scratch") && !has(scale.first(), "Flamethrower"),
            "{rules}"
        );
        assert!(
            has(scale.last(), "Flamethrower") && !has(scale.last(), "Surf"),
            "{rules}"
        );
    }
}

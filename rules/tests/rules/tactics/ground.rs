//! Drawn fields: reading them, and what walls and rough ground do.

use tallgrass_rules::battle::{Layout, Square, Verb};
use tallgrass_rules::ruleset::Sheet;
use tallgrass_rules::status::Status;

use super::cast::*;
use crate::kit::{Scenario, player, wild};

/// A wall between the two, with a way round at the bottom.
const WALL: &str = "1.#.2/..#../..#../..#../.....";

fn on(field: &str, ace: Sheet) -> Scenario {
    start_on(
        field,
        vec![player("Ash", [ace])],
        vec![player("Gary", [foe("Tackle")])],
    )
}

fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

#[test]
fn a_field_reads_the_same_however_it_was_typed() {
    let clean = "1.#.2\n..#..\n~~...\n.....";
    for typed in [
        clean,
        "1.#.2/..#../~~.../.....",
        "1.#.2 ..#.. ~~... .....",
        "```\r\n1 . x . 2\r\n\r\n. . X . .\r\n^ ^ . . .\r\n_ _ _ _ _\r\n```",
        "|1.#.2|\n|..#..|\n|~~…|\n|…..|",
    ] {
        assert_eq!(typed.parse::<Layout>().unwrap().to_string(), clean);
    }
}

#[test]
fn a_faulty_field_is_refused_with_its_cause() {
    for (typed, cause) in [
        ("..../..../....", "4 to 16 rows"),
        (&"........................./".repeat(4), "4 to 24 squares"),
        ("..../..../.../....", "Row 3 of the field has 3 squares"),
        ("..../.T../..../....", "'T' at B2"),
        ("1.../..../...1/....", "second 1 at D3"),
        ("..#./..#./...#/....", "cut D1 off from A1"),
        ("####/#..#/#..#/####", "all but filled"),
    ] {
        let error = typed.parse::<Layout>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_wall_blocks_a_move_even_at_its_corner() {
    let mut game = on(WALL, ace("Tackle"));
    assert!(
        game.refusal("Ash", Verb::Step, Some("D1"))
            .starts_with("A wall is in the way")
    );
    game.step("Ash", "B4");
    assert!(
        game.refusal("Ash", Verb::Step, Some("C5"))
            .starts_with("A wall is in the way")
    );
    game.step("Ash", "B5").step("Ash", "D5");
}

#[test]
fn a_wall_blocks_aim_so_a_technique_goes_round_it() {
    let slow = on(WALL, with(ace("Swift"), "AP", "1"));
    assert!(
        slow.refusal("Ash", Verb::Move, Some("Swift"))
            .contains("4 yards away behind a wall")
    );
    assert!(slow.battle.scenery().in_range.is_empty());

    let mut game = on(WALL, ace("Swift"));
    assert_eq!(game.battle.scenery().in_range, [1]);
    game.choose("Ash", "Swift", &[]);
    // From C5 the line to E1 would cut C4, so it takes one square more.
    assert_eq!(game.square("Ace"), "D5");
    assert!(game.lost("Foe") > 0);
}

#[test]
fn a_wild_pokemon_finds_the_way_round_though_it_first_leads_away() {
    let slow = with(with(foe("Tackle"), "AP", "2"), "Speed", "1");
    let mut game = start_on(WALL, vec![player("Ash", [ace("Tackle")])], vec![wild(slow)]);
    // Four steps down, two across, and three up to A2 or B2, at two a turn; the lunge saves two.
    for _ in 0..5 {
        game.end_turn("Ash");
    }
    assert!(game.lost("Ace") > 0, "{}", game.square("Foe"));
}

#[test]
fn rough_ground_halves_a_move_but_for_one_that_is_off_the_ground() {
    let marsh = "1~......2/.~......./.~......./.~.......";
    let mut game = on(marsh, ace("Tackle"));
    assert!(
        game.refusal("Ash", Verb::Step, Some("D1"))
            .contains("half as far")
    );
    game.step("Ash", "C1").step("Ash", "G1");
    on(marsh, pokemon("Ace", "Pidgey", 9, "Tackle")).step("Ash", "E1");
}

#[test]
fn a_pokemon_too_large_for_the_field_takes_everyone_to_open_ground() {
    let game = on(WALL, with(ace("Tackle"), "Size", "3"));
    game.assert_says("an open field");
    assert!(game.battle.scenery().walls.is_empty());
}

#[test]
fn the_scenery_has_the_ground_the_latest_walk_and_statuses() {
    let mut game = on("1.#./..../.~../...2", ace("Tackle"));
    game.afflict("Foe", Status::Burn).step("Ash", "A3");
    let scenery = game.battle.scenery();
    assert_eq!(
        [&scenery.walls, &scenery.rough, &scenery.trail].map(|it| names(it).join(" ")),
        ["C1", "B3", "A1 A3"]
    );
    assert!(scenery.statuses[0].is_empty() && scenery.statuses[1] == Status::Burn);
}

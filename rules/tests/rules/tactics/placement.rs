use tallgrass_rules::battle::{Command, Entrant, Setup, Side};
use tallgrass_rules::ruleset::Sheet;

use super::cast::*;
use super::random::assert_everyone_has_room;
use crate::kit::{Scenario, player};

/// Each has its own Initiative, so that nothing is rolled.
fn trainer(number: u8, size: &str) -> Entrant<Sheet> {
    let name = format!("P{number}");
    player(
        &name,
        [with(
            pokemon(&name, "Eevee", 50 - number, "Tackle"),
            "Size",
            size,
        )],
    )
}

#[test]
fn sides_start_either_side_of_the_middle_8_yards_apart() {
    let setup = Setup::new(
        vec![trainer(0, "4"), trainer(1, "1")],
        vec![trainer(2, "1")],
    );
    let game = Scenario::start(tactics(), &setup, &[]);
    // The large one covers E7 to H10, and H is 8 columns from P.
    assert_eq!(
        ["P0", "P1", "P2"].map(|name| game.square(name)),
        ["E7", "I8", "P8"]
    );
    assert_eq!(["P0", "P2"].map(|name| game.piece(name).span), [4, 1]);
}

#[test]
fn six_a_side_fit_whatever_their_sizes() {
    for pattern in 0..64_u8 {
        let size = |number: u8| {
            if pattern >> (number % 6) & 1 == 0 {
                "5"
            } else {
                ["1", "2", "3", "4"][usize::from(number % 4)]
            }
        };
        let side = |from: u8| {
            (from..from + 6)
                .map(|number| trainer(number, size(number)))
                .collect()
        };
        assert_everyone_has_room(&start(side(0), side(6)).battle);
    }
}

#[test]
fn a_larger_team_mate_takes_the_nearest_place_that_fits() {
    let giant = with(pokemon("Giant", "Eevee", 1, "Tackle"), "Size", "3");
    let mut game = start(
        vec![player("Ash", [ace("Tackle"), giant])],
        vec![player("Gary", [foe("Tackle")])],
    );
    game.put("Ace", "J8")
        .put("Foe", "L9")
        .choose("Ash", "Swap", &[]);
    assert_eq!(game.square("Giant"), "I8");
}

#[test]
fn a_revived_pokemon_whose_place_is_taken_stands_beside_it() {
    let mut game = start(
        vec![trainer(0, "1"), trainer(1, "1")],
        vec![trainer(2, "1")],
    );
    game.set_hp("P1", 0).step("P0", "A7").set_hp("P1", 5);
    assert_eq!(game.square("P1"), "A6");
}

#[test]
fn with_no_room_left_both_sides_fall_back() {
    let mut game = start(
        vec![trainer(0, "5"), trainer(1, "5")],
        vec![
            trainer(2, "5"),
            trainer(3, "5"),
            trainer(4, "5"),
            trainer(5, "5"),
        ],
    );
    for (number, square) in ["E3", "N3", "T3", "E10", "N10", "T10"]
        .into_iter()
        .enumerate()
    {
        game.put(&format!("P{number}"), square);
    }
    game.apply(
        &Command::Join {
            side: Side::First,
            entrant: trainer(6, "5"),
        },
        &[],
    )
    .assert_says("There is no room for P6");
    assert_eq!(game.square("P6"), "A11");
    assert_everyone_has_room(&game.battle);
}

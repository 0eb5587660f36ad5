use tallgrass_rules::battle::{Command, Setup, Side};

use super::cast::*;
use crate::kit::{Scenario, generated, player, rival};

#[test]
fn the_rulebooks_step_2_is_rolled_anew_after_each_turn() {
    let [geodude, jigglypuff, slugma] =
        ["Geodude", "Jigglypuff", "Slugma"].map(|name| generated(tactics(), name, 5));
    let setup = Setup::new(
        vec![player("Brock", [geodude]), player("Misty", [jigglypuff])],
        vec![
            player("May", [slugma]),
            player("Gary", [pokemon("Last", "Eevee", 1, "Tackle")]),
        ],
    );
    let mut game = Scenario::start(tactics(), &setup, &[&[2]]);
    game.assert_says(
        "Initiative step 2 (1 Geodude, 2 Jigglypuff, 3 Slugma) · 1d3 → 2 · Jigglypuff goes next",
    );
    game.choose("Misty", "End turn", &[&[1]])
        .assert_says("Initiative step 2 (1 Geodude, 2 Slugma) · 1d2 → 1 · Geodude goes next");
    game.end_turn("Brock").assert_says("Slugma's turn");
    game.end_turn("May").assert_says("Last's turn");
    game.choose("Gary", "End turn", &[&[3]])
        .assert_says("Round 2")
        .assert_says("Slugma's turn");
}

#[test]
fn speed_changes_move_neither_initiative_nor_evasion() {
    let mut game = duel(ace("Water Gun"), foe("Tackle"), "D8");
    game.set_stage("Foe", "speed", 6)
        .end_turn("Ash")
        .end_turn("Gary");
    game.choose("Ash", "Water Gun", &[&[8]])
        .assert_says("needs 8 or more (Evasion 8) · hit");
}

#[test]
fn a_joiner_acts_this_round_only_if_its_step_is_still_to_come() {
    for (initiative, next) in [(6, "Pal's turn"), (10, "Foe's turn")] {
        let entrant = player("May", [pokemon("Pal", "Eevee", initiative, "Tackle")]);
        let mut game = duel(ace("Tackle"), foe("Tackle"), "X8");
        game.apply(
            &Command::Join {
                side: Side::First,
                entrant,
            },
            &[],
        );
        game.end_turn("Ash").assert_says(next);
    }
}

#[test]
fn a_battle_is_a_draw_after_200_rounds() {
    let idle = |name, sheet| vec![rival(name, [sheet])];
    let game = start(idle("Ash", ace("Splash")), idle("Gary", foe("Splash")));
    game.assert_says("200 rounds have passed.\nThe battle is a draw");
}

use tallgrass_rules::battle::{Command, Correction, Gone};
use tallgrass_rules::ruleset::Sheet;

use super::cast::*;
use crate::kit::{Scenario, player, rival, wild};

#[test]
fn it_rolls_among_the_techniques_that_it_can_bring_in_range() {
    // At 17 yards, 12 of moving leave Tackle short.
    encounter(ace("Tackle"), foe("Tackle, Water Gun, Harden"), "R8")
        .choose("Ash", "End turn", &[&[1], &[8]])
        .assert_says("Move (1 Water Gun, 2 Harden) · 1d2 → 1 · Water Gun")
        .assert_says("→ G8 (")
        .assert_says("Ace takes 2");
}

#[test]
fn with_no_foe_in_reach_it_closes_in_with_all_its_ap() {
    let mut game = encounter(ace("Tackle"), foe("Tackle"), "X8");
    assert_eq!(game.end_turn("Ash").square("Foe"), "H8");
}

#[test]
fn it_keeps_1_ap_for_a_self_technique() {
    let mut game = encounter(ace("Tackle"), foe("Tackle, Harden"), "X8");
    game.end_turn("Ash").assert_says("Wild Foe uses Harden");
    assert_eq!(game.square("Foe"), "L8");
}

#[test]
fn it_overdraws_only_when_nothing_else_is_left() {
    let short_of_pp = |moves| {
        encounter(
            ace("Tackle"),
            with(foe(moves), "Stats", "38 9 9 4 9 9"),
            "B8",
        )
    };
    short_of_pp("Aqua Tail, Tackle")
        .end_turn("Ash")
        .assert_says("uses Tackle");
    let mut game = short_of_pp("Aqua Tail");
    game.end_turn("Ash")
        .assert_says("Wild Foe takes 4 from Overdraw");
    game.end_turn("Ash").assert_says("Wild Foe holds.");
}

#[test]
fn it_rolls_for_a_target_among_those_that_it_can_get_to() {
    let friend = |name, initiative| player(name, [pokemon(name, "Eevee", initiative, "Tackle")]);
    let mut game = start(
        vec![
            player("Ash", [ace("Tackle")]),
            friend("Pal", 2),
            friend("Mate", 1),
        ],
        vec![wild(foe("Tackle"))],
    );
    game.put("Pal", "P4")
        .put("Mate", "P12")
        .choose("Ash", "End turn", &[&[2]]);
    game.assert_says("Target (1 Pal, 2 Mate)")
        .assert_says("Mate takes 2");
}

#[test]
fn it_goes_on_after_a_quick_attack() {
    let mut game = encounter(ace("Tackle"), foe("Quick Attack"), "B8");
    assert_eq!(game.end_turn("Ash").pokemon("Ace").hp, 36);
}

/// Ace shoots from 12 yards at a foe that crawls 1 yard a turn.
fn snipe(game: &mut Scenario, face: u32) {
    game.put("Foe", "M8").choose("Ash", "Power Gem", &[&[face]]);
}

fn crawler() -> Sheet {
    with(with(foe("Tackle"), "Speed", "1"), "AP", "1")
}

#[test]
fn it_flees_after_three_turns_under_attack_with_no_foe_in_reach() {
    let mut game = encounter(ace("Power Gem"), crawler(), "M8");
    snipe(&mut game, 20);
    game.end_turn("Ash");
    snipe(&mut game, 1);
    assert_eq!(game.pokemon("Foe").gone, None);
    snipe(&mut game, 20);
    assert_eq!(game.pokemon("Foe").gone, Some(Gone::Fled));
}

#[test]
fn a_trapped_pokemon_and_a_rivals_do_not_flee() {
    let mut trapped = encounter(ace("Power Gem, Mean Look"), crawler(), "M8");
    trapped.choose("Ash", "Mean Look", &[]);
    for mut game in [
        trapped,
        face(ace("Power Gem"), rival("Gary", [crawler()]), "M8"),
    ] {
        (0..4).for_each(|_| snipe(&mut game, 20));
        assert_eq!(game.battle.outcome(), None);
    }
}

#[test]
fn a_staff_order_stands_until_it_can_be_carried_out() {
    let mut game = encounter(ace("Tackle"), foe("Tackle, Power Gem"), "X8");
    let pokemon = game.battle.find_pokemon("Foe").unwrap();
    game.apply(
        &Command::Correct(Correction::Order { pokemon, slot: 0 }),
        &[],
    );
    game.choose("Ash", "End turn", &[&[8]])
        .assert_says("uses Power Gem");
    game.end_turn("Ash")
        .assert_says("Staff chose for Wild Foe.")
        .assert_says("uses Tackle");
}

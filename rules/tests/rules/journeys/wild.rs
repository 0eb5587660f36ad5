//! Pokémon that the bot plays, and running from them.

use tallgrass_rules::battle::Outcome;
use tallgrass_rules::simulation::Simulation;

use super::*;
use crate::kit::{rival, wild};

fn encounter(own: Sheet, met: Sheet, rolls: &[&[u32]]) -> Scenario {
    Scenario::start(
        rules(),
        &Setup::new(vec![player("Ash", [own])], vec![wild(met)]),
        rolls,
    )
}

#[test]
fn a_faster_wild_pokemon_rolls_on_its_list_and_strikes_before_the_first_question() {
    let battle = encounter(slow("Tackle"), fast("Leer, Tackle"), &[&[2], &[10], &[1]]);
    assert_eq!(
        (battle.lost("Slow"), waiting_for(&battle)),
        (12, vec!["Ash"])
    );
}

#[test]
fn running_needs_eleven_and_takes_the_turn() {
    let mut battle = encounter(slow("Tackle"), fast("Harden"), &[]);
    battle
        .choose("Ash", "Run", &[&[10]])
        .assert_says("uses Harden");
    assert_eq!(
        battle.choose("Ash", "Run", &[&[11]]).battle.outcome(),
        Some(Outcome::Escaped)
    );
}

#[test]
fn the_faster_side_always_gets_away_but_never_from_a_trainer() {
    let mut battle = encounter(fast("Tackle"), slow("Tackle"), &[]);
    assert_eq!(
        battle.choose("Ash", "Run", &[]).battle.outcome(),
        Some(Outcome::Escaped)
    );
    assert_eq!(
        duel(fast("Tackle"), slow("Tackle")).labels("Ash"),
        ["Tackle", "Hold"]
    );
}

#[test]
fn a_rival_replaces_its_pokemon_in_order() {
    let team = [slow("Harden"), pokemon("Next", "Eevee", 1, "Harden")];
    let mut battle = open(&Setup::new(
        vec![player("Ash", [fast("Tackle")])],
        vec![rival("Blue", team)],
    ));
    battle.set_hp("Slow", 1);
    battle
        .choose("Ash", "Tackle", &[&[10], &[1]])
        .assert_says("Blue sends out Next");
}

#[test]
fn twins_whom_nobody_plays_win_equally_often() {
    let twin = || [kit::generated(rules(), "Rattata", 20)];
    let tally = Simulation::new(rules(), &ash_and_gary(twin(), twin()), 1)
        .unwrap()
        .run(0..4_000);
    // Four standard errors of a fair 4,000 are 126.
    assert!(
        tally.draws == 0 && tally.wins[0].abs_diff(2_000) < 126,
        "{tally:?}"
    );
}

use tallgrass_rules::battle::{Intent, PokemonId, Step, Verb};

use super::*;
use crate::kit::{rival, wild};

const SIX: &str = "Tackle, Leer, Ember, Bite, Gust, Harden";

fn against_gary(team: impl IntoIterator<Item = Sheet>) -> Scenario {
    Scenario::start(
        rules(),
        &ash_and_gary(team, [slow("Tackle, Leer, Ember, Bite")]),
        &[],
    )
}

fn pick_three(battle: &mut Scenario) -> &mut Scenario {
    battle
        .choose("Ash", "Harden", &[])
        .choose("Ash", "Gust", &[])
        .choose("Ash", "Leer", &[])
}

#[test]
fn one_click_keeps_the_default_and_nobody_with_four_moves_is_asked() {
    let mut battle = against_gary([fast(SIX)]);
    assert_eq!(waiting_for(&battle), ["Ash"]);
    let request = battle.battle.request(battle.trainer("Ash")).unwrap();
    let mildest = request.mildest().unwrap();
    assert_eq!(
        (request.step, mildest.verb, &*mildest.label),
        (Step::Prepare, Verb::Pass, "Keep my usual moves")
    );
    battle
        .choose("Ash", "Keep", OPENING)
        .choose("Ash", "Send out second", &[]);
    assert_eq!(
        battle.labels("Ash"),
        ["Tackle", "Leer", "Ember", "Bite", "Hold"]
    );
    assert!(battle.battle.remembered_sheet(PokemonId(0)).is_none());
}

#[test]
fn a_picked_set_is_brought_and_becomes_the_default() {
    let mut battle = against_gary([fast(SIX)]);
    pick_three(battle.choose("Ash", "Change moves", &[]));
    assert_eq!(
        battle.labels("Ash"),
        ["Tackle", "Ember", "Bite", "Keep the set it has"]
    );
    battle
        .choose("Ash", "Bite", OPENING)
        .choose("Ash", "Send out second", &[]);
    assert_eq!(
        battle.labels("Ash"),
        ["Leer", "Bite", "Gust", "Harden", "Hold"]
    );

    let text = battle
        .battle
        .remembered_sheet(PokemonId(0))
        .unwrap()
        .write();
    assert!(
        text.contains("Default Moves: Leer / Bite / Gust / Harden\n"),
        "{text}"
    );
    let mut next = against_gary([read(&text)]);
    next.choose("Ash", "Keep", OPENING)
        .choose("Ash", "Send out second", &[]);
    assert_eq!(next.labels("Ash"), battle.labels("Ash"));
}

#[test]
fn a_team_is_changed_one_at_a_time_and_a_half_picked_set_is_dropped() {
    let mut battle = against_gary([
        fast(SIX),
        pokemon("Few", "Eevee", 4, "Tackle"),
        pokemon("Other", "Eevee", 4, SIX),
    ]);
    let list = ["Change Fast", "Change Other", "Done"];
    assert_eq!(
        battle.choose("Ash", "Change moves", &[]).labels("Ash"),
        list
    );
    pick_three(battle.choose("Ash", "Change Fast", &[])).choose("Ash", "Keep the set", &[]);
    pick_three(battle.choose("Ash", "Change Other", &[])).choose("Ash", "Tackle", &[]);
    assert_eq!(battle.labels("Ash"), list);
    battle.choose("Ash", "Done", OPENING);
    assert_eq!(
        [0, 1, 2].map(|id| battle.battle.remembered_sheet(PokemonId(id)).is_some()),
        [false, false, true]
    );
}

#[test]
fn a_wild_battle_takes_the_default_unasked_and_a_move_left_at_home_is_refused() {
    let sheet =
        read("Fast (Eevee)\nDefault Moves: Harden\nMoves: Tackle, Leer, Ember, Bite, Gust, Harden");
    let battle = Scenario::start(
        rules(),
        &Setup::new(vec![player("Ash", [sheet])], vec![wild(slow("Tackle"))]),
        &[],
    );
    let intent = Intent {
        name: Some("bite".to_owned()),
        ..Intent::bare(Verb::Move)
    };
    let refusal = battle
        .battle
        .resolve(battle.trainer("Ash"), &intent)
        .unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "Fast did not bring Bite to this battle. It has Tackle, Leer, Ember, Harden."
    );
}

#[test]
fn the_bot_brings_four_as_well() {
    let mut battle = open(&Setup::new(
        vec![player("Ash", [fast("Tackle")])],
        vec![rival("Blue", [slow(SIX)])],
    ));
    battle
        .choose("Ash", "Hold", &[&[2], &[1]])
        .assert_says("Move (1 Tackle, 2 Leer, 3 Ember, 4 Bite) · 1d4");
}

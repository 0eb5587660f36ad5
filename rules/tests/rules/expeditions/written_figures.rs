//! Effects whose figures a sheet or an import gives: durations, counted dice and dice each round.

use super::*;
use crate::dex::pokerole::imported;

/// [`jab`] with the effects of this imported text, under the name "Strike".
fn written(text: &str) -> Move {
    let read = imported("Foe", text);
    assert_eq!(read.ruling, None, "{text}");
    Move {
        name: "Strike".to_owned(),
        effects: read.effects,
        ..jab()
    }
}

#[test]
fn a_duration_takes_the_place_of_the_usual_one() {
    let rain = written("Change the weather to Rain. Apply Taunt to the target. Lasts 2 rounds.");
    let mut s = duel(pip().knowing(rain), rex().learning("Growl"));
    s.round("Strike, Jab", "6 11 1")
        .assert_says("Rain for 2 rounds");
    s.round("Hold, Hold", "").assert_says("no more Rain");
    assert!(
        s.press("Hold", "")
            .labels("Gary")
            .contains(&"Growl".to_owned())
    );
}

#[test]
fn what_lasts_for_the_scene_does_not_run_out() {
    let taunt = written("Apply Taunt to the target. Whole scene duration.");
    let mut s = duel(pip().knowing(taunt), rex().learning("Growl"));
    s.round("Strike, Hold", "6 11");
    (0..6).for_each(|_| _ = s.round("Hold, Hold", ""));
    assert_eq!(s.press("Hold", "").labels("Gary"), ["Jab", "Hold"]);
}

#[test]
fn dice_are_counted_up_to_their_limit() {
    // Pip is an Ace with Dex 4, Happiness 2 and 3 HP missing, and weighs 160 kg. Rex has Dex 1 and
    // 7 of 10 HP, and weighs 105 kg. The move's own pool is 2 dice.
    for (text, dice) in [
        ("Roll damage dice according to the user's rank.", 2 + 4),
        ("Add 1 die for every 50 kgs of weight on the foe.", 2 + 2),
        ("Add 1 die for every 50 kgs above the foe's.", 2 + 1),
        ("Add 1 die for every point of Happiness.", 2 + 2),
        ("Add 1 die for missing Happiness. Up to 2 dice.", 2 + 2),
        (
            "Remove 1 die for missing HP of the user. Up to 1 dice.",
            2 - 1,
        ),
        (
            "Add a die for each HP that the target is missing, at most 9.",
            2 + 3,
        ),
        (
            "Add a die for each point of Dex above the target's, at most 9.",
            2 + 3,
        ),
        (
            "Add a die for each point of Dex below the target's, at most 9.",
            2,
        ),
        (
            "Add a die for each pair of HP that the target has left, at most 9.",
            2 + 3,
        ),
    ] {
        let mut user = pip()
            .ranked(Rank::Ace)
            .with(Dexterity, 4)
            .with(Happiness, 2);
        let mut target = rex();
        (user.0.weight, target.0.weight) = (1600, 1050);
        let mut s = duel(user.knowing(written(text)), target);
        s.set_hp("Pip", 7).set_hp("Rex", 7);
        let rolls = format!("6111 {}", "1".repeat(dice));
        s.round("Strike, Hold", &rolls)
            .assert_says(&format!("{dice}d6"));
    }
}

#[test]
fn a_squeeze_rolls_two_dice_at_the_end_of_each_round() {
    let squeeze = written("Blocks. 2 dice of damage at the end of each round. Lasts 2 rounds.");
    let mut s = duel(pip().knowing(squeeze), rex());
    // The hit itself does the least, which is 1.
    assert_eq!(s.round("Strike, Hold", "6 11  6 6").hp("Rex"), 10 - 1 - 2);
    assert_eq!(s.round("Hold, Hold", "1 4").hp("Rex"), 6);
    assert_eq!(s.round("Hold, Hold", "").hp("Rex"), 6);
}

#[test]
fn mending_is_sure_and_sapping_takes_a_success() {
    let both = written("Apply Mending to the user. Apply Sapped to the target.");
    let mut s = duel(pip().knowing(both), rex());
    s.set_hp("Pip", 2).round("Strike, Hold", "6 11  1");
    assert_eq!((s.hp("Pip"), s.hp("Rex")), (3, 9));
    s.round("Hold, Hold", "5");
    assert_eq!((s.hp("Pip"), s.hp("Rex")), (5, 8));
}

#[test]
fn a_move_can_fail_for_a_last_stage_or_a_last_hp() {
    let young = written("Fails if the user is at its final stage of evolution.");
    duel(pip().knowing(young.clone()), rex()).round("Strike, Hold", "6 11");
    let mut grown = pip().knowing(young);
    grown.0.species = "Raticate".to_owned();
    duel(grown, rex())
        .round("Strike, Hold", "")
        .assert_says("It fails");

    let sparing = written("Fails if the target is down to its last HP.");
    let mut s = duel(pip().knowing(sparing), rex());
    s.set_hp("Rex", 2).round("Strike, Hold", "6 11");
    s.round("Strike, Hold", "").assert_says("It fails");
}

#[test]
fn a_user_that_faints_first_still_does_the_rest() {
    let parting = written("The user faints. Burn the foe.");
    let mut s = teams([pip().knowing(parting), mon("Sam")], [rex()]);
    s.press("Strike, Hold", "6 11  1")
        .assert_says("Rex is burned");
}

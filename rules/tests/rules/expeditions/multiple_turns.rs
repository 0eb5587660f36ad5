use super::*;

#[test]
fn charge_rolls_nothing_first_and_is_not_asked_for_again() {
    let mut s = duel(pip().knowing(strike(Action::Charge(None))), rex());
    s.round("Strike, Hold", "")
        .assert_says("Pip charges Strike");
    assert_eq!(s.waits_for(), (2, "Gary", Step::Act));
    assert_eq!(s.round("Hold", "6 66").hp("Rex"), 8);
    assert_eq!(s.waits_for(), (3, "Ash", Step::Act));
}

#[test]
fn recharge_is_owed_after_a_hit_or_a_miss() {
    for dice in ["6 11", "1"] {
        let mut s = duel(pip().knowing(strike(Action::Recharge)), rex());
        s.round("Strike, Hold", dice)
            .round("Hold", "")
            .assert_says("Pip is recharging and loses its turn.");
        assert_eq!(s.waits_for(), (3, "Ash", Step::Act));
    }
}

#[test]
fn a_rampage_goes_on_through_a_miss_and_ends_in_confusion() {
    let mut s = duel(pip().knowing(strike(Action::Rampage)), rex());
    assert!(
        !s.round("Strike, Hold", "6 11")
            .round("Hold", "1")
            .has("Pip", Confusion)
    );
    assert!(s.round("Hold", "6 11").has("Pip", Confusion));
    assert_eq!(s.waits_for(), (4, "Ash", Step::Act));
}

#[test]
fn a_lost_turn_ends_a_rampage_or_a_charge_with_no_confusion() {
    for (action, dice) in [(Action::Rampage, "1 6"), (Action::Charge(None), "6")] {
        let mut s = duel(pip().knowing(strike(action)), rex().knowing(hex(Flinch)));
        s.round("Strike, Hex", dice).round("Hold", "");
        assert_eq!(
            (s.waits_for(), s.has("Pip", Confusion)),
            ((3, "Ash", Step::Act), false)
        );
    }
}

#[test]
fn a_swap_ends_a_rampage() {
    let mut s = teams(
        [pip().knowing(strike(Action::Rampage)), mon("Sub")],
        [rex()],
    );
    s.press("Strike, Hold, Swap to Sub", "1")
        .press("Hold, Swap to Pip", "")
        .round("Hold", "");
    assert_eq!(
        (s.waits_for(), s.has("Pip", Confusion)),
        ((4, "Ash", Step::Act), false)
    );
}

#[test]
fn a_hidden_charger_is_out_of_reach_of_all_but_a_few_moves() {
    let mut s = duel(pip().learning("Fly"), rex().learning("Gust"));
    s.round("Fly, Jab", "6")
        .assert_says("Pip is out of reach in the air.");
    s.round("Hold", "1");
    s.round("Fly, Gust", "6 66666")
        .assert_says("Special 1 + 2 + effect 2 = 5d6");
}

#[test]
fn rollout_grows_and_repeats_until_it_misses() {
    let mut s = duel(pip().learning("Rollout"), rex());
    s.round("Rollout, Hold", "6 11")
        .round("Hold", "6 111")
        .round("Hold", "1");
    assert_eq!(s.waits_for(), (4, "Ash", Step::Act));
}

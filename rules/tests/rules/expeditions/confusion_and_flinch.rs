use super::*;

#[test]
fn confusion_takes_one_accuracy_and_a_miss_costs_one_hp() {
    let mut s = duel(pip().with(Brawl, 1), rex());
    s.afflict("Pip", Confusion)
        .round("Jab, Hold", "61")
        .assert_says("1 success − 1 confused = 0 · miss");
    assert_eq!(s.round("Jab, Hold", "66 11").hp("Pip"), 9);
}

#[test]
fn each_missed_use_costs_one_hp() {
    let mut s = duel(
        pip().knowing(strike(Action::Hits { min: 2, max: 2 })),
        rex(),
    );
    assert_eq!(
        s.afflict("Pip", Confusion)
            .round("Strike, Hold", "1 1")
            .hp("Pip"),
        8
    );
}

#[test]
fn an_evaded_move_is_no_miss() {
    let mut s = duel(pip().with(Brawl, 1), rex());
    s.afflict("Pip", Confusion)
        .round("Hold, Hold", "")
        .press("Jab, Hold, Evade", "66  6 1");
    assert_eq!((s.hp("Pip"), s.hp("Rex")), (10, 10));
}

#[test]
fn confusion_ends_after_five_rounds_counting_the_first() {
    let mut s = duel(pip().knowing(hex(Confusion)), rex());
    s.round("Hold, Hold", "").round("Hex, Hold", "6");
    assert!(
        s.round("Hold, Hold, Hold, Hold, Hold, Hold", "")
            .has("Rex", Confusion)
    );
    assert!(!s.round("Hold, Hold", "").has("Rex", Confusion));
}

#[test]
fn flinch_costs_this_rounds_turn_if_it_is_still_to_come() {
    let mut s = duel(pip().knowing(hex(Flinch)), rex());
    s.round("Hex, Jab", "6")
        .assert_says("Rex is flinching and loses its turn.");
    assert_eq!(s.press("Hold", "").waits_for(), (2, "Gary", Step::Act));
}

#[test]
fn flinch_costs_next_rounds_turn_otherwise() {
    let mut s = duel(pip(), rex().knowing(hex(Flinch)));
    assert_eq!(
        s.round("Hold, Hex", "6").waits_for(),
        (2, "Gary", Step::Act)
    );
    assert_eq!(s.round("Hold", "").waits_for(), (3, "Ash", Step::Act));
}

#[test]
fn flinch_bars_reactions_only_in_the_round_in_which_it_was_inflicted() {
    let mut twice = strike(Action::Inflict(Flinch));
    twice.effects.push(Action::Hits { min: 2, max: 2 }.into());
    let mut s = duel(
        pip(),
        rex().knowing(twice).knowing(Move {
            name: "Dash".into(),
            priority: 1,
            ..jab()
        }),
    );
    s.round("Hold, Hold", "")
        .press("Hold, Strike, Take the hit", "6 11  6 11");
    assert_eq!(s.press("Dash", "6").waits_for(), (3, "Ash", Step::React));
}

#[test]
fn swapping_out_clears_flinch_but_not_confusion() {
    let mut s = teams([pip(), mon("Sub")], [rex().knowing(hex(Flinch))]);
    s.afflict("Pip", Confusion)
        .press("Hold, Hex, Swap to Sub", "6");
    assert_eq!(s.pokemon("Pip").statuses, Confusion);
}

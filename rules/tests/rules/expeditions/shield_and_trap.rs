use super::*;

fn trap() -> Move {
    support("Trap", Action::Start(Lingering::Trapped))
}

#[test]
fn a_shield_takes_its_strength_off_each_hit_until_the_round_ends() {
    let mut s = duel(
        pip().learning("Protect"),
        rex()
            .with(Strength, 3)
            .knowing(strike(Action::Hits { min: 2, max: 2 })),
    );
    s.round("Protect, Strike", "6  6 6666  6 6611")
        .assert_says("4 − DEF 0 − 3 Shield = 1");
    assert_eq!(s.hp("Pip"), 9);
    assert_eq!(s.round("Hold, Jab", "6 6611").hp("Pip"), 7);
}

#[test]
fn foes_support_moves_fail_against_a_shield() {
    let mut s = duel(pip().learning("Protect"), rex().knowing(hex(Poison)));
    s.round("Protect, Hex", "6 6")
        .assert_says("It fails against Pip's shield.");
    assert!(!s.has("Pip", Poison));
}

#[test]
fn each_round_in_a_row_costs_two_accuracy_until_one_is_missed() {
    let mut s = duel(pip().with(Brawl, 3).learning("Protect"), rex());
    s.round("Protect, Hold", "6111")
        .round("Protect, Hold", "6661")
        .assert_says("− 2 shielding again = 1 · hit");
    s.round("Protect, Hold", "6666")
        .assert_says("− 4 shielding again = 0 · miss");
    s.round("Protect, Hold", "6111")
        .assert_says("1 success · hit");
}

#[test]
fn feint_goes_through_a_shield_and_breaks_it() {
    let mut s = duel(pip().learning("Protect"), rex().learning("Feint"));
    s.round("Protect, Feint", "6  6 66")
        .assert_says("Pip's shield is broken.");
    assert_eq!(s.hp("Pip"), 8);
}

#[test]
fn a_spiked_shield_stings_a_physical_attacker() {
    let mut s = duel(pip().learning("Spiky Shield"), rex().learning("Ember"));
    assert_eq!(s.round("Spiky Shield, Jab", "6  6 66").hp("Rex"), 9);
    assert_eq!(
        s.round("Hold, Hold", "")
            .round("Spiky Shield, Ember", "6  6 111 1")
            .hp("Rex"),
        9
    );
}

#[test]
fn a_guard_shields_only_against_the_moves_that_it_covers() {
    let mut s = duel(
        pip().learning("Quick Guard"),
        rex().learning("Quick Attack"),
    );
    assert_eq!(
        s.round("Quick Guard, Quick Attack", "6  6 666").hp("Pip"),
        10
    );
    assert_eq!(
        s.round("Hold, Hold", "")
            .round("Quick Guard, Jab", "6  6 66")
            .hp("Pip"),
        8
    );
}

#[test]
fn a_trapped_pokemon_cannot_be_swapped_nor_its_trainer_run() {
    let mut s = encounter([pip(), mon("Sub")], rex().only([trap()]));
    s.press("Hold", "6")
        .assert_refuses(Verb::Run, "Pip is trapped");
    assert_eq!(s.labels("Ash"), ["Throw Poké Ball", "Pass"]);
}

#[test]
fn a_trap_ends_when_the_trapper_leaves() {
    let mut s = teams([pip().knowing(trap()), mon("Sub")], [rex(), mon("Tom")]);
    s.press("Trap, Hold, Swap to Sub", "6");
    assert_eq!(s.labels("Gary"), ["Swap to Tom", "Pass"]);
}

#[test]
fn switch_works_out_of_a_trap() {
    let mut s = teams(
        [pip().knowing(trap())],
        [rex().learning("U-turn"), mon("Tom")],
    );
    s.round("Trap, U-turn", "6  6 1111")
        .assert_says("Gary swaps Rex for Tom");
}

#[test]
fn a_trapped_wild_pokemon_cannot_flee() {
    let mut s = encounter(
        [pip().ranked(Rank::Amateur).knowing(trap())],
        rex().only([]),
    );
    s.round("Trap", "6").assert_says("Wild Rex is trapped.");
}
